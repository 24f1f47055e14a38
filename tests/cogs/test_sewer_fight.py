"""Sewer Fight through the real bot."""

import random

from bot.scenarios.sewer_fight.model.state import DoorState
from bot.systems.wh40k.model.roster import Army
from tests.cogs.test_advance_orders import queue
from tests.harness import said, whispered
from tests.scenarios.sewer_fight.games import EAST
from tests.scenarios.sewer_fight.soak import horde
from tests.systems.wh40k.pieces import card, model, monster


def use_armies(monkeypatch, a, b):
    armies = {"ants": Army(name="Ants", units=tuple(a)), "bees": Army(name="Bees", units=tuple(b))}
    monkeypatch.setattr("bot.scenarios.sewer_fight.rules.armies", lambda: armies)


async def end_turn(club, *faces):
    await club.slash(club.one, "endphase")
    club.script(*faces)
    await club.press(club.two, "Agree")


async def table_game(club, monkeypatch):
    use_armies(
        monkeypatch,
        [card(5, ["Boltgun"], i=3), card(3), monster()],
        [card(7, others=[model(name="Nob", w=2)]), card(2)],
    )
    club.script(6, 1)
    await club.begin(
        "sewer-fight", "table", pipes="North, Main*, South", stations=1, obstacles="none", points=1000
    )


async def test_a_table_game_from_new_to_the_winner_with_a_restart_in_a_flood(club, monkeypatch):
    await table_game(club, monkeypatch)
    await club.slash(club.one, "place", piece="A1", where="station 1")
    await club.two.submit_modal(
        await club.press(club.two, "Move units"), {"units": ["B1"], "place": ["Main"]}
    )
    await club.slash(club.one, "flood", unit="A1", lock=True)
    await end_turn(club, 4, 2, 3, 3, EAST)
    assert "Main floods" in club.shown()

    await club.restart()
    form = await club.press(club.two, "Only some")
    club.script(4, 4, 4, 1, 6, 6)
    await club.two.submit_modal(form, {"B1": "4"})
    assert "is pinned, getting its breath back" in club.transcript()
    assert "B1 Squad 5/8 · Main, pinned" in await club.whole_board()

    await club.slash(club.one, "place", piece="A2", where="B entry")
    for _ in range(3):
        await end_turn(club)
    assert "Ants win: A2 Squad has broken through" in club.transcript()
    assert (await club.view()).state.result.winner == 0


async def test_typed_records_and_their_refusals(club, monkeypatch):
    await table_game(club, monkeypatch)
    one = club.one
    assert "SF-9" in whispered(await club.slash(one, "flood", unit="A1"))
    assert "SF-20" in whispered(await club.slash(one, "place", piece="A3", where="station 1"))
    assert "more than one" in whispered(await club.slash(one, "unit losses", unit="Squad"))
    assert await club.suggest(one, "unit losses", "who", unit="B1") == ["Trooper", "Nob"]
    assert await club.suggest(one, "station door", "station") == ["station 1"]

    await club.slash(one, "unit losses", unit="B1", models=2)
    await club.slash(one, "unit losses", unit="B1", wounds=1, who="nob")
    await club.slash(one, "unit status", unit="B2", status="falling back")
    await club.slash(one, "unit shot", unit="A1", target="B1")
    await club.slash(one, "unit charge", unit="B1", target="A1", stood_still=True)
    club.script(*[1] * 10)
    await club.press(one, "Roll A1's shots")
    told = club.transcript()
    for words in (
        "Nob has 1 of 2 wounds left",
        "B2 Squad is falling back",
        "BS 4 becomes 5",
        "at Initiative 6",
        "10 shots, 0 hits",
    ):
        assert words in told

    await club.slash(one, "place", piece="A2", where="station 1")
    await club.slash(one, "station door", station="1", door="locked")
    assert "Main, S 4: empty" in whispered(await club.slash(club.guest, "station show"))
    await club.slash(one, "station door", station="1", door="broken")
    assert (await club.view()).state.station(1).door is DoorState.BROKEN


async def test_its_commands_are_refused_in_another_game(tug):
    assert "is for Sewer Fight" in whispered(await tug.slash(tug.one, "flood", unit="A1"))


async def test_a_board_game_by_presses_alone(club, monkeypatch):
    use_armies(
        monkeypatch, [card(6, ["Storm bolter", "Chainsword"])], [card(6, ["Slugga"], type="beasts"), card(2)]
    )
    rng, most = random.Random(5), 0
    club.script(*(rng.randint(1, 6) for _ in range(2000)))
    await club.begin("sewer-fight", obstacles="none", stations=0)
    while not (view := await club.view()).state.result:
        member, presses = await club.to_play(), 0
        while (await club.view()).game.version == view.game.version:
            offered = [control for control in club.controls() if control.leads_on]
            by_unit = [control for control in offered if control.value and "reserve" not in control.label]
            result = await (by_unit or offered)[0].use(member)
            assert result.acknowledged and not said(result)
            presses += 1
        most = max(most, presses)
    assert 1 <= most <= 2
    assert " fire at " in club.transcript() and " move" in club.transcript()


