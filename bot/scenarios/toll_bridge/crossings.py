"""The moves on offer that have to do with the bridge and the river."""

from collections.abc import Iterator
from math import dist
from typing import TYPE_CHECKING

from bot.engine import Order
from bot.scenarios.toll_bridge.orders import Advance, Ford, Row
from bot.scenarios.toll_bridge.sites import DEBRIS_RADIUS
from bot.systems.necromunda.board.maps import Box
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.suggestions import Suggestion, distinct
from bot.systems.necromunda.model.geometry import Point, ahead, nearest_in, towards

if TYPE_CHECKING:
    from bot.scenarios.toll_bridge.bridge import Bridge
    from bot.scenarios.toll_bridge.river import River

BRIDGE = "bridge"
_WORTH_ROWING = 0.95  # inches gained


def bridge_offers(walker: Walker, bridge: "Bridge", taken: list[Point]) -> Iterator[Order]:
    return _offers(walker, _bridge_moves(walker, bridge, walker.movement), taken)


def river_offers(walker: Walker, river: "River", taken: list[Point]) -> Iterator[Order]:
    yield from _offers(walker, _bank_moves(walker, river, walker.movement), taken)
    for why, route in distinct(_debris_moves(walker, river, walker.movement), taken):
        yield Ford(to=route.end, why=why)


def _offers(walker: Walker, found: Iterator[Suggestion], taken: list[Point]) -> Iterator[Order]:
    kind = Ford if walker.start in walker.footholds else Advance
    for why, route in distinct(found, taken):
        yield kind(to=route.end, why=why)


def _bridge_moves(walker: Walker, bridge: "Bridge", budget: float) -> Iterator[Suggestion]:
    why, afoot = bridge.site.qualified(BRIDGE), walker.area.land(walker.start)
    joined = afoot is not None and (
        bridge.connected or walker.fighter.card.boat or bridge.over_deck(walker.start)
    )
    if not joined and (leap := _landing(walker, bridge.site.deck(bridge.state.quarter), budget)):
        yield why, leap
    elif afoot is not None:
        yield why, to_the_middle(walker, bridge, budget)


def _bank_moves(walker: Walker, river: "River", budget: float) -> Iterator[Suggestion]:
    """From the water or a bridge to either bank; or over the river, where it has no bridge."""
    spans, ashore = river.bridges(), not river.covers(walker.start)
    if ashore and spans:
        return
    walks = any(
        each.connected and (walker.fighter.card.boat or each.over_deck(walker.start)) for each in spans
    )
    for south, bank in enumerate(river.site.banks):
        box = river.site.bank(bool(south), river.battle.map.length)
        if walks:
            yield f"bank:{bank}", walker.approach(nearest_in(box, walker.start, 1), budget)
        elif not (ashore and south == (walker.start[1] > river.site.y)) and (
            leap := _landing(walker, box, budget)
        ):
            yield f"bank:{bank}", leap


def to_the_middle(walker: Walker, bridge: "Bridge", budget: float) -> Route:
    """On foot, to the free spot nearest the middle of the bridge, or as near as it can get."""
    centre = bridge.site.centre
    near = towards(centre, walker.start, min(1.5, dist(centre, walker.start)))
    if dist(walker.start, centre) <= 2.2 and bridge.over_deck(walker.start):
        return Route((walker.start,), 0)
    return walker.approach(walker.nearest_free(near), budget)


def _landing(walker: Walker, box: Box, budget: float) -> Route | None:
    """A leap onto this ground, as far from its edge as the movement allows."""
    x, y = walker.start
    if dist(walker.start, nearest_in(box, walker.start, 0)) > budget:
        return None
    for inset in (2.2, 1.2, walker.fighter.radius, 0.1):
        for near in ((x, y), (x - 1.5, y), (x + 1.5, y), (x, y - 1.5), (x, y + 1.5)):
            spot = nearest_in(box, near, inset)
            if walker.can_stop(spot) and (route := walker.route(spot, budget)):
                return route
    return None


def _debris_moves(walker: Walker, river: "River", budget: float) -> Iterator[Suggestion]:
    free = sorted(
        (s for s in walker.footholds.values() if s.at != walker.start and river.covers(s.at)),
        key=lambda s: dist(s.at, walker.start),
    )
    reached = False
    for piece in free:
        if walker.can_stop(piece.at) and (route := walker.route(piece.at, budget)):
            reached = True
            yield f"debris:{piece.name}", route
    if free and not reached and not river.covers(walker.start):
        yield f"shore:{free[0].name}", walker.approach(free[0].at, budget)


def rows(walker: Walker, river: "River") -> Iterator[Row]:
    """For the bridge and each bank, the row that gains most, if that is worth a capsize check.

    If none is, the longest row there is.
    """
    start, strength = walker.start, walker.fighter.card.stats.strength
    site, length = river.site, river.battle.map.length
    boxes = {each.site.qualified(BRIDGE): each.site.deck(each.state.quarter) for each in river.bridges()}
    boxes |= {f"bank:{bank}": site.bank(bool(south), length) for south, bank in enumerate(site.banks)}
    drifts = (drift(walker, river, ahead(start, 22.5 * turn, strength)) for turn in range(16))
    stops = [stop for stop in drifts if stop != start and drift(walker, river, stop) == stop]
    gains: dict[Point, tuple[float, str]] = {}
    for why, box in boxes.items():
        gaps = {spot: dist(spot, nearest_in(box, spot, 0)) for spot in (start, *stops)}
        best = min(gaps, key=gaps.__getitem__)
        if (gain := gaps[start] - gaps[best]) >= _WORTH_ROWING:
            gains.setdefault(best, (gain, why))
    for stop in sorted(gains, key=gains.__getitem__, reverse=True):
        yield Row(to=stop, why=gains[stop][1])
    if stops and not gains:
        yield Row(to=max(stops, key=lambda stop: dist(start, stop)))


def drift(walker: Walker, river: "River", goal: Point) -> Point:
    """Where the debris stops: at the goal, a bank, a piece, a base or the bridge's sweep."""
    start = stop = walker.start
    others = [piece.at for piece in river.afloat() if piece.at != start]
    length = dist(start, goal)
    for tenths in range(1, int(length * 10) + 2):
        point = towards(start, goal, min(length, tenths / 10))
        bumps = any(dist(point, other) < 2 * DEBRIS_RADIUS for other in others)
        if bumps or not river.site.floats(point) or walker.crowded_by(point):
            break
        stop = point
    return stop
