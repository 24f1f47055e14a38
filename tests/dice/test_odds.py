import math
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from bot.dice import odds as odds_module
from bot.dice.notation import parse
from bot.dice.odds import CUT_OFF, describe, odds
from bot.dice.pools import best, total
from bot.dice.rolling import roll
from bot.dice.sources import Dice, RandomDice
from bot.dice.table import MOST_ROWS, percent, rows
from bot.dice.terms import Comparison, span
from bot.refusal import Refusal
from tests.dice.texts import SMALL, expression


def one(text):
    (found,) = odds(parse(text))
    return found


def binomial(tries, chance):
    return {n: float(math.comb(tries, n) * chance**n * (1 - chance) ** (tries - n)) for n in range(tries + 1)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", {7: 1}),
        ("2d6", {n: (6 - abs(n - 7)) / 36 for n in range(2, 13)}),
        ("d%", dict.fromkeys(range(1, 101), 0.01)),
        ("d6/2", dict.fromkeys((1, 2, 3), 1 / 3)),
        ("-d3x10", dict.fromkeys((-30, -20, -10), 1 / 3)),
        ("2d66", {10 * a + b: 1 / 36 for a in range(1, 7) for b in range(1, 7)}),
        ("firepower", {1: 1 / 2, 2: 1 / 3, 3: 1 / 6}),
        ("2d6 7+", {0: 15 / 36, 1: 21 / 36}),
        ("2d6<=8", {0: 10 / 36, 1: 26 / 36}),
        ("d6>=d6", {0: 15 / 36, 1: 21 / 36}),
        ("5d6 4+", binomial(5, Fraction(1, 2))),
        ("6d6+1 4+", binomial(6, Fraction(2, 3))),
        ("6d6 3+ reroll fails", binomial(6, Fraction(8, 9))),
        ("6d6 4+ r1", binomial(6, Fraction(7, 12))),
        ("(10d6 3+)d6 4+", binomial(10, Fraction(1, 3))),
        ("1000d6 4+", binomial(1000, Fraction(1, 2))),
        ("3d6 1+", {3: 1}),
        ("2d6kl1", {n: (13 - 2 * n) / 36 for n in range(1, 7)}),
        ("2d1000kh1", {n: (2 * n - 1) / 10**6 for n in range(1, 1001)}),
        ("d6r1", {1: 1 / 36, **dict.fromkeys(range(2, 7), 7 / 36)}),
    ],
)
def test_closed_forms(text, expected):
    found = one(text)
    assert found.distribution == pytest.approx(expected, rel=1e-12, abs=0)
    assert list(map(type, found.distribution)) == [int] * len(expected)
    assert found.mean == pytest.approx(sum(value * chance for value, chance in expected.items()))
    for value in list(expected)[:20]:
        assert found.at_least[value] == pytest.approx(sum(expected[n] for n in expected if n >= value))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("4d6kh3", 15869 / 1296),
        ("(d3)d6", 7),
        ("1000d6", 3500),
        ("100d100", 5050),
        ("3d6!", 12.6),
        ("100d6!", 420),
        ("d2!", 3),
        ("d1000!", 500.5 * 1000 / 999),
        ("10d6! 4+", 6),
        ("(d6!)d6", 4.2 * 3.5),
        ("d6r1!", 141 / 36 + 7 / 36 * 4.2),
    ],
)
def test_means(text, mean):
    assert one(text).mean == pytest.approx(mean, rel=1e-11)


