"""Wargear that lies on the board: booby traps and ammo caches."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from bot.engine import SIDES, Play, Story, Weight, other
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.impacts import blown_back
from bot.systems.necromunda.attack.on_board import OnBoard, under_blast
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import TRAP_BLAST, near
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.sight import work_out_engagements
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.battle import MOST_MARKERS, TRAP_REACH, Battle, Marker, Trace
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, towards
from bot.systems.necromunda.model.round_moments import MARKER

RULE = "N-markers"
GOES_OFF = 4  # on a D6, when someone comes near
_CACHE_REACH = 1
_CACHE_TO_HAND = 5  # on a D6, for a defender
_STRIDE = 0.1  # inches between the points of a move that are measured


def lay_out(ground: Ground, play: Play) -> None:
    """Once both crews are deployed."""
    battle = ground.battle
    for side in SIDES:
        carried = [(f, *pair) for f in battle.crew(side) for pair in f.abilities.at(MARKER).applied]
        for fighter, gear, effect in carried[:MOST_MARKERS]:
            _lay(ground, fighter, gear.name, play, trap="trap" in effect.grant)
        if left := ", ".join(gear.name for _, gear, _ in carried[MOST_MARKERS:]):
            play.tell(RULE, f"A crew sets out {MOST_MARKERS} at most. Left at home: {left}.", side=side)


def _lay(ground: Ground, fighter: Fighter, name: str, play: Play, *, trap: bool) -> None:
    battle, side = ground.battle, fighter.side
    if not trap and battle.role(side) == "defender":
        die = play.d6()
        outcome = "is to hand" if die >= _CACHE_TO_HAND else "is not to hand"
        text = f"A defender's {name} needs {_CACHE_TO_HAND}+, rolls {die}: it {outcome}."
        play.tell(RULE, text, side=side, story=Story.effect(f"{fighter.name}'s {name}", outcome))
        if die < _CACHE_TO_HAND:
            return
    spot: Point | None
    if battle.on_table:
        spot, where = (0, 0), "anywhere, before deploying" if trap else 'within 1" of a fighter'
        text = f"{battle.name(side)} place a marker for {fighter.name}'s {name}: {where}."
    elif spot := _in_the_enemys_way(ground, fighter) if trap else _behind(ground, fighter):
        text = f"{fighter.name}'s {name} lies at {coordinates(spot)}."
    else:
        play.tell(RULE, f"There is no room for {fighter.name}'s {name}.", side=side)
        return
    battle.markers.append(Marker(name=name, side=side, at=spot, trap=trap))
    fighter.consumed += () if trap else (name,)
    play.tell(RULE, text, side=side)


def _in_the_enemys_way(ground: Ground, fighter: Fighter) -> Point | None:
    """On open ground halfway from the enemy's line to the centre, with nobody yet under its blast."""
    battle = ground.battle
    front, centre = battle.front(other(fighter.side)), battle.map.centre
    walker = Walker(ground, fighter)
    spots = (
        spot
        for spot in walker.free_spots(towards(front, centre, dist(front, centre) / 2))
        if battle.place_at(spot) in battle.scenario.halves
        and not walker.area.wet(spot)
        and all(each.gap_to(spot) > TRAP_BLAST for each in battle.on_board())
        and all(dist(spot, each.at) > 2 * TRAP_REACH for each in battle.markers)
    )
    return next(spots, None)


def _behind(ground: Ground, fighter: Fighter) -> Point:
    """Towards its own edge, unless the floor ends there."""
    (x, y), back = fighter.at, 1 if fighter.side == ground.battle.southern else -1
    spot = towards(fighter.at, (x, y + back), fighter.radius + _CACHE_REACH - _STRIDE)
    return spot if ground.field.holds(spot) and fighter.gap_to(spot) <= _CACHE_REACH else fighter.at


def gives(battle: Battle, name: str) -> tuple[str, ...]:
    """A trap's traits, or the state of being at a cache."""
    return tuple(given for gear in battle.abilities.held((name,)) for given in gear.gives)


def supply(battle: Battle, play: Play) -> None:
    """Take away any cache that has been emptied. On the board, give its state to all beside the rest."""
    for name in dict.fromkeys(marker.name for marker in battle.markers if not marker.trap):
        caches = [marker for marker in battle.markers if marker.name == name]
        for state in gives(battle, name):
            for fighter in (each for each in battle.fighters if state in each.used):
                fighter.used = tuple(each for each in fighter.used if each != state)
                gains.lose(fighter, state)
                if caches:
                    caches.remove(empty := min(caches, key=lambda each: fighter.gap_to(each.at)))
                    battle.markers.remove(empty)
                    play.tell(RULE, f"{fighter.name} has emptied the {name}.", side=fighter.side)
            for fighter in battle.on_board() if not (battle.on_table and caches) else ():
                beside = any(fighter.gap_to(each.at) <= _CACHE_REACH + TOLERANCE for each in caches)
                gains.hold(fighter, state, beside)


