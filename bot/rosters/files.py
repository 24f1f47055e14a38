"""Telling a file's format from its content."""

import re

from bot.decoding import decode, unwrapped
from bot.refusal import Refusal
from bot.rosters import limits
from bot.rosters.editions import ORIGINAL_NECROMUNDA, wrong_edition
from bot.rosters.formats import battlescribe, pasted, spreadsheet, unpacking, yaktribe
from bot.rosters.sheet import Sheet

_NOT_READ = {
    b"%PDF": "a PDF. Copy its text into /roster paste, or export the roster itself",
    b"\x89PNG": "a picture. Type the fighters into /roster paste, or fill in /roster template",
    b"\xff\xd8\xff": "a picture. Type the fighters into /roster paste, or fill in /roster template",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as xlsx or CSV",
    b"{\\rtf": "rich text. Save it as plain text",
}

# The signature of BattleScribe or New Recruit, or their heading for a detachment.
_LIST_EXPORT = re.compile(
    r"Created with.{0,80}?(?:BattleScribe|New ?Recruit)|^[#*\s]{0,6}\+\+ [^\n]{1,200}\)[^\n]{0,60} \+\+",
    re.IGNORECASE | re.MULTILINE,
)


def read_sheet(raw: bytes) -> Sheet:
    limits.check_size(len(raw))
    if not raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _from_document(raw)
    parts = unpacking.unzip(raw)
    if any(name.startswith("xl/") for name in parts):
        from bot.rosters.formats import workbook  # openpyxl takes a while to import

        return spreadsheet.read_table(workbook.rows_in(raw, parts))
    if "mimetype" in parts or "[Content_Types].xml" in parts:
        raise Refusal("That is an office document, but not an xlsx workbook. Save it as xlsx or CSV.")
    rosters = [part for name, part in parts.items() if name.lower().endswith(".ros")] or list(parts.values())
    if len(rosters) != 1:
        raise Refusal(f"That zip holds {len(rosters)} files. Send the one roster on its own.")
    if rosters[0].startswith(b"PK\x03\x04"):
        raise Refusal("That zip holds another zip. Unpack it and send the file inside.")
    return _from_document(rosters[0])


def _from_document(raw: bytes) -> Sheet:
    for mark, what in _NOT_READ.items():
        if raw.startswith(mark):
            raise Refusal(f"That is {what}.")
    text = unwrapped(decode(raw))
    start = text.lstrip()[:200]
    if not start:
        raise Refusal("That file is empty. Export the roster again.")
    if re.fullmatch(r"(?:https?://|www\.)\S+\s*", text.lstrip(), re.IGNORECASE):
        raise Refusal(
            "That is a link, and I open none. From YakTribe, save yaktribe.games/underhive/json/gang/ID.json "
            "(ID is the number in your gang's address) and send it with /roster upload. From Gyrinx or "
            "Munda Manager, copy the fighter cards into /roster paste."
        )
    if _LIST_EXPORT.search(text[:2_000] + text[-2_000:]) and not re.search(r'<roster|"forces"', text):
        raise Refusal(
            "That is a list builder's text or HTML export, which leaves out who has which profile. Send the "
            ".rosz or .ros file of the list with /roster upload."
        )
    if re.match(r"<[?!]|<[\w:]+[\s>/]", start):
        return _from_xml(text.strip())
    if re.match(r'\{\s*["}]|\[(?!\[[a-z]+\]\])\s*[\[{"\]]', start):  # but not TOML's [[table]]
        return _from_json(text)
    if re.match(r'(?://|/\*|#).*\n\s*[\[{]\s*[\[{"]', start):
        raise Refusal("That JSON has a comment above it. Delete the first line, or save the file again.")
    rows = spreadsheet.table_in(text)
    return spreadsheet.read_table(rows) if rows else pasted.read_text(text)


def _from_xml(text: str) -> Sheet:
    root, tree = unpacking.parse_xml(text.encode(errors="replace"), "utf-8")
    if root == "roster":
        return battlescribe.read_roster(tree)
    if root == "gang":
        raise wrong_edition(ORIGINAL_NECROMUNDA)
    if root in ("catalogue", "gameSystem"):
        raise Refusal(
            "That is BattleScribe game data, not a roster. Send the .ros or .rosz file of your list."
        )
    raise Refusal(
        "That XML is not a BattleScribe or New Recruit roster. Copy a web page's text into /roster paste."
    )


def _from_json(text: str) -> Sheet:
    found = unpacking.parse_json(text)
    if isinstance(found, list) and len(found) == 1:
        found = found[0]
    if isinstance(found, dict):
        inner = next((found[key] for key in ("gang", "roster") if isinstance(found.get(key), dict)), found)
        if "gangers" in inner:
            return yaktribe.read_gang(inner)
        if "forces" in inner:
            return battlescribe.read_roster(inner)
    raise Refusal(
        "That JSON is not a YakTribe gang or a New Recruit roster. From Gyrinx or Munda Manager, copy the "
        "gang's page into /roster paste."
    )
