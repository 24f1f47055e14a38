"""A server's own abilities and weapons."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Literal

import discord

from bot.abilities.house_rules import MOST_BYTES
from bot.decoding import decode
from bot.engine.names import read_name
from bot.present.panels import Summary
from bot.refusal import Refusal
from bot.service.belongings import house_rules
from bot.service.change import Caller
from bot.store.belongings import house_rules as stored
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.message import Message, Upload


def _manager(ask: Ask) -> Caller:
    caller = ask.caller
    if not ask.member.manages:
        raise Refusal("Only those with Manage Server keep the house rules. Look one up with /rule.")
    return caller


async def _names(ask: Ask) -> Iterable[str]:
    return [file.name for file in await stored.of_server(ask.db, _manager(ask).guild)]


class HouseRules(Cog):
    groups = {"house-rules": "This server's own abilities and weapons"}

    @slash("house-rules upload", game="Which game they are for", file="Abilities and weapons, as TOML")
    async def upload(self, ask: Ask, game: Literal["necromunda", "wh40k"], file: discord.Attachment) -> None:
        """Manage Server: add abilities and weapons of your own. A file of the same name is replaced."""
        caller, name = _manager(ask), read_name(PurePosixPath(file.filename).stem, "The file")
        lines = await house_rules.save(
            ask.games, caller, game, name, decode(await ask.read(file, MOST_BYTES))
        )
        lead = "They count in previews, the referee's rolls and games that start from now on."
        await ask.say(Message.of(Summary(f"House rules: {name}", [lead, *lines])))

    @slash("house-rules list")
    async def list_files(self, ask: Ask) -> None:
        """Manage Server: list this server's files of house rules."""
        lines = [
            f"{file.name} ({file.system})" for file in await stored.of_server(ask.db, _manager(ask).guild)
        ]
        summary = Summary("This server's house rules", lines or ["None yet. Try /house-rules upload."])
        await ask.whisper(Message.of(summary))

    @slash("house-rules download", name=("Which file", _names))
    async def download(self, ask: Ask, name: str) -> None:
        """Manage Server: get a file of house rules back, to change it."""
        file = await house_rules.named(ask.db, _manager(ask), name)
        await ask.whisper(Message(uploads=[Upload(f"{file.name}.toml", file.text.encode())]))

    @slash("house-rules delete", name=("Which file", _names))
    async def delete(self, ask: Ask, name: str) -> None:
        """Manage Server: delete a file of house rules. Games under way keep them."""
        gone = await house_rules.delete(ask.db, _manager(ask), name)
        await ask.say(f"The house rules “{gone}” are deleted. Games under way keep them.")
