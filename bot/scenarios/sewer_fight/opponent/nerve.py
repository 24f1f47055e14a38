"""The further wounds that a squad should lose by breaking, after a volley or a round of combat."""

from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from bot.systems.wh40k.attack.hits import Wound
from bot.systems.wh40k.attack.morale import is_fearless, pass_chance, regroups_freely
from bot.systems.wh40k.attack.odds import failed_save_chance
from bot.systems.wh40k.model.units import Member, Squad

_LOST_IN_FLIGHT = 0.5  # the share of a squad that falls back: it may yet regroup
_WIDEST_MARGIN = 8
_VARIANCE = 0.8  # of a count of wounds, for each one expected


class Nerve(NamedTuple):
    leadership: int
    initiative: int
    fearless: bool
    fights_on: bool  # if it is caught, and it regroups freely if not
    unsaved: float  # of the wounds that it takes for standing firm


@lru_cache(maxsize=512)
def nerve_of(body: Member, leadership: int, synapse: bool) -> Nerve:
    """`body` is one of its rank and file."""
    squad, unsaved = Squad(body.unit), failed_save_chance(body, Wound(strength=0, close=True), None)
    return Nerve(
        leadership, body.card.i, is_fearless(squad, synapse=synapse), regroups_freely(squad), unsaved
    )


def after_a_volley(nerve: Nerve, wounds: int, lost: float) -> float:
    """A squad of this many wounds checks its morale if it loses a quarter."""
    if nerve.fearless or nerve.fights_on or not 0 < lost < wounds:
        return 0
    checks = 1 - NormalDist(lost, (_VARIANCE * lost) ** 0.5).cdf(-(-wounds // 4) - 0.5)
    return checks * _failure(nerve.leadership) * _LOST_IN_FLIGHT * (wounds - lost)


def after_a_round(nerve: Nerve, foe: Nerve, left: float, taken: float, caused: float) -> float:
    """Even the side that should win may lose, and a bad loss is the end of a squad."""
    if left <= 0 or taken <= 0:
        return 0
    margin = NormalDist(taken - caused, (_VARIANCE * (taken + caused)) ** 0.5)
    caught, total, below = _caught(nerve.initiative - foe.initiative), 0.0, margin.cdf(0.5)
    for by in range(1, _WIDEST_MARGIN + 1):
        up_to = margin.cdf(by + 0.5) if by < _WIDEST_MARGIN else 1
        standing, breaks = min(left, by * nerve.unsaved), _failure(nerve.leadership - by)
        if nerve.fearless:
            lost = standing
        elif nerve.fights_on:
            lost = breaks * caught * standing
        else:
            lost = breaks * left * (caught + (1 - caught) * _LOST_IN_FLIGHT)
        total, below = total + (up_to - below) * lost, up_to
    return total


@lru_cache(maxsize=32)
def _failure(leadership: int) -> float:
    return 1 - pass_chance(leadership)


@lru_cache(maxsize=32)
def _caught(quicker_by: int) -> float:
    """In a sweeping advance."""
    return sum(chaser >= runner + quicker_by for runner in range(6) for chaser in range(6)) / 36
