"""Chances for the rolls in this package, from the descriptions that the dice are rolled from.

They take every wound on one kind of model, count wounds past its last, and leave out harm to the firers.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate, zip_longest
from math import prod

from bot.systems.wh40k.attack.blows import Blows, blows_now, blows_of, blunts_a_charge, skill_under
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.hits import Hit, Wound, spread_from
from bot.systems.wh40k.attack.melee_dice import weapon_skill
from bot.systems.wh40k.attack.opening import openings
from bot.systems.wh40k.attack.shackles import TURNED_HITS, shacklers, turn_chance
from bot.systems.wh40k.attack.shooting_dice import pooled
from bot.systems.wh40k.attack.wounds import defence, groups_of
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import SHOT
from bot.systems.wh40k.model.tables import binomial, two_dice_at_most
from bot.systems.wh40k.model.units import ChargeKind, Member, Squad, Unit, alike

NOT_IN_A_VOLLEY = "going to ground, pinning, scatter and Gets Hot"
NOT_IN_AN_ASSAULT = "who dies before striking, morale and sweeping advances"


class Victim:
    """A squad as a target. Saves are those of the models that are dealt wounds first, or last if precise."""

    def __init__(self, squad: Squad, cover: int | None = None) -> None:
        self.squad = squad
        self.cover = cover
        groups = groups_of(squad)
        self.model, self.leader = groups[0][0], groups[-1][0]
        self.toughness = squad.toughness

    def _taking(self, wound: Wound) -> Member:
        return self.leader if wound.precise else self.model

    def unsaved(self, hit: Hit) -> float:
        """The chance that one hit becomes an unsaved wound."""
        return unsaved_chance(hit.on(self.squad), self.toughness, self._taking(hit.wound), self.cover)

    def harm(self, hit: Hit, precise: float = 0) -> float:
        """The wounds that one hit takes off, on average. `precise` is the chance that it is so."""
        plain = self._harm(hit.on(self.squad))
        return plain + precise * (self.harm(hit.precise) - plain) if precise else plain

    def _harm(self, hit: Hit) -> float:
        total, model = 0.0, self._taking(hit.wound)
        for chance, wound in _wounds_from(hit, self.toughness):
            guard = defence(model, wound, self.cover)
            lost = guard.suffered * (model.card.w if guard.fatal else 1)
            total += (
                chance * guard.chance_to_fail * (lost + (wound.spreads and self._harm(spread_from(wound))))
            )
        return total

    def spread(self, hit: Hit, precise: float = 0) -> list[float]:
        """The chance of each number of unsaved wounds from one hit, from 0 up."""
        if precise:
            return mixed([(1 - precise, self.spread(hit)), (precise, self.spread(hit.precise))])
        first = self.unsaved(hit)
        if not hit.wound.spreads:
            return [1 - first, first]
        both = sum(
            chance
            * failed_save_chance(self._taking(wound), wound, self.cover)
            * unsaved_chance(spread_from(wound), self.toughness, self.model, self.cover)
            for chance, wound in _wounds_from(hit.on(self.squad), self.toughness)
        )
        return [1 - first, first - both, both]

    def capped(self, wounds: float) -> float:
        return min(wounds, sum(member.figure.wounds for member in self.squad.members))


def failed_save_chance(member: Member, wound: Wound, cover: int | None) -> float:
    return defence(member, wound, cover).chance_to_fail


def _wounds_from(hit: Hit, toughness: int) -> list[tuple[float, Wound]]:
    """Each wound that it may cause, with its chance."""
    if (roll := hit.against(toughness)) is None:
        return []
    if not hit.six_is_special:
        return [(roll.chance, hit.wound)]
    return [(roll.chance - roll.chance_of_six, hit.wound), (roll.chance_of_six, hit.rent)]


def unsaved_chance(hit: Hit, toughness: int, member: Member, cover: int | None = None) -> float:
    wounds = _wounds_from(hit, toughness)
    return sum(chance * failed_save_chance(member, wound, cover) for chance, wound in wounds)


def hit_chance(shot: Shot, *, exact: bool = False) -> float:
    """Of one shot hitting. A blast hits if it still covers its mark, or with `exact` if it does not stray."""
    gun = shot.gun
    if gun.template:
        return 1.0
    if gun.blast:
        true, near = (_scatters_within(shot.bs + inches) for inches in (0, 0 if exact else gun.blast))
        return (5 / 6 if gun.gets_hot else 1) * (true + (1 - true) * near if gun.rerolls_scatter else near)
    roll = shot.to_hit
    return roll.chance if roll else 0.0


def _scatters_within(total: int) -> float:
    return 1 / 3 + 2 / 3 * two_dice_at_most(total)


def expected_hits(shot: Shot) -> float:
    if shot.gun.covers_area:
        return shot.shots * shot.covered * hit_chance(shot)
    return roll.mean(shot.shots) if (roll := shot.to_hit) else 0.0


def hits_spread(shot: Shot, *, exact: bool = False) -> list[float]:
    """The chance of each number of hits by one model. A template or a blast counts as one."""
    if shot.gun.covers_area:
        return binomial(shot.shots, hit_chance(shot, exact=exact))
    return roll.spread(shot.shots) if (roll := shot.to_hit) else [1.0]


def precise_share(shot: Shot) -> float:
    """Of its hits. A template or a blast makes no roll to hit."""
    if shot.gun.covers_area or not shot.gun.abilities.at(SHOT):
        return 0.0
    return roll.precise_share if (roll := shot.to_hit) else 0.0


def harm_a_hit(shot: Shot, victim: Victim) -> float:
    return victim.harm(shot.gun.hit, precise_share(shot))


def volley_harm(shots: Iterable[Shot], victim: Victim) -> float:
    """The wounds that a volley takes off, on average, before any are wasted on the dead."""
    return sum(sum(map(expected_hits, pool)) * harm_a_hit(pool[0], victim) for pool in pooled(shots))


def _spread_of_each(shots: Iterable[Shot], victim: Victim) -> Iterator[list[float]]:
    for pool in pooled(shots):
        unsaved = victim.spread(pool[0].gun.hit, precise_share(pool[0]))
        kinds = Counter((shot.shots, shot.covered) for shot in pool)
        for (count, covered), models in kinds.items():
            each = reduce(combined, [unsaved] * covered, [1.0])
            yield from [_each_then(hits_spread(replace(pool[0], shots=count)), each)] * models


def volley_spread(shots: Iterable[Shot], victim: Victim) -> list[float]:
    """The chance of each number of unsaved wounds, from 0 up."""
    return reduce(combined, _spread_of_each(shots, victim), [1.0])


def blood_chance(shots: Iterable[Shot], victim: Victim) -> float:
    """Of at least one unsaved wound."""
    return 1 - prod(spread[0] for spread in _spread_of_each(shots, victim))


def blow_chance(member: Member, style: Blows, enemy_ws: int) -> float:
    """Of one attack hitting."""
    roll = style.to_hit(member, enemy_ws)
    return roll.chance if roll else 0.0


def _enemy_skills(friends: Sequence[Unit], victim: Victim) -> list[tuple[float, int]]:
    """Each Weapon Skill that the victim may defend itself with, and its chance."""
    ws, ways = weapon_skill(victim.squad.lead), openings(victim.squad.lead, victim.squad.units, friends)
    return [(chance, skill_under(conditions, ws)) for chance, conditions in ways]


def _units_of(groups: Sequence[list[Member]]) -> list[Unit]:
    return list({id(group[0].unit): group[0].unit for group in groups}.values())


def _turned_spread(groups: Sequence[list[Member]], victim: Victim) -> list[float]:
    """The unsaved wounds that the victim's own models cause it, once these have turned them."""
    if not (tries := len(shacklers(group[0] for group in groups))):
        return [1.0]
    hits = [0.0, *(1 / len(TURNED_HITS) for _ in TURNED_HITS)]
    ways = [
        (
            turn_chance(own[0]) * len(own) / victim.squad.size,
            _each_then(hits, Victim(Squad(own[0].unit)).spread(blows_now(own[0]).hit)),
        )
        for own in alike(victim.squad.members)
    ]
    return reduce(combined, [mixed([*ways, (1 - sum(chance for chance, _ in ways), [1.0])])] * tries)


