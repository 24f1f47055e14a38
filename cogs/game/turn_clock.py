"""The buttons under the notice that a turn clock has run out."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.opponent import Level
from bot.refusal import Refusal
from bot.service import access
from bot.service.change import Change
from bot.service.reminders.clock import require_overdue
from bot.service.seating import seats
from bot.store.records import Person
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed
from bot.ui.message import Message


async def _step_in(
    ask: Ask, game: int, version: int, deadline: int, action: Callable[[Change], Awaitable[None]]
) -> None:
    async def checked(change: Change) -> None:
        require_overdue(change.game, ask.person.id, version, deadline)
        await action(change)

    await ask.change(checked, game)
    await ask.strip_controls()


async def _absentee(ask: Ask, game_id: int, version: int, deadline: int) -> str:
    """The name of the player whom the referee is about to be asked about."""
    game = (await ask.view(game_id)).game
    require_overdue(game, ask.person.id, version, deadline)
    access.require_referee(game, ask.person.id)
    return game.seats[game.waiting or 0].name


def _picked(ask: Ask) -> Person:
    data: Any = ask.interaction.data or {}
    resolved = data.get("resolved", {})
    user, member = (resolved.get(kind, {}).get(ask.choice) for kind in ("users", "members"))
    if not user or not member or user.get("bot"):
        raise Refusal("Pick a person who is on this server.")
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Person.named(ids.number(ask.choice), name)


class TurnClock(Cog):
    @pressed("clock-pass")
    async def pass_turn(self, ask: Ask, game: int, version: int, deadline: int) -> None:
        await _step_in(ask, game, version, deadline, seats.pass_absent)

    @pressed("clock-bot")
    async def seat_bot(self, ask: Ask, game: int, version: int, deadline: int) -> None:
        await _step_in(
            ask,
            game,
            version,
            deadline,
            lambda change: seats.stand_in(change, Level.NORMAL, change.game.waiting),
        )

    @pressed("clock-forfeit")
    async def forfeit(self, ask: Ask, game: int, version: int, deadline: int, sure: int) -> None:
        if sure:
            await _step_in(ask, game, version, deadline, seats.forfeit_absent)
            return
        name = await _absentee(ask, game, version, deadline)
        question = f"This ends the game, and {name} loses it."
        confirmed = ids.control("clock-forfeit", game, version, deadline, 1)
        await ask.whisper(Message.confirming(question, "Yes, they forfeit", confirmed))

    @pressed("clock-replace")
    async def replace(self, ask: Ask, game: int, version: int, deadline: int) -> None:
        name = await _absentee(ask, game, version, deadline)
        menu: discord.ui.Item[Any] = discord.ui.UserSelect(
            custom_id=ids.control("clock-successor", game, version, deadline), placeholder="Pick a player"
        )
        await ask.whisper(Message.plain(f"Who takes over from {name}?", [[menu]]))

    @pressed("clock-successor")
    async def successor(self, ask: Ask, game: int, version: int, deadline: int) -> None:
        await _step_in(
            ask, game, version, deadline, lambda change: seats.replace_absent(change, _picked(ask))
        )
