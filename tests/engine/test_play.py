"""Rolls and phrases that both games share."""

from bot.dice.sources import ScriptedDice
from bot.engine import Play
from bot.wording import bracketed, modifier_words


def test_a_tied_roll_off_is_rolled_again_unless_a_tie_may_stand():
    assert Play(ScriptedDice([3, 3, 2, 5])).roll_off() == [(3, 3), (2, 5)]
    assert Play(ScriptedDice([3, 3])).roll_off(until_won=False) == [(3, 3)]


def test_a_report_names_each_ability_once_and_signs_each_modifier():
    assert (bracketed(["Dodge", None, "Evade", "Dodge"]), bracketed([None])) == (" (Dodge, Evade)", "")
    assert modifier_words([("aim", 1), ("cover", -2), ("Trick Shot", 0)]) == ", aim +1, cover -2, Trick Shot"
