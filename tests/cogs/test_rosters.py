import json
import re

import pytest

import data
from bot.demo.screen import controls_of
from bot.rosters import read
from bot.service.belongings.rosters import MOST_ROSTERS
from bot.store.belongings import rosters
from bot.systems.necromunda.board.maps import read_map
from bot.systems.necromunda.model.roster import Gang
from bot.systems.wh40k.model.roster import Army
from tests.harness import answers, said, whispered
from tests.rosters.samples import ganger, new_recruit, yaktribe
from tests.rosters.test_pasted import GYRINX

NAME = "Rust’s Own"


async def upload(club, text=None, member=None, **options):
    file = ("gang.json", (text or yaktribe()).encode())
    return await club.slash(member or club.one, "roster upload", file=file, **options)


async def keep(club, text=None, **options):
    page = await upload(club, text, **options)
    await club.press(club.one, "Save", on=page)
    assert "is saved" in whispered(page)


async def fill(club, page, label, /, **changes):
    """Open a form from the page, and send it back as it stands but for these changes."""
    opened = await club.press(club.one, label, on=page)
    fields = [part["component"] for part in opened.modal["components"]]
    values = {field["custom_id"]: field["value"] for field in fields if field.get("value")}
    return await club.one.submit_modal(opened, values | changes)


async def stored(club, system="necromunda", member=None):
    found = await rosters.saved(club.bot.db, club.guild.id, (member or club.one).id, system)
    kind = Gang if system == "necromunda" else Army
    return {name: kind.model_validate_json(body) for name, body in found.items()}


def labels(page):
    return [control.label for control in controls_of(answers(page)[-1])]


async def test_nothing_is_saved_until_the_preview_is_accepted(club):
    page = await upload(club, yaktribe(ganger(skills=["Juggling"])))
    assert "Not applied: Juggling" in whispered(page) and "WS 3+" in whispered(page)
    assert await stored(club) == {}
    await club.press(club.one, "Save", on=page)
    assert [card.name for card in (await stored(club))[NAME].fighters] == ["Zoë Rust"]
    assert f"{NAME}: Necromunda gang, 1 fighter" in whispered(await club.slash(club.one, "roster list"))


async def test_corrections_are_made_in_the_preview_and_survive_a_restart(club):
    page = await upload(club, yaktribe(ganger(t="", equipment=[{"name": "Sump hook"}])))
    assert "Zoë Rust is missing Toughness" in whispered(page) and "Save" not in labels(page)
    await fill(
        club, page, "Zoë Rust", profile="5 3 2 3 5 3 4 2 4 5 6 7", rank=["juve"], gear="Sump hook, Lasgun"
    )
    assert "Not applied: Sump hook" in whispered(page)
    await club.restart()
    await fill(club, page, "Sump hook", profile='E 2" - - S+2 -1 1 - Versatile, Sticky')
    assert "Not applied: Sticky (Sump hook)" in whispered(page)
    await club.press(club.one, "Save", on=page)
    [zoe] = (await stored(club))[NAME].fighters
    assert (zoe.rank, zoe.stats.toughness, [w.name for w in zoe.weapons]) == (
        "juve",
        5,
        ["Sump hook", "Lasgun"],
    )
    assert zoe.weapons[0].profiles[0].strength_for(3) == 5


async def test_a_pasted_gang(club):
    first, _, second = GYRINX.partition("Card")
    form = await club.slash(club.one, "roster paste")
    page = await club.one.submit_modal(form, {"name": "Pasted", "text0": first, "text1": f"Card{second}"})
    await fill(club, page, "Paste more", text0="Kid, juve: 6 5 5 3 3 1 3 1 7 8 8 8 stub gun")
    await club.press(club.one, "Save", on=page)
    assert [card.name for card in (await stored(club))["Pasted"].fighters] == ["Zoë Rust", "Müller", "Kid"]


async def test_an_army_typed_from_nothing(club):
    page = await club.slash(club.one, "roster new", game="wh40k", name="Watch")
    details = "Unit: Veterans\nCount: {}\nPoints: 35"
    await fill(
        club,
        page,
        "Add a model",
        name="Veteran",
        profile="3 4 3 3 1 3 1 7 5+",
        gear="Lasgun",
        details=details.format(4),
        rank=["elites"],
    )
    await fill(
        club, page, "Add a model", name="Sarge", profile="3 4 3 3 1 3 2 8 5+", details=details.format(1)
    )
    await club.press(club.one, "Save", on=page)
    [unit] = (await stored(club, "wh40k"))["Watch"].units
    assert (unit.name, unit.role, unit.size, unit.points) == ("Veterans", "elites", 5, 70)


async def test_a_starters_fighters_can_be_renamed(club):
    [name] = await club.suggest(club.one, "roster edit", "name", "dock")
    page = await club.slash(club.one, "roster edit", name=name)
    await fill(club, page, labels(page)[0], name="Aunt Agony")
    await fill(club, page, "Rename", name="Mine")
    await club.press(club.one, "Save", on=page)
    assert (await stored(club))["Mine"].fighters[0].name == "Aunt Agony"


