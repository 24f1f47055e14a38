"""Whole games of random play. The thousand are tests/benchmarks/necromunda_soak.py."""

import random
import re
from pathlib import Path

import pytest

import bot
import data
from bot.dice.sources import RandomDice
from bot.engine import EndPhase, Mode, Play, game
from bot.opponent import Level, choose
from bot.present.rule_texts import rule_texts
from bot.scenarios.toll_bridge import RULES
from bot.simulate.playout import play_out
from bot.systems.necromunda.cards.armoury import weapons
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.roster import Gang, Rank
from tests.scenarios.toll_bridge.arena import Arena, at, blade, card, gun
from tests.scenarios.toll_bridge.dealt import soak_dealt
from tests.scenarios.toll_bridge.soak import ASK, examine, soak


def test_a_random_game_breaks_nothing():
    """The tests of plans and of the presenter play more of these."""
    assert soak(0, sample=0.01).state.result


@pytest.mark.parametrize("seed", [2, 4])  # test_story.py plays seed 1
def test_a_game_with_abilities_dealt_at_random_breaks_nothing(seed):
    assert "N-abilities" in {event.rule for event in soak_dealt(seed, sample=0.01).events}


def test_the_same_seed_gives_the_same_game():
    first, second = (play_out("toll-bridge", 7) for _ in range(2))
    assert first.events == second.events and first.state == second.state
    assert all(len(event.dice) == 1 for event in first.events if event.rule == "TB-5")


def odd_weapons(rng):
    exotic = [each.name for each in CATALOGUE.shipped if each.kind == "trait" and each.name != "Melee"]
    numbered = ['Blast (3")', 'Blast (5")', "Rapid Fire (2)"]
    return [
        rng.choice(list(weapons().values())),
        gun(*rng.sample(exotic + numbered, 3), damage=rng.randrange(3)),
        blade(*rng.sample([trait for trait in exotic if trait != "Template"], 2), long=2),
    ]


def brawl(seed, sample=0.02):
    """Odd fighters with odd weapons, packed on and around the bridge."""
    rng = random.Random(seed)
    spots = [(x, y) for x in (15.7, 18, 20.3) for y in (16.7, 19, 21.5, 24, 26.5, 29, 31.3)] + [
        (9, 21),
        (9, 27),
    ]
    crews = [
        [
            at(
                *spots.pop(rng.randrange(len(spots))),
                *odd_weapons(rng),
                rank=rng.choice(list(Rank)),
                fearsome=rng.random() < 0.2,
                boat=rng.random() < 0.1,
                M=rng.choice((0, 4, 5, 8)),
                W=rng.randint(1, 3),
                A=rng.randint(0, 3),
                BS=rng.choice((None, 3, 4, 4)),
                WS=rng.choice((None, 3, 4, 4)),
            )
            for _ in range(6)
        ]
        for _ in range(2)
    ]
    battle = Arena(*crews, round=2, debris_checks=seed % 3 == 0).battle
    play = Play(RandomDice(rng), (ASK, {}))
    while (orders := game.settle(RULES, battle, play)) and battle.round < 12:
        yield battle, orders
        if rng.random() < sample:
            examine(battle, orders, rng)
        game.give(RULES, battle, choose(RULES.id, Level.RANDOM, battle, orders, rng), play)
        assert RULES.broken_invariants(battle) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_brawl_with_every_trait_breaks_nothing(seed):
    assert sum(1 for _ in brawl(seed)) > 10


def table_game(seed):
    rng = random.Random(seed)
    play = Play(RandomDice(rng), (ASK, {}))
    crew = [
        card("Autogun", name=str(n), rank=rank, boat=n == 4) for n, rank in enumerate([*Rank, Rank.GANGER])
    ]
    battle = game.start(RULES, Mode.TABLE, play, [Gang(name=name, fighters=crew) for name in "XY"])
    while not battle.result:
        orders = RULES.legal(battle)
        assert RULES.decision(battle).side is None and RULES.idle_order(battle) in orders
        yield battle, orders
        places = [order for order in orders if order.kind == "place"] if rng.random() < 0.6 else []
        order = rng.choice(places) if places else choose(RULES.id, Level.RANDOM, battle, orders, rng)
        examine(battle, rng.sample(orders, 2), rng)
        game.give(RULES, battle, order, play)
        assert RULES.broken_invariants(battle) == []


@pytest.mark.parametrize("seed", range(3))
def test_random_records_at_a_table_break_nothing(seed):
    assert any(EndPhase() in orders for _, orders in list(table_game(seed)))


def test_idle_orders_pass_whole_rounds():
    play = Play(RandomDice(random.Random(0)))
    battle = game.start(RULES, Mode.BOARD, play, options={"round_limit": "3"})
    while not battle.result:
        game.give(RULES, battle, RULES.idle_order(battle), play)
    assert (battle.round, battle.result.winner) == (3, None)


def test_every_rule_id_in_the_code_has_its_text_and_every_text_is_used():
    root = Path(bot.__file__).parent
    source = "".join(
        path.read_text(encoding="utf-8")
        for name in ("systems/necromunda", "scenarios/toll_bridge")
        for path in (root / name).rglob("*.py")
    )
    source += data.read_bytes("necromunda/scenarios/toll-bridge.toml").decode()
    texts = {id for id in rule_texts() if id.startswith(("TB-", "N-"))}
    assert set(re.findall(r'"((?:TB|N)-[a-z0-9-]+)"', source)) == texts
    assert {f"TB-{number}" for number in range(1, 19)} <= texts
