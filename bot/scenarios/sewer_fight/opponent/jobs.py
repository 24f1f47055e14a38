"""Each squad's job: to hold a station, guard the entry, break through or hunt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from math import prod

from bot.scenarios.sewer_fight.attack.charges import contact_with
from bot.scenarios.sewer_fight.board.places import ROOM_SPACE
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, base_width
from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.model.state import DoorState, Station
from bot.scenarios.sewer_fight.opponent.assessment import LARGE_ARMY, Assessment
from bot.scenarios.sewer_fight.opponent.forces import breaks_doors, door_chance
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.mission import LONGEST_GAME, SHORTEST_GAME

PACE = 8  # inches a turn, moving and running through a cluttered pipe
_STRIKING_DISTANCE = 12  # a move and a charge
_FOES_OF_A_LARGE_ARMY = 4  # that each squad thinks of hunting

# What adds to a squad's claim on a job, or comes off it. A claim is measured in inches of marching.
_GUARDING = 100
_SPARED = 10  # troops and likely losers make the last choice of guard
_GARRISONED = 15  # off, for a guard that would have to leave a station
_LOCKED_OUT = 40  # off, for a door that the squad cannot break
_IN_FLIGHT = 10  # off, for hunting a foe that is falling back
_FITS = 4  # for a squad small enough to lock itself in
_ALREADY_THERE = 10
_WORTH_A_SWAP = 4  # what two squads must gain between them to trade stations
_OPPOSED = 15  # off, if an enemy is in the station or near the entry
_EACH_DEFENDER, _ALL_DEFENDERS = 20, 50  # off a breakthrough: for each enemy near its entry, and at most


class Task(Enum):
    HOLD = auto()
    GUARD = auto()
    BREAK_THROUGH = auto()
    HUNT = auto()


@dataclass(frozen=True)
class Job:
    task: Task
    goal: int  # a rank
    claim: float  # how well the squad suits it, less the inches to go
    post: str | None = None  # jobs with the same post need only one squad
    urgent: bool = True


def assign(survey: Assessment) -> dict[str, Job]:
    """The strongest claims are met first."""
    runners = list(_runners(survey))
    wanted = [(job, squad) for squad in survey.own for job in _jobs_for(survey, squad, runners)]
    jobs: dict[str, Job] = {}
    filled = set()
    for job, squad in sorted(wanted, key=lambda pair: -pair[0].claim):
        if squad.id not in jobs and job.post not in filled:
            jobs[squad.id] = job
            if job.post:
                filled.add(job.post)
    if survey.weights.cooperates:
        _swap_stations(survey, jobs, wanted)
    return jobs


def _swap_stations(survey: Assessment, jobs: dict[str, Job], wanted: Iterable[tuple[Job, Squad]]) -> None:
    """One squad's first choice may leave another a long march. But a station at hand is not left empty."""
    holds = {(squad.id, job.post): job for job, squad in wanted if job.task is Task.HOLD}

    def at_hand(squad: Squad, job: Job) -> bool:
        return survey.inches(squad, job.goal) <= PACE

    garrisons = [squad for squad in survey.own if jobs[squad.id].task is Task.HOLD and jobs[squad.id].post]
    for a, b in combinations(garrisons, 2):
        was_a, was_b = jobs[a.id], jobs[b.id]
        for_a, for_b = holds[a.id, was_b.post], holds[b.id, was_a.post]
        pays = for_a.claim + for_b.claim > was_a.claim + was_b.claim + _WORTH_A_SWAP
        if pays and at_hand(a, was_a) + at_hand(b, was_b) <= at_hand(a, for_a) + at_hand(b, for_b):
            jobs[a.id], jobs[b.id] = for_a, for_b


def _jobs_for(survey: Assessment, squad: Squad, runners: list[tuple[Squad, int]]) -> Iterator[Job]:
    yield Job(Task.HUNT, survey.away, -FAR, urgent=False)
    if squad.lead.falling_back:
        return
    yield from (_hunt(survey, squad, foe) for foe in _nearest_foes(survey, squad))
    if not squad.locked:
        yield from (job for foe, inches in runners if (job := _guard(survey, squad, foe, inches)))
    minds_stations = survey.for_stations and survey.battle.round >= survey.weights.stations_from
    if squad.lead.is_scoring and minds_stations and not squad.has_monster:
        yield from (_hold(survey, squad, station) for station in survey.battle.stations)
        if survey.weights.second_wave is not None:
            yield from _second_wave(survey, squad, survey.weights.second_wave)
    if squad.lead.is_scoring and survey.for_entries and (job := _break_through(survey, squad)):
        yield job


