"""Several statements in one trip to a connection's thread. A trip costs more than most statements do."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import aiosqlite

from bot.refusal import Refusal

Row: TypeAlias = Sequence[Any]


class Statement(NamedTuple):
    sql: str
    values: Sequence[Any] = ()
    clash: str | None = None  # the refusal, if it breaks a constraint
    then: Callable[..., object] | None = None  # called with the columns of each row that it gives


class _Batch(list[Statement]):
    def __init__(self, statements: Iterable[Statement]) -> None:
        super().__init__(statements)
        self.results: list[list[Row]] = []


class BatchingSqlite(sqlite3.Connection):
    """Given a batch in place of a statement's values, it runs the whole batch."""

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if not isinstance(values, _Batch):
            return super().execute(sql, values)
        for statement in values:
            try:
                values.results.append(super().execute(statement.sql, statement.values).fetchall())
            except sqlite3.IntegrityError:
                if statement.clash is None:
                    raise
                raise Refusal(statement.clash) from None
        return self.cursor()


class BatchingConnection(aiosqlite.Connection):
    """Its connector must make a `BatchingSqlite`."""

    async def execute_all(self, statements: Iterable[Statement]) -> list[list[Row]]:
        """Stops at an error. Gives each statement's rows."""
        batch = _Batch(statements)
        await self.execute_fetchall("", batch)
        for statement, rows in zip(batch, batch.results, strict=True):
            if statement.then:
                for row in rows:
                    statement.then(*row)
        return batch.results
