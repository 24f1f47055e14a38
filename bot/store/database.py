"""The connections, their transactions, and the messages for faults of the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

from bot.refusal import Refusal
from bot.store import files
from bot.store.batches import BatchingConnection, BatchingSqlite, Row, Statement
from bot.store.migrate import migrate

log = logging.getLogger(__name__)
# Its debug lines quote every value that is written, live seeds among them.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

# A log is parsed on the event loop, so a long one is read in parts.
LINES_AT_ONCE = 500

_WRITER_SETUP = (
    "PRAGMA journal_mode = WAL",
    "PRAGMA foreign_keys = ON",
    # What a person asks to have deleted must not linger in free pages.
    "PRAGMA secure_delete = ON",
    # Try a write: a read-only file opens like any other, and would fail only at someone's first order.
    "BEGIN IMMEDIATE",
    "DELETE FROM meta",
    "ROLLBACK",
)

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_PERM: "the database is read-only",
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_LOCKED: "another program has the database locked",
    sqlite3.SQLITE_CORRUPT: "the database file is damaged",
    sqlite3.SQLITE_NOTADB: "the database file is damaged, or is not a database",
    sqlite3.SQLITE_CANTOPEN: "the database file cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk could not be read or written",
}


class StorageFault(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Nothing was changed: {cause}. Try again soon, and tell the bot's host if it lasts."
        )
        self.cause = cause


def _cause(error: sqlite3.Error) -> str | None:
    """None if it is no fault of the disk, but a bug."""
    if str(error).startswith("Could not decode to UTF-8"):
        return _CAUSES[sqlite3.SQLITE_CORRUPT]
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


@contextmanager
def explained() -> Iterator[None]:
    """Turn a fault of the disk into words for a player, and a line of the log for the host."""
    try:
        yield
    except sqlite3.Error as error:
        if (cause := _cause(error)) is None:
            raise
        # Only the error's name: its text can quote what is stored.
        log.error("Storage fault: %s (%s)", cause, getattr(error, "sqlite_errorname", "unreadable text"))
        raise StorageFault(cause) from None


@contextmanager
def attempting(what: str) -> Iterator[None]:
    """Turn a fault of the disk into one line for the host: "Cannot `what`: why"."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else _cause(error)
        if cause is None:
            raise
        if cause == _CAUSES[sqlite3.SQLITE_READONLY]:
            cause += " (check its folder, and any -wal and -shm files, as well)"
        raise Refusal(f"Cannot {what}: {cause[0].lower()}{cause[1:]}. Nothing was overwritten.") from None


class Reader:
    def __init__(self, connection: BatchingConnection) -> None:
        self._connection = connection

    async def together(self, *statements: Statement) -> list[list[Row]]:
        """Gives each statement's rows."""
        with explained():
            return await self._connection.execute_all(statements)

    async def rows(self, sql: str, *values: object) -> list[Row]:
        [rows] = await self.together(Statement(sql, values))
        return rows

    async def row(self, sql: str, *values: object) -> Row | None:
        rows = await self.rows(sql, *values)
        return rows[0] if rows else None


class Transaction(Reader):
    def __init__(self, connection: BatchingConnection) -> None:
        super().__init__(connection)
        self._failed = False
        self._queued: list[Statement] = []

    def queue(
        self, sql: str, *values: object, clash: str | None = None, then: Callable[..., object] | None = None
    ) -> None:
        """It runs just before the next statement that is awaited, in the same trip, and fails there."""
        self._queued.append(Statement(sql, values, clash, then))

    async def run(
        self, sql: str, *values: object, clash: str | None = None, then: Callable[..., object] | None = None
    ) -> None:
        await self.together(Statement(sql, values, clash, then))

    async def run_many(self, sql: str, values: Iterable[Sequence[object]]) -> None:
        if statements := [Statement(sql, row) for row in values]:
            await self.together(*statements)

    async def together(self, *statements: Statement) -> list[list[Row]]:
        if self._failed:
            raise AssertionError("a transaction cannot go on after an error, which may have cost it writes")
        queued, self._queued, self._failed = self._queued, [], True
        results = await super().together(*queued, *statements)
        self._failed = False
        return results[len(queued) :]


class Database(Reader):
    """Reads have a connection of their own, so they never see or wait for an unfinished transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: list[BatchingConnection] = []
        self._writing = asyncio.Lock()
        self.transactions = 0  # begun so far; if the count is unchanged, so is the database

    async def open(self) -> None:
        if self._open:
            return
        try:
            with attempting(f"use {self.path}"):
                await asyncio.to_thread(migrate, self.path)
                self._writer = await self._connect(*_WRITER_SETUP)
                self._connection = await self._connect("PRAGMA query_only = ON")
        except BaseException:
            await self.close()
            raise

    async def _connect(self, *setup: str) -> BatchingConnection:
        connect = partial(files.open_database, self.path, "rw", BatchingSqlite)
        connection = BatchingConnection(connect, iter_chunk_size=64)
        await connection
        self._open.append(connection)
        await connection.execute_all(map(Statement, setup))
        return connection

    async def close(self) -> None:
        async with self._writing:
            while self._open:
                await self._open.pop().close()

    @asynccontextmanager
    async def transaction(self, *, synced: bool = True) -> AsyncIterator[Transaction]:
        """Unless `synced`, it outlives a crash of the bot, but a power cut soon after may undo all of it."""
        async with self._writing:
            self.transactions += 1
            transaction = Transaction(self._writer)
            transaction.queue(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            transaction.queue("BEGIN IMMEDIATE")
            try:
                yield transaction
                await transaction.run("COMMIT")
            except BaseException:
                with explained():
                    await asyncio.shield(self._writer.rollback())
                raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what has just been deleted."""
        async with self._writing:
            await Reader(self._writer).rows("PRAGMA wal_checkpoint(TRUNCATE)")
