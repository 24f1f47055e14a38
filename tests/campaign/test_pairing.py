import random
from collections import Counter
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.campaign.pairing import pair


def every_pairing(players):
    """By brute record. With an odd number, None is the bye's partner."""
    players = [*players, None] if len(players) % 2 else list(players)
    if not players:
        yield []
    for index in range(1, len(players)):
        for rest in every_pairing(players[1:index] + players[index + 1 :]):
            yield [(players[0], players[index]), *rest]


def rematches(pairs, played):
    return sum(two in played or two[::-1] in played for two in pairs)


@st.composite
def histories(draw):
    ranked = draw(st.permutations(range(1, draw(st.integers(2, 9)) + 1)))
    rng, density = (
        random.Random(draw(st.integers(0, 10**6))),
        draw(st.sampled_from([0.3, 0.5, 0.6, 0.7, 0.8])),
    )
    played = [two for two in combinations(ranked, 2) if rng.random() < density]
    return ranked, played, draw(st.lists(st.sampled_from(ranked), max_size=8))


@settings(max_examples=300)
@given(histories())
def test_no_pairing_has_fewer_rematches_or_a_fairer_bye(history):
    ranked, played, byes = history
    made, every = pair(ranked, played, byes), list(every_pairing(ranked))
    assert sorted([*(p for two in made.pairs for p in two), *filter(None, [made.bye])]) == sorted(ranked)
    fewest = min(rematches(pairs, played) for pairs in every)
    assert rematches(made.pairs, played) == fewest
    if len(ranked) % 2:
        best = [pairs for pairs in every if rematches(pairs, played) == fewest]
        could_rest = {one for pairs in best for one, two in pairs if two is None}
        assert made.bye == min(could_rest, key=lambda p: (byes.count(p), -ranked.index(p)))


def test_neighbours_in_the_standings_meet_and_the_last_rests():
    made = pair([5, 3, 1, 2, 4], [], [])
    assert (made.pairs, made.bye) == ([(5, 3), (1, 2)], 4)


def test_the_leaders_are_parted_to_spare_the_last_two_a_rematch():
    assert pair([1, 2, 3, 4], [(3, 4)], []).pairs == [(1, 3), (2, 4)]


def test_a_second_round_robin_repeats_nobody_either():
    played = []
    for _ in range(6):
        played += pair([1, 2, 3, 4], played, []).pairs
    assert set(Counter(map(frozenset, played)).values()) == {2}


def test_the_one_fresh_pairing_of_64_is_found():
    rng = random.Random(1)
    players = rng.sample(range(1, 65), 64)
    # A path has one perfect matching. Chords between its even places add odd cycles, but no other.
    fresh = {frozenset(players[n : n + 2]) for n in range(63)}
    fresh |= {frozenset(rng.sample(players[::2], 2)) for _ in range(100)}
    played = [two for two in combinations(range(1, 65), 2) if frozenset(two) not in fresh]
    made = pair(range(1, 65), played, [])
    assert set(map(frozenset, made.pairs)) == {frozenset(players[n : n + 2]) for n in range(0, 64, 2)}


@given(st.integers(6, 11), st.integers(0, 10**6))
def test_after_a_round_or_two_each_from_the_top_has_the_best_opponent_that_the_rest_allow(size, seed):
    rng, ranked, played = random.Random(seed), list(range(1, size + 1)), []
    for _ in range(rng.randint(1, 2)):
        shuffled = rng.sample(ranked, size)
        played += zip(shuffled[::2], shuffled[1::2], strict=False)
    playing = ranked[: size - size % 2]
    best = next(pairs for pairs in every_pairing(playing) if not rematches(pairs, played))
    assert pair(ranked, played, []).pairs == best
