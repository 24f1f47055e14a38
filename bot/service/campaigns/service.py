"""The one way to change a campaign. The database's write lock is its lock."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias
from weakref import WeakKeyDictionary, WeakSet

from bot.campaign import limits, results, seeds
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import NOBODY, Campaign, Entrant
from bot.campaign.setup import schedule
from bot.campaign.setup.model import Setup
from bot.dice.fair import FairDice
from bot.dice.sources import Dice, ScriptedDice
from bot.engine import Mode, Play
from bot.engine import game as engine
from bot.engine.names import find, fold, read_name
from bot.refusal import Refusal
from bot.service.belongings import scenarios
from bot.service.change import Caller, Change, the_bot
from bot.service.games import Games
from bot.service.limits import require_room as require_room_for_games
from bot.service.server import admission, settings
from bot.store import campaigns
from bot.store import games as stored_games
from bot.store.belongings import house_rules
from bot.store.database import Reader, Transaction
from bot.store.records import GameStatus, Person

Action: TypeAlias = Callable[[CampaignChange], None]

# Those that have ended count until they are deleted.
MOST_CAMPAIGNS = 100  # on a server
MOST_CREATED = 20  # by one member on one server
MOST_CREATED_ANYWHERE = 60

_A_DAY = 24 * 3600


def player_of(campaign: Campaign, entrant: Entrant) -> Person:
    return Person(id=entrant.user, name=campaign.name_of(entrant.user))


def organiser_of(campaign: Campaign) -> Person:
    return Person(id=campaign.organiser, name=campaign.name_of(campaign.organiser))


async def load_view(db: Reader, campaign_id: int, guild: int | None) -> CampaignView:
    return await view_of(db, await campaigns.load(db, campaign_id, guild))


async def view_of(db: Reader, campaign: Campaign) -> CampaignView:
    campaign.house_rules = await house_rules.texts_for(db, campaign.guild, campaign.rules.system)
    return CampaignView(campaign, await campaigns.roster_records(db, campaign.id))


class CampaignService:
    def __init__(self, games: Games) -> None:
        self.games, self.db = games, games.db
        # Called with a campaign's id and a game's, once that game's change to the campaign is committed.
        self.listeners: list[Callable[[int, int], object]] = []
        self.overdue: WeakSet[Change] = WeakSet()  # the changes to games that a deadline is making
        self._touched: WeakKeyDictionary[Change, int] = WeakKeyDictionary()
        games.hooks.append(self._follow_game)
        games.listeners.append(self._tell_listeners)

    async def find(self, caller: Caller, typed: str | None = None, *, joining: bool = False) -> int:
        """The one named; or else that of this battle, of this channel, of the caller, or the only one."""
        listed = await campaigns.of_server(self.db, caller.guild)
        if not listed:
            raise Refusal("This server has no campaign. Start one with /campaign create.")
        if typed is not None:
            return find(typed, {campaign.name: campaign.id for campaign in listed}, "campaign")
        game = await stored_games.in_channel(self.db, caller.guild, caller.channel)
        # Without threads, an old battle may have been played in what is now a campaign's own channel.
        is_battle = game and (game[1] or all(campaign.channel != caller.channel for campaign in listed))
        if game and is_battle and (link := await campaigns.link_of(self.db, game[0])):
            return link.campaign
        own = await campaigns.of_user(self.db, caller.id, caller.guild)
        likely = [campaign for campaign in listed if campaign.is_open] or listed
        likely = [campaign for campaign in likely if campaign.channel == caller.channel] or likely
        if not joining:
            likely = [campaign for campaign in likely if campaign.id in own] or likely
        if len(likely) > 1:
            names = ", ".join(campaign.name for campaign in likely[:10])
            raise Refusal(
                f"That could be more than one campaign: {names}. Say which, with the campaign option."
            )
        return likely[0].id

    async def create(
        self,
        caller: Caller,
        name: str,
        scenario: str,
        mode: Mode,
        *,
        forum: int | None = None,
        threads: bool = True,
    ) -> CampaignChange:
        chosen = await scenarios.chosen(self.db, caller.guild, scenario)
        rules = chosen.rules
        await admission.admit(self.db, caller, "campaigns")
        defaults = await settings.defaults(self.db, caller.guild, chosen, [mode])
        campaign = Campaign(
            guild=caller.guild,
            name=read_name(name, "A campaign"),
            channel=caller.channel,
            forum=forum,
            uses_threads=threads,
            scenario=chosen.key,
            own_scenarios={chosen.key: chosen} if chosen.file else {},
            mode=mode,
            options=engine.full_options(rules, mode, defaults.options),
            organiser=caller.id,
            people={caller.id: caller.person.name},
        )
        campaign.setup = Setup(post_battle=campaign.core_game.keeps_gangs)
        change = self.draft(CampaignView(campaign, {}), caller)
        sealed = seeds.seal(campaign)
        change.did(f"starts a campaign of {rules.title} in {mode} mode, and organises it. {sealed}")
        change.announce(campaign.name)
        change.whispers += defaults.lapsed
        if defaults.own_map:
            change.whispers.append(
                f"A campaign does not take this server's default map, {defaults.own_map.name}."
            )
        async with self.db.transaction() as tx:
            await _require_room_to_create(tx, caller)
            await _require_own_name(tx, campaign)
            await campaigns.write(tx, change)
        return change

    def draft(self, view: CampaignView, caller: Caller) -> CampaignChange:
        """A change that is not stored unless it is written. It also serves to check a request early."""
        dice = self._dice(view.campaign, caller)
        now, interaction = self.games.clock(), caller.interaction or 0
        return CampaignChange(view.campaign, view.stored, dice, now, caller.id, caller.channel, interaction)

    def _dice(self, campaign: Campaign, caller: Caller) -> Dice:
        if not campaign.seeds:
            return ScriptedDice()  # which refuses to roll
        fair = FairDice(
            bytes.fromhex(campaign.seeds[-1].secret),
            position=len(campaign.seeds) - 1,
            counter=campaign.rolls,
            interaction=str(caller.interaction or 0),
        )
        return ScriptedDice(self.games.script, then=fair)

    async def _begin(self, tx: Transaction, view: CampaignView, caller: Caller) -> CampaignChange:
        """A change that may roll dice."""
        change, campaign = self.draft(view, caller), view.campaign
        if campaign.restored:
            schedule.after_restore(change)
        if campaign.restored or not campaign.seeds:
            await _renew_seed(tx, change)
            change.play = Play(self._dice(campaign, caller))
        return change

    async def renew_seeds(self, serves: Callable[[int], bool]) -> None:
        """At start-up, so that a new seed's hash is posted before anyone asks for a roll."""
        for campaign_id, guild in await campaigns.needing_seed(self.db):
            if serves(guild):
                with suppress(Refusal):  # a damaged campaign is logged where it is read
                    async with self.db.transaction() as tx:
                        view = await load_view(tx, campaign_id, None)
                        await campaigns.write(tx, await self._begin(tx, view, the_bot(guild)))

    async def change(
        self, caller: Caller, campaign_id: int, action: Action, *named: Person
    ) -> CampaignChange:
        """`named` are the people whom the action brings into the campaign."""
        async with self.db.transaction() as tx:
            change = await self._begin(tx, await load_view(tx, campaign_id, caller.guild), caller)
            campaign = change.campaign
            name, channel = campaign.name, campaign.channel
            if caller.interaction and not await campaigns.first_use(tx, campaign_id, caller.interaction):
                raise Refusal("That was already done.")
            campaign.people |= {p.id: p.name for p in (caller.person, *named) if p.id != NOBODY}
            # Not one of the games' workers: waiting for those would hold up every write.
            await asyncio.to_thread(action, change)
            if not change.winds_down:
                await _require_room(tx, change, moved=campaign.channel != channel)
            if campaign.channel != channel:
                await admission.admit(tx, caller)
            if campaign.name != name:
                await _require_own_name(tx, campaign)
            if change.publishes_seed:
                await _renew_seed(tx, change)
            await campaigns.write(tx, change)
        return change

    async def delete(self, caller: Caller, campaign_id: int) -> Campaign:
        async with self.db.transaction() as tx:
            campaign = await campaigns.load(tx, campaign_id, caller.guild)
            require_deletable(campaign, caller)
            await campaigns.delete(tx, campaign_id)
        return campaign

    async def _follow_game(self, game_change: Change, tx: Transaction) -> None:
        """In the game's own transaction, so that a battle's end and its entry stand or fall together."""
        game = game_change.game
        if game.battle is None or (game.is_open and game_change.orders is not None):
            return
        link = await campaigns.link_of(tx, game.id)
        if link is None:
            return
        campaign = await campaigns.load(tx, link.campaign, None)
        battle = campaign.battle(link.battle)
        if not battle.is_open or (game.is_open and game.channel == battle.channel):
            return
        change = await self._begin(tx, await view_of(tx, campaign), game_change.caller)
        battle.overdue = game_change in self.overdue
        forgotten = game.sides_of(NOBODY)
        if game.status is GameStatus.FINISHED:
            results.finish(change, battle, game_change.state)
        elif game.status is GameStatus.ABANDONED and forgotten:
            results.forfeit(change, battle, forgotten[0])
        elif game.status is GameStatus.ABANDONED:
            results.call_off(change, battle)
        else:
            results.follow(change, battle, game.channel)
        await campaigns.write(tx, change)
        self._touched[game_change] = campaign.id

    def _tell_listeners(self, game_change: Change) -> None:
        if campaign_id := self._touched.pop(game_change, None):
            for listener in self.listeners:
                listener(campaign_id, game_change.game.id)


