from bot.demo.screen import controls_of, text_of
from bot.store.records import GameStatus
from tests import tug_of_war as scenario
from tests.harness import control, pull, said, whispered


async def test_a_third_scenario_plays_to_its_winner_through_a_restart(tug):
    for turn in range(3):
        await pull(tug, tug.one, "A1", 6)
        if turn < 2:
            await tug.restart()
            await pull(tug, tug.two, "B2", 3)
    view = await tug.view()
    assert (view.game.status, view.state.result.winner) == (GameStatus.FINISHED, 0)
    assert "Reds win" in tug.shown()
    assert tug.pings() == [[tug.two.id], [tug.one.id]] * 2 + [[tug.two.id]]


async def test_orders_within_a_turn_edit_one_message(tug):
    live, count = tug.live(), len(tug.public())
    await tug.press(tug.one, "A2")
    await tug.one.submit_modal(await tug.press(tug.one, "Shout"), {"words": "Heave"})
    await tug.press(tug.one, "Pull")
    assert (tug.live().id, len(tug.public())) == (live.id, count)
    assert "A2 braced." in tug.shown() and "Someone shouts: Heave" in tug.shown()
    await tug.press(tug.one, "Back")
    await tug.press(tug.one, "Rest")
    assert tug.transcript().count("Someone shouts: Heave") == 1
    assert [m.id for m in tug.public() if any(c.kind == "o" for c in controls_of(m))] == [tug.live().id]


async def test_the_board_has_alt_text(tug):
    [picture] = tug.live().attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert picture.description == "The rope is at 0."


async def test_only_the_player_to_act_may_press(tug):
    assert "Player One's decision" in whispered(await tug.press(tug.two, "Rest"))
    assert "not your game" in whispered(await tug.press(tug.guest, "Pull"))
    assert (await tug.view()).state.turn == 0


async def test_a_form_opened_before_the_game_moved_is_stale(tug):
    form = await tug.press(tug.one, "Shout")
    await tug.press(tug.one, "A1")
    assert "moved on" in whispered(await tug.one.submit_modal(form, {"words": "Late"}))
    assert (await tug.view()).state.shouts == []


async def test_a_spectator_sees_the_board_privately_and_can_read_cards(tug):
    result = await tug.slash(tug.guest, "board")
    assert "The rope is at 0" in whispered(result) and result.response.attachments
    cards = await tug.press(tug.guest, "Cards", on=result)
    assert "Pulls on a 4+" in whispered(await tug.slash(tug.guest, "card", piece="b2"))
    assert cards.acknowledged
    assert "Nearest: " in whispered(await tug.slash(tug.guest, "card", piece="Zed"))


async def test_board_brings_the_controls_to_the_foot_of_the_channel(tug):
    await tug.slash(tug.guest, "roll", dice="d6")
    result = await tug.slash(tug.two, "board")
    assert tug.live().id == result.response.id == tug.public()[-1].id
    assert tug.pings() == []


async def test_users_text_stays_text(tug):
    await tug.one.submit_modal(await tug.press(tug.one, "Shout"), {"words": "@everyone **loud** <@1>"})
    description = text_of(tug.live())
    assert "@everyone" not in description and "**loud**" not in description and "<@1>" not in description
    assert "@everyone **loud** <@1>" in tug.shown()


async def test_a_crowd_fits_and_every_piece_can_be_reached(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    await club.slash(club.one, "game join", roster="Mob")
    await club.slash(club.two, "game join")
    await club.slash(club.one, "game start")
    await club.press(club.one, "Pull")
    await club.press(club.one, "More")
    club.script(4)
    await club.press(club.one, "A120")
    assert "A120 Puller 120 pulls: 4" in club.shown()
    assert len(await club.suggest(club.one, "card", "piece")) == 25


async def test_a_risky_move_is_confirmed_first_and_made_once(tug):
    warning = await tug.slash(tug.one, "place", piece="A1", where="the cliff")
    assert "long way down" in whispered(warning)
    assert (await tug.view()).state.shouts == []
    confirm = control(warning.response.message, "Do it anyway")
    first, second = await tug.together(lambda: confirm.use(tug.one), lambda: confirm.use(tug.one))
    assert "already been applied" in said(first) + said(second)
    assert (await tug.view()).state.shouts == ["A1 is at the cliff"]


async def test_an_unexpected_error_rolls_back_is_logged_and_is_answered(tug, errors, monkeypatch):
    def broken(self, state, play):
        raise RuntimeError("frayed")

    monkeypatch.setattr(scenario.TugRules, "_pass", broken)
    before = (await tug.view()).game
    assert "went wrong" in whispered(await tug.press(tug.one, "Rest"))
    assert (await tug.view()).game == before
    assert "frayed" in errors.pop()


async def test_the_log_is_paged(tug):
    for _ in range(10):
        await tug.press(tug.one, "Rest")
        await tug.press(tug.two, "Rest")
    newest = await tug.slash(tug.guest, "game log")
    assert "opened a game" not in whispered(newest) and "Blues rest" in whispered(newest)
    await tug.press(tug.guest, "First", on=newest)
    assert "opened a game" in whispered(newest)


async def test_a_name_that_two_pieces_share_is_never_guessed(tug):
    refusal = whispered(await tug.slash(tug.one, "place", piece="Anchor", where="the mud"))
    assert "more than one piece: A1 Anchor, B1 Anchor" in refusal
    assert (await tug.view()).state.shouts == []
