"""Sight and range with height, held against a calculation that shares no code with the bot's."""

import random
from collections import Counter
from math import cos, dist, sin, tau

import pytest

from bot.refusal import Refusal
from bot.systems.necromunda.attack.on_board import caught, in_line_of_fire
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board.measuring import near
from bot.systems.necromunda.board.sight import covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.orders import Shoot
from tests.scenarios.toll_bridge.arena import at, gun, piece
from tests.systems.necromunda.height.floors import battle, floor, stairs

TERRAIN = (
    *(floor(), stairs(), floor(4, 16, 7, 8, 2, "gantry"), floor(7, 22, 7, 4, 4)),
    *(piece("solid", 16, 13, 3, 2, height=4), piece("full", 24, 14), piece("partial", 4, 14, height=1.5)),
    piece("full", 9, 5),
)
# The same, written out: west, north, east, south, bottom, top.
MASSES = [(6, 4, 12, 10, 0, 3), (12, 6, 20, 8, 3.75, 4), (20, 5, 24, 9, 0, 7), (14.5, 12, 17.5, 14, 0, 4)]
LOW = {(22.5, 13.7, 25.5, 14.3, 0, 1): 2, (2.5, 13.7, 5.5, 14.3, 0, 1.5): 1, (7.5, 4.7, 10.5, 5.3, 3, 4): 2}


def over(box, x, y):
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def ramp(x, y):
    return 13 - y if over((8, 10, 10, 13), x, y) else 0


def height(x, y):
    return max([ramp(x, y), *(box[5] for box in MASSES[:3] if over(box, x, y))])


def by_sampling(eye, mark, steps):
    """Walk along each of the three lines in small steps, and see what it passes through."""
    here, there = height(*eye), height(*mark)
    path = [
        (n / steps, *(a + (b - a) * n / steps for a, b in zip(eye, mark, strict=True))) for n in range(steps)
    ]
    lines = [
        [(x, y, (here + 1.5) * (1 - t) + (there + part) * t) for t, x, y in path] for part in (0, 0.75, 1.5)
    ]

    def through(line, box):
        return any(box[4] <= z < box[5] and over(box, x, y) for x, y, z in line)

    cover = sum(
        any(through(line, box) for box in MASSES) or any(z < ramp(x, y) for x, y, z in line) for line in lines
    )
    for box, worth in LOW.items():
        leans = (
            here == box[4]
            and dist(eye, (min(max(eye[0], box[0]), box[2]), min(max(eye[1], box[1]), box[3]))) <= 1.5
        )
        if leans:
            continue
        if here == there == box[4]:
            cover = max(cover, worth * any(over(box, x, y) for _, x, y in path))
        else:
            cover = max(cover, worth if through(lines[1], box) else int(through(lines[0], box)))
    return cover


def pairs(count):
    rng, area = random.Random(15), battle([], [], *TERRAIN).ground.field.area_for(0.5)

    def spot(raised):
        while True:
            found = round(rng.uniform(1, 28), 2), round(rng.uniform(1, 17), 2)
            if area.can_stand(found) and bool(height(*found)) == raised:
                return found

    return [(spot(bool(n % 2)), spot(n % 4 > 1)) for n in range(count)]


def test_cover_agrees_with_sampling_each_line():
    lines, field = pairs(240), battle([], [], *TERRAIN).ground.field
    found, wanted = field.screening(lines, 1.5), [by_sampling(*line, 100) for line in lines]
    assert min(Counter(wanted)[cover] for cover in range(4)) >= 10
    for line, cover, roughly in zip(lines, found, wanted, strict=True):
        # Long steps may pass over a corner that the line only clips.
        assert cover == roughly or cover == by_sampling(*line, 10_000), line


def test_range_is_the_shortest_line_between_the_rims_of_two_bases():
    game = battle([at(2, 2)], [at(30, 2)], *TERRAIN)

    def rim(x, y):
        return [(x + cos(tau * n / 40) / 2, y + sin(tau * n / 40) / 2, height(x, y)) for n in range(40)]

    for game.a1.at, game.b1.at in (pair for pair in pairs(40) if dist(*pair) > 2):
        first, second = rim(*game.a1.at), rim(*game.b1.at)
        shortest = min(dist(a, b) for a in first for b in second)
        assert Sights(game.ground, game.a1).range(game.b1) == pytest.approx(shortest, abs=0.02)


def test_a_target_within_range_from_above_may_be_out_of_it():
    game = battle([at(9, 9.5, gun(short=2, long=4.5))], [at(9, 14.5)])  # 4" across and 3" down
    with pytest.raises(Refusal, match='is 5" away'):
        game.act(Shoot(arm=(0, 0), target="B1"))


def seen(viewer, target, *terrain, others=()):
    game = battle([at(*viewer)], [at(*target), *(at(*spot) for spot in others)], *terrain)
    return covers(game.ground, game.a1, [game.b1])[0]


def test_height_sees_over_low_cover_lower_blocks_and_fighters():
    for between in (piece("full", 9, 14), piece("solid", 9, 12.5, height=2)):
        assert seen((9, 9.5), (9, 17), between, floor(x=30)) >= Cover.FULL
        assert seen((9, 9.5), (9, 17), between, floor(6)) is Cover.NONE
    assert seen((9, 9.5), (9, 17), floor(x=30), others=[(9, 13)]) is Cover.BLOCKED
    assert seen((9, 9.5), (9, 17), floor(), others=[(9, 13)]) is Cover.NONE


@pytest.mark.parametrize(("y", "cover"), [(9.5, Cover.PARTIAL), (5.5, Cover.FULL), (2.5, Cover.BLOCKED)])
def test_an_edge_shelters_those_behind_it_from_below(y, cover):
    """From 7" out, the line over the edge climbs 1.5" in 7". It meets a waist 3.5" in, and a head 7" in."""
    assert seen((9, 17), (9, y), floor(y=6, depth=8)) is cover


def test_sight_passes_beneath_a_gantry_but_not_a_platform():
    assert seen((9, 2), (9, 12), floor(kind="gantry")) is Cover.NONE
    assert seen((9, 2), (9, 12), floor()) is Cover.BLOCKED


@pytest.mark.parametrize(("height", "within"), [(2, True), (3, False)])
def test_within_three_inches_allows_for_height(height, within):
    game = battle([at(9, 9.5), at(9, 12.5)], [], floor(height))  # 2" across
    assert (near(game.ground, "nerve", game.a1) == [game.a2]) == within


def test_blasts_templates_and_strays_pass_over_those_on_another_floor():
    weapons = gun(blast=5), gun("Template")
    game = battle([at(4, 10.6, *weapons), at(7, 9.5)], [at(10, 10.6), at(10, 9.5)])
    blast, flame = (game.a1.profile((number, 0)) for number in (0, 1))
    for profile in (blast, flame):
        assert [each.id for each, _ in caught(game.ground, game.a1, profile, game.b1.at)] == ["B1"]
    assert in_line_of_fire(game.ground, game.a1, game.b1) == []
    game.a1.at = (10, 14)
    assert [each.id for each, _ in caught(game.ground, game.a1, flame, game.b2.at)] == ["B2"]
