"""Moves typed in words, such as `2 inches north` or `3" NE`. North is the top of the picture."""

import re
from math import cos, radians, sin

from bot.refusal import Refusal
from bot.render.scene import Point

EXAMPLE = "2 inches north"

_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_LETTERS = {
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "up": "n",
    "down": "s",
    "right": "e",
    "left": "w",
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPELLINGS = (
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, 1)),
    (r"(?<=[0-9]) ?(?:½|1/2|and a half)", ".5"),
    (r"½|\b1/2|\bhalf(?: an?\b)?", "0.5"),
    (r"\ban (?=inch)", "1 "),
    (r"(?<=[0-9]),(?=[0-9])", "."),
    (r"(?<![a-z])(?:inch(?:es)?|ins?)\b\.?|[\"”“″'’]", " "),
    (r"\b(?:move|go|to|the|due|by|and|then)\b|[,;]|\.$", " "),
    *((rf"{word}(?:wards?)?", letter) for word, letter in _LETTERS.items()),
    (r"(?<![a-z])([ns])[ -]*([ew])(?![a-z])", r"\1\2"),
)
_LENGTH, _WAY = r"([0-9]{1,3}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})", r"(ne|nw|se|sw|n|e|s|w)(?![a-z])"
_LONGEST = 100  # characters


def _plain(typed: str) -> str:
    text = " ".join(typed.casefold().split()) if len(typed) <= _LONGEST else ""
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text.strip()


def read_heading(typed: str) -> float | None:
    """The bearing, if the text is a direction and nothing else."""
    text = _plain(typed)
    return 45 * _POINTS.index(text) if text in _POINTS else None


def read_offset(typed: str, start: Point) -> Point | None:
    """Where one or more lengths, each with its direction, lead. None if the text is something else."""
    text = _plain(typed)
    if re.search(r"[0-9] *(?:cm|mm|centimet\w+|ft|feet)\b", text):
        raise Refusal(f"Give the distance in inches, such as: {EXAMPLE}")
    if re.fullmatch(rf"(?:{_LENGTH} *{_WAY} *)+", text):
        legs = re.findall(rf"{_LENGTH} *{_WAY}", text)
    elif re.fullmatch(rf"(?:{_WAY} *{_LENGTH} *)+", text):
        legs = [(length, way) for way, length in re.findall(rf"{_WAY} *{_LENGTH}", text)]
    else:
        return None
    x, y = start
    for length, way in legs:
        angle = radians(45 * _POINTS.index(way))
        x, y = x + float(length) * sin(angle), y - float(length) * cos(angle)
    return round(x, 2), round(y, 2)
