"""Where a river and a bridge lie, and what their parts are called. None of it changes in a battle."""

from dataclasses import dataclass
from functools import cached_property
from math import dist, hypot

from bot.systems.necromunda.board.maps import WIDTH, Box
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.geometry import Point, rounded

DEBRIS_RADIUS = 0.8
RIVER_WIDTH = 12
DECK_WIDTH = 6
FIRST_PIVOT = 3  # the round
PIVOTS_ON = 5
NEVER = 7


@dataclass(frozen=True, eq=False)
class BridgeSite:
    centre: Point
    name: str = "bridge"
    half_width: float = DECK_WIDTH / 2
    half_length: float = RIVER_WIDTH / 2
    scatter: tuple[TerrainPiece, ...] = ()  # from its centre, as it starts
    pivots_on: int = PIVOTS_ON
    first_pivot: int = FIRST_PIVOT
    first_deciding_round: int | None = FIRST_PIVOT  # None if holding it wins nothing
    injured_hold: bool = True

    @property
    def sweep(self) -> float:
        """The radius of the circle that it turns in."""
        return hypot(self.half_width, self.half_length)

    @property
    def pivot_chance(self) -> float:
        return (NEVER - self.pivots_on) / 6

    @cached_property
    def ends(self) -> tuple[str, ...]:
        """Clockwise."""
        return tuple(f"{side} end of the {self.name}" for side in ("north", "east", "south", "west"))

    @cached_property
    def middle(self) -> str:
        return f"middle of the {self.name}"

    @cached_property
    def places(self) -> frozenset[str]:
        return frozenset({*self.ends, self.middle})

    def qualified(self, word: str) -> str:
        """For an intent or a risk. Posted buttons hold the bare word, so the usual bridge keeps it."""
        return word if self.name == "bridge" else f"{word} {self.name}"

    def deck(self, quarter: int) -> Box:
        (x, y), halves = self.centre, (self.half_width, self.half_length)
        wide, long = halves[::-1] if quarter % 2 else halves
        return x - wide, y - long, x + wide, y + long

    def turned(self, point: Point, quarters: int) -> Point:
        """Clockwise about its centre."""
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        for _ in range(quarters % 4):
            dx, dy = -dy, dx
        return rounded(self.centre[0] + dx, self.centre[1] + dy)

    def turned_place(self, place: str, quarters: int) -> str:
        return self.ends[(self.ends.index(place) + quarters) % 4] if place in self.ends else place

    def deck_pieces(self, quarter: int) -> list[TerrainPiece]:
        x, y = self.centre
        return [
            piece.model_copy(
                update={
                    "at": self.turned((x + piece.at[0], y + piece.at[1]), quarter),
                    "size": piece.size[::-1] if quarter % 2 else piece.size,
                }
            )
            for piece in self.scatter
        ]


@dataclass(frozen=True, eq=False)
class RiverSite:
    y: float
    name: str = "river"
    half_width: float = RIVER_WIDTH / 2
    banks: tuple[str, str] = ("north bank", "south bank")
    debris: tuple[Point, ...] = ()
    first_debris: int = 1  # pieces are numbered on from those of a river further north
    debris_checks: bool = True
    sweeps: tuple[tuple[Point, float], ...] = ()  # of its bridges
    is_last: bool = True  # no river lies south of it

    @cached_property
    def shores(self) -> tuple[float, float]:
        return self.y - self.half_width, self.y + self.half_width

    @property
    def water(self) -> Box:
        """It runs on past the board's edges, so that no route goes round its ends."""
        return -2, self.shores[0], WIDTH + 2, self.shores[1]

    def bank(self, south: bool, length: float) -> Box:
        return (0, self.shores[1], WIDTH, length) if south else (0, 0, WIDTH, self.shores[0])

    def floats(self, point: Point) -> bool:
        """TB-1: whether a piece of debris may lie here."""
        (x, y), room = point, DEBRIS_RADIUS - 1e-6
        in_river = room <= x <= WIDTH - room and abs(y - self.y) <= self.half_width - room
        return in_river and all(dist(point, centre) >= sweep + room for centre, sweep in self.sweeps)


def is_debris(place: str) -> bool:
    return place.startswith("debris")
