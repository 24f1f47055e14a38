"""Finding a game: those to watch or take up, a rematch, and each player's record."""

from contextlib import suppress

import discord

from bot.refusal import Refusal
from bot.service.finding import player_records, rematch
from bot.store.finding import open_games
from bot.ui import ids
from bot.ui.ask import Ask, player
from bot.ui.cog import Cog, pressed, slash
from bot.ui.games.game_list import PAGE
from bot.ui.paging import page_of, turning
from bot.ui.posting import board
from bot.ui.server import finding


async def _rematch(ask: Ask, game: int, *, only_agreeing: bool = False) -> None:
    ask.require_posting()
    changes = await rematch.ask(ask.games, ask.caller, game, may_pin=ask.may_pin, only_agreeing=only_agreeing)
    for change in changes:
        await ask.announce(change)


class Finding(Cog):
    @slash("watch")
    async def watch(self, ask: Ask) -> None:
        """List this server's open challenges, and the games under way that you can watch."""
        await self.turn_page(ask, 0)

    @pressed("watch")
    async def turn_page(self, ask: Ask, page: int) -> None:
        listed = await open_games.to_watch(ask.db, ask.caller.guild)
        visible = [game_id for game_id, channel in listed if ask.member.sees(channel)]
        page, on_page = page_of(visible, PAGE, page)
        shown = []
        for game_id in on_page:
            with suppress(Refusal):  # damaged, which is logged, or deleted meanwhile
                shown.append((await ask.games.load(game_id, ask.caller.guild))[0])
        if not visible:
            await ask.show("No game is being played where you can see it. Ask for one with /challenge.")
            return
        buttons = turning(visible, PAGE, page, "watch")
        await ask.show(await ask.games.work(lambda: finding.watch_page(shown, buttons)))

    @pressed("watch-game")
    async def look(self, ask: Ask) -> None:
        view = await ask.view(ids.number(ask.choice))
        if view.game.channel is None or not ask.member.sees(view.game.channel):
            raise Refusal("That game is not in a channel that you can see. /watch lists those that are.")
        message = await ask.games.draw(lambda: board.overview(view))
        if view.position:
            message.rows = [board.spectators_row(view.game)]
        await ask.whisper(message)

    @pressed("rematch")
    async def ask_rematch(self, ask: Ask, game: int) -> None:
        await _rematch(ask, game)

    @pressed("rematch-agreed")
    async def agree_to_rematch(self, ask: Ask, game: int) -> None:
        await _rematch(ask, game, only_agreeing=True)

    @slash("record", user="Whose record; your own if left out")
    async def record(self, ask: Ask, user: discord.User | None = None) -> None:
        """A player's wins, draws and losses on this server, by scenario."""
        person = player(user) if user else ask.person
        async with ask.games.workers.slow_turn():
            record = await player_records.record_of(ask.games, ask.caller.guild, person.id)
        await ask.whisper(finding.record_page(person.name, record))
