"""The odds of an attack on its target, from the descriptions that the dice follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from math import comb, prod
from typing import NamedTuple, TypeVar

from bot.systems.necromunda.attack import melee_dice, shooting_dice
from bot.systems.necromunda.attack.ammunition import AmmoCheck
from bot.systems.necromunda.attack.checks import TargetRoll, at_least, check_chance
from bot.systems.necromunda.attack.hits import Damage, Defence, Hit, save_against, wounding
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.wounds import INJURY_DIE, Hurt, mildest_first, pulverise_needed
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex
from bot.systems.necromunda.model.moments import HIT
from bot.systems.necromunda.model.steps import Blow

T = TypeVar("T")


class Odds(NamedTuple):
    hit: float  # at least once
    down: float  # Seriously Injured or Out of Action; for a target already Seriously Injured, the latter
    out: float
    hurt: float = 0  # at least one unsaved wound


def left_out(attacker: Fighter, target: Fighter, arms: Iterable[ProfileIndex]) -> list[str]:
    """What these weapons may do to the target that the odds do not count. They never count a fall."""
    found: dict[str, object] = {}
    for arm in arms:
        profile = attacker.profile(arm)
        effects = (
            Hit.of(profile, attacker)
            ._replace(six=True, close=not profile.ranged)
            .effects(HIT, target.abilities)
        )
        risks = {
            "scatter": attacker.handling(profile).blast,
            "random target": profile.ranged and attacker.handling(profile).reckless,
            "Knockback": effects.grants("knocks back") and not effects.grants("immovable"),
            "Drag": effects.grants("drags") and not effects.grants("immovable"),
            "Rad-phage": effects.number("Flesh Wound on"),
            "fire": effects.number("catches fire on"),
        }
        found |= {name: risk for name, risk in risks.items() if risk}
    return list(found)


def ammo_odds(shooter: Fighter, shots: Sequence[Shot]) -> tuple[float, float]:
    """That an Ammo check fails, and that a weapon blows up."""
    checks = [
        (AmmoCheck.of(shooter, shot.arm, shot.friends), shooting_dice.firepower_rolled(shooter, shot))
        for shot in shots
    ]
    loaded = prod(1 - check.failure_chance(dice) for check, dice in checks)
    return 1 - loaded, 1 - prod(1 - check.blow_up_chance(dice) for check, dice in checks)


def shot_odds(shooter: Fighter, target: Fighter, shots: Sequence[Shot]) -> Odds:
    """Direct hits only: see `left_out`. A hit that a pet takes does the target no harm."""
    fired = []
    for shot in shots:
        chance, sixes = shooting_dice.hit_chances(shooter, shot)
        if shooter.handling(shooter.profile(shot.arm)).smoke:
            return Odds(chance, 0, 0)
        dice, hit = shooting_dice.firepower_scoring(shooter, shot), shooting_dice.hit_from(shooter, shot)
        fired.append((hit, chance, sixes, dice))
    odds = _shots_odds(tuple(fired), Defence.of(target), shots[0].omen)
    return Odds(odds.hit, 0, 0) if shots[0].guard else odds


@lru_cache(maxsize=2048)
def _shots_odds(fired: tuple[tuple[Hit, float, float, int], ...], defence: Defence, omen: float) -> Odds:
    unhurt = Damage(defence.wounds)
    spread, misses = {unhurt: 1.0}, 1.0
    for hit, chance, sixes, dice in fired:
        outcomes = list(_scaled(spread, 1 - chance))
        scores = _firepower(dice, shooting_dice.firepower_die(hit.abilities))
        kinds = [(hit, chance - sixes), (hit._replace(six=True), sixes)]
        for landed, share in kinds if _sixes_count(hit, defence) else [(hit, chance)]:
            after = spread
            for count in range(1, max(scores) + 1):
                first = count == 1 and not hit.area
                struck = landed.given(defence.abilities, {"first hit": first})
                if spared := omen * misses * (count == 1):  # a warning is only for the first hit of all
                    after = _struck(after | {unhurt: after[unhurt] - spared}, struck, defence)
                    after[unhurt] += spared
                else:
                    after = _struck(after, struck, defence)
                outcomes += _scaled(after, share * scores.get(count, 0))
        spread, misses = _summed(outcomes), misses * (1 - chance)
    return _harm(1 - misses, spread, defence)


def hazard_odds(target: Fighter, hit: Hit) -> Odds:
    """Of one hit that needs no roll, such as a fall's."""
    defence = Defence.of(target)
    return _harm(1, _struck({Damage(defence.wounds): 1.0}, hit, defence), defence)


