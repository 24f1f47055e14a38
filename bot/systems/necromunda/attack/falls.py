"""Ledge checks, jumps and falls. One resolver serves the board, the table and the referee's rolls."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil, dist
from typing import TypeAlias

from bot.engine import Play, Story, Weight
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import check, check_chance, named
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.climbing import jump_modifier
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import STEP
from bot.systems.necromunda.board.measuring import near
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Modifiers, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, inches, rounded
from bot.systems.necromunda.model.orders import FallCause
from bot.systems.necromunda.model.round_moments import FALLING
from bot.wording import bracketed

# Told of each fighter whom a fall may have changed: its status before, and its Out of Action results.
_FollowUp: TypeAlias = Callable[[Fighter, Status, int], None]

_HITS = ((10, Hit(9, -3, 3)), (8, Hit(7, -2, 2)), (6, Hit(5, -1, 1)), (3, Hit(3, 0, 1)))  # from this height
_SPOTS_TRIED = 400


def _counted_height(fighter: Fighter, height: float) -> int:
    """Rounded up, as its abilities leave it."""
    whole = ceil(height - TOLERANCE)
    return ceil(whole / 2) if fighter.abilities.at(FALLING).grants("half the height") else whole


def fall_hit(fighter: Fighter, height: float) -> Hit | None:
    effects, counted = fighter.abilities.at(FALLING), _counted_height(fighter, height)
    hit = next((hit for least, hit in _HITS if counted >= least), None)
    if hit is None or effects.grants("floats"):
        return None
    return hit._replace(strength=max(1, effects.number("Strength", hit.strength)))


def hit_words(hit: Hit | None) -> str:
    return f"a S{hit.strength}, AP {hit.ap}, D{hit.damage} hit" if hit else "no hit"


def resolve_fall(
    fighter: Fighter, height: float, beneath: Sequence[Fighter], play: Play, then: _FollowUp, where: str = ""
) -> None:
    """The faller and all whom it lands on take the same hit, and are Pinned."""
    effects, hit = fighter.abilities.at(FALLING), fall_hit(fighter, height)
    if floats := effects.grants("floats"):
        text = f"{fighter.name} floats down {inches(height)}{where}, unhurt ({floats})."
        play.tell("N-fall", text, side=fighter.side, story=Story.effect(fighter.name, "floats down"))
        return
    onto = f", onto {' and '.join(each.name for each in beneath)}" if beneath else ""
    result = f"Pinned, with {hit_words(hit)}{' each' * bool(beneath and hit)}{bracketed(effects.names)}"
    text = f"{fighter.name} falls {inches(height)}{where}{onto}: {result}."
    story = Story.effect(fighter.name, f"falls {inches(height)}{onto}")
    play.tell("N-fall", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
    for victim in (fighter, *beneath):
        was = victim.status
        victim.status = Status.PINNED if was in ABLE else was
        outs = take_hits(victim, [hit], play, pin=False) if hit else 0
        if (
            victim is fighter
            and victim.status is Status.PINNED
            and (skill := effects.grants("may land standing"))
        ):
            outcomes = ("lands on its feet", "is Pinned")
            if check(fighter, "initiative", play, "N-fall", f"({skill}) twists in the air", outcomes):
                fighter.status = Status.ACTIVE
        then(victim, was, outs)


def fall(
    ground: Ground,
    fighter: Fighter,
    height: float,
    beneath: Sequence[Fighter],
    play: Play,
    by: Fighter | None = None,
    where: str = "",
) -> None:
    """In a battle, where it also ends the faller's activation. `by` earns the XP."""

    def then(victim: Fighter, was: Status, outs: int) -> None:
        follow_up(ground, victim, was, play, by, outs)

    if (acting := ground.battle.acting) and acting.fighter == fighter.id:
        acting.actions = 0
    resolve_fall(fighter, height, beneath, play, then, where)


