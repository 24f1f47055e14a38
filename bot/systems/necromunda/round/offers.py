"""The orders on offer for each question."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.engine import Order
from bot.systems.necromunda.attack import ammunition, charges, melee
from bot.systems.necromunda.attack.fight import weapon_choices
from bot.systems.necromunda.attack.on_board import OnBoard, facing_for
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board import high_ground, suggestions
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.fighter import Fighter, Loadout
from bot.systems.necromunda.model.geometry import TOLERANCE, Point
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    Aim,
    Assist,
    BottleOut,
    Charge,
    Climb,
    CoupDeGrace,
    Crawl,
    Fight,
    Going,
    Move,
    Parry,
    Pass,
    Reload,
    Retreat,
    StandUp,
    TakeCover,
    Withdraw,
)
from bot.systems.necromunda.model.steps import (
    Acting,
    Assisting,
    Bottling,
    Choosing,
    Offering,
    Parrying,
    Question,
    Reacting,
    Stepping,
)
from bot.systems.necromunda.round import actions, end_phase
from bot.systems.necromunda.round.activation import choosable, followers, most_followers
from bot.systems.necromunda.round.costs import may, shots_allowed
from bot.systems.necromunda.round.sequence import parriable
from bot.systems.necromunda.round.triggers import still_open

_APPROACHES = 3


def offers(ground: Ground, step: Question, taken: Sequence[Point] = ()) -> Iterator[Order]:
    """`taken` are spots that the scenario already offers a move to."""
    yield from moves(ground, step, taken)
    yield from all_but_moves(ground, step)


def all_but_moves(ground: Ground, step: Question) -> Iterator[Order]:
    battle = ground.battle
    match step:
        case Choosing():
            yield from _choices(ground, step)
            return
        case Acting():
            yield from _actions(ground, step, battle.fighter(step.fighter))
        case Offering():
            yield from (attempt.order for attempt in still_open(ground, step))
        case Stepping():
            yield from (CoupDeGrace(target=id) for id in step.victims if battle.fighter(id).on_board)
        case Reacting():
            yield from _fights(
                ground, battle.fighter(step.fighter), [battle.fighter(step.target)], reaction=True
            )
        case Parrying():
            yield from (Parry(blow=position) for position in parriable(battle, step))
        case Assisting():
            yield from (Assist(helper=f.id) for f in end_phase.helpers(ground, battle.fighter(step.fighter)))
        case Bottling():
            yield BottleOut(side=step.side)
    yield Pass()


def _choices(ground: Ground, step: Choosing) -> Iterator[Order]:
    ready = choosable(ground.battle, step)
    yield from (Activate(fighter=fighter.id) for fighter in ready)
    if step.among:
        return
    for leader in ready:
        if ids := [friend.id for friend in followers(ground.battle, leader)]:
            for size in range(1, most_followers(leader) + 1):
                yield from (
                    ActivateGroup(leader=leader.id, others=group) for group in combinations(ids, size)
                )
    if end_phase.can_withdraw(ground, step.side):
        yield Withdraw(side=step.side)


def _moves(
    walker: Walker,
    kind: type[Move | TakeCover | Crawl],
    budget: float,
    approaches: int,
    taken: Sequence[Point] = (),
) -> Iterator[Going]:
    if budget:
        found = suggestions.distinct(suggestions.usual(walker, budget, approaches), [walker.start, *taken])
        yield from (kind(to=route.end, why=why) for why, route in found)


def _with_levels(
    walker: Walker,
    step: Acting | Stepping,
    budgets: Sequence[int],
    approaches: int,
    taken: Sequence[Point] = (),
) -> Iterator[Going]:
    """Moves up and down, then the usual ones. A second budget is that of a Climb."""
    battle, spots = walker.ground.battle, [walker.start, *taken]
    if walker.ground.field.raised and budgets[0]:
        goal = next((enemy.at for enemy in battle.threats(walker.fighter)), battle.map.centre)
        found = high_ground.level_moves(walker, budgets, goal, checks=isinstance(step, Acting))
        for why, route in suggestions.distinct(found, spots):
            kind = Climb if route.cost > budgets[0] + TOLERANCE else Move
            yield kind(to=route.end, why=why)
    yield from _moves(walker, Move, budgets[0], approaches, spots)


def moves(ground: Ground, step: Question, taken: Sequence[Point] = ()) -> Iterator[Going]:
    """The suggested moves, whose routes are the dearest part of the offers."""
    if not isinstance(step, Acting | Stepping):
        return
    fighter = ground.battle.fighter(step.fighter)
    walker, half = Walker(ground, fighter), fighter.card.stats.movement / 2
    if isinstance(step, Stepping):
        yield from _with_levels(walker, step, [step.inches], 1)
        return
    if may(step, fighter, "move"):
        budgets = [walker.movement, walker.both_moves][: 1 + may(step, fighter, "climb")]
        yield from _with_levels(walker, step, budgets, _APPROACHES, taken)
    if may(step, fighter, "take cover"):
        yield TakeCover(to=fighter.at, why="here")
        for enemy in ground.battle.threats(fighter)[:1]:
            nooks = suggestions.into_cover(walker, half, enemy.at)
            yield from (TakeCover(to=route.end, why=why) for why, route in nooks)
    if may(step, fighter, "crawl"):
        yield from _moves(walker, Crawl, half, 0)


def _actions(ground: Ground, acting: Acting, fighter: Fighter) -> Iterator[Order]:
    if may(acting, fighter, "give the Coup de Grace"):
        yield from (CoupDeGrace(target=enemy.id) for enemy in melee.helpless(ground, fighter))
    if may(acting, fighter, "charge"):
        charger = Walker(ground, fighter, charging=True)
        yield from (
            Charge(target=e.id) for e in ground.battle.enemies(fighter) if charges.route_to(charger, e)
        )
    if may(acting, fighter, "shoot") or may(acting, fighter, "fire blind"):
        yield from _shots(ground, acting, fighter)
    if may(acting, fighter, "fight") and (enemies := melee.within_reach(ground, fighter)):
        yield from _fights(ground, fighter, enemies, reaction=False)
    if may(acting, fighter, "retreat"):
        yield Retreat()
    if may(acting, fighter, "stand up"):
        yield StandUp()
    if may(acting, fighter, "reload"):
        yield from (
            Reload(weapon=weapon) for weapon in fighter.empty if ammunition.reloadable(fighter, weapon)
        )
    yield from (attempt.order for attempt in actions.added_actions(ground, acting))


def _shots(ground: Ground, acting: Acting, fighter: Fighter) -> Iterator[Order]:
    sights = Sights(ground, fighter, in_reach=True)
    shots = list(shots_allowed(acting, sights))
    yield from shots
    can_aim = acting.actions == 2 and may(acting, fighter, "aim")
    if can_aim and any(actions.shooting_action(sights, shot) == "shoot" for shot in shots):
        yield Aim()


def _fights(
    ground: Ground, fighter: Fighter, enemies: Sequence[Fighter], *, reaction: bool
) -> Iterator[Fight]:
    """Each enemy with the best weapons and with each other choice; then all of them at once."""
    for enemy in enemies:
        yield Fight(targets=(enemy.id,))
        allowed = weapon_choices(OnBoard(ground), fighter, [enemy], reaction=reaction)
        by_name: dict[tuple[str, ...], Loadout] = {tuple(map(fighter.title, arms)): arms for arms in allowed}
        if len(by_name) > 1:
            yield from (Fight(targets=(enemy.id,), weapons=arms) for arms in list(by_name.values())[:12])
    if len(enemies) > 1 and facing_for(fighter, enemies) is not None:
        yield Fight(targets=tuple(enemy.id for enemy in enemies))
