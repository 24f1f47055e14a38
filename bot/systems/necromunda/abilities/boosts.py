"""Chems, drink, stances and frenzies: what a fighter takes on for a while, and how it wears off."""

from typing import Literal

from bot.abilities.declared import HAS
from bot.engine import Play, Weight
from bot.systems.necromunda.abilities.free_attacks import best_shot
from bot.systems.necromunda.attack.casualties import follow_up, take_out
from bot.systems.necromunda.attack.checks import Characteristic, check, check_chance, faces
from bot.systems.necromunda.attack.hits import Damage
from bot.systems.necromunda.attack.wounds import roll_injury_dice
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ABLE, ON_BOARD, STANDING, Fighter, Status
from bot.systems.necromunda.model.injuries import out_cold
from bot.systems.necromunda.model.moments import AFTER_WOUNDING, CATALOGUE
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.round.attempts import Action, Attempt

_SLIMED: tuple[Characteristic | Literal["movement", "attacks"], ...] = (
    "movement",
    "strength",
    "toughness",
    "initiative",
    "attacks",
    "cool",
)
_WEARING_OFF = (at.ACTIVATION_STARTS, at.ACTIVATION_ENDS, at.END_PHASE)


def _not_yet(attempt: Attempt) -> bool:
    return not gains.holds(attempt.fighter, attempt.ability.gives[0])


def _take_on(attempt: Attempt, play: Play) -> None:
    """A state with an X gets a D3 for it."""
    fighter, (first, *rest) = attempt.fighter, attempt.ability.gives
    state = fighter.known.find(first)
    name = f"{first} ({play.d3()})" if state and state.x is not None else first
    gains.gain(fighter, name, *rest)
    attempt.tell(play, f"is now {name}. {state.summary.rstrip('.') if state else ''}")


_TAKE_ON = Action(_take_on, "", STANDING, usable=_not_yet)
CATALOGUE.offer("take on", _TAKE_ON, at.ACTION)
_IF_ACTIVE = _TAKE_ON._replace(statuses=[Status.ACTIVE])
CATALOGUE.offer("take on, if Active", _IF_ACTIVE, at.ACTION)
CATALOGUE.offer(
    "take on, for a shot",
    _IF_ACTIVE._replace(worth=lambda each: 0.05 if best_shot(each.ground, each.fighter) else -1),
    at.ACTION,
)
_HIDING_ROOM = 12  # inches from every enemy


def _can_hide(attempt: Attempt) -> bool:
    battle = attempt.ground.battle
    far = battle.on_table or all(
        attempt.gap(enemy) >= _HIDING_ROOM for enemy in battle.enemies(attempt.fighter)
    )
    return far and _not_yet(attempt)


CATALOGUE.offer("hide", _IF_ACTIVE._replace(usable=_can_hide), at.ACTION)


def _wear_off(attempt: Attempt, play: Play) -> None:
    fighter = attempt.fighter
    gains.lose(fighter, attempt.ability.name)
    text = f"{fighter.name} is no longer {attempt.ability.name}."
    if fighter.on_board and fighter.toughness <= 0:
        play.tell(
            RULE,
            f"{text} With no Toughness left it goes Out of Action.",
            side=fighter.side,
            weight=Weight.HEADLINE,
        )
        take_out(attempt.ground, fighter, play)
    else:
        play.tell(RULE, text, side=fighter.side, weight=Weight.DETAIL)


_WEAR_OFF = Action(_wear_off, "it wears off", ON_BOARD)
CATALOGUE.offer("wear off", _WEAR_OFF, *_WEARING_OFF)


def _injure(attempt: Attempt, play: Play) -> None:
    fighter, was = attempt.fighter, attempt.fighter.status
    outs = roll_injury_dice(fighter, Damage(fighter.wounds, dice=1), play, [attempt.ability.name])
    follow_up(attempt.ground, fighter, was, play, outs=outs)


def _shed_a_flesh_wound(fighter: Fighter) -> None:
    fighter.flesh_wounds = max(0, fighter.flesh_wounds - 1)


def _mend(attempt: Attempt, play: Play) -> None:
    _shed_a_flesh_wound(attempt.fighter)
    attempt.tell(play, "sheds a Flesh Wound")


