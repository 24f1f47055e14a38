"""Checks, mostly of Willpower, that a fighter must pass to make the attack that it has declared."""

from bot.engine import Order, Play
from bot.systems.necromunda.attack.checks import check, check_chance
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.orders import Charge, Fight, Shoot
from bot.systems.necromunda.model.round_moments import RULE, TARGETED
from bot.systems.necromunda.model.steps import Acting

_GUIDING = 3  # inches from the target, within which an owner may check for its pet


def _targets(order: Order) -> tuple[str | None, ...]:
    match order:
        case Fight():
            return order.targets
        case Shoot() if order.second_target:
            return order.target, order.second_target
        case Shoot() | Charge():
            return (order.target,)
    return ()


def terrifying(target: Fighter) -> str | None:
    """The ability for which any attack on it takes a Willpower check."""
    return target.abilities.at(TARGETED).grants("Willpower check")


def _terror(battle: Battle, order: Order) -> str | None:
    if not battle.has(TARGETED):
        return None
    found = (terrifying(battle.fighter(id)) for id in _targets(order) if id)
    return next(filter(None, found), None)


def _ignores_a_challenge(battle: Battle, fighter: Fighter, order: Order) -> bool:
    if not fighter.challenger or not battle.fighter(fighter.challenger).on_board:
        return False
    return any(id != fighter.challenger for id in _targets(order))


def _decoyed(battle: Battle, pet: Fighter, order: Order) -> tuple[Fighter, str] | None:
    """If a pet's attack takes an Intelligence check: who makes it, and the target's ability."""
    for target in (battle.fighter(id) for id in _targets(order) if id) if pet.owner else ():
        if decoys := target.abilities.at(TARGETED).grants("Intelligence check by a pet"):
            owner = battle.fighter(pet.owner)
            minds = [pet, owner] if owner.gap(target) <= _GUIDING + TOLERANCE else [pet]
            return max(minds, key=lambda each: check_chance(each, "intelligence")), decoys
    return None


def chance_to_dare(battle: Battle, fighter: Fighter, order: Order) -> float:
    checks = bool(_terror(battle, order)) + _ignores_a_challenge(battle, fighter, order)
    chance = check_chance(fighter, "willpower") ** checks if checks else 1
    decoyed = _decoyed(battle, fighter, order)
    return chance * check_chance(decoyed[0], "intelligence") if decoyed else chance


def dares(battle: Battle, acting: Acting, fighter: Fighter, order: Order, play: Play) -> bool:
    if _ignores_a_challenge(battle, fighter, order):
        why = f"tries to ignore the challenge of {battle.fighter(fighter.challenger).name}"
        if not check(fighter, "willpower", play, RULE, why, ("does", "loses the action")):
            return False
    if decoyed := _decoyed(battle, fighter, order):
        why, outcomes = f"tries to see past the {decoyed[1]}", ("does", "the action is wasted")
        if not check(decoyed[0], "intelligence", play, RULE, why, outcomes):
            return False
    if terror := _terror(battle, order):
        why, outcomes = f"faces a {terror} enemy", ("goes on", "loses the activation")
        if not check(fighter, "willpower", play, RULE, why, outcomes):
            acting.actions = 0
            return False
    for id in filter(None, _targets(order)):
        if (target := battle.fighter(id)).challenger not in ("", fighter.id):
            target.challenger = ""  # a challenge ends when anyone else joins in
    return True
