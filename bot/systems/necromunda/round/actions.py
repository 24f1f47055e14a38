"""Checking an action and carrying it out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import dist
from typing import NamedTuple

from bot.engine import Order, Play, Story
from bot.refusal import Refusal
from bot.systems.necromunda.attack import ammunition, charges, melee, shooting
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.fight import check_weapons, weapon_choices
from bot.systems.necromunda.attack.on_board import OnBoard, facing_for
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import changes_level, face_nearest, plot, travel
from bot.systems.necromunda.board.paths import Daring, Route, Walker
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, compass, inches
from bot.systems.necromunda.model.orders import (
    Aim,
    Charge,
    Climb,
    CoupDeGrace,
    Crawl,
    Face,
    Fight,
    Going,
    Move,
    Pass,
    Reload,
    Retreat,
    Shoot,
    StandUp,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.model.round_moments import ACTING, ACTION, BY_A_MARKER, ENEMY_ACTS
from bot.systems.necromunda.model.steps import Acting, Declared, Intended, Stepping, Strike
from bot.systems.necromunda.round import willpower
from bot.systems.necromunda.round.attempts import Attempt, attempt_for, attempts, perform
from bot.systems.necromunda.round.costs import (
    ACTIONS,
    DOUBLE,
    HEAVY_SHOT,
    affords,
    allows,
    is_heavy,
    require,
    spend,
    too_heavy,
)
from bot.systems.necromunda.round.triggers import triggers

_ADDED_COSTS = {"Free": 0, "Simple": 1, "Basic": 1, "Double": 2}
_ACTION_OF: dict[type[Going], str] = {Crawl: "crawl", TakeCover: "take cover", Climb: "climb"}
_VERBS = {"move": "moves", "climb": "moves", "crawl": "crawls"}


def action_of(order: Going) -> str:
    return _ACTION_OF.get(type(order), "move")


def allowance(walker: Walker, step: Acting | Stepping, action: str) -> tuple[float, Daring]:
    """How far it may go, and what it may dare. Only a Move action may leap."""
    if isinstance(step, Stepping):
        return step.inches, Daring.DRY
    if action == "move":
        return walker.movement, Daring.LEAPS
    if action == "climb":
        return walker.both_moves, Daring.DRY
    return walker.fighter.card.stats.movement / 2, Daring.DRY


def plot_move(walker: Walker, step: Acting | Stepping, order: Going) -> Route:
    action = action_of(order)
    if isinstance(step, Acting):
        require(step, walker.fighter, action)
    elif action != "move":
        raise Refusal(f'{walker.fighter.name} may only make a free move of {step.inches}" now.', "N-actions")
    route = plot(walker, order.to, *allowance(walker, step, action))
    if action == "climb" and not changes_level(walker, route):
        raise Refusal("That spot is on the same level. Go there with a Move.", "N-climb")
    return route


def move_or_climb(walker: Walker, step: Acting | Stepping, to: Point, facing: float | None = None) -> Going:
    """For a typed spot: a Move, unless only both actions together can climb there."""
    move, climb = Move(to=to, facing=facing), Climb(to=to, facing=facing)
    for order in (move, climb) if walker.ground.field.raised else ():
        with suppress(Refusal):
            plot_move(walker, step, order)
            return order
    return move


def go(walker: Walker, order: Going, route: Route, play: Play) -> None:
    fighter = walker.fighter
    ducks = "takes cover, moving" if route.cost else "takes cover"
    travel(walker, route, play, _VERBS.get(action_of(order), ducks))
    if order.facing is not None:
        fighter.facing = order.facing % 360
    if isinstance(order, TakeCover) and fighter.standing:
        fighter.status = Status.PINNED
        follow_up(walker.ground, fighter, Status.ACTIVE, play)


def shooting_action(sights: Sights, order: Shoot) -> str:
    if sights.blind:
        return "fire blind"
    used = (sights.handling[arm] for arm in (order.arm, order.second) if arm in sights.handling)
    return "shoot an Unwieldy weapon" if any(each.double_action for each in used) else "shoot"


def added_actions(ground: Ground, acting: Acting) -> list[Attempt]:
    """Those that its abilities give the fighter, and that it can take now. A Free way to one comes first."""
    found: dict[tuple[str, str], Attempt] = {}
    fighter = ground.battle.fighter(acting.fighter)
    on_markers = attempts(ground, fighter, BY_A_MARKER) if ground.battle.markers else ()
    for attempt in (*attempts(ground, fighter, ACTION), *on_markers):
        if affords(acting, attempt):
            found.setdefault((attempt.ability.name, attempt.target.id), attempt)
    return list(found.values())


def act(ground: Ground, acting: Acting, order: Order, play: Play) -> None:
    battle = ground.battle
    fighter = battle.fighter(acting.fighter)
    if isinstance(order, Pass):
        if not acting.used and not acting.tried:
            story = Story.act(fighter.name, "holds still", together="hold still")
            play.tell("N-actions", f"{fighter.name} does nothing.", side=fighter.side, story=story)
        acting.actions, acting.passed = 0, True
    elif isinstance(order, Face):
        _face(acting, fighter, order.facing % 360, play)
    else:
        checked = _checked(ground, acting, fighter, order)
        if checked.cost and battle.has(ENEMY_ACTS):
            charge = isinstance(order, Charge)
            if watching := triggers(ground, battle.enemies(fighter), ENEMY_ACTS, fighter, charge=charge):
                # A scenario's own kinds of move are kept as plain ones.
                plain = Move(**order.model_dump(exclude={"kind"})) if _is_a_move(order) else order
                declared = Declared.model_validate(
                    {"fighter": fighter.id, "prone": fighter.prone, "order": plain}
                )
                battle.push(*watching, declared)
                return
        _take(ground, acting, fighter, order, checked, play)


def _is_a_move(order: Order) -> bool:
    return isinstance(order, Going) and action_of(order) == "move"


def resume(ground: Ground, declared: Declared, play: Play) -> None:
    """After the enemy has had its chance to interrupt."""
    fighter, acting = ground.battle.fighter(declared.fighter), ground.battle.acting
    if not acting or not acting.actions or not fighter.on_board:
        return
    if fighter.prone and not declared.prone:
        acting.actions = 0
        story = Story.effect(fighter.name, "is stopped before it can act")
        play.tell("N-actions", f"{story.who} {story.did}.", side=fighter.side, story=story)
        return
    try:
        checked = _checked(ground, acting, fighter, declared.order)
    except Refusal as refusal:
        play.tell("N-actions", f"{fighter.name} must choose again. {refusal}", side=fighter.side)
    else:
        _take(ground, acting, fighter, declared.order, checked, play)


def follow_on(ground: Ground, intended: Intended, play: Play) -> None:
    """The action chosen with a move. If the move went wrong, any action left is the player's to choose."""
    fighter, acting = ground.battle.fighter(intended.fighter), ground.battle.acting
    if not acting or acting.fighter != fighter.id or not acting.actions or not fighter.on_board:
        return
    if fighter.status is not Status.ACTIVE:
        why = f"It is {fighter.status}."
    elif dist(fighter.at, intended.at) > TOLERANCE:
        why = "Its move was cut short."
    else:
        try:
            _checked(ground, acting, fighter, intended.order)
        except Refusal as refusal:
            why = str(refusal)
        else:
            act(ground, acting, intended.order, play)
            return
    stops = "holds fire" if isinstance(intended.order, Shoot) else "goes no further"
    story = Story.act(fighter.name, stops)
    play.tell("N-actions", f"{fighter.name} {stops}. {why}", side=fighter.side, story=story)


