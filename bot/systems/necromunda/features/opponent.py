"""What loot, a zone and an edge are worth to the opponent."""

from copy import copy
from math import dist, hypot, inf
from typing import Self

from bot.engine import SIDES, other
from bot.systems.necromunda.board.maps import Box
from bot.systems.necromunda.features.edge import Edge
from bot.systems.necromunda.features.loot import Loot
from bot.systems.necromunda.features.scoring import Scoring
from bot.systems.necromunda.features.zone import Zone
from bot.systems.necromunda.model.fighter import ABLE, Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.opponent.features import Priorities

_HOLDING = 0.9  # being the fighter who tips a zone
_SPARE = 0.55  # what is left of that for each fighter of its gang's lead there
_EARLY = 0.7  # and for each round before the zone scores
_FETCHING = 0.7  # reaching loot, for the fighter best placed to
_ESCORTING = 0.25  # the share of that for any other
_CARRYING = 1.5  # getting it home
_LEAVING = 1.2  # getting through an edge
_DENIAL = 0.5  # the share of an enemy's stake that is won by felling it


def _to_box(box: Box, spot: Point) -> float:
    (x, y), (west, north, east, south) = spot, box
    return hypot(max(0, west - x, x - east), max(0, north - y, y - south))


class _ScoringPriorities(Priorities):
    """It has ground to hold only as one fighter sees it, and only if that fighter has a stake."""

    feature: Scoring
    _viewer: Fighter | None = None

    def seen_by(self, fighter: Fighter) -> Self:
        twin = copy(self)
        twin._viewer = fighter if self.stake(fighter) else None
        return twin

    def covers(self, spot: Point) -> bool:
        return bool(self._viewer and self.feature.is_there(self._viewer, spot))

    def distance(self, spot: Point) -> float:
        return self._distance(self._viewer, spot) if self._viewer else inf

    def _distance(self, fighter: Fighter, spot: Point) -> float:
        raise NotImplementedError

    def _is_own(self, order: Going) -> bool:
        aims = self.feature.aims(self._viewer) if self._viewer else ()
        return any(order.why == self.feature.why(name) for name, _ in aims)

    def is_shortest_way(self, order: Going) -> bool:
        return self._is_own(order)

    def leads_on(self, fighter: Fighter, order: Going) -> bool:
        return self._is_own(order) and not self.covers(order.to)


class ZonePriorities(_ScoringPriorities):
    feature: Zone

    def __init__(self, feature: Zone) -> None:
        super().__init__(feature)
        self._holders = [{fighter.id for fighter in feature.holders(side)} for side in SIDES]

    def stake(self, fighter: Fighter) -> float:
        """A gang that cannot score by it still wants to deny it."""
        if fighter.owner:
            return 0
        lead = len(self._holders[fighter.side] - {fighter.id}) - len(self._holders[other(fighter.side)])
        wait = self.feature.site.from_round - self.battle.round - 1
        return float(_HOLDING * _SPARE ** max(0, lead) * _EARLY ** max(0, wait))

    def bounty(self, fighter: Fighter) -> float:
        return _DENIAL * self.stake(fighter) if fighter.id in self._holders[fighter.side] else 0

    def _distance(self, fighter: Fighter, spot: Point) -> float:
        levels, site = fighter.levels, self.feature.site
        below = max(0, levels.floor_at(site.at) - levels.floor_at(spot))
        return 0 if self.feature.covers(spot) else _to_box(site.box, spot) + below


class EdgePriorities(_ScoringPriorities):
    feature: Edge

    def stake(self, fighter: Fighter) -> float:
        return _LEAVING * self.feature.concerns(fighter)

    def bounty(self, fighter: Fighter) -> float:
        """The nearer it is to getting through, the more."""
        moves = self._distance(fighter, fighter.at) / max(1, fighter.card.stats.movement)
        return self.stake(fighter) * (fighter.status in ABLE) / (1 + moves / 2)

    def _distance(self, fighter: Fighter, spot: Point) -> float:
        return _to_box(self.feature.box, spot)


class LootPriorities(_ScoringPriorities):
    feature: Loot

    def __init__(self, feature: Loot) -> None:
        super().__init__(feature)
        self._loose = [piece.at for piece in feature.state.pieces if piece.is_loose]
        self._carriers = {piece.carrier for piece in feature.state.pieces}
        self._errands: dict[str, Point] = {}
        # Each gang sends its nearest free fighter for each piece.
        for side in SIDES:
            free = [f for f in self.battle.on_board(side) if f.steady and feature.has_free_hands(f)]
            left = set(self._loose)
            for _, id, at in sorted((dist(f.at, at), f.id, at) for f in free for at in self._loose):
                if id not in self._errands and at in left:
                    self._errands[id] = at
                    left.remove(at)

    def stake(self, fighter: Fighter) -> float:
        if fighter.id in self._carriers:
            return _CARRYING
        if not self._loose or not self.feature.has_free_hands(fighter):
            return 0
        return _FETCHING * (1 if fighter.id in self._errands else _ESCORTING)

    def bounty(self, fighter: Fighter) -> float:
        return _DENIAL * _CARRYING * (fighter.id in self._carriers)

    def _distance(self, fighter: Fighter, spot: Point) -> float:
        if fighter.id in self._carriers:
            return _to_box(self.battle.zone(fighter.side), spot)
        wanted = [self._errands[fighter.id]] if fighter.id in self._errands else self._loose
        return min(max(0, fighter.levels.gap(spot, at, fighter.radius)) for at in wanted)

    def is_shortest_way(self, order: Going) -> bool:
        """Of the moves towards loot, only that for its own piece."""
        if not self._viewer or not (errand := self._errands.get(self._viewer.id)):
            return self._is_own(order)
        return any(
            order.why == self.feature.why(n) for n, at in self.feature.aims(self._viewer) if at == errand
        )
