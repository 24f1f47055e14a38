"""Each player's named rosters on a server, and the drafts that they are still previewing.

A roster's body is JSON with `roster`, which games play, `sheet`, from which it is edited, and `summary`.
"""

from bot.store.database import Reader, Transaction

_OWNED = "guild_id = ? AND user_id = ?"


async def saved(db: Reader, guild: int, user: int, system: str) -> dict[str, str]:
    """Each roster's JSON, by name."""
    sql = f"SELECT name, json_extract(body, '$.roster') FROM rosters WHERE {_OWNED} AND system = ?"
    return {row[0]: row[1] for row in await db.rows(f"{sql} ORDER BY name", guild, user, system)}


async def summaries(db: Reader, guild: int, user: int) -> dict[str, str]:
    sql = f"SELECT name, json_extract(body, '$.summary') FROM rosters WHERE {_OWNED} ORDER BY name"
    return {row[0]: row[1] for row in await db.rows(sql, guild, user)}


async def sheet(db: Reader, guild: int, user: int, name: str) -> str | None:
    sql = f"SELECT json_extract(body, '$.sheet') FROM rosters WHERE {_OWNED} AND name = ?"
    row = await db.row(sql, guild, user, name)
    return str(row[0]) if row else None


async def save(tx: Transaction, guild: int, user: int, name: str, system: str, body: str) -> None:
    await tx.run("INSERT OR REPLACE INTO rosters VALUES (?, ?, ?, ?, ?)", guild, user, name, system, body)


async def delete(tx: Transaction, guild: int, user: int, name: str) -> None:
    await tx.run(f"DELETE FROM rosters WHERE {_OWNED} AND name = ?", guild, user, name)


async def add_draft(tx: Transaction, guild: int, user: int, body: str, most: int) -> int:
    """Returns its id. Only the newest `most` drafts are kept."""
    sql = "INSERT INTO drafts (guild_id, user_id, body) VALUES (?, ?, ?) RETURNING id"
    ((number,),) = await tx.rows(sql, guild, user, body)
    older = f"SELECT id FROM drafts WHERE {_OWNED} ORDER BY id DESC LIMIT -1 OFFSET ?"
    await tx.run(f"DELETE FROM drafts WHERE id IN ({older})", guild, user, most)
    return int(number)


async def draft(db: Reader, guild: int, user: int, number: int) -> str | None:
    row = await db.row(f"SELECT body FROM drafts WHERE {_OWNED} AND id = ?", guild, user, number)
    return str(row[0]) if row else None


async def newest_draft(db: Reader, guild: int, user: int) -> int | None:
    row = await db.row(f"SELECT id FROM drafts WHERE {_OWNED} ORDER BY id DESC LIMIT 1", guild, user)
    return int(row[0]) if row else None


async def update_draft(tx: Transaction, number: int, body: str) -> None:
    await tx.run("UPDATE drafts SET body = ? WHERE id = ?", body, number)


async def delete_draft(tx: Transaction, number: int) -> None:
    await tx.run("DELETE FROM drafts WHERE id = ?", number)
