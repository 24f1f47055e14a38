"""What dice text means: an immutable tree, and the range that each branch of it can reach."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

MAX_DICE = 1000
MAX_SIDES = 1000
# A run of explosions less likely than this is left out of limits and odds.
NEGLIGIBLE = 1e-13
FAILS = -1  # in place of a face to reroll


class Group(NamedTuple):
    """Like dice rolled together. They are rerolled, exploded, kept and counted, in that order."""

    number: "Term"
    sides: int
    reroll: int = 0  # a face, or FAILS
    explode: bool = False
    keep: int = 0  # the highest so many; the lowest, if negative
    target: int | None = None
    bonus: int = 0  # added to each die that is held against the target

    @property
    def needs(self) -> int:
        """The lowest face that meets the target."""
        return max(1, (self.target or 0) - self.bonus)

    @property
    def rerolled(self) -> range:
        if self.reroll == FAILS:
            return range(1, self.needs)
        return range(self.reroll, self.reroll + 1) if self.reroll else range(0)

    @property
    def could_be_a_check(self) -> bool:
        """Whether it counts two D6 against a target that a player may have meant for their total."""
        two = abs(self.keep) == 2 or (self.number == 2 and not self.keep)
        return two and self.sides == 6 and self.needs > 2 and self.reroll != FAILS and not self.explode


class Operation(NamedTuple):
    left: "Term"
    sign: str
    right: "Term"


class Negative(NamedTuple):
    term: "Term"


class Special(NamedTuple):
    """D66s, or the games' own dice."""

    name: str
    number: int


Term: TypeAlias = int | Group | Operation | Negative | Special


class Comparison(NamedTuple):
    left: Term
    sign: str
    right: Term


Part: TypeAlias = Term | Comparison


class Request(NamedTuple):
    parts: tuple[Part, ...]
    readings: tuple[str, ...]  # one for each part

    @property
    def reading(self) -> str:
        return "; ".join(self.readings)


D66, SCATTER, FIREPOWER, INJURY = "D66", "Scatter", "Firepower", "Injury"
ARTILLERY = "Artillery"
ARTILLERY_INCHES = {1: 2, 2: 4, 3: 6, 4: 8, 5: 10, 6: 0}  # 0 is the Misfire
FIREPOWER_HITS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}
AMMO_FACE = 1
FACE_NAMES = {  # by the value of a result
    ARTILLERY: {inches: f'{inches}"' if inches else "Misfire" for inches in ARTILLERY_INCHES.values()},
    SCATTER: dict(enumerate(["Arrow"] * 4 + ["Hit"] * 2, 1)),
    INJURY: dict(enumerate(["Flesh Wound"] * 2 + ["Serious Injury"] * 3 + ["Out of Action"], 1)),
}


def divide_up(left: int, right: int) -> int:
    return -(-left // right)


SIGNS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": divide_up,
    ">=": operator.ge,
    "<=": operator.le,
}


def span(term: Term, *, likely: bool = False) -> tuple[int, int]:
    """The least and the most that a term can give. `likely` leaves out negligible runs of explosions."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Group):
        return _group_span(term, likely)
    if isinstance(term, Operation):
        lefts, rights = span(term.left, likely=likely), span(term.right, likely=likely)
        apply = SIGNS[term.sign]
        corners = [apply(left, right) for left in lefts for right in rights]
        return min(corners), max(corners)
    if isinstance(term, Negative):
        low, high = span(term.term, likely=likely)
        return -high, -low
    return (11, 66) if term.name == D66 else (term.number, 3 * term.number)


def _group_span(group: Group, likely: bool) -> tuple[int, int]:
    fewest, most = span(group.number, likely=likely)
    if group.explode and most:
        most += most_added(most, group.sides, bool(group.reroll)) if likely else MAX_DICE
    if group.keep:
        fewest, most = min(fewest, abs(group.keep)), min(most, abs(group.keep))
    if group.target is not None:
        return (fewest if group.needs == 1 else 0), most
    if group.explode and group.keep < 0:
        # Each chain ends on a die below the top face, and those are the first to be kept.
        return fewest, most * group.sides - min(most, max(1, span(group.number)[0]))
    return fewest, most * group.sides


@lru_cache(maxsize=1024)
def most_added(number: int, sides: int, rerolled: bool) -> int:
    """More dice than this are added by explosions with negligible chance (a Chernoff bound)."""
    again = 1 / sides
    first = again * (2 - again) if rerolled else again

    def bound(base: float) -> float:
        moment = 1 - first + first * base * (1 - again) / (1 - again * base)
        return (number * math.log(moment) - math.log(NEGLIGIBLE)) / math.log(base)

    return math.ceil(min(bound(sides**power) for power in (0.25, 0.5, 0.9)))
