"""Single rolls: a D6 against a target, a characteristic check, and the Bottle check's dice."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from bot.abilities import Effects, Reroll
from bot.engine import Play, Side, Story, Weight
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, Status
from bot.systems.necromunda.model.moments import CHECK
from bot.systems.necromunda.model.next_roll import use_declared
from bot.wording import modifier_words

Characteristic: TypeAlias = Literal[
    "weapon_skill",
    "ballistic_skill",
    "strength",
    "toughness",
    "initiative",
    "leadership",
    "cool",
    "willpower",
    "intelligence",
]
Occasion: TypeAlias = Literal["Nerve", "Rally", "Flash", "ledge", "Retreat", "fall"]
_HOLD = "pass the Bottle check"
_MENTAL = ("leadership", "cool", "willpower", "intelligence")
_PHYSICAL = ("strength", "toughness")


def total(modifiers: Modifiers) -> int:
    return sum(value for _, value in modifiers)


def named(modifiers: Iterable[tuple[str, int]]) -> Modifiers:
    """Those that count for something."""
    return tuple(modifier for modifier in modifiers if modifier[1])


def reported(effects: Effects[Any], given: Modifiers) -> Modifiers:
    """A roll's modifiers as abilities leave them, then at 0 the abilities that changed any."""
    if not effects:
        return named(given)
    changed = effects.changing(*(name for name, value in given if value))
    return effects.modifiers(given) + tuple((name, 0) for name in changed)


def faces(rolled: Iterable[int]) -> str:
    return ", ".join(map(str, rolled))


@cache
def at_least(needed: int, dice: int = 1) -> float:
    """The chance of this total or more on one die or two."""
    if dice == 1:
        return min(6, max(0, 7 - needed)) / 6
    return sum(at_least(needed - first) for first in range(1, 7)) / 6


class TargetRoll(NamedTuple):
    """A D6 that needs this or more. Its dice and its odds are side by side, so that they agree."""

    needed: int
    reroll: Reroll | None = None
    reroll_from: str = ""  # the ability
    once: bool = False  # only one die is rolled again, and that uses the ability up
    worse_of_two: str | None = None  # the ability
    six: bool = False  # the die is turned to a 6, in place of being rolled again

    @classmethod
    def under(cls, effects: Effects[Any], needed: int, worse_of_two: str | None = None) -> Self:
        if not effects.reroll:
            return cls(needed, worse_of_two=worse_of_two)
        once, name, six = min(
            (bool(effect.once), each.name, "the reroll is a 6" in effect.grant)
            for each, effect in effects.applied
            if effect.reroll is effects.reroll
        )
        return cls(needed, effects.reroll, name, once, worse_of_two, six)

    def rolls_again(self, face: int) -> bool:
        return face < self.needed and (self.reroll is Reroll.FAILURES or (face == 1 and bool(self.reroll)))

    def _throw(self, play: Play) -> tuple[int, str]:
        if not self.worse_of_two:
            return (face := play.d6()), str(face)
        first, second = play.roll(2)
        return min(first, second), f"the worse of {first} and {second} ({self.worse_of_two})"

    def roll(self, play: Play, use: Callable[[str], None] | None = None) -> tuple[int, str]:
        """The face that stands, and the dice in words. `use` uses up a reroll that is had once."""
        return self.again(*self._throw(play), play, use)

    def again(self, face: int, shown: str, play: Play, use: Callable[[str], None] | None) -> tuple[int, str]:
        """Roll this die again, if it may be."""
        if not self.rolls_again(face):
            return face, shown
        if use and self.once:
            use(self.reroll_from)
        if self.six:
            return 6, f"{shown}, made a 6 ({self.reroll_from})"
        face, second = self._throw(play)
        return face, f"{shown}, again {second} ({self.reroll_from})"

    def share(self, face: int) -> float:
        """The chance that this face stands."""
        return _shares(self)[face - 1]

    @property
    def chance(self) -> float:
        if self.reroll or self.worse_of_two:
            return sum(_shares(self)[max(0, self.needed - 1) :])
        return at_least(self.needed)


