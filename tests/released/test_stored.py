"""No row, column or field that a release stored is dropped on the way in."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest
from pydantic import create_model

from bot.campaign.records import Campaign, LogLine, Notice
from bot.engine import game as engine
from bot.rosters import Sheet
from bot.service.belongings.rosters import Draft
from bot.store.finding.setups import Setup
from bot.store.migrate import migrate
from bot.store.records import Game, LogEntry, OfferedOrder, Post
from bot.store.reminders import Preferences
from bot.store.servers import ServerSettings
from tests.faults.disk import tables
from tests.released.archives import database_of, each_release

MODELS = {
    "games.record": Game,
    "entries.body": LogEntry,
    "posts.body": Post,
    "offers.body": OfferedOrder,
    "drafts.body": Draft,
    "setups.body": Setup,
    "reminder_settings.body": Preferences,
    "server_settings.body": ServerSettings,
    "campaigns.record": Campaign,
    "campaign_log.body": LogLine,
    "campaign_notices.body": Notice,
}


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        return {name: list(map(dict, connection.execute(f"SELECT * FROM {name}"))) for name in tables(path)}


def lost(stored, kept, where=""):
    """The paths at which `kept` lacks what `stored` has. It may have more."""
    if isinstance(stored, dict) and isinstance(kept, dict):
        for key, value in stored.items():
            yield from lost(value, kept[key], f"{where}.{key}") if key in kept else [f"{where}.{key}"]
    elif isinstance(stored, list) and isinstance(kept, list) and len(stored) == len(kept):
        for pair in zip(stored, kept, strict=True):
            yield from lost(*pair, where)
    elif stored != kept:
        yield where


@pytest.mark.parametrize(
    ("kept", "paths"),
    [
        ({"a": [{"b": 1, "new": 2}], "c": 0}, []),
        ({"a": [{"b": 1}]}, [".c"]),
        ({"a": [{}], "c": 0}, [".a.b"]),
        ({"a": [{"b": 2}], "c": 0}, [".a.b"]),
        ({"a": [], "c": 0}, [".a"]),
    ],
)
def test_what_counts_as_lost(kept, paths):
    assert list(lost({"a": [{"b": 1}], "c": 0}, kept)) == paths


@each_release
def test_the_migrations_keep_every_row_and_column(release, tmp_path):
    path = database_of(release, tmp_path)
    before = rows_of(path)
    migrate(path)
    assert set(lost(before, rows_of(path))) == set()


def documents(rows):
    """Each column's name, with a row and the JSON object in it."""
    for table, each in rows.items():
        for row in each:
            for column, value in row.items():
                packed = isinstance(value, bytes) and column != "offered"
                text = zlib.decompress(value).decode() if packed else value
                if isinstance(text, str) and text.startswith("{"):
                    yield f"{table}.{column}", row, text


@each_release
def test_every_stored_field_is_read_and_would_be_saved_again(release, tmp_path):
    rows = rows_of(database_of(release, tmp_path))
    games = {row["id"]: Game.model_validate_json(row["record"]) for row in rows["games"]}
    campaigns = {row["id"]: Campaign.model_validate_json(row["record"]) for row in rows["campaigns"]}

    def read(column, row, text):
        match column:
            case "games.snapshot":
                return engine.load(games[row["id"]].rules, text, games[row["id"]].format)
            case "history.snapshot":
                return engine.load(games[row["game_id"]].rules, text, row["format"])
            case "campaign_forces.body":
                return campaigns[row["campaign_id"]].core_game.record_type.model_validate_json(text)
            case "rosters.body":
                kinds = {"roster": rosters[row["system"]], "sheet": Sheet, "summary": str}
                return create_model("Saved", **kinds).model_validate_json(text)
        return MODELS[column].model_validate_json(text)

    rosters = {game.rules.system: game.rules.roster_type for game in games.values()}
    dropped = set()
    for column, row, text in documents(rows):
        dropped.update(lost(json.loads(text), json.loads(read(column, row, text).model_dump_json()), column))
    assert dropped == set()
