"""A table of fighters or models, with an optional table of weapons: from CSV, TSV or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile
from typing import TypeAlias

from bot.refusal import Refusal
from bot.rosters import cells, limits
from bot.rosters.editions import STATS, stat_named, system_of
from bot.rosters.sheet import WEAPON_COLUMNS, Entry, Sheet, System, WeaponRow

Row: TypeAlias = tuple[int, list[str]]  # with its number in the file

MOST_COLUMNS = 100

_FEWEST_STATS = 5
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum")


def _aliases(table: dict[str, str]) -> dict[str, str]:
    return {
        cells.squash(alias): key for key, aliases in table.items() for alias in (key, *aliases.split(","))
    }


COLUMNS = _aliases(
    {
        "name": "fighter, fighter name, ganger, ganger name, model, model name, character, full name, member",
        "unit": "unit name, squad, squad name",
        "count": "number, models, qty, quantity, size, number of models, model count",
        "rank": "role, slot, category, class, position, battlefield role, force org, foc",
        "type": "fighter type, ganger type, unit type, model type",
        "kind": "fighter kind",
        "owner": "owned by, pet of, belongs to",
        "status": "state, condition",
        "cost": "credits, creds, points, pts, value, price, total cost, rating",
        "xp": "experience, exp",
        "gear": "weapons, weapon, wargear, equipment, armour, armor, loadout, kit, items, guns, "
        "ranged weapon, ranged weapons, melee weapon, melee weapons, "
        "weapons and wargear, weapons & wargear, grenades",
        "rules": "skills, skill, special rules, abilities, powers, traits, special, skills and gear",
        "injuries": "injury, lasting injuries",
        "gang": "gang name",
        "house": "gang type",
        "gang credits": "stash credits",
    }
)
_LISTS = ("gear", "rules", "injuries")
_MAY_REPEAT = (*_LISTS, "Traits")  # the columns that hold lists
_WEAPON_HEADINGS = _aliases(
    {
        "Weapon": "name, weapon name, weapons",
        "Mode": "profile, setting, ammunition",
        "Rng S": "short, short range, range short, rg s, shrt rng",
        "Rng L": "long, long range, range long, rg l, lng rng",
        "Acc S": "short accuracy, accuracy short, ac s, shrt acc",
        "Acc L": "long accuracy, accuracy long, ac l, lng acc",
        "Range": "rng",
        "Str": "s, strength",
        "AP": "armour piercing",
        "D": "damage, dmg, dam",
        "Ammo": "am",
        "Traits": "type, trts, special rules, special, rules",
    }
)
LABELS = _aliases(
    {
        "name": "gang, gang name, army, army name, roster, roster name",
        "house": "gang type, faction",
        "credits": "stash credits",
        "reputation": "rep, gang reputation",
        "territories": "territory, gang territories, rackets",
    }
)


class SeveralGangs(Refusal):
    """A table with a Gang column, such as a campaign's fighters.csv. A row that names none is in each."""

    def __init__(self, rows: list[Row], names: list[str]) -> None:
        super().__init__(
            f"That table holds several gangs: {cells.clip(', '.join(names), 300)}. Delete the others' rows, "
            "or send it with /campaign upload, which takes the rows of your own gang."
        )
        self.rows, self.names = rows, names

    def sheet_of(self, gang: str) -> Sheet:
        if cells.squash(gang) not in map(cells.squash, self.names):
            raise self
        return read_table(self.rows, gang)


def table_in(text: str) -> list[Row] | None:
    """The rows, under the first separator that shows a header."""
    head = text.lstrip()[:20_000]
    for separator in ",;\t|":
        if any(is_header(row) and not _heads_a_card(row) for _, row in _rows(head, separator, 200)):
            return _rows(text, separator)
    return None


def _heads_a_card(header: list[str]) -> bool:
    """A card copied from a web page has its name above the stats, not beside them."""
    named = any(COLUMNS.get(cells.squash(heading)) in ("name", "unit") for heading in header)
    return not named and _is_stat(next(filter(None, header)))


def _rows(text: str, separator: str, first: int | None = None) -> list[Row]:
    limits.at_most(text.count(separator) + text.count("\n"), limits.MOST_MARKS, "cells in a table")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    rows: list[Row] = []
    try:
        for row in reader:
            keep(rows, reader.line_num, row[:MOST_COLUMNS] if first else row)
            if len(rows) == first:
                break
    except csv.Error as error:
        if not first:
            raise Refusal(
                f"Line {reader.line_num} has a cell that never ends. Look for an unclosed quotation mark."
            ) from error
    return rows


