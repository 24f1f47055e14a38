"""A fighter in a battle."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field

from bot.abilities import Abilities, Moment
from bot.engine import Model, Side
from bot.engine.names import fold
from bot.systems.necromunda.board.levels import FLAT, Levels
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.geometry import Point, bearing, in_arc
from bot.systems.necromunda.model.handling import Handling, handling_of, shields_among
from bot.systems.necromunda.model.injuries import Injury
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.roster import Card, Frozen, Profile, Rank, Stats
from bot.systems.necromunda.model.round_moments import FLESH_WOUNDS, VISION

ProfileIndex: TypeAlias = tuple[int, int]  # a weapon's position on the card, and the profile's in the weapon
Loadout: TypeAlias = tuple[ProfileIndex, ...]  # for a fight: none is unarmed; the first takes an odd die
Modifiers: TypeAlias = tuple[tuple[str, int], ...]
SideIndex = Annotated[int, Field(ge=0, le=1)]

BASE, BIG_BASE, BRUTE_BASE = 0.5, 0.63, 0.79  # the radii of 25, 32 and 40 mm


class Status(StrEnum):
    ACTIVE = "Active"
    ENGAGED = "Engaged"
    PINNED = "Pinned"
    INJURED = "Seriously Injured"
    OUT = "Out of Action"
    FLED = "Fled"


STANDING = frozenset({Status.ACTIVE, Status.ENGAGED})
PRONE = frozenset({Status.PINNED, Status.INJURED})
ON_BOARD = STANDING | PRONE
ABLE = STANDING | {Status.PINNED}  # may still fight, and so keeps enemies 1" away
COMMANDERS = (Rank.LEADER, Rank.CHAMPION)


def base_of(card: Card, house: str) -> float:
    if card.kind is Kind.BRUTE:
        return BRUTE_BASE
    return BIG_BASE if "goliath" in fold(house) and card.kind is not Kind.PET else BASE


class Award(Frozen):
    """XP that an enemy earned by a fighter's fall. It is taken back if the referee undoes the cause."""

    to: str
    xp: int
    cause: Literal[Status.INJURED, Status.OUT, "death"]


