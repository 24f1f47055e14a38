"""The orders for choosing a crew, for deploying, and for moving between named places."""

from typing import Annotated, Literal

from pydantic import Field

from bot.engine import Order
from bot.systems.necromunda.model.geometry import Point

# Posted buttons hold these words and each order's kind, so they never change. The first is "in the centre".
Formation = Literal["bridgehead", "cover", "flanks"]


class Pick(Order):
    """The chosen part of a crew, by position in the roster. With nobody named, it is left to chance."""

    kind: Literal["pick"] = "pick"
    numbers: tuple[int, ...] = ()


class Deploy(Order):
    """The crew starts as it now stands."""

    kind: Literal["deploy"] = "deploy"


class Arrange(Order):
    kind: Literal["arrange"] = "arrange"
    formation: Formation


class SwapHalves(Order):
    kind: Literal["swap_banks"] = "swap_banks"


class SetUp(Order):
    kind: Literal["set_up"] = "set_up"
    fighter: str
    to: Point


class Place(Order):
    """Table mode: the miniature has moved here."""

    kind: Literal["place"] = "place"
    fighters: Annotated[tuple[str, ...], Field(min_length=1)]
    where: str
    onward: bool = False  # it has landed on a foothold, and its activation goes on
    step: bool = False  # the gap to or from a foothold is no wider than its base


ORDERS: tuple[type[Order], ...] = (Pick, Deploy, Arrange, SwapHalves, SetUp, Place)
