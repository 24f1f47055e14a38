import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Mode, Play, game
from bot.opponent import Level, choose
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.board.places import at_enemy_entry, station_of
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import (
    AttackDoor,
    Charge,
    Flood,
    Move,
    PressOn,
    Reserve,
    Run,
    SealAndFlood,
    SetDoor,
    Shoot,
)
from bot.scenarios.sewer_fight.model.state import DoorState, Phase
from bot.scenarios.sewer_fight.opponent.assessment import Assessment
from bot.scenarios.sewer_fight.opponent.forces import brawl, force_of, with_nerve
from bot.scenarios.sewer_fight.opponent.nerve import after_a_volley
from bot.scenarios.sewer_fight.opponent.synapse import Broods
from bot.scenarios.sewer_fight.opponent.weights import WEIGHTS
from bot.scenarios.sewer_fight.round.movement import chance_of_standstill
from bot.simulate.playout import play_out
from bot.systems.wh40k.model.units import Presence
from tests.scenarios.sewer_fight.games import new_game, on_board, rank
from tests.scenarios.sewer_fight.soak import ASKING, odd_game
from tests.scenarios.sewer_fight.test_army_orders import beside_the_mark
from tests.systems.wh40k.pieces import card, monster, squad

LEVELS = (Level.EASY, Level.NORMAL)
RIFLES = card(5, ["Boltgun"], save=3)
MOB = card(12, t=3)
CLAWS = card(6, ["Rending claws"], role="elites", ws=6, i=6, a=3, save=3)


def turn(battle, level=Level.NORMAL, until=Phase.FIGHT, seed=1):
    """The orders that A gives in the rest of its turn, or up to a phase."""
    given, rng = [], random.Random(seed)
    play = Play(RandomDice(random.Random(1)))
    while (orders := game.settle(RULES, battle, play)) and battle.active == 0 and battle.phase is not until:
        given.append(choose(RULES.id, level, battle, orders, rng))
        game.give(RULES, battle, given[-1], play)
    return given


def by(unit, given, *kinds):
    return [order for order in given if isinstance(order, kinds) and order.unit == unit]


def locked(battle, station):
    battle.station(station).door = DoorState.LOCKED
    return battle


def test_troops_seize_a_station_and_lock_it():
    battle = on_board([(RIFLES, "Main 11")], [(MOB, "Main 36")])
    turn(battle)
    assert station_of(battle, battle.units["A1"]).number == 2
    assert battle.station(2).door is DoorState.LOCKED


@pytest.mark.parametrize(("round", "seizes"), [(1, False), (3, False), (4, True)])
def test_easy_thinks_of_the_stations_late(round, seizes):
    battle = on_board([(RIFLES, "Main 11")], [(MOB, "Main 36")])
    battle.round = round
    turn(battle, Level.EASY)
    assert bool(station_of(battle, battle.units["A1"])) is seizes


def test_two_squads_take_two_stations():
    battle = on_board([(RIFLES, "Main 11"), (RIFLES, "Cross 14")], [])
    turn(battle)
    assert [station_of(battle, battle.units[id]).number for id in ("A1", "A2")] == [2, 1]


def test_a_garrison_bars_the_door_to_claws_rather_than_shoot_at_them():
    battle = on_board([(RIFLES, "room 2 1")], [(CLAWS, "Main 17")])
    assert not by("A1", turn(battle), Shoot, Charge)
    assert battle.station(2).door is DoorState.LOCKED


def test_it_floods_a_pipe_full_of_enemies_from_behind_a_locked_door():
    battle = on_board([(card(5), "room 2 1")], [(MOB, "Main 33")])
    assert by("A1", turn(battle), Flood, SealAndFlood) == [SealAndFlood(unit="A1", station=2)]


@pytest.mark.parametrize(("friends", "floods"), [(1, True), (12, False)])
def test_it_floods_only_when_the_enemy_has_more_to_lose(friends, floods):
    def cheap(models):
        return card(models, role="elites").model_copy(update={"points": 10 * models})

    battle = on_board([(card(5), "room 2 1"), (cheap(friends), "Main 5")], [(cheap(6), "Main 36")])
    battle.units["A2"].pinned = True
    assert bool(by("A1", turn(locked(battle, 2)), Flood)) is floods


def test_it_saves_the_water_when_the_pipe_is_empty():
    battle = locked(on_board([(RIFLES, "room 2 1")], []), 2)
    assert not by("A1", turn(battle), Flood, Move, Run)
    assert battle.station(2).door is DoorState.LOCKED


def test_a_monster_breaks_down_a_locked_door():
    battle = locked(on_board([(monster(a=4), "Main 20")], [(RIFLES, "room 3 1")]), 3)
    assert by("A1", turn(battle), AttackDoor) == [AttackDoor(unit="A1", station=3, melee=True)]


