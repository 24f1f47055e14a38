"""Searching the ground within one move for the best shot, the best shot from cover and a place out of sight.

It tries a coarse spread of spots, and a fine one only for what that did not find.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from heapq import nlargest
from itertools import chain, islice
from math import dist
from statistics import fmean
from typing import NamedTuple

from bot.refusal import Refusal
from bot.systems.necromunda.attack.shooting_dice import Shot, at_short_range
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import can_be_shot, views
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, ahead, bearing, rounded, towards
from bot.systems.necromunda.model.orders import Crawl, Going, Move, Shoot
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.round.actions import allowance
from bot.systems.necromunda.skirmish.prospects import Merit, Prospect
from bot.systems.necromunda.skirmish.risks import MoveForecast, move_forecast

# Each is the `why` of its move.
BEST_SHOT, FROM_COVER, OUT_OF_SIGHT = "best:shot", "best:cover", "best:hidden"

_COARSE, _FINE = 3, 8  # spots from the start to the edge of its reach
_ALONG = 12  # the same, along a shadow
_BY_A_WALL = 0.4  # inches between spots
_TARGETS = 3  # the nearest enemies, at whom it looks for a clearer shot
_NEAR_MISSES = 6
_WATCHERS = 2  # enemies from whom it tries to hide behind other fighters


class BestSpot(NamedTuple):
    move: Going
    shot: Shoot | None = None  # if it can be taken in this activation


class Reach:
    """Where the fighter in hand can get to with one Move, Crawl or free move."""

    def __init__(self, ground: Ground, step: Acting | Stepping) -> None:
        self.ground, self.step, self.fighter = ground, step, ground.battle.fighter(step.fighter)
        self.walker = Walker(ground, self.fighter)
        self.kind = Crawl if self.fighter.prone else Move
        self.action = "crawl" if self.fighter.prone else "move"
        self.inches, self._daring = allowance(self.walker, step, self.action)
        self._can_stop = cache(self.walker.can_stop)
        self._forecasts: dict[Point, MoveForecast | None] = {}
        self._prospects: dict[Point, Prospect] = {}
        self._merits: dict[Hashable, Merit] = {}

    def has_room(self, spot: Point) -> bool:
        return 0 < dist(spot, self.fighter.at) <= self.inches + TOLERANCE and self._can_stop(spot)

    def forecast(self, spot: Point) -> MoveForecast | None:
        """None if the rules would refuse the move, or end it elsewhere."""
        if spot not in self._forecasts:
            found = None
            # A refusal takes long to word, so the usual reasons for one are ruled out first.
            if self.has_room(spot) and self.walker.route(spot, self.inches, self._daring):
                try:
                    found = move_forecast(self.ground, self.kind(to=spot), self.walker)
                except Refusal:
                    found = None
            self._forecasts[spot] = found if found and found.route.end == spot else None
        return self._forecasts[spot]

    def prospect(self, spot: Point) -> Prospect:
        if spot not in self._prospects:
            self._prospects[spot] = Prospect(self.ground, self.step, self.kind(to=spot))
        return self._prospects[spot]

    def best_shot(self, prospect: Prospect, shots: Iterable[Shoot]) -> tuple[Merit, Shoot] | None:
        """Each shot is weighed once for all the spots that give it the same range band and cover."""
        sights, battle, weighed = prospect.sights, self.ground.battle, []
        for order in shots:
            target = battle.fighter(order.target or "")
            arms = filter(None, (order.arm, order.second))
            shorts = (at_short_range(prospect.fighter, Shot(arm, sights.range(target))) for arm in arms)
            key = (order, sights.cover[target.id], *shorts, prospect.is_safe(order))
            if key not in self._merits:
                self._merits[key] = prospect.merit(order)
            weighed.append((self._merits[key], order))
        best = None
        for merit, order in sorted(weighed, key=lambda pair: pair[0], reverse=True):
            if best and merit <= best[0]:
                break
            chance = prospect.chance_to_pick(order)
            likely = merit._replace(down=chance * merit.down, hit=chance * merit.hit)
            best = (likely, order) if not best or likely > best[0] else best
        return best

    @cached_property
    def landmarks(self) -> list[Point]:
        """Spots that a spread would miss: footholds, and those against cover."""
        spots = [*self.walker.footholds, *(spot.at for spot in self.walker.area.cover_spots)]
        return list(filter(self.has_room, spots))

    def spread(self, count: int) -> list[Point]:
        """A lattice with `count` steps to the edge of its reach, and a ring on that edge."""
        (x, y), step, steps = self.fighter.at, self.inches / (count + 0.3), range(-count, count + 1)
        lattice = (rounded(x + across * step, y + down * step) for across in steps for down in steps)
        ring = (ahead((x, y), 360 * turn / (6 * count), self.inches) for turn in range(6 * count))
        return list(filter(self.has_room, (*lattice, *ring)))


@dataclass(frozen=True, order=True)
class _Found:
    """A spot with a shot. The greater is the better."""

    safe: bool  # the move is
    merit: Merit
    nearness: float
    spot: Point
    shot: Shoot = field(compare=False)


class _Search:
    def __init__(self, reach: Reach, suggested: Iterable[Point]) -> None:
        self.reach, battle, fighter = reach, reach.ground.battle, reach.fighter
        self.enemies = battle.threats(fighter)
        self._without = reach.ground.without(fighter)
        self._seen: dict[str, dict[Point, Cover]] = {enemy.id: {} for enemy in self.enemies}
        self.coarse = list(dict.fromkeys([*suggested, *reach.landmarks, *reach.spread(_COARSE)]))
        here = reach.prospect(fighter.at)
        guns = [] if fighter.prone else [arm for arm, how in here.sights.handling.items() if not how.smoke]
        quick = [arm for arm in guns if here.may_fire(Shoot(arm=arm))]
        self.now = bool(quick)  # otherwise it looks for a shot in its next activation
        self._range = max((here.sights.reach[arm] for arm in quick or guns), default=None)

    @cached_property
    def fine(self) -> list[Point]:
        corners = filter(self.reach.has_room, self.reach.walker.area.corners)
        return [*corners, *filter(self.reach.has_room, self._along_walls()), *self.reach.spread(_FINE)]

    def _along_walls(self) -> Iterator[Point]:
        """A shadow is often no deeper than the base that touches its wall."""
        reach = self.reach
        clear = reach.fighter.radius + TOLERANCE
        for piece in reach.ground.field.pieces:
            if piece.gap(reach.fighter.at) < reach.inches:
                left, top, right, bottom = piece.bounds
                for x in _between(left, right):
                    yield from (rounded(x, top - clear), rounded(x, bottom + clear))
                for y in _between(top, bottom):
                    yield from (rounded(left - clear, y), rounded(right + clear, y))

    def _furthest(self) -> Iterator[Point]:
        """As far as it can go towards each enemy, and to either side of that, where terrain slows it."""
        reach = self.reach
        for enemy in reach.ground.battle.enemies(reach.fighter):
            if self._range is not None and reach.fighter.gap(enemy) <= self._range + reach.inches:
                way = bearing(reach.fighter.at, enemy.at)
                yield from (reach.walker.head(way + turn, reach.inches).end for turn in range(-30, 31, 10))

    def _cover_from(self, enemy: Fighter, spots: Sequence[Point]) -> dict[Point, Cover]:
        seen = self._seen[enemy.id]
        if new := [spot for spot in spots if spot not in seen]:
            marks = [(spot, self.reach.fighter.radius) for spot in new]
            seen.update(zip(new, views(self._without, enemy, marks), strict=True))
        return seen

    def _from_all(self, spots: Sequence[Point], enough: Callable[[Cover], bool]) -> list[Point]:
        """Those with enough cover from every enemy."""
        for enemy in self.enemies:
            seen = self._cover_from(enemy, spots)
            spots = [spot for spot in spots if enough(seen[spot])]
        return list(spots)

    def _in_range(self, spots: Iterable[Point], enemies: Sequence[Fighter]) -> list[Point]:
        if self._range is None:
            return []
        most = self._range + self.reach.fighter.radius
        return [spot for spot in spots if any(dist(spot, e.at) <= most + e.radius for e in enemies)]

    def _best_of(
        self, spots: Iterable[Point], at: Fighter | None = None, *, few: bool = False
    ) -> _Found | None:
        """A move with no risk comes before any shot. With `few`, the first such spot will do."""
        reach, found = self.reach, []
        for spot in self._in_range(spots, [at] if at else reach.ground.battle.enemies(reach.fighter)):
            if not (forecast := reach.forecast(spot)):
                continue
            prospect = reach.prospect(spot)
            shots = prospect.shots if self.now else prospect.later_shots
            if best := reach.best_shot(prospect, (o for o in shots if not at or o.target == at.id)):
                found.append(_Found(not forecast.risks, best[0], -forecast.route.cost, spot, best[1]))
                if few and not forecast.risks:
                    break
        return max(found, default=None)

    def _clearest(self) -> Iterator[Point]:
        """Gaps that the coarse spread may miss. An enemy's clear view of a spot usually goes both ways."""
        for enemy in self.enemies[:_TARGETS]:
            seen = self._cover_from(enemy, near := self._in_range(self.fine, [enemy]))
            ranked = sorted(near, key=lambda spot: (seen[spot], dist(spot, enemy.at)))
            yield from islice((s for s in ranked if (way := self.reach.forecast(s)) and not way.risks), 2)

    def shots(self) -> Iterator[tuple[str, _Found]]:
        if not (
            best := self._best_of(self.coarse) or self._best_of(chain(self.fine, self._furthest()), few=True)
        ):
            return
        best = max(best, self._best_of(self._clearest()) or best)
        covered: list[_Found] = []  # if the first has a risk, the first without one follows
        for found in filter(None, self._from_cover() if self.enemies else ()):
            covered += [found] * (found.safe or not covered)
            if found.safe:
                break
        if all((each.safe, each.merit) < (best.safe, best.merit) for each in covered):
            yield BEST_SHOT, best
        yield from ((FROM_COVER, each) for each in reversed(covered))

    def _from_cover(self) -> Iterator[_Found | None]:
        """In cover from every enemy or, failing that, from its target."""
        everyone = self.reach.ground.battle.enemies(self.reach.fighter)
        yield self._best_of(self._from_all(self._in_range(self.coarse, everyone), bool))
        yield self._best_of(self._from_all(self._in_range(self.fine, everyone), bool), few=True)
        yield max(filter(None, self._from_its_target(self.coarse, few=False)), default=None)
        yield from self._from_its_target(self.fine, few=True)

    def _from_its_target(self, spots: Sequence[Point], *, few: bool) -> Iterator[_Found | None]:
        for enemy in self.enemies:
            seen = self._cover_from(enemy, near := self._in_range(spots, [enemy]))
            yield self._best_of((s for s in near if seen[s] in (Cover.PARTIAL, Cover.FULL)), enemy, few=few)

    def _hides(self, cover: Cover) -> bool:
        return not can_be_shot(self.reach.fighter, cover)

    def _hiding_places(self) -> Iterator[list[Point]]:
        yield self._from_all(self.coarse, self._hides)
        self.enemies.sort(key=self._share_hidden)  # those who see most rule spots out soonest
        yield self._from_all(self.fine, self._hides)
        for enemy in self.enemies[:_WATCHERS]:
            yield self._from_all(list(filter(self.reach.has_room, self._behind_others(enemy))), self._hides)
        yield self._from_all(list(filter(self.reach.has_room, self._round_near_misses())), self._hides)

    def _round_near_misses(self) -> Iterator[Point]:
        """Where two shadows cross. Of the spots hidden from the keenest enemy, those with most cover."""
        spots = [spot for spot, cover in self._seen[self.enemies[0].id].items() if self._hides(cover)]
        seen = [self._cover_from(enemy, spots) for enemy in self.enemies]
        for spot in nlargest(_NEAR_MISSES, spots, key=lambda spot: sum(each[spot] ** 2 for each in seen)):
            yield from (ahead(spot, turn, length) for length in (0.15, 0.35) for turn in range(0, 360, 45))

    def _share_hidden(self, enemy: Fighter) -> float:
        return fmean(map(self._hides, self._seen[enemy.id].values() or [Cover.NONE]))

    def _behind_others(self, enemy: Fighter) -> Iterator[Point]:
        """Down the middle of each fighter's shadow, which may be too narrow for a spread to find."""
        reach = self.reach
        far = dist(enemy.at, reach.fighter.at)
        lengths = [far + reach.inches * step / _ALONG for step in range(-_ALONG, _ALONG + 1)]
        for other in self._without.battle.on_board():
            if other.standing and other is not enemy:
                behind = (length for length in lengths if length > dist(enemy.at, other.at))
                yield from (towards(enemy.at, other.at, length) for length in behind)

    def hiding_place(self) -> Point | None:
        """Of those with no risk, the closest to the nearest enemy: any other only gives up ground."""
        if not self.enemies:
            return None
        nearest, risky = self.enemies[0].at, None
        for spots in self._hiding_places():
            for spot in sorted(spots, key=lambda spot: dist(spot, nearest)):
                if forecast := self.reach.forecast(spot):
                    if not forecast.risks:
                        return spot
                    risky = risky or spot
        return risky


def _between(first: float, last: float) -> Iterator[float]:
    steps = max(1, round((last - first) / _BY_A_WALL))
    return (first + (last - first) * step / steps for step in range(steps + 1))


def best_spots(reach: Reach, suggested: Iterable[Point] = ()) -> list[BestSpot]:
    """Those of the three that exist. If the best shot is no better than that from cover, it is left out.

    The `suggested` spots are tried too, so that none of them betters the best.
    """
    search = _Search(reach, suggested)
    found = [
        BestSpot(reach.kind(to=each.spot, why=why), each.shot if search.now else None)
        for why, each in search.shots()
    ]
    if spot := search.hiding_place():
        found.append(BestSpot(reach.kind(to=spot, why=OUT_OF_SIGHT)))
    return found
