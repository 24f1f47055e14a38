"""Toll Bridge at a real table, through the real bot."""

import pytest

from bot.systems.necromunda.model.fighter import Status
from tests.harness import said, whispered
from tests.scenarios.toll_bridge.arena import use_plain_content


@pytest.fixture
async def table(club, monkeypatch):
    use_plain_content(monkeypatch, 6)
    await club.begin("toll-bridge", "table")
    return club


async def end_phase(club, *faces):
    club.script(*faces)
    await club.slash(club.one, "endphase")
    await club.press(club.two, "Agree")


async def fighter(club, id):
    return (await club.view()).state.fighter(id)


async def test_a_whole_game_with_a_restart_in_an_end_phase(table):
    club = table
    await club.slash(club.one, "place", piece="A1", where="middle of the bridge")
    await club.press(club.two, "B1")
    await club.press(club.two, "South end of the bridge")
    await end_phase(club, 6, 1)
    await end_phase(club, 6, 1)
    assert (await club.view()).state.round == 3 and "pivots on 5+, rolls" not in club.transcript()

    await end_phase(club, 5, 6, 6, 1)
    assert "it pivots right" in club.transcript() and "West end" in await club.whole_board()

    # B2 is hurt on the bank, with nobody near.
    await club.slash(club.two, "bridge status", fighter="B2", status="seriously injured", by="A1")
    assert 'within 3"' in club.shown()
    await club.press(club.two, "Nobody")

    await end_phase(club, 6, 1, 2, 2)
    assert "falls into the toxic river" in club.transcript() and 'within 3" of B1' in club.shown()
    await club.restart()
    club.script(1)
    await club.press(club.one, "Nobody")
    assert 'within 1" of B2' in club.shown()
    await club.restart()
    club.script(3, 3)
    await club.press(club.one, "B3")

    state = (await club.view()).state
    assert (state.result.winner, state.round, state.connected) == (0, 4, True)
    assert state.fighter("B1").status is Status.OUT and state.fighter("A1").xp == 1
    assert {"TB-5", "TB-7", "TB-9", "TB-14", "TB-16", "TB-17", "TB-18"} <= {
        entry.event.rule for entry in await club.log()
    }


async def test_wounds_conditions_and_ammunition(table):
    club = table
    await club.slash(club.two, "bridge wound", fighter="A1")
    await club.slash(club.two, "bridge wound", fighter="A1", wounds=1)
    await club.slash(club.one, "bridge status", fighter="a1", status="on fire")
    gun = (await club.suggest(club.one, "bridge ammo", "weapon", fighter="A1"))[0]
    await club.slash(club.one, "bridge ammo", fighter="A1", weapon=gun)
    hurt = await fighter(club, "A1")
    assert (hurt.flesh_wounds, hurt.card.stats.wounds - hurt.wounds, hurt.burning) == (1, 1, True)
    assert f"{gun} empty" in await club.whole_board()
    assert await club.suggest(club.one, "bridge status", "status", "pin") == ["Pinned"]


async def test_several_fighters_move_by_one_form(table):
    club = table
    form = await club.press(club.one, "Move several")
    await club.one.submit_modal(form, {"who": ["A1", "A2"], "where": ["middle of the bridge"]})
    assert [(await fighter(club, id)).place for id in ("A1", "A2")] == ["middle of the bridge"] * 2


async def test_a_step_is_recorded_from_the_controls(table):
    club = table
    await club.press(club.one, "A1")
    form = await club.press(club.one, "A step, not a leap")
    club.script(6)
    await club.one.submit_modal(form, {"where": ["debris 1"]})
    assert "steps to debris 1" in club.transcript() and (await fighter(club, "A1")).place == "debris 1"


async def test_the_bridge_says_how_it_lies_and_who_is_at_risk(table):
    club = table
    await club.slash(club.one, "place", piece="A1", where="north end of the bridge")
    await club.slash(club.two, "place", piece="B1", where="bridge")
    early = whispered(await club.slash(club.guest, "bridge show"))
    assert "connected to both banks" in early and "cannot pivot before" in early and "%" not in early
    await end_phase(club, 6, 1)
    await end_phase(club, 6, 1)
    await end_phase(club, 5, 6, 6, 1)
    turned = whispered(await club.slash(club.guest, "bridge show"))
    # A pivot is 1 in 3, and Initiative 4+ fails half the time.
    assert "A1 Ganger 1: east end · 17% to drown" in turned and "B1 Ganger 1: mid-bridge" in turned
    assert "cut off" in turned and "go into the river (TB-7)" in turned and "A2" not in turned


async def test_the_bridge_is_not_in_another_scenario(club):
    await club.begin("sewer-fight", "table")
    assert "is for Toll Bridge" in whispered(await club.slash(club.one, "bridge show"))


async def test_the_river(table):
    club = table
    assert "debris 1" in await club.suggest(club.one, "river leap", "where", fighter="A1")
    club.script(6, 6, 6)
    await club.slash(club.one, "river leap", fighter="A1", where="debris 1", carries_on=True, step=True)
    await club.slash(club.one, "river leap", fighter="A1", where="debris 2")
    assert "too far" in whispered(await club.slash(club.one, "river row", fighter="A1", inches=30.5))
    await club.slash(club.one, "river row", fighter="A1")
    assert club.transcript().count("stays afloat") == 2
    assert "steps to debris 1" in club.transcript() and "leaps for debris 2" in club.transcript()
    club.script(2, 2)
    await club.slash(club.two, "river fall", fighter="A1", by="B1")
    assert (await fighter(club, "A1")).status is Status.OUT and (await fighter(club, "B1")).xp == 2


async def test_bad_input_is_answered_privately_and_changes_nothing(table):
    club = table
    before = (await club.view()).state
    for member, command, options, cause in [
        (club.one, "bridge status", {"fighter": "Zed", "status": "Pinned"}, "Nearest"),
        (club.one, "bridge status", {"fighter": "A1", "status": "sleepy"}, "Nearest"),
        (club.one, "bridge wound", {"fighter": "A1", "wounds": 0}, "record nothing"),
        (club.one, "river leap", {"fighter": "A1", "where": "bridge"}, "no leap"),
        (club.one, "river row", {"fighter": "A1"}, "not on debris"),
        (club.one, "place", {"piece": "A1", "where": "river"}, "/river fall"),
        (club.guest, "river fall", {"fighter": "A1"}, ""),
    ]:
        assert cause in whispered(await club.slash(member, command, **options))
    assert (await club.view()).state == before


async def test_the_commands_are_refused_in_other_games(club, tug_of_war):
    await club.begin(tug_of_war)
    assert "another scenario" in said(await club.slash(club.one, "river fall", fighter="A1"))
    other = club.guild.create_text_channel("two")
    await club.begin("toll-bridge", channel=other)
    assert "In board mode" in said(await club.slash(club.one, "river fall", channel=other, fighter="A1"))
