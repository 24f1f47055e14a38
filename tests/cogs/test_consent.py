"""Undo, the End phase, corrections and endings: whose word each needs."""

import pytest

from bot.store.records import GameStatus
from tests.harness import pull, whispered


@pytest.fixture
async def table(club, tug_of_war):
    await club.begin(tug_of_war, "table")
    return club


@pytest.fixture
async def refereed(club, tug_of_war):
    await club.begin(tug_of_war, referee=club.guest)
    return club


async def test_an_order_with_no_dice_is_taken_back_freely(tug):
    await tug.press(tug.one, "A1")
    await tug.press(tug.one, "Undo")
    assert (await tug.view()).state.braced == []
    assert "takes back the last order" in tug.transcript()


async def test_the_opponents_order_is_not_taken_back_freely(tug):
    await tug.press(tug.one, "A1")
    await tug.slash(tug.two, "undo")
    assert (await tug.view()).state.braced == ["A1"]


async def test_after_a_roll_undo_needs_consent_and_the_roll_stays_in_the_log(tug):
    await pull(tug, tug.one, "A1", 6)
    await tug.slash(tug.one, "undo")
    assert (await tug.view()).state.rope == 1
    assert "someone else" in whispered(await tug.press(tug.one, "Agree"))
    await tug.press(tug.two, "Agree")
    view = await tug.view()
    assert (view.state.rope, view.game.waiting) == (0, 0)
    assert [entry.event.dice for entry in await tug.log() if entry.undone] == [(6,)]


async def test_a_refused_undo_changes_nothing(tug):
    await pull(tug, tug.one, "A1", 6)
    await tug.slash(tug.one, "undo")
    await tug.press(tug.two, "Refuse")
    view = await tug.view()
    assert (view.state.rope, view.game.request) == (1, None)


async def test_a_referee_who_is_not_playing_needs_no_consent(refereed):
    await pull(refereed, refereed.one, "A1", 6)
    await refereed.slash(refereed.guest, "undo")
    await refereed.slash(refereed.guest, "referee correct", subject="rope", fact="position", value="-2")
    assert (await refereed.view()).state.rope == -2
    assert "Rope, position: 0 → -2" in refereed.transcript()


async def test_undoing_the_last_order_of_a_game_commits_to_a_new_seed(tug):
    await tug.concede(tug.one)
    await tug.slash(tug.one, "undo")
    assert "an undo of the last order. It ended the game." in tug.transcript()
    await tug.press(tug.two, "Agree")
    game = (await tug.view()).game
    assert game.status is GameStatus.RUNNING
    assert [seed.published for seed in game.seeds] == [True, False]


async def test_a_playing_referees_correction_needs_the_opponent(tug):
    correction = {"subject": "Rope", "fact": "position", "value": "2"}
    assert "Only the referee" in whispered(await tug.slash(tug.two, "referee correct", **correction))
    assert "from -2 to 2" in whispered(
        await tug.slash(tug.one, "referee correct", **correction | {"value": "9"})
    )
    await tug.slash(tug.one, "referee correct", **correction)
    assert (await tug.view()).state.rope == 0
    await tug.restart()
    await tug.press(tug.two, "Agree")
    assert (await tug.view()).state.rope == 2


async def test_the_end_phase_waits_for_the_opponent(table):
    await table.slash(table.one, "endphase")
    assert (await table.view()).state.round == 1
    assert table.pings() == [[table.two.id]]
    assert "already asked" in whispered(await table.slash(table.one, "endphase"))
    await table.slash(table.two, "endphase")
    assert (await table.view()).state.round == 2


async def test_a_request_for_the_end_phase_lapses_when_a_piece_moves(table):
    await table.slash(table.one, "endphase")
    await table.slash(table.one, "place", piece="A1", where="the mud")
    assert (await table.view()).game.request is None
    assert "lapses" in table.transcript()


async def test_done_hands_over_with_one_ping(table):
    await table.slash(table.one, "done")
    assert "already handed over" in whispered(await table.slash(table.one, "done"))
    await table.press(table.two, "Hand over")
    assert table.pings() == [[table.two.id], [table.one.id]]


@pytest.mark.parametrize(
    ("command", "status"), [("game draw", GameStatus.FINISHED), ("game abandon", GameStatus.ABANDONED)]
)
async def test_a_draw_or_abandoning_takes_both_players(tug, command, status):
    await tug.slash(tug.one, command)
    whispered(await tug.slash(tug.guest, command))
    assert (await tug.view()).game.status is GameStatus.RUNNING
    await tug.slash(tug.two, command)
    assert (await tug.view()).game.status is status


async def test_a_moderator_hands_the_referees_seat_on(tug):
    assert "moderator" in whispered(await tug.slash(tug.one, "referee appoint", user=tug.guest))
    await tug.slash(tug.moderator(), "referee appoint", user=tug.guest)
    assert (await tug.view()).game.referee.id == tug.guest.id


async def test_a_playing_referee_acts_against_the_absent_only_after_the_clock(tug):
    await tug.press(tug.one, "Rest")
    await tug.slash(tug.one, "game clock", hours=2)
    await tug.press(tug.two, "Agree")
    assert "turn clock" in whispered(await tug.slash(tug.one, "referee pass"))
    await tug.env.advance_time(2 * 3600 + 1)
    await tug.slash(tug.one, "referee pass")
    assert (await tug.view()).state.round == 2


async def test_a_neutral_referee_replaces_and_forfeits(refereed):
    substitute = refereed.simulation.member("Substitute")
    await refereed.slash(refereed.guest, "referee replace", user=substitute)
    assert "not your game" in whispered(await refereed.press(refereed.one, "Rest"))
    await refereed.press(substitute, "Rest")
    await refereed.slash(refereed.guest, "referee forfeit")
    assert (await refereed.view()).state.result.winner == 0


async def test_the_bot_stands_in_only_with_consent_and_gives_the_side_back(tug):
    assert "only at their word" in whispered(await tug.slash(tug.two, "game bot", side="A"))
    tug.script(1)
    await tug.slash(tug.one, "game bot")
    assert (await tug.view()).game.waiting == 1
    await tug.slash(tug.one, "game back")
    await tug.press(tug.two, "Rest")
    assert (await tug.view()).game.waiting == 0


async def test_a_player_who_is_kept_waiting_must_name_their_own_side_to_give_it_to_the_bot(tug):
    assert "/game bot side:B" in whispered(await tug.slash(tug.two, "game bot"))
    assert [seat.bot for seat in (await tug.view()).game.seats] == [None, None]
    await tug.slash(tug.two, "game bot", side="B")
    assert [seat.bot for seat in (await tug.view()).game.seats] == [None, "normal"]
