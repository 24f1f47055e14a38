"""Taking a person out of a game that others share. It stays readable and verifiable, and can go on."""

import re

from bot.engine import Concede, Mode, Side, Weight
from bot.service.change import Change
from bot.service.flow import play_orders
from bot.service.seating import lobby
from bot.store import games, people, usage
from bot.store.database import Transaction
from bot.store.finding import setups
from bot.store.records import FORGOTTEN, SIDE_LETTERS, Game, GameStatus, LogEntry, Seat

_REASON = re.compile(r"(?<=rolled) for “.*”:")


async def forget(change: Change, user: int) -> None:
    game = change.game
    played = not game.is_neutral(user)
    logged = [_anonymous(entry) for entry in await people.entries_by(change.db, game.id, user)]

    async def write(tx: Transaction) -> None:
        games.queue_entries(tx, game.id, logged)
        await usage.pass_on(tx, game.id, user, game.referee.id or max(game.participants))
        await people.drop_from_game(tx, game.id, user)
        if played:
            await setups.delete(tx, game.id)

    change.writes.append(write)
    for seat in game.seats:
        seat.former = [FORGOTTEN.id if former == user else former for former in seat.former]
    game.ruled_by = [referee for referee in game.ruled_by if referee != user]
    request = game.request
    if request and user in (request.by.id, *request.asked, request.referee and request.referee.id):
        game.request = None
    took_part = user in game.participants
    if game.is_open and took_part:
        await _withdraw(change, user)
    else:
        _anonymise(game, user)
        change.quiet = True
    # An undo could otherwise bring a finished game back to life, with nobody in the seat.
    if took_part or any(point.user == user for point in game.undo):
        game.undo = []


def _anonymous(entry: LogEntry) -> LogEntry:
    event = entry.event.model_copy(update={"text": _REASON.sub("", entry.event.text)})
    return entry.model_copy(update={"by": FORGOTTEN, "event": event})


def _anonymise(game: Game, user: int) -> None:
    if game.referee.id == user:
        game.referee = FORGOTTEN
    for side in game.sides_of(user):
        seat = game.seats[side]
        seat.player, seat.roster = FORGOTTEN, None
        seat.forget_orders()


async def _withdraw(change: Change, user: int) -> None:
    game = change.game
    change.note("has had their data deleted, and leaves the game.", FORGOTTEN, Weight.HEADLINE)
    # A stranger must not decide a campaign's battle by taking the free side.
    unplayable = game.battle is not None and user in game.players
    if unplayable and game.status is GameStatus.RUNNING:
        side = game.sides_of(user)[0]
        _anonymise(game, user)
        await play_orders(change, [Concede(side=side)])
        return
    if unplayable or game.participants <= {user, FORGOTTEN.id}:
        _anonymise(game, user)
        change.note("The game cannot go on, and is abandoned.")
        change.close(GameStatus.ABANDONED)
        change.report(game.players, "The game was abandoned.")
        return
    for side in game.sides_of(user):
        _vacate(change, side)
    if game.referee.id == user:
        game.referee = next(seat.player for seat in game.seats if seat.player)
        change.note("is now the referee.", game.referee)
    change.report(sorted(game.participants), "Someone has left your game.")


def _vacate(change: Change, side: Side) -> None:
    game, was = change.game, change.game.seats[side]
    if game.status is GameStatus.RUNNING:
        former = [*was.former, FORGOTTEN.id]
        game.set_seat(side, Seat(bot=was.bot, roster_name=was.roster_name, former=former, seen=was.seen))
    else:
        lobby.free_seat(change, side)
    if not game.seats[side].taken:
        solo = ", or give it to the bot with /game bot" if game.mode is Mode.BOARD else ""
        change.note(f"Side {SIDE_LETTERS[side]} is free. Take it with /game join{solo}.")
