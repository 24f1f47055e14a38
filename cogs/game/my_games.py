"""`/games`: a person's games on this server, and a new home for one that has lost its channel."""

from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.games import Stale
from bot.service.seating import seats
from bot.store import games
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.games import game_list
from bot.ui.posting import board


class MyGames(Cog):
    @slash("games")
    async def games(self, ask: Ask) -> None:
        """List your games on this server, those waiting for you first."""
        await self.turn_page(ask, 0)

    @pressed("games")
    async def turn_page(self, ask: Ask, page: int) -> None:
        user = ask.person.id
        mine = game_list.in_order(await games.of_user(ask.db, ask.caller.guild, user), user)
        if not mine:
            await ask.show("You have no games on this server. Start one with /game new.")
            return
        await ask.show(await game_list.page(self.bot, mine, user, page))

    @pressed("resume")
    async def resume(self, ask: Ask) -> None:
        game, _ = await ask.games.load(ids.number(ask.choice), ask.caller.guild)
        access.require_open(game)
        access.require_participant(game, ask.person.id)
        if not await game_list.stranded(self.bot, game):
            raise Refusal("That game can be played where it is, so it stays there. /games has the link.")
        if game.channel == ask.caller.channel:
            raise Refusal("This is the channel that I cannot post in. Use /games in another one.")

        async def move(change: Change) -> None:
            if change.game.channel not in (None, game.channel):
                raise Stale
            await seats.resume_here(change, may_pin=ask.may_pin)

        await ask.change(move, game.id)
        await self.turn_page(ask, 0)

    @pressed("ending")
    async def ending(self, ask: Ask) -> None:
        """A game may have ended in a channel that has since been deleted."""
        view = await ask.view(ids.number(ask.choice))
        access.require_participant(view.game, ask.person.id)
        message = await ask.games.draw(lambda: board.overview(view))
        if view.position and not view.game.is_open:
            message.rows = [[*board.afterwards(view.game), board.dice_button(view.game)]]
        await ask.whisper(message)
