"""When Discord misbehaves: every result is posted in the end, in order and once."""

import json

import discord
import pytest
from simcord.backend import serializers

from bot.demo.screen import text_of
from bot.service import orders
from bot.service.change import Caller
from bot.store import posts
from bot.store.database import StorageFault
from bot.ui.posting import board
from bot.ui.posting.delivery import Delivery
from tests.harness import control, pull, said, whispered
from tests.misbehaving import DAY, HOUR
from tests.tug_of_war import Pull


async def assert_told_once(club, wire, channel=None):
    """Side A's one pull, of a 5, is in the channel, and side B has been called."""
    game = (await club.view(channel)).game
    assert club.transcript(channel).count("A1 Anchor pulls: 5") == 1
    assert [entry.event.dice for entry in await club.log(channel) if entry.event.dice] == [(5,)]
    assert wire.turns == [club.two.id]
    assert "Player Two to play" in club.shown(channel)
    assert not club.bot.courier.behind
    assert not await posts.is_pending(club.bot.db, game.id)


def refuse_edits(wire, status, code=0):
    """Through the interaction, as its answer or afterwards, and through the channel."""
    wire.refuse = lambda method, path, body: (
        (method == "PATCH" or ("callback" in path and "components" in body)) and (status, code)
    )


def with_controls(club, channel=None):
    return [m for m in club.public(channel) if "to play" in text_of(m)]


@pytest.mark.parametrize(("status", "code"), [(429, 0), (500, 0), (503, 0), (429, 20016), (429, 20028)])
async def test_a_failed_post_is_retried_and_never_rolled_again(wire, tug, status, code):
    wire.fail_posts(status, code, times=2)
    assert "That is saved" in whispered(await pull(tug, tug.one, "A1", 5))
    await tug.env.advance_time(16)
    assert "pulls: 5" not in tug.transcript()
    await tug.env.advance_time(30)
    await assert_told_once(tug, wire)
    assert len(with_controls(tug)) == 1


async def test_a_delivery_that_is_overtaken_posts_nothing_twice(wire, tug):
    games, game = tug.bot.games, (await tug.view()).game
    caller = Caller(game.guild, game.channel, game.seats[0].player, interaction=1)
    tug.script(5)
    change = await games.change(caller, game.id, lambda change: orders.give(change, Pull(puller="A1")))
    await tug.bot.courier.deliver(game.id)
    await tug.bot.courier.deliver(game.id, after=change)
    await assert_told_once(tug, wire)


async def test_retries_back_off_and_keep_one_nonce(wire, tug):
    wire.fail_posts(500, times=None)
    before = len(tug.env.http_requests)
    await pull(tug, tug.one, "A1", 5)
    await tug.env.advance_time(6 * HOUR)
    tries = [
        r.json for r in tug.env.http_requests[before:] if r.method == "POST" and r.path.endswith("/messages")
    ]
    # One at once; eight after 15 s, 30 s ... 32 min, which take 64 minutes; then one an hour.
    assert len(tries) == 1 + 8 + 4
    assert len({body["nonce"] for body in tries}) == 1
    wire.mend()
    await tug.env.advance_time(HOUR)
    await assert_told_once(tug, wire)


async def test_a_dropped_connection_is_retried(wire, tug):
    def drop(method, path, body):
        if method == "POST" and path.endswith("/messages"):
            raise ConnectionResetError

    wire.refuse = drop
    await pull(tug, tug.one, "A1", 5)
    wire.mend()
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)


async def test_a_backlog_arrives_in_order(wire, tug):
    wire.refuse = lambda method, path, body: (
        method == "POST" and (body.get("embeds") or body.get("components")) and (500, 0)
    )
    await pull(tug, tug.one, "A1", 5)
    for member, face in ((tug.two, 1), (tug.one, 2), (tug.two, 3)):
        tug.script(face)
        assert "That is saved" in whispered(await tug.slash(member, "roll", dice="d6"))
    wire.mend()
    before = len(wire.sent)
    await tug.restart()
    assert len(wire.sent) == before + 4
    assert "pulls: 5" in wire.sent[before].text
    assert wire.numbers() == list(range(1, len(wire.numbers()) + 1))


