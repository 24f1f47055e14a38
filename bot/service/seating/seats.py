"""Changing who plays or referees a game under way, and where."""

from collections.abc import Iterator

from bot.engine import Concede, Mode, Order, Side, Weight, other
from bot.opponent import Level
from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.flow import play_on, play_orders
from bot.store import posts
from bot.store.records import SIDE_LETTERS, Person

_CONSENT = (
    "The bot stands in for another player only at their word, at the word of a referee "
    "who is not playing, or once an agreed turn clock has run out."
)


def _clock_has_run_out(change: Change) -> bool:
    deadline = change.game.deadline()
    return deadline is not None and change.now >= deadline


def _absent_side(change: Change) -> Side:
    """The side that the referee may act against."""
    game, user = change.game, change.caller.id
    access.require_running(game)
    access.require_referee(game, user)
    if game.waiting is None:
        raise Refusal("The game is not waiting for one player. A player hands over with /done.")
    if not game.is_neutral_referee(user) and not _clock_has_run_out(change):
        raise Refusal(
            "A referee who plays can do that only once an agreed turn clock has run out. "
            "Propose one with /game clock, or ask a moderator to appoint another referee."
        )
    return game.waiting


async def pass_absent(change: Change) -> None:
    game, rules = change.game, change.rules
    side = _absent_side(change)
    change.note(f"passes for side {SIDE_LETTERS[side]}.", change.caller.person, Weight.HEADLINE)
    if game.mode is Mode.TABLE:
        game.waiting, game.waiting_since = other(side), change.now
        change.report(game.waiting_for(), "Your turn.")
        return

    def idle() -> Iterator[Order]:
        while not change.state.result and rules.decision(change.state).side == side:
            yield rules.idle_order(change.state)

    await play_orders(change, idle(), report=True)


async def forfeit_absent(change: Change) -> None:
    side = _absent_side(change)
    change.note(f"rules that side {SIDE_LETTERS[side]} forfeits.", change.caller.person, Weight.HEADLINE)
    await play_orders(change, [Concede(side=side)])


async def replace_absent(change: Change, person: Person) -> None:
    game = change.game
    side = _absent_side(change)
    if side in game.sides_of(person.id):
        raise Refusal(f"{person.name} has side {SIDE_LETTERS[side]} already. Name someone else.")
    # Someone who holds both sides needs nobody's consent for an undo or a ruling.
    if not game.is_neutral(change.caller.id) and other(side) in game.sides_played_by(person.id):
        raise Refusal(
            f"{person.name} has played the other side. Name someone else, or end the game with "
            "/referee forfeit."
        )
    seat = game.seats[side]
    seat.hand_to(person)
    game.request, game.waiting_since = None, change.now
    change.note(f"takes over side {SIDE_LETTERS[side]}, at the referee's word.", person, Weight.HEADLINE)
    change.report([person.id], "Your turn.", since=seat.seen)


async def stand_in(change: Change, level: Level, side: Side | None = None) -> None:
    """The bot plays a side if its player or a neutral referee says so, or the clock has run out."""
    game, user = change.game, change.caller.id
    access.require_running(game)
    access.require_participant(game, user)
    if game.mode is not Mode.BOARD:
        raise Refusal("The bot cannot move miniatures, so it stands in only in board mode.")
    if side is None:
        mine = user in game.players and not _clock_has_run_out(change)
        side = access.own_side(game, user) if mine else game.waiting or 0
        # Someone kept waiting most likely means the other side, and must not lose their own by mistake.
        if mine and game.waiting == other(side) and game.seats[other(side)].player:
            raise Refusal(
                f"To have the bot play your own side, use /game bot side:{SIDE_LETTERS[side]}. {_CONSENT}"
            )
    overdue = side == game.waiting and _clock_has_run_out(change)
    if side not in game.sides_of(user) and not game.is_neutral_referee(user) and not overdue:
        raise Refusal(_CONSENT)
    if game.seats[other(side)].bot:
        raise Refusal("The bot is already playing the other side. A game needs one person.")
    game.seats[side].bot = level
    text = f"has the bot ({level}) play side {SIDE_LETTERS[side]}. Its player can return with /game back."
    change.note(text, change.caller.person, Weight.HEADLINE)
    if game.waiting == side:
        await play_on(change)


async def come_back(change: Change) -> None:
    game = change.game
    access.require_running(game)
    sides = [side for side in game.sides_of(change.caller.id) if game.seats[side].bot]
    if not sides:
        raise Refusal("The bot is not standing in for you in this game.")
    game.seats[sides[0]].bot = None
    change.note("is back, and plays on from here.", change.caller.person)


async def lose_channel(change: Change) -> None:
    """The game is kept, to be resumed elsewhere."""
    change.game.channel = None
    change.quiet = True
    change.writes.append(lambda tx: posts.forget_sent(tx, change.game.id))


async def resume_here(change: Change, *, may_pin: bool) -> None:
    game = change.game
    access.require_open(game)
    access.require_participant(game, change.caller.id)
    game.channel, game.may_pin, game.waiting_since = change.caller.channel, may_pin, change.now
    change.writes.append(lambda tx: posts.forget_sent(tx, game.id))
    change.note("resumes the game here.", change.caller.person)
    change.report(game.players, "Your game has moved here.")
