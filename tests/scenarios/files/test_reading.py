"""A file is read as its author meant it, or refused with the place and the cause."""

import random
import re

import pytest

from bot.decoding import decode
from bot.refusal import Refusal
from bot.registry import SCENARIOS, ScenarioChoice, rules_for
from bot.systems.necromunda.model.amounts import dice_of
from bot.systems.necromunda.scenario_files.reading import read_scenario
from tests.scenarios.files.files import OURS, example, file

ROLES = ("attacker = { zone = [0, 40, 36, 48] }", "defender = { zone = [0, 0, 36, 8] }")
ZONE, RIVER = 'kind = "zone", at = [18, 24]', 'kind = "river"'
HUT = '{ name = "hut", kind = "solid", at = [9, 20], size = [4, 4] }'
WALL = f'map = {{ name = "M", length = 48, terrain = [{HUT}] }}'
LOOT, POINT = 'kind = "loot", at = [[18, 24]]', "victory = { points = 1 }"
LADDER = 'kind = "ladder", at = [18, 22], size = [1, 0.6]'
GANTRY = 'kind = "gantry", at = [18, 24], size = [12, 2], height = 3'
BARRIER = 'kind = "solid", at = [18, 20], size = [36, 1]'


def board(*pieces):
    listed = ", ".join(f'{{ name = "piece", {piece} }}' for piece in pieces)
    return f'map = {{ name = "M", length = 48, mirrored = false, terrain = [{listed}] }}'


def tower(height, x=18):
    return f'kind = "platform", at = [{x}, 24], size = [4, 4], height = {height}'


def stairs(height, x=18):
    at = [x, 22 - height / 2]
    return f'kind = "stairs", at = {at}, size = [2, {height}], height = {height}, up = "south"'


@pytest.mark.parametrize(
    ("written", "lowest", "highest"),
    [
        (4, 4, 4),
        ("-1", -1, -1),
        ("5 + D3", 6, 8),
        ("d3+5", 6, 8),
        ("2D6 × 10", 20, 120),
        ("D6x10 + 40", 50, 100),
    ],
)
def test_amounts(written, lowest, highest):
    dice = dice_of(written)
    assert (dice.lowest, dice.highest) == (lowest, highest) and dice_of(str(dice)) == dice


@pytest.mark.parametrize("written", [True, 1.5, "", "D20", "1 2", "2 D6", "7D6", "D6x0", "D6 - 1", "٣", [1]])
def test_what_is_no_amount(written):
    with pytest.raises(ValueError, match="5 \\+ D3"):
        dice_of(written)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "title: this is missing"),
        ('titel = "A"', "titel: there is no such setting"),
        ('title = "A"\n[crews\n', "line 2"),
        (file("#" * 40_000), "32 KB"),
        (
            file("crews = { chosen = 9, random = 'D6' }"),
            "crews: chosen and random must come to between 1 and 12",
        ),
        (file("crews = { random = 'D7' }"), "crews, random: give a whole number"),
        (file("deployment = { north = [0, 0, 36, 8] }"), "both north and south"),
        (file("deployment = { north = [0, 0, 36, 22], south = [0, 26, 36, 48] }"), 'at least 6" north'),
        (file("deployment = { north = [0, 0, 6, 6], south = [0, 40, 36, 48] }"), "room for 9 large bases"),
        (
            file("deployment = { gap = 22 }"),
            'deployment: each zone is [west, north, east, south], at least 4"',
        ),
        (file(ROLES[0]), "both [attacker] and [defender]"),
        (file(*ROLES, "deployment = { gap = 9 }"), "remove [deployment]"),
        (file("ending = { rounds = 5, winner = 'defender' }"), "there is no [defender]"),
        (file("ending = { rounds = 5 }"), "ending: nothing scores points"),
        (file("victory = { points = 6 }", "ending = { rounds = 5 }", features=[ZONE]), "can score 5 at most"),
        (file("rewards = { winner = { credits = '6D6x10' } }"), "rewards, winner: credits must come to"),
        (file(features=[ZONE]), "victory: points are scored, and count for nothing"),
        (file("ending = { rounds = 2 }", features=[f"{ZONE}, from_round = 3"]), "after the last round"),
        (file("maps = ['nowhere']"), "maps: the maps that come with the bot are: old-tollgate"),
        (file("maps = ['old-tollgate']", WALL), "not both"),
        (file(features=['kind = "lava"']), "features 1 (lava): its kind must be one of: loot, zone"),
        (
            file(features=[RIVER, f"{ZONE}, size = [1, 5]"]),
            "features 2 (zone), size 1: it should be greater",
        ),
        (file(features=[RIVER, ZONE]), "features 2 (zone): it must lie on dry ground"),
        (file(features=[ZONE, ZONE]), "features 2 (zone): something else is called “zone”"),
        (file(features=[ZONE, f'{ZONE}, name = "hill"']), "it overlaps the hill"),
        (file(features=[f'{ZONE}, who = "attacker"']), "there is no [attacker]"),
        (file(features=[f'{ZONE}, name = "a|b"']), "name: use only letters"),
        (file(features=[ZONE] * 9), "features: it should hold at most 8"),
        (
            file(WALL, features=['kind = "loot", at = [[9, 20]]']),
            "(9, 20) must be on the board, on dry ground",
        ),
        (file(features=['kind = "edge", edge = "north", span = [30, 40]']), "within 0 to 36"),
        (file(features=['kind = "bridge"']), "features 1 (bridge): it needs a river"),
        (file(features=[ZONE, 'kind = "bridge", river = "styx"', RIVER]), 'river = "river"'),
        (file(features=[RIVER, 'kind = "bridge", pivots_on = 7']), "pivots_on: give a number from 1 to 6"),
        (file(features=[f"{RIVER}, width = 8", 'kind = "bridge"']), 'a river at least 10" wide'),
        (file(features=[RIVER, f'{RIVER}, name = "sump"']), 'must lie 4" clear of the sump'),
        (file(features=[f"{RIVER}, y = 12"]), "runs through the deployment zone"),
        (file(features=[f"{RIVER}, debris = [[3, 3]]"]), "must be in the river"),
        (file(WALL, features=[RIVER]), "the map's hut lies in it"),
        (file(WALL.replace("[9, 20]", "[9, 30]")), "above 24, unless mirrored = false"),
        (
            file(features=['kind = "loot", at = [9, 20]']),
            "features 1 (loot), at 1: it should be a list within",
        ),
        (file("victory = { points = '3' }"), "victory, points: it should be a whole number"),
        (file(features=[RIVER]), "map: the gangs cannot get to each other"),
        (file(board(BARRIER)), "map: the gangs cannot get to each other"),
        (file(POINT, board(BARRIER), features=[ZONE]), "from the north cannot get to the zone"),
        (file(POINT, board(tower(5)), features=[LOOT]), "features 1 (loot): a fighter with Movement 5"),
        (file(POINT, board(tower(10), LADDER), features=[LOOT]), "cannot get to the crate at (18, 24)"),
        (
            file(POINT, board(tower(9), tower(9, 27), stairs(9, 27)), features=[LOOT]),
            "cannot get to the crate",
        ),
        (
            file(POINT, features=[RIVER, 'kind = "edge", edge = "north", who = "south"']),
            'features 2 (edge): a fighter with Movement 5" from the south cannot get to the way out',
        ),
    ],
    ids=lambda value: value[-40:],
)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(text, told):
    with pytest.raises(Refusal, match=re.escape(told)):
        ScenarioChoice.checked(text)


