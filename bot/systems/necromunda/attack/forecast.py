"""The odds of an attack order, as the board stands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.systems.necromunda.attack import charges, shooting_dice
from bot.systems.necromunda.attack.checks import Characteristic, at_least, check_chance
from bot.systems.necromunda.attack.falls import jump_chance
from bot.systems.necromunda.attack.fight import describe
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.odds import Odds, fight_odds, hazard_odds, shot_odds
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.attack.targeting import RangedAttack
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.model.fighter import Fighter, Loadout, Status
from bot.systems.necromunda.model.moments import CHECK, HIT
from bot.systems.necromunda.model.next_roll import use_declared
from bot.systems.necromunda.model.orders import Charge, Fight
from bot.systems.necromunda.model.steps import Strike


class ChargeForecast(NamedTuple):
    route: Route
    chance: float  # of getting to strike the target, or to finish it off
    chance_if_unhurt: float  # the same, if it survives any jumps, leaps and dangerous ground
    odds: Odds  # once it does
    instead: Fighter | None  # another enemy whom some roll would make it fight
    weapons: Loadout = ()  # that it would strike with


def attack_odds(shooter: Fighter, attack: RangedAttack) -> Odds:
    """If the shot is taken: a failed target priority check is not counted."""
    if attack.target is None:
        return Odds(shooting_dice.hit_chance(shooter, attack.shots[0]), 0, 0)
    return shot_odds(shooter, attack.target, attack.shots)


def charge_forecast(ground: Ground, fighter: Fighter, order: Charge) -> ChargeForecast:
    """Each face of the D3 is played out as the rules would, since terrain can make any of them count."""
    target, route = ground.battle.fighter(order.target), charges.plot_charge(ground, fighter, order)
    strike = charges.strike_for(fighter, target, order, charges.unseen(ground, fighter, target))
    walker, runs = Walker(ground, fighter), charges.runs(ground, fighter, route)
    chance, unhurt, instead = 0.0, 0.0, None
    weapons: Loadout = ()
    strikes: list[tuple[float, Odds]] = []
    for run, faces in Counter(runs).items():
        end = charges.rehearse(ground, fighter, target, run)
        if not end.gets_target:
            instead = instead or end.foe
            continue
        share = faces / len(runs) * _passes(end.charger, "willpower", bool(charges.daunting(target)))
        unhurt += share
        for _, jump in walker.jumps(run):
            share *= jump_chance(end.charger, jump.drop)
            _use_modifiers(end.charger)
        share *= _passes(end.charger, "initiative", _checks_on(walker, run))
        share *= _past_the_traps(ground, fighter, run)
        chance += share
        weapons, odds = _blows_at(end, strike)
        strikes.append((share, odds))
    return ChargeForecast(route, chance, unhurt, _average(strikes), instead, weapons)


def _past_the_traps(ground: Ground, fighter: Fighter, run: Route) -> float:
    """One that goes off stops it, unless its hit neither Pins nor injures."""
    chance = 1.0
    for trap in markers.traps_on(ground.battle, fighter, run):
        hit = markers.hit_of(ground.battle, trap)
        stays_up = hit.effects(HIT, fighter.abilities).grants("no Pinning")
        chance *= 1 - at_least(markers.GOES_OFF) * (hazard_odds(fighter, hit).down if stays_up else 1)
    return chance


def _checks_on(walker: Walker, run: Route) -> int:
    """One for each leap that takes a check, and one for all the dangerous ground."""
    legs = list(walker.legs(run))
    return sum(bool(leap and leap.checked) for _, _, leap in legs) + any(leg.dangerous for _, leg, _ in legs)


def _passes(stand_in: Fighter, characteristic: Characteristic, checks: int) -> float:
    """The chance of passing them all."""
    chance = 1.0
    for _ in range(checks):
        chance *= check_chance(stand_in, characteristic)
        _use_modifiers(stand_in)
    return chance


def _use_modifiers(stand_in: Fighter) -> None:
    """The first check uses up the referee's modifier, or a declared one."""
    stand_in.use_referees_modifier()
    use_declared(stand_in, CHECK)


def _blows_at(end: charges.ChargeEnd, strike: Strike) -> tuple[Loadout, Odds]:
    if end.target.status is Status.INJURED:
        return (), Odds(1, 1, 1, 1)
    (attack,) = describe(OnBoard(end.ground), strike, end.charger, [end.target])
    return attack.weapons, fight_odds(end.charger, end.target, attack)


def _average(cases: Sequence[tuple[float, Odds]]) -> Odds:
    whole = sum(share for share, _ in cases) or 1
    return Odds(*(sum(share / whole * odds[n] for share, odds in cases) for n in range(len(Odds._fields))))


def fight_forecast(
    ground: Ground, fighter: Fighter, order: Fight, *, reaction: bool = False
) -> tuple[MeleeAttack, Odds]:
    """Against the first target, as if it took every die."""
    targets = [ground.battle.fighter(id) for id in order.targets]
    strike = Strike(fighter=fighter.id, targets=order.targets, weapons=order.weapons, reaction=reaction)
    attack = describe(OnBoard(ground), strike, fighter, targets)[0]
    return attack, fight_odds(fighter, targets[0], attack)
