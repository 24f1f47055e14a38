"""The outbox: the posts that each channel is waiting for, and which messages carry the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.refusal import Refusal
from bot.store import games
from bot.store.batches import Row
from bot.store.database import Reader, Transaction
from bot.store.records import Game, Post

Unfinished: TypeAlias = list[tuple[Post, int | None]]  # each with its message's id, if it has been sent

RETIRED_KEPT = 60  # posts: about as far back as undo can reach
_FORGET_EVERY = 10

_UNFINISHED = "SELECT number, body, message_id FROM posts WHERE game_id = ? AND NOT retired ORDER BY number"
_IS_PENDING = "SELECT 1 FROM owed WHERE game_id = ?"


@dataclass(frozen=True)
class Outbox:
    """A game, and how far its channel has been told of it."""

    game: Game
    snapshot: games.Snapshot | None
    is_owed: bool  # whether the channel has yet to be shown the newest change
    _posts: list[Row]
    as_of: int | None = None  # the transaction that it was read in, if any

    def unfinished(self) -> Unfinished:
        return _unfinished(self._posts, self.game.posted)


async def outbox(db: Reader, game_id: int) -> Outbox:
    if not (stored := await games.load(db, game_id)):
        raise Refusal("That game has been deleted.")
    return Outbox(*stored, await is_pending(db, game_id), await db.rows(_UNFINISHED, game_id))


async def outbox_at_commit(
    tx: Transaction, number: int, game: Game, snapshot: games.Snapshot | None
) -> Outbox:
    """The outbox as transaction `number` leaves it."""
    return Outbox(game, snapshot, True, await tx.rows(_UNFINISHED, game.id), number)


def queue_posts(tx: Transaction, game_id: int, revision: int, posts: Iterable[Post]) -> None:
    for post in posts:
        body = post.model_dump_json(exclude_defaults=True)
        tx.queue("INSERT INTO posts (game_id, number, body) VALUES (?, ?, ?)", game_id, post.number, body)
    tx.queue("INSERT OR REPLACE INTO owed VALUES (?, ?)", game_id, revision)


def queue_delivery(
    tx: Transaction, game_id: int, sent: Mapping[int, int], finished: Iterable[int], revision: int | None
) -> None:
    """Posts were sent as these messages, others need no more edits, and the channel has seen `revision`."""
    for number, message_id in sent.items():
        tx.queue(
            "UPDATE posts SET message_id = ? WHERE game_id = ? AND number = ?", message_id, game_id, number
        )
    for number in finished:
        tx.queue("UPDATE posts SET retired = 1 WHERE game_id = ? AND number = ?", game_id, number)
        if number % _FORGET_EVERY == 0:
            sql = "DELETE FROM posts WHERE game_id = ? AND retired AND number < ?"
            tx.queue(sql, game_id, number - RETIRED_KEPT)
    if revision is not None:
        tx.queue("DELETE FROM owed WHERE game_id = ? AND revision <= ?", game_id, revision)


async def revise_reports(tx: Transaction, game_id: int, first_entry: int) -> None:
    """Have every report that told of this line of the log, or of a later one, edited once more."""
    await tx.run(
        "UPDATE posts SET retired = 0 WHERE game_id = ? AND message_id NOT NULL"
        " AND json_extract(body, '$.aside') IS NULL"
        " AND json_extract(body, '$.last') > max(?, json_extract(body, '$.first'))",
        game_id,
        first_entry,
    )


async def is_pending(db: Reader, game_id: int) -> bool:
    return await db.row(_IS_PENDING, game_id) is not None


async def pending_games(db: Reader) -> list[tuple[int, int, int]]:
    """The id, server and channel of each game whose channel is behind."""
    rows = await db.rows(
        "SELECT id, guild_id, channel_id FROM owed CROSS JOIN games ON id = game_id WHERE channel_id NOT NULL"
    )
    return [(game_id, guild, channel) for game_id, guild, channel in rows]


async def unfinished(db: Reader, game_id: int, before: int) -> Unfinished:
    return _unfinished(await db.rows(_UNFINISHED, game_id), before)


def _unfinished(rows: list[Row], before: int) -> Unfinished:
    """Posts numbered `before` or later were committed after the game was read, and are left out."""
    return [(Post.model_validate_json(body), sent) for number, body, sent in rows if number < before]


async def forget_sent(tx: Transaction, game_id: int) -> None:
    """For a game that has left the channel where these messages were."""
    await tx.run("DELETE FROM posts WHERE game_id = ? AND message_id NOT NULL", game_id)


async def pinned(db: Reader, game_id: int, channel: int) -> int | None:
    """The pinned board's message: None if there is none yet, 0 if pinning was refused here."""
    sql = "SELECT message_id FROM pinned_boards WHERE game_id = ? AND channel_id = ?"
    row = await db.row(sql, game_id, channel)
    return row[0] if row else None


async def set_pinned(tx: Transaction, game_id: int, channel: int, message_id: int | None) -> None:
    """Does nothing if the game has been deleted meanwhile."""
    sql = "INSERT OR REPLACE INTO pinned_boards SELECT id, ?, ? FROM games WHERE id = ?"
    await tx.run(sql, channel, message_id, game_id)
