"""Actions that help a friend."""

from bot.engine import Play
from bot.systems.necromunda.abilities.brawling import immovable
from bot.systems.necromunda.abilities.stamina import heal, is_hurt
from bot.systems.necromunda.attack.checks import at_least, check, check_chance
from bot.systems.necromunda.board.sight import covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.attempts import Action, Attempt

_EARSHOT = 6


def _leadership(attempt: Attempt) -> float:
    return check_chance(attempt.fighter, "leadership")


def _is_heeded(attempt: Attempt, whom: str, success: str, play: Play) -> bool:
    why = f"({attempt.ability.name}) calls to {whom}"
    return check(attempt.fighter, "leadership", play, RULE, why, (success, "is not heeded"))


def _order(attempt: Attempt, play: Play) -> None:
    battle, friend = attempt.ground.battle, attempt.target
    if _is_heeded(attempt, friend.name, "is obeyed: two actions at once", play) and not battle.on_table:
        battle.push(Acting(side=friend.side, fighter=friend.id, ordered=True))


def _can_be_ordered(attempt: Attempt) -> bool:
    friend, acting = attempt.target, attempt.ground.battle.acting
    able = friend.steady and not (friend.burning or friend.blind or friend.insane or immovable(friend))
    return able and not (acting and acting.ordered)


CATALOGUE.offer(
    "order",
    Action(
        _order,
        "takes two actions now",
        target="friend",
        inches=_EARSHOT,
        usable=_can_be_ordered,
        chance=_leadership,
        worth=lambda attempt: 0.15,
    ),
    at.ACTION,
)


def _in_earshot(attempt: Attempt) -> list[Fighter]:
    friends = attempt.ground.battle.friends(attempt.fighter)
    return [friend for friend in friends if attempt.gap(friend) <= _EARSHOT + TOLERANCE]


def _shaken(attempt: Attempt) -> list[Fighter]:
    return [friend for friend in _in_earshot(attempt) if friend.broken and not attempt.fighter.broken]


def _regroup(attempt: Attempt, play: Play) -> None:
    friends, on_table = _shaken(attempt), attempt.ground.battle.on_table
    success = 'rallies those within 6": record them' if on_table else "rallies them"
    if _is_heeded(attempt, ", ".join(friend.name for friend in friends), success, play) and not on_table:
        for friend in friends:
            friend.broken = False


CATALOGUE.offer(
    "regroup",
    Action(_regroup, 'rallies friends within 6"', usable=_shaken, chance=_leadership),
    at.ACTIVATION_ENDS,
)


def _treat(attempt: Attempt, play: Play) -> None:
    die = play.d6()
    outcome = f"it {heal(attempt.target)}" if die >= 3 else "no good"
    attempt.tell(
        play,
        f"treats {attempt.target.name}: needs 3+, rolls {die}: {outcome}",
        f"treats {attempt.target.name}: {outcome}",
    )


CATALOGUE.offer(
    "treat wounds",
    Action(
        _treat,
        "heals a Wound or a Flesh Wound",
        target="friend",
        inches=1,
        usable=lambda attempt: is_hurt(attempt.target),
        chance=lambda attempt: at_least(3),
        worth=lambda attempt: 0.2,
    ),
    at.ACTION,
)


def _lacks_it(attempt: Attempt) -> bool:
    return not attempt.target.abilities.find(attempt.ability.gives[0])


def _signal(attempt: Attempt, play: Play) -> None:
    why, outcomes = (
        f"gets a signal from {attempt.fighter.name}",
        (f"is {attempt.ability.gives[0]}", "misses it"),
    )
    if check(attempt.target, "cool", play, RULE, why, outcomes):
        gains.gain(attempt.target, *attempt.ability.gives)


def _watches_the_wrong_way(attempt: Attempt) -> bool:
    """Seeing all round matters most to one who waits to interrupt an enemy that is behind it."""
    friend = attempt.target
    unseen = (enemy.ready and enemy.is_behind(friend) for enemy in attempt.ground.battle.enemies(friend))
    return friend.ready and friend.has(at.ENEMY_ACTS) and any(unseen)


CATALOGUE.offer(
    "signal",
    Action(
        _signal,
        "sees all round this round",
        target="friend",
        inches=_EARSHOT,
        usable=_lacks_it,
        chance=lambda attempt: check_chance(attempt.target, "cool"),
        worth=lambda attempt: 0.1 * _watches_the_wrong_way(attempt),
    ),
    at.ACTION,
)


def _mark(attempt: Attempt, play: Play) -> None:
    gains.gain(attempt.target, *attempt.ability.gives)
    attempt.tell(play, f"points out {attempt.target.name}, who is {attempt.ability.gives[0]}")


def _in_sight(attempt: Attempt) -> bool:
    ground = attempt.ground
    return ground.battle.on_table or covers(ground, attempt.fighter, [attempt.target])[0] is not Cover.BLOCKED


CATALOGUE.offer(
    "mark",
    Action(
        _mark,
        "misses at it are rolled again",
        target="enemy",
        usable=lambda attempt: _lacks_it(attempt) and _in_sight(attempt),
        worth=lambda attempt: 0.06,
    ),
    at.ACTION,
)


def _listeners(attempt: Attempt) -> list[Fighter]:
    """At a table the players name one at a time."""
    if attempt.target is not attempt.fighter:
        return [attempt.target]
    return [friend for friend in _in_earshot(attempt) if friend.ready and friend.steady]


def _rouse(attempt: Attempt, play: Play) -> None:
    state, friends = attempt.ability.gives[0], _listeners(attempt)
    if (known := attempt.fighter.known.find(state)) and known.x is not None:
        state = f"{state} ({play.d3()})"
    for friend in friends:
        gains.gain(friend, state)
    attempt.tell(play, f"rouses {', '.join(friend.name for friend in friends)}: {state}")


CATALOGUE.offer(
    "rouse",
    Action(
        _rouse,
        'rouses Ready friends within 6"',
        usable=_listeners,
        worth=lambda attempt: 0.02 * len(_listeners(attempt)),
    ),
    at.ACTION,
)
CATALOGUE.offer(
    "rouse one",
    Action(
        _rouse,
        "is roused",
        target="friend",
        inches=_EARSHOT,
        usable=lambda attempt: attempt.ground.battle.on_table and _lacks_it(attempt),
    ),
    at.ACTION,
)