def require_deletable(campaign: Campaign, caller: Caller) -> None:
    if caller.id != campaign.organiser and not caller.moderator:
        raise Refusal("Only the organiser or a moderator can delete a campaign.")
    if campaign.is_open:
        raise Refusal(f"{campaign.name} is still going. End it first, with /campaign end.")


async def _require_own_name(tx: Transaction, campaign: Campaign) -> None:
    for other in await campaigns.of_server(tx, campaign.guild):
        if other.id != campaign.id and fold(other.name) == fold(campaign.name):
            raise Refusal(f"This server has a campaign called {other.name} already. Choose another name.")


async def _renew_seed(tx: Transaction, change: CampaignChange) -> None:
    seeds.renew(change, await campaigns.lines_with_rolls(tx, change.campaign.id))


async def _require_room_to_create(tx: Transaction, caller: Caller) -> None:
    remedy = "Make room with /campaign end and /campaign delete."
    if len(await campaigns.of_server(tx, caller.guild)) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server keeps {MOST_CAMPAIGNS} campaigns. {remedy} A moderator can do that to any.")
    created = await campaigns.created_by(tx, caller.id)
    if created.count(caller.guild) >= MOST_CREATED:
        raise Refusal(f"A server keeps {MOST_CREATED} campaigns that one member has created. {remedy}")
    if len(created) >= MOST_CREATED_ANYWHERE:
        raise Refusal(f"I keep {MOST_CREATED_ANYWHERE} campaigns that one person has created. {remedy}")
    await require_room_for_games(tx, caller)  # its battles will count against the organiser


async def _require_room(tx: Transaction, change: CampaignChange, *, moved: bool) -> None:
    campaign = change.campaign
    limits.require_log_room(campaign)
    if not moved and await campaigns.count_notices(tx, campaign.id) >= limits.MOST_UNSENT:
        raise Refusal(
            f"{limits.MOST_UNSENT} announcements are waiting, since I cannot post in the campaign's channel. "
            "Ask a moderator to mend that, or the organiser to use /campaign move in another."
        )
    if change.user not in (campaign.organiser, NOBODY):
        made = await campaigns.count_changes(tx, campaign, change.user, change.now - _A_DAY)
        if made >= limits.MOST_CHANGES_A_DAY:
            raise Refusal(
                f"A player may change a campaign {limits.MOST_CHANGES_A_DAY} times in 24 hours. "
                "Try again tomorrow, or ask the organiser to do it for you."
            )
