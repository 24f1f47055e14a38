"""Taking a side, or giving one to the bot, at whatever stage a game stands."""

from bot.engine import Mode, Side
from bot.opponent import Level
from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.flow import play_on
from bot.service.seating import lobby, seats
from bot.store.records import SIDE_LETTERS, Game, GameStatus


async def join(change: Change, side: Side | None, roster: str | None) -> None:
    if change.game.vacant and roster is None:
        await fill_vacancy(change, side)
    else:
        await lobby.join(change, roster, side)


async def seat_bot(change: Change, level: Level, side: Side | None, roster: str | None) -> None:
    if change.game.status is GameStatus.LOBBY:
        await lobby.seat_bot(change, level, side, roster)
    elif roster is not None:
        raise Refusal("The rosters are fixed once a game has started. Leave the roster out.")
    elif change.game.vacant:
        await fill_with_bot(change, level, side)
    else:
        await seats.stand_in(change, level, side)


def _free_side(game: Game, wanted: Side | None) -> Side:
    access.require_running(game)
    free = [side for side in game.vacant if wanted in (None, side)]
    if not free:
        raise Refusal("That side is taken. See who plays with /board.")
    if len(free) > 1:
        first, second = (seat.roster_name for seat in game.seats)
        raise Refusal(
            f"Both sides are free. Say which with the side option: A has {first}, and B has {second}."
        )
    return free[0]


async def fill_vacancy(change: Change, side: Side | None) -> None:
    game, person = change.game, change.caller.person
    side = _free_side(game, side)
    game.seats[side].player = person
    change.note(f"takes side {SIDE_LETTERS[side]}.", person)
    _call_to_play(change)


async def fill_with_bot(change: Change, level: Level, side: Side | None) -> None:
    game = change.game
    access.require_participant(game, change.caller.id)
    if game.mode is not Mode.BOARD:
        raise Refusal("The bot cannot move your miniatures, so a person must take that side.")
    if len(game.vacant) > 1 or any(seat.bot for seat in game.seats):
        raise Refusal("A game needs one person. Take your own side first, with /game join.")
    side = _free_side(game, side)
    game.seats[side].bot = level
    change.note(f"seats the bot ({level}) on side {SIDE_LETTERS[side]}.", change.caller.person)
    if game.waiting == side:
        await play_on(change)
    else:
        _call_to_play(change)


def _call_to_play(change: Change) -> None:
    game = change.game
    game.waiting_since = change.now
    change.report(() if game.vacant else game.waiting_for(), "Your turn.")
