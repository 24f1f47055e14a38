"""Orders: the only things that change a game."""

import hashlib
from enum import Enum, auto
from typing import ClassVar, Literal

from pydantic import ConfigDict

from bot.engine.state import Model, Side


class Clearance(Enum):
    """Whose word an order needs."""

    PLAYER = auto()  # whoever the decision belongs to
    CONFIRMED = auto()  # a player's, confirmed by the opponent or by a referee who is not playing
    REFEREE = auto()  # the referee's; one who also plays needs the opponent's consent


class Order(Model):
    """Each subclass narrows `kind` to a literal of its own."""

    model_config = ConfigDict(frozen=True)
    clearance: ClassVar[Clearance] = Clearance.PLAYER

    kind: str

    def line(self) -> bytes:
        """Its kind, then JSON. Defaults are left out, so that a field added later does not change it."""
        return self.kind.encode() + self.__pydantic_serializer__.to_json(self, exclude_defaults=True)

    def key(self) -> str:
        """A short name for buttons."""
        return key_of(self.line())


def key_of(line: bytes) -> str:
    return hashlib.blake2s(line, digest_size=5).hexdigest()


class EndPhase(Order):
    """Table mode: the miniatures have stopped moving."""

    clearance: ClassVar[Clearance] = Clearance.CONFIRMED
    kind: Literal["end_phase"] = "end_phase"


class Concede(Order):
    kind: Literal["concede"] = "concede"
    side: Side


class AgreeDraw(Order):
    kind: Literal["agree_draw"] = "agree_draw"


class Correct(Order):
    """The referee sets one of the scenario's facts."""

    clearance: ClassVar[Clearance] = Clearance.REFEREE
    kind: Literal["correct"] = "correct"
    subject: str
    fact: str
    value: str


COMMON_ORDERS: tuple[type[Order], ...] = (EndPhase, Concede, AgreeDraw, Correct)
