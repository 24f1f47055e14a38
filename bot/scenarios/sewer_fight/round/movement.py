"""Moving, running and consolidating on the board."""

from collections.abc import Collection, Iterable, Iterator

from bot.engine import UNTOLD, Order, Play, Story, Weight, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack.shooting import why_no_shot_or_run
from bot.scenarios.sewer_fight.board.formation import PlannedMove, destinations, head_for
from bot.scenarios.sewer_fight.board.place_names import rank_name
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sewer_map import compass_name, heading
from bot.scenarios.sewer_fight.board.sight import nearest_seen
from bot.scenarios.sewer_fight.model.orders import Consolidate, Move, Run
from bot.scenarios.sewer_fight.model.standing_orders import ASK, CONSOLIDATION
from bot.scenarios.sewer_fight.model.state import Battle, Consolidation, DoorState
from bot.scenarios.sewer_fight.round.readiness import fielded, forbid
from bot.scenarios.sewer_fight.stations import unlock_to_leave
from bot.systems.wh40k.attack import morale
from bot.systems.wh40k.attack.hits import merged
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.tables import shown
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round import movement
from bot.systems.wh40k.round.movement import LONGEST_RUN, TURBO_BOOST, move_distance
from bot.systems.wh40k.round.readiness import why_idle
from bot.wording import bracketed


def why_no_move(squad: Squad) -> str | None:
    if squad.lead.falling_back:
        return "is falling back"
    if Condition.LURKING in squad.lead.conditions:
        return "is lurking"
    return why_idle(squad) or ("has already moved this turn" if squad.lead.doings.move_spent else None)


def why_no_run(squad: Squad) -> str | None:
    if Condition.LURKING in squad.lead.conditions:
        return "is lurking"
    return why_no_shot_or_run(squad) if movement.can_run(squad) else "is on bikes or too heavily armoured"


def prey_of(board: Board, squad: Squad) -> int | None:
    """For a squad in a rage, the rank that it must head for: that of the nearest enemy in sight."""
    if not squad.rages or not (foe := nearest_seen(board, squad, board.side(other(squad.side)))):
        return None
    rank = min(board.ranks[foe.id], key=lambda rank: (board.gap(squad, [rank]), rank))
    return board.tunnels.doors[board.tunnels.site_of[rank]] if rank in board.rooms_closed_to(squad) else rank


def forced_goal(board: Board, squad: Squad) -> int | None:
    """Where it must run, if it runs at all."""
    return board.tunnels.entries[squad.side] if squad.lead.falling_back else prey_of(board, squad)


def _can_boost(board: Board, squad: Squad) -> bool:
    return (
        movement.can_boost(squad)
        and not squad.lead.doings.regrouped
        and board.obstacles.isdisjoint(board.ranks[squad.id])
    )


def _getting_somewhere(
    board: Board, squad: Squad, goals: Iterable[int], allowance: int, walls: Collection[int]
) -> Iterator[int]:
    """A squad cannot always squeeze past its friends and stay in one piece."""
    return (goal for goal in goals if head_for(board, squad, goal, allowance, walls).inches)


def move_offers(board: Board, squad: Squad) -> Iterator[Order]:
    if why_no_move(squad) or board.locked_in(squad):
        return
    allowance, walls = move_distance(squad), board.walls(squad)
    near = destinations(board, squad, allowance, walls)
    for goal in _getting_somewhere(board, squad, near, allowance, walls):
        yield Move(unit=squad.id, to=goal)
    if _can_boost(board, squad):
        walls = walls | board.obstacles
        far = [goal for goal in destinations(board, squad, TURBO_BOOST, walls) if goal not in near]
        for goal in _getting_somewhere(board, squad, far, TURBO_BOOST, walls):
            yield Move(unit=squad.id, to=goal, boost=True)


def run_offers(board: Board, squad: Squad) -> Iterator[Order]:
    if why_no_run(squad) or board.locked_in(squad):
        return
    forced, walls = forced_goal(board, squad), board.walls(squad)
    goals = destinations(board, squad, LONGEST_RUN, walls) if forced is None else [forced]
    for goal in _getting_somewhere(board, squad, goals, LONGEST_RUN, walls):
        yield Run(unit=squad.id, to=goal)


def preview(board: Board, order: Move | Run) -> PlannedMove:
    """The move if the dice are kind."""
    squad = board.battle.squad(order.unit)
    if isinstance(order, Move) and order.boost:
        return head_for(board, squad, order.to, TURBO_BOOST, board.walls(squad) | board.obstacles)
    allowance = LONGEST_RUN if isinstance(order, Run) else move_distance(squad)
    return head_for(board, squad, order.to, allowance, board.walls(squad))


