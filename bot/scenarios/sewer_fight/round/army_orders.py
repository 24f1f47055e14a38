"""One press for every unit that has yet to act, so that a large army is no more work than a small one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.engine import Order, Play, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import doors, floods, stations
from bot.scenarios.sewer_fight.attack import charges, shooting
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import (
    AttackDoor,
    Charge,
    Flood,
    ManStations,
    Move,
    PressOn,
    Run,
    SealAndFlood,
    Shoot,
)
from bot.scenarios.sewer_fight.model.state import ArmyOrder, Battle, Phase
from bot.scenarios.sewer_fight.round import best_orders, movement
from bot.systems.wh40k.attack.guns import RAPID_FIRE_RANGE
from bot.systems.wh40k.model.moments import FIRING
from bot.systems.wh40k.model.roster import Weapon, WeaponKind
from bot.systems.wh40k.model.units import Squad


@dataclass(frozen=True)
class _Hold:
    """A squad does nothing, for a reason that its player should hear."""

    rule: str
    words: str


def _station_goal(board: Board, squad: Squad) -> int | None:
    """The nearest station that no other squad of its side is in."""
    rooms = [board.tunnels.rooms[station.site] for station in board.battle.stations]
    others = {
        rank for friend in board.side(squad.side) if friend.id != squad.id for rank in board.ranks[friend.id]
    }
    free = [room for room in rooms if others.isdisjoint(room)] if squad.lead.is_scoring else []
    return min(free, key=lambda room: board.gap(squad, room))[-1] if free else None


def _better_standing(board: Board, squad: Squad) -> bool:
    """It has a target for a heavy weapon, or one at close range for more than pistols."""
    targets = (shooting.aim(board, squad, foe) for foe in board.side(other(squad.side)))
    return any(_worth_standing(shot.weapon, shot.gap) for aimed in targets if aimed for shot in aimed.shots())


def _worth_standing(gun: Weapon, gap: int) -> bool:
    return gun.kind is WeaponKind.HEAVY or (gun.kind is not WeaponKind.PISTOL and gap <= RAPID_FIRE_RANGE)


def _part(board: Board, squad: Squad, *, to_stations: bool) -> Order | _Hold | None:
    """This squad's part in the order."""
    return _shot(board, squad) or _other_action(board, squad, to_stations=to_stations)


def _shot(board: Board, squad: Squad) -> Order | None:
    return best_orders.best_shot(board, squad) if board.battle.phase is Phase.SHOOT else None


def _other_action(board: Board, squad: Squad, *, to_stations: bool) -> Order | _Hold | None:
    """Nobody leaves a station, or runs when it could charge."""
    battle = board.battle
    if battle.phase is Phase.ASSAULT:
        return None if to_stations else best_orders.nearest_charge(board, squad)
    if station := station_of(battle, squad.lead):
        work = _flood(battle, squad) if to_stations and battle.phase is Phase.MOVE else None
        return work or best_orders.towards(board, squad, board.tunnels.rooms[station.site][-1])
    if (movement.why_no_run if battle.phase is Phase.SHOOT else movement.why_no_move)(squad):
        return None
    if battle.phase is Phase.SHOOT and best_orders.nearest_charge(board, squad):
        return None
    goal = _station_goal(board, squad) if to_stations else None
    if battle.phase is Phase.MOVE and goal is None and _better_standing(board, squad):
        return None
    return _advance(board, squad, board.tunnels.entries[other(squad.side)] if goal is None else goal)


def _flood(battle: Battle, squad: Squad) -> Order | _Hold | None:
    """With the door locked if it can be, and only if the water should cost the enemy more."""
    tries = [order for order in stations.flood_offers(battle) if order.unit == squad.id]
    if not tries:
        return None
    order = tries[-1]
    toll = floods.expected_toll(
        battle, battle.station(order.station), locking=isinstance(order, SealAndFlood)
    )
    own, enemy = toll[squad.side], toll[other(squad.side)]
    if enemy > own:
        return order
    why = f"should kill about {own:.1f} of its own side and {enemy:.1f} of the enemy"
    return _Hold("SF-9", f"leaves the controls alone: a flood {why if own else 'would kill nobody'}")


