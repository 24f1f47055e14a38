"""Fighter cards copied from a web page, or typed a line each. Each profile found anchors one card."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.refusal import Refusal
from bot.rosters import cells, limits
from bot.rosters.editions import NECROMUNDA_2026, system_of, wrong_edition
from bot.rosters.formats.card_rows import ROSTER, Found, is_furniture, labelled, read_rows
from bot.rosters.formats.headings import COST, read_heading
from bot.rosters.formats.resaved import rejoined
from bot.rosters.formats.spreadsheet import set_label
from bot.rosters.formats.stat_lines import StatLine, find_stats
from bot.rosters.game import game_for
from bot.rosters.sheet import Entry, Sheet, System
from bot.rosters.weapon_lines import weapon_on

EXAMPLES = {
    System.NECROMUNDA: 'Grub, leader: 5" 3+ 3+ 3 3 2 4+ 2 5+ 5+ 6+ 6+ Boltgun, mesh armour',
    System.WH40K: "5x Scout, troops: 3 3 4 4 1 4 1 8 4+ Boltgun, bolt pistol",
}

_LONGEST_LINE = 2_000
_LINK = re.compile(r",? (?:(?:Add or edit|Add|Edit) (?:skills|gear|XP|injuries|powers|weapons|rules)|Edit)$")
# "1,075 credits", but not "Juve 1,100 credits", which may be a name and a cost.
_THOUSANDS = re.compile(
    r"(?<![\w,.])(?:(?<!\w )|(?=\d\d?[,.]0))(\d\d?)[,.](\d{3})(?= ?(?:¢|credits|creds|cr|pts|points)(?!\w))",
    re.IGNORECASE,
)
# A chat message's marks for a quotation or a heading, and those round a line of code.
_MARKDOWN = re.compile(r"^ *(?:(?:>{1,3}|#{1,6}|-#) +)*(?:`([^`]+)` *$)?")
_PART_OF_A_PROFILE = re.compile(r"(?: \d\d?[+\"]?,?){3}")
_CATEGORY = re.compile(
    r"\((leader|champion|ganger|juve|prospect|specialist|brute|crew|hanger.on|exotic beast|pet|hired gun"
    r"|bounty hunter|hive scum)\b",
    re.IGNORECASE,
)

# The boxes to tick on a printed card, and the save that its armour gives.
_TICK_BOXES = r"^serious injury(?:[\n, ]+(?:broken|blaze|insane|blind|webbed))+\n?(?:save\s[-+/\d]+$\n?)?"
# What Gyrinx and Munda Manager print, and the row that a typed card would have for it.
_PAGE_WORDING = (
    (r"^(special|lasting)\n(rules|injuries)\b", r"\1 \2"),
    (r"^(credits|reputation|rating|wealth):\n(?=-?\d+$)", r"\1: "),
    (r"(?:^|\s-\s)captured by\b.*", "\nStatus: Captured"),
    (r"^owned by:?\s(?=.)", "Owner: "),
    (r"^([^•\n]{1,60}) • ([^•\n]{1,60})$", r"\1 (\2)"),
    (r"(?<=\)\n)(?:F?W\n)+", ""),  # boxes for Wounds and Flesh Wounds
    (_TICK_BOXES, "-\n"),
)
_LONGEST_TAG = 5  # Munda Manager's label above a fighter's name


@dataclass
class _Card:
    profile: StatLine
    heading: list[str]
    rows: list[str]


def read_text(text: str) -> Sheet:
    preamble, cards = _cards(find_stats(_lines(text)))
    if not cards:
        raise Refusal(
            "I found no profiles in that. Send YakTribe JSON, a BattleScribe or New Recruit roster, a "
            f"spreadsheet like /roster template, or a line for each fighter: {EXAMPLES[System.NECROMUNDA]}"
        )
    sheet = Sheet(system=system_of(card.profile.stats for card in cards))
    without_profiles = [
        entry for rows in (preamble, *(c.rows for c in cards)) for entry in _take_absent(rows)
    ]
    unit = _read_preamble(sheet, preamble)
    for card in cards:
        found = read_rows(sheet, card.rows)
        following = _take_labels(sheet, found)
        sheet.add(entry := _entry(sheet.system, card, unit | found))
        if sheet.system is System.NECROMUNDA and "," in entry.name and not (entry.rank or entry.type):
            sheet.remark(f"All of “{entry.name}” was taken for a name. If it ends in a rank, correct that.")
        if following:
            following["unit"] = [sheet.new_unit(following["unit"][0])]
        # A unit's cost is counted once, with its first models.
        unit = following or {key: values for key, values in unit.items() if key != "cost"}
    for entry in without_profiles:
        sheet.add(entry)
    return sheet


def _lines(text: str) -> list[str]:
    limits.at_most(len(text), limits.MOST_PASTED, "characters of pasted text")
    lines = [line for line in text.split("\n") if line.strip()]
    limits.at_most(len(lines), limits.MOST_LINES, "lines")
    limits.at_most(max(map(len, lines), default=0), _LONGEST_LINE, "characters on one line")
    lines = [_MARKDOWN.sub(r"\1", line) for line in lines]
    lines = [_LINK.sub("", rejoined(_THOUSANDS.sub(r"\1\2", line), _LONGEST_LINE)) for line in lines]
    if any(re.search(r"\bSR LR Str AP L\b|\bLethality\b", line.replace(",", "")) for line in lines):
        raise wrong_edition(NECROMUNDA_2026)
    text = "\n".join(line for line in lines if line == "-" or line.strip("-:= "))
    for pattern, plainly in _PAGE_WORDING:
        text = re.sub(pattern, plainly, text, flags=re.IGNORECASE | re.MULTILINE)
    return [line for line in text.split("\n") if line]


def _cards(lines: list[str | StatLine]) -> tuple[list[str], list[_Card]]:
    preamble: list[str] = []
    cards: list[_Card] = []
    times = Counter(line for line in lines if isinstance(line, str))
    for line in lines:
        above = cards[-1].rows if cards else preamble
        if isinstance(line, str):
            above.append(line)
            continue
        limits.at_most(len(cards) + 1, limits.MOST_ENTRIES, "profiles (60 fighters or 200 models play)")
        heading = [line.before] if line.before else _take_heading(above, times)
        cards.append(_Card(line, heading, [line.after] if line.after else []))
    return preamble, cards


def _take_heading(above: list[str], times: Counter[str]) -> list[str]:
    """Back up to the fighter's name, past its type, cost, status and the page's own buttons.

    `times` is how often each line comes in the whole text.
    """
    heading: list[str] = []
    may_have_a_tag = "Credits" in above[-6:]
    while above:
        line = above.pop()
        if is_furniture(line):
            continue
        label, detail = labelled(line), game_for(System.NECROMUNDA).detail_in(line)
        is_detail = line.isdecimal() or COST.fullmatch(line) or detail == "status"
        # A fighter may be called Butcher, or Ghost.
        is_type = detail == "rank" or (_is_type(line) and not any(map(_is_type, heading)))
        if is_detail or (label and label[0] != "name") or (is_type and _has_name_above(above)):
            heading.insert(0, line)
        elif not label and _is_owner(line, above, heading, times):
            heading.insert(0, f"Owner: {line}")
        else:
            heading.insert(0, line)
            break
    if may_have_a_tag and above and len(above[-1]) <= _LONGEST_TAG and _has_name_above(above):
        above.pop()
    return heading


def _is_type(line: str) -> bool:
    return game_for(System.NECROMUNDA).detail_in(line) == "type" or bool(_CATEGORY.search(line))


def _is_pet(line: str) -> bool:
    return _is_type(line) and game_for(System.NECROMUNDA).kind_of(Entry(name="", type=line)) == "pet"


def _is_owner(line: str, above: list[str], heading: list[str], times: Counter[str]) -> bool:
    """Gyrinx names a pet's owner with no label, under the pet's name or under its type."""
    if any(row.startswith("Owner:") for row in heading):
        return False
    if any(map(_is_type, heading)):
        return (
            any(map(_is_pet, heading)) and times[line] > 1 and not _is_type(line) and _has_name_above(above)
        )
    return bool(above) and _is_pet(above[-1]) and not labelled(above[-1]) and _has_name_above(above[:-1])


def _has_name_above(above: list[str]) -> bool:
    """Whether "Grub (Leader)" is a type under a name, or the name itself under another card's last row."""
    rows = (
        line for line in above[-20:] if not is_furniture(line) and not line.startswith(("Rating:", "Owner:"))
    )
    *_, higher, line = ["", "", *rows]
    if label := labelled(line):
        return label[0] == "name"
    is_value = (label := labelled(higher)) is not None and not label[1]
    gangs = game_for(System.NECROMUNDA)
    is_gear = any(gangs.is_weapon(name) or gangs.is_armour(name) for name in cells.items(line))
    return bool(line) and not (is_value or is_gear or weapon_on(line, System.NECROMUNDA))


