"""Plan my round, through the real bot."""

import json
import re
from functools import partial

import pytest

from bot.demo.screen import controls_of
from bot.record import trial
from bot.render.scene import Stroke
from bot.service import orders, workers
from bot.service.change import Caller
from bot.systems.necromunda.model.orders import Activate, Aim, Shoot
from tests.cogs.test_advance_orders import undo_by_consent
from tests.cogs.test_records import exported, imported, in_process  # noqa: F401
from tests.cogs.test_sewer_fight import use_armies
from tests.harness import answers, whispered
from tests.record.exports import verified
from tests.scenarios.toll_bridge.arena import Arena, at
from tests.systems.wh40k.pieces import card


@pytest.fixture
async def duel(club):
    """Two a side, in the open and in range. Side A is to choose, in round 1."""
    await club.begin("toll-bridge")
    arena = Arena([at(16, 8, "Lasgun"), at(20, 8, "Lasgun")], [at(16, 31, "Lasgun"), at(20, 31, "Lasgun")])

    async def set_up(change):
        change.state, change.game.waiting = arena.battle, 0
        change.moved(arena.legal)
        change.report()

    game = (await club.view()).game
    await club.bot.games.change(Caller(game.guild, game.channel, game.referee), game.id, set_up)
    await club.slash(club.one, "board")
    return club


def order_of(page):
    return re.findall(r"(?m)^\d+\) ([AB]\d)", whispered(page))


async def test_a_round_takes_each_player_two_presses_and_one_handover(duel):
    before = duel.transcript()
    page = await duel.press(duel.one, "Plan my round")
    assert sorted(order_of(page)) == ["A1", "A2"] and answers(page)[-1].attachments
    assert duel.transcript() == before
    await duel.restart()
    pings = len(duel.pings())
    duel.script(*[1] * 4)
    await duel.press(duel.one, "Accept all", on=page)
    assert duel.pings()[pings:] == [[duel.two.id]]
    theirs = await duel.press(duel.two, "Plan my round")
    assert sorted(order_of(theirs)) == ["B1", "B2"]
    await duel.press(duel.two, "Accept all", on=theirs)
    assert "Your plan for round 2" in whispered(theirs)
    assert len(duel.pings()) <= pings + 2


async def test_a_plan_is_a_short_line_for_each_fighter_until_it_is_read_in_full(duel):
    page = await duel.slash(duel.one, "plan")
    lines = re.findall(r"(?m)^\d+\) A\d.*", whispered(page))
    assert len(lines) == 2 and max(map(len, lines)) <= 34 and "stops the plan" not in whispered(page)
    await duel.press(duel.one, "Read it in full", on=page)
    assert "A1 Ganger: " in whispered(page) and "Anything else stops the plan" in whispered(page)


async def test_the_picture_goes_back_to_when_its_viewer_last_acted(duel):
    async def shots():
        view = await duel.view()
        scene = view.presenter.scene(view.state, view.started.orders, "")
        return [each.side for each in scene.shapes if getattr(each, "stroke", None) is Stroke.MISS]

    duel.script(*[1, 2] * 4, 6, 1)
    await duel.press(duel.one, "Accept all", on=await duel.slash(duel.one, "plan"))
    await duel.press(duel.two, "Accept all", on=await duel.slash(duel.two, "plan"))
    assert await shots() == [0, 1, 0, 1]
    await duel.press(duel.one, "A1")
    assert await shots() == [0, 1]


async def test_a_line_is_changed_reordered_and_dropped_before_anything_is_done(duel):
    page = await duel.slash(duel.two, "plan")
    first, second = order_of(page)
    for label in (second, "Act first"):
        await duel.press(duel.two, label, on=page)
    assert order_of(page) == [second, first]
    for label in (second, "Stay put", first, "Drop"):
        await duel.press(duel.two, label, on=page)
    assert order_of(page) == [second] and "stay put" in whispered(page)
    assert (await duel.view()).game.seats[1].queue == []
    await duel.press(duel.two, "Accept all", on=page)
    assert "I will carry it out" in whispered(page)
    assert "stay put" in whispered(await duel.slash(duel.two, "queue"))
    assert "stay put" not in whispered(await duel.slash(duel.one, "queue"))
    for label in ("A1", "End"):
        await duel.press(duel.one, label)
    view = await duel.view()
    assert not view.state.fighter(second).ready and view.state.fighter(second).at[1] == 31
    assert view.game.waiting == 0


async def test_a_page_that_the_game_has_left_behind_accepts_nothing(duel):
    page = await duel.slash(duel.two, "plan")
    await duel.press(duel.one, "A1")
    await duel.press(duel.two, "Accept all", on=page)
    assert "has changed since that page" in whispered(page) and order_of(page)
    assert (await duel.view()).game.seats[1].queue == []


async def test_a_proposal_knows_neither_the_dice_nor_the_other_plan(duel):
    proposed = whispered(await duel.slash(duel.one, "plan"))
    await duel.press(duel.two, "Accept all", on=await duel.slash(duel.two, "plan"))
    duel.script(1, 2, 3)
    page = await duel.slash(duel.one, "plan")
    await duel.press(duel.one, "Propose again", on=page)
    assert whispered(page) == proposed and len(duel.bot.games.script) == 3


async def test_a_stopped_plan_is_in_the_ping_and_its_reason_is_private(duel):
    page = await duel.slash(duel.two, "plan")
    first = order_of(page)[0]
    await duel.press(duel.two, "Accept all", on=page)
    await duel.slash(duel.one, "referee correct", subject=first, fact="status", value="Seriously Injured")
    await duel.press(duel.two, "Agree")
    for label in ("A1", "End"):
        await duel.press(duel.one, label)
    assert "Your plan has stopped" in duel.shown() and f"plan for {first}" not in duel.transcript()
    assert f"{first} Ganger is Seriously Injured" in whispered(await duel.press(duel.two, "Plan my round"))


