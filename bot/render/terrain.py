"""What lies on the floor. Plain areas, discs and lines are layers of colour, painted through smooth masks."""

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache, cached
from PIL import Image, ImageChops, ImageDraw

from bot.render import style
from bot.render.art import props, relief, strokes, tokens
from bot.render.art.strokes import runs
from bot.render.frame import Frame
from bot.render.pen import Pen, fill, paste_centred
from bot.render.scene import Area, Colour, Disc, Line, Pattern, Point, Prop, Shape, Stroke, Thing

Figure: TypeAlias = Area | Disc | Line

CASUALTY = 18  # its radius
_ON = "#ffffff"
_WEIGHTS = {"thin": 2.0, "normal": 3.5, "bold": 6.0}
_CACHE_BYTES = 2 << 20
_EDGE = 2.0
_TILE = 96
_INK = "#999999"  # patterns are laid thinly, so that they stay behind the pieces
_RUN = 120  # a long stroke is masked in short runs, as one mask would be mostly empty


class Layer(NamedTuple):
    colour: Colour
    corner: tuple[int, int]
    mask: Image.Image


def _layers(figure: Figure, frame: Frame) -> list[Layer]:
    return list(_line(figure, frame) if isinstance(figure, Line) else _region(figure, frame))


def _bytes(layers: list[Layer]) -> int:
    return sum(layer.mask.width * layer.mask.height + 600 for layer in layers) + 1024


_cached_layers = cached(LRUCache(_CACHE_BYTES, _bytes), lock=threading.Lock())(_layers)


def paint(picture: Image.Image, figure: Figure, frame: Frame, *, remember: bool) -> None:
    for layer in (_cached_layers if remember else _layers)(figure, frame):
        if picture.mode == "P":
            fill(picture, layer.colour, layer.corner, layer.mask.convert("1", dither=Image.Dither.NONE))
        else:
            picture.paste(style.rgb(layer.colour), layer.corner, layer.mask)


def paint_all(picture: Image.Image, shapes: Iterable[Shape], frame: Frame, *, remember: bool) -> None:
    """All but text, which the layout places."""
    for textured, run in groupby(
        shapes, lambda shape: isinstance(shape, Area | Disc) and bool(shape.material)
    ):
        if textured:
            regions = [shape for shape in run if isinstance(shape, Area | Disc)]
            relief.paint(picture, regions, (-frame.left, -frame.top), frame.scale)
            continue
        for shape in run:
            if isinstance(shape, Prop):
                paste_centred(picture, prop_sprite(shape, frame), *frame.pixel(shape.at))
            elif isinstance(shape, Line) and shape.stroke is not Stroke.PLAIN:
                _paint_stroke(picture, shape, frame)
            elif isinstance(shape, Area | Disc | Line):
                paint(picture, shape, frame, remember=remember)


def _paint_stroke(picture: Image.Image, line: Line, frame: Frame) -> None:
    points = [frame.pixel(point) for point in line.points]
    points = points[:1] + [end for start, end in pairwise(points) if start != end]
    if len(points) > 1 and line.stroke in strokes.FIXTURES:
        strokes.paint_fixture(ImageDraw.Draw(picture), line.stroke, points, frame.scale, line.width)
    elif len(points) > 1:
        strokes.paint(ImageDraw.Draw(picture), line.stroke, points, line.side)


def prop_sprite(prop: Prop, frame: Frame) -> Image.Image:
    if prop.thing is Thing.CASUALTY:
        return tokens.ghost(prop.side or 0, CASUALTY, prop.label[:3], fallen=True)
    radius = min(max(round(prop.radius * frame.scale), 16 if prop.label else 11), 120)
    return props.prop(prop.thing, radius, prop.label, round(prop.bearing / 5) * 5 % 360, prop.side)


def colours(figure: Figure) -> list[Colour]:
    """Those that it shows most of."""
    if isinstance(figure, Line):
        return [figure.colour]
    found = [colour for colour in (figure.fill, figure.edge) if colour]
    if figure.pattern is not Pattern.SOLID:
        found += [style.mix(figure.fill or style.RULE, _ink(figure), share) for share in (0.6, 0.3)]
    return found


def _ink(region: Area | Disc) -> Colour:
    fill = region.fill or style.RULE
    return region.ink or style.mix(fill, style.SHADOW if style.is_light(fill) else style.BRIGHT, 0.3)


def _stencil(points: Sequence[Point], pad: float, frame: Frame) -> tuple[Pen, tuple[int, int]] | None:
    """A blank mask round these points, and its corner. Nothing is painted off the board."""
    xs, ys = zip(*points, strict=True)
    shown = frame.shown
    left, top = max(shown.left, math.floor(min(xs) - pad)), max(shown.top, math.floor(min(ys) - pad))
    width = min(shown.right, math.ceil(max(xs) + pad)) - left
    height = min(shown.bottom, math.ceil(max(ys) + pad)) - top
    if width <= 0 or height <= 0:
        return None
    return Pen(width, height, (-left, -top), "L", 3 if width * height < 30_000 else 2), (left, top)


