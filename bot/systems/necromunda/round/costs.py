"""What each action costs, and who may take it."""

from collections.abc import Iterator

from bot.refusal import Refusal
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.handling import handling_of
from bot.systems.necromunda.model.orders import Shoot
from bot.systems.necromunda.model.round_moments import ACTING
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.attempts import Attempt

SIMPLE, BASIC, DOUBLE = "Simple", "Basic", "Double"
ACTIONS: dict[str, tuple[str, tuple[Status, ...]]] = {
    "move": (SIMPLE, (Status.ACTIVE,)),
    "climb": (DOUBLE, (Status.ACTIVE,)),
    "charge": (DOUBLE, (Status.ACTIVE,)),
    "shoot": (BASIC, (Status.ACTIVE,)),
    "shoot an Unwieldy weapon": (DOUBLE, (Status.ACTIVE,)),
    "aim": (BASIC, (Status.ACTIVE,)),
    "take cover": (BASIC, (Status.ACTIVE,)),
    "give the Coup de Grace": (SIMPLE, (Status.ACTIVE,)),
    "reload": (SIMPLE, (Status.ACTIVE, Status.PINNED)),
    "fight": (BASIC, (Status.ENGAGED, Status.ACTIVE)),  # Active only with a Versatile weapon
    "retreat": (BASIC, (Status.ENGAGED,)),
    "stand up": (BASIC, (Status.PINNED,)),
    "fire blind": (DOUBLE, (Status.PINNED,)),
    "crawl": (DOUBLE, (Status.PINNED, Status.INJURED)),
}
_SHOTS = ("shoot", "shoot an Unwieldy weapon")
_MADE_SIMPLE = {"shoot": "Shoot is Simple", "fight": "Fight is Simple"}
_FORBIDDEN_BY = {
    "no moving": ("move", "climb", "charge", "take cover", "crawl", "retreat"),
    "no shooting": ("shoot", "shoot an Unwieldy weapon", "fire blind", "aim"),
    "no Aim": ("aim",),
    "no Take Cover": ("take cover",),
    "only a move": tuple(action for action in ACTIONS if action != "move"),
    "only a shot": tuple(action for action in ACTIONS if action != "shoot"),
}
HEAVY_SHOT = "heavy shot"  # among the actions used: one with an Unwieldy weapon, however well it is carried


def allows(fighter: Fighter, switch: str, acting: Acting | None = None) -> str | None:
    """The ability, if any, that turns on this switch of the moment "acting"."""
    if not fighter.has(ACTING):
        return None
    return fighter.abilities.at(ACTING, first_action=acting and not acting.used).grants(switch)


def _forbidden(acting: Acting, fighter: Fighter, action: str) -> str | None:
    found = (allows(fighter, switch, acting) for switch, barred in _FORBIDDEN_BY.items() if action in barred)
    barred = next(filter(None, found), None)
    if barred or action in _SHOTS:
        return barred
    return _kept_for_a_shot(acting, fighter, ACTIONS[action][0])


def _kept_for_a_shot(acting: Acting, fighter: Fighter, cost: str) -> str | None:
    """The ability, if any, by which it may not spend the last of its actions on anything else."""
    last = cost != "Free" and (cost == DOUBLE or acting.actions < 2)
    due = last and fighter.status is Status.ACTIVE and not set(_SHOTS) & set(acting.used)
    return allows(fighter, "keeps an action to shoot") if due else None


def may(acting: Acting, fighter: Fighter, action: str) -> bool:
    cost, statuses = ACTIONS[action]
    if fighter.status not in statuses:
        return False
    if fighter.has(ACTING):
        if _forbidden(acting, fighter, action):
            return False
        if action in _MADE_SIMPLE and HEAVY_SHOT not in acting.used and allows(fighter, _MADE_SIMPLE[action]):
            cost = SIMPLE
    return acting.actions == 2 if cost is DOUBLE else cost is SIMPLE or action not in acting.used


def require(acting: Acting, fighter: Fighter, action: str) -> None:
    cost, statuses = ACTIONS[action]
    if fighter.status not in statuses:
        raise Refusal(f"{fighter.name} is {fighter.status}, and so cannot {action}.", "N-actions")
    if fighter.has(ACTING) and (ability := _forbidden(acting, fighter, action)):
        raise Refusal(f"{fighter.name} cannot {action} now: {ability}.", "N-actions")
    if not may(acting, fighter, action):
        why = "takes both actions, and 1 is left" if cost is DOUBLE else "is allowed once in an activation"
        raise Refusal(f"To {action} is a {cost} action: it {why}.", "N-actions")


def spend(battle: Battle, acting: Acting, action: str, cost: int) -> None:
    if not acting.used:
        battle.begin_traces(acting.side)
    acting.actions -= cost
    acting.used.append(action)


def affords(acting: Acting, attempt: Attempt) -> bool:
    """An action that an ability adds. Only a Simple one can be repeated."""
    fighter, cost = attempt.fighter, attempt.cost
    if allows(fighter, "only a move", acting) or allows(fighter, "only a shot", acting):
        return False
    if _kept_for_a_shot(acting, fighter, cost):
        return False
    if "first thing" in attempt.effect.grant and acting.used:
        return False
    return (
        acting.actions == 2 if cost == DOUBLE else cost == SIMPLE or attempt.ability.name not in acting.tried
    )


def is_heavy(fighter: Fighter, order: Shoot) -> bool:
    """Whether the weapon itself is Unwieldy, whatever lets this fighter fire it in one action."""
    return handling_of(fighter.known, fighter.profile(order.arm).ability_names()).double_action


def too_heavy(acting: Acting, fighter: Fighter, order: Shoot) -> bool:
    """No skill gives an Unwieldy weapon a second shot, or one on the run."""
    hurried = "shoot" in acting.used or allows(fighter, "only a shot", acting)
    return bool(hurried) and is_heavy(fighter, order)


def shots_allowed(acting: Acting, sights: Sights) -> Iterator[Shoot]:
    shots = sights.orders(unwieldy=acting.actions == 2)
    if not sights.shooter.has(ACTING):
        return shots
    one_gun = allows(sights.shooter, "no two Sidearms")
    return (s for s in shots if not (one_gun and s.second) and not too_heavy(acting, sights.shooter, s))
