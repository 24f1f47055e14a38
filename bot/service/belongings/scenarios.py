"""The scenarios that a server can play, and keeping its own: how many, and who may replace them."""

from collections.abc import Mapping

from bot.engine.names import find, fold
from bot.refusal import Refusal
from bot.registry import OWN, SCENARIOS, ScenarioChoice
from bot.service.belongings import uploads
from bot.service.change import Caller
from bot.store.belongings import scenarios as stored
from bot.store.belongings.scenarios import OwnScenario
from bot.store.database import Database, Reader

MOST_SCENARIOS = 18  # with those that come with the bot, they fit in one menu
MOST_SCENARIOS_EACH = 8


def _shipped() -> dict[str, ScenarioChoice]:
    return {id: ScenarioChoice(id=id) for id in SCENARIOS}


async def offered(db: Reader, guild: int | None) -> dict[str, ScenarioChoice]:
    """By key: the two source scenarios, then ours, then the server's own."""
    own = await stored.of_server(db, guild)
    return _shipped() | {f"own:{each.title}": ScenarioChoice(id=OWN, file=each.text) for each in own}


async def titles(db: Reader, guild: int | None) -> dict[str, str]:
    """By key, without reading any upload."""
    return {key: title_of(key) for key in await offered(db, guild)}


def title_of(key: str) -> str:
    return ScenarioChoice(id=key).title if key in SCENARIOS else key.removeprefix("own:")


def by_title(choices: Mapping[str, ScenarioChoice]) -> dict[str, ScenarioChoice]:
    return {title_of(key): choice for key, choice in choices.items()}


async def chosen(db: Reader, guild: int | None, typed: str) -> ScenarioChoice:
    """By its key or its title."""
    if typed in SCENARIOS:
        return ScenarioChoice(id=typed)
    known = await offered(db, guild)
    return known.get(typed) or find(typed, _shipped() | by_title(known), "scenario")


async def save(db: Database, caller: Caller, title: str, text: str) -> bool:
    """Whether it replaced one with the same title."""
    if fold(title) in {fold(name) for id in SCENARIOS for name in (id, title_of(id))}:
        raise Refusal(f"“{title}” is the title of a scenario that comes with the bot. Give yours another.")
    async with db.transaction() as tx:
        kept = await stored.of_server(tx, caller.guild)
        same = {own.title: own for own in kept if fold(own.title) == fold(title)}
        uploads.require_place(caller, "scenario", kept, same, MOST_SCENARIOS, MOST_SCENARIOS_EACH)
        for own in same.values():
            await stored.delete(tx, caller.guild, own)
        await stored.save(tx, caller.guild, OwnScenario(title, caller.id, text))
    return bool(same)


async def delete(db: Database, caller: Caller, typed: str) -> str:
    async with db.transaction() as tx:
        kept = {each.title: each for each in await stored.of_server(tx, caller.guild)}
        own = uploads.to_delete(caller, "scenario", typed, kept)
        await stored.delete(tx, caller.guild, own)
    return own.title
