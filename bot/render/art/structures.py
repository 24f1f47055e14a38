"""Things that are built to fit a rectangle, each drawn with its long side from left to right."""

from collections.abc import Callable
from itertools import pairwise

from PIL import Image

from bot.render.art.brush import Brush, tiled, tone
from bot.render.art.textures import RUST, SOOT, YELLOW, tile
from bot.render.pen import scenic, sprite
from bot.render.scene import Colour, Material, Point
from bot.render.style import mix


def _shares(length: float, about: float, start: float = 0) -> list[tuple[float, float]]:
    """A length cut into equal parts of about this size."""
    parts = max(1, round(length / about))
    return list(pairwise(start + length * part / parts for part in range(parts + 1)))


def _deck(brush: Brush, colour: Colour) -> None:
    length, width = brush.size
    panels = _shares(length, 1.5)
    for left, right in panels:
        for top, bottom in _shares(width, 2):
            brush.box(left, top, right, bottom, tone(colour, brush.random.choice((0, 0.35, -0.35))))
    rust = mix(colour, RUST, 0.6)
    brush.blotch((1.7, 1.3), (142, 255, rust), (182, 255, tone(RUST, 0.35)))
    for left, _ in panels:
        brush.box(left, 0, left + brush.hair, width, tone(colour, -2))
        for _, y in _shares(width, 0.75):
            brush.rivet(left + 0.18, y - 0.37, colour)
    for share, shade in ((0.29, -2), (0.27, 0.7), (0.235, -2), (0.22, -0.7)):  # the turntable
        brush.disc(length / 2, width / 2, width * share, tone(colour, shade))
    stripes = tiled(
        tile(Material.HAZARD, YELLOW, brush.scale), (0, 0, round(0.6 * brush.scale), brush.image.height)
    )
    for x in (0, brush.image.width - stripes.width):
        brush.image.paste(stripes, (x, 0))
    brush.box(0.6, 0.45, length - 0.6, 0.62, tone(colour, -2))
    for top in (0, width - 0.45):  # a lattice girder down each side
        brush.box(0, top, length, top + 0.45, SOOT)
        for left, right in _shares(length, 1):
            brush.line([(left, top + 0.4), ((left + right) / 2, top + 0.05), (right, top + 0.4)], RUST, 0.09)
        for y in (top, top + 0.34):
            brush.box(0, y, length, y + 0.11, tone(RUST, 1.2 if y == top else 0.35))


def _barricade(brush: Brush, colour: Colour) -> None:
    """Corrugated sheets between posts."""
    length, width = brush.size
    brush.box(0, 0, length, width, SOOT)
    for number, (left, right) in enumerate(_shares(length - 0.1, 1, 0.05)):
        shade = mix(colour, RUST, 0.45) if number % 3 == 1 else colour
        brush.box(left, 0.06, right, width - 0.06, tone(shade, 0.5))
        for start, end in _shares(right - left, 0.25, left):
            brush.box((start + end) / 2, 0.06, end, width - 0.06, tone(shade, -1.5))
    for x in (0, length - 0.2):
        brush.block(x, 0, x + 0.2, width, YELLOW)


def _crates(brush: Brush, colour: Colour) -> None:
    length, width = brush.size
    brush.box(0, 0, length, width, SOOT)
    for number, (left, right) in enumerate(_shares(length - 0.08, 1, 0.04)):
        for top, bottom in _shares(width - 0.08, 1, 0.04):
            shade = mix(colour, "#5b6b45", 0.7) if number % 3 == 1 else colour
            brush.block(left + 0.02, top, right - 0.02, bottom, tone(shade, 0.5))
            inner = left + 0.16, top + 0.14, right - 0.16, bottom - 0.14
            brush.box(*inner, tone(shade, -1))
            brush.line([inner[:2], inner[2:]], tone(shade, 0.5), 0.09)
            brush.line([(inner[0], inner[3]), (inner[2], inner[1])], tone(shade, 0.5), 0.09)


def _machine(brush: Brush, colour: Colour) -> None:
    length, width = brush.size
    brush.box(0, 0, length, width, SOOT)
    brush.block(0.05, 0.05, length - 0.05, width - 0.05, tone(colour, 0.6), 1.3)
    if width < 1:
        return
    brush.block(0.22, 0.22, length - 0.22, width - 0.22, colour, -1)
    x, y, fan = min(width / 2, length / 3), width / 2, min(width / 2, length / 3) - 0.32
    brush.disc(x, y, fan + 0.06, tone(colour, 1.3))
    brush.disc(x, y, fan, SOOT)
    for east, south in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        tips = [(x + fan * (east - a * south) * 0.85, y + fan * (south + a * east) * 0.85) for a in (0, 0.55)]
        brush.polygon([(x, y), *tips], colour)
    brush.disc(x, y, fan / 4, tone(colour, 1.3))
    for left, right in _shares(max(0.1, length - x - fan - 0.6), 0.25, x + fan + 0.22):
        brush.box(left, 0.42, (left + right) / 2, width - 0.75, tone(colour, -2.5))
    brush.box(length - 0.72, width - 0.6, length - 0.4, width - 0.4, YELLOW)


def _heap(brush: Brush, colour: Colour) -> None:
    length, width = brush.size
    for shade, rise in ((-2.5, 0.06), (0, 0)):
        for number, (left, right) in enumerate(_shares(length - 0.2, 0.42, 0.1)):
            x, y = (left + right) / 2, width * (0.36, 0.64)[number % 2] + rise
            reach, lump = width * 0.36 + rise, tone(colour, shade or (0, -0.7, 0.5)[number % 3])
            corners = ((-1, -0.3), (-0.3, -1), (0.8, -0.7), (1, 0.4), (0.2, 0.9), (-0.8, 0.7))
            points = [(x + east * reach, y + south * reach) for east, south in corners]
            brush.polygon(points, lump)
            if not shade:
                brush.polygon([*points[:3], (x, y - 0.04)], tone(lump, 1))
                brush.line(points[3:], tone(colour, -2.5))


STRUCTURES: dict[Material, Callable[[Brush, Colour], None]] = {
    Material.DECK: _deck,
    Material.BARRICADE: _barricade,
    Material.CRATES: _crates,
    Material.MACHINE: _machine,
    Material.HEAP: _heap,
}


@sprite
def structure(material: Material, colour: Colour, size: Point, bearing: int, scale: float) -> Image.Image:
    """`bearing` is that of its long side, from 0 up to 180."""
    brush = Brush(size, scale)
    STRUCTURES[material](brush, colour)
    if bearing == 0:  # mirrored rather than turned, so that the light still falls from the top left
        return scenic(brush.image.transpose(Image.Transpose.TRANSPOSE))
    return scenic(brush.image.rotate(90 - bearing, expand=True))
