"""A server's house rules for Necromunda: reading their weapons, and putting them on a card."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.abilities import Abilities, Ability
from bot.abilities.house_rules import HouseRuleReader, HouseRules, WeaponEntry, in_words, strictly
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.recognition import abilities_for, find_skill, printed, sort_traits
from bot.systems.necromunda.model.roster import Card, Gang, Profile, Weapon
from bot.systems.necromunda.model.round_moments import CHEM, DOSE, OCCASIONS, PROFILE, VISION

MOST_PROFILES = 30  # on a card; each is weighed against every target, at every press
_OF_A_FIGHTER = ("skill", "rule", "wargear")

_Traits = Annotated[tuple[Annotated[str, Field(max_length=60)], ...], Field(max_length=12)]


class _ListedWeapon(armoury.Listed):
    name: str
    category: armoury.Category | None = None
    stand_in: bool = False
    cost: Annotated[int, Field(ge=0, le=10_000)] = 0
    profiles: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=6)]


class _ListedProfile(BaseModel):
    """What has to be read before the rest can be."""

    name: Annotated[str, Field(max_length=60)] = ""
    traits: _Traits = ()
    unapplied: _Traits = ()


class NecromundaReader(HouseRuleReader[Weapon]):
    catalogue = CATALOGUE
    kinds = (*_OF_A_FIGHTER, "trait")
    closed = (*OCCASIONS, PROFILE, CHEM, DOSE, VISION)
    asks_about_opponents = True

    def read_weapon(self, fields: dict[str, Any]) -> WeaponEntry[Weapon]:
        listed, profiles = strictly(_ListedWeapon, fields), []
        for number, line in enumerate(listed.profiles, 1):
            try:
                given = strictly(_ListedProfile, line)
                profiles.append(strictly(Profile, line | sort_traits(given.unapplied + given.traits)))
            except ValueError as error:
                raise ValueError(f"profile {number}: {in_words(error)}") from None
        weapon = Weapon(name=listed.name, cost=listed.cost, profiles=tuple(profiles))
        traits = tuple(dict.fromkeys(name for profile in profiles for name in profile.unapplied))
        return WeaponEntry((listed.name, *listed.aliases), weapon, traits)

    def ships_weapon(self, name: str) -> bool:
        return bool(armoury.weapon_named(name) or armoury.armour_named(name))

    def described(self, weapon: Weapon) -> str:
        return "\n".join(f"{weapon.title(profile)}: {_in_a_line(profile)}" for profile in weapon.profiles)


def _in_a_line(profile: Profile) -> str:
    parts = [
        f'range {profile.short:g}"/{profile.long:g}"' * bool(profile.long),
        f"accuracy {profile.accuracy_short:+}/{profile.accuracy_long:+}",
        f"S{profile.strength:+}" if profile.adds_strength else f"S{profile.strength}",
        f"AP {profile.ap}, D{profile.damage}",
        f"Ammo {profile.ammo}+" * bool(profile.ammo),
    ]
    return ", ".join(filter(None, (*parts, *profile.printed_traits(), *profile.unapplied)))


READER = NecromundaReader()


def find_ability(name: str, house: HouseRules[Weapon]) -> Ability | None:
    """A skill, rule or item of wargear: the bot's own, or the server's."""
    return find_skill(name) or house.ability(name, _OF_A_FIGHTER)


def weapon_under(weapon: Weapon, house: HouseRules[Weapon]) -> Weapon:
    profiles = []
    for profile in weapon.profiles:
        found = {name: house.ability(name, ("trait",)) for name in profile.unapplied}
        traits = (*profile.traits, *map(printed, filter(None, found.values())))
        unapplied = tuple(name for name, ability in found.items() if not ability)
        profiles.append(profile.model_copy(update={"traits": traits, "unapplied": unapplied}))
    return weapon.model_copy(update={"profiles": tuple(profiles)})


def card_under(card: Card, house: HouseRules[Weapon]) -> Card:
    """A recognised card, with what the house rules know moved out of its notes and unapplied traits."""
    if not house:
        return card
    weapons, skills, notes = list(card.weapons), list(card.skills), []
    for name in card.notes:
        own = house.weapon(name)
        if own and sum(len(weapon.profiles) for weapon in (*weapons, *own)) <= MOST_PROFILES:
            weapons += own
        elif ability := house.ability(name, _OF_A_FIGHTER):
            skills.append(printed(ability))
        else:
            notes.append(name)
    return card.model_copy(
        update={
            "weapons": tuple(weapon_under(weapon, house) for weapon in weapons),
            "skills": tuple(dict.fromkeys(skills)),
            "notes": tuple(notes),
        }
    )


def gang_under(gang: Gang, house: HouseRules[Weapon]) -> Gang:
    return gang.model_copy(update={"fighters": tuple(card_under(card, house) for card in gang.fighters)})


def carried_for(cards: Iterable[Card], house: HouseRules[Weapon]) -> Abilities:
    """What a battle carries for these cards."""
    cards = list(cards)
    names = [name for card in cards for name in card.skills]
    names += [name for card in cards for w in card.weapons for line in w.profiles for name in line.traits]
    return abilities_for(cards) + house.abilities.needed_for(names)
