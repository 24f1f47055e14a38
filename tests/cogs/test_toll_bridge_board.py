"""Toll Bridge on the bot's own board, by pressing only what the bot shows."""

import random

import pytest

from bot.present.panels import Button
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.present import board_panels, moves
from tests.harness import said, whispered
from tests.scenarios.toll_bridge.arena import use_plain_content

MOST_PRESSES = 5


def d6_faces(rng, count):
    """With no run that reads as a lasting injury of 11 or 54, since those would call for a D3."""
    last = 0
    for _ in range(count):
        last = rng.choice([face for face in range(1, 7) if (last, face) not in ((1, 1), (5, 4))])
        yield last


def pick(controls, bold):
    """A bold side moves for the bridge and shoots; the other keeps away and shoots."""

    def first(menu, word=""):
        return next((c for c in controls if c.menu.startswith(menu) and word in c.label and c.leads_on), None)

    wishes = [first("Activate"), first("", "Deploy"), first("", "Stand up")]
    return (
        next(filter(None, wishes), None),
        first("Move", "bridge" if bold else "Away") or first("Move") or first("", "Move"),
        first("Shoot"),
        first("", "End activation") or first("", "Stay"),
    )


async def test_a_whole_game_takes_at_most_five_presses_an_activation(club, monkeypatch):
    use_plain_content(monkeypatch, 3)
    club.script(1, *d6_faces(random.Random(5), 2000))
    await club.begin("toll-bridge", round_limit=4)
    presses, counts, kinds, restarted = 0, [], set(), False
    while not (state := (await club.view()).state).result:
        player, acting = await club.to_play(), state.acting
        opening, move, shoot, end = pick(club.controls(), player is club.one)
        control = opening or (shoot if acting and acting.used else None) or move or shoot or end
        kinds.add(control.menu.split(" ")[0])
        await control.use(player)
        presses += 1
        after = (await club.view()).state
        assert after != state or control.label == "Move", control.label
        if not after.acting or (acting and after.acting.fighter != acting.fighter):
            counts.append(presses)
            presses = 0
        if after.round == 2 and after.acting and not restarted:
            restarted = True
            await club.restart()
    assert restarted and {"Activate", "Move", "Shoot"} <= kinds
    assert max(counts) <= MOST_PRESSES and len(counts) >= 12
    assert state.result.text in club.transcript()


async def test_exact_coordinates_warnings_and_refusals(club, monkeypatch):
    use_plain_content(monkeypatch, 3)
    await club.begin("toll-bridge")
    for _ in range(2):
        await club.press(await club.to_play(), "Deploy")
    await club.slash(club.one, "referee correct", subject="Game", fact="round", value="3")
    await club.press(club.two, "Agree")
    player, state = await club.to_play(), (await club.view()).state
    id, (north, _) = f"{'AB'[state.priority]}1", state.map.shores
    await club.slash(club.one, "referee correct", subject=id, fact="position", value=f"18, {north - 0.6}")
    await club.press(club.two, "Agree")
    await club.press(player, id)
    assert "TB-9" in whispered(await club.slash(player, "place", piece=id, where=f"13, {north + 1}"))
    asked = await club.slash(player, "place", piece=id, where=f"18, {north + 0.5}")
    assert 'within 1" of an end' in whispered(asked)
    assert (await club.view()).state.acting.actions == 2
    await club.press(player, "Do it anyway", on=asked)
    await club.press(player, "Move")
    asked = await player.submit_modal(await club.press(player, "Type a move"), {"at": f"18, {north + 0.2}"})
    assert 'within 1" of an end' in whispered(asked)
    await club.press(player, "Do it anyway", on=asked)
    assert (await club.view()).state.fighter(id).at == (18, north + 0.2)
    assert "by itself" in said(await club.slash(player, "endphase"))


async def activated(club, monkeypatch):
    """A1 is acting, with its enemies in sight across the river."""
    use_plain_content(monkeypatch, 3)
    club.script(1, 6, 1, 6, 1)
    await club.begin("toll-bridge")
    for _ in range(2):
        await club.press(await club.to_play(), "Deploy")
    await club.press(club.one, "A1")
    return (await club.view()).state


async def test_a_move_with_its_shot_is_two_more_presses_and_one_undo(club, monkeypatch):
    before = await activated(club, monkeypatch)
    await club.press(club.one, "Move")
    await club.restart()
    club.script(1, 2)
    await club.press(club.one, "Shoot B")
    assert await club.to_play() is club.two and "N-shoot" in {entry.event.rule for entry in await club.log()}
    await club.slash(club.one, "undo")
    await club.press(club.two, "Agree")
    assert (await club.view()).state == before


async def test_a_square_of_the_grid_is_previewed_and_then_moved_to(club, monkeypatch):
    before = await activated(club, monkeypatch)
    for label in ("Move", "Column M"):
        await club.press(club.one, label)
    await next(c for c in club.controls() if c.menu.startswith("Preview") and "M4" in c.label).use(club.one)
    assert "Nothing has moved yet" in club.shown() and (await club.view()).state == before
    await club.press(club.one, "Go there")
    x, y = before.fighter("A1").at
    assert (await club.view()).state.fighter("A1").at == pytest.approx((x + 2, y - 2))


async def test_the_move_form_still_opens_from_a_main_panel_that_had_its_button(club, monkeypatch):
    def with_the_old_button(battle, step):
        return [Button("Other move", moves.other_move(Ground(battle), step))]

    with monkeypatch.context() as patch:
        patch.setattr(board_panels, "_move_button", with_the_old_button)
        x, y = (await activated(club, monkeypatch)).fighter("A1").at
        posted = club.live()
    await club.restart()
    await club.one.submit_modal(await club.press(club.one, "Other move", on=posted), {"at": "2 inches north"})
    assert (await club.view()).state.fighter("A1").at == pytest.approx((x, y - 2))


async def test_an_abandoned_game_names_nobody_to_act(club):
    await club.begin("toll-bridge")
    await club.slash(club.moderator(), "game abandon")
    assert "This game was abandoned." in club.shown() and "Toll Bridge" in club.shown().splitlines()