def test_troops_with_an_open_road_break_through():
    battle = on_board([(RIFLES, "Main 33")], [], stations="1")
    turn(battle)
    assert at_enemy_entry(battle, battle.units["A1"])


def test_with_stations_to_win_the_same_troops_turn_back():
    battle = on_board([(RIFLES, "Main 33")], [], victory="stations")
    turn(battle)
    assert station_of(battle, battle.units["A1"]).number == 3


def test_a_garrison_comes_out_to_stop_a_breakthrough_whatever_the_odds():
    battle = locked(on_board([(card(3, t=3), "room 2 0")], [(card(8, a=3), "Main 3")]), 2)
    battle.breaking_through = ["B1"]
    given = turn(battle)
    assert given[0] == SetDoor(station=2, door=DoorState.OPEN)
    assert by("A1", given, Charge) == [Charge(unit="A1", target="B1")]


def test_it_turns_back_to_head_off_a_runner():
    battle = on_board([(card(5, role="elites"), "Main 16")], [(card(5), "Drop W 6"), (card(2), "Main 27")])
    (move,) = by("A1", turn(battle, until=Phase.SHOOT), Move)
    from_home = battle.tunnels.distances(rank(battle, "Main 0"))
    assert from_home[move.to] < 16


@pytest.mark.parametrize(("round", "charges"), [(1, False), (5, True)])
def test_a_poor_charge_is_made_only_to_contest_a_station_at_the_end(round, charges):
    tough = card(5, t=5, save=3, a=2)
    battle = on_board([(card(8, s=3, role="elites"), "Main 26")], [(tough, "room 3 0")], Phase.ASSAULT)
    battle.round, battle.units["B1"].pinned = round, True
    assert bool(by("A1", turn(battle), Charge)) is charges


def test_guns_stand_and_shoot_claws_instead_of_charging_them():
    battle = on_board([(card(5, ["Boltgun"], role="elites"), "Main 16")], [(CLAWS, "Main 22")], Phase.SHOOT)
    assert by("A1", turn(battle), Shoot, Run, Charge) == [Shoot(unit="A1", target="B1")]


def test_fighters_fire_only_pistols_so_that_they_can_charge():
    fighters = card(6, ["Boltgun", "Bolt pistol", "Power weapon"], role="elites", a=3)
    battle = on_board([(fighters, "Main 16")], [(card(10, save=3), "Main 20")], Phase.SHOOT)
    assert by("A1", turn(battle), Shoot, Run) == [Shoot(unit="A1", target="B1", light=True)]


def test_it_shoots_at_the_target_that_its_guns_can_hurt():
    foes = [(monster(t=7, save=2), "Main 28"), (card(8, t=3), "Cross 18")]
    battle = on_board([(card(3, ["Boltgun"], role="elites"), "Main 20")], foes, Phase.SHOOT)
    assert by("A1", turn(battle), Shoot) == [Shoot(unit="A1", target="B2")]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("target", "fires"), [(card(1, save=2), False), (card(6, t=3), True)])
def test_it_fires_a_blast_beside_friends_only_for_a_gain(level, target, fires):
    battle = beside_the_mark(target.model_copy(update={"points": 11 * target.size}))
    orders = [order for order in RULES.legal(battle) if not isinstance(order, Run)]
    assert isinstance(choose(RULES.id, level, battle, orders, random.Random(1)), Shoot) is fires


@pytest.mark.parametrize("seed", range(8))
def test_even_easy_never_floods_only_its_own_side(seed):
    battle = locked(on_board([(card(5), "room 2 1"), (card(1, role="elites"), "Main 5")], []), 2)
    battle.round, battle.units["A2"].pinned = 5, True
    assert not by("A1", turn(battle, Level.EASY, seed=seed), Flood)


def test_it_does_not_run_where_a_low_roll_would_leave_it_standing():
    battle = on_board([(card(3, role="elites"), "Main 10"), (card(9), "Main 13")], [], Phase.SHOOT)
    battle.units["A2"].pinned = True
    run = Run(unit="A1", to=rank(battle, "Main 16"))
    assert run in RULES.legal(battle) and chance_of_standstill(Board(battle), run) == 3 / 6
    assert run not in turn(battle)


def test_going_second_it_breaks_through_in_the_last_turn():
    battle = on_board([(RIFLES, "Main 33")], [], stations="0")
    battle.round, battle.first = 7, 1
    turn(battle)
    assert battle.extra_turn and battle.breaking_through == ["A1"]


def test_in_the_extra_turn_it_stops_the_breakthrough_and_begins_none():
    battle = on_board([(RIFLES, "Main 7"), (RIFLES, "Main 33")], [(card(8, a=3), "Main 1")])
    battle.round, battle.extra_turn, battle.breaking_through = 8, True, ["B1"]
    assert by("A1", turn(battle), Charge) == [Charge(unit="A1", target="B1")]
    assert not at_enemy_entry(battle, battle.units["A2"])


