"""A board's terrain as Shapely sees it. Fighters play no part here, so all of it can be cached.

Games share it across threads, which is why no geometry is prepared: prepared ones are not thread-safe.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import dist, hypot
from operator import not_
from typing import Annotated, Literal, NamedTuple, Self

import shapely
from pydantic import Field, model_validator
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from bot.systems.necromunda.board.climbing import Agility, level_changes
from bot.systems.necromunda.board.levels import (
    HEAD,
    STEP,
    WAIST,
    Block,
    Crossing,
    Way,
    inside,
    levels_of,
    opposite,
)
from bot.systems.necromunda.board.outlines import Outline, Outlines, rectangles
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, ahead, rounded
from bot.systems.necromunda.model.roster import Frozen

Extent = Annotated[float, Field(ge=0.2, le=60)]
MOST_HEIGHT = 12
_OBSTACLE = 2  # the most that one is high or thick, and the least that solid terrain is high
_NARROWEST = 2  # of a floor, so that the largest base fits
_DECK = 0.25  # the thickness of a gantry
_CLEARANCE = 0.04  # between a base and what it walks round
_OCTAGON = 1.09  # an octagon this much wider than a circle clears it


class Cover(IntEnum):
    NONE = 0
    PARTIAL = 1
    FULL = 2
    BLOCKED = 3


_COVER = {"partial": Cover.PARTIAL, "full": Cover.FULL, "solid": Cover.BLOCKED}


class TerrainPiece(Frozen):
    """A rectangle. Partial and full cover are obstacles; solid terrain blocks sight and movement.

    Platforms, gantries and stairs are floors, whose height is from the ground. The rest stand on a floor.
    """

    name: Annotated[str, Field(min_length=1, max_length=24)]
    kind: Literal[
        "partial", "full", "solid", "difficult", "dangerous", "platform", "gantry", "stairs", "ladder"
    ]
    at: Point  # its centre
    size: tuple[Extent, Extent]  # west to east, north to south
    height: Annotated[float, Field(gt=0, le=MOST_HEIGHT)] = 1  # also what an obstacle costs to cross
    railings: Annotated[tuple[Way, ...], Field(max_length=4, exclude_if=not_)] = ()
    up: Annotated[Way | None, Field(exclude_if=not_)] = None  # the way that stairs rise

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        if self.low and min(self.size) > _OBSTACLE:
            raise ValueError(f'{self.name} is over 2" thick, so it must be solid')
        if self.height > _OBSTACLE and not (self.raised or self.kind == "solid"):
            raise ValueError(f'{self.name} is over 2" high, which only solid terrain and floors may be')
        if self.raised and min(self.size) < _NARROWEST:
            raise ValueError(f'{self.name} must be at least {_NARROWEST}" each way, to hold a fighter')
        if self.raised and self.height < STEP:
            raise ValueError(f'{self.name} must be at least {STEP}" high')
        if self.railings and self.kind not in ("platform", "gantry"):
            raise ValueError(f"{self.name} has railings, which only a platform or a gantry may list")
        if bool(self.up) != (self.kind == "stairs"):
            raise ValueError(
                f"{self.name}: stairs need `up`, the way that they rise, and nothing else has it"
            )
        return self

    @property
    def raised(self) -> bool:
        """Whether it is a floor."""
        return self.kind in ("platform", "gantry", "stairs")

    @property
    def low(self) -> bool:
        return self.kind in ("partial", "full")

    @property
    def cover(self) -> Cover:
        return _COVER.get(self.kind, Cover.NONE)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        (x, y), (width, depth) = self.at, self.size
        return x - width / 2, y - depth / 2, x + width / 2, y + depth / 2

    def shape(self) -> Polygon:
        return shapely.box(*self.bounds)

    def gap(self, point: Point) -> float:
        (x, y), (width, depth) = self.at, self.size
        return hypot(max(0, abs(point[0] - x) - width / 2), max(0, abs(point[1] - y) - depth / 2))


class Leg(NamedTuple):
    """A straight stretch of a move."""

    cost: float
    water: float = 0  # how much of it is over water
    dangerous: bool = False
    crossings: tuple[Crossing, ...] = ()  # which are not in an area's cost, since that depends on the fighter


class CoverSpot(NamedTuple):
    """A spot against a piece of cover."""

    at: Point
    piece: TerrainPiece
    inwards: Point  # a unit step towards the piece

    def hides_from(self, threat: Point) -> bool:
        dx, dy = threat[0] - self.at[0], threat[1] - self.at[1]
        return dx * self.inwards[0] + dy * self.inwards[1] > 0.6 * hypot(dx, dy)


class Battlefield:
    def __init__(self, size: Point, pieces: Sequence[TerrainPiece], water: BaseGeometry) -> None:
        self.size, self.pieces, self.water = size, tuple(pieces), water
        self._water_boxes = rectangles(water)
        self.levels = levels_of(pieces, size)
        self.floor_at = lru_cache(maxsize=4096)(self.levels.floor_at)
        self.raised = [piece for piece in pieces if piece.raised]
        self.screens = [piece for piece in pieces if piece.cover]
        self._blocks = Outlines([Outline(p.bounds, (p, self._block(p))) for p in self.screens + self.raised])
        self.cover_from = lru_cache(maxsize=2048)(self._cover_from)
        self._areas: dict[tuple[float, bool], WalkableArea] = {}

    def _block(self, piece: TerrainPiece) -> Block:
        if piece.raised:
            stairs = next((f for f in self.levels.floors if f.up and f.box == piece.bounds), None)
            return Block(
                piece.bounds, piece.height - _DECK if piece.kind == "gantry" else 0, piece.height, stairs
            )
        floor = self.floor_at(piece.at)
        return Block(
            piece.bounds, floor, floor + (piece.height if piece.low else max(piece.height, _OBSTACLE))
        )

    def area_for(self, radius: float, boat: bool = False) -> "WalkableArea":
        if (radius, boat) not in self._areas:
            self._areas[radius, boat] = WalkableArea(self, radius, Polygon() if boat else self.water)
        return self._areas[radius, boat]

    def wet(self, point: Point) -> bool:
        near = any(inside(box, point) for box in self._water_boxes)
        return near and bool(shapely.contains_xy(self.water, *point))

    def holds(self, point: Point, radius: float = 0) -> bool:
        edge = radius - TOLERANCE
        return edge <= point[0] <= self.size[0] - edge and edge <= point[1] <= self.size[1] - edge

    def _cover_from(self, eye: Point, mark: Point, near: float = -1) -> Cover:
        """The cover of a fighter at the mark from one at the eye, who fires over low pieces this `near`.

        On one floor a piece gives its class. Between floors, it goes by how much of the fighter is hidden.
        """
        best, hidden = Cover.NONE, set[float]()
        here, there = self.floor_at(eye), self.floor_at(mark)
        for (piece, block), _ in self._blocks.crossed(eye, mark):
            cover = _COVER.get(piece.kind)
            if best >= (cover or Cover.BLOCKED):
                continue
            low = cover and cover < Cover.BLOCKED
            if low and here == block.bottom and piece.gap(eye) <= near:
                continue
            if not cover or not here == there == block.bottom:
                if not (parts := block.hides(eye, here, mark, there)):
                    continue
                if not low:
                    hidden |= parts
                    cover = Cover(len(hidden))
                elif WAIST not in parts:
                    cover = Cover.PARTIAL
            best = max(best, cover or best)
        return best

    def screening(self, lines: Sequence[tuple[Point, Point]], near: float = -1) -> list[Cover]:
        return [self.cover_from(eye, mark, near) for eye, mark in lines]


class WalkableArea:
    """Where the centre of a base of one size can go."""

    def __init__(self, field: Battlefield, radius: float, water: BaseGeometry) -> None:
        self._field, self._radius, self.levels = field, radius, field.levels
        self._water, self._dry = water, water.is_empty
        self._open_water = water.buffer(-0.005, join_style="mitre")  # its very edge is ground
        margin = radius - 2 * TOLERANCE
        # Each piece as the centre of the base meets it.
        self._pieces = [piece for piece in field.pieces if piece.kind != "ladder"]
        self._grown = [
            p.shape().buffer(margin, quad_segs=4) if p.cover or p.raised else p.shape() for p in self._pieces
        ]
        # A base must be clear of cover, and lie on one floor.
        edges = field.levels.edges
        self._standing_bars = field.screens + [
            min(field.raised, key=lambda p: (p.height != edge.top, p.gap(edge.start) + p.gap(edge.end)))
            for edge in edges
        ]
        bars = [p.shape() for p in field.screens] + [shapely.LineString(edge[:2]) for edge in edges]
        self._no_standing = shapely.buffer(bars, radius - TOLERANCE, quad_segs=16)
        self._standing_boxes = [bar.bounds for bar in self._no_standing]
        outlines: list[Outline[TerrainPiece | None]] = [
            Outline.around(piece.bounds, margin * bool(piece.cover or piece.raised), grown, piece)
            for piece, grown in zip(self._pieces, self._grown, strict=True)
        ]
        outlines += (Outline(box, None) for box in rectangles(self._open_water))
        self._outlines = Outlines(outlines)
        self._solid = {number for number, piece in enumerate(self._pieces) if piece.kind == "solid"}
        self.leg = lru_cache(maxsize=2048)(self._leg)
        self.detours_to = lru_cache(maxsize=256)(self._detours_to)
        self._detours_by_corner = cache(self._detours)
        self.land = lru_cache(maxsize=256)(self._land)
        self.way_round = lru_cache(maxsize=256)(self._way_round)
        self.ground_within = lru_cache(maxsize=64)(self._ground_within)
        self.nearest_ground = lru_cache(maxsize=256)(self._nearest_ground)

    def wet(self, point: Point) -> bool:
        return not self._dry and self._field.wet(point)

    def in_the_way(self, point: Point) -> TerrainPiece | None:
        """The cover that a base here would overlap, or the floor whose edge it would."""
        x, y = point
        for number, (west, north, east, south) in enumerate(self._standing_boxes):
            if north < y < south and west < x < east and shapely.contains_xy(self._no_standing[number], x, y):
                return self._standing_bars[number]
        return None

    def can_stand(self, point: Point) -> bool:
        return self._field.holds(point, self._radius) and not self.in_the_way(point) and not self.wet(point)

    def _leg(self, start: Point, end: Point) -> Leg | None:
        """None if solid terrain is in the way."""
        length = cost = dist(start, end)
        water, dangerous = 0.0, False
        if not cost:
            return Leg(cost)
        tallest = 0.0  # of the floors that the base touches, as seen from above
        for piece, (enters, leaves) in self._outlines.crossed(start, end):
            if piece is None:
                water += length * (leaves - enters)
            elif piece.kind == "solid":
                return None
            elif piece.raised:
                tallest = max(tallest, STEP if piece.up else piece.height)
            else:
                cost += piece.height if piece.low else length * (leaves - enters)
                dangerous |= piece.kind == "dangerous" and leaves > enters
        if not tallest:
            return Leg(cost, water, dangerous)
        crossings, floor_at = tuple(self._field.levels.crossings(start, end)), self._field.floor_at
        highest = max(floor_at(start), floor_at(end), *(crossing.after for crossing in crossings))
        return None if tallest > highest + HEAD else Leg(cost, water, dangerous, crossings)

    def tunnel(self, start: Point, end: Point) -> Leg | None:
        """Straight under any walls, but under no water and no raised floor."""
        crossed = (piece for piece, _ in self._outlines.crossed(start, end))
        return Leg(dist(start, end)) if all(piece and not piece.raised for piece in crossed) else None

    @cached_property
    def landings(self) -> list[tuple[Point, Point]]:
        """Where a base stands at the foot of each ladder and flight of stairs, and where at its head."""
        levels, clear = self._field.levels, self._radius + TOLERANCE
        found = [(f.beyond(opposite(f.up), _CLEARANCE), f.beyond(f.up, clear)) for f in levels.floors if f.up]
        for box in levels.ladders:
            middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
            edges = (edge for edge in levels.edges if inside(box, edge.nearest(middle)))
            found += [(edge.beyond(middle, clear), edge.beyond(middle, -clear)) for edge in edges]
        ends = [(rounded(*foot), rounded(*head)) for foot, head in found]
        return [pair for pair in ends if all(map(self.can_stand, pair))]

    @cached_property
    def corners(self) -> list[Point]:
        """Where a shortest route may bend."""
        shapes = [piece.shape() for piece in self._pieces] + [self._water]
        around = shapely.buffer(shapes, self._radius + _CLEARANCE, join_style="mitre")
        points = dict.fromkeys(rounded(x, y) for x, y in shapely.get_coordinates(around).tolist())
        points |= dict.fromkeys(end for pair in self.landings for end in pair)
        return [point for point in points if self.can_stand(point)]

    @cached_property
    def _hops(self) -> dict[Point, dict[Point, float]]:
        """What it costs to walk straight from corner to corner."""
        hops: dict[Point, dict[Point, float]] = {corner: {} for corner in self.corners}
        if not (pairs := list(combinations(self.corners, 2))):
            return hops
        # Most pairs have a wall or deep water between them, and one query finds them all.
        barriers = [self._open_water.buffer(-_CLEARANCE), *(self._grown[number] for number in self._solid)]
        barred = set(STRtree(shapely.linestrings(pairs)).query(barriers, "intersects")[1].tolist())
        for number, (first, second) in enumerate(pairs):
            if number not in barred and (leg := self._leg(first, second)) and not leg.water:
                hops[first][second] = hops[second][first] = leg.cost + sum(
                    change.cost for change in level_changes(leg.crossings, Agility())
                )
        return hops

    def _detours(self, corner: Point) -> dict[Point, float]:
        """From each corner that can walk to this one, how much longer that is than a straight line."""
        found: dict[Point, float] = {}
        queue = [(0.0, corner)]
        while queue:
            cost, point = heappop(queue)
            if point not in found:
                found[point] = cost - dist(point, corner)
                for onward, more in self._hops[point].items():
                    heappush(queue, (cost + more, onward))
        return found

    def _detours_to(self, goal: Point) -> dict[Point, float]:
        """An estimate, by way of the nearest corner that has a clear walk to the goal."""
        for corner in sorted(self.corners, key=lambda corner: dist(corner, goal)):
            if (leg := self.leg(corner, goal)) and not leg.water and not leg.crossings:
                return self._detours_by_corner(corner)
        return {}

    @cached_property
    def cover_spots(self) -> list[CoverSpot]:
        found = []
        floor_at = self._field.floor_at
        for piece in self._field.screens + [p for p in self._field.raised if p.kind == "platform"]:
            (x, y), (width, depth), clear = piece.at, piece.size, self._radius + TOLERANCE
            for sign in (-1, 1):
                across, down = x + sign * (width / 2 + clear), y + sign * (depth / 2 + clear)
                found += [CoverSpot(rounded(x + n, down), piece, (0, -sign)) for n in _spread(width)]
                found += [CoverSpot(rounded(across, y + n), piece, (-sign, 0)) for n in _spread(depth)]

        def shelters(spot: CoverSpot) -> bool:
            above = floor_at(spot.piece.at) - floor_at(spot.at)
            return above >= HEAD if spot.piece.raised else abs(above) <= STEP

        return [spot for spot in found if self.can_stand(spot.at) and shelters(spot)]

    @cached_property
    def _lands(self) -> list[BaseGeometry]:
        return list(shapely.get_parts(shapely.box(0, 0, *self._field.size).difference(self._water)))

    def _land(self, point: Point) -> int | None:
        """Which stretch of unbroken ground a point is on."""
        return next((n for n, land in enumerate(self._lands) if shapely.intersects_xy(land, *point)), None)

    def _nearest_ground(self, land: int, goal: Point) -> Point:
        """The spot on that stretch that is nearest to the goal."""
        if self.land(goal) == land:
            return goal
        inland = self._lands[land].buffer(-0.1, join_style="mitre")
        return rounded(*shapely.shortest_line(inland, shapely.Point(goal)).coords[0])

    def _way_round(self, centre: Point, radius: float) -> list[Point]:
        """Where a route may bend to keep out of a circle."""
        corners = (ahead(centre, turn, radius * _OCTAGON + TOLERANCE) for turn in range(0, 360, 45))
        return [point for point in corners if self.can_stand(point)]

    def _ground_within(self, point: Point, reach: float) -> list[Point]:
        """The ends and corners of each stretch of shore within reach of a point in the water."""
        shores = shapely.boundary(shapely.buffer(self._lands, -_CLEARANCE, join_style="mitre"))
        near = shapely.intersection(shores, shapely.Point(point).buffer(reach))
        spots = (rounded(x, y) for x, y in shapely.get_coordinates(near).tolist())
        return [spot for spot in spots if self.can_stand(spot)]


def _spread(length: float) -> list[float]:
    """Offsets along a side, as many as can hide a fighter each."""
    count = 0 if length < 1 else max(1, int(length / 1.4))
    return [(n - (count - 1) / 2) * 1.4 for n in range(count)]
