import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rosters import System, interpret, read
from bot.rosters.starters import sheet_of, starters
from bot.rosters.writing import Format, template, write
from tests.rosters.samples import (
    ARMY_STATS,
    GANG,
    GANG_ROWS,
    SQUAD,
    ganger,
    new_recruit,
    refusal,
    roster,
    table,
    units,
    warnings,
    workbook,
    yaktribe,
)

HEADER, ZOE, MULLER = GANG_ROWS
SPELT_OUT = "Fighter name,Fighter type,Move (in),Weapon Skill,ballistic skill,STR,tgh,wnd,ini,att,Leadership,Cool,Willpower,Intelligence,Equipment,Credits,State"  # noqa: E501


def changed(row, **cells):
    return [cells.get(heading, cell) for heading, cell in zip(HEADER, row, strict=True)]


@given(
    separator=st.sampled_from(",;\t|"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    header=st.sampled_from([HEADER, SPELT_OUT.split(","), [f" {h.upper()} " for h in HEADER]]),
    above=st.sampled_from([[], [["sep=;"]], [["My gang, as of May"], [""]]]),
    gap=st.sampled_from([[], [[""]], [[""] * 17]]),
    inches=st.sampled_from(["5", '5"', "5”", "5’’", " 5 ", "5.0"]),
    skill=st.sampled_from(["3", "3+", "3 +"]),
    order=st.permutations(range(17)),
)
def test_a_table_reads_the_same_however_it_was_saved(
    separator, end, encoding, header, above, gap, inches, skill, order
):
    rows = [[row[i] for i in order] for row in (header, changed(ZOE, M=inches, WS=skill), MULLER)]
    assert units(table([*above, *rows[:2], *gap, rows[2], *gap], separator, end).encode(encoding)) == GANG


def test_a_workbook_with_a_cover_a_title_and_a_margin():
    rows = [["The gang"], [], *(["", *row] for row in GANG_ROWS), ["", "Total", *[""] * 14, "230"]]
    file = workbook(Cover=[["Season 2"]], Gang=rows)
    assert units(file) == GANG
    assert "skipped" not in warnings(file)


@pytest.mark.parametrize("name", ["Иван", "鉄の爪", "محمد", "O'Neil; Jr", "=1+1", "Number 2"])
def test_any_name_is_kept(name):
    assert units(table([HEADER, changed(ZOE, Name=name)]))[0]["name"] == name


def test_a_markdown_table():
    rows = [HEADER, ["---"] * 17, ZOE, MULLER]
    assert units("\n".join(f"| {' | '.join(row)} |" for row in rows)) == GANG


def test_gear_may_be_counted_joined_or_in_several_columns():
    rows = [[*HEADER, "Weapon 2", "Armour"], [*changed(ZOE, Weapons="2x Stub gun"), "axe and flail", "Flak"]]
    [zoe] = units(table(rows))
    assert (zoe["weapons"], zoe["save"]) == (["Stub gun", "Stub gun", "Axe", "Flail"], 6)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([HEADER, changed(ZOE, T="")], "Zoë Rust is missing Toughness (T)"),
        ([row[:11] + row[12:] for row in GANG_ROWS], "Müller is missing Cool (Cl)"),
        ([HEADER, changed(ZOE, BS="3-Apr")], "Zoë Rust has “3-Apr” for Ballistic Skill"),
        ([HEADER, changed(ZOE, M="4.5")], "“4.5” for Movement"),
        ([HEADER, changed(ZOE, M="n/a")], "“n/a” for Movement"),
        ([HEADER, changed(ZOE, Name="")], "Row 2 has a profile but no name"),
        ([HEADER, [*ZOE, "extra"]], "Row 2 has more cells"),
        ([[*HEADER, "Strength"], [*ZOE, "4"]], "“S” and “Strength” mean the same"),
        ([row[1:] for row in GANG_ROWS], "no Name column"),
        ([HEADER], "no rows under it"),
        ([["Name", *ARMY_STATS], ["Marine", "3+", "3+", "4", "4", "1", "4", "1", "7", "3+"]], "8th edition"),
    ],
)
def test_what_is_ambiguous_is_named(rows, message):
    assert message in refusal(table(rows))


