"""Every table is covered by backup and restore, by splitting, and by deleting a server or a person.

A new table fails here until it has a line below and `populate` puts a row in it.
"""

import asyncio
import json

import pytest

from bot.service.removal import privacy
from bot.store import people, servers
from bot.store.copies import backup
from bot.store.copies.split import Part, split
from tests.faults.disk import contents, new_database, sql, tables
from tests.faults.populate import forget, populate, traces
from tests.harness import open_club

# What becomes of each when a person has their data deleted.
DELETED = {
    "rosters",
    "drafts",
    "maps",
    "scenarios",
    "house_rules",
    "saved_rolls",
    "reading_settings",
    "reminder_settings",
    "reminders",
    "turn_clocks",
}
ANONYMISED = {
    "usage",
    "games",
    "participants",
    "entries",
    "posts",
    "campaigns",
    "campaign_log",
    "campaign_people",
}
IMPERSONAL = {
    *("history", "interactions", "owed", "pinned_boards", "offers", "departures", "meta"),
    *("server_settings", "setups", "results"),
    *("campaign_forces", "campaign_games", "campaign_notices", "campaign_interactions", "campaign_pins"),
}
NO_SERVERS = {"meta"}
RENEWED = {"games", "owed", "campaigns", "drafts"}  # by a restore, which makes old controls and seeds stale


def columns(path, table):
    return {name for (name,) in sql(path, "SELECT name FROM pragma_table_info(?)", table)}


def belongs_to_a_server(path, table):
    parents = sql(path, "SELECT [table] FROM pragma_foreign_key_list(?) WHERE on_delete = 'CASCADE'", table)
    return "guild_id" in columns(path, table) or any(belongs_to_a_server(path, name) for (name,) in parents)


def test_every_table_is_accounted_for(tmp_path):
    path = new_database(tmp_path / "bot.db")
    assert set(tables(path)) == DELETED | ANONYMISED | IMPERSONAL
    assert set(people.OWN_TABLES) == DELETED
    assert not [table for table in IMPERSONAL if "user_id" in columns(path, table)]
    assert {table for table in tables(path) if not belongs_to_a_server(path, table)} == NO_SERVERS


def of_servers(path):
    return {table: rows for table, rows in contents(path).items() if table not in NO_SERVERS}


@pytest.fixture
async def two_servers(tmp_path, errors, tug_of_war):
    """A club on two shards, and the rows of its server on each, known by when they were written."""
    async with open_club(tmp_path / "sumpmaster.db", shard_count=2) as club:
        club.busy, club.rows = [], []
        for shard in (0, 1):
            before = of_servers(club.path)
            guild = club.env.create_guild(f"On shard {shard}", shard_id=shard)
            await club.env.settle(idle=0.001)
            club.busy.append(await populate(club, guild, tug_of_war))
            sql(club.path, "INSERT INTO departures VALUES (?, 1e12)", guild.id)
            club.rows.append({table: rows - before[table] for table, rows in of_servers(club.path).items()})
            assert not [table for table, rows in club.rows[-1].items() if not rows]
        yield club


async def test_splitting_restoring_and_deleting_a_server_take_all_its_rows(two_servers, tmp_path):
    club, parts = two_servers, [Part([shard], tmp_path / f"{shard}.db") for shard in (0, 1)]
    whole = contents(club.path)
    assert await asyncio.to_thread(split, club.path, 2, parts) == [1, 1]
    assert [of_servers(part.path) for part in parts] == club.rows
    assert contents(club.path) == whole

    saved, restored = tmp_path / "backup.db", tmp_path / "restored.db"
    backup.back_up(club.path, saved)
    assert contents(saved) == whole
    backup.restore(restored, saved)
    rewritten = {table for table, rows in contents(restored).items() if not rows >= whole[table]}
    assert rewritten <= RENEWED
    assert all(len(contents(restored)[table]) >= len(whole[table]) for table in RENEWED)

    await servers.delete(club.bot.db, club.busy[0].channel.guild.id)
    assert of_servers(club.path) == club.rows[1]


async def test_a_person_gets_all_their_data_and_then_leaves_no_trace(two_servers):
    club = two_servers
    assert set(traces(club.path, club.one)) | set(traces(club.path, club.two)) == DELETED | ANONYMISED
    for member, other in ((club.one, club.two), (club.two, None)):
        copy = json.loads(json.dumps(await privacy.gather(club.bot.db, member.id)))
        assert all(copy[table] for table in DELETED & set(traces(club.path, member)))
        assert (len(copy["games"]), len(copy["campaigns"])) == (6, 2)
        kept = other and await privacy.gather(club.bot.db, other.id)
        await forget(club, member)
        assert traces(club.path, member) == []
        if other:
            now = await privacy.gather(club.bot.db, other.id)
            assert all(now[table] == kept[table] for table in ("rosters", "drafts", "maps", "saved_rolls"))
    assert sql(club.path, "PRAGMA foreign_key_check") == []
