"""When each game's next reminder and its turn clock are due, and how each person wants to be reminded."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine import Model
from bot.store.database import Reader, Transaction

HOUR = 3600

Wake: TypeAlias = Callable[[int], None]  # told of a new due time, once it is written


class Preferences(Model):
    hours: int = 24  # before the first reminder
    off: bool = False
    by_dm: bool = False
    zone: str | None = None
    quiet: tuple[int, int] | None = None  # from and until, in minutes after midnight in that zone
    holiday_until: int = 0


@dataclass(frozen=True)
class Wait:
    """A game's wait for one person."""

    game: int
    since: int  # the last move or reminder
    sent: int
    due: int | None


async def preferences(db: Reader, guild: int, user: int) -> Preferences:
    row = await db.row("SELECT body FROM reminder_settings WHERE guild_id = ? AND user_id = ?", guild, user)
    return Preferences.model_validate_json(row[0]) if row else Preferences()


async def set_preferences(tx: Transaction, guild: int, user: int, chosen: Preferences) -> None:
    sql = "INSERT OR REPLACE INTO reminder_settings VALUES (?, ?, ?)"
    await tx.run(sql, guild, user, chosen.model_dump_json())


async def servers_of(db: Reader, user: int) -> set[int]:
    """Where a person has an open game, or has chosen anything."""
    rows = await db.rows(
        "SELECT guild_id FROM participants JOIN games ON id = game_id WHERE user_id = ?1 AND is_open"
        " UNION SELECT guild_id FROM reminder_settings WHERE user_id = ?1",
        user,
    )
    return {guild for (guild,) in rows}


def queue_wait(
    tx: Transaction, game: int, guild: int, user: int, now: int, wake: Wake, *, anew: bool
) -> None:
    """Start the wait for a person. One already under way for them restarts only if `anew`."""
    tx.queue(
        "INSERT INTO reminders VALUES (?1, ?2, ?3, ?4, 0, ?4 + 3600 * coalesce((SELECT json_extract(body,"
        " '$.hours') FROM reminder_settings WHERE guild_id = ?2 AND user_id = ?3), ?5))"
        " ON CONFLICT (game_id) DO UPDATE SET user_id = ?3, since = ?4, sent = 0, due = excluded.due"
        " WHERE ?6 OR user_id != ?3 RETURNING due",
        game,
        guild,
        user,
        now,
        Preferences.model_fields["hours"].default,
        anew,
        then=wake,
    )


async def end_wait(tx: Transaction, game: int) -> None:
    await tx.run("DELETE FROM reminders WHERE game_id = ?", game)


async def waits(db: Reader, guild: int, user: int) -> list[Wait]:
    """The longest first."""
    rows = await db.rows(
        "SELECT game_id, since, sent, due FROM reminders WHERE user_id = ? AND guild_id = ?"
        " ORDER BY sent DESC, since, game_id",
        user,
        guild,
    )
    return [Wait(*row) for row in rows]


async def replace_wait(tx: Transaction, old: Wait, new: Wait) -> None:
    """Does nothing if the game has moved on since `old` was read."""
    await tx.run(
        "UPDATE reminders SET since = ?, sent = ?, due = ? WHERE game_id = ? AND since = ? AND sent = ?",
        *(new.since, new.sent, new.due),
        *(old.game, old.since, old.sent),
    )


async def put_off(tx: Transaction, game: int, until: int) -> None:
    await tx.run("UPDATE reminders SET due = ?1 WHERE game_id = ?2 AND due < ?1", until, game)


async def set_clock(tx: Transaction, game: int, guild: int, referee: int, deadline: int, wake: Wake) -> None:
    """It falls due again only for a deadline, or a referee, that was not known before."""
    await tx.run(
        "INSERT INTO turn_clocks VALUES (?1, ?2, ?3, ?4, ?4)"
        " ON CONFLICT (game_id) DO UPDATE SET user_id = ?3, deadline = ?4, due = ?4"
        " WHERE user_id != ?3 OR deadline != ?4 RETURNING due",
        game,
        guild,
        referee,
        deadline,
        then=wake,
    )


async def clock_due(db: Reader, game: int) -> int | None:
    row = await db.row("SELECT due FROM turn_clocks WHERE game_id = ?", game)
    return row[0] if row else None


async def set_clock_due(tx: Transaction, game: int, due: int | None) -> None:
    await tx.run("UPDATE turn_clocks SET due = ? WHERE game_id = ?", due, game)


async def drop_clock(tx: Transaction, game: int) -> None:
    await tx.run("DELETE FROM turn_clocks WHERE game_id = ?", game)


async def people_due(db: Reader, now: int) -> set[tuple[int, int]]:
    """The server and the user of every reminder that is due."""
    rows = await db.rows("SELECT guild_id, user_id FROM reminders WHERE due <= ?", now)
    return {(guild, user) for guild, user in rows}


async def clocks_due(db: Reader, now: int) -> set[tuple[int, int]]:
    """The server and the game of every turn clock that has run out and is not yet announced."""
    rows = await db.rows("SELECT guild_id, game_id FROM turn_clocks WHERE due <= ?", now)
    return {(guild, game) for guild, game in rows}


async def campaigns_due(db: Reader, now: int) -> set[tuple[int, int]]:
    """The server and the id of every campaign that has something to do."""
    rows = await db.rows("SELECT guild_id, id FROM campaigns WHERE due <= ?", now)
    return {(guild, campaign) for guild, campaign in rows}


async def next_due(db: Reader, after: int) -> int | None:
    rows = await db.rows(
        "SELECT min(due) FROM reminders WHERE due > ?1"
        " UNION ALL SELECT min(due) FROM turn_clocks WHERE due > ?1"
        " UNION ALL SELECT min(due) FROM campaigns WHERE due > ?1",
        after,
    )
    return min((due for (due,) in rows if due is not None), default=None)
