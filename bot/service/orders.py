"""Orders from people: whose they are to give, and whose consent they need."""

from collections.abc import Callable

from bot.engine import Clearance, Concede, Mode, Order, Side, other
from bot.refusal import Refusal
from bot.service import access
from bot.service.advance_orders import tell_of_dropped_orders
from bot.service.agreement import consent
from bot.service.change import Change
from bot.service.flow import play_orders
from bot.store.records import Game


async def give(change: Change, order: Order) -> None:
    game, user = change.game, change.caller.id
    access.require_running(game)
    access.require_participant(game, user)
    if order.clearance is Clearance.PLAYER:
        access.require_turn(game, user)
        await play_orders(change, [order])
        tell_of_dropped_orders(change)
    elif order.clearance is Clearance.CONFIRMED:
        await consent.give_if_agreed(change, order, access.witnesses(game, user))
    elif game.request and game.request.order == order.model_dump(mode="json") and user in game.request.asked:
        await consent.answer(change, game.request.number, agree=True)
    else:
        access.require_referee(game, user)
        asked = [] if game.is_neutral(user) else access.opponents(game, user)
        await consent.give_if_agreed(change, order, asked)


async def give_built(change: Change, build: Callable[[Change], Order]) -> None:
    """Give an order that can only be worded against the state, such as one that names a piece."""
    access.require_running(change.game)
    access.require_participant(change.game, change.caller.id)
    await give(change, await change.work(lambda: build(change)))


def conceding_side(game: Game, user: int, side: Side | None) -> Side:
    access.require_running(game)
    if side is None and len(game.sides_of(user)) > 1:
        raise Refusal("You hold both sides. Say which one concedes, with the side option.")
    return access.own_side(game, user, side)


async def concede(change: Change, side: Side | None = None) -> None:
    await play_orders(change, [Concede(side=conceding_side(change.game, change.caller.id, side))])


async def hand_over(change: Change) -> None:
    """Table mode keeps no turn order, so a player says when they are done."""
    game = change.game
    access.require_running(game)
    if game.mode is Mode.BOARD:
        raise Refusal("In board mode play passes by itself. Finish with the controls; /board brings them up.")
    side = access.own_side(game, change.caller.id)
    if game.waiting == other(side):
        raise Refusal(
            f"You have already handed over. The game is waiting for {game.seats[other(side)].name}."
        )
    change.note("is done.", change.caller.person)
    game.seats[side].seen = game.logged
    game.waiting, game.waiting_since = other(side), change.now
    change.report(game.waiting_for(), "Your turn.", since=game.seats[other(side)].seen)
