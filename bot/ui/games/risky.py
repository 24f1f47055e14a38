"""Typed orders whose risks their giver has not yet seen."""

from collections.abc import Callable

from bot.engine import Order
from bot.present.presenter import presenter_for
from bot.service import access, offers, orders
from bot.service.agreement import consent
from bot.service.change import Change
from bot.ui.ask import Ask
from bot.ui.ids import control
from bot.ui.message import Message


async def give_or_warn(
    ask: Ask, build: Callable[[Change], Order], game_id: int | None = None, version: int | None = None
) -> None:
    """Give the order or, if the presenter has a warning for it, show that with a button to go on."""
    warnings: list[Message] = []

    async def give(change: Change) -> None:
        game, presenter = change.game, presenter_for(change.game.scenario)
        access.require_turn(game, change.caller.id)
        order = await change.work(lambda: build(change))
        risk = await change.work(lambda: presenter.warning(change.state, order))
        if risk is None:
            await orders.give(change, order)
            return
        await consent.rehearse(change, order)
        offer = control("offer", game.id, offers.make(change, order, lasting=False))
        warnings.append(Message.confirming(risk, "Do it anyway", offer))
        change.quiet = True

    await ask.change(give, game_id, version)
    for warning in warnings:
        await ask.whisper(warning)
