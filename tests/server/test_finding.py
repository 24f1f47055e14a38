"""Challenges, the games to watch, rematches and records."""

import discord
import pytest

from bot.service.finding import player_records
from bot.service.removal import privacy
from tests.campaign.league import gang_file
from tests.faults.disk import sql
from tests.faults.forging import forge
from tests.faults.populate import forget, traces
from tests.harness import answers, pull, said, whispered


async def test_a_challenge_is_listed_and_anyone_else_can_take_it(club, tug_of_war):
    assert "/challenge" in whispered(await club.slash(club.guest, "watch"))
    await club.slash(club.one, "challenge", scenario=tug_of_war, roster="Blues")
    assert "open to anyone" in whispered(await club.slash(club.guest, "watch"))
    assert "your own challenge" in whispered(await club.press(club.one, "Take the challenge"))
    await club.restart()
    await club.press(club.two, "Take the challenge")
    assert club.pings()[-1] == [club.one.id]
    await club.press(club.two, "Leave")
    await club.press(club.guest, "Take the challenge")
    await club.press(club.guest, "Start")
    game = (await club.view()).game
    assert (game.players, game.seats[0].roster_name) == ([club.one.id, club.guest.id], "Blues")
    assert "Under way" in (page := whispered(await club.slash(club.two, "watch"))) and "open" not in page


async def test_a_challenge_in_a_thread_is_announced_where_people_will_see_it(club, tug_of_war):
    await club.slash(club.one, "challenge", scenario=tug_of_war, roster="Nobody", thread=True)
    assert club.channel.threads == []
    await club.slash(club.one, "challenge", scenario=tug_of_war, thread=True)
    assert f"Take it in <#{club.channel.threads[0].id}>" in club.transcript()


async def test_only_games_that_the_asker_can_see_are_listed_or_shown(tug, tug_of_war):
    allow, deny = (discord.PermissionOverwrite(view_channel=sees) for sees in (True, False))
    hidden = tug.guild.create_text_channel("hidden", overwrites={tug.guest: deny, tug.one: allow})
    await tug.slash(tug.one, "challenge", hidden, scenario=tug_of_war)
    await tug.slash(tug.one, "challenge", hidden, scenario=tug_of_war, thread=True)
    private = await tug.bot.get_channel(tug.channel.id).create_thread(name="Private")
    await private.add_user(discord.Object(tug.one.id))
    await tug.env.settle(idle=0.001)
    await tug.slash(tug.one, "challenge", tug.channel.threads[0], scenario=tug_of_war)
    assert whispered(await tug.slash(tug.two, "watch")).count("Go to the game") == 3
    page = await tug.slash(tug.guest, "watch")
    assert whispered(page).count("Go to the game") == 1
    assert "Player Two" in whispered(await tug.press(tug.guest, "Tug of War", on=page))
    for game in "234":
        assert "not in a channel" in whispered(await forge(tug, tug.guest, tug.channel, "watch-game", [game]))


async def test_a_spectators_dice_button_opens_the_end_of_the_log(tug):
    for _ in range(8):
        await tug.slash(tug.one, "roll", dice="d6; d6", reason="practice")
    await pull(tug, face=5)
    watched = await tug.press(tug.guest, "Tug of War", on=await tug.slash(tug.guest, "watch"))
    for page in (watched, await tug.slash(tug.guest, "board")):
        assert "pulls: 5" in whispered(await tug.press(tug.guest, "Dice", on=page))


async def test_a_rematch_needs_consent_and_has_the_same_rosters_and_options(club):
    upload = await club.slash(club.two, "roster upload", file=gang_file(), name="Hidden Hand")
    await club.press(club.two, "Save", on=upload)
    await club.slash(club.one, "game new", scenario="toll-bridge", mode="table")
    await club.slash(club.one, "game option", name="round_limit", value="5")
    await club.slash(club.one, "game join")
    await club.slash(club.two, "game join", roster="Hidden Hand")
    await club.slash(club.one, "game start")
    first = await club.view()
    await club.concede(club.two)
    sql(club.path, "DELETE FROM rosters")

    [copy] = (await privacy.gather(club.bot.db, club.two.id))["games"]
    assert [roster["name"] for roster in copy["rosters"]] == ["Hidden Hand"]

    assert "Only the two players" in whispered(await club.press(club.guest, "Rematch"))
    await club.press(club.two, "Rematch")
    assert club.pings()[-1] == [club.one.id]
    assert "No offer" in whispered(await club.press(club.two, "Agree"))
    await club.press(club.one, "Refuse")
    assert (await club.view()).game.id == first.game.id
    await club.press(club.two, "Rematch")
    await club.restart()
    offer = club.live()
    await club.press(club.one, "Agree")

    assert club.pings()[-1] == [club.two.id]
    again = await club.view()
    same = {"scenario", "mode", "options", "status"}
    assert again.game.id != first.game.id and again.game.seeds != first.game.seeds
    assert again.game.model_dump(include=same) == first.game.model_dump(include=same)
    assert (again.game.players, again.game.referee.id) == (first.game.players, club.two.id)
    assert again.game.seats[1].roster_name == "Hidden Hand"
    assert len({body for (body,) in sql(club.path, "SELECT body FROM setups")}) == 1
    assert club.live().id > offer.id
    assert "another game" in whispered(await forge(club, club.one, club.channel, f"rematch|{first.game.id}"))


