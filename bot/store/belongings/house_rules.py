"""The files of house rules that a server has uploaded."""

from dataclasses import dataclass

from bot.store.database import Reader, Transaction


@dataclass(frozen=True)
class HouseRuleFile:
    name: str
    system: str
    owner: int
    text: str


async def of_server(db: Reader, guild: int) -> list[HouseRuleFile]:
    sql = "SELECT name, system, user_id, text FROM house_rules WHERE guild_id = ? ORDER BY name"
    return [HouseRuleFile(*row) for row in await db.rows(sql, guild)]


async def texts(db: Reader, guild: int | None) -> dict[str, tuple[str, ...]]:
    """By core game. Outside a server there are none."""
    files = [] if guild is None else await of_server(db, guild)
    return {each.system: tuple(file.text for file in files if file.system == each.system) for each in files}


async def texts_for(db: Reader, guild: int | None, system: str) -> tuple[str, ...]:
    return (await texts(db, guild)).get(system, ())


async def save(tx: Transaction, guild: int, file: HouseRuleFile) -> None:
    sql = "INSERT INTO house_rules VALUES (?, ?, ?, ?, ?)"
    await tx.run(sql, guild, file.name, file.system, file.owner, file.text)


async def delete(tx: Transaction, guild: int, name: str) -> None:
    await tx.run("DELETE FROM house_rules WHERE guild_id = ? AND name = ?", guild, name)
