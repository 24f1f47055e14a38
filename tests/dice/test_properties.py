import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.notation import parse
from bot.dice.rolling import roll
from bot.dice.sources import ScriptedDice
from bot.refusal import Refusal
from tests.dice.texts import SMALL, expression

ROOT = Path(__file__).parents[2]
QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)
FACES = st.lists(st.integers(1, 6), min_size=1, max_size=50)


def meaning(text):
    try:
        return parse(text).parts
    except Refusal:
        return None


def test_case_and_spaces_between_words_change_nothing():
    rng = random.Random(1)
    for _ in range(500):
        text = expression(rng, **SMALL)
        words = re.findall(r"[0-9]+|reroll|fails|k[hl]|[<>]=|.", text)
        typed = "".join(rng.choice([word, word.upper()]) + rng.choice(["", " ", "\t "]) for word in words)
        assert meaning(typed) == meaning(text), typed


@QUICK
@given(FACES, st.integers(1, 50), st.integers(2, 5), st.integers(-1, 2))
def test_pools_do_what_they_say(faces, keep, target, bonus):
    number, keep = len(faces), min(keep, len(faces))
    text = f"{number}d6{bonus:+}; {number}d6kh{keep}; {number}d6kl{keep}; {number}d6{bonus:+} {target}+"
    assert roll(parse(text), ScriptedDice(faces * 4)).values == [
        sum(faces) + bonus,
        sum(sorted(faces)[-keep:]),
        sum(sorted(faces)[:keep]),
        len([face for face in faces if face + bonus >= target]),
    ]


@QUICK
@given(st.integers(-50, 50), st.integers(1, 9), st.integers(1, 6))
def test_division_rounds_up(shift, divisor, face):
    (value,) = roll(parse(f"(d6{shift:+})/{divisor}"), ScriptedDice([face])).values
    assert (value - 1) * divisor < face + shift <= value * divisor


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_only_refusals_come_out_of_mangled_text():
    run = subprocess.run(
        [sys.executable, "-m", "tests.dice.fuzz", "2000"], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert min(map(int, re.findall(r"\d+", run.stdout))) > 200
