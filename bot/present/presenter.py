"""What a scenario must provide to be seen."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any, Generic

from bot.engine import Order, Side
from bot.engine.names import find
from bot.engine.rules import S
from bot.present.panels import Panel, Summary
from bot.registry import part, parts_of
from bot.render.scene import Scene


@dataclass(frozen=True)
class Piece:
    id: str  # as on its token, such as "A3"
    name: str
    side: Side
    note: str = ""  # where and how it is, in a few words
    in_play: bool = True

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}"


class Presenter(ABC, Generic[S]):
    """No method changes the state. `orders` is the rules' legal list: empty once the game is over."""

    @abstractmethod
    def summary(self, state: S) -> Summary:
        """Round and turn, the scenario's features, each side's state, and what would end the game."""

    def glance(self, state: S) -> Summary:
        """For the short form: when it is, a line for each side, and a section for what is at stake now."""
        return self.summary(state)

    def rewards(self, state: S) -> str:
        """The summary's line, if it has one, on what a finished game pays in a campaign."""
        return ""

    @abstractmethod
    def panel(self, state: S, orders: Sequence[Order], page: str) -> Panel:
        """The controls of an unfinished game. A page that makes no sense now gives the main one."""

    @abstractmethod
    def scene(self, state: S, orders: Sequence[Order], page: str) -> Scene:
        """The board, with the spots that this page offers. With no orders, the whole board."""

    def animation(self, state: S, scene: Scene, rules: Set[str | None]) -> Sequence[Scene]:
        """The frames that lead up to `scene`, if the `rules` just applied include a great moment's."""
        return ()

    def scene_for(self, state: S, orders: Sequence[Order], page: str, panel: Panel) -> Scene:
        """The same, for a caller who has the page's panel, so that its drawing is not worked out again."""
        return self.scene(state, orders, page)

    @abstractmethod
    def pieces(self, state: S) -> Sequence[Piece]: ...

    @abstractmethod
    def card(self, state: S, piece: str) -> Summary: ...

    @abstractmethod
    def places(self, state: S, piece: str) -> Sequence[str]:
        """Suggestions for `/place`."""

    @abstractmethod
    def place(self, state: S, piece: str, where: str) -> Order:
        """The order that `/place` means: a named place or, in board mode, a spot to deploy or move to."""

    def warning(self, state: S, order: Order) -> str | None:
        """A risk in a typed order that its giver should confirm first."""
        return None

    def find_piece(self, state: S, typed: str) -> Piece:
        pieces = self.pieces(state)
        names = Counter(piece.name for piece in pieces)
        # A name that two pieces share is left to match both labels, and so is refused.
        known = {piece.name: piece for piece in pieces if names[piece.name] == 1}
        known |= {piece.label: piece for piece in pieces}
        by_id = {piece.id.casefold(): piece for piece in pieces}
        return by_id.get(typed.strip().casefold()) or find(typed, known, "piece")


def presenter_for(scenario: str) -> Presenter[Any]:
    presenter: Presenter[Any] = part(parts_of(scenario).presenter)
    return presenter
