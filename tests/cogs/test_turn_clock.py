import pytest

from tests.harness import answers, control, controls_of, whispered
from tests.misbehaving import DAY, HOUR


async def agree_clock(club, hours=12):
    for member in (club.one, club.two):
        await club.slash(member, "game clock", hours=hours)


@pytest.fixture
async def timed(wire, club, tug_of_war):
    """`guest` referees, and `one` has 12 hours to play."""
    await club.begin(tug_of_war, referee=club.guest)
    await agree_clock(club)
    return club


def notices(wire):
    return [sent for sent in wire.sent if "ran out" in sent.text]


def notice(club):
    return [m for m in club.public() if m.embeds and m.embeds[0].title == "The turn clock has run out"][-1]


async def run_out(club):
    await club.env.advance_time(12 * HOUR)
    return notice(club)


async def test_the_referee_is_told_once_and_nothing_else_happens(wire, timed):
    await timed.env.advance_time(12 * HOUR - 100)
    assert not notices(wire)
    await timed.env.advance_time(100)
    assert [sent.pings for sent in notices(wire)] == [[timed.guest.id]]
    await timed.slash(timed.two, "roll", dice="d6")
    await timed.restart()
    await timed.env.advance_time(400 * DAY)
    assert len(notices(wire)) == 1
    await timed.press(timed.one, "Rest")
    await run_out(timed)
    assert ["Player Two (side B)" in sent.text for sent in notices(wire)] == [False, True]


@pytest.mark.parametrize("how", ["play", "stop", "concede"])
async def test_nobody_is_told_of_a_clock_that_was_beaten_or_stopped(wire, timed, how):
    await timed.env.advance_time(11 * HOUR)
    if how == "play":
        await timed.press(timed.one, "Rest")
    else:
        await (agree_clock(timed, 0) if how == "stop" else timed.concede(timed.one))
    await timed.env.advance_time(11 * HOUR)
    assert not notices(wire)


async def test_the_notice_outlasts_downtime_and_errors(wire, timed):
    wire.fail_posts(500)
    await wire.down_for(13 * HOUR)
    wire.answers_to_lose = 1
    await timed.env.advance_time(HOUR)
    assert len(notices(wire)) == 1


async def test_a_notice_that_is_overtaken_by_play_is_dropped(wire, timed):
    wire.fail_posts(500)
    await timed.env.advance_time(12 * HOUR)
    await timed.press(timed.one, "Rest")
    await timed.env.advance_time(HOUR)
    assert not notices(wire)


async def test_it_waits_for_the_end_of_the_referees_quiet_hours(wire, timed):
    await timed.slash(timed.guest, "reminders quiet", start="11:00", end="15:00", timezone="UTC")
    await timed.env.advance_time(DAY)
    assert [sent.at.hour for sent in notices(wire)] == [15]


async def test_a_holiday_does_not_stop_the_clock_and_both_are_told_so(wire, timed):
    assert "does not stop" in whispered(await timed.slash(timed.one, "reminders holiday", days=7))
    await run_out(timed)
    assert "on holiday until" in notices(wire)[0].text


async def test_passing(wire, timed):
    message = await run_out(timed)
    assert "Only the referee" in whispered(await timed.press(timed.two, "Pass", on=message))
    await timed.press(timed.guest, "Pass", on=message)
    assert wire.turns == [timed.two.id]
    assert not controls_of(notice(timed))


async def test_a_forfeit_is_confirmed_first(timed):
    asked = await timed.press(timed.guest, "Forfeit", on=await run_out(timed))
    assert "Player One loses" in whispered(asked)
    assert (await timed.view()).game.is_open
    await timed.press(timed.guest, "Yes", on=asked)
    assert (await timed.view()).state.result.winner == 1


async def test_replacing(wire, timed):
    newcomer = timed.guild.add_member(timed.env.create_user("newcomer"), nick="The Kid")
    robot = timed.guild.add_member(timed.env.create_user("robot", bot=True))
    [menu] = answers(await timed.press(timed.guest, "Replace", on=await run_out(timed)))
    assert "Pick a person" in whispered(await timed.guest.select(menu, [robot]))
    await timed.guest.select(menu, [newcomer])
    assert "The Kid to play" in timed.shown()
    await timed.env.advance_time(DAY)
    assert wire.turns == [newcomer.id] == wire.reminders[0].pings


async def test_an_absent_referees_opponent_is_told_too_and_may_seat_the_bot(wire, tug):
    await agree_clock(tug)
    message = await run_out(tug)
    assert notices(wire)[0].pings == [tug.one.id, tug.two.id]
    assert "not your game" in whispered(await tug.press(tug.guest, "Seat the bot", on=message))
    await tug.press(tug.two, "Seat the bot", on=message)
    assert "Player Two to play" in tug.shown()


async def test_a_new_referee_gets_the_buttons_too(wire, tug):
    await agree_clock(tug)
    await run_out(tug)
    await tug.slash(tug.moderator(), "referee appoint", user=tug.guest)
    assert notices(wire)[1].pings == [tug.guest.id]


@pytest.mark.parametrize("move", ["A1", "Rest"])
async def test_the_buttons_die_when_the_player_comes_back(timed, move):
    message = await run_out(timed)
    confirm = await timed.press(timed.guest, "Forfeit", on=message)
    await timed.press(timed.one, move)
    version = (await timed.view()).game.version
    for label, on in (("Pass", message), ("Replace", message), ("Seat", message), ("Yes", confirm)):
        assert "moved on" in whispered(await timed.press(timed.guest, label, on=on))
    assert (await timed.view()).game.version == version


async def test_in_table_mode_it_runs_from_a_handover(wire, club, tug_of_war):
    await club.begin(tug_of_war, "table", referee=club.guest)
    await agree_clock(club)
    await club.env.advance_time(3 * DAY)
    await club.slash(club.one, "done")
    first = await run_out(club)
    assert [c.label for c in controls_of(first)] == ["Pass their turn", "Replace them", "Forfeit"]
    await club.slash(club.two, "done")
    await run_out(club)
    assert "moved on" in whispered(await control(first, "Pass").use(club.guest))
    assert len(notices(wire)) == 2


@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
async def test_each_remedy_in_a_real_game(club, scenario):
    await club.begin(scenario, referee=club.guest)
    await agree_clock(club)
    for label in ("Pass", "Seat the bot"):
        absent = await club.to_play()
        await club.press(club.guest, label, on=await run_out(club))
        assert await club.to_play() is not absent
    loser = (await club.view()).game.waiting
    await club.press(club.guest, "Yes", on=await club.press(club.guest, "Forfeit", on=await run_out(club)))
    assert (await club.view()).state.result.winner == 1 - loser