class _Checked(NamedTuple):
    """An action that the rules allow, and that has not yet changed anything."""

    action: str
    cost: int
    carry_out: Callable[[Play], object]


def _checked(ground: Ground, acting: Acting, fighter: Fighter, order: Order) -> _Checked:
    def taking(action: str, carry_out: Callable[[Play], object]) -> _Checked:
        require(acting, fighter, action)
        return _Checked(action, 2 if ACTIONS[action][0] is DOUBLE else 1, carry_out)

    match order:
        case Going():
            walker = Walker(ground, fighter)
            return taking(action_of(order), partial(go, walker, order, plot_move(walker, acting, order)))
        case Charge():
            require(acting, fighter, "charge")
            route = charges.plot_charge(ground, fighter, order)
            return taking("charge", partial(charges.charge, ground, fighter, order, route))
        case Shoot():
            sights = Sights(ground, fighter)
            require(acting, fighter, action := shooting_action(sights, order))
            attack = sights.attack(shooting.halves(sights, order)[0] if order.second_target else order)
            if too_heavy(acting, fighter, order):
                raise Refusal("An Unwieldy weapon cannot be fired in such a hurry.", "N-actions")
            if order.second and (ability := allows(fighter, "no two Sidearms")):
                raise Refusal(f"{fighter.name} cannot fire two Sidearms now: {ability}.", "N-actions")
            if fighter.challenger and order.target == fighter.challenger:
                attack = attack._replace(closer=None)
            shoot = shooting.shoot_at_two if order.second_target else shooting.shoot
            return taking(action, partial(shoot, sights, order, attack))
        case Aim():
            text, story = f"{fighter.name} aims: +1 to hit.", Story.act(fighter.name, "aims")
            return taking("aim", lambda play: play.tell("N-actions", text, side=fighter.side, story=story))
        case Reload():
            if not (arm := ammunition.reloadable(fighter, order.weapon)):
                raise Refusal("That weapon is loaded already, or cannot be reloaded.", "N-reload")
            return taking("reload", partial(ammunition.reload, fighter, arm))
        case CoupDeGrace():
            victim = victim_of(ground, fighter, order)
            return taking("give the Coup de Grace", partial(melee.coup_de_grace, ground, fighter, victim))
        case Fight():
            require(acting, fighter, "fight")
            strike = strike_of(ground, fighter, order, reaction=False)
            return taking("fight", lambda play: melee.fight(ground, strike))
        case Retreat():
            return taking("retreat", partial(melee.retreat, ground, fighter))
        case StandUp():
            return taking("stand up", partial(_stand_up, ground, fighter))
        case UseAbility():
            attempt = attempt_for(order, added_actions(ground, acting))
            return _Checked(order.ability, _ADDED_COSTS[attempt.cost], partial(perform, attempt))
    raise Refusal(f"{fighter.name} is acting. Choose one of its actions, or end the activation.")


