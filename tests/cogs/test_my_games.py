import re

import pytest

from tests.harness import answers, controls_of, whispered
from tests.misbehaving import DAY, HOUR


def listed(result):
    return [int(number) for number in re.findall(r"\(game (\d+)\)", whispered(result))]


def offered(result):
    return [control.label for control in controls_of(answers(result)[-1])]


@pytest.fixture
def spare(club):
    return club.guild.create_text_channel("spare")


async def resume(club, member, channel):
    return await club.press(member, "Game 1", on=await club.slash(member, "games", channel=channel))


async def test_those_waiting_for_you_come_first_with_links(tug, tug_of_war):
    assert "no games" in whispered(await tug.slash(tug.guest, "games"))
    channels = {number: tug.guild.create_text_channel(f"table-{number}") for number in (2, 3, 4, 5)}
    for channel in channels.values():
        await tug.begin(tug_of_war, channel=channel)
    for number in (4, 2):
        await tug.env.advance_time(HOUR)
        await tug.press(tug.one, "Rest", channel=channels[number])
    await tug.concede(tug.one, channel=channels[5])
    result = await tug.slash(tug.two, "games")
    assert listed(result) == [4, 2, 3, 1, 5]
    assert f"https://discord.com/channels/{tug.guild.id}/{channels[4].id}" in whispered(result)
    assert not offered(result)
    await tug.slash(tug.one, "game draw")
    assert listed(await tug.slash(tug.two, "games")) == [1, 4, 2, 3, 5]


async def test_it_shows_no_other_servers_games_nor_a_seat_that_was_given_away(club, tug_of_war):
    await club.begin(tug_of_war, referee=club.guest)
    guild = club.env.create_guild("Uphive")
    abroad = await club.slash(
        guild.add_member(club.one.user), "games", channel=guild.create_text_channel("spire")
    )
    assert "no games" in whispered(abroad)
    await club.slash(club.guest, "referee replace", user=club.simulation.member("Newcomer"))
    assert "no games" in whispered(await club.slash(club.one, "games"))
    assert "as referee" in whispered(await club.slash(club.guest, "games"))


async def test_a_long_list_has_pages_and_names_stay_text(club, tug_of_war):
    club.two = club.simulation.member("@everyone [x](y) " + "*" * 15)
    for number in range(10):
        await club.begin(tug_of_war, channel=club.guild.create_text_channel(f"table-{number}"))
        await club.env.advance_time(1)
    first = await club.slash(club.one, "games")
    assert listed(first) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "@everyone" not in answers(first)[0].embeds[0].description
    await club.press(club.one, "Next", on=first)
    assert listed(first) == [9, 10]


async def test_a_deleted_channels_game_is_kept_and_resumed_with_all_that_it_was_owed(wire, tug, spare):
    await tug.press(tug.one, "Pull")
    wire.fail_posts(500)
    tug.script(5)
    await tug.press(tug.one, "A1")
    wire.backend.delete_channel(tug.channel.id)
    await tug.env.advance_time(400 * DAY)
    await tug.restart()
    assert not wire.reminders and not tug.bot.courier.behind
    assert "was deleted" in whispered(await tug.slash(tug.two, "games", channel=spare))
    await resume(tug, tug.one, spare)
    assert tug.transcript(spare).count("pulls: 5") == 1
    assert len(spare.pinned_messages()) == 1
    await tug.env.advance_time(DAY)
    assert [(sent.channel, sent.pings) for sent in wire.reminders] == [(spare.id, [tug.two.id])]
    await tug.press(tug.two, "Rest", channel=spare)
    assert (await tug.view(spare)).game.waiting == 0


async def test_a_channel_deleted_while_the_bot_was_down(wire, tug, spare):
    await wire.down_for(HOUR, lambda: wire.backend.delete_channel(tug.channel.id))
    await resume(tug, tug.two, spare)
    assert "Player One to play" in tug.shown(spare)


async def test_a_deletion_first_met_in_posting(wire, tug):
    wire.fail_posts(404, 10003)
    assert "/games" in whispered(await tug.press(tug.one, "Rest"))
    assert (await tug.bot.games.load(1, None))[0].channel is None


@pytest.mark.parametrize("deleted", ["thread", "parent", "parent of an archived thread"])
async def test_a_deleted_thread(wire, club, tug_of_war, spare, deleted):
    thread = await wire.begin_in_thread(tug_of_war)
    wire.set_thread(thread, archived="archived" in deleted)
    wire.backend.delete_channel(thread.id if deleted == "thread" else club.channel.id)
    # Discord takes a parent's threads with it, and says nothing of them.
    wire.backend.channels.pop(thread.id, None)
    await wire.settle()
    assert ((await club.bot.games.load(1, None))[0].channel is None) == ("archived" not in deleted)
    await resume(club, club.two, spare)
    assert "Player One to play" in club.shown(spare)


async def test_an_archived_thread_is_no_reason_to_move(wire, club, tug_of_war):
    wire.set_thread(await wire.begin_in_thread(tug_of_war), archived=True)
    assert not offered(await club.slash(club.one, "games"))


async def test_a_barred_channel_is(wire, tug, spare):
    wire.deny(tug.channel, "send_messages")
    assert "another one" in whispered(await resume(tug, tug.one, tug.channel))
    await resume(tug, tug.one, spare)
    await tug.press(tug.one, "Rest", channel=spare)
    assert "Player Two to play" in tug.shown(spare)


async def test_and_so_is_a_locked_thread(wire, club, tug_of_war):
    thread = await wire.begin_in_thread(tug_of_war)
    wire.deny(club.channel, "manage_threads")
    wire.set_thread(thread, archived=True, locked=True)
    await resume(club, club.one, club.channel)
    assert "Player One to play" in club.shown()


async def test_a_game_is_moved_only_while_stranded_and_only_to_a_free_channel(wire, tug, tug_of_war, spare):
    wire.backend.delete_channel(tug.channel.id)
    taken = tug.guild.create_text_channel("taken")
    await tug.slash(tug.guest, "game new", channel=taken, scenario=tug_of_war)
    assert "already has a game" in whispered(await resume(tug, tug.one, taken))
    late = await tug.slash(tug.two, "games", channel=tug.guild.create_text_channel("late"))
    await resume(tug, tug.one, spare)
    assert "stays there" in whispered(await tug.press(tug.two, "Game 1", on=late))
    assert (await tug.view(spare)).game.id == 1


@pytest.mark.parametrize("error", [(404, 10003), (403, 50013), (400, 200000)])
async def test_a_result_that_its_channel_never_heard_can_still_be_seen(wire, tug, spare, error):
    await tug.slash(tug.one, "game draw")
    wire.fail_posts(*error, times=None)
    await tug.press(tug.two, "Agree")
    assert "It is a draw" in whispered(await resume(tug, tug.one, spare))


async def test_a_game_that_is_being_set_up_is_in_no_round(club):
    await club.begin("sewer-fight")
    assert "Setting up: your turn" in whispered(await club.slash(await club.to_play(), "games"))
