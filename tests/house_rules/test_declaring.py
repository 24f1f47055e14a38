"""Declaring for one roll, and objecting, through the real bot."""

import pytest

from bot.demo.screen import controls_of
from bot.service import flow, orders
from bot.service.change import Caller, the_bot
from bot.store.records import Person
from bot.systems.necromunda.model.orders import Activate, Pass, Shoot
from bot.ui.ids import digest
from tests.campaign.league import League
from tests.faults.populate import forget, traces
from tests.harness import answers, said, whispered
from tests.house_rules.files import army, begin, gang

APPLY = "Apply this outcome"
GEAR = "Odd trinket, Old song"
SHOT = {"shooter": "A1", "target": "B1", "range": "20"}


async def declare(club, roll="to hit", effect="+1", piece="A1", reason="odd trinket", member=None, **where):
    member = member or (club.one if piece[0] == "A" else club.two)
    return await club.slash(member, "declare", piece=piece, reason=reason, roll=roll, effect=effect, **where)


def posted(club):
    """The newest declaration's message."""
    return [m for m in club.public() if any(c.label == "Object" for c in controls_of(m))][-1]


async def unused(club, piece="A1"):
    view = await club.view()
    return view.rules.declarations(view.state).is_unused(piece, "Odd trinket")


@pytest.fixture
async def bridge(club):
    await begin(club, "toll-bridge", "table", gang(GEAR))
    return club


@pytest.fixture
async def sewer(club):
    await begin(club, "sewer-fight", "table", army(f"Lasgun, {GEAR}"))
    return club


async def rolled_with(club, piece, roll, effect, command, options, faces):
    """The report of a roll that uses a declaration up."""
    await declare(club, roll, effect, piece)
    assert await unused(club, piece)
    club.script(*faces)
    result = await club.slash(club.one, command, **options)
    await club.press(club.two, APPLY, on=result)
    assert not await unused(club, piece), said(result)
    return said(result)


async def test_each_roll_of_a_fighter(bridge):
    fight = {"attacker": "A2", "target": "B2"}
    for *declared, command, options, faces, words in [
        ("A1", "to hit", "+2", "shoot", SHOT, (2, 2, 1), "needs 2+ (BS 4+, A1's Odd trinket +2)"),
        ("A1", "to wound", "re-roll failures", "shoot", SHOT, (6, 2, 3, 1), "3, again 1 (A1's Odd trinket)"),
        ("B1", "save", "+1", "shoot", SHOT, (6, 2, 6, 4), "B1's Odd trinket +1) needs 4+, rolls 4"),
        ("A1", "Ammo check", "re-roll 1s", "shoot", SHOT, (1, 1, 1, 6), "1, again 6 (A1's Odd trinket)"),
        ("A3", "check", "+1", "check", {"stat": "Cool", "fighter": "A3"}, (3, 3), "so needs 6+, rolls 3+3"),
        ("A2", "to hit", "-1", "fight", fight, (4, 1, 1, 1), "needs 5+ (WS 4+, A2's Odd trinket -1)"),
    ]:
        assert words in await rolled_with(bridge, *declared, command, options, faces)


@pytest.mark.parametrize(
    ("piece", "roll", "effect", "command", "faces", "words"),
    [
        # A pipe makes it BS 5 (SF-6).
        ("A1", "to hit", "-1", "volley", (1, 1, 1, 1), "A1's Odd trinket -1, hits on 3+"),
        ("A1", "to wound", "+2", "volley", (6, 1, 1, 1, 1), "A1's Odd trinket +2, wounds on 2+"),
        ("B1", "save", "+1", "volley", (6, 1, 1, 1, 6, 3), "B1's Odd trinket +1, armour save of 3+"),
        ("A1", "to hit", "+1", "assault", (1,) * 12, "A1's Odd trinket +1, hit on 3+"),
        ("A1", "Leadership test", "re-roll failures", "morale", (6, 6, 1, 2), "= 12, then"),
    ],
)
async def test_each_roll_of_a_unit(sewer, piece, roll, effect, command, faces, words):
    if (await sewer.view()).state.active:
        await sewer.slash(sewer.one, "endphase")
        await sewer.slash(sewer.two, "endphase")
    options = {
        "volley": {"firers": "A1", "target": "B1"},
        "assault": {"attackers": "A1", "defenders": "B1"},
        "morale": {"unit": "A1"},
    }
    assert words in await rolled_with(sewer, piece, roll, effect, command, options[command], faces)


async def test_from_the_card_into_the_odds_and_withdrawn(bridge):
    club = bridge
    assert await club.suggest(club.one, "declare", "reason", piece="A1") == ["Odd trinket", "Old song"]
    card = await club.slash(club.one, "card", piece="A1")
    assert "not yours" in whispered(await declare(club, member=club.two))
    assert "Odd trinket" in whispered(await declare(club, reason="Odd trunk of gold"))
    form = await club.press(club.one, "Declare", on=card)
    await club.one.submit_modal(
        form, {"reason": [digest("Odd trinket")], "roll": ["to hit"], "effect": ["+1"]}
    )
    assert "uses Odd trinket. Declared: its next roll to hit has +1." in club.transcript()
    assert "still waiting" in whispered(await declare(club, reason="old song"))
    assert "66.7%" in said(await club.slash(club.one, "shoot", odds=True, **SHOT))  # 3+ in place of 4+
    await club.restart()
    await club.press(club.two, "Object", on=posted(club))
    assert not await unused(club)
    assert "66.7%" not in said(await club.slash(club.one, "shoot", odds=True, **SHOT))
    await declare(club)
    assert await unused(club)


