"""What the campaign cogs share: the way from a request to a campaign, and back."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import discord

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import Campaign, CampaignBattle, Entrant, NotInCampaign
from bot.engine import Roster
from bot.engine.names import find
from bot.refusal import Refusal
from bot.rosters.formats.spreadsheet import SeveralGangs
from bot.service.belongings.rosters import reading_of, under_house_rules
from bot.service.campaigns.service import Action, load_view
from bot.service.seating import lobby
from bot.store import campaigns
from bot.store.records import Person
from bot.ui.ask import Ask
from bot.ui.campaigns.courier import CampaignCourier
from bot.ui.host import Host
from bot.ui.message import CONTENT, Message, Upload
from bot.ui.rosters import read_upload
from bot.ui.text import escape, size

Suggestions: TypeAlias = Mapping[str, str] | Iterable[str]

# By the bot's id. The hooks that a courier's service adds to the bot's games keep it alive.
_couriers: WeakValueDictionary[int, CampaignCourier] = WeakValueDictionary()


def courier_of(bot: Host) -> CampaignCourier:
    courier = _couriers.get(id(bot))
    if courier is None:
        courier = _couriers[id(bot)] = CampaignCourier(bot)
    return courier


async def which(ask: Ask, campaign: str | int | None) -> int:
    """A campaign's id: from a control as it is, or from a command by name or by where it was used."""
    if isinstance(campaign, int):
        return campaign
    return await courier_of(ask.bot).service.find(ask.caller, campaign)


async def look(ask: Ask, campaign: str | int | None) -> CampaignView:
    return await load_view(ask.db, await which(ask, campaign), ask.caller.guild)


async def change(ask: Ask, campaign: str | int | None, action: Action, *named: Person) -> CampaignChange:
    made = await courier_of(ask.bot).service.change(ask.caller, await which(ask, campaign), action, *named)
    await announce(ask, made)
    return made


async def announce(ask: Ask, change: CampaignChange) -> None:
    """Someone who cannot see the announcement from where they are is told what it says."""
    campaign = change.campaign
    delay = await courier_of(ask.bot).deliver(campaign.id, ask)
    channels = [notice.channel or campaign.channel for notice in change.notices]
    told = [f"That is saved, but {delay}"] if delay else []
    if channels and (delay or ask.caller.channel not in channels):
        told += [line.told(campaign) for line in change.lines]
    if told or change.whispers:
        await ask.whisper(_in_full("\n".join([*told, *change.whispers])))


def _in_full(text: str) -> Message:
    """A big roster's warnings outgrow a message, so then they come as a file too."""
    message = Message.plain(text)
    if size(escape(text)) > CONTENT:
        message.uploads.append(Upload("in-full.txt", text.encode()))
    return message


def entrant_pressed(ask: Ask, campaign: Campaign, number: int) -> Entrant:
    entrant = campaign.entrant(number)
    _require_posted_since(ask, entrant.since, "roster")
    return entrant


def battle_pressed(ask: Ask, campaign: Campaign, number: int) -> CampaignBattle:
    battle = campaign.battle(number)
    _require_posted_since(ask, battle.since, "battle")
    return battle


def _require_posted_since(ask: Ask, interaction: int, what: str) -> None:
    """A number is given out again after a restore, or a deletion of data. Discord's ids grow with time."""
    if message := ask.pressed:
        edited = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else 0
        if max(message.id, edited) < interaction:
            raise NotInCampaign(what)


def entrant_named(ask: Ask, view: CampaignView, typed: str | None) -> Entrant:
    return view.campaign.find_entrant(typed, ask.person.id)


def fighter_named(view: CampaignView, entrant: Entrant, typed: str | None) -> Any:
    """The core game's record of it, or None if none was typed."""
    return None if typed is None else view.campaign.core_game.find_piece(view, entrant, typed)


async def bring(
    ask: Ask, campaign: Campaign, name: str | None, file: discord.Attachment | None, gang: str | None = None
) -> tuple[Roster | None, list[str]]:
    """The roster that a player names or attaches, with what they should know about it.

    From a table of several gangs, it is the one called `gang`.
    """
    rules = campaign.rules
    if name is not None and file is not None:
        raise Refusal("Give either a roster's name or a file, not both.")
    if name is not None:
        return find(name, await lobby.rosters_for(ask.db, ask.caller, rules), "roster"), []
    if file is None:
        return None, []
    try:
        reading = await read_upload(ask, file)
    except SeveralGangs as table:
        reading = await reading_of(ask.games, await ask.games.slow_work(partial(table.sheet_of, gang or "")))
    reading = await under_house_rules(ask.games, ask.caller, reading)
    if reading.problems:
        raise Refusal(f"{reading.problems[0]} To put it right here, use /roster upload, then name it.")
    roster = reading.finished()
    if not isinstance(roster, rules.roster_type):
        raise Refusal(f"That roster is for another game than {rules.title}. Bring one that can play it.")
    return roster, reading.warnings


def suggesting(offer: Callable[[Ask, CampaignView], Suggestions]) -> Callable[[Ask], Awaitable[Suggestions]]:
    """Suggestions from the campaign that the command is about so far."""

    async def suggest(ask: Ask) -> Suggestions:
        return offer(ask, await look(ask, ask.typed("campaign") or None))

    return suggest


async def _campaigns(ask: Ask) -> Suggestions:
    return [campaign.name for campaign in await campaigns.of_server(ask.db, ask.caller.guild)]


async def _rosters(ask: Ask) -> Suggestions:
    campaign = (await look(ask, ask.typed("campaign") or None)).campaign
    return await lobby.roster_names(ask.db, ask.caller, campaign.rules)


@suggesting
def entrants(ask: Ask, view: CampaignView) -> Suggestions:
    campaign = view.campaign
    return {e.name: f"{e.name} ({campaign.name_of(e.user)})" for e in campaign.entrants}


@suggesting
def _fighters(ask: Ask, view: CampaignView) -> Suggestions:
    return view.campaign.core_game.piece_names(view, entrant_named(ask, view, ask.typed("gang") or None))


CAMPAIGN = ("Which campaign, if there are several", _campaigns)
GANG = ("Which gang or army", entrants)
OWN_GANG = ("Which gang or army; your own if left out", entrants)
FIGHTER = ("Which of the gang's fighters", _fighters)
ROSTER = ("One of your saved rosters, or a starter", _rosters)
FILE = "A roster file, in place of a saved one"
