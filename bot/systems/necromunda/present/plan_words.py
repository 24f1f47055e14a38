"""The steps of a plan, in words and as lines on the board."""

from bot.engine import Order
from bot.engine.plans import PlanStep
from bot.systems.necromunda.attack.shooting import either_may_blow_up
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import coordinates, inches
from bot.systems.necromunda.model.orders import (
    ActivateGroup,
    Charge,
    CoupDeGrace,
    Crawl,
    Fight,
    Going,
    Reload,
    Shoot,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.present import moves
from bot.systems.necromunda.present.words import WARNING, risk_in_brief
from bot.systems.necromunda.skirmish.risks import move_forecast


def target_of(order: Order) -> str | None:
    if isinstance(order, Fight):
        return order.targets[0]
    return order.target if isinstance(order, Shoot | Charge | CoupDeGrace | UseAbility) else None


def group_step(order: ActivateGroup, first: str) -> PlanStep:
    others = " and ".join(id for id in (order.leader, *order.others) if id != first)
    return PlanStep(
        order=order.model_dump(mode="json"), words=f"act as a group with {others}", brief=f"with {others}"
    )


def step_for(ground: Ground, fighter: Fighter, order: Order, *, named: bool = False) -> PlanStep:
    """For the fighter in hand. A shot is at the best target, unless its target is to be `named`."""
    battle, forecast = ground.battle, move_forecast(ground, order)
    any_target = isinstance(order, Shoot) and not named
    words, brief = _words(ground, fighter, order), ""
    if isinstance(order, Shoot):
        mark = order.target or coordinates(order.at or fighter.at)
        words = f"shoot the best target (now {mark})" if any_target else f"shoot {mark}"
        brief = f"shoot {mark}"
    elif forecast and forecast.route.cost and not isinstance(order, Charge):
        words += f" ({inches(forecast.route.cost)})"
        brief = "take cover" if isinstance(order, TakeCover) else words.split()[0]
    risks = [risk_in_brief(battle, fighter, risk) for risk in forecast.risks] if forecast else []
    if isinstance(order, Shoot) and either_may_blow_up(fighter, order):
        risks.append("the gun may blow up")
    target, warning = target_of(order), f" [{WARNING} {'; '.join(dict.fromkeys(risks))}]" if risks else ""
    path = forecast.route.points if forecast else (fighter.at, battle.fighter(target).at) if target else ()
    return PlanStep(
        order=order.model_dump(mode="json", exclude_defaults=True) | {"kind": order.kind},
        words=words + warning,
        brief=brief and brief + warning,
        any_target=any_target,
        path=tuple((point[0], point[1]) for point in path),
        attack=not forecast and bool(target),
    )


def _words(ground: Ground, fighter: Fighter, order: Order) -> str:
    match order:
        case Going() | Ride():
            text = moves.intent(ground, fighter, order)
            has_verb = isinstance(order, TakeCover | Crawl | Ride) or text.startswith(
                ("Leap", "Climb", "Jump")
            )
            verb = "" if has_verb else "move to " if text.startswith("High ground") else "move "
            return verb + text[0].lower() + text[1:]
        case Shoot():
            return "shoot"
        case Charge():
            return f"charge {order.target}"
        case Fight():
            return f"fight {' and '.join(order.targets)}"
        case CoupDeGrace():
            return f"finish off {order.target}"
        case Reload():
            return f"reload the {fighter.card.weapons[order.weapon].label}"
        case UseAbility():
            return f"use {order.ability}" + (f" on {order.target}" if order.target else "")
    return order.kind.replace("_", " ")