async def test_view_edit_download_and_delete(club):
    await keep(club)
    page = await club.slash(club.one, "roster view", name="rust")
    assert "Müller" in whispered(page)
    await club.press(club.one, "Edit", on=page)
    await fill(club, page, "Müller", name="")
    await fill(club, page, "Rename", name="Alone")
    await club.press(club.one, "Save", on=page)
    [(name, gang)] = (await stored(club)).items()
    assert (name, len(gang.fighters)) == ("Alone", 1)
    [file] = (await club.slash(club.one, "roster download", name="Alone")).response.attachments
    assert (file.filename, read(await file.read()).finished()) == ("alone.xlsx", gang)
    assert "is deleted" in whispered(await club.slash(club.one, "roster delete", name="alone"))
    assert await stored(club) == {}


@pytest.mark.parametrize("game", ["necromunda", "wh40k"])
async def test_a_template_can_be_uploaded_as_it_is(club, game):
    [file] = (await club.slash(club.one, "roster template", game=game, format="csv")).response.attachments
    await keep(club, (await file.read()).decode())
    assert len(await stored(club, game)) == 1


async def test_a_namesake_is_replaced_only_by_consent(club):
    late = await upload(club, yaktribe(ganger(name="Late")))
    await keep(club)
    assert "just saved another" in whispered(await club.press(club.one, "Save", on=late))
    page = await club.slash(club.one, "roster resume")
    await club.press(club.one, f"Replace your “{NAME}”", on=page)
    assert (await stored(club))[NAME].fighters[0].name == "Late"


async def test_a_stale_form_or_a_doubled_press_changes_nothing(club):
    page = await upload(club)
    stale = await club.press(club.one, "Rename", on=page)
    await fill(club, page, "Rename", name="First")
    assert "has changed since" in whispered(await club.one.submit_modal(stale, {"name": "Second"}))
    save = next(control for control in controls_of(answers(page)[-1]) if control.label == "Save")
    results = await club.together(lambda: save.use(club.one), lambda: save.use(club.one))
    assert sum("is closed" in str([m.content for m in answers(result)]) for result in results) == 1
    assert list(await stored(club)) == ["First"]


async def test_rosters_are_one_players_on_one_server(club):
    await keep(club)
    await upload(club)
    assert "no rosters" in whispered(await club.slash(club.two, "roster view", name=NAME))
    assert await club.suggest(club.two, "roster view", "name") == []
    assert await rosters.saved(club.bot.db, club.guild.id + 1, club.one.id, "necromunda") == {}
    draft = await rosters.newest_draft(club.bot.db, club.guild.id, club.one.id)
    assert await rosters.draft(club.bot.db, club.guild.id, club.two.id, draft) is None
    assert await rosters.draft(club.bot.db, club.guild.id + 1, club.one.id, draft) is None


async def test_refusals_are_private(club):
    assert "limit is 5 MB" in whispered(await upload(club, " " * (5 * 2**20 + 1)))
    assert "original Necromunda" in whispered(await upload(club, "<gang/>"))
    assert "no unsaved roster" in whispered(await club.slash(club.one, "roster resume"))


async def test_a_player_keeps_only_so_many(club):
    async with club.bot.db.transaction() as tx:
        for number in range(MOST_ROSTERS):
            await rosters.save(tx, club.guild.id, club.one.id, str(number), "wh40k", json.dumps({}))
    assert "Make room" in whispered(await club.press(club.one, "Save", on=await upload(club)))


async def test_names_stay_text(club):
    page = await upload(club, yaktribe(ganger(name="@everyone **x** <@1>")), name="[a](https://b.c)")
    shown = json.dumps(answers(page)[0].embeds[0].to_dict())
    assert "@everyone" not in shown and "**x**" not in shown and "](http" not in shown
    assert club.pings() == []


async def test_an_armys_vehicles_are_set_aside(club):
    assert "Rhino is set aside: no vehicle enters the sewers (SF-4)" in whispered(
        await upload(club, new_recruit())
    )


@pytest.mark.parametrize("mode", ["board", "table"])
@pytest.mark.parametrize(
    ("scenario", "file", "piece"),
    [("toll-bridge", yaktribe(), "Zoë Rust"), ("sewer-fight", new_recruit(), "Tactical Squad")],
    ids=["gang", "army"],
)
async def test_a_game_keeps_the_roster_that_it_began_with(club, scenario, mode, file, piece):
    await keep(club, file, name="Mine")
    await club.slash(club.one, "game new", scenario=scenario, mode=mode)
    assert "Mine" in await club.suggest(club.one, "game join", "roster")
    await club.slash(club.one, "game join", roster="Mine")
    await club.slash(club.two, "game join")
    await club.slash(club.one, "game start")
    before = (await club.view()).state
    assert piece in before.model_dump_json()
    page = await upload(club, file.replace("Rust", "Dust").replace("Tactical", "Other"), name="Mine")
    await club.press(club.one, "Replace", on=page)
    await club.slash(club.one, "roster delete", name="Mine")
    assert (await club.view()).state == before


