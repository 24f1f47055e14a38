import random

import pytest

from bot.present.directions import read_heading, read_offset
from bot.present.squares import Squares
from bot.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "spot"),
    [
        ("2 inches north", (10, 8)),
        ('3" NE', (12.12, 7.88)),
        ("3” north-east", (12.12, 7.88)),
        ("3 North East", (12.12, 7.88)),
        ("2.5in southwest", (8.23, 11.77)),
        ("2,5 in. W", (7.5, 10)),
        ("move two inches to the left.", (8, 10)),
        ("an inch down", (10, 11)),
        ("half an inch east", (10.5, 10)),
        ("1½ s", (10, 11.5)),
        ("1 1/2 inches northwards", (10, 8.5)),
        ("north 4", (10, 6)),
        ("2n 1e", (11, 8)),
        ('2" north, then 1" east', (11, 8)),
        ("south 1 west 3", (7, 11)),
    ],
)
def test_a_distance_and_a_direction(typed, spot):
    assert read_offset(typed, (10, 10)) == spot


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "north",
        "18, 12.5",
        "north bank",
        "2 inches",
        "-2 north",
        "2 nne",
        "Main W 7",
        "d1",
        "1 n " * 30 + "x",
        "1 n " * 30,
    ],
)
def test_anything_else_is_not_read_as_one(typed):
    assert read_offset(typed, (10, 10)) is None


def test_other_units_are_refused():
    with pytest.raises(Refusal, match="in inches"):
        read_offset("5 cm north", (0, 0))


def test_a_direction_alone():
    assert [read_heading(each) for each in ("N", "south-west", "right", "north bank")] == [0, 225, 90, None]


@pytest.mark.parametrize("reach", [0.5, 2.5, 5, 6, 7, 60])
def test_the_grid_holds_all_that_is_in_reach_in_one_menu(reach):
    squares, rng = Squares((20, 20), reach), random.Random(0)
    assert len(squares.columns) <= 13 and not {"A", "B"} & set(squares.columns)
    for _ in range(100):
        point = 20 + rng.uniform(-reach, reach), 20 + rng.uniform(-reach, reach)
        centre = squares.centre(squares.holding(point))
        assert max(abs(a - b) for a, b in zip(point, centre, strict=True)) <= squares.step / 2 + 1e-9