def _nearest_foes(survey: Assessment, squad: Squad) -> list[Squad]:
    """All of them, unless the enemy is large."""
    if len(survey.foes) <= LARGE_ARMY:
        return survey.foes
    near = (
        foe
        for rank in survey.tunnels.spread(survey.ranks(squad))
        for foe in survey.board.standing.get(rank, ())
    )
    return list(dict.fromkeys(foe for foe in near if foe.side != squad.side))[:_FOES_OF_A_LARGE_ARMY]


def _advantage(survey: Assessment, squad: Squad, foe: Squad) -> float:
    """From -1, if a charge would only lose the squad, to 1."""
    gain = survey.charge_gain(squad, foe)
    return gain / survey.worth(foe if gain > 0 else squad)


def _shut_out(survey: Assessment, squad: Squad, station: Station | None) -> bool:
    return bool(station and station.door is DoorState.LOCKED and not breaks_doors(survey.forces[squad.id]))


def _has_room(survey: Assessment, squad: Squad, foe: Squad) -> bool:
    """Whether it could get into contact, on the side of the foe that it is coming from."""
    board = survey.board
    sides = contact_with(board, squad, [foe]) - board.held[foe.side]
    nearest = min(sides, key=lambda rank: survey.inches(squad, rank), default=None)
    return nearest is not None and board.load[nearest] + base_width(squad.lead) <= RANK_WIDTH


def _hunt(survey: Assessment, squad: Squad, foe: Squad) -> Job:
    rank = min(survey.ranks(foe), key=lambda rank: survey.inches(squad, rank))
    weights = survey.weights
    claim = (
        weights.choosiness * _advantage(survey, squad, foe)
        - survey.inches(squad, rank)
        + weights.storming * bool(survey.stake(foe))
    )
    claim -= (
        _LOCKED_OUT * _shut_out(survey, squad, survey.station_of(foe)) + _IN_FLIGHT * foe.lead.falling_back
    )
    if weights.crowded and foe.locked and not squad.locked and not _has_room(survey, squad, foe):
        claim -= weights.crowded
    urgent = bool(survey.stake(foe))
    if survey.hurry > 1 and not urgent:
        # With no lead, those who stand by a station come first.
        urgent = any(survey.inches(foe, room) <= PACE for room in survey.wanted_rooms)
        claim -= weights.storming * (survey.hurry - 1) * (0.5 if urgent else 1)
    return Job(Task.HUNT, rank, claim, urgent=urgent)


def _hold(survey: Assessment, squad: Squad, station: Station) -> Job:
    """Best for a cheap squad that fits behind the door."""
    room = survey.tunnels.rooms[station.site]
    fits = sum(base_width(unit) * len(unit.figures) for unit in squad.units) <= ROOM_SPACE
    inches, weights = survey.inches(squad, room[0]), survey.weights
    spare = PACE * max(1, SHORTEST_GAME + 1 - survey.battle.round) - inches
    if weights.endgame and survey.station_of(squad) is not station:
        spare -= PACE * (squad.locked + (station.door is DoorState.LOCKED))  # a turn to get through each
    claim = (
        weights.station_claim
        - inches
        + _FITS * fits
        - weights.thrift * survey.worth(squad)
        + 3 * min(0, spare)
    )
    if survey.station_of(squad) is station:
        claim += _ALREADY_THERE
    elif foe := next((foe for foe in survey.foes if survey.station_of(foe) is station), None):
        claim += _against_a_garrison(survey, squad, station, foe)
    elif weights.endgame:
        nearer = (foe for foe in survey.at_large if survey.inches(foe, room[0]) < inches)
        odds = (_advantage(survey, squad, foe) for foe in nearer if not foe.lead.falling_back)
        claim += _OPPOSED * min([0, *odds])  # it must get past them
    if weights.endgame and squad.locked and survey.station_of(squad) is not station:
        claim -= _OPPOSED
    return Job(Task.HOLD, room[-1], claim, station.name)


def _second_wave(survey: Assessment, squad: Squad, claim: float) -> Iterator[Job]:
    """The first squad to try for a station in the middle, or on the enemy's side, often fails."""
    home, away = survey.tunnels.distances(survey.home), survey.tunnels.distances(survey.away)
    for station in survey.battle.stations:
        room = survey.tunnels.rooms[station.site]
        taken = any(survey.station_of(own) is station for own in survey.own)
        if away[room[0]] <= home[room[0]] and not taken and not _shut_out(survey, squad, station):
            yield Job(Task.HOLD, room[-1], claim - survey.inches(squad, room[0]))


