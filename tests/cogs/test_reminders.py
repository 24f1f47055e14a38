"""The simulated clock starts at midnight UTC on 1 January 2026."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.service.reminders import waits
from bot.store.database import Reader
from tests.harness import whispered
from tests.misbehaving import DAY, HOUR

START = datetime(2026, 1, 1, tzinfo=UTC)


def hours(wire):
    """When each reminder came."""
    return [(sent.at - START).total_seconds() / HOUR for sent in wire.reminders]


async def more_games(club, scenario, count):
    channels = [club.guild.create_text_channel(f"table-{number}") for number in range(count)]
    for channel in channels:
        await club.begin(scenario, channel=channel)
    return channels


async def test_with_no_set_up_they_back_off_to_weekly_and_then_stop(wire, tug):
    await tug.env.advance_time(365 * DAY)
    assert hours(wire) == [24 * day for day in (1, 3, 7, 14, 21, 28, 35, 42, 49, 56)]
    assert {(sent.channel, *sent.pings) for sent in wire.reminders} == {(tug.channel.id, tug.one.id)}
    assert ["last one" in sent.content for sent in wire.reminders] == [False] * 9 + [True]
    assert str(tug.live().id) in wire.reminders[0].content
    await tug.press(tug.one, "Rest")
    assert wire.turns == [tug.two.id]


async def test_a_chosen_delay_holds_for_the_wait_in_hand_and_for_later_ones(wire, tug):
    assert "after 2 h" in whispered(await tug.slash(tug.one, "reminders after", hours=2))
    await tug.slash(tug.two, "reminders after", hours=5)
    await tug.env.advance_time(15 * HOUR)
    await tug.press(tug.one, "Rest")
    await tug.env.advance_time(16 * HOUR)
    assert hours(wire) == [2, 6, 14, 20, 30]
    assert [sent.pings for sent in wire.reminders] == [[tug.one.id]] * 3 + [[tug.two.id]] * 2


async def test_a_move_starts_the_wait_afresh_but_an_opponents_roll_does_not(wire, tug):
    await tug.env.advance_time(20 * HOUR)
    await tug.press(tug.one, "A1")  # braces, which does not end the turn
    await tug.env.advance_time(20 * HOUR)
    await tug.slash(tug.two, "roll", dice="d6")
    await tug.env.advance_time(20 * HOUR)
    assert hours(wire) == [44]


async def test_quiet_hours_put_a_reminder_off_until_they_end(wire, tug):
    # Midnight UTC is 19:00 in New York, and 07:30 there is 12:30 UTC.
    answer = await tug.slash(tug.one, "reminders quiet", start="6pm", end="7:30", timezone="new york")
    assert "18:00 to 07:30, America/New_York" in whispered(answer)
    await tug.env.advance_time(2 * DAY)
    await tug.slash(tug.one, "reminders quiet", start="12:00", end="20:00")
    await tug.env.advance_time(2 * DAY)
    await tug.slash(tug.one, "reminders quiet", start="00:00", end="23:59")
    await tug.slash(tug.one, "reminders anytime")
    await tug.env.advance_time(4 * DAY)
    assert hours(wire) == [36.5, 36.5 + 48, 36.5 + 48 + 96]


async def test_one_that_fell_due_during_downtime_still_keeps_the_quiet_hours(wire, tug):
    await tug.slash(tug.one, "reminders quiet", start="2", end="9", timezone="UTC")
    await wire.down_for(27 * HOUR)
    await tug.env.advance_time(12 * HOUR)
    assert hours(wire) == [33]


async def test_time_zones_are_suggested(club):
    assert await club.suggest(club.one, "reminders quiet", "timezone", "sao pa") == ["America/Sao_Paulo"]
    assert len(await club.suggest(club.one, "reminders quiet", "timezone")) == 25


async def test_bad_choices_are_refused_and_change_nothing(club):
    before = whispered(await club.slash(club.one, "reminders show"))
    for command, options, hint in [
        ("after", {"hours": 0}, "1 to 336"),
        ("after", {"hours": 2**50}, "1 to 336"),
        ("holiday", {"days": -1}, "1 to 365"),
        ("quiet", {"start": "22", "end": "8"}, "time zone"),
        ("quiet", {"start": "8", "end": "8am", "timezone": "UTC"}, "another time"),
        ("quiet", {"start": "dusk", "end": "8", "timezone": "UTC"}, "22:30"),
        ("quiet", {"start": "22", "end": "8", "timezone": "Londn"}, "Europe/London"),
    ]:
        assert hint in whispered(await club.slash(club.one, f"reminders {command}", **options))
    assert whispered(await club.slash(club.one, "reminders show")) == before


async def test_the_off_switch(wire, tug):
    assert "are off" in whispered(await tug.slash(tug.one, "reminders off"))
    await tug.env.advance_time(5 * DAY)
    for member in (tug.one, tug.two):
        await tug.press(member, "Rest")
    await tug.env.advance_time(5 * DAY)
    await tug.slash(tug.one, "reminders on")
    await tug.env.advance_time(DAY)
    assert hours(wire) == [241]
    assert wire.turns == [tug.two.id, tug.one.id]


async def elsewhere(club, scenario):
    """The same two people, in a game on another server."""
    guild = club.env.create_guild("Uphive")
    channel = guild.create_text_channel("spire")
    one, two = (guild.add_member(member.user) for member in (club.one, club.two))
    await club.slash(one, "game new", channel=channel, scenario=scenario)
    for member, command in ((one, "game join"), (two, "game join"), (one, "game start")):
        await club.slash(member, command, channel=channel)
    return channel


async def test_a_holiday_pauses_every_game_on_every_server(wire, tug, tug_of_war):
    await more_games(tug, tug_of_war, 1)
    abroad = await elsewhere(tug, tug_of_war)
    assert "On holiday" in whispered(await tug.slash(tug.one, "reminders holiday", days=10))
    await tug.env.advance_time(11 * DAY)
    assert hours(wire) == [240, 240]
    assert {sent.channel for sent in wire.reminders} == {tug.channel.id, abroad.id}
    assert all(str(abroad.id) not in s.content for s in wire.reminders if s.channel == tug.channel.id)


async def test_a_holiday_can_end_early(wire, tug):
    await tug.slash(tug.one, "reminders holiday", days=30)
    await tug.env.advance_time(3 * DAY)
    assert "holiday" not in whispered(await tug.slash(tug.one, "reminders holiday", days=0))
    await tug.env.advance_time(DAY)
    assert hours(wire) == [73]


async def test_direct_messages_are_opt_in(wire, tug):
    await tug.env.advance_time(DAY)
    await tug.slash(tug.one, "reminders dm", on=True)
    await tug.env.advance_time(2 * DAY)
    assert [sent.channel for sent in wire.reminders] == [tug.channel.id, tug.one.user.dm_channel.id]
    assert "Tug of War against Player Two" in wire.reminders[1].content


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278), (400, 40003)])
async def test_closed_direct_messages_fall_back_to_the_channel(wire, tug, status, code):
    await tug.slash(tug.one, "reminders dm", on=True)
    wire.fail_posts(status, code, channel=tug.one.user.dm_channel)
    await tug.env.advance_time(DAY)
    [sent] = wire.reminders
    assert (sent.channel, sent.pings) == (tug.channel.id, [tug.one.id])
    assert "could not send you a direct message" in sent.content


async def test_a_server_error_only_delays_a_reminder(wire, tug):
    wire.fail_posts(503, times=2)
    await tug.env.advance_time(2 * DAY)
    assert hours(wire) == [24.5]


async def test_a_server_that_blocks_links_gets_it_without(wire, tug):
    wire.refuse = lambda method, path, body: "https:" in (body.get("content") or "") and (400, 200000)
    await tug.env.advance_time(DAY)
    assert [sent.pings for sent in wire.reminders] == [[tug.one.id]]


async def test_an_outage_delays_it(wire, tug):
    wire.set_available(False)
    await tug.env.advance_time(30 * HOUR)
    wire.set_available(True)
    await tug.env.advance_time(DAY)
    assert hours(wire) == [30.25]


async def test_they_survive_a_restart(wire, tug):
    await wire.down_for(HOUR)
    await tug.env.advance_time(DAY)
    await tug.restart()
    await tug.env.advance_time(2 * DAY)
    assert hours(wire) == [24, 72]


async def test_after_downtime_a_player_with_many_games_gets_one_message(wire, tug, tug_of_war):
    others = await more_games(tug, tug_of_war, 3)
    await wire.down_for(20 * DAY)
    await tug.env.advance_time(3 * DAY)
    assert hours(wire) == [480, 528]
    assert all(other.mention in wire.reminders[0].content for other in others)


async def test_a_players_reminders_are_at_least_an_hour_apart(wire, tug, tug_of_war):
    for _ in range(2):
        await tug.env.advance_time(600)
        await more_games(tug, tug_of_war, 1)
    await tug.env.advance_time(2 * DAY)
    assert hours(wire) == [24, 25]


async def test_a_ping_that_is_delivered_late_has_no_reminder_on_its_heels(wire, tug):
    wire.fail_posts(500)
    await tug.press(tug.one, "Rest")
    await wire.down_for(3 * DAY)
    await tug.env.advance_time(DAY)
    assert wire.turns == [tug.two.id]
    assert hours(wire) == [73]


async def test_a_barred_channel_passes_the_reminder_on_to_another_game(wire, tug, tug_of_war):
    [other] = await more_games(tug, tug_of_war, 1)
    wire.deny(tug.channel, "send_messages")
    await tug.env.advance_time(2 * DAY)
    assert [sent.channel for sent in wire.reminders] == [other.id]


async def test_a_damaged_game_does_not_stop_the_others_reminder(wire, tug, tug_of_war, errors):
    [other] = await more_games(tug, tug_of_war, 1)
    async with tug.bot.db.transaction() as tx:
        await tx.run("UPDATE games SET record = '{' WHERE id = 1")
    await tug.env.advance_time(2 * DAY)
    assert [sent.channel for sent in wire.reminders] == [other.id]
    errors.clear()


async def test_a_reminder_wakes_a_thread_and_replaces_a_deleted_board(wire, club, tug_of_war):
    thread = await wire.begin_in_thread(tug_of_war)
    wire.backend.delete_message(thread.id, club.live(thread).id)
    wire.set_thread(thread, archived=True)
    await club.env.advance_time(DAY)
    assert str(club.live(thread).id) in wire.reminders[0].content
    await club.press(club.one, "Rest", channel=thread)


@pytest.mark.parametrize("ending", ["game concede", "game abandon"])
async def test_none_comes_after_the_game_has_ended(wire, tug, ending):
    for member in (tug.one, tug.two) if ending == "game abandon" else ():
        await tug.slash(member, ending)
    if ending == "game concede":
        await tug.concede(tug.one)
    await tug.env.advance_time(30 * DAY)
    assert not wire.reminders


async def test_a_game_that_ends_just_as_its_reminder_falls_due_gets_none(wire, tug, monkeypatch):
    due_games = waits.due_games

    async def slowly(*args):
        found = await due_games(*args)
        await asyncio.sleep(100)
        return found

    monkeypatch.setattr(waits, "due_games", slowly)
    await tug.env.advance_time(DAY)
    await tug.concede(tug.two)
    await tug.env.advance_time(9 * DAY)
    assert not wire.reminders


async def test_a_game_that_ends_while_its_reminder_is_on_the_way_is_told_after_it(wire, tug):
    release = wire.hang(tug.channel, 100)
    await tug.env.advance_time(DAY)
    release()
    # The command will have to wait for the reminder, and simcord must be told that it may. Only that wait is
    # declared: simulated time would run on past any real work inside it.
    lock = tug.bot.courier.locks[(await tug.view()).game.id]
    assert lock.locked()
    acquire = lock.acquire
    lock.acquire = lambda: tug.env.external_wait(acquire(), reason="the reminder")
    await tug.concede(tug.two)
    assert not (await tug.view()).game.is_open
    await tug.env.advance_time(9 * DAY)
    assert [sent.is_reminder for sent in wire.sent[-2:]] == [True, False]
    assert "The game is over" in wire.sent[-1].content
    assert len(wire.reminders) == 1


async def test_nobody_is_reminded_of_a_lobby_or_of_playing_themselves(wire, club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    await club.slash(club.one, "game join")
    await club.env.advance_time(9 * DAY)
    await club.slash(club.one, "game join")
    await club.slash(club.one, "game start")
    await club.press(club.one, "Rest")
    await club.env.advance_time(9 * DAY)
    assert not wire.reminders


async def test_a_player_for_whom_the_bot_stands_in_is_left_alone(wire, tug):
    tug.script(1)
    await tug.slash(tug.one, "game bot")
    await tug.env.advance_time(2 * DAY)
    assert [sent.pings for sent in wire.reminders] == [[tug.two.id]]


async def test_in_table_mode_they_follow_a_handover_or_a_request(wire, club, tug_of_war):
    await club.begin(tug_of_war, "table")
    await club.env.advance_time(2 * DAY)
    await club.slash(club.one, "done")
    await club.env.advance_time(2 * DAY)
    await club.slash(club.two, "endphase")
    await club.env.advance_time(2 * DAY)
    assert hours(wire) == [72, 120]
    assert [sent.pings for sent in wire.reminders] == [[club.two.id], [club.one.id]]


async def test_an_idle_bot_does_not_poll(wire, tug, monkeypatch):
    queries, rows = [], Reader.rows
    monkeypatch.setattr(
        Reader, "rows", lambda self, sql, *values: queries.append(sql) or rows(self, sql, *values)
    )
    await tug.env.advance_time(DAY - 100)
    assert not queries
    await tug.env.advance_time(100)
    assert queries


async def test_what_is_due_is_found_by_index(wire, tug, monkeypatch):
    queries, rows = [], Reader.rows
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "rows", lambda self, *query: queries.append(query) or rows(self, *query))
        await tug.env.advance_time(DAY)
    ours = [query for query in queries if "reminders" in query[0] or "turn_clocks" in query[0]]
    assert ours
    for sql, *values in ours:
        async with tug.bot.db.transaction() as tx:
            assert "SCAN" not in str(await tx.rows(f"EXPLAIN QUERY PLAN {sql}", *values)), sql


async def test_a_process_reminds_only_its_own_servers(wire, tug, tug_of_war):
    abroad = await elsewhere(tug, tug_of_war)
    tug.bot.serves = lambda guild: guild == abroad.guild.id
    await tug.env.advance_time(4 * DAY)
    assert [sent.channel for sent in wire.reminders] == [abroad.id] * 2
