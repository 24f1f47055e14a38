"""What the debris is good for, to the opponent."""

from collections.abc import Sequence

from bot.engine import Order
from bot.scenarios.toll_bridge.orders import Ford
from bot.scenarios.toll_bridge.river import River
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.opponent.features import Priorities

# A step onto debris and a leap from it is one check, like a leap from the bank, but uses both actions.
# So this is a matter of style: the opponent likes to come at the turned bridge from the flank.
_BY_DEBRIS = 1.2


class RiverPriorities(Priorities):
    feature: River

    def __init__(self, feature: River) -> None:
        super().__init__(feature)
        self._spans = feature.bridges()
        self._bridged = any(each.connected for each in self._spans)
        self._debris = [piece.at for piece in feature.afloat()]

    def is_walk(self, start: Point, end: Point) -> bool:
        y = self.feature.site.y
        unbridged = not self._spans and (start[1] - y) * (end[1] - y) < 0
        return not unbridged and start not in self._debris and end not in self._debris

    def waypoints(self, fighter: Fighter) -> Sequence[Point]:
        decides = any(each.site.first_deciding_round for each in self._spans)
        return self._debris if decides and not self._bridged and not fighter.card.boat else []

    def preference(self, start: Point, end: Point) -> float:
        turned = (each for each in self._spans if not each.connected and each.site.first_deciding_round)
        return _BY_DEBRIS if start in self._debris and any(each.over_deck(end) for each in turned) else 0

    def strands(self, fighter: Fighter, orders: Sequence[Order]) -> bool:
        return bool(self.feature.debris_under(fighter)) and not any(isinstance(o, Ford) for o in orders)
