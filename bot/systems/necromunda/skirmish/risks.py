"""What a move risks, and the odds of the next End phase."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine import Order
from bot.systems.necromunda.attack import charges
from bot.systems.necromunda.attack.checks import at_least, check_chance
from bot.systems.necromunda.attack.falls import jump_chance, ledge_chance
from bot.systems.necromunda.attack.odds import hazard_odds
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.board.features import Ride, Risk
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import STEP
from bot.systems.necromunda.board.movement import beneath
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Charge, Going, TakeCover
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.round import actions


class MoveForecast(NamedTuple):
    route: Route
    risks: tuple[Risk, ...]


def slip_chance(fighter: Fighter) -> float:
    """That it fails an Initiative check to keep from falling."""
    return 1 - check_chance(fighter, "initiative", occasion="fall")


def fall_chance(battle: Battle, fighter: Fighter) -> float:
    """That it falls in this round's End phase, if it stays where it is."""
    return max((feature.fall_chance(fighter) for feature in battle.features), default=0)


def risks_of_place(battle: Battle, fighter: Fighter, place: str, *, moved: bool) -> list[Risk]:
    return [risk for feature in battle.features for risk in feature.risks(fighter, place, moved=moved)]


def _risks_at(ground: Ground, fighter: Fighter, spot: Point, *, moved: bool) -> list[Risk]:
    battle = ground.battle
    risks = risks_of_place(battle, fighter, battle.place_at(spot, fighter.radius), moved=moved)
    if ledge := ground.ledge(spot, fighter.radius):
        height = _fall_height(ground, ground.field.floor_at(spot), ledge.below) if ledge.below else 0
        if height or not fighter.card.boat:
            chance = 1 - ledge_chance(fighter, ledge.railed)
            risks.append(Risk("edge" if height else "ledge", chance, "prone", height))
    return risks


def _fall_height(ground: Ground, top: float, below: Point, bottom: float | None = None) -> float:
    """0 if it would come down in the water."""
    bottom = ground.field.floor_at(below) if bottom is None else bottom
    return 0 if ground.field.wet(below) else max(STEP, top - bottom)


def topple_risk(ground: Ground, fighter: Fighter, spot: Point | None = None) -> Risk | None:
    """Of going Prone, where it is or on this spot."""
    risks = (
        risk for risk in _risks_at(ground, fighter, spot or fighter.at, moved=False) if risk.when == "prone"
    )
    return max(risks, key=lambda risk: risk.chance, default=None)


def topple_chance(ground: Ground, fighter: Fighter, spot: Point | None = None) -> float:
    """That going Prone, where it is or on this spot, makes it fall."""
    return risk.chance if (risk := topple_risk(ground, fighter, spot)) else 0


def move_forecast(ground: Ground, order: Order, walker: Walker | None = None) -> MoveForecast | None:
    """For an order that moves the fighter in hand, whose walker may be given. Refuses as the rules would."""
    battle, step = ground.battle, ground.battle.steps[-1]
    if not isinstance(step, Acting | Stepping) or not isinstance(order, Going | Charge | Ride):
        return None
    fighter = battle.fighter(step.fighter)
    walker = walker or Walker(ground, fighter)
    if isinstance(order, Ride):
        route = next(filter(None, (feature.plot_ride(walker, order) for feature in ground.features)))
        carried = risks_of_place(battle, fighter, battle.place(fighter), moved=True)
        return MoveForecast(route, tuple(risk for risk in carried if risk.when != "prone"))
    if isinstance(order, Charge):
        route = charges.plot_charge(ground, fighter, order)
        runs = charges.runs(ground, fighter, route)  # a low roll leaves it short
    else:
        runs = [route := actions.plot_move(walker, step, order)]
    risks = (risk for run in runs for risk in _risks(ground, walker, run, isinstance(order, TakeCover)))
    return MoveForecast(route, tuple(risks if len(runs) == 1 else dict.fromkeys(risks)))


def _risks(ground: Ground, walker: Walker, route: Route, ducking: bool) -> Iterator[Risk]:
    fighter, legs = walker.fighter, list(walker.legs(route))
    for end, jump in walker.jumps(route):
        height = _fall_height(ground, jump.edge.before, beneath(jump, end, fighter.radius), jump.edge.after)
        yield Risk(jump.means, 1 - jump_chance(fighter, jump.drop), height=height)
    yield from (Risk("leap", slip_chance(fighter)) for _, _, leap in legs if leap and leap.checked)
    if any(leg.dangerous for _, leg, _ in legs):
        yield Risk("dangerous", slip_chance(fighter))
    for trap in markers.traps_on(ground.battle, fighter, route):
        harm = hazard_odds(fighter, markers.hit_of(ground.battle, trap)).down
        yield Risk("trap", at_least(markers.GOES_OFF), harm=harm)
    there = _risks_at(ground, fighter, route.end, moved=bool(legs))
    yield from sorted((r for r in there if ducking or r.when != "prone"), key=lambda r: r.when == "later")
