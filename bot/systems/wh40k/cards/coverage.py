"""Which of a unit's weapons, traits, rules and wargear are applied, idle or ignored."""

from bot.abilities import Abilities, Coverage, Use
from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.systems.wh40k.model.recognition import known_under, recognised
from bot.systems.wh40k.model.roster import UnitCard, Weapon


def coverage_of(
    card: UnitCard, known: Abilities | None = None, house: HouseRules[Weapon] = NO_HOUSE_RULES
) -> Coverage:
    """In a game that carries the abilities `known`, or else in the unit's next game, under `house`."""
    if known is None:
        card, known = recognised(card, house), known_under(house)
    coverage = Coverage()
    for model in card.models:
        for weapon in model.weapons:
            coverage.add(weapon.name, Use.APPLIED)
        for name in model.wargear:
            _add(coverage, name, known)
        for name in model.notes:
            coverage.add(name, Use.IGNORED)
        for weapon in model.weapons:
            for trait in weapon.traits:
                _add(coverage, trait, known, weapon.name)
            for trait in weapon.unapplied:
                coverage.add(trait, Use.IGNORED, weapon.name)
    for name in card.rules:
        _add(coverage, name, known)
    for name in card.notes:
        coverage.add(name, Use.IGNORED)
    return coverage


def _add(coverage: Coverage, name: str, known: Abilities, weapon: str = "") -> None:
    """A card keeps an ability's name in lower case, and the catalogue has its capitals."""
    ability = known.find(name)
    if ability and name.startswith(ability.name.lower()):
        name = ability.name + name[len(ability.name) :]
    coverage.add_ability(name, ability, weapon)
