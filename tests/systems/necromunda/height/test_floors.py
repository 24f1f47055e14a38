"""Floors in a map's file."""

import pytest

from bot.refusal import Refusal
from bot.scenarios.toll_bridge.maps import BridgeMap, shipped_maps
from bot.systems.necromunda.board.maps import Map, read_map

DECK = '{ name = "deck", kind = "platform", at = [9, 7], size = [6, 6], height = 3, railings = ["south"] }'


def read(*pieces):
    return read_map(f'name = "Yard"\nlength = 48\nterrain = [{", ".join(pieces)}]', Map)


def test_the_south_half_mirrors_floors_stairs_and_railings():
    flight = '{ name = "flight", kind = "stairs", at = [9, 11.5], size = [2, 3], height = 3, up = "north" }'
    levels = read(DECK, flight).levels
    assert [levels.floor_at((9, y)) for y in (7, 11, 14, 34, 37, 41)] == pytest.approx([3, 2, 0, 0, 2, 3])
    assert [levels.drop_near((7.5, y), 1).railed for y in (4.5, 9.5, 38.5, 43.5)] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('kind = "ladder", at = [20, 7], size = [1, 1]', "leads nowhere"),
        ('kind = "full", at = [12, 7], size = [2, 1]', "lies across an edge"),
        ('kind = "full", at = [20, 7], size = [2, 1], height = 3', 'over 2" high'),
        ('kind = "full", at = [20, 7], size = [2, 1], railings = ["north"]', "has railings"),
        ('kind = "gantry", at = [20, 7], size = [6, 1], height = 3', 'at least 2" each way'),
        ('kind = "platform", at = [20, 7], size = [3, 3], height = 13', "height"),
        ('kind = "stairs", at = [9, 11.5], size = [2, 3], height = 3', "need `up`"),
        (
            'kind = "stairs", at = [9, 11.5], size = [2, 3], height = 3, up = "south"',
            "must rise south to a floor",
        ),
        ('kind = "stairs", at = [9, 11], size = [2, 2], height = 3, up = "north"', 'at least 3" long'),
    ],
)
def test_a_piece_that_cannot_work_is_refused_with_the_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        read(DECK, f'{{ name = "thing", {fields} }}')


@pytest.mark.parametrize("map", shipped_maps().values(), ids=shipped_maps())
def test_every_shipped_map_has_a_floor_to_fall_from_and_a_way_up_on_each_bank(map):
    for south in (False, True):
        assert any(edge.top >= 3 and (edge.start[1] > map.length / 2) == south for edge in map.levels.edges)
    assert map.levels.ladders


def test_an_unmirrored_toll_bridge_map_keeps_its_floors_out_of_the_river():
    text = 'name = "Odd"\nlength = 48\nmirrored = false\nscatter = []\ndebris = []\nterrain = [{}]'
    assert read_map(text.format(DECK.replace("9, 7", "9, 33")), BridgeMap).levels.floor_at((9, 15)) == 0
    with pytest.raises(Refusal, match="must lie on a bank"):
        read_map(text.format(DECK.replace("9, 7", "9, 32")), BridgeMap)
