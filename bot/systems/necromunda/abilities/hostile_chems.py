"""The chems that a Chem Delivery weapon fires at an enemy."""

from bot.engine import Play, Story
from bot.systems.necromunda.attack.checks import at_least, faces
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ON_BOARD, Fighter
from bot.systems.necromunda.model.moments import AFTER_A_HIT, CATALOGUE
from bot.systems.necromunda.round.attempts import Action, Attempt

_SHAKEN_OFF = 12  # on 2D6 + Toughness
_ADDLED = ("Addled", "Reckless")


def _inject(states: tuple[str, ...], target: Fighter, play: Play) -> None:
    needed, die = min(6, target.toughness), play.d6()
    if die >= needed:
        gains.gain(target, *states)
    outcome = f"is {states[0]}" if die >= needed else "shrugs it off"
    text = f"Chem Delivery needs {needed}+, rolls {die}: {target.name} {outcome}."
    play.tell("N-traits", text, side=target.side, needed=needed, story=Story.effect(target.name, outcome))


CATALOGUE.offer("sedate", lambda target, play: _inject(("Sedated",), target, play), AFTER_A_HIT)
CATALOGUE.offer("addle", lambda target, play: _inject(_ADDLED, target, play), AFTER_A_HIT)


def _shakes_it_off(attempt: Attempt, play: Play) -> bool:
    rolled, toughness = play.roll(2), attempt.fighter.toughness
    free = sum(rolled) + toughness >= _SHAKEN_OFF
    outcome = "it shakes it off" if free else "it lasts"
    attempt.tell(
        play,
        f"needs {_SHAKEN_OFF}+, rolls {faces(rolled)} + Toughness {toughness}: {outcome}",
        "shakes it off" if free else "cannot shake it off",
    )
    return free


def _chance_to_shake_it_off(attempt: Attempt) -> float:
    return at_least(_SHAKEN_OFF - attempt.fighter.toughness, dice=2)


def _lose_an_action(attempt: Attempt, play: Play) -> None:
    if acting := attempt.ground.battle.acting:
        acting.actions = max(0, acting.actions - 1)
    attempt.tell(play, "loses an action")


def _stir(attempt: Attempt, play: Play) -> None:
    acting = attempt.ground.battle.acting
    for _ in range(acting.actions if acting else 2):
        if _shakes_it_off(attempt, play):
            gains.lose(attempt.fighter, attempt.ability.name)
            return
        _lose_an_action(attempt, play)


def _sober_up(attempt: Attempt, play: Play) -> None:
    if _shakes_it_off(attempt, play):
        gains.lose(attempt.fighter, *_ADDLED)
        gains.gain(attempt.fighter, "Coming Down")


_SHAKE_OFF = Action(_stir, "shakes it off", ON_BOARD, chance=_chance_to_shake_it_off)
CATALOGUE.offer("stir", _SHAKE_OFF, at.ACTIVATION_STARTS)
CATALOGUE.offer("sober up", _SHAKE_OFF._replace(perform=_sober_up), at.END_PHASE)
CATALOGUE.offer("lose an action", Action(_lose_an_action, "loses an action", ON_BOARD), at.ACTIVATION_STARTS)
