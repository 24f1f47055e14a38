"""A server's own maps: finding one, how many it keeps, and who may replace them."""

from typing import Any

from bot.engine import Mode, Option, Rules
from bot.engine.names import find, fold, require_whole_name
from bot.refusal import Refusal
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
        same = [own for own in kept if own.scenario == rules.id and fold(own.name) == fold(name)]
        if not same:
            uploads.require_room(caller, "map", [own.owner for own in kept], MOST_MAPS, MOST_MAPS_EACH)
        for own in same:
            uploads.require_owner(caller, "map", own.name, own.owner)
            await maps.delete(tx, caller.guild, own)
        await maps.save(tx, caller.guild, OwnMap(rules.id, name, caller.id, text))


async def delete(db: Database, caller: Caller, typed: str) -> str:
    async with db.transaction() as tx:
        own = find(typed, {each.name: each for each in await maps.of_server(tx, caller.guild)}, "map")
        require_whole_name(own.name, typed)
        uploads.require_owner(caller, "map", own.name, own.owner)
        await maps.delete(tx, caller.guild, own)
    return own.name
