"""Height through the real bot."""

from bot.systems.necromunda.model.fighter import Status
from tests.harness import said
from tests.scenarios.toll_bridge.arena import use_plain_content


async def test_at_a_table_a_fall_is_one_command(club, monkeypatch):
    use_plain_content(monkeypatch, 2)
    club.script(1, 6, 1, 3, 1, 1, 1)  # crews, Priority, the ledge check, then a failed wound roll for each
    await club.begin("toll-bridge", "table")
    await club.slash(
        club.one, "bridge fall", fighter="A1", height=5.5, cause="goes down by an open edge", onto="B1"
    )
    state = (await club.view()).state
    assert [state.fighter(id).status for id in ("A1", "B1")] == [Status.PINNED] * 2
    assert "S5, AP -1, D1 hit each" in club.transcript()
    answer = await club.slash(club.one, "fall", fighter="T3 W1", height=4.0, odds=True)
    # It is wounded on 4+, and 4 faces of 6 then fell it.
    assert "S3, AP 0, D1" in said(answer) and "33.3%" in said(answer)


async def test_high_ground_is_on_the_move_page_on_the_default_map(club):
    await club.begin("toll-bridge")
    for player in (club.one, club.two):
        await club.press(player, "Deploy")
    state = (await club.view()).state
    player, id = (club.one, club.two)[state.priority], f"{'AB'[state.priority]}1"
    for label in (id, "Move", "High ground"):
        await club.press(player, label)
    assert (await club.view()).state.fighter(id).floor == 3
