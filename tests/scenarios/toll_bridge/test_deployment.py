"""TB-1 to TB-4, the maps and the options."""

from pathlib import Path

import pytest

import data
from bot.dice.sources import ScriptedDice
from bot.engine import EndPhase, Mode, Play, game
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.scenarios.toll_bridge.maps import BridgeMap, shipped_maps
from bot.systems.necromunda.board.maps import read_map
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.skirmish.orders import Arrange, Deploy, SetUp, SwapHalves
from tests.scenarios.toll_bridge.arena import card, scripted

MAP = """
name = "Mine"
length = 60
terrain = [{ name = "wall", kind = "full", at = [6, 10], size = [3, 1] }]
scatter = []
debris = [[5, 30]]
"""


def gang(name, size, **fields):
    return Gang(name=name, fighters=[card(name=f"{name} {n}") for n in range(size)], **fields)


def start(mode, *faces, sizes=(5, 5), **more):
    play = scripted(*faces)
    return game.start(RULES, mode, play, [gang("Red", sizes[0]), gang("Blue", sizes[1])], **more), play


@pytest.mark.parametrize("d3", [1, 2, 3])
def test_one_d3_sizes_both_crews(mode, d3):
    battle, play = start(mode, d3, *[1] * (10 + 2 * d3), sizes=(10, 9))
    assert [len(battle.crew(side)) for side in (0, 1)] == [5 + d3] * 2
    assert {"TB-1", "TB-2", "TB-3", "TB-4"} <= {event.rule for event in play.events}


def test_the_draw_skips_those_in_recovery_and_a_small_gang_fields_everyone(mode):
    cards = [card(name=str(n), absent="recovery" if n < 2 else None) for n in range(9)]
    rosters = [Gang(name="Red", fighters=cards), gang("Blue", 4)]
    battle = game.start(RULES, mode, Play(ScriptedDice([1, 7, 6, 5, 4, 3, 2, 6, 1])), rosters)
    assert [each.card.name for each in battle.crew(0)] == ["3", "4", "5", "6", "7", "8"]
    assert len(battle.crew(1)) == 4


def test_a_gang_with_nobody_fit_is_refused():
    with pytest.raises(Refusal, match="fit to play"):
        RULES.check_roster(Gang(name="Red", fighters=[card(absent="captured")]), {})


def test_a_table_game_can_end_its_round_at_once():
    battle, _ = start(Mode.TABLE, 1)
    assert battle.round == 1 and EndPhase() in RULES.legal(battle)
    assert [each.place for each in battle.fighters] == ["north bank"] * 5 + ["south bank"] * 5


@pytest.mark.parametrize("map", shipped_maps())
@pytest.mark.parametrize("formation", ["bridgehead", "cover", "flanks"])
def test_every_formation_is_twelve_inches_back(map, formation):
    rosters = [gang("Red", 8, house="Goliath"), gang("Blue", 8)]
    battle = game.start(RULES, Mode.BOARD, scripted(3), rosters, {"map": map})
    for order in (
        SwapHalves(),
        Arrange(formation=formation),
        Deploy(),
        Arrange(formation=formation),
        Deploy(),
    ):
        game.give(RULES, battle, order, scripted())
    middle = battle.map.length / 2
    assert all(each.at[1] - each.radius >= middle + 11.97 for each in battle.crew(0))
    assert all(each.at[1] + each.radius <= middle - 11.97 for each in battle.crew(1))
    assert battle.round == 1 and RULES.broken_invariants(battle) == []


def test_the_roll_off_winner_deploys_first_and_alone_picks_a_bank():
    battle, _ = start(Mode.BOARD, 1, 3, 3, 2, 5, own_map=MAP)
    assert RULES.decision(battle).side == 1 and SwapHalves() in RULES.legal(battle)
    game.give(RULES, battle, SetUp(fighter="B1", to=(3, 42.5)), scripted())
    assert battle.fighter("B1").at == (3, 42.5)
    with pytest.raises(Refusal, match=r'1.5" too far forward.*TB-4'):
        game.give(RULES, battle, SetUp(fighter="B1", to=(3, 41)), scripted())
    with pytest.raises(Refusal, match="not one of the crew"):
        game.give(RULES, battle, SetUp(fighter="A1", to=(3, 3)), scripted())
    game.give(RULES, battle, Deploy(), scripted())
    assert RULES.decision(battle).side == 0 and SwapHalves() not in RULES.legal(battle)


def test_the_maps_have_both_lengths():
    assert len(shipped_maps()) == 3 and {each.length for each in shipped_maps().values()} == {48, 60}


def test_the_starter_gangs_are_big_enough_and_of_about_equal_cost():
    gangs = RULES.starters().values()
    assert len(gangs) == 6 and all(len(each.fighters) >= 8 for each in gangs)
    assert max(each.rating for each in gangs) <= 1.15 * min(each.rating for each in gangs)


def test_the_length_picks_a_map_and_a_contradiction_is_refused():
    assert start(Mode.TABLE, 1, options={"length": "60"})[0].map.length == 60
    short = next(id for id, each in shipped_maps().items() if each.length == 48)
    with pytest.raises(Refusal, match='is 48" long'):
        start(Mode.TABLE, 1, options={"length": "60", "map": short})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("60", "50", "length"),
        ("[6, 10]", "[6, 24]", "north bank"),
        ("[[5, 30]]", "[[13, 30]]", "sweep"),
        ("[[5, 30]]", "[[5, 30], [5, 31]]", "overlap"),
        ("[3, 1]", "[3, 3]", "must be solid"),
        ("[6, 10]", "[nan, 10]", "finite"),
        ("scatter", "skatter", "scatter"),
        ('"Mine"', "Mine", "TOML"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        RULES.read_map(MAP.replace(old, new))


def test_a_shipped_map_can_be_uploaded():
    id, shipped = next(iter(shipped_maps().items()))
    assert RULES.read_map(data.read_bytes(f"toll_bridge/maps/{id}.toml").decode()) == shipped.name


def test_the_map_in_the_docs_can_be_played():
    page = (Path(__file__).parents[3] / "docs" / "maps.md").read_text(encoding="utf-8")
    battle, _ = start(Mode.BOARD, 1, own_map=page.split("```toml")[2].split("```")[0])
    assert battle.map.name == "Narrow Ford" and RULES.broken_invariants(battle) == []


def test_a_walking_armoury_is_refused():
    with pytest.raises(Refusal, match="more than 30 weapon profiles"):
        RULES.check_roster(Gang(name="Red", fighters=[card(*["Shotgun"] * 16)]), {})


def test_a_map_copied_from_a_chat_reads_the_same():
    copied = "```toml\n" + MAP.replace(" = ", "\u00a0= ") + "\n```"
    assert read_map(copied, BridgeMap) == read_map(MAP, BridgeMap)