def _take_absent(rows: list[str]) -> list[Entry]:
    """Munda Manager shows only a name and a type for those who are dead or in recovery."""
    absent = []
    for index in reversed(range(1, len(rows))):
        if index < len(rows) and _CATEGORY.search(rows[index]) and not labelled(rows[index]):
            absent.append(Entry(name=rows[index - 1], type=rows[index]))
            del rows[index - 1 : index + 1]
    return absent[::-1]


def _read_preamble(sheet: Sheet, lines: list[str]) -> Found:
    labels = [labelled(line) for line in lines]
    found = {label[0]: [label[1]] for label in labels if label}
    skipped = [line for line, label in zip(lines, labels, strict=True) if not label]
    skipped = [line for line in skipped if line != "-" and not line.isdecimal()]
    is_a_title = len(skipped) < 2 and not any(map(_PART_OF_A_PROFILE.search, skipped))
    ownerless = [found[key][0] for key in ("gear", "rules", "injuries") if any(found.get(key, ()))]
    if skipped := ([] if is_a_title else skipped) + ownerless:
        sheet.remark(f"The text above the first card was not read: {cells.clip(' / '.join(skipped), 200)}")
    return _take_labels(sheet, found)


def _take_labels(sheet: Sheet, found: Found) -> Found:
    """Take out the rows that are not about this card. Returns what a new unit's heading says, if any."""
    for key in [key for key in found if key.startswith(ROSTER)]:
        set_label(sheet, key.removeprefix(ROSTER), found.pop(key)[-1])
    unit: Found = {}
    if "unit" in found:
        read_heading(unit, found.pop("unit")[-1], "unit", sheet.system)
        unit["unit"] = [cells.clip("".join(unit.get("unit", ())))]
    return unit


def _entry(system: System, card: _Card, found: Found) -> Entry:
    for line in card.heading:
        if label := labelled(line):
            found[label[0]] = [*found.get(label[0], ()), label[1]]
        else:
            read_heading(found, line, "type" if "name" in found else "name", system)
    last = {key: values[-1] for key, values in found.items() if values}
    if not (name := cells.clip(last.get("name", ""))):
        raise Refusal(
            f"The profile “{' '.join(card.profile.stats.values())}” has no name before it. Add one."
        )
    return Entry(
        name=name,
        stats=card.profile.stats,
        count=cells.amount(last.get("count", "1"), f"{name}'s count"),
        cost=sum(cells.amount(cost, f"{name}'s cost") for cost in found.get("cost", ())),
        xp=cells.amount(last.get("xp", card.profile.xp), f"{name}'s XP"),
        **{key: last.get(key, "") for key in ("unit", "rank", "type", "status", "kind", "owner")},
        **{key: cells.items("\n".join(found.get(key, ()))) for key in ("gear", "rules", "injuries")},
    )
