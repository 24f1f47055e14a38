"""A river and a bridge, as a scenario's file gives them."""

from collections.abc import Iterator
from math import dist
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from bot.engine.names import fold, tidy
from bot.scenarios.toll_bridge import sites
from bot.scenarios.toll_bridge.maps import BridgeMap, Flotsam, Scatter, debris_faults, scatter_faults
from bot.scenarios.toll_bridge.sites import BridgeSite, RiverSite
from bot.systems.necromunda.board.levels import overlap
from bot.systems.necromunda.board.maps import WIDTH, Map
from bot.systems.necromunda.model.scenario import FeatureSettings, Round, Scenario, Word, as_written
from bot.systems.necromunda.scenario_files.reach import MOVEMENT
from bot.wording import counted

_MOST_RIVERS = 2
_MIDDLE_GROUND = "middle ground"  # between two rivers
_LEAST_BANK = 4  # inches
_LEAST_GAP = 2  # between a turned bridge and each bank


class RiverSettings(FeatureSettings):
    answers = 2
    name: Word = "river"
    y: Annotated[float, Field(gt=0, le=60)] = 0  # of its middle; the board's, if left out
    width: Annotated[float, Field(ge=3, le=sites.RIVER_WIDTH)] = sites.RIVER_WIDTH
    debris: Flotsam | None = None  # the map's, if left out
    debris_checks: StrictBool = True

    def on(self, map: Map, scenario: Scenario) -> Self:
        y, debris = self.y or map.centre[1], self.debris
        if (
            debris is None
            and isinstance(map, BridgeMap)
            and (y, self.width) == (map.centre[1], sites.RIVER_WIDTH)
        ):
            debris = map.debris
        return self.model_copy(update={"y": y, "debris": debris or ()})

    @property
    def order(self) -> tuple[int, float]:
        return self.answers, self.y

    def site(self, scenario: Scenario) -> RiverSite:
        rivers, (north, south) = _rivers(scenario), scenario.halves
        above, is_last = [each for each in rivers if each.y < self.y], self.y >= rivers[-1].y
        bridges = (each.site(scenario) for each in _bridges(scenario) if each.crosses(scenario) == self)
        return RiverSite(
            self.y,
            self.name,
            self.width / 2,
            (_MIDDLE_GROUND if above else north, south if is_last else _MIDDLE_GROUND),
            self.debris or (),
            1 + sum(len(each.debris or ()) for each in above),
            self.debris_checks,
            tuple((each.centre, each.sweep) for each in bridges),
            is_last,
        )

    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        rivers, site = _rivers(scenario), self.site(scenario)
        north, south = site.shores
        if len(rivers) > _MOST_RIVERS:
            yield f"a scenario has {_MOST_RIVERS} rivers at most"
        if north < _LEAST_BANK or south > map.length - _LEAST_BANK:
            yield f'it must leave {_LEAST_BANK}" of dry ground to its north and to its south'
        for each in rivers:
            if each != self and abs(each.y - self.y) < (each.width + self.width) / 2 + _LEAST_BANK:
                yield f'it must lie {_LEAST_BANK}" clear of the {each.name}. Move one with `y`'
            if each.debris_checks != self.debris_checks:
                yield "both rivers must have the same debris_checks"
        for name in (name for each in scenario.features for name in each.names()):
            if sites.is_debris(fold(name)) or fold(name) in (_MIDDLE_GROUND, "water"):
                yield f"“{name}” is the name of one of a river's places, so give it another"
        for piece in map.both_halves():
            if overlap(piece.bounds, site.water):
                yield f"the map's {piece.name} lies in it"
        for zone in scenario.zones(map.length):
            if overlap(zone, site.water):
                yield f"it runs through the deployment zone {as_written(zone)}"
        yield from debris_faults(site)

    def bars_the_way(self) -> bool:
        """Debris can be rowed across, and a narrow river leapt."""
        return not self.debris and self.width >= MOVEMENT

    def explained(self, scenario: Scenario) -> tuple[str, str]:
        north, south = self.site(scenario).shores
        text = (
            f'It crosses the board from {north:g}" to {south:g}" from the north edge. Whoever goes in is Out '
            "of Action (TB-9). Leaping a gap wider than a base takes an Initiative check (TB-10)."
        )
        if self.debris:
            free = "" if self.debris_checks else " Leaps to and from it take no check."
            text += f" It has {counted(len(self.debris), 'piece')} of debris (TB-11 to TB-13).{free}"
        return f"The {self.name}", text


