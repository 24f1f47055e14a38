"""The battle as a scene: to scale on the board, and as a diagram for a real table."""

from collections.abc import Iterator, Sequence
from math import dist

from bot.engine import SIDES, Order
from bot.render.scene import Area, Disc, Line, Mark, Pattern, Scene, Shape, Spot, Text, Token
from bot.systems.necromunda.board.maps import WIDTH, Box
from bot.systems.necromunda.board.sight import SMOKE_RADIUS
from bot.systems.necromunda.board.terrain import TerrainPiece
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.steps import Deploying
from bot.systems.necromunda.present.board_panels import posts
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.summary import heading
from bot.systems.necromunda.present.words import note

_LEGEND = (
    (Mark.READY, "Ready"),
    (Mark.ACTIVE, "Acting"),
    (Mark.DOWN, "Pinned"),
    (Mark.HURT, "Seriously Injured"),
    (Mark.LOCKED, "Engaged"),
    (Mark.BROKEN, "Broken"),
    (Mark.BURNING, "On fire"),
)
_STATUS_MARKS = {Status.PINNED: Mark.DOWN, Status.INJURED: Mark.HURT, Status.ENGAGED: Mark.LOCKED}
_TERRAIN = {
    "partial": ("#4d535d", "#9aa2ad", Pattern.HATCH, "#9aa2ad"),
    "full": ("#5b626d", "#c3c9d2", Pattern.CROSSHATCH, "#c3c9d2"),
    "solid": ("#7d8591", "#d5dae1", Pattern.SOLID, None),
    "difficult": ("#3b362b", "#7a6f55", Pattern.DOTS, "#8d8060"),
    "dangerous": ("#4d4a14", "#d6cf3a", Pattern.WAVES, "#d6cf3a"),
}
PALE, _FIRE, _TRAIL, HAZARD = "#c9d1da", "#ff8a5a", "#9fd0ff", "#e8b93c"
_TABLE_HALF = 6  # inches of each half in the diagram


def scene(battle: Battle, orders: Sequence[Order], page: str) -> Scene:
    """A table's diagram leaves out most of each half, and the terrain, which the bot cannot know."""
    top = _span(battle)[0] - _TABLE_HALF if battle.on_table else 0
    spots = [] if battle.on_table else list(_spots(battle, orders, page))
    return Scene(
        WIDTH,
        battle.map.length - 2 * top,
        _alt(battle, spots),
        heading(battle),
        backdrop=tuple(_backdrop(battle, top)),
        shapes=tuple(_shapes(battle, top)),
        tokens=tuple(_table_tokens(battle, top) if battle.on_table else _board_tokens(battle)),
        spots=tuple(spots),
        ruler=not battle.on_table,
        heart=_span(battle) if orders and battle.round and not battle.on_table else None,
        sides=(f"A: {battle.crews[0].gang.name}", f"B: {battle.crews[1].gang.name}"),
        legend=_LEGEND,
    )


def _span(battle: Battle) -> tuple[float, float]:
    """The stretch round the centre line that is always shown."""
    middle = battle.map.centre[1]
    edges = [middle - 1, middle + 1, *(edge for each in looks(battle) for edge in each.span() or ())]
    return min(edges), max(edges)


def _alt(battle: Battle, spots: Sequence[Spot]) -> str:
    parts = [f"{heading(battle)}.", *filter(None, (each.alt_text() for each in looks(battle)))]
    for side in SIDES:
        fighters = "; ".join(f"{fighter.id} {note(battle, fighter)}" for fighter in battle.on_board(side))
        parts.append(f"{'AB'[side]}: {fighters or 'nobody left'}.")
    return " ".join(parts + [f"{len(spots)} numbered spots match the menu."] * bool(spots))


def outline(box: Box, top: float = 0) -> tuple[Point, ...]:
    left, north, right, south = box
    return (left, north - top), (right, north - top), (right, south - top), (left, south - top)


def _piece(piece: TerrainPiece) -> Area:
    return Area(outline(piece.bounds), *_TERRAIN.get(piece.kind, _TERRAIN["solid"]))


