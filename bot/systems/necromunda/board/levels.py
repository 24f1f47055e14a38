"""The floors of a board: how high each point is, where the edges are, and what lies along a line.

A point has one floor, the highest that lies over it. All of this depends on the map alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from bot.systems.necromunda.model.geometry import TOLERANCE, Point, gap_between, share_along
from bot.systems.necromunda.model.roster import Frozen

if TYPE_CHECKING:
    from bot.systems.necromunda.board.terrain import TerrainPiece

Box: TypeAlias = tuple[float, float, float, float]  # west, north, east, south
Way: TypeAlias = Literal["north", "east", "south", "west"]

STEP = 0.5  # a change of level up to this is only a step
FEET, WAIST, HEAD = 0.0, 0.75, 1.5  # of a fighter, above its floor; it looks from its head
BY_THE_EDGE = 0.5  # a base this near an edge takes the ledge check
WAYS: dict[Way, Point] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_HAIR = 1e-4


def inside(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def within(box: Box, bounds: Box) -> bool:
    return inside(bounds, box[:2]) and inside(bounds, box[2:])


def overlap(first: Box, second: Box) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def passing(box: Box, start: Point, end: Point) -> tuple[float, float] | None:
    """The shares of the way from start to end at which the line enters the box and leaves it."""
    (west, north, east, south), (x, y), (to_x, to_y) = box, start, end
    # Written out for speed: every route and line of sight comes through here.
    if (y < north and to_y < north) or (y > south and to_y > south):
        return None
    if (x < west and to_x < west) or (x > east and to_x > east):
        return None
    enters, leaves = 0.0, 1.0
    if dx := to_x - x:
        first, second = (west - x) / dx, (east - x) / dx
        if dx < 0:
            first, second = second, first
        enters, leaves = first if first > 0 else 0, second if second < 1 else 1
    if dy := to_y - y:
        first, second = (north - y) / dy, (south - y) / dy
        if dy < 0:
            first, second = second, first
        enters, leaves = first if first > enters else enters, second if second < leaves else leaves
    return (enters, leaves) if enters <= leaves else None


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Floor(NamedTuple):
    """The top of a platform, a gantry or a flight of stairs."""

    name: str
    box: Box
    top: float
    railings: tuple[Way, ...] = ()
    up: Way | None = None  # of stairs
    foot: float = 0  # the height that they rise from

    def at(self, point: Point) -> float:
        if not self.up:
            return self.top
        axis = self.up in ("north", "south")
        share = (point[axis] - self.box[axis]) / (self.box[axis + 2] - self.box[axis])
        return self.foot + (self.top - self.foot) * (share if self.up in ("east", "south") else 1 - share)

    def side(self, way: Way) -> tuple[Point, Point]:
        west, north, east, south = self.box
        if way in ("north", "south"):
            y = north if way == "north" else south
            return (west, y), (east, y)
        x = west if way == "west" else east
        return (x, north), (x, south)

    def beyond(self, way: Way, length: float = _HAIR) -> Point:
        """This far outside the middle of a side."""
        return _shifted(between(*self.side(way), 0.5), way, length)


class Edge(NamedTuple):
    """A stretch where a floor ends, more than a step above the next. `start` is its north or west end."""

    start: Point
    end: Point
    faces: Way
    top: float
    railed: bool

    def nearest(self, point: Point) -> Point:
        (west, north), (east, south) = self.start, self.end
        return min(max(point[0], west), east), min(max(point[1], north), south)

    def beyond(self, point: Point, length: float) -> Point:
        """This far out from its nearest part."""
        return _shifted(self.nearest(point), self.faces, length)


class Block(NamedTuple):
    """The space that a piece fills, for sight."""

    box: Box
    bottom: float
    top: float
    stairs: Floor | None = None

    def hides(self, eye: Point, eye_floor: float, mark: Point, mark_floor: float) -> set[float]:
        """Which of FEET, WAIST and HEAD of a fighter at the mark it hides from one at the eye."""
        if not (span := passing(self.box, eye, mark)):
            return set()
        first, last = span
        near = far = self.top
        if self.stairs:
            near, far = (self.stairs.at(between(eye, mark, share)) for share in span)
        hidden, start = set(), eye_floor + HEAD
        for part in (FEET, WAIST, HEAD):
            rise = mark_floor + part - start
            enters, leaves = start + rise * first, start + rise * last
            if (enters < near - _HAIR or leaves < far - _HAIR) and max(enters, leaves) >= self.bottom:
                hidden.add(part)
        return hidden


class Crossing(NamedTuple):
    """Where a line goes up or down by more than a step."""

    along: float  # inches from the line's start
    at: Point
    before: float
    after: float
    ladder: bool


class Levels(Frozen):
    floors: tuple[Floor, ...] = ()
    ladders: tuple[Box, ...] = ()
    edges: tuple[Edge, ...] = ()

    def floor_at(self, point: Point) -> float:
        (x, y), highest = point, 0.0
        for floor in self.floors:
            box = floor[1]
            if box[1] <= y <= box[3] and box[0] <= x <= box[2]:
                highest = max(highest, floor.at(point))
        return highest

    def gap(self, first: Point, second: Point, radii: float = 0) -> float:
        """Between two spots, or two bases with these radii in all, each on its floor."""
        rise = self.floor_at(first) - self.floor_at(second) if self.floors else 0
        return gap_between(first, second, radii, rise)

    def floor_under(self, point: Point) -> Floor | None:
        over = (floor for floor in self.floors if inside(floor.box, point))
        return max(over, key=lambda floor: floor.at(point), default=None)

    def crossings(self, start: Point, end: Point) -> list[Crossing]:
        """In order from the start."""
        spans = [(*span, floor) for floor in self.floors if (span := passing(floor[1], start, end))]
        found: list[Crossing] = []
        length = dist(start, end)
        hair, last = _HAIR / (length or 1), -1.0
        for share in sorted([share for span in spans for share in span[:2] if 0 < share < 1]):
            if share - last < 2 * hair:
                continue  # the same edge, of two floors that meet
            at, last, before, after = between(start, end, share), share, 0.0, 0.0
            for enters, leaves, floor in spans:
                if enters <= share - hair <= leaves:
                    before = max(before, floor.at(at))
                if enters <= share + hair <= leaves:
                    after = max(after, floor.at(at))
            if abs(after - before) > STEP + TOLERANCE:
                ladder = any(inside(box, at) for box in self.ladders)
                found.append(Crossing(share * length, at, before, after, ladder))
        return found

    def rise_from_line(self, point: Point, start: Point, end: Point) -> float:
        """How far a spot's floor is above the line between two others' floors, where that passes it."""
        if not self.floors:
            return 0
        first, last = self.floor_at(start), self.floor_at(end)
        return self.floor_at(point) - first - (last - first) * share_along(point, start, end)

    def drop_near(self, point: Point, reach: float) -> Edge | None:
        """The nearest edge within reach that one could fall from. Of two as near, an open one."""
        if not (floor := self.floor_at(point)):
            return None
        near = [
            (round(gap, 2), edge.railed, edge)
            for edge in self.edges
            if (gap := dist(point, edge.nearest(point))) <= reach
            and self.floor_at(edge.beyond(point, _HAIR)) < floor - STEP
        ]
        return min(near)[2] if near else None


FLAT = Levels()


def levels_of(pieces: Sequence["TerrainPiece"], size: Point) -> Levels:
    decks = Levels(
        floors=tuple(Floor(p.name, p.bounds, p.height, p.railings) for p in pieces if p.raised and not p.up)
    )
    flights = (Floor(p.name, p.bounds, p.height, tuple(WAYS), p.up) for p in pieces if p.up)
    stairs = [
        each._replace(foot=decks.floor_at(each.beyond(opposite(each.up)))) for each in flights if each.up
    ]
    levels = Levels(floors=(*decks.floors, *stairs))
    if not levels.floors:
        return FLAT
    ladders = tuple(piece.bounds for piece in pieces if piece.kind == "ladder")
    sides = ((floor, way) for floor in levels.floors for way in WAYS)
    inland = (side for side in sides if inside((0, 0, *size), side[0].beyond(side[1])))
    edges = tuple(edge for floor, way in inland for edge in _edges(levels, floor, way))
    return Levels(floors=levels.floors, ladders=ladders, edges=edges)


def opposite(way: Way) -> Way:
    ways = list(WAYS)
    return ways[ways.index(way) - 2]


def _shifted(point: Point, way: Way, length: float) -> Point:
    return point[0] + WAYS[way][0] * length, point[1] + WAYS[way][1] * length


def _edges(levels: Levels, floor: Floor, way: Way) -> Iterator[Edge]:
    """The parts of this side that have a drop beyond them."""
    start, end = floor.side(way)

    def drops(first: float, second: float) -> bool:
        middle = between(start, end, (first + second) / 2)
        within, beyond = (levels.floor_at(_shifted(middle, way, n)) for n in (-_HAIR, _HAIR))
        return within < floor.at(middle) + TOLERANCE and within - beyond > STEP + TOLERANCE

    cuts = {0.0, 1.0, *_cuts(levels.floors, start, end)}
    parts: list[tuple[float, float]] = []
    for first, second in pairwise(sorted(cuts)):
        if second - first > _HAIR and drops(first, second):
            joins = parts and first - parts[-1][1] <= _HAIR
            parts.append((parts.pop()[0] if joins else first, second))
    for first, second in parts:
        yield Edge(
            between(start, end, first), between(start, end, second), way, floor.top, way in floor.railings
        )


def _cuts(floors: Iterable[Floor], start: Point, end: Point) -> Iterator[float]:
    """Where the drop beside a side may change: at another floor's corner, or at each step of stairs."""
    for floor in floors:
        west, north, east, south = floor.box
        if span := passing((west - _HAIR, north - _HAIR, east + _HAIR, south + _HAIR), start, end):
            steps = max(1, round((floor.top - floor.foot) / STEP)) if floor.up else 1
            yield from (span[0] + (span[1] - span[0]) * n / steps for n in range(steps + 1))
