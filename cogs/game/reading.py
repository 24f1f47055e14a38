"""What lies behind a short message: the whole board, and the choice of the long form."""

from contextlib import suppress
from typing import Literal

from bot.service.belongings import reading
from bot.service.change import the_bot
from bot.store import people
from bot.store.games import Unreadable
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.posting import board

_CHOSEN = {
    True: "Your turns now come in the long form, in every game: each roll, its rule's id and both rosters.",
    False: "Your turns now come in the short form, in every game. Whole board and Dice have the rest.",
}


class Reading(Cog):
    @pressed("whole-board")
    async def whole_board(self, ask: Ask, game: int) -> None:
        view, settings = await ask.view(game), await people.reading_of(ask.db, ask.person.id)
        await ask.show(await ask.games.draw(lambda: board.whole_board(view, long_form=settings.long_form)))

    @slash("messages", form="short: the story; long: every roll, rule and roster too")
    async def messages(self, ask: Ask, form: Literal["short", "long"]) -> None:
        """Choose how much the messages for your turns tell you, in all your games."""
        await self.choose_form(ask, int(form == "long"))

    @pressed("long-form")
    async def choose_form(self, ask: Ask, long: int) -> None:
        caller = ask.caller
        async with ask.db.transaction() as tx:
            await people.set_long_form(tx, caller.guild, caller.id, long_form=bool(long))
        redrawn = []
        for game_id, guild in await people.games_naming(ask.db, caller.id, only_open=True):
            with suppress(Unreadable):
                game, _ = await ask.games.load(game_id, guild)
                if reading.is_behind(game, caller.id, long_form=bool(long)):
                    async with ask.games.changing(the_bot(guild), game_id) as change:
                        await reading.refresh(change, caller.id)
                        change.quiet = game.channel != caller.channel
                    redrawn += [] if change.quiet else [game_id]
        await ask.whisper(_CHOSEN[bool(long)])
        for game_id in redrawn:
            await ask.bot.courier.deliver(game_id)
