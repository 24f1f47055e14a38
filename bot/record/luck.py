"""Each side's dice against what was to be expected."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from bot.dice.table import percent
from bot.store.records import LogEntry

_D6 = range(1, 7)
_D6_MEAN, _D6_VARIANCE = 3.5, 35 / 12
# With less variance than this, the bell curve is no guide to how rare a result is.
_LEAST_VARIANCE = 2.0
_LONGEST_QUOTE = 240


@dataclass
class Fortune:
    """`passed` counts the tests that went this side's way, whether that took a high roll or a low one."""

    tries: int = 0
    passed: int = 0
    expected: float = 0.0
    variance: float = 0.0
    faces: Counter[int] = field(default_factory=Counter)  # of its D6s
    best: tuple[float, str] | None = None  # the least likely success: its chance, and what happened
    worst: tuple[float, str] | None = None

    @property
    def luckier_than(self) -> float | None:
        """The share of games with these same tests that would have gone worse, counting ties as half."""
        if self.variance < _LEAST_VARIANCE:
            return None
        return NormalDist(self.expected, sqrt(self.variance)).cdf(self.passed)


def fortunes(entries: Iterable[LogEntry]) -> tuple[Fortune, Fortune]:
    """Rolls that were undone, or are still secret, are left out."""
    sides = (Fortune(), Fortune())
    for event in (entry.public() for entry in entries if not entry.undone):
        if event.side is not None and event.roll:
            rolled = zip(event.dice, event.roll.sizes, strict=False)
            sides[event.side].faces.update(face for face, size in rolled if size == 6)
        for luck in event.luck:
            fortune = sides[luck.side]
            fortune.tries += luck.tries
            fortune.passed += luck.passed
            fortune.expected += luck.tries * luck.chance
            fortune.variance += luck.tries * luck.chance * (1 - luck.chance)
            if luck.passed == luck.tries:
                fortune.best = _rarer(fortune.best, luck.chance**luck.tries, event.text)
            elif not luck.passed:
                fortune.worst = _rarer(fortune.worst, (1 - luck.chance) ** luck.tries, event.text)
    return sides


def _rarer(known: tuple[float, str] | None, chance: float, text: str) -> tuple[float, str] | None:
    return (chance, text) if chance < (known[0] if known else 0.5) else known


def in_short(fortune: Fortune) -> str:
    if not fortune.tries:
        return "No rolls to pass or fail yet."
    gap = round(fortune.passed - fortune.expected, 1) or 0.0
    return (
        f"{fortune.passed} of {fortune.tries} rolls went their way, against {fortune.expected:.1f} expected "
        f"({gap:+.1f}). {_verdict(fortune.luckier_than)}"
    )


def _verdict(share: float | None) -> str:
    if share is None:
        return "Too few to judge."
    rarity = min(share, 1 - share)
    if rarity > 0.25:
        return "That is ordinary luck."
    word = "Luckier" if share > 0.5 else "Unluckier"
    return f"{word} than {'over 99%' if rarity < 0.01 else f'about {1 - rarity:.0%}'} of games."


def in_full(fortune: Fortune) -> Iterator[str]:
    yield in_short(fortune)
    if rolled := fortune.faces.total():
        mean = sum(face * times for face, times in fortune.faces.items()) / rolled
        usual = NormalDist().inv_cdf(0.975) * sqrt(_D6_VARIANCE / rolled)
        low, high = max(1, _D6_MEAN - usual), min(6, _D6_MEAN + usual)
        yield f"D6s: {rolled}, averaging {mean:.2f}. In 95% of games that is {low:.2f} to {high:.2f}."
        tally = " · ".join(f"{face}s: {fortune.faces[face]}" for face in _D6)
        yield f"{tally} ({rolled / 6:.1f} of each expected)"
    for title, moment in (("Best break", fortune.best), ("Worst break", fortune.worst)):
        if moment:
            chance, text = moment
            yield f"{title} ({percent(chance)} chance): {brief(text)}"


def brief(text: str) -> str:
    return textwrap.shorten(text[: 4 * _LONGEST_QUOTE], _LONGEST_QUOTE, placeholder="…")
