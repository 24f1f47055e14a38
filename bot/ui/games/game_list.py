"""A person's games in a line or two each, and whether the bot can still play them where they are."""

import asyncio
from collections.abc import Sequence
from enum import Enum

import discord

from bot.engine import other
from bot.refusal import Refusal
from bot.store.records import Game, GameStatus
from bot.ui import permissions
from bot.ui.faults import TROUBLE, Fault
from bot.ui.host import Host
from bot.ui.ids import control
from bot.ui.message import DESCRIPTION, SUMP_GREEN, Message, option, select
from bot.ui.paging import page_of, turning
from bot.ui.text import clip, escape, fit, mention

PAGE = 8  # at their longest, these fit one embed
_LOOKING = 10  # seconds to spend asking Discord about a channel
_SHUT_OUT = (Fault.BARRED, Fault.AUTOMOD)


class Stranded(Enum):
    GONE = "Its channel was deleted."
    BARRED = "I cannot post in its channel, or its thread is locked."


async def stranded(bot: Host, game: Game) -> Stranded | None:
    """Archived threads, and channels deleted while the bot was away, are known only by asking."""
    if game.channel is None:
        return Stranded.GONE
    server = bot.get_guild(game.guild)
    if server is None:
        return None
    channel: object = server.get_channel_or_thread(game.channel)
    try:
        async with asyncio.timeout(_LOOKING):
            channel = channel or await bot.fetch_channel(game.channel)
    except TROUBLE as error:
        fault = await bot.courier.diagnose(game.id, game.guild, game.channel, error)
        return {Fault.CHANNEL_GONE: Stranded.GONE, Fault.BARRED: Stranded.BARRED}.get(fault)
    if game.is_open and not _may_post(channel, server.me):
        return Stranded.BARRED
    if bot.courier.trouble(game.id) in _SHUT_OUT:
        await bot.courier.catch_up(game.id)
    return Stranded.BARRED if bot.courier.trouble(game.id) in _SHUT_OUT else None


def _may_post(channel: object, me: discord.Member) -> bool:
    if not isinstance(channel, discord.Thread | discord.abc.GuildChannel):
        return False
    try:
        granted = channel.permissions_for(me)
        permissions.require_posting(granted, in_thread=isinstance(channel, discord.Thread))
    except (Refusal, discord.ClientException):  # the second is a thread whose parent is gone
        return False
    return not (isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads)


def wants(game: Game, user: int) -> bool:
    """An offer of a rematch need never be answered, so it does not count."""
    asked = game.request.asked if game.request and game.request.kind != "rematch" else []
    return user in game.waiting_for() or user in asked


def in_order(games: Sequence[Game], user: int) -> list[Game]:
    """Those waiting for the user, the longest first; other open games; then the rest, the newest first."""
    mine = [game for game in games if user in game.participants]
    return sorted(
        mine, key=lambda g: (0, g.waiting_since) if wants(g, user) else (1 if g.is_open else 2, -g.id)
    )


def title(game: Game, user: int) -> str:
    name, sides = game.rules.title, game.sides_of(user)
    if len(sides) > 1:
        return f"{name} against yourself"
    if sides and (opponent := game.seats[other(sides[0])]).taken:
        return f"{name} against {opponent.name}"
    return name if sides else f"{name}, as referee"


def heading(game: Game, user: int) -> str:
    return f"**{clip(escape(title(game, user)), 150)}**"


def link(game: Game, message: int | None = None) -> str:
    path = "/".join(str(part) for part in (game.guild, game.channel, message) if part)
    return f"[Go to the game](https://discord.com/channels/{path})"


def clock(game: Game) -> list[str]:
    deadline = game.deadline()
    return [] if deadline is None else [f"Turn clock: <t:{int(deadline)}:R>."]


def _standing(game: Game, user: int) -> str:
    if not game.is_open:
        return f"{game.status.capitalize()}."
    when = f"{game.rules.round_word.capitalize()} {game.round}" if game.round else "Setting up"
    if game.request and user in game.request.asked:
        return f"{when}: waiting for your answer."
    if game.status is GameStatus.LOBBY:
        return "Not started yet."
    if not (awaited := game.waiting_for()):
        return f"{when}: either player may go on."
    if game.request and game.request.kind == "order":
        return f"{when}: waiting for {mention(awaited[0])} to agree."
    whose = "your turn" if user in awaited else f"waiting for {mention(awaited[0])}"
    return " ".join([f"{when}: {whose} since <t:{int(game.waiting_since)}:R>.", *clock(game)])


async def page(bot: Host, games: Sequence[Game], user: int, number: int) -> Message:
    number, shown = page_of(games, PAGE, number)
    found = await asyncio.gather(*(stranded(bot, game) for game in shown))
    troubles = {game.id: trouble for game, trouble in zip(shown, found, strict=True)}
    lines, group = [], None
    for game in shown:
        now = "Waiting for you" if wants(game, user) else "Under way" if game.is_open else "Over"
        if now != group:
            lines.append(f"### {now}")
        group, trouble = now, troubles[game.id]
        where = "" if trouble is Stranded.GONE else f" <#{game.channel}> {link(game)}"
        warning = f"\n⚠️ {trouble.value}" if trouble else ""
        lines.append(f"{heading(game, user)} (game {game.id})\n{_standing(game, user)}{where}{warning}")
    embed = discord.Embed(title="Your games", description=fit(lines, DESCRIPTION), colour=SUMP_GREEN)
    lost = [
        (game, option(str(game.id), f"Game {game.id}: {title(game, user)}"))
        for game in shown
        if troubles[game.id]
    ]
    rows = [
        select("Resume a game in this channel", control("resume"), [o for g, o in lost if g.is_open]),
        select("See how a game ended", control("ending"), [o for g, o in lost if not g.is_open]),
        turning(games, PAGE, number, "games"),
    ]
    if len(games) > PAGE:
        embed.set_footer(text=f"Games {number * PAGE + 1} to {number * PAGE + len(shown)} of {len(games)}")
    return Message(embeds=[embed], rows=rows)