def _a_face(written: Any) -> Any:
    if written != "never" and (type(written) is not int or not 1 <= written <= 6):
        raise ValueError('give a number from 1 to 6, as in 4 for 4+, or "never"')
    return written


class BridgeSettings(FeatureSettings):
    answers = 1
    name: Word = "bridge"
    river: Word | None = None  # which it crosses, if there are two
    x: Annotated[float, Field(ge=0, le=WIDTH)] = WIDTH / 2
    width: Annotated[float, Field(ge=3, le=sites.DECK_WIDTH)] = sites.DECK_WIDTH
    scatter: Scatter | None = None  # the map's, if left out
    pivots_on: Annotated[int | Literal["never"], BeforeValidator(_a_face)] = sites.PIVOTS_ON
    from_round: Round = sites.FIRST_PIVOT
    decides_from: Round | None = None  # the first round in which holding it alone wins
    injured_hold: StrictBool = True

    @model_validator(mode="after")
    def _has_tidy_names(self) -> Self:
        if any(piece.name != tidy(piece.name) for piece in self.scatter or ()):
            raise ValueError("give each piece of scatter a name on one line, without stray spaces")
        return self

    def crosses(self, scenario: Scenario) -> RiverSettings | None:
        named = [each for each in _rivers(scenario) if fold(each.name) == fold(self.river or each.name)]
        return named[0] if len(named) == 1 else None

    def on(self, map: Map, scenario: Scenario) -> Self:
        scatter, river = self.scatter, self.crosses(scenario)
        is_usual = river and (river.width, self.width) == (sites.RIVER_WIDTH, sites.DECK_WIDTH)
        if scatter is None and isinstance(map, BridgeMap) and is_usual:
            scatter = map.scatter
        return self.model_copy(update={"scatter": scatter or ()})

    def site(self, scenario: Scenario) -> BridgeSite:
        if not (river := self.crosses(scenario)):
            raise ValueError("a bridge has no river to cross")
        return BridgeSite(
            (self.x, river.y),
            self.name,
            self.width / 2,
            river.width / 2,
            self.scatter or (),
            sites.NEVER if self.pivots_on == "never" else self.pivots_on,
            self.from_round,
            self.decides_from,
            self.injured_hold,
        )

    def names(self) -> tuple[str, ...]:
        return self.name, *BridgeSite((0, 0), self.name).places

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        if not (river := self.crosses(scenario)):
            known = " or ".join(f'river = "{each.name}"' for each in _rivers(scenario))
            yield f"say which river it crosses: {known}" if known else "it needs a river to cross"
            return
        site, pivots = self.site(scenario), self.pivots_on != "never"
        reach = site.half_length if pivots else site.half_width
        if pivots and river.width < (least := self.width + 2 * _LEAST_GAP):
            yield f'to pivot, a bridge {self.width:g}" wide needs a river at least {least:g}" wide'
        if not reach <= self.x <= WIDTH - reach:
            yield f"x must be from {reach:g} to {WIDTH - reach:g}, to keep it on the board"
        for each in _bridges(scenario):
            if each != self and each.crosses(scenario) == river:
                apart = site.sweep + (twin := each.site(scenario)).sweep
                if dist(site.centre, twin.centre) < apart:
                    yield f'it must lie at least {apart:.1f}" from the {each.name}, centre to centre'
        if self.decides_from and self.decides_from > (scenario.ending.rounds or self.decides_from):
            yield "decides_from is after the last round"
        yield from scatter_faults(site)

    def way_to_win(self, round: int) -> str | None:
        when = (
            "a round"
            if (self.decides_from or 0) <= max(1, round)
            else f"round {self.decides_from} or a later one"
        )
        return f"be the only gang on the {self.name} when {when} ends" if self.decides_from else None

    def explained(self, scenario: Scenario) -> tuple[str, str]:
        river = self.crosses(scenario)
        text = f'It is {self.width:g}" wide and crosses the {river and river.name}, '
        text += f'{self.x:g}" from the west edge.'
        if self.pivots_on != "never":
            text += (
                f" From the End phase of round {self.from_round} it pivots on {self.pivots_on}+, "
                "right on an odd roll and left on an even one (TB-5). "
                'Those within 1" of an end may then fall (TB-6, TB-7).'
            )
        hurt = " The Seriously Injured do not hold it." * (not self.injured_hold)
        return f"The {self.name}", text + hurt


def _rivers(scenario: Scenario) -> list[RiverSettings]:
    return [each for each in scenario.features if isinstance(each, RiverSettings)]


def _bridges(scenario: Scenario) -> list[BridgeSettings]:
    return [each for each in scenario.features if isinstance(each, BridgeSettings)]
