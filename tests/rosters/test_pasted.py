"""The two sites' cards are written here after their page templates, with made-up fighters."""

import csv
import io

import pytest

from bot.rosters import read
from tests.rosters.samples import GANG, refusal, roster, units, warnings

HEADINGS = "M\tWS\tBS\tS\tT\tW\tI\tA\tLd\tCl\tWil\tInt"
ZOE = '5"\t3+\t2+\t3\t4\t3\t4+\t2\t4+\t5+\t6+\t7+'
MULLER = '4"\t4+\t5+\t3\t3\t1\t3+\t1\t6+\t7+\t8+\t9+'

GYRINX = f"""Rust's Own
Zoë Rust
175¢
Road Captain (Leader)
Card
Info
Lore
Edit
{HEADINGS}
{ZOE}
Rules\tGang Leader, Group Activation (2)
XP\t4 XP Edit XP
Skills\tNone
Gear\tMesh armour (15¢) Edit gear
Weapons\tS\tL\tS\tL\tStr\tAp\tD\tAm
Boltgun (55¢)\t12"\t24"\t+1\t-\t4\t-1\t2\t6+
Rapid Fire (1)
Add or edit weapons
Müller
Recovery
55¢
Gunner (Ganger)
Card
Info
Lore
{HEADINGS}
{MULLER}
Skills\tAdd skills
Weapons\tS\tL\tS\tL\tStr\tAp\tD\tAm
Stub gun (5¢)\t6"\t12"\t+2\t-\t3\t-\t1\t4+
Plentiful, Sidearm
Stub gun (5¢)\t6"\t12"\t+2\t-\t3\t-\t1\t4+
Plentiful, Sidearm
"""

MUNDA_MANAGER = f"""Zoë Rust
Road Captain (Leader)
175
Credits
{HEADINGS}\tXP
{ZOE}\t4
Weapon\tRng\tAcc\t
S\tL\tS\tL\tStr\tAP\tD\tAm\tTraits
Boltgun
12"\t24"\t+1\t-\t4\t-1\t2\t6+\tRapid Fire (1)
Wargear
Mesh armour
Special Rules
Gang Leader
Müller Recovery
Gunner (Ganger)
55
Credits
{HEADINGS}\tXP
{MULLER}\t0
Weapon\tRng\tAcc\t
S\tL\tS\tL\tStr\tAP\tD\tAm\tTraits
Stub gun (x2)
6"\t12"\t+2\t-\t3\t-\t1\t4+\tPlentiful, Sidearm
"""

TYPED = """Zoë Rust, leader, 175 credits: 5” 3+ 2+ 3 4 3 4+ 2 4+ 5+ 6+ 7+ bolter, mesh
Müller (Gunner), recovery, 55 credits 4 4 5 3 3 1 3 1 6 7 8 9, 2x stub gun
"""

LABELLED = """Name: Zoë Rust
Rank: Leader
Cost: 175
M 5", WS 3+, BS 2+, S 3, T 4, W 3, I 4+, A 2, Ld 4+, Cl 5+, Wil 6+, Int 7+
Weapons: Boltgun
Armour: Mesh

Name: Müller
Status: Recovery
Cost: 55
M4 WS4+ BS5+ S3 T3 W1 I3+ A1 Ld6+ Cl7+ Wil8+ Int9+
Weapons: Stub gun x2
"""


def a_cell_to_a_line(text):
    for row in (HEADINGS, ZOE, MULLER):
        text = text.replace(row, row.replace("\t", "\n"))
    return text


@pytest.mark.parametrize(
    "text",
    [GYRINX, MUNDA_MANAGER, TYPED, LABELLED, GYRINX.replace("\t", "    "), a_cell_to_a_line(GYRINX)],
    ids=["gyrinx", "munda manager", "typed", "labelled", "tabs lost", "a cell to a line"],
)
def test_every_style_gives_the_same_gang(text):
    assert units(text) == GANG
    assert warnings(text) == "Müller stays in the roster and sits out: recovery."


@pytest.mark.parametrize("text", [GYRINX, MUNDA_MANAGER], ids=["gyrinx", "munda manager"])
def test_xp_and_traits_are_read(text):
    zoe = roster(text).fighters[0]
    assert (zoe.xp, zoe.weapons[0].profiles[0].rapid_fire) == (4, 1)


