"""Reads dice text into a `Request`. The notation is described in docs/dice.md."""

import re
from functools import lru_cache

from bot.dice import hints, phrases
from bot.dice.checks import check, too_many_dice
from bot.dice.reading import read
from bot.dice.terms import (
    ARTILLERY,
    D66,
    FAILS,
    FIREPOWER,
    INJURY,
    MAX_DICE,
    MAX_SIDES,
    SCATTER,
    Comparison,
    Group,
    Negative,
    Operation,
    Part,
    Request,
    Special,
    Term,
    span,
)
from bot.refusal import Refusal

__all__ = ["MAX_LENGTH", "Request", "is_worded", "parse"]

MAX_LENGTH = 500
MAX_NUMBER = 1_000_000
MAX_DEPTH = 20

_TOKEN = re.compile(
    r"[0-9]+|dice|die|dd|k\s*[hl]|[<>]\s*=|re-?rolls?|ro|wh|fail(?:s|ed|ures)?|misses|ones"
    r"|scatter|firepower|injury|artillery|\S"
)
# What phone keyboards put in place of the plain signs.
_TYPOGRAPHY = str.maketrans(
    {"×": "x", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<=", "’": "'"} | dict.fromkeys("“”″", '"')
)
_END = ""
_PRODUCTS = {"x": "×", "*": "×", "/": "÷"}
_OWN_DICE = {"scatter": SCATTER, "firepower": FIREPOWER, "injury": INJURY, "artillery": ARTILLERY}
_DIE_WORDS = {"d", "dd", "wh", *_OWN_DICE}
_REROLLS = {"r", "ro", "reroll", "re-roll", "rerolls", "re-rolls"}
_FAILS = {"fail", "fails", "failed", "failures", "misses"}
# The first characters of the modifiers: no other token that may follow dice starts with one.
_MODIFIERS = {"r", "k", "!"}


@lru_cache(maxsize=1024)
def parse(text: str) -> Request:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is more than {MAX_LENGTH} characters. Split it into shorter rolls.")
    text = _plain(text)
    try:
        return _request(text)
    except Refusal:
        # Phrases come second, so that they can never change what the plain notation means.
        reworded = phrases.in_plain_notation(text)
        if reworded.split() == text.split():
            raise
    return _request(reworded)


def is_worded(text: str) -> bool:
    """Whether it has more than the plain notation. Such text may be the name of a roll saved long ago."""
    try:
        return len(text) > MAX_LENGTH or any(
            isinstance(p, Special) and p.name == ARTILLERY for p in _request(_plain(text)).parts
        )
    except Refusal:
        return True


def _request(text: str) -> Request:
    parts = _Parser(text).parts()
    if sum(map(check, parts)) > MAX_DICE:
        raise too_many_dice()
    typed = zip(parts, text.split(";"), strict=True)
    return Request(tuple(parts), tuple(read(part) + phrases.caution(words) for part, words in typed))


def _plain(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = " ".join(text.translate(_TYPOGRAPHY).split())
        for character in text:
            if not " " <= character <= "~":
                raise hints.foreign(character)
    return text.lower()


class _Parser:
    """Recursive descent, from `parts` down to `_operand`. `token` is the next one to read."""

    __slots__ = ("at", "depth", "text", "token", "tokens")

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[str] = [*_TOKEN.findall(text), _END, _END]
        self.token = self.tokens[0]
        self.at = self.depth = 0

    def parts(self) -> list[Part]:
        if self.token == _END:
            raise Refusal(f"There is nothing to roll. {hints.EXAMPLES}")
        parts = [self._part()]
        while self.token == ";":
            if self.tokens[self.at + 1] == _END:
                raise self._stuck()
            self._take()
            parts.append(self._part())
        if self.token != _END:
            raise self._stuck()
        return parts

    def _take(self) -> str:
        taken = self.token
        self.at += 1
        self.token = self.tokens[self.at]
        return taken

    def _stuck(self, back: int = 0) -> Refusal:
        starts = [match.start() for match in _TOKEN.finditer(self.text)][self.at - back :]
        return hints.unreadable(self.text, starts[0]) if starts else hints.unfinished(self.text)

    def _number(self) -> int:
        """The number that the token just read calls for."""
        if not self.token.isdigit():
            raise self._stuck(back=1)
        number = int(self._take())
        if number > MAX_NUMBER:
            raise Refusal(f"That number is too big. Use numbers up to {MAX_NUMBER:,}.")
        return number

    def _part(self) -> Part:
        left = self._clause()
        if self.token[1:][-1:] != "=" or isinstance(left, Comparison):
            return left
        sign = self._take()[0] + "="
        right = self._sum()
        if isinstance(right, int):
            left = self._late_modifiers(left)
        return Comparison(left, sign, right)

    def _clause(self) -> Part:
        """A sum, then any target, with modifiers on either side of the target."""
        term = self._sum()
        if self.token == _END:
            return term
        term = self._late_modifiers(term)
        if not self._at_target():
            return term
        if self.token == "t":
            self._take()
        target = self._target()
        return _aim(self._late_modifiers(term), target, self._at_target())

    def _at_target(self) -> bool:
        return self.token == "t" or (self.token.isdigit() and self.tokens[self.at + 1] == "+")

    def _target(self) -> int:
        target = self._number()
        plus = self.token == "+" and self._take()
        if self.token in ("+", "-", *_PRODUCTS) or (plus and self.token.isdigit() and not self._at_target()):
            raise Refusal(hints.AFTER_TARGET)
        return target

    def _sum(self) -> Term:
        if self.token == "+":
            self._take()
        term = self._product()
        while self.token == "+" or self.token == "-":
            term = Operation(term, self._take(), self._product())
        return term

    def _product(self) -> Term:
        term = self._operand()
        while self.token in _PRODUCTS:
            term = Operation(term, _PRODUCTS[self._take()], self._operand())
        return term

    def _operand(self) -> Term:
        token = self.token
        number: Term
        if token.isdigit():
            number = self._number()
        elif token in _DIE_WORDS:
            number = 1
        elif token == "(":
            number = self._bracket()
        elif token == "-" and self.tokens[self.at + 1] != "-":
            self._take()
            term = self._operand()
            return -term if isinstance(term, int) else Negative(term)
        else:
            raise self._stuck()
        return self._dice(number) if self.token in _DIE_WORDS else number

    def _bracket(self) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"Those brackets are more than {MAX_DEPTH} deep. Use fewer.")
        self._take()
        inner = self._clause()
        if isinstance(inner, Comparison):
            raise Refusal(
                "No single die can reach that target, so it compares the total. Take off the brackets."
            )
        if self.token == _END:
            raise Refusal("A bracket is left open. Close it, as in (d6+1)x2.")
        if self.token != ")":
            raise self._stuck()
        self._take()
        self.depth -= 1
        return inner

    def _dice(self, number: Term) -> Term:
        word = self._take()
        if word in _OWN_DICE:
            if self.token in ("die", "dice"):
                self._take()
            return _special(_OWN_DICE[word], number)
        if word == "wh":
            return self._pool(number)
        if word == "dd" and self.token != "66":
            raise self._stuck(back=1)
        if self.token == "%":
            self._take()
            sides = 100
        else:
            sides = self._number()
        if sides == 66:
            return _special(D66, number)
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides. Try d6 or d100.")
        return self._modifiers(Group(number, sides))

    def _pool(self, number: Term) -> Group:
        """`6wh4+`, which is always a pool of D6."""
        target = self._target()
        if target > 6:
            raise Refusal(f"No D6 shows {target} or more. {hints.TARGET}")
        return self._modifiers(Group(number, 6, target=target))

    def _modifiers(self, group: Group) -> Group:
        if self.token[:1] not in _MODIFIERS:
            return group
        number, sides, reroll, explode, keep, target, bonus = group
        while self.token[:1] in _MODIFIERS:
            word = self._take()
            if word == "!":
                if explode:
                    raise Refusal("Dice explode only one way here. Write one !, as in 3d6!, and it chains.")
                explode = True
            elif word in _REROLLS:
                if reroll:
                    raise Refusal(f"No die is rerolled twice, so give one reroll. {hints.REROLL}")
                reroll = self._rerolled()
            elif word == "k":
                raise self._stuck(back=1)
            else:
                if keep:
                    raise Refusal(f"Dice are kept only once. {hints.KEEP}")
                keep = self._number() * (1 if word[-1] == "h" else -1)
                if not keep:
                    raise Refusal(f"That keeps no dice. {hints.KEEP}")
        return Group(number, sides, reroll, explode, keep, target, bonus)

    def _rerolled(self) -> int:
        if self.token in _FAILS or self.token == "ones":
            return 1 if self._take() == "ones" else FAILS
        face = self._number()
        if not face:
            raise Refusal(f"No die shows 0. {hints.REROLL}")
        if self.token == "'" and self.tokens[self.at + 1] == "s":
            self._take()
        if self.token == "s":
            self._take()
        return face

    def _late_modifiers(self, term: Term) -> Term:
        """Modifiers typed away from their dice, as in `6d6+1 4+ r1`."""
        if self.token[:1] not in _MODIFIERS:
            return term
        if isinstance(term, Group):
            return self._modifiers(term)
        if isinstance(term, Negative):
            return Negative(self._late_modifiers(term.term))
        if isinstance(term, Operation) and isinstance(term.right, int):
            return term._replace(left=self._late_modifiers(term.left))
        if isinstance(term, Operation) and isinstance(term.left, int):
            return term._replace(right=self._late_modifiers(term.right))
        if self.token not in {"!", *_REROLLS} and self.token[0] != "k":
            raise self._stuck()
        if isinstance(term, Special):
            raise Refusal(
                f"{term.name} dice take no reroll, ! or keep. Roll them alone, as in d66 or 3 injury."
            )
        raise Refusal("Put each reroll, ! or keep straight after the dice that it is for, as in 2d6r1+d3.")


def _special(name: str, number: Term) -> Special:
    if not isinstance(number, int) or number < 1:
        raise Refusal(f"{name} dice need a plain number of at least 1 before them, as in 2d66 or 3 injury.")
    return Special(name, number)


def _aim(term: Term, target: int, another: bool) -> Group | Comparison:
    """Gives dice a target: for each die if one can reach it, or else for the total of one or two."""
    group, bonus = term, 0
    while isinstance(group, Operation) and group.sign in "+-" and isinstance(group.right, int):
        bonus += group.right if group.sign == "+" else -group.right
        group = group.left
    if not isinstance(group, Group):
        raise Refusal(
            "A target follows one kind of numbered dice, as in 6d6 4+ or 6d6+1 4+. "
            f"To compare a total, end the roll with >={target}."
        )
    if another or group.target is not None:
        raise Refusal(
            "Those dice already have a target. To roll again for each success, write (6d6 4+)d6 3+."
        )
    if group.sides + bonus >= target:
        return group._replace(target=target, bonus=bonus)
    check(group.number)
    most = span(group.number)[1]
    if min(most, abs(group.keep) or most) > 2:
        die = f"D{group.sides}{bonus:+}" if bonus else f"D{group.sides}"
        raise Refusal(
            f"No single {die} reaches {target}. Give a target that a die can reach, as in 6d6 4+, "
            f"or compare the total by writing >={target} in place of {target}+."
        )
    return Comparison(term, ">=", target)
