"""Queued orders and plans: what a player means to do, said before it can be known to be legal."""

from dataclasses import dataclass
from typing import Any

from bot.engine.state import Model


class PlanStep(Model):
    """One thing that a piece is to do."""

    order: dict[str, Any]
    words: str
    brief: str = ""  # fewer words, for beside the picture; if empty, `words` are short enough
    any_target: bool = False  # the order only stands for its kind: the best is chosen when the time comes
    path: tuple[tuple[float, float], ...] = ()  # for the picture: its way, or its line of attack
    attack: bool = False
    stage: int = 0  # where a turn has phases: every piece's steps of one stage come before those of the next


class Plan(Model):
    """One piece's next activation or turn.

    A queued order is `first` if it still can, else `otherwise`. A plan for a `round` has `steps` instead.
    """

    piece: str
    first: str = ""  # an Intent's key
    otherwise: str | None = None
    round: int = 0
    steps: list[PlanStep] = []  # those still to take
    known: list[str] = []  # the concerns that its owner accepted it with; any other stops it

    @property
    def is_queued(self) -> bool:
        """Whether it is a queued order, and not part of a plan for the round."""
        return bool(self.first)

    def is_for_the_same(self, other: "Plan") -> bool:
        """Whether the two differ only in their steps."""
        return all(
            getattr(self, name) == getattr(other, name) for name in ("piece", "first", "otherwise", "round")
        )


@dataclass(frozen=True)
class Intent:
    key: str  # such as "shoot:B3"; at most 60 characters
    label: str
