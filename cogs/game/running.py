"""A game under way: seeing it, ending it, and what the players agree between them."""

from bot.engine import other
from bot.service import orders
from bot.service.agreement import consent
from bot.service.change import Change
from bot.service.seating import seats
from bot.store import games
from bot.store.database import StorageFault
from bot.store.records import SIDE_LETTERS
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.message import Message
from bot.ui.posting import board, reports
from bot.ui.suggest import SideLetter, side_of


class UnderWay(Cog):
    @slash("board")
    async def board(self, ask: Ask) -> None:
        """Show the board, how each side stands and what to do next."""
        view = await ask.view()
        if view.game.is_open and (ask.person.id in view.game.participants or view.position is None):
            try:
                await ask.change(_repost, view.game.id)
            except StorageFault as fault:
                await ask.whisper(str(fault))
            else:
                return
        message = await ask.games.draw(lambda: board.overview(view))
        if view.position:
            message.rows = [board.spectators_row(view.game)]
        if view.game.is_open:
            await ask.whisper(message)
            return
        if view.position:
            message.rows.insert(0, board.afterwards(view.game))
        await ask.say(message)

    @slash("endphase")
    async def endphase(self, ask: Ask) -> None:
        """Resolve the End phase: the bridge or the floods. In a board Sewer Fight, end your current phase."""
        game_id = await ask.games.find(ask.caller)
        # Of two requests that cross, the second must not end the next round as well.
        seen, _ = await ask.games.load(game_id, ask.caller.guild)
        await ask.change(
            lambda change: orders.give_built(change, lambda change: change.rules.end_phase(change.state)),
            game_id,
            seen.version,
        )

    @slash("done")
    async def done(self, ask: Ask) -> None:
        """Table mode: hand over to your opponent, who is pinged."""
        await ask.change(orders.hand_over)

    @pressed("done")
    async def press_done(self, ask: Ask, game: int) -> None:
        await ask.change(orders.hand_over, game)

    @slash("undo")
    async def undo(self, ask: Ask) -> None:
        """Take back the last order. Once dice have been rolled, that needs consent."""
        view = await ask.view()
        await ask.change(consent.ask_undo, view.game.id, view.game.version)

    @pressed("undo")
    async def press_undo(self, ask: Ask, game: int, version: int) -> None:
        await ask.change(consent.ask_undo, game, version)

    @pressed("answer")
    async def answer(self, ask: Ask, game: int, request: int, agree: int) -> None:
        await ask.change(lambda change: consent.answer(change, request, agree=bool(agree)), game)

    @slash("game concede", side="Which side concedes, if you hold both")
    async def concede(self, ask: Ask, side: SideLetter | None = None) -> None:
        """Give the game to your opponent."""
        game, _ = await ask.games.load(await ask.games.find(ask.caller), ask.caller.guild)
        loser = orders.conceding_side(game, ask.person.id, side_of(side))
        winner = game.seats[other(loser)].name
        question = f"Concede for side {SIDE_LETTERS[loser]}? The game ends, and {winner} wins."
        await ask.whisper(Message.confirming(question, "Concede", ids.control("concede", game.id, loser)))

    @pressed("concede")
    async def press_concede(self, ask: Ask, game: int, side: int) -> None:
        ids.require_side(side)
        await ask.change(lambda change: orders.concede(change, side), game)
        await ask.strip_controls()

    @slash("game draw")
    async def draw(self, ask: Ask) -> None:
        """Offer a draw, or accept one."""
        await ask.change(consent.offer_draw)

    @slash("game abandon")
    async def abandon(self, ask: Ask) -> None:
        """End the game with no result, and free the channel."""
        await ask.change(consent.abandon)

    @slash("game clock", hours="Hours for each turn, or 0 for no clock")
    async def clock(self, ask: Ask, hours: int) -> None:
        """Propose a turn clock. When it runs out, the referee is told."""
        await ask.change(lambda change: consent.propose_clock(change, hours))

    @slash("game back")
    async def back(self, ask: Ask) -> None:
        """Take your side back from the bot that has been standing in for you."""
        await ask.change(seats.come_back)

    @slash("game log", line="The line to begin at; the newest if left out")
    async def log(self, ask: Ask, line: int | None = None) -> None:
        """Page through the game's log, with every die."""
        game = (await ask.view()).game
        newest = max(game.logged - reports.LOG_PAGE, 0)
        await self.turn_log(ask, game.id, 0, game.logged, newest if line is None else min(line, newest), "")

    @pressed("log")
    async def turn_log(self, ask: Ask, game: int, first: int, last: int, start: int, way: str) -> None:
        stored, _ = await ask.games.load(game, ask.caller.guild)
        if not last:  # all of it
            last, start = stored.logged, stored.logged - reports.LOG_PAGE
        start = max(start, first)
        entries = await games.entries(ask.db, game, start, min(start + reports.LOG_PAGE, last))
        await ask.show(reports.log_page(game, entries, first, last, start))


async def _repost(change: Change) -> None:
    change.repost()
