"""What a press on a scenario's own controls does: give an order, turn a page or open a form."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.engine import Order
from bot.engine.game import find_offer
from bot.present.panels import Form, Panel, Question
from bot.service import access, orders
from bot.service.change import Change
from bot.service.games import GameView, Stale
from bot.store.records import Game
from bot.ui import forms, ids
from bot.ui.ask import Ask
from bot.ui.games import controls
from bot.ui.games.risky import give_or_warn

_LONGEST_PAGE = 40  # a longer name would not fit the ids of that page's controls


async def press(ask: Ask, game: int, version: int, page: str, action: str) -> None:
    kind, key = action[:1], action[1:]
    if max(len(page), len(key)) > _LONGEST_PAGE or "|" in key:
        raise ids.UnknownControl
    if kind == controls.FORM:
        form = await _find_form(ask, game, version, page, key)
        await ask.form(ids.control("form", game, version, page, key), form.title, form.questions)
        return
    async with ask.expecting_edit():
        match kind:
            case controls.ORDER:
                await _give(ask, game, version, lambda change: _pressed(ask, change, page, key))
            case controls.CHECKLIST:
                await _give(ask, game, version, lambda change: _ticked(ask, change, page, key))
            case controls.PAGE:
                await _turn_page(ask, game, version, key)
            case controls.SHEET:
                await _turn_page(ask, game, version, page, ids.number(key))
            case _:
                raise ids.UnknownControl


async def submit(ask: Ask, game: int, version: int, page: str, key: str) -> None:
    """A form's answers."""
    async with ask.expecting_edit():
        form = await _find_form(ask, game, version, page, key)
        answers = ask.answers_to(form.questions)
        if form.warns:
            await give_or_warn(ask, lambda _: form.build(answers), game, version)
        else:
            await _give(ask, game, version, lambda change: change.work(lambda: form.build(answers)))


@asynccontextmanager
async def _catching_up(ask: Ask, game: int) -> AsyncIterator[None]:
    """Controls may be stale only because the post with the new ones has not got through."""
    try:
        yield
    except Stale:
        await ask.bot.courier.catch_up(game)
        raise


def _require_turn_at(game: Game, user: int, version: int) -> None:
    access.require_running(game)
    access.require_participant(game, user)
    if game.version != version:
        raise Stale
    access.require_turn(game, user)


async def _view_at(ask: Ask, game: int, version: int) -> GameView:
    async with _catching_up(ask, game):
        view = await ask.view(game)
        _require_turn_at(view.game, ask.person.id, version)
    return view


async def _turn_page(ask: Ask, game: int, version: int, page: str, sheet: int = 0) -> None:
    async with ask.games.workers.page_turn():
        await _view_at(ask, game, version)
        await ask.bot.courier.turn_page(game, ask, version, page, sheet)


async def _panel(ask: Ask, view: GameView, page: str) -> Panel:
    return view.started.panels.get(page) or await ask.games.work(lambda: view.panel(page))


async def _find_form(ask: Ask, game: int, version: int, page: str, key: str) -> Form:
    view = await _view_at(ask, game, version)
    try:
        return controls.find_form(await _panel(ask, view, page), key)
    except Stale:
        # An earlier release may have posted it on the main page. It is then on the page of its own name.
        return controls.find_form(await _panel(ask, view, page or key), key)


async def _give(ask: Ask, game: int, version: int, pick: Callable[[Change], Awaitable[Order]]) -> None:
    """Every button, menu line, checklist and form gives its order this way."""

    async def give(change: Change) -> None:
        _require_turn_at(change.game, ask.person.id, version)
        await orders.give(change, await pick(change))

    async with _catching_up(ask, game):
        await ask.change(give, game)


async def _pressed(ask: Ask, change: Change, page: str, key: str) -> Order:
    panel = await _panel(ask, await ask.games.view_of(change.game, change.snapshot), page)
    try:
        return controls.find_order(panel, key)
    except Stale:
        # An earlier release may have posted other suggestions. The snapshot keeps what it offered.
        if change.snapshot and (order := find_offer(change.rules, change.snapshot.offered, key)):
            return order
        raise


async def _ticked(ask: Ask, change: Change, page: str, key: str) -> Order:
    panel = await _panel(ask, await ask.games.view_of(change.game, change.snapshot), page)
    checklist = controls.find_checklist(panel, key)
    ticked = forms.checked(Question(key, checklist.prompt, items=checklist.items, many=True), ask.values)
    return await change.work(lambda: checklist.build(ticked))
