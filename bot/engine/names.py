"""Finding what a player meant by a name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.refusal import Refusal

T = TypeVar("T")

LONGEST_NAME = 60
LONGEST_REASON = 200

_WORD = re.compile("[a-z0-9]+")
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(name: str) -> str:
    """A name without its case, accents, punctuation or stray spaces."""
    if name.isascii():  # most are, and whole armouries are folded to find one weapon
        return " ".join(_WORD.findall(name.lower())) or name.strip()
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = "".join(c if c.isalnum() else " " for c in letters).split()
    return " ".join(words) or name.strip()


def tidy(name: str) -> str:
    """A name on one line, without control characters."""
    spaced = " ".join(name.split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and c not in _REORDERING)


def read_name(typed: str, what: str) -> str:
    name = tidy(typed).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"{what} needs a name of 1 to {LONGEST_NAME} characters.")
    return name


def read_reason(typed: str) -> str:
    if len(reason := tidy(typed)) > LONGEST_REASON:
        raise Refusal(f"A reason takes up to {LONGEST_REASON} characters. Shorten it.")
    return reason


def has_words(name: str, typed: str) -> bool:
    """Whether what was typed stands in the name as whole words."""
    words = fold(typed)
    return bool(words) and f" {words} " in f" {fold(name)} "


def require_whole_name(name: str, typed: str) -> None:
    """Part of a name finds a thing, but is not enough to delete it."""
    if fold(name) != fold(typed):
        raise Refusal(f"To delete “{name}”, give its whole name.")


def name_to_delete(typed: str, names: Iterable[str], what: str) -> str:
    name = find(typed, {name: name for name in names}, what)
    require_whole_name(name, typed)
    return name


def nearest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    matches = process.extract(typed, list(names), scorer=fuzz.WRatio, processor=fold, limit=limit)
    return [name for name, _, _ in matches]


def misspelling_of(typed: str, names: Iterable[str], likeness: int) -> str | None:
    """The name most like what was typed, if it is at least this like it, out of 100."""
    near = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=likeness)
    return near[0] if near else None


def find(typed: str, known: Mapping[str, T], what: str) -> T:
    """The one thing with this name, or with these whole words in its name. Never a guess."""
    if typed in known:
        return known[typed]
    wanted = fold(typed)
    matches = [name for name in known if fold(name) == wanted] or [
        name for name in known if has_words(name, wanted)
    ]
    shown = tidy(typed)[:LONGEST_NAME]
    if matches and all(known[name] == known[matches[0]] for name in matches):
        return known[matches[0]]
    if matches:
        raise Refusal(f"“{shown}” could be more than one {what}: {', '.join(matches[:6])}. Say which.")
    if not known:
        raise Refusal(f"There is no {what} to choose from here.")
    near: list[str] = []
    for name in nearest(typed, reversed(list(known)), limit=9):
        if all(known[name] != known[listed] for listed in near):
            near.append(name)
    raise Refusal(f"There is no {what} called “{shown}”. Nearest: {', '.join(near[:3])}.")
