"""Dice as wargamers say them, put into the plain notation. All text here is in lower case."""

import re
from collections.abc import Callable

from bot.dice import hints
from bot.refusal import Refusal

_DICE = r"(?<![0-9a-z])[0-9]*\s*d\s*[0-9]+"
_ROLL = r"(?:hit|wound|save|pen|glance|cast|pass|succeed)"
_ROLLING = r"(?:hit(?:s|ting)?|wound(?:s|ing)?|sav(?:es?|ing)|pass(?:es|ing)?)"
_SAVE = r"(?:armou?r|cover|inv(?:uln?(?:erable)?)?|ward|fnp|feel\s+no\s+pain)"
_TARGET = r"(?<=\s)([0-9]+)\+"
_END = r"(high|low)(?:est|er)"


def _keep(match: re.Match[str]) -> str:
    return f" k{match[2][0]}{match[1] or match[3] or 1}"


def _drop(match: re.Match[str]) -> str:
    dice, number, before, end, after = match.groups()
    return f"{dice} k{'l' if end == 'high' else 'h'}{max(0, int(number) - int(before or after or 1))}"


def _pool(match: re.Match[str]) -> str:
    """Only where each die can reach the target: `2xd6 7+` could as well mean one die, doubled."""
    number, sides, between, target = match.groups()
    return f"{number}d{sides}{between}{target}+" if int(target) <= int(sides) else match[0]


# Each pattern and what it becomes, in this order.
_PHRASES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^\s*(?:[/!]?roll|[/!]r)\s+", ""),
    (r"""(?<=[0-9)])\s*(?:"|''|inch(?:es)?\b|in\b)(?![a-z])""", ""),
    (r",(?=\s)|(?<=[+s]),", " "),
    (r"^\s*([0-9]+)\s*(?:dice|die)\b", r"\1d6"),
    (r"(?<![0-9a-z])([0-9]*d[0-9]+)(?:'?s|\s+dice|\s+die)\b", r"\1"),
    # Rerolls
    (r"\b(?:with\s+|and\s+)?(?:re-?\s?roll(?:ing|s)?|rr)(?=\s|[0-9]|f\b)|(?<=[0-9+])rr", " reroll "),
    (r"\b(?:twin[-\s]?linked|tl)\b", " reroll fails"),
    (
        rf"reroll\s+(?:all\s+|any\s+)?(?:f|fail(?:s|ed|ures)?|misses)\b(?:\s+(?:{_ROLL}s|rolls))?",
        "reroll fails",
    ),
    (
        rf"reroll\s+(?:all\s+|any\s+)?(?:{_ROLL}\s+)?(?:rolls\s+of\s+)?(?:1(?:'?s)?|ones)\b(?:\s+to\s+{_ROLL})?",
        "r1 ",
    ),
    (r"reroll\s+([0-9]+)'?s\b", r"reroll \1"),
    # Keeping
    (
        (
            rf"(([0-9]+)\s*d\s*[0-9]+)\s+(?:and\s+)?(?:drop|discard)(?:ping|ing)?\s+(?:the\s+)?([0-9]+\s+)?{_END}"
            r"(\s+[0-9]+(?![0-9+s]))?"
        ),
        _drop,
    ),
    (
        (
            r"(?<=[0-9])\s+(?:and\s+)?(?:(?:pick|take|keep|choose|use)\s+)?(?:the\s+)?"
            rf"(?:(?<=[a-z]\s)([0-9]+)\s+)?{_END}(?:\s+([0-9]+)(?![0-9+s]))?"
        ),
        _keep,
    ),
    (r"(?<=[0-9!\s])(k[hl])(?=\s*(?:$|[-+;)<>])|\s+[0-9]+\+)", r"\g<1>1"),
    # Targets
    (
        rf"\s(?:{_ROLLING}\s+on|need(?:ing|s)?|looking\s+for|on|at)\s+(?=[0-9]+(?:\+|'?s\b))|\s*@\s*(?=[0-9]+\+)",
        " ",
    ),
    (rf"\s(?:{_ROLLING}\s+on|need(?:ing|s)?)\s+(?:an?\s+)?([0-9]+)\b(?!\s*(?:\+|or\b))", r" \1+"),
    (r"\s(?:bs|ws|sv)\s*(?=[0-9]+\+)", " "),
    (
        r"(?<=\s)([2-9]|[1-9][0-9]+)(?:'?s\b|\s*or\s+(?:more|better|higher|above)\b|\s*(?:and\s+)?ups?\b)",
        r"\1+",
    ),
    (r"(?<=\s)([0-9]+)\s*or\s+(?:less|under|below)\b", r"<=\1"),
    (rf"({_DICE})\s+([0-9]+)(?=\s+to\s+{_ROLL}\b)", r"\1 \2+"),
    (rf"{_TARGET}\+{{1,2}}(?!\s*[0-9(d])", r"\1+"),
    (rf"{_TARGET}\s*(?:to\s+{_ROLL}|(?:{_SAVE}\s+)?saves?|{_SAVE})\b", r"\1+"),
    (rf"\s(?:to\s+{_ROLL}|saves?|{_SAVE})\s+(?=[0-9]+\+)", " "),
    (r"^\s*([0-9]+)\s+(?:shots?|attacks?|hits?|wounds?|saves?)(?=\s+[0-9]+\+)", r"\1d6"),
    (r"^\s*([0-9]+)\s*[x*]\s*1?d([0-9]+)(\s+(?:r1\s+)?)([0-9]+)\+", _pool),
    # A Scatter die and its distance are two rolls.
    (rf"^\s*(scatter(?:\s+die|\s+dice)?)\s*(?:\+|&|and\b)?\s*(?={_DICE}|artillery)", "scatter; "),
    (rf"^\s*({_DICE}(?:\s*[-+]\s*[0-9]+)?|artillery)\s*(?:\+|&|and\b)?\s*(?=scatter)", r"\1; "),
]
_TWO_FACES = re.compile(r"(?:roll[a-z]*|rr)\s*[0-9]'?s(?:[\s,&]|and|or)*[0-9]'?s")
_COMPILED = [(re.compile(pattern), plain) for pattern, plain in _PHRASES]

# What is read here as it always was, though other dice bots read it otherwise.
_ELSEWHERE = [
    (re.compile(r"^\s*([2-9]|[1-9][0-9]+)\s+d\s*[0-9%]"), "other bots make {} separate rolls of this"),
    (re.compile(r"(?<![a-z])r\s*([2-9]|[1-9][0-9]+)(?![0-9])(?!'?s)"), "other bots reroll {} or less"),
]


def in_plain_notation(text: str) -> str:
    return ";".join(map(_one_roll, text.split(";")))


def _one_roll(text: str) -> str:
    if _TWO_FACES.search(text):  # the second must not pass for a target
        raise Refusal(f"I reroll one face, or every fail. {hints.REROLL}")
    text = re.sub(r"\s+", " ", text)
    for pattern, plain in _COMPILED:
        text = re.sub("  +", " ", pattern.sub(plain, text))
    return text


def caution(text: str) -> str:
    """To follow the reading of one roll."""
    notes = [note.format(match[1]) for pattern, note in _ELSEWHERE if (match := pattern.search(text))]
    return f" ({'; '.join(notes)})" if notes else ""
