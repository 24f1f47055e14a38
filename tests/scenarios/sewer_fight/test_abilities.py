"""Abilities as a game meets them. What each does with given dice is in tests/systems/wh40k/rulebook.py."""

import random

import pytest

from bot.engine import EndPhase, Mode, game
from bot.opponent import Level, choose
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Allocate, CheckInstinct, Run, Shoot, WarCry
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.present import choices, summary
from bot.scenarios.sewer_fight.referee.assault import assault
from bot.scenarios.sewer_fight.referee.squads import Squads
from bot.systems.wh40k.cards.armoury import armies
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.recognition import recognised
from bot.systems.wh40k.model.roster import Army, Weapon
from bot.systems.wh40k.referee.volley import volley
from tests.scenarios.sewer_fight.games import at_table, end_turn, give, offered, on_board, rank, refused
from tests.scenarios.sewer_fight.test_board_and_table import apply
from tests.systems.wh40k.pieces import Scripted, card, model


def mob_before(enemy_at, turn=2):
    mob = card(9, ["Choppa"], rules=["waaagh!"], a=3)
    battle = on_board([(mob, "Main 14")], [(card(6, t=3, i=2), enemy_at)], Phase.SHOOT)
    battle.round = turn
    return battle


def test_the_waaagh_is_offered_once_from_turn_2_and_only_with_an_enemy_in_reach():
    assert not offered(mob_before("Main 22", turn=1), WarCry) and not offered(mob_before("Main 28"), WarCry)
    assert "from turn 2" in refused(mob_before("Main 22", turn=1), WarCry())
    battle = mob_before("Main 27")
    assert offered(battle, WarCry)
    give(battle, WarCry())
    assert "once a game" in refused(battle, WarCry())
    end_turn(battle)
    assert not battle.squad("A1").charges_after_running


@pytest.mark.parametrize(("enemy_at", "calls"), [("Main 23", True), ("Main 18", False)])
def test_the_opponent_calls_the_waaagh_for_a_charge_that_needs_a_run(enemy_at, calls):
    battle = mob_before(enemy_at)
    assert (
        choose(RULES.id, Level.NORMAL, battle, RULES.legal(battle), random.Random(0)) == WarCry()
    ) == calls


def test_a_lurking_unit_shoots_only_the_nearest_and_a_raging_one_runs_only_at_it():
    ours = [(card(1, ["Boltgun"]), "Main 16"), (card(1, rules=["rage"]), "Main 14")]
    battle = on_board(ours, [(card(1), "Main 22"), (card(1), "Main 30")], Phase.SHOOT)
    battle.squad("A1").gain(Condition.LURKING)
    assert offered(battle, Shoot) == [Shoot(unit="A1", target="B1")] and not offered(battle, Run, "A1")
    assert "no shot" in refused(battle, Shoot(unit="A1", target="B2"))
    assert offered(battle, Run, "A2") == [Run(unit="A2", to=rank(battle, "Main 22"))]
    assert "nearest enemy" in refused(battle, Run(unit="A2", to=rank(battle, "Main 2")))


def test_a_fire_burns_at_the_end_of_every_turn_until_it_goes_out():
    battle = on_board([(card(1), "Main 4")], [(card(9), "Main 34")])
    battle.squad("B1").gain(Condition.ABLAZE)
    end_turn(battle, 4, 2, 4, 3)  # it burns, for two hits, of which one wounds
    assert battle.squad("B1").size == 8
    end_turn(battle, 3)
    assert not battle.units["B1"].conditions


def test_a_table_is_reminded_of_what_binds_its_miniatures_and_tests_instincts_when_told():
    brood, slow = card(5, rules=["instinctive behaviour (feed)"]), card(rules=["slow and purposeful"])
    battle = at_table([(card(), "Main")], [(brood, "Main"), (slow, "Cross")])
    assert not offered(battle, CheckInstinct)
    reminder = give(battle, EndPhase()).text("40K-ABILITIES")
    assert 'B1: if over 12" from Synapse' in reminder and "B2 moves as if in difficult terrain" in reminder
    assert "Slow and Purposeful (B2): Fires as if" in reminder
    assert "It feeds" in give(battle, CheckInstinct(unit="B1"), 5, 4).text()
    assert not offered(battle, CheckInstinct)
    with pytest.raises(Refusal, match="is feeding"):
        volley(Squads(battle), "B1", "A1", "Boltgun")


def test_fury_of_the_legion_at_a_table_costs_the_next_turn_and_needs_a_still_unit():
    battle = at_table([(card(5, ["Boltgun"], rules=["fury of the legion"]), "Main")], [(card(), "Main")])
    assert "could fire twice" in volley(Squads(battle), "A1", "B1").reading
    with pytest.raises(Refusal, match="cannot fire twice"):
        volley(Squads(battle), "A1", "B1", moved=True, twice=True)
    apply(battle, volley(Squads(battle), "A1", "B1", twice=True), play := Scripted(*[1] * 20))
    assert play.spent
    end_turn(battle), end_turn(battle)
    with pytest.raises(Refusal, match="is reloading"):
        volley(Squads(battle), "A1", "B1")
    end_turn(battle), end_turn(battle)
    assert "10 × Boltgun" in volley(Squads(battle), "A1", "B1").reading


