"""A person gets and deletes their data, and the games that they shared go on."""

import gzip
import json
import random

import pytest

from bot.record import importing
from bot.refusal import Refusal
from bot.service.removal.privacy import gather
from cogs.server import privacy
from tests.campaign.league import League
from tests.faults.disk import contents, raw_bytes, sql
from tests.faults.playing import give_an_order
from tests.faults.populate import forget, traces
from tests.harness import answers, pull, said, whispered


async def copy_for(club, member, **options):
    result = await club.press(member, "Get", on=await club.slash(member, "privacy", **options))
    assert whispered(result)
    return await answers(result)[-1].attachments[0].read()


async def test_the_copy_holds_their_own_data_and_no_secret_of_anyone_elses(tug):
    await tug.slash(tug.two, "dice save", name="charge", dice="2d6")
    await tug.slash(tug.two, "roll", dice="d6", reason="my own luck")
    await tug.slash(tug.one, "roll", dice="d6", reason="an ambush", private=True)
    raw = await copy_for(tug, tug.two)
    data = json.loads(raw)
    assert data["user_id"] == tug.two.id
    assert [(row["name"], row["dice"]) for row in data["saved_rolls"]] == [("charge", "2d6")]
    [game] = data["games"]
    assert game["seats"][0]["player"] == {"id": tug.two.id, "name": "Player Two"}
    assert "my own luck" in game["log"][-1]["text"]
    for secret in ((await tug.view()).game.seeds[0].secret, "ambush", "Player One", str(tug.one.id)):
        assert secret.encode() not in raw


def test_a_big_copy_is_packed_to_fit():
    data = {"log": ["a line"] * 1000}
    assert json.loads(gzip.decompress(privacy._file(data, 1000).content)) == data
    with pytest.raises(Refusal, match="host"):
        privacy._file(data, 10)


async def test_nothing_goes_without_confirmation(tug):
    before = contents(tug.path)
    page = await tug.slash(tug.two, "privacy")
    assert "30 days" in whispered(page)
    await tug.press(tug.two, "Delete your data", on=page)
    assert "cannot be undone" in whispered(page)
    await tug.press(tug.two, "Keep it", on=page)
    assert "Nothing was deleted" in whispered(page) and contents(tug.path) == before


async def test_a_finished_game_stays_readable_and_verifiable_without_them(club, tug_of_war):
    await club.begin(tug_of_war, goal=99)
    await pull(club, club.one, "A1")
    await pull(club, club.two, "B1")
    await club.slash(club.one, "roll", dice="d6", reason="my “dog”: Rex", private=True)
    await club.slash(club.one, "dice reveal", number=str((await club.log())[-1].number))
    await club.concede(club.two)
    before, posted = await club.log(), len(club.public())

    assert "without the name: 1" in await forget(club, club.one)
    assert len(club.public()) == posted
    assert [entry.event.dice for entry in await club.log()] == [entry.event.dice for entry in before]
    assert "A former player" in whispered(await club.slash(club.two, "game log"))
    assert "Reds win" in said(await club.slash(club.two, "board"))
    assert "no order to take back" in whispered(await club.slash(club.two, "undo"))
    exported = await answers(await club.slash(club.two, "game export"))[-1].attachments[0].read()
    assert importing.admit(exported).unverified == 0
    assert traces(club.path, club.one) == []
    for trace in (b"Player One", b"Rex"):
        assert trace not in exported and trace not in raw_bytes(club.path)


@pytest.mark.parametrize("successor", ["guest", "bot"])
async def test_a_running_game_goes_on_without_them(tug, successor):
    await tug.slash(tug.one, "game draw")
    await forget(tug, tug.one)
    game = (await tug.view()).game
    assert (game.referee.id, game.request, game.is_open) == (tug.two.id, None, True)
    assert "Side A is free" in tug.transcript() and tug.pings()[-1] == [tug.two.id]
    assert traces(tug.path, tug.one) == []
    if successor == "bot":
        await tug.slash(tug.two, "game bot")
    else:
        await tug.slash(tug.guest, "game join")
        await tug.press(tug.guest, "Rest")
    await tug.press(tug.two, "Rest")
    assert (await tug.view()).state.round == 2


async def test_at_a_real_table_the_opponent_can_take_both_sides(club, tug_of_war):
    await club.begin(tug_of_war, "table")
    await club.slash(club.one, "endphase")
    await forget(club, club.two)
    await club.slash(club.one, "game join")
    await club.slash(club.one, "endphase")
    assert (await club.view()).state.round == 2 and traces(club.path, club.two) == []


