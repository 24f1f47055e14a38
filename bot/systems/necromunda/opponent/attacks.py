"""What an attack order should gain, by the rules' own odds."""

from statistics import fmean

from bot.systems.necromunda.attack import shooting_dice
from bot.systems.necromunda.attack.ammunition import may_blow_up
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.forecast import charge_forecast, fight_forecast
from bot.systems.necromunda.attack.odds import Odds, shot_odds
from bot.systems.necromunda.attack.on_board import caught, in_line_of_fire
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.targeting import RangedAttack, Sights
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.orders import Charge, Fight, Shoot
from bot.systems.necromunda.opponent.duels import duel, harm, shot_harm, topple_loss
from bot.systems.necromunda.opponent.outlook import Outlook

_STRAY = 0.5  # a miss hits each fighter in the line of fire on 1 to 3
_OVERHEAT = 0.08  # the share of its bearer that firing an Unstable weapon costs
_SCATTER = 0.1  # the share of a Blast's harm that friends near the mark should expect
_NEAR_A_BLAST = 4


def shot_gain(outlook: Outlook, sights: Sights, order: Shoot) -> float:
    """The sights may be those of a spot that the fighter has yet to move to."""
    shooter, attack = sights.shooter, sights.attack(order)
    handling = shooter.handling(shooter.profile(order.arm))
    if handling.smoke:
        return 0
    if attack.target and handling.reckless:
        victims = sights.at_random(order.arm, attack.facing) or [attack.target]
        gain = fmean(_bullets(outlook, sights, each, (sights.shot(order.arm, each),)) for each in victims)
    elif attack.target and not handling.covers_area:
        gain = _bullets(outlook, sights, attack.target, attack.shots)
    else:
        gain = _area(outlook, sights, attack)
    for _, tested in shooting_dice.checks_to_pick_out(shooter, attack.shots[0]) if attack.target else ():
        gain *= check_chance(shooter, tested)
    if attack.closer:
        cool, shots = check_chance(shooter, "cool"), (sights.shot(order.arm, attack.closer),)
        gain = cool * gain + (1 - cool) * _bullets(outlook, sights, attack.closer, shots)
    return gain - _OVERHEAT * outlook.worth * may_blow_up(shooter, order.arm)


def _hit_gain(outlook: Outlook, shooter: Fighter, arm: ProfileIndex, odds: Odds, victim: Fighter) -> float:
    share = shot_harm(shooter, arm, odds, victim)
    if victim.status is Status.ACTIVE and outlook.weights.drilled:
        share += (odds.hit - odds.out) * topple_loss(outlook.ground, victim)
    return share * outlook.objectives.prize(victim) * (-1 if victim.side == shooter.side else 1)


def _bullets(outlook: Outlook, sights: Sights, target: Fighter, shots: tuple[Shot, ...]) -> float:
    shooter = sights.shooter
    victim = outlook.battle.fighter(shots[0].guard) if shots[0].guard else target
    landing = shots if victim is target else [shot._replace(guard=None, omen=0) for shot in shots]
    odds, arm = shot_odds(shooter, victim, landing), shots[0].arm
    gain = _hit_gain(outlook, shooter, arm, odds, victim)
    stray = (1 - odds.hit) * _STRAY
    for bystander in in_line_of_fire(sights.ground, shooter, target):
        gain += stray * _struck(outlook, shooter, Shot(arm), bystander)
        stray *= 1 - _STRAY
    return gain


def _struck(outlook: Outlook, shooter: Fighter, shot: Shot, victim: Fighter) -> float:
    """The gain if this shot is sure to hit."""
    odds = shot_odds(shooter, victim, [shot])
    return _hit_gain(outlook, shooter, shot.arm, odds, victim) / odds.hit if odds.hit else 0


def _area(outlook: Outlook, sights: Sights, attack: RangedAttack) -> float:
    shooter, shot = sights.shooter, attack.shots[0]
    profile, chance = shooter.profile(shot.arm), shooting_dice.hit_chance(shooter, shot)
    under = caught(sights.ground, shooter, profile, attack.mark)
    friends = sum(fighter.side == shooter.side for fighter, _ in under)
    if friends and friends >= len(under) - friends:
        return 0  # however good the odds, that is no trade that a player would make
    gain = chance * sum(_struck(outlook, shooter, Shot(shot.arm, shelter=c), f) for f, c in under)
    if chance < 1 and attack.target:
        near = (f for f in sights.ground.battle.on_board() if f.gap(attack.target) <= _NEAR_A_BLAST)
        gain += (1 - chance) * _SCATTER * sum(_struck(outlook, shooter, Shot(shot.arm), f) for f in near)
    return gain


def _exchange(outlook: Outlook, target: Fighter, odds: Odds) -> float:
    """Its blows, the Coup de Grace if they fell the target, and the reaction attacks if not."""
    share = harm(odds._replace(out=odds.down), target)
    answer = duel(target, outlook.fighter, Status.ACTIVE).reaction if odds.down < 1 else 0
    return share * outlook.objectives.prize(target) - (1 - odds.down) * answer * outlook.worth


def fight_gain(outlook: Outlook, order: Fight) -> float:
    _, odds = fight_forecast(outlook.ground, outlook.fighter, order)
    return _exchange(outlook, outlook.battle.fighter(order.targets[0]), odds)


def charge_value(outlook: Outlook, order: Charge) -> float:
    """With the worth of the spot where it ends, but not the risks on the way."""
    forecast = charge_forecast(outlook.ground, outlook.fighter, order)
    gain = _exchange(outlook, outlook.battle.fighter(order.target), forecast.odds)
    return forecast.chance_if_unhurt * gain + outlook.standing(forecast.route.end)
