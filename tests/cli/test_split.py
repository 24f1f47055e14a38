"""Splitting a database, and a process that serves only its own shards."""

import asyncio
from collections import deque

import pytest

from bot.app import create_bot
from bot.store.lock import sole_use
from tests.faults.disk import contents, new_database, sql
from tests.faults.populate import populate
from tests.harness import open_club

DAY = 24 * 3600
SERVERS = {shard: (1000 * 4 + shard) << 22 | 12345 for shard in range(4)}


@pytest.fixture
def path(home, monkeypatch):
    monkeypatch.setenv("SUMPMASTER_DATABASE", "whole.db")
    path = new_database(home / "whole.db")
    for shard, server in SERVERS.items():
        sql(path, "INSERT INTO saved_rolls VALUES (?, 1, ?, 'd6')", server, f"on {shard}")
    return path


def test_each_part_gets_its_servers_and_its_settings(path, sumpmaster, home):
    ran = sumpmaster("split", "--shard-count", 4, "0-2=first.db", "3=second.db")
    assert ran.out.splitlines() == [
        f"3 servers: SUMPMASTER_DATABASE={home}/first.db SUMPMASTER_SHARD_COUNT=4 SUMPMASTER_SHARD_IDS=0,1,2",
        f"1 server: SUMPMASTER_DATABASE={home}/second.db SUMPMASTER_SHARD_COUNT=4 SUMPMASTER_SHARD_IDS=3",
    ]
    assert sql(home / "first.db", "SELECT name FROM saved_rolls") == [("on 0",), ("on 1",), ("on 2",)]
    assert b"on 0" not in (home / "second.db").read_bytes()
    again = sumpmaster("split", "--database", "second.db", "--shard-count", 8, "3=third.db", "7=fourth.db")
    assert [line[0] for line in again.out.splitlines()] == ["1", "0"]


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (["0=a.db", "1-2=b.db"], "shard 3 would be lost"),
        (["0-2=a.db", "2-3=b.db"], "in two parts"),
        (["0-1=a.db", "2-4=b.db"], "no shard 4"),
        (["0-1=a.db", "2-3=./a.db"], "same file"),
        (["0-1=a.db", "2-3=whole.db"], "the database itself"),
        (["0-1=a.db", "2-3=taken"], "already exists"),
        (["0-1=a.db", "2-3=" + "b" * 250], "too long"),
        (["a.db", "b.db"], "SHARDS=FILE"),
        (["low=a.db"], "SHARDS=FILE"),
    ],
)
def test_a_refused_split_writes_nothing(path, sumpmaster, home, parts, words):
    (home / "taken").write_text("precious")
    before = contents(path)
    assert words in sumpmaster("split", "--shard-count", 4, *parts).refusal
    assert [file.name for file in home.iterdir() if not file.name.startswith("whole.db")] == ["taken"]
    assert contents(path) == before


def test_a_running_bots_database_is_not_split(path, sumpmaster):
    with sole_use(path):
        assert "already running" in sumpmaster("split", "--shard-count", 2, "0=a.db", "1=b.db").refusal


async def test_a_process_serves_only_its_own_servers(home, sumpmaster, errors, tug_of_war):
    async def run_shard(shard, path):
        club.simulation._build = lambda: create_bot(path, dice=deque(), shard_count=2, shard_ids=[shard])
        await club.restart()

    async with open_club(home / "whole.db", shard_count=2) as club:
        guilds = [club.env.create_guild(f"On shard {shard}", shard_id=shard) for shard in (0, 1)]
        await club.env.settle(idle=0.001)
        own, other = [await populate(club, guild, tug_of_war) for guild in guilds]
        ran = await asyncio.to_thread(
            sumpmaster, "split", "--database", club.path, "--shard-count", 2, "0=0.db", "1=1.db"
        )
        assert ran.code == 0, ran.err

        # Even on the whole database: no post, reminder or deletion for the server of shard 1.
        asked = len(club.env.http_requests)
        await run_shard(0, club.path)
        await club.env.advance_time(31 * DAY)
        paths = " ".join(request.path for request in club.env.http_requests[asked:])
        assert all(str(channel.id) in paths for channel in (own.channel, *own.channel.threads))
        assert not any(str(channel.id) in paths for channel in (other.channel, *other.channel.threads))
        assert sql(club.path, "SELECT * FROM departures") == []
        assert sql(club.path, "SELECT count(*) FROM games") == [(6,)]

        # On its own part, the other shard's game goes on with the buttons already posted.
        await run_shard(1, home / "1.db")
        await club.press(other.two, "Rest", channel=other.channel)
        assert (await club.view(other.channel)).state.round == 2
