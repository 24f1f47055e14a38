"""What to tell someone whose dice text stops making sense."""

import re

from bot.refusal import Refusal
from bot.wording import shortened

EXAMPLES = "Try 2d6+3, 6d6 4+, 2d6>=7, 4d6kh3, 3d6!, d66 or scatter."
KEEP = "Write kh to keep the highest dice or kl to keep the lowest, with a number: 4d6kh3, 2d6kl1."
REROLL = "Write r1 or reroll 1s to reroll one face once, or reroll fails with a target: 6d6 4+ reroll fails."
TARGET = "Write 6d6 4+ to count the dice that show 4 or more, or 2d6>=7 or 2d6<=8 to compare the total."
AFTER_TARGET = (
    "A sum cannot follow a target. Write 6d6+1 4+ to add 1 to each die, or (6d6 4+)+1 to add 1 to the count."
)
OWN_DICE = "The games' own dice stand alone, as in 3 injury. Put ; between rolls: scatter; 2d6."

_DISAGREE = "Dice bots disagree on what this means. "
_SIDES = "A die needs its number of sides, as in d6, 2d10 or d%."
_LOOSE_NUMBER = (
    "Spaces never join digits. Add a sign (2d6+3), end a target with + (2d6 3+) or put ; between rolls."
)
_OTHER_BOTS = "That is another dice bot's notation for "
_REPEATS = "To repeat a roll, write it again after a ; as in 2d6; 2d6."
_WHICH_WAY = "Say which way the check goes: 2d6<=8 for Leadership in 40k, or 2d6>=7 in Necromunda."
_WHAT_FOR = (
    "That needs one target before it, as in 10d6 3+ to hit. /roll has a reason option for any other words."
)
_SIXES = "I do not apply rules for sixes. Roll the pool, as in 10d6 3+: the reply shows every face."
_COMMENT = "Leave out words and comments: /roll has a reason option for those. "

# The first pattern that matches the unread text gives the hint.
_HINTS = [
    (r"k\s*[hl]", KEEP),
    (r"k(?![a-z])|keep|(?:d\s*[hl]|p\s*[hl])(?![a-z])|drop|adv|dis", _DISAGREE + KEEP),
    (r"[<>]\s*=", "A roll has one comparison, outside any brackets, as in 2d6+1>=7."),
    (r"[<>=]", _DISAGREE + TARGET),
    (r"i?e(?![a-z])|explod|(?:p|ace)(?![a-z])", _DISAGREE + "Write 3d6! to make each six add a die."),
    (r"(?:i?r[roa]?|re-?rolls?)(?![a-z])", REROLL),
    (r"(?:c[sf]?|f|b|ds|x)\s*[<>=0-9]", _OTHER_BOTS + "counting successes or failures. " + TARGET),
    (r"(?:mi|ma|min|max)\s*[0-9(]", _OTHER_BOTS + "a least or greatest face. " + REROLL),
    (r"(?:s[ad]?|sort(?:ed)?|ul|nr|u)(?![a-z0-9])", _OTHER_BOTS + "how the faces are shown. Leave it out."),
    (r"df(?![a-z])", "I have no Fudge dice. For four of them, write 4d3-8."),
    (r"#\s*[0-9]*d[0-9]|repeat", _REPEATS),
    (r"[{}]", _OTHER_BOTS + "a group of rolls. Put ; between rolls, or keep dice with 4d6kh3."),
    (r"(?:floor|ceil|round|abs)\s*\(|[\^%]", "The only sums are + - x and /, which rounds up."),
    (r"(?:vs\.?\s*)?(?:ld|leadership|cl|cool)\s*[0-9]|vs(?![a-z])", _WHICH_WAY),
    (r"(?:to\s+)?(?:hit|wound|save)s?(?![a-z])", _WHAT_FOR),
    (r"sustained|lethal|devastating|rending|crit", _SIXES),
    (r"ap\s*-?[0-9]", "Put the AP into the target: a 3+ save against AP -1 is 5d6 4+."),
    (r"(?:t|wh)(?![a-z])", TARGET),
    (r"scatter|firepower|injury|artillery", OWN_DICE),
    (r"dd(?![a-z])", "The only die with two Ds is dd66, the same as d66."),
    (r"d\s*[0-9%]", "Join dice with a sign (d6+d6), part rolls with ; or bracket a rolled count: (d3)d6."),
    (r"d(?![a-z])", _SIDES),
    (r"[0-9]+\s*d\s*[0-9]", _LOOSE_NUMBER + " " + _REPEATS),
    (r"1'?s(?![a-z])", "I count only the dice that reach a target. For the 1s, write 10-(10d6 2+)."),
    (r"[0-9]", _LOOSE_NUMBER),
    (r"\(", "Put a sign before the bracket, as in 2x(d6+1)."),
    (r"\)", "Brackets come in pairs with a roll between them, as in (d6+1)x2."),
    (r"[.,]", "Use whole numbers with no separators, and put ; between rolls: d6; 2d6."),
    (r";", "Put a whole roll on each side of ; as in d6; 2d6."),
    (r"[-+*/]|x(?![a-z])", "A sign needs a number or dice on each side, as in 2d6+3."),
    (r"!", "A ! goes straight after dice, as in 3d6!. " + _COMMENT),
    (r"[#\[\"']|[a-z]{3,}(?![a-z]*[0-9(<>=])|(?:to|on|of|at|in|if|is|my|a|an|no)\s", _COMMENT + EXAMPLES),
    (r"[a-z]", "It is not part of my notation, though it may be of another dice bot's. " + EXAMPLES),
]  # fmt: skip


def unreadable(text: str, position: int) -> Refusal:
    """The refusal for lower-case `text` that could be read only as far as `position`."""
    while position and text[position].isalpha() and text[position - 1].isalpha():
        position -= 1
    rest = text[position:]
    hint = next((hint for pattern, hint in _HINTS if re.match(pattern, rest)), EXAMPLES)
    shown = " ".join(rest.split())
    return Refusal(f'I cannot read "{shortened(shown, 25)}" here. {hint}')


def unfinished(text: str) -> Refusal:
    if re.search(r"[0-9]\s*\+\s*$", text):
        return Refusal(
            "Nothing follows the last +. Add a number (2d6+3), or put a space before a target (6d6 4+)."
        )
    return Refusal(f"The roll stops too soon: a number or dice must come next. {EXAMPLES}")


def foreign(character: str) -> Refusal:
    # Named by its code, since it may be invisible or look just like a character that is allowed.
    return Refusal(
        f"I cannot read the character U+{ord(character):04X}. "
        f"Retype the roll with the plain digits 0 to 9 and letters a to z. {EXAMPLES}"
    )
