"""The Charge action."""

from math import dist
from typing import NamedTuple

from bot.engine import Play, Story
from bot.refusal import Refusal
from bot.systems.necromunda.attack import melee, melee_dice
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.fight import check_weapons
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import travel
from bot.systems.necromunda.board.paths import CLEARANCE, Daring, Route, Walker
from bot.systems.necromunda.board.sight import barricades, covers, opponents, work_out_engagements
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, ahead, bearing, gap_between, inches, rounded
from bot.systems.necromunda.model.moments import CHARGED, CHARGING
from bot.systems.necromunda.model.orders import Charge
from bot.systems.necromunda.model.round_moments import ENEMY_ARRIVES
from bot.systems.necromunda.model.steps import FighterTask, Stepping, Strike
from bot.wording import bracketed

_D3 = (1, 2, 3)
_TURNS = (0, *(sign * turn for turn in range(30, 180, 30) for sign in (1, -1)), 180)


class ChargeEnd(NamedTuple):
    """The end of one run, played out on copies of the fighters."""

    ground: Ground
    charger: Fighter
    target: Fighter
    foe: Fighter | None  # whom it must fight

    @property
    def gets_target(self) -> bool:
        """With its attacks, or with the Coup de Grace."""
        victims = [self.foe] if self.foe else melee.helpless(self.ground, self.charger)
        return any(victim is self.target for victim in victims)


def _way_into_contact(walker: Walker, target: Fighter, limit: float) -> Route | None:
    """The shortest way into contact, for a walker who is charging."""
    fighter = walker.fighter
    contact = fighter.radius + target.radius + TOLERANCE
    climb = max(0, target.floor - fighter.floor)  # a jump down costs nothing
    if gap_between(fighter.at, target.at, fighter.radius + target.radius, climb) - 1 > limit:
        return None
    back = bearing(target.at, fighter.at)
    spots = [ahead(target.at, back + turn, contact) for turn in _TURNS]
    for piece in barricades(walker.ground, target):
        thin = int(piece.size[1] < piece.size[0])
        far = list(target.at)
        outwards = 1 if far[thin] < piece.at[thin] else -1
        far[thin] = piece.at[thin] + outwards * (piece.size[thin] / 2 + fighter.radius + TOLERANCE)
        if piece.bounds[1 - thin] <= far[1 - thin] <= piece.bounds[3 - thin]:
            spots.append(rounded(*far))
    spots = [spot for spot in spots if walker.on_a_level(spot, target.at)]
    spots = sorted(filter(walker.can_stop, spots), key=lambda spot: dist(spot, fighter.at))
    best = None
    for most in (Daring.STEPS, Daring.LEAPS):
        for spot in spots:
            best = walker.route(spot, best.cost - 0.1 if best else limit, most) or best
        if best:
            break
    return best


def _length(fighter: Fighter, d3: int) -> int:
    if not fighter.has(CHARGING):
        return fighter.card.stats.movement + d3
    effects = fighter.abilities.at(CHARGING)
    return max(0, effects.number("Movement", fighter.card.stats.movement)) + effects.number("D3", d3)


def route_to(walker: Walker, target: Fighter) -> Route | None:
    """For a charging walker; None if even the best roll would come to nothing."""
    fighter = walker.fighter
    longest = _length(fighter, max(_D3))
    injured = target.status is Status.INJURED
    slack = melee.COUP_REACH if injured else melee_dice.reach(fighter)
    route = _way_into_contact(walker, target, longest + slack)
    if route is None or (route.cost <= longest + TOLERANCE and not injured):
        return route
    ends = (rehearse(walker.ground, fighter, target, run) for run in runs(walker.ground, fighter, route))
    return route if any(end.foe or end.gets_target for end in ends) else None


def plot_charge(ground: Ground, fighter: Fighter, order: Charge) -> Route:
    target, walker = ground.battle.present(order.target), Walker(ground, fighter, charging=True)
    if target.side == fighter.side:
        raise Refusal(f"{target.name} is a friend. Choose an enemy.", "N-charge")
    check_weapons(fighter, order.weapons, melee_dice.loadouts(fighter))
    if route := route_to(walker, target):
        return route
    most = _length(fighter, max(_D3))
    if (far := _way_into_contact(walker, target, 200)) and far.cost > most:
        raise Refusal(
            f"{target.name} is {inches(far.cost)} away by the shortest route, and the best charge is "
            f"{inches(most)}: {inches(far.cost - most)} short.",
            "N-charge",
        )
    raise Refusal(f"{fighter.name} has no way into contact with {target.name}.", "N-charge")