def _outline(region: Area | Disc, frame: Frame) -> list[Point]:
    if isinstance(region, Area):
        return [frame.pixel(point) for point in region.outline]
    (x, y), radius = frame.pixel(region.centre), region.radius * frame.scale
    corners = min(120, 16 + int(radius / 2))
    turns = (math.tau * corner / corners for corner in range(corners))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def _region(region: Area | Disc, frame: Frame) -> Iterator[Layer]:
    points = _outline(region, frame)
    if len(points) < 3:
        return
    patterned = region.pattern is not Pattern.SOLID
    if (region.fill or patterned) and (stencil := _stencil(points, 1, frame)):
        pen, corner = stencil
        pen.polygon(points, _ON)
        mask = pen.finish()
        if region.fill:
            yield Layer(region.fill, corner, mask)
        if patterned:
            yield Layer(_ink(region), corner, _patterned(mask, corner, region.pattern))
    if region.edge:
        for run in runs([*points, points[0]], _RUN):
            yield from _stroke(run, _EDGE, region.edge, frame)


def _line(line: Line, frame: Frame) -> Iterator[Layer]:
    points = [frame.pixel(point) for point in line.points]
    points = points[:1] + [end for start, end in pairwise(points) if start != end]
    if len(points) < 2:
        return
    width, head = _WEIGHTS[line.weight], None
    if line.arrow:
        head, points[-1] = _arrowhead(points[-2], points[-1], 11 + 2 * width)
    for run in list(runs(points, 7 + width))[::2] if line.dashed else runs(points, _RUN):
        yield from _stroke(run, width, line.colour, frame)
    if head and (stencil := _stencil(head, 1, frame)):
        stencil[0].polygon(head, _ON)
        yield Layer(line.colour, stencil[1], stencil[0].finish())


def _arrowhead(start: Point, tip: Point, size: float) -> tuple[list[Point], Point]:
    """Its outline, and where the shaft now ends."""
    span = math.dist(start, tip)
    east, south = (tip[0] - start[0]) / span, (tip[1] - start[1]) / span

    def behind(back: float, aside: float) -> Point:
        return tip[0] - back * east - aside * south, tip[1] - back * south + aside * east

    neck = behind(min(span, size * 0.7), 0)
    return [tip, behind(size, size / 2), behind(size * 0.8, 0), behind(size, -size / 2)], neck


def _stroke(run: list[Point], width: float, colour: Colour, frame: Frame) -> Iterator[Layer]:
    if stencil := _stencil(run, width / 2 + 1, frame):
        stencil[0].line(run, width, _ON)
        yield Layer(colour, stencil[1], stencil[0].finish())


def _patterned(mask: Image.Image, corner: tuple[int, int], pattern: Pattern) -> Image.Image:
    """Tiles line up across the picture, so that areas which meet show no seam."""
    tile = _tile(pattern)
    if pattern is Pattern.PLANKS and mask.width > mask.height:
        tile = tile.transpose(Image.Transpose.TRANSPOSE)  # planks lie across a deck
    sheet = Image.new("L", mask.size)
    for top in range(-(corner[1] % _TILE), mask.height, _TILE):
        for left in range(-(corner[0] % _TILE), mask.width, _TILE):
            sheet.paste(tile, (left, top))
    return ImageChops.multiply(sheet, mask)


@cache
def _tile(pattern: Pattern) -> Image.Image:
    pen, steps = Pen(_TILE, _TILE, mode="L", zoom=4), range(-_TILE, 2 * _TILE + 1, 12)
    if pattern in (Pattern.HATCH, Pattern.CROSSHATCH):
        for x in steps:
            pen.line([(x + 108, -12), (x - 12, 108)], 2, _INK)
            if pattern is Pattern.CROSSHATCH:
                pen.line([(x - 12, -12), (x + 108, 108)], 2, _INK)
    elif pattern is Pattern.DOTS:
        for row, y in enumerate(range(0, _TILE + 1, 8)):
            for x in range(row % 2 * 8, _TILE + 1, 16):
                pen.disc((x, y), 2, _INK)
    elif pattern is Pattern.WAVES:
        for row, y in enumerate(range(8, _TILE, 16)):
            for x in range(row % 2 * 24 - 48, _TILE, 48):
                pen.line([(x + n, y + 2.5 * math.sin(n * math.tau / 22)) for n in range(0, 34, 2)], 2, _INK)
    else:
        for row, y in enumerate(range(1, _TILE, 16)):
            pen.line([(-4, y), (_TILE + 4, y)], 2, _INK)
            pen.line([(9 + row * 37 % 80, y), (9 + row * 37 % 80, y + 16)], 1.5, _INK)
    return pen.finish()
