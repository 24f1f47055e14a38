"""What a spot is worth to the fighter in hand, if its activation ends there."""

from math import dist, inf, prod
from typing import NamedTuple

from bot.systems.necromunda.attack.charges import daunting
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import HEAD
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.round_moments import ENEMY_ACTS
from bot.systems.necromunda.opponent.duels import PINNING, Duel, duel, topple_loss, worth
from bot.systems.necromunda.opponent.objectives import Objectives
from bot.systems.necromunda.opponent.weights import Weights
from bot.systems.necromunda.round import pets

_NEARLY = 0.5  # the share of the stake that comes of standing right beside the ground to hold
_AN_INCH = 0.04  # and the share that each inch further off takes away
_CLOSING = 0.004  # each inch to the nearest enemy, so that a fighter with nothing to do goes looking
_HUNTING = 0.015  # the same, where there is no ground to hold
_SIDESTEP = 0.4  # what is left of a threat that must first move to find a line of sight
_PATIENCE = 12  # by this round it minds danger half as much, so that no stand-off lasts
_PUSHED = 0.3  # the chance that a fighter in the open is hit before it acts again
_WATCHING = 1.5  # how much worse an enemy's fire is when it may also interrupt
_STRAYING = 0.3  # the share of its worth that a pet risks away from its owner
_VANTAGE = 0.1  # the share of its best shot that being on high ground adds
_FIRST_VANTAGE = 1.2  # the same, while no friend is up there
_LEANING = 1.5  # low cover this near a shooter's centre is fired over


class Rival(NamedTuple):
    fighter: Fighter
    prize: float
    ours: Duel
    theirs: Duel


class EnemyView(NamedTuple):
    """One enemy from one spot, by the terrain alone."""

    rival: Rival
    inches: float
    its_cover: Cover
    our_cover: Cover