def _sixes_count(hit: Hit, defence: Defence) -> bool:
    return "6 to hit" in hit.abilities.circumstances or "6 to hit" in defence.abilities.circumstances


@cache
def _firepower(dice: int, die: TargetRoll) -> dict[int, float]:
    if not dice:
        return {1: 1}
    totals: dict[int, float] = defaultdict(float)
    for before, share in (_firepower(dice - 1, die) if dice > 1 else {0: 1.0}).items():
        for face, hits in enumerate(shooting_dice.FIREPOWER_DIE, 1):
            totals[before + hits] += share * die.share(face)
    return totals


def fight_odds(attacker: Fighter, target: Fighter, attack: MeleeAttack) -> Odds:
    """With every die on this target, who wards off the most dangerous hits."""
    if rolled := _with_the_d3(attacker, attack):
        cases = [fight_odds(attacker, target, each) for each in rolled]
        return Odds(*(sum(each) / 3 for each in zip(*cases, strict=True)))
    return _melee_odds(*_fought(attacker, target, attack))


def reaction_odds(fighter: Fighter, attacker: Fighter, attack: MeleeAttack, reaction: MeleeAttack) -> Odds:
    """For one who `counters`, given that the attack leaves it standing."""
    failures: list[tuple[int, float]] = []
    for each in _with_the_d3(attacker, attack) or [attack]:
        groups, start, defence = _fought(attacker, fighter, each)
        dice = sum(group.dice for group in groups)
        for state, chance in _melee_endings(groups, start, defence, dice).items():
            falls, _ = _injury_odds(state.damage, defence.toughness, defence.injured, defence.spare)
            failures.append((dice - state.hits, chance * (1 - falls)))
    shares = _summed(failures) or {0: 1}
    whole = sum(shares.values())
    cases = [
        [
            share / whole * part
            for part in fight_odds(fighter.model_copy(update={"openings": n}), attacker, reaction)
        ]
        for n, share in shares.items()
    ]
    return Odds(*map(sum, zip(*cases, strict=True)))


def counters(fighter: Fighter, reaction: MeleeAttack) -> str | None:
    """The ability by which each failed attack on it gives it a die."""
    return melee_dice.attack_effects(fighter, reaction).grants("a die for each miss")


def _with_the_d3(attacker: Fighter, attack: MeleeAttack) -> list[MeleeAttack]:
    """One for each face, if it has yet to roll for more dice."""
    unrolled = "D3 more dice" in attacker.known.switches and not (attack.more_dice or attack.single)
    if unrolled and melee_dice.attack_effects(attacker, attack).grants("D3 more dice"):
        return [attack._replace(more_dice=d3) for d3 in (1, 2, 3)]
    return []


def _fought(
    attacker: Fighter, target: Fighter, attack: MeleeAttack
) -> tuple[tuple["_Group", ...], "_Progress", Defence]:
    """The dice, all that the target has to ward them off with, and the defence that the rest meet."""
    defence, groups = Defence.of(target), []
    for swing in melee_dice.swings(attacker, melee_dice.attack_dice(attacker, attack), attack):
        blow = Blow(arm=swing.arm, needed=swing.roll.needed, face=0, circumstances=swing.circumstances)
        open_to = tuple(melee_dice.can_parry(attacker, blow, powered) for powered in (False, True))
        hit = melee_dice.hit_of(attacker, blow, attack.behind, defence.abilities)
        groups.append((melee_dice.urgency(attacker, blow), _Group(hit, swing.dice, swing.roll, open_to)))
    in_order = tuple(group for _, group in sorted(groups, key=lambda pair: pair[0], reverse=True))
    aside = check_chance(target, "initiative") if melee_dice.steps_aside(target) else 0
    start = _Progress(tuple(melee_dice.parries(target)), aside, attack.omen, 0, Damage(defence.wounds))
    return in_order, start, defence


class _Group(NamedTuple):
    """Dice that are rolled alike."""

    hit: Hit
    dice: int
    roll: TargetRoll
    open_to: tuple[bool, ...]  # a plain parry, a Power weapon's


