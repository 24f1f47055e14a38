"""Toll Bridge's functions of release 1.0 whose work is now the general skirmish's, or a feature's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import shapely

from bot.engine import Mode, Option, Order, Play, Setup
from bot.scenarios.toll_bridge import RULES, bridge, orders, river, sites
from bot.scenarios.toll_bridge import crossings as offers
from bot.scenarios.toll_bridge.maps import BridgeMap
from bot.scenarios.toll_bridge.nearby import bridges, rivers
from bot.scenarios.toll_bridge.state import BridgeBattle, BridgeOptions, Debris
from bot.systems.necromunda.board import maps, movement
from bot.systems.necromunda.board.features import Foothold
from bot.systems.necromunda.board.ground import Ground, lay_out
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.terrain import Battlefield, Cover, TerrainPiece
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.skirmish import board, deployment
from bot.systems.necromunda.skirmish import options as general_options
from bot.systems.necromunda.skirmish import orders as general_orders

T = TypeVar("T")

NO_MANS_LAND = RULES.file.deployment.gap
LARGEST_CREW = RULES.file.largest_crew
ORDERS = (*general_orders.ORDERS, *orders.ORDERS)


class AbstractGround(Ground):
    """A subclass sets `battle` itself and answers each question, so it has no features to ask."""

    features = ()
    water_rule = stone_rule = ""

    def __init__(self) -> None:
        pass

    def footholds(self) -> Sequence[Foothold]:
        return self.stones()

    def stones(self) -> Sequence[Foothold]:
        return ()

    @property
    def stones_are_checked(self) -> bool:
        return False

    @cached_property
    def water(self) -> Any:
        return SimpleNamespace(
            rule=self.water_rule,
            leap_rule=self.stone_rule,
            footholds_are_checked=lambda: self.stones_are_checked,
        )


stones_are_checked = property(lambda ground: ground.water.footholds_are_checked())
stone_rule = property(lambda ground: ground.water.leap_rule)
water_rule = property(lambda ground: ground.water.rule)


def battlefield(map: BridgeMap, quarter: int) -> Battlefield:
    return lay_out(map, (bridge.deck_layout(map.bridge, quarter), river.River.first_layout(map.river)))


def read_map(text: str) -> BridgeMap:
    return maps.read_map(text, BridgeMap)


def options() -> Sequence[Option]:
    return RULES.options(Mode.BOARD)


def chosen_map(chosen: Mapping[str, str], own: BridgeMap | None = None) -> maps.Map:
    return general_options.chosen_map(RULES.maps(), chosen, own)


def terms(chosen: Mapping[str, str]) -> BridgeOptions:
    return BridgeOptions.model_validate(general_options.kept(chosen))


def muster(setup: Setup, play: Play) -> BridgeBattle:
    battle = RULES.empty_battle(setup)
    deployment.muster(battle, play)
    return battle


def crossings(ground: Ground, acting: Acting) -> Iterator[Order]:
    return iter(board.feature_offers(ground, acting))


def make_room(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    movement.make_room(ground, play, "TB-2")


def capsize_checks(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    for fighter in battle.fighters:
        rivers(battle)[0].activation_ends(ground, fighter, play)


def the(place: str) -> str:
    return place if sites.is_debris(place) else f"the {place}"


# The one bridge and the one river, whose rules then took the battle

_USUAL = sites.BridgeSite((0, 0))
HALF_RIVER, HALF_DECK, SWEEP = 6, (3, 6), _USUAL.sweep
TURNS, PIVOT_CHANCE = {5: 1, 6: -1}, _USUAL.pivot_chance
BANKS, RIVER, ENDS, MIDDLE, DECK = RULES.file.halves, "river", _USUAL.ends, _USUAL.middle, _USUAL.places
is_debris = sites.is_debris


def _bridge(battle: BridgeBattle) -> bridge.Bridge:
    return bridges(battle)[0]


def roll_for_bridge(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    bridge.roll_for_bridge(ground, _bridge(battle), play)


def lurch(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    bridge.lurch(ground, _bridge(battle), play)


def fall_ashore(ground: Ground, battle: BridgeBattle, fighter: Fighter, play: Play) -> None:
    bridge.fall_ashore(ground, _bridge(battle), fighter, play)


def swing(battle: BridgeBattle, quarters: int) -> None:
    bridge.swing(_bridge(battle), quarters)


def lies(battle: BridgeBattle) -> str:
    return bridge.lies(_bridge(battle))


def first_deciding_round(battle: BridgeBattle) -> int | None:
    return _bridge(battle).site.first_deciding_round


def to_the_middle(walker: Walker, battle: BridgeBattle, budget: float) -> Route:
    return offers.to_the_middle(walker, _bridge(battle), budget)


def drift(walker: Walker, battle: BridgeBattle, goal: Point) -> Point:
    return offers.drift(walker, rivers(battle)[0], goal)


def ends(connected: bool) -> tuple[str, str]:
    return (ENDS[0], ENDS[2]) if connected else (ENDS[3], ENDS[1])


def turned(place: str, quarters: int) -> str:
    return _USUAL.turned_place(place, quarters)


def bank_beside(end: str) -> str:
    return BANKS[end == ENDS[2]]


def least_gap(first: str, second: str, connected: bool) -> float:
    first_gang, second_gang, *_ = RULES.starters().values()
    battle = RULES.empty_battle(Setup(Mode.TABLE, (first_gang, second_gang), {"map": general_options.ANY}))
    battle.quarter = int(not connected)
    return max(feature.least_gap(first, second) for feature in battle.features)


connected = property(lambda battle: _bridge(battle).connected)
shores = property(lambda map: map.river.shores)


def afloat(self: BridgeBattle) -> list[Debris]:
    return rivers(self)[0].afloat()


def debris_under(self: BridgeBattle, fighter: Fighter) -> Debris | None:
    return river.debris_under(self, fighter)


def rider(self: BridgeBattle, piece: Debris) -> Fighter | None:
    return rivers(self)[0].rider(piece)


def from_centre(self: BridgeBattle, point: Point) -> Point:
    return _bridge(self).from_centre(point)


def over_deck(self: BridgeBattle, point: Point) -> bool:
    return _bridge(self).over_deck(point)


def on_bridge(self: BridgeBattle, fighter: Fighter) -> bool:
    return _bridge(self).carries(fighter)


def cut_off(self: BridgeBattle, fighter: Fighter) -> bool:
    return bool(_bridge(self).cuts_off(fighter))


def at_an_end(self: BridgeBattle, fighter: Fighter) -> bool:
    return _bridge(self).has_at_an_end(fighter)


def holders(self: BridgeBattle, side: int) -> list[Fighter]:
    return _bridge(self).holders(side)


def floats(self: BridgeMap, point: Point) -> bool:
    return self.river.floats(point)


def bank(self: BridgeMap, south: bool) -> maps.Box:
    return self.river.bank(south, self.length)


def deck(self: BridgeMap, quarter: int) -> maps.Box:
    return self.bridge.deck(quarter)


def deck_pieces(self: BridgeMap, quarter: int) -> list[TerrainPiece]:
    return self.bridge.deck_pieces(quarter)


def turned_point(self: BridgeMap, point: Point, quarters: int) -> Point:
    return self.bridge.turned(point, quarters)


class Outline(Generic[T]):
    """The rectangle of `thing`, grown by a margin with round corners."""

    def __init__(self, thing: T, bounds: maps.Box, margin: float = 0) -> None:
        self.thing, box = thing, shapely.box(*bounds)
        self.shape = box.buffer(margin, quad_segs=4) if margin else box
        self.bounds = self.shape.bounds


def along(outlines: Iterable[Outline[T]], start: Point, end: Point, leeway: float = 0) -> list[Outline[T]]:
    line = shapely.LineString([start, end])
    return [outline for outline in outlines if outline.shape.distance(line) <= leeway]


def met(outlines: Iterable[Outline[T]], start: Point, end: Point) -> Iterator[Outline[T]]:
    line = shapely.LineString([start, end])
    return (outline for outline in outlines if outline.shape.intersects(line))


def screening_a_base(
    self: Battlefield, eye: Point, spots: Sequence[Point], radius: float, near: float
) -> list[Cover]:
    return self.screening([(eye, spot) for spot in spots], near)
