"""A server's settings, all that belongs to it, and the servers that have removed the bot.

A table either has a `guild_id`, or cascades from one that has, so no table needs naming here.
"""

from collections.abc import Iterable

from bot.engine import Model
from bot.store.database import Database, Reader, Transaction


class ServerSettings(Model):
    """An empty list restricts nothing."""

    channels: list[int] = []  # or categories
    game_roles: list[int] = []
    campaign_roles: list[int] = []
    referee_role: int | None = None
    options: dict[str, dict[str, str]] = {}  # by the scenario's key, where they differ from its own defaults

    def picked(self, setting: str) -> list[int]:
        value = getattr(self, setting)
        return value if isinstance(value, list) else [value] if value else []


async def settings(db: Reader, guild: int) -> ServerSettings:
    row = await db.row("SELECT body FROM server_settings WHERE guild_id = ?", guild)
    return ServerSettings.model_validate_json(row[0]) if row else ServerSettings()


async def save_settings(tx: Transaction, guild: int, chosen: ServerSettings) -> None:
    body = chosen.model_dump_json(exclude_defaults=True)
    await tx.run("INSERT OR REPLACE INTO server_settings VALUES (?, ?)", guild, body)


async def _tables(db: Reader) -> list[str]:
    rows = await db.rows(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = 'guild_id'"
    )
    return [name for (name,) in rows]


async def stored(db: Reader) -> set[int]:
    """The servers of which anything is kept."""
    sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in await _tables(db))
    return {guild for (guild,) in await db.rows(sql)}


async def delete(db: Database, guild: int) -> None:
    """A game at a time, so that other servers' orders get their turn. If cut short, it is tried again."""
    async with db.transaction() as tx:
        await tx.run("PRAGMA defer_foreign_keys = ON")
        for table in set(await _tables(tx)) - {"games", "departures"}:
            await tx.run(f"DELETE FROM {table} WHERE guild_id = ?", guild)
    for (game_id,) in await db.rows("SELECT id FROM games WHERE guild_id = ?", guild):
        async with db.transaction() as tx:
            await tx.run("DELETE FROM games WHERE id = ?", game_id)
    async with db.transaction() as tx:
        await cancel_departures(tx, [guild])


async def departures(db: Reader) -> dict[int, float]:
    """When each server was found to have removed the bot."""
    return {row[0]: row[1] for row in await db.rows("SELECT guild_id, since FROM departures")}


async def note_departures(tx: Transaction, guilds: Iterable[int], now: float) -> None:
    await tx.run_many("INSERT OR IGNORE INTO departures VALUES (?, ?)", ((guild, now) for guild in guilds))


async def cancel_departures(tx: Transaction, guilds: Iterable[int]) -> None:
    await tx.run_many("DELETE FROM departures WHERE guild_id = ?", ((guild,) for guild in guilds))
