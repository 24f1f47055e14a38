"""The database as a file: opening it without the bot, and copying it whole or not at all."""

import os
import sqlite3
import tempfile
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Literal

from bot.refusal import Refusal

BUSY_SECONDS = 2.0
PRIVATE = 0o600  # the file holds live seeds
JOURNALS = ("-wal", "-shm", "-journal")
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refusal(
            f"Sumpmaster needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a newer system or Python, or Docker."
        )


def open_database(
    path: Path, mode: Literal["ro", "rw"], kind: type[sqlite3.Connection] = sqlite3.Connection
) -> sqlite3.Connection:
    """Never creates the file."""
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None, factory=kind)


def connect(path: Path, mode: Literal["ro", "rw"]) -> AbstractContextManager[sqlite3.Connection]:
    return closing(open_database(path, mode))


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def unused_name(path: Path, suffix: str) -> Path:
    """Beside `path`, where neither a file nor a stray journal of one lies."""
    name, copies = beside(path, suffix), 1
    while any(beside(name, journal).exists() for journal in ("", *JOURNALS)):
        copies += 1
        name = beside(path, f"{suffix}.{copies}")
    return name


def damage(path: Path) -> str | None:
    """The first thing that SQLite finds wrong with the file."""
    with connect(path, "ro") as connection:
        [(verdict,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
        return f"a row of {orphan[0]} has lost its row of {orphan[2]}" if orphan else None


def copy(source: Path, target: Path) -> None:
    """One moment of a database that may be in use. `target` appears only once it is checked and on disk."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(handle)
    partial = Path(name)
    try:
        with connect(source, "ro") as connection:
            connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
        if found := damage(partial):
            raise Refusal(f"{source} is damaged ({found}), so it was not copied. Restore a backup.")
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
        _sync_folder(target.parent)
    finally:
        for journal in ("", *JOURNALS):
            beside(partial, journal).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
