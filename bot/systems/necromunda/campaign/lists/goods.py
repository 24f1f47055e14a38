"""Everything that has a price: weapons, ammunition, accessories, armour and wargear."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import data
from bot.abilities.house_rules import HouseRules
from bot.engine.names import fold
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.armoury import Accessory, Ammunition, Category, Listed
from bot.systems.necromunda.cards.equipment import category_of, load_listed
from bot.systems.necromunda.model import injuries
from bot.systems.necromunda.model.recognition import find_skill
from bot.systems.necromunda.model.roster import Frozen, Weapon


class Shelf(StrEnum):
    BASIC = "Basic weapons"
    PISTOLS = "Pistols"
    CLOSE_COMBAT = "Close combat weapons"
    SPECIAL = "Special weapons"
    HEAVY = "Heavy weapons"
    GRENADES = "Grenades"
    FITTINGS = "Ammunition and fittings"
    ARMOUR = "Armour"
    EQUIPMENT = "Equipment"
    CHEMS = "Chems"
    BIONICS = "Bionics"


_SHELVES: dict[Category, Shelf] = {
    "basic": Shelf.BASIC,
    "pistol": Shelf.PISTOLS,
    "close combat": Shelf.CLOSE_COMBAT,
    "special": Shelf.SPECIAL,
    "heavy": Shelf.HEAVY,
    "grenade": Shelf.GRENADES,
}


class Bionic(Listed):
    mends: str  # a lasting injury

    @property
    def restores(self) -> tuple[str, ...]:
        return next(row.worsens for row in injuries.table().injuries if row.name == self.mends)


class MasterCrafting(Frozen):
    percent: int
    rare: int


class Trading(Frozen):
    illegal_margin: int
    weapon_places: int
    bulky: frozenset[str]
    armour: dict[str, Listed]
    equipment: dict[str, Listed]
    chems: dict[str, Listed]
    bionics: dict[str, Bionic]
    master_crafting: MasterCrafting


@dataclass(frozen=True)
class Good:
    name: str
    shelf: Shelf
    listed: Listed
    weapon: Weapon | None = None
    category: Category | None = None  # of a weapon, other than a grenade
    played: bool = True  # if not, it has a trait that the bot lacks, and is never sold
    servers: bool = False  # one of the server's house weapons, which is on every list

    @property
    def found_on(self) -> int | None:
        """The rarity roll that finds it at the Trading Post: 0 if it is Common, None if it is not there."""
        if not self.played:
            return None
        illegal = self.listed.illegal
        return self.listed.rare if illegal is None else illegal + trading().illegal_margin

    @property
    def accessory(self) -> Accessory | None:
        return self.listed if isinstance(self.listed, Accessory) else None

    @property
    def ammunition(self) -> Ammunition | None:
        return self.listed if isinstance(self.listed, Ammunition) else None

    @property
    def bionic(self) -> Bionic | None:
        return self.listed if isinstance(self.listed, Bionic) else None


@cache
def trading() -> Trading:
    return Trading.model_validate(data.load("necromunda/tables/trading"))


def _all() -> Iterator[Good]:
    for each in armoury.stock():
        if shelf := _SHELVES.get(each.category):
            played = not any(profile.unapplied for profile in each.weapon.profiles)
            category = None if shelf is Shelf.GRENADES else each.category
            yield Good(each.weapon.name, shelf, each, each.weapon, category, played)
    for load in armoury.ammunition():
        for weapon in (load.weapon, *load.also):
            yield Good(
                load_listed(load.profile, weapon), Shelf.FITTINGS, load, played=not load.profile.unapplied
            )
    # Master-crafted has no price of its own.
    yield from (Good(each.name, Shelf.FITTINGS, each) for each in armoury.accessories() if each.cost)
    table = trading()
    wargear = {Shelf.ARMOUR: table.armour, Shelf.EQUIPMENT: table.equipment, Shelf.CHEMS: table.chems}
    yield from (Good(name, shelf, it) for shelf, items in wargear.items() for name, it in items.items())
    yield from (Good(name, Shelf.BIONICS, bionic) for name, bionic in table.bionics.items())


@cache
def goods() -> dict[str, Good]:
    return {good.name: good for good in sorted(_all(), key=lambda good: fold(good.name))}


@cache
def _by_spelling() -> dict[str, Good]:
    accessories = [
        (name, good) for good in goods().values() if good.accessory for name in good.listed.aliases
    ]
    return {fold(name): good for name, good in (*accessories, *goods().items())}


def _house_weapon(weapon: Weapon) -> Good:
    category = category_of(weapon)
    shelf, cost = _SHELVES.get(category, Shelf.CLOSE_COMBAT), Listed(cost=weapon.cost, rare=0)
    return Good(weapon.name, shelf, cost, weapon, None if shelf is Shelf.GRENADES else category, servers=True)


def wargear_named(name: str) -> Good | None:
    """By the name that a card has for it, which may end in a number in brackets."""
    good = _by_spelling().get(fold(name.partition(" (")[0]))
    return good if good and good.shelf in (Shelf.ARMOUR, Shelf.EQUIPMENT, Shelf.CHEMS) else None


def goods_under(house: HouseRules[Weapon]) -> dict[str, Good]:
    """With those of a server's house weapons that have a cost."""
    own = (halves[0] for halves in house.weapons.values() if halves[0].cost)
    return goods() | {weapon.name: _house_weapon(weapon) for weapon in own}


def good_named(name: str) -> Good | None:
    """By any of its spellings."""
    if good := _by_spelling().get(fold(name)):
        return good
    known = armoury.weapon_named(name) or armoury.armour_named(name) or find_skill(name)
    return goods().get(known.name) if known else None