def test_troops_that_no_station_needs_deep_strike_at_the_enemys_entry():
    raiders = card(5, rules=["deep strike"])
    battle = new_game(Mode.BOARD, [raiders, card(5, role="elites")], [card(5)], stations="0")
    assert Reserve(unit="A1", deep_strike=True) in turn(battle)
    battle = on_board([(raiders, "Main 2")], [], stations="0")
    battle.units["A1"].presence, battle.units["A1"].deep_striking = Presence.ARRIVING, True
    for figure in battle.units["A1"].figures:
        figure.at = None
    turn(battle)
    assert at_enemy_entry(battle, battle.units["A1"])


def test_a_large_army_takes_few_orders_and_all_of_it_acts():
    army = [(card(1, role="elites"), f"Main {inch}") for inch in range(1, 21)]
    battle = on_board(army, [])
    given = turn(battle, until=Phase.SHOOT)
    assert sum(isinstance(order, Move) for order in given) <= 12 and PressOn() in given
    assert all(unit.doings.moved for unit in battle.units.values() if unit.side == 0)


def inspect(battle, orders):
    """A `watch`: either level gives a legal order, the same for the same generator, and touches nothing."""
    before = battle.model_dump_json()
    level = LEVELS[len(before) % 2]
    first, second = (choose(RULES.id, level, battle, orders, random.Random(7)) for _ in range(2))
    assert first == second
    assert first in orders
    assert battle.model_dump_json() == before


def test_a_whole_game_with_every_question_asked():
    assert play_out(RULES.id, 1, LEVELS, standing=(ASKING, ASKING), watch=inspect).state.result


@pytest.mark.parametrize("seed", range(2))
def test_odd_armies_and_options(seed):
    assert play_out(RULES.id, seed, LEVELS, watch=inspect, **odd_game(seed)).state.result


@pytest.mark.parametrize(("round", "charges"), [(2, True), (5, False)])
def test_at_the_end_a_garrison_does_not_contest_its_own_station(round, charges):
    fighters, foes = card(6, a=3, save=3), card(9, role="elites", t=3, i=2, w=2)
    battle = on_board([(fighters, "room 2 0")], [(foes, "Main 13")], Phase.ASSAULT)
    battle.round, battle.station(2).door = round, DoorState.BROKEN
    assert bool(by("A1", turn(battle), Charge)) == charges


@pytest.mark.parametrize(("round", "at_the_door"), [(1, False), (4, True)])
def test_with_no_lead_it_breaks_a_door_before_the_last_turn_rather_than_shoot(round, at_the_door):
    foes = [(RIFLES, "room 3 1"), (card(3, role="elites"), "Main 39")]
    battle = on_board([(card(4, ["Boltgun", "Krak grenades"], role="elites"), "Main 28")], foes, Phase.SHOOT)
    locked(battle, 3).round = round
    assert bool(by("A1", turn(battle), AttackDoor)) == at_the_door


def test_a_squad_that_breaks_easily_loses_more_by_a_charge():
    def taken(**nerve):
        mob, foes = (force_of(squad(each)) for each in (card(10, i=2, **nerve), card(5, a=3, save=3)))
        return brawl(with_nerve(mob, synapse=False), with_nerve(foes, synapse=False)).taken

    assert taken(ld=5) > taken(ld=10) + 0.5


def test_a_volley_that_forces_a_check_costs_half_of_those_who_fail_it():
    """Leadership 7 fails 15 times in 36, and 8 of 20 are left."""
    nerve = with_nerve(force_of(squad(card(20, ld=7))), synapse=False).nerve
    assert after_a_volley(nerve, 20, 12) == pytest.approx(15 / 36 * 8 / 2, rel=0.01)
    assert after_a_volley(nerve, 20, 1) == pytest.approx(0, abs=0.01)
    assert after_a_volley(nerve._replace(fearless=True), 20, 12) == 0


def test_it_counts_the_broods_that_would_lurk_out_of_synapse():
    """Leadership 6 fails 21 times in 36."""
    brood = card(3, ["Fleshborer"], rules=["instinctive behaviour"], ld=6)
    battle = on_board([(card(1, rules=["synapse"]), "Main 10"), (brood, "Main 8")], [])
    survey = Assessment(battle, WEIGHTS[Level.NORMAL], random.Random(0))
    for id, near, far in (("A1", "Main 21", "Main 22"), ("A2", "Main 23", "Main 24")):
        broods = Broods(survey, battle.squad(id))
        assert [broods.lurking([rank(battle, at)]) for at in (near, far)] == pytest.approx([0, 21 / 36])
