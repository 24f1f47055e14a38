"""Amounts in a scenario's file: a number, or dice such as "5 + D3" and "2D6x10"."""

import re
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import BeforeValidator

from bot.engine import Play

_WRITTEN = re.compile(r"(?:(\d{1,3})\+)?([1-6]?)D([36])(?:X([1-9]\d?))?(?:\+(\d{1,3}))?", re.ASCII)
_NUMBER = re.compile(r"[+-]?\d{1,3}", re.ASCII)


class Dice(NamedTuple):
    plus: int
    number: int = 0
    sides: int = 0
    times: int = 1

    @property
    def lowest(self) -> int:
        return self.plus + self.number * self.times

    @property
    def highest(self) -> int:
        return self.plus + self.number * self.sides * self.times

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        dice = f"{self.number if self.number > 1 else ''}D{self.sides}{f'x{self.times}' * (self.times > 1)}"
        return f"{self.plus} + {dice}" if self.plus else dice


def dice_of(amount: object) -> Dice:
    bare = re.sub(r" *([+X]) *", r"\1", str(amount).strip().upper().replace("×", "X").replace("*", "X"))
    if _NUMBER.fullmatch(bare):
        return Dice(int(bare))
    if not (found := _WRITTEN.fullmatch(bare)):
        raise ValueError('give a whole number under 1000, or up to six D3 or D6, as in "5 + D3" or "2D6x10"')
    before, count, sides, times, after = found.groups()
    return Dice(int(before or 0) + int(after or 0), int(count or 1), int(sides), int(times or 1))


Amount: TypeAlias = Annotated[str, BeforeValidator(lambda written: str(dice_of(written)))]


def roll(amount: str, play: Play, repeats: int = 1) -> tuple[int, str]:
    """The total, and the faces in words if there are any."""
    dice = dice_of(amount)
    faces = play.roll(dice.number * repeats, dice.sides) if dice.number * repeats else []
    return dice.plus * repeats + sum(faces) * dice.times, ", ".join(map(str, faces))
