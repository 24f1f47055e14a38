"""What a place is worth to one squad: ground gained, harm that it could do there, and the enemy's reply."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property

from bot.scenarios.sewer_fight.attack.charge_fire import stood_ready
from bot.scenarios.sewer_fight.attack.charges import contact_with
from bot.scenarios.sewer_fight.board.places import AT_THE_ENTRY
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, base_width
from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.board.sight import view
from bot.scenarios.sewer_fight.model.state import DoorState
from bot.scenarios.sewer_fight.opponent import flooding
from bot.scenarios.sewer_fight.opponent.assessment import STATION, Assessment
from bot.scenarios.sewer_fight.opponent.danger import Danger
from bot.scenarios.sewer_fight.opponent.forces import ExpectedShooting, door_chance
from bot.scenarios.sewer_fight.opponent.jobs import Job, Task
from bot.scenarios.sewer_fight.opponent.reach import chance_to_reach, is_rough
from bot.scenarios.sewer_fight.opponent.synapse import Broods
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import LONGEST_RUN, can_run, charge_distance

_USUAL_RUN = 3.5
_FIGHTING_THROUGH = 8  # a blocked pipe counts as this many inches longer
_JOB_DONE = 60  # points, for reaching its goal before the last turns
_GAME_AT_STAKE = 3  # an inch is worth this many times more to a guard
_EARLY_CONTEST = 0.2  # of a station's worth, while the game cannot end
_SEALED = 0.4  # of what a station is worth more at the end, for all being behind a door that locks
_STILL_LOCKED = 0.7  # the chance that a combat outlasts the turn
_GANGING_UP = 0.25  # of the worth of a foe that friends are already fighting


class Outlook:
    def __init__(self, survey: Assessment, squad: Squad, job: Job) -> None:
        self.survey, self.squad, self.job = survey, squad, job
        self.board, self.tunnels, weights = survey.board, survey.tunnels, survey.weights
        self.here = self.board.ranks.get(squad.id, Counter())
        self.danger = Danger(survey, squad, can_sit_tight=self.at_its_post and survey.can_lock(self.here))
        self.broods = Broods(survey, squad)
        self.pull = survey.hurry * (weights.urgent_pull if job.urgent else weights.pull)
        self.pull *= _GAME_AT_STAKE if job.task is Task.GUARD else 1
        self.pull *= 1 + weights.queue * survey.stuck_behind(squad, job.goal)
        self.runs = can_run(squad) and (weights.runs or job.task is Task.HOLD)
        self._reprisals: dict[str, float] = {}

    @property
    def at_its_post(self) -> bool:
        return self.job.task is Task.HOLD and self._arrived(self.here)

    @cached_property
    def standing(self) -> float:
        """What `ground` makes of where it stands now."""
        return self.ground(self.here)

    @cached_property
    def exposure(self) -> float:
        """The danger that it is in now."""
        return self.danger.at(self.here, still=not self.squad.lead.doings.moved)

    def to_go(self, ranks: Mapping[int, int]) -> float:
        """Mostly for its leading model; but for all of them alike, if they are to get into a room."""
        direct, road = self.tunnels.distances(self.job.goal), self._open_road
        inches = {rank: min(road.get(rank, FAR), direct[rank] + _FIGHTING_THROUGH) for rank in ranks}
        if self.job.task is Task.HOLD:
            inches |= {rank: 0 for rank in ranks if rank in self._room}
        mean = sum(inches[rank] * models for rank, models in ranks.items()) / sum(ranks.values())
        return mean if self.job.task is Task.HOLD else (mean + 3 * min(inches.values())) / 4

    def ground(self, ranks: Mapping[int, int]) -> float:
        """Nearness to its goal and to Synapse, and safety from the water."""
        survey = self.survey
        prize: float = self._arrived(ranks) * (STATION if survey.last_turns else _JOB_DONE)
        if prize and self.job.task is Task.HOLD and survey.keeping_bonus:
            prize += survey.keeping_bonus * (survey.last_turns + _SEALED * survey.can_lock(ranks))
        wet = flooding.risk(survey, self.squad, ranks)
        lurking = 0 if prize else survey.weights.lurking * self.broods.lurking(ranks)
        return prize - self.pull * self.to_go(ranks) - wet - lurking

    def stopping(self, ranks: Counter[int]) -> float:
        """Moving there, and doing nothing more this turn."""
        return self.ground(ranks) - self.danger.at(ranks, still=False)

    def prospect(self, ranks: Counter[int], *, still: bool) -> float:
        """Ending its move there, and then running, shooting or charging, whichever is best."""
        survey, squad, lines = self.survey, self.squad, self.tunnels.lines_through(ranks)
        danger = self.danger.at(ranks, still=still)
        run = min(_USUAL_RUN, self.to_go(ranks)) * self.pull * self.runs
        best = run - danger * self.danger.unbarred(ranks)
        for foe in survey.at_large:
            hidden = foe.locked or lines.isdisjoint(survey.lines[foe.id])
            seen = None if hidden else view(survey.supposing(squad, ranks), squad, foe)
            fire = survey.volley(squad, foe, seen, still=still) if seen else ExpectedShooting(0, 0)
            best = max(best, survey.loss_to_fire(foe, fire.wounds) - danger)
            if chance := self.charge_chance(ranks, foe):
                gain = self.charge_gain(foe, rough=is_rough(self.board, ranks, self.board.ranks[foe.id]))
                best = max(best, survey.loss(foe, fire.light) + chance * gain - (1 - chance) * danger)
        if breach := self._breach(ranks):
            best = max(best, breach - danger)
        return self.ground(ranks) + best

    def _breach(self, ranks: Collection[int]) -> float:
        """What a charge from there at the enemy's locked door is worth."""
        survey, worth = self.survey, 0.0
        for door in self._enemy_doors:
            inches = min(map(self.tunnels.distances(door).__getitem__, ranks))
            reach = chance_to_reach(self.board, self.squad, inches, ranks, [door])
            worth = max(worth, reach * door_chance(survey.forces[self.squad.id]) * survey.door_worth)
        return worth

    @cached_property
    def _enemy_doors(self) -> list[int]:
        """Those that are locked, with no enemy in the way."""
        survey = self.survey
        stations = (survey.station_of(foe) for foe in survey.foes if survey.weights.endgame and self.here)
        doors = [self.tunnels.doors[s.site] for s in stations if s and s.door is DoorState.LOCKED]
        near = self.tunnels.spread(self.here, self.board.walls(self.squad)) if doors else {}
        return [door for door in doors if door in near]

    def charge_chance(self, ranks: Collection[int], foe: Squad) -> float:
        inches = min(self._ways_in[foe.id].get(rank, FAR) for rank in ranks)
        return chance_to_reach(self.board, self.squad, inches, ranks, self.board.ranks[foe.id])

    def charge_gain(self, foe: Squad, *, rough: bool) -> float:
        """Merely locking a squad stops its breakthrough, and contests its station."""
        survey, ready = self.survey, stood_ready(self.survey.battle, foe)
        gain = survey.charge_gain(self.squad, foe, rough=rough, ready=ready)
        urgent = survey.last_turns or foe.id in survey.battle.breaking_through
        gain += survey.stake(foe) * (1 if urgent else _EARLY_CONTEST)
        if survey.taking_bonus and survey.holds(foe):
            gain += survey.taking_bonus
        if survey.last_turns and survey.keeping_bonus and survey.holds(self.squad) and self.at_its_post:
            gain -= _STILL_LOCKED * (
                survey.stake(self.squad) + survey.keeping_bonus
            )  # it would contest its own
        if foe.locked:
            gain += survey.worth(foe) * _GANGING_UP
        if survey.inches(foe, self.job.goal) < survey.inches(self.squad, self.job.goal):
            fight = survey.fight(self.squad, foe, rough=rough, ready=ready)
            left = 1 - fight.caused / survey.forces[foe.id].wounds
            gain += self.pull * survey.weights.clearing * (1 - survey.weights.earned * left)
        if self.job.task is Task.GUARD and self.job.post == foe.id:
            gain += _JOB_DONE
        return gain - survey.weights.reprisal * self._reprisal(foe) - survey.weights.hesitation

    def _reprisal(self, foe: Squad) -> float:
        """The danger from the other foes, once it has charged this one."""
        if foe.id not in self._reprisals:
            front = min(self.board.ranks[foe.id], key=lambda rank: self.survey.inches(self.squad, rank))
            self._reprisals[foe.id] = self.danger.at(Counter({front: self.squad.size}), still=False, but=foe)
        return self._reprisals[foe.id]

    def _arrived(self, ranks: Collection[int]) -> bool:
        if self.job.task is Task.HOLD:
            return any(rank in self._room for rank in ranks)
        inches = self.tunnels.distances(self.job.goal)
        return self.job.task is Task.BREAK_THROUGH and any(inches[rank] <= AT_THE_ENTRY for rank in ranks)

    @cached_property
    def _room(self) -> list[int]:
        return self.tunnels.rooms[self.tunnels.site_of[self.job.goal]]

    @cached_property
    def _open_road(self) -> dict[int, int]:
        """The inches to its goal, past no foe but one that stands on it."""
        foes = (self.board.ranks[foe.id] for foe in self.survey.foes)
        walls = {rank for ranks in foes if self.job.goal not in ranks for rank in ranks}
        return self.tunnels.spread([self.job.goal], walls)

    @cached_property
    def _ways_in(self) -> dict[str, dict[int, int]]:
        """For each foe, the inches from each rank to a free place in contact with it."""
        board, width = self.board, min(map(base_width, self.squad.units))
        walls, ways = board.walls(self.squad, charging=True), {}
        for foe in self.survey.at_large:
            contact = contact_with(board, self.squad, [foe]) - walls
            free = (rank for rank in contact if board.load[rank] + width <= RANK_WIDTH)
            ways[foe.id] = self.tunnels.spread(free, walls, charge_distance(self.squad) + LONGEST_RUN)
        return ways