async def test_a_stale_press_brings_the_channel_up_to_date(wire, tug):
    wire.fail_posts(500)
    await pull(tug, tug.one, "A1", 5)
    assert "moved on" in whispered(await tug.press(tug.one, "A1"))
    await assert_told_once(tug, wire)


async def test_a_post_whose_answer_was_lost_is_not_repeated(wire, tug):
    wire.answers_to_lose = 1
    await pull(tug, tug.one, "A1", 5)
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)
    assert len(with_controls(tug)) == 1


async def test_a_commands_answer_that_was_lost_is_not_repeated(wire, tug):
    wire.answers_to_lose = 1
    await tug.slash(tug.one, "roll", dice="d6")
    await tug.env.advance_time(15)
    assert wire.numbers() == sorted(set(wire.numbers()))
    assert not tug.bot.courier.behind


async def crash_before_recording(club, monkeypatch, action):
    async def nothing(*args, **kwargs):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(Delivery, "_record", nothing)
        await action


@pytest.mark.parametrize("chatter", [0, 150])
async def test_a_crash_between_sending_and_recording(wire, tug, monkeypatch, chatter):
    await crash_before_recording(tug, monkeypatch, pull(tug, tug.one, "A1", 5))
    for _ in range(chatter):
        wire.backend.create_message(tug.channel.id, tug.guest.id, "Go on!")
    await wire.down_for(HOUR)
    await assert_told_once(tug, wire)
    await tug.press(tug.two, "Rest")
    assert len(with_controls(tug)) == 1


async def test_a_crash_between_replacing_a_board_and_recording_it(wire, tug, monkeypatch):
    wire.backend.delete_message(tug.channel.id, tug.live().id)
    await crash_before_recording(tug, monkeypatch, tug.slash(tug.one, "roll", dice="d6"))
    await tug.restart()
    assert len(with_controls(tug)) == 1


async def test_a_full_disk_between_sending_and_recording(wire, tug, monkeypatch):
    def full(*args):
        raise StorageFault("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(posts, "queue_delivery", full)
        await pull(tug, tug.one, "A1", 5)
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)


async def test_a_fault_of_our_own_is_logged_and_retried(wire, tug, monkeypatch, errors):
    with monkeypatch.context() as patch:
        await tug.press(tug.one, "Pull")
        patch.setattr(Delivery, "_news", None)
        tug.script(5)
        assert "That is saved" in whispered(await tug.press(tug.one, "A1"))
    assert len(errors) == 1
    errors.clear()
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)


async def test_a_board_that_cannot_be_drawn_does_not_hide_the_result(wire, tug, monkeypatch, errors):
    await tug.press(tug.one, "Pull")
    monkeypatch.setattr(board, "live", None)
    tug.script(5)
    await tug.press(tug.one, "A1")
    assert "pulls: 5" in tug.transcript()
    assert wire.turns == [tug.two.id]
    errors.clear()


@pytest.mark.parametrize("code", [10062, 40060, 10015, 50027])
async def test_an_expired_interaction_is_answered_in_the_channel(wire, tug, code):
    for path in ("/interactions/*", "/webhooks/*"):
        tug.env.inject_error("*", path, status=404, code=code, times=None)
    tug.script(5)
    await control(tug.live(), "Pull").use(tug.one)
    await control(tug.live(), "A1").use(tug.one)
    await assert_told_once(tug, wire)
    assert len(with_controls(tug)) == 1
    await tug.two.slash(tug.channel, "place", piece="B1", where="the mud")
    assert tug.transcript().count("the mud") == 1


async def test_a_command_whose_answer_fails_is_told_so(wire, tug):
    tug.env.inject_error("POST", "/interactions/*", status=500)
    assert "That is saved" in whispered(await tug.slash(tug.one, "place", piece="A1", where="the mud"))
    await tug.env.advance_time(15)
    assert tug.transcript().count("the mud") == 1


async def test_a_page_that_cannot_be_turned_claims_to_have_saved_nothing(wire, tug):
    refuse_edits(wire, 500)
    assert "could not show" in whispered(await tug.press(tug.one, "Pull"))


async def test_failing_to_tidy_an_old_message_alarms_nobody(wire, tug):
    await tug.press(tug.one, "Pull")
    refuse_edits(wire, 500)
    tug.script(5)
    assert not said(await tug.press(tug.one, "A1"))
    assert len(with_controls(tug)) == 2
    wire.mend()
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)
    assert len(with_controls(tug)) == 1


