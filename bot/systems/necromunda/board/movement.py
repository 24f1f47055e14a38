"""Judging a move, and making it."""

from itertools import islice
from math import dist

from bot.engine import UNTOLD, Play, Story
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import take_out
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.falls import go_over, jump_check
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.board.climbing import LevelChange
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import STEP
from bot.systems.necromunda.board.paths import CLEARANCE, Daring, Route, Walker
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import ABLE, Fighter
from bot.systems.necromunda.model.geometry import (
    Point,
    bearing,
    compass,
    coordinates,
    inches,
    rounded,
    towards,
)

_BRINK = 0.05  # how far short of the edge a fall starts
_VERBS = {"wall": "climbs", "ladder": "takes the ladder", "glide": "drops gently", "lift": "boosts"}


def stopping_place(walker: Walker, point: Point) -> Point:
    """The point itself, or the foothold that it lies on. Refuses one where the fighter cannot stand."""
    ground, fighter = walker.ground, walker.fighter
    if not ground.field.holds(point, fighter.radius):
        width, length = ground.field.size
        raise Refusal(f'A base there would be off the board, which is {width:g}" by {length:g}".', "N-move")
    point = rounded(*point)
    foothold = next(
        (foothold for foothold in ground.footholds() if dist(foothold.at, point) <= foothold.radius), None
    )
    if foothold and not fighter.card.boat:
        if foothold.at not in walker.footholds:
            raise Refusal(f"Someone is on {foothold.name}, and it carries only one.", ground.water.leap_rule)
        point = foothold.at
    elif walker.area.wet(point):
        raise Refusal(f"{coordinates(point)} is in the water. Pick dry footing.", ground.water.rule)
    if piece := walker.area.in_the_way(point):
        if piece.raised:
            raise Refusal(f"A base there would lie across the edge of the {piece.name}.", "N-climb")
        overlap = inches(fighter.radius - piece.gap(point))
        raise Refusal(f"Nobody can stand on the {piece.name}: the base needs {overlap} more room.", "N-move")
    if other := walker.crowded_by(point):
        gap = dist(point, other.at) - fighter.radius - other.radius
        if other.side != fighter.side and other.status in ABLE:
            text = f'That is {inches(CLEARANCE - gap)} too near {other.name}: keep 1" clear, or charge.'
            raise Refusal(text, "N-one-inch")
        raise Refusal(f"That overlaps the base of {other.name} by {inches(-gap)}.", "N-move")
    return point


def plot(walker: Walker, point: Point, budget: float, most: Daring = Daring.LEAPS) -> Route:
    """The one judge of every move: its route, or why there is none."""
    if point == walker.start:
        return Route((point,), 0)
    goal = stopping_place(walker, point)
    if route := walker.route(goal, budget, most):
        return route
    name = walker.fighter.name
    routes = [route for daring in Daring if daring <= most and (route := walker.route(goal, 200, daring))]
    if not routes:
        text = f"{name} has no way to {coordinates(goal)}: terrain, water or enemies bar it."
        raise Refusal(text, "N-move")
    cost = min(route.cost for route in routes)
    text = f"That takes {inches(cost)} and {name} may move {inches(budget)}: {inches(cost - budget)} too far."
    climbs = any(leg.crossings for route in routes for _, leg, _ in walker.legs(route))
    raise Refusal(text, "N-climb" if climbs else "N-move")


def changes_level(walker: Walker, route: Route) -> bool:
    rise = walker.ground.field.floor_at(route.end) - walker.fighter.floor
    return abs(rise) > STEP or any(walker.level_changes(leg, route.bold) for _, leg, _ in walker.legs(route))