class Fighter(Model):
    id: str
    side: SideIndex
    number: int = 0  # its position in the gang's roster
    card: Card
    # What the names on its card mean: its battle's abilities, or outside one the catalogue's.
    known: Abilities = Field(default_factory=lambda: CATALOGUE.shipped, exclude=True, repr=False)
    levels: Levels = Field(default_factory=lambda: FLAT, exclude=True, repr=False)  # its battle's floors
    radius: float = BASE
    at: Point = (0, 0)  # board mode; once off the board, where it last was
    facing: float = 0
    place: str = ""  # table mode
    status: Status = Status.ACTIVE
    wounds: int  # left
    flesh_wounds: int = 0
    ready: bool = False
    broken: bool = False
    burning: bool = False
    webbed: bool = False  # its status is then Seriously Injured
    concussed: bool = False  # until the round ends
    disarmed: bool = False  # until the round ends
    entangled: bool = False  # until the activation ends
    startled: bool = False  # was Pinned when engaged; until the activation ends
    blind: bool = False  # until it is next activated
    sits_out: bool = False  # gets no Ready marker in the next round
    insane: bool = False
    moved: bool = False  # since it was last activated
    openings: int = 0  # attacks on it that have just failed, if it can counter-attack
    gains: tuple[str, ...] = ()  # abilities that it has for now, and that are not on its card
    lost: tuple[str, ...] = ()  # wargear that has failed for this battle
    consumed: tuple[str, ...] = ()  # wargear that is gone for good
    own_stats: Stats | None = None  # its roster's, while its gains alter those on its card
    owner: str = ""  # of a pet: a fighter's id
    challenger: str = ""  # whom it should attack, while it is Challenged
    used: tuple[str, ...] = ()  # an ability's name for each use that it has once a battle
    used_this_round: tuple[str, ...] = ()
    empty: list[int] = []  # weapons that are Out of Ammo
    ruined: list[int] = []  # weapons that cannot be used again in this battle
    spent: list[ProfileIndex] = []  # Limited ammunition that is gone for good
    modifier: int = 0  # the referee's, for its next check or hit roll
    xp: int = 0  # earned in this battle
    awards: list[Award] = []  # since it was last on its feet
    injuries: list[Injury] = []
    fled_injured: bool = False
    captured: bool = False
    flare_up: bool = False  # of an Old Battle Wound
    overdosed: bool = False  # and so goes into Recovery

    @classmethod
    def of(cls, card: Card, id: str = "", side: Side = 0, number: int = 0) -> Self:
        return cls(id=id, side=side, number=number, card=card, wounds=card.stats.wounds)

    @property
    def name(self) -> str:
        return f"{self.id} {self.card.name}".strip()

    @property
    def abilities(self) -> Abilities:
        """Its own and its armour's, with no weapon's but a shield's."""
        names = self._names()
        if shields := shields_among(self.known):
            traits = (trait for each in self.card.weapons for line in each.profiles for trait in line.traits)
            names += tuple(trait for trait in traits if trait in shields)
        return self.known.held(names).less(self.used + self.used_this_round)

    def _names(self) -> tuple[str, ...]:
        card = self.card
        names = card.ability_names() + self.gains
        if card.armour:
            names += card.armour.layers
        return tuple(name for name in names if name not in self.lost) if self.lost else names

    def use(self, name: str, holding: Profile | None = None) -> None:
        """Use up an effect that this ability has once a round, or once a battle."""
        ability, weapon = self.known.find(name), holding and self.card.weapon_with(holding)
        if ability and weapon and ability.kind in ("trait", "accessory"):
            name = f"{weapon.name}: {name}"
        if ability and any(effect.once == "round" for effect in ability.effects):
            self.used_this_round += (name,)
        else:
            self.used += (name,)

    def handling(self, profile: Profile) -> Handling:
        weapon = self.card.weapon_with(profile)
        names = profile.ability_names() + (weapon.accessories if weapon else ()) + self._names()
        used = self.used + self.used_this_round
        if used and weapon:
            used = tuple(name.removeprefix(f"{weapon.name}: ") for name in used)
        title = weapon.name if weapon else "" if profile.ranged else None
        return handling_of(self.known, names, title, profile.name, used)

    @property
    def on_board(self) -> bool:
        return self.status in ON_BOARD

    @property
    def standing(self) -> bool:
        return self.status in STANDING

    @property
    def prone(self) -> bool:
        return self.status in PRONE

    @property
    def is_of_the_crew(self) -> bool:
        """Pets and hired guns come on top of it."""
        return not self.owner and self.card.kind is not Kind.HIRED

    @property
    def steady(self) -> bool:
        return self.status in ABLE and not self.broken

    @property
    def toughness(self) -> int:
        """At 0 it is Out of Action. While it can take more Flesh Wounds than that, it stays at 1."""
        left = self.card.stats.toughness - self.flesh_wounds
        return left if left > 0 else min(1, self.flesh_wounds_left)

    @property
    def most_flesh_wounds(self) -> int:
        """This many put it Out of Action."""
        more = self.abilities.at(FLESH_WOUNDS).number("more") if self.has(FLESH_WOUNDS) else 0
        return self.card.stats.toughness + max(0, more)

    @property
    def flesh_wounds_left(self) -> int:
        return self.most_flesh_wounds - self.flesh_wounds

    @property
    def initiative(self) -> int:
        value = self.card.stats.initiative
        return max(value, min(6, value + 2)) if self.concussed else value

    @property
    def floor(self) -> float:
        """How high it stands."""
        return self.levels.floor_at(self.at)

    def gap(self, other: "Fighter") -> float:
        """Between the nearest base edges."""
        return self.gap_to(other.at, other.radius)

    def gap_to(self, point: Point, radius: float = 0) -> float:
        """To a spot, or to a base there."""
        return self.levels.gap(self.at, point, self.radius + radius)

    def face(self, other: "Fighter") -> None:
        self.facing = round(bearing(self.at, other.at))

    def is_behind(self, other: "Fighter") -> bool:
        """Outside its vision arc. The Prone have none."""
        if not other.standing or in_arc(other.at, other.facing, self.at, self.radius):
            return False
        return not (other.gains and other.abilities.at(VISION).grants("all round"))

    def has(self, moment: Moment[Any]) -> bool:
        """Whether any ability of its own acts at this moment. Quick, in a battle where none does."""
        return moment.name in self.known.moments and moment.name in self.abilities.moments

    def lose_ready_marker(self) -> None:
        """Or the next round's, if it has none."""
        self.ready, self.sits_out = False, self.sits_out or not self.ready

    def carries(self, arm: ProfileIndex) -> bool:
        weapons = self.card.weapons
        return 0 <= arm[0] < len(weapons) and 0 <= arm[1] < len(weapons[arm[0]].profiles)

    def profile(self, arm: ProfileIndex) -> Profile:
        return self.card.weapons[arm[0]].profiles[arm[1]]

    def title(self, arm: ProfileIndex) -> str:
        return self.card.weapons[arm[0]].title(self.profile(arm))

    def arms(self) -> Iterator[tuple[ProfileIndex, Profile]]:
        """Every profile that it can use now."""
        for position, weapon in enumerate(self.card.weapons):
            loaded = position not in self.empty and position not in self.ruined
            for line, profile in enumerate(weapon.profiles):
                if (loaded or not profile.ranged) and (position, line) not in self.spent:
                    yield (position, line), profile

    def referees_modifier(self) -> Modifiers:
        return (("referee", self.modifier),) if self.modifier else ()

    def use_referees_modifier(self) -> Modifiers:
        given, self.modifier = self.referees_modifier(), 0
        return given
