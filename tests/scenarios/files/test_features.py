"""Loot, zones, edges, second rivers, endings and rewards, by the rules in data/rules/scenario-files.toml."""

import pytest

from bot.engine import Concede, Mode
from bot.refusal import Refusal
from bot.systems.necromunda.features.edge import GetThrough
from bot.systems.necromunda.features.loot import HandleLoot
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, FighterChange, Record
from bot.systems.necromunda.model.roster import Rank
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.skirmish.orders import Place
from tests.scenarios.files.files import Skirmish, example, file
from tests.scenarios.toll_bridge.arena import FAR_NORTH, FAR_SOUTH, OUT_COLD, at, down

LOOT = file("victory = { points = 1 }", features=['kind = "loot", at = [[10, 16], [20, 16]]'])
ZONE = 'kind = "zone", name = "hill", at = [18, 24], size = [8, 8], from_round = 2, points = 2'
GATE = file(
    "attacker = { zone = [0, 0, 36, 8] }",
    "defender = { zone = [0, 30, 36, 40] }",
    "victory = { points = 1 }",
    'ending = { rounds = 3, winner = "defender" }',
    features=['kind = "edge", name = "gate", edge = "south", span = [10, 20], who = "attacker"'],
)


@pytest.mark.parametrize(("y", "picked"), [(14.5, True), (14.4, False)])
def test_loot_is_picked_up_within_an_inch_of_the_base(y, picked):
    game = Skirmish(LOOT, [at(10, 12)])
    assert ("A1 Ganger picks up crate 1." in game.walk("A1", 10, y).text) is picked


def test_loot_scores_only_at_home_and_wins_when_the_round_ends():
    game = Skirmish(LOOT, [at(10, 15)])
    game.walk("A1")
    game.walk("B1")
    assert game.points == (0, 0) and "carrying crate 1" in PRESENTER.pieces(game.battle)[0].note
    game.give(Activate(fighter="A1"))
    assert "Home with the loot" in PRESENTER.places(game.battle, "A1")
    game.walk("A1", 10, 11.9)
    assert game.points == (1, 0) and game.a1.xp == 1 and not game.battle.result
    game.walk("B1")
    assert game.battle.result.text == "Reds win. Reds have 1 point to 0."


def test_a_carrier_who_goes_down_drops_its_loot_for_anyone():
    game = Skirmish(LOOT, [at(10, 15), at(*FAR_NORTH)], [at(10, 20)])
    game.walk("A1", 11, 15)
    assert "drops crate 1" in game.correct("A1", "status", "Out of Action", *OUT_COLD).text
    assert "B1 Ganger picks up crate 1." in game.walk("B1", 11, 16).text


def test_a_fighter_carries_one_piece_and_a_referee_may_move_any():
    game = Skirmish(LOOT, [at(20, 15)])
    game.correct("Crate 1", "state", "carried by A1")
    assert "S-loot" not in game.walk("A1").rules
    game.correct("Crate 2", "state", "home with B")
    assert game.points == (0, 1)


def test_loot_at_a_table():
    game = Skirmish(LOOT, [at(*FAR_NORTH)], mode=Mode.TABLE)
    taking, home = (
        HandleLoot(fighter="A1", piece="crate 2", deed=deed) for deed in ("pick up", "bring home")
    )
    with pytest.raises(Refusal, match="cannot bring home crate 2"):
        game.give(home)
    game.give(taking)
    assert home in game.legal and taking.model_copy(update={"fighter": "B1"}) not in game.legal
    game.give(home)
    assert game.points == (1, 0)


def test_loot_dropped_on_a_bridge_sinks():
    game = Skirmish(example(), [at(18, 42), at(*FAR_NORTH)], [at(30, 58)], mode=Mode.TABLE)
    game.give(HandleLoot(fighter="A1", piece="drum 1", deed="pick up"))
    told = game.give(Record(changes=(FighterChange(fighter="A1", status="Out of Action"),)), *OUT_COLD)
    assert "drops drum 1, which sinks" in told.text


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("round", "second", "points"),
    [
        (1, {}, (0, 0)),
        (2, {}, (2, 0)),
        (2, {"status": Status.PINNED}, (2, 0)),
        (2, {"at": (22.1, 21)}, (0, 0)),
    ],
)
def test_more_fighters_in_a_zone_score_from_its_round(mode, round, second, points):
    friend = at(21, 21).model_copy(update=second)
    game = Skirmish(file(features=[ZONE]), [at(15, 21), friend], [at(18, 27)], mode=mode, round=round)
    game.end_phase()
    assert game.points == points


