"""Weapons, ammunition and accessories, from the names that roster sites give them."""

import random

import pytest

from bot.abilities import Use
from bot.rosters import read
from bot.rosters.sheet import WeaponRow
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.cards.equipment import equipped, for_battle, sort_gear, weapons_listed
from bot.systems.necromunda.cards.starters import starter_gangs
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.roster import Card, Gang
from bot.systems.necromunda.present.words import conditions
from bot.systems.necromunda.rosters.gang_gear import read_row

STATS = starter_gangs()["dock-rats"].fighters[0].stats


def card(*notes, **fields):
    return Card(name="Grub", stats=STATS, notes=notes, **fields)


def shown(weapons):
    return [
        " + ".join([weapon.name, *(line.name for line in weapon.profiles if line.name), *weapon.accessories])
        for weapon in weapons
    ]


# As the Trading Post prints them, with the price and the roll that finds each.
@pytest.mark.parametrize(
    ("name", "row", "traits", "price"),
    [
        ("Sling gun", "6 12 +2 - 4 -2 1 5+", "Esoteric, Rapid Fire (1), Scarce", (55, 11, None)),
        (
            "Warpstorm bolter",
            "12 24 +1 - 4 -1 2 6+",
            "Cursed, Esoteric, Rapid Fire (1), Scarce",
            (60, None, 10),
        ),
        ("Throwing knives", "Sx2 Sx4 - -1 - -1 - 5+", "Scarce, Silent, Toxin", (10, 0, None)),
        ("Venom caster", "- T - - - -1 - 6+", "Scarce, Silent, Toxin", (160, None, None)),
        ("Plasma grenades", "- Sx3 - - 5 -1 2 4+", "Blast (3), Grenade, Unstable", (90, 10, None)),
        ("Goredrinker axe", "- E - - S+3 -1 2 -", "Esoteric, Reckless, Rending", (40, None, 9)),
        ("Lashing tail", "E 6 - - S -1 1 -", "Impale, Versatile", (0, None, None)),
    ],
)
def test_a_stock_weapon_has_its_printed_profile_and_price(name, row, traits, price):
    def plain(profile):
        listed = {"traits": sorted(profile.traits), "unapplied": sorted(profile.unapplied)}
        return profile.model_dump() | listed

    listed = armoury.stock_named(name)
    printed = read_row(WeaponRow(weapon=name, values=row.split(), traits=traits))
    assert plain(listed.weapon.profiles[0]) == plain(printed)
    assert (listed.cost, listed.rare, listed.illegal) == price


def test_no_spelling_of_one_weapon_finds_another():
    for listed in armoury.stock():
        for name in listed.names:
            assert sort_gear([name], {}).weapons == [listed.weapon], name


def test_all_ammunition_joins_its_weapon():
    for load in armoury.ammunition():
        for weapon in (load.weapon, *load.also):
            (loaded,) = sort_gear([weapon, f"{load.profile.name.split(': ')[-1]} ({weapon})"], {}).weapons
            assert load.profile in loaded.profiles, (weapon, load.profile.name)


@pytest.mark.parametrize(
    ("gear", "weapons"),
    [
        ("Combi-Weapon (Bolter/Flamer)", ["Bolter/flamer + bolter + flamer"]),
        ("Combi-Pistol (Stub/Plasma)", ["Stub gun/plasma pistol + stub gun + plasma pistol"]),
        ("Combat Shotgun-w/Salvo+Shredder", ["Combat shotgun + salvo + shredder"]),
        ("Savage Bite (Cyber-mastiff)", ["Savage bite"]),
        ("Grenade Launcher-Photon Ammo; Grenade Launcher", ["Grenade launcher + frag + krak + photon flash"]),
        ("Boltgun; Bolt pistol; Gas Shell-Bolt Pistol", ["Boltgun", "Bolt pistol + gas"]),
        ("Autogun; Rad rounds; Rad grenades", ["Autogun + rad", "Rad grenades"]),
        ("Enforcer Boltgun; Penetrator Rounds-Boltgun", ["Enforcer boltgun + penetrator"]),
        (
            "Grenade Launcher (Subjugator); Grenade Launcher Krak",
            ["Subjugator grenade launcher + frag + stun + krak"],
        ),
        ("Plasma gun - low; Plasma gun - maximal", ["Plasma gun + low + maximal"]),
        (
            "Flechette pistol (solid & fleshbane); Flechette pistol",
            ["Flechette pistol + solid + fleshbane"] * 2,
        ),
        ("Stub gun with dumdums", ["Stub gun + dumdum"]),
        ("Stub gun; Stub gun; Dum-Dum Ammo", ["Stub gun + dumdum"] * 2),
        ("Laspistol; Laspistol; Hotshot Laspistol Pack", ["Laspistol + hotshot", "Laspistol"]),
        ("Lasgun (hotshot las pack, mono-sight)", ["Lasgun + hotshot + Mono-sight"]),
        ("Master-crafted power sword; Power sword", ["Power sword + Master-crafted", "Power sword"]),
        ("Bolt pistol; Long rifle; Telescopic sight", ["Bolt pistol", "Long rifle + Telescopic Sight"]),
        ("Bolt pistol; Lasgun; Gunshroud (bolt pistol)", ["Bolt pistol + Gunshroud", "Lasgun"]),
        ("Boltgun; Stub gun; Infra-sight", ["Boltgun", "Stub gun + Infra-sight"]),
        ("Plasma gun; Chain glaive; Suspensor", ["Plasma gun + low + maximal", "Chain glaive + Suspensors"]),
        ("Lasgun; Laspistol; Mono-sight; Infra-sight", ["Lasgun + Mono-sight", "Laspistol + Infra-sight"]),
    ],
)
def test_gear_is_put_together(gear, weapons):
    kit = sort_gear(gear.split("; "), {})
    assert (shown(kit.weapons), kit.unknown, kit.partly) == (weapons, [], [])


