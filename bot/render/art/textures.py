"""Floors and liquids, as tiles that repeat. Whatever has a direction runs from left to right."""

import math
from collections.abc import Callable

from PIL import Image

from bot.render.art.brush import Brush, tone
from bot.render.pen import scenic, sprite
from bot.render.scene import Colour, Material
from bot.render.style import mix

RUST, YELLOW, SOOT = "#7d4524", "#d9a521", "#1b1a1c"

COLOURS = {
    Material.PLATES: "#343c47",
    Material.DECK: "#5d5650",
    Material.GRATING: "#66788a",
    Material.SLAB: "#77786f",
    Material.SLUDGE: "#2f4512",
    Material.ACID: "#5f5a10",
    Material.WATER: "#1d6a96",
    Material.RUBBLE: "#6a5d49",
    Material.HAZARD: YELLOW,
    Material.BARRICADE: "#8f949b",
    Material.CRATES: "#8d6f3c",
    Material.MACHINE: "#55707a",
    Material.BRICK: "#63453a",
    Material.ROCK: "#4c4034",
    Material.FLESH: "#4a1f30",
    Material.RIBS: "#74394c",
    Material.CRYSTAL: "#34447c",
    Material.VOID: "#10142b",
    Material.TILES: "#4f5f5c",
    Material.ZONE: "#ffd24a",
    Material.SMOKE: "#c9d1da",
    Material.BLAST: "#ff9a3c",
    Material.HEAP: "#8a6a3a",
    Material.LIGHT: "#ffe9a8",
}


def _plates(brush: Brush, colour: Colour) -> None:
    plates = [(x, y) for y in range(0, 12, 3) for x in range(0, 12, 3)]
    for x, y in plates:
        brush.box(x, y, x + 3, y + 3, tone(colour, brush.random.choice((0, 0, -0.3, 0.3))))
    brush.blotch((2.4, 2.4), (0, 52, tone(colour, -0.6)), (205, 255, mix(colour, RUST, 0.25)))
    for number, (x, y) in enumerate(plates):
        brush.box(x, y, x + 3, y + brush.hair, tone(colour, -1.5))
        brush.box(x, y, x + brush.hair, y + 3, tone(colour, -1.5))
        brush.box(x + brush.hair, y + brush.hair, x + 3, y + 2 * brush.hair, tone(colour, 0.6))
        for across, down in ((0.25, 0.28), (2.75, 0.28), (0.25, 2.75), (2.75, 2.75)):
            brush.box(x + across, y + down, x + across + 0.09, y + down + 0.09, tone(colour, 1))
        if number in (1, 11):
            brush.block(x + 0.6, y + 0.7, x + 2.4, y + 2.3, tone(colour, -0.6), -1)
            for slot in range(5):
                brush.box(x + 0.8, y + 0.9 + slot * 0.27, x + 2.2, y + 1.02 + slot * 0.27, tone(colour, -2.5))


def _sludge(brush: Brush, colour: Colour) -> None:
    scum, glow = tone(colour, 1.5), mix(tone(colour, 3), "#e4f45a", 0.3)
    slicks = (0, 78, tone(colour, -0.8)), (138, 255, scum), (146, 255, tone(colour, 0.55))
    brush.blotch((4, 1.7), *slicks, (186, 255, scum), (210, 255, glow))
    for x, y in brush.scattered(round(brush.size[0] * 1.3)):
        radius = brush.random.uniform(0.09, 0.24)
        brush.disc(x, y, radius, glow)
        brush.disc(x + 0.03, y + 0.04, radius * 0.75, tone(colour, -0.8))


def _water(brush: Brush, colour: Colour) -> None:
    foam = mix(tone(colour, 2), "#ffffff", 0.55)
    for x, y in brush.scattered(16, 0):
        for shift in (0, -6):
            brush.box(x + shift, y, x + shift + 1.4, y + 0.12, tone(colour, 0.8 if x < 3 else -0.8))
    for x in (0.6, 3.6):
        for back, shade in ((0, tone(colour, 0.8)), (0.45, foam)):
            tip = x + back + 0.75
            brush.line([(x + back, 0.75), (tip, 1.5), (x + back, 2.25)], shade, 0.17)


def _brick(brush: Brush, colour: Colour) -> None:
    brush.box(0, 0, 6, 3, tone(colour, -1.3))
    shades = [colour, colour, tone(colour, 0.4), tone(colour, -0.4), mix(colour, "#3c5a3c", 0.45)]
    for row in range(6):
        courses = brush.random.choices(shades, k=6)
        for column in range(-1, 6):
            x, y = column + row % 2 / 2, row / 2
            brush.box(x + brush.hair, y + brush.hair, x + 1, y + 0.5, courses[column])
            if (row * 2 + column) % 7 == 0:  # a wet gleam
                brush.box(x + 0.2, y + 0.12, x + 0.65, y + 0.12 + brush.hair, tone(colour, 1.6))