def test_level_points_play_on_past_the_last_round_until_there_is_a_lead():
    text = file("ending = { rounds = 2 }", features=[ZONE])
    game = Skirmish(text, [at(15, 21)], [at(18, 27)], mode=Mode.TABLE, round=2)
    assert "level on 0 points: the battle goes on" in game.end_phase().text
    game.give(Place(fighters=("A1",), where="north half"))
    game.end_phase()
    assert game.battle.result.text == "Blues win. Blues lead by 2 points to 0 after round 3."


@pytest.mark.parametrize(("to", "through"), [((15, 46), True), ((15, 45.9), False), ((9.9, 46), False)])
def test_an_attacker_leaves_within_two_inches_of_the_gate(to, through):
    game = Skirmish(GATE, [at(12, 43)], [at(30, 30)])
    game.walk("A1", *to)
    assert (game.points, game.a1.on_board) == ((through, 0), not through)
    game.walk("B1")
    assert (game.battle.result and game.battle.result.winner) == (0 if through else None)


def test_the_defender_cannot_leave_and_wins_after_the_last_round():
    game = Skirmish(GATE, [at(*FAR_NORTH)], [at(15, 47)], round=3)
    game.walk("A1")
    game.walk("B1")
    assert game.b1.on_board and game.battle.result.text == "Blues win. Round 3 was the last."


def test_leaving_at_a_table_is_no_casualty_and_a_referee_can_take_it_back():
    game = Skirmish(GATE, [at(*FAR_NORTH), at(2, 2)], mode=Mode.TABLE)
    assert game.offered(GetThrough) == [GetThrough(fighter=id, edge="gate") for id in ("A1", "A2")]
    game.give(GetThrough(fighter="A1", edge="gate"))
    assert (game.battle.casualties(0), PRESENTER.pieces(game.battle)[0].note) == (0, "through the gate")
    game.correct("A1", "status", "Active")
    assert game.points == (0, 0)


def test_casualties_score_and_a_leader_more():
    fallen = [down(2, 40, Status.OUT), down(4, 40, Status.OUT, rank=Rank.LEADER), at(*FAR_SOUTH)]
    game = Skirmish(file("victory = { casualty = 1, leader = 2 }"), [at(*FAR_NORTH)], fallen)
    assert game.points == (4, 0)


@pytest.mark.parametrize(("die", "quarter"), [(3, 0), (4, 3), (5, 1), (6, 3)])
def test_a_bridge_pivots_on_its_own_roll_and_leaves_the_other_alone(die, quarter):
    game = Skirmish(example(), [at(*FAR_NORTH)], [at(18, 42)], round=2)
    assert game.end_phase(die).one("TB-5").needed == 4
    assert [each.state.quarter for each in game.battle.features if each.rule == "TB-2"] == [quarter, 0]
    assert game.ground.field.wet((18, 15)) is bool(quarter) and not game.ground.field.wet((18, 39))


def test_two_rivers_part_a_table_into_three():
    game = Skirmish(example(), [at(*FAR_NORTH)], [at(30, 58)], mode=Mode.TABLE)
    assert [game.battle.place_at((2, y)) for y in (13, 18, 23, 37, 42, 47)] == [
        *("north half", "north sump", "middle ground", "middle ground", "south sump", "south half")
    ]
    game.correct("Swing bridge", "lies", "turned right")
    with pytest.raises(Refusal, match="swing bridge is turned"):
        game.give(Place(fighters=("A1",), where="still"))
    game.give(Place(fighters=("B1",), where="still"))
    told = game.give(Place(fighters=("B1",), where="middle of the swing bridge"), 1, *OUT_COLD)
    assert "falls into the toxic north sump" in told.text


def test_rewards_are_rolled_and_left_on_the_state():
    game = Skirmish(example(), [at(*FAR_NORTH)], [at(30, 58)], mode=Mode.TABLE)
    game.correct("Still", "points for B", "3")
    game.correct("Gang B", "bottled", "yes")
    told = game.give(Concede(side=1), 3, 4, 5)
    reds, blues = game.battle.crews
    assert (reds.earned, reds.reputation, game.a1.xp) == (70, 2, 1)
    assert (blues.earned, blues.reputation, game.b1.xp) == (50 + 30, -1, 0)
    assert (
        "Reds, for winning: 70 credits (2D6x10, rolls 3, 4); +2 Reputation; 1 XP for each fighter."
        in told.text
    )
    assert "Blues: 80 credits · -1 Reputation" in PRESENTER.summary(game.battle).lines


def test_a_battle_that_never_began_pays_nothing():
    game = Skirmish(example(), [at(*FAR_NORTH)], [at(30, 58)], mode=Mode.TABLE, round=0)
    assert "S-rewards" not in game.give(Concede(side=1)).rules
