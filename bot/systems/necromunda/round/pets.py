"""A pet and its owner."""

from bot.engine import Play
from bot.systems.necromunda.attack.casualties import leave
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import reach_of
from bot.systems.necromunda.board.sight import work_out_engagements
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.round_moments import BESIDE_ITS_OWNER, LEADING, OWNER_IS_OUT
from bot.systems.necromunda.round.attempts import attempts, perform

_LEASH = 3


def leash(battle: Battle, pet: Fighter) -> int:
    """How far from its owner it may end an activation."""
    pair = (pet, battle.fighter(pet.owner))
    return max(_LEASH, *(each.abilities.at(LEADING).number("leash") for each in pair))


def strays(battle: Battle, pet: Fighter) -> bool:
    return pet.gap(battle.fighter(pet.owner)) > leash(battle, pet) + TOLERANCE


def follow_their_owners(ground: Ground, play: Play) -> None:
    """Off the board, however the owner left it."""
    battle = ground.battle
    for pet in battle.fighters:
        if pet.owner and pet.on_board and not (owner := battle.fighter(pet.owner)).on_board:
            for attempt in list(attempts(ground, pet, OWNER_IS_OUT)) if owner.status is Status.OUT else ():
                perform(attempt, play)
            leave(pet)
            play.tell("N-pets", f"{pet.name} leaves the battle with {owner.name}.", side=pet.side)
            work_out_engagements(ground)
    if battle.has(BESIDE_ITS_OWNER):
        _lend_abilities(ground)


def _lend_abilities(ground: Ground) -> None:
    """At a table a pet counts as beside its owner, unless their named places are too far apart."""
    battle = ground.battle
    lent: dict[tuple[str, str], bool] = {}
    for pet in (each for each in battle.fighters if each.owner and each.has(BESIDE_ITS_OWNER)):
        now = pet.abilities.at(BESIDE_ITS_OWNER, Active=pet.status is Status.ACTIVE).applied
        gap = ground.gap(pet, battle.fighter(pet.owner))
        for ability, effect in pet.abilities.at(BESIDE_ITS_OWNER, Active=True).applied:
            holds = pet.on_board and (ability, effect) in now and gap <= reach_of(ability, effect) + TOLERANCE
            for state in ability.gives:
                lent[pet.owner, state] = holds or lent.get((pet.owner, state), False)
    for (owner, state), holds in lent.items():
        gains.hold(battle.fighter(owner), state, holds)
