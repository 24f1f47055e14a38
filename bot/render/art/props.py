"""Small things on the floor. Each is drawn in a square from -1 to 1, facing up."""

import math
from collections.abc import Callable

from PIL import Image

from bot.render.art.brush import tone
from bot.render.art.textures import RUST, SOOT
from bot.render.lettering import can_draw, fit, length
from bot.render.pen import Pen, scenic, sprite, write
from bot.render.scene import Colour, Point, Thing
from bot.render.style import BRIGHT, GOLD, LIVERIES, SHADOW

_IRON, _WOOD = "#69727c", "#8d6f3c"


class _Sketch:
    def __init__(self, radius: int, bearing: int) -> None:
        self.pen = Pen(2 * radius + 4, 2 * radius + 4, (radius + 2, radius + 2), zoom=1)
        self._radius, self._turn = radius, math.radians(bearing)

    def _at(self, points: list[Point]) -> list[Point]:
        cos, sin = math.cos(self._turn) * self._radius, math.sin(self._turn) * self._radius
        return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]

    def disc(self, radius: float, colour: Colour, at: Point = (0, 0)) -> None:
        self.pen.disc(self._at([at])[0], radius * self._radius, colour)

    def shape(self, points: list[Point], colour: Colour) -> None:
        self.pen.outlined(self._at(points), colour, SHADOW, 1.2)

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def line(self, points: list[Point], width: float, colour: Colour) -> None:
        self.pen.line(self._at(points), max(1.5, width * self._radius), colour)


def _loot(sketch: _Sketch, colour: Colour) -> None:
    sketch.box(-0.9, -0.68, 0.9, 0.68, GOLD)
    sketch.box(-0.9, -0.68, 0.9, -0.3, tone(GOLD, -1))
    for x in (-0.72, 0.72):
        sketch.line([(x, -0.62), (x, 0.62)], 0.12, SOOT)


def _debris(sketch: _Sketch, colour: Colour) -> None:
    sketch.disc(0.92, "#182408", (0.06, 0.1))
    sketch.shape([(-0.9, -0.3), (-0.3, -0.85), (0.85, -0.55), (0.75, 0.6), (-0.55, 0.8)], tone(_IRON, -1))
    sketch.shape([(-0.95, 0.1), (0.8, -0.35), (0.92, 0.1), (-0.83, 0.55)], tone(_WOOD, -0.5))
    sketch.shape([(-0.55, -0.8), (-0.1, -0.92), (0.45, 0.8), (0, 0.92)], RUST)


def _manhole(sketch: _Sketch, colour: Colour) -> None:
    for radius, shade in ((1, SHADOW), (0.93, tone(_IRON, 1)), (0.8, SHADOW), (0.74, _IRON)):
        sketch.disc(radius, shade)
    for y in (-0.44, -0.15, 0.15, 0.44):
        half = math.sqrt(0.36 - y * y)
        sketch.line([(-half, y), (half, y)], 0.12, SOOT)


def _entry(sketch: _Sketch, colour: Colour) -> None:
    sketch.box(-0.95, -0.95, 0.95, 0.95, colour)
    for step in range(5):  # stairs that go down into the dark
        sketch.box(-0.78, -0.78 + step * 0.312, 0.78, -0.468 + step * 0.312, tone(_IRON, 1 - step))


def _exit(sketch: _Sketch, colour: Colour) -> None:
    arrow = [(0, -0.95), (0.85, 0), (0.35, 0), (0.35, 0.85), (-0.35, 0.85), (-0.35, 0), (-0.85, 0)]
    sketch.shape(arrow, colour)


def _flag(sketch: _Sketch, colour: Colour) -> None:
    sketch.shape([(-0.45, -0.9), (0.95, -0.45), (-0.45, 0.1)], colour)
    sketch.box(-0.6, -0.95, -0.45, 0.9, BRIGHT)


def _wheel(sketch: _Sketch, colour: Colour) -> None:
    for radius, shade in ((1, SHADOW), (0.9, "#c8442f"), (0.62, SOOT)):
        sketch.disc(radius, shade)
    for turn in (0, math.tau / 6, math.tau / 3):
        x, y = 0.7 * math.sin(turn), 0.7 * math.cos(turn)
        sketch.line([(x, y), (-x, -y)], 0.16, "#c8442f")
    sketch.disc(0.22, GOLD)


def _trap(sketch: _Sketch, colour: Colour) -> None:
    sketch.shape([(0, -1), (1, 0.8), (-1, 0.8)], colour)
    sketch.line([(0, -0.4), (0, 0.25)], 0.22, SOOT)
    sketch.disc(0.13, SOOT, (0, 0.55))


def _ammo(sketch: _Sketch, colour: Colour) -> None:
    sketch.box(-0.95, -0.75, 0.95, 0.75, tone(_IRON, -1))
    for x in (-0.5, 0, 0.5):
        sketch.line([(x, -0.45), (x, 0.45)], 0.26, colour)


_THINGS: dict[Thing, Callable[[_Sketch, Colour], None]] = {
    Thing.LOOT: _loot,
    Thing.DEBRIS: _debris,
    Thing.MANHOLE: _manhole,
    Thing.ENTRY: _entry,
    Thing.EXIT: _exit,
    Thing.FLAG: _flag,
    Thing.WHEEL: _wheel,
    Thing.TRAP: _trap,
    Thing.AMMO: _ammo,
}


@sprite
def prop(
    thing: Thing, radius: int, label: str = "", bearing: int = 0, side: int | None = None
) -> Image.Image:
    sketch = _Sketch(radius, bearing)
    _THINGS[thing](sketch, GOLD if side is None else LIVERIES[side].trim)
    piece = sketch.pen.finish()
    if text := fit("".join(filter(can_draw, label)), 18, piece.width):
        write(piece, ((piece.width - length(text, 18)) / 2, piece.height / 2), text, 18, BRIGHT, SHADOW)
    return scenic(piece)
