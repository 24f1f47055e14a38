"""The ground and the fixed terrain: painted in strips as they are first seen, and kept compressed."""

import hashlib
import threading
import zlib
from itertools import chain, zip_longest
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image

from bot.render import palette, style, terrain
from bot.render.art.brush import tiled
from bot.render.art.textures import tile
from bot.render.floor import Box
from bot.render.frame import Frame
from bot.render.scene import Scene, Text

_CACHE_BYTES = 6 << 20
_COLOURS, _MOST_COLOURS = 56, 165  # in a strip, and in the picture once all are laid
_STRIP = 96  # rows


class Packed(NamedTuple):
    pixels: bytes
    colours: bytes  # the commonest first


def canvas(scene: Scene, frame: Frame, below: int) -> Image.Image:
    """A fresh picture to draw on, with `below` rows for the key."""
    view, name, width = frame.view, _digest(scene), max(frame.width, style.WIDTH)
    numbers = range((view.top - frame.top) // _STRIP, (view.bottom - 1 - frame.top) // _STRIP + 1)
    strips = [_packed(scene, frame, name, number) for number in numbers]
    picture = palette.canvas(style.WIDTH, view.bottom + below)
    # Each strip's commonest colour, then each one's second, and so on, for as long as there is room.
    own = [list(zip(*[iter(strip.colours)] * 3, strict=True)) for strip in strips]
    ranked = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*own)))))
    index = dict(zip(ranked, palette.indexes(picture, ranked, _MOST_COLOURS), strict=True))
    for number, strip, colours in zip(numbers, strips, own, strict=True):
        table = bytes([index[colour] for colour in colours]).ljust(256, b"\0")
        pixels = zlib.decompress(strip.pixels, bufsize=width * _STRIP).translate(table)
        rows = Image.frombuffer("P", (width, _STRIP), pixels, "raw", "P", 0, 1)
        picture.paste(rows, (min(0, frame.left), frame.top + number * _STRIP))
    return picture


def _digest(scene: Scene) -> bytes:
    """Stands for the backdrop in a cache, which then does not keep every game's shapes alive."""
    shapes = [shape for shape in scene.backdrop if not isinstance(shape, Text)]
    look = scene.width, scene.height, scene.ground, scene.material, scene.ruler, shapes
    return hashlib.sha256(repr(look).encode()).digest()


@cached(
    LRUCache(_CACHE_BYTES, lambda packed: len(packed.pixels) + 1024),
    lambda scene, frame, name, number: (name, frame.scale, number),
    threading.Lock(),
)
def _packed(scene: Scene, frame: Frame, name: bytes, number: int) -> Packed:
    picture = _draw(scene, frame, number * _STRIP)
    sample = picture.resize((picture.width // 2, _STRIP // 2), Image.Resampling.NEAREST)
    small = palette.indexed(picture, palette.commonest(sample, _COLOURS))
    return Packed(zlib.compress(small.tobytes(), 4), bytes(small.getpalette() or ()))


def _draw(scene: Scene, frame: Frame, top: int) -> Image.Image:
    width = max(frame.width, style.WIDTH)
    left = (width - frame.width + 1) // 2
    picture = Image.new("RGB", (width, _STRIP), scene.ground)
    if scene.material:
        ground = tile(scene.material, scene.ground, frame.scale)
        picture.paste(tiled(ground, (-left, top, width - left, top + _STRIP)))
    strip = Frame(left, -top, frame.width, frame.height, frame.scale, Box(0, 0, width, _STRIP))
    terrain.paint_all(picture, scene.backdrop, strip, remember=False)
    for edge, end in ((0, left), (left + frame.width, width)):
        picture.paste(style.PAGE, (edge, 0, end, _STRIP))
    return picture
