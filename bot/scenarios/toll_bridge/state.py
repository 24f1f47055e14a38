"""What a river and a bridge keep, and Toll Bridge's own battle."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, model_validator

import data
from bot.engine import Model
from bot.scenarios.toll_bridge.maps import BridgeMap
from bot.scenarios.toll_bridge.sites import FIRST_PIVOT
from bot.systems.necromunda.model.battle import Battle, GameOptions
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.scenario import Scenario
from bot.systems.necromunda.scenario_files.reading import ScenarioFile, read_scenario

if TYPE_CHECKING:
    from bot.systems.necromunda.board.features import Feature


class Debris(Model):
    number: int
    at: Point
    sunk: bool = False

    @property
    def name(self) -> str:
        return f"debris {self.number}"

    @property
    def label(self) -> str:
        """On the picture."""
        return f"d{self.number}"


class BridgeOptions(GameOptions):
    round_three: bool = True  # its End phase can end the battle
    injured_hold: bool = True
    debris_checks: bool = False  # a new game's default is in its `Option`


class BridgeState(Model):
    quarter: Annotated[int, Field(ge=0, le=3)] = 0  # turns clockwise from the start
    turning: int = 0  # a pivot that is rolled and waits for its falls: 1 right, -1 left


class RiverState(Model):
    debris: list[Debris] = []
    rocking: list[str] = []  # who owes a capsize check


@cache
def toll_bridge() -> ScenarioFile:
    return read_scenario(data.read_bytes("necromunda/scenarios/toll-bridge.toml").decode())


@lru_cache(maxsize=32)
def _as_played(map: BridgeMap, round_three: bool, injured_hold: bool, debris_checks: bool) -> Scenario:
    bridge, river = (scenario := toll_bridge().on(map)).features
    deciding = {"decides_from": FIRST_PIVOT + (not round_three), "injured_hold": injured_hold}
    return scenario.having(
        features=(
            bridge.model_copy(update=deciding),
            river.model_copy(update={"debris_checks": debris_checks}),
        )
    )


class BridgeBattle(RiverState, BridgeState, Battle):
    """Saved as release 1.0 saved it: the features' states lie flat, and the scenario is left out."""

    scenario: Scenario = Field(default_factory=toll_bridge, exclude=True, repr=False)
    feature_states: list[Model] = Field(default_factory=list, exclude=True)
    map: BridgeMap
    terms: BridgeOptions = BridgeOptions()

    @model_validator(mode="after")
    def fit_to_map_and_options(self) -> Self:
        terms, self.feature_states = self.terms, []
        self.scenario = _as_played(self.map, terms.round_three, terms.injured_hold, terms.debris_checks)
        return self

    @property
    def features(self) -> "list[Feature]":
        return [kind(self, site, self) for kind, site in self.scenario.sites]
