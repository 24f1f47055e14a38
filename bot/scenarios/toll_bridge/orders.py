"""The orders of a river and its bridges."""

from typing import Literal

from bot.engine import Order
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.model.orders import Going


class Advance(Going):
    """A Move action to, along or off the bridge."""

    kind: Literal["advance"] = "advance"


class Ford(Going):
    """A Move action to, between or off the debris."""

    kind: Literal["ford"] = "ford"


class Row(Ride):
    kind: Literal["row"] = "row"


class Rowed(Order):
    """Table mode."""

    kind: Literal["rowed"] = "rowed"
    fighter: str
    inches: float


class Fell(Order):
    """Table mode: into the river, for a reason that the bot did not roll."""

    kind: Literal["fell"] = "fell"
    fighter: str
    by: str | None = None


ORDERS: tuple[type[Order], ...] = (Advance, Ford, Row, Rowed, Fell)
