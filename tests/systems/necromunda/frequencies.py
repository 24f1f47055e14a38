"""How often the rules' own dice give each result."""

import random
from math import prod

from bot.dice.sources import Dice, RandomDice
from tests.silent import Silent

SAMPLES = 3000
# Four standard deviations of a share near one half. One point of a modifier moves a roll by 0.17.
SAMPLING_ERROR = 4 * 0.5 / SAMPLES**0.5


class _Odometer(Dice):
    """Runs through every sequence of faces that a procedure can ask for. A bearing is always 1."""

    def __init__(self):
        self.faces, self.sizes, self.used = [], [], 0

    def roll(self, count, sides):
        while len(self.faces) < self.used + count:
            self.faces.append(1)
            self.sizes.append(1 if sides == 360 else sides)
        self.used += count
        return self.faces[self.used - count : self.used]

    def turn(self):
        while self.faces and self.faces[-1] == self.sizes[-1]:
            del self.faces[-1], self.sizes[-1]
        self.used = 0
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def frequencies(trial, most=None):
    """The exact share of rolls for which each of the trial's answers is true. None past `most` sequences."""
    dice, totals = _Odometer(), []
    while len(totals) != most:
        totals.append([answer / prod(dice.sizes) for answer in trial(Silent(dice))])
        if not dice.turn():
            return [sum(column) for column in zip(*totals, strict=True)]
    return None


def sampled(trial):
    dice = RandomDice(random.Random(1))
    answers = [trial(Silent(dice)) for _ in range(SAMPLES)]
    return [sum(column) / SAMPLES for column in zip(*answers, strict=True)]
