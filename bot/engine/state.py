"""What every scenario's snapshot has in common."""

from dataclasses import dataclass
from enum import StrEnum
from operator import not_
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Side: TypeAlias = int
SIDES: tuple[Side, Side] = (0, 1)


def other(side: Side) -> Side:
    return 1 - side


class Mode(StrEnum):
    BOARD = "board"
    TABLE = "table"


class Model(BaseModel):
    """Anything saved. Unknown fields are refused, so that a typo in a file is never ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Result(Model):
    winner: Side | None
    text: str
    rule: str | None = None


class State(Model):
    """The whole truth of a game. A scenario adds its pieces and its stack of paused steps."""

    mode: Mode
    round: int = 0
    result: Result | None = None
    # Sides whose plans have played on since their players last acted, so that the picture has more to show.
    absent: Annotated[tuple[Side, ...], Field(exclude_if=not_)] = ()


@dataclass(frozen=True)
class Decision:
    """What the game is waiting for. `side` is None when either player may answer, as at a real table."""

    side: Side | None
    kind: str


@dataclass(frozen=True)
class Tally:
    """How one side stands, for battle reports and campaign tables."""

    name: str
    started: int  # fighters or models
    lost: int
    score: int = 0
    casualties: tuple[str, ...] = ()
