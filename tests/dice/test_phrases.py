"""Dice as wargamers type them."""

import json
import random
import re
from pathlib import Path

import pytest

from bot.dice.notation import parse
from bot.dice.odds import odds
from bot.dice.rolling import roll
from bot.dice.sources import RandomDice
from bot.refusal import Refusal
from bot.store.belongings import saved_rolls
from tests.dice.test_manual import MANUAL
from tests.dice.test_notation import rolled
from tests.harness import said

SAME = {
    "10d6 3+": (
        "10d6 3+ to wound|10D6 3+ To Hit|10d6 3 to hit|10d6 to hit 3+|10d6 3's|10d6, 3+|10d6 on 3s|10d6 @3+|"
        "10d6 needing 3|10d6 3 or more|10d6 3 up|10 x d6 3+|10*d6 3s|10 shots hitting on 3s|10d6s 3+|"
        "10d6 WS3+|10d6 3+++|10d6 3+ armour saves|10d6 3+ FNP|10d6 saving on 3+|roll 10d6 3+"
    ),
    "10d6 3+ r1": (
        "10d6 3+ RR1|10d6rr1 3+|10d6 3+ rr 1s|10d6 3+ re-rolling ones|10d6 3s, rerolling 1s|10xd6 3+ rr1|"
        "10d6 3+ to hit, reroll hit rolls of 1|10d6 3+ with rerolls 1s"
    ),
    "10d6 3+ reroll fails": (
        "10d6 3+ twin linked|10d6 twin-linked 3s|10d6 3+ TL|10d6 3+ rerolling misses|10d6 3+ rrf"
    ),
    "2d6+3": '2d6+3"|2d6”+3|2d6+3in|2d6+3 inches|2d6+3″',
    "3d6kh2": "3d6 keep the 2 highest|3d6 take highest 2|3d6 discard the lowest|3d6 dropping lowest",
    "2d6kl1": "2d6 pick the lowest|2d6 lower|2d6 drop highest|2d6kl",
    "scatter; 2d6-3": "scatter 2d6-3|scatter die and 2d6-3",
    "d6; scatter": 'd6" scatter',
    "scatter; artillery": "scatter artillery|scatter + artillery dice",
    "2d6; 6d6 4+": '2d6"; 6d6 4s',
}
_TABLE = MANUAL[MANUAL.index("| Say |") :].split("\n\n")[0].splitlines()[2:]
_ROWS = [re.findall("`(.+?)`", row) for row in _TABLE]


@pytest.mark.parametrize(
    ("said_so", "plain"),
    [(text, plain) for plain, texts in SAME.items() for text in texts.split("|")]
    + [(text, row[-1]) for row in _ROWS for text in row[:-1]],
)
def test_a_phrase_is_the_roll_that_it_stands_for(said_so, plain):
    assert parse(said_so).parts == parse(plain).parts


@pytest.mark.parametrize(
    ("text", "faces", "values", "ending"),
    [
        ("2d6 6+", [3, 4], [0], "0 successes; as a check, the total is 7, passed"),
        ("2d6+1 7+", [3, 2], [0], "0 successes; as a check, the total is 6, failed"),
        ("2d6+1 7+", [6, 1], [1], "1 success; as a check, the total is 8, passed"),
        ("3d6kh2 6+", [1, 2, 3], [0], "the total is 5, failed"),
        ("3d6 6+", [3, 4, 6], [1], "= 1 success"),
        ("6 artillery", [1, 2, 3, 4, 5, 6], [2, 4, 6, 8, 10, 0], '2", 4", 6", 8", 10", Misfire'),
        ("4d6 r2", [1, 2, 3, 4, 5], [13], "(other bots reroll 2 or less): [1, 2→5, 3, 4] = 13"),
        ("2 d6", [3, 4], [7], "(other bots make 2 separate rolls of this): [3, 4] = 7"),
        ("2d6 reroll 2s", [3, 4], [7], "once: [3, 4] = 7"),
    ],
)
def test_the_reply(text, faces, values, ending):
    outcome = rolled(text, faces)
    assert outcome.values == values and outcome.lines[0].endswith(ending)


def test_the_odds_of_the_artillery_die_and_of_a_check():
    artillery, check = odds(parse("artillery; 2d6 6+"))
    assert artillery.distribution == pytest.approx(dict.fromkeys((0, 2, 4, 6, 8, 10), 1 / 6))
    assert check.notes == ["As a check, the total is 6 or more 72.2% of the time."]  # 26 of 36


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10d6cs>4", "counting successes"),
        ("10d6 t4 f1", "counting successes"),
        ("d6mi2", "least or greatest face"),
        ("4d6sa", "how the faces are shown"),
        ("4df", "Fudge"),
        ("3#d6", "repeat a roll"),
        ("6 4d6", "repeat a roll"),
        ("{4d6,3d6}kh1", "group of rolls"),
        ("floor(d6/2)", "rounds up"),
        ("3d6!p", "3d6!"),
        ("4d6q2", "another dice bot"),
        ("2d6 ld8", "which way"),
        ("10d6 1s", "10-(10d6 2+)"),
        ("10d6 reroll 1s, 2s", "one face, or every fail"),
        ("10d6 3+ reroll hits", "reroll fails"),
        ("10d6 3+ ap-1", "into the target"),
        ("10d6 3+ -1 to hit", "6d6+1 4+"),
        ("10d6 3+ lethal hits", "rules for sixes"),
        ("10d6 3+ to hit 4+ to wound", "(6d6 4+)d6 3+"),
        ("2d6 twin-linked", "needs a target"),
        ("2xd6 7+", ">=7"),
    ],
)
def test_a_refusal_names_its_true_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert cause in str(refusal.value) and "words and comments" not in str(refusal.value)


def test_what_release_1_0_accepted_keeps_its_value():
    """The file holds what that release's own code gave, with dice seeded by the text."""
    recorded = json.loads(Path(__file__).with_name("values_in_1.0.json").read_text(encoding="utf-8"))
    assert len(recorded) == 250
    assert {text: roll(parse(text), RandomDice(random.Random(text))).values for text in recorded} == recorded


@pytest.mark.parametrize("name", ["artillery", "10 dice"])
async def test_a_roll_saved_under_a_name_that_now_reads_as_dice_keeps_it(club, name):
    async with club.bot.db.transaction() as tx:
        await saved_rolls.save(tx, club.guild.id, club.one.id, name, "d20+100")
    assert "D20 + 100" in said(await club.slash(club.one, "roll", dice=name))