def daunting(target: Fighter) -> str | None:
    """The ability for which a charge on it takes a Willpower check."""
    return target.abilities.at(CHARGED).grants("Willpower check")


def unseen(ground: Ground, fighter: Fighter, target: Fighter) -> Modifiers:
    return (("charged blind", -1),) if covers(ground, fighter, [target])[0] is Cover.BLOCKED else ()


def _run_for(walker: Walker, route: Route, d3: int) -> Route:
    """The whole route, or as much of it as this roll allows. The walker must not be a charging one."""
    length = _length(walker.fighter, d3)
    if route.cost <= length + TOLERANCE:
        return route
    # Backing off from an enemy goes in coarse steps, and a Versatile weapon may need the exact inch.
    exact = [min(length, route.cost - CLEARANCE + TOLERANCE)] if melee_dice.reach(walker.fighter) else []
    tries = (walker.along(route.points[1:], each, Daring.LEAPS, route.bold) for each in (length, *exact))
    return max(tries, key=lambda run: run.cost)


def runs(ground: Ground, fighter: Fighter, route: Route) -> list[Route]:
    """How far it gets with each face of the D3."""
    walker = Walker(ground, fighter)
    return [_run_for(walker, route, d3) for d3 in _D3]


def _pull_up(ground: Ground, fighter: Fighter, target: Fighter) -> Fighter | None:
    """End the run. Returns whom it must fight: the target if it can, or else an enemy that it touches."""
    fighter.face(target)
    work_out_engagements(ground)
    touching = opponents(ground, fighter)
    if any(enemy is target for enemy in (*touching, *melee.within_reach(ground, fighter))):
        return target
    return touching[0] if touching else None


def rehearse(ground: Ground, fighter: Fighter, target: Fighter, run: Route) -> ChargeEnd:
    after = ground.supposing([each.model_copy() for each in ground.battle.fighters])
    charger, quarry = after.battle.fighter(fighter.id), after.battle.fighter(target.id)
    charger.at = run.end
    return ChargeEnd(after, charger, quarry, _pull_up(after, charger, quarry))


def strike_for(fighter: Fighter, foe: Fighter, order: Charge, modifiers: Modifiers) -> Strike:
    return Strike(
        fighter=fighter.id, targets=(foe.id,), weapons=order.weapons, charging=True, modifiers=modifiers
    )


def charge(ground: Ground, fighter: Fighter, order: Charge, route: Route, play: Play) -> None:
    battle, target = ground.battle, ground.battle.fighter(order.target)
    fear = daunting(target)
    why, outcomes = f"faces the {fear} {target.name}", ("goes on", "loses the activation")
    if fear and not check(fighter, "willpower", play, "N-charge", why, outcomes):
        return
    modifiers, movement, d3 = unseen(ground, fighter, target), fighter.card.stats.movement, play.d3()
    names = fighter.abilities.at(CHARGING).names
    slowed = f', which makes {_length(fighter, d3)}"{bracketed(names)}' if names else ""
    run = _run_for(walker := Walker(ground, fighter), route, d3)
    play.tell(
        "N-charge",
        f'{fighter.name} charges {target.name}, {inches(route.cost)} away: Movement {movement}" + D3 '
        f"rolls {d3}{slowed}: {'contact' if run is route else 'short of contact'}.",
        side=fighter.side,
        story=Story.act(fighter.name, f"charges {target.name}{'' if run is route else ' but falls short'}"),
    )
    if not travel(walker, run, play, "runs"):
        return
    if foe := _pull_up(ground, fighter, target):
        melee.fight(ground, strike_for(fighter, foe, order, modifiers))
    elif victims := tuple(enemy.id for enemy in melee.helpless(ground, fighter)):
        battle.push(Stepping(side=fighter.side, fighter=fighter.id, inches=0, victims=victims))
    if battle.has(ENEMY_ARRIVES):
        battle.push(FighterTask(name="arrived", fighter=fighter.id))
