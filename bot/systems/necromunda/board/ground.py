"""The board of one battle: its map, with all of its scenario's features on it."""

from collections.abc import Hashable, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self

import shapely

from bot.engine import Play, Story
from bot.systems.necromunda.board.features import Feature, Foothold, Layout, Water
from bot.systems.necromunda.board.levels import BY_THE_EDGE
from bot.systems.necromunda.board.maps import WIDTH, Map
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates
from bot.systems.necromunda.round import ending


class Leap(NamedTuple):
    start: Point
    end: Point
    checked: bool  # takes an Initiative check


class Ledge(NamedTuple):
    railed: bool
    below: Point | None = None  # where a base would come down; None for a feature's, which is over water


@lru_cache(maxsize=16)
def lay_out(map: Map, layouts: tuple[Layout, ...]) -> Battlefield:
    water = shapely.union_all([shapely.box(*box) for layout in layouts for box in layout.water])
    dry = shapely.union_all([shapely.box(*box) for layout in layouts for box in layout.platforms])
    terrain = map.both_halves() + [piece for layout in layouts for piece in layout.terrain]
    return Battlefield((WIDTH, map.length), terrain, water.difference(dry))


class Ground:
    """It is made afresh for each order, and never saved."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.features: Sequence[Feature] = battle.features
        self._fields: dict[Hashable, Battlefield] = {}  # saves hashing the map for every question

    def supposing(self, fighters: list[Fighter]) -> Self:
        """The same ground with other fighters on it, for working out what a move would lead to."""
        twin = copy(self)
        twin.battle = self.battle.model_copy(update={"fighters": fighters})
        twin.features = twin.battle.features
        return twin

    def with_stand_in(self, stand_in: Fighter) -> Self:
        """Supposing that this altered copy took the place of its fighter."""
        return self.supposing([stand_in if each.id == stand_in.id else each for each in self.battle.fighters])

    def without(self, fighter: Fighter) -> Self:
        """Supposing that it were gone, so that it does not hide the spots that it might go to."""
        return self.supposing([each for each in self.battle.fighters if each is not fighter])

    @property
    def field(self) -> Battlefield:
        positions = tuple([feature.position() for feature in self.features])
        if positions not in self._fields:
            self._fields[positions] = lay_out(self.battle.map, tuple(f.layout() for f in self.features))
        return self._fields[positions]

    @property
    def water(self) -> Water:
        """Ask only where there is water."""
        return next(feature for feature in self.features if isinstance(feature, Water))

    def footholds(self) -> Sequence[Foothold]:
        return [foothold for feature in self.features for foothold in feature.footholds()]

    def the(self, place: str) -> str:
        """A named place in a sentence. Footholds are numbered, and so take no article."""
        return place if any(place == foothold.name for foothold in self.footholds()) else f"the {place}"

    def describe(self, fighter: Fighter, point: Point) -> str:
        """Where it is going, in words."""
        place = self.battle.place_at(point, fighter.radius)
        return (
            f"{'' if place == self.battle.place(fighter) else self.the(place)} {coordinates(point)}".strip()
        )

    def least_gap(self, first: Fighter, second: Fighter) -> float:
        """Table mode: how far apart their named places must put two fighters."""
        return max((feature.least_gap(first.place, second.place) for feature in self.features), default=0)

    def gap(self, first: Fighter, second: Fighter) -> float:
        """At a table, the least that their named places allow: the players measure the rest."""
        return self.least_gap(first, second) if self.battle.on_table else first.gap(second)

    def ledge(self, point: Point, radius: float) -> Ledge | None:
        """The edge, a feature's or a floor's, that a base here is within half an inch of."""
        if any(feature.ledge_at(point, radius) for feature in self.features):
            return Ledge(railed=True)
        edge = self.field.levels.drop_near(point, radius + BY_THE_EDGE + TOLERANCE / 2)
        return edge and Ledge(edge.railed, edge.beyond(point, radius))

    def ledge_at(self, point: Point, radius: float) -> bool:
        return self.ledge(point, radius) is not None

    def by_ledge(self, fighter: Fighter) -> bool | None:
        """Whether it is within half an inch of an edge. None if only the players can tell."""
        if not self.battle.on_table:
            return self.ledge_at(fighter.at, fighter.radius)
        return None if any(fighter.place in feature.ledges for feature in self.features) else False

    def leap(self, fighter: Fighter, leap: Leap, play: Play) -> bool:
        """Whether it got across."""
        return self.water.leap(
            self, fighter, self.battle.place_at(leap.end, fighter.radius), leap.checked, play
        )

    def plunge(self, fighter: Fighter, play: Play, by: Fighter | None = None) -> None:
        """It has gone over an edge, or into the water."""
        self.water.plunge(self, fighter, play, by)

    def went_prone(self, fighter: Fighter, play: Play, by: Fighter | None) -> None:
        for feature in self.features:
            feature.went_prone(self, fighter, play, by)

    def activation_ends(self, play: Play) -> None:
        for feature in self.features:
            for fighter in self.battle.fighters:
                feature.activation_ends(self, fighter, play)

    def cut_off(self, fighter: Fighter) -> bool:
        """Whether it has no way to leave the battle."""
        return any(feature.cuts_off(fighter) for feature in self.features)

    def stays(self, fighter: Fighter, play: Play) -> None:
        """Say why a fighter who is cut off does not leave."""
        rule, text = next(filter(None, (feature.cuts_off(fighter) for feature in self.features)))
        story = Story.act(fighter.name, "is cut off", together="are cut off")
        play.tell(rule, text, side=fighter.side, story=story)

    def end_phase_begins(self, play: Play) -> None:
        self.activation_ends(play)  # at a table, one may have been left open
        for feature in self.features:
            feature.end_phase(self, play)

    def resume(self, play: Play) -> None:
        """A "scenario" stage that a feature pushed has come to the top."""
        for feature in self.features:
            feature.resume(self, play)

    def verdict(self, play: Play) -> None:
        """The End phase is over: end the battle if it is decided."""
        ending.verdict(self.battle, play)

    def gang_withdrew(self, play: Play) -> None:
        """A gang that withdrew has nobody left but the Seriously Injured."""
        ending.withdrawal(self.battle, play)