CATALOGUE.offer(
    "mend",
    Action(_mend, "sheds a Flesh Wound", ON_BOARD, usable=lambda attempt: attempt.fighter.flesh_wounds),
    at.ACTIVATION_STARTS,
    at.END_PHASE,
)


def _stimm(attempt: Attempt, play: Play) -> None:
    _shed_a_flesh_wound(attempt.fighter)
    _take_on(attempt, play)


def _crash(attempt: Attempt, play: Play) -> None:
    _wear_off(attempt, play)
    if attempt.fighter.on_board:
        die = play.d6()
        attempt.tell(
            play,
            f"comes down: needs 2+, rolls {die}: {'no harm' if die > 1 else 'an Injury die'}",
            "comes down unharmed" if die > 1 else "comes down hard",
        )
        if die == 1:
            _injure(attempt, play)


CATALOGUE.offer("stimm", Action(_stimm, "", ABLE, usable=_not_yet, worth=lambda attempt: -0.04), at.ACTION)
CATALOGUE.offer("crash", _WEAR_OFF._replace(perform=_crash), at.END_PHASE)


def _mortify(attempt: Attempt, play: Play) -> None:
    fighter = attempt.fighter
    gains.lose(fighter, attempt.ability.name)
    fighter.wounds = max(0, fighter.wounds - 1)
    attempt.tell(play, f"takes 1 Damage, with no save ({fighter.wounds} Wounds left)")
    if not fighter.wounds:
        _injure(attempt, play)


CATALOGUE.offer(
    "frenzy", _TAKE_ON._replace(worth=lambda each: -0.15 if each.fighter.wounds > 1 else -0.5), at.ACTION
)
CATALOGUE.offer("mortify", Action(_mortify, "takes its 1 Damage", ON_BOARD), at.ACTIVATION_ENDS)


def _chems_taken(fighter: Fighter) -> int:
    return len(fighter.known.held(fighter.gains).at(at.CHEM).names)


def _dose(attempt: Attempt, play: Play) -> None:
    fighter, name = attempt.fighter, attempt.ability.name
    fighter.lost += (name,)
    thrift = fighter.abilities.at(at.DOSE).grants("half is left")
    if thrift:
        die = play.d6()
        attempt.tell(
            play,
            f"keeps the dose on 4+ ({thrift}), rolls {die}",
            f"{'keeps' if die >= 4 else 'uses up'} the dose",
        )
    if not thrift or die < 4:
        fighter.consumed += (name,)
    _take_on(attempt, play)
    if (taken := _chems_taken(fighter)) > 1:
        die = play.d6()
        outcome = "it copes" if die > taken else "Out of Action, and into Recovery"
        attempt.tell(
            play,
            f"has mixed {taken} chems: needs {taken + 1}+, rolls {die}: {outcome}",
            f"has mixed {taken} chems: {outcome}",
        )
        if die <= taken:
            was, fighter.status, fighter.overdosed = fighter.status, Status.OUT, True
            follow_up(
                attempt.ground,
                fighter,
                was,
                play,
                rolled=[out_cold()],
            )


def _copes(attempt: Attempt) -> float:
    taken = _chems_taken(attempt.fighter)
    return max(0, 1 - (taken + 1) / 6) if taken else 1


_DOSE = Action(
    _dose, "", ABLE, usable=_not_yet, chance=_copes, worth=lambda attempt: 0.1 if _copes(attempt) == 1 else -1
)
CATALOGUE.offer("dose", _DOSE, at.ACTION)


def _slime(attempt: Attempt, play: Play) -> None:
    """After the first, it gives a state for each of these characteristics."""
    fighter, states = attempt.fighter, attempt.ability.gives[1:]
    _dose(attempt, play)
    gains.lose(fighter, *states)
    fighter.overdosed = True
    for state, tested in zip(states if fighter.on_board else (), _SLIMED, strict=False):
        if tested == "movement" or tested == "attacks":
            most, die = getattr(fighter.card.stats, tested), play.d6()
            passed = die <= most
            outcome = f"{'passes' if passed else 'fails'} a check of its {tested.title()}"
            attempt.tell(play, f"needs {most} or less, rolls {die} and {outcome}", outcome)
        else:
            passed = check(fighter, tested, play, RULE)
        if passed:
            gains.gain(fighter, f"{state} ({(d3 := play.d3())})")
            attempt.tell(play, f"rolls a D3: {tested.title()} is {d3} better", f"has {d3} better {tested}")


