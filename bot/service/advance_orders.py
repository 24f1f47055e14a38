"""Standing and queued orders. They are private, and leave the game's version alone."""

from bot.engine import Mode, Plan, Side
from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.flow import due_plan, play_on
from bot.service.seating.lobby import find_option
from bot.store.records import Game, Seat

LONGEST_QUEUE = 12


def own_seat(game: Game, user: int, side: Side | None) -> Seat:
    access.require_open(game)
    return game.seats[access.own_side(game, user, side)]


def require_queue(game: Game) -> None:
    access.require_running(game)
    if game.mode is not Mode.BOARD:
        raise Refusal("Orders can be queued only in board mode, where the bot moves the pieces.")


async def set_standing(change: Change, side: Side | None, name: str, typed: str) -> None:
    seat = own_seat(change.game, change.caller.id, side)
    option = find_option(change.rules.standing_orders, name)
    value = option.read(typed)
    seat.standing.pop(option.key, None)
    if value != option.default:
        seat.standing[option.key] = value
    change.quiet = True


async def enqueue(change: Change, side: Side, plan: Plan) -> None:
    require_queue(change.game)
    seat = own_seat(change.game, change.caller.id, side)
    if sum(each.is_queued for each in seat.queue) >= LONGEST_QUEUE:
        raise Refusal(f"A queue holds {LONGEST_QUEUE} orders. Remove one first.")
    known = {intent.key for intent in change.rules.intents(change.state, plan.piece)}
    if plan.first not in known or (plan.otherwise and plan.otherwise not in known):
        raise Refusal("That order is no longer on offer. Open /queue again.")
    if plan in seat.queue:
        raise Refusal("That order is already in your queue.")
    seat.queue.append(plan)
    seat.dropped = []
    change.quiet = True


async def unqueue(change: Change, side: Side, plan: Plan | None) -> None:
    """Remove one order, or with None all of them."""
    seat = own_seat(change.game, change.caller.id, side)
    if plan is not None and plan not in seat.queue:
        raise Refusal("That order has already left your queue. Open /queue again.")
    seat.queue = [queued for queued in seat.queue if plan not in (None, queued)]
    change.quiet = True


async def run_queue(change: Change) -> None:
    game = change.game
    require_queue(game)
    access.require_turn(game, change.caller.id)
    if due_plan(change, game.waiting or 0) is None:
        raise Refusal("Nothing in your queue answers the decision in hand. Use the controls for this one.")
    await play_on(change)
    tell_of_dropped_orders(change)


def tell_of_dropped_orders(change: Change) -> None:
    """A private message can only answer a press, so the reasons wait for their owner's next."""
    for seat in change.game.seats:
        if seat.dropped and seat.player and seat.player.id == change.caller.id:
            change.whispers += seat.dropped
            seat.dropped = []
