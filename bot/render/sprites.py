"""What bases, their facings and halos, labels and spots look like."""

import math

from PIL import Image, ImageDraw

from bot.render import palette, style
from bot.render.art import icons
from bot.render.lettering import fit, length
from bot.render.pen import Pen, scenic, sprite, write
from bot.render.scene import Colour, Mark, Point, Purpose
from bot.render.style import GOLD, LIVERIES, SHADOW

NOSE = 10  # how far the facing arrow stands out from a base
HALO = 7  # and the ring round the acting piece
TAG_HEIGHT = 30
_ICON = 20
_DOT = 14  # most tokens are ready, and narrow labels crowd less
_LONGEST_LABEL = 260

# A base has room for one mark: the first of these.
_GRAVEST = (Mark.HURT, Mark.BURNING, Mark.DOWN, Mark.BROKEN, Mark.LOCKED)


def icon(mark: Mark, on_light: bool = False, size: int = _ICON) -> Image.Image:
    return icons.drawn(mark, style.MARK_COLOURS[mark][not on_light], size)


def _lay_icon(piece: Image.Image, mark: Mark, ground: Colour, x: int, size: int = _ICON) -> None:
    piece.alpha_composite(
        icon(mark, style.is_light(ground), size), (x - size // 2, (piece.height - size) // 2)
    )


def _around(reach: int) -> Pen:
    return Pen(2 * reach, 2 * reach, (reach, reach), zoom=4 if reach < 60 else 2)


@sprite
def base(
    side: int, radius: int, marks: frozenset[Mark] = frozenset(), bearing: int | None = None
) -> Image.Image:
    """Its face shows the way it looks or, failing that, a mark."""
    livery, pen = LIVERIES[side], _around(radius + 2)
    if livery.round:
        pen.disc((0, 0), radius + 1, livery.edge)
        pen.disc((0, 0), radius - 0.75, livery.fill)
    else:
        for inset, colour in ((-0.25, SHADOW), (1, livery.edge), (3, livery.fill)):
            pen.slab((0, 0), radius - inset, radius - inset, 1, colour)
    if bearing is not None:
        dart = [(0.86, 0), (-0.12, 0.58), (0.12, 0), (-0.12, -0.58)]
        pen.polygon(_turned([(ahead * radius, aside * radius) for ahead, aside in dart], bearing), livery.ink)
        return pen.finish()
    piece = pen.finish()
    if mark := next((mark for mark in _GRAVEST if mark in marks), None):
        _lay_icon(piece, mark, livery.fill, radius + 2, 2 * round(radius * 0.6))
    return piece


def _turned(points: list[Point], bearing: float) -> list[Point]:
    east, south = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
    return [(ahead * east - aside * south, ahead * south + aside * east) for ahead, aside in points]


@sprite
def nose(side: int, radius: int, bearing: int) -> Image.Image:
    """A point that stands out from under a base."""
    if not LIVERIES[side].round:  # to clear a corner
        radius += round(radius * 0.25 * abs(math.sin(math.radians(2 * bearing))))
    pen = _around(radius + NOSE + 4)
    points = _turned(
        [(radius + NOSE, 0), (radius * 0.7, radius * 0.55), (radius * 0.7, -radius * 0.55)], bearing
    )
    pen.outlined(points, LIVERIES[side].trim, SHADOW, 1.25)
    return pen.finish()


@sprite
def halo(side: int, radius: int) -> Image.Image:
    pen = _around(radius + HALO + 1)
    for out, colour in ((HALO, SHADOW), (HALO - 1.5, GOLD), (1, SHADOW)):
        reach = radius + out
        pen.slab((0, 0), reach, reach, reach if LIVERIES[side].round else out, colour)
    return pen.finish()


@sprite
def tag(side: int, label: str, marks: frozenset[Mark]) -> Image.Image:
    """A token's label and marks, in the shape and lightness of its side."""
    livery, text = LIVERIES[side], fit(label, style.SMALL + 2, _LONGEST_LABEL)
    pad = 7 if livery.round else 6
    wide = length(text, style.SMALL + 2)
    icons = [(mark, _DOT if mark is Mark.READY else _ICON) for mark in Mark if mark in marks]
    width, half = wide + 2 * pad + sum(size for _, size in icons), TAG_HEIGHT / 2
    fill, edge = livery.fill, livery.edge
    if Mark.ACTIVE in marks:
        fill, edge = (GOLD, edge) if livery.round else (fill, GOLD)
    pen = Pen(width, TAG_HEIGHT, (width / 2, half))
    for inset, colour in ((0, SHADOW), (1, edge), (1.5 if livery.round else 2.7, fill)):
        pen.slab((0, 0), width / 2 - inset, half - inset, half - inset if livery.round else 0, colour)
    piece = pen.finish()
    write(piece, (pad, half), text, style.SMALL + 2, livery.ink)
    x = pad + wide + 2
    for mark, size in icons:
        _lay_icon(piece, mark, fill, x + size // 2, size)
        x += size
    return piece


@sprite
def badge(label: str, risky: bool) -> Image.Image:
    """A spot's number: in a diamond or, if it is risky, a warning triangle."""
    text = fit(label, style.SMALL + 2, _LONGEST_LABEL)
    size = style.SMALL + 2 if len(text) < 2 else style.SMALL
    wide = length(text, size)
    extra = max(0, wide - 16) // 2
    across, down = (22 + extra, 20) if risky else (20 + extra, 20)
    x, y = across - 2, down - 2
    outline: list[Point]
    if risky:
        outline = [(-extra * 0.8, -y), (extra * 0.8, -y), (x, y), (-x, y)]
        if extra:
            outline = [(0, -y), (extra + 5, -6), (x, y), (-x, y), (-extra - 5, -6)]
    else:
        outline = [(-extra / 2, -y), (extra / 2, -y), (x, 0), (extra / 2, y), (-extra / 2, y), (-x, 0)]
        if wide <= 30:
            outline = [(0, -y - 1), (x + 1, 0), (0, y + 1), (-x - 1, 0)]
    pen = Pen(2 * across, 2 * down, (across, down))
    pen.outlined(outline, style.RISKY if risky else style.SAFE, SHADOW, 1.75)
    piece = pen.finish()
    write(piece, (across - wide / 2, down + (6 if risky else 0)), text, size, SHADOW)
    return piece


@sprite
def spot(label: str, risky: bool, purpose: Purpose) -> Image.Image:
    """Its number, with a symbol on its shoulder for what it is good for."""
    number = badge(label, risky)
    if purpose is Purpose.MOVE:
        return number
    piece = Image.new("RGBA", (number.width + 12, number.height + 4))
    piece.alpha_composite(number, (6, 2))
    piece.alpha_composite(icons.roundel(purpose), (piece.width - icons.ROUNDEL, 0))
    return piece


@sprite
def pin(risky: bool, reach: int = 7) -> Image.Image:
    """Where a spot really is, when its number has had to move aside."""
    far = reach - 1.5
    outline = [(0, -far), (far, far), (-far, far)] if risky else [(0, -far), (far, 0), (0, far), (-far, 0)]
    pen = _around(reach)
    pen.outlined([*outline], style.RISKY if risky else style.SAFE, SHADOW, 1.25)
    return pen.finish()


def lead(picture: Image.Image, start: Point, end: Point, colour: Colour) -> None:
    draw = ImageDraw.Draw(picture)
    draw.line([start, end], SHADOW, 5)
    draw.line(
        [start, end], palette.indexes(picture, [style.rgb(colour)])[0] if picture.mode == "P" else colour, 2
    )


@sprite
def words(
    text: str, size: int, colour: Colour, plate: Colour | None = None, room: int = style.WIDTH - 40
) -> Image.Image:
    """Text on a plate, or with an outline that sets it off from any ground."""
    line = fit(text, size, room)
    pad = 7 if plate else 2
    width, height = length(line, size) + 2 * pad, size + 8
    if plate:
        pen = Pen(width, height, (width / 2, height / 2), zoom=2)
        pen.slab((0, 0), width / 2, height / 2, 6, plate)
        piece, outline = pen.finish(), None
    else:
        outline = style.PAGE if style.is_light(colour) else None
        piece = Image.new("RGBA", (width, height), (*style.rgb(outline or colour), 0))
    write(piece, (pad, height / 2), line, size, colour, outline)
    return (
        piece
        if {style.rgb(colour), style.rgb(plate or colour)} <= set(palette.furniture())
        else scenic(piece)
    )


@sprite
def turned(text: str, size: int, colour: Colour, plate: Colour | None, turn: int) -> Image.Image:
    piece = words(text, size, colour, plate).rotate(-turn, Image.Resampling.BICUBIC, expand=True)
    return piece.crop(piece.getbbox())
