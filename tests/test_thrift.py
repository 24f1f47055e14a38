"""What keeps the bot quick, shown by counting its work. The times are in tests/benchmarks."""

import asyncio
import threading
import weakref

import pytest

from bot.engine import game as engine
from bot.scenarios import toll_bridge
from bot.service.positions import PositionCache
from bot.store import games
from bot.store.batches import BatchingConnection
from bot.store.games import Snapshot
from bot.systems.necromunda.skirmish.orders import Arrange, Deploy
from bot.ui.message import Message, Upload
from tests import tug_of_war as scenario
from tests.benchmarks.gateway import Gateway
from tests.faults.disk import sql
from tests.harness import control

DAY = 24 * 3600


def watch(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


async def test_an_idle_bot_does_nothing_until_a_reminder_is_due_and_nothing_after_the_last(tug, monkeypatch):
    await tug.press(tug.one, "Rest")
    trips, requests = watch(monkeypatch, BatchingConnection, "execute_all"), len(tug.env.http_requests)
    # Nothing is even set to wake it, but the one reminder.
    assert len([timer for timer in tug.env._work.callbacks if not timer.handle.cancelled()]) == 1
    await tug.env.advance_time(DAY - 60)
    assert (trips, len(tug.env.http_requests)) == ([], requests)
    await tug.env.advance_time(120)
    assert trips and tug.pings()[-2:] == [[tug.two.id]] * 2

    await tug.concede(tug.two)
    await tug.env.advance_time(7 * DAY)
    trips.clear()
    requests = len(tug.env.http_requests)
    await tug.env.advance_time(365 * DAY)
    assert (trips, len(tug.env.http_requests)) == ([], requests)
    assert all(timer.handle.cancelled() for timer in tug.env._work.callbacks)


async def test_an_order_is_one_synced_transaction(tug):
    run = []
    await tug.bot.db._writer.set_trace_callback(run.append)
    await tug.press(tug.one, "Rest")
    script = "; ".join(statement.strip("; ") for statement in run)
    order, bookkeeping = script.split("PRAGMA synchronous = ")[1:]
    assert order.startswith("FULL; BEGIN") and bookkeeping.startswith("NORMAL; BEGIN")
    for table in ("UPDATE games", "INTO entries", "INTO interactions", "INTO posts", "INTO owed"):
        assert table in order.split("COMMIT")[0] and table not in bookkeeping


async def test_a_long_turn_is_told_in_parts_and_no_order_reads_it_all(tug, monkeypatch):
    monkeypatch.setattr("bot.service.flow._LONGEST_REPORT", 5)
    for _ in range(21):
        await tug.press(tug.one, "A2")
    reads = watch(monkeypatch, games, "_read")
    await tug.press(tug.one, "A2")
    assert len(reads) < 15
    assert tug.transcript().count("A2 braced.") == 22
    assert tug.pings() == []


async def test_a_roll_leaves_the_board_alone_and_later_orders_do_not_read_it(tug, monkeypatch):
    await tug.press(tug.one, "Pull")
    drawn = watch(monkeypatch, scenario.PRESENTER, "scene")
    for _ in range(5):
        await tug.slash(tug.two, "roll", dice="d6")
    assert not drawn and "Who pulls?" in tug.shown()
    await tug.press(tug.one, "Back")
    reads = watch(monkeypatch, games, "_read")
    await tug.press(tug.one, "A2")
    assert reads and not any('"roll"' in str(body) for *_, body in reads)


async def test_other_games_go_on_while_solo_opponents_think(tug, monkeypatch):
    solos = [tug.new_channel() for _ in range(3)]
    for channel in solos:
        await tug.slash(tug.guest, "game new", channel=channel, scenario=scenario.RULES.id)
        await tug.slash(tug.guest, "game join", channel=channel)
        await tug.slash(tug.guest, "game bot", channel=channel)
        await tug.slash(tug.guest, "game start", channel=channel)
    thinking, decided = threading.Event(), threading.Event()

    def ponder(name, level, state, orders, rng):
        thinking.set()
        assert decided.wait(60)
        return orders[-1]

    monkeypatch.setattr("bot.opponent.choose", ponder)
    gateway = Gateway(tug)
    slow = [await gateway.hold(control(tug.live(channel), "Rest").use(tug.guest)) for channel in solos]
    quick = await gateway.hold(control(tug.live(), "Rest").use(tug.one))
    pondering = asyncio.create_task(gateway.deliver(slow))
    await asyncio.to_thread(thinking.wait, 60)
    await gateway.deliver([quick])
    assert (await tug.view()).game.waiting == 1 and not pondering.done()
    decided.set()
    await pondering
    assert [(await tug.view(channel)).state.round for channel in solos] == [2, 2, 2]


async def test_a_press_finds_its_order_once_the_position_has_made_room_for_others(tug, monkeypatch):
    tug.bot.games._positions = PositionCache(0)
    panels = watch(monkeypatch, scenario.PRESENTER, "panel")
    await tug.press(tug.one, "Rest")
    assert (await tug.view()).game.waiting == 1
    assert [state.turn for state, *_ in panels] == [0, 1]


async def test_a_posted_order_stands_though_a_later_release_would_suggest_others(club, monkeypatch):
    await club.begin("toll-bridge")
    player, version = await club.to_play(), (await club.view()).game.version
    club.bot.games._positions = PositionCache(0)
    monkeypatch.setattr(toll_bridge.RULES, "legal", lambda _: [Deploy(), Arrange(formation="cover")])
    await club.press(player, "On the flanks")
    assert (await club.view()).game.version == version + 1


@pytest.mark.parametrize("offered", [None, "", "rest{", b"\xff\xfe"])
async def test_a_press_finds_its_order_even_if_the_stored_ones_are_lost(tug, offered):
    tug.bot.games._positions = PositionCache(0)
    sql(tug.path, "UPDATE games SET offered = ?", offered)
    await tug.press(tug.one, "Rest")
    assert (await tug.view()).game.waiting == 1


async def test_an_order_runs_few_statements_and_reads_no_snapshot_that_is_in_memory(tug, monkeypatch):
    trips, loads = watch(monkeypatch, BatchingConnection, "execute_all"), watch(monkeypatch, engine, "load")
    await tug.press(tug.one, "Rest")
    # Reading the game, fourteen in the commit, then the log, the note of delivery and the pinned board.
    assert len(trips) <= 25 and not loads


def test_things_are_kept_by_size_and_only_for_their_own_snapshot():
    recent, first, second = PositionCache(100), Snapshot.pack(1, "first"), Snapshot.pack(1, "second")
    for game in (1, 2, 3, 3):
        recent.keep(game, first, "kept", 30)
    assert recent.get(2, second) is None and recent.get(1, Snapshot.pack(1, "first")) == "kept"
    recent.keep(4, second, "large", 70)
    assert [game for game in (1, 2, 3) if recent.get(game, first)] == [1]


def test_a_picture_is_freed_as_soon_as_it_is_sent():
    [file] = Message(uploads=[Upload("board.png", b"pixels")]).editing()["attachments"]
    buffer = weakref.ref(file.fp)
    file.close()
    del file
    assert buffer() is None


async def test_an_order_makes_five_trips_to_the_database(tug, monkeypatch):
    await tug.press(tug.one, "A2")
    press = tug.press(tug.one, "A2")
    trips = watch(monkeypatch, BatchingConnection, "execute_all")
    await press
    last_of_each = [statements[-1].sql.split()[0] for _, statements in trips]
    # The game, the writes with the outbox, the commit, the log, and the note of delivery.
    assert last_of_each == ["SELECT", "SELECT", "COMMIT", "SELECT", "COMMIT"]
