"""Changing a server's settings, and the options that its new games begin with."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.engine import Mode, Option, Rules
from bot.engine import game as engine
from bot.refusal import Refusal
from bot.registry import ScenarioChoice
from bot.service.belongings import maps, scenarios
from bot.service.change import Caller, Member
from bot.store import servers
from bot.store.belongings.maps import OwnMap
from bot.store.database import Database, Reader
from bot.store.records import MAP_OPTION
from bot.store.servers import ServerSettings

# All that one of Discord's pickers can hold.
MOST_CHANNELS = 25
MOST_ROLES = 25

# The settings that list channels or roles, and how many each takes.
PICKED = {
    "channels": MOST_CHANNELS,
    "game_roles": MOST_ROLES,
    "campaign_roles": MOST_ROLES,
    "referee_role": 1,
}


def require_manager(caller: Caller) -> Member:
    if not (caller.member and caller.member.manages):
        raise Refusal("Only those with Manage Server can see and change this server's settings.")
    return caller.member


@asynccontextmanager
async def _changing(db: Database, caller: Caller) -> AsyncIterator[ServerSettings]:
    require_manager(caller)
    async with db.transaction() as tx:
        settings = await servers.settings(tx, caller.guild)
        offered = await scenarios.offered(tx, caller.guild)
        yield settings
        settings.options = {key: own for key, own in settings.options.items() if own and key in offered}
        await servers.save_settings(tx, caller.guild, settings)


async def pick(db: Database, caller: Caller, setting: str, ids: Sequence[int]) -> None:
    """`setting` is one of `PICKED`."""
    member, ids = require_manager(caller), list(dict.fromkeys(ids))
    if len(ids) > PICKED[setting]:
        raise Refusal(f"Pick at most {PICKED[setting]}. Nothing was changed.")
    if not all(map(member.name_of, ids)):
        raise Refusal("One of those is not on this server, so nothing was changed. Open /settings again.")
    # A server's @everyone role has the server's id.
    if setting == "referee_role" and caller.guild in ids:
        raise Refusal("Any passer-by could then decide any game. Pick a role for those whom you trust.")
    async with _changing(db, caller) as settings:
        setattr(settings, setting, next(iter(ids), None) if setting == "referee_role" else ids)


def options_of(rules: Rules[Any], modes: Iterable[Mode] = Mode) -> list[Option]:
    return list({option.key: option for mode in modes for option in rules.options(mode)}.values())


@dataclass
class Defaults:
    """What a server has set for one scenario, as far as it can be played now."""

    options: dict[str, str] = field(default_factory=dict)
    own_map: OwnMap | None = None
    lapsed: list[str] = field(default_factory=list)  # a line for each that cannot


async def defaults(db: Reader, guild: int, scenario: ScenarioChoice, modes: Sequence[Mode]) -> Defaults:
    """A map may have been deleted since it was picked, or a scenario uploaded again with other options."""
    found, rules = Defaults(), scenario.rules
    chosen = (await servers.settings(db, guild)).options.get(scenario.key, {})
    own = await maps.of_scenario(db, guild, scenario.id) if MAP_OPTION in chosen else {}
    for option in options_of(rules, modes):
        if (value := chosen.get(option.key)) is None:
            continue
        if _still_offers(option, value):
            found.options[option.key] = value
        elif option.key == MAP_OPTION and value in own:
            found.own_map = own[value]
        else:
            found.lapsed.append(f"This server's default for {option.label}, “{value}”, no longer exists.")
    try:
        _check(rules, found.options, modes)
    except Refusal as refusal:
        return Defaults(lapsed=[f"This server's default options no longer fit together. {refusal}"])
    return found


def _still_offers(option: Option, value: str) -> bool:
    return bool(option.parse) or value in option.choices


def _check(rules: Rules[Any], chosen: Mapping[str, str], modes: Sequence[Mode]) -> None:
    for mode in modes:
        rules.check_options(mode, engine.full_options(rules, mode, chosen))


async def set_default(
    db: Database, caller: Caller, scenario: ScenarioChoice, option: Option, typed: str
) -> None:
    require_manager(caller)
    own_map = await maps.named(db, caller.guild, scenario.id, option, typed)
    value = own_map.name if own_map else option.read(typed)
    async with _changing(db, caller) as settings:
        chosen = settings.options.setdefault(scenario.key, {})
        chosen[option.key] = value
        if value == option.default:
            del chosen[option.key]
        playable = {
            o.key: chosen[o.key]
            for o in options_of(scenario.rules)
            if o.key in chosen and _still_offers(o, chosen[o.key])
        }
        _check(scenario.rules, playable, list(Mode))


async def clear_defaults(db: Database, caller: Caller, scenario: ScenarioChoice) -> None:
    async with _changing(db, caller) as settings:
        settings.options.pop(scenario.key, None)
