"""Random play under watch, for the tests and the soak benchmark."""

import random

from bot.dice.sources import RandomDice
from bot.engine import Play, game
from bot.scenarios.toll_bridge import RULES
from bot.simulate.playout import play_out

ASK = {option.key: "ask" for option in RULES.standing_orders if "ask" in option.choices}


def reloaded(battle, rules=RULES):
    return game.load(rules, battle.model_dump_json(), rules.format)


def examine(battle, orders, rng, rules=RULES):
    """The state survives saving, and accepts every order on offer."""
    assert reloaded(battle, rules) == battle
    assert len({order.key() for order in orders}) == len(orders)
    snapshot = battle.model_dump_json()
    for order in orders:
        copy = game.load(rules, snapshot, rules.format)
        game.give(rules, copy, rules.read_order(order.model_dump(mode="json")), Play(RandomDice(rng)))
        assert rules.broken_invariants(copy) == [], order


def soak(seed, sample=0.03, watch=None, rules=RULES, file=None):
    """One game, on a map and match-up that go round with the seed. Every fifth asks all that can be asked."""
    rng, gangs, maps = random.Random(seed), list(rules.starters().values()), list(rules.maps())

    def look(battle, orders):
        assert rules.broken_invariants(battle) == []
        if rng.random() < sample:
            examine(battle, orders, rng, rules)
        if watch:
            watch(battle, orders)

    played = play_out(
        rules.id,
        seed,
        rosters=rng.sample(gangs, 2),
        options={"map": maps[seed % len(maps)]},
        standing=(ASK, ASK) if seed % 5 == 4 else ({}, {}),
        watch=look,
        scenario_file=file,
    )
    assert rules.broken_invariants(played.state) == []
    assert reloaded(played.state, rules) == played.state
    return played