@pytest.mark.parametrize("command", [("board", {}), ("roll", {"dice": "d6"})])
async def test_a_deleted_board_is_replaced_without_a_second_ping(wire, tug, command):
    await tug.press(tug.one, "Rest")
    wire.backend.delete_message(tug.channel.id, tug.live().id)
    await tug.slash(tug.two, command[0], **command[1])
    assert len(with_controls(tug)) == 1
    await tug.press(tug.two, "Rest")
    assert wire.turns == [tug.two.id, tug.one.id]


async def test_a_board_too_old_to_edit_is_posted_anew(wire, tug):
    old = tug.live().id
    refuse_edits(wire, 429, 30046)
    await tug.press(tug.one, "Pull")
    assert [message.id for message in with_controls(tug)] == [tug.live().id] != [old]
    assert "Who pulls?" in tug.shown()


async def test_an_archived_thread_is_woken(wire, club, tug_of_war):
    thread = await wire.begin_in_thread(tug_of_war)
    wire.fail_posts(500, channel=thread)
    await pull(club, club.one, "A1", 5, thread)
    wire.set_thread(thread, archived=True)
    await club.env.advance_time(15)
    await assert_told_once(club, wire, thread)
    assert len(with_controls(club, thread)) == 1


async def test_a_locked_thread_waits_until_it_is_unlocked(wire, club, tug_of_war):
    thread = await wire.begin_in_thread(tug_of_war)
    await club.press(club.one, "Pull", channel=thread)
    wire.set_thread(thread, archived=True, locked=True)
    club.script(5)
    assert "unlocked" in whispered(await club.press(club.one, "A1", channel=thread))
    asked = len(club.env.http_requests)
    await club.env.advance_time(DAY - HOUR)
    assert len(club.env.http_requests) == asked
    wire.set_thread(thread, locked=False)
    await wire.settle()
    await assert_told_once(club, wire, thread)


async def test_in_a_private_thread_it_asks_to_be_mentioned_and_catches_up_when_added(wire, club, tug_of_war):
    thread = await wire.begin_in_thread(tug_of_war)
    wire.backend.channels[thread.id].type = discord.ChannelType.private_thread.value
    for member in (club.one, club.two):
        wire.backend.add_thread_member(thread.id, member.id)
    await wire.settle()
    club.bot.get_guild(club.guild.id)._threads.clear()  # Discord tells a bot nothing of such a thread
    wire.refuse = lambda method, path, body: path.startswith("/channels") and (403, 50001)
    told = whispered(await pull(club, club.one, "A1", 5, thread))
    assert "Mention me here" in told and "View Channel" not in told
    wire.mend()
    wire.backend.emit(
        "THREAD_CREATE", serializers.channel_payload(wire.backend, wire.backend.channels[thread.id])
    )
    await wire.settle()
    await assert_told_once(club, wire, thread)


@pytest.mark.parametrize("taken", [False, True])
@pytest.mark.parametrize("request_number", range(3))
async def test_whichever_request_of_a_turn_times_out_it_is_told_once(wire, tug, request_number, taken):
    """They are the answer that turns the page, the new post, and the answer that retires the old one."""
    wire.time_out(request_number, taken=taken)
    await pull(tug, tug.one, "A1", 5)
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)
    assert len(with_controls(tug)) == 1


async def test_an_order_is_refused_where_its_result_could_not_be_posted(wire, tug):
    wire.deny(tug.channel, "attach_files")
    assert "Attach Files" in whispered(await tug.press(tug.one, "Rest"))
    assert (await tug.view()).game.waiting == 0


@pytest.mark.parametrize(("code", "news"), [(50001, "channel"), (50013, "role"), (50013, "restart")])
async def test_lost_permissions_are_named_and_not_retried_until_something_changes(wire, tug, code, news):
    wire.fail_posts(403, code, times=None)
    assert "Send Messages" in whispered(await pull(tug, tug.one, "A1", 5))
    asked = len(tug.env.http_requests)
    await tug.env.advance_time(DAY - HOUR)
    assert len(tug.env.http_requests) == asked
    wire.mend()
    match news:
        case "channel":
            wire.deny(tug.channel)
        case "role":
            wire.backend.edit_role(tug.guild.id, tug.guild.id, {"mentionable": True})
        case "restart":
            await tug.restart()
    await wire.settle()
    await assert_told_once(tug, wire)


