"""A round's plans, found by letting the opponent play the crew on a copy, while the enemy stands still."""

from collections.abc import Sequence

from bot.dice.sources import RandomDice
from bot.engine import Order, Plan, Play, Side
from bot.engine.copying import working_copy
from bot.engine.plans import PlanStep
from bot.opponent import Level
from bot.opponent.planner import BestDice, no_whims
from bot.systems.necromunda.attack.shooting import friends_caught
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.features.scoring import Scoring
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    Going,
    Pass,
    Shoot,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.model.steps import Acting, Choosing, Declared
from bot.systems.necromunda.opponent.answers import choose
from bot.systems.necromunda.present.plan_words import group_step, step_for
from bot.systems.necromunda.round import actions
from bot.systems.necromunda.round.activation import choosable
from bot.systems.necromunda.skirmish import board
from bot.systems.necromunda.skirmish.risks import move_forecast

_MOST_STEPS = 4  # two actions, and free ones


def advise(battle: Battle, orders: Sequence[Order]) -> Order:
    return orders[0] if len(orders) == 1 else choose(battle, orders, Level.NORMAL, no_whims())


def risk_keys(ground: Ground, order: Order) -> list[str]:
    """Refuses a move that the rules would."""
    forecast = move_forecast(ground, order)
    return [f"risk:{risk.kind}" for risk in forecast.risks] if forecast else []


def purpose_keys(ground: Ground, fighter: Fighter, move: Going, planned: Point) -> set[str]:
    """Whether a move has its aim, such as a crate, and reaches it. Each key names the spot as planned."""
    found = set()
    for feature in (each for each in ground.features if isinstance(each, Scoring)):
        if any(move.why == feature.why(name) for name, _ in feature.aims(fighter)):
            found |= {"aim", "aim reached" if feature.is_there(fighter, move.to) else "aim"}
    return {f"{purpose}@{planned}" for purpose in found}


def plannable(ground: Ground, acting: Acting) -> list[Order]:
    """All that is on offer, but for a template or a Blast over a friend, and a move that has no spot yet."""
    fighter = ground.battle.fighter(acting.fighter)
    open_ended = [each.order for each in actions.added_actions(ground, acting) if each.action.free_move]

    def catches_a_friend(shot: Shoot) -> bool:
        mark = shot.at or ground.battle.fighter(shot.target or "").at
        return bool(friends_caught(ground, fighter, fighter.profile(shot.arm), mark))

    offered = (order for order in board.on_offer(ground, acting) if order not in open_ended)
    return [order for order in offered if not (isinstance(order, Shoot) and catches_a_friend(order))]


def in_hand(battle: Battle, side: Side) -> Acting | None:
    """The side's activation that is under way, if it has an action left."""
    acting = battle.acting
    return acting if acting and acting.side == side and acting.actions else None


class Rehearsal:
    """Moves are made, so that two fighters never count on one spot. No attack is counted on."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self.battle, self.side = working_copy(battle), side
        self.acting = in_hand(self.battle, side)
        last = next((step for step in reversed(battle.steps) if isinstance(step, Choosing)), None)
        self.among = last.among if last and last.side == side else ()
        if not self.acting and not battle.ready(side):
            self.battle.round += 1
            for fighter in self.battle.on_board():
                fighter.ready = not fighter.sits_out

    def whole_round(self) -> list[Plan]:
        plans = [self.activation(self.acting.fighter)] if self.acting else []
        while self.battle.ready(self.side):
            picked, group = self._choose(), []
            if isinstance(picked, ActivateGroup):
                self.among, group = (picked.leader, *picked.others), [picked]
                picked = self._choose()
            assert isinstance(picked, Activate)
            plan = self.activation(picked.fighter)
            plan.steps[:0] = [group_step(order, plan.piece) for order in group]
            plans.append(plan)
        return plans

    def _choose(self) -> Order:
        step = Choosing(side=self.side, among=self.among)
        if not choosable(self.battle, step):
            step.among = self.among = ()
        self.battle.steps = [step]
        orders = board.on_offer(Ground(self.battle), step)
        return advise(self.battle, [o for o in orders if isinstance(o, Activate | ActivateGroup)])

    def begin(self, id: str) -> list[Order]:
        """Activate it, and return its first orders. One who is Broken or on fire has no say."""
        fighter = self.battle.fighter(id)
        underway = self.acting if self.acting and self.acting.fighter == id else None
        self.battle.steps = [underway or Acting(side=self.side, fighter=id)]
        self.among += tuple(pet.id for pet in self.battle.pets(fighter))
        fighter.ready = False
        if not underway:
            fighter.moved = fighter.blind = False
            if fighter.broken or fighter.burning:
                return [Pass()]
        return self._offers()

    def _offers(self) -> list[Order]:
        acting = self.battle.steps[0]
        assert isinstance(acting, Acting)
        if not acting.actions or not self.battle.fighter(acting.fighter).on_board:
            return [Pass()]
        return plannable(Ground(self.battle), acting)

    def activation(self, id: str, first: Sequence[Order] = ()) -> Plan:
        """It begins with the best of `first`, if there are any."""
        orders, steps, known = self.begin(id), list[PlanStep](), list[str]()
        orders = list(first) or orders
        pinned = [Status.PINNED.value] * (self.battle.fighter(id).status is Status.PINNED)
        while len(steps) < _MOST_STEPS and not isinstance(order := advise(self.battle, orders), Pass):
            ground = Ground(self.battle)
            steps.append(step_for(ground, self.battle.fighter(id), order))
            known += risk_keys(ground, order)
            if isinstance(order, Going):
                known += sorted(purpose_keys(ground, self.battle.fighter(id), order, order.to))
            self.take(order)
            orders = [Pass()] if isinstance(order, TakeCover) else self._offers()
        return Plan(piece=id, round=self.battle.round, steps=steps, known=pinned + known)

    def take(self, order: Order) -> None:
        after = working_copy(self.battle)
        acting, ground = after.steps[0], Ground(after)
        assert isinstance(acting, Acting)
        uncertain = isinstance(order, Shoot) or (isinstance(order, UseAbility) and order.target)
        play = Play(RandomDice(no_whims()) if uncertain else BestDice())
        board.answer(ground, acting, order, play)
        for step in list(after.steps):
            if isinstance(step, Declared):  # as if nobody interrupted
                actions.resume(ground, step, play)
        if not uncertain:
            self.battle = after
        self.battle.steps = [acting]
