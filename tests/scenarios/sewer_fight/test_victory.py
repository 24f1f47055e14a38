"""Setting up and winning: SF-2, SF-3, SF-4, SF-8, SF-16 and SF-22."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import AgreeDraw, Clearance, Concede, Mode, Play, game
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.board.maps import shipped
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sight import Screen, view
from bot.scenarios.sewer_fight.model.orders import CallResult, Casualties, Deploy, SealAndFlood
from bot.scenarios.sewer_fight.model.themes import themes
from bot.scenarios.sewer_fight.present import PRESENTER
from bot.scenarios.sewer_fight.stations import worth
from bot.systems.wh40k.model.roster import Army, UnitCard
from bot.systems.wh40k.model.units import Presence
from tests.scenarios.sewer_fight.games import (
    EAST,
    at_table,
    end_turn,
    give,
    new_game,
    on_board,
    put,
    refused,
    stand,
)
from tests.systems.wh40k.pieces import Scripted, card, hero, monster

both_modes = pytest.mark.parametrize("mode", Mode)
_ON_BOARD = {
    "East": "Main 37",
    "Main": "Main 36",
    "station 1": "room 1 0",
    "station 2": "room 2 0",
    "station 3": "room 3 0",
}


def placed(mode, a, b, **options):
    if mode is Mode.TABLE:
        return at_table(a, b, **options)
    return on_board(
        *([(unit, _ON_BOARD.get(at, f"{at} 3")) for unit, at in side] for side in (a, b)), **options
    )


def play_last_turn(battle):
    battle.round, battle.active = 5, 1
    return end_turn(battle, 2)


@both_modes
@pytest.mark.parametrize(("face", "sites"), [(1, [0]), (2, [1, 2]), (3, [0, 1, 2])])
def test_a_d3_for_the_stations(mode, face, sites):
    play = Scripted(face, 6, 1)
    battle = new_game(mode, [card()], [card()], play, stations="d3")
    assert [station.site for station in battle.stations] == sites and play.under("SF-8")[0].dice == (face,)


@both_modes
def test_a_d3_for_each_pipes_obstacles_shared_by_its_mirror(mode):
    play = Scripted(3, 1, 2, 2, 1, 1, 3, 2, 6, 1)
    battle = new_game(mode, [card()], [card()], play, obstacles="d3")
    found = [[n for n, rank in enumerate(pipe) if rank in battle.obstacles] for pipe in battle.tunnels.pipes]
    assert [len(inches) for inches in found] == [3, 2, 1, 1, 3, 3]
    assert found[2] == found[3] and found[4] == found[5] and play.spent and play.under("SF-3")


@pytest.mark.parametrize("sewer", shipped())
def test_obstacles_leave_half_of_every_pipe_clear(sewer):
    for seed in range(10):
        battle = game.start(RULES, Mode.BOARD, Play(RandomDice(random.Random(seed))), options={"map": sewer})
        for pipe in battle.tunnels.pipes:
            inches = [n for n, rank in enumerate(pipe) if rank in battle.obstacles]
            assert 1 <= len(inches) <= 3
            assert max(inches[0], len(pipe) - 1 - inches[-1]) >= (len(pipe) - 1) / 2


def test_no_vehicles_but_bikes_and_monsters_are_welcome():
    walker = UnitCard(name="Dreadnought", type="vehicle")
    with pytest.raises(Refusal, match=r"Dreadnought is a vehicle.*SF-4"):
        RULES.check_roster(Army(name="Army", units=(card(), walker)), {})
    assert RULES.check_roster(Army(name="Army", units=(card(type="bikes"), monster())), {}) == []
    assert "no Troops" in RULES.check_roster(Army(name="Army", units=(hero(),)), {})[0]


def test_the_points_limit_follows_the_larger_army_unless_it_is_set():
    assert new_game(Mode.BOARD, [card()] * 17, [card()]).terms.points == 1700
    with pytest.raises(Refusal, match="costs 600 points and the limit is 500"):
        new_game(Mode.BOARD, [card()] * 6, [card()], points="500")
    with pytest.raises(Refusal, match="1 to 200 models"):
        new_game(Mode.BOARD, [card(200), card(1)], [card()])


@pytest.mark.parametrize(("points", "each"), [("1000", 333), ("1500", 500)])
def test_worked_case_6(points, each):
    assert worth(new_game(Mode.TABLE, [card()], [card()], points=points)) == each


@both_modes
def test_a_breakthrough_must_last_through_the_enemys_turn(mode):
    battle = placed(mode, [(card(3), "East")], [])
    assert end_turn(battle).under("SF-2") and not battle.result
    stopped = battle.model_copy(deep=True)
    end_turn(battle)
    assert (battle.result.winner, battle.result.rule) == (0, "SF-2")
    stopped.units["A1"].falling_back = True
    assert (
        "stopped short" in end_turn(stopped, *[1, 1] * (mode is Mode.BOARD)).text("SF-2")
        and not stopped.result
    )


@both_modes
@pytest.mark.parametrize(("last", "roll"), [(5, [2]), (6, [3]), (7, [])])
def test_worked_case_8(mode, last, roll):
    battle = placed(mode, [(card(3), "station 1"), (card(3), "East")], [(card(3), "Cross")])
    stand(battle, "B1", "Main 2") if mode is Mode.BOARD else put(battle, "B1", "West")
    battle.round, battle.active = last, 1
    assert "Ants get one more" in end_turn(battle, *roll).text("SF-2")
    assert not battle.result and battle.active == 0
    assert "Extra turn" in PRESENTER.summary(battle).title
    stopped = battle.model_copy(deep=True)
    end_turn(battle)
    assert (battle.result.winner, battle.result.rule) == (1, "SF-2")
    # A2 is at B's entry, but earns no further turn. The station decides.
    stopped.units["B1"].falling_back = True
    assert "cannot begin a breakthrough" in end_turn(stopped).text("SF-2")
    assert (stopped.result.winner, stopped.result.rule) == (0, "SF-16")


@both_modes
def test_a_deep_strike_at_the_enemys_entry_begins_no_breakthrough_that_turn(mode):
    battle = placed(mode, [(card(3, rules=["deep strike"]), "Cross")], [])
    raiders, battle.round = battle.units["A1"], 2
    raiders.presence, raiders.deep_striking = Presence.ARRIVING, True
    if mode is Mode.TABLE:
        del battle.places["A1"]
        landing = put(battle, "A1", "East")
    else:
        for figure in raiders.figures:
            figure.at = None
        landing = give(battle, Deploy(unit="A1", at=battle.tunnels.entries[1]))
    assert "deep strikes" in landing.text("SF-5")
    assert "cannot begin a breakthrough" in end_turn(battle).text("SF-5")
    for _ in range(3):
        assert not battle.result
        end_turn(battle)
    assert battle.result.winner == 0


@pytest.mark.parametrize(
    ("obstacle", "target", "covered"),
    [
        ("Main 13", "Main 20", False),  # the firer's own barricade
        ("Main 14", "Main 20", True),
        ("Main 13", "Main 16", True),  # both are within 2" of it
        ("Main 13", "Main 17", False),
        ("Main 11", "Main 12", True),
    ],
)
def test_a_unit_shoots_freely_only_over_its_own_barricade(obstacle, target, covered):
    battle = on_board([(card(3), "Main 10")], [(card(12), target)], obstacles=[obstacle])
    sight = view(Board(battle), battle.squad("A1"), battle.squad("B1"))
    assert (sight.screen, sight.cover) == ((Screen.OBSTACLE, 4) if covered else (None, None))


@both_modes
@pytest.mark.parametrize(
    ("unit", "at", "victory"),
    [(card(3), "Main", "breakthrough"), (hero(), "East", "breakthrough"), (card(3), "East", "stations")],
)
def test_what_is_no_breakthrough(mode, unit, at, victory):
    battle = placed(mode, [(unit, at)], [], victory=victory)
    end_turn(battle)
    end_turn(battle)
    assert not battle.result


@both_modes
@pytest.mark.parametrize(
    ("defender", "winner", "words"),
    [(hero(), 0, "333 station points to 0"), (card(3), None, "333 station points to 333")],
)
def test_the_stations_decide_at_the_end(mode, defender, winner, words):
    battle = placed(mode, [(card(3), "station 1")], [(defender, "station 2")], points="1000")
    play_last_turn(battle)
    assert (battle.result.winner, battle.result.rule) == (winner, "SF-16") and words in battle.result.text


def test_an_enemy_inside_contests_a_station():
    table = at_table([(card(3), "station 1")], [(hero(), "station 1")])
    board = on_board([(card(3), "room 1 3")], [(hero(), "room 2 0")])
    assert RULES.tally(board, 0).score == 66
    stand(board, "B1", "room 1 0")
    assert RULES.tally(table, 0).score == RULES.tally(board, 0).score == 0


@pytest.mark.parametrize(("theirs", "score"), [([], 66), (["objective secured"], 0)])
def test_objective_secured_holds_a_station_against_all_but_its_like(theirs, score):
    ours, enemy = card(3, rules=["objective secured"]), card(3, rules=theirs)
    board = on_board([(ours, "room 1 3")], [(enemy, "room 2 0")])
    stand(board, "B1", "room 1 0")
    table = at_table([(ours, "station 1")], [(enemy, "station 1")])
    assert RULES.tally(table, 0).score == RULES.tally(board, 0).score == score
    assert RULES.tally(table, 1).score == 0
    doorway = at_table([(ours, "station 1")], [(enemy, "Main")])
    doorway.units["A1"].combat = doorway.units["B1"].combat = 1
    assert RULES.tally(doorway, 0).score == score


@both_modes
def test_no_stations_is_a_draw(mode):
    battle = placed(mode, [], [], stations="0")
    play_last_turn(battle)
    assert battle.result.winner is None


@both_modes
def test_annihilation_counts_units_and_those_falling_back(mode):
    battle = placed(mode, [(card(3), "Cross")], [(card(3), "station 2")], victory="annihilation")
    battle.units["A1"].falling_back = True
    play_last_turn(battle)
    assert battle.result.winner == 1 and "1 enemy unit destroyed to 0" in battle.result.text


@both_modes
def test_the_referee_calls_a_game_with_its_own_objective(mode):
    battle = placed(mode, [], [], victory="referee", objective="Find the relic")
    play_last_turn(battle)
    assert not battle.result and {order.clearance for order in RULES.legal(battle)} == {Clearance.REFEREE}
    give(battle, CallResult(winner=1))
    assert battle.result.winner == 1 and "Find the relic" in battle.result.text
    assert "SF-2" in refused(placed(mode, [], []), CallResult(winner=0))


@both_modes
def test_an_army_that_ends_the_game_falling_back_is_wiped_out(mode):
    battle = placed(mode, [], [])
    battle.units["A1"].falling_back = True
    play_last_turn(battle)
    assert battle.result.winner == 1


def test_a_wipe_out_always_wins():
    battle = at_table([], [], victory="referee")
    give(battle, Casualties(unit="A1", models=1))
    assert battle.result.winner == 1
    assert (RULES.tally(battle, 0).lost, RULES.tally(battle, 0).casualties) == (1, ("A1 Squad: 1 of 1",))


@both_modes
def test_a_game_lasts_seven_turns_at_most(mode):
    battle = placed(mode, [], [])
    for faces in [[]] * 9 + [[3], [], [4], [], []]:
        assert not battle.result
        end_turn(battle, *faces)
    assert battle.result and battle.round == 7


@pytest.mark.parametrize(("order", "winner"), [(Concede(side=0), 1), (AgreeDraw(), None)])
def test_conceding_and_agreeing_a_draw(order, winner):
    battle = new_game(Mode.BOARD, [card()], [card()])
    give(battle, order)
    assert battle.result.winner == winner


def test_a_theme_changes_the_words_and_no_number():
    floods = []
    for theme in themes():
        battle = on_board([(card(3), "room 2 0")], [(card(1), "Main 22")], theme=theme)
        give(battle, SealAndFlood(unit="A1", station=2))
        floods.append(end_turn(battle, 4, 1, 1, EAST, 4).under("SF-11"))
    assert len({events[0].text for events in floods}) == 4
    assert len({(events[-1].text, *(event.dice for event in events)) for events in floods}) == 1
    play = Scripted(6, 1)
    new_game(Mode.BOARD, [card()], [card()], play, theme="cave")
    assert play.under("SF-22")


def test_a_game_survives_the_removal_of_its_theme():
    battle = on_board([(card(3), "room 2 0")], [], theme="cave")
    battle.terms.theme = "withdrawn"
    give(battle, SealAndFlood(unit="A1", station=2))
    assert "Filthy water" in end_turn(battle, 4, 1, 1, EAST).text("SF-11")
    assert PRESENTER.scene(battle, (), "").ground == themes()["sewer"].colours.ground
