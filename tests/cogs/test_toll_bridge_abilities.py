"""Abilities and pets through the real bot."""

import pytest

from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.model.roster import Gang
from tests.harness import whispered
from tests.scenarios.toll_bridge.arena import card, gun, use_plain_content


@pytest.fixture
def gangs(monkeypatch):
    use_plain_content(monkeypatch, 1)
    boss = card("Lasgun", name="Boss", skills=["Stimm-slug stash", "Infiltrate", "Sprint"], W=2)
    reds = Gang(name="X", fighters=[boss, card(name="Rex", kind="pet", owner="Boss")])
    blues = Gang(name="Y", fighters=[card("Long las", name="Watcher", skills=["Overwatch"], BS=3)])
    monkeypatch.setattr(RULES, "starters", lambda: {"X": reds, "Y": blues})


async def test_infiltrating_a_stimm_overwatch_and_a_pet_on_the_board(club, gangs):
    club.script(1, 6, 1, 6, 1, 6, 2, 1)  # crews, deployment, Priority, and a hit that does not wound
    await club.begin("toll-bridge")
    form = await club.press(club.two, "Overwatch and the like", on=await club.slash(club.two, "standing"))
    await club.two.submit_modal(form, {"answer": ["ask"]})
    for player in (club.one, club.two):
        await club.press(player, "Deploy")
    assert "may infiltrate" in club.shown() and any(each.menu == "Deploy at" for each in club.controls())
    assert all(" bank (" in each.detail for each in club.controls() if each.menu == "Deploy at")
    await club.press(club.one, "Stay with the crew")
    assert (await club.view()).state.acting.fighter == "A1"  # its pet is no choice yet
    await club.press(club.one, "Stimm-slug stash · free")
    assert "Stimmed" in club.shown()
    await club.press(club.one, "Move")
    await club.press(club.one, "Away from B1 Watcher")
    assert "Overwatch: A1 Boss (83%: hits)" in club.shown()  # BS 3+, and +1 at Long range
    await club.restart()
    await club.press(club.two, "Overwatch: A1 Boss")
    assert "stopped before it can act" in club.transcript()
    assert (await club.view()).state.acting.fighter == "A2" and 'over 3" from its owner' in club.shown()


async def test_at_a_table_a_fighters_page_offers_abilities_and_reminds_of_the_rest(club, gangs):
    await club.begin("toll-bridge", "table")
    assert "May interrupt the enemy: B1 (Overwatch)" in club.shown() and "may infiltrate" in club.transcript()
    assert "A1's pet" in await club.whole_board()
    await club.press(club.one, "A1 Boss")
    assert "Sprint: The second Move" in club.shown()
    await club.press(club.one, "Stimm-slug stash")
    assert (await club.view()).state.fighter("A1").toughness == 5


async def test_a_gunfighter_gives_each_of_twin_pistols_a_target(club, monkeypatch):
    use_plain_content(monkeypatch, 2)
    pistol = gun("Sidearm", long=48, ammo=None)
    reds = Gang(name="X", fighters=[card(pistol, pistol, name="Kid", skills=["Gunfighter"], BS=2)])
    blues = Gang(name="Y", fighters=[card(name="Left"), card(name="Right")])
    monkeypatch.setattr(RULES, "starters", lambda: {"X": reds, "Y": blues})
    club.script(1, 6, 1, 6, 1)
    await club.begin("toll-bridge")
    for player in (club.one, club.two):
        await club.press(player, "Deploy")
    form = await club.press(club.one, "Two targets")
    left, right = form.modal["components"][0]["component"]["options"]
    assert "hit" in left["description"]
    club.script(6, 1, 6, 1)
    await club.one.submit_modal(form, {"first": [left["value"]], "second": [right["value"]]})
    assert [each.status for each in (await club.view()).state.crew(1)] == ["Pinned", "Pinned"]


async def test_a_fighter_wrongly_taken_out_is_sent_to_the_referee(club, gangs):
    await club.begin("toll-bridge", "table")
    await club.slash(club.one, "bridge status", fighter="A2", status="Out of Action")
    refusal = await club.slash(club.one, "bridge status", fighter="A2", status="Active")
    assert "/referee correct" in whispered(refusal)
