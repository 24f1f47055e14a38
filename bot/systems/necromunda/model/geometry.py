"""Points and bearings. Lengths are inches from the north-west corner; bearings run clockwise from north."""

from math import asin, atan2, cos, degrees, dist, hypot, radians, sin
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

TOLERANCE = 0.02  # positions are kept to a hundredth of an inch
HALF_ARC = 45
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def rounded(x: float, y: float) -> Point:
    return round(x * 100) / 100, round(y * 100) / 100


def gap_between(first: Point, second: Point, radii: float = 0, rise: float = 0) -> float:
    """Every distance of the rules: between the nearest edges of two bases, one `rise` above the other."""
    return hypot(max(0, dist(first, second) - radii), rise)


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def compass(heading: float) -> str:
    return COMPASS[round(heading / 45) % 8]


def ahead(start: Point, heading: float, length: float) -> Point:
    angle = radians(heading)
    return rounded(start[0] + length * sin(angle), start[1] - length * cos(angle))


def nearest_in(box: tuple[float, float, float, float], point: Point, inset: float) -> Point:
    west, north, east, south = box
    x, y = min(max(point[0], west + inset), east - inset), min(max(point[1], north + inset), south - inset)
    return rounded(x, y)


def towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return rounded(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def share_along(point: Point, start: Point, end: Point) -> float:
    """Where the line through two points comes nearest to a third: 0 at its start, and 1 at its end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)


def off_line(point: Point, start: Point, end: Point) -> float:
    """How far a point lies from the line between two others."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    share = (px * dx + py * dy) / (dx * dx + dy * dy or 1)
    share = 0 if share < 0 else 1 if share > 1 else share
    return hypot(px - dx * share, py - dy * share)


def in_arc(at: Point, facing: float, target: Point, radius: float = 0) -> bool:
    """Whether any part of a base lies in the 90 degree vision arc."""
    off = abs((bearing(at, target) - facing + 180) % 360 - 180)
    return off <= HALF_ARC + degrees(asin(min(1, radius / (dist(at, target) or 1))))


def inches(length: float) -> str:
    """To a tenth, unless that would hide a small excess."""
    return f'{round(length, 1) or round(length, 2) + 0.0:g}"'


def coordinates(point: Point) -> str:
    return f"({round(point[0], 1):g}, {round(point[1], 1):g})"
