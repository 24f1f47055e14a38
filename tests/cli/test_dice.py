import json

import pytest


@pytest.mark.parametrize(
    ("text", "faces", "printed"),
    [
        ("2d6!", "6,6,2,1", '{"values": [15]}'),
        ("2d6r1!", "1, 3, 6, 2", '{"values": [11]}'),
        ("2d6>=7; d6 4+", "3,4,4", '{"values": [true, 1]}'),
        ("2d66", "1,2,3,4", '{"values": [12, 34]}'),
        ("-d3+7", "3", '{"values": [4]}'),
        ("scatter", "5", '{"values": [5]}'),
    ],
)
def test_roll_as_json(sumpmaster, text, faces, printed):
    ran = sumpmaster("roll", text, "--faces", faces, "--json")
    assert (ran.out, ran.code) == (printed + "\n", 0)


def test_roll_in_words_needs_no_quotes(sumpmaster):
    ran = sumpmaster("roll", "2d6", "4+", "--faces", "4,1")
    assert (ran.out, ran.code) == (
        "2D6, count each 4 or more: [4, 1] = 1 success; as a check, the total is 5, passed\n",
        0,
    )


def test_roll_without_faces(sumpmaster):
    assert 100 < json.loads(sumpmaster("roll", "100d6", "--json").out)["values"][0] < 600


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["roll", "2d6", "--faces", "1"], "Too few"),
        (["roll", "2d6", "--faces", ""], "Too few"),
        (["roll", "2d6", "--faces", "1,2,3"], "Too many"),
        (["roll", "d3", "--faces", "4"], "cannot show 4"),
        (["roll", "injury", "--faces", "7"], "cannot show 7"),
        (["roll", "2d6", "--faces", "1,,2"], "commas"),
        (["roll", "d6", "--faces", "six"], "commas"),
        (["roll", "d6", "--jsno"], "no option --jsno"),
        (["roll", "4d6k3"], "4d6kh3"),
        (["odds", "1000d1000"], "two seconds"),
    ],
)
def test_a_failure_is_one_message(sumpmaster, arguments, hint):
    ran = sumpmaster(*arguments)
    assert ran.out == ""
    assert hint in ran.refusal


def test_odds_as_json(sumpmaster):
    found = json.loads(sumpmaster("odds", "5d6 4+", "--json").out)
    assert found["mean"] == 2.5
    assert found["distribution"] == {str(n): ways / 32 for n, ways in enumerate([1, 5, 10, 10, 5, 1])}
    assert found["at_least"]["4"] == 6 / 32


def test_a_comparison_counts_as_0_or_1(sumpmaster):
    assert json.loads(sumpmaster("odds", "2d6>=7", "--json").out)["distribution"] == {
        "0": 15 / 36,
        "1": 21 / 36,
    }


def test_odds_of_several_rolls(sumpmaster):
    assert [each["mean"] for each in json.loads(sumpmaster("odds", "d6; 2d6", "--json").out)["rolls"]] == [
        3.5,
        7,
    ]
    assert "Mean 3.5" in sumpmaster("odds", "d6; 2d6").out
