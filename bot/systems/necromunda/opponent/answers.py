"""An answer to whichever question is in hand."""

import random
from collections.abc import Sequence

from bot.engine import Order
from bot.opponent import Level
from bot.systems.necromunda.attack import melee_dice
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.orders import CoupDeGrace, Going, Parry, Pass
from bot.systems.necromunda.model.steps import (
    Acting,
    Bottling,
    Choosing,
    Deploying,
    Offering,
    Parrying,
    Stepping,
)
from bot.systems.necromunda.opponent.activation import Activation
from bot.systems.necromunda.opponent.objectives import Objectives
from bot.systems.necromunda.opponent.outlook import Outlook
from bot.systems.necromunda.opponent.turn_order import who_acts
from bot.systems.necromunda.opponent.weights import WEIGHTS
from bot.systems.necromunda.round.triggers import is_likely, still_open
from bot.systems.necromunda.skirmish.orders import Deploy, SetUp, SwapHalves


def choose(battle: Battle, orders: Sequence[Order], level: Level, rng: random.Random) -> Order:
    ground, step, weights = Ground(battle), battle.steps[-1], WEIGHTS[level]
    match step:
        case Deploying() if step.infiltrator:
            fighter = battle.fighter(step.infiltrator)
            outlook = Outlook(ground, Objectives(battle), fighter, weights)
            return max(orders, key=lambda o: outlook.standing(o.to if isinstance(o, SetUp) else fighter.at))
        case Offering():
            return _offer(ground, step)
        case Deploying() if SwapHalves() in orders and battle.southern != step.side:
            return SwapHalves()  # the roll-off then decides who is south, so no side keeps one half's quirks
        case Deploying():
            return Deploy()  # as the crew stands: in the centre, in what cover there is
        case Choosing():
            return who_acts(ground, orders, weights, rng)
        case Acting() | Stepping():
            outlook = Outlook(ground, Objectives(battle), battle.fighter(step.fighter), weights)
            if isinstance(step, Acting):
                return Activation(outlook, step, orders).best(rng)
            return max(orders, key=lambda order: _step_value(outlook, order))
        case Parrying():
            return _parry(battle, orders)
        case Bottling():
            return Pass()  # roll for it
    # Reaction attacks and help with a Recovery cost nothing, and the best is offered first.
    return orders[0]


def _offer(ground: Ground, step: Offering) -> Order:
    best = max(still_open(ground, step), key=lambda attempt: attempt.chance * attempt.action.worth(attempt))
    wanted = is_likely(best) if step.others else best.action.worth(best) > 0
    return best.order if wanted else Pass()


def _step_value(outlook: Outlook, order: Order) -> float:
    if isinstance(order, Going):
        return outlook.standing(order.to)
    finished = outlook.battle.fighter(order.target) if isinstance(order, CoupDeGrace) else None
    return outlook.standing(outlook.fighter.at) + (outlook.objectives.prize(finished) if finished else 0)


def _parry(battle: Battle, orders: Sequence[Order]) -> Order:
    landing = battle.landing
    attacker = battle.fighter(landing.fighter)
    parries = (order for order in orders if isinstance(order, Parry))
    return max(parries, key=lambda parry: melee_dice.danger(attacker, landing.blows[parry.blow].arm))
