"""Plans for a turn do what their words say, or stop."""

import pytest

from bot.opponent.planner import planner_for
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.model.orders import Move, Shoot
from bot.scenarios.sewer_fight.model.state import DoorState, Phase
from tests.scenarios.sewer_fight.games import end_turn, on_board, stand
from tests.scenarios.sewer_fight.test_plans import plan as queued
from tests.scenarios.toll_bridge.test_planner import carry_out
from tests.systems.wh40k.pieces import card

PLANNER = planner_for("sewer-fight", RULES)


def facing_off(enemy="Main 24"):
    return on_board([(card(4, ["Bolter"]), "Main 8")], [(card(4, ["Bolter"]), enemy)])


def instead(battle, side, beginning):
    """The first unit's plan that begins so, and the rest as proposed."""
    plans = PLANNER.propose(battle, side)
    own = next(plan for plan in plans if plan.piece[1] == "1")
    chosen = next(
        p for words, p in PLANNER.alternatives(battle, plans, own).items() if words.startswith(beginning)
    )
    return [chosen, *(plan for plan in plans if plan is not own)]


def test_a_plan_plays_the_whole_turn_and_proposing_changes_nothing():
    battle = facing_off()
    before = battle.model_dump_json()
    plans = instead(battle, 0, "shoot if there is")
    assert battle.model_dump_json() == before
    own = [order for order in carry_out(battle, plans, PLANNER) if getattr(order, "unit", "") == "A1"]
    assert own == [Shoot(unit="A1", target="B1")]
    assert battle.active == 1 and not plans


def test_no_phase_is_ended_for_a_unit_that_has_no_plan():
    battle = facing_off()
    carry_out(battle, [plan for plan in PLANNER.propose(battle, 0) if plan.piece != "A1"], PLANNER)
    assert (battle.active, battle.phase) == (0, Phase.MOVE)


def test_a_plan_made_in_the_enemys_turn_is_kept_for_ones_own():
    battle = facing_off("Main 36")
    plans = instead(battle, 1, "move")
    assert not PLANNER.is_spent(battle, plans[0])
    move = RULES.read_order(plans[0].steps[0].order)
    end_turn(battle)
    assert isinstance(move, Move) and move in carry_out(battle, plans, PLANNER)


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (lambda battle: setattr(battle.station(2), "floods", 1), "Station 2 has flooded a pipe"),
        (lambda battle: [battle.units["B1"].figures.pop() for _ in range(2)], "B1 Squad is down to 2 of 4"),
        (lambda battle: setattr(battle.units["B1"], "pinned", True), "B1 Squad is pinned"),
        (lambda battle: stand(battle, "A1", "Main 27"), "A1 Squad could now charge it there"),
    ],
)
def test_a_plan_stops_and_says_why(meanwhile, why):
    battle = facing_off("Main 36")
    plans = instead(battle, 1, "move")[:1]
    end_turn(battle)
    meanwhile(battle)
    with pytest.raises(Refusal, match=why):
        carry_out(battle, plans, PLANNER)


def test_a_queued_move_to_where_the_unit_already_is_is_not_dropped():
    battle = on_board([(card(1), "room 2 0")], [(card(3), "Main 36")])
    battle.station(2).door = DoorState.LOCKED
    wish = queued(battle, "Move towards station 2", piece="A1")
    assert RULES.plan_is_due(battle, wish) and list(RULES.follow(battle, wish)) == []
