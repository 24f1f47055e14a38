"""Getting about, getting up and keeping going."""

from bot.engine import Play
from bot.systems.necromunda.attack import ammunition
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import at_least, check, check_chance
from bot.systems.necromunda.board.movement import face_nearest, travel
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ABLE, ON_BOARD, STANDING, Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import Stepping
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows

_RIGGED_WITHIN, _SWING = 1, 3  # of a drop rig: inches from an edge, and how far it goes across


def is_hurt(fighter: Fighter) -> bool:
    return bool(fighter.flesh_wounds) or fighter.wounds < fighter.card.stats.wounds


def heal(fighter: Fighter) -> str:
    """A Flesh Wound before a Wound. Returns what it did, in words."""
    if fighter.flesh_wounds:
        fighter.flesh_wounds -= 1
        return "sheds a Flesh Wound"
    fighter.wounds += 1
    return "regains a Wound"


def _why(attempt: Attempt, what: str) -> str:
    return f"({attempt.ability.name}) {what}"


def _in_control(attempt: Attempt) -> bool:
    return not attempt.fighter.burning and not attempt.fighter.broken


def _spring_up(attempt: Attempt, play: Play) -> None:
    fighter = attempt.fighter
    if check(
        fighter,
        "initiative",
        play,
        RULE,
        _why(attempt, "tries to rise"),
        ("stands up for free", "stays down"),
    ):
        fighter.status = Status.ACTIVE
        face_nearest(attempt.ground, fighter)


CATALOGUE.offer(
    "spring up",
    Action(
        _spring_up,
        "stands up for free",
        [Status.PINNED],
        usable=_in_control,
        chance=lambda attempt: check_chance(attempt.fighter, "initiative"),
    ),
    at.ACTIVATION_STARTS,
)


def _empty_gun(attempt: Attempt) -> ProfileIndex | None:
    fighter = attempt.fighter
    arms = (ammunition.reloadable(fighter, weapon) for weapon in fighter.empty if _in_control(attempt))
    return next(filter(None, arms), None)


def _reload(attempt: Attempt, play: Play) -> None:
    if arm := _empty_gun(attempt):
        attempt.tell(play, "takes a free Reload")
        ammunition.reload(attempt.fighter, arm, play)


def _reload_chance(attempt: Attempt) -> float:
    return ammunition.reload_chance(attempt.fighter, arm) if (arm := _empty_gun(attempt)) else 0


CATALOGUE.offer(
    "reload",
    Action(
        _reload, "reloads for free", [Status.ACTIVE, Status.PINNED], usable=_empty_gun, chance=_reload_chance
    ),
    at.ACTIVATION_STARTS,
)


def _walked_far(attempt: Attempt) -> bool:
    acting = attempt.ground.battle.acting
    return is_hurt(attempt.fighter) and (not acting or acting.used.count("move") >= 2)


def _walk_it_off(attempt: Attempt, play: Play) -> None:
    if check(
        attempt.fighter, "toughness", play, RULE, _why(attempt, "has moved twice"), ("mends", "does not mend")
    ):
        attempt.tell(play, heal(attempt.fighter))


CATALOGUE.offer(
    "walk it off",
    Action(
        _walk_it_off,
        "heals, after two Moves",
        usable=_walked_far,
        chance=lambda attempt: check_chance(attempt.fighter, "toughness"),
    ),
    at.ACTIVATION_ENDS,
)


def _regenerate(attempt: Attempt, play: Play) -> None:
    die = play.d6()
    attempt.fighter.wounds += die >= 4
    outcome = "regains a Wound" if die >= 4 else "does not heal"
    attempt.tell(play, f"needs 4+, rolls {die}: {outcome if die >= 4 else 'nothing'}", outcome)


CATALOGUE.offer(
    "regenerate",
    Action(
        _regenerate,
        "regains a Wound",
        ABLE,
        usable=lambda each: each.fighter.wounds < each.fighter.card.stats.wounds and not each.fighter.burning,
        chance=lambda attempt: at_least(4),
        worth=lambda attempt: 0.2,
    ),
    at.ACTION,
)


def _most_for_a_third_action(attempt: Attempt) -> int:
    return min(5, attempt.fighter.toughness)