@lru_cache(maxsize=256)
def _shares(roll: TargetRoll) -> tuple[float, ...]:
    thrown = {face: (13 - 2 * face) / 36 if roll.worse_of_two else 1 / 6 for face in range(1, 7)}
    again = sum(share for face, share in thrown.items() if roll.rolls_again(face))
    if roll.six:
        return tuple(again * (face == 6) + thrown[face] * (not roll.rolls_again(face)) for face in thrown)
    return tuple(share * (again + (not roll.rolls_again(face))) for face, share in thrown.items())


def _value(fighter: Fighter, characteristic: Characteristic) -> int:
    owner = fighter if characteristic in ("initiative", "toughness") else fighter.card.stats
    value: int | None = getattr(owner, characteristic)
    return 99 if value is None else value


def _needed(fighter: Fighter, characteristic: Characteristic, modifiers: Modifiers, ones_fail: bool) -> int:
    value = _value(fighter, characteristic)
    if characteristic in _PHYSICAL:
        return value + total(modifiers)
    return max(2 if ones_fail else 1, value - total(modifiers))


def _effects(fighter: Fighter, characteristic: Characteristic, occasion: Occasion | None) -> Effects[Any]:
    now = (characteristic, occasion, "Engaged" if fighter.status is Status.ENGAGED else None)
    return fighter.abilities.at(CHECK, **dict.fromkeys(filter(None, now), True))


def _with_intelligence(fighter: Fighter, characteristic: Characteristic, effects: Effects[Any]) -> Modifiers:
    """What it gains by checking against its Intelligence instead."""
    ability = effects and characteristic in _MENTAL and effects.grants("Intelligence instead")
    better = _value(fighter, characteristic) - fighter.card.stats.intelligence if ability else 0
    return ((str(ability), better),) if better > 0 else ()


def _modifiers(
    fighter: Fighter, characteristic: Characteristic, effects: Effects[Any], given: Modifiers
) -> Modifiers:
    instead = _with_intelligence(fighter, characteristic, effects)
    return effects.modifiers(given) + instead + fighter.referees_modifier()


def _extra_die(characteristic: Characteristic, effects: Effects[Any]) -> str | None:
    return effects.grants("best two of three") if effects and characteristic in _MENTAL else None


def check_modifiers(
    fighter: Fighter, characteristic: Characteristic, given: Modifiers = (), occasion: Occasion | None = None
) -> Modifiers:
    return _modifiers(fighter, characteristic, _effects(fighter, characteristic, occasion), given)


def check_chance(
    fighter: Fighter,
    characteristic: Characteristic,
    modifiers: Modifiers = (),
    *,
    ones_fail: bool = False,
    occasion: Occasion | None = None,
) -> float:
    effects = _effects(fighter, characteristic, occasion)
    if effects and effects.grants("passes"):
        return 1
    modifiers = _modifiers(fighter, characteristic, effects, modifiers)
    needed, dice = _needed(fighter, characteristic, modifiers, ones_fail), 1 + (characteristic in _MENTAL)
    chance = 1 - at_least(needed + 1) if characteristic in _PHYSICAL else at_least(needed, dice)
    if _extra_die(characteristic, effects):
        chance = sum(sum(sorted(rolled)[1:]) >= needed for rolled in product(range(1, 7), repeat=3)) / 216
        dice = 3
    if effects.reroll is Reroll.ONES:
        return (
            chance
            + chance * (characteristic not in _PHYSICAL and needed > min(2, dice)) / (6, 36, 216)[dice - 1]
        )
    return chance + (1 - chance) * chance if effects.reroll else chance


