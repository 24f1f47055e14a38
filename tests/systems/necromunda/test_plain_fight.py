"""A scenario with no features needs no code of its own."""

import random
import re
from pathlib import Path

import pytest

from bot import registry
from bot.dice.sources import RandomDice
from bot.engine import EndPhase, Mode, Play, game
from bot.opponent import Level
from bot.render.picture import draw
from bot.simulate.playout import play_out
from bot.systems import necromunda
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.skirmish.rules import rules_from
from tests.scenarios.toll_bridge.test_presenter import actions

TOLL_BRIDGE_WORDS = re.compile(r"\b(bridge|river|banks?|debris|TB-\d+)\b", re.IGNORECASE)


FILE = """
title = "Brawl"
crews = { random = "2 + D3" }
deployment = { gap = 8 }

[map]
name = "Yard"
length = 48
terrain = [
    { name = "wall", kind = "full", at = [18, 20], size = [3, 0.6] },
    { name = "tank", kind = "solid", at = [10, 21], size = [3, 0.6] },
]
"""
RULES = rules_from("brawl", FILE)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    parts = vars(registry.SCENARIOS["toll-bridge"]) | {"rules": f"{__name__}:RULES"}
    monkeypatch.setitem(registry.SCENARIOS, "brawl", registry.Scenario(**parts))


def look_over(battle, orders):
    assert RULES.broken_invariants(battle) == []
    assert game.load(RULES, battle.model_dump_json(), RULES.format) == battle
    pages = ["", *(f"fighter:{each.id}" for each in battle.on_board()[:1])]
    panels, scene = (
        [PRESENTER.panel(battle, orders, page) for page in pages],
        PRESENTER.scene(battle, orders, ""),
    )
    assert set(orders) & {action for action in actions(panels[0]) if action in orders}
    assert len({token.at for token in scene.tokens}) == len(battle.on_board())
    shown = [PRESENTER.summary(battle), PRESENTER.card(battle, "A1"), scene.alt, *(p.prompt for p in panels)]
    assert not TOLL_BRIDGE_WORDS.search(repr(shown))


def test_on_the_board_the_normal_opponent_hunts_down_a_random_gang():
    played = play_out("brawl", 1, (Level.NORMAL, Level.RANDOM), watch=look_over)
    assert played.state.result.winner == 0 and not played.state.on_board(1)
    assert not TOLL_BRIDGE_WORDS.search(" ".join(f"{event.text} {event.rule}" for event in played.events))
    assert draw(PRESENTER.scene(played.state, [], "")).startswith(b"\x89PNG")


def test_at_a_table_it_ends_when_one_gang_is_left():
    rng = random.Random(1)
    play = Play(RandomDice(rng))
    battle = game.start(RULES, Mode.TABLE, play)
    assert PRESENTER.places(battle, "A1") == ["south half"]
    assert draw(PRESENTER.scene(battle, RULES.legal(battle), "")).startswith(b"\x89PNG")
    while orders := game.settle(RULES, battle, play):
        look_over(battle, orders)
        game.give(
            RULES,
            battle,
            EndPhase() if EndPhase() in orders and rng.random() < 0.2 else rng.choice(orders),
            play,
        )
    assert not (battle.on_board(0) and battle.on_board(1)) or any(crew.withdrawn for crew in battle.crews)
    assert PRESENTER.summary(battle).lines == [battle.result.text]


async def test_through_the_bot(club):
    await club.begin("brawl", "board")
    assert "To win, be the only gang left" in club.shown() and "Deploy" in club.shown()


def test_the_general_code_never_speaks_of_toll_bridge():
    folders = ("board", "model", "opponent", "present", "round", "skirmish")
    sources = [path for name in folders for path in (Path(necromunda.__file__).parent / name).glob("*.py")]
    assert len(sources) > 40
    assert [path.name for path in sources if TOLL_BRIDGE_WORDS.search(path.read_text("utf-8"))] == []