def _against_a_garrison(survey: Assessment, squad: Squad, station: Station, foe: Squad) -> float:
    """What an enemy inside adds to the claim on a station, or takes off it."""
    claim = _OPPOSED * (_advantage(survey, squad, foe) - 1) - 2 * _LOCKED_OUT * _shut_out(
        survey, squad, station
    )
    if survey.weights.endgame and station.door is DoorState.LOCKED:
        claim -= _OPPOSED * (1 - door_chance(survey.forces[squad.id]))
    if survey.holds(foe) and survey.must_gain and survey.stations_ahead - survey.holds(squad) < 0:
        # An empty station would not win the game, but one that changes hands counts twice.
        claim += survey.weights.sally * _odds_of_taking(survey, squad, station)
    return claim


def _odds_of_taking(survey: Assessment, squad: Squad, station: Station) -> float:
    """From 0 to 1: it must break any lock, and beat the garrison and whoever is in the way."""
    room = survey.tunnels.rooms[station.site][0]
    inches = survey.inches(squad, room)
    rivals = (f for f in survey.foes if survey.station_of(f) is station or survey.inches(f, room) < inches)
    odds = prod(max(0, _advantage(survey, squad, foe)) for foe in rivals if not foe.lead.falling_back)
    return odds * (door_chance(survey.forces[squad.id]) if station.door is DoorState.LOCKED else 1)


def _in_time(survey: Assessment, squad: Squad, inches: int) -> bool:
    """Whether it can begin a breakthrough before the game ends. One begun in the last turn counts (SF-2)."""
    battle = survey.battle
    next_round = squad.side != survey.side and squad.side == battle.first
    lands = squad.lead.deep_striking and squad.id not in survey.board.ranks  # SF-5: not in that turn
    turns = max(lands, max(0, inches - 1) // PACE)
    return not battle.extra_turn and battle.round + next_round + turns <= LONGEST_GAME


def _runners(survey: Assessment) -> Iterator[tuple[Squad, int]]:
    """Enemy troops with an open road to the entry, and how long it is."""
    weights = survey.weights
    tied_down = all(survey.station_of(own) or own.locked or own.lead.falling_back for own in survey.own)
    for foe in survey.foes if survey.for_entries else ():
        if foe.lead.is_scoring and not foe.lead.falling_back and not foe.locked:
            inches = survey.clear_run(foe) + PACE * bool(survey.station_of(foe))
            alarm = (
                weights.alarm + weights.sprint * foe.charges_after_running + weights.early_alarm * tied_down
            )
            if foe.id in survey.battle.breaking_through:
                yield foe, 0
            elif inches < alarm and _in_time(survey, foe, inches):
                yield foe, inches


def _guard(survey: Assessment, squad: Squad, foe: Squad, inches: int) -> Job | None:
    """Head a runner off as far from the entry as it can. One that is through needs everybody in reach."""
    to_home, chase = survey.inches(squad, survey.home), _hunt(survey, squad, foe).goal
    if to_home > inches + _STRIKING_DISTANCE + PACE:
        return None
    if survey.station_of(squad) and inches > PACE:
        # A garrison comes out early only for a runner that it can beat, and that is passing its door.
        in_reach = survey.weights.early_alarm and survey.inches(squad, chase) <= PACE
        if not in_reach or _advantage(survey, squad, foe) <= 0:
            return None
    distances = survey.tunnels.distances
    front = min(survey.ranks(foe), key=distances(survey.home).__getitem__)
    ahead, left = distances(front), distances(survey.home)
    road = sorted((r for r in range(len(left)) if ahead[r] + left[r] == left[front]), key=ahead.__getitem__)
    goal = next((rank for rank in road if survey.inches(squad, rank) <= ahead[rank] + PACE), chase)
    claim = _GUARDING - survey.inches(squad, goal) + _SPARED * _advantage(survey, squad, foe)
    claim -= _SPARED * squad.lead.is_scoring
    return Job(
        Task.GUARD, goal, claim - _GARRISONED * bool(survey.station_of(squad)), foe.id if inches else None
    )


def _break_through(survey: Assessment, squad: Squad) -> Job | None:
    inches = survey.clear_run(squad)
    if not _in_time(survey, squad, inches):
        return None
    reach = inches + _STRIKING_DISTANCE
    guards = [foe for foe in survey.foes if not foe.locked and survey.inches(foe, survey.away) <= reach]
    danger = sum(_EACH_DEFENDER + _OPPOSED * _advantage(survey, foe, squad) for foe in guards)
    claim = survey.weights.racing - 1.5 * inches - min(danger, _ALL_DEFENDERS) - _OPPOSED * bool(guards)
    if survey.must_gain:
        # A garrison that comes out to stop it gives up its station.
        free = (foe for foe in guards if not survey.station_of(foe) and not foe.lead.falling_back)
        claim += survey.weights.sally / 2 * prod(max(0, -_advantage(survey, foe, squad)) for foe in free)
    return Job(Task.BREAK_THROUGH, survey.away, claim)
