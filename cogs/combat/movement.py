"""Moving a piece by name: to a named place at the table, or to exact coordinates on the board."""

from collections.abc import Iterable

from bot.engine import Order
from bot.present.presenter import presenter_for
from bot.service.change import Change
from bot.ui import suggest
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.games.risky import give_or_warn


async def _places(ask: Ask) -> Iterable[str]:
    view = await ask.view()
    piece = view.presenter.find_piece(view.state, ask.typed("piece"))
    return await ask.games.work(lambda: view.presenter.places(view.state, piece.id))


class Movement(Cog):
    @slash(
        "place",
        piece=("A fighter or a unit", suggest.pieces),
        where=("A named place or, in board mode, coordinates or a move such as: 2 inches north", _places),
    )
    async def place(self, ask: Ask, piece: str, where: str) -> None:
        """Record where a piece stands or, in board mode, deploy or move it there."""

        def move(change: Change) -> Order:
            presenter = presenter_for(change.game.scenario)
            return presenter.place(change.state, presenter.find_piece(change.state, piece).id, where)

        await give_or_warn(ask, move)