CATALOGUE.offer(
    "slime", _DOSE._replace(perform=_slime, outcome="may gain much; goes into Recovery afterwards"), at.ACTION
)


def _may_wear_off(attempt: Attempt, play: Play) -> None:
    rolled, toughness = play.roll(2), attempt.fighter.toughness
    gone = sum(rolled) + toughness >= 10
    attempt.tell(
        play,
        f"comes down on 10+, rolls {faces(rolled)} + Toughness {toughness}: "
        f"{'it ends' if gone else 'it lasts'}",
        "comes down" if gone else "does not come down yet",
    )
    if gone:
        _wear_off(attempt, play)


CATALOGUE.offer("may wear off", _WEAR_OFF._replace(perform=_may_wear_off), at.END_PHASE)


def _combat_chems(attempt: Attempt, play: Play) -> None:
    die, (good, bad) = play.d6(), attempt.ability.gives
    state = bad if die == 1 else f"{good} ({(die + 1) // 2})"
    gains.gain(attempt.fighter, state)
    attempt.tell(play, f"needs 2+, rolls {die}: {state}", f"is {state}")


CATALOGUE.offer(
    "combat chems",
    Action(
        _combat_chems,
        "+D3 Attacks this round, or else only 1",
        STANDING,
        chance=lambda attempt: 5 / 6,
        worth=lambda attempt: 0.02,
    ),
    at.ACTION,
)


def _synthesise(attempt: Attempt, play: Play) -> None:
    why = f"({attempt.ability.name}) tunes its poisons"
    if check(attempt.fighter, "intelligence", play, RULE, why):
        _take_on(attempt, play)


def _has_poison(attempt: Attempt) -> bool:
    """Whether any weapon has something that the state acts on."""
    fighter = attempt.fighter
    state = fighter.known.held(attempt.ability.gives)
    wanted = [word.removeprefix(HAS) for word in state.circumstances if word.startswith(HAS)]
    held = (fighter.handling(profile).abilities for _, profile in fighter.arms())
    return _not_yet(attempt) and any(each.find(name) for each in held for name in wanted)


CATALOGUE.offer(
    "synthesise",
    Action(
        _synthesise,
        "stronger poisons",
        STANDING,
        usable=_has_poison,
        chance=lambda attempt: check_chance(attempt.fighter, "intelligence"),
    ),
    at.ACTIVATION_STARTS,
)


def _swig(attempt: Attempt, play: Play) -> None:
    """What it gives are the stages of drunkenness. Its X is the highest roll that empties the bottle."""
    fighter, stages, die = attempt.fighter, attempt.ability.gives, play.d6()
    now = next((n for n, stage in enumerate(stages) if gains.holds(fighter, stage)), -1)
    stage, empty = stages[min(now + 1, len(stages) - 1)], die <= (attempt.ability.x or 0)
    gains.lose(fighter, *stages)
    gains.gain(fighter, stage)
    _shed_a_flesh_wound(fighter)
    attempt.tell(
        play,
        f"takes a swig, and is {stage}. It rolls {die}: {'the bottle is empty' if empty else 'some is left'}",
        f"takes {'the last' if empty else 'a'} swig, and is {stage}",
    )
    if empty:
        fighter.lost += tuple(
            name for name in fighter.card.skills if fighter.known.find(name) == attempt.ability
        )
        fighter.consumed += (attempt.ability.name,)


CATALOGUE.offer(
    "swig",
    Action(
        _swig,
        "sheds a Flesh Wound; braver, but shoots worse",
        ABLE,
        worth=lambda attempt: 0.15 if attempt.fighter.flesh_wounds else -0.1,
    ),
    at.ACTION,
)


_SLAUGHTERING = "Slaughtering"


def _quicken(fighter: Fighter, wounds: int, play: Play) -> None:
    so_far = fighter.known.held(fighter.gains).find(_SLAUGHTERING)
    inches = min(20, wounds + (so_far.x or 0 if so_far else 0))
    gains.gain(fighter, f"{_SLAUGHTERING} ({inches})")
    play.tell(
        RULE, f'{fighter.name} is {_SLAUGHTERING}: +{inches}" Movement for the battle.', side=fighter.side
    )


CATALOGUE.offer("quicken", _quicken, AFTER_WOUNDING)
