"""The board's answers to what a shot or a fight asks."""

from collections.abc import Iterable, Sequence
from math import dist, hypot

import shapely

from bot.engine import Play, Story, Weight
from bot.systems.necromunda.attack import casualties
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.falls import go_over
from bot.systems.necromunda.attack.guardians import Guardian, guardian
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.attack.targeting import TEMPLATE_LENGTH, teardrop
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import HEAD, STEP
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import LEANING, in_contact, opponents
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import (
    TOLERANCE,
    Point,
    ahead,
    bearing,
    compass,
    coordinates,
    in_arc,
    inches,
    off_line,
    rounded,
    towards,
)
from bot.systems.necromunda.model.injuries import out_cold
from bot.systems.necromunda.model.moments import ATTACKS, SHOT
from bot.systems.necromunda.model.roster import Profile
from bot.systems.necromunda.model.steps import FighterTask

_STRAY = 1.0
PUSH = 1.0  # of a Knockback


def in_line_of_fire(ground: Ground, shooter: Fighter, target: Fighter) -> list[Fighter]:
    """Who a miss may hit, nearest the shooter first."""
    locked = [fighter.id for fighter in opponents(ground, target)]
    bystanders = [
        fighter
        for fighter in ground.battle.on_board()
        if fighter is not shooter
        and fighter is not target
        and (fighter.id in locked or _beside_the_line(fighter, shooter, target))
        and not (fighter.has(SHOT.defending) and fighter.abilities.at(SHOT.defending).grants("no strays"))
    ]
    return sorted(bystanders, key=shooter.gap)


def _beside_the_line(fighter: Fighter, shooter: Fighter, target: Fighter) -> bool:
    in_front = dist(fighter.at, target.at) < dist(shooter.at, target.at)
    return in_front and _near_the_line(fighter, shooter, target, shooter.at, target.at)


def _near_the_line(fighter: Fighter, shooter: Fighter, target: Fighter, start: Point, end: Point) -> bool:
    """Within 1" of this stretch of the line of fire, which climbs or dips to the target's floor."""
    aside = max(0, off_line(fighter.at, start, end) - fighter.radius)
    return (
        aside <= _STRAY
        and hypot(aside, fighter.levels.rise_from_line(fighter.at, shooter.at, target.at)) <= _STRAY
    )


def caught(ground: Ground, shooter: Fighter, profile: Profile, mark: Point) -> list[tuple[Fighter, Cover]]:
    """Who is under a template aimed at the mark or a blast centred on it, and their cover from it."""
    handling = shooter.handling(profile)
    if not handling.template:
        return under_blast(ground, mark, handling.blast / 2)
    shape = teardrop(shooter, mark)
    touched = (
        f
        for f in ground.battle.on_board()
        if f is not shooter
        and shape.distance(shapely.Point(f.at)) <= f.radius
        and shooter.gap(f) <= TEMPLATE_LENGTH + TOLERANCE
        and abs(f.levels.rise_from_line(f.at, shooter.at, mark)) <= HEAD
    )
    return _exposed(ground, shooter.at, touched, shooter.radius + LEANING)


def under_blast(ground: Ground, centre: Point, radius: float) -> list[tuple[Fighter, Cover]]:
    return _exposed(ground, centre, (f for f in ground.battle.on_board() if f.gap_to(centre) <= radius), -1)


def _exposed(
    ground: Ground, origin: Point, touched: Iterable[Fighter], leaning: float
) -> list[tuple[Fighter, Cover]]:
    """Those whom no wall shields, with their cover."""
    seen = ((fighter, ground.field.cover_from(origin, fighter.at, leaning)) for fighter in touched)
    return [(fighter, cover) for fighter, cover in seen if cover is not Cover.BLOCKED]


def gap_between(ground: Ground, fighter: Fighter, enemy: Fighter) -> float:
    return 0 if in_contact(ground, fighter, enemy) else fighter.gap(enemy)


def facing_for(fighter: Fighter, targets: Sequence[Fighter]) -> float | None:
    """A facing with all of them in the arc: its present one if that will do."""
    centre = sum(t.at[0] for t in targets) / len(targets), sum(t.at[1] for t in targets) / len(targets)
    for facing in (fighter.facing, round(bearing(fighter.at, centre))):
        if all(in_arc(fighter.at, facing, target.at, target.radius) for target in targets):
            return facing
    return None


