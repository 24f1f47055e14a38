"""The exact distribution of a term, as an icepool die. `cost.py` prices each step taken here."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeAlias

from icepool import Die  # type: ignore[import-untyped]

from bot.dice.pools import Pool, best, total
from bot.dice.terms import (
    ARTILLERY,
    ARTILLERY_INCHES,
    D66,
    FIREPOWER,
    FIREPOWER_HITS,
    MAX_DICE,
    NEGLIGIBLE,
    SIGNS,
    Comparison,
    Group,
    Negative,
    Operation,
    Part,
    Special,
    span,
)

_Score: TypeAlias = Callable[[int], int]
_D6 = range(1, 7)


def exact(part: Part) -> Die[int]:
    """Where a part gives several results, each of them has this distribution."""
    if isinstance(part, int):
        return Die([part])
    if isinstance(part, Operation | Comparison):
        apply = SIGNS[part.sign]
        die = exact(part.left).binary_operator(exact(part.right), apply)
        return die.unary_operator(int) if isinstance(part, Comparison) else die
    if isinstance(part, Negative):
        return -exact(part.term)
    if isinstance(part, Special):
        return _special(part)
    return _group(part)


def longest_chain(sides: int) -> int:
    """How many dice one die may add before the rest of its chain is negligible, even in the largest pool."""
    return math.ceil(math.log(2 * MAX_DICE / NEGLIGIBLE, sides))


def tops_that_matter(group: Group, number: int) -> int:
    """Further top faces, among exploding dice, cannot change what is kept."""
    return group.keep if group.keep > 0 else max(0, -group.keep - number)


def _special(special: Special) -> Die[int]:
    if special.name == D66:
        return Die([10 * tens + units for tens in _D6 for units in _D6])
    if special.name == FIREPOWER:
        return total(Die(list(FIREPOWER_HITS.values())), special.number)
    return Die(list(ARTILLERY_INCHES.values()) if special.name == ARTILLERY else _D6)


def _mix(weighted: Iterable[tuple[Die[int], int]]) -> Die[int]:
    dice, weights = zip(*weighted, strict=True)
    return Die(dice, weights)


def _group(group: Group) -> Die[int]:
    """Like `rolling.py`: reroll, explode, keep, count. A die that an explosion adds is not rerolled."""
    faces = range(1, group.sides + 1)
    again = group.rerolled
    first = {face: len(again) + group.sides * (face not in again) if again else 1 for face in faces}

    def score(face: int) -> int:
        return face if group.target is None else int(face >= group.needs)

    numbers = exact(group.number).items()
    if group.explode and group.keep:
        return _mix((_kept_of_chains(group, number, first, score), ways) for number, ways in numbers)
    die = _chain(first, score) if group.explode else _scored(first, score)
    if group.keep:
        return _mix((best([(die, number)], group.keep), ways) for number, ways in numbers)
    return _mix(
        (total(die, number, span(group._replace(number=number), likely=True)[1]), ways)
        for number, ways in numbers
    )


def _scored(weights: dict[int, int], score: _Score) -> Die[int]:
    scores: Counter[int] = Counter()
    for face, weight in weights.items():
        scores[score(face)] += weight
    return Die(scores)


def _below_top(weights: dict[int, int], score: _Score) -> Die[int]:
    return _scored({face: weights[face] for face in range(1, len(weights))}, score)


def _chain(first: dict[int, int], score: _Score) -> Die[int]:
    """One exploding die, with all that it adds."""
    sides, plain = len(first), dict.fromkeys(first, 1)
    chain, stop = _scored(plain, score), _below_top(plain, score)
    for _ in range(longest_chain(sides) - 1):
        chain = _mix([(stop, sides - 1), (chain + score(sides), 1)])
    stop = _below_top(first, score)
    return _mix([(stop, stop.denominator()), (chain + score(sides), first[sides])])


def _kept_of_chains(group: Group, number: int, first: dict[int, int], score: _Score) -> Die[int]:
    """Exploding dice leave some top faces, and one lower face at the end of each chain."""
    sides, plain = group.sides, dict.fromkeys(first, 1)
    run = _chain(plain, lambda face: int(face == sides))
    ends, matter = _below_top(plain, score), tops_that_matter(group, number)

    def kept(pool: Pool, tops: Die[int]) -> Die[int]:
        if group.keep < 0:
            return best(pool, group.keep) + tops * score(sides)
        return _mix((best(pool, group.keep - top) + top * score(sides), ways) for top, ways in tops.items())

    if not group.reroll:
        return kept([(ends, number)], total(run, number, matter))
    # Only a chain that ends on its first die ends on one that may have been rerolled.
    stopped, longer = _below_top(first, score), run + 1
    exploding = total(_scored(first, lambda face: int(face == sides)), number)
    return _mix(
        (kept([(stopped, number - chains), (ends, chains)], total(longer, chains, matter)), ways)
        for chains, ways in exploding.items()
    )
