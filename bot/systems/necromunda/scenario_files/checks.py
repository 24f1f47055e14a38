"""Whether a scenario can be played on a map: all that no single setting shows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from bot.engine.names import fold, tidy
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import lay_out
from bot.systems.necromunda.board.maps import Box, Map
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.model.fighter import BRUTE_BASE
from bot.systems.necromunda.model.scenario import FeatureSettings, Role, Scenario, as_written
from bot.systems.necromunda.scenario_files.reach import MOVEMENT, Reachable, spots_in

_SPARE_ROOM = 8  # bases besides the crew's, for its pets and for those that abilities or a campaign add
_NO_END = 99  # rounds


class Unplayable(Refusal):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(tidy(f"That scenario cannot be played. {place}{place and ': '}{cause}.")[:400])


def check_on(file: Scenario, map: Map) -> None:
    for place, cause in _faults(file, map):
        raise Unplayable(place, cause)


def _faults(file: Scenario, map: Map) -> Iterator[tuple[str, str]]:
    """Each may rest on there being none before it."""
    zones = "attacker and defender" if file.attacker else "deployment"
    if any(name != tidy(name) or not name for name in map.names()):
        yield "map", "give the map and each piece a name on one line, without stray spaces"
    yield from ((zones, cause) for cause in file.zone_faults(map.length))
    scenario = file.on(map)
    numbered = {
        f"features {number} ({each.kind})": each.on(map, file) for number, each in enumerate(file.features, 1)
    }
    names = Counter(fold(half) for half in scenario.halves)
    for place, each in numbered.items():
        names.update(fold(name) for name in each.names())
        if taken := [name for name in each.names() if names[fold(name)] > 1]:
            yield place, f"something else is called “{taken[0]}”, so give this one another name"
        yield from ((place, cause) for cause in each.faults_alone(scenario, map))
    field = lay_out(map, tuple(kind.first_layout(site) for kind, site in scenario.sites))
    for place, each in numbered.items():
        yield from ((place, cause) for cause in each.faults(scenario, map, field))
    for zone in scenario.zones(map.length):
        if (room := _room_in(zone, field)) < (needed := scenario.largest_crew + _SPARE_ROOM):
            lack = f"has room for {room} large bases, and needs it for {needed}"
            yield zones, f"the zone {as_written(zone)} {lack}"
    yield from _points_faults(scenario)
    yield from _reach_faults(scenario, map, numbered)


def _reach_faults(
    scenario: Scenario, map: Map, features: Mapping[str, FeatureSettings]
) -> Iterator[tuple[str, str]]:
    laid = zip(scenario.features, scenario.sites, strict=True)
    field = lay_out(map, tuple(kind.first_layout(site) for each, (kind, site) in laid if each.bars_the_way()))
    north, south = scenario.zones(map.length)
    goals = [(place, each, *goal) for place, each in features.items() for goal in each.goals(map, field)]
    advice = "Water, solid terrain or too high a climb is in the way: add a bridge, debris, a gap or stairs"
    for came_from, zone in (("north", north), ("south", south)) if goals else ():
        reachable = Reachable(field, zone)
        role: Role = "attacker" if scenario.attacker and scenario.attacker.zone == zone else "defender"
        for place, feature, what, spots in goals:
            if feature.is_for(came_from, role) and not reachable.any_of(spots):
                who = f'a fighter with Movement {MOVEMENT}" from the {came_from}'
                yield place, f"{who} cannot get to {what}. {advice}"
    ends_anyway = scenario.ending.winner != "most points" or any(f.way_to_win(0) for f in scenario.features)
    if not (goals or ends_anyway or Reachable(field, north).any_of(spots_in(south, field))):
        yield "map", f"the gangs cannot get to each other, so the battle may never end. {advice}"


def _room_in(box: Box, field: Battlefield) -> int:
    """How many of the largest bases can stand there in ranks."""
    area, (west, north, east, south) = field.area_for(BRUTE_BASE, False), box
    files, ranks = range(int((east - west) / 2)), range(int((south - north) / 2))
    return sum(
        area.can_stand((west + 1 + 2 * file, north + 1 + 2 * rank)) for file, rank in product(files, ranks)
    )


def _points_faults(scenario: Scenario) -> Iterator[tuple[str, str]]:
    ending, target = scenario.ending, scenario.victory.points
    most = scenario.most_points(ending.rounds or _NO_END)
    nothing_scores = "nothing scores points. Add loot, a zone or an edge, or points for a casualty"
    if target and target > most:
        yield "victory, points", f"a gang can score {most} at most" if most else nothing_scores
    if not most and ending.rounds and ending.winner == "most points":
        yield "ending", f"{nothing_scores}, or name another winner"
    by_points = target or (ending.rounds and ending.winner == "most points")
    if most and not by_points and not scenario.rewards.each_point:
        yield (
            "victory",
            "points are scored, and count for nothing. Give `points` here, or `rounds` in [ending]",
        )
    if not most and scenario.rewards.each_point:
        yield "rewards, each_point", nothing_scores