async def test_an_undo_gives_both_players_their_plans_back(duel):
    await duel.press(duel.two, "Accept all", on=await duel.slash(duel.two, "plan"))
    page = await duel.slash(duel.one, "plan")
    seats = (await duel.view()).game.seats
    await duel.press(duel.one, "Accept all", on=page)
    assert "Both sides' queued orders go back" in await undo_by_consent(duel, duel.one, duel.two)
    game = (await duel.view()).game
    assert (game.round, game.seats[0].queue, game.seats[1].queue) == (1, seats[0].draft, seats[1].queue)


async def test_a_request_to_undo_is_told_once_and_in_the_games_words(duel):
    await duel.press(duel.one, "A1")
    duel.script(1, 2)
    await duel.press(duel.one, "B1")
    await duel.press(duel.one, "Undo")
    assert duel.shown().count("It takes back: A1 Ganger shoots at B1 Ganger but misses.") == 1


async def test_undo_goes_past_the_opponents_pick_to_the_shot(duel):
    game = (await duel.view()).game
    duel.script(1, 2)
    shot = Shoot(arm=(0, 0), target="B1")
    for side, order in ((0, Activate(fighter="A1")), (0, Aim()), (0, shot), (1, Activate(fighter="B1"))):
        caller = Caller(game.guild, game.channel, game.seats[side].player)
        await duel.bot.games.change(caller, game.id, partial(orders.give, order=order))
    await duel.slash(duel.one, "board")
    assert re.search(r"It takes back: A1 Ganger .*B1", await undo_by_consent(duel, duel.one, duel.two))
    assert (await duel.view()).state.acting.used == ["aim"]


async def test_a_sewer_turn_is_planned_in_two_presses(club, monkeypatch):
    use_armies(monkeypatch, [card(3, ["Bolter"]), card(2, ["Bolter"])], [card(10)])
    club.script(6, 1, 1)
    await club.begin("sewer-fight", obstacles="none", stations=3)
    assert "until both sides are set up" in whispered(await club.slash(club.one, "plan"))
    for member, label in ((club.one, "Go first"), (club.one, "Deploy the"), (club.two, "Deploy the")):
        await club.press(member, label)
    page = await club.press(club.one, "Plan my turn")
    assert sorted(order_of(page)) == ["A1", "A2"] and ": move " in whispered(page)
    await club.press(club.one, "A1", on=page)
    assert len([line for line in controls_of(answers(page)[-1]) if line.value]) > 3
    for label in ("Back", "Accept all"):
        await club.press(club.one, label, on=page)
    assert (await club.view()).game.waiting == 1 and "Your plan for turn 2" in whispered(page)


async def test_every_dear_page_waits_in_its_askers_own_line(duel, monkeypatch):
    await duel.press(duel.one, "A1")
    page = await duel.slash(duel.two, "plan")
    monkeypatch.setattr(workers, "MOST_PAGES_EACH", 0)
    for asked in (
        await duel.press(duel.two, "Propose again", on=page),
        await duel.press(duel.one, "Move"),
        await duel.press(duel.guest, "Whole board"),
        await duel.slash(duel.guest, "board"),
    ):
        assert "requests of yours" in whispered(asked)
    await duel.press(duel.one, "End")
    assert (await duel.view()).game.waiting == 1


async def test_dropping_every_line_ends_the_plan_under_way(duel):
    page = await duel.slash(duel.two, "plan")
    first, second = order_of(page)
    for label in ("Accept all", first, "Drop", second, "Drop"):
        await duel.press(duel.two, label, on=page)
    assert "you will be asked" in whispered(page) and (await duel.view()).game.seats[1].queue == []


async def test_a_game_with_plans_and_a_move_and_shot_is_exported_without_the_plans(duel):
    await duel.press(duel.two, "Accept all", on=await duel.slash(duel.two, "plan"))
    for label in ("A1", "Move"):
        await duel.press(duel.one, label)
    parts = [part for row in duel.live().components for part in getattr(row, "children", ())]
    [menu] = [part for part in parts if getattr(part, "placeholder", "") == "Move and shoot…"]
    await next(line for line in duel.controls() if line.value == menu.options[0].value).use(duel.one)
    before, raw = await duel.view(), await exported(duel)
    assert before.game.counter and before.game.seats[1].planned and b"any_target" not in raw
    assert any(event["dice"] and "A1" in event["text"] for event in json.loads(raw)["events"])
    after = await duel.view(await imported(duel, duel.one, raw))
    assert after.state.model_dump() == before.state.model_dump() and after.game.seats[1].queue == []
    await duel.concede(duel.one)
    # The end of the battle may roll for a fighter whom the shot injured.
    assert verified(await exported(duel)).verified == (await duel.view()).game.counter >= before.game.counter


@pytest.mark.parametrize("search", ["opponent.planner.SkirmishPlanner.propose", "present.move_pages.page"])
def test_an_imported_position_is_tried_on_the_pages_that_search(search, monkeypatch):
    def too_much(*given):
        raise MemoryError

    arena = Arena([at(16, 8, "Lasgun")], [at(16, 31, "Lasgun")])
    arena.give(Activate(fighter="A1"))
    monkeypatch.setattr(f"bot.systems.necromunda.{search}", too_much)
    with pytest.raises(trial.Impossible, match="MemoryError"):
        trial.try_out("toll-bridge", arena.battle.model_dump_json(), 1)
