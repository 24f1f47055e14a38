"""Moves by intent between levels: up to high ground, across a gap, and down again."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from math import dist, hypot

from bot.systems.necromunda.board.levels import STEP, Floor
from bot.systems.necromunda.board.paths import Daring, Route, Walker
from bot.systems.necromunda.board.suggestions import Suggestion
from bot.systems.necromunda.board.terrain import WalkableArea
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, rounded, towards

_TRIES = 2  # routes looked for, for each suggestion
_MOST_FLOORS = 2


def level_moves(
    walker: Walker, budgets: Sequence[float], goal: Point, *, checks: bool
) -> Iterator[Suggestion]:
    """Each within the first of the budgets that will do, and as near the goal as may be.

    With `checks`, a move within the first budget may jump or leap.
    """
    field = walker.ground.field
    if not field.raised or not walker.agility.climbs:
        return
    here = field.floor_at(walker.start)
    yield from islice(_upwards(walker, here, budgets, goal, checks), _MOST_FLOORS)
    if here > STEP:
        if down := next(filter(None, (_down(walker, here, budget, goal) for budget in budgets)), None):
            yield "down", down
        if checks and (jump := _jump(walker, budgets[0], goal)):
            yield "jump", jump


@lru_cache(maxsize=32)
def spots_on_floors(area: WalkableArea, radius: float) -> list[tuple[Floor, list[Point]]]:
    """Where to stand on each platform and gantry: its corners, its middle, and the heads of the ways up."""
    found, clear = [], radius + TOLERANCE
    for floor in (floor for floor in area.levels.floors if not floor.up):
        west, north, east, south = floor.box
        spots = [*product((west + clear, east - clear), (north + clear, south - clear))]
        spots += [((west + east) / 2, (north + south) / 2), *(head for _, head in area.landings)]
        on_it = (rounded(*spot) for spot in spots if area.levels.floor_under(spot) == floor)
        found.append((floor, [spot for spot in on_it if area.can_stand(spot)]))
    return found


def _upwards(
    walker: Walker, here: float, budgets: Sequence[float], goal: Point, checks: bool
) -> Iterator[Suggestion]:
    """To each other floor that is no lower, nearest first."""
    levels, start = walker.area.levels, walker.start
    own = levels.floor_under(start) if here else None
    near = [
        (gap, floor, spots)
        for floor, spots in spots_on_floors(walker.area, walker.fighter.radius)
        if spots and floor != own and floor.top > max(STEP, here - STEP - TOLERANCE)
        if (gap := min(dist(start, spot) for spot in spots)) <= budgets[-1]
    ]
    for _, floor, spots in sorted(near, key=lambda entry: entry[0]):
        rise = floor.top - here
        least = {
            spot: _least_cost(walker, here, spot, rise) for spot in sorted(spots, key=lambda s: dist(s, goal))
        }
        for budget in budgets if rise > STEP else budgets[:1]:
            most = Daring.LEAPS if checks and here and budget == budgets[0] else Daring.DRY
            if route := _first_route(walker, (spot for spot in least if least[spot] <= budget), budget, most):
                yield f"high:{floor.name}", route
                break


def _least_cost(walker: Walker, here: float, spot: Point, rise: float) -> float:
    """A quick estimate, which saves looking for routes that cannot be."""
    start, floor_at, agility = walker.start, walker.ground.field.floor_at, walker.agility
    if walker.flies or rise <= STEP:
        return hypot(dist(start, spot), max(0, rise) * walker.flies)
    best = dist(start, spot) + rise * (1 if rise <= agility.lift else agility.wall)
    for foot, head in walker.area.landings:
        length = dist(start, foot) + dist(foot, head) + dist(head, spot)
        if length < best and floor_at(head) > here:
            leg = walker.area.leg(foot, head)
            by_stairs = floor_at(head) - here if leg and not leg.crossings else 0
            best = min(best, dist(start, spot) + rise - by_stairs if here else length + rise - by_stairs)
    return best


def _first_route(walker: Walker, spots: Iterable[Point], budget: float, most: Daring) -> Route | None:
    free = islice(filter(walker.can_stop, spots), _TRIES)
    return next(filter(None, (walker.route(spot, budget, most) for spot in free)), None)


def _below_the_edges(walker: Walker, reach: float) -> list[Point]:
    """The spot beneath the nearest part of each edge within reach."""
    levels, start, clear = walker.area.levels, walker.start, walker.fighter.radius + 2 * TOLERANCE
    lower = levels.floor_at(start) - STEP
    spots = (rounded(*edge.beyond(start, clear)) for edge in levels.edges)
    return [spot for spot in spots if dist(spot, start) <= reach and levels.floor_at(spot) < lower]


def _down(walker: Walker, here: float, budget: float, goal: Point) -> Route | None:
    """With no check: on the way to the goal, or else by the nearest way."""
    floor_at, start = walker.ground.field.floor_at, walker.start
    onward = walker.approach(goal, budget)
    if floor_at(onward.end) < here - STEP:
        return onward
    feet = [foot for foot, _ in walker.area.landings if floor_at(foot) < here - STEP]
    for spots in (feet, _below_the_edges(walker, budget)):
        nearest = sorted(
            (spot for spot in spots if dist(spot, start) <= budget), key=lambda s: dist(s, start)
        )
        if route := _first_route(walker, nearest, budget, Daring.DRY):
            return route
    return None


def _jump(walker: Walker, budget: float, goal: Point) -> Route | None:
    """Off the edge that gains most, and on with what is left of the move."""
    below = sorted(filter(walker.can_stop, _below_the_edges(walker, budget)), key=lambda s: dist(s, goal))
    for spot in below[:_TRIES]:
        onward = towards(spot, goal, min(budget, dist(spot, goal)))
        end = walker.along([spot, onward], budget, bold=True).end
        route = walker.route(end, budget) if end != walker.start else None
        if route and route.bold:
            return route
    return None