def test_two_sheets_with_rosters_are_ambiguous():
    assert "“Old” and “New” both hold a roster" in refusal(workbook(Old=GANG_ROWS, New=GANG_ROWS))


def test_what_is_not_read_is_named():
    found = warnings(table([[*HEADER, "Kills"], [*ZOE, "3"], ["Painted in May"]]))
    assert "not read: Kills" in found and "Row 3 was skipped" in found


@pytest.mark.parametrize("kind", ["Jump Infantry", "Infantry"])
def test_jump_packs_are_applied_whatever_the_unit_type(kind):
    marine = ["Assault Squad", "Marine", "5", kind, *"444414183", "Jump Packs, Bolt pistol"]
    found = warnings(table([["Unit", "Model", "Qty", "Unit type", *ARMY_STATS, "Wargear"], marine]))
    assert "Jump Packs" not in found


def test_an_army_with_a_sheet_of_weapons():
    rows = [
        ["Unit", "Model", "Qty", "Role", "Unit type", *ARMY_STATS, "Wargear", "Pts"],
        [
            "Boyz",
            "Boy",
            "9",
            "Troops",
            "",
            *["4", "2", "3", "4", "1", "2", "2", "7", "6+"],
            "Big shoota",
            "54",
        ],
        ["", "Nob", "", "", "", *["4", "2", "4", "4", "2", "3", "3", "7", "6"], "Twin-linked shoota", "16"],
        ["Trukk", "Trukk", "1", "", "Vehicle"],
    ]
    weapons = [["Weapon", "Range", "S", "AP", "Type"], ["Big Shoota", '36"', "5", "5", "Assault 3"]]
    file = workbook(Army=rows, Weapons=weapons)
    [boyz] = roster(file).units
    assert (boyz.name, boyz.size, boyz.points) == ("Boyz", 10, 70)
    assert (boyz.models[0].weapons[0].shots, boyz.models[1].weapons[0].traits) == (3, ("twin-linked",))
    assert "Trukk is set aside" in warnings(file)


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("system", System)
def test_the_templates_read_without_a_warning(system, format):
    reading = read(write(template(system), format))
    assert reading.sheet.system is system and reading.finished() and not reading.warnings


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("file", [yaktribe(), new_recruit(SQUAD, SQUAD)], ids=["gang", "army"])
def test_a_download_reads_back_the_same(file, format):
    first = read(file.encode())
    assert read(write(first.sheet, format)).finished() == first.finished()


@pytest.mark.parametrize("name", starters())
def test_a_copy_of_a_starter_plays_as_the_starter_does(name):
    starter = starters()[name]
    assert interpret(sheet_of(starter)).finished() == starter.model_copy(update={"notes": ()})


@pytest.mark.parametrize("name", ["=HYPERLINK(1)", "+1+cmd", "-2+3", "@SUM(A1)", "'Ardcase", "'=1"])
def test_names_stay_text_in_what_is_written(name):
    sheet = read(yaktribe(ganger(name=name, skills=[name])).encode()).sheet
    sheet.name = name
    written = [
        cell for row in csv.reader(io.StringIO(write(sheet, Format.CSV).decode("utf-8-sig"))) for cell in row
    ]
    assert not [cell for cell in written if cell.startswith(tuple("=+-@"))]
    page = openpyxl.load_workbook(io.BytesIO(write(sheet, Format.XLSX))).active
    assert not [cell for row in page.iter_rows() for cell in row if cell.data_type == "f"]
    for format in Format:
        gang = read(write(sheet, format)).finished()
        assert (gang.name, gang.fighters[0].name, gang.fighters[0].notes) == (name, name, (name,))


