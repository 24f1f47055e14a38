"""The lines by which a first game teaches itself: `data/hints.toml`."""

from collections.abc import Collection, Iterable
from functools import cache

import data
from bot.engine import Model


class Hint(Model):
    text: str
    decisions: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


@cache
def hints() -> dict[str, Hint]:
    return {key: Hint.model_validate(fields) for key, fields in data.load("hints").items()}


@cache
def _by_cause() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, hint in hints().items():
        for cause in (*hint.decisions, *hint.rules):
            found.setdefault(cause, []).append(key)
    return found


def brought_up_by(causes: Iterable[str | None]) -> set[str]:
    """The keys of the hints for these kinds of decision and ids of rules."""
    return {key for cause in causes for key in _by_cause().get(cause or "", ())}


def first_of(keys: Collection[str]) -> str:
    return next((key for key in hints() if key in keys), "")
