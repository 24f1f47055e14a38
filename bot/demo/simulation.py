"""The real bot on a simulated Discord. The one module that knows simcord."""

import functools
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, TypeAlias

import discord
import simcord

from bot.app import Sumpmaster

if TYPE_CHECKING:
    from simcord.preview import Preview

Channel: TypeAlias = simcord.ChannelHandle
Env: TypeAlias = simcord.Env
Member: TypeAlias = simcord.MemberActor
Result: TypeAlias = simcord.InteractionResult


class Simulation:
    """A server with one channel and two players."""

    def __init__(self, env: Env, bot: Sumpmaster, build: Callable[[], Sumpmaster]) -> None:
        self.env = env
        self.bot = bot
        self._build = build
        self.guild = env.create_guild("The Sump")
        self.channel = self.guild.create_text_channel("table-one")
        self.players = (self.member("Player One"), self.member("Player Two"))

    def member(self, name: str) -> Member:
        return self.guild.add_member(self.env.create_user(name))

    def make_manager(self, member: Member) -> None:
        role = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.env.backend.add_member_role(self.guild.id, member.id, role.id)

    def channels(self) -> list[Channel]:
        """Each channel, followed by its threads."""
        return [each for channel in self.guild.channels.values() for each in (channel, *channel.threads)]

    def restore_thread(self, thread: int, name: str) -> None:
        """One that the bot opened in an earlier run."""
        backend = self.env.backend
        made = backend.create_thread(
            self.channel.id, name, backend.bot_user.id, message_id=thread, broadcast=False
        )
        backend.announce_thread_create(made)

    async def next_minute(self) -> None:
        """A roll depends on its interaction's id, and so on the clock, which a slow machine lets slip."""
        await self.env.advance_time(60.0005 - self.env.now().timestamp() % 60)

    def preview(self, port: int | None, channel: Channel | None = None) -> "Preview":
        """Serves one channel to a browser, on loopback."""
        return self.env.preview(channel or self.channel, viewers=self.players, layout="channel", port=port)

    async def restart(self) -> None:
        """Stop the bot, and start another on the same database."""
        await self.env.settle(idle=0.001)
        stopped, self.bot = self.bot, self._build()
        await self.env.restart_bot(self.bot)
        await stopped.close()


@asynccontextmanager
async def simulate(build: Callable[[], Sumpmaster], *, fixed_ids: bool = False) -> AsyncIterator[Simulation]:
    """With `fixed_ids` the server, channel and players have the same ids in every run and release."""
    bot = build()
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.bot_user.name = "Sumpmaster"
    simulation = None
    try:
        await env.start()
        # Private, so simcord's version is pinned: after each press it looks every 50 ms to see whether
        # the bot has finished, and has no setting for that. Its public `settle` cannot run inside a press.
        env._settle_internal = functools.partial(env._settle_internal, idle=0.004)  # type: ignore[method-assign]
        if fixed_ids:
            # Ids count up within one instant, and the bot's commands have each taken one of the first's.
            await env.advance_time(60 - env.now().timestamp() % 60)
        simulation = Simulation(env, bot, build)
        await env.settle(idle=0.001)
        yield simulation
    finally:
        await env.shutdown()
        await (simulation.bot if simulation else bot).close()
    env.raise_errors()
