"""What a feature means to the opponent. Every score is in fighters: 1 is what losing a fit ganger costs."""

from collections.abc import Sequence
from math import inf

from bot.engine import Order
from bot.systems.necromunda.board.features import Feature
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going


class Priorities:
    """Each method adds nothing until overridden. The checks on a move are weighed without its help."""

    def __init__(self, feature: Feature) -> None:
        self.feature, self.battle = feature, feature.battle

    def seen_by(self, fighter: Fighter) -> "Priorities":
        """For a feature whose ground to hold is not the same for everyone."""
        return self

    # Ground to hold

    def stake(self, fighter: Fighter) -> float:
        """What it is worth to its gang to have this fighter there."""
        return 0

    def bounty(self, fighter: Fighter) -> float:
        """What felling this fighter gains, beyond its own worth."""
        return 0

    def covers(self, spot: Point) -> bool:
        return False

    def distance(self, spot: Point) -> float:
        return inf

    def chance_of_a_way_on(self) -> float:
        """That a fighter who waits beside it can walk on next round."""
        return 1

    def hazard(self, fighter: Fighter, spot: Point, stake: float) -> float:
        """What the End phase can be expected to cost a fighter who waits here."""
        return 0

    # Getting about

    def is_walk(self, start: Point, end: Point) -> bool:
        """A quick guess at whether it leaves a way on foot."""
        return True

    def waypoints(self, fighter: Fighter) -> Sequence[Point]:
        """Spots by which to reach the ground to hold."""
        return ()

    def is_shortest_way(self, order: Going) -> bool:
        """Whether this move follows the shortest walk to the ground to hold."""
        return False

    def leads_on(self, fighter: Fighter, order: Going) -> bool:
        """Whether this move is worth judging with a second one after it."""
        return False

    def preference(self, start: Point, end: Point) -> float:
        """Added to the worth of a move, if it gets there."""
        return 0

    def strands(self, fighter: Fighter, orders: Sequence[Order]) -> bool:
        """Whether these orders leave it no move that gets anywhere."""
        return False