async def test_a_lobby_loses_only_their_seat(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    await club.slash(club.two, "game join", roster="Mob")
    await forget(club, club.two)
    game = (await club.view()).game
    assert game.is_open and not any(seat.taken or seat.roster for seat in game.seats)


async def test_a_game_that_nobody_is_left_in_is_closed_and_then_deleted(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    await club.slash(club.two, "game join")
    await club.slash(club.two, "game leave")
    await forget(club, club.one)
    assert not (await club.view()).game.is_open and traces(club.path, club.one) == []
    assert "Games deleted: 1." in await forget(club, club.two)
    assert sql(club.path, "SELECT * FROM entries") == []


async def test_a_damaged_game_is_owned_up_to_and_does_not_stop_the_rest(tug, errors):
    await tug.slash(tug.one, "dice save", name="charge", dice="2d6")
    sql(tug.path, "UPDATE games SET record = 'rot'")
    assert json.loads(await copy_for(tug, tug.one))["games"][0]["status"] == "unreadable"
    assert "damaged and could not be changed: 1." in await forget(tug, tug.one)
    assert sql(tug.path, "SELECT * FROM saved_rolls") == []
    errors.clear()


async def test_it_works_in_a_direct_message(tug):
    page = await tug.two.user.slash("privacy")
    for label in ("Delete your data…", "Delete for good"):
        await tug.two.user.click(page.response, label=label)
    assert traces(tug.path, tug.two) == []


async def test_only_the_owner_acts_for_someone_else(tug):
    two = str(tug.two.id)
    assert "Only the bot's owner" in whispered(await tug.slash(tug.moderator(), "privacy", user_id=two))
    tug.bot.owner_id = tug.guest.id
    for nonsense in ("0", "Player Two", "9" * 30):
        assert "long number" in whispered(await tug.slash(tug.guest, "privacy", user_id=nonsense))
    assert json.loads(await copy_for(tug, tug.guest, user_id=two))["user_id"] == tug.two.id
    await forget(tug, tug.guest, user_id=two)
    assert traces(tug.path, tug.two) == [] and traces(tug.path, tug.one)


@pytest.mark.parametrize("started", [False, True])
async def test_their_campaign_battle_is_called_off(club, tug_of_war, started):
    league = await League.of(club, tug_of_war, mode="board", roster="Reds")
    await league.order("pair")
    if started:
        await league.start(1, "Rats")
    await forget(club, club.one)
    assert "is free" not in club.transcript(league.thread(1))
    assert not (await club.view(league.thread(1))).game.is_open
    assert not (await league.campaign()).open_battles and traces(club.path, club.one) == []


async def test_a_battle_goes_on_without_its_organiser(club, tug_of_war):
    league = await League.of(club, tug_of_war, mode="board", roster="Reds")
    await league.order("pair")
    thread = await league.start(1, "Rats")
    await forget(club, league.organiser)
    assert traces(club.path, league.organiser) == []
    await league.concede(thread, "Rats")
    assert await league.points() == {"Rats": 0, "Vipers": 3}


async def test_a_damaged_campaign_is_owned_up_to_and_does_not_stop_the_rest(club, tug_of_war, errors):
    league = await League.of(club, tug_of_war, mode="board", roster="Reds")
    await league.order("pair")
    await club.slash(club.one, "dice save", name="charge", dice="2d6")
    await club.slash(club.one, "campaign create", club.new_channel(), name="Sound", scenario=tug_of_war)
    sql(club.path, "UPDATE campaigns SET record = 'rot' WHERE id = 1")
    copy = await gather(club.bot.db, club.one.id)
    assert [each.get("campaign", each.get("status")) for each in copy["campaigns"]] == ["unreadable", "Sound"]
    assert "still in campaigns" in await forget(club, club.one)
    assert sql(club.path, "SELECT campaign_id FROM campaign_people WHERE user_id = ?", club.one.id) == [(1,)]
    assert sql(club.path, "SELECT * FROM saved_rolls") == []
    errors.clear()


@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
async def test_the_bot_takes_over_their_side_of_a_real_scenario(club, scenario):
    await club.begin(scenario)
    leaver = await club.to_play()
    stayer = club.two if leaver is club.one else club.one
    await forget(club, leaver)
    await club.slash(stayer, "game bot", level="easy")
    await give_an_order(club, club.channel, random.Random(1))
    assert traces(club.path, leaver) == []