class _Progress(NamedTuple):
    parries: tuple[bool, ...]  # left
    aside: float  # the chance of stepping aside from the next hit
    omen: float  # and of being spared the next that stands
    hits: int  # that have stood, as far as they are counted
    damage: Damage


@lru_cache(maxsize=1024)
def _melee_odds(groups: tuple[_Group, ...], start: _Progress, defence: Defence) -> Odds:
    states = _melee_endings(groups, start, defence, 1)
    spread = _summed((state.damage, chance) for state, chance in states.items())
    return _harm(sum(chance for state, chance in states.items() if state.hits), spread, defence)


def _melee_endings(
    groups: tuple[_Group, ...], start: _Progress, defence: Defence, counted: int
) -> dict[_Progress, float]:
    """Hits come in the order in which they are warded off: group by group, and natural 6s first."""
    states = {start: 1.0}
    for group in (group for group in groups if group.roll.needed <= 6):
        scores, after_sixes = _scores(group.roll, group.dice, _sixes_count(group.hit, defence)), [states]
        for _ in range(max(sixes for sixes, _ in scores)):
            after_sixes.append(_summed(_land(after_sixes[-1], group, defence, counted, six=True)))
        states = {}
        for plain in range(group.dice, -1, -1):
            # `states` holds the cases with more plain hits, which are each still owed one.
            joining = (_scaled(each, scores.get((sixes, plain), 0)) for sixes, each in enumerate(after_sixes))
            states = _summed(chain(_land(states, group, defence, counted, six=False), *joining))
    return states


@lru_cache(maxsize=256)
def _scores(roll: TargetRoll, dice: int, sixes_count: bool) -> dict[tuple[int, int], float]:
    """The chance of each number of natural 6s and of other hits."""
    states = {(0, 0, roll): 1.0}
    for _ in range(dice):
        states = _summed(
            (
                (sixes + (six := sixes_count and face == 6), plain + (face >= roll.needed and not six), left),
                chance * share,
            )
            for (sixes, plain, now), chance in states.items()
            for face, left, share in _throws(now)
        )
    return _summed(((sixes, plain), chance) for (sixes, plain, _), chance in states.items())


def _throws(roll: TargetRoll) -> Iterator[tuple[int, TargetRoll, float]]:
    """Each face that may stand, with what is then left for the next die, and its chance."""
    for face in range(1, 7):
        if roll.rolls_again(face):
            left = TargetRoll(roll.needed) if roll.once else roll
            yield from ((6 if roll.six else second, left, 1 / 36) for second in range(1, 7))
        else:
            yield face, roll, 1 / 6


def _land(
    states: dict[_Progress, float], group: _Group, defence: Defence, counted: int, *, six: bool
) -> Iterator[tuple[_Progress, float]]:
    """One more hit."""
    needed, hits = group.roll.needed, {natural: group.hit._replace(six=natural) for natural in (False, True)}
    for (parries, aside, omen, stood, damage), chance in states.items():
        stands, left = {six: 1.0}, parries
        used = next((n for n, powered in enumerate(parries) if group.open_to[powered]), None)
        if used is not None:
            stands, left = {True: 1 / 6, False: (6 - needed) / 6}, parries[:used] + parries[used + 1 :]
            yield _Progress(left, aside, omen, stood, damage), chance * (1 - at_least(needed))
        if aside:
            yield _Progress(left, 0, omen, stood, damage), chance * sum(stands.values()) * aside
        stood += stood < counted
        chance *= 1 - aside
        if omen:
            yield _Progress(left, 0, 0, stood, damage), chance * sum(stands.values()) * omen
        for natural, share in stands.items():
            for worse, more in _after(damage, hits[natural], defence).items():
                yield _Progress(left, 0, 0, stood, worse), chance * share * (1 - omen) * more


def _scaled(spread: dict[T, float], share: float) -> Iterator[tuple[T, float]]:
    return ((outcome, chance * share) for outcome, chance in spread.items())


def _summed(outcomes: Iterable[tuple[T, float]]) -> dict[T, float]:
    sums: dict[T, float] = defaultdict(float)
    for outcome, chance in outcomes:
        if chance > 0:
            sums[outcome] += chance
    return sums


