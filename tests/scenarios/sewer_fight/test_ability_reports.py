"""What menus and reports say of abilities: their names, their odds, and only when they can be used."""

import pytest

from bot.present.panels import Menu
from bot.scenarios.sewer_fight import RULES, doors
from bot.scenarios.sewer_fight.model.orders import Charge, Move, Shoot, WarCry
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.present import PRESENTER
from bot.systems.wh40k.attack import morale
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.round.movement import dangerous_terrain
from bot.systems.wh40k.round.upkeep import follow_instinct
from tests.scenarios.sewer_fight.games import give, offered, on_board, rank
from tests.systems.wh40k.pieces import Scripted, card, model, squad

SHOOT, CHARGE = Shoot(unit="A1", target="B1"), Charge(unit="A1", target="B1")


def panel_of(battle, page=""):
    return PRESENTER.panel(battle, RULES.legal(battle), page)


def detail_of(battle, order):
    menus = (part for part in panel_of(battle).controls if isinstance(part, Menu))
    return next(line.detail for menu in menus for line in menu.choices if line.action == order)


def test_a_blinded_units_clear_shot_starts_from_bs_1():
    battle = on_board([(card(1, ["Bolt pistol"]), "Main 14")], [(card(), "Main 22")], Phase.SHOOT)
    battle.squad("A1").gain(Condition.BLINDED)
    assert "BS 1 becomes 3, hitting on 4+" in give(battle, SHOOT, 3).text("SF-6")


@pytest.mark.parametrize(("pinned", "deals"), [(False, "deals ~1.0"), (True, "deals ~2.0")])
def test_the_odds_of_a_charge_count_defensive_grenades(pinned, deals):
    """Four models, each attack wounding one time in four. The pinned do not see the charge coming."""
    battle = on_board([(card(4), "Main 14")], [(card(6, ["Defensive grenades"]), "Main 18")], Phase.ASSAULT)
    battle.units["B1"].pinned = pinned
    assert deals in detail_of(battle, CHARGE)


def test_a_unit_that_cannot_sweep_is_named_when_its_enemy_gets_away():
    slow = card(1, rules=["terminator armour"], a=0, i=5)
    battle = on_board([(slow, "Main 14")], [(card(2, a=0), "Main 18")], Phase.ASSAULT)
    told = give(battle, CHARGE, 6, 6, 6, 6, 1, 1, 1).text("40K-RESULT")
    assert "A1 Squad (Terminator Armour) cannot make a sweeping advance" in told


@pytest.mark.parametrize(
    ("rule", "obstacles", "faces"),
    [("Move Through Cover", ["Main 16"], (1, 2, 5)), ("Slow and Purposeful", [], (2, 5))],
)
def test_a_roll_for_terrain_names_the_ability_behind_it(rule, obstacles, faces):
    battle = on_board([(card(1, rules=[rule]), "Main 14")], [], obstacles=obstacles)
    told = give(battle, Move(unit="A1", to=rank(battle, "Main 20")), *faces).text()
    assert f'for difficult terrain ({rule}) and moves 5"' in told


def test_regrouping_without_a_test_names_the_ability():
    play = Scripted()
    morale.regroups(play, squad(card(rules=["atsknf"])), morale.MoraleFactors())
    assert "without a test (And They Shall Know No Fear)" in play.text()


@pytest.mark.parametrize(("where", "twice"), [("Main 28", True), ("Main 34", False)])
def test_firing_twice_is_offered_only_with_a_bolter_in_range(where, twice):
    legion = card(5, ["Boltgun"], rules=["fury of the legion"], others=[model(1, ["Lascannon"])])
    battle = on_board([(legion, "Main 4")], [(card(), where)], Phase.SHOOT)
    assert SHOOT in offered(battle, Shoot) and any(order.twice for order in offered(battle, Shoot)) == twice


def test_an_enemy_that_must_reload_is_no_threat_to_a_move():
    battle = on_board([(card(1), "Main 10")], [(card(5, ["Boltgun"]), "Main 28")])
    page = f"unit:A1:@{rank(battle, 'Main 12')}"
    assert "could shoot it" in " ".join(panel_of(battle, page).prompt)
    battle.squad("B1").gain(Condition.FIRED_TWICE)
    assert "could shoot it" not in " ".join(panel_of(battle, page).prompt)


def test_the_waaagh_is_offered_with_each_mobs_chance_of_running_into_charge_range():
    """They are 9" and 11" from the enemy, so need a 3 and a 5."""
    mob = card(3, rules=["waaagh!"])
    battle = on_board([(mob, "Main 14"), (mob, "Main 12")], [(card(), "Main 24")], Phase.SHOOT)
    battle.round = 2
    assert "A1 67%, A2 33%" in detail_of(battle, WarCry())


def test_the_odds_of_a_test_for_an_ability_count_the_referees_modifier():
    brood = squad(card(ld=6))
    brood.lead.modifier = 1
    assert morale.ability_test_chance(brood) == pytest.approx(21 / 36)


def test_a_brood_follows_its_instinct_in_the_plural():
    play = Scripted(6, 6)
    follow_instinct(play, squad(card(5, rules=["feed"])))
    assert play.events[0].story.did.startswith("feed on instinct, making")


def test_deaths_in_dangerous_terrain_count_as_the_events_toll():
    play = Scripted(1, 1, 2)
    dangerous_terrain(play, squad(card(3)).members)
    assert sum(event.toll for event in play.events) == 2


def test_a_door_is_struck_with_whichever_weapon_suits_it():
    """Two blows at Strength 9 each need a 3. The power weapon cannot reach 12."""
    [seer] = squad(card(1, ["Power weapon", "Witchblade"])).members
    assert doors.blows_chance(seer) == pytest.approx(1 - (1 / 3) ** 2)


def test_the_card_gives_a_blades_ap():
    axe = Weapon(name="Axe", kind="melee", strength_bonus=1, ap=2, traits=("unwieldy",))
    battle = on_board([(card(1, [axe]), "Main 4")], [])
    assert "Axe: S +1, AP 2, unwieldy" in PRESENTER.card(battle, "A1").sections[0].lines
