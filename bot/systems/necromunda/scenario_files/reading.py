"""From a file's text to a scenario, or to a refusal with the place and the cause."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from bot.decoding import TooBig, read_toml
from bot.engine.names import fold
from bot.registry import MOST_SCENARIO_BYTES, NAMED_MAPS, part
from bot.systems.necromunda.board.maps import OPEN_GROUND, Map
from bot.systems.necromunda.model.scenario import Scenario
from bot.systems.necromunda.scenario_files.checks import Unplayable
from bot.validation import place_and_cause


class ScenarioFile(Scenario):
    """With the boards that it may be played on. A battle carries only the one that it is."""

    map: Map | None = None
    maps: Annotated[tuple[str, ...], Field(max_length=10)] = ()  # of those that come with the bot

    @field_validator("maps")
    @classmethod
    def _come_with_the_bot(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        if ids and not set(ids) <= (known := part(NAMED_MAPS)()).keys():
            raise ValueError(f"the maps that come with the bot are: {', '.join(known)}")
        return ids

    @model_validator(mode="after")
    def _has_one_kind_of_map(self) -> Self:
        if self.map and self.maps:
            raise ValueError("give either a [map] of your own or a list of maps, not both")
        return self

    def boards(self) -> Mapping[str, Map]:
        """By id."""
        if self.maps:
            return {id: part(NAMED_MAPS)()[id] for id in self.maps}
        map = self.map or OPEN_GROUND
        named = slug(map.name)
        return {"own" if named in ("", "any") else named: map}


def slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(name)))


def read_scenario(text: str) -> ScenarioFile:
    """Each setting is checked by itself. `check_on` does the rest, which is slower."""
    if len(text) > MOST_SCENARIO_BYTES:
        raise TooBig(MOST_SCENARIO_BYTES)
    written = read_toml(text, "scenario")
    try:
        return ScenarioFile.model_validate(written)
    except ValidationError as error:
        raise Unplayable(*place_and_cause(error, written)) from None
