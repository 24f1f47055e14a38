"""The maps that a server has uploaded."""

from dataclasses import dataclass

from bot.store.database import Reader, Transaction


@dataclass(frozen=True)
class OwnMap:
    scenario: str
    name: str
    owner: int
    text: str


async def of_server(db: Reader, guild: int) -> list[OwnMap]:
    sql = "SELECT scenario, name, user_id, text FROM maps WHERE guild_id = ? ORDER BY name"
    return [OwnMap(*row) for row in await db.rows(sql, guild)]


async def save(tx: Transaction, guild: int, own: OwnMap) -> None:
    sql = "INSERT OR REPLACE INTO maps VALUES (?, ?, ?, ?, ?)"
    await tx.run(sql, guild, own.scenario, own.name, own.owner, own.text)


async def delete(tx: Transaction, guild: int, own: OwnMap) -> None:
    sql = "DELETE FROM maps WHERE guild_id = ? AND scenario = ? AND name = ?"
    await tx.run(sql, guild, own.scenario, own.name)