def _harm(hit: float, spread: dict[Damage, float], defence: Defence) -> Odds:
    down = out = 0.0
    for damage, chance in spread.items():
        falls, goes = _injury_odds(damage, defence.toughness, defence.injured, defence.spare)
        down, out = down + chance * falls, out + chance * goes
    hurt = sum(
        chance
        for damage, chance in spread.items()
        if damage.wounds < defence.wounds or damage.dice or damage.doomed or damage.webbed
    )
    return Odds(hit, down, out, hurt)


def _struck(spread: dict[Damage, float], hit: Hit, defence: Defence) -> dict[Damage, float]:
    return _summed(
        pair for damage, chance in spread.items() for pair in _scaled(_after(damage, hit, defence), chance)
    )


@lru_cache(maxsize=4096)
def _after(damage: Damage, hit: Hit, defence: Defence) -> dict[Damage, float]:
    """What one more hit may make of the damage so far."""
    rolls = wounding(hit, defence)
    if not rolls.many:
        return _after_one_roll(damage, hit, defence)
    spreads = [{damage: 1.0}]
    for _ in range(6):
        rolled = (
            _scaled(_after_one_roll(each, hit, defence), chance) for each, chance in spreads[-1].items()
        )
        spreads.append(_summed(chain.from_iterable(rolled)))
    shares = [(2 * count - 1) / 36 if rolls.better_of_two else 1 / 6 for count in range(1, 7)]
    return _summed(chain.from_iterable(map(_scaled, spreads[1:], shares)))


@lru_cache(maxsize=1024)
def _after_one_roll(damage: Damage, hit: Hit, defence: Defence) -> dict[Damage, float]:
    rolls = wounding(hit, defence)
    faces = {0: 1.0}
    if not rolls.automatic:
        faces = {0: rolls.wound.chance - rolls.wound.share(6), 6: rolls.wound.share(6)}
    outcomes = [(damage, 1 - (1 - rolls.dodge.chance) * (1 if rolls.automatic else rolls.wound.chance))]
    for face, share in faces.items() if rolls.automatic or rolls.wound.needed <= 6 else ():
        save, wounds = save_against(hit, defence.less(damage.used), face), share * (1 - rolls.dodge.chance)
        tried = damage._replace(used=damage.used + save.uses_up) if save.uses_up else damage
        worse = tried.after(hit, face, defence.abilities)
        # One die more than the Toughness is Out of Action however they fall, as is one that is doomed.
        if worse.doomed:
            worse = Damage(0, doomed=1)
        elif worse.dice > (most := defence.toughness + defence.spare + 1 + worse.dice_fewer):
            worse = worse._replace(dice=most)
        outcomes += [(tried, wounds * save.roll.chance), (worse, wounds * (1 - save.roll.chance))]
    return _summed(outcomes)


@lru_cache(maxsize=256)
def _injury_odds(damage: Damage, toughness: int, injured: bool, spare: int) -> tuple[float, float]:
    if damage.doomed:
        return 1, 1
    thrown, dice = damage.injury_dice
    crush = at_least(pulverise_needed(toughness)) * damage.pulverised
    shares = _mildest_of(thrown if thrown > dice else 1, toughness + spare)
    unharmed = crippled = 0.0  # with no Out of Action face, and Toughness to spare
    spared = bool(damage.spared_by)  # of one Out of Action face, or else of one Serious Injury
    for outs, rolled in [(sixes, n) for sixes in range(1 + spared) for n in range(dice + 1 - sixes)]:
        left = dice - outs
        chance = comb(left, rolled) * shares[Hurt.SERIOUS] ** rolled * shares[Hurt.FLESH] ** (left - rolled)
        chance *= (dice * shares[Hurt.OUT]) ** outs
        upgrade = crush if rolled < left else 0
        for serious, share in ((rolled, 1 - upgrade), (rolled + 1, upgrade)):
            falls = serious > spared - outs and not injured
            if dice - falls < toughness + spare:
                crippled += chance * share * falls
                unharmed += chance * share * (not falls)
    return 1 if damage.webbed and not injured else 1 - unharmed, max(0, 1 - unharmed - crippled)


def _mildest_of(dice: int, toughness: int) -> dict[Hurt, float]:
    shares, faces = {}, 6
    for result in mildest_first(toughness):
        worse = faces - INJURY_DIE.count(result)
        shares[result], faces = (faces / 6) ** dice - (worse / 6) ** dice, worse
    return shares
