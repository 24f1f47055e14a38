"""Routes round terrain and enemies."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot, inf
from typing import Any, NamedTuple, TypeAlias

from bot.abilities import Effects
from bot.systems.necromunda.board.climbing import Agility, LevelChange, level_changes
from bot.systems.necromunda.board.ground import Ground, Leap
from bot.systems.necromunda.board.levels import HEAD, between
from bot.systems.necromunda.board.terrain import Leg
from bot.systems.necromunda.model.fighter import ABLE, Fighter
from bot.systems.necromunda.model.geometry import (
    TOLERANCE,
    Point,
    ahead,
    bearing,
    off_line,
    share_along,
    towards,
)
from bot.systems.necromunda.model.round_moments import ACTION, FALLING, MOVE
from bot.systems.necromunda.model.steps import MOST_INCHES, Stepping

Barriers: TypeAlias = Sequence[tuple[Point, float]]  # circles to keep out of

CLEARANCE = 1.0  # from enemies
_BACK_OFF = 0.25
_DETOUR_FOR_A_CHECK = 4.0  # inches worth walking to avoid a leap or dangerous ground
_ONTO_THE_GROUND = 0.05  # the least of a step that is over dry ground
_WASTED = 1.5  # inches of a move left unused, beyond which a way round is looked for
_ARRIVED = 1.0  # a goal may have a base on it
_SWERVES = (20, -20, 45, -45, 70, -70)  # degrees


class Daring(IntEnum):
    """What a route may do about water and drops."""

    DRY = 0
    STEPS = 1  # to and from footholds, where that takes no check
    LEAPS = 2  # also leaps and jumps that take a check


class Route(NamedTuple):
    points: tuple[Point, ...]
    cost: float

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def bold(self) -> bool:
        """Whether it jumps down and leaps gaps, where another route would climb."""
        return isinstance(self, BoldRoute)


class BoldRoute(Route):
    pass


class Walker:
    """One fighter's ways across the board as it now stands. A charger ignores the 1" rule."""

    def __init__(self, ground: Ground, fighter: Fighter, *, charging: bool = False) -> None:
        self.ground, self.fighter, self.start = ground, fighter, fighter.at
        self.area = ground.field.area_for(fighter.radius, fighter.card.boat)
        self.others = [other for other in ground.battle.on_board() if other is not fighter]
        taken = {other.at for other in self.others}
        self.footholds = (
            {} if fighter.card.boat else {s.at: s for s in ground.footholds() if s.at not in taken}
        )
        self._free_gap, self._over_enemies, self._over_obstacles, self.flies = 0, False, False, False
        self._burrows = False
        self.agility = Agility(2 * fighter.radius, climbs=not fighter.prone)
        self._floor_at = ground.field.floor_at if ground.field.raised else None
        if fighter.has(MOVE) or fighter.has(ACTION) or fighter.has(FALLING):
            self._read_abilities()
        self._room: list[tuple[Point, float, Fighter]] = []
        self._barriers: list[tuple[Point, float]] = []
        for other in self.others:
            room = fighter.radius + other.radius - TOLERANCE
            if other.side != fighter.side and other.status in ABLE:
                room += 0 if charging else CLEARANCE
                # One who starts too near may leave, but not come nearer.
                self._barriers.append((other.at, min(room, dist(self.start, other.at) - TOLERANCE)))
            self._room.append((other.at, room, other))
        if self._over_enemies:
            self._barriers.clear()

    def _read_abilities(self) -> None:
        effects, steps = self.fighter.abilities.at(MOVE), self.ground.battle.steps
        free = next((s for s in steps[-1:] if isinstance(s, Stepping) and s.fighter == self.fighter.id), None)
        self.flies = bool(free and free.flying) or bool(effects.grants("flies"))
        self._free_gap = effects.number("gap without a check")
        self._burrows = bool(effects.grants("under walls"))
        self._over_enemies = self.flies or bool(effects.grants("over enemies"))
        self._over_obstacles = self.flies or bool(effects.grants("over obstacles"))
        floats = self.fighter.abilities.at(FALLING).grants("floats")
        boosted = not free and self._move_effects().grants("half may be vertical")
        self.agility = self.agility._replace(
            stride=max(self.agility.stride, self._free_gap),
            wall=1 if effects.grants("climbs at full speed") else self.agility.wall,
            glides=inf if floats else free.descent if free else 0,
            lift=inf if self.flies else self.movement / 2 if boosted else 0,
        )

    def _move_effects(self, again: bool = False) -> Effects[Any]:
        acting = self.ground.battle.acting
        again |= bool(acting and acting.fighter == self.fighter.id and acting.used.count("move") == 1)
        return self.fighter.abilities.at(MOVE, second_move=again)

    @property
    def movement(self) -> int:
        """The length of a Move action, if it took one now."""
        return self._movement()

    @property
    def both_moves(self) -> int:
        """The length of a whole activation's Move actions."""
        return self._movement() + self._movement(again=True)

    def _movement(self, again: bool = False) -> int:
        usual = self.fighter.card.stats.movement
        if not self.fighter.has(MOVE):
            return usual
        return min(MOST_INCHES, max(0, self._move_effects(again).number("inches", usual)))

    def _leg(self, start: Point, end: Point, bold: bool = False) -> Leg | None:
        leg = self.area.leg(start, end)
        if not leg and self._burrows:
            return self.area.tunnel(start, end)
        if leg and self._over_obstacles:
            leg = leg._replace(cost=dist(start, end))
            leg = leg._replace(water=0, dangerous=False) if self.flies else leg
        if not leg or not leg.crossings:
            return leg
        upright = 0.0
        for change in level_changes(leg.crossings, self.agility, bold and not self.flies):
            if not self.agility.climbs:
                return None
            upright += change.cost
        return Leg(hypot(leg.cost, upright) if self.flies else leg.cost + upright, *leg[1:])

    def level_changes(self, leg: Leg, bold: bool) -> list[LevelChange]:
        return list(level_changes(leg.crossings, self.agility, bold and not self.flies))

    def on_a_level(self, first: Point, second: Point) -> bool:
        """Whether fighters on these spots could reach each other, were they side by side."""
        return not self._floor_at or abs(self._floor_at(first) - self._floor_at(second)) <= HEAD

    def crowded_by(self, point: Point) -> Fighter | None:
        for at, room, other in self._room:
            if (apart := dist(at, point)) < room and (
                self.on_a_level(at, point) or apart < self.fighter.radius + other.radius - TOLERANCE
            ):
                return other
        return None

    def can_stop(self, point: Point) -> bool:
        return not self.crowded_by(point) and (point in self.footholds or self.area.can_stand(point))

    def leap(self, start: Point, end: Point, leg: Leg) -> Leap | None:
        """What this stretch is, if it is more than a walk."""
        footholds = [self.footholds[point] for point in (start, end) if point in self.footholds]
        wide = (
            leg.water - sum(foothold.radius for foothold in footholds)
            > max(2 * self.fighter.radius, self._free_gap) + TOLERANCE
        )
        if footholds:
            return Leap(start, end, wide and self.ground.water.footholds_are_checked())
        return Leap(start, end, True) if wide else None

    def legs(self, route: Route) -> Iterator[tuple[Point, Leg, Leap | None]]:
        for start, end in pairwise(route.points):
            if start != end and (leg := self._leg(start, end, route.bold)):
                yield end, leg, self.leap(start, end, leg)

    def jumps(self, route: Route) -> Iterator[tuple[Point, LevelChange]]:
        """The changes of level that take a check, each with the end of its leg."""
        for end, leg, _ in self.legs(route) if route.bold else ():
            yield from ((end, change) for change in self.level_changes(leg, True) if change.checked)

    def is_sure(self, route: Route) -> bool:
        """Whether it has no jump, no leap, no dangerous ground and no trap that it comes near."""
        battle, fighter = self.ground.battle, self.fighter
        for start, end in pairwise(route.points) if battle.markers else ():
            if set(battle.traps_by(fighter, start, end)) - set(battle.traps_by(fighter, start, start)):
                return False
        return not route.bold and not any(leap or leg.dangerous for _, leg, leap in self.legs(route))

    def _passage(
        self, start: Point, end: Point, daring: Daring, barriers: Barriers, bold: bool = False
    ) -> Leg | None:
        for at, room in barriers:
            if off_line(at, start, end) < room:
                nearest = between(start, end, min(1, max(0, share_along(at, start, end))))
                if self.on_a_level(at, nearest):
                    return None
        leg = self._leg(start, end, bold)
        if leg and leg.water and (leap := self.leap(start, end, leg)):
            return leg if daring >= (Daring.LEAPS if leap.checked else Daring.STEPS) else None
        return leg

    def can_pass(self, point: Point, budget: float) -> bool:
        """Whether a straight run gets this far, heedless of water."""
        leg = self._passage(self.start, point, Daring.LEAPS, self._barriers)
        return bool(
            leg and leg.cost <= budget + TOLERANCE and self.ground.field.holds(point, self.fighter.radius)
        )

    def route(self, goal: Point, limit: float = inf, most: Daring = Daring.LEAPS) -> Route | None:
        """The safest route within the limit, and of those the shortest."""
        limit += TOLERANCE
        if dist(self.start, goal) > limit:
            return None
        barriers = [(at, room) for at, room in self._barriers if dist(at, self.start) < limit + room]
        by_a_foothold = self.start in self.footholds or goal in self.footholds
        least = Daring.STEPS if by_a_foothold and not self.flies else Daring.DRY
        for daring in Daring:
            if least <= daring <= most and (found := self._search(goal, limit, daring, barriers)):
                return found
        jumps = most is Daring.LEAPS and self._floor_at and self._floor_at(self.start)
        found = self._search(goal, limit, most, barriers, bold=True) if jumps else None
        return found and BoldRoute(*found)

    def _search(
        self,
        goal: Point,
        limit: float,
        daring: Daring,
        barriers: Barriers,
        enough: float = inf,
        bold: bool = False,
    ) -> Route | None:
        """A*, which measures a stretch only when it comes to the front.

        With `enough`, it goes by an estimate of the detours ahead and stops once the route is that long.
        """
        start = self.start
        direct = self._passage(start, goal, daring, barriers, bold)
        if direct and direct.cost == dist(start, goal):
            return Route((start, goal), direct.cost)
        bends = self.area.corners + (self._stepping_points if daring else [])
        bends += (point for at, room in barriers for point in self.area.way_round(at, room))
        if limit < inf:
            bends = [bend for bend in bends if dist(bend, goal) + dist(start, bend) <= limit]
        left = {bend: dist(bend, goal) for bend in bends}
        left.pop(start, None)
        hopeless = inf
        if enough < inf and (detours := self.area.detours_to(goal)):
            here = min(detours, key=lambda corner: dist(corner, start))
            left = {point: far + detours.get(point, detours[here]) for point, far in left.items()}
            if barriers:  # going round them is not worth more than the whole move
                hopeless = dist(start, goal) + detours[here] + enough
        left[goal] = 0
        # Each entry: the least that the whole may be, the cost so far, its last point, the way there.
        queue: list[tuple[float, float, Point, tuple[Point, ...], bool]] = [(0, 0, start, (), True)]
        while queue and queue[0][0] <= hopeless:
            least, cost, point, way, measured = heappop(queue)
            if way and point not in left:
                continue
            if not measured:
                leg = self._passage(way[-1], point, daring, barriers, bold)
                if leg and cost + leg.cost + left[point] <= limit:
                    leap = self.leap(way[-1], point, leg) if leg.water else None
                    checks = leg.dangerous + bool(leap and leap.checked)
                    checks += sum(each.checked for each in self.level_changes(leg, bold)) if bold else 0
                    more = leg.cost - dist(way[-1], point) + _DETOUR_FOR_A_CHECK * checks
                    heappush(queue, (least + more, cost + leg.cost, point, way, True))
                continue
            way += (point,)
            if point == goal or cost >= enough:
                return Route(way, cost)
            behind = least - left.pop(point) if len(way) > 1 else 0
            for bend, far in left.items():
                if cost + (rest := dist(point, bend) + far) <= limit:
                    heappush(queue, (behind + rest, cost, bend, way, False))
        return None

    @cached_property
    def _stepping_points(self) -> list[Point]:
        """The footholds, and the spots on the ground from which each is only a step."""
        step = 2 * self.fighter.radius + _ONTO_THE_GROUND
        shores = (self.area.ground_within(at, each.radius + step) for at, each in self.footholds.items())
        return [*self.footholds, *(spot for shore in shores for spot in shore)]

    def along(
        self, points: Sequence[Point], budget: float, daring: Daring = Daring.DRY, bold: bool = False
    ) -> Route:
        """As far along these points as the fighter can go and stop."""
        barriers = [(at, room) for at, room in self._barriers if dist(at, self.start) < budget + room]
        kind = BoldRoute if bold else Route
        passed = [kind((self.start,), 0)]
        for point in points:
            way, cost = passed[-1]
            leg = self._passage(way[-1], point, daring, barriers, bold)
            if not leg or cost + leg.cost > budget + TOLERANCE:
                break
            passed.append(kind((*way, point), cost + leg.cost))
        for (way, cost), point in reversed(list(zip(passed, points, strict=False))):
            length = min(dist(way[-1], point), budget - cost)
            while length > 0.1:
                stop = towards(way[-1], point, length)
                leg = self._passage(way[-1], stop, daring, barriers, bold) if self.can_stop(stop) else None
                if leg and cost + leg.cost <= budget + TOLERANCE:
                    return kind((*way, stop), cost + leg.cost)
                excess = cost + leg.cost - budget if leg else 0
                if leg and leg.crossings:  # no further back than the foot of the last climb
                    foot = leg.crossings[-1].along - self.fighter.radius
                    length = min(length - _BACK_OFF, max(length - excess, foot))
                else:
                    length -= max(_BACK_OFF, excess / 2)
        return passed[0]

    def approach(self, goal: Point, budget: float) -> Route:
        """On foot, as near to a goal as the budget allows."""
        land = self.area.land(self.start)
        if land is None:
            return Route((self.start,), 0)
        goal = self.area.nearest_ground(land, goal)
        near = [
            (at, r) for at, r in self._barriers if dist(at, self.start) < budget + r and dist(at, goal) > r
        ]
        route = self._search(goal, inf, Daring.DRY, near, budget) if near else None
        route = route or self._search(goal, inf, Daring.DRY, (), budget)
        points = route.points[1:] if route else (goal,)
        found = self.along(points, budget)
        if route and min(budget - found.cost, dist(found.end, goal) - _ARRIVED) > _WASTED:
            return self._beside(route, found, budget)
        return found

    def _beside(self, route: Route, short: Route, budget: float) -> Route:
        """Where terrain or bases leave no room to stop on the route itself: the best stop to one side."""
        points, tries = route.points, [short]
        for bend, (start, end) in enumerate(pairwise(points)):
            if bend and _length(points[: bend + 1]) >= budget:
                break
            asides = (ahead(start, bearing(start, end) + turn, budget) for turn in _SWERVES)
            tries += (self.along([*points[1 : bend + 1], aside], budget) for aside in asides)

        def still_to_go(found: Route) -> float:
            legs = ((n, self.area.leg(found.end, points[n])) for n in range(1, len(points)))
            return min(
                (
                    leg.cost + _length(points[n:])
                    for n, leg in legs
                    if leg and not (leg.water or leg.crossings)
                ),
                default=inf,
            )

        return min(tries, key=still_to_go)

    def head(self, heading: float, budget: float) -> Route:
        return self.along([ahead(self.start, heading, budget)], budget)

    def free_spots(self, near: Point) -> Iterator[Point]:
        """Spots to stop at, in widening rings."""
        for ring in _rings(near):
            yield from filter(self.can_stop, ring)

    def nearest_free(self, near: Point) -> Point:
        """Of those as near, the one on its own side. The first of `free_spots` leans north, whoever asks."""
        rings = (sorted(ring, key=lambda spot: dist(spot, self.start)) for ring in _rings(near))
        return next(spot for ring in rings for spot in ring if self.can_stop(spot))


def _rings(centre: Point) -> Iterator[Iterable[Point]]:
    yield [centre]
    for ring in range(1, 240):
        count = min(72, 6 * ring)
        yield (ahead(centre, 360 * n / count, ring * _BACK_OFF) for n in range(count))


def _length(points: Sequence[Point]) -> float:
    return sum(dist(start, end) for start, end in pairwise(points))
