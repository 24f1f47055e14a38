"""Settings that players type or pick: game options, standing orders and the referee's facts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.engine.names import find, fold, tidy
from bot.refusal import Refusal

YES_NO = {"yes": "yes", "no": "no"}
_SYNONYMS = {"true": "yes", "on": "yes", "y": "yes", "false": "no", "off": "no", "n": "no"}


@dataclass(frozen=True)
class Option:
    """Values are kept as text. With `parse`, the choices are only suggestions."""

    key: str
    label: str
    default: str
    choices: Mapping[str, str] = field(default_factory=dict)  # value -> how it is shown
    parse: Callable[[str], str] | None = None  # typed text -> value, or a Refusal
    help: str = ""
    varies: tuple[str, ...] = ()  # the values among which a campaign may vary it
    drawn: bool = False  # its value is a list of names that go on the picture

    def read(self, typed: str) -> str:
        if typed in self.choices:
            return typed
        if self.parse:
            return self.parse(typed)
        if self.choices.keys() == YES_NO.keys():
            typed = _SYNONYMS.get(fold(typed), typed)
        by_name = {value: value for value in self.choices} | {v: k for k, v in self.choices.items()}
        try:
            return find(typed, by_name, "choice")
        except Refusal:
            raise Refusal(f"“{self.label}” takes one of: {', '.join(self.choices)}.") from None

    def show(self, value: str) -> str:
        return self.choices.get(value, value)


@dataclass(frozen=True)
class Fact:
    """Something recorded that a referee may correct. `set` takes typed text, and may refuse it."""

    subject: str  # a piece's name, "Game", "Bridge", "Station 1"
    name: str
    value: str
    set: Callable[[str], None]
    choices: tuple[str, ...] = ()  # suggestions


def whole_number(typed: str, what: str, lowest: int, highest: int) -> int:
    """Also as in "1,500" or "+ 20"."""
    if re.fullmatch(r"(?:[+-] *)?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2})", typed.strip()):
        number = int(re.sub(r"[ ,]", "", typed))
        if lowest <= number <= highest:
            return number
    raise Refusal(f"{what} must be a whole number from {lowest} to {highest}, not “{tidy(typed)[:20]}”.")


def yes_or_no(typed: str, what: str) -> bool:
    return Option(what, what, "no", YES_NO).read(typed) == "yes"