def keep(rows: list[Row], number: int, row: Iterable[str]) -> None:
    """Add a row unless it is empty or a ruled line."""
    # The apostrophe is how a spreadsheet is told that a cell is not a formula.
    texts = [re.sub(r"^'(?=[=+\-@'])", "", cell.strip()) for cell in row]
    while texts and not texts[-1]:
        texts.pop()
    if any(cell.strip("-:= ") for cell in texts):
        limits.at_most(len(texts), MOST_COLUMNS, "columns")
        limits.at_most(len(rows) + 1, limits.MOST_LINES, "rows (60 fighters or 200 models play)")
        rows.append((number, texts))


def _is_stat(heading: str) -> bool:
    return len(heading) < 30 and stat_named(heading) is not None


def is_header(row: list[str]) -> bool:
    return len(row) >= _FEWEST_STATS and sum(map(_is_stat, row)) >= _FEWEST_STATS


def is_weapon_header(row: list[str]) -> bool:
    return {"Weapon", "Str", "AP"} <= {
        _WEAPON_HEADINGS.get(cells.squash(cell)) for cell in row if len(cell) < 30
    }


def read_table(rows: list[Row], only_gang: str | None = None) -> Sheet:
    sheet = Sheet(system=System.NECROMUNDA)
    gangs: dict[str, str] = {}
    header: list[str] = []
    columns: list[str | None] = []
    weapons: list[tuple[list[str], Row]] = []  # each with its header
    in_weapons = False
    for number, row in rows:
        if is_header(row):
            header, columns, in_weapons = row, _columns(row, sheet), False
        elif is_weapon_header(row):
            header, in_weapons = row, True
        elif in_weapons:
            weapons.append((header, (number, row)))
            limits.at_most(len(weapons), limits.MOST_PROFILES, "weapon profiles")
        elif header:
            gang = dict(zip(columns, row, strict=False)).get("gang", "")
            if key := cells.squash(gang):
                gangs.setdefault(key, gang)
            if not key or key == (cells.squash(only_gang) if only_gang else next(iter(gangs))):
                _add_row(sheet, number, row, header, columns)
        else:
            _read_labels(sheet, [cell for cell in row if cell])
    if len(gangs) > 1 and only_gang is None:
        raise SeveralGangs(rows, list(gangs.values()))
    if not sheet.entries:
        raise Refusal("That table has a header but no rows under it. Add a row for each fighter or model.")
    sheet.system = system_of(entry.stats for entry in sheet.entries)
    _form_units(sheet)
    if missing := [stat for stat in STATS[sheet.system] if stat not in sheet.entries[0].stats]:
        sheet.remark(f"The table has no column for {', '.join(missing)}.")
    for header, (number, row) in weapons:
        _add_weapon(sheet, number, _by_column(sheet, number, row, header, _weapon_columns(header, sheet)))
    return sheet


def _form_units(sheet: Sheet) -> None:
    """Where empty cells continue the unit above, each name begins a unit. Otherwise a name is a unit."""
    labels = [entry.unit for entry in sheet.entries]
    if "" in dropwhile(lambda label: not label, labels):
        for entry in sheet.entries:
            entry.unit = ""
        unit = above = ""
        for entry, label in zip(sheet.entries, labels, strict=True):
            unit = sheet.new_unit(label) if label and label != above else unit
            entry.unit, above = unit, label
    groups = Counter((e.unit, e.name, tuple(e.gear)) for e in sheet.entries if e.unit and e.count > 1)
    for (unit, _, _), times in groups.items():
        if times > 1:
            sheet.remark(f"All the rows of {unit} are one unit. Write “{unit} #2” for a second.")


def _read_labels(sheet: Sheet, row: list[str]) -> None:
    """Above the header, "Gang, Dock Rats" names the gang. Anything else there is a title."""
    if len(row) == 2 and cells.squash(row[0]) not in LABELS:
        row = row[::-1]
    if len(row) > 1 and (label := LABELS.get(cells.squash(row[0]))):
        values, rest = (row[1:], []) if label == "territories" else (row[1:2], row[2:])
        set_label(sheet, label, ", ".join(values))
        if rest:
            sheet.remark(f"What follows “{cells.clip(row[1])}” was not read: {cells.clip(' '.join(rest))}")


def set_label(sheet: Sheet, label: str, value: str) -> None:
    if label == "credits":
        sheet.credits = cells.amount(value, "The gang's credits")
    elif label == "reputation":
        sheet.reputation = cells.signed(value, "The gang's Reputation")
    elif label == "territories":
        sheet.territories = cells.split(value)
        limits.at_most(len(sheet.territories), limits.MOST_ITEMS, "territories")
    else:
        setattr(sheet, label, cells.clip(value))


def _columns(header: list[str], sheet: Sheet) -> list[str | None]:
    columns = [
        stat_named(h) or COLUMNS.get(cells.squash(h.partition("(")[0]).rstrip("0123456789")) for h in header
    ]
    if "Cl" in columns:  # in a gang, "Number" is a fighter's own
        columns = [None if cells.squash(h) == "number" else c for h, c in zip(header, columns, strict=True)]
    _check_columns(sheet, header, columns)
    if "name" not in columns and "unit" not in columns:
        raise Refusal(
            "That table has no Name column, so it is not a roster: it may be a table of fighter types. "
            "Give each fighter or model a name, as in /roster template."
        )
    return columns


