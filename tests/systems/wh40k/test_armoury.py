"""The stock units and weapons have the game's own figures."""

import pytest

from bot.systems.wh40k.cards.armoury import units, weapon_named, weapons
from bot.systems.wh40k.model.recognition import recognised_weapon
from bot.systems.wh40k.model.units import Squad, Unit
from bot.systems.wh40k.rosters.army_gear import stock_weapons
from bot.systems.wh40k.round.movement import terrain_dice

# WS BS S T W I A Ld Sv, and an invulnerable save if it has one.
PROFILES = {
    "Space Marine Captain": ["6 5 4 4 3 5 3 10 3 4"],
    "Tactical Marines": ["4 4 4 4 1 4 1 8 3", "4 4 4 4 1 4 2 9 3"],
    "Assault Marines": ["4 4 4 4 1 4 1 8 3", "4 4 4 4 1 4 2 9 3"],
    "Terminators": ["4 4 4 4 1 4 2 9 2 5", "4 4 4 4 1 4 2 9 2 5"],
    "Guard Infantry Squad": ["3 3 3 3 1 3 1 7 5", "3 3 3 3 1 3 2 8 5"],
    "Guard Veterans": ["3 4 3 3 1 3 1 7 5", "3 4 3 3 1 3 2 8 5"],
    "Ork Warboss": ["5 2 5 5 3 4 4 9 6"],
    "Ork Boyz": ["4 2 3 4 1 2 2 7 6", "4 2 4 4 2 3 3 7 6"],
    "Termagants": ["3 3 3 3 1 4 1 6 6"],
    "Genestealers": ["6 0 4 4 1 6 2 10 5"],
    "Tyranid Warriors": ["5 3 4 4 3 4 3 10 4"],
    "Raveners": ["5 3 4 4 3 5 4 6 5"],
    "Carnifex": ["3 3 9 6 4 1 4 7 3"],
}
NO_FEAR, CHARACTER, COVER = "and they shall know no fear", "independent character", "move through cover"
# Role, type, smallest size, its cost and the rules that it must have.
UNITS = {
    "Space Marine Captain": ("hq", "infantry", 1, 100, [CHARACTER, NO_FEAR, COVER]),
    "Tactical Marines": ("troops", "infantry", 5, 90, [NO_FEAR]),
    "Assault Marines": ("fast attack", "jump infantry", 5, 100, [NO_FEAR, "deep strike"]),
    "Terminators": ("elites", "infantry", 5, 5 * 40, [NO_FEAR, "relentless", "deep strike"]),
    "Guard Infantry Squad": ("troops", "infantry", 10, 50, []),
    "Guard Veterans": ("troops", "infantry", 10, 70, []),
    "Ork Warboss": ("hq", "infantry", 1, 60, [CHARACTER, "furious charge", "mob rule"]),
    "Ork Boyz": ("troops", "infantry", 10, 10 * 6 + 10, ["furious charge", "mob rule"]),
    "Termagants": ("troops", "infantry", 10, 10 * 5, [COVER, "hive creature"]),
    "Genestealers": ("troops", "infantry", 5, 5 * 14, ["fleet", "infiltrate", COVER]),
    "Tyranid Warriors": ("troops", "infantry", 3, 3 * 30, ["synapse"]),
    "Raveners": ("fast attack", "beasts", 3, 3 * 30, ["fleet", "deep strike", COVER, "hive creature"]),
    "Carnifex": ("heavy support", "monstrous creature", 1, 160, ["fearless", "relentless", "battering ram"]),
}
# Range, Strength, AP, type, shots and traits.
GUNS = {
    "Lasgun": (24, 3, None, "rapid fire", 1),
    "Laspistol": (12, 3, None, "pistol", 1),
    "Boltgun": (24, 4, 5, "rapid fire", 1),
    "Bolt pistol": (12, 4, 5, "pistol", 1),
    "Storm bolter": (24, 4, 5, "assault", 2),
    "Heavy bolter": (36, 5, 4, "heavy", 3),
    "Flamer": (0, 4, 5, "assault", 1, "template"),
    "Heavy flamer": (0, 5, 4, "assault", 1, "template"),
    "Meltagun": (12, 8, 1, "assault", 1, "melta"),
    "Plasma gun": (24, 7, 2, "rapid fire", 1, "gets hot"),
    "Plasma pistol": (12, 7, 2, "pistol", 1, "gets hot"),
    "Frag missile": (48, 4, 6, "heavy", 1, "blast"),
    "Krak missile": (48, 8, 3, "heavy", 1),
    "Lascannon": (48, 9, 2, "heavy", 1),
    "Assault cannon": (24, 6, 4, "heavy", 4, "rending"),
    "Sniper rifle": (36, 3, 6, "heavy", 1, "sniper"),
    "Slugga": (12, 4, 6, "pistol", 1),
    "Shoota": (18, 4, 6, "assault", 2),
    "Rokkit launcha": (24, 8, 3, "assault", 1),
    "Fleshborer": (12, 4, 5, "assault", 1),
    "Devourer": (18, 4, None, "assault", 3, "terrifying"),
    "Big shoota": (36, 5, 5, "assault", 3),
    "Multi-melta": (24, 8, 1, "heavy", 1, "melta"),
    "Hot-shot lasgun": (18, 3, 3, "rapid fire", 1),
    "Deathspitter": (18, 5, 5, "assault", 3),
    "Shuriken catapult": (12, 4, 5, "assault", 2),
    "Splinter rifle": (24, 1, 5, "rapid fire", 1, "poisoned"),
    "Tesla carbine": (24, 5, None, "assault", 1, "tesla"),
    "Pulse rifle": (30, 5, 5, "rapid fire", 1),
}


@pytest.mark.parametrize("name", PROFILES)
def test_stock_units(name):
    card, (*listed, rules) = units()[name], UNITS[name]
    lines = [(m.ws, m.bs, m.s, m.t, m.w, m.i, m.a, m.ld, m.save, m.invulnerable) for m in card.models]
    assert [" ".join(str(stat) for stat in line if stat is not None) for line in lines] == PROFILES[name]
    assert [card.role, card.type, card.size, card.points] == listed
    unit = Unit.muster("A1", 0, card)
    # A character moves through cover by being one.
    implied = ["move through cover"] * (unit.is_character and terrain_dice(Squad(unit)) == 3)
    assert [rule for rule in rules if not unit.abilities.find(rule) and rule not in implied] == []


@pytest.mark.parametrize("name", GUNS)
def test_guns(name):
    (gun,) = weapon_named(name)
    assert (gun.range, gun.strength, gun.ap, gun.kind, gun.shots, *gun.traits) == GUNS[name]


def test_every_stock_trait_is_known_and_every_weapon_is_found_by_its_name():
    for weapon in {weapon for profiles in weapons().values() for weapon in profiles}:
        assert recognised_weapon(weapon) == weapon
        assert weapon in stock_weapons((weapon.profile_of or weapon.name).upper())
