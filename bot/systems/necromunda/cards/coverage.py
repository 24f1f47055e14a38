"""Which of a fighter's weapons, traits, skills and wargear are applied, idle or ignored."""

from bot.abilities import Abilities, Coverage, Use
from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.systems.necromunda.cards.equipment import equipped
from bot.systems.necromunda.cards.house_rules import card_under
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.pets import with_rules_of_its_type
from bot.systems.necromunda.model.recognition import why_left_out
from bot.systems.necromunda.model.roster import Card, Weapon


def coverage_of(
    card: Card, known: Abilities | None = None, house: HouseRules[Weapon] = NO_HOUSE_RULES
) -> Coverage:
    """In a game that carries the abilities `known`, or else in the card's next game, under `house`."""
    if known is None:
        card = equipped(with_rules_of_its_type(card))
        coverage = coverage_of(card_under(card, house), CATALOGUE.shipped + house.abilities)
        return coverage.unused("stays at home") if card.kind is Kind.HANGER_ON else coverage
    coverage = Coverage()
    for thing in (*card.weapons, card.armour):
        if thing:
            coverage.add(thing.name, Use.APPLIED)
    for name in ("Boat",) * card.boat + card.pets:
        coverage.add(name, Use.APPLIED)
    for name in card.ability_names():
        coverage.add_ability(name, known.find(name))
    for name in card.notes:
        coverage.add(name, Use.IGNORED, why_left_out(name))
    for weapon in card.weapons:
        for name in weapon.accessories:
            coverage.add_ability(name, known.find(name), weapon.name)
        for profile in weapon.profiles:
            for trait in profile.ability_names():
                coverage.add_ability(trait, known.find(trait), weapon.name)
            for trait in profile.unapplied:
                coverage.add(trait, Use.IGNORED, weapon.name)
    return coverage
