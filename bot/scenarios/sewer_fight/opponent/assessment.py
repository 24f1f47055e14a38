"""The sewer as the opponent sees it at one decision: the squads, and what each is worth in points."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property

from bot.engine import other
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.board.places import AT_THE_ENTRY
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.ranks import FAR
from bot.scenarios.sewer_fight.board.sight import Sight
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Station
from bot.scenarios.sewer_fight.opponent.forces import (
    ExpectedCombat,
    ExpectedShooting,
    brawl,
    force_of,
    points_a_wound,
    volley,
    with_nerve,
)
from bot.scenarios.sewer_fight.opponent.nerve import after_a_volley
from bot.scenarios.sewer_fight.opponent.weights import Weights
from bot.scenarios.sewer_fight.round.deployment import landing_spots
from bot.scenarios.sewer_fight.stations import holder
from bot.systems.wh40k.model.units import Presence, Squad
from bot.systems.wh40k.round.mission import SHORTEST_GAME

GAME = 1000  # what winning is worth, beside the points of models
STATION = 150
LARGE_ARMY = 12  # it weighs the orders of only this many squads in a phase, to answer in good time

_ROUTED = 0.4  # of its points, for a squad that is falling back
_CLOSE_BEHIND = 6  # inches


def gives_synapse(squad: Squad) -> bool:
    return any(unit.gives_synapse for unit in squad.units)


class Assessment:
    def __init__(self, battle: Battle, weights: Weights, rng: random.Random) -> None:
        self.battle, self.weights, self.rng = battle, weights, rng
        self.side = RULES.decision(battle).side or 0
        self.board, self.tunnels = Board(battle), battle.tunnels
        self.home, self.away = (self.tunnels.entries[side] for side in (self.side, other(self.side)))
        self.foes = self.board.side(other(self.side))
        self.at_large = [foe for foe in self.foes if not self.board.locked_in(foe)]
        coming = (battle.squads(self.side, presence) for presence in (Presence.UNDEPLOYED, Presence.ARRIVING))
        self.own = self.board.side(self.side) + [squad for squads in coming for squad in squads]
        self.forces = {squad.id: force_of(squad) for squad in (*self.own, *self.foes)}
        for squads in (self.own, self.foes) if weights.minds_morale else ():
            synapse = any(map(gives_synapse, squads))
            self.forces |= {squad.id: with_nerve(self.forces[squad.id], synapse=synapse) for squad in squads}
        self.for_stations = battle.terms.victory != "annihilation"
        self.for_entries = battle.terms.victory == "breakthrough"
        self.last_turns = battle.round >= SHORTEST_GAME
        self.is_large = len(self.own) > LARGE_ARMY
        self._stations = {squad.id: self._station_of(squad) for squad in self.board.squads}

    def with_open_door(self, number: int) -> "Assessment":
        stations = [station.model_copy() for station in self.battle.stations]
        stations[number - 1].door = DoorState.OPEN
        return Assessment(self.battle.model_copy(update={"stations": stations}), self.weights, self.rng)

    def supposing(self, squad: Squad, ranks: Counter[int]) -> Board:
        """The board with a squad moved. It is good for lines of sight only."""
        board = copy(self.board)
        board.ranks = board.ranks | {squad.id: ranks}
        return board

    def ranks(self, squad: Squad) -> Iterable[int]:
        """One that is yet to be set down counts as at its entry, or wherever it could deep strike."""
        if squad.id in self.board.ranks:
            return self.board.ranks[squad.id]
        return landing_spots(self.battle) if squad.lead.deep_striking else [self.tunnels.entries[squad.side]]

    def inches(self, squad: Squad, rank: int) -> int:
        """By pipe, with nothing in the way."""
        return min(map(self.tunnels.distances(rank).__getitem__, self.ranks(squad)))

    def clear_run(self, squad: Squad) -> int:
        """The inches to a breakthrough by pipes that no enemy blocks."""
        entry = self.tunnels.entries[other(squad.side)]
        walls = self.board.walls(squad) - self.board.shut
        walls -= self.board.ranks.get(squad.id, {}).keys()  # it may walk away from an enemy beside it
        if squad.side != self.side:
            walls -= set(self.tunnels.doors)  # a garrison bars the pipe only until it locks its door
        goal = (rank for rank in self.tunnels.spread([entry], limit=AT_THE_ENTRY) if rank not in walls)
        inches = self.tunnels.spread(goal, walls)
        return min(inches.get(rank, FAR) for rank in self.ranks(squad))

    def stuck_behind(self, squad: Squad, goal: int) -> int:
        """How many friends are close behind it in the pipe, and so cannot go its way until it does."""
        if squad.id not in self.board.ranks or self.station_of(squad):
            return 0
        inches = self.tunnels.distances(goal)
        rear = max(self.ranks(squad), key=inches.__getitem__)
        return sum(
            inches[rear] <= self.inches(friend, goal) and self.inches(friend, rear) <= _CLOSE_BEHIND
            for friend in self.board.side(squad.side)
            if friend.id != squad.id and not friend.lead.falling_back and not self.station_of(friend)
        )

    def station_of(self, squad: Squad) -> Station | None:
        return self._stations.get(squad.id)

    def _station_of(self, squad: Squad) -> Station | None:
        sites = (self.tunnels.site_of.get(rank) for rank in self.ranks(squad))
        return self.battle.station_at(next((site for site in sites if site is not None), None))

    def can_lock(self, ranks: Mapping[int, int]) -> bool:
        """Whether a squad in these ranks is all in a room that still has its door."""
        site_of = self.tunnels.site_of
        station = self.battle.station_at(site_of.get(next(iter(ranks))))
        return bool(station and station.door is not DoorState.BROKEN and ranks.keys() <= site_of.keys())

    @cached_property
    def lines(self) -> dict[str, set[int]]:
        """The straight lines of pipe that each foe looks down."""
        return {foe.id: self.tunnels.lines_through(self.board.ranks[foe.id]) for foe in self.foes}

    @cached_property
    def stations_ahead(self) -> int:
        holders = [holder(self.battle, station) for station in self.battle.stations]
        return holders.count(self.side) - holders.count(other(self.side))

    @cached_property
    def _lateness(self) -> float:
        """From 0 to 1. A station takes two turns to win, so the score matters that long before the end."""
        return self.for_stations * min(1, max(0, self.battle.round - SHORTEST_GAME + 3) / 3)

    @property
    def must_gain(self) -> bool:
        """Whether the end is near, and it has no lead."""
        return self._lateness > 0 and self.stations_ahead <= 0

    @property
    def keeping_bonus(self) -> float:
        """What a station of its own is worth more, now that the result may hang on it."""
        at_risk = self.stations_ahead <= 2  # one that changes hands counts twice
        return self.weights.endgame * self._lateness * at_risk

    @property
    def taking_bonus(self) -> float:
        """The same for one of the enemy's."""
        return self.weights.endgame * self._lateness * self.must_gain

    @property
    def door_worth(self) -> float:
        """Of breaking the enemy's."""
        return STATION + self.taking_bonus

    @cached_property
    def wanted_rooms(self) -> list[int]:
        """A rank of each station that it does not hold."""
        stations = (s for s in self.battle.stations if holder(self.battle, s) != self.side)
        return [self.tunnels.rooms[station.site][0] for station in stations]

    def holds(self, squad: Squad) -> bool:
        station = self.station_of(squad)
        return bool(station and squad.lead.is_scoring and holder(self.battle, station) == squad.side)

    @cached_property
    def hurry(self) -> float:
        """Ground matters more, and models less, as the game runs out with no lead in stations."""
        pressed = self.for_stations and self.stations_ahead <= 0
        return 1 + self.weights.urgency * max(0, self.battle.round - 2) * pressed

    @cached_property
    def _prices(self) -> dict[str, tuple[float, float]]:
        """For each squad, what its models cost, and what it means to the game while any of them live."""
        prices = {}
        for squads, more in ((self.own, 0), (self.foes, self.weights.enemy_troops)):
            troops = [squad for squad in squads if squad.lead.is_scoring and not squad.lead.falling_back]
            needed = min(1.5, (len(self.battle.stations) + 0.5) / max(1, len(troops))) * self.for_stations
            brood = sum(squad.lead.needs_synapse for squad in squads)
            for squad in squads:
                points = sum(points_a_wound(u) * sum(f.wounds for f in u.figures) for u in squad.units)
                role = (self.weights.troops + more) * needed * (squad in troops) + self.stake(squad)
                role += self.weights.synapse * brood * gives_synapse(squad)
                prices[squad.id] = points * (_ROUTED if squad.lead.falling_back else 1), role
        return prices

    def worth(self, squad: Squad) -> float:
        return sum(self._prices[squad.id])

    def stake(self, squad: Squad) -> float:
        """What its place is worth to its side, if it is breaking through or holding a station."""
        if not squad.lead.is_scoring or squad.lead.falling_back:
            return 0
        if squad.id in self.battle.breaking_through:
            return GAME
        return self.weights.holding if self.for_stations and self.station_of(squad) else 0

    def loss(self, squad: Squad, wounds: float) -> float:
        """One survivor can hold a station, so the last wounds cost the most."""
        points, role = self._prices[squad.id]
        share = min(1, wounds / self.forces[squad.id].wounds)
        return points * share + role * share * (1 + share) / 2

    def loss_to_fire(self, squad: Squad, wounds: float) -> float:
        """With the chance that it then falls back."""
        force = self.forces[squad.id]
        if force.nerve and not squad.lead.falling_back:
            wounds += after_a_volley(force.nerve, force.wounds, wounds)
        return self.loss(squad, wounds)

    def volley(self, firers: Squad, target: Squad, seen: Sight, *, still: bool) -> ExpectedShooting:
        gap = sum(seen.gaps.values()) // len(seen.gaps)
        return volley(
            self.forces[firers.id], self.forces[target.id], gap, seen.screen is None, still, seen.cover
        )

    def charge_gain(
        self, chargers: Squad, target: Squad, *, rough: bool = False, ready: bool = False
    ) -> float:
        fight = self.fight(chargers, target, rough=rough, ready=ready)
        return self.loss(target, fight.caused) - self.loss(chargers, fight.taken)

    def fight(self, chargers: Squad, target: Squad, *, rough: bool, ready: bool) -> ExpectedCombat:
        rough = rough or chargers.always_in_terrain
        return brawl(self.forces[chargers.id], self.forces[target.id], rough, ready)

    def judged(self, points: float) -> float:
        """Give or take the error of judgement that this level makes."""
        return points + self.weights.whim * self.rng.uniform(-1, 1) if self.weights.whim else points
