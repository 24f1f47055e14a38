"""From the names on a card to the catalogue's abilities."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import data
from bot.abilities import Abilities, Ability
from bot.engine.names import has_words
from bot.rosters.spelling import Spellings
from bot.systems.necromunda.model.fighter_types import Kind, kind_in, meaning_of
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.pets import with_owners
from bot.systems.necromunda.model.roster import ENMITY, FLAGGED, NUMBERED, Card, Gang, Profile, Weapon

_NOT_OF_WEAPONS = ("skill", "rule", "wargear")
_BRACKETED = re.compile(r"(.+?)\s*\(([^()]+)\)\s*")
_SAVE_OR_PRICE = re.compile(r"\d\+( save)?|\d+ ?(credits?|cr?)", re.IGNORECASE)
_PRICE_AFTER = re.compile(r"(?<=\S)\s*\(\d+\)$")  # after a weapon it may be a quantity


def unqualified(name: str) -> str:
    """Without what lists add in brackets: a skill's set, a fighter's type, a house, a save or a price."""
    if not (match := _BRACKETED.fullmatch(name)):
        return name
    bare, added = match.groups()
    listed = any(has_words(added, words) for words in _name_table()["lists"])
    return bare if listed or meaning_of(added) or _SAVE_OR_PRICE.fullmatch(added) else name


@cache
def _name_table() -> dict[str, Any]:
    return data.load("necromunda/tables/names")


@cache
def _skills() -> Spellings[Ability]:
    held = (each for each in CATALOGUE.shipped if each.kind in _NOT_OF_WEAPONS)
    return Spellings((name, each) for each in held for name in (each.name, *each.spellings))


def find_skill(name: str) -> Ability | None:
    """A skill, rule or item of wargear. One that shares a trait's name is declared as "Parry (skill)"."""
    if found := CATALOGUE.shipped.find(f"{name} (skill)") or CATALOGUE.shipped.find(name):
        return found if found.kind in _NOT_OF_WEAPONS else None
    bare = unqualified(_PRICE_AFTER.sub("", name))
    return _skills().get(name) or (find_skill(bare) if bare != name else None)


@cache
def _left_out() -> Spellings[str]:
    return Spellings((name, kind) for kind, names in _name_table()["left_out"].items() for name in names)


def why_left_out(name: str) -> str:
    """For a name that is not applied, what it is, if that is known: "a psychic power"."""
    found = _left_out().get(name.partition("(")[0].lstrip("0123456789. ") or name)
    return found or ("a pet with no card of its own" if kind_in(name) is Kind.PET else "")


def find_trait(name: str) -> Ability | None:
    found = CATALOGUE.shipped.find(re.sub("(?<=[A-Za-z])(?=[0-9])", " ", name))
    if found is None or found.kind != "trait":
        return None
    # "Blast (*)" leaves the size to a rule that the card does not give.
    return found if found.name not in NUMBERED or re.search("[0-9]", name) else None


def find_accessory(name: str) -> Ability | None:
    found = CATALOGUE.shipped.find(name)
    return found if found and found.kind == "accessory" else None


def fitted(weapon: Weapon, name: str) -> Weapon:
    """With an accessory. It gets profiles of its own, since a fighter tells twin weapons apart by them."""
    found = find_accessory(name)
    accessories = tuple(dict.fromkeys((*weapon.accessories, found.name if found else name)))
    profiles = tuple(profile.model_copy() for profile in weapon.profiles)
    return weapon.model_copy(update={"accessories": accessories, "profiles": profiles})


def printed(ability: Ability) -> str:
    return ability.name if ability.x is None else f"{ability.name} ({ability.x})"


def sort_traits(names: Iterable[str]) -> dict[str, Any]:
    """A profile's fields for these printed traits."""
    traits, unapplied, numbers = [], [], {}
    for name in names:
        if (found := find_trait(name)) is None:
            unapplied.append(name)
        elif found.name in NUMBERED:
            numbers[NUMBERED[found.name]] = found.x
        else:
            traits.append(printed(found))
    return {"traits": tuple(traits), "unapplied": tuple(unapplied), **numbers}


def recognised(card: Card) -> Card:
    """The card, with whatever the catalogue now has moved out of its notes and unapplied traits."""
    skills, notes, flags = list(card.skills), [], {}
    for name in card.notes:
        if (found := find_skill(name)) is None:
            notes.append(name)
        elif found.name in FLAGGED:
            flags[FLAGGED[found.name]] = True
        else:
            skills.append(printed(found))
    lists = {"skills": tuple(dict.fromkeys(skills)), "notes": tuple(notes)}
    return card.model_copy(update={**lists, **flags, "weapons": tuple(map(_weapon, card.weapons))})


def with_skills_and_gear(card: Card, names: Iterable[str]) -> Card:
    """In place of those that it had."""
    names = tuple(names)
    pets = tuple(name for name in names if name in card.pets)
    notes = tuple(name for name in names if name not in pets)
    return recognised(card.model_copy(update={"skills": (), "pets": pets, "notes": notes}))


def _weapon(weapon: Weapon) -> Weapon:
    if not any(profile.unapplied for profile in weapon.profiles):
        return weapon
    return weapon.model_copy(update={"profiles": tuple(map(_profile, weapon.profiles))})


def _profile(profile: Profile) -> Profile:
    fields = sort_traits(profile.unapplied)
    return profile.model_copy(update=fields | {"traits": profile.traits + fields["traits"]})


def recognised_gang(gang: Gang) -> Gang:
    cards, _ = with_owners(gang.fighters)
    return gang.model_copy(update={"fighters": tuple(map(recognised, cards))})


def abilities_for(cards: Iterable[Card]) -> Abilities:
    """What a battle carries for these cards."""
    return CATALOGUE.shipped.needed_for(name for card in cards for name in _names(card))


def _names(card: Card) -> Iterator[str]:
    yield from card.ability_names()
    yield from ENMITY if card.enmities else ()
    yield from card.armour.layers if card.armour else ()
    for weapon in card.weapons:
        yield from weapon.accessories
        for profile in weapon.profiles:
            yield from profile.ability_names()


@lru_cache(maxsize=256)
def checked(abilities: Abilities) -> Abilities:
    """Raise ValueError for a saved or imported effect that no procedure would read."""
    CATALOGUE.check(abilities)
    return abilities


@cache
def first_release() -> Abilities:
    """For a battle that was saved before battles carried their own."""
    return Abilities.of(Ability(**entry) for entry in data.load("necromunda/tables/abilities-1.0")["ability"])
