"""Events: what happened, and why."""

from enum import IntEnum
from typing import Self

from bot.dice.sources import Roll
from bot.engine.state import Model, Side


class Weight(IntEnum):
    DETAIL = 0  # only in the log, one press away
    NORMAL = 1  # in the report
    HEADLINE = 2  # also in digests and among the battle report's turning points


class Luck(Model):
    """`tries` rolls, each with this chance of going the side's way, of which `passed` did."""

    side: Side
    chance: float
    tries: int
    passed: int


class Story(Model):
    """An event in the game's words, with no dice, coordinates or rule. `bot.present.story` joins them up."""

    who: str = ""  # a piece's id and name, or a side's name
    did: str = ""  # a clause in the present tense; with no `who`, whole sentences
    follows: bool = False  # it comes of the event before, and shares its line
    minor: bool = False  # it gives way to a neighbouring clause under its rule; if it `follows`, to any
    together: str = ""  # the clause for several pieces that all do this, such as "advance"
    dice: bool = False  # its dice are worth showing

    @classmethod
    def act(cls, who: str, did: str, *, minor: bool = False, together: str = "") -> Self:
        return cls(who=who, did=did, minor=minor, together=together)

    @classmethod
    def effect(cls, who: str, did: str, *, together: str = "") -> Self:
        return cls(who=who, did=did, follows=True, together=together)


UNTOLD = Story()  # for an event that the short form leaves out


class Event(Model):
    """`text` is plain and stands alone: it says who, what was rolled, what was needed and what came of it."""

    round: int
    rule: str | None
    text: str
    dice: tuple[int, ...] = ()
    side: Side | None = None
    needed: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    weight: Weight = Weight.NORMAL
    toll: int = 0  # how many fighters or models it took out of the fight
    luck: tuple[Luck, ...] = ()
    roll: Roll | None = None
    story: Story | None = None  # without one, the short form gives `text`
