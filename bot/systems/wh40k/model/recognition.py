"""Matching the names on a roster to abilities, and the abilities that a game carries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import data
from bot.abilities import Abilities, Ability, Moment
from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.engine.names import fold
from bot.systems.wh40k.model.moments import BLOW, CATALOGUE, SHOT, UNIT, UNIT_MOMENTS
from bot.systems.wh40k.model.roster import MOST_WEAPONS, RULES_OF_TYPE, ModelCard, UnitCard, Weapon

OF_A_WEAPON = ("trait",)
OF_A_UNIT = ("rule", "wargear")
# The make of an item, where it is not one with rules of its own.
_MAKE = re.compile(r"^(?!.*(?:cataphractii|tartaros))(?:.* pattern |.* (?=terminator (?:armou?r|plate)$))")


@cache
def first_release() -> Abilities:
    """Those of a game that was saved before games carried their own."""
    return Abilities.of(Ability(**entry) for entry in data.load("wh40k/first_release")["ability"])


@lru_cache(maxsize=256)
def check_carried(abilities: Abilities) -> None:
    """Raise ValueError for an effect that no procedure reads: an imported game may hold anything."""
    _ = CATALOGUE.shipped  # registers the functions
    CATALOGUE.check(abilities)


def _run_together(name: str) -> str:
    return fold(name).replace(" ", "")


@lru_cache(maxsize=8)
def _spellings(known: Abilities) -> dict[str, Ability]:
    return {_run_together(name): each for each in known for name in (each.name, *each.spellings)}


def _remarked_on(written: str) -> Ability | None:
    """A remark in brackets may limit a rule, as in "Hatred (Orks)". It limits no wargear and nothing idle."""
    name, known = fold(written.partition("(")[0]), _spellings(CATALOGUE.shipped)
    ability = known.get(_run_together(name)) or known.get(_run_together(_MAKE.sub("", name)))
    return ability if ability and (ability.kind == "wargear" or ability.idle) else None


def _kinds_of(ability: Ability) -> set[str]:
    """A rule that acts only on the roll to hit is printed on weapons too."""
    moments = {effect.on for effect in ability.effects}
    to_hit = ability.kind == "rule" and moments and moments <= {SHOT.name, BLOW.name}
    return {ability.kind, *OF_A_WEAPON} if to_hit else {ability.kind}


def recognise(written: str, kinds: Sequence[str], house: HouseRules[Weapon] = NO_HOUSE_RULES) -> str | None:
    """The name that a card keeps for this ability: in lower case, with its number if that is unusual."""
    known = CATALOGUE.shipped
    ability = _spellings(known).get(_run_together(written)) or known.find(written) or _remarked_on(written)
    if ability is None or _kinds_of(ability).isdisjoint(kinds):
        ability, known = house.ability(written, kinds), house.abilities
    return ability.name.lower() + ("" if ability in known else f" ({ability.x})") if ability else None


def _sorted_out(
    names: Iterable[str], kinds: Sequence[str], house: HouseRules[Weapon]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that are recognised, and the rest."""
    found = {name: recognise(name, kinds, house) for name in names}
    rest = tuple(name for name, ability in found.items() if not ability)
    return tuple(dict.fromkeys(filter(None, found.values()))), rest


def recognised_weapon(weapon: Weapon, house: HouseRules[Weapon] = NO_HOUSE_RULES) -> Weapon:
    traits, unapplied = _sorted_out((*weapon.traits, *weapon.unapplied), OF_A_WEAPON, house)
    return weapon.model_copy(update={"traits": traits, "unapplied": unapplied})


def _acts_on_one_model(held: Abilities) -> bool:
    moments = [moment.name for moment in UNIT_MOMENTS]
    acts = any(each.idle or any(effect.on not in moments for effect in each.effects) for each in held)
    return acts or bool(held.at(UNIT).grants("serves its squad"))


def _model(model: ModelCard, rules: Sequence[str], house: HouseRules[Weapon]) -> ModelCard:
    """What acts only on a whole unit is left to the players, if only some of its models have it."""
    weapons, wargear, notes = list(model.weapons), [], []
    for written in (*model.wargear, *model.notes):
        name, profiles = recognise(written, OF_A_UNIT, house), house.weapon(written)
        if name in rules:
            continue
        if name and _acts_on_one_model(known_under(house).held((name,))):
            wargear.append(name)
        elif profiles and len(weapons) + len(profiles) <= MOST_WEAPONS:
            weapons += profiles
        else:
            notes.append(written)
    armed = tuple(recognised_weapon(weapon, house) for weapon in weapons)
    return model.model_copy(update={"wargear": tuple(wargear), "notes": tuple(notes), "weapons": armed})


def recognised(card: UnitCard, house: HouseRules[Weapon] = NO_HOUSE_RULES) -> UnitCard:
    """Each name that the catalogue or a house rule has is applied. The rest are left to the players."""
    rules, notes = _sorted_out((*card.rules, *card.notes), OF_A_UNIT, house)
    worn = [_sorted_out((*model.wargear, *model.notes), OF_A_UNIT, house)[0] for model in card.models]
    by_all = [name for own in worn[:1] for name in own if all(name in each for each in worn)]
    rules = tuple(dict.fromkeys((*rules, *by_all)))
    models = tuple(_model(model, rules, house) for model in card.models)
    return card.model_copy(update={"rules": rules, "notes": notes, "models": models})


def known_under(house: HouseRules[Weapon]) -> Abilities:
    return CATALOGUE.shipped + house.abilities


def names_on(card: UnitCard) -> Iterator[str]:
    """Of every ability that it plays with."""
    yield from (*card.rules, *RULES_OF_TYPE.get(card.type, ()))
    for model in card.models:
        yield from model.wargear
        yield from (trait for weapon in model.weapons for trait in weapon.traits)


def needed_for(cards: Iterable[UnitCard], house: HouseRules[Weapon] = NO_HOUSE_RULES) -> Abilities:
    """What a battle carries for these cards."""
    return known_under(house).needed_for(name for card in cards for name in names_on(card))


def acting_at(kinds: Sequence[str], *moments: Moment[Any], never: Sequence[str] = ()) -> list[str]:
    """The names of the abilities that can act at these moments, given circumstances that `never` hold."""
    names = [moment.name for moment in moments]
    return [
        ability.name.lower()
        for ability in CATALOGUE.shipped
        if ability.kind in kinds
        and any(effect.on in names and set(never).isdisjoint(effect.when) for effect in ability.effects)
    ]
