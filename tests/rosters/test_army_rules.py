"""Whose a rule is when only some of a unit's models have it, and what a typed army's weapons come to."""

import pytest

from bot.systems.wh40k.model.moments import MORALE, SAVE
from bot.systems.wh40k.model.units import Unit
from tests.rosters.samples import MARINE, SERGEANT, body, new_recruit, pick, roster, warnings

TROOPERS, LEADER = f"4x Marine: {MARINE} Boltgun", f"Sergeant: {SERGEANT} Boltgun"


def typed(*lines):
    return "\n".join(["Army: Ours", "Unit: Squad, troops", *lines])


def holders(file, ability):
    unit = Unit.muster("A1", 0, roster(file).units[0])
    return sorted({member.card.name for member in unit.members if member.abilities.find(ability)})


@pytest.mark.parametrize("rule", ["Feel No Pain", "Iron Halo", "Preferred Enemy", "Furious Charge"])
def test_a_models_own_rule_stays_with_it(rule):
    last, first = typed(TROOPERS, LEADER, f"Rules: {rule}"), typed(LEADER, f"Rules: {rule}", TROOPERS)
    assert holders(last, rule) == holders(first, rule) == ["Sergeant"]
    assert not warnings(last) and f"only this line its rules: {rule}" in warnings(first)


def test_only_that_model_ignores_wounds():
    unit = Unit.muster("A1", 0, roster(typed(TROOPERS, LEADER, "Rules: Feel No Pain")).units[0])
    assert [m.abilities.at(SAVE).number("ignores a wound on") for m in unit.members] == [0, 0, 0, 0, 4]


def test_a_rule_on_every_line_is_the_units_with_nothing_assumed():
    file = typed(TROOPERS, "Rules: Feel No Pain", f"{LEADER}, feel no pain")
    assert roster(file).units[0].rules == ("feel no pain",) and not warnings(file)


@pytest.mark.parametrize(
    "lines", [(TROOPERS, "Rules: Relentless", LEADER), (LEADER, "Rules: Deep Strike, Relentless", TROOPERS)]
)
def test_the_first_line_may_speak_for_the_unit_and_the_preview_says_so(lines):
    assert holders(typed(*lines), "Relentless") == ["Marine", "Sergeant"]
    assert "I gave the whole unit these rules of one line" in warnings(typed(*lines))


def test_what_the_rules_share_reaches_the_unit():
    file = typed(TROOPERS, LEADER, "Rules: Stubborn, Narthecium")
    assert Unit.muster("A1", 0, roster(file).units[0]).granted(MORALE, "ignores penalties")
    assert holders(file, "Narthecium") == ["Marine", "Sergeant"]
    assert "rules of one line: Stubborn." in warnings(file)


def test_what_every_model_needs_is_not_applied_and_the_preview_says_so():
    file = typed(TROOPERS, f"{LEADER}, Terminator armour", "Rules: Fleet")
    assert holders(file, "Fleet") == [] and "Sergeant (Squad): not applied: Fleet" in warnings(file)
    assert "what Terminator Armour would do to a whole unit's" in warnings(file)


def test_the_rule_that_an_item_brings_goes_with_the_item():
    halo = pick("Iron Halo", "upgrade", rules=["Eternal Warrior"], cost=25)
    file = new_recruit(pick("Squad", "unit", 1, pick("Marine", "model", 5, profiles=[body("Marine")]), halo))
    [unit] = roster(file).units
    assert unit.rules == ()
    assert [(m.count, m.wargear) for m in unit.models] == [(4, ()), (1, ("iron halo", "eternal warrior"))]


def test_a_typed_army_needs_no_profile_for_a_common_weapon():
    file = typed("Nob: 4 2 4 4 2 3 3 7 6+ Big shoota, big choppa, kombi-skorcha")
    names = [weapon.name for weapon in roster(file).units[0].models[0].weapons]
    assert names == ["Big shoota", "Big choppa", "Kombi-skorcha (shoota)", "Kombi-skorcha (skorcha)"]
    assert not warnings(file)


@pytest.mark.parametrize("gap", [" ", ", ", " - "])
def test_an_unknown_trait_is_shown_as_it_was_written(gap):
    file = typed(f"Marine: {MARINE} Zapper", f'Zapper 24" 4 5 Assault 2{gap}Éclair-Noir (3+)')
    assert roster(file).units[0].models[0].weapons[0].unapplied == ("Éclair-Noir (3+)",)
