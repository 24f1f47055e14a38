"""What a finished battle means for each gang. It only reads the state: every die is already rolled."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine import SIDES, Side
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex
from bot.systems.necromunda.model.injuries import Injury


class Fate(StrEnum):
    """From best to worst."""

    FINE = "fine"
    CONVALESCENCE = "convalescence"
    RECOVERY = "recovery"
    CAPTURED = "captured"
    CRITICAL = "critical"
    DEAD = "dead"


@dataclass(frozen=True)
class FighterOutcome:
    number: int  # its position in `Gang.fighters`
    name: str
    took_part: bool = False
    injuries: tuple[Injury, ...] = ()  # in the order rolled; `injuries.scarred` applies them to a card
    xp: int = 0  # all of it: taking part, deeds and Lesson Learned
    fate: Fate = Fate.FINE  # the worst that applies
    spent: tuple[ProfileIndex, ...] = ()  # Limited ammunition that is gone for good
    consumed: tuple[str, ...] = ()  # and wargear


@dataclass(frozen=True)
class GangOutcome:
    name: str
    fighters: tuple[FighterOutcome, ...]  # one for each card of the roster, in its order
    credits: int = 0  # earned by abilities and the scenario's rewards


@dataclass(frozen=True)
class Aftermath:
    gangs: tuple[GangOutcome, ...]  # by side


def aftermath(battle: Battle) -> Aftermath:
    if battle.result is None:
        raise ValueError("the battle is not over")
    return Aftermath(tuple(_gang(battle, side) for side in SIDES))


def _gang(battle: Battle, side: Side) -> GangOutcome:
    gang, crew = battle.crews[side].gang, {fighter.number: fighter for fighter in battle.crew(side)}
    fighters = tuple(
        _outcome(crew[number]) if number in crew else FighterOutcome(number, card.name)
        for number, card in enumerate(gang.fighters)
    )
    return GangOutcome(gang.name, fighters, battle.crews[side].earned)


def _outcome(fighter: Fighter) -> FighterOutcome:
    results = {injury.row.outcome for injury in fighter.injuries} - {"none"}
    fates = {Fate(result) for result in results if result != "captured"} | {Fate.FINE}
    if fighter.captured:
        fates.add(Fate.CAPTURED)
    if fighter.overdosed:
        fates.add(Fate.RECOVERY)
    if fighter.flare_up or "captured" in results:
        fates.add(Fate.CONVALESCENCE)
    return FighterOutcome(
        fighter.number,
        fighter.card.name,
        took_part=True,
        injuries=tuple(fighter.injuries),
        xp=1 + fighter.xp + sum(injury.xp for injury in fighter.injuries),
        fate=max(fates, key=list(Fate).index),
        spent=tuple(fighter.spent),
        consumed=fighter.consumed,
    )
