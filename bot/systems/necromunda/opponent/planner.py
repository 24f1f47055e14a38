"""Following a crew's plans, one order at a time, and knowing when to stop."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import dist

from bot.dice.sources import RandomDice
from bot.engine import Order, Plan, Play, Side
from bot.engine.copying import working_copy
from bot.engine.plans import PlanStep
from bot.opponent.planner import Planner, no_whims, without
from bot.refusal import Refusal
from bot.systems.necromunda.attack.charges import route_to
from bot.systems.necromunda.attack.forecast import charge_forecast
from bot.systems.necromunda.attack.shooting import either_may_blow_up
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    Aim,
    Charge,
    Going,
    Pass,
    Shoot,
    StandUp,
    UseAbility,
)
from bot.systems.necromunda.model.steps import Acting, Choosing, Offering, Stepping
from bot.systems.necromunda.opponent.proposals import (
    Rehearsal,
    advise,
    in_hand,
    plannable,
    purpose_keys,
    risk_keys,
)
from bot.systems.necromunda.present.plan_words import step_for, target_of
from bot.systems.necromunda.round.activation import choosable, followers, most_followers
from bot.systems.necromunda.skirmish import board, plans

_NEAR = 1.5  # inches: how far from a spot that is taken or out of reach a move may end
_DEADLY = 1 / 3  # a charge threatens if it has this chance of taking the fighter down
_DOWN = "down"
_HURRIED = "hurried"  # among what a plan knows: an action has gone on standing up


class SkirmishPlanner(Planner[Battle]):
    terms = (
        "A fighter who has been Pinned may stand up, then shoot or take one planned action. "
        f'A blocked move may end within {_NEAR:g}". Free skills and finishing blows are used as I would.'
    )

    def propose(self, state: Battle, side: Side) -> list[Plan]:
        if not state.round:
            return []
        return [self.accepting_concerns(state, plan) for plan in Rehearsal(state, side).whole_round()]

    def alternatives(self, state: Battle, plans: Sequence[Plan], plan: Plan) -> Mapping[str, Plan]:
        """One for each way to begin, with the best that can follow it."""
        before = Rehearsal(state, state.fighter(plan.piece).side)
        for earlier in plans[: plans.index(plan)]:
            if (moves := self._moves(earlier)) and earlier.piece != plan.piece:
                before.battle.fighter(earlier.piece).at = moves[-1].to

        def fresh() -> Rehearsal:
            return Rehearsal(before.battle, before.side)

        trial = fresh()
        beginnings: dict[object, list[Order]] = {}
        for order in trial.begin(plan.piece):
            beginnings.setdefault(order.target if isinstance(order, Shoot) else order, []).append(order)
        found = {}
        for orders in beginnings.values():
            other = fresh().activation(plan.piece, orders)
            if isinstance(orders[0], Shoot):
                shot = self.rules.read_order(other.steps[0].order)
                other.steps[0] = step_for(
                    Ground(trial.battle), trial.battle.fighter(plan.piece), shot, named=True
                )
            label = ", then ".join(step.words for step in other.steps) or "stay put"
            other.steps[:0] = [step for step in plan.steps if step.order["kind"] == "group"]
            found[label] = self.accepting_concerns(state, other)
        return found

    def _orders(self, plan: Plan) -> list[Order]:
        return [self.rules.read_order(step.order) for step in plan.steps]

    def _moves(self, plan: Plan) -> list[Going | Ride]:
        return [order for order in self._orders(plan) if isinstance(order, Going | Ride)]

    def concerns(self, state: Battle, plan: Plan) -> Mapping[str, str]:
        fighter, orders = state.fighter(plan.piece), self._orders(plan)
        if fighter.status is Status.INJURED or not fighter.on_board:
            return {_DOWN if fighter.on_board else "gone": f"{fighter.name} {_fate(fighter)}."}
        found = {}
        if _DOWN in plan.known:
            found["up"] = f"{fighter.name} has recovered."
        if fighter.status is Status.ENGAGED:
            found["engaged"] = f"{fighter.name} is Engaged."
        for n, feature in enumerate(state.features):
            if (position := feature.position()) is not None:
                found[f"{n}:{position}"] = feature.shifted
        for step, order in zip(plan.steps, orders, strict=True):
            named = None if step.any_target else target_of(order)
            target = state.fighter(named) if named else None
            if target and (target.status is Status.INJURED or not target.on_board):
                found[f"{target.id}:{target.status}"] = f"Its target, {target.name}, {_fate(target)}."
        begun = (acting := in_hand(state, fighter.side)) and acting.fighter == fighter.id and acting.used
        if not begun and not any(isinstance(order, Charge) for order in orders):
            spot = next((move.to for move in reversed(self._moves(plan))), fighter.at)
            if charger := _charger(Ground(state), fighter.model_copy(update={"at": spot})):
                found["charge"] = f"{charger.name} could now charge it there."
        return found

    def is_spent(self, state: Battle, plan: Plan) -> bool:
        if plan.round != state.round:
            return plan.round < state.round
        fighter = state.fighter(plan.piece)
        if any(isinstance(step, Acting) and step.fighter == fighter.id for step in state.steps):
            return False
        # The plan of one who was lost before it could act stays, so that it stops and its owner is told.
        return not fighter.ready if fighter.on_board else not plan.steps

    def due(self, state: Battle, plans: Sequence[Plan]) -> Plan | None:
        step, now = state.steps[-1], [plan for plan in plans if plan.round == state.round]
        if isinstance(step, Choosing):
            waiting = {fighter.id for fighter in choosable(state, step)}
            lost = {fighter.id for fighter in state.fighters if not fighter.on_board and not step.among}
            return next((plan for plan in now if plan.piece in waiting | lost), None)
        acting = state.acting
        if isinstance(step, Acting | Stepping | Offering) and acting and acting.fighter == step.fighter:
            return next((plan for plan in now if plan.piece == step.fighter), None)
        return None

    def next_order(self, state: Battle, plans: Sequence[Plan], plan: Plan) -> tuple[Order | None, Plan]:
        step, ground = state.steps[-1], Ground(state)
        if isinstance(step, Stepping | Offering):
            return advise(state, [o for o in board.on_offer(ground, step) if not isinstance(o, Going)]), plan
        orders = self._orders(plan)
        if orders and isinstance(group := orders[0], ActivateGroup):
            self.stop_for_news(state, plan)
            planned = {each.piece for each in plans}
            return _regrouped(state, group, planned), without(plan, 0)
        if isinstance(step, Acting):
            if orders or not step.used:
                self.stop_for_news(state, plan)
            return _Activation(ground, step, plan, orders).next_order()
        # It is tried on a copy first, so that a plan which stops leaves its owner free to pick any fighter.
        self.stop_for_news(state, plan)
        trial = Rehearsal(state, state.fighter(plan.piece).side)
        if trial.begin(plan.piece) != [Pass()]:
            assert trial.battle.acting
            _Activation(Ground(trial.battle), trial.battle.acting, plan, orders).next_order()
        return Activate(fighter=plan.piece), plan

    def follow(self, state: Battle, queued: Plan) -> Iterator[Order]:
        return plans.follow(state, queued, advise)


def _fate(fighter: Fighter) -> str:
    return "has fled" if fighter.status is Status.FLED else f"is {fighter.status}"


def _charger(ground: Ground, fighter: Fighter) -> Fighter | None:
    """An enemy whose charge would be a real threat to this stand-in."""
    there = ground.with_stand_in(fighter)
    for enemy in there.battle.threats(fighter):
        able = enemy.status is Status.ACTIVE and enemy.steady and not enemy.burning
        if able and route_to(Walker(there, enemy, charging=True), fighter):
            forecast = charge_forecast(there, enemy, Charge(target=fighter.id))
            if forecast.chance * forecast.odds.down >= _DEADLY:
                return enemy
    return None


def _regrouped(battle: Battle, group: ActivateGroup, planned: set[str]) -> ActivateGroup | None:
    """With those who have a plan and can still follow."""
    step, leader = battle.steps[-1], battle.fighter(group.leader)
    if not isinstance(step, Choosing) or step.among or leader.id not in planned:
        return None
    if not any(leader is each for each in choosable(battle, step)):
        return None
    able = planned & {friend.id for friend in followers(battle, leader)}
    others = tuple(id for id in group.others if id in able)[: most_followers(leader)]
    return ActivateGroup(leader=leader.id, others=others) if others else None


class _Activation:
    """The next action of the fighter in hand, within the words of its plan."""

    def __init__(self, ground: Ground, acting: Acting, plan: Plan, orders: Sequence[Order]) -> None:
        self.ground, self.acting, self.plan, self.orders = ground, acting, plan, orders
        self.battle, self.fighter = ground.battle, ground.battle.fighter(plan.piece)
        self.offered = plannable(ground, acting)

    def next_order(self) -> tuple[Order | None, Plan]:
        plan, orders, fighter = self.plan, self.orders, self.fighter
        over = without(plan, *range(len(orders)))
        if not orders:
            return Pass(), plan
        step, order = plan.steps[0], orders[0]
        if fighter.status is Status.PINNED and not self.acting.used and Status.PINNED not in plan.known:
            if isinstance(order, Charge):
                raise Refusal(f"{fighter.name} is Pinned, and cannot charge.")
            if StandUp() not in self.offered or advise(self.battle, [StandUp(), Pass()]) == Pass():
                return Pass(), over
            return StandUp(), plan.model_copy(update={"known": [*plan.known, _HURRIED]})
        if isinstance(order, StandUp) and fighter.status is Status.ACTIVE:
            return None, without(plan, 0)
        if _HURRIED in plan.known:
            ways = [way for pair in zip(plan.steps, orders, strict=True) for way in self._ways(*pair)]
            return advise(self.battle, [*dict.fromkeys([*ways, *self._shots()]), Pass()]), over
        ways = self._ways(step, order)
        if ways and isinstance(order, Aim) and not self._ways(plan.steps[-1], orders[-1]):
            ways = []
        if ways:
            best = advise(self.battle, [*ways, *[Pass()] * step.any_target])
            return None if best == Pass() else best, without(plan, 0)
        if step.any_target and (self.acting.used or len(orders) > 1):
            return None, without(plan, 0)
        raise Refusal(self._why_not(step, order))

    def _ways(self, step: PlanStep, order: Order) -> list[Order]:
        """The orders that would do what this step says."""
        if isinstance(order, Shoot):
            shots = self._shots(order)
            return [shot for shot in shots if step.any_target or shot.target == order.target]
        if not isinstance(order, Going):
            return [order] if order in self.offered and self._is_as_safe(order) else []
        ways = (way for way in self._nearby(order) if self._serves(way, order) and self._is_as_safe(way))
        return list(islice(ways, 1))

    def _serves(self, way: Going, planned: Going) -> bool:
        promised = {key for key in self.plan.known if key.endswith(f"@{planned.to}")}
        return promised <= purpose_keys(self.ground, self.fighter, way, planned.to)

    def _nearby(self, order: Going) -> Iterator[Going]:
        """The move itself first."""
        yield order
        fighter, place = self.fighter, self.battle.place_at(order.to, self.fighter.radius)
        for spot in Walker(self.ground, fighter).free_spots(order.to):
            if dist(spot, order.to) > _NEAR:
                return
            if self.battle.place_at(spot, fighter.radius) == place:
                yield order.model_copy(update={"to": spot})

    def _is_as_safe(self, order: Order) -> bool:
        """Whether it is legal, with no risk that the plan did not name."""
        try:
            if not all(key in self.plan.known for key in risk_keys(self.ground, order)):
                return False
            # The rules must never refuse a plan's order: that would undo the press that set it off.
            trial = working_copy(self.battle)
            assert trial.acting
            board.answer(Ground(trial), trial.acting, order, Play(RandomDice(no_whims())))
        except Refusal:
            return False
        return True

    def _shots(self, planned: Shoot | None = None) -> list[Shoot]:
        """With a gun that may blow up only if the plan said so."""
        fighter, shots = self.fighter, (order for order in self.offered if isinstance(order, Shoot))
        daring = planned is not None and either_may_blow_up(fighter, planned)
        return [shot for shot in shots if daring or not either_may_blow_up(fighter, shot)]

    def _why_not(self, step: PlanStep, order: Order) -> str:
        name = self.fighter.name
        if isinstance(order, Shoot | Aim):
            return f"{name} has no good shot" + (
                "." if step.any_target or isinstance(order, Aim) else " at its target."
            )
        if isinstance(order, Going) and not self._serves(order, order):
            return f"What {name} was going for is no longer to be had."
        if isinstance(order, Going | Charge):
            try:
                risk_keys(self.ground, order)
            except Refusal as refusal:
                return f"{name} cannot get there any more. {refusal}"
            return f"The way there has a new risk for {name}."
        what = f"use {order.ability}" if isinstance(order, UseAbility) else step.words
        return f"{name} can no longer {what}."
