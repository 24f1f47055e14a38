"""The referee's rolls through the real bot. Pieces are chosen by their profiles, as starters may change."""

import re

import pytest

from bot.demo.screen import controls_of
from bot.record import importing
from bot.scenarios.sewer_fight.model.state import DoorState
from bot.systems.necromunda.model.fighter import Status
from bot.systems.wh40k.attack.morale import is_fearless
from tests.campaign.league import gang_file
from tests.harness import answers, said, whispered

APPLY = "Apply this outcome"
# It wounds anyone on 2+ and allows no save, and takes no Firepower die.
CANNON = "S14 AP-6 D1"
LOOSE = [
    ("shoot", {"shooter": "4+", "target": "T3"}, "Shooter fires Autogun"),
    ("fight", {"attacker": "Marl", "target": "Korg"}, "Marl attacks Korg"),
    ("volley", {"firers": "Tactical Marines", "target": "20 Ork Boyz"}, "hits on 3+"),
    ("assault", {"attackers": "Genestealers", "defenders": "5 WS4 T4 3+"}, "WS 6 against 4"),
    ("check", {"stat": "Cool", "fighter": "7+"}, "Cool 7+, rolls"),
    ("bottle", {"crew": 7, "down": 2}, "Bottle check: rolls"),
    ("morale", {"unit": "8"}, "needing 8 or less"),
    ("injury", {}, "D66 rolls"),
    ("floodhit", {"unit": "Termagants"}, "wounds T 3 on 3+"),
    ("doorhit", {"attackers": "BS4", "weapon": "meltagun"}, "Meltagun, BS 4"),
]


def offers(result):
    return [control.label for message in answers(result) for control in controls_of(message)]


async def state(club):
    return (await club.view()).state


async def rolled(club, command, faces=(), **options):
    club.script(*faces)
    return await club.slash(club.one, command, **options)


async def gangers(club):
    """One of each side's with a single Wound."""
    battle = await state(club)
    return [next(f for f in battle.crew(side) if f.card.stats.wounds == 1) for side in (0, 1)]


async def troops(club):
    """Each side's biggest unit."""
    battle = await state(club)
    return [max(battle.squads(side), key=lambda squad: squad.size) for side in (0, 1)]


@pytest.fixture
async def bridge(club):
    await club.begin("toll-bridge", "table")
    return club


@pytest.fixture
async def sewer(club):
    await club.begin("sewer-fight", "table", stations=3)
    return club


async def test_every_roll_and_its_odds_work_with_no_game(club):
    for command, options, words in LOOSE:
        result = await club.slash(club.one, command, **options)
        assert "Read as: " in said(result) and words in said(result) and not offers(result), said(result)
        chances = said(await club.slash(club.one, command, odds=True, **options))
        assert chances.startswith("The odds of") and "%" in chances


async def test_they_work_in_a_direct_message_and_in_a_lobby(club):
    command, options, words = LOOSE[1]
    assert words in said(await club.one.user.slash(command, **options))
    await club.slash(club.one, "game new", scenario="toll-bridge", mode="table")
    result = await club.slash(club.one, command, **options)
    assert words in said(result) and not offers(result)
    assert any(words in entry.event.text for entry in await club.log())


async def test_a_saved_roster_is_its_owners_alone(club):
    upload = await club.slash(club.one, "roster upload", file=gang_file(), name="Hidden Hand")
    await club.press(club.one, "Save", on=upload)
    [ann] = await club.suggest(club.one, "shoot", "shooter", "ann hidden")
    assert "Ann, Cl" in said(await club.slash(club.one, "check", stat="Cool", fighter=ann))
    assert ann not in await club.suggest(club.two, "shoot", "shooter", "ann hidden")
    assert "no fighter called" in whispered(await club.slash(club.two, "check", stat="Cool", fighter=ann))


async def test_suggestions_keep_typed_numbers_and_put_carried_weapons_first(club):
    assert (await club.suggest(club.one, "shoot", "target", "T4 5+"))[0] == "T4 5+"
    assert (await club.suggest(club.one, "volley", "weapon", firers="Termagants"))[0] == "Fleshborer"
    assert "Chainsword" in await club.suggest(club.one, "fight", "weapons", "chain")
    assert "Power fist" in await club.suggest(club.one, "assault", "weapon", "fist")


