"""Following an army's plans, phase by phase, and knowing when to stop."""

from collections.abc import Mapping, Sequence

from bot.engine import Order, Plan, Play, Side, other
from bot.engine.copying import working_copy
from bot.engine.plans import PlanStep
from bot.opponent.planner import BestDice, Planner, without
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack import charges, shooting
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Charge, Move, NextPhase, PressOn, Shoot, UnitOrder
from bot.scenarios.sewer_fight.model.state import Battle, Phase
from bot.scenarios.sewer_fight.opponent import proposals
from bot.scenarios.sewer_fight.opponent.proposals import ARMY, Stage, advise, phase_of, step_for
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.casualties import status_of
from bot.scenarios.sewer_fight.round.plans import coming_round
from bot.scenarios.sewer_fight.round.sequence import ACTION_PHASES
from bot.systems.wh40k.model.units import Presence, Squad
from bot.systems.wh40k.round.movement import charge_distance, move_distance

_MOST_MOVES = 14  # among a unit's alternatives, which share one menu


class TurnPlanner(Planner[Battle]):
    terms = (
        "Everyone moves, then shoots, then charges, and I end each phase unless a unit has no plan. "
        "A run, a door or a best target that is out of reach is left out. "
        "Special rules are used as I would."
    )

    def propose(self, state: Battle, side: Side) -> list[Plan]:
        if not state.round:
            return []
        board = Board(state)
        return [
            plan.model_copy(update={"known": list(self._concerns(board, plan))})
            for plan in proposals.whole_turn(state, side)
        ]

    def alternatives(self, state: Battle, plans: Sequence[Plan], plan: Plan) -> Mapping[str, Plan]:
        """Another move; or the same move, with something else to follow it."""
        ways = [[step for step in plan.steps if step is not left_out] for left_out in plan.steps]
        if plan.piece not in ARMY and state.squad(plan.piece).lead.presence is Presence.FIELD:
            ways += self._other_ways(state, plans[: plans.index(plan)], plan)
        found, board = {}, Board(state)
        for steps in ([], *ways):
            changed = plan.model_copy(update={"steps": steps})
            changed.known = list(self._concerns(board, changed))
            found[", then ".join(step.words for step in steps) or "stay put"] = changed
        return found

    def _other_ways(self, battle: Battle, earlier: Sequence[Plan], plan: Plan) -> list[list[PlanStep]]:
        trial = proposals.at_its_turn(battle, _side_of(battle, plan))
        for each in earlier:
            self._make_moves(trial, each)
        board, squad = Board(trial), trial.squad(plan.piece)
        shot = proposals.any_shot(squad) if trial.phase is not Phase.ASSAULT else []
        moves = list(movement.move_offers(board, squad))[:_MOST_MOVES] if trial.phase is Phase.MOVE else []
        ways = [shot, *([step_for(board, move), *shot] for move in moves)]
        moved = [step for step in plan.steps if step.stage <= Stage.MOVE]
        ways.append([*moved, *shot, proposals.any_charge(squad)])
        self._make_moves(trial, plan)
        board, squad = Board(trial), trial.squad(plan.piece)
        then: list[Order] = list(charges.offers(board, squad))
        if trial.phase is not Phase.ASSAULT:
            trial.phase = Phase.SHOOT
            then += [*shooting.offers(board, squad), *movement.run_offers(board, squad)]
        return ways + [[*moved, step_for(board, order, named=True)] for order in then]

    def _make_moves(self, trial: Battle, plan: Plan) -> None:
        for step in plan.steps:
            order = self.rules.read_order(step.order)
            if step.stage <= Stage.MOVE and not self._refusal(trial, order):
                self.rules.apply(trial, order, Play(BestDice()))

    def _refusal(self, battle: Battle, order: Order) -> Refusal | None:
        try:
            self.rules.apply(working_copy(battle), order, Play(BestDice()))
        except Refusal as refusal:
            return refusal
        return None

    def concerns(self, state: Battle, plan: Plan) -> Mapping[str, str]:
        return self._concerns(Board(state), plan)

    def _concerns(self, board: Board, plan: Plan) -> dict[str, str]:
        battle = board.battle
        found = {
            f"flood:{station.number}:{station.floods}": f"Station {station.number} has flooded a pipe."
            for station in battle.stations
            if station.floods
        }
        if plan.piece in ARMY:
            return found
        unit = battle.unit(plan.piece)
        if not unit.figures:
            return {"gone": f"{unit.label} has been destroyed."}
        if (status := status_of(unit)) != "ready":
            found[status] = f"{unit.label} is {status}."
        if 2 * len(unit.figures) <= unit.card.size:
            found["half"] = f"{unit.label} is down to {len(unit.figures)} of {unit.card.size}."
        orders = [self.rules.read_order(step.order) for step in plan.steps]
        for step, order in zip(plan.steps, orders, strict=True):
            named = isinstance(order, Shoot | Charge) and not step.any_target and battle.unit(order.target)
            if named and not named.figures:
                found[f"gone:{named.id}"] = f"Its target, {named.label}, has been destroyed."
        move = next((order for order in orders if isinstance(order, Move)), None)
        if move and unit.in_play and not any(isinstance(order, Charge) for order in orders):
            for foe in _chargers(board, unit.side, move)[:1]:
                found["charge"] = f"{foe.label} could now charge it there."
        return found

    def is_spent(self, state: Battle, plan: Plan) -> bool:
        return coming_round(state, _side_of(state, plan), Phase.ASSAULT) > plan.round

    def due(self, state: Battle, plans: Sequence[Plan]) -> Plan | None:
        now = [plan for plan in plans if plan.round == state.round]
        if state.steps or state.phase not in ACTION_PHASES or not now:
            return None
        phase = ACTION_PHASES.index(state.phase)
        if waiting := [plan for plan in now if plan.steps and phase_of(plan.steps[0]) <= phase]:
            return min(waiting, key=lambda plan: plan.steps[0].stage)
        planned = {plan.piece for plan in now}
        if any(plan.piece in ARMY and _PRESSED_ON in plan.known for plan in now):
            return now[0]
        units = (order.unit for order in self.rules.legal(state) if isinstance(order, UnitOrder))
        unplanned = any(planned.isdisjoint(unit.id for unit in state.squad(id).units) for id in set(units))
        return None if unplanned else now[0]

    def next_order(self, state: Battle, plans: Sequence[Plan], plan: Plan) -> tuple[Order | None, Plan]:
        phase = ACTION_PHASES.index(state.phase)
        if not plan.steps or phase_of(plan.steps[0]) > phase:
            return NextPhase(), plan
        self.stop_for_news(state, plan)
        step, rest = plan.steps[0], without(plan, 0)
        order = self.rules.read_order(step.order)
        if isinstance(order, PressOn):
            rest.known = [*rest.known, _PRESSED_ON]
        if phase_of(step) < phase:
            return None, rest
        if step.any_target:
            assert isinstance(order, UnitOrder)
            id = state.squad(order.unit).id
            alike = [
                o for o in self.rules.legal(state) if type(o) is type(order) and getattr(o, "unit", "") == id
            ]
            return advise(state, alike), rest
        if not (refusal := self._refusal(state, order)):
            return order, rest
        if (step.stage > Stage.MOVE and not isinstance(order, Shoot | Charge)) or plan.piece in ARMY:
            return None, rest
        raise refusal


_PRESSED_ON = "pressed on"  # among what an army's plan knows: the units with no plan have their orders


def _side_of(battle: Battle, plan: Plan) -> Side:
    return ARMY.index(plan.piece) if plan.piece in ARMY else battle.unit(plan.piece).side


def _chargers(board: Board, side: Side, move: Move) -> list[Squad]:
    """The enemies who could move and then charge as far as this move's end."""
    return [
        foe
        for foe in board.side(other(side))
        if not (foe.locked or foe.lead.falling_back or board.locked_in(foe))
        and board.gap(foe, [move.to]) <= move_distance(foe) + charge_distance(foe)
    ]
