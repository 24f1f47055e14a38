"""Insanity, a pet that strays, and brutes that are not quite right."""

from bot.engine import Play, Weight
from bot.systems.necromunda.abilities.free_attacks import best_shot, fire
from bot.systems.necromunda.attack.casualties import leave, take_out
from bot.systems.necromunda.attack.checks import check, check_chance, faces
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ON_BOARD, Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import Trigger
from bot.systems.necromunda.round import nerve, pets
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows


def _rave(attempt: Attempt, play: Play) -> None:
    fighter, acting = attempt.fighter, attempt.ground.battle.acting
    if ability := allows(fighter, "ignores Insanity"):
        fighter.insane = False
        attempt.tell(play, f"shrugs it off, by {ability}")
        return
    die = play.d6()
    if die >= 5:
        outcome = "acts as it likes, and may then come to its senses"
        attempt.tell(play, f"rolls {die}: it {outcome}", outcome)
        return
    if acting:
        acting.actions = 0
        acting.tried.append(attempt.ability.name)  # so it does not come to its senses
    if die >= 3:
        outcome = "turns on its friends" if acting else "obeys the enemy"
        attempt.tell(play, f"rolls {die}: it {outcome}", outcome)
        if acting:
            _turn_on_its_friends(attempt, play)
    elif fighter.broken:
        attempt.tell(play, f"rolls {die}: already Broken, it flees the battle", "flees the battle")
        leave(fighter)
    else:
        fighter.broken = True
        attempt.tell(play, f"rolls {die}: it is Broken", "is Broken")


def _turn_on_its_friends(attempt: Attempt, play: Play) -> None:
    ground, fighter = attempt.ground, attempt.fighter
    traitor = fighter.model_copy(update={"side": 1 - fighter.side})
    if fighter.status is Status.ACTIVE and (attack := best_shot(ground.with_stand_in(traitor), traitor)):
        fire(ground, fighter, attack, play)


def _come_to(attempt: Attempt, play: Play) -> None:
    outcomes = ("is sane again", "stays Insane")
    if check(attempt.fighter, "willpower", play, RULE, "fights its Insanity", outcomes):
        attempt.fighter.insane = False


def _is_insane(attempt: Attempt) -> bool:
    return attempt.fighter.insane


CATALOGUE.offer(
    "rave",
    Action(_rave, "acts as it likes", ON_BOARD, usable=_is_insane, chance=lambda attempt: 1 / 3),
    at.ACTIVATION_STARTS,
)
CATALOGUE.offer(
    "come to",
    Action(
        _come_to,
        "after a 5 or 6: is sane again",
        ON_BOARD,
        usable=_is_insane,
        chance=lambda attempt: check_chance(attempt.fighter, "willpower"),
    ),
    at.ACTIVATION_ENDS,
)


def _glitch(attempt: Attempt, play: Play) -> None:
    die = play.d6()
    outcome = "runs true" if die > 1 else "is Insane"
    attempt.tell(play, f"needs 2+, rolls {die}: it {outcome}", outcome)
    if die == 1:
        attempt.fighter.insane = True
        if attempt.ground.battle.acting:
            attempt.ground.battle.push(
                Trigger(fighter=attempt.fighter.id, ability="Insanity", moment=at.ACTIVATION_STARTS.name)
            )


CATALOGUE.offer(
    "glitch",
    Action(
        _glitch,
        "stays sane",
        ON_BOARD,
        usable=lambda attempt: not _is_insane(attempt),
        chance=lambda attempt: 5 / 6,
    ),
    at.ACTIVATION_STARTS,
)


def _madden(attempt: Attempt, play: Play) -> None:
    why, outcomes = f"struggles with its {attempt.ability.name}", ("stays sane", "is Insane")
    attempt.fighter.insane = not check(attempt.fighter, "willpower", play, RULE, why, outcomes)


CATALOGUE.offer(
    "madden",
    Action(
        _madden,
        "stays sane",
        ON_BOARD,
        usable=lambda attempt: not (_is_insane(attempt) or allows(attempt.fighter, "ignores Insanity")),
        chance=lambda attempt: check_chance(attempt.fighter, "willpower"),
    ),
    at.END_PHASE,
)


def _fade(attempt: Attempt, play: Play) -> None:
    fighter, round, rolled = attempt.fighter, attempt.ground.battle.round, play.roll(2)
    fades = sum(rolled) <= round
    attempt.tell(
        play,
        f"needs over {round} on 2D6, rolls {faces(rolled)}: {'a Flesh Wound' if fades else 'no harm'}",
        "takes a Flesh Wound" if fades else "comes to no harm",
    )
    fighter.flesh_wounds += fades
    if fighter.toughness <= 0:
        play.tell(
            RULE, f"{fighter.name} fades away: Out of Action.", side=fighter.side, weight=Weight.HEADLINE
        )
        take_out(attempt.ground, fighter, play)


CATALOGUE.offer("fade", Action(_fade, "", ON_BOARD), at.END_PHASE)


def _needs_its_owner(attempt: Attempt) -> bool:
    """Whether it is steady and has strayed, or is Broken and is back. At a table the players say so."""
    battle, pet = attempt.ground.battle, attempt.fighter
    return bool(pet.owner) and (battle.on_table or pets.strays(battle, pet) != pet.broken)


def _heel(attempt: Attempt, play: Play) -> None:
    ground, pet = attempt.ground, attempt.fighter
    if pet.broken:
        pet.broken = False
        play.tell("N-pets", f"{pet.name} is back with its owner, and rallies.", side=pet.side)
    else:
        why = f'is over {pets.leash(ground.battle, pet)}" from its owner'
        nerve.nerve_check(pet, (), play, why, nerve.backing_for(ground, pet, nerve=True))


def _keeps_its_nerve(attempt: Attempt) -> float:
    pet = attempt.fighter
    modifiers = nerve.backing_for(attempt.ground, pet, nerve=True).modifiers
    return 1 if pet.broken else check_chance(pet, "cool", modifiers, occasion="Nerve")


CATALOGUE.offer(
    "heel",
    Action(
        _heel,
        "holds, if it strayed; rallies, if Broken and back",
        ON_BOARD,
        usable=_needs_its_owner,
        chance=_keeps_its_nerve,
    ),
    at.ACTIVATION_ENDS,
)
