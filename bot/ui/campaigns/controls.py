"""The controls that several campaign messages share, and those that a core game describes."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import discord

from bot.campaign.change import CampaignView
from bot.campaign.pages import CampaignPage, PageButton, PageMenu
from bot.campaign.records import Campaign, Entrant
from bot.present.panels import Tone
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, Message, Row, button, option, select

Item: TypeAlias = discord.ui.Item[Any]


def standings(campaign: Campaign) -> Item:
    return button("Standings", control("camp-table", campaign.id, 0))


def roster(campaign: Campaign, entrant: Entrant) -> Item:
    return button(entrant.name, control("camp-roster", campaign.id, entrant.number, 0))


def to_do(view: CampaignView, entrant: Entrant) -> list[Item]:
    """What is waiting to be done about a roster."""
    campaign = view.campaign
    found = buttons(campaign.core_game.to_do(view, entrant))
    if entrant.upload_waits:
        review = control("camp-review", campaign.id, entrant.number)
        found.append(button(f"Review the upload: {entrant.name}", review, Tone.MAIN))
    return found


def next_steps(campaign: Campaign) -> list[Item]:
    if not campaign.is_open:
        return []
    found = [button("Join", control("camp-join", campaign.id), Tone.PLAIN if campaign.round else Tone.MAIN)]
    if not campaign.open_battles and len(campaign.active) > 1:
        pair = control("camp-pair", campaign.id, campaign.round)
        found.append(button(f"Pair round {campaign.round + 1}", pair, Tone.GOOD))
    return found


def founding(campaign: Campaign) -> list[Item]:
    offered = campaign.is_open and campaign.core_game.founding_lists(campaign)
    return [button("Found a gang", control("gang-found", campaign.id))] if offered else []


def own_page(campaign: Campaign, label: str = "Your gang") -> list[Item]:
    """It opens the page of whoever presses it."""
    offered = campaign.is_open and campaign.core_game.keeps_gangs
    return [button(label, control("gang-own", campaign.id), Tone.MAIN)] if offered else []


def control_id(described: tuple[str | int, ...]) -> str:
    return control(str(described[0]), *described[1:])


def buttons(described: Iterable[PageButton]) -> list[Item]:
    return [button(b.label, control_id(b.control), b.tone, disabled=b.disabled) for b in described]


def menu(described: PageMenu) -> Row:
    options = [option(value, text) for value, text in described.choices.items()]
    return select(described.prompt, control_id(described.control), options[:MOST_OPTIONS])


def page(described: CampaignPage) -> Message:
    return Message.of(described.summary, [buttons(described.buttons), *map(menu, described.menus)])
