"""Sleeps until a reminder, a turn clock or a campaign is due. An idle bot does nothing at all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.refusal import Refusal
from bot.service.change import Change, the_bot
from bot.service.reminders import clock, waits
from bot.service.reminders.waits import FIRST_RETRY
from bot.store import reminders as stored
from bot.store.database import StorageFault, Transaction
from bot.ui.background import BackgroundTasks
from bot.ui.campaigns.requests import courier_of
from bot.ui.host import Host
from bot.ui.reminders.sending import remind

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[Host, int, int], Awaitable[None]]

_AT_ONCE = 16  # after downtime, a great many may be due together


class Alarm:
    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._background = BackgroundTasks()
        self._at: int | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._running: set[tuple[Job, int, int]] = set()
        self._unreachable: set[int] = set()  # servers in an outage, whose reminders are due
        self._slots = asyncio.Semaphore(_AT_ONCE)
        courier_of(bot).wake = self._wake_by

    async def on_change(self, change: Change, tx: Transaction) -> None:
        """One of `Games.hooks`."""
        await waits.schedule(change, tx, self._wake_by)

    async def reschedule(self) -> None:
        """Call it after changing any due time."""
        self._wake_by(await stored.next_due(self._bot.db, int(self._bot.games.clock())))

    def server_is_back(self, guild: int) -> None:
        """Its reminders follow a little later, behind the posts that its games are waiting for."""
        if guild in self._unreachable:
            self._unreachable.remove(guild)
            self._wake_by(int(self._bot.games.clock()) + FIRST_RETRY)

    def _wake_by(self, due: int | None) -> None:
        if due is None or (self._at is not None and self._at <= due):
            return
        self._stop_timer()
        self._at = due
        self._timer = asyncio.get_running_loop().call_later(
            max(due - self._bot.games.clock(), 0), self.dispatch_due
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._at = self._timer = None

    def dispatch_due(self) -> None:
        """Do whatever is due, and set the alarm for what comes next."""
        self._stop_timer()
        self._background.start(self._sweep())

    async def _sweep(self) -> None:
        bot = self._bot
        now = int(bot.games.clock())
        try:
            # A transaction, so as to wait for the change that may have set the alarm from within its own.
            async with bot.db.transaction() as tx:
                people, clocks = await stored.people_due(tx, now), await stored.clocks_due(tx, now)
                campaigns = await stored.campaigns_due(tx, now)
                self._wake_by(await stored.next_due(tx, now))
        except StorageFault:
            self._wake_by(now + FIRST_RETRY)
            return
        # These stay due, and set no alarm: `server_is_back` does.
        self._unreachable = {guild for guild, _ in people | campaigns if bot.has_outage(guild)}
        people = {(guild, user) for guild, user in people if guild not in self._unreachable}
        campaigns = {(guild, campaign) for guild, campaign in campaigns if guild not in self._unreachable}
        for job, due in ((_run_campaign, campaigns), (_tell_referee, clocks), (remind, people)):
            for guild, subject in due:
                if (job, guild, subject) in self._running:
                    # The running job may have looked before this fell due.
                    self._wake_by(now + FIRST_RETRY)
                elif bot.serves(guild):
                    self._running.add((job, guild, subject))
                    self._background.start(self._do(job, guild, subject))

    async def _do(self, job: Job, guild: int, subject: int) -> None:
        """Each in a task of its own, so that a channel which does not answer holds up no other."""
        key, started = (job, guild, subject), int(self._bot.games.clock())
        try:
            async with self._slots:
                await job(self._bot, guild, subject)
            self._wake_by(await stored.next_due(self._bot.db, started))
        except Exception as error:
            if not isinstance(error, StorageFault):
                log.exception("Could not send a reminder in server %d", guild)
            self._wake_by(int(self._bot.games.clock()) + FIRST_RETRY)
        finally:
            self._running.discard(key)

    async def close(self) -> None:
        await self._background.close()
        self._stop_timer()


async def _run_campaign(bot: Host, guild: int, campaign_id: int) -> None:
    try:
        await courier_of(bot).run_schedule(campaign_id)
    except StorageFault:
        raise
    except Refusal as refusal:  # it cannot be read, which has been logged, or has just been deleted
        log.warning("Could not keep the schedule of campaign %d: %s", campaign_id, refusal)


async def _tell_referee(bot: Host, guild: int, game_id: int) -> None:
    try:
        change = await bot.games.change(the_bot(guild), game_id, clock.report_overdue)
    except StorageFault:
        raise
    except Refusal:
        # The game cannot be read, which has been logged, or has just been deleted.
        async with bot.db.transaction() as tx:
            await stored.drop_clock(tx, game_id)
    else:
        if change.posts:
            await bot.courier.deliver(game_id)