class Outlook:
    def __init__(self, ground: Ground, objectives: Objectives, fighter: Fighter, weights: Weights) -> None:
        objectives = objectives.seen_by(fighter)
        self.ground, self.objectives, self.fighter, self.weights = ground, objectives, fighter, weights
        battle = self.battle = ground.battle
        self.worth, self.stake = worth(fighter), weights.zeal * objectives.stake(fighter)
        self.rivals = [
            Rival(enemy, objectives.prize(enemy), duel(fighter, enemy), duel(enemy, fighter, Status.ACTIVE))
            for enemy in battle.enemies(fighter)
        ]
        # The enemy's attention is shared among the whole crew.
        crew = sum(friend.steady for friend in battle.on_board(fighter.side))
        self._caution = weights.caution * 2 / (1 + max(1, crew)) / (1 + battle.round / _PATIENCE)
        waypoints = (spot for each in objectives.priorities for spot in each.waypoints(fighter))
        self._waypoints = [s for s in waypoints if objectives.distance(s) < fighter.card.stats.movement]
        self._nearly = _NEARLY * prod(each.chance_of_a_way_on() for each in objectives.priorities)
        self._closing = _CLOSING if self.stake else _HUNTING
        self._views: dict[Point, list[EnemyView]] = {}
        self._ways: dict[Point, float] = {}
        self._standing: dict[Point, float] = {}

    def on_the_way(self, spot: Point) -> None:
        """The shortest walk to the ground to hold leads here, so it is progress even if it is a detour."""
        self._ways[spot] = max(0, self._way_on(self.fighter.at) - dist(self.fighter.at, spot))

    def _way_on(self, spot: Point) -> float:
        return min(self._ways.get(spot, inf), self.objectives.way_on(spot, self._waypoints))

    def survey(self, spots: list[Point]) -> None:
        cover, radius = self.ground.field.cover_from, self.fighter.radius
        for spot in spots:
            self._views[spot] = [
                EnemyView(
                    rival,
                    rival.fighter.gap_to(spot, radius),
                    cover(spot, rival.fighter.at, _LEANING),
                    cover(rival.fighter.at, spot, _LEANING),
                )
                for rival in self.rivals
            ]

    def views(self, spot: Point) -> list[EnemyView]:
        if spot not in self._views:
            self.survey([spot])
        return self._views[spot]

    def standing(self, spot: Point) -> float:
        if spot not in self._standing:
            self._standing[spot] = (
                self.footing(spot)
                + self._next_round(spot)
                + self._vantage(spot)
                - self._danger(spot, prone=False)
            )
        return self._standing[spot]

    def _vantage(self, spot: Point) -> float:
        """High ground keeps its view as others move about, and so is good for more than one round's shot."""
        if not self.weights.drilled or self.ground.field.floor_at(spot) <= HEAD:
            return 0
        friends = (f for f in self.battle.on_board(self.fighter.side) if f.id != self.fighter.id)
        held = any(friend.steady and friend.floor > HEAD for friend in friends)
        return (_VANTAGE if held else _FIRST_VANTAGE) * self.best_shot(spot, moved=False)

    def lying(self, spot: Point) -> float:
        """It will spend an action on getting up, and so cannot charge."""
        return self.footing(spot) + self._next_round(spot) / 2 - self._danger(spot, prone=True) - PINNING

    def footing(self, spot: Point) -> float:
        """The ground to hold or the way to it, less the chance of a fall."""
        fighter, held = self.fighter, self.objectives.covers(spot)
        if held and not self.weights.drilled:
            return self.stake
        value = (
            self.stake
            if held or not self.stake
            else self.stake * (self._nearly - _AN_INCH * self._way_on(spot))
        )
        value -= sum(each.hazard(fighter, spot, self.stake) for each in self.objectives.priorities)
        if fighter.owner:
            far = self.battle.fighter(fighter.owner).gap_to(spot, fighter.radius) - pets.leash(
                self.battle, fighter
            )
            value -= (far > 0) * (_STRAYING * self.worth + _AN_INCH * far)
        if not (held and fighter.prone):
            value -= _PUSHED * topple_loss(self.ground, fighter, spot) * self.worth
        return value

    def best_shot(self, spot: Point, *, moved: bool) -> float:
        """At most: fighters may be in the way."""
        return max((self._shot(view, view.inches, moved) for view in self.views(spot)), default=0)

    def best_charge(self, spot: Point) -> float:
        return max((self._charge(view, spot) for view in self.views(spot)), default=0)

    def _shot(self, view: EnemyView, inches: float, moved: bool) -> float:
        if view.its_cover is Cover.BLOCKED or (view.its_cover and view.rival.fighter.prone):
            return 0
        return view.rival.prize * view.rival.ours.fire(inches, view.its_cover, moved=moved)

    def _charge(self, view: EnemyView, spot: Point) -> float:
        enemy, prize, ours, theirs = view.rival
        chance = self._charge_chance(self.fighter, view, spot)
        if not chance or enemy.status is Status.INJURED:
            return chance * prize
        if daunting(enemy):
            chance *= check_chance(self.fighter, "willpower")
        return chance * (prize * ours.charge - (1 - ours.charge) * self.worth * theirs.reaction)

    def _charge_chance(self, charger: Fighter, view: EnemyView, spot: Point) -> float:
        """A guess, with no route plotted."""
        movement = charger.card.stats.movement
        if view.inches > movement + 3:
            return 0
        dry = self.objectives.is_walk(spot, view.rival.fighter.at)
        floor_at = self.ground.field.floor_at
        climb = abs(floor_at(spot) - floor_at(view.rival.fighter.at))
        length = view.inches + bool(view.its_cover or view.our_cover) + climb
        return dry * sum(movement + d3 >= length for d3 in (1, 2, 3)) / 3

    def _next_round(self, spot: Point) -> float:
        """What it may do from here next round."""
        views, movement = self.views(spot), self.fighter.card.stats.movement
        closer = max((self._shot(view, max(0, view.inches - movement), True) for view in views), default=0)
        best = max((self.best_shot(spot, moved=False) + closer) / 2, self.best_charge(spot))
        return self.weights.foresight * best - self._closing * min((view.inches for view in views), default=0)

    def _danger(self, spot: Point, *, prone: bool) -> float:
        if not self._caution:
            return 0
        threats = (self._threat(view, spot, prone) for view in self.views(spot))
        return self._caution * self.worth * sum(threats)

    def _threat(self, view: EnemyView, spot: Point, prone: bool) -> float:
        enemy, _, ours, theirs = view.rival
        if not enemy.steady or enemy.burning or enemy.status is Status.ENGAGED:
            return 0
        if view.our_cover is Cover.BLOCKED or (prone and view.our_cover):
            fire = _SIDESTEP * theirs.fire(view.inches, Cover.FULL, moved=True)
        else:
            fire = theirs.fire(view.inches, view.our_cover)
            if enemy.ready and enemy.has(ENEMY_ACTS):
                fire *= _WATCHING
        chance = 0 if enemy.prone else self._charge_chance(enemy, view, spot)
        return max(fire, chance and chance * (theirs.charge - (1 - theirs.charge) * ours.reaction))