async def test_a_rematch_of_a_game_that_kept_only_its_rosters_names_waits_in_the_lobby(tug):
    await tug.concede(tug.two)
    sql(tug.path, "DELETE FROM setups")
    sql(tug.path, "UPDATE games SET record = json_set(record, '$.seats[1].roster_name', 'Lost Boys')")
    await tug.press(tug.one, "Rematch")
    await tug.press(tug.two, "Rematch")
    assert "with Reds" in tug.shown() and "Lost Boys, is not saved here" in tug.shown()
    await tug.press(tug.two, "Start")
    assert (await tug.view()).position


async def test_there_is_no_rematch_with_someone_who_has_been_forgotten(tug):
    await tug.concede(tug.two)
    await tug.press(tug.one, "Rematch")
    await forget(tug, tug.one)
    assert "nobody to play" in whispered(await tug.press(tug.two, "Agree"))
    assert traces(tug.path, tug.one) == [] and sql(tug.path, "SELECT * FROM setups") == []


async def test_a_record_keeps_people_the_bot_and_imports_apart(tug, tug_of_war, monkeypatch):
    async def record(member):
        return whispered(await tug.slash(tug.guest, "record", user=member))

    assert "No result yet" in await record(tug.one)
    await tug.concede(tug.one)
    assert "0 won, 0 drawn, 1 lost" in await record(tug.one)
    for member in (tug.one, tug.two):
        await tug.slash(member, "undo")
    await tug.concede(tug.two)
    [file] = answers(await tug.slash(tug.one, "game export"))[-1].attachments
    await tug.slash(tug.one, "game import", file=(file.filename, await file.read()))
    for ending in ("game draw", "game abandon"):
        await tug.begin(tug_of_war)
        for member in (tug.one, tug.two):
            await tug.slash(member, ending)
    await tug.press(tug.one, "Play the bot at Tug", on=await tug.slash(tug.one, "help"))
    await tug.concede(tug.one)
    await tug.press(tug.one, "Rematch")  # the bot needs no asking
    await tug.concede(tug.one)

    expected = [
        *("Against people", "Tug of War: 1 won, 1 drawn, 0 lost"),
        *("Against the bot", "Tug of War: 0 won, 0 drawn, 2 lost"),
        *("Imported games", "Tug of War: 1 won, 0 drawn, 0 lost"),
    ]
    assert (await record(tug.one)).splitlines()[1:] == expected
    monkeypatch.setattr(player_records, "_read_result", None)  # no snapshot is read twice
    assert (await record(tug.one)).splitlines()[1:] == expected

    elsewhere = tug.env.create_guild("Elsewhere")
    abroad, channel = elsewhere.add_member(tug.one.user), elsewhere.create_text_channel("general")
    assert "No result yet" in said(await tug.slash(abroad, "record", channel))
    await forget(tug, tug.one)
    assert "No result yet" in await record(tug.one)
    assert "0 won, 1 drawn, 1 lost" in await record(tug.two)


@pytest.mark.parametrize(("loser", "kept"), [("guest", "0 won, 0 drawn, 1 lost"), ("two", "No result yet")])
async def test_handing_a_side_on_escapes_no_loss_and_earns_no_win(tug, loser, kept):
    await tug.slash(tug.one, "game clock", hours=1)
    await tug.press(tug.two, "Agree")
    await tug.env.advance_time(3601)
    await tug.slash(tug.one, "referee replace", user=tug.guest)
    await tug.concede(getattr(tug, loser))
    assert kept in whispered(await tug.slash(tug.one, "record"))
