import random

import pytest
from pydantic import BaseModel

from bot import opponent
from bot.dice.fair import FairDice
from bot.engine import Mode, Play, game
from bot.engine.copying import working_copy
from bot.registry import rules_for

PLAIN = {str, int, float, bool, type(None)}


def changeable(whole):
    """The ids of all the objects in it that can be changed in place."""
    found, waiting = set(), [whole]
    while waiting:
        part = waiting.pop()
        if type(part) in PLAIN:
            continue
        if isinstance(part, dict | list | set):
            found.add(id(part))
            waiting += part.values() if isinstance(part, dict) else part
        elif isinstance(part, tuple):
            waiting += part
        elif isinstance(part, BaseModel):
            waiting += vars(part).values()
            if not part.model_config.get("frozen"):
                found.add(id(part))
    return found


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
def test_a_copy_plays_like_its_snapshot_and_leaves_the_original_alone(scenario, mode):
    rules, rng = rules_for(scenario), random.Random(scenario)

    def after(state, order, number):
        play = Play(FairDice(bytes([number]) * 32))
        game.give(rules, state, order, play)
        return game.settle(rules, state, play), play.events, state.model_dump_json()

    play = Play(FairDice(bytes(32)))
    state = game.start(rules, mode, play)
    orders = game.settle(rules, state, play)
    for number in range(80):
        if not orders:
            break
        order = opponent.choose(scenario, opponent.Level.RANDOM, state, orders, rng)
        snapshot, copy = state.model_dump_json(), working_copy(state)
        assert changeable(copy).isdisjoint(changeable(state))
        outcome = after(copy, order, number)
        assert outcome == after(game.load(rules, snapshot, rules.format), order, number)
        assert state.model_dump_json() == snapshot
        state, orders = copy, outcome[0]
        offers = game.write_offers(orders)
        assert [game.find_offer(rules, offers, order.key()) for order in orders] == list(orders)