async def test_a_long_sequence_shows_every_die(sewer):
    squad, _ = await troops(sewer)
    options = {"firers": "30 BS4", "target": squad.id, "weapon": "S10 AP1 blast gets hot twin-linked"}
    before = len(await sewer.log())
    await rolled(sewer, "volley", [6, 5] * 30, **options)
    shown = sewer.transcript()
    assert shown.count("scatter die: a Hit") == shown.count("gets hot on a 1: 6") == 30
    assert all(entry.event.text in shown for entry in (await sewer.log())[before + 1 :])
    assert [c.label for m in sewer.public() for c in controls_of(m)].count(APPLY) == 1


async def test_one_press_applies_a_shot_once(bridge):
    firer, target = await gangers(bridge)
    result = await rolled(bridge, "shoot", [6, 2, 3], shooter=firer.id, target=target.name, weapon=CANNON)
    assert (await state(bridge)).fighter(target.id) == target
    [button] = controls_of(answers(result)[-1])
    assert "not your game" in whispered(await button.use(bridge.guest))
    await bridge.restart()
    replies = await bridge.together(lambda: button.use(bridge.two), lambda: button.use(bridge.one))
    await bridge.env.settle()
    assert sum("already been applied" in said(reply) for reply in replies) == 1
    battle = await state(bridge)
    assert battle.fighter(target.id).status is Status.INJURED and battle.fighter(firer.id).xp == 1


async def test_an_applied_outcome_brings_the_controls_below_the_roll(bridge):
    firer, target = await gangers(bridge)
    result = await rolled(bridge, "shoot", [6, 2, 3], shooter=firer.id, target=target.id, weapon=CANNON)
    await bridge.press(bridge.one, APPLY, on=result)
    assert "Whole board" in [control.label for control in controls_of(bridge.public()[-1])]
    assert f"{target.name}: Seriously Injured" in bridge.shown()


async def test_agree_and_refuse_come_before_the_controls_that_record(bridge):
    await bridge.press(bridge.one, "End phase")
    assert [control.label for control in controls_of(bridge.public()[-1])][:2] == ["Agree", "Refuse"]


async def test_an_outcome_is_refused_once_its_target_has_changed_but_not_if_it_has_moved(bridge):
    firer, target = await gangers(bridge)
    options = {"shooter": firer.id, "target": target.id, "weapon": CANNON}
    first, second = [await rolled(bridge, "shoot", [6, 2, 1], **options) for _ in range(2)]
    await bridge.slash(bridge.two, "place", piece=target.id, where="bridge")
    await bridge.press(bridge.one, APPLY, on=first)
    refusal = whispered(await bridge.press(bridge.one, APPLY, on=second))
    assert f"{target.name} has changed since that roll (status: was Active, now Pinned)" in refusal
    assert (await state(bridge)).fighter(target.id).flesh_wounds == 1


async def test_an_outcome_lapses_with_its_round(bridge):
    result = await rolled(bridge, "check", [1, 1], stat="Nerve", fighter="A1")
    bridge.script(1)
    for member in (bridge.one, bridge.two):
        await bridge.slash(member, "endphase")
    assert "rolled in round 1" in whispered(await bridge.press(bridge.one, APPLY, on=result))


async def test_ammo_and_the_referees_modifier_are_spent(bridge):
    battle = await state(bridge)
    firer, arm = next(
        (f, arm)
        for f in battle.crew(0)
        for arm, profile in f.arms()
        if profile.ammo and profile.rapid_fire == 1
    )
    for member in (bridge.one, bridge.two):
        await bridge.slash(
            member, "referee correct", subject=firer.name, fact="modifier to next roll", value="1"
        )
    result = await rolled(bridge, "shoot", [1, 1, 1], shooter=firer.id, target="T3", weapon=firer.title(arm))
    assert "referee +1" in said(result)
    await bridge.press(bridge.one, APPLY, on=result)
    after = (await state(bridge)).fighter(firer.id)
    assert (after.empty, after.modifier) == ([arm[0]], 0)
    again = await rolled(bridge, "shoot", shooter=firer.id, target="T3", weapon=firer.title(arm))
    assert "no ammunition" in whispered(again)


