"""Where an ordinary fighter can get to, given any number of rounds."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import dist

from bot.systems.necromunda.board.climbing import Agility, level_changes
from bot.systems.necromunda.board.high_ground import spots_on_floors
from bot.systems.necromunda.board.levels import STEP, Box, Crossing
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.model.fighter import BASE
from bot.systems.necromunda.model.geometry import TOLERANCE, Point

MOVEMENT = 5
_MOST_CLIMBED = 2 * MOVEMENT - 2 * BASE  # with both actions, starting and ending clear of the edge
_MOST_SPOTS = 40  # tried in one box


def spots_in(box: Box, field: Battlefield) -> list[Point]:
    """Some that a base can stand on, spread over the box. None if it has no room."""

    def spread(start: float, end: float) -> list[float]:
        each_way = int((end - start - 1) / 2)
        return [(start + end) / 2 + inches for inches in range(-each_way, each_way + 1)]

    grid = product(spread(box[0], box[2]), spread(box[1], box[3]))
    found = list(filter(field.area_for(BASE).can_stand, grid))
    return found[:: 1 + len(found) // _MOST_SPOTS]


class Reachable:
    """From a deployment zone. It is searched only as far as each question needs."""

    def __init__(self, field: Battlefield, zone: Box) -> None:
        self._area = area = field.area_for(BASE)
        on_floors = (spot for _, spots in spots_on_floors(area, BASE) for spot in spots)
        self._left = list(dict.fromkeys([*area.corners, *on_floors]))
        self._reached = spots_in(zone, field)
        self._searched = 0  # how many of those have had their neighbours added

    def any_of(self, goals: Sequence[Point]) -> bool:
        for number, start in enumerate(self._reached):  # which grows
            if any(self._can_go(start, goal) for goal in goals):
                return True
            if number == self._searched:
                self._searched += 1
                self._add(spot for spot in self._left if self._can_go(start, spot))
        return False

    def _add(self, spots: Iterable[Point]) -> None:
        found = dict.fromkeys(spots)
        self._reached += found
        self._left = [spot for spot in self._left if spot not in found]

    def _can_go(self, start: Point, end: Point) -> bool:
        leg = self._area.leg(start, end)
        if leg is None or leg.water > 2 * BASE:
            return False
        return all(map(_can_cross, (None, *leg.crossings), leg.crossings))


def _can_cross(last: Crossing | None, edge: Crossing) -> bool:
    """By jumping down, by leaping from the last edge, or by climbing."""
    if edge.after < edge.before:
        return True
    if last and edge.after <= last.before + STEP and dist(last.at, edge.at) <= MOVEMENT - 2 * BASE:
        return True
    return next(level_changes([edge], Agility())).cost <= _MOST_CLIMBED + TOLERANCE
