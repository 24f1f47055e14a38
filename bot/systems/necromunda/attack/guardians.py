"""Pets that come between their owner and a hit, for the dice and the odds alike."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.round_moments import OWNER_IS_HIT

TAKES_THE_SHOT, WARNS = "takes the shot", "Willpower check"
REACH = {TAKES_THE_SHOT: 2, WARNS: 3}  # inches from the owner


class Guardian(NamedTuple):
    pet: Fighter
    ability: str


def able_pets(owner: Fighter, fighters: Iterable[Fighter], service: str) -> list[Guardian]:
    """Those that could do it, wherever they are."""
    pets = (
        pet
        for pet in (fighters if OWNER_IS_HIT.name in owner.known.moments else ())
        if pet.owner == owner.id and pet.on_board and (pet.standing or service == WARNS)
    )
    granted = ((pet, pet.abilities.at(OWNER_IS_HIT).grants(service)) for pet in pets)
    return [Guardian(pet, ability) for pet, ability in granted if ability]


def guardian(owner: Fighter, fighters: Iterable[Fighter], service: str) -> Guardian | None:
    """On the board: the first that is near enough."""
    able = able_pets(owner, fighters, service)
    return next((each for each in able if each.pet.gap(owner) <= REACH[service] + TOLERANCE), None)


def omen_chance(owner: Fighter, omen: Guardian | None) -> float:
    """That the warning spares it the first hit."""
    return check_chance(owner, "willpower") if omen else 0
