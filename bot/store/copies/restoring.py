"""Making restored games safe to play on. Since the backup, their seeds may have been published, their next
dice seen, and buttons posted with numbers that would otherwise be given out again."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from bot.dice.fair import SEED_BYTES
from bot.engine import Event, Weight
from bot.store import files
from bot.store.records import Game, LogEntry, Post, Seed

_NUMBERED_TABLES = ("games", "campaigns", "drafts")
_START_OF_2026 = 1_767_225_600
_NOTICE = "The host has restored this game from a backup. Anything played since then is lost."


class Progress(NamedTuple):
    """The numbers that a game's controls and messages carry."""

    version: int = 0
    revision: int = 0
    posted: int = 0


def gap() -> int:
    """How far a counter jumps at a restore. The lost database may be unreadable, so the jump is far more than
    any counter gains; and it grows with time, so that two restores of one backup differ too."""
    return max(int(time.time()) - _START_OF_2026, 1_000_000)


def progress(connection: sqlite3.Connection) -> dict[int, Progress]:
    """Of each game whose record can still be read."""
    rows = connection.execute(
        "SELECT id, json_extract(record, '$.version'), json_extract(record, '$.revision'),"
        " json_extract(record, '$.posted') FROM main.games WHERE json_valid(record)"
    )
    return {game: Progress(*counts) for game, *counts in rows if all(type(n) is int for n in counts)}


def renew_all(connection: sqlite3.Connection, replaced: Path) -> None:
    """Prepare a backup to take the place of `replaced`, which may be missing or damaged."""
    reached: dict[int, Progress] = {}
    last_ids: dict[str, int] = {}
    with suppress(sqlite3.Error), files.connect(replaced, "ro") as old:
        last_ids = _last_ids(old)
        reached = progress(old)
    own_ids = _last_ids(connection)
    for table in _NUMBERED_TABLES:
        last = max(last_ids.get(table, 0), own_ids.get(table, 0)) + gap()
        connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
    connection.execute(
        "UPDATE drafts SET body = json_set(body, '$.version', json_extract(body, '$.version') + ?)"
        " WHERE json_valid(body)",
        (gap(),),
    )
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        renew(connection, game_id, reached)


def _last_ids(connection: sqlite3.Connection) -> dict[str, int]:
    return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))


def renew(connection: sqlite3.Connection, game_id: int, reached: Mapping[int, Progress]) -> None:
    """Make a game's posted controls stale and, if it is open, seal a new seed and tell its channel."""
    sql = "SELECT CAST(record AS BLOB), channel_id FROM main.games WHERE id = ?"
    [(record, channel)] = connection.execute(sql, (game_id,)).fetchall()
    try:
        game = Game.model_validate_json(record)
    except ValidationError:
        return  # It is as damaged as it was, and nobody can play on.
    lost = reached.get(game_id, Progress())
    game.id, game.channel = game_id, channel
    game.version = max(game.version, lost.version) + gap()
    game.revision = max(game.revision, lost.revision) + gap()
    game.posted = max(game.posted, lost.posted)
    if game.is_open:
        _reseal(connection, game)
    sql = "UPDATE main.games SET record = ? WHERE id = ?"
    connection.execute(sql, (game.model_dump_json(exclude={"id"}), game_id))


def _reseal(connection: sqlite3.Connection, game: Game) -> None:
    game.seeds.append(Seed.sealing(secrets.token_bytes(SEED_BYTES)))
    for text in (_NOTICE, game.seeds[-1].announcement):
        event = Event(round=game.round, rule=None, text=text, weight=Weight.HEADLINE)
        body = LogEntry(number=game.logged, kind="note", event=event).model_dump_json(exclude_defaults=True)
        connection.execute("INSERT INTO main.entries VALUES (?, ?, ?)", (game.id, game.logged, body))
        game.logged += 1
    post = Post(number=game.posted, first=game.reported, last=game.logged)
    game.posted, game.reported = game.posted + 1, game.logged
    body = post.model_dump_json(exclude_defaults=True)
    connection.execute(
        "INSERT INTO main.posts (game_id, number, body) VALUES (?, ?, ?)", (game.id, post.number, body)
    )
    connection.execute("INSERT OR REPLACE INTO main.owed VALUES (?, ?)", (game.id, game.revision))
