"""Plan my round: a draft that is proposed, changed and accepted. It is private until it is carried out."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2s

from bot.engine import Plan, Side
from bot.refusal import Refusal
from bot.service.advance_orders import own_seat, require_queue
from bot.service.change import Change
from bot.service.flow import due_plan, play_on
from bot.store.records import Seat


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__("The game or your plan has changed since that page, so nothing was changed.")


def key_of(*plans: Plan) -> str:
    """Stands for them in a control, so that a press means just what its page showed."""
    return blake2s("".join(plan.model_dump_json() for plan in plans).encode(), digest_size=5).hexdigest()


def is_settled(seat: Seat) -> bool:
    """Whether its draft is what it has accepted."""
    return not seat.dropped and seat.draft == seat.planned


def _seat(change: Change, side: Side, key: str | None = None) -> Seat:
    require_queue(change.game)
    seat = own_seat(change.game, change.caller.id, side)
    if key is not None and (not seat.draft or key != key_of(*seat.draft)):
        raise Outdated
    change.quiet = True
    return seat


async def propose(change: Change, side: Side, *, afresh: bool = False) -> None:
    """A draft that is open is kept."""
    if not _seat(change, side).draft or afresh:
        await _draft(change, side, afresh=afresh)


async def _draft(change: Change, side: Side, *, afresh: bool = False) -> None:
    """The plan that is under way, unless it has stopped."""
    seat = change.game.seats[side]
    kept = [] if afresh or seat.dropped else seat.planned
    seat.draft = kept or await change.workers.think(lambda: change.planner.propose(change.state, side))


async def alternatives(change: Change, side: Side, key: str, piece: str) -> Mapping[str, Plan]:
    draft = _seat(change, side, key).draft
    plan = draft[_place(draft, piece)]
    return await change.workers.think(lambda: change.planner.alternatives(change.state, draft, plan))


def _place(draft: Sequence[Plan], piece: str) -> int:
    place = next((n for n, plan in enumerate(draft) if plan.piece == piece), None)
    if place is None:
        raise Outdated
    return place


async def replace(change: Change, side: Side, key: str, piece: str, chosen: str) -> None:
    found = [p for p in (await alternatives(change, side, key, piece)).values() if key_of(p) == chosen]
    if not found:
        raise Outdated
    draft = change.game.seats[side].draft
    draft[_place(draft, piece)] = found[0]


# From a plan's place and the number of the others, to its new place. None drops it.
MOVES: Mapping[str, Callable[[int, int], int | None]] = {
    "first": lambda place, others: 0,
    "earlier": lambda place, others: max(0, place - 1),
    "later": lambda place, others: place + 1,
    "last": lambda place, others: others,
    "drop": lambda place, others: None,
}


async def move(change: Change, side: Side, key: str, piece: str, way: str) -> None:
    seat = _seat(change, side, key)
    plan = seat.draft.pop(place := _place(seat.draft, piece))
    if (new := MOVES[way](place, len(seat.draft))) is not None:
        seat.draft.insert(new, plan)
    if not seat.draft:  # there is nothing left to accept in place of the plan under way
        seat.queue = [each for each in seat.queue if each.is_queued]


async def accept(change: Change, side: Side, key: str) -> None:
    """It takes the place of the side's whole queue, and begins at once if its time has come.

    If it is then played out, or stops, the next plan is proposed.
    """
    game, seat = change.game, _seat(change, side, key)
    seat.queue, seat.dropped = list(seat.draft), []
    if game.waiting == side and due_plan(change, side):
        change.quiet = False
        await play_on(change)
        if game.is_open:
            await _draft(change, side)
