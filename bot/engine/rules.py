"""What a scenario must provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.declarations import Declarations
from bot.engine.options import Fact, Option
from bot.engine.orders import COMMON_ORDERS, EndPhase, Order
from bot.engine.plans import Intent, Plan
from bot.engine.play import Play
from bot.engine.state import Decision, Mode, Model, Side, State, Tally, other
from bot.refusal import Refusal

S = TypeVar("S", bound=State)

_UNEVEN = 1.25  # times the other side's points or rating


class Roster(Model):
    """A gang or an army. It carries its weapons' profiles, so a game never depends on the data files."""

    name: str

    def price(self) -> tuple[int, str]:
        """Its points or rating, and what that is counted in. 0 if it gives no costs."""
        return 0, ""


def much_the_greater(first: int, second: int) -> Side | None:
    """The side whose points or rating make a game uneven. 0 stands for a price that is not known."""
    if not (first and second) or max(first, second) < _UNEVEN * min(first, second):
        return None
    return 0 if first > second else 1


@dataclass(frozen=True)
class Setup:
    mode: Mode
    rosters: tuple[Roster, Roster]
    options: Mapping[str, str]  # a value for every option of this mode
    own_map: str | None = None  # the text of a server's map, played in place of the `map` option
    house_rules: tuple[str, ...] = ()  # the texts of a server's own abilities and weapons


class Rules(ABC, Generic[S]):
    """A scenario. Methods change the state in place; after a Refusal the caller throws that state away."""

    id: str
    title: str
    credit: str
    system: str  # the core game, as rosters name it
    round_word: str = "round"  # what its players call a round
    format: int = 1  # of the snapshot
    state_type: type[S]
    roster_type: type[Roster]
    order_types: tuple[type[Order], ...]
    standing_orders: tuple[Option, ...] = ()
    campaign_rules: tuple[str, ...] = ()  # ids of the rewards that mean nothing outside a campaign

    @property
    def file_stem(self) -> str:
        """For the names of its exports."""
        return self.id

    def explained(self) -> Sequence[tuple[str, str]]:
        """For one that has no rule texts in `data/rules/`: each heading, and its rules in words."""
        return ()

    @abstractmethod
    def options(self, mode: Mode) -> Sequence[Option]: ...

    @abstractmethod
    def starters(self) -> Mapping[str, Roster]:
        """By id. The first two are the default match-up."""

    def check_roster(self, roster: Roster, options: Mapping[str, str]) -> list[str]:
        """Refuse a roster that cannot play; return what its owner should know about one that can."""
        return []

    def check_options(self, mode: Mode, options: Mapping[str, str]) -> None:
        """Refuse options that contradict each other."""

    def check_file(self) -> None:
        """Refuse a scenario's file that cannot be played. Asked only when the file arrives."""

    def read_map(self, text: str) -> str:
        """Check a server's own map, and return its name."""
        raise Refusal(f"{self.title} is played on its own maps only.")

    @abstractmethod
    def start(self, setup: Setup, play: Play) -> S:
        """Set up, and play on to the first decision."""

    @abstractmethod
    def decision(self, state: S) -> Decision:
        """What an unfinished game is waiting for. Cheap."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[Order]:
        """The orders on offer for that decision, never none. `apply` accepts each, and exact moves too."""

    def legal_in_brief(self, state: S) -> Sequence[Order]:
        """Enough of `legal` for the main panel. It may leave out moves, which their own page works out."""
        return self.legal(state)

    @abstractmethod
    def apply(self, state: S, order: Order, play: Play) -> None:
        """Validate the order, carry it out and play on to the next decision or the result."""

    @abstractmethod
    def idle_order(self, state: S) -> Order:
        """The legal order that does least. Given again and again, it passes an absent player's turn."""

    def end_phase(self, state: S) -> Order:
        """What `/endphase` means now."""
        return EndPhase()

    @abstractmethod
    def concede(self, state: S, side: Side, play: Play) -> None:
        """End the game, at whatever step it stands."""

    @abstractmethod
    def draw(self, state: S, play: Play) -> None:
        """End the game as an agreed draw, at whatever step it stands."""

    def award(self, state: S, winner: Side | None, cause: str, play: Play) -> None:
        """End the game by a ruling, at whatever step it stands. A scenario may word its result by `cause`."""
        play.tell(None, f"{cause}.")
        if winner is None:
            self.draw(state, play)
        else:
            self.concede(state, other(winner), play)

    @abstractmethod
    def facts(self, state: S) -> Sequence[Fact]: ...

    def corrected(self, state: S, play: Play) -> None:
        """Mend what hangs on a fact just corrected, such as a question about a piece that is now gone."""

    def declarations(self, state: S) -> Declarations:
        raise Refusal(f"{self.title} has nothing to declare.")

    @abstractmethod
    def tally(self, state: S, side: Side) -> Tally: ...

    def role(self, state: S) -> tuple[str, Side] | None:
        """What one side is that the other is not, such as the attacker, and which side that is."""
        return None

    def broken_invariants(self, state: S) -> list[str]:
        """What is impossible about this state. Random play and imports hold it to be empty."""
        return []

    def intents(self, state: S, piece: str) -> Sequence[Intent]:
        """What may be queued for this piece, whoever's turn it is."""
        return ()

    def plan_is_due(self, state: S, plan: Plan) -> bool:
        """Whether its owner's present decision is the kind that this plan answers."""
        return False

    def follow(self, state: S, plan: Plan) -> Iterator[Order]:
        """A due plan's orders, each applied before the next is asked for.

        Refuses before the first if the plan is no longer legal. The caller stops asking if play passes.
        """
        raise Refusal(f"{self.title} has no queued orders.")

    def upgrade(self, snapshot: dict[str, Any], format: int) -> dict[str, Any]:
        """Bring a snapshot from `format` to the next one."""
        raise Refusal(f"{self.title} has no snapshot format {format}.")

    def read_order(self, fields: Mapping[str, Any]) -> Order:
        for order_type in (*self.order_types, *COMMON_ORDERS):
            if order_type.model_fields["kind"].default == fields.get("kind"):
                return order_type.model_validate(fields)
        raise Refusal("That order is not one of this scenario's.")
