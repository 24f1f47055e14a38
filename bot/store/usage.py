"""Whose limits each game counts against, and about how much room it takes."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Reader, Transaction


class Origin(StrEnum):
    OPENED = "opened"
    IMPORTED = "imported"
    BATTLE = "battle"  # opened by a campaign, and counted against its organiser


class Usage(NamedTuple):
    games: int
    open_games: int  # but for campaign battles
    size: int  # in bytes
    imports: int
    imported_size: int


class OwnedGame(NamedTuple):
    id: int
    is_open: bool
    origin: Origin


_GAMES = "FROM usage JOIN games ON id = game_id"
_TOTALS = (
    "SELECT count(*), total(is_open AND origin != 'battle'), total(bytes), total(origin = 'imported'),"
    f" total(bytes * (origin = 'imported')) {_GAMES}"
)


async def of_user(db: Reader, user: int) -> Usage:
    """On every server."""
    [row] = await db.rows(f"{_TOTALS} WHERE user_id = ?", user)
    return Usage(*map(int, row))


async def of_server(db: Reader, guild: int) -> Usage:
    [row] = await db.rows(f"{_TOTALS} WHERE usage.guild_id = ?", guild)
    return Usage(*map(int, row))


async def owned_games(db: Reader, guild: int, user: int) -> list[OwnedGame]:
    """But for those on which a campaign rests."""
    rows = await db.rows(
        f"SELECT id, is_open, origin {_GAMES} WHERE user_id = ? AND +usage.guild_id = ?"
        " AND id NOT IN (SELECT game_id FROM campaign_games) ORDER BY id",
        user,
        guild,
    )
    return [OwnedGame(game, bool(is_open), Origin(origin)) for game, is_open, origin in rows]


async def heaviest(db: Reader, guild: int, most: int) -> list[tuple[int, int, int]]:
    """The members whose games take the most room: each one's id, games and bytes."""
    sql = "SELECT user_id, count(*), sum(bytes) FROM usage WHERE guild_id = ? AND user_id GROUP BY 1"
    return [(row[0], row[1], row[2]) for row in await db.rows(f"{sql} ORDER BY 3 DESC LIMIT ?", guild, most)]


async def count_game(tx: Transaction, game_id: int, guild: int, user: int, origin: Origin) -> None:
    await tx.run("INSERT INTO usage VALUES (?, ?, ?, ?, 0)", game_id, guild, user, origin.value)


def queue_growth(tx: Transaction, game_id: int, size: int) -> None:
    tx.queue("UPDATE usage SET bytes = bytes + ? WHERE game_id = ?", size, game_id)


async def is_import(db: Reader, game_id: int) -> bool:
    return bool(await db.row("SELECT 1 FROM usage WHERE game_id = ? AND origin = 'imported'", game_id))


async def pass_on(tx: Transaction, game_id: int, user: int, heir: int) -> None:
    """If the game counts against `user`, pass it to `heir` or, if that is 0, to anyone named in its log."""
    await tx.run(
        "UPDATE usage SET user_id = coalesce(nullif(?3, 0),"
        " (SELECT max(user_id) FROM participants WHERE game_id = ?1 AND user_id != ?2), 0)"
        " WHERE game_id = ?1 AND user_id = ?2",
        *(game_id, user, heir),
    )
