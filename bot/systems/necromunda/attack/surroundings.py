"""The questions that a shot or a fight asks of the world, and what it leaves to the world to do.

The board answers by geometry (`on_board.py`), and a table by what was typed (`referee/table.py`).
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from bot.engine import Play
from bot.systems.necromunda.attack.guardians import Guardian
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point


class Surroundings(ABC):
    @abstractmethod
    def bystanders(self, shooter: Fighter, target: Fighter) -> list[Fighter]:
        """Who a miss may hit, nearest the shooter first."""

    @abstractmethod
    def scatter(
        self, mark: Point, heading: int, length: int, *, underground: bool = False
    ) -> tuple[Point | None, str]:
        """Where a blast comes down, if that is known and on the board; and the same in words."""

    @abstractmethod
    def cover_area(
        self, shooter: Fighter, shot: Shot, centre: Point, on: Fighter | None, play: Play
    ) -> list[tuple[Fighter, int | None]]:
        """Lay a blast or template, perhaps `on` a fighter. Returns all under it, with their shelter."""

    @abstractmethod
    def raise_smoke(self, centre: Point) -> str:
        """Returns where, in words."""

    @abstractmethod
    def gap(self, fighter: Fighter, enemy: Fighter) -> float:
        """0 if they are in contact."""

    @abstractmethod
    def is_behind(self, fighter: Fighter, target: Fighter) -> bool: ...

    @abstractmethod
    def must_turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> bool: ...

    @abstractmethod
    def turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> None: ...

    @abstractmethod
    def assists(self, fighter: Fighter, target: Fighter, assisting: bool = False) -> int:
        """How many others are engaged with the target and with nobody else. `assisting` adds their skills."""

    @abstractmethod
    def gang_of(self, fighter: Fighter) -> str | None: ...

    @abstractmethod
    def knock_back(self, fighter: Fighter, origin: Point, play: Play, by: Fighter) -> bool:
        """Push it straight away. Returns whether it is stopped short in a way that adds 1 Damage."""

    @abstractmethod
    def drag(self, fighter: Fighter, length: int, play: Play, by: Fighter) -> None: ...

    @abstractmethod
    def displace(self, fighter: Fighter, heading: int, length: int, play: Play, by: Fighter) -> None:
        """Put it this far away, through anything between."""

    @abstractmethod
    def send_for_cover(self, fighter: Fighter, play: Play) -> None: ...

    @abstractmethod
    def unnerve_enemies(self, fighter: Fighter, length: int, ability: str, play: Play) -> None:
        """Each enemy who is this near checks its Nerve."""

    @abstractmethod
    def within(self, fighter: Fighter, length: float, fighting: Fighter | None) -> list[Fighter]:
        """The others who are this near. `fighting` is one who is known to be in a fight with it."""

    @abstractmethod
    def guardian(self, owner: Fighter, service: str, play: Play | None = None) -> Guardian | None:
        """The pet that is known to be near enough to do this for it. `play` is given when it is hit."""

    @abstractmethod
    def next_in_line(self, shooter: Fighter, victim: Fighter, longest: float, play: Play) -> Fighter | None:
        """Whom a shot that passes through the victim would meet."""

    @abstractmethod
    def follow_up(
        self, fighter: Fighter, was: Status, play: Play, by: Fighter | None = None, outs: int = 1
    ) -> None:
        """See to what follows any change of status, as `casualties.follow_up` does."""

    @abstractmethod
    def show(self, trace: Trace) -> None:
        """For the picture."""
