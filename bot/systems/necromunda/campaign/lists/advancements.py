"""The table of advancements, and what one does to a card."""

from functools import cache, lru_cache

import data
from bot.engine.names import fold
from bot.refusal import Refusal
from bot.systems.necromunda.model import injuries
from bot.systems.necromunda.model.recognition import find_skill, with_skills_and_gear
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Frozen, Stats


class Cost(Frozen):
    xp: int = 0
    value: int = 0  # added to the fighter's cost
    most: int | None = None  # rises above the type's profile


class Advancements(Frozen):
    repeat_xp: int
    ganger_xp: int
    promotion_after: int
    characteristics: dict[str, Cost]
    skills: dict[str, Cost]
    gangers: dict[int, tuple[str, ...]]
    universal_sets: dict[str, tuple[str, ...]]
    house_sets: dict[str, tuple[str, ...]]

    @property
    def sets(self) -> dict[str, tuple[str, ...]]:
        return self.universal_sets | self.house_sets


@cache
def table() -> Advancements:
    return Advancements.model_validate(data.load("necromunda/tables/advancements"))


def better_by(stats: Stats, than: Stats, short: str) -> int:
    one, other = (getattr(each, STAT_NAMES[short]) for each in (stats, than))
    best, worst = injuries.table().limits[short]
    return 0 if None in (one, other) else one - other if best > worst else other - one


def can_improve(card: Card, short: str) -> bool:
    return injuries.shifted(card, short, worse=False) is not card


def improved(card: Card, short: str) -> Card:
    if not can_improve(card, short):
        raise Refusal(f"{card.name}'s {short} cannot improve. For a house rule, use /campaign correct.")
    return injuries.shifted(card, short, worse=False)


@lru_cache(maxsize=1024)
def _known_as(skill: str) -> str:
    found = find_skill(skill)
    return fold(found.name if found else skill)


def has_skill(card: Card, skill: str) -> bool:
    return _known_as(skill) in map(_known_as, (*card.ability_names(), *card.notes))


def with_skill(card: Card, skill: str) -> Card:
    if has_skill(card, skill):
        raise Refusal(f"{card.name} has {skill} already.")
    return with_skills_and_gear(card, (*card.skills_and_gear, skill))


def unlearned(card: Card, skill_set: str) -> list[str]:
    return [skill for skill in table().sets[skill_set] if not has_skill(card, skill)]
