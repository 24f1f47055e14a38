"""A battle's way from its pairing into the standings, on Tug of War, and all that can go wrong on it."""

import sqlite3

import pytest

from bot.campaign.records import BattleStage
from bot.service.campaigns import games as battle_games
from bot.store import campaigns
from bot.store.database import StorageFault
from tests.campaign.league import League
from tests.harness import answers, said, whispered


@pytest.fixture
async def league(club, tug_of_war):
    return await League.of(club, tug_of_war, mode="board", roster="Reds")


@pytest.fixture
async def thread(league):
    """Battle 1 is under way, with the Rats to pull, and one good pull wins it."""
    await league.order("correct", fact="steps to win", value="1")
    await league.order("pair")
    return await league.start(1, "Rats")


async def test_a_doubled_pairing_opens_one_thread_and_pings_each_player_once(club, league):
    message = league.offering("Pair round 1")
    results = await league.press_twice(league.organiser, "Pair round 1", message)
    assert sum("paired already" in said(result) for result in results) == 1
    assert [thread.name for thread in club.channel.threads] == ["Battle 1: Rats v Vipers (Sump War)"]
    assert club.pings() == [[club.one.id, club.two.id]]
    assert f"<#{league.thread(1).id}>" in club.public()[-1].content
    await club.restart()
    assert len(club.channel.threads) == len(club.pings()) == 1


async def test_the_last_order_pressed_twice_then_undone_then_restarted_counts_once(club, league, thread):
    await club.press(club.one, "Pull", channel=thread)
    message = club.live(thread)
    club.script(6, 6)
    await league.press_twice(club.one, "A1", message)
    assert "entered in its campaign" in whispered(await club.slash(league.organiser, "undo", channel=thread))
    await club.restart()
    await club.slash(club.one, "board", channel=thread)
    assert await league.points() == {"Rats": 3, "Vipers": 0}
    told = club.transcript(thread)
    assert told.count("After the battle") == 1
    assert told.index("The game is over") < told.index("After the battle")


async def test_an_imported_copy_changes_nothing(club, league, thread):
    [file] = answers(await club.slash(club.one, "game export", channel=thread))[-1].attachments
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.slash(club.one, "game import", channel=elsewhere, file=(file.filename, await file.read()))
    await club.slash(club.two, "game join", channel=elsewhere)
    await league.concede(elsewhere, "Vipers")
    assert (await club.view(elsewhere)).state.result.winner == 0
    assert (await league.campaign()).battles[0].stage is BattleStage.FIGHTING
    await league.concede(thread, "Rats")
    assert await league.points() == {"Rats": 0, "Vipers": 3}


