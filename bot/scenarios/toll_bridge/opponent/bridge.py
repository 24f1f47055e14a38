"""What the bridge is worth to the opponent."""

from math import hypot, inf

from bot.engine import SIDES, other
from bot.scenarios.toll_bridge.bridge import Bridge
from bot.scenarios.toll_bridge.crossings import BRIDGE
from bot.scenarios.toll_bridge.orders import Advance, Ford
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.opponent.duels import PINNING, worth
from bot.systems.necromunda.opponent.features import Priorities

_ONLY_HOLDER = 3.0  # being the gang's only fighter on the bridge, when that decides the battle
_SHARED = 0.25  # what is left of that for each sound friend who is there too
_EARLY = 0.25  # and for each round that must pass before the bridge can decide
_CUT_OFF = 0.5  # while turned, in place of _SHARED: once, and again for each fighter of its gang's lead
_PRESENCE = 0.15  # being there at all
_SHAKY = 0.4  # how far a holder who may soon be gone can be counted on
_DENIAL = 0.3  # the share of a holder's stake that is won by felling it


class BridgePriorities(Priorities):
    """One that cannot decide the battle is no ground to hold, but still a danger."""

    feature: Bridge

    def __init__(self, feature: Bridge) -> None:
        super().__init__(feature)
        self._decides = feature.site.first_deciding_round
        self._holders = [{f.id: _reliability(f) for f in feature.holders(side)} for side in SIDES]
        self._alone = _ONLY_HOLDER * _EARLY ** max(0, (self._decides or 0) - self.battle.round)

    def stake(self, fighter: Fighter) -> float:
        if not self._decides:
            return 0
        others = sum(share for id, share in self._holders[fighter.side].items() if id != fighter.id)
        if self.feature.connected or not others:
            return float(_PRESENCE + self._alone * _SHARED**others)
        lead = max(0, others - sum(self._holders[other(fighter.side)].values()))
        return float(_PRESENCE + self._alone * _CUT_OFF ** (1 + lead))

    def bounty(self, fighter: Fighter) -> float:
        return _DENIAL * self.stake(fighter) if fighter.id in self._holders[fighter.side] else 0

    def covers(self, spot: Point) -> bool:
        return bool(self._decides) and self.feature.over_deck(spot)

    def distance(self, spot: Point) -> float:
        site, (across, along) = self.feature.site, self.feature.from_centre(spot)
        gap = hypot(max(0, across - site.half_width), max(0, along - site.half_length))
        return gap if self._decides else inf

    def chance_of_a_way_on(self) -> float:
        return 1 if self.feature.connected or not self._decides else self.feature.site.pivot_chance

    def hazard(self, fighter: Fighter, spot: Point, stake: float) -> float:
        bridge = self.feature
        if bridge.place_at(spot, fighter.radius) not in bridge.site.ends:
            return 0
        lost = stake + (PINNING if self.feature.connected else worth(fighter))
        return lost * bridge.fall_chance(fighter.model_copy(update={"at": spot}))

    def is_walk(self, start: Point, end: Point) -> bool:
        return self.feature.connected or self.feature.over_deck(start) == self.feature.over_deck(end)

    def is_shortest_way(self, order: Going) -> bool:
        is_for_it = isinstance(order, Advance) and order.why == self.feature.site.qualified(BRIDGE)
        return is_for_it and self.feature.connected and bool(self._decides)

    def leads_on(self, fighter: Fighter, order: Going) -> bool:
        bridge = self.feature
        if not (self._decides and isinstance(order, Advance | Ford)):
            return False
        return bridge.place_at(order.to, fighter.radius) != bridge.site.middle and not bridge.carries(fighter)


def _reliability(fighter: Fighter) -> float:
    return _SHAKY if fighter.status is Status.INJURED or fighter.broken or fighter.burning else 1
