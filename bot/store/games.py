"""Games, their logs and their earlier snapshots."""

import json
import logging
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.dice.sources import Roll
from bot.refusal import Refusal
from bot.store.batches import Row
from bot.store.database import LINES_AT_ONCE, Reader, Transaction
from bot.store.records import Game, LogEntry, OfferedOrder

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

INTERACTIONS_KEPT = 1_000

ONE_GAME = "SELECT CAST(record AS BLOB), snapshot, CAST(offered AS BLOB) FROM games WHERE id = ?"

_CHANNEL_TAKEN = (
    "This channel already has a game. See it with /board, end it with /game abandon, "
    "or use another channel or a thread."
)


class Unreadable(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(
            f"Game {game_id} is damaged and cannot be read. It was left as it is: ask the bot's host to "
            "restore it from a backup. A moderator can free the channel with /game release. "
            "Games in other channels are not affected."
        )


@dataclass(frozen=True)
class Snapshot:
    format: int
    packed: bytes
    offered: bytes = field(default=b"", compare=False)  # its legal orders; kept only for a game's newest

    @classmethod
    def pack(cls, format: int, text: str, offered: bytes = b"") -> "Snapshot":
        return cls(format, zlib.compress(text.encode(), 1), offered)

    def unpack(self) -> bytes:
        return zlib.decompress(self.packed)


def _read(kind: type[M], game_id: int, body: str | bytes) -> M:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        log.error("Game %d has an unreadable %s: %s", game_id, kind.__name__.lower(), error)
        raise Unreadable(game_id) from None


@lru_cache(maxsize=512)  # every order of a turn shows the same stretch of the log again
def _entry(game_id: int, body: str) -> LogEntry:
    return _read(LogEntry, game_id, body)


def _game(game_id: int, record: bytes) -> Game:
    """Read as bytes, so that a record which is no longer text spoils only its own game."""
    game = _read(Game, game_id, record)
    game.id = game_id
    return game


async def load(db: Reader, game_id: int) -> tuple[Game, Snapshot | None] | None:
    row = await db.row(ONE_GAME, game_id)
    return from_row(game_id, row) if row else None


def from_row(game_id: int, row: Row) -> tuple[Game, Snapshot | None]:
    game = _game(game_id, row[0])
    return game, None if row[1] is None else Snapshot(game.format, row[1], row[2] or b"")


async def in_channel(db: Reader, guild: int, channel: int) -> tuple[int, bool] | None:
    """The id of the channel's open game, or else of its last, and whether it is open."""
    row = await db.row(
        "SELECT id, is_open FROM games WHERE channel_id = ? AND guild_id = ?"
        " ORDER BY is_open DESC, id DESC LIMIT 1",
        channel,
        guild,
    )
    return (row[0], bool(row[1])) if row else None


async def open_in_channel(db: Reader, guild: int, channel: int) -> int | None:
    found = await in_channel(db, guild, channel)
    return found[0] if found and found[1] else None


async def of_user(db: Reader, guild: int, user: int) -> list[Game]:
    """Newest first, leaving out any that cannot be read."""
    rows = await db.rows(
        "SELECT id, CAST(record AS BLOB) FROM participants JOIN games ON id = game_id"
        " WHERE user_id = ? AND +guild_id = ? ORDER BY id DESC",
        user,
        guild,
    )
    found = []
    for game_id, record in rows:
        try:
            found.append(_game(game_id, record))
        except Unreadable:
            continue
    return found


def _columns(game: Game, snapshot: Snapshot | None) -> tuple[str, bytes | None, str | None]:
    """The record, the snapshot and its legal orders."""
    record = game.model_dump_json(exclude={"id"})
    return (record, snapshot.packed, snapshot.offered.decode()) if snapshot else (record, None, None)


async def insert(tx: Transaction, game: Game, snapshot: Snapshot | None) -> None:
    """Store a new game, and give it its id."""
    await tx.run(
        "INSERT INTO games (guild_id, channel_id, is_open, record, snapshot, offered)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        *(game.guild, game.channel, game.is_open, *_columns(game, snapshot)),
        clash=_CHANNEL_TAKEN,
    )
    [(game.id,)] = await tx.rows("SELECT last_insert_rowid()")


def queue_update(tx: Transaction, game: Game, snapshot: Snapshot | None) -> None:
    """With no snapshot, the stored one stays."""
    tx.queue(
        "UPDATE games SET record = ?, snapshot = coalesce(?, snapshot), offered = coalesce(?, offered)"
        " WHERE id = ?",
        *_columns(game, snapshot),
        game.id,
    )
    # These are set only if they differ, since SQLite rewrites the indexes of every column that is set.
    tx.queue(
        "UPDATE games SET channel_id = ?1, is_open = ?2"
        " WHERE id = ?3 AND (channel_id IS NOT ?1 OR is_open != ?2)",
        *(game.channel, game.is_open, game.id),
        clash=_CHANNEL_TAKEN,
    )


async def delete(tx: Transaction, game_id: int) -> None:
    await tx.run("DELETE FROM games WHERE id = ?", game_id)


async def add_participants(tx: Transaction, game_id: int, users: Iterable[int]) -> None:
    """A row stays when its person leaves, since their name is still in the log."""
    await tx.run_many("INSERT OR IGNORE INTO participants VALUES (?, ?)", ((game_id, user) for user in users))


def queue_interaction(tx: Transaction, game_id: int, interaction: int) -> None:
    """The transaction is refused if this interaction has changed the game before."""
    tx.queue("INSERT INTO interactions VALUES (?, ?)", game_id, interaction, clash="That was already done.")


async def forget_interactions(tx: Transaction, game_id: int) -> None:
    """Keep the newest. Discord's ids rise with time, and it never sends an old interaction again."""
    older = "SELECT id FROM interactions WHERE game_id = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2"
    await tx.run(
        f"DELETE FROM interactions WHERE game_id = ?1 AND id IN ({older})", game_id, INTERACTIONS_KEPT
    )


def queue_entries(tx: Transaction, game_id: int, entries: Iterable[LogEntry]) -> None:
    for entry in entries:
        body = entry.model_dump_json(exclude_defaults=True)
        tx.queue("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", game_id, entry.number, body)


async def entries(db: Reader, game_id: int, first: int, last: int, *, rolls: bool = True) -> list[LogEntry]:
    """From `first` up to, but not including, `last`. Without `rolls`, players' own rolls are left out.

    The entries are shared, so change only a copy.
    """
    if first >= last:
        return []
    rows = await db.rows(
        "SELECT body FROM entries WHERE game_id = ? AND number >= ? AND number < ?"
        """ AND (? OR NOT instr(body, '"kind":"roll"')) ORDER BY number""",
        game_id,
        first,
        last,
        rolls,
    )
    return [_entry(game_id, body) for (body,) in rows]


async def whole_log(db: Reader, game: Game) -> list[LogEntry]:
    found: list[LogEntry] = []
    for first in range(0, game.logged, LINES_AT_ONCE):
        found += await entries(db, game.id, first, first + LINES_AT_ONCE)
    return found


async def rolls(db: Reader, game: Game) -> list[tuple[Roll, list[int]]]:
    """The inputs and faces of every stored roll. A damaged line is skipped, so that the game can end."""
    found = []
    for first in range(0, game.logged, LINES_AT_ONCE):
        rows = await db.rows(
            "SELECT CASE WHEN json_valid(body) THEN json_extract(body, '$.event.roll', '$.event.dice') END"
            " FROM entries WHERE game_id = ? AND number >= ? AND number < ? ORDER BY number",
            *(game.id, first, first + LINES_AT_ONCE),
        )
        pairs = [json.loads(pair) for (pair,) in rows if pair]
        found += [(Roll.model_validate(roll), faces or []) for roll, faces in pairs if roll]
    return found


async def secret_rolls(db: Reader, game_id: int, user: int) -> list[LogEntry]:
    """A user's rolls that are still hidden, newest first."""
    rows = await db.rows(
        "SELECT body FROM entries WHERE game_id = ? AND json_extract(body, '$.secret.key') NOT NULL"
        " AND json_extract(body, '$.secret.revealed') IS NULL AND json_extract(body, '$.by.id') = ?"
        " ORDER BY number DESC",
        game_id,
        user,
    )
    return [_read(LogEntry, game_id, body) for (body,) in rows]


def queue_history(tx: Transaction, game_id: int, version: int, snapshot: Snapshot, *, frame: bool) -> None:
    sql = "INSERT OR REPLACE INTO history VALUES (?, ?, ?, ?, ?)"
    tx.queue(sql, game_id, version, frame, snapshot.format, snapshot.packed)


async def forget_before(tx: Transaction, game_id: int, version: int) -> None:
    """Drop the snapshots that undo can no longer reach."""
    await tx.run("DELETE FROM history WHERE game_id = ? AND is_frame = 0 AND version < ?", game_id, version)


async def forget_frames_after(tx: Transaction, game_id: int, version: int) -> None:
    await tx.run("DELETE FROM history WHERE game_id = ? AND is_frame = 1 AND version > ?", game_id, version)


async def earlier(db: Reader, game_id: int, version: int) -> Snapshot:
    sql = "SELECT format, snapshot FROM history WHERE game_id = ? AND is_frame = 0 AND version = ?"
    [(format, packed)] = await db.rows(sql, game_id, version)
    return Snapshot(format, packed)


async def frames(db: Reader, game_id: int) -> list[Snapshot]:
    sql = "SELECT format, snapshot FROM history WHERE game_id = ? AND is_frame = 1 ORDER BY version"
    return [Snapshot(*row) for row in await db.rows(sql, game_id)]


async def add_offer(tx: Transaction, game_id: int, number: int, offer: OfferedOrder) -> None:
    await tx.run("INSERT INTO offers VALUES (?, ?, ?)", game_id, number, offer.model_dump_json())


async def offer(db: Reader, game_id: int, number: int) -> OfferedOrder | None:
    row = await db.row("SELECT body FROM offers WHERE game_id = ? AND number = ?", game_id, number)
    return _read(OfferedOrder, game_id, row[0]) if row else None


async def drop_offer(tx: Transaction, game_id: int, number: int) -> None:
    await tx.run("DELETE FROM offers WHERE game_id = ? AND number = ?", game_id, number)