async def test_a_battle_that_cannot_be_entered_does_not_end(club, league, thread, monkeypatch):
    async def full(tx, change):
        raise StorageFault("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(campaigns, "write", full)
        assert "disk is full" in whispered(await league.concede(thread, "Rats"))
    assert (await club.view(thread)).game.is_open
    await league.concede(thread, "Rats")
    assert await league.points() == {"Rats": 0, "Vipers": 3}


async def test_a_crash_between_the_thread_and_its_game_leaves_one_of_each(club, league, wire, monkeypatch):
    async def crash(*arguments, **options):
        raise StorageFault("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(battle_games, "open_game", crash)
        assert "That is saved" in said(await league.order("pair"))
    assert len(club.channel.threads) == 1 and not club.pings()
    await wire.down_for(1)
    assert len(club.channel.threads) == 1
    assert club.pings() == [[club.one.id, club.two.id]]
    assert club.transcript().count("pairs round 1") == 1
    await league.start(1, "Vipers")


async def test_an_announcement_whose_answer_was_lost_is_not_repeated(club, league, wire):
    wire.answers_to_lose = 1
    await league.order(
        "correct", gang="Rats", fact="extra points", value="+2", channel=club.guild.create_text_channel("x")
    )
    await club.env.advance_time(60)
    assert club.transcript().count("extra points: 0 → 2") == 1
    assert await campaigns.owed(club.bot.db) == []


async def test_threads_that_discord_refused_are_opened_later(club, league, wire):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=503, times=1)
    assert "keep trying" in said(await league.order("pair"))
    await club.env.advance_time(60)
    await league.start(1, "Rats")


async def test_nothing_is_paired_where_no_thread_can_be_opened(club, league, wire):
    wire.deny(club.channel, "create_public_threads")
    await wire.settle()
    assert "/campaign move" in whispered(await league.order("pair"))
    elsewhere = club.guild.create_text_channel("elsewhere")
    await league.order("move", channel=elsewhere)
    await league.order("pair")
    assert (len(elsewhere.threads), (await league.campaign()).round) == (1, 1)


async def test_a_deleted_thread_is_replaced_and_the_game_goes_on(club, league, thread, wire):
    await club.bot.get_channel(thread.id).delete()
    await wire.settle()
    stranger = club.simulation.member("Stranger")
    assert "players or the organiser" in whispered(await league.press(stranger, "Open a thread"))
    for _ in range(2):
        await league.press(club.two, "Open a thread")
    await league.concede(league.thread(1), "Rats")
    assert "After the battle" in club.transcript(league.thread(1))
    assert await league.points() == {"Rats": 0, "Vipers": 3}


async def test_an_abandoned_battle_has_no_result_and_can_be_replayed_once(club, league, thread):
    for member in (club.one, club.two):
        await club.slash(member, "game abandon", channel=thread)
    assert await league.points() == {"Rats": 0, "Vipers": 0}
    assert "Only the organiser" in whispered(await league.press(club.one, "Play it again", thread))
    await league.press(league.organiser, "Play it again", thread)
    assert "cannot be replayed" in whispered(await league.press(league.organiser, "Play it again", thread))
    await league.concede(await league.start(2, "Rats"), "Vipers")
    assert await league.points() == {"Rats": 3, "Vipers": 0}


@pytest.mark.parametrize(
    ("command", "options", "points"),
    [
        ("cancel", {"battle": "1"}, 0),
        ("record", {"gang": "Vipers", "result": "drew", "opponent": "Rats"}, 1),
    ],
)
async def test_a_battle_that_the_organiser_settles_has_its_game_closed(
    club, league, thread, command, options, points
):
    await league.order(command, **options)
    assert "is over" in whispered(await club.slash(club.one, "game concede", channel=thread))
    assert await league.points() == {"Rats": points, "Vipers": points}


async def test_a_stand_in_s_result_is_the_roster_s(club, league, thread):
    friend = club.simulation.member("Friend")
    await club.slash(league.organiser, "referee replace", channel=thread, user=friend)
    await club.concede(friend, channel=thread)
    assert await league.points() == {"Rats": 0, "Vipers": 3}
    assert (await league.campaign()).entrants[0].user == club.one.id


async def test_a_roster_and_the_campaign_change_hands_with_their_battles(club, league, thread):
    heir, deputy = club.simulation.member("Heir"), club.simulation.member("Deputy")
    assert "Only the organiser" in whispered(await club.slash(club.one, "campaign transfer", to=club.one))
    await league.order("transfer", to=heir, gang="Vipers")
    await club.slash(club.moderator(), "campaign transfer", to=deputy)
    game = (await club.view(thread)).game
    assert (game.players, game.referee.id) == ([club.one.id, heir.id], deputy.id)
    assert "Only the organiser" in whispered(await league.order("cancel", battle="1"))


async def test_a_challenge_opens_a_thread_once_it_is_accepted(club, league):
    await club.slash(club.one, "campaign challenge", opponent="Player Two")
    assert club.pings() == [[club.two.id]] and not club.channel.threads
    assert "for Player Two" in whispered(await league.press(club.one, "Accept"))
    await league.press(club.two, "Accept")
    assert "two battles at once" in whispered(
        await club.slash(club.two, "campaign challenge", opponent="Rats")
    )
    await league.concede(await league.start(1, "Rats"), "Rats")
    assert await league.points() == {"Rats": 0, "Vipers": 3}


async def test_a_forgotten_player_leaves_no_trace_and_the_results_stand(club, league, thread):
    await league.concede(thread, "Rats")
    await league.order("pair")
    [held] = await campaigns.about_user(club.bot.db, club.two.id)
    assert (held["name"], held["entry"]["name"], held["organiser"]) == ("Player Two", "Vipers", False)
    page = await club.slash(club.two, "privacy")
    for _ in range(2):
        await club.press(club.two, "Delete", on=page)
    connection = sqlite3.connect(club.path)
    stored = "\n".join(line for line in connection.iterdump() if line.startswith('INSERT INTO "campaign'))
    connection.close()
    assert "Player One" in stored and "Player Two" not in stored and str(club.two.id) not in stored
    assert await league.points() == {"Rats": 3, "Vipers": 3}  # round 2 has become a bye
    assert not (await club.view(league.thread(2))).game.is_open


async def test_a_thread_whose_name_is_blocked_gets_a_plain_one(club, league):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=400, code=200001, times=1)
    await league.order("pair")
    [thread] = club.channel.threads
    assert thread.name == "Battle 1"
    refused = await club.slash(club.one, "game option", channel=thread, name="goal", value="1")
    assert "The organiser sets" in whispered(refused)


async def test_a_barred_announcement_is_posted_once_the_barring_role_is_deleted(club, league, wire):
    role = club.guild.create_role("Muted")
    wire.fail_posts(403, 50013)
    await league.order("pair", channel=club.new_channel())
    assert club.pings() == [[club.one.id, club.two.id]] and "Round 1" not in club.transcript()
    await club.bot.get_guild(club.guild.id).get_role(role.id).delete()
    await wire.settle()
    assert "Round 1" in club.transcript()
