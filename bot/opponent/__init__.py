"""The solo opponent. It is handed the snapshot and the legal orders, never the dice or a queue."""

import random
from collections.abc import Sequence
from enum import StrEnum

from bot.engine import Order, State
from bot.registry import part, parts_of


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"


def choose(scenario: str, level: Level, state: State, orders: Sequence[Order], rng: random.Random) -> Order:
    """One of `orders`. The state is left as it was."""
    if level is Level.RANDOM:
        # By kind first, or the many moves would crowd out everything else.
        kind = rng.choice(list(dict.fromkeys(order.kind for order in orders)))
        return rng.choice([order for order in orders if order.kind == kind])
    order: Order = part(parts_of(scenario).opponent)(state, orders, level, rng)
    return order
