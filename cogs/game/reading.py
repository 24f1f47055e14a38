"""What lies behind a short message: the whole board, and the choice of the long form."""

from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed
from bot.ui.posting import board


class Reading(Cog):
    @pressed("whole-board")
    async def whole_board(self, ask: Ask, game: int) -> None:
        view = await ask.view(game)
        await ask.show(await ask.games.work(lambda: board.whole_board(view)))
