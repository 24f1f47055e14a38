"""Maps: a board's length and its terrain. A scenario's own kind of map adds what its features need."""

from functools import lru_cache
from math import dist, prod
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from bot.decoding import read_toml
from bot.engine.names import tidy
from bot.refusal import Refusal
from bot.systems.necromunda.board.levels import STEP, Levels, Way, levels_of, opposite, passing, within
from bot.systems.necromunda.board.levels import Box as Box
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.geometry import TOLERANCE, Point
from bot.systems.necromunda.model.roster import Frozen
from bot.validation import place_and_cause

WIDTH = 36
_MOST_PIECES = 40  # on the whole board


class Map(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=40)]
    blurb: Annotated[str, Field(max_length=100)] = ""
    length: Literal[48, 60]
    terrain: Annotated[tuple[TerrainPiece, ...], Field(max_length=_MOST_PIECES)]
    # The terrain lies on the north half, and the south half mirrors it.
    mirrored: Annotated[bool, Field(exclude_if=bool)] = True

    def __hash__(self) -> int:
        """Quick, since a map is the key to caches."""
        return hash(self.name)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        where, south = self.north_half() if self.mirrored else ("board", self.length)
        halves = 1 if self.mirrored else 2
        if len(self.terrain) > (most := _MOST_PIECES // 2 * halves):
            raise ValueError(f"a mirrored map has at most {most} pieces of terrain")
        for piece in self.terrain:
            if not within(piece.bounds, (0, 0, WIDTH, south)):
                way_out = ", unless mirrored = false" * (self.mirrored and piece.bounds[3] > south)
                raise ValueError(f"{piece.name} must lie on the {where}, above {south:g}{way_out}")
        # A third of the standard deployment zone, which ends 12" from the centre line.
        if sum(map(_room_taken, self.terrain)) > halves * WIDTH * (self.centre[1] - 12) / 3:
            raise ValueError("there is too much terrain to leave room for the crews")
        if any(piece.raised or piece.kind == "ladder" for piece in self.terrain):
            _check_levels(self.terrain, self.levels)
        return self

    @property
    def levels(self) -> Levels:
        return _levels(self)

    @property
    def centre(self) -> Point:
        return WIDTH / 2, self.length / 2

    def north_half(self) -> tuple[str, float]:
        """The name of the ground that `terrain` must lie on, and how far south it reaches."""
        return "north half", self.centre[1]

    def both_halves(self) -> list[TerrainPiece]:
        return [*self.terrain, *(_mirror(piece, self.length) for piece in self.terrain if self.mirrored)]

    def names(self) -> list[str]:
        return [self.name, *(piece.name for piece in self.terrain)]


@lru_cache(maxsize=16)
def _levels(map: Map) -> Levels:
    return levels_of(map.both_halves(), (WIDTH, map.length))


def _mirror(piece: TerrainPiece, length: float) -> TerrainPiece:
    def flipped(way: Way) -> Way:
        return opposite(way) if way in ("north", "south") else way

    turned = {"railings": tuple(map(flipped, piece.railings)), "up": piece.up and flipped(piece.up)}
    return piece.model_copy(update={"at": (piece.at[0], length - piece.at[1]), **turned})


def _room_taken(piece: TerrainPiece) -> float:
    """Fighters stand on a floor, but not across its edges."""
    return min(prod(piece.size), 2 * sum(piece.size)) if piece.raised else prod(piece.size)


def _check_levels(terrain: tuple[TerrainPiece, ...], levels: Levels) -> None:
    for piece in terrain:
        west, north, east, south = piece.bounds
        inside = (west + TOLERANCE, north + TOLERANCE, east - TOLERANCE, south - TOLERANCE)
        across_an_edge = any(passing(inside, edge.start, edge.end) for edge in levels.edges)
        if piece.kind == "ladder" and not across_an_edge:
            raise ValueError(f"{piece.name} leads nowhere: centre it on the edge of a platform or a gantry")
        if piece.cover and across_an_edge:
            raise ValueError(f"{piece.name} lies across an edge, and must stand on one floor")
    for stairs in levels.floors:
        if stairs.up:
            head, rise = stairs.beyond(stairs.up), stairs.top - stairs.foot
            if rise <= 0 or abs(levels.floor_at(head) - stairs.top) > STEP:
                raise ValueError(f'{stairs.name} must rise {stairs.up} to a floor {stairs.top:g}" high')
            if rise > dist(head, stairs.beyond(opposite(stairs.up))):
                raise ValueError(f'{stairs.name} must be at least {rise:g}" long, to rise {rise:g}"')


OPEN_GROUND = Map(name="Open ground", length=48, terrain=())

M = TypeVar("M", bound=Map)


def read_map(text: str, kind: type[M]) -> M:
    written = read_toml(text, "map")
    try:
        found = kind.model_validate(written)
    except ValidationError as error:
        where, cause = place_and_cause(error, written)
        raise Refusal(tidy(f"That map cannot be played. {where}{where and ': '}{cause}.")[:300]) from None
    if any(name != tidy(name) or not name for name in found.names()):
        raise Refusal("Give the map and each piece a name on one line, without stray spaces.")
    return found
