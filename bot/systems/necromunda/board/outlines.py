"""Which rectangles a straight line crosses. For one line, plain arithmetic is far quicker than Shapely."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from bot.systems.necromunda.board.levels import Box, passing
from bot.systems.necromunda.model.geometry import Point

T = TypeVar("T")


@dataclass(frozen=True)
class Outline(Generic[T]):
    """A rectangle, or one with rounded corners: that has its exact `shape`, and `cores` inside it."""

    box: Box
    of: T
    shape: BaseGeometry | None = None
    cores: tuple[Box, ...] = ()

    @staticmethod
    def around(box: Box, margin: float, shape: BaseGeometry, of: T) -> "Outline[T]":
        if not margin:
            return Outline(box, of)
        west, north, east, south = box
        cores = (west - margin, north, east + margin, south), (west, north - margin, east, south + margin)
        return Outline(shape.bounds, of, shape, cores)


class Outlines(Generic[T]):
    def __init__(self, outlines: Sequence[Outline[T]]) -> None:
        self._outlines = [(*outline.box, outline) for outline in outlines]

    def crossed(self, start: Point, end: Point) -> list[tuple[T, tuple[float, float]]]:
        """With the shares of the way at which the line enters and leaves each one's rectangle."""
        (left, top), (right, bottom) = start, end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        return [
            (outline.of, span)
            for west, north, east, south, outline in self._outlines
            if north <= bottom and top <= south and west <= right and left <= east
            if (span := passing(outline.box, start, end))
            if outline.shape is None
            or passing(outline.cores[0], start, end)
            or passing(outline.cores[1], start, end)
            or outline.shape.intersects(shapely.LineString((start, end)))
        ]


def rectangles(area: BaseGeometry) -> list[Box]:
    """An area whose sides all run along the board's, cut into strips from north to south."""
    if area.is_empty:
        return []
    _, north, _, south = area.bounds
    cuts = sorted({x for x, _ in shapely.get_coordinates(area).tolist()})
    strips = (area.intersection(shapely.box(west, north, east, south)) for west, east in pairwise(cuts))
    return [part.bounds for strip in strips for part in shapely.get_parts(strip) if part.area]
