"""A feature is a part of the battlefield with rules of its own. A scenario lists any number of them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from bot.engine import Fact, Model, Order, Play, Side
from bot.refusal import Refusal
from bot.systems.necromunda.board.maps import Box
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.scenario import FeatureSettings
from bot.systems.necromunda.model.steps import Acting

if TYPE_CHECKING:
    from bot.systems.necromunda.board.ground import Ground
    from bot.systems.necromunda.board.paths import Route, Walker


class Layout(NamedTuple):
    """What a feature lays on the map."""

    terrain: tuple[TerrainPiece, ...] = ()
    water: tuple[Box, ...] = ()
    platforms: tuple[Box, ...] = ()  # dry ground over any water


class Foothold(NamedTuple):
    """Footing for one fighter in the water."""

    name: str
    at: Point
    radius: float


class Risk(NamedTuple):
    """A check that a move may bring, with the chance of failing it."""

    kind: str
    chance: float
    # On the way; if it goes Prone there; if its activation ends there; perhaps in an End phase.
    when: Literal["moving", "prone", "stopping", "later"] = "moving"
    height: float = 0  # of the fall, if failing is a fall onto a floor
    harm: float = 1  # the chance that a trap which goes off puts it down


class Ride(Order):
    """A feature's action that moves a fighter together with what it stands on."""

    kind: str = "ride"
    to: Point
    why: str = ""


class Verdict(NamedTuple):
    winner: Side | None  # None if the battle goes on
    cause: str


class Feature:
    """One feature's rules in one battle, which holds its state. Each method adds nothing until overridden."""

    settings_type: ClassVar[type[FeatureSettings]]  # its table in a scenario's file
    state_type: ClassVar[type[Model]]
    orders: ClassVar[tuple[type[Order], ...]] = ()
    # Its `Looks` and its `Priorities`, as `module:attribute`: rules import no presenter or opponent.
    looks: ClassVar[str] = "bot.systems.necromunda.present.features:Looks"
    priorities: ClassVar[str] = "bot.systems.necromunda.opponent.features:Priorities"
    rule: ClassVar[str | None] = None  # the id on a move to one of its places
    shifted: ClassVar[str] = "The ground has changed."  # why a plan stops when its `position` does

    def __init__(self, battle: Battle, site: Any, state: Any) -> None:
        self.battle, self.site, self.state = battle, site, state

    # The ground

    def set_up(self, play: Play) -> None:
        """Before the crews are drawn."""

    def position(self) -> Hashable:
        """Anything that changes whenever its layout does."""
        return None

    @classmethod
    def first_layout(cls, site: Any) -> Layout:
        return Layout()

    def layout(self) -> Layout:
        return self.first_layout(self.site)

    def footholds(self) -> Sequence[Foothold]:
        return ()

    def ledge_at(self, point: Point, radius: float) -> bool:
        """Whether a base here is within half an inch of a railed edge."""
        return False

    def risks(self, fighter: Fighter, place: str, *, moved: bool) -> Iterable[Risk]:
        """Of being in this named place."""
        return ()

    def fall_chance(self, fighter: Fighter) -> float:
        """That it throws this fighter off in this round's End phase."""
        return 0

    # Named places

    def places(self) -> Sequence[str]:
        """Its open ground, which holds any number of fighters."""
        return ()

    def place_at(self, point: Point, radius: float) -> str | None:
        return None

    @property
    def ledges(self) -> frozenset[str]:
        """Those of its places that have a railed edge."""
        return frozenset()

    @classmethod
    def latitudes(cls, site: Any) -> Mapping[str, float]:
        """How far south each of its places lies."""
        return {}

    def other_names(self) -> Mapping[str, str]:
        """What else players may type, and the place that each means."""
        return {}

    def least_gap(self, first: str, second: str) -> float:
        """How near two bases in these places can be."""
        return 0

    def has_room(self, fighter: Fighter, place: str) -> bool:
        return True

    def refuse_way(self, fighter: Fighter, place: str) -> Refusal | None:
        """At a table: why it cannot get there from its own place."""
        return None

    def leap_check(self, fighter: Fighter, place: str) -> bool | None:
        """At a table: whether the leap from its own place to there takes a check. None if it is no leap."""
        return None

    # Orders

    def moves(self, walker: "Walker", acting: Acting, taken: list[Point]) -> Iterable[Order]:
        """Its suggested moves. `taken` holds the spots that a move is already offered to, and grows."""
        return ()

    def table_offers(self, fighter: Fighter) -> Iterable[Order]:
        return ()

    def carry_out(self, ground: "Ground", order: Order, play: Play) -> bool:
        """Whether the order was one of its own, for the step in hand."""
        return False

    def plot_ride(self, walker: "Walker", order: Ride) -> "Route | None":
        """None if the order is not its own."""
        return None

    def goal(self, fighter: Fighter) -> tuple[str, str] | None:
        """A queued order's key, and words for where it leads."""
        return None

    def arrived(self, fighter: Fighter) -> bool:
        """At its `goal`."""
        return False

    def head_for(self, walker: "Walker", budget: float) -> "Route":
        """Towards its `goal`, on foot."""
        raise NotImplementedError

    # The round

    def went_prone(self, ground: "Ground", fighter: Fighter, play: Play, by: Fighter | None) -> None:
        """From Standing."""

    def activation_ends(self, ground: "Ground", fighter: Fighter, play: Play) -> None:
        """Called for every fighter, since an activation may move others too."""

    def has_acted(self, ground: "Ground", fighter: Fighter, play: Play) -> None:
        """On the board: the fighter's own activation is over."""

    def follow_up(self, ground: "Ground", play: Play) -> None:
        """Before each step: catch up with whatever has befallen the fighters. Must be cheap."""

    def end_phase(self, ground: "Ground", play: Play) -> None:
        """Before the Bottle checks. To wait for what that sets off, push a "scenario" `Stage`."""

    def resume(self, ground: "Ground", play: Play) -> None:
        """A "scenario" stage, its own or another feature's, has come up."""

    def cuts_off(self, fighter: Fighter) -> tuple[str, str] | None:
        """If it leaves the fighter no way out of the battle: the rule's id, and what to tell."""
        return None

    def round_ends(self, ground: "Ground", play: Play) -> None:
        """Last in the End phase, before the verdict."""

    def points(self, side: Side) -> int:
        return 0

    def verdict(self) -> Verdict | None:
        """After an End phase in which both gangs are still there."""
        return None

    # The referee

    def facts(self) -> Iterable[Fact]:
        return ()

    def broken_invariants(self) -> Iterable[str]:
        return ()


class Water(Feature, ABC):
    """A feature that lays water must also say what it does to fighters."""

    leap_rule: ClassVar[str]

    @abstractmethod
    def footholds_are_checked(self) -> bool:
        """Whether a leap to or from a foothold takes the leap check."""

    @abstractmethod
    def leap(self, ground: "Ground", fighter: Fighter, place: str, checked: bool, play: Play) -> bool:
        """Whether it got across."""

    @abstractmethod
    def plunge(self, ground: "Ground", fighter: Fighter, play: Play, by: Fighter | None) -> None: ...
