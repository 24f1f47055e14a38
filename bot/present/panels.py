"""Summaries and controls, described without Discord. All text is plain: the UI escapes and shortens it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias

from bot.engine import Order
from bot.render.scene import Grid, Point, Scene, Shape, Spot, Token


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Summary:
    title: str
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()


@dataclass(frozen=True)
class Page:
    """Show another panel in place of this one. The game does not change. The main page is ""."""

    name: str  # at most 40 characters, with no "|"


@dataclass(frozen=True)
class Item:
    """One line of a checklist or of a form's list."""

    value: str
    label: str
    detail: str = ""
    ticked: bool = False


@dataclass(frozen=True)
class Question:
    """A form's field: typed text, or with `items` (at most 25) a list to pick from."""

    key: str
    label: str  # about 45 characters
    hint: str = ""
    items: Sequence[Item] = ()
    many: bool = False
    required: bool = True
    default: str = ""
    long: bool = False  # typed text of several lines


@dataclass(frozen=True)
class Form:
    """A pop-up of one to five questions. `build` gets a list of answers for each, and may refuse."""

    key: str  # at most 12 characters, unique in the panel
    title: str
    questions: Sequence[Question]
    build: Callable[[Mapping[str, Sequence[str]]], Order]
    warns: bool = False  # an order that the presenter has a warning for is confirmed first


Action: TypeAlias = Order | Page | Form


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Button:
    label: str  # about 30 characters
    action: Action
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Choice:
    label: str  # a phone shows about 35 characters of it and 50 of the detail; 100 each at most
    action: Action
    detail: str = ""


@dataclass(frozen=True)
class Menu:
    """Pick one. It takes a row for every 25 choices, and none if it has none."""

    prompt: str
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Checklist:
    """Tick one or more of at most 25 items; `build` gets their values. Offer a button for "none"."""

    key: str  # at most 12 characters, unique in the panel
    prompt: str
    items: Sequence[Item]
    build: Callable[[Sequence[str]], Order]


Control: TypeAlias = Button | Menu | Checklist


@dataclass(frozen=True)
class Drawing:
    """What a page adds to the picture of the board."""

    spots: tuple[Spot, ...] = ()
    grid: Grid | None = None
    shapes: tuple[Shape, ...] = ()
    ghosts: tuple[Token, ...] = ()
    focus: tuple[Point, ...] = ()  # what the camera frames besides, in place of its usual choice

    def over(self, scene: Scene) -> Scene:
        numbered = f" {len(self.spots)} numbered spots match the menu." * bool(self.spots)
        return replace(
            scene,
            alt=scene.alt + numbered,
            spots=scene.spots + self.spots,
            grid=self.grid or scene.grid,
            shapes=scene.shapes + self.shapes,
            tokens=scene.tokens + self.ghosts,
            focus=self.focus or scene.focus,
        )


@dataclass(frozen=True)
class Panel:
    """What to do next. Four rows fit (five buttons make one); more cost the player a press."""

    prompt: Sequence[str]
    controls: Sequence[Control] = ()
    focus: str | None = None  # the id of the piece whose card the Cards button opens
    drawing: Drawing | None = None


def actions(panel: Panel) -> Iterator[Action]:
    for part in panel.controls:
        if isinstance(part, Button):
            yield part.action
        elif isinstance(part, Menu):
            yield from (choice.action for choice in part.choices)
