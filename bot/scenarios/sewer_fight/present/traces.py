"""What has happened since the player to act last did, as arrows and losses."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from shapely import LineString

from bot.render.scene import Line, Point, Prop, Shape, Stroke, Thing
from bot.scenarios.sewer_fight.board.positions import ranks_of
from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.board.sewer_map import shifted
from bot.scenarios.sewer_fight.model.state import TURNS_SHOWN, Battle, Footing, Phase, Place
from bot.scenarios.sewer_fight.present.tokens import ranks_at
from bot.scenarios.sewer_fight.round.recent import footings

_Positions = Mapping[str, Footing]  # by unit, at one time


def recent_positions(battle: Battle) -> list[_Positions]:
    """From the start of its own last turn or, once it has given an order, of this one. The last is now.

    A player whose plan has been playing is shown all that is kept.
    """
    units = battle.in_play()
    begun = battle.phase not in (Phase.MOVE, Phase.TABLE) or any(
        unit.doings.move_spent or unit.doings.fired
        for unit in units
        if unit.side == battle.active and not unit.falling_back
    )
    absent = battle.absent if battle.result else battle.active in battle.absent
    starts = battle.turn_starts[0 if absent else -2 if battle.result else -1 if begun else -TURNS_SHOWN :]
    return [{each.id: each for each in start.units} for start in (*starts, footings(battle))]


def losses(seen: Sequence[_Positions]) -> Counter[str]:
    most = {id: footing.models for then in reversed(seen) for id, footing in then.items()}
    return Counter(most) - Counter({id: footing.models for id, footing in seen[-1].items()})


def shapes(battle: Battle, seen: Sequence[_Positions], tokens: Mapping[str, Point]) -> Iterator[Shape]:
    """`tokens` has where each unit's id is drawn."""
    last = {id: footing for then in seen for id, footing in then.items()}

    def point(id: str, then: _Positions) -> Point:
        at = then.get(id, last[id]).at
        return tokens[id] if id in tokens and at == last[id].at else battle.tunnels.points[_rank(battle, at)]

    for number, id in enumerate(last):
        unit = battle.units[id]
        if not unit.figures:
            yield Prop(point(id, seen[-1]), Thing.CASUALTY, label=id, side=unit.side)
        if not unit.joined:
            places = [then[id].at for then in seen if id in then]
            stops = [_rank(battle, at, tokens.get(id) if at == places[-1] else None) for at in places]
            yield from _march(battle, id, stops, lane=(number % 3 - 1) * 0.7)
    for then in seen[1:]:
        for id, footing in then.items():
            unit = battle.units[id]
            for target in () if unit.joined else filter(last.__contains__, footing.shot):
                # Fire at a room goes at its doorway, and perhaps no further.
                site = battle.tunnels.site_of.get(_rank(battle, then.get(target, last[target]).at))
                aim = point(target, then) if site is None else _doorway(battle, site)
                path = _arc(point(id, then), aim, unit.side)
                yield Line(path, stroke=Stroke.HIT, side=unit.side)


def _doorway(battle: Battle, site: int) -> Point:
    first = battle.tunnels.rooms[site][0]
    return shifted(battle.tunnels.points[first], battle.tunnels.headings[first], -0.5)


def _arc(start: Point, end: Point, side: int) -> tuple[Point, ...]:
    """All shots run down the same pipe, so they bow out over the rock, each side's its own way."""
    east, south, span = end[0] - start[0], end[1] - start[1], math.dist(start, end) or 1
    bow = min(4.5, 1.2 + span / 6) / span * (1 if (east - south > 0) == (side == 0) else -1)
    steps = max(2, min(16, round(span / 0.8)))
    bulges = ((step / steps, 4 * bow * step * (steps - step) / steps**2) for step in range(1, steps))
    return (
        start,
        *((start[0] + east * t + south * out, start[1] + south * t - east * out) for t, out in bulges),
        end,
    )


def _rank(battle: Battle, at: int | Place, token: Point | None = None) -> int:
    """At a table: under the unit's token or, in a place that it has left, in the middle."""
    if not isinstance(at, Place):
        return at
    points = battle.tunnels.points
    return (
        min(range(len(points)), key=lambda rank: math.dist(points[rank], token))
        if token
        else ranks_at(battle, at)[0]
    )


def _march(battle: Battle, id: str, stops: Sequence[int], lane: float) -> Iterator[Line]:
    """By the shortest way through the pipes, ending behind the unit's last model."""
    tunnels, route = battle.tunnels, list(stops[:1])
    for start, end in pairwise(stops):
        inches = tunnels.distances(end)
        while 0 < inches[route[-1]] < FAR and start != end:
            route.append(min(tunnels.neighbours[route[-1]], key=inches.__getitem__))
    standing = ranks_of(battle.units[id]).keys() or {route[-1]}
    while len(route) > 3 and route[-1] in standing:
        route.pop()
    if len(route) > 2 and math.dist(tunnels.points[route[0]], tunnels.points[route[-1]]) > 1:
        path = LineString([tunnels.points[rank] for rank in route]).simplify(0.1)
        points = tuple((x + lane, y + lane) for x, y in path.coords)
        yield Line(points, stroke=Stroke.MOVE, side=battle.units[id].side)