def _backdrop(battle: Battle, top: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.backdrop(top)
    if battle.on_table:
        for half, y in zip(battle.scenario.halves, (0.9, battle.map.length - 2 * top - 0.9), strict=True):
            yield Text((WIDTH / 2, y), half.capitalize(), PALE, "small")
    else:
        yield from map(_piece, battle.map.both_halves())


def _shapes(battle: Battle, top: float) -> Iterator[Shape]:
    for each in looks(battle):
        yield from each.shapes(top)
    if battle.on_table:
        return
    yield from (_piece(piece) for feature in battle.features for piece in feature.layout().terrain)
    yield from (Disc(cloud, SMOKE_RADIUS, None, PALE, Pattern.DOTS, PALE) for cloud in battle.smoke)
    if battle.steps and isinstance(battle.steps[-1], Deploying):
        middle, clear = battle.map.centre[1], battle.scenario.no_mans_land
        for y in (middle - clear, middle + clear):
            yield Line(((0, y), (WIDTH, y)), HAZARD, "thin", dashed=True)
    for pet in battle.on_board():
        if pet.owner:
            yield Line((pet.at, battle.fighter(pet.owner).at), PALE, "thin", dashed=True)
    for trace in battle.traces:
        yield from _trace(trace)


def _trace(trace: Trace) -> Iterator[Shape]:
    x, y = trace.points[0]
    match trace.kind:
        case "move":
            yield Line(trace.points, _TRAIL, arrow=True)
        case "hit":
            yield Line(trace.points, _FIRE, "bold", arrow=True)
        case "miss":
            yield Line(trace.points, _FIRE, "thin", dashed=True)
        case "blast":
            yield Disc((x, y), trace.radius, None, _FIRE, Pattern.DOTS, _FIRE)
        case "template":
            yield Area(trace.points, None, _FIRE, Pattern.DOTS, _FIRE)
        case "casualty":
            yield from (
                Line(((x - 0.6, y - tilt), (x + 0.6, y + tilt)), "#ff5a5a", "bold") for tilt in (0.6, -0.6)
            )
            yield Text((x, y + 1.4), "Out", _FIRE, "small")


def _marks(fighter: Fighter, acting: bool = False) -> frozenset[Mark]:
    flags = {
        Mark.READY: fighter.ready,
        Mark.ACTIVE: acting,
        Mark.BROKEN: fighter.broken,
        Mark.BURNING: fighter.burning,
    }
    status = [_STATUS_MARKS[fighter.status]] if fighter.status in _STATUS_MARKS else []
    return frozenset([mark for mark, shown in flags.items() if shown] + status)


def _board_tokens(battle: Battle) -> Iterator[Token]:
    acting = battle.acting
    for fighter in battle.on_board():
        marks = _marks(fighter, bool(acting and acting.fighter == fighter.id))
        facing = fighter.facing if fighter.standing else None
        yield Token(fighter.at, fighter.side, fighter.id, fighter.radius, facing, marks)


def _table_tokens(battle: Battle, top: float) -> Iterator[Token]:
    taken: set[Point] = set()
    # Where places share spots, the one whose best spot is furthest out picks first.
    slots = {place: _slots(battle, place) for place in {fighter.place for fighter in battle.on_board()}}
    for fighter in sorted(battle.on_board(), key=lambda f: -dist(slots[f.place][0], battle.map.centre)):
        # A place that is full shows the rest on its last spot; the summary still lists everyone.
        own = slots[fighter.place]
        x, y = at = next((slot for slot in own if slot not in taken), own[-1])
        taken.add(at)
        yield Token((x, y - top), fighter.side, fighter.id, 0.65, marks=_marks(fighter))


def _slots(battle: Battle, place: str) -> Sequence[Point]:
    """Where a named place's tokens go, best first."""
    if place not in battle.scenario.halves:
        return [spot for each in looks(battle) for spot in each.token_spots(place)]
    north, south = _span(battle)
    rows = (north - 3.6, north - 1.3) if place == battle.scenario.halves[0] else (south + 3.6, south + 1.3)
    return [(2.6 + 4.4 * column, row) for row in rows for column in range(8)] + [
        (4.8 + 4.4 * column, row) for row in rows for column in range(7)
    ]


def _spots(battle: Battle, orders: Sequence[Order], page: str) -> Iterator[Spot]:
    yield from (Spot(order.to, str(number)) for number, order in enumerate(posts(orders, page), 1))
