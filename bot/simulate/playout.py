"""One whole board-mode game, played from the list of legal orders."""

import hashlib
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.dice.fair import FairDice
from bot.engine import Event, Mode, Order, Play, Roster, State, game
from bot.opponent import Level, choose
from bot.registry import rules_for

LAST_ROUND = 30
_MOST_ORDERS = 50_000  # far past any real game: reaching it means that play is going in circles


@dataclass(frozen=True)
class Playout:
    scenario: str
    seed: bytes
    state: State
    events: Sequence[Event]
    orders: int


def play_out(
    scenario: str,
    seed: int | str,
    players: Sequence[Level] = (Level.RANDOM, Level.RANDOM),
    *,
    rosters: Sequence[Roster | None] = (None, None),
    options: Mapping[str, str] | None = None,
    own_map: str | None = None,
    house_rules: tuple[str, ...] = (),
    standing: Sequence[Mapping[str, str]] = ({}, {}),
    watch: Callable[[State, Sequence[Order]], None] | None = None,
    scenario_file: str | None = None,
) -> Playout:
    """The same seed gives the same game. `watch` sees every decision before it is made."""
    rules = rules_for(scenario, scenario_file)
    secret = hashlib.sha256(f"sumpmaster:{seed}".encode()).digest()
    dice = FairDice(secret)
    rng = random.Random(f"players:{seed}")
    play = Play(dice, standing)
    state = game.start(rules, Mode.BOARD, play, rosters, options, own_map, house_rules)
    given = 0
    while (orders := game.settle(rules, state, play)) and state.round <= LAST_ROUND:
        if watch:
            watch(state, orders)
        given += 1
        if given > _MOST_ORDERS:
            raise AssertionError(f"{scenario} with seed {seed} is stuck in round {state.round}")
        dice.interaction = str(given)
        level = players[rules.decision(state).side or 0]
        game.give(rules, state, choose(scenario, level, state, orders, rng), play)
    return Playout(scenario, secret, state, play.events, given)
