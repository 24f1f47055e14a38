"""A campaign's pinned picture. It is a convenience, so nothing that goes wrong with it holds anything up."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.campaign.records import BattleStage, Campaign
from bot.campaign.setup.overview import overview
from bot.engine import Side
from bot.refusal import Refusal
from bot.render.campaign import picture
from bot.service.campaigns.service import view_of
from bot.service.change import Change
from bot.service.games import Locks
from bot.store import campaigns
from bot.store.campaigns import Pin
from bot.ui.background import BackgroundTasks
from bot.ui.campaigns import controls
from bot.ui.campaigns.table import next_time, setup_button, thread_links
from bot.ui.faults import PATIENCE, TROUBLE, Fault, fault_of
from bot.ui.host import Host
from bot.ui.ids import digest
from bot.ui.message import CONTENT, Message, Upload, send_once
from bot.ui.text import clip

log = logging.getLogger(__name__)

# Seconds. Turns pass often, and a move must not cost a picture, so they reach the page this much later.
_TURN_DELAY = 300


class PinnedPages:
    def __init__(self, bot: Host, background: BackgroundTasks) -> None:
        self._bot, self._background, self._locks = bot, background, Locks()
        self._queued: set[int] = set()
        self._timers: dict[int, asyncio.TimerHandle] = {}  # by server
        bot.games.listeners.append(self._on_game_change)

    def _on_game_change(self, change: Change) -> None:
        game, before = change.game, change.before
        if game.battle is None or game.guild in self._timers or not game.is_open:
            return
        if (game.waiting, game.status) != (before.waiting, before.status):
            self._timers[game.guild] = asyncio.get_running_loop().call_later(
                _TURN_DELAY, lambda: self._background.start(self._refresh_server(game.guild))
            )

    async def _refresh_server(self, guild: int) -> None:
        del self._timers[guild]
        with suppress(Refusal):  # a fault of the database is logged where it happens
            for campaign_id in await campaigns.with_pins(self._bot.db, guild):
                self.refresh_soon(campaign_id)

    def refresh_soon(self, campaign_id: int) -> None:
        """In the background. Changes that come while one picture is being sent share the next."""
        if campaign_id not in self._queued:
            self._queued.add(campaign_id)
            self._background.start(self._refresh_in_turn(campaign_id))

    async def _refresh_in_turn(self, campaign_id: int) -> None:
        async with self._locks[campaign_id]:
            self._queued.discard(campaign_id)
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._refresh(campaign_id)
            except (*TROUBLE, Refusal) as error:
                log.info("Could not keep the pinned page of campaign %d: %r", campaign_id, error)

    async def _refresh(self, campaign_id: int) -> None:
        db = self._bot.db
        campaign, pin = await campaigns.load(db, campaign_id, None), await campaigns.pin_of(db, campaign_id)
        if pin and (not campaign.setup.pinned or pin.channel != campaign.channel):
            with suppress(discord.NotFound, discord.Forbidden):
                await self._channel(campaign, pin.channel).get_partial_message(pin.message).delete()
            await self._keep(campaign, pin := None)
        if not campaign.setup.pinned:
            return
        view, to_play = await view_of(db, campaign), await self._to_play(campaign)
        shown = await self._bot.games.work(lambda: overview(view, to_play))
        content = clip(f"{next_time(campaign)} {thread_links(campaign.open_battles)}".strip(), CONTENT)
        mark = digest(repr((shown, content, campaign.is_open, campaign.setup.post_battle)))
        if pin and pin.shown == mark:
            return
        upload = Upload(
            "campaign.png", await self._bot.games.work(lambda: picture.draw(shown)), picture.alt_text(shown)
        )
        row = [*controls.next_steps(campaign)[:1], *controls.founding(campaign), *controls.own_page(campaign)]
        row += [controls.standings(campaign), setup_button(campaign)]
        message = Message(content, rows=[row], uploads=[upload])
        await self._keep(campaign, Pin(campaign.channel, await self._show(campaign, pin, message), mark))

    def _channel(self, campaign: Campaign, channel: int) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel, guild_id=campaign.guild)

    async def _keep(self, campaign: Campaign, pin: Pin | None) -> None:
        async with self._bot.db.transaction() as tx:
            await campaigns.set_pin(tx, campaign.id, pin)

    async def _to_play(self, campaign: Campaign) -> dict[int, Side | None]:
        found = {}
        for number, link in (await campaigns.links(self._bot.db, campaign.id)).items():
            if campaign.battle(number).stage is BattleStage.FIGHTING:
                with suppress(Refusal):  # a damaged game is logged where it is read
                    found[number] = (await self._bot.games.load(link.game, None))[0].waiting
        return found

    async def _show(self, campaign: Campaign, pin: Pin | None, message: Message) -> int:
        channel = self._channel(campaign, campaign.channel)
        if pin:
            try:
                await channel.get_partial_message(pin.message).edit(**message.editing())
            except discord.HTTPException as error:
                if fault_of(error) is not Fault.MESSAGE_GONE:
                    raise
            else:
                return pin.message
        nonce = digest(f"campaign pin:{channel.id}:{campaign.id}:{campaign.revision}")
        sent = await send_once(channel, message, nonce, silent=True)
        with suppress(*TROUBLE):  # where the bot may not pin, a moderator can
            await sent.pin()
        return sent.id

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