@pytest.mark.parametrize(
    "item", ["Suspensor", "Gas Shell-Boltgun", "Mono-sight (long las)", "Inferno rounds"]
)
def test_what_fits_no_weapon_is_not_applied_and_brings_none(item):
    kit = sort_gear(["Lasgun", item], {})
    assert (shown(kit.weapons), kit.unknown) == (["Lasgun"], [item])
    assert "no weapon on the card takes" in kit.remarks[0]


def test_the_preview_says_which_weapon_it_assumed():
    line = "Gang: Rats\nGrub, leader: 5 3+ 3+ 3 3 3 4+ 2 4+ 5+ 5+ 5+ Long rifle, stub gun, "
    guessed, named = (read(f"{line}{item}".encode()) for item in ("infra-sight", "infra-sight (stub gun)"))
    assert any("I assumed that “infra-sight” is for the Long rifle" in text for text in guessed.warnings)
    assert not any("assumed" in text for text in named.warnings)


def test_a_card_saved_by_the_first_release_gains_its_gear():
    old = card(
        *("Grav-Gun", "Static Rounds-Autogun", "Master-crafted (Autogun)", "Lucky hat"),
        "Hazard suit: immunity to Blaze and Rad-phage",
        weapons=[armoury.weapon_named("Autogun")],
        armour=armoury.armour_named("Hazard suit"),
    )
    (new,) = for_battle(Gang(name="Rats", fighters=[old])).fighters
    assert shown(new.weapons) == ["Autogun + static + Master-crafted", "Grav gun"]
    assert (new.notes, new.armour) == (("Lucky hat",), old.armour)


def test_each_half_of_a_combi_weapon_has_its_own_ammunition():
    gang = Gang(name="Rats", fighters=[card("Bolter/grenade launcher", "Krak (Bolter/grenade launcher)")])
    fighter = Fighter.of(for_battle(gang).fighters[0])
    fighter.empty = [1]
    assert [profile.name for _, profile in fighter.arms()] == ["bolter"]
    assert "Bolter/grenade launcher (launcher) empty" in conditions(fighter)
    fighter.empty = [0]
    assert [profile.name for _, profile in fighter.arms()] == ["launcher: frag", "launcher: krak"]


def test_gear_that_is_written_out_reads_back_the_same():
    rng, weapons = random.Random(14), [listed.weapon.name for listed in armoury.stock()]
    for _ in range(150):
        load = rng.choice(armoury.ammunition())
        notes = [
            *dict.fromkeys([load.weapon, *rng.sample(weapons, 2)]),
            f"{load.profile.name.split(': ')[-1]} ({load.weapon})",
        ]
        made = equipped(card(*notes, rng.choice(armoury.accessories()).name, "Mesh", "Undersuit"))
        again = equipped(card(*weapons_listed(made), *made.armour.layers))
        assert (again.weapons, again.armour, again.notes) == (made.weapons, made.armour, ())
        assert equipped(made) == made


def test_there_is_a_starter_for_each_house_and_all_that_it_carries_plays():
    gangs = starter_gangs()
    assert list(gangs)[:2] == ["dock-rats", "glass-vipers"]
    assert {gang.house for gang in gangs.values()} == {
        "Cawdor",
        "Delaque",
        "Escher",
        "Goliath",
        "Orlock",
        "Van Saar",
    }
    for card in (card for gang in gangs.values() for card in gang.fighters):
        assert coverage_of(card).names(Use.IGNORED) == [], card.name
        assert bool(card.skills) >= (card.rank in ("leader", "champion"))


def test_each_accessory_is_named_as_its_ability_is():
    assert all(CATALOGUE.shipped.find(each.name).name == each.name for each in armoury.accessories())