def test_explosions_are_cut_off_within_the_stated_error():
    found = one("d6!")
    for value in range(1, 300):
        true = 6.0 ** -(value // 6 + 1) if value % 6 else 0
        assert found.distribution.get(value, 0) == pytest.approx(true, abs=1e-13)
    assert CUT_OFF in describe(found)
    assert CUT_OFF in describe(one("1-(d3!)d6"))
    assert CUT_OFF not in describe(one("d6"))


class Branch(Exception):
    pass


class Path(Dice):
    """Gives the faces chosen so far, then asks for the size of the next die."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, count, sides):
        faces = [next(self.faces, 0) for _ in range(count)]
        if 0 in faces:
            raise Branch(sides)
        return faces


def every_roll(text, rarest):
    """Follows the roller down every path but the rarest. Returns the chances, and what was left out."""
    request, found, paths, lost = parse(text), Counter(), [((), 1.0)], 0
    while paths:
        faces, chance = paths.pop()
        try:
            found[roll(request, Path(faces)).values[0]] += chance
        except Branch as branch:
            (sides,) = branch.args
            if chance < rarest:
                lost += chance
            else:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return found, lost


@pytest.mark.parametrize("keep", ["", "kh1", "kh2", "kh4", "kl1", "kl2", "kl3"])
@pytest.mark.parametrize(
    "dice", ["2d3!{}", "2d3r1!{}", "2d3r3!{} 2+", "(d2)d3!{} 3+ reroll fails", "4d3r2{}"]
)
def test_every_path_of_the_roller_agrees(dice, keep):
    expected, lost = every_roll(dice.format(keep), 1e-7)
    found = one(dice.format(keep)).distribution
    assert lost < 1e-4
    for value in {*expected, *found}:
        assert found.get(value, 0) == pytest.approx(expected[value], abs=lost + 1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_the_rollers_frequencies_agree(seed):
    rng, rolls = random.Random(seed), 1000
    while True:
        try:
            request = parse(expression(rng, **SMALL))
            (found,) = odds(request)
            break
        except Refusal:
            continue
    seen = [roll(request, RandomDice(rng)).values[0] for _ in range(rolls)]
    assert set(seen) <= set(found.distribution)
    assert math.fsum(found.distribution.values()) == pytest.approx(1)
    if not isinstance(part := request.parts[0], Comparison):
        assert span(part)[0] <= min(found.distribution) <= max(found.distribution) <= span(part)[1]
    # By the Dvoretzky–Kiefer–Wolfowitz bound, true odds stray this far once in 100,000 tries.
    for value in set(seen):
        assert abs(sum(each >= value for each in seen) / rolls - found.at_least[value]) < 0.078


@pytest.mark.parametrize("seed", range(30))
def test_sums_and_keeps_match_icepools_own(seed):
    rng = random.Random(seed)
    first, second = (
        icepool.Die({face: rng.randint(1, 3) for face in rng.sample(range(9), rng.randint(1, 5))})
        for _ in range(2)
    )
    some, more, keep, ceiling = rng.randint(1, 5), rng.randint(1, 3), rng.randint(1, 6), rng.randint(0, 20)
    assert total(first, some).equals(some @ first)
    assert total(first, some, ceiling).equals((some @ first).clip(None, ceiling), simplify=True)
    pool, ours = icepool.Pool([first] * some + [second] * more), [(first, some), (second, more)]
    assert best(ours, keep).equals(pool.highest(keep).sum(), simplify=True)
    assert best(ours, -keep).equals(pool.lowest(keep).sum(), simplify=True)


@pytest.mark.parametrize(
    "text",
    ["1000d1000", "d1000xd1000xd1000", "500d100kh250", "(d900)d100", "300d6r1!kh200", "50d1000;" * 9 + "d6"],
)
def test_too_big_is_refused_before_any_work(text, monkeypatch):
    monkeypatch.delattr(odds_module, "exact")
    with pytest.raises(Refusal, match="two seconds"):
        odds(parse(text))


def test_words():
    pool, test, injury = odds(parse("2d6 4+; 2d6>=7; 2 injury"))
    assert describe(pool) == [
        "2D6, count each 4 or more",
        "Mean 1, with 1 or more 75.0% of the time",
        "0: 25.0% (at least: 100%)",
        "1: 50.0% (at least: 75.0%)",
        "2: 25.0% (at least: 25.0%)",
        "As a check, the total is 4 or more 91.7% of the time.",  # 33 of 36
    ]
    assert describe(pool, table=False) == [*describe(pool)[:2], describe(pool)[-1]]
    assert describe(test)[1:] == ["Fails 41.7%, Passes 58.3%"]
    assert "Flesh Wound 33.3%, Serious Injury 50.0%, Out of Action 16.7%" in describe(injury)
    assert "At least one Out of Action: 30.6%" in describe(injury)
    assert injury.results == 2


def test_a_possibility_is_never_rounded_away():
    assert [percent(1e-9), percent(1 - 1e-9), percent(1, certain=True)] == ["<0.1%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    "text", ["d22", "d23", "d66", "d1000", "3d6!", "200d6", "d20-d100", "900d6kh1", "d9xd99"]
)
def test_a_table_is_short_and_leaves_nothing_out(text):
    table = rows(one(text).distribution)
    assert len(table) <= MOST_ROWS
    for index, row in enumerate(table):
        assert row.at_least == pytest.approx(sum(later.chance for later in table[index:]))
    assert table[0].at_least == pytest.approx(1)
