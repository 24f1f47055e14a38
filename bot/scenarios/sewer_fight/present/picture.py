"""The picture of a Sewer Fight."""

import math
from collections.abc import Iterator, Mapping, Sequence

from bot.engine import SIDES, Mode
from bot.render.lettering import or_else
from bot.render.scene import (
    Area,
    Line,
    Mark,
    Material,
    Point,
    Prop,
    Role,
    Scene,
    Shape,
    Spot,
    Stroke,
    Text,
    Thing,
    Token,
)
from bot.scenarios.sewer_fight.board.sewer_map import block, shifted
from bot.scenarios.sewer_fight.floods import way_name
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Phase, Station
from bot.scenarios.sewer_fight.present import traces
from bot.scenarios.sewer_fight.present.scenery import LIGHT, PLATE, Scenery, bearing, pipe_outline, scenery_of
from bot.scenarios.sewer_fight.present.summary import heading
from bot.scenarios.sewer_fight.present.tokens import across, tokens
from bot.scenarios.sewer_fight.present.words import army, situation
from bot.wording import shortened

_LEGEND = (
    (Mark.DOWN, "Pinned"),
    (Mark.BROKEN, "Falling back"),
    (Mark.LOCKED, "In combat"),
    (Mark.ACTIVE, "Chosen"),
)
_MEANINGS = (
    (Role.CHARACTER, "Character"),
    (Role.MONSTER, "Monster"),
    (Role.LEADER, "Leader"),
    (Role.HEAVY, "Heavy"),
    (Thing.CASUALTY, "Wiped out"),
)
_DOORS = {
    DoorState.LOCKED: Stroke.DOOR_SHUT,
    DoorState.OPEN: Stroke.DOOR_OPEN,
    DoorState.BROKEN: Stroke.DOOR_BROKEN,
}
_LONGEST_ALT = 1000
_MATTERS_WITHIN = 18  # inches from the chosen unit


def scene(
    battle: Battle, spots: Sequence[Spot] = (), focus: str | None = None, *, close: bool = False
) -> Scene:
    """`focus` is the chosen unit. With `close`, the camera frames it or, if there is none, the armies."""
    scenery, theme = _scenery(battle), battle.theme
    seen = traces.recent_positions(battle)
    pieces = tokens(battle, focus, traces.losses(seen))
    happened = list(traces.shapes(battle, seen, {token.label: token.at for token in pieces if token.label}))
    sides = [or_else(army(battle, side), f"Side {'AB'[side]}") for side in SIDES]
    framed = tuple(_framed(battle, pieces, happened, focus)) if close and battle.mode is Mode.BOARD else ()
    terrain = (
        (Thing.ENTRY, "Entry"),
        (Thing.MANHOLE, "Manhole"),
        (Material.HEAP, theme.obstacle.capitalize()),
    )
    return Scene(
        scenery.width,
        scenery.height,
        alt=_alt(battle),
        title=heading(battle).replace(army(battle, battle.active), sides[battle.active]),
        ground=theme.colours.ground,
        backdrop=scenery.shapes,
        shapes=(*_terrain(battle, {}), *happened),
        tokens=tuple(pieces),
        spots=tuple(spots),
        ruler=battle.mode is Mode.BOARD,
        sides=(sides[0], sides[1]),
        legend=_LEGEND,
        focus=framed,
        material=Material[theme.around.upper()],
        meanings=_MEANINGS if close and battle.round else _MEANINGS + terrain,
    )


def still(battle: Battle, filling: Mapping[int, float]) -> tuple[tuple[Shape, ...], tuple[Token, ...]]:
    """A frame of a flood. `filling` has the share of its length that the water has run in each pipe."""
    return tuple(_terrain(battle, filling)), tuple(tokens(battle, None, {}))


def _terrain(battle: Battle, filling: Mapping[int, float]) -> Iterator[Shape]:
    scenery = _scenery(battle)
    yield from _water(battle, scenery, filling)
    yield from _obstacles(battle)
    for station in battle.stations:
        yield from _door(battle, station, scenery)


def _scenery(battle: Battle) -> Scenery:
    return scenery_of(battle.sewer, tuple(station.site for station in battle.stations), battle.terms.theme)


