"""A map's terrain as the picture shows it: cover, floors at their heights, and the ways up."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from bot.render.scene import Area, Line, Material, Shape, Stroke
from bot.systems.necromunda.board.levels import Levels, opposite
from bot.systems.necromunda.board.maps import Box, Map
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.geometry import Point

MEANINGS = (
    (Material.BARRICADE, "Partial cover"),
    (Material.CRATES, "Full cover"),
    (Material.MACHINE, "Solid"),
    (Material.RUBBLE, "Difficult"),
    (Material.ACID, "Dangerous"),
)
_MATERIALS = {
    "partial": Material.BARRICADE,
    "full": Material.CRATES,
    "solid": Material.MACHINE,
    "difficult": Material.RUBBLE,
    "dangerous": Material.ACID,
    "platform": Material.SLAB,
    "gantry": Material.GRATING,
}
_LADDER = 0.55  # inches from the edge to each of its ends


def outline(box: Box, top: float = 0) -> tuple[Point, ...]:
    left, north, right, south = box
    return (left, north - top), (right, north - top), (right, south - top), (left, south - top)


def area(piece: TerrainPiece) -> Area:
    return Area(
        outline(piece.bounds), None, material=_MATERIALS[piece.kind], height=piece.height * piece.raised
    )


@lru_cache(maxsize=64)
def terrain(map: Map) -> tuple[Shape, ...]:
    """From the ground up, so that what is higher covers what is lower, and its shadow falls on it."""
    levels = map.levels
    pieces = [piece for piece in map.both_halves() if piece.kind in _MATERIALS]
    pieces.sort(key=lambda p: (p.height, 0) if p.raised else (levels.floor_at(p.at), 1 + bool(p.cover)))
    return (*[area(piece) for piece in pieces], *_fittings(levels))


def _fittings(levels: Levels) -> Iterator[Shape]:
    for floor in levels.floors:
        if floor.up:
            west, north, east, south = floor.box
            wide = east - west if floor.up in ("north", "south") else south - north
            yield Line(
                (floor.beyond(opposite(floor.up)), floor.beyond(floor.up)), stroke=Stroke.STAIRS, width=wide
            )
    yield from (Line((edge.start, edge.end), stroke=Stroke.RAILING) for edge in levels.edges if edge.railed)
    for west, north, east, south in levels.ladders:
        middle = (west + east) / 2, (north + south) / 2
        if edge := min(levels.edges, key=lambda edge: dist(edge.nearest(middle), middle), default=None):
            yield Line((edge.beyond(middle, _LADDER), edge.beyond(middle, -_LADDER)), stroke=Stroke.LADDER)