@pytest.mark.parametrize("dash", ["", "- "])
def test_a_weapon_with_several_profiles(dash):
    text = f"""Slag\n{HEADINGS}\n{ZOE}
Grenade launcher (65¢)
{dash}Frag grenade 6" 24" -1 - 3 - 1 6+
Blast (3"), Knockback
{dash}Krak grenade 6" 24" -1 - 6 -2 2 6+
Plasma gun
{dash}Low 12" 24" +2 - 5 -1 2 5+
Scarce
Frag grenades - Sx3 - - 3 - 1 4+
Blast (3"), Grenade
Sump hook - E - +1 S+1 - 1 -
Melee, Drag, Slimy
"""
    weapons = roster(text).fighters[0].weapons
    assert [(w.name, [p.name for p in w.profiles]) for w in weapons] == [
        ("Grenade launcher", ["Frag grenade", "Krak grenade"]),
        ("Plasma gun", ["Low"]),
        ("Frag grenades", [""]),
        ("Sump hook", [""]),
    ]
    assert (weapons[0].profiles[0].blast, weapons[3].profiles[0].accuracy_short) == (3, 1)
    assert "Drag" in weapons[3].profiles[0].traits and "Slimy (Sump hook)" in warnings(text)


def test_a_name_with_its_rank_is_not_taken_for_a_type():
    text = f"Ash (Leader)\n{ZOE}\nBoltgun, Mesh armour\nGunner\n{MULLER}\nLasgun\nCole (Juve)\n{MULLER}"
    found = [(unit["name"], unit["rank"], unit["weapons"]) for unit in units(text)]
    assert found == [("Ash", "leader", ["Boltgun"]), ("Gunner", "ganger", ["Lasgun"]), ("Cole", "juve", [])]


def test_the_stash_is_nobodys_gear():
    assert units(GYRINX + "Stash\nGear\tFlamer\n") == GANG