def check(
    fighter: Fighter,
    characteristic: Characteristic,
    play: Play,
    rule: str = "N-checks",
    why: str = "",
    outcomes: tuple[str, str] = ("passes", "fails"),
    *,
    modifiers: Modifiers = (),
    ones_fail: bool = False,
    weights: tuple[Weight, Weight] = (Weight.NORMAL, Weight.NORMAL),
    occasion: Occasion | None = None,
    briefly: tuple[str, str] | None = None,
) -> bool:
    """Roll and tell one check. `outcomes`, `weights` and `briefly` are for a pass, then for a failure.

    `briefly` gives the short form's words, where it need not say `why`. Empty words leave the check out.
    """
    clauses = briefly or [f"{why} and {outcome}" if why else outcome for outcome in outcomes]
    effects, who = _effects(fighter, characteristic, occasion), f"{fighter.name}{why and ' ' + why}"
    if ability := effects.grants("passes"):
        text, story = (
            f"{who}: no roll ({ability}), and {outcomes[0]}.",
            Story.effect(fighter.name, clauses[0]),
        )
        play.tell(rule, text, side=fighter.side, weight=weights[0], story=story)
        return True
    chance = check_chance(fighter, characteristic, modifiers, ones_fail=ones_fail, occasion=occasion)
    modifiers = check_modifiers(fighter, characteristic, modifiers, occasion)
    fighter.use_referees_modifier()
    use_declared(fighter, CHECK)
    for name, _ in _with_intelligence(fighter, characteristic, effects):
        fighter.use(name)
    needed = _needed(fighter, characteristic, modifiers, ones_fail)
    under = characteristic in _PHYSICAL

    def attempt() -> tuple[bool, str, bool]:
        extra = _extra_die(characteristic, effects)
        thrown = play.roll(3 if extra else 2 if characteristic in _MENTAL else 1)
        rolled = sorted(thrown)[1:] if extra else thrown
        shown = f"{rolled[0]}+{rolled[1]} = {sum(rolled)}" if len(rolled) > 1 else str(rolled[0])
        shown += f" (the best of {faces(thrown)}: {extra})" if extra else ""
        return sum(rolled) <= needed if under else sum(rolled) >= needed, shown, max(rolled) == 1

    passed, shown, all_ones = attempt()
    if not passed and effects.reroll and (effects.reroll is Reroll.FAILURES or all_ones):
        passed, again, _ = attempt()
        shown += f", again {again} ({TargetRoll.under(effects, needed).reroll_from})"
    play.note_luck(fighter.side, chance, passed)
    label, sign = characteristic.replace("_", " ").title(), " or less" if under else "+"
    test = f"{label} {_value(fighter, characteristic)}{sign}{modifier_words(modifiers)}"
    test += f", so needs {needed}{sign}" if modifiers else ""
    play.tell(
        rule,
        f"{who}: {test}, rolls {shown} and {outcomes[not passed]}.",
        side=fighter.side,
        needed=needed,
        modifiers=modifiers,
        weight=weights[not passed],
        story=Story.effect(fighter.name, clauses[not passed]),
    )
    return passed


def bottle_chance(
    crew: int, casualties: int, modifiers: Modifiers = (), steadied: str | None = None
) -> float:
    """That the gang bottles out. `steadied` is an ability by which it keeps the lower of two dice."""
    return at_least(crew - casualties - total(modifiers) + 1) ** (2 if steadied else 1) if casualties else 0


def bottle_check(
    name: str,
    crew: int,
    casualties: int,
    play: Play,
    side: Side = 0,
    modifiers: Modifiers = (),
    steadied: str | None = None,
) -> bool:
    """Whether the gang holds. Casualties are the Seriously Injured and those Out of Action."""
    rolled = play.roll(2 if steadied else 1)
    die = f"the lower of {faces(rolled)} ({steadied})" if steadied else rolled[0]
    score = min(rolled) + casualties + total(modifiers)
    holds = score <= crew
    play.note_luck(side, 1 - bottle_chance(crew, casualties, modifiers, steadied), holds)
    play.tell(
        "N-bottle",
        f"{name}, Bottle check: rolls {die} + {casualties} down{modifier_words(modifiers)} = {score}, "
        f"needing {crew} or less (the starting crew): "
        f"{'the gang holds' if holds else 'the gang bottles out'}.",
        side=side,
        needed=crew,
        modifiers=[("fighters down", casualties), *modifiers],
        weight=Weight.NORMAL if holds else Weight.HEADLINE,
        story=Story.act(name, _HOLD, together=_HOLD)
        if holds
        else Story(who=name, did="bottle out", dice=True),
    )
    return holds
