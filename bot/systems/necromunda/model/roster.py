"""Gangs, fighter cards and weapon profiles. A characteristic written "4+" is kept as 4."""

from enum import StrEnum
from math import ceil
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot.engine import Model, Roster
from bot.systems.necromunda.model.fighter_types import Kind, kind_in

MOST_FIGHTERS = 60

# Wider than the rulebook's limits, which real gangs pass through pets, brutes and house rules.
Stat = Annotated[int, Field(ge=0, le=30)]
Target = Annotated[int, Field(ge=1, le=30)]
Modifier = Annotated[int, Field(ge=-10, le=10)]


class Frozen(Model):
    model_config = ConfigDict(frozen=True)


# Traits whose number a profile keeps in a field of their own.
NUMBERED = {"Blast": "blast", "Rapid Fire": "rapid_fire"}


class Profile(Frozen):
    """One line of a weapon's table. Melee and Template stand for the "E" and "T" in its range columns."""

    name: str = ""  # of the ammunition or setting, if the weapon has several
    short: Annotated[float, Field(ge=0, le=200)] = 0
    long: Annotated[float, Field(ge=0, le=200)] = 0  # a Grenade's multiple of Strength; a Versatile reach
    accuracy_short: Modifier = 0  # also a Melee weapon's accuracy
    accuracy_long: Modifier = 0
    strength: Annotated[int, Field(ge=-10, le=30)] = 0  # 0 is "-", or with `adds_strength` plain "S"
    adds_strength: bool = False  # "S+1": `strength` is added to the wielder's
    ap: Modifier = 0
    damage: Stat = 1  # 0 is "-"
    ammo: Target | None = None  # None never checks
    rapid_fire: Annotated[int, Field(ge=0, le=10)] = 0
    blast: Annotated[float, Field(ge=0, le=12)] = 0  # the marker's diameter
    traits: tuple[str, ...] = ()  # abilities, by name
    unapplied: tuple[str, ...] = ()  # traits shown on the card and left to the players

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        template = "Template" in self.traits
        if self.ranged and not (self.long or template):
            raise ValueError("a weapon needs a Long range, or the Melee or Template trait")
        if self.short > self.long and not template:
            raise ValueError("a weapon's Short range cannot be past its Long range")
        return self

    @property
    def ranged(self) -> bool:
        return "Melee" not in self.traits

    @property
    def half(self) -> str:
        """Of a combi-weapon: "launcher" for "launcher: frag"."""
        return self.name.partition(":")[0]

    def strength_for(self, wielder: int) -> int:
        return self.strength + wielder if self.adds_strength else self.strength

    def printed_traits(self) -> list[str]:
        """The applied traits, as a card prints them."""
        return sorted(self.ability_names())

    def ability_names(self) -> tuple[str, ...]:
        names = (*self.traits, f'Blast ({ceil(self.blast)}")') if self.blast else self.traits
        return (*names, f"Rapid Fire ({self.rapid_fire})") if self.rapid_fire else names


class Weapon(Frozen):
    name: str
    profiles: Annotated[tuple[Profile, ...], Field(min_length=1)]
    cost: int = 0
    accessories: tuple[str, ...] = ()  # abilities that act on all its profiles; see `recognition.fitted`

    @property
    def ranged(self) -> bool:
        return any(profile.ranged for profile in self.profiles)

    @property
    def label(self) -> str:
        """Its name, and which half it is of a combi-weapon that a battle holds as two."""
        half, *others = {profile.half for profile in self.profiles}
        is_half = half and not others and "Combi" in self.profiles[0].traits
        return f"{self.name} ({half})" if is_half else self.name

    def title(self, profile: Profile) -> str:
        return f"{self.name} ({profile.name})" if profile.name else self.name