def _rock(brush: Brush, colour: Colour) -> None:
    brush.blotch((2, 1.6), (0, 80, tone(colour, -0.6)), (178, 255, tone(colour, 0.5)))
    for x, y in brush.scattered(9):
        brush.block(x, y, x + 0.3, y + 0.2, tone(colour, 0.5))


def _flesh(brush: Brush, colour: Colour) -> None:
    brush.blotch((3, 3), (0, 70, tone(colour, -0.7)), (122, 132, tone(colour, 1.1)))
    for x, y in brush.scattered(4, 0.5):
        brush.dome(x, y, brush.random.uniform(0.2, 0.4), tone(colour, 1.1))


def _ribs(brush: Brush, colour: Colour) -> None:
    for x in (-1.5, 0, 1.5):
        for back, shade in ((0.3, -1), (0, 0.8)):
            bend = [(x + back + 0.5 * math.sin(step * math.pi / 6) + 0.4, step / 2) for step in range(7)]
            brush.line(bend, tone(colour, shade), 0.28)


def _crystal(brush: Brush, colour: Colour) -> None:
    brush.polygon([(0, 0), (1.5, 1.5), (3, 0)], tone(colour, 0.5))
    brush.polygon([(0, 3), (1.5, 1.5), (3, 3)], tone(colour, -0.5))
    brush.box(0, 0, brush.hair, 3, tone(colour, 1.5))


def _void(brush: Brush, colour: Colour) -> None:
    brush.blotch((4, 3), (150, 255, mix(colour, "#5a2f8a", 0.16)), (190, 255, mix(colour, "#5a2f8a", 0.32)))
    for number, (x, y) in enumerate(brush.scattered(30)):
        brush.box(x, y, x + 0.08, y + 0.08, "#8f9bd8")
        if number % 6 == 0:
            brush.box(x - 0.14, y + 0.02, x + 0.22, y + 0.06, "#d5dcff")
            brush.box(x + 0.02, y - 0.14, x + 0.06, y + 0.22, "#d5dcff")


def _tiles(brush: Brush, colour: Colour) -> None:
    for x, y in ((0, 0), (0.75, 0.75)):
        brush.box(x, y, x + 0.75, y + 0.75, tone(colour, -0.7))


def _slab(brush: Brush, colour: Colour) -> None:
    brush.box(0.2, 0.22, 0.5, 0.3, tone(colour, -0.8))
    brush.box(0.71, 0.6, 0.79, 0.9, tone(colour, -0.8))


def _grating(brush: Brush, colour: Colour) -> None:
    brush.box(0.12, 0.12, 0.5, 0.5, tone(colour, -1.5))


def _hazard(brush: Brush, colour: Colour) -> None:
    for x in (-1, 0):
        brush.polygon([(x, 0), (x + 0.5, 0), (x + 1.5, 1), (x + 1, 1)], SOOT)


def _rubble(brush: Brush, colour: Colour) -> None:
    brush.box(0, 0, 3, 3, tone(colour, -1.5))
    for x, y in brush.scattered(22, 0.25):
        brush.block(x - 0.25, y - 0.15, x + 0.2, y + 0.17, tone(colour, brush.random.choice((-0.6, 0, 0.6))))


# With each tile's size in inches.
_TILES: dict[Material, tuple[Callable[[Brush, Colour], None], float, float]] = {
    Material.PLATES: (_plates, 12, 12),
    Material.SLUDGE: (_sludge, 12, 12),
    Material.ACID: (_sludge, 4, 4),
    Material.SLAB: (_slab, 1, 1),
    Material.WATER: (_water, 6, 3),
    Material.BRICK: (_brick, 6, 3),
    Material.ROCK: (_rock, 9, 9),
    Material.FLESH: (_flesh, 9, 9),
    Material.RIBS: (_ribs, 1.5, 3),
    Material.CRYSTAL: (_crystal, 3, 3),
    Material.VOID: (_void, 12, 12),
    Material.TILES: (_tiles, 1.5, 1.5),
    Material.GRATING: (_grating, 0.5, 0.5),
    Material.HAZARD: (_hazard, 1, 1),
    Material.RUBBLE: (_rubble, 3, 3),
}


@sprite
def tile(material: Material, colour: Colour, scale: float) -> Image.Image:
    paint, *size = _TILES.get(material, _TILES[Material.PLATES])
    brush = Brush((size[0], size[1]), scale, colour)
    paint(brush, colour)
    return scenic(brush.image)
