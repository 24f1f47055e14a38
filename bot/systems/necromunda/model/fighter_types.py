"""What the houses' own words for a fighter mean: a rank, a kind of fighter, or a vehicle's crew."""

from enum import StrEnum
from functools import cache, lru_cache

import data
from bot.engine.names import fold

CREW = "crew"

# A general word beats a house's own, in this order: "Juve Prospect" and "Specialist Champion" are the second.
_RANKS = ("leader", "champion", "prospect", "juve", "ganger")


class Kind(StrEnum):
    FIGHTER = "fighter"
    BRUTE = "brute"
    PET = "pet"  # an exotic beast, which belongs to a fighter
    HANGER_ON = "hanger-on"  # stays at home
    HIRED = "hired gun"  # for one battle, on top of the crew


@cache
def _meanings() -> dict[str, str]:
    """Longest first, so that a Forge Boss is not just a boss."""
    table = data.load("necromunda/tables/fighter_types")
    pairs = [(fold(name), meaning) for meaning, names in table.items() for name in names]
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


def is_type(text: str) -> bool:
    """Whether these words are a type and nothing more."""
    return fold(text) in _meanings()


@lru_cache(maxsize=1024)
def meaning_of(text: str) -> str | None:
    """The value of a rank or a kind, or `CREW`. A category in brackets beats the type before it."""
    for part in (text.replace("•", "(").partition("(")[2], text):
        words = f" {fold(part)} "
        for name, meaning in (*zip(_RANKS, _RANKS, strict=True), *_meanings().items()):
            if f" {name} " in words or f" {name}s " in words:
                return meaning
    return None


def kind_in(text: str) -> Kind | None:
    """The kind of fighter that this type or category is, if it is known."""
    if fold(text) == Kind.FIGHTER:
        return Kind.FIGHTER
    if meaning := meaning_of(text):
        return next((kind for kind in Kind if kind == meaning), Kind.FIGHTER)
    return None
