"""A server's own maps."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.decoding import decode
from bot.engine import Rules
from bot.present.panels import Summary
from bot.refusal import Refusal
from bot.registry import rules_for
from bot.render.lettering import SCRIPTS, can_draw
from bot.service.belongings import maps, scenarios
from bot.store.belongings import maps as stored
from bot.ui import suggest
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.message import Message


async def _names(ask: Ask) -> Iterable[str]:
    return list(await maps.by_label(ask.db, ask.caller.guild))


def _read(rules: Rules[Any], text: str) -> str:
    """The map's name. A refusal names the scenario, since the likeliest fault is a map for another one."""
    try:
        return rules.read_map(text)
    except Refusal as refusal:
        raise Refusal(
            f"{refusal} I read it as a {rules.title} map. If it is for another, fill in “scenario”."
        ) from None


class Maps(Cog):
    groups = {"map": "This server's own maps"}

    @slash("map upload", file="The map, as TOML", scenario=("Sewer Fight if left out", suggest.scenarios))
    async def upload(self, ask: Ask, file: discord.Attachment, scenario: str = "sewer-fight") -> None:
        """Add a map of your own to this server."""
        choice = await scenarios.chosen(ask.db, ask.caller.guild, scenario)
        if choice.file:
            raise Refusal(
                f"{choice.title} has its map in its own file. Change that, and use /scenario upload."
            )
        rules = choice.rules
        text = decode(await ask.read(file, maps.MOST_BYTES))
        name = await ask.games.slow_work(lambda: _read(rules, text))
        await maps.save(ask.db, ask.caller, rules, name, text)
        said = f"“{name}” is now one of this server's {rules.title} maps. Pick it with /game option."
        if not all(map(can_draw, text.splitlines())):
            said += f" Pictures have only {SCRIPTS} letters, so they leave out or number any other names."
        await ask.say(said)

    @slash("map list")
    async def list_maps(self, ask: Ask) -> None:
        """List this server's own maps."""
        own = await stored.of_server(ask.db, ask.caller.guild)
        lines = [f"{each.name} ({rules_for(each.scenario).title})" for each in own]
        await ask.whisper(Message.of(Summary("This server's maps", lines or ["None yet. Try /map upload."])))

    @slash("map delete", name=("Which map", _names))
    async def delete(self, ask: Ask, name: str) -> None:
        """Delete a map that you uploaded. Games under way keep it."""
        await ask.whisper(f"“{await maps.delete(ask.db, ask.caller, name)}” is deleted.")
