"""A server's own scenarios."""

from collections.abc import Iterable

import discord

from bot.decoding import decode
from bot.present.panels import Section, Summary
from bot.refusal import Refusal
from bot.registry import MOST_SCENARIO_BYTES, SCENARIOS, ScenarioChoice, rules_for
from bot.service.belongings import scenarios
from bot.store.belongings import scenarios as stored
from bot.ui import suggest
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.help import scenario_page
from bot.ui.message import Message, Upload


async def _own_titles(ask: Ask) -> Iterable[str]:
    return [own.title for own in await stored.of_server(ask.db, ask.caller.guild)]


class Scenarios(Cog):
    groups = {"scenario": "The scenarios that this server can play, and its own"}

    @slash("scenario upload", file="A Necromunda scenario, as TOML")
    async def upload(self, ask: Ask, file: discord.Attachment) -> None:
        """Add a scenario of your own to this server. One with the same title is replaced."""
        text = decode(await ask.read(file, MOST_SCENARIO_BYTES))
        choice = await ask.games.slow_work(lambda: ScenarioChoice.checked(text))
        if await scenarios.save(ask.db, ask.caller, choice.title, text):
            lead = "It replaces the earlier one. Games already opened keep that."
        else:
            lead = "It is now one of this server's scenarios. Play it with /game new, or in a campaign."
        await ask.say(Message.of(scenario_page(choice, lead)))

    @slash("scenario list")
    async def list_scenarios(self, ask: Ask) -> None:
        """List the scenarios that this server can play."""
        shipped = [f"{rules.title}: {rules.credit}" for rules in map(rules_for, SCENARIOS)]
        own = [*await _own_titles(ask)] or [
            "None yet. Try /scenario download, change it, and /scenario upload."
        ]
        sections = [Section("With the bot", shipped), Section("This server's own", own)]
        await ask.whisper(Message.of(Summary("Scenarios", ["/rule with a title gives its rules."], sections)))

    @slash("scenario download", name=("Which scenario", suggest.scenarios))
    async def download(self, ask: Ask, name: str) -> None:
        """Get a Necromunda scenario's file, to change it or to start your own from."""
        choice = await scenarios.chosen(ask.db, ask.caller.guild, name)
        if not (text := choice.text):
            raise Refusal(f"{choice.title} is not a file. Only Necromunda scenarios are.")
        await ask.whisper(Message(uploads=[Upload(f"{choice.rules.file_stem}.toml", text.encode())]))

    @slash("scenario delete", name=("Which scenario", _own_titles))
    async def delete(self, ask: Ask, name: str) -> None:
        """Delete a scenario that you uploaded. Games and campaigns that have it keep it."""
        await ask.whisper(f"“{await scenarios.delete(ask.db, ask.caller, name)}” is deleted.")