def _take(
    ground: Ground, acting: Acting, fighter: Fighter, order: Order, checked: _Checked, play: Play
) -> None:
    if checked.cost:
        spend(ground.battle, acting, checked.action, checked.cost)
    if isinstance(order, UseAbility):
        acting.tried.append(order.ability)
    elif isinstance(order, Going):
        acting.may_turn = True
        if order.then:
            then = order.then if isinstance(order.then, Shoot) else Move(to=order.then)
            ground.battle.push(Intended(fighter=fighter.id, at=order.to, order=then))
    elif isinstance(order, Shoot):
        acting.may_turn = False
        if fighter.has(ACTING) and is_heavy(fighter, order):
            acting.used.append(HEAVY_SHOT)
    if willpower.dares(ground.battle, acting, fighter, order, play):
        checked.carry_out(play)


def _stand_up(ground: Ground, fighter: Fighter, play: Play) -> None:
    fighter.status = Status.ACTIVE
    face_nearest(ground, fighter)
    play.tell(
        "N-actions",
        f"{fighter.name} stands up.",
        side=fighter.side,
        story=Story.act(fighter.name, "stands up"),
    )


def _face(acting: Acting, fighter: Fighter, facing: float, play: Play) -> None:
    if fighter.status is not Status.ACTIVE or not acting.may_turn:
        raise Refusal("Only an Active fighter turns for free, as it activates or after it moves.", "N-sight")
    fighter.facing = facing
    turn = f"turns to face {compass(facing)}"
    play.tell(
        "N-sight",
        f"{fighter.name} {turn}.",
        side=fighter.side,
        story=Story.act(fighter.name, turn, minor=True),
    )


def victim_of(ground: Ground, fighter: Fighter, order: CoupDeGrace) -> Fighter:
    victim = ground.battle.present(order.target)
    if victim.side == fighter.side or victim.status is not Status.INJURED:
        raise Refusal(f"{victim.name} is not a Seriously Injured enemy.", "N-coup")
    if (excess := fighter.gap(victim) - melee.COUP_REACH) > TOLERANCE:
        raise Refusal(f'{victim.name} must be within 1", and is {inches(excess)} too far away.', "N-coup")
    if ability := melee.spared(ground, victim):
        raise Refusal(f"{victim.name} cannot be given the Coup de Grace: {ability}.", "N-coup")
    return victim


def strike_of(ground: Ground, fighter: Fighter, order: Fight, *, reaction: bool) -> Strike:
    targets = [ground.battle.present(id) for id in dict.fromkeys(order.targets)]
    reachable = [enemy.id for enemy in melee.within_reach(ground, fighter)]
    for target in targets:
        if target.id not in reachable:
            text = f"{fighter.name} is not engaged with {target.name}, {inches(fighter.gap(target))} away."
            raise Refusal(text, "N-fight")
    if facing_for(fighter, targets) is None:
        raise Refusal("Those enemies do not fit in one vision arc. Choose fewer.", "N-fight")
    check_weapons(
        fighter, order.weapons, weapon_choices(OnBoard(ground), fighter, targets, reaction=reaction)
    )
    ids = tuple(target.id for target in targets)
    return Strike(fighter=fighter.id, targets=ids, weapons=order.weapons, reaction=reaction)
