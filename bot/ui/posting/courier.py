"""Sees to it that every committed result reaches its channel in the end."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

import discord
from cachetools import LRUCache

from bot.refusal import Refusal
from bot.service.change import Change, the_bot
from bot.service.games import Games, GameView, Locks, Stale
from bot.service.seating import seats
from bot.store import posts
from bot.store.database import StorageFault
from bot.store.records import Game
from bot.ui import permissions
from bot.ui.background import BackgroundTasks
from bot.ui.faults import PATIENCE, TROUBLE, Fault, fault_of
from bot.ui.posting.board import News
from bot.ui.posting.delivery import Delivery
from bot.ui.posting.pinned import Pins
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

FIRST_RETRY = 15.0
LONGEST_RETRY = 3600.0
_CATCHING_UP_AT_ONCE = 8
_REMEMBERED_PICTURES = 10_000
_MISSING_ACCESS = 50001

_SAVED = "That is saved, but "
_DELAYED = "I could not post just now. I will keep trying; there is no need to repeat anything."
_REASONS = {
    Fault.BARRED: f"I cannot post in the game's channel. I need {permissions.POSTING}, and a thread must be "
    "unlocked. Ask a moderator; I will post as soon as I can. Or move the game with /games.",
    Fault.CHANNEL_GONE: "the game's channel is gone. Resume it with /games.",
    Fault.AUTOMOD: "this server's AutoMod blocks my posts here. Ask a moderator to exempt me.",
}
_NOT_IN_THREAD = "I have not been added to this private thread. Mention me here, and I will post at once."


@dataclass
class _Backlog:
    """A game whose last delivery did not finish."""

    guild: int | None = None
    fault: Fault | None = None
    failures: int = 0
    retry: asyncio.Task[None] | None = None
    queued: bool = False


async def back_off(failures: int) -> None:
    """Wait twice as long for each retry that has already failed."""
    await asyncio.sleep(min(FIRST_RETRY * 2 ** min(failures, 10), LONGEST_RETRY))


def _outside_thread(reply: Reply | None, channel: int, error: Exception) -> bool:
    """Whatever its permissions, the bot has no access to a private thread until it is added."""
    here = reply.interaction.channel if reply else None
    private = isinstance(here, discord.Thread) and here.id == channel and here.is_private()
    return private and isinstance(error, discord.HTTPException) and error.code == _MISSING_ACCESS


def _worth_pinning(game: Game, news: News) -> bool:
    """A handover to another person. A solo game hands over at most presses, so only a new round counts."""
    new_round = any(entry.event.round != game.round for entry in news.told)
    return news.post.since is not None and (bool(news.post.pings) or new_round)


class Courier:
    def __init__(self, client: discord.Client, games: Games) -> None:
        self._client = client
        self._games = games
        self.locks = Locks()  # whoever holds a game's is the only one posting for it
        self._queues = Locks()
        self._catching_up = asyncio.Semaphore(_CATCHING_UP_AT_ONCE)
        self._backlog: dict[int, _Backlog] = {}
        self._background = BackgroundTasks()
        self._pictures: LRUCache[int, int] = LRUCache(_REMEMBERED_PICTURES)
        self._pins = Pins(client, games.db, self._background)

    @property
    def behind(self) -> int:
        """How many games' channels are waiting for a post."""
        return len(self._backlog)

    def trouble(self, game_id: int) -> Fault | None:
        """What stopped the game's last delivery, if anything did."""
        backlog = self._backlog.get(game_id)
        return backlog.fault if backlog else None

    async def deliver(self, game_id: int, reply: Reply | None = None, after: Change | None = None) -> None:
        """Post all that the channel has not yet been shown. Whatever goes wrong is dealt with here.

        `after` is the change just committed. While it is the newest, it saves reading and redrawing.
        """
        if (reason := await self._attempt(game_id, reply, after=after)) and reply:
            await reply.whisper(_SAVED + reason)

    async def turn_page(self, game_id: int, reply: Reply, version: int, page: str, sheet: int = 0) -> None:
        """Show another panel on the live message."""
        if reason := await self._attempt(game_id, reply, version, page, sheet):
            advice = "Discord is not answering. Try again." if reason == _DELAYED else reason
            await reply.whisper(f"I could not show that: {advice}")

    async def _attempt(
        self,
        game_id: int,
        reply: Reply | None,
        version: int | None = None,
        page: str = "",
        sheet: int = 0,
        *,
        after: Change | None = None,
    ) -> str | None:
        """Gives the reason, in words for the player, if the channel was not told."""
        async with self.locks[game_id]:
            try:
                outbox = await self._outbox(game_id, after)
                view = await self._games.view_of(outbox.game, outbox.snapshot)
            except StorageFault:
                self._fell_behind(game_id, None, Fault.PASSING)
                return _DELAYED
            except Refusal:
                self._caught_up(game_id)
                return None
            if version not in (None, view.game.version):
                raise Stale
            if view.game.channel is None:
                self._caught_up(game_id)
                return _REASONS[Fault.CHANNEL_GONE]
            game, channel = view.game, view.game.channel
            redraw = not (after and after.only_rolled and after.game.revision == game.revision)
            delivery = Delivery(self._client, self._games, view, outbox, channel, reply, self._pictures)
            try:
                async with asyncio.timeout(PATIENCE):
                    await delivery.run(unsure=game.id in self._backlog, redraw=redraw, page=page, sheet=sheet)
            except Exception as error:
                fault = await self._failed(game, channel, error)
                if delivery.told:
                    return None
                if _outside_thread(reply, channel, error):
                    return _NOT_IN_THREAD
                return _REASONS.get(fault, _DELAYED)
            self._caught_up(game.id)
            self._update_pin(view, channel, delivery, after)
            return None

    async def _outbox(self, game_id: int, after: Change | None) -> posts.Outbox:
        db = self._games.db
        if after and after.outbox and after.outbox.as_of == db.transactions:
            return after.outbox
        return await posts.outbox(db, game_id)

    async def _failed(self, game: Game, channel: int, error: Exception) -> Fault:
        if isinstance(error, (*TROUBLE, StorageFault)):
            log.warning("Could not post for game %d in channel %d: %r", game.id, channel, error)
        else:
            log.error("Could not post for game %d", game.id, exc_info=error)
        fault = await self.diagnose(game.id, game.guild, channel, error)
        if fault is not Fault.CHANNEL_GONE:
            self._fell_behind(game.id, game.guild, fault)
        return fault

    def _update_pin(self, view: GameView, channel: int, delivery: Delivery, after: Change | None) -> None:
        """It is redrawn only at a handover, the start and the end: Discord limits edits of old messages."""
        game, posted = view.game, delivery.posted
        if not (game.may_pin and delivery.news):
            return
        starts_or_ends = not game.is_open or (after and after.status_before is not game.status)
        if starts_or_ends or (posted and _worth_pinning(game, posted)):
            self._pins.keep_current(view, channel, delivery.news)
        elif posted:
            self._pins.keep_current(view, channel, delivery.news, redraw=False)

    async def diagnose(self, game_id: int, guild: int, channel: int, error: Exception) -> Fault:
        """What an error in a game's channel means. If the channel is gone, the game lets go of it."""
        fault = fault_of(error)
        if fault is not Fault.CHANNEL_GONE:
            return fault
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            # During an outage, nothing that Discord says of a server's channels is final.
            return Fault.BARRED
        try:
            await self.lose_channel(game_id, guild, channel)
        except StorageFault:
            return Fault.PASSING
        return fault

    async def lose_channel(self, game_id: int, guild: int, channel: int) -> None:
        async with self._games.changing(the_bot(guild), game_id) as change:
            change.quiet = True
            if change.game.channel == channel:
                await seats.lose_channel(change)
        if change.game.channel is None:
            self._caught_up(game_id)

    def _caught_up(self, game_id: int) -> None:
        if (backlog := self._backlog.pop(game_id, None)) and backlog.retry:
            backlog.retry.cancel()

    def _fell_behind(self, game_id: int, guild: int | None, fault: Fault) -> None:
        backlog = self._backlog.setdefault(game_id, _Backlog())
        backlog.guild, backlog.fault = guild or backlog.guild, fault
        # Asking again for what was forbidden gets a bot banned, so that waits for `resume`.
        if fault is not Fault.BARRED and backlog.retry is None:
            backlog.retry = self._background.start(self._retry(game_id, backlog))

    async def _retry(self, game_id: int, backlog: _Backlog) -> None:
        await back_off(backlog.failures)
        backlog.failures, backlog.retry = backlog.failures + 1, None
        await self.catch_up(game_id)

    async def load_backlog(self) -> None:
        """At start-up: a pending post may have been sent, unrecorded, just before the bot stopped."""
        for game_id, guild, _ in await posts.pending_games(self._games.db):
            self._backlog.setdefault(game_id, _Backlog(guild))

    def resume(self, serves: Callable[[int], bool]) -> None:
        """Try again for the servers that pass the test, since something there has changed."""
        for game_id, backlog in self._backlog.items():
            if backlog.guild is not None and serves(backlog.guild):
                self._background.start(self.catch_up(game_id))

    async def catch_up(self, game_id: int) -> None:
        """Deliver, if an earlier attempt failed."""
        backlog = self._backlog.get(game_id)
        if backlog is None or backlog.queued:
            return
        # However often it is asked for, a game has one attempt under way and at most one to follow.
        backlog.queued = True
        try:
            async with self._queues[game_id], self._catching_up:
                backlog.queued = False
                if game_id in self._backlog:
                    await self.deliver(game_id)
        except asyncio.CancelledError:
            backlog.queued = False
            raise

    async def close(self) -> None:
        """What is still pending stays in the database, for the next start."""
        await self._background.close()