async def test_a_queued_turn_is_played_when_its_time_comes(club, monkeypatch):
    use_armies(monkeypatch, [card(3)], [card(3)])
    club.script(6, 1, 1)
    await club.begin("sewer-fight", obstacles="none", stations=3)
    for member, label in (
        (club.one, "Go first"),
        (club.one, "Deploy the rest"),
        (club.two, "Deploy the rest"),
    ):
        await club.press(member, label)
    for wish in ("Move towards station 1", "End my Shooting phase"):
        await queue(club, club.two, "B1", wish)
    for label in ("End Movement", "End Shooting"):
        await club.press(club.one, label)
    battle = (await club.view()).state
    assert (battle.round, battle.active) == (2, 0) and "B1 Squad move " in club.transcript()


async def test_every_message_fits_with_200_models_and_60_long_names_a_side(club, monkeypatch):
    units = [
        unit.model_copy(update={"name": "@everyone **" + "Ω" * 48}) for unit in horde(180, unit_size=3).units
    ]
    use_armies(monkeypatch, [*units[:59], card(23)], [*units[:59], card(23)])
    await club.begin("sewer-fight")
    for label in ("Go first", "Deploy the rest", "Deploy the rest", "All advance"):
        await club.press(await club.to_play(), label)
    assert (await club.view()).state.round == 1 and "/200 models" in club.shown()


async def test_a_breakthrough_in_the_last_turn_is_answered_in_an_extra_one(club, monkeypatch):
    await table_game(club, monkeypatch)
    for _ in range(9):
        await end_turn(club)
    await club.slash(club.two, "place", piece="B2", where="A entry")
    await end_turn(club, 1)
    assert "Ants get one more" in club.transcript() and "Extra turn" in club.shown()
    await club.restart()
    await end_turn(club)
    assert "Bees win: B2 Squad has broken through" in club.transcript()


async def test_a_table_calls_the_waaagh_tests_instincts_and_fires_twice(club, monkeypatch):
    legion = card(5, ["Boltgun"], rules=["waaagh!", "fury of the legion"])
    use_armies(monkeypatch, [legion], [card(5, rules=["instinctive behaviour"])])
    club.script(6, 1)
    await club.begin("sewer-fight", "table", stations=1, obstacles="none")
    await end_turn(club)
    assert "Test its instincts" in club.transcript()
    await club.press(club.two, "B1")
    club.script(6, 6)
    await club.press(club.two, "Test its instincts")
    assert "It feeds" in club.transcript()
    await end_turn(club)
    await club.press(club.one, "Call the Waaagh!")
    assert "Ants call the Waaagh!" in club.transcript()
    odds = await club.slash(club.one, "volley", firers="A1", target="B1", twice=True, odds=True)
    assert "20 × Boltgun" in said(odds) and "firing twice (Fury of the Legion)" in said(odds)


async def test_a_flood_is_posted_as_an_animation_once(club, monkeypatch):
    await table_game(club, monkeypatch)
    await club.slash(club.one, "place", piece="A1", where="station 1")
    await club.slash(club.one, "flood", unit="A1", lock=True)
    await end_turn(club, 4, 2, 3, 3, EAST)
    assert "Nobody is caught" in club.transcript()
    [picture] = club.live().attachments
    assert picture.filename == "board.gif" and (await picture.read()).startswith(b"GIF89a")
    await club.slash(club.two, "place", piece="B1", where="South")
    assert [each.filename for each in club.live().attachments] == ["board.png"]


async def test_pipe_names_that_the_picture_cannot_draw_are_warned_of(club):
    await club.slash(club.one, "game new", scenario="sewer-fight", mode="table")
    plain = await club.slash(club.one, "game option", name="pipes", value="Север, Main*, South")
    other = await club.slash(club.one, "game option", name="pipes", value="北, Main*, South")
    assert "Pictures have only" in said(other) and "Pictures have only" not in said(plain)


async def test_the_last_message_ends_with_the_result(club):
    await club.begin("sewer-fight")
    await club.concede(club.one)
    result = (await club.view()).state.result.text
    assert club.shown().rindex(result) > club.shown().rindex("models")


async def test_a_table_that_waits_for_agreement_is_not_told_to_record(club):
    await club.begin("sewer-fight", "table")
    assert "Record moves" in club.shown()
    await club.press(club.one, "End the turn")
    assert "to agree or refuse" in club.shown() and "Record moves" not in club.shown()
