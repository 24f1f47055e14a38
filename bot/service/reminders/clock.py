"""The turn clock: telling the referee, once, that it has run out."""

import math

from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.reminders.quiet import first_free
from bot.store import reminders
from bot.store.database import Transaction
from bot.store.records import Game


def deadline(game: Game) -> int | None:
    """In whole seconds. None if there is no clock, or nobody but the absent player to tell."""
    moment = game.deadline()
    if moment is None or game.channel is None or len(game.participants) < 2:
        return None
    return math.ceil(moment)


async def schedule(change: Change, tx: Transaction, wake: reminders.Wake) -> None:
    """Store when the clock runs out. A game with no clock costs no statement."""
    game = change.game
    if (moment := deadline(game)) is not None:
        await reminders.set_clock(tx, game.id, game.guild, game.referee.id, moment, wake)
    elif game.clock_hours:  # one that the players have turned off is dropped by `report_overdue`
        await reminders.drop_clock(tx, game.id)


async def report_overdue(change: Change) -> None:
    """Tell the referee, after their quiet hours. A holiday delays nothing: the other player is waiting."""
    game, now = change.game, int(change.now)
    change.quiet = True
    moment, due = deadline(game), await reminders.clock_due(change.db, game.id)
    if moment is None:
        change.writes.append(lambda tx: reminders.drop_clock(tx, game.id))
    elif due is not None and due <= now:
        free = first_free(await reminders.preferences(change.db, game.guild, game.referee.id), now)
        change.writes.append(lambda tx: reminders.set_clock_due(tx, game.id, free if free > now else None))
        if free == now:
            change.quiet = False
            change.tell_overdue(_to_tell(game), moment)


def _to_tell(game: Game) -> list[int]:
    referee = game.referee.id
    if game.battle is not None:  # its organiser may be leaving the campaign to run itself
        return list(dict.fromkeys([referee, *game.players]))
    if game.waiting not in game.sides_of(referee):
        return [referee]
    # The referee is the absent player, so the one who is kept waiting should hear too.
    return [referee, *access.opponents(game, referee)]


def require_overdue(game: Game, user: int, version: int, told_of: int) -> None:
    """For the notice's buttons, which must not be used against a player who has since come back."""
    access.require_running(game)
    access.require_participant(game, user)
    if (game.version, deadline(game)) != (version, told_of):
        raise Refusal(
            "The game has moved on since that notice, so nothing was changed. "
            "A referee who still needs to step in can use the /referee commands."
        )