def test_a_typed_army():
    army = roster(
        """Army: Night Watch
        Captain, hq, 100 pts: 6 5 4 4 3 5 3 10 3+/4++ power sword
        Rules: Independent Character
        Unit: Scouts, troops, 75 pts
        4x Scout 3 3 4 4 1 4 1 8 4+ Needler
        Needler 18" 2 6 Assault 2, Pinning
        Sergeant 4 4 4 4 1 4 2 9 4+ bolt pistol
        Unit: Scouts (fast attack), bikes
        Biker x3: 3 3 4 4(5) 1 4 1 8 4+"""
    )
    assert army.name == "Night Watch"
    assert [(u.name, u.role, u.type, u.points, u.size) for u in army.units] == [
        ("Captain", "hq", "infantry", 100, 1),
        ("Scouts", "troops", "infantry", 75, 5),
        ("Scouts", "fast attack", "bikes", 0, 3),
    ]
    assert (army.units[0].rules, army.units[0].models[0].invulnerable) == (("independent character",), 4)
    assert [(w.range, w.shots, w.traits) for w in army.units[1].models[0].weapons] == [(18, 2, ("pinning",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Grub 5 3 3 3 3 2 4 2 5 5 6 lasgun", "has 11 figures"),
        ("Number 2 5 3 3 3 3 2 4 2 5 5 6 6", "put a colon after it"),
        ("Doc 4 3 4 3 3 1 5 1 7", "save written as 3+"),
        (f"Grub\n{HEADINGS}\n5 3 3 3 3 2 4 2 5 5 6", "11 figures for the 12 headings"),
        (ZOE, "no name before it"),
        ("Doc\nM WS BS S T W I A Ld\n4 3 4 3 3 1 5 1 7", "original Necromunda"),
        ('Grub\nM WS BS S T W I A Sv Ld Cl Wil Int\n5" 3+ 3+ 3 3 2 4+ 2 5+ 7+ 7+ 7+ 7+', "2026 edition"),
        (f"Grub {ZOE}\nMarine 4 4 4 4 1 4 1 8 3+", "mixes Necromunda fighters with"),
        ("Tactical Squad [90 pts]: 4x Marine", "I found no profiles"),
        (" https://yaktribe.games/underhive/gang/pipe_rats.157849/\n", "That is a link"),
        ("www.mundamanager.com/gang/12", "That is a link"),
    ],
)
def test_what_is_ambiguous_is_named(text, message):
    assert message in refusal(text)


def test_a_link_above_the_fighters_does_no_harm():
    assert [unit["name"] for unit in units(f"https://gyrinx.app/list/1\nGrub: {ZOE}")] == ["Grub"]


def test_columns_lined_up_with_spaces_keep_their_own_order():
    text = "Name   BS WS S T W I A Ld Sv  Weapons\nBoy    2  4  3 4 1 2 2 7  6+  Shoota"
    [boy] = units(text)
    assert (boy["stats"]["WS"], boy["stats"]["BS"], boy["weapons"]) == (4, 2, ["Shoota"])


def test_a_fighter_shown_without_a_profile_is_named_and_is_nobodys_gear():
    text = MUNDA_MANAGER.replace("Müller Recovery", "Old Tom\nGunner (Ganger)\nMüller Recovery")
    assert units(text) == GANG
    assert "Old Tom has no profile" in warnings(text) and "not applied" not in warnings(text)


def saved_by_a_spreadsheet(text, *, pad=False, **dialect):
    """Opened as CSV, which cuts each line at its commas, and saved again."""
    rows = [[cell.strip() for cell in line.split(",")] for line in text.splitlines()]
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(["", *row, "", ""] if pad else row for row in rows)
    return file.getvalue()


@pytest.mark.parametrize("text", [TYPED, LABELLED], ids=["typed", "labelled"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("pad", [False, True])
def test_typed_lines_survive_a_spreadsheet(text, delimiter, quoting, pad):
    saved = saved_by_a_spreadsheet(f"Gang: Pipe Rats\n{text}", pad=pad, delimiter=delimiter, quoting=quoting)
    assert (roster(saved).name, units(saved)) == ("Pipe Rats", GANG)
    assert warnings(saved) == "Müller stays in the roster and sits out: recovery."


@pytest.mark.parametrize("wall", ["\t", " | ", ";"])
def test_a_table_with_no_header(wall):
    line = wall.join(["“Red” Zoë", "Leader", *ZOE.split(), "Boltgun", "Stub gun"])
    [zoe] = units(line.replace("“", '"').replace("”", '"'))
    assert (zoe["name"], zoe["rank"], zoe["weapons"]) == ('"Red" Zoë', "leader", ["Boltgun", "Stub gun"])


def test_an_army_saved_with_tabs_keeps_its_roles():
    text = "Unit: Scouts, elites, 75 pts\n4x Scout: 3 3 4 4 1 4 1 8 4+ Boltgun, bolt pistol"
    [scouts] = units(saved_by_a_spreadsheet(text, delimiter="\t"))
    assert (scouts["name"], scouts["role"], scouts["cost"]) == ("Scouts", "elites", 75)
    assert scouts["weapons"] == ["Boltgun", "Bolt pistol"]


def test_a_misspelt_rank_is_pointed_out():
    assert "“Grub, leeder” was taken for a name" in warnings(f"Grub, leeder: {ZOE}")


@pytest.mark.parametrize(
    "heading",
    [
        "1. Grub, leader, 175 credits, 3 XP",
        "• **Grub** [Leader] [175 credits] (3xp)",
        "Leader: Grub, 3 XP, 175 credits",
        "Grub: leader - 175 credits, 3 XP",
    ],
)
def test_a_heading_as_people_type_it(heading):
    [grub] = roster(f"{heading}: {ZOE}").fighters
    assert (grub.name, grub.rank, grub.cost, grub.xp) == ("Grub", "leader", 175, 3)


@pytest.mark.parametrize("heading", ["10 Marines", "Marines (10)", "Marines x10", "10x Marines"])
def test_a_number_of_models_is_never_taken_for_one(heading):
    [marines] = roster(f"{heading}, elites [150 pts]: 4 4 4 4 1 4 1 8 3+").units
    assert (marines.name, marines.size, marines.role, marines.points) == ("Marines", 10, "elites", 150)


def test_a_number_in_a_fighters_name_is_its_own():
    assert [fighter.name for fighter in roster(f"9 Toes: {ZOE}").fighters] == ["9 Toes"]


def test_half_a_profile_is_not_taken_for_a_title():
    assert "not read: Grub, leader" in warnings(f"Grub, leader: 5 3+ 3+ 3\nNails: {MULLER}")


@pytest.mark.parametrize(
    ("heading", "name", "cost"),
    [
        ("Boss, leader, 1,075 credits", "Boss", 1075),
        ("Boss (1.250¢)", "Boss", 1250),
        ("Boss 1,075 credits", "Boss", 1075),
        ("Juve 1,100 credits", "Juve 1", 100),
    ],
)
def test_a_cost_may_have_a_thousands_separator(heading, name, cost):
    [card] = read(f"{heading}: 5 4+ 4+ 3 3 1 4+ 1 6+ 7+ 7+ 7+ Autogun".encode()).finished().fighters
    assert (card.name, card.cost) == (name, cost)


FIGURES = '5" 3+ 3+ 3 3 2 4+ 2 5+ 5+ 6+ 6+'


@pytest.mark.parametrize(
    "message",
    [
        "```Grub: {0} Boltgun\nNails: {0} Axe```",
        "> Grub: {0} Boltgun\n> Nails: {0} Axe",
        "`Grub: {0} Boltgun`\n`Nails: {0} Axe`",
        "## Grub\n{0}\n- Boltgun\n## Nails\n{0}\n- Axe",
    ],
)
def test_a_chat_message_reads_without_its_markdown(message):
    found = [(unit["name"], unit["weapons"]) for unit in units(message.format(FIGURES))]
    assert found == [("Grub", ["Boltgun"]), ("Nails", ["Axe"])]


def test_a_list_above_the_first_card_is_not_dropped_in_silence():
    text = f"Dock Rats\nSkills: Fearsome\nGrub, leader: {FIGURES} Boltgun"
    assert warnings(text) == "The text above the first card was not read: Fearsome"
