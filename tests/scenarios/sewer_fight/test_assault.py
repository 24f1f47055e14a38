"""Charges and combats in the pipes, and SF-7 in both modes."""

import pytest

from bot.engine import Decision
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack import charges, melee
from bot.scenarios.sewer_fight.attack.charge_fire import double_initiative, shots_into
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Charge, Consolidate, Engage, MeetCharge, SetStatus
from bot.scenarios.sewer_fight.model.state import Phase
from tests.scenarios.sewer_fight.games import (
    at_table,
    end_turn,
    give,
    offered,
    on_board,
    rank,
    refused,
    where,
)
from tests.systems.wh40k.pieces import card, hero, squad
from tests.systems.wh40k.test_odds import assert_agrees

CHARGE = Charge(unit="A1", target="B1")
SHOOTS = ({}, {"charged": "shoot"})


def face_off(a, b, at="Main 14", obstacles=(), **options):
    return on_board([(a, at)], [(b, "Main 18")], Phase.ASSAULT, obstacles, **options)


@pytest.mark.parametrize(
    ("unit", "at", "reaches"),
    [(card(), "Main 11", True), (card(), "Main 10", False), (card(type="beasts"), "Main 5", True)],
)
def test_the_reach_of_a_charge(unit, at, reaches):
    assert bool(offered(face_off(unit, card(), at), Charge)) == reaches


def test_a_charge_through_terrain_may_fall_short_and_then_nobody_moves():
    battle = face_off(card(1), card(1), obstacles=["Main 16"])
    assert give(battle, CHARGE, 2, 1).under("SF-3")
    assert where(battle, "A1") == {"Main 14": 1} and not battle.squad("B1").locked


def test_chargers_slowed_by_terrain_strike_last():
    battle = face_off(card(1, i=6), card(1), obstacles=["Main 16"])
    give(battle, CHARGE, 3, 1, 6, 6)
    assert not battle.units["A1"].figures


def test_the_odds_of_reaching():
    battle = face_off(card(1), card(1), "Main 13", ["Main 16"])

    def way_in():
        board = Board(battle.model_copy(deep=True))
        return board, charges.approach_to(board, board.battle.squad("A1"), board.battle.squad("B1"))

    assert way_in()[1].chance == pytest.approx(3 / 4)
    assert_agrees(3 / 4, lambda play: charges.rush(*way_in(), "", play), tries=150)


def test_only_the_front_rank_and_those_within_2_inches_fight():
    battle = face_off(card(18), card(1, a=0, t=8))
    play = give(battle, CHARGE, *[1] * 24)
    assert "A1 Squad: 24 attacks" in play.text() and "drawn" in play.text()
    assert battle.squad("A1").locked and battle.active == 1
    assert "A1 Squad: 12 attacks" in end_turn(battle, *[1] * 12).text()


def test_defensive_grenades_deny_the_extra_attack():
    assert (
        "A1 Squad (charge blunted): 1 attack"
        in give(face_off(card(1), card(1, ["Defensive grenades"], a=0)), CHARGE, 1).text()
    )


def test_the_loser_falls_back_and_the_winner_consolidates():
    battle = face_off(card(1), card(3, a=0))
    give(battle, CHARGE, 6, 1, 6, 6, 6, 6, 1, 4, 4, 3)
    assert where(battle, "B1") == {"Main 26": 2} and RULES.decision(battle) == Decision(0, "consolidation")
    give(battle, Consolidate(to=rank(battle, "Main 25")), 1, 1)
    assert where(battle, "A1") == {"Main 20": 1}


def test_the_defender_is_not_waited_for_when_it_wins():
    battle = face_off(card(1), card(1, i=5))
    give(battle, CHARGE, 6, 6)
    assert RULES.decision(battle) == Decision(1, "movement")


def test_a_unit_charged_while_falling_back_regroups_or_dies():
    battle = face_off(card(1), card(3))
    battle.units["B1"].falling_back = True
    give(battle, CHARGE, 6, 6)
    assert not battle.units["B1"].figures


@pytest.mark.parametrize(("standing", "struck"), [({}, "B1"), ({"blows": "characters"}, "B2")])
def test_a_character_fights_and_is_attacked_as_its_own_unit(standing, struck):
    battle = on_board([(card(1), "Main 14")], [(card(3, a=0), "Main 18"), (hero(), "Main 19")], Phase.ASSAULT)
    battle.units["B2"].joined = "B1"
    play = give(battle, CHARGE, 1, 1, 1, standing=(standing, {}))
    assert f"2 attacks on {struck}" in play.text() and where(battle, "B2") == {"Main 18": 1}