async def test_a_burst_of_changes_does_not_bring_a_burst_of_forbidden_requests(wire, tug):
    wire.fail_posts(403, 50013, times=None)
    await pull(tug, tug.one, "A1", 5)
    asked = len(tug.env.http_requests)
    for _ in range(40):
        wire.backend.announce_channel_update(tug.channel.id)
    await wire.settle()
    assert 1 <= sum(r.method == "POST" for r in tug.env.http_requests[asked:]) <= 2


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (404, 10004), (503, 0)])
async def test_a_server_outage_loses_nothing(wire, tug, status, code):
    wire.fail_posts(500)
    await pull(tug, tug.one, "A1", 5)
    wire.set_available(False)
    tug.env.inject_error("*", "/channels/*", status=status, code=code, times=None)
    await tug.env.advance_time(2 * DAY)
    assert (await tug.view()).game.channel == tug.channel.id
    wire.mend()
    wire.set_available(True)
    await wire.settle()
    await tug.env.advance_time(HOUR - 1)
    await assert_told_once(tug, wire)
    assert not wire.reminders


def blocking(word):
    return lambda method, path, body: word in json.dumps(body) and (400, 200000)


async def test_automod_costs_the_words_but_not_the_ping_or_the_controls(wire, tug):
    wire.refuse = blocking("pulls: 5")
    await pull(tug, tug.one, "A1", 5)
    assert "AutoMod blocked" in tug.shown()
    assert wire.turns == [tug.two.id]
    await tug.press(tug.two, "Rest")
    assert "Player One to play" in tug.shown()
    wire.mend()
    assert "pulls: 5" in whispered(await tug.slash(tug.two, "game log"))


async def test_a_server_error_on_the_way_round_automod_does_not_cost_the_controls(wire, tug):
    wire.refuse = blocking("pulls: 5")
    wire.fail_posts(500)
    await pull(tug, tug.one, "A1", 5)
    await tug.env.advance_time(15)
    assert "AutoMod blocked" in tug.shown()
    assert control(tug.live(), "Rest")


async def test_automod_that_blocks_everything_is_explained(wire, tug):
    wire.fail_posts(400, 200000, times=None)
    assert "AutoMod" in whispered(await pull(tug, tug.one, "A1", 5))
    wire.mend()
    await tug.env.advance_time(15)
    await assert_told_once(tug, wire)


async def test_a_picture_that_is_too_large_is_logged_and_play_goes_on(wire, tug, errors):
    await tug.press(tug.one, "Pull")
    wire.refuse = lambda method, path, body: body.get("attachments") and (413, 40005)
    await tug.press(tug.one, "A1")
    assert errors
    errors.clear()
    assert "would not take" in tug.shown()
    assert control(tug.live(), "Rest")


async def test_a_channel_that_does_not_answer_holds_up_no_other(wire, tug, tug_of_war):
    second = tug.guild.create_text_channel("table-two")
    await tug.begin(tug_of_war, channel=second)
    release = wire.hang(tug.channel)
    await pull(tug, tug.one, "A1", 5)
    await tug.press(tug.one, "Rest", channel=second)
    assert "Player Two to play" in tug.shown(second)
    await tug.env.advance_time(DAY + HOUR)
    assert [sent.channel for sent in wire.reminders] == [second.id]
    release()
    await tug.env.advance_time(HOUR + 600)
    assert tug.transcript().count("pulls: 5") == 1


async def test_a_broken_channel_holds_up_no_other_at_start_up(wire, tug, tug_of_war):
    second = tug.guild.create_text_channel("table-two")
    await tug.begin(tug_of_war, channel=second)
    wire.fail_posts(500, times=None)
    wire.fail_posts(500, channel=second)
    for channel in (tug.channel, second):
        await tug.press(tug.one, "Rest", channel=channel)
    await tug.restart()
    assert "Player Two to play" in tug.shown(second)
    assert tug.bot.courier.behind == 1