async def test_a_fight_that_goes_on_leaves_both_engaged(bridge):
    first, second = await gangers(bridge)
    await bridge.press(
        bridge.one,
        APPLY,
        on=await rolled(
            bridge,
            "fight",
            [1] * 12,
            attacker=first.id,
            target=second.id,
            weapons="unarmed",
            their_weapons="unarmed",
        ),
    )
    battle = await state(bridge)
    assert {battle.fighter(each.id).status for each in (first, second)} == {Status.ENGAGED}


async def test_an_injury_and_a_failed_bottle_check_are_applied_as_rolled(bridge):
    assert "nobody down" in whispered(await rolled(bridge, "bottle", gang="B"))
    for fighter in (await state(bridge)).crew(1)[:3]:
        await bridge.press(bridge.two, APPLY, on=await rolled(bridge, "injury", [4, 4], fighter=fighter.id))
        after = (await state(bridge)).fighter(fighter.id)
        assert (after.status, [injury.name for injury in after.injuries]) == (Status.OUT, ["Eye Injury"])
    assert "no longer on the board" in whispered(await rolled(bridge, "shoot", shooter="A1", target="B1"))
    assert offers(await rolled(bridge, "bottle", [1], gang="B")) == [APPLY]
    await bridge.press(bridge.two, APPLY, on=await rolled(bridge, "bottle", [6], gang="B"))
    assert (await state(bridge)).crews[1].giving_up
    assert "already to fail" in whispered(await rolled(bridge, "bottle", gang="B"))


async def test_a_piece_that_is_not_there_is_never_taken_for_numbers(bridge):
    assert "no piece called" in whispered(await rolled(bridge, "fight", attacker="A9", target="B1"))
    assert "named twice" in whispered(await rolled(bridge, "shoot", shooter="A1", target="A1"))


@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
async def test_a_board_game_logs_the_dice_and_does_not_change(club, scenario):
    await club.begin(scenario)
    before = await club.view()
    named = ("fight", {"attacker": "A1", "target": "B1"}), ("assault", {"attackers": "A1", "defenders": "B1"})
    for command, options in (
        named[scenario == "sewer-fight"],
        LOOSE[0][:2],
        ("floodhit", {"unit": "T3"}),
    ):
        result = await club.slash(club.two, command, **options)
        assert "Read as" in said(result) and not offers(result)
        assert ("changes nothing on the board" in said(result)) == ("A1" in options.values())
    after = await club.view()
    assert (after.state, after.game.version) == (before.state, before.game.version)
    events = [entry.event for entry in (await club.log())[before.game.logged :]]
    assert after.game.counter - before.game.counter == sum(bool(event.roll) for event in events) > 2
    await club.concede(club.two)
    [export] = answers(await club.slash(club.one, "game export"))[-1].attachments
    assert importing.admit(await export.read()).unverified == 0


async def test_odds_and_a_spectators_roll_leave_the_game_alone(bridge):
    before = (await bridge.view()).game
    await bridge.slash(bridge.one, "check", stat="Cool", fighter="A1", odds=True)
    bridge.script(1, 1)
    result = await bridge.slash(bridge.guest, "check", stat="Nerve", fighter="A1")
    assert "is Broken" in said(result) and not offers(result)
    assert (await bridge.view()).game == before


async def test_one_press_applies_a_volley(sewer):
    _, target = await troops(sewer)
    result = await rolled(sewer, "volley", [3, 3, 2, 2], firers="2 BS4", target=target.id, weapon="S10 AP1")
    await sewer.press(sewer.two, APPLY, on=result)
    assert (await state(sewer)).squad(target.id).size == target.size - 2
    await sewer.slash(sewer.two, "undo")
    assert (await state(sewer)).squad(target.id).size == target.size


