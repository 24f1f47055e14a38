"""The message at a handover: its layout, what is a press away, the long form and the hints."""

import discord
import pytest

from bot.demo.screen import text_of
from bot.present.hints import hints
from bot.present.panels import Item
from bot.store import people
from bot.ui import forms
from bot.ui.message import option, select
from bot.ui.posting.reports import log_page
from tests.faults.populate import forget
from tests.harness import answers, control, pull, whispered


async def deployed(club, channel=None):
    await club.begin("toll-bridge", channel=channel)
    for _ in range(2):
        await club.press(await club.to_play(channel), "Deploy", channel=channel)


def hint_shown(club, channel=None):
    return next((key for key, hint in hints().items() if hint.text in club.shown(channel)), None)


async def test_a_handover_is_the_story_the_picture_and_what_to_do_with_the_rest_a_press_away(club):
    await deployed(club)
    story, picture, step, *rows = club.live().components
    assert "have Priority" in story.content and "to play" in step.content
    assert isinstance(picture, discord.MediaGalleryComponent) and picture.items[0].description
    assert all(isinstance(row, discord.ActionRow) for row in rows)
    names = [fighter.name for fighter in (await club.view()).state.fighters]
    behind, dice = await club.whole_board(), whispered(await club.press(club.guest, "Dice"))
    for words, page in [*((name, behind) for name in names), ("To win", behind), ("N-priority", dice)]:
        assert words in page and words not in club.shown()


async def test_the_whole_boards_buttons_open_pages_of_their_own(tug):
    page = await tug.press(tug.guest, "Whole board")
    assert answers(page)[0].attachments
    assert "Board mode" in whispered(await tug.press(tug.guest, "Help", on=page))


async def test_the_aim_comes_forward_at_the_start_and_in_a_round_that_can_decide_it(club):
    await club.begin("toll-bridge", "table")
    shown = []
    for _ in range(3):
        shown.append("alone on the bridge to win" in club.shown())
        await club.slash(club.one, "endphase")
        assert "North bank: A1" in club.shown()  # whoever must agree sees the positions
        await club.press(club.two, "Agree")
    assert shown == [False, False, True]
    await club.begin("sewer-fight", channel=(other := club.new_channel()))
    assert "To win" in club.shown(other)


async def test_a_message_from_the_first_release_is_still_edited_and_retired(tug):
    stored = tug.env.backend.get_message(tug.channel.id, tug.live().id)
    stored.flags, stored.content, stored.embeds = 0, "Your turn.", [{"description": "As it was."}]
    stored.components = [row for row in stored.components if "components" in row]
    await pull(tug, tug.one, "A1", 5)
    assert "As it was" not in tug.transcript() and "Player Two to play" in tug.shown()


async def test_the_long_form_is_one_players_own_and_lasts_into_their_next_game(club):
    await deployed(club)
    reader = await club.to_play()
    await club.press(reader, "Use the long form", on=await club.press(reader, "Whole board"))
    assert "`N-priority`" in club.shown() and "bank: A1" in club.shown()
    await club.restart()
    await club.begin("toll-bridge", channel=(other := club.new_channel()))
    for _ in range(2):
        member = await club.to_play(other)
        assert ("`TB-4`" in club.shown(other)) == (member is reader)
        await club.press(member, "Deploy", channel=other)
    await club.slash(reader, "messages", form="short")
    assert "N-priority" not in club.shown()


async def test_each_idea_is_taught_once_to_each_person_in_any_of_their_games(club):
    other = club.new_channel()
    await club.begin("toll-bridge", channel=other)
    await club.begin("toll-bridge")
    seen = []
    for _ in range(2):
        for channel in (other, club.channel):
            member = await club.to_play(channel)
            seen.append((member.id, hint_shown(club, channel)))
            await club.press(member, "Deploy", channel=channel)
    taught = [each for each in seen if each[1]]
    assert sorted(taught) == [(club.one.id, "whole-board"), (club.two.id, "whole-board")]
    assert hint_shown(club, other) == "activations"
    await club.press(await club.to_play(other), "1 ", channel=other)
    assert hint_shown(club, other) == "actions"


async def test_an_order_with_nothing_to_teach_reads_no_settings(tug, monkeypatch):
    monkeypatch.setattr(people, "reading_of", None)
    await pull(tug, tug.one, "A1", 5)
    assert "Player Two to play" in tug.shown()


async def test_privacy_gives_and_deletes_the_hints_and_the_form(club):
    await deployed(club)
    await club.slash(club.one, "messages", form="long")
    [row] = (await people.own_rows(club.bot.db, club.one.id))["reading_settings"]
    assert row["long_form"] and "whole-board" in row["taught"]
    await forget(club, club.one)
    assert not (await people.own_rows(club.bot.db, club.one.id))["reading_settings"]
    assert (await club.view()).game.seats[0].reading is None


async def test_dice_opens_on_the_newest_events_and_can_go_back(tug):
    await pull(tug, tug.one, "A1", 5)
    for _ in range(20):
        await tug.slash(tug.two, "roll", dice="d6")
        await tug.env.advance_time(1)
    await pull(tug, tug.two, "B1", 2)
    page = await tug.press(tug.guest, "Dice")
    assert "B1 Anchor pulls: 2" in whispered(page)
    assert "rolled" in whispered(await tug.press(tug.guest, "Earlier", on=page))


async def test_a_request_names_who_must_answer_in_plain_words(tug):
    await tug.slash(tug.one, "game draw")
    assert "Waiting for Player Two to agree" in tug.shown()


async def test_conceding_waits_for_a_confirmation(tug):
    asked = await tug.slash(tug.one, "game concede")
    assert "Player Two wins" in whispered(asked) and (await tug.view()).game.is_open
    await control(answers(asked)[0], "Concede").use(tug.one)
    assert (await tug.view()).state.result.winner == 1
    assert "The game is over" in text_of(tug.live())


def test_no_menu_has_two_lines_with_the_same_words():
    long = "x" * 120
    lines = [("Move", "near"), ("Move", "far"), ("Move", "near"), (long + "a", ""), (long + "b", "")]
    [menu] = select("Pick", "id", [option(str(n), *words) for n, words in enumerate(lines)])
    in_a_form = forms.options(Item(str(n), *words) for n, words in enumerate(lines))
    for options in (menu.options, in_a_form):
        assert [line.label for line in options[:3]] == ["Move", "Move", "Move (2)"]
        assert options[3].label != options[4].label and len(options[4].label) <= 100


@pytest.mark.parametrize("mode", ["board", "table"])
@pytest.mark.parametrize("form", ["short", "long"])
async def test_a_casual_ending_has_campaign_rewards_only_in_the_long_form(club, mode, form):
    await club.slash(club.one, "messages", form=form)
    await club.begin("toll-bridge", mode)
    await club.concede(club.two)
    assert "win" in club.shown()
    for words in ("Domebound", "doc visit", "Reputation", "TB-"):
        assert (words in club.shown()) == (form == "long"), words
    assert "Domebound" in " ".join(entry.event.text for entry in await club.log())


def test_a_page_of_the_log_says_how_many_lines_come_before_and_after_it():
    assert [log_page(1, [], 24, 61, start).embeds[0].footer.text for start in (24, 39, 46)] == [
        "Lines 24 to 38 · 22 later",
        "Lines 39 to 53 · 15 earlier · 7 later",
        "Lines 46 to 60 · 22 earlier",
    ]
