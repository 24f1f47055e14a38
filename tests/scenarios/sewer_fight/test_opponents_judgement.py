"""Choices that decide close games: the end of the game, doors, crowded pipes and floods."""

import random
from collections import Counter

import pytest

from bot.opponent import Level
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Charge, Flood, Move, Run, Shoot
from bot.scenarios.sewer_fight.model.state import DoorState, FloodTry, Phase
from bot.scenarios.sewer_fight.opponent import flooding, jobs
from bot.scenarios.sewer_fight.opponent.assessment import Assessment
from bot.scenarios.sewer_fight.opponent.forces import brawl, force_of
from bot.scenarios.sewer_fight.opponent.jobs import Task
from bot.scenarios.sewer_fight.opponent.outlook import Outlook
from bot.scenarios.sewer_fight.opponent.weights import WEIGHTS
from bot.scenarios.sewer_fight.round.movement import chance_of_standstill
from tests.scenarios.sewer_fight.games import on_board, rank
from tests.scenarios.sewer_fight.test_opponent import CLAWS, RIFLES, by, locked, turn
from tests.systems.wh40k.pieces import card, squad

FIGHTERS = card(8, a=3, save=3)


def board(a, b, phase=Phase.MOVE, round=1, **options):
    """Without the spare model that `on_board` gives each side."""
    battle = on_board(a, b, phase, **options)
    for id in (f"A{len(a) + 1}", f"B{len(b) + 1}"):
        del battle.units[id]
    battle.round = round
    return battle


def survey(battle):
    return Assessment(battle, WEIGHTS[Level.NORMAL], random.Random(0))


def job(battle, id="A1"):
    return jobs.assign(survey(battle))[id]


@pytest.mark.parametrize(
    ("round", "theirs", "post"),
    [
        (2, card(2, t=3), "station 2"),
        (4, card(2, t=3), "station 3"),
        (4, card(12, a=4, i=5, save=2), "station 2"),
    ],
)
def test_level_at_the_end_a_lone_garrison_storms_one_that_it_can_beat(round, theirs, post):
    battle = board([(FIGHTERS, "room 2 0")], [(theirs, "room 3 0")], round=round, victory="stations")
    battle.stations = battle.stations[1:]
    assert job(battle).post == post


def test_level_at_the_end_troops_leave_a_stubborn_door_for_the_open_road():
    troops = [(card(3, ["Krak grenades"]), "Main 27"), (RIFLES, "room 2 0")]
    battle = locked(board(troops, [(RIFLES, "room 3 1")], round=4), 3)
    assert job(battle).task is Task.BREAK_THROUGH


def test_a_squad_beside_an_enemy_still_sees_its_road_to_the_entry():
    battle = board([(card(3), "Main 34")], [(card(3), "Drop E 2")])
    battle.units["B1"].figures[0].at = rank(battle, "Drop E 1")
    assert survey(battle).clear_run(battle.squad("A1")) == 3


@pytest.mark.parametrize(("runner", "charges"), [(card(5, t=3), True), (card(9, a=4, i=5, save=2), False)])
def test_with_nobody_else_to_stop_a_runner_a_garrison_meets_one_that_it_can_beat(runner, charges):
    battle = locked(board([(FIGHTERS, "room 2 0")], [(runner, "Main 16")], round=3), 2)
    assert bool(by("A1", turn(battle), Charge)) is charges


def test_a_garrison_keeps_its_door_locked_rather_than_shoot_at_a_mob_that_cannot_break_it():
    mob = card(12, role="elites", a=3, save=4)
    battle = locked(board([(RIFLES, "room 2 0")], [(mob, "Main 15")]), 2)
    assert not by("A1", turn(battle), Shoot)
    assert battle.station(2).door is DoorState.LOCKED


def test_two_stations_ahead_it_still_minds_one_that_could_change_hands():
    battle = board([(RIFLES, "room 1 0"), (RIFLES, "room 2 0")], [(RIFLES, "Main 20")], round=5)
    assert survey(battle).stations_ahead == 2 and survey(battle).keeping_bonus > 0


def test_a_fleet_garrison_does_not_run_out_of_its_station_at_the_end():
    fleet = card(3, rules=["fleet"], a=4, i=5)
    foes = [(card(2, role="elites", t=3).model_copy(update={"points": 400}), "Main 20")]
    battle = board([(fleet, "room 2 0")], foes, Phase.SHOOT, round=5)
    assert not by("A1", turn(battle), Run, Charge)
    assert station_of(battle, battle.units["A1"])