def _chance_turned(member: Member, friends: Sequence[Unit], victim: Victim) -> float:
    """That the victim turns this model, which then makes no attacks on it."""
    tries = len(shacklers(victim.squad.members))
    return tries and 1 - (1 - turn_chance(member) / Squad(*friends).size) ** tries


def melee_harm(
    members: Iterable[Member], victim: Victim, charge: ChargeKind | None = None, *, met: bool = False
) -> float:
    """The wounds that these models take off in a round, on average, if all live to strike.

    `met` supposes that they have just been charged.
    """
    if not (groups := alike(members)):
        return 0.0
    friends = _units_of(groups)
    total = sum(wounds * chance for wounds, chance in enumerate(_turned_spread(groups, victim)))
    skills, foe = _enemy_skills(friends, victim), victim.squad
    blunted = charge is not None and not (foe.locked or foe.lead.pinned) and blunts_a_charge(foe)
    for group in groups:
        striking = len(group) * (1 - _chance_turned(group[0], friends, victim))
        for chance, conditions in openings(group[0].unit, friends, victim.squad.units, met=met):
            blows = blows_of(group[0], charge, blunted=blunted, conditions=conditions)
            rolls = ((its, blows.to_hit(group[0], ws)) for its, ws in skills)
            harm = sum(
                its * roll.mean(blows.attacks) * victim.harm(blows.hit, roll.precise_share)
                for its, roll in rolls
                if roll
            )
            impact = victim.harm(blows.impact) if blows.impact else 0
            total += chance * striking * (harm + impact)
    return total


