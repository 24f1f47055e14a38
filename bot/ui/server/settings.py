"""The pages of `/settings`."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.present.panels import Summary
from bot.registry import ScenarioChoice
from bot.service.belongings.scenarios import title_of
from bot.service.change import Member
from bot.service.server import admission
from bot.service.server.settings import PICKED, Defaults, options_of
from bot.store.records import MAP_OPTION
from bot.store.servers import ServerSettings
from bot.ui.ids import control, digest
from bot.ui.message import ALL_BLOCKS, MOST_OPTIONS, Message, Row, button, markdown, option, select
from bot.wording import counted

# For each picker: its heading, what it does, and what holds while it is empty.
_WORDS = {
    "channels": (
        "Where games are played",
        "Threads and forum posts count with their channel, and channels with their category.",
        "Any channel",
    ),
    "game_roles": (
        "Who may create games",
        "Anyone may still join a game or take a challenge. Those with Manage Server always may.",
        "Everyone",
    ),
    "campaign_roles": (
        "Who may create campaigns",
        "Anyone may still join one, and play its battles. Those with Manage Server always may.",
        "Everyone",
    ),
    "referee_role": (
        "Referee role",
        "Its members may rule, without consent, in any game in which they have not played.",
        "None: only each game's own referee",
    ),
}
_HOLDING_GAMES = [
    discord.ChannelType[name] for name in ("text", "news", "forum", "voice", "stage_voice", "category")
]


def _picker(setting: str, ids: Sequence[int]) -> Row:
    shared: dict[str, Any] = {
        "custom_id": control("settings-pick", setting),
        "placeholder": _WORDS[setting][2],
        "min_values": 0,
        "max_values": PICKED[setting],
        "default_values": [discord.Object(each) for each in ids],
    }
    if setting == "channels":
        return [discord.ui.ChannelSelect(channel_types=_HOLDING_GAMES, **shared)]
    return [discord.ui.RoleSelect(**shared)]


def page(member: Member, settings: ServerSettings, offered: Sequence[str], news: str = "") -> Message:
    """`offered` are the keys of the server's scenarios."""
    lead = news or "Each change is saved at once. Games under way play on where they are."
    message = Message(blocks=[f"## This server's settings\n{lead}"])
    for setting, (heading, effect, unset) in _WORDS.items():
        ids = settings.picked(setting)
        kept = admission.existing(member, ids)
        caption = f"**{heading}**\n-# {effect}"
        if gone := len(ids) - len(kept):
            lost = counted(gone, "channel" if setting == "channels" else "role")
            now = "The rest still count" if kept else f"Until you pick again: {unset.lower()}"
            caption += f"\n⚠️ Deleted since you picked: {lost}. {now}."
        message.captions.append(caption)
        message.rows.append(_picker(setting, kept))
    changed = {key: counted(len(own), "option") + " set" for key, own in settings.options.items()}
    lines = [option(digest(key), title_of(key), changed.get(key, "")) for key in offered[:MOST_OPTIONS]]
    message.captions.append("**Default options**\n-# New games begin with these. Players can change them.")
    message.rows.append(select("Pick a scenario", control("settings-scenario"), lines))
    return message


def values_of(scenario: ScenarioChoice, defaults: Defaults) -> Mapping[str, str]:
    """What a new game would have for each option."""
    values = {each.key: each.default for each in options_of(scenario.rules)} | defaults.options
    return values | ({MAP_OPTION: defaults.own_map.name} if defaults.own_map else {})


def defaults_page(scenario: ScenarioChoice, defaults: Defaults, news: str = "") -> Message:
    key, values = digest(scenario.key), values_of(scenario, defaults)
    lines, choices = [], []
    for each in options_of(scenario.rules):
        shown = each.show(value := values[each.key])
        usual = "" if value == each.default else f" (usually {each.show(each.default)})"
        lines.append(f"{each.label}: {shown}{usual}")
        choices.append(option(each.key, each.label, shown))
    lines = [*filter(None, [news]), *(f"⚠️ {line}" for line in defaults.lapsed), *lines]
    summary = Summary(f"Default options for {scenario.title}", lines or ["It has no options."])
    buttons = [
        button("Back", control("settings")),
        button("Clear them all", control("settings-clear", key), disabled=defaults == Defaults()),
    ]
    rows = [select("Change a default", control("settings-option", key), choices), buttons]
    return Message(blocks=[markdown(summary, ALL_BLOCKS)], rows=rows)
