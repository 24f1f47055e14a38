"""Answering an interaction: once, with few requests, and whatever Discord makes of the answer."""

import asyncio

import aiohttp
import discord
import pytest

from tests.harness import control, controls_of, pull, said, text_of, whispered


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10062)])
async def test_a_form_that_discord_will_not_open(wire, club, errors, status, code):
    wire.refuse = lambda method, path, body: "custom_id" in body and (status, code)
    result = await club.one.slash(club.channel, "roster paste")
    assert not errors
    if status == 503:
        assert "could not open that form" in whispered(result)


async def test_a_download_that_breaks_off(club, monkeypatch):
    async def read(attachment):
        raise aiohttp.ClientPayloadError

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "Upload it again" in whispered(await club.slash(club.one, "roster upload", file=("a.txt", b"a")))


def requests_from_now(club):
    start = len(club.env.http_requests)
    return lambda: club.env.http_requests[start:]


@pytest.mark.parametrize("loss", ["refused on the repeat", "timed out"])
@pytest.mark.parametrize("command", [("roll", {"dice": "2d6"}), ("game new", {"scenario": "toll-bridge"})])
async def test_an_answer_that_discord_took_is_not_posted_again(wire, club, command, loss):
    if loss == "timed out":
        wire.time_out(0, taken=True)
    else:
        wire.answers_to_lose, wire.loss = 1, (400, 40060)
    result = await club.slash(club.one, command[0], **command[1])
    await club.env.advance_time(60)
    assert len([message for message in club.public() if message.embeds or message.components]) == 1
    assert not result.followups and not club.bot.courier.behind


async def test_an_answer_that_discord_did_not_take_goes_to_the_channel(wire, club):
    wire.time_out(0, taken=False)
    await club.one.slash(club.channel, "roll", dice="2d6")
    assert len(club.public()) == 1


async def test_an_answer_that_may_have_been_taken_is_not_repeated(wire, club):
    wire.answers_to_lose = 1
    wire.refuse = lambda method, path, body: method == "GET" and (503, 0)
    result = await club.slash(club.one, "roll", dice="2d6")
    assert len(club.public()) == 1 and "ask again" in said(result)


async def test_a_press_is_answered_with_its_edit_and_an_unchanged_picture_stays(tug):
    [picture], made = tug.live().attachments, requests_from_now(tug)
    await tug.press(tug.one, "Pull")
    [answer] = made()
    assert answer.json["type"] == discord.InteractionResponseType.message_update.value
    assert "Who pulls?" in tug.shown()
    assert [each.id for each in tug.live().attachments] == [picture.id]
    [gallery] = [block for block in answer.json["data"]["components"] if "items" in block]
    assert gallery["items"][0]["media"]["url"] == f"attachment://{picture.filename}"


async def test_a_changed_picture_is_uploaded(club, tug_of_war):
    await club.begin(tug_of_war, "table")
    before = await club.live().attachments[0].read()
    await pull(club, club.one, "A1", 6)
    [picture] = club.live().attachments
    assert await picture.read() != before


async def test_a_handover_is_answered_beside_its_new_message_and_before_the_pin(tug):
    made = requests_from_now(tug)
    await tug.press(tug.one, "Rest")
    *together, pin = made()
    post, answer = sorted(together, key=lambda request: request.path)
    assert post.path == f"/channels/{tug.channel.id}/messages" and tug.pings()[-1] == [tug.two.id]
    assert answer.path.endswith("/callback") and pin.path.endswith(str(tug.channel.pinned_messages()[0].id))


async def test_a_slow_press_is_acknowledged_in_time(tug, monkeypatch):
    deliver = tug.bot.courier.deliver

    async def slowly(*args):
        await asyncio.sleep(100)
        await deliver(*args)

    monkeypatch.setattr(tug.bot.courier, "deliver", slowly)
    result = await control(tug.live(), "Rest").use(tug.one)
    await tug.env.advance_time(2)
    assert result.deferred
    await tug.env.advance_time(100)
    assert "Player Two to play" in tug.shown()


async def test_a_busy_bot_acknowledges_first(tug, monkeypatch):
    monkeypatch.setattr("bot.ui.posting.rush.AT_ONCE", 0)
    assert (await tug.press(tug.one, "Pull")).deferred
    assert "Who pulls?" in tug.shown()


async def test_a_press_against_the_solo_opponent_makes_one_post(club):
    await club.slash(club.one, "game new", scenario="toll-bridge")
    for command in ("game join", "game bot", "game start"):
        await club.slash(club.one, command)
    for _ in range(12):
        known = {message.id for message in club.public()}
        await next(each for each in club.controls() if each.leads_on).use(club.one)
        assert len({message.id for message in club.public()} - known) <= 1
    assert (await club.view()).game.round


async def test_a_menu_is_reset_after_it_opens_a_form(club):
    await club.slash(club.one, "game new", scenario="toll-bridge")
    before = club.live()
    assert (await [each for each in club.controls() if each.value][1].use(club.one)).modal
    assert club.live().edited_at and not before.edited_at
    assert text_of(club.live()) == text_of(before) and len(club.controls()) == len(controls_of(before))


async def test_a_menu_is_reset_after_a_refusal(club):
    await club.begin("toll-bridge")
    for _ in range(2):
        await club.press(await club.to_play(), "Deploy")
    before, line = club.live(), next(each for each in club.controls() if each.value)
    assert whispered(await line.use(club.guest))
    assert club.live().edited_at and not before.edited_at
    assert text_of(club.live()) == text_of(before) and len(club.controls()) == len(controls_of(before))
