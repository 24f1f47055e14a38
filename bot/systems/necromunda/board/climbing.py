"""What each change of level along a move is, and what it costs."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from bot.systems.necromunda.board.levels import STEP, Crossing
from bot.systems.necromunda.model.geometry import TOLERANCE

Means: TypeAlias = Literal["wall", "ladder", "jump", "gap", "glide", "lift"]

_EASY_JUMP = 2  # inches; and each further this many, or part, is -1


class Agility(NamedTuple):
    """How one fighter gets between levels."""

    stride: float = 1  # a gap this wide is walked over
    climbs: bool = True
    wall: float = 2  # the cost of each inch climbed without a ladder
    glides: float = 0  # it gets down this far for nothing
    lift: float = 0  # it goes up or down this far at 1" for each inch


class LevelChange(NamedTuple):
    means: Means
    edge: Crossing  # where it starts
    to: float  # the height at which it ends
    cost: float

    @property
    def checked(self) -> bool:
        return self.means in ("jump", "gap")

    @property
    def drop(self) -> float:
        return self.edge.before - self.to


def jump_modifier(height: float) -> int:
    return -max(0, ceil((height - TOLERANCE) / _EASY_JUMP) - 1)


def level_changes(
    crossings: Sequence[Crossing], agility: Agility, bold: bool = False
) -> Iterator[LevelChange]:
    """One who is `bold` jumps and leaps wherever there is no ladder. Anyone else climbs."""
    waiting = list(reversed(crossings))
    while waiting:
        edge = waiting.pop()
        far = waiting[-1] if waiting and edge.after < edge.before else None
        if far and far.before < far.after <= edge.before + STEP + TOLERANCE:
            narrow = far.along - edge.along <= agility.stride + TOLERANCE
            if narrow and abs(far.after - edge.before) <= STEP + TOLERANCE:
                waiting.pop()
                continue
            if bold:
                yield LevelChange("gap", edge, waiting.pop().after, 0)
                continue
        yield _up_or_down(edge, agility, bold)


def _up_or_down(edge: Crossing, agility: Agility, bold: bool) -> LevelChange:
    height, down = abs(edge.after - edge.before), edge.after < edge.before
    if down and height <= agility.glides:
        return LevelChange("glide", edge, edge.after, 0)
    if edge.ladder:
        return LevelChange("ladder", edge, edge.after, height)
    if down and bold:
        return LevelChange("jump", edge, edge.after, 0)
    if height <= agility.lift:
        return LevelChange("lift", edge, edge.after, height)
    return LevelChange("wall", edge, edge.after, height * agility.wall)
