"""What needs consent: an End phase, a ruling, an undo, a draw, abandoning, a clock, a referee."""

from typing import Literal

from bot.dice.sources import RandomDice
from bot.engine import AgreeDraw, Clearance, Order, Play, Weight
from bot.engine import game as engine
from bot.refusal import Refusal
from bot.service import access
from bot.service.agreement import undo
from bot.service.change import Change
from bot.service.flow import play_orders
from bot.store.records import FORGOTTEN, ConsentRequest, GameStatus, Person
from bot.wording import counted

LONGEST_CLOCK = 24 * 30


async def rehearse(change: Change, order: Order) -> list[str]:
    """Try an order on a copy, with throwaway dice, so that a bad one is refused before anyone is asked."""
    play = Play(RandomDice())
    await change.work(lambda: engine.give(change.rules, change.state.model_copy(deep=True), order, play))
    return [event.text for event in play.events]


async def give_if_agreed(change: Change, order: Order, asked: list[int]) -> None:
    """Give it once one of `asked` agrees, or at once if there is nobody to ask."""
    fields = order.model_dump(mode="json")
    pending = change.game.request
    if pending and pending.order == fields and change.caller.id in pending.asked:
        await answer(change, pending.number, agree=True)
    elif not asked:
        await play_orders(change, [order], report=True)
    else:
        told = await rehearse(change, order)
        text = "the End phase, with the positions as shown."
        if order.clearance is Clearance.REFEREE:
            text = f"this ruling. {told[0] if told else order.kind}"
        _ask(change, "order", asked, text, order=fields)


def _ask(
    change: Change,
    kind: Literal["order", "undo", "draw", "abandon", "clock", "referee", "rematch"],
    asked: list[int],
    text: str,
    **fields: object,
) -> None:
    game, person = change.game, change.caller.person
    request = ConsentRequest.model_validate(
        {"number": game.revision, "kind": kind, "by": person, "asked": asked, "text": text, **fields}
    )
    if (pending := game.request) and pending.model_copy(update={"number": request.number}) == request:
        raise Refusal("You have already asked for that. It is waiting for an answer.")
    if pending:
        change.note(f"The earlier request is set aside: {pending.text}")
    game.request = request
    change.note(f"asks for {text}", person)
    change.report(asked[:1], "Do you agree?")


async def answer(change: Change, number: int, *, agree: bool) -> None:
    game, person = change.game, change.caller.person
    request = game.request
    if request is None or request.number != number:
        raise Refusal("That request has already been answered, or has lapsed. Nothing was changed.")
    access.require_participant(game, person.id)
    if person.id == request.by.id and not agree:
        game.request = None
        change.note("withdraws the request.", person)
        return
    if person.id not in request.asked:
        raise Refusal("That request is for someone else to answer. Wait for them.")
    game.request = None
    if not agree:
        change.note("turns the request down.", person)
        change.report([request.by.id], "Your request was turned down.")
        return
    change.note("agrees.", person)
    await _grant(change, request)


async def _grant(change: Change, request: ConsentRequest) -> None:
    match request.kind:
        case "order":
            await play_orders(change, [change.rules.read_order(request.order or {})], report=True)
        case "draw":
            await play_orders(change, [AgreeDraw()])
        case "undo":
            await undo.take_back(change, request.by)
        case "abandon":
            _abandon(change)
        case "clock":
            _set_clock(change, request.hours)
        case "referee":
            _appoint(change, request.referee or change.game.referee)
        case "rematch":
            raise Refusal("To agree to a rematch, press Rematch under the game's last message.")


def ask_rematch(change: Change, asked: list[int]) -> None:
    """Agreeing to one opens a game, so `finding.rematch` takes that answer."""
    _ask(change, "rematch", asked, "a rematch, with the same rosters and options.")


async def _agreed_already(change: Change, kind: str, hours: int = 0) -> bool:
    """Asking for what the other player has just asked for is agreeing to it."""
    request = change.game.request
    if request and (request.kind, request.hours) == (kind, hours) and change.caller.id in request.asked:
        await answer(change, request.number, agree=True)
        return True
    return False


