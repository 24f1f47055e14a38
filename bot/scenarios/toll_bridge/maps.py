"""Toll Bridge's maps, which also furnish the river and the bridge."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import dist
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

import data
from bot.scenarios.toll_bridge.sites import DEBRIS_RADIUS, BridgeSite, RiverSite
from bot.systems.necromunda.board.levels import overlap, within
from bot.systems.necromunda.board.maps import Map
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.geometry import Point

Scatter: TypeAlias = Annotated[tuple[TerrainPiece, ...], Field(max_length=8)]
Flotsam: TypeAlias = Annotated[tuple[Point, ...], Field(max_length=12)]


class BridgeMap(Map):
    scatter: Scatter  # from the bridge's centre, as it starts
    debris: Flotsam

    @model_validator(mode="after")
    def _fits_the_river(self) -> Self:
        for fault in (*scatter_faults(self.bridge), *debris_faults(self.river)):
            raise ValueError(fault)
        north, south = self.river.shores
        for piece in self.terrain:
            if overlap(piece.bounds, self.river.water):
                raise ValueError(f"{piece.name} must lie on a bank, above {north:g} or below {south:g}")
        return self

    @property
    def bridge(self) -> BridgeSite:
        return BridgeSite(self.centre, scatter=self.scatter)

    @property
    def river(self) -> RiverSite:
        return RiverSite(self.centre[1], debris=self.debris, sweeps=((self.centre, self.bridge.sweep),))

    def north_half(self) -> tuple[str, float]:
        return "north bank", self.river.shores[0]

    def names(self) -> list[str]:
        return [*super().names(), *(piece.name for piece in self.scatter)]


def scatter_faults(bridge: BridgeSite) -> Iterator[str]:
    across, along = bridge.half_width, bridge.half_length
    for piece in bridge.scatter:
        if not piece.low or not within(piece.bounds, (-across, -along, across, along)):
            yield f"{piece.name} must be partial or full cover, and lie on the deck"


def debris_faults(river: RiverSite) -> Iterator[str]:
    for point in river.debris:
        if not river.floats(point):
            yield f"the debris at {point} must be in the river, clear of the bridge's sweep"
    if any(dist(*pair) < 2 * DEBRIS_RADIUS for pair in combinations(river.debris, 2)):
        yield "two pieces of debris overlap"


@cache
def shipped_maps() -> dict[str, BridgeMap]:
    found = {
        name: BridgeMap.model_validate(data.load(f"toll_bridge/maps/{name}"))
        for name in data.names("toll_bridge/maps")
    }
    return dict(sorted(found.items(), key=lambda entry: entry[1].length))
