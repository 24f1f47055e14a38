"""S-zone: ground to hold."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from bot.engine import SIDES, Fact, Model, Play, Side, Weight, other
from bot.engine.options import whole_number
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import inside, overlap, within
from bot.systems.necromunda.board.maps import WIDTH, Box, Map
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.features.scoring import Scoring, ScoringSettings
from bot.systems.necromunda.model.fighter import ABLE, Fighter
from bot.systems.necromunda.model.geometry import Point, coordinates, nearest_in
from bot.systems.necromunda.model.scenario import Round, Scenario, Word
from bot.systems.necromunda.scenario_files.reach import spots_in
from bot.wording import counted

Length = Annotated[float, Field(ge=2, le=WIDTH)]
_MOST_POINTS = 9999


class ZoneSettings(ScoringSettings):
    name: Word = "zone"
    at: Point  # its centre
    size: tuple[Length, Length] = (6, 6)
    from_round: Round = 1

    @property
    def box(self) -> Box:
        (x, y), (width, depth) = self.at, self.size
        return x - width / 2, y - depth / 2, x + width / 2, y + depth / 2

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        yield from super().faults_alone(scenario, map)
        if not within(self.box, (0, 0, WIDTH, map.length)):
            yield f'it must lie on the {WIDTH}" by {map.length}" board'
        for each in scenario.features:
            if isinstance(each, ZoneSettings) and each != self and overlap(each.box, self.box):
                yield f"it overlaps the {each.name}"

    def faults(self, scenario: Scenario, map: Map, field: Battlefield) -> Iterator[str]:
        if any(overlap(water, self.box) for water in scenario.waters):
            yield "it must lie on dry ground, clear of the water"
        if not spots_in(self.box, field):
            yield "terrain leaves no room to stand in it"

    def goals(self, map: Map, field: Battlefield) -> Iterator[tuple[str, list[Point]]]:
        yield f"the {self.name}", spots_in(self.box, field)

    def most_points(self, rounds: int, crew: int) -> int:
        return self.points * max(0, rounds - self.from_round + 1)

    def explained(self, scenario: Scenario) -> tuple[str, str]:
        return f"The {self.name}", (
            f'It is {self.size[0]:g}" by {self.size[1]:g}", centred on {coordinates(self.at)}. '
            "Pets, the Broken and the Seriously Injured do not count in it. "
            f"When round {self.from_round} or a later one ends, "
            f"the gang with more fighters there {self.scores()}"
        )


class ZoneState(Model):
    scored: Annotated[
        list[Annotated[int, Field(ge=0, le=_MOST_POINTS)]], Field(min_length=2, max_length=2)
    ] = [0, 0]


class Zone(Scoring):
    site: ZoneSettings
    state: ZoneState
    settings_type, state_type = ZoneSettings, ZoneState
    looks = "bot.systems.necromunda.features.present:ZoneLooks"
    priorities = "bot.systems.necromunda.features.opponent:ZonePriorities"
    rule = "S-zone"

    def goal(self, fighter: Fighter) -> tuple[str, str]:
        return f"to {self.site.name}", f"the {self.site.name}"

    def covers(self, point: Point) -> bool:
        return inside(self.site.box, point)

    def places(self) -> Sequence[str]:
        return (self.site.name,)

    def place_at(self, point: Point, radius: float) -> str | None:
        return self.site.name if self.covers(point) else None

    @classmethod
    def latitudes(cls, site: ZoneSettings) -> dict[str, float]:
        return {site.name: site.at[1]}

    def aims(self, fighter: Fighter) -> list[tuple[str, Point]]:
        return [(f"the {self.site.name}", nearest_in(self.site.box, fighter.at, 1))]

    def is_there(self, fighter: Fighter, spot: Point) -> bool:
        return self.covers(spot)

    def holders(self, side: Side) -> list[Fighter]:
        counting = (f for f in self.battle.crew(side) if f.status in ABLE and not f.broken and not f.owner)
        if self.battle.on_table:
            return [fighter for fighter in counting if fighter.place == self.site.name]
        return [fighter for fighter in counting if self.covers(fighter.at)]

    def holder(self) -> Side | None:
        first, second = (len(self.holders(side)) for side in SIDES)
        return None if first == second else int(second > first)

    def round_ends(self, ground: Ground, play: Play) -> None:
        battle, site, side = self.battle, self.site, self.holder()
        if battle.round < site.from_round:
            return
        if side is None or not self.is_for(side):
            play.tell(self.rule, f"Nobody scores for the {site.name}.")
            return
        self.state.scored[side] = min(_MOST_POINTS, self.state.scored[side] + site.points)
        count = f"{len(self.holders(side))} against {len(self.holders(other(side)))}"
        text = f"{battle.name(side)} hold the {site.name}, {count}: {counted(site.points, 'point')}."
        play.tell(self.rule, text, side=side, weight=Weight.HEADLINE)

    def points(self, side: Side) -> int:
        return self.state.scored[side]

    def facts(self) -> Iterator[Fact]:
        def correct(side: Side, typed: str) -> None:
            self.state.scored[side] = whole_number(typed, "The points", 0, 99)

        for side in SIDES:
            name, value = f"points for {'AB'[side]}", str(self.points(side))
            yield Fact(self.site.name.capitalize(), name, value, partial(correct, side))
