"""The opponent takes the choices that abilities give. The war cry and Split Fire are in test_abilities."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Mode, Play, game
from bot.opponent import Level, choose
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model.orders import Charge, Deploy, Move, Run, Shoot
from bot.scenarios.sewer_fight.model.state import Phase
from tests.scenarios.sewer_fight.games import new_game, on_board, rank
from tests.scenarios.sewer_fight.test_opponent import by, turn
from tests.systems.wh40k.pieces import card


def test_bikes_boost_down_an_open_pipe():
    battle = on_board([(card(2, type="bikes", rules=["turbo-boosters"]), "Main 3")], [], stations="0")
    assert [move.boost for move in by("A1", turn(battle), Move)] == [True]


def test_bolters_fire_twice_in_the_last_turn():
    legion = card(5, ["Boltgun"], role="elites", rules=["fury of the legion"])
    battle = on_board([(legion, "Main 10")], [(card(20), "Main 20")], Phase.SHOOT)
    battle.round = 7
    assert [shot.twice for shot in by("A1", turn(battle), Shoot)] == [True]


def test_the_fleet_run_and_then_charge():
    claws = card(6, ["Rending claws"], role="elites", rules=["fleet"], ws=6, i=6, a=3)
    given = turn(on_board([(claws, "Main 10")], [(card(5), "Main 17")], Phase.SHOOT))
    assert [type(order) for order in by("A1", given, Run, Charge)] == [Run, Charge]


@pytest.mark.parametrize("rule", ["infiltrate", "scouts"])
def test_it_sets_up_further_forward_if_it_may(rule):
    def inches_from_home(*rules):
        battle = new_game(Mode.BOARD, [card(5, rules=rules)], [card(5)], stations="1")
        given = deployment(battle)
        return battle.tunnels.distances(rank(battle, "Main 0"))[by("A1", given, Deploy)[0].at]

    assert inches_from_home(rule) > inches_from_home()


def deployment(battle):
    given, play = [], Play(RandomDice(rng := random.Random(1)))
    while (orders := game.settle(RULES, battle, play)) and not battle.round:
        given.append(choose(RULES.id, Level.NORMAL, battle, orders, rng))
        game.give(RULES, battle, given[-1], play)
    return given


def test_it_fires_a_one_use_weapon_at_a_target_that_needs_it():
    battle = on_board(
        [(card(3, ["Combi-melta"], role="elites"), "Main 10")],
        [(card(3, t=6, save=2), "Main 18")],
        Phase.SHOOT,
    )
    turn(battle)
    assert battle.units["A1"].spent == ((0, "Combi-melta (meltagun)"),)
