"""Actions at close quarters."""

from math import prod

from bot.engine import Play
from bot.systems.necromunda.attack import melee
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import at_least, check, check_chance, faces
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.impacts import Struck, land_hits
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.sight import in_contact, opponents
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ABLE, STANDING, Fighter, Status
from bot.systems.necromunda.model.geometry import towards
from bot.systems.necromunda.model.moments import CATALOGUE, HIT
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import FighterTask
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows

_ENGAGED = (Status.ENGAGED,)
_COLLISION = Hit(strength=3)


def immovable(fighter: Fighter) -> bool:
    return bool(fighter.abilities.at(HIT.defending).grants("immovable"))


def _touching(attempt: Attempt, other: Fighter) -> bool:
    if attempt.ground.battle.on_table:
        return other.status is Status.ENGAGED and not attempt.gap(other)
    return in_contact(attempt.ground, attempt.fighter, other)


def _at_grips(attempt: Attempt) -> bool:
    fit = not attempt.fighter.broken and not attempt.fighter.burning
    return fit and attempt.target.status in ABLE and _touching(attempt, attempt.target)


def _hurt(attempt: Attempt, victim: Fighter, hit: Hit, play: Play, was: Status | None = None) -> None:
    was = was or victim.status
    outs = take_hits(victim, [hit], play, pin=False)
    follow_up(attempt.ground, victim, was, play, None if victim is attempt.fighter else attempt.fighter, outs)


def _headbutt(attempt: Attempt, play: Play) -> None:
    fighter, target, rolled = attempt.fighter, attempt.target, play.roll(2)
    strength, lands, backfires = (
        fighter.card.stats.strength,
        max(rolled) > target.toughness,
        max(rolled) < target.toughness,
    )
    outcome = "it lands" if lands else "it hurts itself" if backfires else "nothing"
    attempt.tell(
        play,
        f"needs a die over the Toughness {target.toughness} of {target.name}, "
        f"rolls {faces(rolled)}: {outcome}",
        f"goes for {target.name}: {outcome}",
    )
    if lands:
        blow = Struck(target, Hit(strength + 2, damage=2, close=True))
        if attempt.ground.battle.on_table:
            _hurt(attempt, target, blow.hit, play)
        else:
            land_hits(OnBoard(attempt.ground), fighter, [blow], play, pin=False)
    elif backfires:
        _hurt(attempt, fighter, Hit(strength, close=True), play)


def _headbutt_lands(attempt: Attempt) -> float:
    return 1 - (1 - at_least(attempt.target.toughness + 1)) ** 2


def _headbutt_worth(attempt: Attempt) -> float:
    backfires = (1 - at_least(attempt.target.toughness)) ** 2
    return 0.5 - 0.3 * backfires / (_headbutt_lands(attempt) or 0.01)


CATALOGUE.offer(
    "headbutt",
    Action(
        _headbutt,
        "lands at S +2, Damage 2; may backfire",
        _ENGAGED,
        "enemy",
        usable=_at_grips,
        chance=_headbutt_lands,
        worth=_headbutt_worth,
    ),
    at.ACTION,
    at.ACTIVATION_ENDS,
)


def _push(attempt: Attempt, victim: Fighter, play: Play) -> Fighter | bool:
    """D3" straight away. Returns what stopped it short."""
    length = play.d3()
    if attempt.ground.battle.on_table:
        attempt.tell(play, f'rolls {length}: move {victim.name} {length}", and record what follows')
        return False
    sends = f'sends {victim.name} up to {length}"'
    attempt.tell(play, f"rolls {length}, and {sends}", sends)
    return OnBoard(attempt.ground).throw(victim, length, play, attempt.fighter)


def _hurl(attempt: Attempt, play: Play) -> None:
    target, outcomes = attempt.target, ("stays put", "is hurled")
    if check(target, "initiative", play, RULE, f"is grabbed by {attempt.fighter.name}", outcomes):
        return
    struck = _push(attempt, target, play)
    for victim in (target, struck):
        if isinstance(victim, Fighter) and victim.on_board and (victim is target or victim.standing):
            was = victim.status
            if victim.standing:
                victim.status = Status.PINNED
            if struck:
                _hurt(attempt, victim, _COLLISION, play, was)
            else:
                follow_up(attempt.ground, victim, was, play, attempt.fighter)


def _can_be_hurled(attempt: Attempt) -> bool:
    return (_at_grips(attempt) or attempt.target.status is Status.INJURED) and not immovable(attempt.target)


def _near_the_water(attempt: Attempt) -> float:
    """A throw is worth more than a blow only where it may end in the water."""
    field, target = attempt.ground.field, attempt.target
    return 0.8 if field.wet(towards(target.at, attempt.fighter.at, -2)) else 0.1


