"""Lasting injuries: the roll, and what it does to a card."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Annotated, Literal

from pydantic import Field, field_validator

import data
from bot.engine import Play, Side, Story, Weight
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Frozen

OLD_BATTLE_WOUND = "Old Battle Wound"


class InjuryResult(Frozen):
    """A line of the D66 table."""

    rolls: tuple[int, int]
    name: str
    effect: str
    outcome: Literal["none", "convalescence", "recovery", "captured", "critical", "dead"] = "none"
    worsens: tuple[str, ...] = ()  # characteristics, by their short names
    improves: tuple[str, ...] = ()
    grants: Literal["fearsome", "enmity"] | None = None
    marks: bool = False  # stays on the card
    applies: Literal["always", "once", "on repeats"] = "always"
    lesson: bool = False  # D3 XP
    more: tuple[tuple[int, int], ...] = ()  # D3 further rolls, with these results rolled again


class Table(Frozen):
    injuries: tuple[InjuryResult, ...]
    limits: dict[str, tuple[int, int]]  # a characteristic's best and worst


class Injury(Frozen):
    roll: int  # the D66
    name: str
    xp: Annotated[int, Field(ge=0, le=3)] = 0

    @field_validator("roll")
    @classmethod
    def _is_a_d66(cls, roll: int) -> int:
        if not (1 <= roll // 10 <= 6 and 1 <= roll % 10 <= 6):
            raise ValueError(f"a D66 cannot show {roll}")
        return roll

    @property
    def row(self) -> InjuryResult:
        return row_for(self.roll)


@cache
def table() -> Table:
    return Table.model_validate(data.load("necromunda/tables/lasting-injuries"))


def row_for(d66: int) -> InjuryResult:
    return next(row for row in table().injuries if row.rolls[0] <= d66 <= row.rolls[1])


def out_cold() -> Injury:
    """For a rule that takes a fighter out with no roll on the table."""
    return Injury(roll=15, name=row_for(15).name)


def roll_lasting_injury(
    name: str, play: Play, side: Side | None = None, *, again: Collection[tuple[int, int]] = ()
) -> list[Injury]:
    """One roll and any that it leads to. Results within the ranges in `again` are rolled again."""
    shown = []
    while True:
        tens, units = play.roll(2)
        d66 = tens * 10 + units
        shown.append(str(d66))
        if not any(low <= d66 <= high for low, high in again):
            break
    row = row_for(d66)
    d3 = play.d3() if row.lesson or row.more else 0
    text = f"{name}, lasting injury: D66 rolls {', again '.join(shown)}: {row.name}. {row.effect}"
    grave = row.outcome in ("critical", "dead")
    play.tell(
        "N-lasting",
        text + (f" The D3 shows {d3}." if d3 else ""),
        side=side,
        weight=Weight.HEADLINE if grave else Weight.NORMAL,
        story=Story.effect(name, "dies" if row.outcome == "dead" else f"rolls {row.name}"),
    )
    injuries = [Injury(roll=d66, name=row.name, xp=d3 if row.lesson else 0)]
    for _ in range(d3 if row.more else 0):
        injuries += roll_lasting_injury(name, play, side, again=row.more)
    return injuries


def scarred(card: Card, injuries: Iterable[Injury], enemy: str = "") -> Card:
    """The card with these injuries' marks and changes of profile. XP and absences are the caller's."""
    for injury in injuries:
        card = _scarred(card, injury.row, enemy)
    return card


def _scarred(card: Card, row: InjuryResult, enemy: str) -> Card:
    held = enemy in card.enmities if row.grants == "enmity" else row.name in card.injuries
    if row.applies == "once" and (held or (row.grants == "fearsome" and card.fearsome)):
        return card
    changes: dict[str, object] = {"injuries": (*card.injuries, row.name)} if row.marks else {}
    if row.grants == "fearsome":
        changes["fearsome"] = True
    if row.grants == "enmity" and enemy:
        changes["enmities"] = (*card.enmities, enemy)
    if held or row.applies != "on repeats":
        for stat in (*row.worsens, *row.improves):
            card = shifted(card, stat, worse=stat in row.worsens)
    return card.model_copy(update=changes)


def shifted(card: Card, stat: str, *, worse: bool) -> Card:
    """With a characteristic one step better or worse. At its limit, or past it, the card itself."""
    value: int | None = getattr(card.stats, STAT_NAMES[stat])
    best, worst = table().limits[stat]
    limit, start = (worst, best) if worse else (best, worst)
    step = 1 if limit > start else -1
    if value is None or (limit - value) * step <= 0:
        return card
    return card.model_copy(update={"stats": card.stats.model_copy(update={STAT_NAMES[stat]: value + step})})
