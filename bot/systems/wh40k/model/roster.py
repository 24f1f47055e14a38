"""An army list: units, their models and their weapons, each with its whole profile."""

from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, Field

from bot.engine import Model, Roster

MOST_MODELS = 200
MOST_UNITS = 60
MOST_WEAPONS = 30  # the profiles of one model
MOST_POINTS = 100_000
LONGEST_RANGE = 240

Name = Annotated[str, Field(min_length=1, max_length=200)]
Stat = Annotated[int, Field(ge=0, le=10)]
Save = Annotated[int, Field(ge=2, le=6)]


class Frozen(Model):
    model_config = ConfigDict(frozen=True)


class WeaponKind(StrEnum):
    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    HEAVY = "heavy"
    PISTOL = "pistol"
    MELEE = "melee"
    GRENADE = "grenade"


NO_GUNS = (WeaponKind.MELEE, WeaponKind.GRENADE)


class Weapon(Frozen):
    name: Name
    kind: WeaponKind
    range: Annotated[int, Field(ge=0, le=LONGEST_RANGE)] = 0  # inches; a template's is fixed by its trait
    strength: Stat = 0  # for a melee weapon, 0 is its bearer's
    strength_bonus: Annotated[int, Field(ge=-5, le=9)] = 0  # melee only
    ap: Annotated[int, Field(ge=1, le=6)] | None = None  # in melee, it defeats armour as a gun's does
    shots: Annotated[int, Field(ge=1, le=20)] = 1  # of an assault or heavy weapon, or a pistol
    traits: tuple[Name, ...] = ()  # abilities
    unapplied: tuple[str, ...] = ()  # shown on the card, and left to the players
    profile_of: str = ""  # the weapon's own name, where this is one of several ways to fire it

    def __hash__(self) -> int:
        """Shots are pooled by weapon, and hashing every field is slow."""
        return hash(self.name)

    @property
    def is_gun(self) -> bool:
        return self.kind not in NO_GUNS


class ModelCard(Frozen):
    """`count` models with the same profile and gear. List a weapon twice if each carries two."""

    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_MODELS)] = 1
    ws: Stat
    bs: Stat
    s: Stat
    t: Annotated[int, Field(ge=1, le=10)]  # without a bike's +1, which the rules add
    w: Annotated[int, Field(ge=1, le=10)] = 1
    i: Stat
    a: Stat
    ld: Stat
    save: Save | None = None
    invulnerable: Save | None = None
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    notes: tuple[str, ...] = ()  # gear that the bot does not apply
    wargear: tuple[Name, ...] = ()  # abilities that the rest of its unit lacks


class Role(StrEnum):
    HQ = "hq"
    TROOPS = "troops"
    ELITES = "elites"
    FAST_ATTACK = "fast attack"
    HEAVY_SUPPORT = "heavy support"
    OTHER = "other"

    @property
    def label(self) -> str:
        return self.upper() if self is Role.HQ else self.capitalize()


class UnitType(StrEnum):
    INFANTRY = "infantry"
    JUMP_INFANTRY = "jump infantry"
    BEASTS = "beasts"  # and cavalry
    MONSTROUS_CREATURE = "monstrous creature"
    BIKES = "bikes"
    JETBIKES = "jetbikes"
    VEHICLE = "vehicle"  # anything with an Armour Value; its card needs no models


# The abilities that come with a unit's type.
RULES_OF_TYPE = {
    UnitType.JUMP_INFANTRY: ("deep strike",),
    UnitType.BEASTS: ("fleet",),
    UnitType.MONSTROUS_CREATURE: ("relentless", "move through cover"),
    UnitType.BIKES: ("relentless",),
    UnitType.JETBIKES: ("relentless",),
}


class UnitCard(Frozen):
    name: Name
    role: Role = Role.TROOPS
    type: UnitType = UnitType.INFANTRY
    points: Annotated[int, Field(ge=0, le=MOST_POINTS)] = 0  # of the whole unit
    rules: tuple[Name, ...] = ()  # abilities
    models: tuple[ModelCard, ...] = ()
    notes: tuple[str, ...] = ()  # rules that the bot does not apply

    @property
    def size(self) -> int:
        return sum(model.count for model in self.models)

    @property
    def profiles_by_name(self) -> dict[str, int]:
        """The place of each kind of model in `models`. Namesakes are numbered."""
        names = [model.name for model in self.models]
        return {name if names.count(name) == 1 else f"{name} {n + 1}": n for n, name in enumerate(names)}


class Army(Roster):
    units: tuple[UnitCard, ...]
    notes: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    def price(self) -> tuple[int, str]:
        return self.points, "points"

    @property
    def size(self) -> int:
        return sum(unit.size for unit in self.units)