class OnBoard(Surroundings):
    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def bystanders(self, shooter: Fighter, target: Fighter) -> list[Fighter]:
        return in_line_of_fire(self.ground, shooter, target)

    def scatter(
        self, mark: Point, heading: int, length: int, *, underground: bool = False
    ) -> tuple[Point | None, str]:
        field = self.ground.field
        path = [ahead(mark, heading, tenths / 10) for tenths in range(10 * length + 1)]
        solid = [piece for piece in field.screens if not piece.low]
        floors = [field.levels.floor_at(point) for point in path]

        def stopped(n: int) -> bool:
            rises = floors[n] > floors[max(0, n - 1)] + STEP and floors[n] > floors[0] + STEP
            return rises or any(not piece.gap(path[n]) for piece in solid)

        wall = len(path) if underground else next(filter(stopped, range(len(path))), len(path))
        centre = path[max(0, wall - 1)]
        return (
            (centre, f"to {coordinates(centre)}")
            if field.holds(centre)
            else (None, "off the board, and is lost")
        )

    def cover_area(
        self, shooter: Fighter, shot: Shot, centre: Point, on: Fighter | None, play: Play
    ) -> list[tuple[Fighter, int | None]]:
        profile = shooter.profile(shot.arm)
        handling = shooter.handling(profile)
        if handling.template:
            outline = shapely.get_coordinates(teardrop(shooter, centre).simplify(0.1)).tolist()
            self.show(Trace(kind="template", points=tuple(rounded(x, y) for x, y in outline)))
        else:
            self.show(Trace(kind="blast", points=(centre,), radius=handling.blast / 2))
        victims = caught(self.ground, shooter, profile, centre)
        names = ", ".join(victim.name for victim, _ in victims) or "nobody"
        what = "template" if handling.template else "blast"
        play.tell(
            "N-template" if handling.template else "N-blast",
            f"The {what} catches {names}.",
            story=Story.effect(f"The {what}", f"catches {names}"),
            side=shooter.side,
        )
        return list(victims)

    def raise_smoke(self, centre: Point) -> str:
        self.ground.battle.smoke.append(centre)
        return f"at {coordinates(centre)}"

    def gap(self, fighter: Fighter, enemy: Fighter) -> float:
        return gap_between(self.ground, fighter, enemy)

    def is_behind(self, fighter: Fighter, target: Fighter) -> bool:
        return fighter.is_behind(target)

    def must_turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> bool:
        return fighter.status is Status.ENGAGED and facing_for(fighter, targets) != fighter.facing

    def turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> None:
        if (facing := facing_for(fighter, targets)) is not None:
            fighter.facing = facing

    def assists(self, fighter: Fighter, target: Fighter, assisting: bool = False) -> int:
        others = (each for each in opponents(self.ground, target) if each is not fighter)
        helpers = ((each, each.abilities.at(ATTACKS)) for each in others)
        return sum(
            effects.number("assist", 1) if assisting else 1
            for each, effects in helpers
            if len(opponents(self.ground, each)) == 1 or (assisting and effects.grants("always assists"))
        )

    def gang_of(self, fighter: Fighter) -> str:
        return self.ground.battle.crews[fighter.side].gang.name

    def knock_back(self, fighter: Fighter, origin: Point, play: Play, by: Fighter) -> bool:
        goal = _away(fighter, origin, PUSH)
        return bool(self._push(fighter, goal, play, by, "knocked back", " and stopped short: +1 Damage."))

    def throw(self, fighter: Fighter, length: int, play: Play, by: Fighter) -> Fighter | bool:
        return self._push(fighter, _away(fighter, by.at, length), play, by, "thrown", " and stopped short.")

    def drag(self, fighter: Fighter, length: int, play: Play, by: Fighter) -> None:
        room = max(0, dist(fighter.at, by.at) - (fighter.radius + by.radius))
        self._push(fighter, towards(fighter.at, by.at, min(length, room)), play, by, "dragged", ".")

    def _push(
        self, fighter: Fighter, goal: Point, play: Play, by: Fighter, how: str, if_blocked: str
    ) -> Fighter | bool:
        """Returns the fighter who stops it, or else whether solid terrain does."""
        walker, start = Walker(self.ground, fighter, charging=True), fighter.at
        stop, drop, edge = start, None, False
        blocked: Fighter | bool = False
        for tenths in range(1, round(10 * dist(start, goal)) + 1):
            point = towards(start, goal, tenths / 10)
            drop = walker.area.levels.drop_near(point, fighter.radius - TOLERANCE)
            edge = bool(drop) or _over_the_water(walker, stop, point)
            if edge or not walker.can_stop(point):
                piece = walker.area.in_the_way(point)
                blocked = not edge and (walker.crowded_by(point) or bool(piece and not piece.low))
                break
            stop = point
        fighter.at = stop
        self.show(Trace(kind="move", points=(start, goal if edge else stop)))
        if edge:
            why, outcomes = f"is {how} to the edge", ("stops there", "goes over")
            if not check(fighter, "initiative", play, "N-knockback", why, outcomes, occasion="fall"):
                if drop:
                    go_over(self.ground, fighter, drop.beyond(point, fighter.radius), play, by)
                else:
                    self.ground.plunge(fighter, play, by)
        else:
            text = f"{fighter.name} is {how} {inches(dist(start, stop))}"
            text += if_blocked if blocked else "."
            play.tell("N-knockback", text, side=fighter.side, story=Story.effect(fighter.name, f"is {how}"))
        return blocked

    def displace(self, fighter: Fighter, heading: int, length: int, play: Play, by: Fighter) -> None:
        walker, start = Walker(self.ground, fighter), fighter.at
        goal, text = (
            ahead(start, heading, length),
            f'{fighter.name} is displaced {length}" {compass(heading)}',
        )
        self.show(Trace(kind="move", points=(start, goal)))
        if not self.ground.field.holds(goal):
            text += ", off the board: Out of Action, and Out Cold."
            story = Story.effect(fighter.name, "is displaced off the board, and is Out of Action")
            play.tell("N-armour", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
            was, fighter.status = fighter.status, Status.OUT
            casualties.follow_up(self.ground, fighter, was, play, by, rolled=[out_cold()])
            return
        back = (ahead(start, heading, tenths / 10) for tenths in range(10 * length, 0, -1))
        floor_at, floor = self.ground.field.floor_at, fighter.floor
        level = (spot for spot in back if abs(floor_at(spot) - floor) <= STEP)
        fighter.at = next(
            (spot for spot in level if not walker.area.wet(spot) and walker.can_stop(spot)), start
        )
        play.tell(
            "N-armour",
            f"{text}, and lands at {coordinates(fighter.at)}.",
            side=fighter.side,
            story=Story.effect(fighter.name, "is displaced by its field"),
        )
        why, outcomes = "appears over the edge", ("scrambles back", "goes over")
        over = (walker.area.wet(goal) and not fighter.card.boat) or floor_at(goal) < fighter.floor - STEP
        if over and not check(fighter, "initiative", play, "N-armour", why, outcomes, occasion="fall"):
            go_over(self.ground, fighter, goal, play, by)

    def send_for_cover(self, fighter: Fighter, play: Play) -> None:
        self.ground.battle.push(FighterTask(name="run", fighter=fighter.id))

    def unnerve_enemies(self, fighter: Fighter, length: int, ability: str, play: Play) -> None:
        near = tuple(each.id for each in self.within(fighter, length, None) if each.side != fighter.side)
        self.ground.battle.push(FighterTask(name="gunfire", fighter=fighter.id, others=near))

    def within(self, fighter: Fighter, length: float, fighting: Fighter | None) -> list[Fighter]:
        others = (each for each in self.ground.battle.on_board() if each is not fighter)
        return [each for each in others if each.gap(fighter) <= length + TOLERANCE]

    def guardian(self, owner: Fighter, service: str, play: Play | None = None) -> Guardian | None:
        return guardian(owner, self.ground.battle.fighters, service)

    def next_in_line(self, shooter: Fighter, victim: Fighter, longest: float, play: Play) -> Fighter | None:
        end, passed = towards(shooter.at, victim.at, shooter.radius + longest), dist(shooter.at, victim.at)
        beyond = (
            each
            for each in self.ground.battle.on_board()
            if dist(shooter.at, each.at) > passed
            and shooter.gap(each) <= longest
            and _near_the_line(each, shooter, victim, victim.at, end)
        )
        return min(beyond, key=victim.gap, default=None)

    def follow_up(
        self, fighter: Fighter, was: Status, play: Play, by: Fighter | None = None, outs: int = 1
    ) -> None:
        casualties.follow_up(self.ground, fighter, was, play, by, outs)

    def show(self, trace: Trace) -> None:
        self.ground.battle.traces.append(trace)


def _away(fighter: Fighter, origin: Point, length: float) -> Point:
    start = fighter.at
    return towards(start, origin, -length) if origin != start else ahead(start, fighter.facing, -length)


def _over_the_water(walker: Walker, start: Point, end: Point) -> bool:
    """Whether this step puts part of the base over the water, or more of it than overhung before."""
    water = walker.ground.field.water
    if walker.fighter.card.boat or water.is_empty or walker.fighter.floor > STEP:
        return False
    before, after = (water.distance(shapely.Point(point)) for point in (start, end))
    return walker.area.wet(end) or after < min(walker.fighter.radius, before) - TOLERANCE / 2
