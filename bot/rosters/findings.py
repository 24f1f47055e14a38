"""What comes of a sheet: the roster, and all that its owner should know."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from rapidfuzz import fuzz, process

from bot.abilities import Coverage, Use
from bot.abilities.house_rules import NO_HOUSE_RULES, HouseRules
from bot.engine import Roster
from bot.engine.names import fold
from bot.refusal import Refusal
from bot.rosters import cells
from bot.rosters.editions import FULL_NAMES
from bot.rosters.sheet import Entry, Sheet

_OPTIONAL = ("WS", "BS", "Sv", "Inv")
_NUMBER = re.compile(r"""(\d{1,2})(?:[.,]0+)? ?(?:\+{1,2}|"|'|in|inch|inches)?\.?""", re.IGNORECASE)


@dataclass
class Reading:
    sheet: Sheet
    roster: Roster | None = None  # None while there are problems
    problems: list[str] = field(default_factory=list)  # to be put right before it can be saved
    remarks: list[str] = field(default_factory=list)  # who was left out, and what was assumed
    cards: dict[int, list[str]] = field(default_factory=dict)  # by entry: what was understood, as lines
    unapplied: dict[int, list[str]] = field(default_factory=dict)  # by entry
    unknown_gear: list[str] = field(default_factory=list)  # may be weapons that want a profile
    coverage: dict[int, Coverage] = field(default_factory=dict)  # by entry
    house: HouseRules[Any] = NO_HOUSE_RULES  # shown in the cards; the roster takes them up only in a game

    @property
    def warnings(self) -> list[str]:
        entries = self.sheet.entries
        ignored = [
            f"{entries[i].title}: not applied: {', '.join(names)}."
            for i, names in self.unapplied.items()
            if names
        ]
        return [*self.remarks, *dict.fromkeys(ignored)]

    def describe(self, index: int, lines: list[str], coverage: Coverage) -> None:
        """Keep what was made of one entry."""
        self.cards[index], self.coverage[index] = lines, coverage
        self.unapplied[index] = coverage.described(Use.IGNORED)

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def not_known(self, name: str, known: Mapping[str, str]) -> None:
        """`known` gives each weapon's folded name, by its name. Folding them all for each unknown is slow."""
        if name in self.unknown_gear or self.house.weapon(name) or self.house.abilities.find(name):
            return
        self.unknown_gear.append(name)
        near = process.extractOne(fold(name), known, scorer=fuzz.ratio, score_cutoff=85)
        if near and near[0] != fold(name):  # or else it is spelt well, and the file's profile is at fault
            self.remark(f"“{name}” has no profile. If you meant {near[2]}, correct the spelling.")

    def finished(self) -> Roster:
        if self.roster is None:
            more = f" And {len(self.problems) - 5} more." if len(self.problems) > 5 else ""
            raise Refusal(" ".join(self.problems[:5]) + more)
        return self.roster


def require_stats(entry: Entry, names: Iterable[str]) -> None:
    if not entry.name:
        raise Refusal(f"A {entry.type or 'line of the roster'} has no name. Give it one.")
    if missing := [f"{FULL_NAMES[name]} ({name})" for name in names if not entry.stats.get(name)]:
        raise Refusal(f"{entry.title} is missing {', '.join(missing)}. Fill that in.")


def number(entry: Entry, stat: str, lowest: int, highest: int, text: str | None = None) -> int:
    """One characteristic, written as 3, 3+ or 3". A dash is 0."""
    text = entry.stats[stat] if text is None else text
    match = _NUMBER.fullmatch("0" if text == "-" or (stat in _OPTIONAL and cells.is_none(text)) else text)
    if not match or not lowest <= int(match[1]) <= highest:
        raise Refusal(
            f"{entry.title} has “{entry.stats[stat]}” for {FULL_NAMES[stat]} ({stat}). "
            f"Write one number from {max(lowest, 1)} to {highest}."
        )
    return int(match[1])


def in_words(error: ValidationError) -> str:
    """The first thing that a card's own checks found."""
    first = error.errors()[0]
    where = " ".join(str(part).replace("_", " ") for part in first["loc"])
    return f"{where} {first['msg'].removeprefix('Value error, ').replace('Input should', 'should')}".strip()