async def test_an_objection_voids_a_roll_that_is_not_yet_applied(bridge):
    club = bridge
    await declare(club)
    club.script(3, 2, 1)
    shot = await club.slash(club.one, "shoot", **SHOT)
    assert "only your opponent" in whispered(await club.press(club.one, "Object", on=posted(club)))
    await club.press(club.two, "Object", on=posted(club))
    assert "objected to" in whispered(await club.press(club.one, APPLY, on=shot))
    assert "wait for agreement" in club.transcript()
    await forget(club, club.one)
    assert traces(club.path, club.one) == []


async def test_a_side_has_only_so_many_unsettled(bridge, monkeypatch):
    monkeypatch.setattr("bot.service.agreement.declarations.MOST_OPEN", 1)
    await declare(bridge)
    assert "Wait for your opponent" in whispered(await declare(bridge, piece="A2"))
    await declare(bridge, piece="B1")
    assert [await unused(bridge, piece) for piece in ("A1", "A2", "B1")] == [True, False, True]


async def give(club, member, order, *faces):
    club.script(*faces)
    game = (await club.view()).game
    caller = Caller(game.guild, game.channel, Person(id=member.id, name=member.name))
    await club.bot.games.change(caller, game.id, lambda change: orders.give(change, order))


@pytest.fixture
async def board(club):
    """A1 is about to act, with B1 in sight."""
    await begin(club, "toll-bridge", "board", gang(GEAR))
    while (view := await club.view()).rules.decision(view.state).side or Activate(
        fighter="A1"
    ) not in view.started.orders:
        await give(club, await club.to_play(), view.rules.idle_order(view.state))
    async with club.bot.games.changing(the_bot(club.guild.id), view.game.id) as change:
        first, second = change.state.fighter("A1"), change.state.fighter("B1")
        for piece, at in ((first, (18, 3)), (second, (24, 3))):
            piece.at = at
        first.face(second)
        change.moved(change.rules.legal(change.state))
    await give(club, club.one, Activate(fighter="A1"))
    return club


async def shoot(club):
    view = await club.view()
    await give(club, club.one, next(o for o in view.started.orders if isinstance(o, Shoot)), 6, 2, 6, 1)


async def test_an_objection_takes_the_game_back_once(board, monkeypatch):
    club, before = board, (await board.view()).state
    monkeypatch.setattr(flow, "UNDO_DEPTH", 1)
    await declare(club)
    await shoot(club)
    assert not await unused(club) and (await club.view()).state.fighters != before.fighters
    await give(club, club.one, Pass())
    await club.press(club.two, "Object", on=posted(club))
    after = (await club.view()).state
    assert after.model_dump(exclude={"abilities"}) == before.model_dump(exclude={"abilities"})
    assert any(entry.undone and "fires Lasgun" in entry.event.text for entry in await club.log())

    await declare(club)
    assert not await unused(club)
    await club.press(club.two, "Agree")
    assert await unused(club) and not (await club.view()).game.declarations


async def test_the_opponents_queue_waits_and_their_order_settles_it(board):
    club = board
    page = await club.slash(club.two, "queue")
    await club.press(club.two, "B2", on=page)
    while not (await club.view()).game.seats[1].queue:
        await controls_of(answers(page)[-1])[0].use(club.two)
    await declare(club)
    message = posted(club)
    await shoot(club)
    await give(club, club.one, Pass())
    game = (await club.view()).game
    assert game.waiting == 1 and game.seats[1].queue
    await give(club, club.two, Activate(fighter="B3"))
    assert "settled" in whispered(await club.press(club.two, "Object", on=message))


async def test_letting_it_stand_is_final(bridge):
    await declare(bridge)
    assert "opponent" in whispered(await bridge.press(bridge.one, "Let it stand", on=posted(bridge)))
    await bridge.press(bridge.two, "Let it stand", on=posted(bridge))
    assert await unused(bridge) and not (await bridge.view()).game.declarations


async def test_withdrawing_and_undoing_that_is_no_way_round_an_objection(bridge):
    await declare(bridge)
    assert "Declared: its next roll to hit has +1" in said(await bridge.slash(bridge.two, "card", piece="A1"))
    await bridge.press(bridge.one, "Object", on=posted(bridge))
    await bridge.slash(bridge.one, "undo")
    assert not await unused(bridge) and (await bridge.view()).game.request.kind == "undo"


async def test_the_solo_opponent_accepts(club):
    await club.press(club.one, "Save", on=await club.slash(club.one, "roster upload", file=gang(GEAR)))
    await club.slash(club.one, "game new", scenario="toll-bridge")
    await club.slash(club.one, "game join", roster="Eels")
    await club.slash(club.one, "game bot")
    await club.slash(club.one, "game start")
    await declare(club, "save")
    assert await unused(club) and not (await club.view()).game.declarations


async def test_in_a_campaign_it_waits_for_agreement(club):
    league = await League.of(club, "toll-bridge", file=gang(GEAR))
    await league.order("pair")
    thread = league.thread(1)
    await club.slash(club.one, "game start", channel=thread)
    piece = "AB"[(await club.view(thread)).game.sides_of(club.one.id)[0]] + "1"
    await declare(club, piece=piece, member=club.one, channel=thread)
    assert not (await club.view(thread)).state.fighter(piece).gains
    await club.press(club.two, "Agree", channel=thread)
    assert (await club.view(thread)).state.fighter(piece).gains
