"""A server's house rules for Warhammer 40,000: reading their weapons."""

from typing import Annotated, Any

from pydantic import Field

from bot.abilities.house_rules import HouseRuleReader, WeaponEntry, strictly
from bot.systems.wh40k.attack.guns import profile_words
from bot.systems.wh40k.cards import armoury
from bot.systems.wh40k.model.moments import CATALOGUE
from bot.systems.wh40k.model.recognition import OF_A_UNIT, OF_A_WEAPON, recognised_weapon
from bot.systems.wh40k.model.roster import Weapon

_Traits = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=60)], ...], Field(max_length=12)]


class _ListedWeapon(Weapon):
    aliases: tuple[str, ...] = ()
    traits: _Traits = ()
    unapplied: _Traits = ()


class _Reader(HouseRuleReader[Weapon]):
    catalogue = CATALOGUE
    kinds = (*OF_A_UNIT, *OF_A_WEAPON)

    def read_weapon(self, fields: dict[str, Any]) -> WeaponEntry[Weapon]:
        listed = strictly(_ListedWeapon, fields)
        weapon = recognised_weapon(Weapon.model_validate(listed.model_dump(exclude={"aliases"})))
        names = (listed.name, *filter(None, [listed.profile_of]), *listed.aliases)
        return WeaponEntry(names, weapon, weapon.unapplied)

    def ships_weapon(self, name: str) -> bool:
        return bool(armoury.weapon_named(name))

    def described(self, weapon: Weapon) -> str:
        kind = "" if weapon.is_gun else weapon.kind
        return ", ".join(filter(None, (kind, profile_words(weapon, CATALOGUE.shipped), *weapon.unapplied)))

    def may_share(self, first: Weapon, second: Weapon) -> bool:
        return bool(first.profile_of) and first.profile_of == second.profile_of and first.name != second.name


READER = _Reader()
