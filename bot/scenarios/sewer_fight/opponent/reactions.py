"""The questions that come up in the middle of a volley or a combat."""

from collections import Counter
from collections.abc import Sequence

from bot.engine import Order
from bot.scenarios.sewer_fight.attack.melee import weigh_charge_fire
from bot.scenarios.sewer_fight.attack.wounding import expected_unsaved, struck
from bot.scenarios.sewer_fight.board.formation import head_for
from bot.scenarios.sewer_fight.model.orders import Consolidate, GoToGround, MeetCharge
from bot.scenarios.sewer_fight.model.state import Consolidation, Wounding
from bot.scenarios.sewer_fight.opponent import jobs
from bot.scenarios.sewer_fight.opponent.assessment import Assessment
from bot.scenarios.sewer_fight.opponent.outlook import Outlook

_A_TURN = 0.15  # of a squad's wounds: what going to ground must save to be worth its next turn


def react(survey: Assessment, orders: Sequence[Order]) -> Order | None:
    """Wounds are dealt out in the usual way."""
    battle, first = survey.battle, orders[0]
    step = battle.steps[-1]
    if isinstance(step, Consolidation):
        return _consolidate(survey, step, [order for order in orders if isinstance(order, Consolidate)])
    if isinstance(first, MeetCharge):
        by_shooting, by_fighting = weigh_charge_fire(survey.board, battle.squad(first.unit))
        return MeetCharge(unit=first.unit, shoot=by_shooting >= by_fighting)
    if isinstance(step, Wounding) and isinstance(first, GoToGround):
        saved = expected_unsaved(battle, step) - expected_unsaved(battle, step, grounded=True)
        return GoToGround(down=saved >= _A_TURN * survey.forces[struck(battle, step).id].wounds)
    return None


def _consolidate(survey: Assessment, step: Consolidation, orders: Sequence[Consolidate]) -> Order:
    board, squad = survey.board, survey.battle.squad(step.unit)
    outlook = Outlook(survey, squad, jobs.assign(survey)[squad.id])

    def worth(order: Consolidate) -> float:
        ranks = outlook.here
        if order.to is not None:
            ranks = Counter(head_for(board, squad, order.to, step.inches, board.walls(squad)).ends)
        return survey.judged(outlook.stopping(ranks))

    return max(orders, key=worth)
