"""The core game's orders. An action belongs to the fighter whom the step in hand names."""

import json
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, field_validator

from bot.engine import Order
from bot.systems.necromunda.model.fighter import Fighter, Loadout, ProfileIndex, SideIndex, Status
from bot.systems.necromunda.model.gains import refit
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.injuries import Injury
from bot.systems.necromunda.model.roster import Frozen

T = TypeVar("T")

Count = Annotated[int, Field(ge=0, le=30)]
_IDENTITY = {"id", "side", "number", "card", "known", "levels"}
_FLAGS = ("status", "broken", "burning", "concussed")


class Activate(Order):
    kind: Literal["activate"] = "activate"
    fighter: str


class ActivateGroup(Order):
    kind: Literal["group"] = "group"
    leader: str
    others: tuple[str, ...]


class Withdraw(Order):
    kind: Literal["withdraw"] = "withdraw"
    side: SideIndex


class Shoot(Order):
    """At a fighter, or with a Blast at a spot. From a Pinned fighter it is Blind Fire."""

    kind: Literal["shoot"] = "shoot"
    arm: ProfileIndex
    target: str | None = None
    at: Point | None = None
    second: ProfileIndex | None = None  # the other of two Sidearms
    firepower: Annotated[int, Field(ge=1, le=10)] | None = None  # None is every Rapid Fire die
    spread: bool = False  # share Rapid Fire's hits with enemies near the target
    second_target: str | None = None  # of the second Sidearm, if it has its own


class Going(Order):
    """Any order to go somewhere. `why` is the intent that suggested it, such as "toward:B3"."""

    to: Point
    why: str = ""
    facing: float | None = None  # None faces the nearest enemy
    then: Shoot | Point | None = None  # unless the move goes wrong: a shot, or a second Move to there


class Move(Going):
    kind: Literal["move"] = "move"


class Climb(Going):
    """Both Move actions as one, to another level: the first may end on a wall or a ladder."""

    kind: Literal["climb"] = "climb"


class TakeCover(Going):
    kind: Literal["take_cover"] = "take_cover"


class Crawl(Going):
    kind: Literal["crawl"] = "crawl"


class Face(Order):
    """Free, so it is never among the orders on offer."""

    kind: Literal["face"] = "face"
    facing: float


class Charge(Order):
    kind: Literal["charge"] = "charge"
    target: str
    weapons: Loadout | None = None  # None is the best


class Aim(Order):
    kind: Literal["aim"] = "aim"


class Reload(Order):
    kind: Literal["reload"] = "reload"
    weapon: int


class CoupDeGrace(Order):
    kind: Literal["coup_de_grace"] = "coup_de_grace"
    target: str


class Fight(Order):
    """The action, or reaction attacks. With several targets the dice are dealt round."""

    kind: Literal["fight"] = "fight"
    targets: Annotated[tuple[str, ...], Field(min_length=1)]
    weapons: Loadout | None = None


class Retreat(Order):
    kind: Literal["retreat"] = "retreat"


class StandUp(Order):
    kind: Literal["stand_up"] = "stand_up"


class UseAbility(Order):
    """An action that an ability adds, or a yes to its offer. A table needs its fighter named."""

    kind: Literal["use_ability"] = "use_ability"
    fighter: str
    ability: str
    target: str | None = None
    opening: bool = False  # what it does as an activation starts, which at a table is an order too


class Pass(Order):
    """End the activation, or decline whatever is asked."""

    kind: Literal["pass"] = "pass"


class Parry(Order):
    kind: Literal["parry"] = "parry"
    blow: int


class Assist(Order):
    kind: Literal["assist"] = "assist"
    helper: str


class BottleOut(Order):
    """Fail a Bottle check: the one in hand or, at a table, the next."""

    kind: Literal["bottle_out"] = "bottle_out"
    side: SideIndex
    rolled: bool = False  # not by choice: the referee's roll for it failed


class PassBottleCheck(Order):
    """Table mode: the referee's roll for this round's check passed."""

    kind: Literal["pass_bottle_check"] = "pass_bottle_check"
    side: SideIndex


class Measure(Order):
    """Table mode: for each question asked, by its key, the fighters who are near enough."""

    kind: Literal["measure"] = "measure"
    answers: tuple[tuple[str, tuple[str, ...]], ...]


def _joined(held: list[T], more: tuple[T, ...]) -> list[T]:
    return list(dict.fromkeys([*held, *more]))


