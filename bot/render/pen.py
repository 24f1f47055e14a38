"""Small pictures with smooth edges, drawn once and pasted often."""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image, ImageDraw

from bot.render import palette
from bot.render.lettering import font
from bot.render.scene import Colour, Point
from bot.render.style import RGB, rgb

P = ParamSpec("P")
_CAPITALS = 0.73  # their height, as a share of the font's size
_CACHE_BYTES = 10 << 20
_HALF = [0] * 110 + [255] * 146
_SCENIC_COLOURS, _BLENDS = 16, 6

_sprites: LRUCache[Hashable, Image.Image] = LRUCache(
    _CACHE_BYTES, lambda sprite: 6 * sprite.width * sprite.height + 1024
)
_sprites_lock = threading.Lock()


def sprite(make: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
    """Caches what a function draws. The picture is then shared, so nobody may change it."""
    return cached(_sprites, partial(hashkey, make), _sprites_lock)(make)


def paste(picture: Image.Image, piece: Image.Image, left: float, top: float) -> None:
    corner = round(left), round(top)
    if picture.mode == "P":
        picture.paste(fitted(piece, picture), corner, _flat(piece).mask)
    else:
        picture.paste(piece, corner, piece)


def fill(
    picture: Image.Image, colour: Colour, corner: tuple[int, int], mask: Image.Image, cover: float = 1
) -> None:
    """Through a mask that is either on or off. With less than full `cover`, what is beneath shows."""
    if picture.mode != "P":
        picture.paste(
            colour,
            corner,
            mask if cover == 1 else mask.point([round(255 * cover) * bool(n) for n in range(256)], "L"),
        )
    elif cover == 1:
        picture.paste(palette.indexes(picture, [rgb(colour)])[0], corner, mask)
    else:
        under, table = (
            picture.crop((*corner, corner[0] + mask.width, corner[1] + mask.height)),
            list(range(256)),
        )
        counts, colours = under.histogram(mask), palette.colours_in(picture)
        used = sorted(
            (index for index, count in enumerate(counts) if count), key=lambda index: -counts[index]
        )
        blends = [
            tuple(round(a + (b - a) * cover) for a, b in zip(colours[index], rgb(colour), strict=True))
            for index in used
        ]
        palette.indexes(picture, blends[:_BLENDS])
        for index, blend in zip(used, palette.indexes(picture, blends, most=0), strict=True):
            table[index] = blend
        picture.paste(palette.recoloured(under, table), corner, mask)


class _Flat(NamedTuple):
    """A sprite at one byte a pixel, with a hard edge."""

    pixels: Image.Image
    mask: Image.Image
    colours: list[RGB] | None  # None if they are the furniture's


def scenic(piece: Image.Image) -> Image.Image:
    """Marks a sprite as having colours of its own, rather than the furniture's."""
    piece.info["scenic"] = True
    return piece


def _flat(piece: Image.Image) -> _Flat:
    """Kept with the sprite, which never changes."""
    if not (flat := vars(piece).get("flat")):
        solid, mask = piece.convert("RGB"), piece.getchannel("A").point(_HALF, "1")
        if piece.info.get("scenic"):
            pixels = palette.indexed(solid, palette.commonest(solid, _SCENIC_COLOURS))
            flat = _Flat(pixels, mask, palette.colours_in(pixels))
        else:
            flat = _Flat(solid.quantize(palette=palette.canvas(1, 1), dither=Image.Dither.NONE), mask, None)
        vars(piece)["flat"] = flat
    return flat


def fitted(piece: Image.Image, picture: Image.Image) -> Image.Image:
    """A sprite in the picture's own mode and colours."""
    if picture.mode != "P":
        return piece
    pixels, _, colours = _flat(piece)
    if colours is None:
        return pixels
    done: dict[int, tuple[Image.Image, Image.Image]] = picture.info.setdefault("fitted", {})
    if id(piece) not in done:  # the sprite is held too, so that no other takes its id
        done[id(piece)] = piece, palette.recoloured(pixels, palette.indexes(picture, colours))
    return done[id(piece)][1]


def paste_centred(picture: Image.Image, piece: Image.Image, x: float, y: float) -> None:
    paste(picture, piece, x - piece.width // 2, y - piece.height // 2)


def write(
    picture: Image.Image, at: Point, text: str, size: int, colour: Colour, halo: Colour | None = None
) -> None:
    """`at` is the left end of the text, halfway up its capitals."""
    ImageDraw.Draw(picture).text(
        (round(at[0]), round(at[1] + size * _CAPITALS / 2)),
        text,
        colour,
        font(size),
        anchor="ls",
        stroke_width=2 if halo else 0,
        stroke_fill=halo,
    )


class Pen:
    """Pillow does not smooth shapes, so this draws them large and shrinks the result."""

    def __init__(
        self, width: int, height: int, origin: Point = (0, 0), mode: str = "RGBA", zoom: int = 3
    ) -> None:
        self._origin, self._zoom = origin, zoom
        self._image = Image.new(mode, (width * zoom, height * zoom))
        self._draw = ImageDraw.Draw(self._image)

    def _large(self, points: Iterable[Point]) -> list[Point]:
        (left, top), zoom = self._origin, self._zoom
        return [((x + left) * zoom, (y + top) * zoom) for x, y in points]

    def _bounds(self, centre: Point, across: float, down: float) -> tuple[int, int, int, int]:
        x, y = centre
        (left, top), (right, bottom) = self._large([(x - across, y - down), (x + across, y + down)])
        return round(left), round(top), max(round(left), round(right) - 1), max(round(top), round(bottom) - 1)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.ellipse(self._bounds(centre, radius, radius), colour)

    def slab(self, centre: Point, across: float, down: float, corner: float, colour: Colour) -> None:
        """A rounded rectangle that reaches `across` and `down` from its centre."""
        self._draw.rounded_rectangle(self._bounds(centre, across, down), round(corner * self._zoom), colour)

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(self._large(points), colour)

    def line(self, points: list[Point], width: float, colour: Colour) -> None:
        self._draw.line(self._large(points), colour, round(width * self._zoom))
        for point in points:
            self.disc(point, width / 2 - 0.2, colour)

    def outlined(self, points: list[Point], fill: Colour, edge: Colour, width: float) -> None:
        self.line([*points, points[0]], 2 * width, edge)
        self.polygon(points, fill)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._zoom)
