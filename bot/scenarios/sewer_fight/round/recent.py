"""What the picture needs of the last turns. It is noted once a turn, so that no other order pays for it."""

from collections.abc import Sequence

from bot.scenarios.sewer_fight.model.state import (
    TURNS_IF_ABSENT,
    TURNS_SHOWN,
    Battle,
    Footing,
    Surge,
    Swept,
    TurnStart,
)
from bot.systems.wh40k.model.units import Figure, Unit


def footings(battle: Battle) -> TurnStart:
    """Where each unit stands now, and whom those of the side whose turn it is have shot at."""
    found = []
    for unit in battle.in_play():
        at = battle.places.get(unit.id) or unit.figures[len(unit.figures) // 2].at
        if at is not None:
            shot = unit.doings.targets if unit.side == battle.active else ()
            found.append(Footing(unit.id, at, len(unit.figures), shot))
    return TurnStart(units=tuple(found))


def note_turn(battle: Battle) -> None:
    """Just before the next side's turn begins."""
    kept = TURNS_IF_ABSENT if battle.absent else TURNS_SHOWN
    battle.turn_starts = [*battle.turn_starts, footings(battle)][-kept:]
    battle.surges = [surge for surge in battle.surges if surge.round >= battle.round - 1]


def note_surge(
    battle: Battle, pipe: int, fresh: bool, before: Sequence[tuple[Unit, Figure, int | None]]
) -> None:
    """`before` has each model of the units that were caught, and its rank before the water came."""
    swept = (
        Swept(unit.id, figure.profile, rank, figure.at, any(figure is left for left in unit.figures))
        for unit, figure, rank in before
        if rank is not None and figure.at is not None
    )
    now = battle.round, battle.active
    battle.surges = [surge for surge in battle.surges if (surge.round, surge.side) == now]
    battle.surges.append(Surge(round=now[0], side=now[1], pipe=pipe, fresh=fresh, models=tuple(swept)))