async def ask_undo(change: Change) -> None:
    game, user = change.game, change.caller.id
    access.require_participant(game, user)
    point = await undo.point_for(change, user)
    if await _agreed_already(change, "undo"):
        return
    own = point.user == user and point is game.undo[-1]
    free = own and point.counter == game.counter and not point.revealing and game.is_open
    if not free and (asked := access.witnesses(game, user)):
        _ask(change, "undo", asked, f"an undo of the last order. {await undo.describe(change, point)}")
    else:
        await undo.take_back(change, change.caller.person)


async def offer_draw(change: Change) -> None:
    game, user = change.game, change.caller.id
    access.require_running(game)
    access.own_side(game, user)
    if await _agreed_already(change, "draw"):
        return
    if asked := access.opponents(game, user):
        _ask(change, "draw", asked, "a draw.")
    else:
        await play_orders(change, [AgreeDraw()])


async def abandon(change: Change) -> None:
    game, caller = change.game, change.caller
    access.require_open(game)
    if caller.moderator and game.is_neutral(caller.id):
        _abandon(change)
        return
    access.require_participant(game, caller.id)
    if game.status is GameStatus.LOBBY:
        access.require_referee(game, caller.id)
        _abandon(change)
    elif await _agreed_already(change, "abandon"):
        return
    elif asked := access.witnesses(game, caller.id):
        _ask(change, "abandon", asked, "the game to be abandoned, with no result.")
    else:
        _abandon(change)


def _abandon(change: Change) -> None:
    change.note("abandons the game. It has no result.", change.caller.person, Weight.HEADLINE)
    change.close(GameStatus.ABANDONED)
    change.report(change.game.players, "The game was abandoned.")


async def propose_clock(change: Change, hours: int) -> None:
    game, user = change.game, change.caller.id
    access.require_open(game)
    access.own_side(game, user)
    if not 0 <= hours <= LONGEST_CLOCK:
        raise Refusal(f"A turn clock runs for 1 to {LONGEST_CLOCK} hours. Give 0 to stop it.")
    if not all(seat.taken for seat in game.seats):
        raise Refusal("A turn clock needs both players' agreement. Wait until both sides are taken.")
    if await _agreed_already(change, "clock", hours):
        return
    if asked := access.opponents(game, user):
        _ask(
            change,
            "clock",
            asked,
            f"a turn clock of {counted(hours, 'hour')}." if hours else "no turn clock.",
            hours=hours,
        )
    else:
        _set_clock(change, hours)


def _set_clock(change: Change, hours: int) -> None:
    change.game.clock_hours, change.game.waiting_since = hours, change.now
    change.note(
        f"The turn clock is {counted(hours, 'hour')}, from now." if hours else "The turn clock is off."
    )


async def appoint_referee(change: Change, person: Person) -> None:
    """Someone who has played could otherwise appoint a friend, whose rulings need nobody's consent."""
    game, caller = change.game, change.caller
    access.require_open(game)
    if not caller.moderator and not game.is_neutral_referee(caller.id):
        raise Refusal("Only a moderator, or a referee who has not played, can hand the seat on. Ask one.")
    # After a player has had their data deleted, any stranger may be that player.
    suspects = [caller.id] if caller.id == game.referee.id else [caller.id, FORGOTTEN.id]
    played = next((user for user in suspects if not game.is_neutral(user)), None)
    if played is not None and (asked := [u for u in access.opponents(game, played) if u != caller.id]):
        change.note("is proposed as the referee.", person)
        _ask(change, "referee", asked, "a change of referee.", referee=person)
    else:
        _appoint(change, person)


def _appoint(change: Change, person: Person) -> None:
    change.game.referee, change.game.request = person, None
    change.note("is now the referee.", person, Weight.HEADLINE)
    change.report([person.id], "You now referee this game.")