class Armour(Frozen):
    name: str
    save: Annotated[int, Field(ge=1, le=7)]
    blast_save: Annotated[int, Field(ge=1, le=7)] | None = None  # against Blasts and Templates, if it differs

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the suit and of anything beneath it, which are also those of their abilities."""
        suit, _, beneath = self.name.rpartition(" and ")
        return (suit, f"Armoured {beneath}") if beneath in ("undersuit", "bodyglove") else (self.name,)


class Rank(StrEnum):
    LEADER = "leader"
    CHAMPION = "champion"
    GANGER = "ganger"  # also brutes, pets and hangers-on
    JUVE = "juve"
    PROSPECT = "prospect"  # Hot-headed


class Absence(StrEnum):
    """Why a fighter sits a battle out."""

    RECOVERY = "recovery"
    CAPTURED = "captured"


class Stats(Frozen):
    movement: Stat
    weapon_skill: Target | None  # None is "-": the fighter cannot make that kind of attack
    ballistic_skill: Target | None
    strength: Stat
    toughness: Target
    wounds: Target
    initiative: Target
    attacks: Stat
    leadership: Target
    cool: Target
    willpower: Target
    intelligence: Target

    def printed(self) -> dict[str, str]:
        """As a card prints them, by their short names."""
        values = {short: getattr(self, name) for short, name in STAT_NAMES.items()}
        return {
            short: "-" if value is None else f"{value}{_UNITS.get(short, '+')}"
            for short, value in values.items()
        }


STAT_NAMES = {
    "M": "movement",
    "WS": "weapon_skill",
    "BS": "ballistic_skill",
    "S": "strength",
    "T": "toughness",
    "W": "wounds",
    "I": "initiative",
    "A": "attacks",
    "Ld": "leadership",
    "Cl": "cool",
    "Wil": "willpower",
    "Int": "intelligence",
}
_UNITS = {"M": '"', "S": "", "T": "", "W": "", "A": ""}


# Abilities that a card keeps in a field of their own.
FLAGGED = {"Fearsome": "fearsome", "Berserker": "berserker"}
ENMITY = ("Berserker",)  # what a card has against the gangs among its enmities
_HOT_HEADED = "Hot-headed"


def usual_kind(rank: Rank, type: str) -> Kind:
    """For a card that does not say. A rogue doc who leads a gang of outcasts is a fighter."""
    return (None if rank in (Rank.LEADER, Rank.CHAMPION) else kind_in(type)) or Kind.FIGHTER


class Card(Frozen):
    """A fighter between battles. `stats` already include advances and lasting injuries."""

    name: str
    stats: Stats
    rank: Rank = Rank.GANGER
    type: str = ""  # the house's own word, such as "Road Captain"
    cost: int = 0
    weapons: tuple[Weapon, ...] = ()  # twin pistols are listed twice
    armour: Armour | None = None
    boat: bool = False  # moves on water unharmed
    xp: int = 0
    injuries: tuple[str, ...] = ()  # lasting injuries so far, by name
    absent: Absence | None = None
    fearsome: bool = False
    berserker: bool = False  # against everyone
    enmities: tuple[str, ...] = ()  # Bitter Enmity: Berserker against the gangs with these names
    skills: tuple[str, ...] = ()  # its other skills, rules and wargear that are abilities, by name
    notes: tuple[str, ...] = ()  # skills, wargear and weapons that the bot does not apply
    kind: Kind = Field(
        default_factory=lambda card: usual_kind(card.get("rank", Rank.GANGER), card.get("type", ""))
    )
    owner: str = ""  # of a pet: a fighter's name
    pets: tuple[str, ...] = ()  # its wargear that has a card of its own

    def __hash__(self) -> int:
        """Cards are keys to the opponent's caches, where hashing every weapon is too slow."""
        return hash((self.name, self.cost, self.skills))

    @property
    def skills_and_gear(self) -> tuple[str, ...]:
        """Applied or not."""
        return self.skills + self.pets + self.notes

    def are_two_weapons(self, first: int, second: int) -> bool:
        """By their positions. A battle holds the halves of a combi-weapon apart, but they take one hand."""
        one, other = self.weapons[first], self.weapons[second]
        halves = (
            one.name == other.name and "Combi" in one.profiles[0].traits and one.profiles != other.profiles
        )
        return first != second and not halves

    def weapon_with(self, profile: Profile) -> Weapon | None:
        for weapon in self.weapons:
            for each in weapon.profiles:
                if each is profile:
                    return weapon
        return None

    def ability_names(self) -> tuple[str, ...]:
        names = self.skills
        for name, flag in FLAGGED.items():
            if getattr(self, flag):
                names += (name,)
        return (*names, _HOT_HEADED) if self.rank is Rank.PROSPECT and _HOT_HEADED not in names else names


class Gang(Roster):
    fighters: Annotated[tuple[Card, ...], Field(min_length=1, max_length=MOST_FIGHTERS)]
    house: str = ""
    credits: int = 0
    notes: tuple[str, ...] = ()
    reputation: int | None = None
    territories: tuple[str, ...] = ()

    @property
    def rating(self) -> int:
        return sum(card.cost for card in self.fighters)

    def price(self) -> tuple[int, str]:
        return self.rating, "credits"

    def fit_to_play(self) -> list[int]:
        """Positions in `fighters`. Hangers-on stay at home."""
        return [
            index
            for index, card in enumerate(self.fighters)
            if card.absent is None and card.kind is not Kind.HANGER_ON
        ]
