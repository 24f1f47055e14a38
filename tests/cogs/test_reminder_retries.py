"""A reminder that cannot be sent is never polled for."""

import pytest

from bot.store.batches import BatchingConnection
from tests.misbehaving import DAY, HOUR


@pytest.fixture
def trips(monkeypatch):
    """Every use of the database."""
    made, execute_all = [], BatchingConnection.execute_all
    monkeypatch.setattr(
        BatchingConnection, "execute_all", lambda *args: made.append(args) or execute_all(*args)
    )
    return made


async def test_during_an_outage_it_waits_for_the_server_to_come_back(wire, tug, trips):
    wire.set_available(False)
    await tug.env.advance_time(DAY + HOUR)
    trips.clear()
    await tug.env.advance_time(DAY)
    assert not trips and not wire.reminders
    wire.set_available(True)
    await wire.settle()
    await tug.env.advance_time(HOUR)
    assert [sent.pings for sent in wire.reminders] == [[tug.one.id]]


async def test_while_discord_fails_the_tries_grow_further_apart(wire, tug):
    tries = []

    def fail(method, path, body):
        if "Reminder:" in (body.get("content") or ""):
            tries.append((tug.env.now() - start).total_seconds() / HOUR)
            return 503, 0
        return None

    start, wire.refuse = tug.env.now(), fail
    await tug.env.advance_time(2 * DAY)
    assert tries == pytest.approx([24, 24.25, 24.5, 25, 26, 28, 32, 38, 44], abs=0.1)
    wire.mend()
    await tug.env.advance_time(6 * HOUR)
    assert len(wire.reminders) == 1


async def test_behind_a_move_that_cannot_be_posted_it_backs_off_too(wire, tug, monkeypatch):
    looks = []
    monkeypatch.setattr(tug.bot.courier, "trouble", lambda game: looks.append(game) or "stuck")
    await tug.env.advance_time(2 * DAY)
    assert 0 < len(looks) < 20 and not wire.reminders
