"""The rolls needed to hit and to wound, and how dice are written in the log."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import comb

from bot.abilities import Reroll
from bot.abilities.effects import Modifiers
from bot.engine import Play, Side

_MOST_FACES_LISTED = 30


def to_hit_shooting(bs: int) -> int | None:
    return max(2, 7 - bs) if bs else None


def second_chance(bs: int) -> int | None:
    """Above BS 5 a miss is rolled again, needing this."""
    return 12 - bs if bs > 5 else None


def to_hit_melee(ws: int, enemy_ws: int) -> int:
    if ws > enemy_ws:
        return 3
    return 5 if enemy_ws > 2 * ws else 4


def to_wound(strength: int, toughness: int) -> int | None:
    if not strength or toughness - strength > 3:
        return None
    return max(2, min(6, 4 + toughness - strength))


def modified(needed: int, modifier: int) -> int:
    """A 1 always fails and a 6 always passes."""
    return max(2, min(6, needed - modifier))


def chance_of(needed: int | None) -> float:
    """Of this or more on a D6."""
    return 0.0 if needed is None else (7 - needed) / 6


def two_dice_at_most(total: int) -> float:
    return sum(a + b <= total for a in range(1, 7) for b in range(1, 7)) / 36


def binomial(tries: int, chance: float) -> list[float]:
    return [comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(tries + 1)]


def passes(faces: Sequence[int], needed: int) -> int:
    return sum(face >= needed for face in faces)


def shown(faces: Sequence[int]) -> str:
    if len(faces) <= _MOST_FACES_LISTED:
        return " ".join(map(str, faces))
    return ", ".join(f"{face}s ×{times}" for face, times in sorted(Counter(faces).items()))


@dataclass(frozen=True, slots=True)
class TargetRoll:
    """A roll to hit, to wound or to save. The dice and the odds both come from it."""

    needed: int
    modifiers: Modifiers = ()  # already counted in `needed`
    reroll: Reroll | None = None
    second: int | None = None  # what a re-roll needs, if that is not the same
    one_reroll: bool = False  # each model rolls one more of its failures again
    bonus: int = 0  # the further successes that a 6 scores
    precise_on: int = 0  # a hit on this face or better is precise; 0 if none is

    @classmethod
    def of(
        cls,
        needed: int,
        modifiers: Modifiers,
        reroll: Reroll | None,
        one_reroll: bool = False,
        bonus: int = 0,
        precise_on: int = 0,
    ) -> "TargetRoll":
        needed = modified(needed, sum(value for _, value in modifiers))
        return cls(needed, modifiers, reroll, None, one_reroll, bonus, precise_on)

    @property
    def _highest_rerolled(self) -> int:
        return 0 if self.reroll is None else 1 if self.reroll is Reroll.ONES else self.needed - 1

    @property
    def chance(self) -> float:
        """Of one die passing, without `one_reroll`."""
        return chance_of(self.needed) + self._highest_rerolled / 6 * chance_of(self.second or self.needed)

    @property
    def chance_of_six(self) -> float:
        return (1 + self._highest_rerolled / 6) / 6

    @property
    def precise_share(self) -> float:
        """Of its hits. The further ones that a 6 scores are not precise."""
        if not self.precise_on:
            return 0.0
        first, again = (chance_of(max(self.precise_on, n)) for n in (self.needed, self.second or self.needed))
        return (first + self._highest_rerolled / 6 * again) / (self.chance + self.bonus * self.chance_of_six)

    def precise(self, faces: Sequence[int], passed: Sequence[bool]) -> int:
        """How many of these are precise hits."""
        if not self.precise_on:
            return 0
        return sum(hit and face >= self.precise_on for face, hit in zip(faces, passed, strict=True))

    def mean(self, dice: int) -> float:
        """The successes from one model's dice."""
        if self.one_reroll or self.bonus:
            return sum(count * chance for count, chance in enumerate(self.spread(dice)))
        return dice * self.chance

    def spread(self, dice: int) -> list[float]:
        """The chance of each number of successes from one model's dice, from 0 up."""
        if not (self.one_reroll or self.bonus):
            return binomial(dice, self.chance)
        # By the successes so far, and whether its one re-roll is left.
        ways = {(0, self.one_reroll): 1.0}
        for _ in range(dice):
            before, ways = ways, defaultdict(float)
            for (count, spare), chance in before.items():
                for face in range(1, 7):
                    free = face <= self._highest_rerolled
                    if free or (spare and face < self.needed):
                        for again in range(1, 7):
                            score = self._score(again, self.second or self.needed)
                            ways[count + score, spare and free] += chance / 36
                    else:
                        ways[count + self._score(face, self.needed), spare] += chance / 6
        most = dice * (1 + self.bonus)
        return [ways.get((count, False), 0) + ways.get((count, True), 0) for count in range(most + 1)]

    def _score(self, face: int, needed: int) -> int:
        return (face >= needed) + self.bonus * (face == 6)

    def roll(
        self, play: Play, side: Side, count: int, each: Sequence[int] = ()
    ) -> tuple[list[int], list[bool], str]:
        """The faces that stand, which of them pass, and the words for it. `each` is each model's share."""
        faces = play.roll(count)
        passed, text = [face >= self.needed for face in faces], f"{self.needed}+: {shown(faces)}"
        play.note_luck(side, chance_of(self.needed), sum(passed), count)
        again = [n for n, face in enumerate(faces) if face <= self._highest_rerolled]
        which = ["1s" if self.reroll is Reroll.ONES else "failures"] * bool(again)
        if self.one_reroll and (singles := self._first_failures(faces, each or [count])):
            again, which = sorted(again + singles), [*which, "one failure a model"]
        if again:
            rerolls, needed = play.roll(len(again)), self.second or self.needed
            text += f", {' and '.join(which)} re-rolled for {needed}+: {shown(rerolls)}"
            for n, face in zip(again, rerolls, strict=True):
                faces[n], passed[n] = face, face >= needed
        return faces, passed, text

    def _first_failures(self, faces: Sequence[int], each: Sequence[int]) -> list[int]:
        """Of each model's dice, leaving out those that are re-rolled anyway."""
        shares = (range(start, end) for start, end in pairwise(accumulate(each, initial=0)))
        failed = ([n for n in share if self._highest_rerolled < faces[n] < self.needed] for share in shares)
        return [own[0] for own in failed if own]
