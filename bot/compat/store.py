"""Release 1.0's awaited writes, which are now queued, and its connection to any SQLite connector."""

import sqlite3
from collections.abc import Iterable

from bot.refusal import Refusal
from bot.store import games, reminders
from bot.store.batches import BatchingConnection, Row, Statement
from bot.store.database import Transaction
from bot.store.posts import queue_delivery, queue_posts
from bot.store.records import Game, LogEntry, Post


class Connection(BatchingConnection):
    async def execute_all(self, statements: Iterable[Statement]) -> list[list[Row]]:
        results = []
        for sql, values, clash, then in statements:
            try:
                rows: list[Row] = list(await self.execute_fetchall(sql, values))
            except sqlite3.IntegrityError:
                if clash is None:
                    raise
                raise Refusal(clash) from None
            if then:
                for row in rows:
                    then(*row)
            results.append(rows)
        return results


async def save(tx: Transaction, game: Game, snapshot: games.Snapshot | None) -> None:
    if game.id:
        games.queue_update(tx, game, snapshot)
        await tx.together()
    else:
        await games.insert(tx, game, snapshot)


async def use_once(tx: Transaction, game_id: int, interaction: int) -> None:
    games.queue_interaction(tx, game_id, interaction)
    await tx.together()


async def write_entries(tx: Transaction, game_id: int, entries: Iterable[LogEntry]) -> None:
    games.queue_entries(tx, game_id, entries)
    await tx.together()


async def keep(tx: Transaction, game_id: int, version: int, snapshot: games.Snapshot, *, frame: bool) -> None:
    games.queue_history(tx, game_id, version, snapshot, frame=frame)
    await tx.together()


async def begin_wait(
    tx: Transaction, game: int, guild: int, user: int, now: int, wake: reminders.Wake, *, anew: bool
) -> None:
    reminders.queue_wait(tx, game, guild, user, now, wake, anew=anew)
    await tx.together()


async def owe(tx: Transaction, game_id: int, revision: int, posts: Iterable[Post]) -> None:
    queue_posts(tx, game_id, revision, posts)
    await tx.together()


async def mark_sent(tx: Transaction, game_id: int, number: int, message_id: int) -> None:
    queue_delivery(tx, game_id, {number: message_id}, (), None)
    await tx.together()


async def finish(tx: Transaction, game_id: int, number: int) -> None:
    queue_delivery(tx, game_id, {}, [number], None)
    await tx.together()


async def settle(tx: Transaction, game_id: int, revision: int) -> None:
    queue_delivery(tx, game_id, {}, (), revision)
    await tx.together()
