"""The export format, as docs/fair-dice.md gives it.

Files in it must open for ever, so it has models of its own: the engine's and the store's may change.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import ConfigDict, FailFast, Field, model_validator

from bot.engine import Mode, Model

FORMAT = 1

T = TypeVar("T")
# Only the first fault is told, and listing half a million of them would take gigabytes.
Many = Annotated[tuple[T, ...], FailFast()]
Count = Annotated[int, Field(ge=0, le=10**9)]
Number = Annotated[int, Field(ge=-(10**9), le=10**9)]
SideNumber = Annotated[int, Field(ge=0, le=1)]
Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Digits = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]
Name = Annotated[str, Field(max_length=500)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 ._-]{0,79}$")]


class ExportModel(Model):
    model_config = ConfigDict(hide_input_in_errors=True)


class Who(ExportModel):
    id: Digits
    name: Name

    @model_validator(mode="after")
    def _is_a_discord_id(self) -> Self:
        if int(self.id) >= 2**63:
            raise ValueError("no Discord id is that big")
        return self


class Seating(ExportModel):
    player: Who | None = None
    bot: Literal["random", "easy", "normal"] | None = None
    roster: Name | None = None


class Commitment(ExportModel):
    hash: Hex
    secret: Hex | None  # None while the seed is live


class Inputs(ExportModel):
    seed: Count
    counter: Count
    interaction: Digits
    sizes: Many[Annotated[int, Field(ge=1, le=10**6)]]


class Sealed(ExportModel):
    hash: Hex
    key: Hex | None  # None until the roll is revealed


class Chance(ExportModel):
    side: SideNumber
    chance: Annotated[float, Field(ge=0, le=1)]
    tries: Count
    passed: Count


class ExportedEvent(ExportModel):
    """An event of the log."""

    number: Count
    round: Count
    rule: Slug | None
    dice: Many[Number]
    text: Annotated[str, Field(max_length=100_000)]
    kind: Literal["rules", "note", "roll"] = "rules"
    weight: Literal["detail", "normal", "headline"] = "normal"
    toll: Count = 0
    side: SideNumber | None = None
    by: Who | None = None
    undone: bool = False
    needed: Number | None = None
    modifiers: Many[tuple[Name, Number]] = ()
    luck: Many[Chance] = ()
    roll: Inputs | None = None
    secret: Sealed | None = None


class Saved(ExportModel):
    format: Annotated[int, Field(ge=1, le=10**9)]
    state: dict[str, Any]


class Export(ExportModel):
    format: Literal[1]
    scenario: Slug
    scenario_file: Annotated[str, Field(max_length=100_000)] | None = None  # of a server's own scenario
    mode: Mode
    status: Literal["lobby", "running", "finished", "abandoned"]
    options: Annotated[dict[Name, Name], Field(max_length=100)]
    map_name: Name | None  # of a map that does not come with the bot
    referee: Who | None
    seats: tuple[Seating, Seating]
    waiting: SideNumber | None
    seeds: Annotated[Many[Commitment], Field(min_length=1, max_length=1000)]
    rolls: Count
    events: Many[ExportedEvent]
    snapshot: Saved | None


def read_float(text: str) -> float | int:
    """Some editors save 4.0 as 4, so the two are one number."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def canonical(fields: Mapping[str, Any]) -> bytes:
    """The same bytes however a file was laid out, given numbers that `read_float` read."""
    text = json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.encode()


def checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