async def test_one_press_applies_an_assault_to_both_sides(sewer):
    first, second = await troops(sewer)
    # Every attack hits and wounds on a 5 and, with power weapons, no armour saves it.
    arms = {
        "weapon": "S10 power unwieldy",
        "their_weapon": "S10 power unwieldy",
        "models": 1,
        "their_models": 1,
    }
    result = await rolled(sewer, "assault", [5] * 60, attackers=first.id, defenders=second.id, **arms)
    dead = [int(count) for count in re.findall(r"(\d+) unsaved", said(result))]
    await sewer.press(sewer.one, APPLY, on=result)
    battle = await state(sewer)
    assert dead and all(len(battle.unit(each.id).figures) < each.size for each in (first, second))
    assert not (await sewer.view()).rules.broken_invariants(battle)


async def test_a_game_unit_has_a_clear_shot_unless_its_target_is_in_a_station(sewer):
    firers, target = await troops(sewer)
    options = {"firers": firers.id, "target": target.id, "weapon": "lasgun", "odds": True}
    assert "a clear shot" in said(await rolled(sewer, "volley", **options))
    await sewer.slash(sewer.two, "place", piece=target.id, where="station 1")
    reading = said(await rolled(sewer, "volley", **options))
    assert "no clear shot" in reading and "4+ cover" in reading


async def test_a_failed_morale_check_and_a_flood_are_applied(sewer):
    squad = next(s for s in (await state(sewer)).squads() if s.size > 3 and not is_fearless(s))
    await sewer.press(
        sewer.one, APPLY, on=await rolled(sewer, "floodhit", [1, 6], unit=squad.id, wave="second", models=1)
    )
    await sewer.press(sewer.one, APPLY, on=await rolled(sewer, "morale", [6, 6], unit=squad.id))
    after = (await state(sewer)).squad(squad.id)
    assert after.lead.falling_back and after.size == squad.size - 1


async def test_a_door_is_broken_only_while_it_is_locked(sewer):
    squad, _ = await troops(sewer)
    options = {"attackers": "BS4", "weapon": "lascannon", "station": "1"}
    await sewer.slash(sewer.one, "place", piece=squad.id, where="station 1")
    assert "needs no breaking" in whispered(await rolled(sewer, "doorhit", **options))
    await sewer.slash(sewer.one, "station door", station="1", door="locked")
    assert "SF-19" in whispered(await rolled(sewer, "floodhit", unit=squad.id))
    first, second = [await rolled(sewer, "doorhit", [3, 3], **options) for _ in range(2)]
    await sewer.press(sewer.two, APPLY, on=first)
    assert (await state(sewer)).station(1).door is DoorState.BROKEN
    assert "was locked, now broken" in whispered(await sewer.press(sewer.two, APPLY, on=second))


async def test_a_flood_shows_its_dice_to_wound_once(club):
    club.script(*[6] * 20)
    assert said(await club.slash(club.one, "floodhit", unit="5 T4 3+")).count("wounds T 4") == 1


async def test_a_disarm_a_rally_and_a_web_are_applied_whole(bridge):
    first, second = await gangers(bridge)

    async def apply(command, faces, **options):
        await bridge.press(bridge.one, APPLY, on=await rolled(bridge, command, faces, **options))
        battle = await state(bridge)
        return battle.fighter(first.id), battle.fighter(second.id)

    await apply("check", [1, 1], stat="Nerve", fighter=first.id)
    assert "is Broken" in whispered(await rolled(bridge, "shoot", shooter=first.id, target=second.id))
    rallied, _ = await apply("check", [6, 6], stat="Rally", fighter=first.id)
    assert (rallied.broken, rallied.xp) == (False, 1)
    _, disarmed = await apply(
        "fight", [6, 1], attacker="WS4", target=second.id, weapons="axe", reaction=False
    )
    assert disarmed.disarmed
    _, webbed = await apply("shoot", [2, 6], shooter=first.id, target=second.id, weapon="web gun")
    assert (webbed.status, webbed.webbed) == (Status.INJURED, True)
