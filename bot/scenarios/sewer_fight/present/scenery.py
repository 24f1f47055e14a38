"""What never changes in a game's picture: pipes, rooms, entries, manholes and their names."""

import math
from dataclasses import dataclass
from functools import lru_cache

from shapely import LineString, Polygon, box, unary_union
from shapely.geometry.base import BaseGeometry

from bot.render.lettering import or_else
from bot.render.scene import Area, Disc, Line, Material, Point, Prop, Shape, Text, Thing
from bot.scenarios.sewer_fight.board.ranks import Tunnels, tunnels_of
from bot.scenarios.sewer_fight.board.sewer_map import PIPE_WIDTH, Pipe, Sewer, block, heading, shifted
from bot.scenarios.sewer_fight.model.themes import theme_of
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS

LIGHT, PLATE = "#f4f1e8", "#12151a"
_GREY = "#a3adba"
_MARGIN = 3
_NARROWEST = 30
_DEPTH = -0.45
_LETTER, _LINE = (
    0.0135,
    0.028,
)  # the width and the height of small lettering, as shares of the picture's width
_SHARES = (0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9)


@dataclass(frozen=True)
class Scenery:
    width: float
    height: float
    shapes: tuple[Shape, ...]
    signs: dict[int, Point]  # by site, a free place for a station's name
    fixtures: dict[int, list[Shape]]  # by rank, the manhole and the entry there


def pipe_outline(pipe: Pipe) -> tuple[Point, ...]:
    square = 0 in pipe.heading
    return block(pipe.start, pipe.end, overhang=PIPE_WIDTH / 2 if square else 0.5)


def room_outline(tunnels: Tunnels, site: int) -> tuple[Point, ...]:
    room = tunnels.rooms[site]
    return block(tunnels.points[room[0]], tunnels.points[room[-1]], overhang=0.5)


def bearing(way: Point) -> int:
    return round(math.degrees(math.atan2(way[0], -way[1]))) % 360


def _pipe_name(pipe: Pipe, name: str, others: BaseGeometry, width: float) -> Text:
    """As on a street map: along the pipe, on the rock beside it or, failing that, on its floor."""
    (x, y), length = pipe.heading, math.dist(pipe.start, pipe.end)
    half, out = len(name) * _LETTER * width / 2, PIPE_WIDTH / 2 + 0.45 + _LINE * width / 2
    middles = [shifted(pipe.start, (x, y), share * length) for share in _SHARES]
    ways = sorted([(y, -x), (-y, x)], key=lambda way: way[::-1])

    def is_clear(at: Point) -> bool:
        return not others.intersects(LineString([shifted(at, (x, y), end) for end in (-half, half)]))

    beside = [shifted(middle, way, out) for middle in middles for way in ways]
    first, *rest = [at for at in beside + middles if is_clear(at)] or middles
    turn = (bearing((x, y)) % 180 - 90) if x else -90
    return Text(first, name, _GREY, "small", elsewhere=tuple(rest), turn=turn)


def _sign(tunnels: Tunnels, site: int, taken: BaseGeometry, width: float) -> Point:
    """Behind the room or beside it, wherever there is most rock."""
    first, last = (tunnels.points[tunnels.rooms[site][n]] for n in (0, -1))
    (x, y), half = heading(first, last), (6 * _LETTER * width, 0.7 * _LINE * width)
    middle = shifted(first, (x, y), math.dist(first, last) / 2)
    spots = [
        shifted(middle, way, reach + 0.4 + abs(way[0]) * half[0] + abs(way[1]) * half[1])
        for way, reach in (((x, y), 2), ((y, -x), 1.5), ((-y, x), 1.5))
    ]
    return min(spots, key=lambda at: round(_around(at, half).intersection(taken).area, 1))


def _around(at: Point, half: Point) -> Polygon:
    return box(at[0] - half[0], at[1] - half[1], at[0] + half[0], at[1] + half[1])


def _fixtures(tunnels: Tunnels) -> dict[int, list[Shape]]:
    found: dict[int, list[Shape]] = {
        rank: [Prop(tunnels.points[rank], Thing.MANHOLE, 1.05)] for rank in tunnels.manholes
    }
    for side, rank in enumerate(tunnels.entries):
        way = bearing(heading(tunnels.points[rank], tunnels.points[tunnels.neighbours[rank][0]]))
        found.setdefault(rank, []).append(
            Prop(tunnels.points[rank], Thing.ENTRY, 1.3, SIDE_LETTERS[side], way, side)
        )
    return found


@lru_cache(maxsize=64)
def scenery_of(sewer: Sewer, sites: tuple[int, ...], theme: str) -> Scenery:
    tunnels, look = tunnels_of(sewer), theme_of(theme)
    colours, lining = look.colours, Material[look.pipes.upper()]
    pipes = [pipe_outline(pipe) for pipe in sewer.pipes]
    rooms = [room_outline(tunnels, site) for site in sites]
    corners = [corner for outline in pipes + rooms for corner in outline]
    width = max(_NARROWEST, max(x for x, _ in corners) + min(_MARGIN, max(0.5, min(x for x, _ in corners))))
    height = max(y for _, y in corners) + _MARGIN - 1
    shapes: list[Shape] = [
        Area(outline, colours.floor, colours.wall, ink=colours.foam, material=lining, height=_DEPTH, flow=way)
        for outline, way in zip(pipes, (bearing(pipe.heading) % 180 for pipe in sewer.pipes), strict=True)
    ]
    shapes += [Area(outline, colours.room, material=Material.TILES, height=_DEPTH) for outline in rooms]
    # A room may back onto another pipe, so its three walls are drawn whatever lies beyond them.
    shapes += [Line(outline, colours.wall, "bold") for outline in rooms]
    shapes += [Disc(tunnels.points[rank], 2.9, None, material=Material.LIGHT) for rank in tunnels.manholes]
    shapes += [Prop(tunnels.points[tunnels.rooms[site][-1]], Thing.WHEEL, 0.62) for site in sites]
    fixtures = _fixtures(tunnels)
    shapes += [shape for here in fixtures.values() for shape in here]

    dug = [Polygon(outline).buffer(0.6, join_style="mitre") for outline in pipes + rooms]
    for number, pipe in enumerate(sewer.pipes):
        others = unary_union(
            [*dug[:number], *dug[number + 1 :], box(0, 0, width, height).exterior.buffer(0.3)]
        )
        shapes.append(_pipe_name(pipe, or_else(pipe.name, f"Pipe {number + 1}"), others, width))
    signs = {site: _sign(tunnels, site, unary_union(dug), width) for site in sites}
    return Scenery(width, height, tuple(shapes), signs, fixtures)
