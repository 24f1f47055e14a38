"""Standing and queued orders. Every page here is private."""

from bot.engine import Plan
from bot.refusal import Refusal
from bot.service import access, advance_orders
from bot.service.games import GameView
from bot.service.seating.lobby import find_option
from bot.ui import forms
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.games import advance_orders as pages
from bot.ui.ids import control, require_side
from bot.ui.suggest import SideLetter, side_of

_SIDE = "Which side, if you hold both"


async def _own_view(ask: Ask, game: int, side: int) -> GameView:
    require_side(side)
    view = await ask.view(game)
    advance_orders.own_seat(view.game, ask.person.id, side)
    return view


class AdvanceOrders(Cog):
    @slash("queue", side=_SIDE)
    async def queue(self, ask: Ask, side: SideLetter | None = None) -> None:
        """Set your next orders in advance, privately, so that play need not wait for you."""
        view = await ask.view()
        await self.show_queue(ask, view.game.id, access.own_side(view.game, ask.person.id, side_of(side)))

    @pressed("queue")
    async def press_queue(self, ask: Ask, game: int) -> None:
        await self.show_queue(ask, game, access.own_side((await ask.view(game)).game, ask.person.id))

    @pressed("queue-page")
    async def show_queue(self, ask: Ask, game: int, side: int) -> None:
        view = await _own_view(ask, game, side)
        await ask.show(await ask.games.work(lambda: pages.queue_page(view, side)))

    @pressed("queue-piece")
    async def pick_piece(self, ask: Ask, game: int, side: int, row: int) -> None:
        view = await _own_view(ask, game, side)
        await ask.show(await ask.games.work(lambda: pages.intent_page(view, side, ask.choice, None)))

    @pressed("queue-first")
    async def pick_first(self, ask: Ask, game: int, side: int, piece: str, row: int) -> None:
        view = await _own_view(ask, game, side)
        await ask.show(await ask.games.work(lambda: pages.intent_page(view, side, piece, ask.choice)))

    @pressed("queue-else")
    async def pick_otherwise(self, ask: Ask, game: int, side: int, piece: str, first: str, row: int) -> None:
        await self._enqueue(ask, game, side, Plan(piece=piece, first=first, otherwise=ask.choice))

    @pressed("queue-only")
    async def pick_nothing_else(self, ask: Ask, game: int, side: int, piece: str, first: str) -> None:
        await self._enqueue(ask, game, side, Plan(piece=piece, first=first))

    async def _enqueue(self, ask: Ask, game: int, side: int, plan: Plan) -> None:
        view = await _own_view(ask, game, side)
        if view.presenter.find_piece(view.state, plan.piece).side != side:
            raise Refusal("That piece is not yours. Open /queue again.")
        await ask.change(lambda change: advance_orders.enqueue(change, side, plan), game)
        await self.show_queue(ask, game, side)

    @pressed("unqueue")
    async def unqueue(self, ask: Ask, game: int, side: int) -> None:
        queue = (await _own_view(ask, game, side)).game.seats[side].queue
        plan = next((plan for plan in queue if pages.key_of(plan) == ask.choice), None)
        if plan is None:
            raise Refusal("That order has already left your queue. Open /queue again.")
        await ask.change(lambda change: advance_orders.unqueue(change, side, plan), game)
        await self.show_queue(ask, game, side)

    @pressed("clear-queue")
    async def clear(self, ask: Ask, game: int, side: int) -> None:
        await _own_view(ask, game, side)
        await ask.change(lambda change: advance_orders.unqueue(change, side, None), game)
        await self.show_queue(ask, game, side)

    @pressed("run-queue")
    async def run(self, ask: Ask, game: int, version: int) -> None:
        await ask.change(advance_orders.run_queue, game, version)
        await ask.strip_controls()

    @slash("standing", side=_SIDE)
    async def standing(self, ask: Ask, side: SideLetter | None = None) -> None:
        """Settle your routine choices in advance, or ask to make them yourself."""
        view = await ask.view()
        await self.show_standing(ask, view.game.id, access.own_side(view.game, ask.person.id, side_of(side)))

    @pressed("standing")
    async def show_standing(self, ask: Ask, game: int, side: int) -> None:
        await ask.show(pages.standing_page(await _own_view(ask, game, side), side))

    @pressed("standing-order", defer=False)
    async def pick_standing(self, ask: Ask, game: int, side: int) -> None:
        view = await _own_view(ask, game, side)
        order = find_option(view.rules.standing_orders, ask.choice)
        question = forms.question_for(order, view.game.seats[side].standing.get(order.key, order.default))
        await ask.form(control("set-standing", game, side, order.key), "Standing order", [question])

    @pressed("set-standing")
    async def set_standing(self, ask: Ask, game: int, side: int, key: str) -> None:
        await _own_view(ask, game, side)
        await ask.change(lambda change: advance_orders.set_standing(change, side, key, ask.choice), game)
        await self.show_standing(ask, game, side)