def test_a_row_of_totals_is_no_fighter():
    assert units(table([*GANG_ROWS, ["Total", "", *["7"] * 12, "", "230"]])) == GANG


@pytest.mark.parametrize("text", [table(), yaktribe()], ids=["csv", "json"])
def test_a_code_block_copied_from_a_chat(text):
    assert units(f"```text\n{text}\n```\n") == GANG


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("Zoë Rust", "mac-roman"), ("René", "cp850")]
)
def test_another_code_page_is_refused_rather_than_garbled(name, encoding):
    assert "Save it as UTF-8" in refusal(table([HEADER, changed(ZOE, Name=name)]).encode(encoding))


def test_a_list_in_the_last_column_needs_no_quotation_marks():
    text = f"Number,{','.join([HEADER[0], *HEADER[2:15]])}\n7,{','.join([ZOE[0], *ZOE[2:14]])},Axe, Lasgun"
    assert [(unit["name"], unit["weapons"]) for unit in units(text)] == [("Zoë Rust", ["Axe", "Lasgun"])]


@pytest.mark.parametrize(
    ("labels", "sizes"),
    [
        (["Boyz", "", "Boyz", ""], [10, 10]),
        (["Boyz", "Boyz", "Boyz #2", "Boyz #2"], [10, 10]),
        (["Boyz", "Boyz", "Boyz", "Boyz"], [20]),
        (["", "", "", ""], [9, 1, 9, 1]),
    ],
)
def test_which_rows_make_a_unit(labels, sizes):
    figures = ["4", "2", "3", "4", "1", "2", "2", "7", "6+"]
    rows = [
        [unit, *model, *figures] for unit, model in zip(labels, [["Boy", "9"], ["Nob", "1"]] * 2, strict=True)
    ]
    file = table([["Unit", "Model", "Count", *ARMY_STATS], *rows])
    assert [unit.size for unit in roster(file).units] == sizes
    assert ("Write “Boyz #2” for a second" in warnings(file)) == (sizes == [20])


@pytest.mark.parametrize(("role", "told"), [("Trops", True), ("Troop", False), ("Other", False), ("", False)])
def test_an_unknown_role_is_pointed_out(role, told):
    file = f"Name,Role,WS,BS,S,T,W,I,A,Ld,Sv\nScout,{role},3,3,4,4,1,4,1,8,4+\n"
    assert ("do not count as Troops" in warnings(file)) == told


def with_weapons(header, row):
    return table([HEADER, changed(ZOE, Weapons="Eel gun")]) + f"\n{header}\nEel gun,{row}\n"


@pytest.mark.parametrize(
    "header",
    [
        "Weapon,Rng S,Rng L,Acc S,Acc L,Str,AP,D,Ammo,Traits",
        "Weapon,S,L,S,L,Str,AP,D,Am,Traits",
        "Name,Short,Long,Short,Long,S,AP,Dam,Ammo,Special",
        "Weapon,Rng S,Rng L,Acc S,Acc L,Str,AP,D,Ammo,Traits,Special rules",
    ],
)
def test_a_table_of_weapons_loses_no_cell(header):
    reading = read(with_weapons(header, "8,24,+1,-,4,-1,2,4+,Knockback,Plentiful").encode())
    assert reading.sheet.weapons[0].values == ["8", "24", "+1", "-", "4", "-1", "2", "4+"]
    assert {"Knockback", "Plentiful"} <= set(reading.coverage[0].as_json()["applied"])
    assert reading.warnings == []


def test_a_weapons_column_that_is_not_understood_is_named():
    text = with_weapons("Weapon,Rng S,Rng L,Acc S,Acc L,Str,AP,Harm,Ammo", "8,24,+1,-,4,-1,2,4+")
    assert warnings(text).splitlines() == [
        "These columns were not read: Harm.",
        "The table of weapons has no column for D.",
    ]


def test_a_json_file_with_a_comment_is_told_so():
    assert "has a comment above it" in refusal(f"// my gang\n{yaktribe()}")
