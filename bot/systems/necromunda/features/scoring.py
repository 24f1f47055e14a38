"""What the features that score points have in common."""

from collections.abc import Iterator
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from bot.engine import Order, Play, Side, Weight
from bot.systems.necromunda.board.features import Feature
from bot.systems.necromunda.board.maps import Map
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.suggestions import distinct
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Move
from bot.systems.necromunda.model.scenario import FeatureSettings, Role, Scenario, Word
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.costs import may
from bot.wording import counted

_OFFERED = 2  # of the spots that a fighter could make for
_SEARCH = 3  # inches round such a spot, for room to stand


class ScoringSettings(FeatureSettings):
    name: Word
    points: Annotated[int, Field(ge=1, le=5, strict=True)] = 1
    who: Literal["both", "attacker", "defender", "north", "south"] = "both"  # may score by it

    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        if self.who in ("attacker", "defender") and not scenario.attacker:
            yield f"it is for the {self.who}, and there is no [{self.who}]"
        if scenario.ending.rounds and not self.most_points(scenario.ending.rounds, 1):
            yield "from_round is after the last round"

    def is_for(self, came_from: str, role: Role | None) -> bool:
        return self.who in ("both", came_from, role)

    def scores(self, xp: int = 0) -> str:
        """The end of a sentence about whoever earns it."""
        earns = f", and the fighter earns {xp} XP" if xp else ""
        gang = f"the {self.who}" if self.who in ("attacker", "defender") else f"the gang from the {self.who}"
        only = "" if self.who == "both" else f" Only {gang} can."
        return f"scores {counted(self.points, 'point')}{earns}.{only}"


class Scoring(Feature):
    site: ScoringSettings

    def set_up(self, play: Play) -> None:
        heading, rules = self.site.explained(self.battle.scenario)
        play.tell(self.rule, f"{heading}: {rules}", weight=Weight.DETAIL)

    def is_for(self, side: Side) -> bool:
        return self.site.is_for("south" if side == self.battle.southern else "north", self.battle.role(side))

    def concerns(self, fighter: Fighter) -> bool:
        """Pets score nothing."""
        return not fighter.owner and self.is_for(fighter.side)

    def is_free(self, fighter: Fighter) -> bool:
        """Whether it is in a state to pick something up, or to leave."""
        active = fighter.status is Status.ACTIVE and not fighter.broken and not fighter.burning
        return active and self.concerns(fighter)

    def aims(self, fighter: Fighter) -> list[tuple[str, Point]]:
        """On the board: where it could make for, nearest first, each with its name in a sentence."""
        raise NotImplementedError

    def why(self, name: str) -> str:
        """The intent on a move towards one of its aims."""
        return f"aim:{name}"

    def moves(self, walker: Walker, acting: Acting, taken: list[Point]) -> Iterator[Order]:
        if may(acting, walker.fighter, "move") and not self.arrived(walker.fighter):
            aims = self.aims(walker.fighter)[:_OFFERED]
            found = ((self.why(name), self._towards(walker, spot, walker.movement)) for name, spot in aims)
            yield from (Move(to=route.end, why=why) for why, route in distinct(found, taken))

    def head_for(self, walker: Walker, budget: float) -> Route:
        aims = [] if self.arrived(walker.fighter) else self.aims(walker.fighter)
        return self._towards(walker, aims[0][1], budget) if aims else Route((walker.start,), 0)

    def is_there(self, fighter: Fighter, spot: Point) -> bool:
        """Whether it would have reached an aim on this spot."""
        raise NotImplementedError

    def arrived(self, fighter: Fighter) -> bool:
        return self.is_there(fighter, fighter.at)

    def _towards(self, walker: Walker, aim: Point, budget: float) -> Route:
        for spot in walker.free_spots(aim):
            if dist(spot, aim) > _SEARCH:
                break
            if self.is_there(walker.fighter, spot):
                return walker.approach(spot, budget)
        return walker.approach(aim, budget)
