"""The gang lists under `data/necromunda/houses/`, and which entry a fighter counts as."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import data
from bot.engine.names import fold
from bot.systems.necromunda.cards.armoury import Category
from bot.systems.necromunda.cards.equipment import equipped
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.recognition import unqualified
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Frozen, Rank, Stats

GENERAL = "general"
SPECIALIST = "Specialist"


class FighterType(Frozen):
    name: str
    aliases: tuple[str, ...] = ()
    rank: Rank = Rank.GANGER
    kind: Kind = Kind.FIGHTER
    cost: int
    stats: Stats
    weapons: tuple[Category, ...] = ()  # that it may carry from its own list
    traded: tuple[Category, ...] = ()  # and from the Trading Post
    primary: tuple[str, ...]
    secondary: tuple[str, ...]
    gear: tuple[str, ...] = ()
    becomes: tuple[str, ...] = ()
    most: int | None = None
    prices: dict[str, int] = {}  # its own equipment list

    @property
    def role(self) -> str:
        return self.rank.value if self.kind is Kind.FIGHTER else self.kind.value

    def card(self, name: str, owner: str = "") -> Card:
        fields = self.model_dump(include={"rank", "kind", "cost", "stats"})
        return equipped(Card(name=name, type=self.name, owner=owner, notes=self.gear, **fields))

    def match(self, written: str) -> int:
        """How many letters of a card's type name this one, in whole words."""
        names = map(fold, (self.name, *self.aliases))
        return max((len(name) for name in names if f" {name} " in f" {fold(written)} "), default=0)


class House(Frozen):
    key: str
    name: str
    aliases: tuple[str, ...] = ()
    types: tuple[FighterType, ...]

    def named(self, name: str) -> FighterType | None:
        return next((type for type in self.types if type.name == name), None)

    def first(self, rank: Rank) -> FighterType:
        """The house's plainest fighter of a rank. Where it has no prospect, a juve stands for one."""
        ranked = (type for type in self.types if type.rank is rank and type.kind is Kind.FIGHTER)
        return next(ranked, None) or self.first(Rank.JUVE)

    def stated_type(self, card: Card) -> FighterType | None:
        """The entry that the card names, if its rank agrees."""
        alike = [type for type in self.types if (type.rank, type.kind) == (card.rank, card.kind)]
        best = max(alike, key=lambda type: type.match(card.type), default=None)
        return best if best and best.match(card.type) else None

    def type_of(self, card: Card) -> FighterType:
        """The entry whose equipment list and skill sets the fighter uses."""
        return self.stated_type(card) or self.first(card.rank)


def _type(entry: dict[str, Any], column: int, equipment: dict[str, list[int]]) -> FighterType:
    stats = {name: value or None for name, value in zip(STAT_NAMES.values(), entry["stats"], strict=True)}
    prices = {} if "kind" in entry else {item: row[column] for item, row in equipment.items() if row[column]}
    return FighterType.model_validate(entry | {"stats": stats, "prices": prices})


@cache
def houses() -> dict[str, House]:
    """By key, with the general list last."""
    found = {}
    for key in sorted(data.names("necromunda/houses"), key=GENERAL.__eq__):
        file = data.load(f"necromunda/houses/{key}")
        equipment = file.pop("equipment")
        types = [_type(entry, column, equipment) for column, entry in enumerate(file.pop("types"))]
        found[key] = House(key=key, types=tuple(types), **file)
    return found


@lru_cache(maxsize=256)
def _named_in(text: str) -> House | None:
    words = f" {fold(text)} "
    named = (h for h in houses().values() if any(f" {fold(n)} " in words for n in (h.name, *h.aliases)))
    return next(named, None)


def house_of(written: str, cards: Iterable[Card] = ()) -> House:
    """By the gang's house or, if it gives none, by a type such as "Orlock Gunner"."""
    texts = [written] if written else [card.type for card in cards]
    return next(filter(None, map(_named_in, texts)), houses()[GENERAL])


@cache
def _standard_pets() -> dict[str, FighterType]:
    """By name, as `_bare` leaves it."""
    file = data.load("necromunda/tables/standard_pets")
    unlisted = {"kind": Kind.PET, "cost": 0, "primary": (), "secondary": ()}
    pets = [type for house in houses().values() for type in house.types if type.kind is Kind.PET]
    found = {
        _bare(pet.name): pet for pet in (*pets, *(_type(each | unlisted, 0, {}) for each in file["pets"]))
    }
    return found | {_bare(other): found[_bare(name)] for other, name in file["spellings"].items()}


def _bare(name: str) -> str:
    return fold(name).replace(" ", "")


def standard_pet(wargear: str) -> FighterType | None:
    """The pet that this item names, with or without its house before it or in brackets."""
    name, house = fold(unqualified(wargear)), _named_in(wargear)
    return _standard_pets().get(_bare(name.removeprefix(fold(house.name)) if house else name))


def is_specialist(card: Card) -> bool:
    return card.rank is Rank.GANGER and fold(SPECIALIST) in fold(card.type).split()


def as_specialist(type: str) -> str:
    """It is written in the card's type, so that it survives a download and an upload."""
    return f"{type or Rank.GANGER.capitalize()} ({SPECIALIST})"


class ForRecruits(Frozen):
    names: tuple[str, ...]
    skills: tuple[str, ...]


@cache
def for_recruits() -> ForRecruits:
    return ForRecruits.model_validate(data.load("necromunda/tables/recruits"))