@pytest.mark.parametrize(
    "text",
    [
        file(features=[RIVER, 'kind = "bridge"']),
        file(features=[f"{RIVER}, width = 4"]),
        file(features=[f"{RIVER}, debris = [[5, 20]]"]),
        file("ending = { rounds = 4, winner = 'nobody' }", features=[RIVER]),
        file(POINT, board(BARRIER), features=[f'{ZONE}, who = "south"']),
        file(POINT, board(tower(4)), features=[LOOT]),  # 8" up the wall
        file(POINT, board(tower(9), LADDER), features=[LOOT]),
        file(POINT, board(tower(12), stairs(12)), features=[LOOT]),
        file(POINT, board(tower(8), tower(9, 25), stairs(9, 25)), features=[LOOT]),  # by a leap of 3"
        *(file(POINT, board(GANTRY), features=[f"{ZONE}, size = [6, {depth}]"]) for depth in (2, 3)),
    ],
    ids=lambda value: value[-60:],
)
def test_any_way_there_will_do(text):
    assert ScenarioChoice.checked(text).title == "Test"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_reads_the_same(encoding):
    text = example().replace("Two Sumps", "Sévère Sumps")
    assert read_scenario(decode(text.replace("\n", "\r\n").encode(encoding))) == read_scenario(text)


def test_no_damage_to_a_file_gets_past_as_a_fault():
    rng, lines = random.Random(1), example().splitlines()
    odd = [
        "0",
        "-3",
        "1e9",
        "nan",
        "true",
        '""',
        "[]",
        "[[1]]",
        "{}",
        '"river"',
        "30",
        "[18, 18]",
        "1979-05-27",
    ]
    refused = 0
    for _ in range(120):
        changed = list(lines)
        number = rng.choice([n for n, line in enumerate(lines) if " = " in line])
        changed[number] = rng.choice(["", f"{lines[number].split(' = ')[0]} = {rng.choice(odd)}"])
        try:
            ScenarioChoice.checked("\n".join(changed)).rules.explained()
        except Refusal:
            refused += 1
    assert 40 < refused < 120


def test_the_sources_come_first_and_ours_say_so():
    assert [id for id in SCENARIOS if id != "tug-of-war"] == ["toll-bridge", "sewer-fight", *OURS]
    assert all("Sumpmaster's own" in rules_for(id).credit for id in OURS)


@pytest.mark.parametrize("id", ["toll-bridge", *OURS])
def test_each_shipped_file_would_pass_as_an_upload(id):
    assert ScenarioChoice.checked(ScenarioChoice(id=id).text).title == rules_for(id).title
