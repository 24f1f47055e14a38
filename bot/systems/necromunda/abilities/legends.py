"""The Orlocks' legendary names that need code."""

from bot.engine import Play, Story, Weight
from bot.systems.necromunda.abilities.free_attacks import best_shot
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.round.attempts import Action, Attempt

_GUNFIRE_CARRIES = 6


def _earn_a_d3(around: Surroundings, shooter: Fighter, ability: str, play: Play) -> None:
    shooter.xp += (xp := play.d3())
    story = Story.effect(shooter.name, f"earns {xp} XP ({ability})")
    text = f"{shooter.name} ({ability}) rolls a D3, and earns {xp} XP."
    play.tell("N-xp", text, side=shooter.side, weight=Weight.NORMAL, story=story)


def _unnerve(around: Surroundings, shooter: Fighter, ability: str, play: Play) -> None:
    around.unnerve_enemies(shooter, _GUNFIRE_CARRIES, ability, play)


CATALOGUE.offer("earn D3 XP", _earn_a_d3, at.AFTER_SHOOTING)
CATALOGUE.offer("unnerve", _unnerve, at.AFTER_SHOOTING)


def _itch_to_shoot(attempt: Attempt, play: Play) -> None:
    gains.gain(attempt.fighter, attempt.ability.gives[-1])
    attempt.tell(play, "has a shot, so must keep an action for shooting")


CATALOGUE.offer(
    "must shoot",
    Action(
        _itch_to_shoot,
        "must shoot",
        usable=lambda each: not each.ground.battle.on_table and best_shot(each.ground, each.fighter),
        at_a_table=False,
    ),
    at.ACTIVATION_STARTS,
)
