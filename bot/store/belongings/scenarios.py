"""The scenarios that a server has uploaded."""

from dataclasses import dataclass

from bot.store.database import Reader, Transaction


@dataclass(frozen=True)
class OwnScenario:
    title: str
    owner: int
    text: str


async def of_server(db: Reader, guild: int | None) -> list[OwnScenario]:
    sql = "SELECT title, user_id, text FROM scenarios WHERE guild_id = ? ORDER BY title"
    return [OwnScenario(*row) for row in await db.rows(sql, guild)]


async def save(tx: Transaction, guild: int, own: OwnScenario) -> None:
    await tx.run("INSERT INTO scenarios VALUES (?, ?, ?, ?)", guild, own.title, own.owner, own.text)


async def delete(tx: Transaction, guild: int, own: OwnScenario) -> None:
    await tx.run("DELETE FROM scenarios WHERE guild_id = ? AND title = ?", guild, own.title)