def test_the_squad_in_front_goes_on_to_the_further_station():
    """Station 1 is the nearest to both. A1 is 9" from the door of station 3, and A2 is 28" from it."""
    battle = board(
        [(RIFLES, "Cross 9"), (RIFLES, "Low W 10")],
        [(card(1, role="elites"), "Drop E 16")],
        victory="stations",
    )
    del battle.stations[1]
    assert [job(battle, id).post for id in ("A1", "A2")] == ["station 3", "station 1"]


def test_a_squad_hemmed_in_by_friends_takes_a_fair_chance_to_get_past():
    """It needs a 3 on one of two dice, which fails 1 time in 9."""
    pinned = card(6, role="elites")
    battle = board(
        [(card(3, role="elites"), "Main 10"), (pinned, "Main 12")],
        [(RIFLES, "Main 39")],
        obstacles=["Main 11"],
    )
    battle.units["A2"].pinned, before = True, Board(battle.model_copy(deep=True))
    (move,) = by("A1", turn(battle, until=Phase.SHOOT), Move)
    assert move.to == rank(battle, "Main 16")
    assert chance_of_standstill(before, move) == pytest.approx(1 / 9)


@pytest.mark.parametrize(("friends", "hunts"), [(1, "Main 16"), (3, "Cross 12")])
def test_a_hunter_does_not_queue_behind_a_combat_that_has_no_room(friends, hunts):
    own = [(card(2, role="elites"), "Main 12"), (card(friends, role="elites"), "Main 15")]
    battle = board(own, [(card(3, role="elites"), "Main 16"), (card(3, role="elites"), "Cross 12")])
    battle.units["A2"].combat = battle.units["B1"].combat = 1
    assert job(battle).goal == rank(battle, hunts)


def test_a_charge_is_worth_less_if_it_ends_under_the_noses_of_other_foes():
    def gain(claws):
        battle = board([(RIFLES, "Main 10")], [(card(2, role="elites"), "Main 15"), (CLAWS, claws)])
        seen = survey(battle)
        return Outlook(seen, battle.squad("A1"), job(battle)).charge_gain(battle.squad("B1"), rough=False)

    assert gain("Main 24") < gain("Drop E 12") - 10


def test_large_bases_fight_one_to_a_rank():
    """Four ranks can strike, so a fifth model adds nothing against a foe that cannot hurt it."""
    wall = force_of(squad(card(40, s=1, rules=["fearless"])))
    caused = [brawl(force_of(squad(card(n, t=6, rules=["bulky"]))), wall).caused for n in (3, 4, 5)]
    assert caused[0] < caused[1] == pytest.approx(caused[2])


@pytest.mark.parametrize(("theirs", "floods"), [(55, True), (45, False)])
def test_aiming_the_second_flood_tips_a_close_choice_but_never_a_losing_one(theirs, floods):
    def worth(points):
        return card(5, role="elites").model_copy(update={"points": points})

    own = [(card(5), "room 3 1"), (worth(50), "Drop W 10")]
    battle = locked(board(own, [(worth(theirs), "Low E 8")]), 3)
    assert (flooding.gain(survey(battle), Flood(unit="A1", station=3)) > 0) is floods


@pytest.mark.parametrize(("door", "wet"), [(DoorState.OPEN, False), (DoorState.BROKEN, True)])
def test_a_room_is_no_shelter_from_a_flood_once_its_door_is_broken(door, wet):
    battle = board([(RIFLES, "room 2 0"), (RIFLES, "room 3 0")], [(RIFLES, "Low E 8")])
    battle.station(3).door, battle.tries = door, [FloodTry(station=2, unit="A1")]
    room = Counter({rank(battle, "room 3 0"): 3})
    assert (flooding.risk(survey(battle), battle.squad("A2"), room) > 0) is wet


def test_spare_troops_follow_to_the_station_on_the_enemys_side():
    troops = [(RIFLES, "room 2 0"), (RIFLES, "Main 18"), (RIFLES, "Main 14")]
    battle = board(troops, [(RIFLES, "Main 36")], round=2, victory="stations")
    battle.stations = battle.stations[1:]
    far_room = battle.tunnels.rooms[battle.stations[1].site]
    assert job(battle).post == "station 2"
    assert all(job(battle, id).task is Task.HOLD and job(battle, id).goal in far_room for id in ("A2", "A3"))
