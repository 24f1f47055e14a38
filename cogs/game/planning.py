"""Plan my round. Every page here is private."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.engine import Plan
from bot.service import access, planning
from bot.service.change import Change
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.games import planning as pages
from bot.ui.ids import UnknownControl, require_side
from bot.ui.suggest import SideLetter, side_of


async def _show(
    ask: Ask,
    game: int,
    side: int,
    action: Callable[[Change], Awaitable[Mapping[str, Plan] | None]],
    *,
    in_full: bool = False,
) -> None:
    """The plan as the action leaves it; or the chosen piece's page, if the action gives its alternatives.

    A press on a page that is out of date only brings it up to date.
    """
    require_side(side)
    news = ""
    others: Mapping[str, Plan] | None = None

    async def act(change: Change) -> None:
        nonlocal news, others
        try:
            others = await action(change)
        except planning.Outdated as outdated:
            news = str(outdated)
            await planning.propose(change, side)

    async with ask.games.workers.page_turn():
        change = await ask.change(act, game)
        view = await ask.games.view_of(change.game, change.snapshot)
        if others:
            page = await ask.games.work(partial(pages.piece_page, view, side, ask.choice, others))
        else:
            page = await ask.games.work(partial(pages.plan_page, view, side, news, in_full=in_full))
    await ask.show(page)


class Planning(Cog):
    @slash("plan", side="Which side, if you hold both")
    async def plan(self, ask: Ask, side: SideLetter | None = None) -> None:
        """See a whole round's orders proposed for you, privately, and accept them in one press."""
        game = (await ask.view()).game
        await self.show(ask, game.id, access.own_side(game, ask.person.id, side_of(side)))

    @pressed("plan")
    async def press_plan(self, ask: Ask, game: int) -> None:
        await self.show(ask, game, access.own_side((await ask.view(game)).game, ask.person.id))

    @pressed("plan-page")
    async def show(self, ask: Ask, game: int, side: int) -> None:
        await _show(ask, game, side, partial(planning.propose, side=side))

    @pressed("plan-afresh")
    async def propose_again(self, ask: Ask, game: int, side: int) -> None:
        await _show(ask, game, side, partial(planning.propose, side=side, afresh=True))

    @pressed("plan-accept")
    async def accept(self, ask: Ask, game: int, side: int, key: str) -> None:
        await _show(ask, game, side, partial(planning.accept, side=side, key=key))

    @pressed("plan-piece")
    async def pick_piece(self, ask: Ask, game: int, side: int, key: str) -> None:
        if ask.choice == pages.IN_FULL:
            await _show(ask, game, side, partial(planning.propose, side=side), in_full=True)
        else:
            await _show(ask, game, side, partial(planning.alternatives, side=side, key=key, piece=ask.choice))

    @pressed("plan-instead")
    async def pick_instead(self, ask: Ask, game: int, side: int, key: str, piece: str) -> None:
        await _show(
            ask, game, side, partial(planning.replace, side=side, key=key, piece=piece, chosen=ask.choice)
        )

    @pressed("plan-move")
    async def move(self, ask: Ask, game: int, side: int, key: str, piece: str, way: str) -> None:
        if way not in planning.MOVES:
            raise UnknownControl
        await _show(ask, game, side, partial(planning.move, side=side, key=key, piece=piece, way=way))
