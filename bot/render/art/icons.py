"""Small symbols for states, roles and purposes, as polygons in a square from -1 to 1."""

import math
from typing import TypeAlias

from PIL import Image

from bot.render import style
from bot.render.lettering import length
from bot.render.pen import Pen, sprite, write
from bot.render.scene import Colour, Mark, Point, Purpose, Role
from bot.render.style import BRIGHT, FIRE, GOLD, SAFE, SHADOW

Symbol: TypeAlias = Mark | Role | Purpose
ROUNDEL = 22


def _bar(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _circle(radius: float, x: float = 0, y: float = 0) -> list[Point]:
    return [
        (x + radius * math.sin(n * math.pi / 8), y + radius * math.cos(n * math.pi / 8)) for n in range(17)
    ]


def _sword(flip: int) -> list[list[Point]]:
    blade = [(-0.95, -0.95), (-0.5, -0.82), (0.98, 0.72), (0.72, 0.98), (-0.82, -0.5)]
    guard = [(0.12, 0.72), (0.72, 0.12), (0.9, 0.3), (0.3, 0.9)]
    return [[(x * flip, y) for x, y in part] for part in (blade, guard)]


def _chevron(y: float) -> list[Point]:
    return [(0, y), (0.9, y + 0.6), (0.9, y + 1.1), (0, y + 0.5), (-0.9, y + 1.1), (-0.9, y + 0.6)]


def _round(x: float) -> list[Point]:
    return [(x, -0.95), (x + 0.24, -0.4), (x + 0.24, 0.85), (x - 0.24, 0.85), (x - 0.24, -0.4)]


def _claw(x: float) -> list[Point]:
    return [(x + 0.35, -0.95), (x + 0.22, 0.1), (x - 0.35, 0.95), (x - 0.22, -0.1)]


_STAR = [
    (math.sin(step * math.pi / 5) * reach, 0.08 - math.cos(step * math.pi / 5) * reach)
    for step, reach in enumerate((1.08, 0.48) * 5)
]
_FLAME = [
    (0.05, -1), (0.3, -0.5), (0.62, -0.1), (0.75, 0.35), (0.6, 0.75), (0.2, 1), (0.28, 0.6), (0, 0.2),
    (-0.28, 0.6), (-0.2, 1), (-0.6, 0.75), (-0.75, 0.3), (-0.55, -0.35), (-0.3, -0.05), (-0.22, -0.55),
]  # fmt: skip
_CROWN = [(-1, -0.7), (-0.45, -0.05), (0, -0.9), (0.45, -0.05), (1, -0.7), (0.78, 0.7), (-0.78, 0.7)]
_PENNANT = [(-0.5, -0.9), (0.95, -0.9), (0.5, -0.35), (0.95, 0.2), (-0.5, 0.2)]

_SHAPES: dict[Symbol, list[list[Point]]] = {
    Mark.READY: [_circle(0.8)],
    Mark.ACTIVE: [_circle(0.95) + _circle(0.6)[::-1]],
    Mark.DOWN: [[(-0.9, -0.8), (0.9, -0.8), (0, 0.4)], _bar(-0.9, 0.5, 0.9, 0.88)],
    Mark.HURT: [_bar(-0.3, -0.9, 0.3, 0.9), _bar(-0.9, -0.3, 0.9, 0.3)],
    Mark.BROKEN: [_bar(-0.8, -0.95, -0.48, 0.95), _PENNANT],
    Mark.BURNING: [_FLAME],
    Mark.LOCKED: _sword(1) + _sword(-1),
    Mark.CARRYING: [_bar(-0.9, -0.7, 0.9, -0.2), _bar(-0.9, 0, 0.9, 0.8)],
    Role.LEADER: [_CROWN],
    Role.CHAMPION: [_chevron(-1), _chevron(-0.2)],
    Role.HEAVY: [_round(-0.68), _round(0), _round(0.68)],
    Role.CHARACTER: [_STAR],
    Role.MONSTER: [_claw(-0.62), _claw(0), _claw(0.62)],
    Role.PET: [
        _circle(0.52, 0, 0.42),
        *(_circle(0.28, x, y) for x, y in ((-0.7, -0.3), (0, -0.65), (0.7, -0.3))),
    ],
    Purpose.SHOT: [_circle(0.95) + _circle(0.66)[::-1], _circle(0.33)],
    Purpose.COVER: [[(-0.8, -0.85), (0.8, -0.85), (0.8, 0.2), (0, 1), (-0.8, 0.2)]],
    Purpose.HIDDEN: [[*_circle(0.92)[7:], *_circle(0.92)[:5], (0.3, 0.3), (-0.15, 0), (-0.1, -0.45)]],
    Purpose.HIGH: [[(0, -0.9), (0.95, 0.7), (-0.95, 0.7)]],
}


@sprite
def drawn(symbol: Symbol, colour: Colour, size: int) -> Image.Image:
    pen = Pen(size, size, (size / 2, size / 2), zoom=4)
    for part in _SHAPES.get(symbol, ()):
        pen.polygon([(x * size / 2, y * size / 2) for x, y in part], colour)
    return pen.finish()


@sprite
def roundel(symbol: Symbol) -> Image.Image:
    """A symbol as it is worn on a token's rim. A state is dark on a bright disc, and the rest the reverse."""
    size = 16 if symbol is Mark.READY else ROUNDEL
    if symbol is Mark.ACTIVE:
        return drawn(symbol, GOLD, size)
    pen = Pen(size, size, (size / 2, size / 2), zoom=4)
    pen.disc((0, 0), size / 2, SHADOW)
    if isinstance(symbol, Mark):
        pen.disc((0, 0), size / 2 - 1.7, style.MARK_COLOURS[symbol][1])
    piece = pen.finish()
    if symbol is not Mark.READY:
        colour = SHADOW if isinstance(symbol, Mark) else GOLD if isinstance(symbol, Role) else SAFE
        inner = 14 if isinstance(symbol, Mark) else 16
        piece.alpha_composite(drawn(symbol, colour, inner), ((size - inner) // 2,) * 2)
    return piece


@sprite
def chip(text: str, high: bool = False, size: int = 18) -> Image.Image:
    """A figure on a dark plate. A height has a triangle before it."""
    before = size - 5 if high else 0
    width, height = length(text, size) + before + 8, size + 1
    pen = Pen(width, height, (width / 2, height / 2))
    pen.slab((0, 0), width / 2, height / 2, 6, SHADOW)
    piece = pen.finish()
    if high:
        piece.alpha_composite(drawn(Purpose.HIGH, BRIGHT, before), (3, (height - before) // 2))
    write(piece, (4 + before, height / 2), text, size, BRIGHT)
    return piece


@sprite
def tally(count: int, lost: int) -> Image.Image:
    """A unit's models, and how many it has just lost."""
    left, gone = f"×{count}" * bool(count), f" −{lost}" * bool(lost)
    piece = chip(left + gone, size=20).copy()
    piece.paste(SHADOW, (4 + length(left, 20), 2, piece.width - 4, piece.height - 2))
    write(piece, (4 + length(left, 20), piece.height / 2), gone, 20, FIRE)
    return piece