def traps_between(battle: Battle, fighter: Fighter, start: Point, end: Point) -> list[tuple[Marker, Point]]:
    """Those whose reach this stretch enters, in order, each with the point at which it does."""
    found = []
    for trap in battle.traps_by(fighter, start, end):
        steps = int(dist(start, end) / _STRIDE)
        points = (start, *(towards(start, end, n * _STRIDE) for n in range(1, steps + 1)), end)
        within = [fighter.levels.gap(point, trap.at, fighter.radius) <= TRAP_REACH for point in points]
        if any(within) and not within[0]:
            found.append((trap, points[within.index(True)]))
    return sorted(found, key=lambda pair: dist(start, pair[1]))


def traps_on(battle: Battle, fighter: Fighter, route: Route) -> Iterator[Marker]:
    for start, end in pairwise(route.points) if battle.markers else ():
        yield from (trap for trap, _ in traps_between(battle, fighter, start, end))


def goes_off(battle: Battle, fighter: Fighter, trap: Marker, play: Play) -> bool:
    """Roll for coming near it. A dud is taken away."""
    die = play.d6()
    outcome = "it goes off" if die >= GOES_OFF else "it is a dud" if die == 1 else "it does not go off"
    play.note_luck(fighter.side, 0.5, die < GOES_OFF)
    play.tell(
        RULE,
        f"{fighter.name} comes near a {trap.name}, which needs {GOES_OFF}+, rolls {die}: {outcome}.",
        side=fighter.side,
        needed=GOES_OFF,
        weight=Weight.HEADLINE if die >= GOES_OFF else Weight.NORMAL,
        story=Story.effect(fighter.name, f"comes near a {trap.name}: {outcome}"),
    )
    if die == 1:
        battle.markers.remove(trap)
    return die >= GOES_OFF


def gets_past(ground: Ground, fighter: Fighter, end: Point, goal: Point, play: Play) -> bool:
    """Roll for the traps on the way to `end`. Returns whether the move to `goal` goes on."""
    battle = ground.battle
    for trap, spot in traps_between(battle, fighter, fighter.at, end):
        if not goes_off(battle, fighter, trap, play):
            continue
        walker = Walker(ground, fighter)
        onward = (towards(spot, end, n * _STRIDE) for n in range(int(dist(spot, end) / _STRIDE) + 1))
        fighter.at = stop = next(filter(walker.can_stop, onward), None) or walker.nearest_free(spot)
        work_out_engagements(ground)
        was = fighter.status
        explode(ground, trap, play, [fighter])
        blocked = Walker(ground, fighter, charging=True).crowded_by(goal)
        if fighter.status is not was or fighter.at != stop or blocked:
            return False
    return True


def hit_of(battle: Battle, trap: Marker) -> Hit:
    figures = battle.abilities.held((trap.name,)).at(MARKER)
    traits = battle.abilities.held(gives(battle, trap.name))
    return Hit(figures.number("Strength"), figures.number("AP"), figures.number("Damage"), traits, area=True)


def under(ground: Ground, trap: Marker) -> list[tuple[Fighter, Cover]]:
    """On the board: who its blast would catch, and their cover from it."""
    return under_blast(ground, trap.at, TRAP_BLAST)


def explode(ground: Ground, trap: Marker, play: Play, known: Sequence[Fighter] = ()) -> None:
    """At a table only those `known` to be under it are hit. It is nobody's attack, so earns no XP."""
    battle = ground.battle
    hit, caught = hit_of(battle, trap), [(each, Cover.NONE) for each in known]
    battle.markers.remove(trap)
    if not battle.on_table:
        caught = under(ground, trap)
        battle.traces.append(Trace(kind="blast", points=(trap.at,), radius=TRAP_BLAST))
    names = ", ".join(victim.name for victim, _ in caught) or "nobody"
    story = Story.effect(f"The {trap.name}", f"catches {names}")
    play.tell(RULE, f"{story.who} {story.did}.", side=trap.side, story=story)
    for victim, cover in caught:
        harder = victim.on_board and _is_blown_back(ground, victim, hit, trap, play)
        if victim.on_board:
            was, own = victim.status, (hit.harder() if harder else hit)._replace(cover=cover)
            follow_up(ground, victim, was, play, outs=take_hits(victim, [own], play, pin=True))


def _is_blown_back(ground: Ground, victim: Fighter, hit: Hit, trap: Marker, play: Play) -> bool:
    """Returns whether it is stopped short."""
    if not blown_back(hit, victim, play):
        return False
    if not ground.battle.on_table:
        return OnBoard(ground).knock_back(victim, trap.at, play, victim)
    text = f'{victim.name} is knocked back 1". If something stops it, record 1 more Damage.'
    play.tell("N-knockback", text, side=victim.side)
    return False


def explode_by(ground: Ground, fighter: Fighter, play: Play) -> None:
    """At a table, once the players have said who else is under the trap that this fighter set off."""
    battle = ground.battle
    others = near(ground, "trap", fighter)
    battle.measured.pop(f"trap:{fighter.id}", None)
    for trap in [marker for marker in battle.markers if marker.sprung][:1]:
        explode(ground, trap, play, [fighter, *others])