def travel(walker: Walker, route: Route, play: Play, verb: str, rule: str = "N-move") -> bool:
    """Follow a route, with the checks that it calls for. Returns whether it got there."""
    ground, fighter = walker.ground, walker.fighter
    if route.end == fighter.at:
        story = Story.act(fighter.name, f"{verb} on the spot", minor=True)
        play.tell(rule, f"{story.who} {story.did}.", side=fighter.side, story=story)
        return True
    way = f"{inches(route.cost)} {compass(bearing(fighter.at, route.end))}"
    text = f"{fighter.name} {verb} {way} to {ground.describe(fighter, route.end)}."
    legs, sure = list(walker.legs(route)), walker.is_sure(route)
    play.tell(
        rule, text, side=fighter.side, story=_move_in_brief(ground, fighter, route, verb, rule, sure=sure)
    )
    ground.battle.traces.append(Trace(kind="move", points=route.points))
    tested, fighter.moved, level = False, True, fighter.floor
    for end, leg, leap in legs:
        start = fighter.at
        for change in walker.level_changes(leg, route.bold):
            _tell_of_stairs(fighter, level, change.edge.before, play)
            if not _change_level(walker, change, play):
                fighter.at = towards(start, end, max(0, change.edge.along - _BRINK))
                go_over(ground, fighter, beneath(change, end, fighter.radius), play)
                return False
            level = change.to
        if leap and not ground.leap(fighter, leap, play):
            return False
        if leg.dangerous and not tested:
            tested, outcomes = True, ("gets through", "goes Out of Action")
            if not check(fighter, "initiative", play, "N-terrain", "crosses dangerous ground", outcomes):
                take_out(ground, fighter, play)
                return False
        if ground.battle.markers and not markers.gets_past(ground, fighter, end, route.end, play):
            return False
        fighter.at = end
    fighter.at = route.end
    _tell_of_stairs(fighter, level, fighter.floor, play)
    face_nearest(ground, fighter)
    return True


def beneath(change: LevelChange, heading_for: Point, radius: float) -> Point:
    """Where a base comes down if this jump or leap fails."""
    return towards(change.edge.at, heading_for, radius)


def _change_level(walker: Walker, change: LevelChange, play: Play) -> bool:
    fighter = walker.fighter
    if change.checked:
        return jump_check(fighter, change.drop, play, gap=change.means == "gap")
    verb = "flies" if walker.flies else _VERBS[change.means]
    _tell_of_level(fighter, verb, change.edge.before, change.to, play)
    return True


def _tell_of_stairs(fighter: Fighter, before: float, after: float, play: Play) -> None:
    if abs(after - before) > STEP:
        _tell_of_level(fighter, "takes the stairs", before, after, play)


def _tell_of_level(fighter: Fighter, verb: str, before: float, after: float, play: Play) -> None:
    way = (
        f"up to {inches(after)}" if after > before else f"down to {inches(after) if after else 'the ground'}"
    )
    story = Story.effect(fighter.name, f"{verb} {way}")
    play.tell("N-climb", f"{story.who} {story.did}.", side=fighter.side, story=story)


def _move_in_brief(
    ground: Ground, fighter: Fighter, route: Route, verb: str, rule: str, *, sure: bool
) -> Story:
    """Where it gets to, if that has a name of its own, or else which way it goes. A second move is a run."""
    battle, verb = ground.battle, verb.removesuffix(", moving")
    place = battle.place_at(route.end, fighter.radius)
    arrives = place != battle.place(fighter)
    if verb == "runs" and rule == "N-move" and not arrives:
        return UNTOLD  # the charge has been told
    verb = "runs" if verb == "moves" and fighter.moved else verb
    way, to = compass(bearing(fighter.at, route.end)), "to" if sure else "towards"
    did = (
        f"{verb} {to} {ground.the(place)}" if arrives else verb if verb == "takes cover" else f"{verb} {way}"
    )
    minor = not arrives and verb != "takes cover" and rule != "N-broken"
    return Story(who=fighter.name, did=did, minor=minor, follows=rule == "N-broken")


def face_nearest(ground: Ground, fighter: Fighter) -> None:
    if threats := ground.battle.threats(fighter):
        fighter.face(threats[0])


def make_room(ground: Ground, play: Play, rule: str | None = None) -> None:
    """Shift anyone whose base has come to lie on another, on terrain or on nothing."""
    battle = ground.battle
    if battle.on_table:
        return
    platforms = {place for feature in ground.features for place in feature.places()}

    def on_a_feature(point: Point) -> bool:
        return battle.place_at(point) in platforms

    # Those on a feature give way last, and stay on it if they can, since that may decide the battle.
    for fighter in sorted(battle.on_board(), key=lambda each: on_a_feature(each.at)):
        walker = Walker(ground, fighter, charging=True)
        if not walker.can_stop(fighter.at):
            spots = list(islice(walker.free_spots(fighter.at), 60))
            alike = (s for s in spots if on_a_feature(s) == on_a_feature(fighter.at))
            fighter.at = next(
                (s for s in alike if ground.field.floor_at(s) <= fighter.floor + STEP), spots[0]
            )
            text = f"{fighter.name} is shifted to {coordinates(fighter.at)} to make room."
            play.tell(
                rule, text, side=fighter.side, story=Story.effect(fighter.name, "is shifted to make room")
            )
