"""Compares a dead bot's database with its journal: what it was about to commit, and what it had told."""

import json
import re
import shutil
import zlib
from collections import defaultdict

from bot.dice.fair import faces_from, roll_key
from bot.store import files
from tests.faults.disk import sql
from tests.faults.life import DATABASE, Written, journal_of
from tests.faults.marks import marker_of

_MARKER = re.compile(r"Game (\d+) · dice \w+ · message (\d+)")
_CONTROL = re.compile(r"'(?:play|undo)\|(\d+)\|(\d+)")


class Audit:
    def __init__(self, folder):
        self._folder = folder
        self._path = folder / "audit.db"
        self._changes = defaultdict(list)  # by game, all that should be in the database
        self._messages = defaultdict(set)  # the ids of the messages that have carried each post

    def after(self, number):
        """Returns where in an order the life ended."""
        # A copy, so that the next life has to recover from the crash by itself.
        for end in ("", *files.JOURNALS):
            files.beside(self._path, end).unlink(missing_ok=True)
            if end != "-shm" and (part := files.beside(self._folder / DATABASE, end)).exists():
                shutil.copy(part, files.beside(self._path, end))
        assert sql(self._path, "PRAGMA integrity_check") == [("ok",)]
        assert sql(self._path, "PRAGMA foreign_key_check") == []
        stored = {
            game: json.loads(record) for game, record in sql(self._path, "SELECT id, record FROM games")
        }
        journal = list(journal_of(self._folder, number))
        written = [each for each in journal if isinstance(each, Written)]
        # Only the change in hand may be missing, and then it must be wholly so.
        lost = written[-1].revision > stored.get(written[-1].game, {"revision": 0})["revision"]
        for change in written[:-1] if lost else written:
            self._changes[change.game].append(change)
        assert set(stored) == set(self._changes)
        for game in {change.game for change in written} & set(stored):
            self._compare(game, stored[game])
        for message in journal:
            if not isinstance(message, Written | str):
                self._check_told(message, stored)
        if lost:
            assert journal[-1] is written[-1], "something was told of a change that was never committed"
            return "inside an order's transaction, which was rolled back"
        if sql(self._path, "SELECT * FROM owed"):
            return "after an order's commit, before its report was recorded as sent"
        return "between orders, or before an order's transaction"

    def _compare(self, game, record):
        changes = self._changes[game]
        assert [change.revision for change in changes] == list(range(1, len(changes) + 1))
        assert record == changes[-1].record
        [(snapshot,)] = sql(self._path, "SELECT snapshot FROM games WHERE id = ?", game)
        assert (snapshot and zlib.crc32(snapshot)) == changes[-1].snapshot
        applied = sql(self._path, "SELECT id FROM interactions WHERE game_id = ? ORDER BY id", game)
        assert [row[0] for row in applied] == [c.interaction for c in changes if c.interaction]
        rows = sql(self._path, "SELECT number, body FROM entries WHERE game_id = ? ORDER BY number", game)
        lines = {number: json.loads(body) for number, body in rows}
        assert lines == {number: line for change in changes for number, line in change.lines.items()}
        assert list(lines) == list(range(record["logged"]))
        rolls = [
            (line["event"]["roll"], line["event"]["dice"])
            for line in lines.values()
            if "roll" in line["event"]
        ]
        assert [roll["counter"] for roll, _ in rolls] == list(range(record["counter"]))
        for roll, faces in rolls:
            seed = bytes.fromhex(record["seeds"][roll["seed"]]["secret"])
            assert faces == faces_from(roll_key(seed, roll["counter"], roll["interaction"]), roll["sizes"])

    def _check_told(self, message, stored):
        for game, version in _CONTROL.findall(str(message.components)):
            assert int(version) <= stored[int(game)]["version"], "an announced order is missing"
        marker = marker_of(message.components[0].get("id", 0), stored) if message.components else ""
        for game, post in _MARKER.findall(marker or str(message.embeds)):
            assert int(post) <= stored[int(game)]["posted"], "an announced report is missing"
            self._messages[game, post].add(message.id)
            assert len(self._messages[game, post]) == 1, f"post {post} of game {game} was sent twice"

    def finish(self):
        """After a life that ended in peace."""
        assert sql(self._path, "SELECT * FROM owed") == [] and self._messages
        last = [changes[-1] for changes in self._changes.values()]
        return (
            f"Games: {len(last)}, of which {sum(c.record['status'] == 'finished' for c in last)} finished. "
            f"Orders: {sum(c.version for c in last)}. Rolls: {sum(c.record['counter'] for c in last)}."
        )
