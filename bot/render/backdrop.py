"""The ground and the fixed terrain: painted in strips as they are first seen, and kept compressed."""

import hashlib
import threading
import zlib
from collections import Counter
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image

from bot.render import palette, style, terrain
from bot.render.art.brush import tiled
from bot.render.art.textures import tile
from bot.render.floor import Box
from bot.render.frame import Frame
from bot.render.scene import Scene, Text
from bot.render.style import RGB

_CACHE_BYTES = 6 << 20
_COLOURS = 120
_STRIP = 96  # rows


class Packed(NamedTuple):
    pixels: bytes
    colours: bytes  # the commonest first


def backdrop(scene: Scene, frame: Frame, below: int) -> tuple[Image.Image, list[RGB]]:
    """A fresh picture to draw on, with `below` rows for the key, and its colours, most needed first."""
    picture = Image.new("RGB", (style.WIDTH, frame.size[1] + below), style.PAGE)
    view, name, width = frame.view, digest(scene), max(frame.width, style.WIDTH)
    start, ranks = max(0, -frame.left), Counter[RGB]()
    for number in range((view.top - frame.top) // _STRIP, (view.bottom - 1 - frame.top) // _STRIP + 1):
        pixels, colours = _packed(scene, frame, name, number)
        strip = Image.frombytes("P", (width, _STRIP), zlib.decompress(pixels, bufsize=width * _STRIP))
        strip.putpalette(colours)
        picture.paste(strip.crop((start, 0, start + style.WIDTH, _STRIP)), (0, frame.top + number * _STRIP))
        ranks.update(dict(zip(zip(*[iter(colours)] * 3, strict=True), range(_COLOURS, 0, -1), strict=False)))
    return picture, [colour for colour, _ in ranks.most_common()]


def digest(scene: Scene) -> bytes:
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
