"""Flat, unsmoothed drawing in inches. The light comes from the top left."""

import random
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.scene import Colour, Point
from bot.render.style import rgb

SHADE = 0.74  # what one step of shadow leaves of a colour


@lru_cache(maxsize=1024)
def tone(colour: Colour, steps: float) -> Colour:
    """Lighter, or below 0 darker. Shadows are that much darker too, so they need few new colours."""
    return "#" + bytes(min(255, round(channel / SHADE**steps)) for channel in rgb(colour)).hex()


class Brush:
    def __init__(self, size: Point, scale: float, colour: Colour | None = None) -> None:
        self.size, self.scale, self.random = size, scale, random.Random(7)
        pixels = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
        self.image = Image.new("RGBA", pixels, colour or 0)
        self._draw = ImageDraw.Draw(self.image)
        self.hair = max(1, round(scale / 22)) / scale  # the thinnest line that shows

    def _pixels(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        return [(round(x * self.scale), round(y * self.scale)) for x, y in points]

    def _bounds(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        (x, y), (far_x, far_y) = self._pixels([(left, top), (right, bottom)])
        return x, y, max(x, far_x - 1), max(y, far_y - 1)

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self._draw.rectangle(self._bounds(left, top, right, bottom), colour)

    def block(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, lit: float = 1
    ) -> None:
        """A box with a lit edge and a dark one. With `lit` below 0 it is a hollow."""
        self.box(left, top, right, bottom, tone(colour, -1.5 * lit))
        self.box(left, top, right - self.hair, bottom - self.hair, tone(colour, lit))
        self.box(left + self.hair, top + self.hair, right - self.hair, bottom - self.hair, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
        down = radius * squash
        self._draw.ellipse(self._bounds(x - radius, y - down, x + radius, y + down), colour)

    def dome(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.disc(x, y, radius, tone(colour, -2))
        self.disc(x - radius * 0.07, y - radius * 0.09, radius * 0.84, colour)
        self.disc(x - radius * 0.28, y - radius * 0.32, radius * 0.34, tone(colour, 1))

    def rivet(self, x: float, y: float, colour: Colour) -> None:
        self.box(x, y, x + 2 * self.hair, y + 2 * self.hair, tone(colour, -2))
        self.box(x - self.hair / 2, y - self.hair / 2, x + self.hair, y + self.hair, tone(colour, 1))

    def line(self, points: Iterable[Point], colour: Colour, width: float = 0) -> None:
        self._draw.line(self._pixels(points), colour, round(max(width, self.hair) * self.scale))

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(self._pixels(points), colour)

    def scattered(self, count: int, margin: float = 0.3) -> list[Point]:
        (width, depth), between = self.size, self.random.uniform
        return [(between(margin, width - margin), between(margin, depth - margin)) for _ in range(count)]

    def blotch(self, grain: Point, *layers: tuple[int, int, Colour]) -> None:
        """Patches about `grain` across, which repeat without a seam.

        Each layer colours the part of a smooth field of noise that lies between two levels, out of 255.
        """
        # Rows and columns come in pairs, which nearly halves what ragged edges cost in a PNG.
        size = (self.image.width + 1) // 2, (self.image.height + 1) // 2
        coarse, fine = (self._noise(size, grain, detail) for detail in (1, 3))
        field = Image.blend(coarse, fine, 0.22)
        for low, high, colour in layers:
            mask = field.point([255 * (low <= level <= high) for level in range(256)], "1")
            self.image.paste(colour, mask=mask.resize(self.image.size, Image.Resampling.NEAREST))

    def _noise(self, size: tuple[int, int], grain: Point, detail: int) -> Image.Image:
        across, down = (max(2, round(detail * self.size[axis] / grain[axis])) for axis in (0, 1))
        cells = Image.frombytes("L", (across, down), self.random.randbytes(across * down))
        middle = across, down, 2 * across, 2 * down
        return tiled(cells, (0, 0, 3 * across, 3 * down)).resize(size, Image.Resampling.BICUBIC, middle)


def tiled(tile: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """This part of an endless sheet of the tile."""
    left, top, right, bottom = box
    sheet = Image.new(tile.mode, (right - left, bottom - top))
    for y in range(-(top % tile.height), sheet.height, tile.height):
        for x in range(-(left % tile.width), sheet.width, tile.width):
            sheet.paste(tile, (x, y))
    return sheet