class FighterChange(Frozen):
    """What befell one fighter. Anything left out stays as it is."""

    fighter: str
    by: str | None = None  # who earns the XP
    status: Status | None = None
    wounds_lost: Count = 0
    flesh_wounds: Count = 0
    broken: bool | None = None
    burning: bool | None = None
    concussed: bool | None = None
    emptied: tuple[int, ...] = ()  # weapons, by their position on the card
    ruined: tuple[int, ...] = ()
    reloaded: tuple[int, ...] = ()
    spent: tuple[ProfileIndex, ...] = ()
    modifier_spent: bool = False  # the referee's
    outs: Count = 1  # Out of Action results, each of which rolls a lasting injury
    injuries: Annotated[tuple[Injury, ...], Field(max_length=30)] = ()  # already rolled, in place of those
    xp: Count = 0  # earned by the fighter itself
    others: tuple[tuple[str, str], ...] = ()  # every other field that changed, with its new value as JSON

    @field_validator("others")
    @classmethod
    def _leave_it_the_same_fighter(cls, others: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        if any(name in _IDENTITY or name not in Fighter.model_fields for name, _ in others):
            raise ValueError("a change cannot set that field")
        return others

    @classmethod
    def between(cls, before: Fighter, after: Fighter, by: str | None = None) -> Self:
        """All that a roll did to a copy of a fighter."""
        flags = {
            name: getattr(after, name) for name in _FLAGS if getattr(after, name) != getattr(before, name)
        }
        change = cls(
            fighter=before.id,
            by=by,
            wounds_lost=max(0, before.wounds - after.wounds),
            flesh_wounds=min(30, max(0, after.flesh_wounds - before.flesh_wounds)),
            emptied=tuple(weapon for weapon in after.empty if weapon not in before.empty),
            ruined=tuple(weapon for weapon in after.ruined if weapon not in before.ruined),
            reloaded=tuple(weapon for weapon in before.empty if weapon not in after.empty),
            spent=tuple(arm for arm in after.spent if arm not in before.spent),
            modifier_spent=bool(before.modifier and not after.modifier),
            xp=max(0, after.xp - before.xp),
            **flags,
        )
        so_far = before.model_copy()
        change.apply(so_far)
        has, wanted = (each.model_dump(mode="json", exclude=_IDENTITY) for each in (so_far, after))
        others = tuple((name, json.dumps(value)) for name, value in wanted.items() if value != has[name])
        return change.model_copy(update={"others": others})

    def apply(self, fighter: Fighter) -> None:
        """Only to the fighter's own fields. What follows from them is for the caller."""
        fighter.wounds = max(0, fighter.wounds - self.wounds_lost)
        fighter.flesh_wounds += self.flesh_wounds
        fighter.xp += self.xp
        fighter.empty = [each for each in _joined(fighter.empty, self.emptied) if each not in self.reloaded]
        fighter.ruined = _joined(fighter.ruined, self.ruined)
        fighter.spent = _joined(fighter.spent, self.spent)
        if self.modifier_spent:
            fighter.modifier = 0
        for name in _FLAGS:
            if getattr(self, name) is not None:
                setattr(fighter, name, getattr(self, name))
        if self.others:
            values = {name: json.loads(value) for name, value in self.others}
            checked = Fighter.model_validate(dict(fighter) | values)
            for name in values:
                setattr(fighter, name, getattr(checked, name))
            refit(fighter)

    @property
    def idle(self) -> bool:
        return self == FighterChange(fighter=self.fighter, by=self.by, outs=self.outs)


class Record(Order):
    """Table mode: an outcome, in one step."""

    kind: Literal["record"] = "record"
    changes: Annotated[tuple[FighterChange, ...], Field(min_length=1, max_length=16)]


FallCause: TypeAlias = Literal[
    "falls", "jumps down", "leaps a gap", "goes down by an open edge", "goes down by a railing"
]
MOST_FALL = 36


class Fall(Order):
    """Table mode: roll the check that its cause calls for, if any, and then the fall."""

    kind: Literal["fall_from"] = "fall_from"
    fighter: str
    height: Annotated[float, Field(gt=0, le=MOST_FALL)]
    cause: FallCause = "falls"
    onto: str | None = None
    by: str | None = None  # who earns the XP


ORDERS: tuple[type[Order], ...] = (
    *(Activate, ActivateGroup, Withdraw, Move, TakeCover, Crawl, Face, Charge, Shoot, Aim, Reload),
    *(CoupDeGrace, Fight, Retreat, StandUp, Pass, Parry, Assist, BottleOut, PassBottleCheck, Measure, Record),
    *(UseAbility, Climb, Fall),
)
