"""Plans for a round do what their words say, or stop."""

import random
from math import dist

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Mode, Plan, Play, game
from bot.opponent.planner import planner_for
from bot.refusal import Refusal
from bot.registry import SCENARIOS, rules_for
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.features.loot import Loot
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, Charge, Move, Shoot
from bot.systems.necromunda.opponent.proposals import Rehearsal
from tests.scenarios.toll_bridge.arena import Arena, at, piece
from tests.scenarios.toll_bridge.soak import reloaded
from tests.scenarios.toll_bridge.test_plans import follow

PLANNER = planner_for("toll-bridge", RULES)


def carry_out(battle, plans, planner=PLANNER):
    """The orders given, until the plans have no answer or play passes."""
    rules, play, given = planner.rules, Play(RandomDice(random.Random(1))), []
    side = rules.decision(battle).side
    while not battle.result and rules.decision(battle).side == side and (plan := planner.due(battle, plans)):
        order, plans[plans.index(plan)] = planner.next_order(battle, plans, plan)
        if order:
            given.append(order)
            game.give(rules, battle, order, play)
            game.settle(rules, battle, play)
        plans[:] = [each for each in plans if not planner.is_spent(battle, each)]
    return given


def planned(arena, first):
    return PLANNER.accepting_concerns(arena.battle, Rehearsal(arena.battle, 0).activation("A1", [first]))


def kinds(orders):
    return [order.kind for order in orders]


def test_the_best_target_is_chosen_when_the_time_comes():
    arena = Arena([at(4, 2, "Lasgun")], [at(4, 10), at(16, 16)])
    plan = planned(arena, Move(to=(4, 4)))
    best = plan.steps[1].words.removeprefix("shoot the best target (now ").removesuffix(")")
    arena.battle.fighter(best).status = Status.OUT
    _, move, shot = carry_out(arena.battle, [plan])
    assert (move.to, {best, shot.target}) == ((4, 4), {"B1", "B2"})


def test_a_move_to_a_spot_that_is_taken_ends_beside_it():
    arena = Arena([at(4, 2, "Lasgun"), at(30, 2)], [at(4, 16)])
    plan = planned(arena, Move(to=(4, 5)))
    arena.a2.at = (4, 5)
    carry_out(arena.battle, [plan])
    assert 1 <= round(dist(arena.a1.at, (4, 5)), 1) <= 1.5


def test_one_who_has_been_pinned_stands_up_and_takes_one_action():
    arena = Arena([at(4, 2, "Lasgun")], [at(4, 14)])
    plan = planned(arena, Move(to=(4, 4)))
    arena.a1.status = Status.PINNED
    assert kinds(carry_out(arena.battle, [plan])) == ["activate", "stand_up", "shoot"]


@pytest.mark.parametrize(
    ("first", "who", "change", "why"),
    [
        (Move(to=(4, 6)), "a1", {"status": Status.INJURED}, "A1 Ganger is Seriously Injured"),
        (Move(to=(4, 6)), "a1", {"status": Status.OUT, "ready": False}, "A1 Ganger is Out of Action"),
        (Move(to=(4, 6)), "b2", {"at": (9, 7)}, "B2 Ganger could now charge it there"),
        (Move(to=(4, 6)), "a1", {"at": (14, 2)}, "cannot get there any more"),
        (Charge(target="B1"), "b1", {"status": Status.INJURED}, "Its target, B1 Ganger, is Seriously"),
        (Charge(target="B1"), "a1", {"status": Status.PINNED}, "Pinned, and cannot charge"),
        (Charge(target="B1"), "b1", {"at": (4, 16)}, "cannot get there any more"),
    ],
)
def test_a_plan_stops_before_anything_is_done_and_says_why(first, who, change, why):
    killer = at(30, 40, "Fighting knife", WS=2, A=4, S=5)
    arena = Arena([at(4, 2, "Lasgun"), at(30, 2)], [at(4, 8.5, WS=6, S=1), killer])
    plan = planned(arena, first)
    for name, value in change.items():
        setattr(getattr(arena, who), name, value)
    before = reloaded(arena.battle)
    with pytest.raises(Refusal, match=why):
        carry_out(arena.battle, [plan])
    assert arena.battle == before


