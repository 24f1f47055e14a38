"""TB-1, TB-2 and TB-10 on the shipped maps. The first tests use plain geometry, not the bot's paths."""

from itertools import combinations
from math import dist

import networkx
import pytest
import shapely

from bot.engine import Mode, game
from bot.scenarios.toll_bridge import RULES
from bot.scenarios.toll_bridge.maps import shipped_maps
from bot.scenarios.toll_bridge.state import Debris
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Daring, Walker
from bot.systems.necromunda.model.fighter import BASE, BIG_BASE, Status
from bot.systems.necromunda.model.orders import Activate, Move
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.skirmish.orders import Arrange
from tests.scenarios.toll_bridge.arena import OUT_COLD, Arena, at, card, scripted

pytestmark = pytest.mark.parametrize("map", shipped_maps().values(), ids=shipped_maps())


def gaps(map, widest):
    """The banks, the turned bridge and the debris, joined where the gap is no wider than this."""
    middle = map.length / 2
    ground = {
        "north": shapely.box(0, 0, 36, middle - 6),
        "south": shapely.box(0, middle + 6, 36, map.length),
        "bridge": shapely.box(12, middle - 3, 24, middle + 3),
    } | {spot: shapely.Point(spot).buffer(0.8, quad_segs=64) for spot in map.debris}
    graph = networkx.empty_graph(ground)
    graph.add_edges_from(
        (a, b) for a, b in combinations(ground, 2) if ground[a].distance(ground[b]) <= widest
    )
    return graph


def on(map, fighter):
    """With the bridge turned, and the options of a new game."""
    defaults = game.full_options(RULES, Mode.BOARD, {})
    arena = Arena([fighter, at(2, 2)], turned=True, debris_checks=defaults["debris_checks"] == "yes")
    arena.battle.map = map
    for each in arena.battle.fighters:
        each.levels = map.levels
    arena.battle.fit_to_map_and_options()
    arena.battle.debris = [Debris(number=number, at=spot) for number, spot in enumerate(map.debris, 1)]
    return arena


def test_no_chain_of_steps_joins_the_banks_or_the_turned_bridge(map):
    steps = gaps(map, 1.3)  # the largest base is 1.26" wide
    assert not any(networkx.has_path(steps, *pair) for pair in combinations(("north", "south", "bridge"), 2))


def test_the_slowest_can_cross_by_debris_alone_and_reach_the_turned_bridge(map):
    leaps = gaps(map, 4 - 1.6)  # Movement 4, from centre to centre
    assert networkx.has_path(leaps, "north", "bridge") and networkx.has_path(leaps, "south", "bridge")
    leaps.remove_node("bridge")
    assert networkx.has_path(leaps, "north", "south")
    assert all(dist(spot, map.centre) > 45**0.5 + 0.8 for spot in map.debris)


def test_the_best_cover_on_the_deck_is_near_its_ends(map):
    ends = {piece.at[1] for piece in map.scatter if piece.kind == "full"}
    assert min(ends) < -3 and max(ends) > 3 and all(abs(y) > 3 for y in ends)


@pytest.mark.parametrize("radius", [BASE, BIG_BASE])
def test_case_6_the_bots_own_search_finds_no_way_without_a_roll(map, radius):
    """From the bank and from every piece that it can step to, with Movement to spare."""
    middle = map.length / 2
    arena = on(map, at(18, middle - 6.1, I=6, radius=radius))
    beyond = [(x, middle + y) for x in (12, 12.55, 24) for y in (-3, 0)]
    beyond += [(x, middle + 6) for x in (12.55, 23.45)]
    reached, waiting = set(), [arena.a1.at]
    while waiting:
        reached.add(start := waiting.pop())
        arena.a1.at = start
        walker = Walker(arena.ground, arena.a1)
        assert not any(walker.route(spot, 30, Daring.STEPS) for spot in beyond)
        waiting += (
            s for s in map.debris if s not in {*reached, *waiting} and walker.route(s, 30, Daring.STEPS)
        )
    assert len(reached) > 1  # it did get out onto the debris


def test_case_6_the_way_onto_the_turned_bridge_is_a_roll_that_can_drown(map):
    middle = map.length / 2
    arena = on(map, at(16, middle - 6.1, I=6, M=8))
    arena.give(Activate(fighter="A1"))
    leap = arena.give(Move(to=(16, middle - 2.4)), 5, *OUT_COLD).one("TB-10")
    assert (leap.needed, arena.a1.status) == (6, Status.OUT)


@pytest.mark.parametrize("formation", ["bridgehead", "cover", "flanks"])
def test_everyone_deployed_can_make_real_way_towards_the_bridge(map, formation):
    gangs = [Gang(name=name, fighters=[card(name=str(n)) for n in range(8)]) for name in "XY"]
    id = next(id for id, each in shipped_maps().items() if each is map)
    battle = game.start(RULES, Mode.BOARD, scripted(3), gangs, {"map": id})
    game.give(RULES, battle, Arrange(formation=formation), scripted())
    ground = Ground(battle)
    for fighter in battle.crew(0):
        route = ground.features[0].head_for(Walker(ground, fighter), 5)
        assert route.cost >= 3, fighter.at