def chance_of_standstill(board: Board, order: Move | Run) -> float:
    """That its dice will leave the squad where it is, with no free rank within so short a move."""
    squad = board.battle.squad(order.unit)
    if isinstance(order, Move):
        crossing = bool(preview(board, order).crossing(board.obstacles))
        if not movement.rolls_for_terrain(squad, crossing=crossing):
            return 0
    walls = board.walls(squad)
    needed = next((die for die in range(1, 7) if head_for(board, squad, order.to, die, walls).inches), 7)
    return 1 - (movement.run_chance if isinstance(order, Run) else movement.terrain_chance)(squad, needed)


def _check_goal(board: Board, squad: Squad, goal: int) -> None:
    if not 0 <= goal < len(board.load):
        raise Refusal("That is not a place in this sewer. Pick a move on offer.", "SF-1")
    if goal in board.rooms_closed_to(squad):
        if squad.has_monster:
            raise Refusal(f"{squad.label} is too big to enter a station. Send it to the door.", "SF-20")
        raise Refusal("That room is shut. A locked door must be opened or broken first.", "SF-17")


def in_the_way(board: Board, squad: Squad, goal: int) -> str:
    """The ids of the squads just ahead of it, on the way to this rank."""
    inches = board.tunnels.distances(goal)
    front = min(board.ranks[squad.id], key=lambda rank: inches[rank])
    near = board.tunnels.spread([front], limit=move_distance(squad))
    ahead = (rank for rank in near if inches[rank] + near[rank] == inches[front])
    ids = (met.id for rank in ahead for met in board.standing.get(rank, ()) if met.id != squad.id)
    return " and ".join(list(dict.fromkeys(ids))[:3])


def _check_headway(board: Board, squad: Squad, order: Move | Run) -> None:
    if preview(board, order).inches:
        return
    if blockers := in_the_way(board, squad, order.to):
        raise Refusal(
            f"{squad.label} cannot get past {blockers}. Clear the way first, or go elsewhere.", "SF-1"
        )
    raise Refusal(f"{squad.label} is as near to there as it can get. Choose another place.")


def destination_words(battle: Battle, march: PlannedMove) -> str:
    route, tunnels = next(route for _, route in march.routes if len(route) > 1), battle.tunnels
    way = compass_name(heading(tunnels.points[route[-2]], tunnels.points[route[-1]]))
    where = rank_name(battle, route[-1])
    if route[-1] in tunnels.site_of:
        return f"{'within' if route[0] in tunnels.site_of else 'into'} {where}"
    landmark = route[-1] in tunnels.junctions or route[-1] in tunnels.entries
    return f"{way} {'to' if landmark else 'along'} {where}"


def make(
    board: Board,
    squad: Squad,
    march: PlannedMove,
    play: Play,
    rule: str,
    verb: str,
    standstill: str = "",
    *,
    roll: str = "",
    story: Story | None = None,
) -> None:
    """Make a march and report it. `standstill` follows the verb if it goes nowhere; `roll` leads up to it."""
    battle = board.battle
    march.make()
    squad.note(moved=True)
    if march.inches or standstill:
        where = destination_words(battle, march) if march.inches else standstill
        went = f'{march.inches}" {where}' if march.inches else where
        text, clause = f"{roll and roll + ' and '}{verb} {went}", f"{verb} {where}"
    else:
        text = (
            f"{roll and roll + ' but '}stays where it is: every place that it could reach is taken or barred"
        )
        clause = "makes no headway"
    if story is None:
        story = (
            stories.effect(squad, verb) if verb == "falls back" else stories.act(squad, clause, minor=True)
        )
    play.tell(rule, f"{squad.label} {text}.", side=squad.side, story=story)
    for station in battle.stations:
        room = board.tunnels.rooms[station.site]
        if station.door is DoorState.LOCKED and any(
            route[0] in room and route[-1] not in room for _, route in march.routes
        ):
            unlock_to_leave(squad, station, play)


def terrain_roll(play: Play, squad: Squad) -> tuple[int, str]:
    """The highest die, and the words for the roll."""
    faces = play.roll(movement.terrain_dice(squad))
    slowed = (unit.moving.grants("always in terrain") for unit in squad.units)
    nimble = squad.lead.moving.changing("terrain dice") if len(faces) > 2 else ()
    names = bracketed(merged(list(filter(None, slowed)), nimble))
    return max(faces), f"rolls {shown(faces)} for difficult terrain{names}"


def _tell_of_blockage(board: Board, squad: Squad, goal: int, play: Play) -> None:
    """For a move that heads for the last free rank before an enemy."""
    ahead = board.beside(board.beside([goal]))
    foes = {foe.id for rank in ahead for foe in board.standing.get(rank, ()) if foe.side != squad.side}
    if foes:
        text = f"The way ahead of {squad.id} is blocked by {' and '.join(sorted(foes))}."
        play.tell("SF-1", text, side=squad.side, story=UNTOLD)


