"""All the features' priorities together: what the ground is worth, and so what each fighter is."""

from collections.abc import Sequence
from copy import copy
from math import dist, inf
from typing import Self

from bot.registry import part
from bot.systems.necromunda.board.levels import HEAD
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.opponent.duels import worth
from bot.systems.necromunda.opponent.features import Priorities

_NEARBY = 15  # inches: a thing this far off is half as attractive
_ON_HIGH_GROUND = 1.2  # how much more a fighter matters there


class Objectives:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.priorities: list[Priorities] = [part(feature.priorities)(feature) for feature in battle.features]
        self._wanted = self.priorities

    def seen_by(self, fighter: Fighter) -> Self:
        """Of several things to make for, it takes the one that is worth most for the distance."""
        twin = copy(self)
        twin.priorities = [each.seen_by(fighter) for each in self.priorities]
        if len(wanted := [each for each in twin.priorities if each.stake(fighter)]) > 1:
            best = max(wanted, key=lambda each: each.stake(fighter) / (_NEARBY + each.distance(fighter.at)))
            twin.priorities = [best if each.feature is best.feature else each for each in self.priorities]
            twin._wanted = [best]
        return twin

    def stake(self, fighter: Fighter) -> float:
        """What it is worth to its gang to have this fighter on ground to hold. 0 if there is none."""
        return max((each.stake(fighter) for each in self._wanted), default=0)

    def prize(self, fighter: Fighter) -> float:
        """What its gang loses with it."""
        bounties = sum(each.bounty(fighter) for each in self.priorities)
        return worth(fighter) * (_ON_HIGH_GROUND if fighter.floor > HEAD else 1) + bounties

    def covers(self, spot: Point) -> bool:
        return any(each.covers(spot) for each in self.priorities)

    def distance(self, point: Point) -> float:
        return min((each.distance(point) for each in self.priorities), default=inf)

    def way_on(self, point: Point, waypoints: Sequence[Point]) -> float:
        """Inches to the ground to hold: straight there, or by one of the waypoints if there are any."""
        return min((dist(point, via) + self.distance(via) for via in waypoints), default=self.distance(point))

    def is_walk(self, start: Point, end: Point) -> bool:
        return all(each.is_walk(start, end) for each in self.priorities)