def _advance(board: Board, squad: Squad, goal: int) -> Order | _Hold | None:
    order = best_orders.towards(board, squad, goal)
    if order is None:
        blockers = movement.in_the_way(board, squad, goal)
        return _Hold("SF-1", f"holds: it cannot get past {blockers}") if blockers else None
    assert isinstance(order, Move | Run)
    for declared in board.battle.tries:
        pipes = stations.feeds(board.battle, board.battle.station(declared.station))
        doomed = set(board.tunnels.pipes[pipes[0]] if len(pipes) == 1 else ())
        if doomed.isdisjoint(board.ranks[squad.id]) and doomed & set(movement.preview(board, order).ends):
            name = board.battle.pipe_name(pipes[0])
            return _Hold("SF-9", f"stays out of {name}, which station {declared.station} is about to flood")
    return order


def _has_work(board: Board, order: PressOn | ManStations) -> bool:
    battle, to_stations = board.battle, isinstance(order, ManStations)
    squads = board.side(battle.active)
    if to_stations:
        squads = [squad for squad in squads if squad.lead.is_scoring and battle.stations]
    actions = (_other_action(board, squad, to_stations=to_stations) for squad in squads)
    return any(isinstance(action, Order) for action in actions) or any(
        _shot(board, squad) for squad in squads
    )


def _sure_to_attack(battle: Battle, offered: Iterable[Order]) -> Iterator[Squad]:
    """Those that would take one of these attacks: only a blast can harm its own side more than the enemy."""
    for id in dict.fromkeys(order.unit for order in offered if isinstance(order, Charge | Shoot)):
        squad = battle.squad(id)
        traits = tuple(trait for gun in shooting.guns_of(squad) for trait in gun.traits)
        if battle.phase is Phase.ASSAULT or not battle.abilities.held(traits).at(FIRING).number("blast"):
            yield squad


def offers(board: Board, offered: Sequence[Order] = ()) -> Iterator[Order]:
    """The squads' own orders, if they have been `offered`, may save working it out."""
    battle = board.battle
    attackers = list(_sure_to_attack(battle, offered))
    if attackers or _has_work(board, PressOn()):
        yield PressOn()
    troops = battle.phase is Phase.SHOOT and battle.stations and any(s.lead.is_scoring for s in attackers)
    if troops or _has_work(board, ManStations()):
        yield ManStations()


def give(battle: Battle, order: PressOn | ManStations, play: Play) -> None:
    board = Board(battle)
    if not _has_work(board, order):
        parts = (
            (s, _part(board, s, to_stations=isinstance(order, ManStations)))
            for s in board.side(battle.active)
        )
        why = next((f" {s.label} {part.words}." for s, part in parts if isinstance(part, _Hold)), "")
        raise Refusal(f"No unit has anything left to do under that order.{why} End the phase.")
    enemy_entry = [board.tunnels.entries[other(battle.active)]]
    # The foremost go first, to make room. Those in stations go last, to see who is in the pipes by then.
    squads = sorted(
        board.side(battle.active),
        key=lambda squad: (station_of(battle, squad.lead) is not None, board.gap(squad, enemy_entry)),
    )
    battle.steps.append(
        ArmyOrder(units=[squad.id for squad in squads], to_stations=isinstance(order, ManStations))
    )


def carry_on(battle: Battle, step: ArmyOrder, play: Play) -> None:
    """One squad at a time, since a volley may pause for the defender."""
    if not step.units:
        battle.steps.pop()
        return
    id, board = step.units.pop(0), Board(battle)
    squad = next((squad for squad in board.squads if squad.id == id), None)
    if squad is None:
        return
    match _part(board, squad, to_stations=step.to_stations):
        case _Hold() as hold:
            play.tell(hold.rule, f"{squad.label} {hold.words}.", side=squad.side)
        case Move() as move:
            movement.move(battle, move, play)
        case Run() as run:
            movement.run(battle, run, play)
        case Shoot() as shot:
            shooting.shoot(battle, shot, play)
        case Charge() as charge:
            charges.charge(battle, charge, play)
        case AttackDoor() as attack:
            doors.attack_door(battle, attack, play)
        case Flood() | SealAndFlood() as flood:
            stations.declare_flood(battle, flood, play)
