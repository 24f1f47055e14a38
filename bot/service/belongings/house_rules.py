"""Keeping a server's house rules: how many files, and that they agree with each other."""

from bot.engine.names import find, fold, require_whole_name
from bot.refusal import Refusal
from bot.registry import house_rule_reader
from bot.service.change import Caller
from bot.service.games import Games
from bot.store.belongings import house_rules as stored
from bot.store.belongings.house_rules import HouseRuleFile
from bot.store.database import Database, Reader

MOST_FILES = 10


async def save(games: Games, caller: Caller, system: str, name: str, text: str) -> list[str]:
    """A file of the same name is replaced. Gives a line for each of its entries."""
    kept = await stored.of_server(games.db, caller.guild)
    same = [file for file in kept if fold(file.name) == fold(name)]
    if any(file.system != system for file in same):
        raise Refusal(f"“{name}” holds this server's rules for the other game. Rename your file.")
    if not same and len(kept) >= MOST_FILES:
        raise Refusal(f"A server keeps up to {MOST_FILES} files. Make room with /house-rules delete.")
    others = tuple(file.text for file in kept if file.system == system and file not in same)
    lines = await games.slow_work(lambda: house_rule_reader(system).check(text, others))
    async with games.db.transaction() as tx:
        if await stored.of_server(tx, caller.guild) != kept:
            raise Refusal("This server's house rules have just been changed. Upload the file again.")
        for file in same:
            await stored.delete(tx, caller.guild, file.name)
        await stored.save(tx, caller.guild, HouseRuleFile(name, system, caller.id, text))
    return lines


async def named(db: Reader, caller: Caller, typed: str) -> HouseRuleFile:
    if not (kept := await stored.of_server(db, caller.guild)):
        raise Refusal("This server has no house rules. Add some with /house-rules upload.")
    return find(typed, {file.name: file for file in kept}, "file of house rules")


async def delete(db: Database, caller: Caller, typed: str) -> str:
    async with db.transaction() as tx:
        name = (await named(tx, caller, typed)).name
        require_whole_name(name, typed)
        await stored.delete(tx, caller.guild, name)
    return name
