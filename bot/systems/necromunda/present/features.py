"""What a feature adds to the picture, the summary and the panels."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from bot.engine import Order, Side
from bot.present.panels import Choice
from bot.registry import part
from bot.render.scene import Mark, Shape
from bot.systems.necromunda.board.features import Feature, Ride, Risk
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.model.steps import Acting


class RiskWords(NamedTuple):
    brief: str  # in a menu
    full: str  # in a warning


class TableChoice(NamedTuple):
    menu: Literal["moved", "happened", "felled"]
    choice: Choice


class Looks:
    """Each method adds nothing until overridden. `top` is how much of the board's north is not drawn."""

    commands: ClassVar[tuple[str, ...]] = ()  # for recording at a table
    animated_by: ClassVar[frozenset[str]] = frozenset()  # the rules whose events may set it moving

    def __init__(self, feature: Feature) -> None:
        self.feature, self.battle = feature, feature.battle

    # The picture

    def span(self) -> tuple[float, float] | None:
        """The stretch, from north to south, that must always be shown."""
        return None

    def backdrop(self, top: float) -> Iterable[Shape]:
        """What never changes."""
        return ()

    def shapes(self, top: float) -> Iterable[Shape]:
        """The rest, except for the terrain in its layout."""
        return ()

    def token_spots(self, place: str) -> Sequence[Point]:
        """Where a table's diagram puts the tokens in one of its places, best first."""
        return ()

    def marks(self, fighter: Fighter) -> Iterable[Mark]:
        return ()

    def alt_text(self) -> str:
        return ""

    # The summary

    def status(self) -> Iterable[str]:
        return ()

    def way_to_win(self) -> str | None:
        return None

    def stakes(self) -> str | None:
        """How the battle could be won in this round, if it could."""
        return self.way_to_win()

    def unusual_options(self) -> Iterable[str]:
        return ()

    def strength(self, side: Side) -> str | None:
        """A few words for a gang's line."""
        return None

    def fall(self, fighter: Fighter) -> str | None:
        """What the End phase may make it do, as a verb."""
        return None

    def note(self, fighter: Fighter) -> str | None:
        """What it has to do with a fighter; for one who has left the board, in place of its status."""
        return None

    def short_place(self, place: str) -> str:
        return place

    # The panels

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        """What a move on offer is for. `usual` is what would be said otherwise, if anything."""
        return usual

    def risk_words(self, fighter: Fighter, risk: Risk) -> RiskWords | None:
        return None

    def reminders(self, fighter: Fighter) -> Iterable[str]:
        """While it acts."""
        return ()

    def rides(self, acting: Acting) -> Mapping[str, tuple[type[Ride], float]]:
        """For the Type a move form, by the action's name: its order and how far it goes."""
        return {}

    def table_choice(self, fighter: Fighter, order: Order) -> TableChoice | None:
        """One of its own orders, if it is about this fighter."""
        return None

    def table_hint(self) -> str:
        """About its places, for the form that moves several fighters."""
        return ""


def looks(battle: Battle) -> list[Looks]:
    return [part(feature.looks)(feature) for feature in battle.features]
