import pytest

from bot.engine.names import find, tidy
from bot.engine.options import YES_NO, Option, whole_number
from bot.refusal import Refusal

GANG = {"Zoë Rat": 1, "Big Rat": 2, "Иван": 3}


@pytest.mark.parametrize(("typed", "meant"), [("zoe rat", 1), ("  BIG ", 2), ("иван", 3), ("Zoë", 1)])
def test_a_name_is_found_whatever_its_case_accents_or_spaces(typed, meant):
    assert find(typed, GANG, "fighter") == meant


def test_a_name_that_fits_two_is_never_guessed():
    with pytest.raises(Refusal, match=r"more than one fighter: Zoë Rat, Big Rat"):
        find("rat", GANG, "fighter")


def test_a_misspelt_name_is_refused_with_the_nearest_each_named_once():
    with pytest.raises(Refusal, match=r"Nearest: Reds, Blues\.$"):
        find("Redz", {"reds": 1, "blues": 2, "Reds": 1, "Blues": 2}, "roster")


def test_a_name_is_kept_to_one_line_and_one_direction():
    assert tidy(" a\nb\u202e\x00c ") == "a bc"


@pytest.mark.parametrize("typed", ["", "1.5", "٣", "7", "1 2", "1e0", "1,5", "0,005"])
def test_only_a_whole_number_in_range_is_one(typed):
    with pytest.raises(Refusal, match="from 0 to 6"):
        whole_number(typed, "Wounds", 0, 6)


def test_yes_and_no_have_their_usual_other_spellings():
    option = Option("mist", "Mist", "no", YES_NO)
    assert [option.read(typed) for typed in ("Yes", "on", "FALSE")] == ["yes", "yes", "no"]
    with pytest.raises(Refusal, match="“Mist” takes one of: yes, no"):
        option.read("maybe")


@pytest.mark.parametrize(("typed", "meant"), [("1,500", 1500), (" + 1,000 ", 1000), ("-20", -20)])
def test_a_whole_number_is_read_as_people_write_it(typed, meant):
    assert whole_number(typed, "Points", -2000, 2000) == meant
