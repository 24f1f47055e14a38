"""The special rules of the houses' pets that need code."""

from bot.engine import Play
from bot.systems.necromunda.attack import charges, melee
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import check, check_chance
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.movement import travel
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import ON_BOARD, Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import Charge
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.round import pets
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows, spend


def _owner(attempt: Attempt) -> Fighter:
    return attempt.ground.battle.fighter(attempt.fighter.owner)


def _is_a_free_pet(attempt: Attempt) -> bool:
    """On the board, and able to go where it likes."""
    pet = attempt.fighter
    held = pet.broken or pet.burning or allows(pet, "no moving")
    return bool(pet.owner) and not held and not attempt.ground.battle.on_table


def _owner_calls(attempt: Attempt, play: Play, outcomes: tuple[str, str]) -> bool:
    why = f"calls to {attempt.fighter.name} ({attempt.ability.name})"
    return check(_owner(attempt), "willpower", play, RULE, why, outcomes)


def _prey(attempt: Attempt) -> tuple[Fighter, Route] | None:
    """The closest enemy, if a charge could reach it."""
    pet, battle = attempt.fighter, attempt.ground.battle
    if not _is_a_free_pet(attempt) or not battle.acting or battle.acting.actions < 2:
        return None
    enemy = min(battle.enemies(pet), key=pet.gap, default=None)
    route = enemy and charges.route_to(Walker(attempt.ground, pet, charging=True), enemy)
    return (enemy, route) if enemy and route else None


def _bate(attempt: Attempt, play: Play) -> None:
    battle, prey = attempt.ground.battle, _prey(attempt)
    if prey and battle.acting and not _owner_calls(attempt, play, ("holds it back", "loses control")):
        spend(battle, battle.acting, "charge", 2)
        charges.charge(attempt.ground, attempt.fighter, Charge(target=prey[0].id), prey[1], play)


CATALOGUE.offer("bate", Action(_bate, "stays in hand", usable=_prey, at_a_table=False), at.ACTIVATION_STARTS)


def _can_be_recalled(attempt: Attempt) -> bool:
    return _is_a_free_pet(attempt) and _owner(attempt).status in (Status.ACTIVE, Status.PINNED)


def _rake_away(attempt: Attempt, play: Play) -> None:
    pet = attempt.fighter
    if not _owner_calls(attempt, play, ("is heeded", "is not heeded")):
        return
    if pet.status is Status.ENGAGED:
        melee.retreat(attempt.ground, pet, play)
    else:
        walker = Walker(attempt.ground, pet)
        travel(walker, walker.approach(_owner(attempt).at, walker.movement), play, "returns")


_RECALL = Action(
    _rake_away,
    "a free Retreat",
    [Status.ENGAGED],
    usable=_can_be_recalled,
    chance=lambda attempt: check_chance(_owner(attempt), "willpower"),
    worth=lambda attempt: 0.2 if pets.strays(attempt.ground.battle, attempt.fighter) else -0.1,
    at_a_table=False,
)
CATALOGUE.offer("rake away", _RECALL, at.ACTIVATION_ENDS)
CATALOGUE.offer(
    "return",
    _RECALL._replace(
        outcome="a free move to its owner",
        statuses=[Status.ACTIVE],
        usable=lambda each: _can_be_recalled(each) and pets.strays(each.ground.battle, each.fighter),
    ),
    at.ACTIVATION_ENDS,
)


def _discharge(attempt: Attempt, play: Play) -> None:
    pet, battle, reach = attempt.fighter, attempt.ground.battle, play.d6()
    victims = [enemy for enemy in battle.enemies(pet) if pet.gap(enemy) <= reach + TOLERANCE]
    names = ", ".join(each.name for each in victims) or "nobody"
    attempt.tell(play, f'rolls {reach}" for its shock, which hits {names}', f"shocks {names}")
    hit = Hit(1, abilities=pet.known.held(attempt.ability.gives))
    for victim in victims:
        was = victim.status
        follow_up(attempt.ground, victim, was, play, pet, take_hits(victim, [hit], play, pin=True))


CATALOGUE.offer("discharge", Action(_discharge, "", ON_BOARD, at_a_table=False), at.OWNER_IS_OUT)
