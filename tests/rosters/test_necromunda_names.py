"""The names of a gang's skills and gear, as roster sites spell them."""

import pytest

import data
from bot.rosters import read, report
from bot.systems.necromunda.model.recognition import find_skill
from tests.rosters.samples import roster, units

GRUB = "Grub: 5 4+ 4+ 3 3 1 4+ 1 6+ 7+ 7+ 7+"


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("Springup", "Spring Up"),
        ("Crushing Blows", "Crushing Blow"),
        ("Biobooster", "Bio-booster"),
        ("Cyberteknika - Ocular Alpha", "Ocular Cyberteknika (Alpha)"),
        ("Cult Icon (Cawdor)", "Cult icon"),
        ("Cult Icon (Corpse Grinder)", "Corpse Grinder cult icon"),
        ("Shotgun Savant (Bravado)", "Shotgun Savant"),
        ("Respirator (15 credits)", "Respirator"),
        ("Lobo Chip (Mundane Cl)", "Lobo Chip"),
        ("Occular Alpha (0)", "Ocular Cyberteknika (Alpha)"),
        ("Group Activation (2)", "Group Activation"),
        ("Respirator (broken)", None),
        ("Ocular Cyberteknika", None),
    ],
)
def test_a_skill_or_wargear_is_found_however_it_is_spelt(listed, meant):
    found = find_skill(listed)
    assert (found and found.name) == meant


@pytest.mark.parametrize(
    ("listed", "save"), [("Mesh Armor (Escher)", 5), ("Light carapace (4+)", 4), ("Platemail Armour", 6)]
)
def test_armour_with_its_house_or_its_save(listed, save):
    assert roster(f"{GRUB} {listed}").fighters[0].armour.save == save


def test_a_brutes_weapon_and_ammunition_with_its_type():
    gear = "SLHG Assault Ram (Sanctioner), SLHG Frag Grenades (Sanctioner), Lasgun (Van Saar)"
    [unit] = units(f"{GRUB} {gear}")
    assert (unit["weapons"], unit["ignored"]) == (["Assault ram", "Lasgun"], [])


def test_what_the_bot_leaves_out_is_not_applied_and_says_what_it_is():
    gang = f"{GRUB} Waster's Dirtbike\nSkills: Mind Control (Basic), Jink"
    assert report.card(read(gang.encode()), 0)[1][-1] == (
        "Not applied: Waster's Dirtbike (a mount), Mind Control (Basic) (a psychic power), "
        "Jink (for vehicles)"
    )


def test_nothing_that_is_left_out_is_also_played():
    left_out = data.load("necromunda/tables/names")["left_out"].values()
    assert [name for names in left_out for name in names if find_skill(name)] == []


def test_a_weapon_with_the_shot_that_it_comes_with():
    [unit] = units(f"{GRUB} Cawdor polearm/blunderbuss with grape & purgation shot")
    assert (unit["weapons"], unit["ignored"]) == (["Polearm/blunderbuss"], [])


def test_a_pet_that_is_only_wargear_and_has_no_standard_card_is_said_to_have_none():
    lines = report.card(read(f"{GRUB} Caryatid Prime".encode()), 0)[1]
    assert lines[-1] == "Not applied: Caryatid Prime (a pet with no card of its own)"


@pytest.mark.parametrize(
    ("written", "toughness", "weapons"),
    [
        ("Sumpkroc", 4, ["Ferocious jaws"]),
        ("Orlock Cybermastiff", 3, ["Savage bite"]),
        ("Hardcase Cyber-mastiff", 4, ["Shock bite"]),
        ("Cephalopod Spektor (Delaque)", 3, ["Shock tendrils"]),
        ("Psychic Familiar", 2, []),
    ],
)
def test_a_pet_that_is_only_wargear_gets_its_standard_card(written, toughness, weapons):
    reading = read(f"{GRUB} {written}".encode())
    owner, pet = reading.roster.fighters
    assert (owner.pets, owner.notes, pet.owner, pet.cost) == ((written,), (), owner.name, 0)
    assert (pet.stats.toughness, [weapon.name for weapon in pet.weapons]) == (toughness, weapons)
    assert any("assumed the standard one" in remark for remark in reading.remarks)


def test_all_on_a_standard_pets_card_is_known():
    names = [pet["name"] for pet in data.load("necromunda/tables/standard_pets")["pets"]]
    assert {read(f"{GRUB} {name}".encode()).roster.fighters[1].notes for name in names} == {()}