def go_over(ground: Ground, fighter: Fighter, spot: Point, play: Play, by: Fighter | None = None) -> None:
    """On the board: from where it stands to this spot beyond an edge, which may be water."""
    walker, field, start = Walker(ground, fighter), ground.field, fighter.at
    if walker.area.wet(spot):
        ground.plunge(fighter, play, by)
        return
    top, spot = fighter.floor, rounded(*spot)
    free = islice(walker.free_spots(spot), _SPOTS_TRIED)
    landing = next((each for each in free if field.floor_at(each) < top - STEP), None)
    if landing is None:
        play.tell("N-fall", f"{fighter.name} has nowhere to fall, and hangs on.", side=fighter.side)
        return
    bottom = field.floor_at(landing)
    beneath = [
        other
        for other in walker.others
        if dist(other.at, spot) < fighter.radius + other.radius - TOLERANCE and other.floor < top - STEP
    ]
    ground.battle.traces.append(Trace(kind="move", points=(start, landing)))
    fighter.at = landing
    fall(ground, fighter, top - bottom, beneath, play, by, f" to {coordinates(landing)}")


def _for_a_jump(fighter: Fighter, height: float) -> Modifiers:
    return named([("height", jump_modifier(_counted_height(fighter, height)))])


def jump_chance(fighter: Fighter, height: float) -> float:
    """That it lands safely, this far down."""
    return check_chance(fighter, "initiative", _for_a_jump(fighter, height), occasion="fall")


def jump_check(fighter: Fighter, height: float, play: Play, *, gap: bool = False) -> bool:
    """For jumping down this far, or for leaping a gap whose far side is this much lower."""
    down = f"{inches(height)} down" if height > STEP else ""
    why = f"leaps the gap{down and ', ' + down}" if gap else f"jumps {down or 'down'}"
    modifiers = _for_a_jump(fighter, height)
    outcomes = ("lands", "slips")
    return check(fighter, "initiative", play, "N-climb", why, outcomes, modifiers=modifiers, occasion="fall")


def _railing(railed: bool) -> Modifiers:
    return named([("railing", int(railed))])


def ledge_chance(fighter: Fighter, railed: bool = True) -> float:
    """That it stays up."""
    return check_chance(fighter, "initiative", _railing(railed), ones_fail=True, occasion="ledge")


def _holds_on(fighter: Fighter, railed: bool, play: Play, why: str = "goes down by the edge") -> bool:
    outcomes, modifiers = ("holds on", "goes over"), _railing(railed)
    return check(
        fighter,
        "initiative",
        play,
        "N-ledge",
        why,
        outcomes,
        briefly=("", "goes over the edge"),
        modifiers=modifiers,
        ones_fail=True,
        occasion="ledge",
    )


def require_possible(fighter: Fighter, cause: FallCause, beneath: Sequence[Fighter]) -> None:
    if fighter.id and any(other.id == fighter.id for other in beneath):
        raise Refusal(f"{fighter.name} cannot land on itself. Name another fighter, or nobody.", "N-fall")
    if cause in ("jumps down", "leaps a gap") and fighter.status is not Status.ACTIVE:
        raise Refusal(
            f"{fighter.name} is {fighter.status}. Only an Active fighter jumps or leaps.", "N-climb"
        )


def footing_chance(fighter: Fighter, cause: FallCause, height: float) -> float:
    """At a table: that it passes the check that this cause calls for, and so does not fall."""
    if cause in ("jumps down", "leaps a gap"):
        return 1 if _floats_down(fighter, cause) else jump_chance(fighter, height * (cause == "jumps down"))
    return 0 if cause == "falls" else ledge_chance(fighter, cause == "goes down by a railing")


def keeps_its_footing(fighter: Fighter, cause: FallCause, height: float, play: Play) -> bool:
    if ability := _floats_down(fighter, cause):
        play.tell("N-climb", f"{fighter.name} floats {inches(height)} down ({ability}).", side=fighter.side)
        return True
    if cause in ("jumps down", "leaps a gap"):
        return jump_check(fighter, height * (cause == "jumps down"), play, gap=cause == "leaps a gap")
    return cause != "falls" and _holds_on(fighter, cause == "goes down by a railing", play)


def _floats_down(fighter: Fighter, cause: FallCause) -> str | None:
    return fighter.abilities.at(FALLING).grants("floats") if cause == "jumps down" else None


def ledge_check(
    ground: Ground, fighter: Fighter, play: Play, by: Fighter | None, why: str = "goes down by the edge"
) -> None:
    if not fighter.on_board or not near(ground, "ledge", fighter):
        return
    ledge = None if ground.battle.on_table else ground.ledge(fighter.at, fighter.radius)
    if _holds_on(fighter, ledge is None or ledge.railed, play, why):
        return
    if ledge and ledge.below:
        go_over(ground, fighter, ledge.below, play, by)
    else:
        ground.plunge(fighter, play, by)
