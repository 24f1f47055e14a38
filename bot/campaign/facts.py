"""Facts for /campaign correct, by the kind of value that they hold."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from bot.engine import Fact
from bot.engine.names import find, fold, read_name
from bot.engine.options import whole_number, yes_or_no
from bot.refusal import Refusal

T = TypeVar("T")

MOST_ITEMS = 60  # in any list, such as a fighter's gear or a stash

_NONE = "none"


@dataclass(frozen=True, kw_only=True)
class SpeltFact(Fact):
    """A fact with other spellings than its name, as "Toughness" is of "T"."""

    is_called: Callable[[str], bool]


def number_fact(subject: str, name: str, value: int, put: Callable[[int], None], low: int, high: int) -> Fact:
    """A sign makes it a change: "+20" adds 20."""

    def set_number(typed: str) -> None:
        start = value if typed.strip().startswith(("+", "-")) else 0
        put(start + whole_number(typed, name[0].upper() + name[1:], low - start, high - start))

    return Fact(subject, name, str(value), set_number)


def field_fact(subject: str, name: str, owner: object, field: str, low: int, high: int) -> Fact:
    return number_fact(subject, name, getattr(owner, field), lambda n: setattr(owner, field, n), low, high)


def flag_fact(subject: str, name: str, value: bool, put: Callable[[bool], None]) -> Fact:
    return Fact(subject, name, "yes" if value else "no", lambda t: put(yes_or_no(t, name)), ("yes", "no"))


def choice_fact(
    subject: str, name: str, value: T, choices: Mapping[str, T], put: Callable[[T], None]
) -> Fact:
    shown = next((label for label, choice in choices.items() if choice == value), _NONE)
    return Fact(subject, name, shown, lambda typed: put(find(typed, choices, name)), tuple(choices))


def _entries(text: str, held: list[str], *, commas: bool) -> list[str]:
    """Semicolons always separate. So may commas, but not within brackets or an entry that is held."""
    parts = [part.strip() for part in text.split(";")]
    if commas and len(parts) == 1 and parts[0] not in held:
        parts = [part.strip() for part in re.split(r",(?![^()]*\))", text)]
    return [part if part in held else read_name(part, "Each entry") for part in parts if part]


def list_fact(
    subject: str, name: str, values: list[str], put: Callable[[list[str]], None], *, commas: bool = True
) -> Fact:
    """Typed whole; or "+Lasgun" to add one and "-Lasgun" to take one away."""

    def set_list(typed: str) -> None:
        text, items = typed.strip(), list(values)
        if text.startswith("-"):
            items.remove(find(text[1:], {value: value for value in values}, f"entry among the {name}"))
        else:
            named = [] if fold(text) == _NONE else _entries(text.removeprefix("+"), values, commas=commas)
            items = items + named if text.startswith("+") else named
        if len(items) > max(MOST_ITEMS, len(values)):
            raise Refusal(f"A list holds {MOST_ITEMS} entries. Take some out.")
        put(items)

    return Fact(subject, name, "; ".join(values) or _NONE, set_list)