def _third_action(attempt: Attempt, play: Play) -> None:
    most, die = _most_for_a_third_action(attempt), play.d6()
    attempt.tell(
        play,
        f"needs {most} or less, rolls {die}: {'a third action' if die <= most else 'no more'}",
        f"gets {'a' if die <= most else 'no'} third action",
    )
    gains.gain(attempt.fighter, *attempt.ability.gives)
    if acting := attempt.ground.battle.acting:
        acting.actions += die <= most


def _has_taken_two(attempt: Attempt) -> bool:
    acting = attempt.ground.battle.acting
    fresh = not gains.holds(attempt.fighter, attempt.ability.gives[0])
    return _in_control(attempt) and fresh and (not acting or bool(acting.used))


def _drop(attempt: Attempt, play: Play) -> None:
    fighter = attempt.fighter
    gains.lose(fighter, attempt.ability.name)
    if fighter.status is Status.ACTIVE:
        fighter.status = Status.PINNED
        attempt.tell(play, "drops, Pinned")
        follow_up(attempt.ground, fighter, Status.ACTIVE, play)


CATALOGUE.offer(
    "third action",
    Action(
        _third_action,
        "a third action; Pinned either way",
        STANDING,
        usable=_has_taken_two,
        chance=lambda attempt: _most_for_a_third_action(attempt) / 6,
        # One who is Engaged cannot be Pinned, so it loses nothing.
        worth=lambda attempt: 0.1 if attempt.fighter.status is Status.ENGAGED else -0.1,
    ),
    at.ACTIVATION_ENDS,
)
CATALOGUE.offer("drop", Action(_drop, "ends its activation Pinned", ON_BOARD), at.ACTIVATION_ENDS)


def _can_move(attempt: Attempt) -> bool:
    return not allows(attempt.fighter, "no moving") and not attempt.fighter.webbed


def _inches(attempt: Attempt) -> int:
    return min(30, max(0, attempt.ability.x or 0))


def _vault(attempt: Attempt, play: Play) -> None:
    attempt.tell(play, f'may go {_inches(attempt)}" to any level, over fighters, low terrain and water')


def _through_the_air(attempt: Attempt) -> Stepping:
    return Stepping(
        side=attempt.fighter.side, fighter=attempt.fighter.id, inches=_inches(attempt), flying=True
    )


CATALOGUE.offer(
    "vault",
    Action(
        _vault,
        "moves to any level, over fighters, low terrain and water",
        usable=_can_move,
        at_a_table=False,
        free_move=_through_the_air,
    ),
    at.ACTION,
)


def _by_an_edge(attempt: Attempt) -> bool:
    fighter = attempt.fighter
    edge = attempt.ground.battle.on_table or fighter.levels.drop_near(
        fighter.at, fighter.radius + _RIGGED_WITHIN
    )
    return bool(edge) and _can_move(attempt)


def _descend(attempt: Attempt, play: Play) -> None:
    attempt.tell(play, f'may go {_SWING}" across and {_inches(attempt)}" down')


def _down_the_rope(attempt: Attempt) -> Stepping:
    fighter = attempt.fighter
    return Stepping(side=fighter.side, fighter=fighter.id, inches=_SWING, descent=_inches(attempt))


CATALOGUE.offer(
    "descend",
    Action(
        _descend, "gets down with no check", usable=_by_an_edge, at_a_table=False, free_move=_down_the_rope
    ),
    at.ACTION,
)


def _flock(attempt: Attempt, play: Play) -> None:
    ground, fighter, d3 = attempt.ground, attempt.fighter, play.d3()
    friend, length = min(ground.battle.friends(fighter), key=attempt.gap), fighter.card.stats.movement + d3
    how_far = f'up to {length}" towards a friend'
    attempt.tell(play, f"rolls {d3}: {how_far}", f"goes {how_far}")
    if not ground.battle.on_table:
        walker = Walker(ground, fighter)
        travel(walker, walker.approach(friend.at, length), play, "drags itself")


CATALOGUE.offer(
    "flock together",
    Action(
        _flock,
        'goes its Movement + D3" towards the nearest friend',
        [Status.INJURED],
        usable=lambda attempt: _can_move(attempt) and attempt.ground.battle.friends(attempt.fighter),
        worth=lambda attempt: 0.3,
    ),
    at.ACTION,
)
