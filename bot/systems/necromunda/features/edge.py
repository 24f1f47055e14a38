"""S-edge: an edge to leave by."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from bot.engine import YES_NO, Fact, Model, Order, Play, Side, Weight
from bot.engine.options import yes_or_no
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import earn, leave
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import Way, inside
from bot.systems.necromunda.board.maps import WIDTH, Box, Map
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.features.scoring import Scoring, ScoringSettings
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point, nearest_in
from bot.systems.necromunda.model.scenario import Few, Round, Scenario, Word
from bot.systems.necromunda.scenario_files.reach import spots_in
from bot.wording import counted

_DEPTH = 2  # inches of the board, along the edge, from which a fighter leaves
_NARROWEST = 4
Along = Annotated[float, Field(ge=0, le=60)]


class EdgeSettings(ScoringSettings):
    name: Word = "way out"
    edge: Way
    span: tuple[Along, Along] | None = None  # from the west or the north; all of the edge if left out
    from_round: Round = 1
    xp: Few = 1

    def _length(self, map: Map) -> int:
        return WIDTH if self.edge in ("north", "south") else map.length

    def box(self, map: Map) -> Box:
        start, end = self.span or (0, self._length(map))
        return {
            "north": (start, 0, end, _DEPTH),
            "south": (start, map.length - _DEPTH, end, map.length),
            "west": (0, start, _DEPTH, end),
            "east": (WIDTH - _DEPTH, start, WIDTH, end),
        }[self.edge]

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        yield from super().faults_alone(scenario, map)
        if self.span and not self.span[0] + _NARROWEST <= self.span[1] <= self._length(map):
            yield f'its span is [from, to], at least {_NARROWEST}" long, within 0 to {self._length(map)}'

    def faults(self, scenario: Scenario, map: Map, field: Battlefield) -> Iterator[str]:
        if not spots_in(self.box(map), field):
            yield "terrain or water leaves no room to stand by it"

    def goals(self, map: Map, field: Battlefield) -> Iterator[tuple[str, list[Point]]]:
        yield f"the {self.name}", spots_in(self.box(map), field)

    def most_points(self, rounds: int, crew: int) -> int:
        return self.points * crew * (rounds >= self.from_round)

    def explained(self, scenario: Scenario) -> tuple[str, str]:
        along = f', from {self.span[0]:g}" to {self.span[1]:g}" along it' if self.span else ""
        when = f"From round {self.from_round}, a" if self.from_round > 1 else "A"
        return f"The {self.name}", (
            f"It is the {self.edge} edge{along}. {when} fighter who is Active and not Broken, and ends "
            f'its activation centred within {_DEPTH}" of it, leaves the battle unharmed. '
            f"That {self.scores(self.xp)}"
        )


class EdgeState(Model):
    through: list[str] = []  # who has left by it


class GetThrough(Order):
    """Table mode."""

    kind: Literal["get_through"] = "get_through"
    fighter: str
    edge: str


class Edge(Scoring):
    site: EdgeSettings
    state: EdgeState
    settings_type, state_type, orders = EdgeSettings, EdgeState, (GetThrough,)
    looks = "bot.systems.necromunda.features.present:EdgeLooks"
    priorities = "bot.systems.necromunda.features.opponent:EdgePriorities"
    rule = "S-edge"

    @property
    def box(self) -> Box:
        return self.site.box(self.battle.map)

    @property
    def is_open(self) -> bool:
        return self.battle.round >= self.site.from_round

    def goal(self, fighter: Fighter) -> tuple[str, str] | None:
        return (f"to {self.site.name}", f"the {self.site.name}") if self.concerns(fighter) else None

    def aims(self, fighter: Fighter) -> list[tuple[str, Point]]:
        return [(f"the {self.site.name}", nearest_in(self.box, fighter.at, 0.9))] * self.concerns(fighter)

    def is_there(self, fighter: Fighter, spot: Point) -> bool:
        return inside(self.box, spot)

    def has_acted(self, ground: Ground, fighter: Fighter, play: Play) -> None:
        if self.is_open and self.is_free(fighter) and self.arrived(fighter):
            self._get_through(fighter, play)

    def table_offers(self, fighter: Fighter) -> Iterator[Order]:
        if self.is_open and self.is_free(fighter):
            yield GetThrough(fighter=fighter.id, edge=self.site.name)

    def carry_out(self, ground: Ground, order: Order, play: Play) -> bool:
        if not (isinstance(order, GetThrough) and order.edge == self.site.name and self.battle.on_table):
            return False
        fighter = self.battle.present(order.fighter)
        if order not in self.table_offers(fighter):
            raise Refusal(f"{fighter.name} cannot leave by the {self.site.name} now.", self.rule)
        self._get_through(fighter, play)
        return True

    def _get_through(self, fighter: Fighter, play: Play) -> None:
        site = self.site
        self.state.through.append(fighter.id)
        leave(fighter)
        text = f"{fighter.name} gets away by the {site.name}: {counted(site.points, 'point')}."
        play.tell(self.rule, text, side=fighter.side, weight=Weight.HEADLINE)
        if site.xp:
            earn(fighter, site.xp, "getting through", play)

    def follow_up(self, ground: Ground, play: Play) -> None:
        """One whom the referee puts back on the board has not got through."""
        self.state.through = [
            id for id in self.state.through if self.battle.fighter(id).status is Status.FLED
        ]

    def points(self, side: Side) -> int:
        return self.site.points * sum(self.battle.fighter(id).side == side for id in self.state.through)

    def facts(self) -> Iterator[Fact]:
        def correct(fighter: Fighter, typed: str) -> None:
            through = [id for id in self.state.through if id != fighter.id]
            self.state.through = through + [fighter.id] * yes_or_no(typed, "Whether it got through")

        for fighter in self.battle.fighters:
            if fighter.status is Status.FLED and self.concerns(fighter):
                value = "yes" if fighter.id in self.state.through else "no"
                name = f"left by the {self.site.name}"
                yield Fact(fighter.name, name, value, partial(correct, fighter), tuple(YES_NO))

    def broken_invariants(self) -> Iterator[str]:
        gone = {f.id for f in self.battle.fighters if not f.on_board and self.concerns(f)}
        if len(gone & set(self.state.through)) != len(self.state.through):
            yield f"someone is counted as through the {self.site.name} who cannot be"
