"""All that is stored about one person, on every server."""

from collections.abc import Iterable
from typing import Any

from bot.store.database import Reader, Transaction
from bot.store.records import LogEntry, Reading

# Each row of these is its `user_id`'s alone. Games and campaigns are shared, and are anonymised instead.
OWN_TABLES = (
    *("rosters", "drafts", "maps", "scenarios", "house_rules", "saved_rolls"),
    *("reading_settings", "reminder_settings", "reminders", "turn_clocks"),
)


async def own_rows(db: Reader, user: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for table in OWN_TABLES:
        columns = [name for (name,) in await db.rows("SELECT name FROM pragma_table_info(?)", table)]
        rows = await db.rows(f"SELECT * FROM {table} WHERE user_id = ?", user)
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


async def delete_own_rows(tx: Transaction, user: int) -> None:
    for table in OWN_TABLES:
        await tx.run(f"DELETE FROM {table} WHERE user_id = ?", user)


async def games_naming(db: Reader, user: int, *, only_open: bool = False) -> list[tuple[int, int]]:
    """Each game with its server."""
    sql = (
        "SELECT id, guild_id FROM participants JOIN games ON id = game_id WHERE user_id = ? AND is_open >= ?"
    )
    return [(game_id, guild) for game_id, guild in await db.rows(f"{sql} ORDER BY id", user, only_open)]


async def reading_of(db: Reader, user: int) -> Reading:
    """Their rows on every server count, so that no hint is shown twice."""
    rows = await db.rows("SELECT long_form, taught FROM reading_settings WHERE user_id = ?", user)
    taught = {key for _, keys in rows for key in keys.split()}
    return Reading(user=user, long_form=any(long_form for long_form, _ in rows), taught=sorted(taught))


async def set_long_form(tx: Transaction, guild: int, user: int, *, long_form: bool) -> None:
    await tx.run("INSERT OR IGNORE INTO reading_settings (user_id, guild_id) VALUES (?, ?)", user, guild)
    await tx.run("UPDATE reading_settings SET long_form = ? WHERE user_id = ?", long_form, user)


async def note_taught(tx: Transaction, guild: int, users: Iterable[int], key: str) -> None:
    await tx.run_many(
        "INSERT INTO reading_settings (user_id, guild_id, taught) VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET taught = taught || ' ' || ?3"
        " WHERE NOT instr(' ' || taught || ' ', ' ' || ?3 || ' ')",
        ((user, guild, key) for user in users),
    )


async def entries_by(db: Reader, game_id: int, user: int) -> list[LogEntry]:
    rows = await db.rows(
        "SELECT body FROM entries WHERE game_id = ?"
        " AND CASE WHEN json_valid(body) THEN json_extract(body, '$.by.id') END = ? ORDER BY number",
        game_id,
        user,
    )
    return [LogEntry.model_validate_json(body) for (body,) in rows]


async def delete_if_alone(tx: Transaction, game_id: int, user: int) -> bool:
    """Delete a game in which nobody else has had a part, and on which no campaign rests."""
    deleted = await tx.rows(
        "DELETE FROM games WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM participants WHERE game_id = ?1 AND user_id NOT IN (?2, 0))"
        " AND NOT EXISTS (SELECT 1 FROM campaign_games WHERE game_id = ?1) RETURNING id",
        game_id,
        user,
    )
    return bool(deleted)


async def drop_from_game(tx: Transaction, game_id: int, user: int) -> None:
    """Remove the user, and the anonymous id 0, from a game's participants and from its posts' pings."""
    await tx.run("DELETE FROM participants WHERE game_id = ? AND user_id IN (?, 0)", game_id, user)
    await tx.run(
        "UPDATE posts SET body = json_set(body, '$.pings',"
        " json((SELECT json_group_array(value) FROM json_each(body, '$.pings') WHERE value != ?2)))"
        " WHERE game_id = ?1",
        game_id,
        user,
    )


async def count_on_server(db: Reader, table: str, guild: int, user: int) -> int:
    """`table` is one of `OWN_TABLES`."""
    [(count,)] = await db.rows(
        f"SELECT count(*) FROM {table} WHERE guild_id = ? AND user_id = ?", guild, user
    )
    return int(count)


async def delete_on_server(tx: Transaction, table: str, guild: int, user: int) -> None:
    await tx.run(f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", guild, user)
