"""Attacks made out of turn."""

from bot.engine import Play
from bot.systems.necromunda.attack import charges, melee, melee_dice
from bot.systems.necromunda.attack.fight import resolve_blows, roll_attacks
from bot.systems.necromunda.attack.forecast import attack_odds, charge_forecast
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.attack.shooting import is_rash
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.attack.targeting import RangedAttack, Sights
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.sight import in_contact, opponents
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Status
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Charge
from bot.systems.necromunda.model.steps import Strike
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows, is_heavy


def best_shot(ground: Ground, shooter: Fighter, target: Fighter | None = None) -> RangedAttack | None:
    """The likeliest to fell the target, or else the nearest enemy. It risks no friend and no explosion."""
    if shooter.blind or allows(shooter, "no shooting"):
        return None
    sights, attacks = Sights(ground, shooter, in_reach=True), []
    sights.aimed = False
    for order in sights.orders(unwieldy=False):
        if order.target is None or (target and order.target != target.id) or is_heavy(shooter, order):
            continue
        attack, profile = sights.attack(order), shooter.profile(order.arm)
        target = attack.target
        if not is_rash(ground, shooter, order, attack.mark) and not shooter.handling(profile).smoke:
            attacks.append(attack)
    return max(attacks, key=lambda attack: attack_odds(shooter, attack).down, default=None)


def fire(ground: Ground, shooter: Fighter, attack: RangedAttack, play: Play) -> None:
    """With no check for target priority."""
    shooter.facing = attack.facing
    resolve_shot(OnBoard(ground), shooter, attack.shots, attack.target or attack.mark, play)


def _strike(ground: Ground, fighter: Fighter, target: Fighter, play: Play) -> None:
    """All at once, since the fighter will not be on its feet to wait for a choice of parries."""
    around, strike = OnBoard(ground), Strike(fighter=fighter.id, targets=(target.id,))
    for _, blows in roll_attacks(around, strike, fighter, [target], play):
        melee_dice.parry_all(fighter, target, blows, play)
        resolve_blows(around, fighter, target, blows, play)


def _alert(attempt: Attempt) -> bool:
    fighter, enemy = attempt.fighter, attempt.target
    return not (fighter.broken or fighter.burning or fighter.blind) and enemy.status in ABLE


def _shot_at(attempt: Attempt) -> RangedAttack | None:
    seen = _alert(attempt) and not attempt.target.is_behind(attempt.fighter)
    return best_shot(attempt.ground, attempt.fighter, attempt.target) if seen else None


def _chance_to_hit(attempt: Attempt) -> float:
    return attack_odds(attempt.fighter, attack).hit if (attack := _shot_at(attempt)) else 0


def _spares_friends(attempt: Attempt) -> float:
    return -1 if attempt.target.status is Status.ENGAGED else 1


def _interrupt(attempt: Attempt) -> None:
    if "Ready" in attempt.effect.when:
        attempt.fighter.ready = False


def _shoot_first(attempt: Attempt, play: Play) -> None:
    if attack := _shot_at(attempt):
        _interrupt(attempt)
        attempt.tell(play, f"fires as {attempt.target.name} begins to act")
        fire(attempt.ground, attempt.fighter, attack, play)


CATALOGUE.offer(
    "shoot first",
    Action(
        _shoot_first,
        "hits",
        target="enemy",
        usable=_shot_at,
        chance=_chance_to_hit,
        worth=_spares_friends,
        at_a_table=False,
    ),
    at.ENEMY_ACTS,
)


def _way_to_the_charger(attempt: Attempt) -> Route | None:
    """One with no risk on it."""
    ground, fighter = attempt.ground, attempt.fighter
    if not _alert(attempt) or allows(fighter, "no moving"):
        return None
    walker = Walker(ground, fighter, charging=True)
    route = charges.route_to(walker, attempt.target)
    return route if route and walker.is_sure(route) else None


def _charge_back(attempt: Attempt, play: Play) -> None:
    if route := _way_to_the_charger(attempt):
        _interrupt(attempt)
        attempt.tell(play, f"answers the charge of {attempt.target.name}")
        charges.charge(attempt.ground, attempt.fighter, Charge(target=attempt.target.id), route, play)


def _on_its_owner(attempt: Attempt) -> bool:
    engaged = opponents(attempt.ground, attempt.target)
    return any(each.id == attempt.fighter.owner for each in engaged) and bool(_way_to_the_charger(attempt))


_CHARGE_BACK = Action(
    _charge_back,
    "reaches it",
    target="enemy",
    inches=6,
    usable=_way_to_the_charger,
    chance=lambda each: charge_forecast(each.ground, each.fighter, Charge(target=each.target.id)).chance,
    at_a_table=False,
)
CATALOGUE.offer("charge back", _CHARGE_BACK, at.ENEMY_ARRIVES)
CATALOGUE.offer("defend its owner", _CHARGE_BACK._replace(inches=99, usable=_on_its_owner), at.ENEMY_ARRIVES)


def _last_attack(attempt: Attempt, play: Play) -> None:
    ground, fighter = attempt.ground, attempt.fighter
    fighter.status = Status.ACTIVE
    if foes := melee.within_reach(ground, fighter):
        attempt.tell(play, "strikes as it falls")
        _strike(ground, fighter, foes[0], play)
    elif not opponents(ground, fighter) and (attack := best_shot(ground, fighter)):
        attempt.tell(play, "fires as it falls")
        fire(ground, fighter, attack, play)
    fighter.status = Status.OUT


CATALOGUE.offer("last attack", Action(_last_attack, "attacks", [Status.OUT], at_a_table=False), at.TAKEN_OUT)


def _strike_from_the_ground(attempt: Attempt, play: Play) -> None:
    attempt.tell(play, "strikes back from the ground")
    _strike(attempt.ground, attempt.fighter, attempt.target, play)


def _still_at_grips(attempt: Attempt) -> bool:
    fighter, enemy = attempt.fighter, attempt.target
    return not fighter.webbed and enemy.status in ABLE and in_contact(attempt.ground, fighter, enemy)


CATALOGUE.offer(
    "strike back",
    Action(
        _strike_from_the_ground,
        "attacks",
        [Status.INJURED],
        "enemy",
        usable=_still_at_grips,
        at_a_table=False,
    ),
    at.STRUCK_DOWN,
)