def test_worked_case_7():
    battle = face_off(card(3, i=4), card(1, ["Lasgun"], i=3, bs=3))
    # Two shots hit on 2+ and kill two. The last charger misses, and loses by those two.
    play = give(battle, CHARGE, 2, 2, 5, 5, 1, 1, 3, 3, standing=SHOOTS)
    assert "at Initiative 6, with BS 5" in play.text("SF-7")
    assert "A1 Squad: 2 attacks, 0 hits" in play.text() and "B1 Trooper ×1" not in play.text()
    assert [event.needed for event in play.under("40K-MORALE")] == [6]
    assert not end_turn(battle, 1, 1).under("SF-7")


def test_worked_case_7_at_the_table():
    battle = at_table([(card(3), "Main")], [(card(1, ["Lasgun"], i=3, bs=3), "Main")])
    assert "at Initiative 6, with BS 5" in give(
        battle, Engage(unit="A1", target="B1", stood_still=True)
    ).text("SF-7")
    assert give(battle, MeetCharge(unit="B1", shoot=True), 2, 2, 5, 5).under("SF-7")
    assert battle.squad("A1").size == 1 and "SF-7" in refused(battle, MeetCharge(unit="B1", shoot=True))


@pytest.mark.parametrize("spoil", ["moved", "pinned"])
def test_only_a_unit_that_stood_ready_may_shoot(spoil):
    battle = face_off(card(1), card(1, ["Boltgun"]))
    defender = battle.units["B1"]
    setattr(defender if spoil == "pinned" else defender.doings, spoil, True)
    assert not give(battle, CHARGE, 1, 1, 1, standing=SHOOTS).under("SF-7")
    assert not defender.pinned


@pytest.mark.parametrize(
    ("status", "still"), [("ready", False), ("pinned", True), ("locked in combat", True)]
)
def test_only_a_unit_that_stood_ready_may_shoot_at_the_table(status, still):
    battle = at_table([(card(), "Main")], [(card(1, ["Boltgun"]), "Main")])
    give(battle, SetStatus(unit="B1", status=status))
    give(battle, Engage(unit="A1", target="B1", stood_still=still))
    assert not offered(battle, MeetCharge)


def test_what_may_be_fired_into_a_charge():
    def fired(*weapons):
        return [
            (shot.weapon.name, shot.shots)
            for shot in shots_into(squad(card(1, weapons)).members, squad(card(), "B1").lead)
        ]

    assert fired("Missile launcher") == [("Krak missile", 1)] and fired("Frag missile") == []
    assert fired("Heavy bolter", "Bolt pistol") == [("Heavy bolter", 3)]
    assert double_initiative(squad(card(i=6)).members[0]) == 10


def test_a_template_scores_d3_hits_and_cover_is_no_help():
    battle = face_off(card(2, ["Frag grenades"]), card(1, ["Flamer"]), obstacles=["Main 17"])
    play = give(battle, CHARGE, 6, 6, 3, 4, 4, 1, standing=SHOOTS)
    assert "D3 hits on the chargers: 3" in play.text("SF-7") and not battle.units["A1"].figures


@pytest.mark.parametrize(
    ("unit", "shoots"), [(card(1, ["Boltgun"]), True), (card(1, ["Laspistol"], a=4), False)]
)
def test_by_default_a_unit_does_whichever_kills_more(unit, shoots):
    battle = face_off(card(1, a=0), unit)
    assert bool(give(battle, CHARGE, *[1] * (3 if shoots else 5)).under("SF-7")) == shoots


def test_a_player_who_asks_chooses_for_themselves():
    battle = face_off(card(1), card(1, ["Boltgun"]))
    give(battle, CHARGE, standing=({}, {"charged": "ask"}))
    assert RULES.decision(battle) == Decision(1, "charged")
    assert melee.weigh_charge_fire(Board(battle), battle.squad("B1")) == pytest.approx((2 * 5 / 6 / 2, 1 / 4))
    assert not give(battle, MeetCharge(unit="B1", shoot=False), 1, 1, 1).under("SF-7")


def test_the_option_forbids_falling_back_from_that_round():
    battle = face_off(card(3), card(1, ["Boltgun"]), no_escape="yes")
    play = give(battle, CHARGE, 6, 6, 6, 6, 1, 1, standing=SHOOTS)
    assert "Nobody may fall back" in play.text("SF-7") and battle.squad("A1").locked