def blows_spread(members: Iterable[Member], victim: Victim) -> list[float]:
    """The chance of each number of unsaved wounds from these models as they stand, if all live to strike."""
    if not (groups := alike(members)):
        return [1.0]
    friends = _units_of(groups)

    def of_unit(unit: Unit, conditions: Sequence[Condition], enemy_ws: int) -> list[float]:
        spread = [1.0]
        for group in (group for group in groups if group[0].unit is unit):
            blows = blows_of(group[0], unit.charge, blunted=unit.blunted, conditions=conditions)
            roll = blows.to_hit(group[0], enemy_ws)
            unsaved = victim.spread(blows.hit, roll.precise_share if roll else 0)
            each = _each_then(roll.spread(blows.attacks) if roll else [1.0], unsaved)
            each = combined(each, victim.spread(blows.impact)) if blows.impact else each
            if turned := _chance_turned(group[0], friends, victim):
                each = mixed([(1 - turned, each), (turned, [1.0])])
            spread = reduce(combined, [each] * len(group), spread)
        return spread

    def of_all(enemy_ws: int) -> list[float]:
        ways = ((unit, openings(unit, friends, victim.squad.units)) for unit in friends)
        each = (mixed((p, of_unit(unit, had, enemy_ws)) for p, had in its) for unit, its in ways)
        return reduce(combined, each)

    struck = mixed((chance, of_all(ws)) for chance, ws in _enemy_skills(friends, victim))
    return combined(struck, _turned_spread(groups, victim))


def mixed(spreads: Iterable[tuple[float, Sequence[float]]]) -> list[float]:
    """The spread of a count that follows one of these spreads, each with its chance."""
    weighed = ([chance * each for each in spread] for chance, spread in spreads)
    return [sum(chances) for chances in zip_longest(*weighed, fillvalue=0.0)]


def _each_then(counts: Sequence[float], each: Sequence[float]) -> list[float]:
    """The spread of a total, if each of a random number of things adds to it by the spread `each`."""
    totals = accumulate([each] * (len(counts) - 1), combined, initial=[1.0])
    return mixed(zip(counts, totals, strict=True))


def combined(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """The spread of the sum of two independent counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for a, p in enumerate(first):
        for b, q in enumerate(second):
            total[a + b] += p * q
    return total