CATALOGUE.offer(
    "hurl",
    Action(
        _hurl,
        'thrown D3" and Pinned',
        _ENGAGED,
        "enemy",
        inches=1.2,
        usable=_can_be_hurled,
        chance=lambda attempt: 1 - check_chance(attempt.target, "initiative"),
        worth=_near_the_water,
    ),
    at.ACTION,
)


def _pressing_on_it(attempt: Attempt) -> list[Fighter]:
    others = (each for each in attempt.ground.battle.on_board() if each is not attempt.fighter)
    return [each for each in others if _touching(attempt, each) and not immovable(each)]


def _flex(attempt: Attempt, play: Play) -> None:
    for other in _pressing_on_it(attempt):
        why = f"is shoved by {attempt.fighter.name}"
        if not check(other, "strength", play, RULE, why, ("holds its ground", "gives way")):
            _push(attempt, other, play)


CATALOGUE.offer(
    "flex",
    Action(
        _flex,
        'everyone touching it is pushed D3"',
        STANDING,
        usable=_pressing_on_it,
        chance=lambda attempt: prod(1 - check_chance(each, "strength") for each in _pressing_on_it(attempt)),
        worth=lambda attempt: 0.1 * (len(opponents(attempt.ground, attempt.fighter)) - 1),
    ),
    at.ACTION,
)


def _shackle(attempt: Attempt, play: Play) -> None:
    why = f"sees the {attempt.ability.name} of {attempt.fighter.name}"
    if not check(attempt.target, "initiative", play, RULE, why, ("pulls away", "is caught")):
        gains.gain(attempt.target, *attempt.ability.gives)


CATALOGUE.offer(
    "shackle",
    Action(
        _shackle,
        "it cannot move or shoot",
        _ENGAGED,
        "enemy",
        usable=lambda attempt: (
            _at_grips(attempt) and not gains.holds(attempt.target, attempt.ability.gives[0])
        ),
        chance=lambda attempt: 1 - check_chance(attempt.target, "initiative"),
        worth=lambda attempt: 0.5,
    ),
    at.ACTION,
)


def _strength_with_help(attempt: Attempt) -> int:
    battle, fighter = attempt.ground.battle, attempt.fighter
    helping = () if battle.on_table else (f for f in battle.friends(fighter) if f.status in ABLE)
    return fighter.card.stats.strength + 2 * sum(_touching(attempt, friend) for friend in helping)


def _break_bonds(attempt: Attempt, play: Play) -> None:
    needed, rolled = _strength_with_help(attempt), play.roll(2)
    free = sum(rolled) <= needed
    attempt.tell(
        play,
        f"needs {needed} or less on 2D6, rolls {faces(rolled)}: {'free' if free else 'still held'}",
        "breaks free" if free else "is still held",
    )
    if free:
        gains.lose(attempt.fighter, attempt.ability.name)


CATALOGUE.offer(
    "break bonds",
    Action(
        _break_bonds,
        "breaks free",
        ABLE,
        chance=lambda attempt: 1 - at_least(_strength_with_help(attempt) + 1, 2),
        worth=lambda attempt: 0.5,
    ),
    at.ACTION,
)


def _break_off(attempt: Attempt, play: Play) -> None:
    """The blows at its back take the place of any reaction attacks that were due."""
    steps, id = attempt.ground.battle.steps, attempt.fighter.id
    due = [s for s in steps if isinstance(s, FighterTask) and s.name == "reactions" and s.fighter == id]
    steps[:] = [step for step in steps if step not in due]
    attempt.tell(play, "makes a free Retreat")
    melee.retreat(attempt.ground, attempt.fighter, play)


def _can_break_off(attempt: Attempt) -> bool:
    return not attempt.fighter.broken and not allows(attempt.fighter, "no moving")


_BREAK_OFF = Action(
    _break_off,
    "retreats, but may be struck as it goes",
    _ENGAGED,
    usable=_can_break_off,
    chance=lambda attempt: melee.retreat_chance(attempt.fighter),
    worth=lambda attempt: 0.1,
    at_a_table=False,
)
CATALOGUE.offer("break off", _BREAK_OFF, at.AFTER_CHARGING)
CATALOGUE.offer(
    "dodge the charge",
    _BREAK_OFF._replace(
        target="enemy", usable=lambda attempt: _can_break_off(attempt) and _at_grips(attempt)
    ),
    at.ENEMY_ARRIVES,
)


def _challenge(attempt: Attempt, play: Play) -> None:
    attempt.target.challenger = attempt.fighter.id
    attempt.tell(play, f"challenges {attempt.target.name}, who needs a Willpower check to attack anyone else")


CATALOGUE.offer(
    "challenge",
    Action(
        _challenge,
        "it needs Willpower to attack anyone else",
        target="enemy",
        inches=12,
        usable=lambda attempt: attempt.target.status in ABLE and not attempt.target.challenger,
        worth=lambda attempt: 0.1 * attempt.target.ready * (1 - check_chance(attempt.target, "willpower")),
    ),
    at.ACTION,
)
