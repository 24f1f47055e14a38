"""Brings Discord up to date with a campaign: its battles' threads and games, then its announcements."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.campaign.change import CampaignView
from bot.campaign.records import Campaign, Notice
from bot.refusal import Refusal
from bot.service.campaigns import timer
from bot.service.campaigns.service import CampaignService, view_of
from bot.service.games import Locks
from bot.store import campaigns, posts
from bot.store.database import StorageFault
from bot.ui.background import BackgroundTasks
from bot.ui.campaigns import notices
from bot.ui.campaigns.pinned import PinnedPages
from bot.ui.campaigns.threads import CannotOpenThreads, Threads
from bot.ui.faults import PATIENCE, TROUBLE, Fault, fault_of
from bot.ui.host import Host
from bot.ui.ids import digest
from bot.ui.message import Message
from bot.ui.posting.courier import back_off
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

_LOOK_BACK = 100  # messages searched for one that may already have been sent
_DELAYED = "I could not post it all just now. I will keep trying; there is no need to repeat anything."
_BARRED = (
    "I cannot post or open threads in the campaign's channel: it is gone, or I lack a permission there. "
    "I will catch up once a moderator mends that, or the organiser uses /campaign move in another channel."
)
_REJECTED = "Discord would not take this announcement. It is saved: read it with /campaign history."


class CampaignCourier:
    def __init__(self, bot: Host) -> None:
        self.service = CampaignService(bot.games)
        self.threads = Threads(bot, self.service)
        self.locks = Locks()  # only the holder of a campaign's lock posts for it
        self._bot = bot
        self._background = BackgroundTasks()
        # The campaigns whose last attempt may have sent more than it recorded, and how often they failed.
        self._failures: dict[int, int] = {}
        self._retrying: set[int] = set()
        self.pins = PinnedPages(bot, self._background)
        self.wake: Callable[[int | None], None] = lambda due: None  # sets the reminders' timer
        self.service.listeners.append(
            lambda campaign, game: self._background.start(self._after_game(campaign, game))
        )

    async def _after_game(self, campaign_id: int, game_id: int | None) -> None:
        """The game's own last report comes first."""
        if game_id:
            async with self._bot.courier.locks[game_id]:
                unreported = await posts.is_pending(self._bot.db, game_id)
            if unreported:
                await self._bot.courier.deliver(game_id)
        await self.deliver(campaign_id)

    async def run_schedule(self, campaign_id: int) -> None:
        """Do all that the campaign has due, and post it."""
        await timer.run_due(self.service, campaign_id, partial(self._after_game, campaign_id))

    async def load_unsent(self) -> None:
        """At start-up. `resume` sends it, once the bot has connected."""
        self._failures = {campaign_id: 0 for campaign_id, _ in await campaigns.owed(self._bot.db)}

    async def resume(self, serves: Callable[[int], bool]) -> None:
        """Try again for the servers that pass the test, since something there has changed."""
        for campaign_id, guild in await campaigns.owed(self._bot.db) if self._failures else ():
            if campaign_id in self._failures and serves(guild):
                self.deliver_soon(campaign_id)

    async def deliver_new(self) -> None:
        """After a change to campaigns that did not come through the service, such as deleting a person."""
        for campaign_id, guild in await campaigns.owed(self._bot.db):
            if campaign_id not in self._failures and self._bot.serves(guild):
                await self.deliver(campaign_id)

    def deliver_soon(self, campaign_id: int) -> None:
        async def task() -> None:
            await self.deliver(campaign_id)

        self._background.start(task())

    async def deliver(self, campaign_id: int, reply: Reply | None = None) -> str | None:
        """Never raises. If not all could be posted, returns the reason to give the user."""
        async with self.locks[campaign_id]:
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._run(campaign_id, reply)
            except (*TROUBLE, StorageFault, CannotOpenThreads) as error:
                log.warning("Could not post for campaign %d: %r", campaign_id, error)
                return self._after_failure(campaign_id, error)
            except Refusal as refusal:
                log.warning("Gave up posting for campaign %d: %s", campaign_id, refusal)
            self._failures.pop(campaign_id, None)
            return None

    def _after_failure(self, campaign_id: int, error: Exception) -> str:
        failures = self._failures[campaign_id] = self._failures.get(campaign_id, 0) + 1
        # Discord bans a bot that repeats forbidden requests, so wait until `resume` hears of a change.
        if isinstance(error, CannotOpenThreads) or fault_of(error) in (Fault.BARRED, Fault.CHANNEL_GONE):
            return _BARRED

        async def retry() -> None:
            await back_off(failures - 1)
            self._retrying.discard(campaign_id)
            await self.deliver(campaign_id)

        if campaign_id not in self._retrying:
            self._retrying.add(campaign_id)
            self._background.start(retry())
        return _DELAYED

    async def _run(self, campaign_id: int, reply: Reply | None) -> None:
        db = self._bot.db
        try:
            campaign = await campaigns.load(db, campaign_id, None)
            self.wake(campaign.due)
            while await self.threads.catch_up(campaign):
                campaign = await campaigns.load(db, campaign_id, None)
        except (*TROUBLE, CannotOpenThreads):
            await self._announce(campaign_id, reply)
            raise
        await self._announce(campaign_id, reply)
        self.pins.refresh_soon(campaign_id)
        async with db.transaction() as tx:
            await campaigns.settle(tx, campaign_id, campaign.revision)

    async def _announce(self, campaign_id: int, reply: Reply | None) -> None:
        db = self._bot.db
        campaign = await campaigns.load(db, campaign_id, None)
        owed = [
            notice for notice in await campaigns.notices(db, campaign_id) if notice.last <= campaign.logged
        ]
        view = await view_of(db, campaign) if owed else CampaignView(campaign, {})
        for notice in owed:
            lines = await campaigns.lines(db, campaign_id, notice.first, notice.last)
            await self._post(campaign, notice, notices.announcement(view, notice, lines), reply)
            async with db.transaction() as tx:
                await campaigns.mark_sent(tx, campaign_id, notice)

    async def _post(self, campaign: Campaign, notice: Notice, message: Message, reply: Reply | None) -> None:
        """In its thread, or in the campaign's channel if the thread is gone or locked."""
        marker = notices.marker(campaign, notice)
        if notice.channel:
            try:
                await self._send(campaign, notice.channel, marker, message, reply)
            except discord.HTTPException as error:
                if fault_of(error) not in (Fault.CHANNEL_GONE, Fault.BARRED):
                    raise
            else:
                return
        await self._send(campaign, campaign.channel, marker, message, reply)

    async def _send(
        self, campaign: Campaign, channel_id: int, marker: str, message: Message, reply: Reply | None
    ) -> None:
        channel = self._bot.get_partial_messageable(channel_id, guild_id=campaign.guild)
        if campaign.id in self._failures and await self._was_sent(channel, marker):
            return
        try:
            is_answer = reply and not reply.pressed and reply.interaction.channel_id == channel_id
            if not (reply and is_answer and await self._answer(reply, message)):
                # With the same nonce, Discord itself drops a repeat that comes within a few minutes.
                await channel.send(nonce=digest(f"{channel_id}:{marker}"), **message.sending())
        except discord.HTTPException as error:
            fault = fault_of(error)
            if fault not in (Fault.AUTOMOD, Fault.REJECTED):
                raise
            level = logging.ERROR if fault is Fault.REJECTED else logging.WARNING
            log.log(level, "Discord refused an announcement of campaign %d: %s", campaign.id, error)
            bare = Message(message.content, [discord.Embed(description=_REJECTED)], pings=message.pings)
            bare.embeds[0].set_footer(text=marker)
            await channel.send(**bare.sending())

    @staticmethod
    async def _answer(reply: Reply, message: Message) -> bool:
        try:
            return await reply.say_at_once(message) is not None
        except TROUBLE as error:
            if fault_of(error) is not Fault.EXPIRED:
                raise
            return False

    async def _was_sent(self, channel: discord.PartialMessageable, marker: str) -> bool:
        with suppress(discord.Forbidden):
            async for message in channel.history(limit=_LOOK_BACK):
                footer = message.embeds[0].footer.text if message.embeds else None
                if message.author == self._bot.user and footer and footer.endswith(marker):
                    return True
        return False

    async def close(self) -> None:
        """What is still owed stays in the database, for the next start."""
        self.pins.close()
        await self._background.close()
