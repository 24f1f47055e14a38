"""Rolls a request and writes down what fell."""

from typing import NamedTuple

from bot import wording
from bot.dice.checks import too_many_dice
from bot.dice.faces import MOST_LISTED, show
from bot.dice.luck import comparison_chance, pool_chance
from bot.dice.reading import join, negate
from bot.dice.sources import Dice
from bot.dice.terms import (
    AMMO_FACE,
    ARTILLERY,
    ARTILLERY_INCHES,
    D66,
    FACE_NAMES,
    FIREPOWER,
    FIREPOWER_HITS,
    MAX_DICE,
    SCATTER,
    SIGNS,
    Comparison,
    Group,
    Negative,
    Operation,
    Request,
    Special,
    Term,
)

MAX_LINE = 1500


class RollResult(NamedTuple):
    values: list[int | bool]  # one for each result
    lines: list[str]  # one for each roll, in plain text
    luck: list[tuple[float, int, int]]  # the chance of each try, the tries, and how many passed


def roll(request: Request, dice: Dice, bearings: Dice | None = None) -> RollResult:
    """A scatter's bearing is a D360 from `dice`, unless `bearings` is there to supply it."""
    roller = _Roller(dice)
    values: list[int | bool] = []
    lines = []
    for part, reading in zip(request.parts, request.readings, strict=True):
        if isinstance(part, Special):
            results, working, result = roller.special(part, bearings or dice)
            values += results
        elif isinstance(part, Comparison):
            passed, working, result = roller.comparison(part)
            values.append(passed)
        else:
            value, working = roller.term(part)
            values.append(value)
            result = str(value)
            if isinstance(part, Group) and part.target is not None:
                result += " success" if value == 1 else " successes"
                if part.could_be_a_check:
                    verdict = "passed" if sum(roller.kept) >= part.needs else "failed"
                    result += f"; as a check, the total is {sum(roller.kept) + part.bonus}, {verdict}"
        line = f"{reading}: {working}"
        if len(line) + len(result) + 3 > MAX_LINE:
            line = line[: MAX_LINE - len(result) - 4] + "…"
        lines.append(f"{line} = {result}")
    return RollResult(values, lines, roller.luck)


class _Roller:
    __slots__ = ("dice", "kept", "luck", "spare")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.spare = MAX_DICE
        self.kept: list[int] = []  # of the last group with a target
        self.luck: list[tuple[float, int, int]] = []

    def draw(self, number: int, sides: int) -> list[int]:
        # The parser refuses whatever is likely to pass the limit; this stops a freak or scripted run.
        self.spare -= number
        if self.spare < 0:
            raise too_many_dice()
        return self.dice.roll(number, sides) if number else []

    def term(self, term: Term) -> tuple[int, str]:
        """Its value and the working."""
        if isinstance(term, Group):
            return self.group(term)
        if isinstance(term, int):
            return term, str(term)
        if isinstance(term, Operation):
            left, left_working = self.term(term.left)
            right, right_working = self.term(term.right)
            return SIGNS[term.sign](left, right), join(term, left_working, right_working)
        if isinstance(term, Negative):
            value, working = self.term(term.term)
            return -value, negate(term, working)
        tens, units = faces = self.draw(2, 6)
        return 10 * tens + units, str(faces)

    def group(self, group: Group) -> tuple[int, str]:
        number, sides, reroll, explode, keep, target, _ = group
        counted = None
        if not isinstance(number, int):
            number, counted = self.term(number)
        kept = faces = self.draw(number, sides)
        replaced = self.reroll(group, faces) if reroll else None
        if explode:
            added = faces
            while added := self.draw(added.count(sides), sides):
                faces += added
        dropped: set[int] | tuple[()] = ()
        if keep:
            ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep > 0)
            kept = [faces[position] for position in ranked[: abs(keep)]]
            dropped = set(ranked[abs(keep) :])
        working = show(faces, sides, replaced, explode, dropped)
        if counted:
            working = f"({counted} gives {wording.counted(number, 'die', 'dice')}: {working})"
        if target is None:
            return sum(kept), working
        needs, self.kept = group.needs, kept
        passed = sum(face >= needs for face in kept)
        if number and needs > 1 and not explode and not keep:
            self.luck.append((pool_chance(group), number, passed))
        return passed, working

    def reroll(self, group: Group, faces: list[int]) -> dict[int, int]:
        """Changes `faces`, and returns what each rerolled position first showed."""
        rerolled = group.rerolled
        replaced = {position: face for position, face in enumerate(faces) if face in rerolled}
        if replaced:
            for position, face in zip(replaced, self.dice.roll(len(replaced), group.sides), strict=True):
                faces[position] = face
        return replaced

    def comparison(self, comparison: Comparison) -> tuple[bool, str, str]:
        left, working = self.term(comparison.left)
        right, against = self.term(comparison.right)
        passed = bool(SIGNS[comparison.sign](left, right))
        if (chance := comparison_chance(comparison)) is not None:
            self.luck.append((chance, 1, int(passed)))
        verdict = "passed" if passed else "failed"
        if isinstance(comparison.right, int):
            return passed, working, f"{left}, {verdict}"
        return passed, f"{working} against {against}", f"{left} against {right}, {verdict}"

    def special(self, special: Special, bearings: Dice) -> tuple[list[int], str, str]:
        """The results, the faces and what they mean."""
        name, number = special
        faces = self.draw(number * 2 if name == D66 else number, 6)
        working = show(faces, 6)
        if name == D66:
            results = [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
            if number > MOST_LISTED:
                tally = (f"{result}s: {results.count(result)}" for result in sorted(set(results)))
                return results, working, ", ".join(tally)
            return results, str(faces), ", ".join(map(str, results))
        if name == FIREPOWER:
            hits = sum(FIREPOWER_HITS[face] for face in faces)
            return [hits], working, _firepower(hits, faces.count(AMMO_FACE))
        if name == ARTILLERY:
            faces = [ARTILLERY_INCHES[face] for face in faces]
        meanings = [FACE_NAMES[name][face] for face in faces]
        if name == SCATTER:
            angles = bearings.roll(number, 360)
            return faces, working, _scatter(meanings, angles)
        if number > MOST_LISTED:
            meanings = [
                f"{each}: {meanings.count(each)}" for each in dict.fromkeys(FACE_NAMES[name].values())
            ]
        return faces, working, ", ".join(meanings)


def _firepower(hits: int, symbols: int) -> str:
    ammo = {0: "no Ammo symbol", 1: "1 Ammo symbol"}.get(symbols, f"{symbols} Ammo symbols")
    return f"{wording.counted(hits, 'hit')}, {ammo}"


def _scatter(meanings: list[str], angles: list[int]) -> str:
    return "; ".join(
        f"{meaning}, bearing {angle % 360}° ({(angle + 15) // 30 % 12 or 12} o'clock)"
        for meaning, angle in zip(meanings, angles, strict=True)
    )
