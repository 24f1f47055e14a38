"""Each user's named rolls on a server."""

from bot.store.database import Reader, Transaction


async def of_user(db: Reader, guild: int, user: int) -> dict[str, str]:
    sql = "SELECT name, dice FROM saved_rolls WHERE guild_id = ? AND user_id = ? ORDER BY name"
    return {row[0]: row[1] for row in await db.rows(sql, guild, user)}


async def save(tx: Transaction, guild: int, user: int, name: str, dice: str) -> None:
    await tx.run("INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?, ?)", guild, user, name, dice)


async def delete(tx: Transaction, guild: int, user: int, name: str) -> None:
    await tx.run("DELETE FROM saved_rolls WHERE guild_id = ? AND user_id = ? AND name = ?", guild, user, name)
