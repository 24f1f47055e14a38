"""A game for every open battle and for no other: in a thread, or in a channel that its players choose."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.campaign.records import BattleStage, Campaign, CampaignBattle
from bot.refusal import Refusal
from bot.service.campaigns import games
from bot.service.campaigns.service import CampaignService
from bot.service.change import Caller, the_bot
from bot.service.seating import seats
from bot.store import campaigns
from bot.store import games as stored_games
from bot.store.games import Unreadable
from bot.ui import permissions, threads
from bot.ui.faults import Fault, fault_of
from bot.ui.host import Host
from bot.ui.text import label


class CannotOpenThreads(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "I cannot open a thread in the campaign's channel: it is gone, or I lack a permission there. "
            "Ask a moderator, or have the organiser use /campaign move in another channel, or do without: "
            "/campaign correct fact:threads value:no."
        )


class Threads:
    def __init__(self, bot: Host, service: CampaignService) -> None:
        self._bot = bot
        self._service = service

    def home(self, campaign: Campaign) -> threads.Home:
        home = self._bot.get_channel(campaign.forum or campaign.channel)
        if not isinstance(home, threads.Home):
            raise CannotOpenThreads
        try:
            threads.require_opening(home, home.permissions_for(home.guild.me))
        except Refusal:
            raise CannotOpenThreads from None
        return home

    async def catch_up(self, campaign: Campaign) -> bool:
        """True if it opened any, which changes the campaign."""
        links = await campaigns.links(self._bot.db, campaign.id)
        for link in links.values():
            if link.game_is_open and not campaign.battle(link.battle).is_open:
                # A damaged game is logged where it is found, and is a moderator's to release.
                with suppress(Unreadable):
                    await self._bot.games.change(the_bot(campaign.guild), link.game, games.close_game)
                    await self._bot.courier.deliver(link.game)
        if not campaign.uses_threads:
            return False
        ready = [b for b in campaign.battles if b.stage is BattleStage.ARRANGED and not b.chooser]
        waiting = [battle for battle in ready if battle.number not in links]
        for battle in waiting:
            await self._open(campaign, battle)
        return bool(waiting)

    async def _open(self, campaign: Campaign, battle: CampaignBattle) -> None:
        thread = await self._thread(campaign, battle)
        caller = replace(the_bot(campaign.guild), channel=thread.id)
        with suppress(games.NotNeeded):
            game = await games.open_game(
                self._service, caller, campaign, battle, may_pin=self._may_pin(campaign)
            )
            await self._bot.courier.deliver(game)

    def _may_pin(self, campaign: Campaign) -> bool:
        home = self.home(campaign)
        return permissions.may_pin(home.permissions_for(home.guild.me))

    async def _thread(self, campaign: Campaign, battle: CampaignBattle) -> discord.Thread:
        """One that was opened just before a crash, and never got its game, is used rather than left empty."""
        home = self.home(campaign)
        name, bare = label(f"{campaign.title(battle)} ({campaign.name})"), f"Battle {battle.number}"
        for thread in home.threads:
            ours = thread.name in (name, bare) and thread.owner_id == home.guild.me.id and not thread.locked
            if ours and not await stored_games.in_channel(self._bot.db, campaign.guild, thread.id):
                return thread
        try:
            return await threads.create_thread(home, name)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.AUTOMOD:
                raise
        return await threads.create_thread(home, bare)

    async def reopen(self, caller: Caller, campaign: Campaign, battle: CampaignBattle) -> int | None:
        """An open battle's thread, which is a new one if its own is gone. None if it has no game."""
        link = (await campaigns.links(self._bot.db, campaign.id)).get(battle.number)
        if not battle.is_open:
            raise Refusal("That battle is over, and needs no thread.")
        if link is None or battle.channel:
            return battle.channel
        game, _ = await self._bot.games.load(link.game, caller.guild)
        if caller.id not in game.participants:
            raise Refusal("That is for the battle's players or the organiser.")
        thread, may_pin = await self._thread(campaign, battle), self._may_pin(campaign)
        # The new thread is in the campaign's own channel, wherever this was asked from.
        await self._resume(replace(caller, channel=thread.id, member=None), game.id, may_pin=may_pin)
        return thread.id

    async def play_here(
        self, caller: Caller, campaign: Campaign, battle: CampaignBattle, *, may_pin: bool
    ) -> None:
        """Open a battle's game in the caller's channel, or bring there one that has lost its own."""
        if caller.id not in (campaign.organiser, *(side.user for side in campaign.sides(battle))):
            raise Refusal("That is for the battle's players or the organiser.")
        if not battle.is_open:
            raise Refusal("That battle is over, and needs no channel.")
        if battle.chooser:
            raise Refusal(f"{campaign.entrant(battle.chooser).name} has yet to choose what is played.")
        if battle.channel:
            raise Refusal("That battle has a channel already. /campaign standings links to it.")
        if link := (await campaigns.links(self._bot.db, campaign.id)).get(battle.number):
            await self._resume(caller, link.game, may_pin=may_pin)
        else:
            game = await games.open_game(self._service, caller, campaign, battle, may_pin=may_pin)
            await self._bot.courier.deliver(game)

    async def _resume(self, caller: Caller, game_id: int, *, may_pin: bool) -> None:
        await self._bot.games.change(
            caller, game_id, lambda change: seats.resume_here(change, may_pin=may_pin)
        )
        await self._bot.courier.deliver(game_id)

    async def reseat(self, campaign: Campaign, entrant: int | None) -> None:
        """Bring the open battles into line with a roster's new player or, with None, the new organiser."""
        for link in (await campaigns.links(self._bot.db, campaign.id)).values():
            battle = campaign.battle(link.battle)
            if battle.is_open and entrant in (None, *battle.entrants):
                with suppress(Unreadable):
                    async with self._bot.games.changing(the_bot(campaign.guild), link.game) as change:
                        games.reseat(change, campaign, battle, entrant)
                    await self._bot.courier.deliver(link.game)
