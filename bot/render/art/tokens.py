"""Tokens that carry their ids, the models of a unit, and the tray that they stand on."""

import math
from itertools import combinations

from PIL import Image, ImageDraw

from bot.render.art import icons
from bot.render.lettering import length
from bot.render.pen import Pen, sprite, write
from bot.render.scene import Colour, Role
from bot.render.style import GOLD, LIVERIES, PAGE, SHADOW, TRAYS, mix

_LIFT = 3  # the shadow under a token


def _shape(pen: Pen, side: int, reach: float, colour: Colour, down: float = 0) -> None:
    if LIVERIES[side].round:
        pen.disc((0, down), reach, colour)
    else:
        pen.slab((0, down), reach - 1, reach - 1, reach / 5, colour)


def _lettered(piece: Image.Image, label: str, radius: int, colour: Colour) -> Image.Image:
    sizes = (26, 24, 22, 20, 18, 16, 14)
    size = next((size for size in sizes if length(label, size) <= 1.62 * radius), sizes[-1])
    write(piece, ((piece.width - length(label, size)) / 2, piece.height / 2), label, size, colour)
    return piece


def _pen(radius: int) -> Pen:
    reach = radius + _LIFT
    return Pen(2 * reach, 2 * reach, (reach, reach), zoom=3 if radius < 60 else 1)


@sprite
def counter(side: int, radius: int, label: str, laid_low: bool = False) -> Image.Image:
    """One that is laid low has no shadow under it, and is duller."""
    livery, pen = LIVERIES[side], _pen(radius)
    _shape(pen, side, radius, SHADOW, 0 if laid_low else _LIFT)
    _shape(pen, side, radius, SHADOW)
    dull = 0.4 if laid_low else 0
    _shape(pen, side, radius - 1.5, mix(livery.trim, SHADOW, 0.4 if livery.round else dull))
    _shape(pen, side, radius - 3.5, mix(livery.fill, SHADOW, dull / 2), -0.7 * livery.round)
    return _lettered(pen.finish(), label, radius, livery.ink)


@sprite
def ghost(side: int, radius: int, label: str, fallen: bool = False) -> Image.Image:
    """Hollow: where a piece will be or, struck through, where it fell."""
    pen, trim = _pen(radius), mix(LIVERIES[side].trim, SHADOW, 0.4 * fallen)
    _shape(pen, side, radius, SHADOW)
    _shape(pen, side, radius - 1.5, trim)
    for dash in range(0 if fallen else 8):
        turn = math.tau * (dash + 0.5) / 8
        pen.line([(0, 0), (math.sin(turn) * (radius - 1), math.cos(turn) * (radius - 1))], 4, SHADOW)
    _shape(pen, side, radius - 4, PAGE)
    if fallen:
        for east, south in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            arm = [(east * radius * share, south * radius * share) for share in (0.55, 0.92)]
            pen.line(arm, 8, SHADOW)
            pen.line(arm, 5, "#ff5a4a")
    return _lettered(pen.finish(), label, radius - 2, LIVERIES[side].trim)


@sprite
def model(side: int, radius: int, role: Role = Role.PLAIN) -> Image.Image:
    livery, pen = LIVERIES[side], _pen(radius)
    _shape(pen, side, radius + 1, SHADOW)
    _shape(pen, side, radius, livery.trim)
    _shape(pen, side, radius - 1.5, livery.fill)
    piece, size = pen.finish(), 2 * round(radius * 0.72)
    if role is not Role.PLAIN:
        corner = (piece.width - size) // 2
        piece.alpha_composite(icons.drawn(role, livery.ink, size), (corner, corner))
    return piece


@sprite
def tray(side: int, shade: int, chosen: bool, models: tuple[tuple[int, int, int], ...]) -> Image.Image:
    """One outline round models that stand together. Each is an x, a y and a reach, all inside the picture."""
    size = max(x + reach for x, _, reach in models) + 4, max(y + reach for _, y, reach in models) + 4
    piece = Image.new("RGBA", size)
    draw, trays = ImageDraw.Draw(piece), TRAYS[side]
    links = [(a, b) for a, b in combinations(models, 2) if math.dist(a[:2], b[:2]) <= 1.7 * (a[2] + b[2])]
    rim = GOLD if chosen else mix(LIVERIES[side].trim, SHADOW, 0.2)
    for out, colour in ((3, SHADOW), (2 * chosen - 1, rim), (-3, trays[shade % len(trays)])):
        for x, y, reach in models:
            far = max(1, reach + out)
            (draw.rectangle if side else draw.ellipse)((x - far, y - far, x + far, y + far), colour)
        for a, b in links:
            far = min(a[2], b[2]) + out
            draw.line((*a[:2], *b[:2]), colour, max(1, 2 * far + 1))
    return piece