def _framed(
    battle: Battle, pieces: Sequence[Token], happened: Sequence[Shape], chosen: str | None
) -> Iterator[Point]:
    own = [token.at for token in pieces if token.unit == chosen]
    if battle.phase in (Phase.FIRST_TURN, Phase.DEPLOY, Phase.INFILTRATE) or (chosen and not own):
        yield from ((0, 0), (_scenery(battle).width, _scenery(battle).height))
    elif chosen is None:
        yield from (token.at for token in pieces)
        yield from (each.at for each in happened if isinstance(each, Prop))
        pipes = [battle.sewer.pipes[surge.pipe] for surge in battle.surges]
        yield from (end for pipe in pipes for end in (pipe.start, pipe.end))
        yield from (battle.tunnels.points[battle.tunnels.doors[station.site]] for station in battle.stations)
    else:
        side = battle.units[chosen].side
        enemies = sorted((math.dist(t.at, own[0]), t.at) for t in pieces if t.label and t.side != side)
        yield from own
        yield from (at for inches, at in enemies[:2] if inches <= _MATTERS_WITHIN)


def _water(battle: Battle, scenery: Scenery, filling: Mapping[int, float]) -> Iterator[Shape]:
    for number, way in battle.flooded.items():
        pipe = battle.sewer.pipes[number]
        outline, (x, y) = pipe_outline(pipe), pipe.heading
        if (share := filling.get(number, 1)) < 1:
            source = pipe.start if way == 1 else pipe.end
            front = shifted(source, (x, y), way * share * math.dist(pipe.start, pipe.end))
            outline = block(source, front, overhang=0.5) if share else ()
        # On a sketch of the players' own pipes, the picture cannot know which way the water runs.
        flow = None if number in battle.arrows else bearing((x * way, y * way))
        yield Area(outline, battle.theme.colours.water, material=Material.WATER, flow=flow)
    # The water has painted over the manholes and entries in it, which still count.
    for rank in sorted({rank for number in battle.flooded for rank in battle.tunnels.pipes[number]}):
        yield from scenery.fixtures.get(rank, ())


def _obstacles(battle: Battle) -> Iterator[Shape]:
    tunnels = battle.tunnels
    for rank in battle.obstacles:
        # It juts past the walls, so that it shows under the models standing on it.
        ends = [shifted(tunnels.points[rank], across(battle, rank), side) for side in (-1.85, 1.85)]
        corners = ((0, -0.48), (1, -0.48), (1, 0.48), (0, 0.48))
        outline = tuple(shifted(ends[end], tunnels.headings[rank], inches) for end, inches in corners)
        yield Area(outline, battle.theme.colours.obstacle, material=Material.HEAP)


def _door(battle: Battle, station: Station, scenery: Scenery) -> Iterator[Shape]:
    tunnels = battle.tunnels
    rank = tunnels.rooms[station.site][0]
    inward = tunnels.headings[rank]
    sill = shifted(tunnels.points[rank], inward, -0.5)
    yield Line(
        tuple(shifted(sill, across(battle, rank), side) for side in (-1.9, 1.9)), stroke=_DOORS[station.door]
    )
    sign, room = f"St {station.number} {station.door}", shifted(sill, inward, 3.6)
    beside = [shifted(room, across(battle, rank), side) for side in (-2.7, 2.7, -4.6, 4.6)]
    behind = [shifted(room, inward, inches) for inches in (1.6, 3.2)]
    yield Text(scenery.signs[station.site], sign, LIGHT, "small", PLATE, room, (*behind, *beside))


def _alt(battle: Battle) -> str:
    parts = [f"Map of {battle.sewer.name}: {len(battle.sewer.pipes)} pipes"]
    parts += [f"Station {station.number} is {station.door}" for station in battle.stations]
    parts += [
        f"{battle.pipe_name(pipe)} is flooded, flowing {way_name(battle, pipe, way)}"
        for pipe, way in battle.flooded.items()
    ]
    parts += [
        f"{unit.id} ×{len(unit.figures)}: {situation(battle, unit)}"
        for unit in battle.units.values()
        if unit.figures
    ]
    return shortened(". ".join(parts) + ".", _LONGEST_ALT)
