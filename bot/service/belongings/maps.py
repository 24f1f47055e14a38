"""A server's own maps: finding one, how many it keeps, and who may replace them."""

from collections import Counter
from typing import Any

from bot.engine import Mode, Option, Rules
from bot.engine.names import find, fold
from bot.refusal import Refusal
from bot.registry import rules_for
from bot.service.belongings import uploads
from bot.service.change import Caller
from bot.store.belongings import maps
from bot.store.belongings.maps import OwnMap
from bot.store.database import Database, Reader
from bot.store.records import MAP_OPTION

MOST_MAPS = 60
MOST_MAPS_EACH = 20
MOST_BYTES = 256 * 1024  # a scenario may set a lower limit of its own


async def of_scenario(db: Reader, guild: int, scenario: str) -> dict[str, OwnMap]:
    return {own.name: own for own in await maps.of_server(db, guild) if own.scenario == scenario}


async def by_label(db: Reader, guild: int) -> dict[str, OwnMap]:
    """Those of every scenario. Two with one name are told apart by their scenarios' titles."""
    kept = await maps.of_server(db, guild)
    times = Counter(fold(own.name) for own in kept)
    return {
        own.name if times[fold(own.name)] == 1 else f"{own.name} ({rules_for(own.scenario).title})": own
        for own in kept
    }


async def for_option(db: Reader, guild: int, scenario: str, option: Option) -> dict[str, OwnMap]:
    """What the server adds to an option's choices: nothing, unless it is the map."""
    return await of_scenario(db, guild, scenario) if option.key == MAP_OPTION else {}


async def named(db: Reader, guild: int, scenario: str, option: Option, typed: str) -> OwnMap | None:
    """None unless the value typed for this option means one of the server's maps."""
    if typed in option.choices or not (own := await for_option(db, guild, scenario, option)):
        return None
    shipped: dict[str, OwnMap | None] = dict.fromkeys([*option.choices, *option.choices.values()])
    return find(typed, {**shipped, **own}, "map")


async def save(db: Database, caller: Caller, rules: Rules[Any], name: str, text: str) -> None:
    """A map with the same name is replaced."""
    for option in rules.options(Mode.BOARD):
        if option.key == MAP_OPTION and fold(name) in map(fold, [*option.choices, *option.choices.values()]):
            raise Refusal(f"“{name}” is the name of a map that comes with the bot. Give yours another.")
    async with db.transaction() as tx:
        kept = await maps.of_server(tx, caller.guild)
        same = {own.name: own for own in kept if own.scenario == rules.id and fold(own.name) == fold(name)}
        uploads.require_place(caller, "map", kept, same, MOST_MAPS, MOST_MAPS_EACH)
        for own in same.values():
            await maps.delete(tx, caller.guild, own)
        await maps.save(tx, caller.guild, OwnMap(rules.id, name, caller.id, text))


async def delete(db: Database, caller: Caller, typed: str) -> str:
    async with db.transaction() as tx:
        own = uploads.to_delete(caller, "map", typed, await by_label(tx, caller.guild))
        await maps.delete(tx, caller.guild, own)
    return own.name
