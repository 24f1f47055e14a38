"""`/settings`: where games are played, who may create and referee them, and their default options."""

from bot.engine import Mode
from bot.refusal import Refusal
from bot.registry import ScenarioChoice
from bot.service.belongings import maps, scenarios
from bot.service.seating.lobby import find_option
from bot.service.server import settings
from bot.store import servers
from bot.ui import forms, ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.server import settings as pages

_SAVED = "Saved. Games under way play on as they are."


async def _show(ask: Ask, news: str = "") -> None:
    member, guild = settings.require_manager(ask.caller), ask.caller.guild
    offered = list(await scenarios.offered(ask.db, guild))
    await ask.show(pages.page(member, await servers.settings(ask.db, guild), offered, news))


async def _scenario(ask: Ask, digest: str) -> ScenarioChoice:
    settings.require_manager(ask.caller)
    for key, scenario in (await scenarios.offered(ask.db, ask.caller.guild)).items():
        if ids.digest(key) == digest:
            return scenario
    raise Refusal("That scenario is no longer on this server. Open /settings again.")


async def _defaults(ask: Ask, scenario: ScenarioChoice) -> settings.Defaults:
    return await settings.defaults(ask.db, ask.caller.guild, scenario, list(Mode))


async def _show_defaults(ask: Ask, scenario: ScenarioChoice, news: str = "") -> None:
    await ask.show(pages.defaults_page(scenario, await _defaults(ask, scenario), news))


class Settings(Cog):
    @slash("settings")
    async def open_settings(self, ask: Ask) -> None:
        """Manage Server: choose the channels for games, who may create and referee them, and defaults."""
        await _show(ask)

    @pressed("settings")
    async def back(self, ask: Ask) -> None:
        await _show(ask)

    @pressed("settings-pick")
    async def pick(self, ask: Ask, setting: str) -> None:
        if setting not in settings.PICKED:
            raise ids.UnknownControl
        await settings.pick(ask.db, ask.caller, setting, [ids.number(value) for value in ask.values])
        await _show(ask, _SAVED)

    @pressed("settings-scenario")
    async def pick_scenario(self, ask: Ask) -> None:
        await _show_defaults(ask, await _scenario(ask, ask.choice))

    @pressed("settings-option", defer=False)
    async def pick_option(self, ask: Ask, key: str) -> None:
        scenario = await _scenario(ask, key)
        option = find_option(settings.options_of(scenario.rules), ask.choice)
        value = pages.values_of(scenario, await _defaults(ask, scenario))[option.key]
        own = await maps.for_option(ask.db, ask.caller.guild, scenario.id, option)
        question = forms.question_for(option, value, list(own))
        await ask.form(ids.control("settings-default", key, option.key), "Default option", [question])

    @pressed("settings-default")
    async def set_default(self, ask: Ask, key: str, option_key: str) -> None:
        scenario = await _scenario(ask, key)
        option = find_option(settings.options_of(scenario.rules), option_key)
        await settings.set_default(ask.db, ask.caller, scenario, option, ask.choice)
        await _show_defaults(ask, scenario, _SAVED)

    @pressed("settings-clear")
    async def clear(self, ask: Ask, key: str) -> None:
        scenario = await _scenario(ask, key)
        await settings.clear_defaults(ask.db, ask.caller, scenario)
        await _show_defaults(ask, scenario, _SAVED)
