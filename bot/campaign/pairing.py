"""Swiss pairing with as few rematches as there can be."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

# How often two places in the table have met. In a pair, the place after the last stands for the bye.
Meetings: TypeAlias = Mapping[tuple[int, int], int]


@dataclass(frozen=True)
class Pairing:
    pairs: list[tuple[int, int]]
    bye: int | None


def pair(ranked: Sequence[int], played: Iterable[tuple[int, int]], byes: Iterable[int]) -> Pairing:
    """From the top down, each meets the best opponent who leaves the rest a good pairing.

    Once everyone has met everyone, the pairs who have met least count as fresh.
    The bye goes to the lowest of those who have had fewest, unless that would force a rematch.
    """
    met, had, places = Counter(map(frozenset, played)), Counter(byes), range(len(ranked))
    meetings = {
        (high, low): met[frozenset((ranked[high], ranked[low]))] for high, low in combinations(places, 2)
    }
    fewest = min(meetings.values(), default=0)
    next_to_rest = sorted(places, key=lambda place: (had[ranked[place]], -place))
    matched, left = _plain_choices(meetings, fewest, next_to_rest)
    matched += _best_matching(meetings, fewest, next_to_rest, left)
    return Pairing(
        [(ranked[high], ranked[low]) for high, low in sorted(matched) if low in places],
        next((ranked[high] for high, low in matched if low not in places), None),
    )


def _plain_choices(
    meetings: Meetings, fewest: int, next_to_rest: Sequence[int]
) -> tuple[list[tuple[int, int]], list[int]]:
    """The pairs at the top that need no search, and the places that are left.

    Places that are each fresh to half of their number can all be paired (Dirac's theorem). While that many
    would be left, the bye and the best place can simply have their first choice.
    """
    size = len(next_to_rest)
    stale = Counter(place for two, times in meetings.items() if times > fewest for place in two)
    enough = 2 * max(stale.values(), default=0) + 2
    matched, left = [], list(range(size))
    if size % 2 and size > enough:
        matched.append((next_to_rest[0], size))
        left.remove(next_to_rest[0])
    while len(left) >= enough + 2:
        high = left.pop(0)
        low = next(place for place in left if meetings[high, place] == fewest)
        matched.append((high, low))
        left.remove(low)
    return matched, left


def _best_matching(
    meetings: Meetings, fewest: int, next_to_rest: Sequence[int], left: Sequence[int]
) -> list[tuple[int, int]]:
    import networkx  # slow to load and big, and most runs of the bot never pair a round

    # A pairing's cost is one number in this base. From its highest digits down, it holds the number of
    # rematches, who has the bye, and then how good an opponent each place has, from the top of the table.
    size, digits = len(next_to_rest), len(left)
    base = (max(meetings.values(), default=0) + 1) * size
    graph: networkx.Graph[int] = networkx.Graph()
    for (rank, high), (_, low) in combinations(enumerate(left), 2):
        times = meetings[high, low]
        cost = (times > fewest) * base ** (digits + 1) + (times * size + low) * base ** (digits - 1 - rank)
        graph.add_edge(high, low, weight=cost)
    if len(left) % 2:
        for turn, place in enumerate(next_to_rest):
            graph.add_edge(place, size, weight=turn * base**digits)
    return [(min(two), max(two)) for two in networkx.min_weight_matching(graph)]
