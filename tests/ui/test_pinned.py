"""A game's own thread, and its pinned board."""

import re

from tests.harness import controls_of, text_of, whispered

PIN = "/channels/*/messages/pins/*"


def pinned(channel):
    [message] = channel.pinned_messages()
    return message


async def score(club, member, puller, channel=None):
    club.script(6)
    await club.press(member, "Pull", channel=channel)
    await club.press(member, puller, channel=channel)


async def test_a_game_in_its_own_thread_leaves_the_channel_free(wire, club, tug_of_war):
    first, second = [await wire.begin_in_thread(tug_of_war) for _ in range(2)]
    await score(club, club.one, "A1", first)
    assert "The rope is at 1" in text_of(pinned(first))
    assert "The rope is at 0" in text_of(pinned(second))
    assert "no game in this channel" in whispered(await club.slash(club.one, "board"))


async def test_a_thread_that_cannot_be_opened_starts_no_game(wire, club, tug_of_war):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    new = {"scenario": tug_of_war, "thread": True}
    assert "would not let me" in whispered(await club.slash(club.one, "game new", **new))
    wire.deny(club.channel, "create_public_threads")
    assert "Create Public Threads" in whispered(await club.slash(club.one, "game new", **new))
    assert "no games" in whispered(await club.slash(club.one, "games"))


async def test_one_pin_follows_the_game_and_goes_with_it(tug):
    first = pinned(tug.channel)
    await tug.restart()
    await score(tug, tug.one, "A1")
    now = pinned(tug.channel)
    assert now.id == first.id and "The rope is at 1" in text_of(now)
    assert len(now.attachments) == 1 and not controls_of(now)
    await tug.concede(tug.two)
    assert not tug.channel.pinned_messages()
    for member in (tug.two, tug.one):
        await tug.slash(member, "undo")
    assert "The rope is at 1" in text_of(pinned(tug.channel))


async def test_it_is_redrawn_only_at_a_handover(club, tug_of_war):
    await club.begin(tug_of_war, "table")
    await score(club, club.one, "A1")
    await club.slash(club.one, "board")
    assert "The rope is at 0" in text_of(pinned(club.channel))
    await club.slash(club.one, "done")
    assert "The rope is at 1" in text_of(pinned(club.channel))


async def test_against_the_solo_opponent_it_is_redrawn_at_most_once_a_round(club):
    await club.slash(club.one, "game new", scenario="toll-bridge")
    for command in ("game join", "game bot", "game start"):
        await club.slash(club.one, command)
    pin, start, posts = pinned(club.channel).id, len(club.env.http_requests), len(club.public())
    while (await club.view()).game.round < 2:
        await next(each for each in club.controls() if each.leads_on).use(club.one)
    assert len(club.public()) > posts + 2
    assert sum(request.path.endswith(str(pin)) for request in club.env.http_requests[start:]) <= 2
    assert re.search("round [12]", text_of(pinned(club.channel)), re.IGNORECASE)


async def test_turning_a_page_leaves_it_alone(tug):
    asked = len(tug.env.http_requests)
    await tug.press(tug.one, "Pull")
    assert not [request for request in tug.env.http_requests[asked:] if request.path.startswith("/channels")]


async def test_a_deleted_pin_is_replaced(wire, tug):
    wire.backend.delete_message(tug.channel.id, pinned(tug.channel).id)
    await score(tug, tug.one, "A1")
    assert "The rope is at 1" in text_of(pinned(tug.channel))


async def test_a_pin_whose_post_times_out_is_asked_for_again_under_the_same_nonce(wire, club, tug_of_war):
    wire.time_out(1, taken=False)
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert wire.timed_out["nonce"] == wire.sent[-1].nonce
    assert "📌" in pinned(club.channel).content


async def test_with_the_pins_full_the_game_does_without(club, tug_of_war):
    club.env.inject_error("PUT", PIN, status=400, code=30003, times=None)
    await club.begin(tug_of_war)
    await score(club, club.one, "A1")
    assert (
        sum(request.method == "PUT" and "/pins/" in request.path for request in club.env.http_requests) == 1
    )
    assert "📌" not in club.transcript() and "Player Two to play" in club.shown()


async def test_without_the_permission_it_is_not_tried(wire, club, tug_of_war):
    wire.deny(club.channel, "pin_messages")
    await club.begin(tug_of_war)
    assert not any("/pins/" in request.path for request in club.env.http_requests)


async def test_a_server_error_puts_it_off_until_the_next_handover(club, tug_of_war):
    club.env.inject_error("PUT", PIN, status=500)
    await club.begin(tug_of_war)
    path = f"/channels/*/messages/{pinned(club.channel).id}"
    club.env.inject_error("PATCH", path, status=429, code=30046)
    await score(club, club.one, "A1")
    assert not club.bot.courier.behind
    await club.press(club.two, "Rest")
    assert "The rope is at 1" in text_of(pinned(club.channel))
