"""The one font, and text made fit for it."""

import io
import re
import unicodedata
from functools import lru_cache

from PIL import ImageFont

import data

_FONT = "fonts/DejaVuSansCondensed-Bold.ttf"
_LONGEST = 200  # characters: far more than fit across a picture
_GAP = "…"
SCRIPTS = "Latin, Greek and Cyrillic"


@lru_cache(maxsize=16)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text measures the same everywhere.
    return ImageFont.truetype(io.BytesIO(data.read_bytes(_FONT)), size, layout_engine=ImageFont.Layout.BASIC)


def _glyph(character: str) -> bytes:
    return bytes(font(22).getmask(character))


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] in "CM":
        return ""
    if _glyph(character) != _glyph("\uffff"):
        return character
    plain = unicodedata.normalize("NFKC", character)
    if plain != character:
        return "".join(map(_stand_in, plain))
    return _GAP if character.isalnum() else ""


def printable(text: str) -> str:
    """One line with no missing glyphs: fancy letters turn plain, emoji go, other scripts leave one "…"."""
    line = "".join(map(_stand_in, unicodedata.normalize("NFC", text[:_LONGEST])))
    return " ".join(re.sub(f"{_GAP}( *{_GAP})+", _GAP, line).split())


def can_draw(text: str) -> bool:
    """Whether the font has all its letters."""
    return not any(_stand_in(each) == _GAP != each for each in unicodedata.normalize("NFC", text[:_LONGEST]))


def or_else(name: str, stand_in: str) -> str:
    return name if can_draw(name) and any(map(str.isalnum, printable(name))) else stand_in


@lru_cache(maxsize=2048)
def length(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def fit(text: str, size: int, room: int) -> str:
    """Printable, and cut short if it is wider than `room`."""
    line = printable(text)
    while len(line) > 1 and (wide := length(line, size)) > room:
        keep = min(len(line) - 2, len(line) * room // wide)
        line = line[:keep].rstrip() + _GAP
    return line
