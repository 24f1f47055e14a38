"""The odds of anything that can be rolled."""

from itertools import accumulate
from typing import NamedTuple

from bot.dice.cost import price
from bot.dice.exact import exact
from bot.dice.table import percent, rows
from bot.dice.terms import (
    FACE_NAMES,
    FIREPOWER,
    Comparison,
    Group,
    Negative,
    Operation,
    Part,
    Request,
    Special,
)

CUT_OFF = "Very long runs of explosions are cut off, which changes no chance by more than 1 in 10 billion."
_VERDICTS = {0: "Fails", 1: "Passes"}


class Odds(NamedTuple):
    """Of one roll. Values are those that `rolling.roll` gives, with a comparison as 0 or 1."""

    reading: str
    mean: float
    distribution: dict[int, float]  # lowest value first
    at_least: dict[int, float]
    results: int  # how many the roll gives, each with this distribution, as 2D66 gives two
    names: dict[int, str]  # what each value means, where it is not an amount
    notes: list[str]


def odds(request: Request) -> list[Odds]:
    """One for each roll. It may take a second, so call it off the event loop."""
    price(request)
    return list(map(_odds, request.parts, request.readings))


def describe(found: Odds, *, table: bool = True) -> list[str]:
    """Plain lines: the reading, a headline, a line for each row unless a chart shows those, and notes."""
    lines = [found.reading]
    listed = rows(found.distribution, found.names)
    if found.names:
        lines.append(
            ", ".join(f"{row.label} {percent(row.chance, certain=len(listed) == 1)}" for row in listed)
        )
    else:
        lines.append(f"Mean {_figure(found.mean)}, {_middle(found)}")
        for index, row in enumerate(listed if table else ()):
            chance = percent(row.chance, certain=len(listed) == 1)
            lines.append(f"{row.label}: {chance} (at least: {percent(row.at_least, certain=index == 0)})")
    return lines + found.notes


def _figure(number: float) -> str:
    places = f"{number:.3f}".rstrip("0").rstrip(".")
    return f"{number:.2g}" if abs(number) < 0.01 else places


def _middle(found: Odds) -> str:
    median = max(value for value, chance in found.at_least.items() if chance >= 0.5)
    certain = median == min(found.at_least)
    return f"with {median} or more {percent(found.at_least[median], certain=certain)} of the time"


def _odds(part: Part, reading: str) -> Odds:
    die = exact(part)
    whole, values, ways = die.denominator(), die.outcomes(), die.quantities()
    fewer = accumulate(ways[:-1], initial=0)
    results, names, notes = 1, {}, [CUT_OFF] * _explodes(part)
    if isinstance(part, Comparison):
        names = _VERDICTS
    elif isinstance(part, Group) and part.could_be_a_check:
        total = exact(part._replace(target=None, bonus=0))
        chance = percent(float(total.probability(">=", part.needs)))
        notes.append(f"As a check, the total is {part.target} or more {chance} of the time.")
    elif isinstance(part, Special):
        results = 1 if part.name == FIREPOWER else part.number
        names, notes = FACE_NAMES.get(part.name, {}), _notes(part)
    return Odds(
        reading,
        float(die.mean()),
        {value: each / whole for value, each in zip(values, ways, strict=True)},
        {value: (whole - below) / whole for value, below in zip(values, fewer, strict=True)},
        results,
        names,
        notes,
    )


def _notes(special: Special) -> list[str]:
    name, number = special
    if name == FIREPOWER:
        return [f"At least one Ammo symbol: {percent(1 - (5 / 6) ** number)}"]
    if number == 1:
        return []
    notes = [f"Those are the odds for each of the {number} results."]
    meanings = list(FACE_NAMES.get(name, {}).values())
    for meaning in dict.fromkeys(meanings):
        notes.append(f"At least one {meaning}: {percent(1 - (1 - meanings.count(meaning) / 6) ** number)}")
    return notes


def _explodes(part: Part) -> bool:
    if isinstance(part, Group):
        return part.explode or _explodes(part.number)
    if isinstance(part, Operation | Comparison):
        return _explodes(part.left) or _explodes(part.right)
    return isinstance(part, Negative) and _explodes(part.term)
