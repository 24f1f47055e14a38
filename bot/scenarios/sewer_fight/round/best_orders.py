"""From what a player wants of a squad to the order that comes nearest to it, if there is one."""

from collections.abc import Callable

from bot.engine import Order
from bot.scenarios.sewer_fight import doors
from bot.scenarios.sewer_fight.attack import charges as charging
from bot.scenarios.sewer_fight.attack import shooting
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Move, Run, Shoot
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.friendly_fire import friendly_wounds
from bot.systems.wh40k.model.units import Squad

_LONGEST_DETOUR = 6  # the inches that a squad will go out of its way, unasked, to get round an enemy


def _short_of_blockage(board: Board, squad: Squad, goal: int) -> int:
    """The goal; or, if enemies block every way but a long one, the last free rank on the shortest."""
    tunnels, walls = board.tunnels, board.walls(squad)
    direct = tunnels.distances(goal)
    rank = min(board.ranks[squad.id], key=direct.__getitem__)
    if goal in tunnels.spread([rank], walls, direct[rank] + _LONGEST_DETOUR):
        return goal
    # Of equally short ways, the one that is open furthest.
    open_way = tunnels.spread([rank], walls, direct[rank])
    on_the_way = (near for near, inches in open_way.items() if inches + direct[near] == direct[rank])
    return min(on_the_way, key=direct.__getitem__)


def towards(board: Board, squad: Squad, goal: int) -> Order | None:
    """A move, or in the Shooting phase a run, that gains ground. Locked doors stay locked."""
    running = board.battle.phase is Phase.SHOOT
    why_not = movement.why_no_run if running else movement.why_no_move
    if why_not(squad) or squad.lead.falling_back or board.locked_in(squad):
        return None
    if goal in board.rooms_closed_to(squad):
        goal = board.tunnels.doors[board.tunnels.site_of[goal]]
    prey = movement.prey_of(board, squad) if running else None
    goal = _short_of_blockage(board, squad, goal) if prey is None else prey
    order = Run(unit=squad.id, to=goal) if running else Move(unit=squad.id, to=goal)
    return order if movement.preview(board, order).inches else None


def best_shot(board: Board, squad: Squad, wanted: Callable[[Squad], bool] | None = None) -> Order | None:
    """The volley that should do most harm, and never one that should hurt its own side more.

    With no target in mind, a locked door will do.
    """
    gains: dict[Order, float] = {}
    for aimed in shooting.lines_of_fire(board, squad):
        if not wanted or wanted(aimed.target):
            shots = aimed.shots()
            if (gain := aimed.harm(shots) - sum(friendly_wounds(aimed, shots).values())) >= 0:
                gains[Shoot(unit=squad.id, target=aimed.target.id)] = gain
    if gains or wanted:
        return max(gains, key=gains.__getitem__, default=None)
    return next(doors.offers(board, squad, melee=False), None)


def nearest_charge(board: Board, squad: Squad, wanted: Callable[[Squad], bool] | None = None) -> Order | None:
    charges = [o for o in charging.offers(board, squad) if not wanted or wanted(board.battle.squad(o.target))]
    if charges or wanted:
        return min(charges, key=lambda order: board.gap(squad, board.ranks[order.target]), default=None)
    return next(doors.offers(board, squad, melee=True), None)
