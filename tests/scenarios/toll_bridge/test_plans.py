"""Queued orders."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Plan, Play, game
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate
from tests.scenarios.toll_bridge.arena import Arena, at, down, gun, piece
from tests.scenarios.toll_bridge.soak import reloaded, soak


def follow(battle, plan):
    """The kinds of the orders given, as the service would give them."""
    assert RULES.plan_is_due(battle, plan)
    play, kinds, side = Play(RandomDice(random.Random(1))), [], RULES.decision(battle).side
    for order in RULES.follow(battle, plan):
        kinds.append(order.kind)
        game.give(RULES, battle, order, play)
        game.settle(RULES, battle, play)
        if battle.result or RULES.decision(battle).side != side:
            break
    return kinds


def plan(first, otherwise=None):
    return Plan(piece="A1", first=first, otherwise=otherwise)


def test_a_second_pistol_that_may_blow_up_is_not_fired():
    arena = Arena([at(4, 2, gun("Sidearm"), gun("Sidearm", "Unstable", strength=8, damage=3))], [at(4, 6)])
    orders = RULES.follow(arena.battle, plan("shoot"))
    while (order := next(orders)).kind != "shoot":
        game.give(RULES, arena.battle, order, Play(RandomDice(random.Random(1))))
    assert (order.arm, order.second) == ((0, 0), None)


def test_shoot_that_one_if_you_still_can_else_take_cover():
    wish = plan("shoot:B1", "cover")
    assert follow(Arena([at(4, 2, "Lasgun")], [at(4, 14)]).battle, wish) == ["activate", "aim", "shoot"]
    arena = Arena([at(4, 2, "Lasgun")], [at(4, 14)], terrain=[piece("solid", 4, 7)])
    assert follow(arena.battle, wish) == ["activate", "move", "take_cover"]
    assert arena.a1.status is Status.PINNED and arena.a1.at[1] == pytest.approx(6.2, abs=0.1)


def test_a_pinned_fighter_stands_up_first():
    arena = Arena([down(4, 2, Status.PINNED, "Lasgun")], [at(4, 14)])
    assert follow(arena.battle, plan("shoot")) == ["activate", "stand_up", "shoot"]


def test_moving_for_the_bridge_then_shooting():
    arena = Arena([at(18, 16, "Lasgun")], [at(18, 34)])
    assert follow(arena.battle, plan("bridge+shoot")) == ["activate", "move", "shoot"]
    assert arena.a1.at == (18, 21)


def test_a_plan_never_leaps():
    arena = Arena([at(18, 17.9)], turned=True)
    with pytest.raises(Refusal, match="no way there"):
        follow(arena.battle, plan("bridge"))


@pytest.mark.parametrize("crew", [[at(4, 2, "Stub gun")], [down(4, 2, Status.OUT, "Lasgun"), at(9, 2)]])
def test_a_plan_that_is_no_longer_legal_is_refused_before_anything_is_done(crew):
    battle = Arena(crew, [at(4, 17)]).battle
    before = reloaded(battle)
    with pytest.raises(Refusal):
        follow(battle, plan("shoot:B1"))
    assert battle == before


def test_a_plan_waits_for_its_fighter_to_be_ready():
    arena = Arena([at(4, 2), at(9, 2)])
    arena.a1.ready = False
    assert not RULES.plan_is_due(arena.battle, plan("hold"))
    assert not RULES.plan_is_due(arena.battle, Plan(piece="B1", first="hold"))


def test_a_plan_serves_a_fighter_who_was_activated_for_want_of_another():
    arena = Arena([at(4, 2)], [at(4, 7)])
    arena.give(Activate(fighter="A1"))
    assert follow(arena.battle, plan("charge"))[0] == "charge"


def test_any_intent_is_followed_or_refused_at_once():
    rng, followed = random.Random(0), []

    def try_one(battle, orders):
        if isinstance(orders[0], Activate):
            copy, id = reloaded(battle), orders[0].fighter
            wish = Plan(piece=id, first=rng.choice(RULES.intents(copy, id)[:10]).key)
            try:
                followed.append(follow(copy, wish))
            except Refusal:
                assert copy == battle
            assert RULES.broken_invariants(copy) == []

    soak(1, 0, try_one)
    assert len(followed) > 5


@pytest.mark.parametrize(("round", "y"), [(2, 19), (3, 18)])
def test_a_plan_stops_short_of_an_end_once_the_bridge_can_pivot(round, y):
    arena = Arena([at(18, 14, "Lasgun")], [at(18, 34)], round=round)
    follow(arena.battle, plan("bridge+shoot"))
    assert arena.a1.at == (18, y)
