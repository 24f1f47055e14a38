"""Text files as people really save them."""

import re
import tomllib
from typing import Any

from charset_normalizer import from_bytes

from bot.refusal import Refusal

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# What other code pages look like in Windows-1252: words in another alphabet, and Macintosh and DOS accents.
_GARBLED = re.compile(r"[\xa1-\xff]{4}|(?<=[a-z])[‚ƒ„†‡ˆ‰Š‹ŒŽ˜Ÿ]|(?<=[A-Za-z])[‘ŽŸ](?=[a-z ])")
# A word alone after the opening fence names the block's language. Anything more is the text's first line.
_FENCE = re.compile(r"(?m)^[ \t]*+`{3,}+(?:toml\b.*|[ \t]*+[\w-]*+[ \t\r]*$)?|```(?=\s*+\Z)")

# tomllib's memory grows by the square of a dotted key's length, so a small file can take gigabytes.
MOST_KEY_PARTS = 32
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MOST_KEY_PARTS}}}")


class TooBig(Refusal):
    def __init__(self, most_bytes: int) -> None:
        super().__init__(f"That file is too big. The limit is {file_size(most_bytes)}.")


def file_size(size: int) -> str:
    return f"{size / 2**20:g} MB" if size >= 2**20 else f"{size // 1024} KB"


def decode(raw: bytes) -> str:
    """The file's text, with plain newlines and no byte order mark."""
    # Rosters are mostly figures and signs, which the library's usual threshold takes for noise.
    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    # Its ranking can put Windows-1252 above valid UTF-8, and so garble a name such as Müller.
    match = min(matches, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if match is None or "\0" in (text := str(match)):
        raise Refusal("That file is not text that I can read. Save it as UTF-8 and try again.")
    if match.encoding == "cp1252" and (garbled := _GARBLED.search(text)):
        raise Refusal(
            f"That file's encoding is not one that I can tell: a name comes out with “{garbled[0]}” in it. "
            "Save it as UTF-8 (in Excel, “CSV UTF-8”)."
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unwrapped(text: str) -> str:
    """Text copied from a chat or a web page brings code fences and hard spaces. Line numbers are kept."""
    return _FENCE.sub("", text.lstrip("\ufeff")).replace("\u00a0", " ")


def read_toml(text: str, what: str) -> dict[str, Any]:
    """`what` names the file in a refusal, such as "map"."""
    text = unwrapped(text)
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(f"Line {line} of that {what} joins more than {MOST_KEY_PARTS} names with dots.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal(f"That {what} is not valid TOML: its brackets are nested too deeply.") from None
    except ValueError as error:
        curly = " Use straight quotes, not curly ones." if re.search("[“”‘’]", text) else ""
        raise Refusal(f"That {what} is not valid TOML: {str(error)[:200]}.{curly}") from None
