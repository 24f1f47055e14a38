"""Running a campaign: creating it, pairing its rounds, its threads, and its end."""

from typing import Literal

import discord

from bot.campaign import battles, entrants, results
from bot.campaign.change import CampaignChange
from bot.engine import Mode
from bot.present.panels import Summary
from bot.refusal import Refusal
from bot.service.campaigns import service
from bot.store import campaigns
from bot.ui import suggest
from bot.ui.ask import Ask, player
from bot.ui.campaigns import requests, setup
from bot.ui.campaigns.requests import CAMPAIGN, courier_of, suggesting
from bot.ui.cog import Cog, pressed, slash
from bot.ui.faults import TROUBLE
from bot.ui.ids import control, number
from bot.ui.message import MOST_OPTIONS, Message, option, select
from bot.ui.threads import home_for_threads, home_of

_OPEN_BATTLES = suggesting(
    lambda ask, view: {str(b.number): view.campaign.title(b) for b in view.campaign.open_battles}
)


def _forum(ask: Ask) -> int | None:
    home = home_of(ask.interaction.channel)
    return home.id if isinstance(home, discord.ForumChannel) else None


def _can_open_threads(ask: Ask) -> bool:
    try:
        home_for_threads(ask)
    except Refusal:
        return False
    return True


class Campaigns(Cog):
    groups = {"campaign": "Linked battles, with pairings, injuries and standings"}

    async def cog_load(self) -> None:
        self.courier = courier_of(self.bot)
        await self.courier.service.renew_seeds(self.bot.serves)
        await self.courier.load_unsent()

    async def cog_unload(self) -> None:
        await self.courier.close()

    @slash(
        "campaign create",
        name="What it is called",
        scenario=("Its first scenario; more can be added in the set-up", suggest.scenarios),
        mode="board: the bot is the table (the default). table: you move real miniatures",
        threads="Whether each battle gets a thread or a forum post (yes, wherever I can open them)",
    )
    async def create(
        self,
        ask: Ask,
        name: str,
        scenario: str,
        mode: Literal["board", "table"] = "board",
        threads: bool | None = None,
    ) -> None:
        """Start a campaign in this channel. You organise it, and may also join."""
        ask.require_posting()
        if threads:
            home_for_threads(ask)
        in_threads = _can_open_threads(ask) if threads is None else threads
        change = await self.courier.service.create(
            ask.caller, name, scenario, Mode(mode), forum=_forum(ask), threads=in_threads
        )
        if threads is None and not in_threads:
            change.whispers.append("I cannot open threads here, so players choose a channel for each battle.")
        await requests.announce(ask, change)
        await ask.whisper(setup.page(change.campaign, ask.person.id))

    @slash("campaign list")
    async def list_all(self, ask: Ask) -> None:
        """List this server's campaigns."""
        listed = await campaigns.of_server(ask.db, ask.caller.guild)
        lines = [campaign.name + ("" if campaign.is_open else " (ended)") for campaign in listed]
        choices = [option(str(campaign.id), campaign.name) for campaign in listed[:MOST_OPTIONS]]
        summary = Summary("Campaigns", lines or ["There is none yet. Start one with /campaign create."])
        await ask.whisper(Message.of(summary, [select("See how one stands", control("camp-open"), choices)]))

    @slash("campaign pair", campaign=CAMPAIGN)
    async def pair(self, ask: Ask, campaign: str | None = None) -> None:
        """Organiser: pair the next round, and open a thread for each battle."""
        await self._pair(ask, campaign, None)

    @pressed("camp-pair")
    async def press_pair(self, ask: Ask, campaign: int, after: int) -> None:
        await self._pair(ask, campaign, after)

    async def _pair(self, ask: Ask, campaign: str | int | None, after: int | None) -> None:
        view = await requests.look(ask, campaign)
        battles.require_pairable(self.courier.service.draft(view, ask.caller), after)
        if view.campaign.uses_threads:
            self.courier.threads.home(view.campaign)
        # A round may take seconds to pair, so that is done before the database is locked.
        pairing = await ask.games.slow_work(lambda: battles.next_pairing(view.campaign, view))

        def pair(change: CampaignChange) -> None:
            battles.require_pairable(change, after)
            if change.campaign.revision != view.campaign.revision:
                raise Refusal("The campaign changed while I was pairing it. Pair the round again.")
            battles.pair_round(change, after, pairing)

        await requests.change(ask, view.campaign.id, pair)

    @slash("campaign cancel", battle=("Which battle", _OPEN_BATTLES), campaign=CAMPAIGN)
    async def cancel(self, ask: Ask, battle: str, campaign: str | None = None) -> None:
        """Organiser: call a battle off. It changes nothing, and its game is closed."""
        await requests.change(
            ask, campaign, lambda change: results.cancel(change, change.campaign.find_battle(battle))
        )

    @pressed("camp-replay")
    async def replay(self, ask: Ask, campaign: int, battle: int) -> None:
        def replay(change: CampaignChange) -> None:
            battles.replay(change, requests.battle_pressed(ask, change.campaign, battle))

        await requests.change(ask, campaign, replay)

    @pressed("camp-thread")
    async def reopen(self, ask: Ask, campaign: int, battle: int) -> None:
        battle = battle or number(ask.choice)
        await requests.look(ask, campaign)
        if delay := await self.courier.deliver(campaign):
            raise Refusal(delay)
        async with self.courier.locks[campaign]:
            found = await campaigns.load(ask.db, campaign, ask.caller.guild)
            meant = requests.battle_pressed(ask, found, battle)
            try:
                thread = await self.courier.threads.reopen(ask.caller, found, meant)
            except TROUBLE:
                raise Refusal("Discord would not let me open a thread just now. Try again.") from None
        if thread is None:
            raise Refusal("That battle's game is gone. The organiser can use /campaign record or cancel.")
        await ask.whisper(Message(f"The battle is in <#{thread}>."))

    @pressed("camp-here")
    async def play_here(self, ask: Ask, campaign: int, battle: int) -> None:
        battle = battle or number(ask.choice)
        ask.require_posting()
        async with self.courier.locks[campaign]:
            found = await campaigns.load(ask.db, campaign, ask.caller.guild)
            meant = requests.battle_pressed(ask, found, battle)
            await self.courier.threads.play_here(ask.caller, found, meant, may_pin=ask.may_pin)
        await self.courier.deliver(campaign)

    @slash("campaign move", campaign=CAMPAIGN)
    async def move(self, ask: Ask, campaign: str | None = None) -> None:
        """Organiser: announce the campaign, and open its threads, in this channel from now on."""
        ask.require_posting()
        forum, threads = _forum(ask), _can_open_threads(ask)
        await requests.change(
            ask, campaign, lambda change: entrants.move(change, ask.caller.channel, forum, threads=threads)
        )

    @slash(
        "campaign transfer",
        to="Who takes over",
        gang=("The gang or army to hand over; the campaign itself if left out", requests.entrants),
        campaign=CAMPAIGN,
    )
    async def transfer(
        self, ask: Ask, to: discord.User, gang: str | None = None, campaign: str | None = None
    ) -> None:
        """Organiser: hand a roster to another player, or the campaign to another organiser."""
        person = player(to)

        def hand_over(change: CampaignChange) -> None:
            if gang is None:
                entrants.appoint(change, person.id, by_moderator=ask.caller.moderator)
            else:
                entrants.hand_over(change, requests.entrant_named(ask, change, gang), person.id)

        changed = (await requests.change(ask, campaign, hand_over, person)).campaign
        entrant = None if gang is None else changed.entrant_of(person.id)
        await self.courier.threads.reseat(changed, entrant.number if entrant else None)

    @slash("campaign end", campaign=CAMPAIGN)
    async def end(self, ask: Ask, campaign: str | None = None) -> None:
        """Organiser or moderator: end the campaign, and announce the final standings."""
        view = await requests.look(ask, campaign)
        entrants.require_endable(
            self.courier.service.draft(view, ask.caller), by_moderator=ask.caller.moderator
        )
        unfinished = len(view.campaign.open_battles)
        cost = f" Unfinished battles will be cancelled: {unfinished}." if unfinished else ""
        question = f"End {view.campaign.name}?{cost}"
        await ask.show(Message.confirming(question, "End it", control("camp-end", view.campaign.id)))

    @pressed("camp-end")
    async def press_end(self, ask: Ask, campaign: int) -> None:
        change = await requests.change(
            ask, campaign, lambda change: entrants.end(change, by_moderator=ask.caller.moderator)
        )
        await ask.show(f"{change.campaign.name} has ended.")

    @slash("campaign delete", campaign=("Which campaign", CAMPAIGN[1]))
    async def delete(self, ask: Ask, campaign: str) -> None:
        """Organiser or moderator: delete a campaign that has ended, for good."""
        found = (await requests.look(ask, campaign)).campaign
        service.require_deletable(found, ask.caller)
        question = (
            f"Delete {found.name}, with its rosters and history? That cannot be undone. "
            "Its games stay. /campaign download saves a copy first."
        )
        await ask.show(Message.confirming(question, "Delete it", control("camp-delete", found.id)))

    @pressed("camp-delete")
    async def press_delete(self, ask: Ask, campaign: int) -> None:
        async with self.courier.locks[campaign]:
            deleted = await self.courier.service.delete(ask.caller, campaign)
        await ask.show(f"{deleted.name} has been deleted.")
