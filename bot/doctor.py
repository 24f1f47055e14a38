"""Checks a host's set-up. It only reads, and never joins the gateway, so the bot may be running."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator
from enum import StrEnum
from pathlib import Path
from sqlite3 import sqlite_version
from typing import TypeAlias

import discord

from bot import command_tree, serving
from bot.refusal import Refusal
from bot.settings import Settings
from bot.store import files
from bot.store.database import attempting
from bot.store.migrate import migrations, version_of
from bot.ui import permissions, threads
from bot.ui.faults import TROUBLE
from bot.ui.host import Host

_CLOCK_SECONDS = 60


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # it works, but the host may want it otherwise
    MEND = "MEND"


Finding: TypeAlias = tuple[Verdict, str]


def examine(settings: Settings, tell: Callable[[str], None]) -> int:
    """Tells each finding as it is made, and gives the number of things to mend."""
    token = settings.discord_token.get_secret_value().strip()
    serving.start_log("ERROR", token)

    async def report() -> int:
        faults = 0
        async for verdict, text in _findings(settings):
            faults += verdict is Verdict.MEND
            # Servers' names are strangers' text, and must not drive the terminal.
            printable = "".join(letter if letter.isprintable() else " " for letter in text)
            tell(f"{verdict:5}{serving.hide(token, printable)}")
        return faults

    return asyncio.run(report())


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    try:
        files.require_sqlite()
        yield Verdict.OK, f"SQLite is {sqlite_version}."
        yield _database(settings.database)
    except Refusal as refusal:
        yield Verdict.MEND, str(refusal)
    bot = Host(settings.database, (), settings.shard_count, settings.shard_ids)
    try:
        async with bot:
            await bot.login(settings.token())
            yield Verdict.OK, f"The token is that of {bot.user}."
            async for finding in _on_discord(bot):
                yield finding
    except (Refusal, discord.LoginFailure, *TROUBLE) as error:
        yield Verdict.MEND, f"{serving.explain(error) or error}"
    finally:
        bot.games.workers.close()


def _database(path: Path) -> Finding:
    with attempting(f"use {path}"):
        folder = next(parent for parent in path.parents if parent.exists())
        parts = [files.beside(path, end) for end in ("", *files.JOURNALS)]
        if not folder.is_dir():
            return Verdict.MEND, f"{folder} is not a folder. Change SUMPMASTER_DATABASE."
        if barred := [part for part in (folder, *parts) if part.exists() and not os.access(part, os.W_OK)]:
            return Verdict.MEND, f"{barred[0]} is read-only. Let the bot's user write to it."
        if not path.exists():
            return Verdict.OK, f"The database {path} will be created at the first start."
        with files.connect(path, "ro") as connection:
            version = version_of(connection, path)
        if damage := files.damage(path):
            return Verdict.MEND, f"The database {path} is damaged ({damage}). Restore a backup."
    older = " The next start will bring it up to date." * (version < len(migrations()))
    return Verdict.OK, f"The database {path} is sound.{older}"


async def _on_discord(bot: Host) -> AsyncIterator[Finding]:
    assert bot.application
    for finding in _portal(bot.application):
        yield finding
    if (now := bot.network.clock.now()) and abs(wrong := time.time() - now) > _CLOCK_SECONDS:
        yield Verdict.NOTE, f"This machine's clock is out by {wrong:+.0f} s. Reminders go by it: set it."
    yield await _commands(bot)
    servers = [server.id async for server in bot.fetch_guilds(limit=None, with_counts=False)]
    if not servers:
        yield Verdict.MEND, f"The bot is in no server. Open {permissions.invite_link(bot.application.id)}"
    for server in filter(bot.serves, servers):
        try:
            yield await _server(bot, server)
        except discord.HTTPException as error:
            yield Verdict.MEND, f"Server {server} could not be read (HTTP {error.status}). Try again."


def _portal(application: discord.AppInfo) -> Iterator[Finding]:
    user_install = command_tree.allows_user_install(application)
    faults = {
        "On General Information, empty the Interactions Endpoint URL: commands go there, not to the bot.": (
            application.interactions_endpoint_url
        ),
        "On the Bot page, switch off Requires OAuth2 Code Grant: the invite link fails with it.": (
            application.bot_require_code_grant
        ),
        "On Installation, tick Guild Install: games need the bot in their server.": (
            application.user_integration_config and not application.guild_integration_config
        ),
    }
    yield from [(Verdict.MEND, advice) for advice, wrong in faults.items() if wrong] or [
        (Verdict.OK, "The portal's switches let the bot work.")
    ]
    if any(on and name.startswith("gateway_") for name, on in application.flags):
        yield Verdict.NOTE, "A privileged intent is on. The bot uses none: switch it off on the Bot page."
    if application.bot_public:
        yield Verdict.NOTE, "Public Bot is on, so anyone may invite the bot."
    if not user_install:
        yield Verdict.NOTE, "User Install is off, so /roll works only where the bot has been invited."


async def _commands(bot: Host) -> Finding:
    cogs = [kind(bot) for kind in command_tree.cog_types()]
    ours = command_tree.arrange(cogs, user_install=command_tree.allows_user_install(bot.application))
    listed = await bot.tree.fetch_commands()
    stale = command_tree.out_of_date([command.to_dict(bot.tree) for command in ours], listed)
    if not stale:
        return Verdict.OK, f"Discord lists all {len(ours)} commands."
    some = ", ".join(f"/{name}" for name in stale[:5]) + " and more" * (len(stale) > 5)
    return Verdict.MEND, f"Commands are not synced ({some}). Start or restart `sumpmaster run` to sync them."


async def _server(bot: Host, server_id: int) -> Finding:
    assert bot.user
    server = await bot.fetch_guild(server_id, with_counts=False)
    me = await server.fetch_member(bot.user.id)
    channels = [channel for channel in await server.fetch_channels() if isinstance(channel, threads.Home)]
    usable, lacking = 0, []
    for channel in channels:
        granted = channel.permissions_for(me)
        in_forum = isinstance(channel, discord.ForumChannel)
        usable += not permissions.missing(granted, *permissions.for_posting(in_thread=in_forum))
        # A channel that is hidden from the bot is taken to be so on purpose.
        needed = [name for name, asked in permissions.INVITE if asked]
        if granted.view_channel and (names := permissions.missing(granted, *needed)):
            lacking.append(f"#{channel.name} lacks {', '.join(names)}")
    title = f"{server.name} ({server.id})"
    more = f" So do {len(lacking) - 3} more." if len(lacking) > 3 else ""
    detail = "".join(f" {line}." for line in lacking[:3]) + more
    if not usable:
        return Verdict.MEND, f"{title} has no channel fit for a game. Grant {permissions.POSTING}.{detail}"
    verdict = Verdict.NOTE if lacking else Verdict.OK
    return verdict, f"{title}: games can be played in {usable} of {len(channels)} channels.{detail}"
