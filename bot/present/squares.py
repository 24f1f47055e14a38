"""A lettered grid over the ground that a piece can reach: its column is one press, and its row another."""

from collections.abc import Collection, Iterable
from itertools import product
from math import floor
from typing import TypeAlias

from bot.present.panels import Choice, Menu, Page
from bot.render.scene import Grid, Point
from bot.wording import counted

Square: TypeAlias = tuple[int, int]  # its column and row, from the top left

_LETTERS = "EFGHJKLMNPQRS"  # from E, so that no square is named like a piece
_MOST_EACH_WAY = len(_LETTERS) // 2


class Squares:
    """The middle one is centred on `centre`. Each is an inch wide, unless the reach is long or short."""

    def __init__(self, centre: Point, reach: float) -> None:
        self.step = 0.5 if reach < 3 else max(1, reach / _MOST_EACH_WAY)
        each_way = round(reach / self.step)
        self.columns = tuple(_LETTERS[: 2 * each_way + 1])
        half = (each_way + 0.5) * self.step
        self.corner = centre[0] - half, centre[1] - half

    def all(self) -> Iterable[Square]:
        return product(range(len(self.columns)), range(len(self.columns)))

    def centre(self, square: Square) -> Point:
        return self.corner[0] + (square[0] + 0.5) * self.step, self.corner[1] + (square[1] + 0.5) * self.step

    def holding(self, point: Point) -> Square:
        column, row = (floor((point[axis] - self.corner[axis]) / self.step) for axis in (0, 1))
        last = len(self.columns) - 1
        return min(max(column, 0), last), min(max(row, 0), last)

    def name(self, square: Square) -> str:
        return f"{self.columns[square[0]]}{square[1] + 1}"

    def in_column(self, letter: str, squares: Iterable[Square]) -> list[Square]:
        return sorted(square for square in squares if self.columns[square[0]] == letter)

    def grid(self, open: Iterable[Square], risky: Iterable[Square] = ()) -> Grid:
        rows = tuple(str(number + 1) for number in range(len(self.columns)))
        return Grid(self.corner, self.step, self.columns, rows, frozenset(open), frozenset(risky))

    def menu(self, open: Collection[Square], page: str) -> Menu:
        """Each column leads to the page whose name is `page` and its letter."""
        choices = [
            Choice(f"Column {letter}", Page(page + letter), self._span(squares))
            for letter in self.columns
            if (squares := self.in_column(letter, open))
        ]
        return Menu("Any other spot: its column…", choices)

    def _span(self, squares: list[Square]) -> str:
        first, last = self.name(squares[0]), self.name(squares[-1])
        return first if first == last else f"{counted(len(squares), 'square')}, {first} to {last}"
