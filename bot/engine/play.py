"""What the rules are handed with each order: dice to roll and a log to write in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from bot.dice.sources import Dice
from bot.engine.events import Event, Luck, Story, Weight
from bot.engine.options import Option
from bot.engine.state import Side, State

T = TypeVar("T")


class Play(Dice):
    """Every face rolled goes into the next event told, so no die can miss the log."""

    def __init__(self, dice: Dice, standing: Sequence[Mapping[str, str]] = ({}, {})) -> None:
        self.events: list[Event] = []
        self.report_ended = False
        self.revealed = False
        self._dice = dice
        self._standing = standing
        self._state: State | None = None
        self._faces: list[int] = []
        self._luck: list[Luck] = []

    def watch(self, state: State) -> None:
        """Date events by this state's round."""
        self._state = state

    def standing(self, side: Side, option: Option) -> str:
        """The side's standing order, or its default."""
        return self._standing[side].get(option.key) or option.default

    def roll(self, count: int, sides: int = 6) -> list[int]:
        faces = self._dice.roll(count, sides)
        self._faces += faces
        self.revealed = self.revealed or count > 0
        return faces

    def d6(self) -> int:
        return self.roll(1)[0]

    def d3(self) -> int:
        return self.roll(1, 3)[0]

    def bearing(self) -> int:
        """Degrees clockwise from north, 1 to 360."""
        return self.roll(1, 360)[0]

    def draw(self, choices: Sequence[T]) -> T:
        """One of `choices`, by a die with that many sides. A lone choice takes no die."""
        return choices[self.roll(1, len(choices))[0] - 1] if len(choices) > 1 else choices[0]

    def roll_off(self, *, until_won: bool = True) -> list[tuple[int, int]]:
        """A die for each side, again while they tie. The last pair decides."""
        pairs = []
        while True:
            first, second = self.roll(2)
            pairs.append((first, second))
            if first != second or not until_won:
                return pairs

    def note_luck(self, side: Side, chance: float, passed: int, tries: int = 1) -> None:
        """Count rolls just made towards `/luck`. Passing is whatever is good for `side`."""
        if tries and 0 < chance < 1:
            self._luck.append(Luck(side=side, chance=round(chance, 6), tries=tries, passed=int(passed)))

    def tell(
        self,
        rule: str | None,
        text: str,
        *,
        side: Side | None = None,
        needed: int | None = None,
        modifiers: Iterable[tuple[str, int]] = (),
        weight: Weight = Weight.NORMAL,
        toll: int = 0,
        story: Story | None = None,
    ) -> None:
        """Log an event, holding every die rolled since the last one."""
        self.events.append(
            Event(
                round=self._state.round if self._state else 0,
                rule=rule,
                text=text,
                dice=tuple(self._faces),
                side=side,
                needed=needed,
                modifiers=tuple(modifiers),
                weight=weight,
                toll=toll,
                luck=tuple(self._luck),
                roll=self._dice.seal(),
                story=story,
            )
        )
        self._faces, self._luck = [], []

    def end_report(self) -> None:
        """An activation, a player turn or an End phase is over: the channel gets a new message for it."""
        self.report_ended = True

    def assert_all_told(self) -> None:
        if self._faces:
            raise AssertionError(f"dice were rolled for no event: {self._faces}")
