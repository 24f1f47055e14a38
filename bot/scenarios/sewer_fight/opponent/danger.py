"""What the enemy's next turn should cost one squad, wherever it stands."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.board.sight import COVER, view
from bot.scenarios.sewer_fight.opponent.assessment import Assessment
from bot.scenarios.sewer_fight.opponent.forces import breaks_doors, volley
from bot.scenarios.sewer_fight.opponent.reach import chance_to_reach
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import move_distance

_USUAL_REACH = 12  # inches: a move and a charge, with no run
_FURTHEST_CHARGE = 25
_DEPTH = 2  # the inches from a squad's front rank to its middle
_MAY_BREAK_FREE = 0.3  # the share of its threat that a foe locked in combat still poses
_MAY_BREAK_IN = 0.3  # the share left behind a locked door, if any foe can break it


class Threat(NamedTuple):
    foe: Squad
    walk: Mapping[int, int]  # its inches to each rank
    lines: set[int]  # the lines of sight that one move can bring it onto


class Danger:
    def __init__(self, survey: Assessment, squad: Squad, *, can_sit_tight: bool = False) -> None:
        self.survey, self.squad, self.board, self.tunnels = survey, squad, survey.board, survey.tunnels
        self.caution = survey.weights.door_caution if can_sit_tight else survey.weights.caution

    def at(self, ranks: Counter[int], *, still: bool, but: Squad | None = None) -> float:
        """From every foe, or from all `but` one."""
        survey = self.survey
        if not self.caution:
            return 0
        lines, costs = self.tunnels.lines_through(ranks), [0.0]
        for threat in self._threats:
            if but and threat.foe.id == but.id:
                continue
            foe, inches = threat.foe, min(threat.walk.get(rank, FAR) for rank in ranks) - 1
            wounds = self._gunfire(threat, ranks, lines, inches)
            cost = survey.weights.minds_fire * survey.loss_to_fire(self.squad, wounds)
            if chance := self._reach(threat, ranks):
                heed = survey.weights.minds_long_charges if inches > _USUAL_REACH else 1
                cost += heed * chance * max(0, survey.charge_gain(foe, self.squad, ready=still))
            costs.append(cost * (_MAY_BREAK_FREE if foe.locked else 1))
        # Each foe has other targets, and the worst may get in the way of the rest.
        return self.caution * min((max(costs) + sum(costs)) / 2, survey.worth(self.squad))

    def charge_chance(self, ranks: Counter[int]) -> float:
        """That the likeliest foe reaches it there."""
        return max((self._reach(threat, ranks) for threat in self._threats), default=0)

    def _reach(self, threat: Threat, ranks: Counter[int]) -> float:
        foe, inches = threat.foe, min(threat.walk.get(rank, FAR) for rank in ranks) - 1
        return chance_to_reach(self.board, foe, inches - move_distance(foe), self.board.ranks[foe.id], ranks)

    def unbarred(self, ranks: Counter[int]) -> float:
        """The share of the danger that is left once the squad has locked itself in, if it can."""
        survey = self.survey
        if not survey.can_lock(ranks):
            return 1
        return _MAY_BREAK_IN * any(breaks_doors(survey.forces[foe.id]) for foe in survey.at_large)

    @cached_property
    def _threats(self) -> list[Threat]:
        board, junctions = self.board, self.tunnels.junctions
        friends = (friend for friend in board.side(self.squad.side) if friend.id != self.squad.id)
        walls = {rank for friend in friends for rank in board.ranks[friend.id]}
        threats = []
        for foe in self.survey.at_large:
            if not (foe.lead.pinned or foe.lead.falling_back):
                walk, pace = (
                    self.tunnels.spread(board.ranks[foe.id], walls, _FURTHEST_CHARGE),
                    move_distance(foe),
                )
                corners = (rank for rank, inches in walk.items() if inches < pace and rank in junctions)
                threats.append(Threat(foe, walk, self.tunnels.lines_through(corners)))
        return threats

    def _gunfire(self, threat: Threat, ranks: Counter[int], lines: set[int], inches: int) -> float:
        """The wounds from its shooting, whether it stands still or closes in."""
        survey, foe, squad = self.survey, threat.foe, self.squad
        seen = (
            None
            if lines.isdisjoint(survey.lines[foe.id])
            else view(survey.supposing(squad, ranks), foe, squad)
        )
        wounds = survey.volley(foe, squad, seen, still=True).wounds if seen else 0.0
        if inches > _FURTHEST_CHARGE or not (seen or lines & threat.lines):
            return wounds
        gap, cover = (
            max(1, inches - move_distance(foe) + _DEPTH),
            COVER if self._screened(threat, ranks) else None,
        )
        closer = volley(survey.forces[foe.id], survey.forces[squad.id], gap, not cover, False, cover)
        return max(wounds, closer.wounds)

    def _screened(self, threat: Threat, ranks: Counter[int]) -> bool:
        """Whether the squad is in a room, or still behind an obstacle once the foe has moved up."""
        walk, pace = threat.walk, move_distance(threat.foe)
        front = min(ranks, key=lambda rank: walk.get(rank, FAR))
        back = self.tunnels.distances(front)
        return front in self.tunnels.site_of or any(
            walk.get(rank, FAR) > pace and walk.get(rank, FAR) + back[rank] == walk[front]
            for rank in self.board.obstacles
        )
