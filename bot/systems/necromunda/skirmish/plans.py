"""Queued orders: an activation described by its intent, and carried out when its turn comes.

A queued order never jumps, leaps, rides or crosses dangerous ground, and a queued move never ends where this
round's End phase could bring a fall: those risks are put to the player.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.engine import Intent, Order, Plan
from bot.refusal import Refusal
from bot.systems.necromunda.attack.ammunition import reloadable
from bot.systems.necromunda.attack.charges import route_to
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.forecast import attack_odds
from bot.systems.necromunda.attack.melee import helpless, within_reach
from bot.systems.necromunda.attack.shooting import is_rash
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board import suggestions
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.sight import covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import (
    Activate,
    Aim,
    Charge,
    CoupDeGrace,
    Fight,
    Move,
    Pass,
    Reload,
    Shoot,
    StandUp,
    TakeCover,
)
from bot.systems.necromunda.model.steps import Acting, Choosing, Offering, Stepping
from bot.systems.necromunda.round.actions import added_actions, shooting_action
from bot.systems.necromunda.round.activation import choosable
from bot.systems.necromunda.round.costs import allows, may, shots_allowed
from bot.systems.necromunda.round.triggers import still_open
from bot.systems.necromunda.skirmish.risks import fall_chance

_GENERAL = {
    "shoot": "Aim and shoot the best target",
    "cover+shoot": "Move into cover, then shoot",
    "cover": "Take cover",
    "charge": "Charge or fight the nearest enemy",
    "away": "Run from the nearest enemy",
    "hold": "Stay put (stand up and reload if need be)",
}
_AIMED = {"shoot": "Shoot", "charge": "Charge or fight"}


def intents(battle: Battle, piece: str) -> Sequence[Intent]:
    fighter = battle.fighter(piece)
    if battle.on_table or battle.result or not fighter.on_board:
        return ()
    armed = any(weapon.ranged for weapon in fighter.card.weapons)
    enemies = sorted(battle.enemies(fighter), key=fighter.gap)
    aimed = {f"{key}:{enemy.id}": f"{verb} {enemy.name}" for key, verb in _AIMED.items() for enemy in enemies}
    goals: dict[str, str] = {}
    for key, words in filter(None, (feature.goal(fighter) for feature in battle.features)):
        goals |= {f"{key}+shoot": f"Move for {words}, then shoot", key: f"Run for {words}"}
    labels = goals | _GENERAL | aimed
    return [Intent(key, label) for key, label in labels.items() if armed or "shoot" not in key]


def is_due(battle: Battle, plan: Plan) -> bool:
    """A plan for a fighter who is gone is due too, so that it is dropped and its owner told."""
    step = battle.steps[-1] if battle.steps else None
    fighter = next((each for each in battle.fighters if each.id == plan.piece), None)
    if isinstance(step, Acting):
        return step.fighter == plan.piece and not step.used
    if not isinstance(step, Choosing) or fighter is None or fighter.side != step.side:
        return False
    return not fighter.on_board or any(each is fighter for each in choosable(battle, step))


def _decline(battle: Battle, orders: Sequence[Order]) -> Order:
    return orders[-1]


def follow(
    battle: Battle, plan: Plan, advise: Callable[[Battle, Sequence[Order]], Order] = _decline
) -> Iterator[Order]:
    """`advise` chooses whether to use an ability. The last order that it is shown uses none."""
    fighter, round = battle.present(plan.piece), battle.round
    fresh = Acting(side=fighter.side, fighter=fighter.id)
    wishes = [key for key in (plan.first, plan.otherwise) if key]
    intent = next((key for key in wishes if _Follower(battle, fighter, fresh, key).next_order()), None)
    if intent is None and not (fighter.broken or fighter.burning):
        raise Refusal(f"{fighter.name} {_why_not(battle, fighter, plan.first)}.")
    if isinstance(battle.steps[-1], Choosing):
        yield Activate(fighter=fighter.id)
    while not battle.result and battle.round == round:
        step = battle.steps[-1]
        if isinstance(step, Acting) and step.fighter == fighter.id:
            order = _Follower(battle, fighter, step, intent or "hold").next_order() or Pass()
            free = [each.order for each in added_actions(Ground(battle), step) if each.cost == "Free"]
            yield advise(battle, [*free, order])
        elif isinstance(step, Stepping) and step.fighter == fighter.id:
            yield CoupDeGrace(target=step.victims[0]) if step.victims else Pass()
        elif isinstance(step, Offering) and step.fighter == fighter.id:
            yield advise(battle, [*(each.order for each in still_open(Ground(battle), step)), Pass()])
        else:
            return


def _why_not(battle: Battle, fighter: Fighter, intent: str) -> str:
    verb, _, target = intent.partition(":")
    if fighter.status is Status.INJURED or (fighter.status is Status.ENGAGED and verb != "charge"):
        return f"is {fighter.status}"
    if verb == "shoot":
        return f"has no safe shot at {target or 'anyone'} within range and sight"
    if verb == "charge":
        return "is Pinned" if fighter.prone else f"cannot reach {target or 'any enemy'} with a charge"
    if verb.startswith("cover") and fighter.status is Status.ACTIVE:
        cover = (
            "is in cover already" if _is_in_cover(Ground(battle), fighter) else "has no cover within reach"
        )
        return cover + (
            ", and has no safe shot from there" if "shoot" in verb else ", but cannot lie down safely"
        )
    return "has no way there that is free of risk" + ", and no safe shot" * ("shoot" in verb)


def _is_in_cover(ground: Ground, fighter: Fighter) -> bool:
    """From the nearest enemy."""
    threats = ground.battle.threats(fighter)
    if not threats:
        return False
    spots = Walker(ground, fighter).area.cover_spots
    at_a_spot = any(spot.at == fighter.at and spot.hides_from(threats[0].at) for spot in spots)
    return at_a_spot or Cover.NONE < covers(ground, threats[0], [fighter])[0] < Cover.BLOCKED


class _Follower:
    """Finds the next order of an intent, or None if there is nothing that serves it."""

    def __init__(self, battle: Battle, fighter: Fighter, acting: Acting, intent: str) -> None:
        self.ground, self.fighter, self.acting = Ground(battle), fighter, acting
        self.verb, _, self.target = intent.partition(":")
        goal = self.verb.removesuffix("+shoot")
        goals = ((each, each.goal(fighter)) for each in self.ground.features)
        self.goal = next((each for each, found in goals if found and found[0] == goal), None)

    def next_order(self) -> Order | None:
        fighter, acting = self.fighter, self.acting
        if self.verb == "cover" and fighter.prone:
            return Pass()
        if may(acting, fighter, "stand up"):
            return self._rise()
        match self.verb:
            case "hold":
                return self._reload() or Pass()
            case "shoot":
                return self._shoot() or (None if self.target else self._reload())
            case "charge":
                return self._charge()
            case "cover":
                return self._take_cover()
            case verb if verb.endswith("+shoot"):
                first = None if acting.used else self._move()
                return first or self._shoot() or self._move() or self._reload() or self._arrived()
        return self._move() or self._arrived()

    def _rise(self) -> Order | None:
        """Stand up, if what is meant to follow would then be possible."""
        risen = self.fighter.model_copy(update={"status": Status.ACTIVE})
        after = self.acting.model_copy(update={"actions": self.acting.actions - 1, "used": ["stand up"]})
        follower = _Follower(
            self.ground.with_stand_in(risen).battle, risen, after, f"{self.verb}:{self.target}"
        )
        return StandUp() if not self.acting.used and follower.next_order() else None

    def _arrived(self) -> Order | None:
        there = self.goal and self.goal.arrived(self.fighter)
        return Pass() if there and self.fighter.status is Status.ACTIVE else None

    def _reload(self) -> Order | None:
        weapons = (weapon for weapon in self.fighter.empty if reloadable(self.fighter, weapon))
        weapon = next(weapons, None) if may(self.acting, self.fighter, "reload") else None
        return None if weapon is None else Reload(weapon=weapon)

    def _shoot(self) -> Order | None:
        fighter = self.fighter
        if not may(self.acting, fighter, "shoot"):
            return None
        sights = Sights(self.ground, fighter)
        scored = []
        for order in shots_allowed(self.acting, sights):
            if order.target and self.target in ("", order.target) and self._is_safe(order):
                attack = sights.attack(order)
                nerve = check_chance(fighter, "cool") if attack.closer else 1
                scored.append((nerve * attack_odds(fighter, attack).down, order))
        if not scored:
            return None
        best = max(scored, key=lambda entry: entry[0])[1]
        aims = (
            self.acting.actions == 2
            and may(self.acting, fighter, "aim")
            and not allows(fighter, "Shoot is Simple")
        )
        return Aim() if aims and shooting_action(sights, best) == "shoot" else best

    def _is_safe(self, order: Shoot) -> bool:
        profile, mark = self.fighter.profile(order.arm), self.ground.battle.fighter(order.target or "").at
        return not self.fighter.handling(profile).smoke and not is_rash(
            self.ground, self.fighter, order, mark
        )

    def _charge(self) -> Order | None:
        ground, fighter = self.ground, self.fighter
        if may(self.acting, fighter, "fight"):
            for enemy in within_reach(ground, fighter):
                if self.target in ("", enemy.id):
                    return Fight(targets=(enemy.id,))
        if may(self.acting, fighter, "give the Coup de Grace"):
            for enemy in helpless(ground, fighter):
                if self.target in ("", enemy.id):
                    return CoupDeGrace(target=enemy.id)
        if may(self.acting, fighter, "charge"):
            walker = Walker(ground, fighter, charging=True)
            for enemy in sorted(ground.battle.enemies(fighter), key=fighter.gap):
                if self.target in ("", enemy.id) and _is_riskless(walker, route_to(walker, enemy)):
                    return Charge(target=enemy.id)
        return None

    def _take_cover(self) -> Order | None:
        fighter, ground = self.fighter, self.ground
        walker = Walker(ground, fighter)
        if not may(self.acting, fighter, "take cover") or fighter.at in walker.footholds:
            return None
        if self.acting.actions == 2 and (move := self._move()):
            return move
        spots = [route.end for route in self._cover(walker, fighter.card.stats.movement / 2)]
        spots = [*filter(self._is_clear, spots), fighter.at]
        safe = [spot for spot in spots if not ground.ledge_at(spot, fighter.radius)]
        return TakeCover(to=safe[0]) if safe else None

    def _cover(self, walker: Walker, budget: float) -> list[Route]:
        """No routes if it is in cover already."""
        threats = self.ground.battle.threats(self.fighter)
        if not threats or _is_in_cover(self.ground, self.fighter):
            return []
        routes = (route for _, route in suggestions.into_cover(walker, budget, threats[0].at))
        return [route for route in routes if _is_riskless(walker, route)]

    def _move(self) -> Order | None:
        fighter, battle = self.fighter, self.ground.battle
        if not may(self.acting, fighter, "move"):
            return None
        walker = Walker(self.ground, fighter)
        budget = walker.movement
        routes: Iterable[Route]
        if goal := self.goal:
            routes = (goal.head_for(walker, length) for length in range(budget, 0, -1))
        elif self.verb.startswith("cover"):
            routes = self._cover(walker, budget)
        else:
            routes = [suggestions.away(walker, enemy, budget)[1] for enemy in battle.threats(fighter)[:1]]
        ends = (route.end for route in routes if route.cost >= 0.5 and self._is_clear(route.end))
        return next((Move(to=end) for end in ends if _is_riskless(walker, walker.route(end, budget))), None)

    def _is_clear(self, spot: Point) -> bool:
        return not fall_chance(self.ground.battle, self.fighter.model_copy(update={"at": spot}))


def _is_riskless(walker: Walker, route: Route | None) -> bool:
    return route is not None and walker.is_sure(route)