def test_a_plan_for_the_next_round_stops_if_the_bridge_has_pivoted():
    arena = Arena([at(4, 2, "Lasgun")], round=3)
    arena.a1.ready = False
    (plan,) = PLANNER.propose(arena.battle, 0)
    assert plan.round == 4
    with pytest.raises(Refusal, match=r"The bridge has (pivoted|turned)"):
        carry_out(Arena([at(4, 2, "Lasgun")], round=4, turned=True).battle, [plan])


def test_a_risk_is_taken_only_if_the_plan_named_it():
    arena = Arena([at(18, 15, "Lasgun")], round=3)
    plan = planned(arena, Move(to=(18, 19)))
    assert "⚠" in plan.steps[0].words
    unwarned = plan.model_copy(update={"known": [key for key in plan.known if "risk" not in key]})
    nudged = reloaded(arena.battle)
    with pytest.raises(Refusal, match="a new risk"):
        carry_out(nudged, [unwarned])
    assert nudged.fighter("A1").at == (18, 15)
    assert carry_out(arena.battle, [plan])[1].to == (18, 19)


def test_a_named_target_is_the_one_that_is_shot():
    arena = Arena([at(4, 2, "Lasgun")], [at(4, 14), at(12, 16)])
    (plan,) = PLANNER.propose(arena.battle, 0)
    others = PLANNER.alternatives(arena.battle, [plan], plan)
    chosen = next(other for words, other in others.items() if words.startswith("shoot B2"))
    assert "stay put" in others
    assert [o.target for o in carry_out(arena.battle, [chosen]) if isinstance(o, Shoot)] == ["B2"]


def test_a_queued_order_uses_an_ability_that_the_opponent_would():
    arena = Arena([at(4, 2, "Lasgun", skills=("Stimm-slug stash",))], [at(4, 6)])
    arena.give(Activate(fighter="A1"))
    assert next(PLANNER.follow(arena.battle, Plan(piece="A1", first="charge"))).kind == "use_ability"


@pytest.mark.parametrize("y", [6.2, 5.8])
def test_one_who_is_in_cover_already_stays_and_shoots_or_says_that_it_has_no_shot(y):
    wish, wall = Plan(piece="A1", first="cover+shoot"), [piece("partial", 4, 7)]
    arena = Arena([at(4, y, "Lasgun")], [at(4, 14)], terrain=wall)
    assert follow(arena.battle, wish)[:2] in (["activate", "shoot"], ["activate", "aim"])
    assert arena.a1.at == (4, y)
    with pytest.raises(Refusal, match="in cover already, and has no safe shot"):
        follow(Arena([at(4, y, "Stub gun")], [at(4, 44)], terrain=wall).battle, wish)


def test_a_plan_to_pick_up_a_crate_stops_if_the_crate_has_gone():
    rules, play = rules_for("spilled-cargo"), Play(RandomDice(random.Random(0)))
    battle, planner = game.start(rules, Mode.BOARD, play), planner_for("spilled-cargo", rules)
    while not battle.round:
        game.give(rules, battle, rules.idle_order(battle), play)
    side = rules.decision(battle).side
    fighter, (loot,) = battle.ready(side)[0], [f for f in battle.features if isinstance(f, Loot)]
    name, _ = loot.aims(fighter)[0]
    trial = Rehearsal(battle, side)
    move = next(order for order in trial.begin(fighter.id) if getattr(order, "why", "") == loot.why(name))
    plan = planner.accepting_concerns(battle, Rehearsal(battle, side).activation(fighter.id, [move]))
    assert name in plan.steps[0].words
    loot.pieces()[name].lost = True
    with pytest.raises(Refusal, match="no longer to be had"):
        carry_out(battle, [plan], planner)


@pytest.mark.parametrize("scenario", [id for id in SCENARIOS if rules_for(id).system == "necromunda"])
def test_every_scenario_has_a_plan_for_each_fighter_and_proposing_changes_nothing(scenario):
    rules, play = rules_for(scenario), Play(RandomDice(random.Random(0)))
    battle, planner = game.start(rules, Mode.BOARD, play), planner_for(scenario, rules)
    while not battle.round:
        game.give(rules, battle, rules.idle_order(battle), play)
    side, before = rules.decision(battle).side, battle.model_dump_json()
    plans = planner.propose(battle, side)
    assert sorted(plan.piece for plan in plans) == sorted(fighter.id for fighter in battle.ready(side))
    assert battle.model_dump_json() == before
    assert len(carry_out(battle, plans, planner)) > 1 and not rules.broken_invariants(battle)
