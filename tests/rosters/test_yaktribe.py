import json

import pytest

from bot.systems.necromunda.model.roster import Rank
from tests.rosters.samples import GANG, GANG_ROWS, ganger, refusal, roster, units, warnings, yaktribe


def carrying(*names, **changes):
    return yaktribe(ganger(equipment=[{"name": name, "qty": "1"} for name in names], **changes))


def test_a_gang_as_served():
    assert units(yaktribe()) == GANG
    gang = roster(yaktribe())
    assert (gang.name, gang.credits, gang.fit_to_play()) == ("Rust’s Own", 30, [0])


def test_a_gang_as_another_tool_saves_it():
    gangers = [ganger(row) for row in GANG_ROWS[1:]]
    for each in gangers:
        each |= {"intelligence": each.pop("int"), "cost": int(each["cost"])}
    assert units(json.dumps({"gang_name": "Own", "credits": 10, "gangers": gangers}, indent=4)) == GANG


def test_the_dead_are_left_out_and_named():
    file = yaktribe(ganger(), ganger(name="Late &quot;Bob&quot; ", status="Dead"))
    assert [unit["name"] for unit in units(file)] == ["Zoë Rust"]
    assert 'Late "Bob" is left out: dead.' in warnings(file)


def test_a_pet_has_no_ballistic_skill():
    assert roster(yaktribe(ganger(bs=0))).fighters[0].stats.ballistic_skill is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"t": None}, "Zoë Rust is missing Toughness (T)"),
        ({"w": 0}, "Zoë Rust has “0” for Wounds"),
        ({"ws": "3/4"}, "Zoë Rust has “3/4” for Weapon Skill"),
        ({"status": "Asleep"}, "Zoë Rust's status is “Asleep”"),
        ({"cost": "lots"}, "Zoë Rust's cost is “lots”"),
        ({"equipment": 7}, "“equipment” is not a list"),
        ({"status": "Dead"}, "no fighter who can play"),
    ],
)
def test_what_cannot_be_read_is_named(changes, message):
    assert message in refusal(yaktribe(ganger(**changes)))


@pytest.mark.parametrize(
    ("kind", "rank"),
    [
        ("Word-Keeper", Rank.LEADER),
        ("Forge Boss", Rank.CHAMPION),
        ("Master of Shadow", Rank.LEADER),
        ("Shadow", Rank.JUVE),
        ("Little Sister", Rank.JUVE),
        ("Sister", Rank.GANGER),
        ("Prospector Digger", Rank.JUVE),
        ("Wrecker", Rank.PROSPECT),
        ("Outcast Boss (Champion)", Rank.CHAMPION),
        ("Specialist Champion", Rank.CHAMPION),
    ],
)
def test_a_rank_comes_from_the_type(kind, rank):
    assert roster(yaktribe(ganger(type=kind))).fighters[0].rank is rank


def test_an_unknown_type_is_a_ganger_and_says_so():
    assert "“Sump Lord” is not a rank that I know" in warnings(yaktribe(ganger(type="Sump Lord")))


@pytest.mark.parametrize(
    ("spelling", "weapon"),
    [
        ("Chain Glaive*", "Chain glaive"),
        ("Shotgun - Solid/Scatter", "Shotgun"),
        ("Grenade Launcher w/Frag+Krak", "Grenade launcher"),
        ("Polearm/autogun", "Polearm/autogun"),
        ("LONG-LAS", "Long las"),
        ("las pistols", "Laspistol"),
        ("Krak Grenade", "Krak grenades"),
        ("Boltgun (Ironhead)", "Ironhead boltgun"),
        ("Jardlan “Longshot” Hunting Rifle", "Jardlan longshot hunting rifle"),
        ("Techmite pincer", "Pincer"),
        ("'Pulverizer' Serrated Axe", "Pulveriser"),
        ("Master-crafted lasgun", "Lasgun"),
        ("Stub gun with dumdum rounds", "Stub gun"),
    ],
)
def test_weapons_are_matched_by_their_usual_spellings(spelling, weapon):
    assert units(carrying(spelling))[0]["weapons"] == [weapon]


def test_a_near_miss_is_suggested_but_never_assumed():
    assert units(carrying("Plasma pistle"))[0]["weapons"] == []
    assert "If you meant Plasma pistol" in warnings(carrying("Plasma pistle"))


def test_ammunition_joins_its_weapon():
    file = carrying(
        "Grenade Launcher-Smoke", "Grenade Launcher w/Frag+Krak", "Smoke Grenades", "Dumdum rounds"
    )
    launcher, grenades = roster(file).fighters[0].weapons
    assert [profile.name for profile in launcher.profiles] == ["frag", "krak", "smoke"]
    assert "Grenade" in grenades.profiles[0].traits
    assert "not applied: Dumdum rounds" in warnings(file)


def test_a_hotshot_pack_replaces_the_profile():
    [profile] = roster(carrying("Lasgun", "Hotshot Las Pack")).fighters[0].weapons[0].profiles
    assert (profile.strength, profile.ap, profile.ammo) == (4, -1, 4)


@pytest.mark.parametrize(
    ("worn", "save"),
    [
        (["Mesh Armor", "Armored undersuit"], 4),
        (["Carapace Armor - Light"], 4),
        (["Hazard Suit"], 6),
        (["Bodyglove", "Flak"], 5),
    ],
)
def test_armour(worn, save):
    assert units(carrying(*worn))[0]["save"] == save


def test_all_that_is_not_applied_is_listed():
    file = carrying("Krak Lance", "Grav-chute", "Lucky hat", skills=["Fearsome", "Mind Control"])
    listed = warnings(file).removeprefix("Zoë Rust: not applied: ")
    assert listed.startswith("Lucky hat, Mind Control (a psychic power), ")
    assert "primed charge (Krak lance)" in listed
    assert roster(file).fighters[0].fearsome


def test_a_stand_in_profile_is_owned_up_to():
    assert "ordinary weapon of their kind" in warnings(carrying("Ironhead Bolt Pistol"))


@pytest.mark.parametrize("weapon", ["Ironhead Autopistol", "Ironhead Stub Gun", "Ironhead Arc Welder"])
def test_a_house_pattern_with_its_own_profile_is_no_stand_in(weapon):
    [own], [ordinary] = (
        roster(carrying(name)).fighters[0].weapons for name in (weapon, weapon.removeprefix("Ironhead "))
    )
    assert own.profiles != ordinary.profiles
    assert "ordinary weapon of their kind" not in warnings(carrying(weapon))


def test_injuries_are_kept_and_not_applied_again():
    [card] = roster(yaktribe(ganger(injuries=["Eye Injury"]))).fighters
    assert (card.injuries, card.stats.ballistic_skill) == (("Eye Injury",), 2)