def test_hit_and_run_in_the_referees_assault_frees_both_units():
    battle = at_table([(card(1), "Main")], [(card(1, rules=["hit & run"]), "Main")])
    apply(battle, assault(Squads(battle), "A1", "B1"), play := Scripted(1, 1, 1, 4, 1, 2, 3))
    assert play.spent and 'by up to 6"' in play.text()
    assert not (battle.squad("A1").locked or battle.squad("B1").locked)


def test_the_card_tells_applied_from_idle_from_ignored():
    bearer = model(name="Bearer", notes=("Vexilla, Legion", "Nuncio-vox", "Lucky boots"))
    battle = on_board([(card(4, others=[bearer]), "Main 4")], [])
    shown = {section.title: section.lines for section in summary.card(battle, battle.units["A1"]).sections}
    assert [line.partition(":")[0] for line in shown["Abilities"]] == ["Legion Vexilla"]
    assert shown["Idle"][0].startswith("Nuncio-vox (") and shown["Left to the players"] == ["Lucky boots"]


def test_a_roster_saved_by_the_first_release_gains_its_abilities_in_its_next_game():
    lord = model(invulnerable=4, notes=("Iron Halo (beyond its invulnerable save)",))
    saved = card(1).model_copy(update={"models": (lord,), "notes": ("Instinctive Behaviour", "Hit and Run")})
    rosters = [Army(name="Old", units=(saved,)), armies()["orks"]]
    unit = game.start(
        RULES, Mode.TABLE, Scripted(6, 1), rosters, {"stations": "1", "obstacles": "none"}
    ).units["A1"]
    assert unit.card.rules == ("instinctive behaviour", "hit & run", "iron halo") and not unit.card.notes


@pytest.mark.parametrize("rule", ["counter-attack", "mob rule", "without remorse without relent"])
def test_a_typed_unit_may_begin_with_any_rule(rule):
    assert "against Defending unit, 7 × T3" in assault(Squads(None), "5", f"7 {rule}").reading


def test_the_defender_deals_out_only_the_wounds_that_are_not_precise():
    """The rule is printed on the gun. Two precise wounds are one more than the leader can take."""
    rifle = Weapon(name="Rifle", kind="assault", range=24, strength=4, unapplied=("Precision Shots (5+)",))
    foes = card(9, others=[model(2, name="Gunner"), model(name="Leader")])
    battle = on_board([(recognised(card(3, [rifle])), "Main 10")], [(foes, "Main 20")], Phase.SHOOT)
    asks = ({}, {"wounds": "ask", "ground": "never"})
    give(battle, Shoot(unit="A1", target="B1"), 6, 5, 4, 4, 4, 4, standing=asks)
    assert {order.count for order in offered(battle, Allocate) if order.group is not None} == {1}
    game.give(RULES, battle, Allocate(group=0, count=1), Scripted(standing=asks))
    assert [member.card.name for member in battle.units["B1"].members].count("Trooper") == 8
    assert {member.card.name for member in battle.units["B1"].members} == {"Trooper", "Gunner"}
    assert battle.squad("B1").size == 9


def between_two(rules):
    squad = card(4, ["Boltgun"], rules=rules, others=[model(1, ["Lascannon"], "Gunner")])
    foes = [(card(9, t=3), "Main 20"), (card(1, role="elites", t=8, save=2), "Main 5")]
    return on_board([(squad, "Main 12")], foes, Phase.SHOOT)


def test_split_fire_turns_the_gun_that_suits_the_second_target():
    battle, order = between_two(["split fire"]), Shoot(unit="A1", target="B1", aside="B2")
    # The lascannon hits on 2+, wounds on 3+ and allows no save: 5 in 9.
    assert "its Lascannon: ~0.6 dead in B2" in choices.choice(Board(battle), order).detail
    assert choose(RULES.id, Level.NORMAL, battle, RULES.legal(battle), random.Random(0)) == order


@pytest.mark.parametrize(("rules", "aside"), [([], "B2"), (["split fire"], "B1")])
def test_split_fire_takes_the_rule_and_two_targets(rules, aside):
    assert "cannot split" in refused(between_two(rules), Shoot(unit="A1", target="B1", aside=aside))


def test_at_a_table_split_fire_is_two_volleys():
    battle = at_table([(card(3, ["Slugga"], rules=["split fire"]), "Main")], [(card(), "Main")] * 2)
    first = volley(Squads(battle), "A1", "B1", models=1)
    assert "one model may shoot at a second target (Split Fire)" in first.reading
    apply(battle, first, Scripted(1))
    assert "its second target (Split Fire)" in volley(Squads(battle), "A1", "B2", models=2).reading
