"""The opponent and high ground, and its fairness to the two banks."""

import random

from bot.dice.sources import RandomDice
from bot.engine import Mode, Play, game
from bot.opponent import Level, choose
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.orders import Activate, Aim, Shoot
from bot.systems.necromunda.model.steps import Deploying
from tests.scenarios.toll_bridge.arena import at, gun, piece
from tests.systems.necromunda.height.floors import battle, floor, ladder


def chosen(arena):
    arena.give(Activate(fighter="A1"))
    return choose(RULES.id, Level.NORMAL, arena.battle, arena.legal, random.Random(0))


def test_a_marksman_takes_high_ground():
    arena = battle([at(9, 3.4, "Long rifle")], [at(9, 34)], floor(width=4, depth=4, y=6), ladder(9, 4))
    assert chosen(arena).why == "high:platform"


def test_it_shoots_the_enemy_on_high_ground_of_two_alike():
    """Both are about 10" away, and in partial cover."""
    terrain = floor(x=18, y=11), piece("partial", 23.5, 16.1)
    arena = battle([at(18, 24, gun(ammo=None))], [at(24, 32.8), at(18, 13.5)], *terrain)
    if isinstance(order := chosen(arena), Aim):
        arena.give(order)
        order = choose(RULES.id, Level.NORMAL, arena.battle, arena.legal, random.Random(0))
    assert isinstance(order, Shoot) and order.target == "B2"


def test_a_taken_spot_is_rounded_alike_from_north_and_south():
    def beside(y):
        arena = battle([at(18, y), at(18, 24)])
        return Walker(arena.ground, arena.a1).nearest_free((18, 24))

    assert (beside(14), beside(34)) == ((18, 23), (18, 25))


def test_the_roll_off_decides_which_side_the_opponent_puts_south():
    south = set()
    for seed in range(4):
        play = Play(RandomDice(rng := random.Random(seed)))
        state = game.start(RULES, Mode.BOARD, play, [None, None], {})
        first = state.steps[-1].side
        while isinstance(state.steps[-1], Deploying):
            game.give(RULES, state, choose(RULES.id, Level.NORMAL, state, RULES.legal(state), rng), play)
        assert state.southern == first
        south.add(first)
    assert south == {0, 1}
