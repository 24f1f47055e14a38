"""The ground, the fixed terrain, the grid and the ruler: drawn once, and kept compressed."""

import hashlib
import threading
import zlib
from itertools import count, takewhile
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.render import palette, sprites, style, terrain
from bot.render.frame import Frame
from bot.render.pen import paste_centred
from bot.render.scene import Prop, Scene, Text
from bot.render.style import RGB

_CACHE_BYTES = 2 << 20
_COLOURS = 110
_NUMBERS_APART = 56  # pixels


class Packed(NamedTuple):
    pixels: bytes
    colours: bytes


def backdrop(scene: Scene, frame: Frame, below: int) -> tuple[Image.Image, list[RGB]]:
    """A fresh copy to draw on, with `below` blank rows for the key, and its colours, most needed first."""
    pixels, colours = _packed(scene, frame)
    width, height = frame.size
    pixels = zlib.decompress(pixels, bufsize=width * height)
    pixels += pixels[:1] * (width * below)  # the corner is bare page
    picture = Image.frombuffer("P", (width, height + below), pixels, "raw", "P", 0, 1)
    picture.putpalette(colours)
    return picture.convert("RGB"), [tuple(colours[at : at + 3]) for at in range(0, len(colours), 3)]


def _key(scene: Scene, frame: Frame) -> bytes:
    """A digest, so that the cache does not keep every game's shapes alive."""
    return hashlib.sha256(repr((frame, scene.ground, scene.ruler, scene.backdrop)).encode()).digest()


@cached(LRUCache(_CACHE_BYTES, lambda packed: len(packed.pixels) + 1024), _key, threading.Lock())
def _packed(scene: Scene, frame: Frame) -> Packed:
    picture = _draw(scene, frame)
    small = palette.indexed(picture, [*palette.furniture()[:5], *palette.commonest(picture, _COLOURS)])
    return Packed(zlib.compress(small.tobytes(), 4), bytes(small.getpalette() or ()))


def _draw(scene: Scene, frame: Frame) -> Image.Image:
    picture = Image.new("RGB", frame.size, style.PAGE)
    right, bottom = frame.left + frame.width, frame.top + frame.height
    picture.paste(style.RULE, (frame.left - 2, frame.top - 2, right + 2, bottom + 2))
    picture.paste(scene.ground, (frame.left, frame.top, right, bottom))
    for shape in scene.backdrop:
        if not isinstance(shape, Text | Prop):
            terrain.paint(picture, shape, frame, remember=False)
    if scene.ruler:
        _rule(picture, frame)
    return picture


def _rule(picture: Image.Image, frame: Frame) -> None:
    numbered = next(step for n in count() if (step := 3 * 2**n) * frame.scale >= _NUMBERS_APART * 1.2)
    ticked = max(1, numbered // 6)
    draw = ImageDraw.Draw(picture, "RGBA")

    def marks(span: int) -> list[tuple[int, int]]:
        spaced = ((inch, round(inch * frame.scale)) for inch in count(0, ticked))
        return list(takewhile(lambda mark: mark[1] <= span, spaced))

    for upright, span in ((True, frame.width), (False, frame.height)):
        for inch, offset in marks(span):
            major, half = inch % numbered == 0, 2 * inch % numbered == 0
            tick = 9 if major else 7 if half else 4
            x, y = frame.left + offset, frame.top + offset
            if upright:
                stub = (x - 1, frame.top - 2 - tick, x, frame.top - 3)
                line = (x - 1, frame.top, x, frame.top + frame.height - 1)
            else:
                stub = (frame.left - 2 - tick, y - 1, frame.left - 3, y)
                line = (frame.left, y - 1, frame.left + frame.width - 1, y)
            draw.rectangle(stub, style.MUTED if major else style.mix(style.MUTED, style.PAGE, 0.45))
            if half and 0 < offset < span:
                draw.rectangle(line, (255, 255, 255, 20 if major else 8))
            if major:
                number = sprites.words(f"{inch}" if inch or not upright else "0″", style.SMALL, style.MUTED)
                if upright:
                    paste_centred(
                        picture, number, min(x, style.WIDTH - number.width // 2 - 1), frame.top - 23
                    )
                else:
                    paste_centred(picture, number, frame.left - 11 - number.width // 2, y)
