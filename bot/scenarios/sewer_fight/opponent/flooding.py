"""Floods: what one is worth, and where not to stand."""

from collections import Counter
from collections.abc import Mapping

from bot.engine import other
from bot.scenarios.sewer_fight.flood_dice import WEAK, FloodForce, try_chance, wound_chance
from bot.scenarios.sewer_fight.floods import caught, surge_in
from bot.scenarios.sewer_fight.model.orders import Flood, SealAndFlood
from bot.scenarios.sewer_fight.model.state import Station
from bot.scenarios.sewer_fight.opponent.assessment import Assessment
from bot.scenarios.sewer_fight.stations import feeds
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.mission import LONGEST_GAME

# Before the End phase it will shoot some of the enemy out of the pipes, and run and charge into them.
_OWN_LOSSES = 1.25


def _chances(survey: Assessment, station: Station) -> dict[int, float]:
    """Of each pipe being flooded by one try."""
    pipes = feeds(survey.battle, station)
    return {pipe: try_chance(station.floods) / len(pipes) for pipe in pipes}


def _flood_loss(survey: Assessment, squad: Squad, models: int, pipe: int) -> float:
    """The points that a flood there should cost a squad with this many of its rank and file in it."""
    return survey.loss(
        squad, models * wound_chance(survey.forces[squad.id].body, surge_in(survey.battle, pipe))
    )


def _losses(
    survey: Assessment, order: Flood | SealAndFlood, pipe: int, surge: FloodForce
) -> tuple[float, float]:
    """The points that the water there should cost its own side, and the enemy."""
    battle, lost = survey.battle, [0.0, 0.0]
    for members in caught(battle, pipe):
        squad = battle.squad(members[0].unit.id)
        if squad.id != order.unit or isinstance(order, Flood):
            lost[squad.side] += survey.loss(squad, sum(wound_chance(member, surge) for member in members))
    return lost[survey.side], lost[other(survey.side)]


def gain(survey: Assessment, order: Flood | SealAndFlood) -> float:
    """The enemy's losses from one try, less its own, which count for more.

    A first flood also aims the second (SF-12), which need be tried only if it pays. That may tip a close
    choice, but never excuses a try that costs its own side more than the enemy.
    """
    battle, station = survey.battle, survey.battle.station(order.station)
    foresight = survey.weights.foresight * (not station.floods and battle.round < LONGEST_GAME)
    own = enemy = second = 0.0
    for pipe, chance in _chances(survey, station).items():
        ours, theirs = _losses(survey, order, pipe, surge_in(battle, pipe))
        own, enemy = own + chance * ours, enemy + chance * theirs
        if foresight and theirs > ours:
            ours, theirs = _losses(survey, order, pipe, WEAK)
            second += chance * try_chance(1) * (theirs - ours)
    return enemy - _OWN_LOSSES * own + foresight * second * (enemy > own)


def risk(survey: Assessment, squad: Squad, ranks: Mapping[int, int]) -> float:
    """From its own tries this turn, and from the stations that the enemy can work in its next."""
    battle, tunnels = survey.battle, survey.tunnels
    if survey.can_lock(ranks):
        return 0
    soaked: Counter[int] = Counter()  # by pipe; an open room floods with the one outside it (SF-19)
    for rank, models in ranks.items():
        soaked.update(dict.fromkeys(tunnels.pipes_at[rank] or [tunnels.pipe_of(rank)], models))
    manned = [(battle.station(declared.station), 1.0) for declared in battle.tries]
    theirs = (survey.station_of(foe) for foe in survey.foes if not foe.locked)
    manned += [(station, survey.weights.wariness) for station in theirs if station]
    return sum(
        heed * chance * _flood_loss(survey, squad, soaked[pipe], pipe)
        for station, heed in manned
        if heed
        for pipe, chance in _chances(survey, station).items()
        if soaked[pipe]
    )
