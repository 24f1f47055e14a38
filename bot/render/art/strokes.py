"""Lines that stand for something: moves, shots, plans, railings, ladders and doors. Points are in pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import ImageDraw

from bot.render.art.brush import tone
from bot.render.art.textures import SOOT, YELLOW
from bot.render.scene import Colour, Point, Stroke
from bot.render.style import BRIGHT, FIRE, GOLD, LIVERIES, RISKY, SAFE, SHADOW

DOORS = frozenset({Stroke.DOOR_SHUT, Stroke.DOOR_OPEN, Stroke.DOOR_BROKEN})
FIXTURES = DOORS | {Stroke.RAILING, Stroke.LADDER, Stroke.STAIRS}
_STEEL = "#a3adba"


def runs(points: Sequence[Point], longest: float) -> Iterator[list[Point]]:
    """A path cut into equal lengths, and the remainder."""
    run, left = [points[0]], longest
    for end in points[1:]:
        while (span := math.dist(run[-1], end)) > left:
            (x, y), share = run[-1], left / span
            cut = (x + (end[0] - x) * share, y + (end[1] - y) * share)
            yield [*run, cut]
            run, left = [cut], longest
        run.append(end)
        left -= span
    yield run


def beside(start: Point, tip: Point, *offsets: Point) -> list[Point]:
    """Points so far back from the tip of a line, and so far to its right."""
    span = math.dist(start, tip) or 1
    east, south = (tip[0] - start[0]) / span, (tip[1] - start[1]) / span
    return [
        (tip[0] - back * east - aside * south, tip[1] - back * south + aside * east)
        for back, aside in offsets
    ]


def _cased(draw: ImageDraw.ImageDraw, paths: Sequence[Sequence[Point]], colour: Colour, width: int) -> None:
    for shade, wide in ((SHADOW, width + 3), (colour, width)):
        for path in paths:
            draw.line(path, shade, wide, "curve" if 2 < len(path) < 8 else None)


def _solid(draw: ImageDraw.ImageDraw, points: Sequence[Point], colour: Colour) -> None:
    draw.line([*points, *points[:2]], SHADOW, 4)
    draw.polygon(points, colour)


def _arrow(
    draw: ImageDraw.ImageDraw, points: Sequence[Point], colour: Colour, width: int, dash: int = 0
) -> None:
    size = min(11 + 2 * width, max(10, math.dist(points[0], points[-1])))
    tip, left, neck, right = beside(
        *points[-2:], (0, 0), (size, size / 2), (size * 0.75, 0), (size, -size / 2)
    )
    shaft = [*points[:-1], neck]
    _cased(draw, list(runs(shaft, dash))[::2] if dash else [shaft], colour, width)
    _solid(draw, [tip, left, neck, right], colour)


def _burst(draw: ImageDraw.ImageDraw, at: Point, reach: float, colour: Colour) -> None:
    turns = ((step * math.pi / 7, reach * (1, 0.45)[step % 2]) for step in range(14))
    _solid(
        draw, [(at[0] + far * math.sin(turn), at[1] - far * math.cos(turn)) for turn, far in turns], colour
    )


def paint(draw: ImageDraw.ImageDraw, stroke: Stroke, points: Sequence[Point], side: int | None) -> None:
    start, tip = points[-2:]
    match stroke:
        case Stroke.MOVE:
            colour = _STEEL if side is None else LIVERIES[side].trim
            _arrow(draw, points, colour, 4)
            draw.circle(points[0], 6, SHADOW, colour, 2)
        case Stroke.HIT if len(points) > 2:
            _cased(draw, [points], FIRE, 4)
            _burst(draw, beside(start, tip, (2, 0))[0], 11, GOLD)
        case Stroke.HIT:  # a tracer that widens to its target
            _solid(
                draw, [*beside(tip, start, (0, 1), (0, -1)), *beside(start, tip, (6, 3.5), (6, -3.5))], FIRE
            )
            draw.line([start, tip], GOLD, 2)
            _burst(draw, beside(start, tip, (5, 0))[0], 14, GOLD)
        case Stroke.MISS:
            _cased(draw, list(runs(points, 10))[::2], FIRE, 3)
            draw.circle(beside(start, tip, (6, 0))[0], 6, SHADOW, FIRE, 2)
        case Stroke.PLANNED_MOVE:
            _arrow(draw, points, SAFE, 4, 11)
        case Stroke.PLANNED_SHOT:
            _cased(draw, list(runs(points, 4))[::3], GOLD, 4)
            x, y = beside(start, tip, (9, 0))[0]
            draw.circle((x, y), 9, SHADOW, GOLD, 2)
            draw.circle((x, y), 2, GOLD)
        case Stroke.THREAT:
            _arrow(draw, points, RISKY, 2, 7)


def paint_fixture(
    draw: ImageDraw.ImageDraw, stroke: Stroke, points: Sequence[Point], scale: float, width: float
) -> None:
    start, end = points[0], points[-1]
    span, half = math.dist(start, end), max(7, 0.36 * scale)

    def slab(near: float, far: float, wide: float) -> list[Point]:
        return beside(end, start, (near, wide), (far, wide), (far, -wide), (near, -wide))

    match stroke:
        case Stroke.RAILING:
            _cased(draw, [points], YELLOW, 3)
            for a, b in pairwise(points):
                posts = max(1, round(math.dist(a, b) / scale))
                for x, y in beside(b, a, *((math.dist(a, b) * post / posts, 0) for post in range(posts + 1))):
                    draw.rectangle((x - 3, y - 3, x + 3, y + 3), YELLOW, SHADOW)
        case Stroke.LADDER:
            draw.polygon(slab(0, span, half), SOOT)
            rungs = [slab(along, along, half)[1:3] for along in range(3, round(span), 8)]
            _cased(draw, [slab(0, span, half)[:2], slab(0, span, half)[2:]], BRIGHT, 2)
            for rung in rungs:
                draw.line(rung, BRIGHT, 2)
        case Stroke.STAIRS:
            steps = max(3, round(span / max(8, 0.35 * scale)))
            for step in range(steps):
                tread = slab(span * step / steps, span * (step + 1) / steps, width * scale / 2)
                draw.polygon(tread, tone(_STEEL, round(3 * step / steps) - 2.5), SOOT)
        case Stroke.DOOR_SHUT:
            _solid(draw, slab(0, span, 5), "#d8432f")
            for along in range(8, round(span) - 8, 14):
                draw.line(beside(end, start, (along, 4), (along + 6, -4)), BRIGHT, 3)
        case Stroke.DOOR_OPEN:
            for near, far in ((0, span / 8), (span * 7 / 8, span)):
                _solid(draw, slab(near, far, 5), "#7dee8f")
        case Stroke.DOOR_BROKEN:
            for post, other in ((start, end), (end, start)):
                torn = beside(other, post, (0, 5), (span / 5, 9), (span / 8, 2), (span / 3.5, -2), (0, -5))
                _solid(draw, torn, _STEEL)
