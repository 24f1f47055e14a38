"""What one squad should do to another, wherever they stand. The chances are the rules' own."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import NamedTuple

from bot.abilities import Abilities
from bot.scenarios.sewer_fight.attack.charge_fire import double_initiative, shots_into
from bot.scenarios.sewer_fight.attack.shooting import possible_shots
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, base_width
from bot.scenarios.sewer_fight.doors import blows_chance, shots_at_door
from bot.scenarios.sewer_fight.opponent.nerve import Nerve, after_a_round, nerve_of
from bot.systems.wh40k.attack.blows import blows_of
from bot.systems.wh40k.attack.odds import Victim, melee_harm, volley_harm
from bot.systems.wh40k.attack.shooting import best_shots, harm_to
from bot.systems.wh40k.attack.wounds import cover_save
from bot.systems.wh40k.model.roster import UnitCard
from bot.systems.wh40k.model.units import ChargeKind, Member, Squad, Unit
from bot.systems.wh40k.round.movement import COHERENCY

_FIGHTING_RANKS = COHERENCY + 2
_ROUND_WEIGHTS = (1.0, 0.8, 0.5)  # later rounds of a combat may never be fought as foreseen
_ROUT = 0.7  # further wounds for each that a round is lost by, whether it flees or will not
_UNDER_A_TEMPLATE = 7  # models stand three abreast
_POINTS_A_WOUND = 10  # for a roster that gives no costs


class SquadProfile(NamedTuple):
    """A squad with no place: stand-ins for its models, those who fight first at the front."""

    models: tuple[tuple[Member, int], ...]
    body: Member  # who takes the wounds
    wounds: int
    nerve: Nerve | None = None  # None if its morale is not to be weighed


class ExpectedShooting(NamedTuple):
    wounds: float
    light: float  # from the weapons that leave it free to charge


class ExpectedCombat(NamedTuple):
    """The wounds that the chargers should cause and take."""

    caused: float
    taken: float


@lru_cache(maxsize=128)
def _stand_ins(card: UnitCard, known: Abilities) -> dict[int, Member]:
    """One unhurt model for each profile. They belong to no game, so their odds can be kept."""
    return {member.figure.profile: member for member in Unit.muster("", 0, card, known).members}


def force_of(squad: Squad) -> SquadProfile:
    models = []
    for unit in reversed(squad.units):
        stand_ins = _stand_ins(unit.card, unit.known)
        counts = Counter(figure.profile for figure in unit.figures)
        models += [
            (stand_ins[profile], counts[profile]) for profile in sorted(counts, key=lambda p: (counts[p], p))
        ]
    wounds = sum(figure.wounds for unit in squad.units for figure in unit.figures)
    return SquadProfile(tuple(models), models[-1][0], wounds)


def with_nerve(force: SquadProfile, *, synapse: bool) -> SquadProfile:
    leadership = max(model.card.ld for model, _ in force.models)
    return force._replace(nerve=nerve_of(force.body, leadership, synapse))


def points_a_wound(unit: Unit) -> float:
    wounds = sum(model.count * model.w for model in unit.card.models)
    return unit.card.points / wounds or _POINTS_A_WOUND


@lru_cache(maxsize=4096)
def _fire(
    model: Member, body: Member, gap: int, clear: bool, still: bool, cover: int | None
) -> ExpectedShooting:
    victim = Victim(Squad(body.unit), cover_save(Squad(body.unit), cover))
    shots = possible_shots(model, gap, clear=clear, still=still)
    for shot in shots:
        if shot.gun.covers_area:
            shot.covered = min(_UNDER_A_TEMPLATE, body.unit.card.size)
    light = [shot for shot in shots if not shot.gun.bars_charge]
    return ExpectedShooting(
        *(volley_harm(best_shots(some, harm_to(victim)), victim) for some in (shots, light))
    )


@lru_cache(maxsize=4096)
def volley(
    firers: SquadProfile, target: SquadProfile, gap: int, clear: bool, still: bool, cover: int | None
) -> ExpectedShooting:
    """As if every model were `gap` inches from the target."""
    wounds = light = 0.0
    for model, count in firers.models:
        each = _fire(model, target.body, gap, clear, still, cover)
        wounds, light = wounds + count * each.wounds, light + count * each.light
    return ExpectedShooting(min(wounds, target.wounds), min(light, target.wounds))


@lru_cache(maxsize=2048)
def _blows(
    model: Member, body: Member, charge: ChargeKind | None, shoots: bool, met: bool
) -> tuple[int, float]:
    """Its Initiative, and the wounds that it should cause in a round. `met` is for one just charged."""
    victim = Victim(Squad(body.unit))
    if shoots and (shots := shots_into([model], body.unit)):
        return double_initiative(model), volley_harm(shots, victim)
    return blows_of(model, charge).initiative, melee_harm([model], victim, charge, met=met)


def _strike(
    force: SquadProfile,
    lost: float,
    target: SquadProfile,
    charge: ChargeKind | None,
    shoots: bool,
    initiative: int,
    met: bool = False,
) -> float:
    """The wounds caused at one Initiative. The rank and file die first, and from the rear."""
    standing, room, wounds = force.wounds - lost, float(_FIGHTING_RANKS * RANK_WIDTH), 0.0
    for model, count in force.models:
        width = RANK_WIDTH / (RANK_WIDTH // base_width(model.unit))  # two large bases cannot stand abreast
        fighting = max(
            0.0, min(count, room / width, (standing + model.card.w - 1) / model.card.w * (standing > 0))
        )
        standing, room = standing - count * model.card.w, room - fighting * width
        step, each = _blows(model, target.body, charge, shoots, met)
        wounds += fighting * each * (step == initiative)
    return wounds


def _fight(
    chargers: SquadProfile, target: SquadProfile, charge: ChargeKind | None, shoots: bool
) -> ExpectedCombat:
    caused = taken = 0.0
    weighed = ExpectedCombat(0, 0)
    for weight in _ROUND_WEIGHTS:
        steps = {_blows(model, target.body, charge, False, False)[0] for model, _ in chargers.models}
        steps |= {_blows(model, chargers.body, None, shoots, bool(charge))[0] for model, _ in target.models}
        given = got = 0.0
        for step in sorted(steps, reverse=True):
            given, got = (
                given + _strike(chargers, taken + got, target, charge, False, step),
                got + _strike(target, caused + given, chargers, None, shoots, step, bool(charge)),
            )
        given, got = min(given, target.wounds - caused), min(got, chargers.wounds - taken)
        theirs, ours = target.wounds - caused - given, chargers.wounds - taken - got
        if chargers.nerve and target.nerve:
            routed = after_a_round(target.nerve, chargers.nerve, theirs * (ours > 0), given, got)
            lost = after_a_round(chargers.nerve, target.nerve, ours * (theirs > 0), got, given)
        else:
            routed, lost = max(0, _ROUT * (given - got)), max(0, _ROUT * (got - given))
        given, got = min(target.wounds - caused, given + routed), min(chargers.wounds - taken, got + lost)
        caused, taken = caused + given, taken + got
        weighed = ExpectedCombat(weighed.caused + weight * given, weighed.taken + weight * got)
        charge, shoots = None, False
    return weighed


@lru_cache(maxsize=2048)
def brawl(
    chargers: SquadProfile, target: SquadProfile, rough: bool = False, stood_still: bool = False
) -> ExpectedCombat:
    """A charge and the rounds after it. A target that stood still shoots into it if that is better (SF-7)."""
    charge = ChargeKind.SLOWED if rough else ChargeKind.CLEAN
    fights = (_fight(chargers, target, charge, shoots) for shoots in {False, stood_still})
    return min(fights, key=lambda fight: fight.caused / target.wounds - fight.taken / chargers.wounds)


@lru_cache(maxsize=256)
def breaks_doors(force: SquadProfile) -> bool:
    return any(
        blows_chance(model) or shots_at_door(model, 1, clear=True, still=True) for model, _ in force.models
    )


@lru_cache(maxsize=256)
def door_chance(force: SquadProfile) -> float:
    """That one charge breaks a door."""
    return 1 - prod((1 - blows_chance(model)) ** min(count, RANK_WIDTH) for model, count in force.models)
