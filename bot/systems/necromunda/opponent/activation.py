"""A fighter's next action, judged with the one that would follow it."""

import random
from collections.abc import Sequence
from functools import cached_property
from math import dist, inf

from bot.engine import Order
from bot.systems.necromunda.attack import ammunition
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import (
    Aim,
    Charge,
    Climb,
    CoupDeGrace,
    Crawl,
    Fight,
    Going,
    Reload,
    Retreat,
    Shoot,
    StandUp,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.opponent import attacks
from bot.systems.necromunda.opponent.duels import loss_by, worth
from bot.systems.necromunda.opponent.objectives import Objectives
from bot.systems.necromunda.opponent.outlook import Outlook
from bot.systems.necromunda.round.actions import added_actions, shooting_action
from bot.systems.necromunda.round.attempts import Attempt, attempt_for
from bot.systems.necromunda.round.costs import allows, is_heavy
from bot.systems.necromunda.round.willpower import chance_to_dare
from bot.systems.necromunda.skirmish.board import feature_offers, on_offer
from bot.systems.necromunda.skirmish.risks import move_forecast, risks_of_place

_LEAST_GAIN = 0.015  # a move must gain this much, or the fighter stays where it is
_SAME_SPOT = 1.0  # inches
_LOADED = 0.12  # having a gun to fire next round
_STAND_AND_FIGHT = 0.25  # Engaged, it fights unless that would cost this much more than it gains
_IDLE = 0.1  # the share of its worth that a round stranded wastes
_FURTHER_OFF = 0.25  # how an undrilled fighter rates any target but the nearest
_LUCKY = 1.2  # how much better than it looks a shot may prove, with its strays and falls
_BETTER_GROUND = 0.1  # and how much better a second move's spot may prove
_TARGETS_TRIED = 3  # from a spot that it has yet to move to


class Activation:
    def __init__(self, outlook: Outlook, acting: Acting, orders: Sequence[Order]) -> None:
        self.outlook, self.acting, self.orders = outlook, acting, orders
        self.ground, self.fighter = outlook.ground, outlook.fighter
        self.priorities = outlook.objectives.priorities
        self.first = acting.actions == 2
        for order in orders:
            if isinstance(order, Going) and any(each.is_shortest_way(order) for each in self.priorities):
                outlook.on_the_way(order.to)

    def best(self, rng: random.Random) -> Order:
        return self._best([rng.uniform(0, self.outlook.weights.whim) for _ in self.orders])[1]

    def _best(self, whims: Sequence[float]) -> tuple[float, Order]:
        """Orders are tried from the most promising down, so that most need never be worked out in full."""
        bounds = [self._upper_bound(order) + whim for order, whim in zip(self.orders, whims, strict=True)]
        best, chosen = -inf, self.orders[-1]
        for n in sorted(range(len(bounds)), key=lambda n: -bounds[n]):
            if bounds[n] <= best:
                break
            if (value := self._value(self.orders[n], bounds[n] - whims[n]) + whims[n]) > best:
                best, chosen = value, self.orders[n]
        return best, chosen

    def _upper_bound(self, order: Order) -> float:
        """All that an order is worth or, for a move or a charge, the most, leaving preferences aside."""
        outlook, fighter = self.outlook, self.fighter
        match order:
            case Going() if "aim" in self.acting.used:
                return -inf
            case TakeCover() | Crawl():
                return outlook.lying(order.to) - _LEAST_GAIN
            case Climb():
                return outlook.standing(order.to) - _LEAST_GAIN
            case Going() if self._came_from and dist(order.to, self._came_from) < _SAME_SPOT:
                return -inf
            case Going():
                return self._move_upper_bound(order)
            case Ride():
                return outlook.standing(order.to)
            case Charge():
                target = outlook.battle.fighter(order.target)
                return outlook.objectives.prize(target) + max(outlook.stake, self._stay)
            case Shoot():
                return self._shot_value(order)
            case Aim():
                return self._aim_value()
            case Fight():
                return self._fight_value(order)
            case CoupDeGrace():
                return outlook.objectives.prize(outlook.battle.fighter(order.target)) + self._afterwards
            case Reload():
                return self._reload_value(order)
            case StandUp():
                return outlook.standing(fighter.at) + self.first * self._once_up()
            case UseAbility():
                return self._ability_value(attempt_for(order, added_actions(self.ground, self.acting)))
            case Retreat():
                return -inf  # it costs a free attack, and the enemy can charge again
        return self._stay - outlook.weights.whim / 2

    def _value(self, order: Order, bound: float) -> float:
        if isinstance(order, Charge):
            return self._risked(self.ground, order, attacks.charge_value(self.outlook, order)) - _LEAST_GAIN
        if isinstance(order, Going) and self.first and not isinstance(order, TakeCover | Crawl | Climb):
            return self._move_value(order)
        return self._risked(self.ground, order, bound) if isinstance(order, Going | Ride) else bound

    def _risked(self, ground: Ground, order: Order, value: float, *, onward: bool = False) -> float:
        """Allow for the checks on the way. One who goes `onward` does not stop where this move ends."""
        found = move_forecast(ground, order)
        # One who is stranded is as good as lost already.
        lost = self._stay if self._stranded else min(value, self._stay, 0) - self.outlook.worth
        if isinstance(order, Going):
            start = ground.battle.fighter(self.fighter.id).at
            value += sum(each.preference(start, order.to) for each in self.priorities)
        for risk in found.risks if found else ():
            if risk.when != "later" and not (onward and risk.when == "stopping"):
                partly = risk.height or risk.kind == "trap"
                failed = min(value, self._stay - loss_by(risk) * self.outlook.worth) if partly else lost
                value += risk.chance * (failed - value)
        return value

    @cached_property
    def _came_from(self) -> Point | None:
        """Where it stood before its first action, if that was a move. Going back would waste both."""
        moves = [
            trace
            for trace in self.outlook.battle.traces
            if trace.kind == "move" and trace.points[-1] == self.fighter.at
        ]
        return moves[-1].points[0] if moves and self.acting.used == ["move"] else None

    @cached_property
    def _stranded(self) -> bool:
        return self.first and any(each.strands(self.fighter, self.orders) for each in self.priorities)

    @cached_property
    def _stay(self) -> float:
        outlook, fighter = self.outlook, self.fighter
        value = outlook.lying(fighter.at) if fighter.prone else outlook.standing(fighter.at)
        for risk in risks_of_place(outlook.battle, fighter, outlook.battle.place(fighter), moved=False):
            if risk.when == "stopping":
                value += risk.chance * (min(value, 0) - outlook.worth - value)
        return value - _IDLE * self._stranded * outlook.worth

    @cached_property
    def _afterwards(self) -> float:
        """Where it can end up, once it has spent this action on the spot."""
        if not self.first:
            return self._stay
        outlook = self.outlook
        ends = [
            outlook.lying(order.to) if isinstance(order, TakeCover) else outlook.standing(order.to)
            for order in self.orders
            if isinstance(order, Going) and not isinstance(order, Crawl | Climb) and order.why != "jump"
            if outlook.objectives.is_walk(self.fighter.at, order.to)
        ]
        return max([self._stay, *(end - _LEAST_GAIN for end in ends)])

    def _ability_value(self, attempt: Attempt) -> float:
        """What its action says that it is worth, and then the best that the fighter could go on to do."""
        target, cost = attempt.target, {"Free": 0, "Double": 2}.get(attempt.cost, 1)
        stake = worth(target) if target.side == self.fighter.side else self.outlook.objectives.prize(target)
        gain = attempt.chance * attempt.action.worth(attempt) * stake - _LEAST_GAIN
        if attempt.action.free_move:
            return gain + self._free_move_value(attempt.action.free_move(attempt), self.acting.actions - cost)
        changed = self.fighter.model_copy()
        if target is self.fighter and not attempt.action.outcome:  # it only takes on a state
            gains.gain(changed, *attempt.ability.gives)
        elif cost:
            return gain + (self._stay if cost == 2 else self._afterwards)
        left = {
            "actions": self.acting.actions - cost,
            "used": self.acting.used + [attempt.ability.name] * bool(cost),
        }
        there, acting = self.ground.with_stand_in(changed), self.acting.model_copy(update=left)
        there.battle.steps = [acting]
        orders = (
            [o for o in on_offer(there, acting) if not isinstance(o, UseAbility)] if acting.actions else []
        )
        after = Activation(
            Outlook(there, Objectives(there.battle), changed, self.outlook.weights), acting, orders
        )
        return gain + (after._best([0] * len(orders))[0] if orders else after._stay)

    def _free_move_value(self, step: Stepping, actions_left: int) -> float:
        """That of the spot which it would go on to pick, as for any other move."""
        outlook, there = self.outlook, self.ground.with_stand_in(self.fighter)
        there.battle.steps = [self.acting, step]
        moves = (order for order in on_offer(there, step) if isinstance(order, Going))
        move = max(moves, key=lambda order: outlook.standing(order.to), default=None)
        if move is None or outlook.standing(move.to) <= outlook.standing(self.fighter.at):
            return -inf
        then = max(self._shot_after(move), self._coup(move.to)) if actions_left else 0
        return self._risked(there, move, outlook.standing(move.to) + then)

    def _fight_value(self, order: Fight) -> float:
        bonus = _STAND_AND_FIGHT * (self.fighter.status is Status.ENGAGED)
        return self._stay + self._dares(order) * attacks.fight_gain(self.outlook, order) + bonus

    def _dares(self, order: Order) -> float:
        return chance_to_dare(self.ground.battle, self.fighter, order)

    @cached_property
    def _sights(self) -> Sights:
        return Sights(self.ground, self.fighter)

    def _shot_value(self, order: Shoot) -> float:
        gain = self._dares(order) * attacks.shot_gain(self.outlook, self._sights, order)
        if gain <= 0:
            return -inf
        if not self.outlook.weights.drilled and order.target != self._nearest_target:
            gain *= _FURTHER_OFF
        if self.first and allows(self.fighter, "Shoot is Simple") and not is_heavy(self.fighter, order):
            return gain + max(self._afterwards, self._stay + gain)
        whole_activation = shooting_action(self._sights, order) != "shoot"
        return gain + (self._stay if whole_activation else self._afterwards)

    @cached_property
    def _nearest_target(self) -> str | None:
        return next((order.target for order in self.orders if isinstance(order, Shoot)), None)

    def _aim_value(self) -> float:
        if not self.outlook.weights.drilled:
            return -inf
        sights = Sights(self.ground, self.fighter)
        sights.aimed = True
        gain = self._best_shot(sights)
        return self._stay + gain if gain > _LEAST_GAIN else -inf

    def _best_shot(self, sights: Sights) -> float:
        rivals = {rival.fighter.id: rival for rival in self.outlook.rivals}
        likely = sorted(
            sights.targets,
            key=lambda e: -rivals[e.id].prize * rivals[e.id].ours.fire(sights.range(e), sights.cover[e.id]),
        )
        ids = [enemy.id for enemy in likely[:_TARGETS_TRIED]]
        shots = (o for o in sights.orders(unwieldy=False) if o.target in ids and not o.spread)
        return max([0, *(attacks.shot_gain(self.outlook, sights, order) for order in shots)])

    def _reload_value(self, order: Reload) -> float:
        fighter = self.fighter
        arm = ammunition.reloadable(fighter, order.weapon)
        chance = ammunition.reload_chance(fighter, arm) if arm else 0
        spare = any(profile.ranged for _, profile in fighter.arms())
        return self._afterwards + chance * _LOADED * (1 if spare else 3)

    def _once_up(self) -> float:
        outlook, at = self.outlook, self.fighter.at
        near = outlook.objectives.distance(at) < self.fighter.card.stats.movement
        stride = outlook.stake - outlook.footing(at) if near else 0
        return max(outlook.best_shot(at, moved=True), stride, _LEAST_GAIN)

    def _move_upper_bound(self, order: Going) -> float:
        outlook = self.outlook
        value = outlook.standing(order.to) - _LEAST_GAIN
        if not self.first:
            return value
        then = max(_LUCKY * self._shot_after(order), self._coup(order.to))
        run = outlook.stake - outlook.footing(order.to) + _BETTER_GROUND if self._runs_on(order) else 0
        return value + max(then, run)

    def _shot_after(self, order: Going) -> float:
        """The undrilled do not move for a better shot."""
        return self.outlook.best_shot(order.to, moved=True) if self.outlook.weights.drilled else 0

    def _runs_on(self, order: Going) -> bool:
        return any(each.leads_on(self.fighter, order) for each in self.priorities)

    def _coup(self, spot: Point) -> float:
        helpless = (v for v in self.outlook.views(spot) if v.rival.fighter.status is Status.INJURED)
        return max((view.rival.prize for view in helpless if view.inches <= 1), default=0)

    def _move_value(self, order: Going) -> float:
        outlook = self.outlook
        moved = self.fighter.model_copy(update={"at": order.to})
        there = self._supposing(moved)
        then = self._coup(order.to)
        if self._shot_after(order):
            then = max(then, self._best_shot(Sights(there, moved)))
        value = self._risked(self.ground, order, outlook.standing(order.to) + then)
        if self._runs_on(order) and (onward := self._second_move(there)) is not None:
            value = max(value, self._risked(self.ground, order, onward, onward=True))
        return value - _LEAST_GAIN

    def _supposing(self, moved: Fighter) -> Ground:
        there = self.ground.with_stand_in(moved)
        there.battle.steps = [self.acting.model_copy(update={"actions": 1, "used": ["move"]})]
        return there

    def _second_move(self, there: Ground) -> float | None:
        acting = there.battle.acting
        assert acting
        footholds = {foothold.at for foothold in there.footholds()}
        moves = [o for o in feature_offers(there, acting) if isinstance(o, Going) and o.to not in footholds]
        return max(
            (self._risked(there, move, self.outlook.standing(move.to)) for move in moves),
            default=None,
        )