async def test_a_profile_can_be_given_to_each_weapon_once_and_not_to_armour(club):
    gang = yaktribe(
        ganger(name="Grub", equipment=["Bolt pistol", "Mesh armour"]),
        ganger(name="Nails", equipment=["bolt pistol"]),
    )
    offered = [label.lower() for label in labels(await upload(club, gang))]
    assert offered.count("bolt pistol") == 1 and "mesh armour" not in offered


async def lobby_with_mine(club):
    await keep(club, name="Mine")
    await club.slash(club.one, "game new", scenario="toll-bridge", mode="table")
    await club.slash(club.one, "game join", roster="Mine")
    await club.slash(club.two, "game join")


async def test_a_roster_saved_again_while_the_lobby_is_open_is_the_one_that_plays(club):
    await lobby_with_mine(club)
    page = await upload(club, yaktribe(ganger(name="Newcomer")), name="Mine")
    await club.press(club.one, "Replace", on=page)
    await club.slash(club.two, "game start")
    assert [fighter.card.name for fighter in (await club.view()).state.crew(0)] == ["Newcomer"]
    assert "Mine was changed after it was picked" in club.transcript()


async def test_a_roster_deleted_while_the_lobby_is_open_still_plays_and_the_channel_is_told(club):
    await lobby_with_mine(club)
    await club.slash(club.one, "roster delete", name="Mine")
    await club.slash(club.one, "game start")
    assert [fighter.card.name for fighter in (await club.view()).state.crew(0)] == ["Zoë Rust"]
    assert "Mine is no longer saved under that name" in club.transcript()


async def test_a_toll_bridge_map_with_no_scenario_named_is_told_what_it_was_read_as(club):
    file = ("a.toml", data.read_bytes("toll_bridge/maps/old-tollgate.toml"))
    answer = whispered(await club.slash(club.one, "map upload", file=file))
    assert "I read it as a Sewer Fight map. If it is for another, fill in “scenario”." in answer


async def test_a_map_uploaded_again_while_the_lobby_is_open_is_the_one_that_plays(club):
    first = data.read_bytes(f"toll_bridge/maps/{data.names('toll_bridge/maps')[0]}.toml").decode()
    second = data.read_bytes(f"toll_bridge/maps/{data.names('toll_bridge/maps')[1]}.toml").decode()
    first, second = (re.sub("(?m)^name = .*", 'name = "Ours"', text, count=1) for text in (first, second))
    await club.slash(club.one, "map upload", scenario="toll-bridge", file=("a.toml", first.encode()))
    await club.slash(club.one, "game new", scenario="toll-bridge", mode="board")
    await club.slash(club.one, "game option", name="map", value="Ours")
    await club.slash(club.one, "map upload", scenario="toll-bridge", file=("a.toml", second.encode()))
    await club.slash(club.one, "game join")
    await club.slash(club.two, "game join")
    await club.slash(club.one, "game start")
    played = (await club.view()).state.map
    assert played == read_map(second, type(played))
    assert "The map Ours was uploaded again" in club.transcript()


async def test_a_roster_for_the_other_game_is_refused_as_such(club):
    await keep(club, name="Mine")
    await club.slash(club.one, "game new", scenario="sewer-fight", mode="table")
    answer = whispered(await club.slash(club.one, "game join", roster="mine"))
    assert "Necromunda gang" in answer and "cannot play Sewer Fight" in answer


async def test_a_kind_is_corrected_in_the_form_and_a_hanger_on_is_not_drawn_into_the_crew(club):
    page = await upload(club, yaktribe(ganger(), ganger(name="Cook", type="Gunner")), name="Mine")
    await fill(club, page, "Cook", details="Kind: hanger-on")
    assert "Hanger-on, stays at home" in whispered(page)
    await club.press(club.one, "Save", on=page)
    await club.slash(club.one, "game new", scenario="toll-bridge", mode="table")
    joined = await club.slash(club.one, "game join", roster="Mine")
    assert "Hangers-on stay at home: Cook" in said(joined)
    await club.slash(club.two, "game join")
    await club.slash(club.one, "game start")
    assert [fighter.card.name for fighter in (await club.view()).state.crew(0)] == ["Zoë Rust"]


async def test_the_preview_opens_with_all_that_is_left_to_the_players(club):
    known = [ganger(name=f"Rat {number}") for number in range(9)]
    assert "The bot knows every weapon, skill and rule" in whispered(await upload(club, yaktribe(*known)))
    first_page = whispered(await upload(club, yaktribe(*known, ganger(name="Last", skills=["Juggling"]))))
    assert "Page 1 of 2" in first_page and "Left to the players: Juggling." in first_page