def walk(board: Board, squad: Squad, goal: int, play: Play) -> None:
    allowance, walls = move_distance(squad), board.walls(squad)
    march = head_for(board, squad, goal, allowance, walls)
    crossing = march.crossing(board.obstacles)
    squad.note(move_spent=True)
    if movement.rolls_for_terrain(squad, crossing=bool(crossing)):
        highest, roll = terrain_roll(play, squad)
        march = head_for(board, squad, goal, min(allowance, highest), walls)
        make(board, squad, march, play, "SF-3", "moves", roll=roll)
    else:
        make(board, squad, march, play, "40K-MOVE", "moves")
        movement.dangerous_terrain(play, crossing)
    _tell_of_blockage(board, squad, goal, play)


def move(battle: Battle, order: Move, play: Play) -> None:
    squad, board = fielded(battle, order.unit), Board(battle)
    forbid(squad, why_no_move(squad), "move")
    _check_goal(board, squad, order.to)
    _check_headway(board, squad, order)
    if order.shoot and not order.boost:
        battle.shots[squad.id] = battle.squad(order.shoot).id
    if not order.boost:
        walk(board, squad, order.to, play)
        return
    forbid(squad, None if _can_boost(board, squad) else "is not on bikes in a clear pipe", "turbo-boost")
    march = preview(board, order)
    shortest = min(len(route) for _, route in march.routes) - 1
    squad.note(move_spent=True, busy=True, boosted=shortest >= movement.BOOST_FOR_COVER)
    make(board, squad, march, play, "40K-MOVE", "turbo-boosts")


def run(battle: Battle, order: Run, play: Play) -> None:
    squad, board = fielded(battle, order.unit), Board(battle)
    forbid(squad, why_no_run(squad) or ("is behind a locked door" if board.locked_in(squad) else None), "run")
    _check_goal(board, squad, order.to)
    home = board.tunnels.entries[squad.side]
    if forced_goal(board, squad) not in (None, order.to):
        if squad.lead.falling_back:
            raise Refusal(f"{squad.label} is falling back, and can run only for its own entry.")
        raise Refusal(f"{squad.label} can run only at the nearest enemy that it sees.", "40K-ABILITIES")
    _check_headway(board, squad, order)
    size = squad.size
    inches, roll = movement.roll_run(play, squad)
    squad.note(ran=True)
    if not squad.size:
        return
    if squad.size < size:
        squad, board = squad.survivors, Board(battle)
    march = head_for(board, squad, order.to, inches, board.walls(squad))
    make(board, squad, march, play, "40K-MOVE", "runs", roll=roll)
    _tell_of_blockage(board, squad, order.to, play)
    if squad.lead.falling_back and home in march.ends:
        flee_the_sewer(squad, play)


def flee_the_sewer(squad: Squad, play: Play) -> None:
    morale.destroy(
        play, squad, "40K-MORALE", f"{squad.label} flees the sewer, and is lost.", "flees the sewer"
    )


def start_consolidating(battle: Battle, squad: Squad, play: Play) -> None:
    choice = play.standing(squad.side, CONSOLIDATION)
    prey = prey_of(Board(battle), squad) if squad.rages else None
    asks = prey is None and (choice == ASK or (choice == "turn" and squad.side == battle.active))
    if prey is None and not asks and (choice != "advance" or station_of(battle, squad.lead)):
        return
    inches = play.d6()
    play.tell(
        "40K-RESULT",
        f'{squad.label} rolls {inches}, and may consolidate {inches}".',
        side=squad.side,
        weight=Weight.DETAIL,
    )
    battle.steps.append(Consolidation(unit=squad.id, inches=inches))
    if not asks:
        consolidate(
            battle, Consolidate(to=battle.tunnels.entries[other(squad.side)] if prey is None else prey), play
        )


def consolidation_offers(battle: Battle, step: Consolidation) -> list[Order]:
    board, squad = Board(battle), battle.squad(step.unit)
    walls = board.walls(squad)
    goals = _getting_somewhere(
        board, squad, destinations(board, squad, step.inches, walls), step.inches, walls
    )
    return [Consolidate(), *(Consolidate(to=goal) for goal in goals)]


def consolidate(battle: Battle, order: Consolidate, play: Play) -> None:
    step = battle.steps.pop()
    assert isinstance(step, Consolidation)
    if order.to is not None:
        board, squad = Board(battle), battle.squad(step.unit)
        _check_goal(board, squad, order.to)
        march = head_for(board, squad, order.to, step.inches, board.walls(squad))
        make(board, squad, march, play, "40K-RESULT", "consolidates")
