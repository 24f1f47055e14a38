"""The moves on offer that have to do with the bridge and the river."""

from collections.abc import Iterator
from math import dist

from bot.engine import Order
from bot.scenarios.toll_bridge import places
from bot.scenarios.toll_bridge.maps import DEBRIS_RADIUS
from bot.scenarios.toll_bridge.orders import Advance, Ford, Row
from bot.scenarios.toll_bridge.state import BridgeBattle
from bot.systems.necromunda.board.maps import Box
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.suggestions import Suggestion, distinct
from bot.systems.necromunda.model.geometry import Point, ahead, rounded, towards

BRIDGE = "bridge"
_WORTH_ROWING = 0.95  # inches gained


def bridge_offers(walker: Walker, battle: BridgeBattle, taken: list[Point]) -> Iterator[Order]:
    kind = Ford if walker.start in walker.footholds else Advance
    for why, route in distinct(_bridge_moves(walker, battle, walker.movement), taken):
        yield kind(to=route.end, why=why)


def debris_offers(walker: Walker, battle: BridgeBattle, taken: list[Point]) -> Iterator[Order]:
    for why, route in distinct(_debris_moves(walker, battle, walker.movement), taken):
        yield Ford(to=route.end, why=why)


def _bridge_moves(walker: Walker, battle: BridgeBattle, budget: float) -> Iterator[Suggestion]:
    place, deck = battle.place(walker.fighter), battle.map.deck(battle.quarter)
    afoot = walker.area.land(walker.start)
    joined = afoot is not None and (battle.connected or walker.fighter.card.boat or place in places.DECK)
    if not joined and (leap := _landing(walker, deck, budget)):
        yield BRIDGE, leap
    elif afoot is not None:
        yield BRIDGE, to_the_middle(walker, battle, budget)
    if place in places.BANKS:
        return
    for south, bank in enumerate(places.BANKS):
        box = battle.map.bank(bool(south))
        if battle.connected and joined:
            yield f"bank:{bank}", walker.approach(_nearest_in(box, walker.start, 1), budget)
        elif leap := _landing(walker, box, budget):
            yield f"bank:{bank}", leap


def to_the_middle(walker: Walker, battle: BridgeBattle, budget: float) -> Route:
    """On foot, to the free spot nearest the middle of the bridge, or as near as it can get."""
    centre = battle.map.centre
    near = towards(centre, walker.start, min(1.5, dist(centre, walker.start)))
    if dist(walker.start, centre) <= 2.2 and battle.over_deck(walker.start):
        return Route((walker.start,), 0)
    return walker.approach(next(walker.free_spots(near)), budget)


def _nearest_in(box: Box, point: Point, inset: float) -> Point:
    left, top, right, bottom = box
    return rounded(
        min(max(point[0], left + inset), right - inset), min(max(point[1], top + inset), bottom - inset)
    )


def _landing(walker: Walker, box: Box, budget: float) -> Route | None:
    """A leap onto this ground, as far from its edge as the movement allows."""
    x, y = walker.start
    if dist(walker.start, _nearest_in(box, walker.start, 0)) > budget:
        return None
    for inset in (2.2, 1.2, walker.fighter.radius, 0.1):
        for near in ((x, y), (x - 1.5, y), (x + 1.5, y), (x, y - 1.5), (x, y + 1.5)):
            spot = _nearest_in(box, near, inset)
            if walker.can_stop(spot) and (route := walker.route(spot, budget)):
                return route
    return None


def _debris_moves(walker: Walker, battle: BridgeBattle, budget: float) -> Iterator[Suggestion]:
    free = sorted(
        (s for s in walker.footholds.values() if s.at != walker.start), key=lambda s: dist(s.at, walker.start)
    )
    reached = False
    for piece in free:
        if walker.can_stop(piece.at) and (route := walker.route(piece.at, budget)):
            reached = True
            yield f"debris:{piece.name}", route
    if free and not reached and battle.place(walker.fighter) in places.BANKS:
        yield f"shore:{free[0].name}", walker.approach(free[0].at, budget)


def rows(walker: Walker, battle: BridgeBattle) -> Iterator[Row]:
    """For the bridge and each bank, the row that gains most, if that is worth a capsize check.

    If none is, the longest row there is.
    """
    start, strength = walker.start, walker.fighter.card.stats.strength
    boxes = {BRIDGE: battle.map.deck(battle.quarter)}
    boxes |= {f"bank:{bank}": battle.map.bank(bool(south)) for south, bank in enumerate(places.BANKS)}
    drifts = (drift(walker, battle, ahead(start, 22.5 * turn, strength)) for turn in range(16))
    stops = [stop for stop in drifts if stop != start and drift(walker, battle, stop) == stop]
    gains: dict[Point, tuple[float, str]] = {}
    for why, box in boxes.items():
        gaps = {spot: dist(spot, _nearest_in(box, spot, 0)) for spot in (start, *stops)}
        best = min(gaps, key=gaps.__getitem__)
        if (gain := gaps[start] - gaps[best]) >= _WORTH_ROWING:
            gains.setdefault(best, (gain, why))
    for stop in sorted(gains, key=gains.__getitem__, reverse=True):
        yield Row(to=stop, why=gains[stop][1])
    if stops and not gains:
        yield Row(to=max(stops, key=lambda stop: dist(start, stop)))


def drift(walker: Walker, battle: BridgeBattle, goal: Point) -> Point:
    """Where the debris stops: at the goal, a bank, a piece, a base or the bridge's sweep."""
    start = stop = walker.start
    others = [piece.at for piece in battle.afloat() if piece.at != start]
    length = dist(start, goal)
    for tenths in range(1, int(length * 10) + 2):
        point = towards(start, goal, min(length, tenths / 10))
        bumps = any(dist(point, other) < 2 * DEBRIS_RADIUS for other in others)
        if bumps or not battle.map.floats(point) or walker.crowded_by(point):
            break
        stop = point
    return stop