def _weapon_columns(header: list[str], sheet: Sheet) -> list[str | None]:
    wanted, words = WEAPON_COLUMNS[sheet.system], list(map(cells.squash, header))
    columns = list(map(_WEAPON_HEADINGS.get, words))
    for start in range(len(words)):  # as the rulebook prints range and accuracy
        if words[start : start + 4] in (["s", "l"] * 2, ["short", "long"] * 2):
            columns[start : start + 4] = WEAPON_COLUMNS[System.NECROMUNDA][:4]
    columns = [column if column in ("Weapon", "Mode", *wanted, "Traits") else None for column in columns]
    _check_columns(sheet, header, columns)
    if missing := [column for column in wanted if column not in columns]:
        sheet.remark(f"The table of weapons has no column for {', '.join(missing)}.")
    return columns


def _check_columns(sheet: Sheet, header: list[str], columns: list[str | None]) -> None:
    for column in set(columns) - {None, *_MAY_REPEAT}:
        if len(same := [cells.clip(h) for h, c in zip(header, columns, strict=True) if c == column]) > 1:
            raise Refusal(
                f"The columns “{same[0]}” and “{same[1]}” mean the same thing. Rename or remove one."
            )
    if unread := [cells.clip(h) for h, column in zip(header, columns, strict=True) if h and not column]:
        sheet.remark(f"These columns were not read: {cells.clip(', '.join(unread), 400)}.")


def _by_column(
    sheet: Sheet, number: int, row: list[str], header: list[str], columns: list[str | None]
) -> dict[str, str]:
    """Cells of columns that mean the same are joined, a line each."""
    if len(row) > len(header) and columns[-1] in _MAY_REPEAT:
        row = [*row[: len(header) - 1], ",".join(row[len(header) - 1 :])]
    if len(row) > len(header):
        raise Refusal(
            f"Row {number} has more cells than the header has columns. Put quotation marks around a list "
            "with commas in it, or give the extra column a heading."
        )
    found = dict.fromkeys(filter(None, columns), "")
    for column, heading, cell in zip(columns, header, row, strict=False):
        if column:
            found[column] = f"{found[column]}\n{cell}".strip()
        elif cell and not heading and not cell.isdecimal():
            sheet.remark("A column without a heading was not read.")
    return found


def _add_row(sheet: Sheet, number: int, row: list[str], header: list[str], columns: list[str | None]) -> None:
    found = _by_column(sheet, number, row, header, columns)
    stats = {column: found[column] for column in found if stat_named(column)}
    name = cells.clip(found.get("name") or found.get("unit", ""))
    if cells.squash(next(filter(None, row))) in _TOTALS and not found.get("gear"):
        return
    if sum(map(bool, stats.values())) < 2 and not _may_be_a_fighter(name, found):
        sheet.remark(f"Row {number} was skipped, as it holds no profile: {cells.clip(' '.join(row))}")
        return
    if not name:
        raise Refusal(f"Row {number} has a profile but no name. Give it one.")
    for column, label in {"gang": "name", "house": "house", "gang credits": "credits"}.items():
        if found.get(column) and not getattr(sheet, label):
            set_label(sheet, label, found[column])
    count = found.get("count", "")
    sheet.add(
        Entry(
            name=name,
            unit=found.get("unit", "") if "name" in found else "",
            count=1 if cells.is_none(count) else cells.amount(count, f"{name}'s count"),
            cost=cells.amount(found.get("cost", ""), f"{name}'s cost"),
            xp=cells.amount(found.get("xp", ""), f"{name}'s XP"),
            stats=stats,
            **{key: found.get(key, "") for key in ("rank", "type", "status", "kind", "owner")},
            **{key: cells.items(found.get(key, "")) for key in _LISTS},
        )
    )


def _may_be_a_fighter(name: str, found: dict[str, str]) -> bool:
    """One whose profile is still to come, unlike a footnote."""
    return bool(name) and any(found.get(key) for key in ("rank", "type", "status", "gear"))


def _add_weapon(sheet: Sheet, number: int, found: dict[str, str]) -> None:
    name = found.get("Weapon") or (sheet.weapons[-1].weapon if sheet.weapons else "")
    columns = WEAPON_COLUMNS[sheet.system]
    if not name or not any(found.get(column) for column in columns):
        sheet.remark(f"Row {number} of the weapons was skipped, as it has no name or no profile.")
        return
    values = [found.get(column) or "-" for column in columns]
    traits = ", ".join(found.get("Traits", "").splitlines())
    sheet.weapons.append(WeaponRow(weapon=name, mode=found.get("Mode", ""), values=values, traits=traits))
