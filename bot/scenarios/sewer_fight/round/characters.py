"""Independent characters joining and leaving units."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.engine import Mode, Play
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.formation import head_for
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import Join, Leave
from bot.scenarios.sewer_fight.model.state import Battle
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.readiness import fielded, forbid
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import COHERENCY, move_distance
from bot.systems.wh40k.round.readiness import may_lead, why_tied

_RULE = "40K-CHARACTERS"


def _in_coherency(board: Board, character: Squad, host: Squad) -> bool:
    return not board.within(character, COHERENCY).keys().isdisjoint(board.ranks[host.id])


def _nearest_rank(board: Board, character: Squad, host: Squad) -> int:
    return min(board.ranks[host.id], key=lambda rank: board.gap(character, [rank]))


def _can_reach(board: Board, character: Squad, host: Squad) -> bool:
    if _in_coherency(board, character, host):
        return True
    allowance = move_distance(character)
    if movement.why_no_move(character):
        return False
    march = head_for(
        board, character, _nearest_rank(board, character, host), allowance, board.walls(character)
    )
    return march.ends[0] in board.within(host, COHERENCY)


def offers_among(
    squad: Squad, hosts: Iterable[Squad], is_near: Callable[[Squad], bool]
) -> Iterator[Join | Leave]:
    """A board or a table says which are near enough to join."""
    if why_tied(squad):
        return
    if not squad.lead.doings.move_spent:
        yield from (Leave(unit=unit.id) for unit in squad.units[1:])
    for host in hosts if squad.lead.is_character else ():
        if may_lead(squad, host) and not why_tied(host) and is_near(host):
            yield Join(unit=squad.id, host=host.id)


def offers(board: Board, squad: Squad) -> Iterator[Join | Leave]:
    return offers_among(squad, board.squads, partial(_can_reach, board, squad))


def join(battle: Battle, order: Join, play: Play) -> None:
    character, host = fielded(battle, order.unit), fielded(battle, order.host)
    if not may_lead(character, host):
        raise Refusal(f"{battle.unit(order.unit).label} cannot join {host.label}.", _RULE)
    for squad in (character, host):
        forbid(squad, why_tied(squad), "join or be joined", _RULE)
    if battle.mode is Mode.TABLE:
        if battle.places[character.id] != battle.places[host.id]:
            raise Refusal(f"Place {character.label} with {host.label} first.", _RULE)
    elif not _walk_up(battle, character, host, play):
        play.tell(_RULE, f"{character.label} falls short of {host.label}.", side=host.side)
        return
    character.lead.joined = host.id
    together = battle.squad(host.id)
    flags = ("moved", "move_spent", "regrouped", "landed")
    together.note(**{flag: any(getattr(unit.doings, flag) for unit in together.units) for flag in flags})
    play.tell(_RULE, f"{character.label} joins {host.label}.", side=host.side)


def _walk_up(battle: Battle, character: Squad, host: Squad, play: Play) -> bool:
    board = Board(battle)
    if not _can_reach(board, character, host):
        raise Refusal(f'{character.label} cannot get within 2" of {host.label} this turn.', _RULE)
    if not _in_coherency(board, character, host):
        movement.walk(board, character, _nearest_rank(board, character, host), play)
    return bool(character.size) and _in_coherency(Board(battle), character, host)


def leave(battle: Battle, order: Leave, play: Play) -> None:
    squad, unit = fielded(battle, order.unit), battle.unit(order.unit)
    if not unit.joined:
        raise Refusal(f"{unit.label} has not joined a unit.", _RULE)
    moved = "has already moved" if squad.lead.doings.move_spent else None
    forbid(squad, why_tied(squad) or moved, "part with a character", _RULE)
    unit.joined = None
    play.tell(_RULE, f"{unit.label} leaves {squad.label}.", side=unit.side)
