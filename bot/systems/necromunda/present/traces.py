"""What has just happened, as arrows and marks on the board, and a pivot as a short animation."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.render.scene import Area, Disc, Line, Material, Prop, Scene, Shape, Stroke, Thing, Token
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.steps import Question, Stage

_STROKES = {"move": Stroke.MOVE, "fall": Stroke.MOVE, "hit": Stroke.HIT, "miss": Stroke.MISS}
_STEPS = 5


def was_absent(battle: Battle) -> bool:
    """Whether a plan has been playing for whoever must now decide or, at the end, for anyone."""
    if battle.result or not battle.absent:
        return bool(battle.absent)
    return isinstance(step := battle.steps[-1], Question) and step.side in battle.absent


def recent(battle: Battle) -> list[tuple[Trace, int | None]]:
    """Each with the side that was acting. Once a fighter is under way, the other side's are old news."""
    side, acting, absent = battle.traced_side, battle.acting, was_absent(battle)
    earlier = [] if side is None or (acting and acting.used and not absent) else battle.earlier_traces
    return [
        *((trace, trace.by) for trace in (battle.missed_traces if absent else ())),
        *((trace, 1 - (side or 0)) for trace in earlier),
        *((trace, side) for trace in battle.traces),
    ]


def shapes(battle: Battle, trace: Trace, side: int | None) -> Iterator[Shape]:
    match trace.kind:
        case "blast":
            yield Disc(trace.points[0], trace.radius, None, material=Material.BLAST)
        case "template":
            yield Area(trace.points, None, material=Material.BLAST)
        case "casualty":
            yield Prop(trace.points[0], Thing.CASUALTY, label=trace.who, side=_side(battle, trace))
        case "pivot":
            centre = _middle(trace.points)
            for end in _ends(trace.points):
                arc = (_turned(end, centre, trace.turn * degrees, 1.12) for degrees in range(10, 61, 10))
                yield Line(tuple(arc), stroke=Stroke.MOVE)
        case "move" | "fall" | "hit" | "miss":
            yield Line(
                trace.points, stroke=_STROKES[trace.kind], side=_side(battle, trace) if trace.who else side
            )


def _side(battle: Battle, trace: Trace) -> int | None:
    return battle.fighter(trace.who).side if trace.who else None


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _ends(deck: Sequence[Point]) -> list[Point]:
    """The middles of its short sides."""
    sides = sorted(zip(deck, (*deck[1:], deck[0]), strict=True), key=lambda side: math.dist(*side))
    return [_middle(side) for side in sides[:2]]


def _turned(point: Point, centre: Point, degrees: float, stretch: float = 1) -> Point:
    cos, sin = (stretch * f(math.radians(degrees)) for f in (math.cos, math.sin))
    x, y = point[0] - centre[0], point[1] - centre[1]
    return round(centre[0] + x * cos - y * sin, 3), round(centre[1] + x * sin + y * cos, 3)


def pivot_frames(battle: Battle, scene: Scene, top: float) -> Iterator[Scene]:
    """`scene` has the decks among its shapes, and no traces. Those who fell go as it begins to turn."""
    traces = [trace for each in battle.trace_lists for trace in each]
    pivots = [number for number, trace in enumerate(traces) if trace.kind == "pivot"]
    if not pivots or any(isinstance(step, Stage) and step.name == "scenario" for step in battle.steps):
        return
    pivot, since = traces[pivots[-1]], [] if battle.on_table else traces[pivots[-1] + 1 :]
    fell = list(takewhile(lambda trace: trace.kind in ("fall", "casualty"), since))
    tokens = [_before(token, since[len(fell) :]) for token in scene.tokens]
    centre = _middle([(x, y - top) for x, y in pivot.points])
    deck = [_turned((x, y - top), centre, 90 * pivot.turn, 1.01) for x, y in pivot.points]
    (west, north), *_, (east, south) = sorted(deck)
    reach, fallen = math.dist(centre, deck[0]) + 1, {trace.who for trace in fell}
    close = replace(
        scene,
        title=f"The {pivot.place} pivots {'right' if pivot.turn > 0 else 'left'}!",
        focus=tuple((centre[0] + reach * sign, centre[1] + reach * sign) for sign in (-1, 1)),
    )

    def is_aboard(at: Point) -> bool:
        return west <= at[0] <= east and north <= at[1] <= south

    for step in range(_STEPS + 1):
        degrees = 90 * pivot.turn * (step / _STEPS - 1)
        parts = (
            replace(shape, outline=tuple(_turned(corner, centre, degrees) for corner in shape.outline))
            if isinstance(shape, Area) and is_aboard(_middle(shape.outline))
            else shape
            for shape in scene.shapes
        )
        riders = (
            replace(token, at=_turned(token.at, centre, degrees), facing=None)
            if is_aboard(token.at)
            else token
            for token in tokens
            if token.label not in fallen
        )
        falling = [each for trace in fell if trace.who for each in _falling(battle, trace, step)]
        yield replace(
            close,
            shapes=(*parts, *(each for each in falling if not isinstance(each, Token))),
            tokens=(*riders, *(each for each in falling if isinstance(each, Token))),
        )


def _before(token: Token, traces: Sequence[Trace]) -> Token:
    for trace in reversed(traces):
        if trace.kind == "move" and trace.points[-1] == token.at:
            token = replace(token, at=trace.points[0])
    return token


def _falling(battle: Battle, trace: Trace, step: int) -> Iterator[Token | Shape]:
    fighter, share = battle.fighter(trace.who), min(1, step / 2)
    if trace.kind == "casualty" and share == 1:
        yield from shapes(battle, trace, None)
    else:
        (x, y), (far_x, far_y) = trace.points[0], trace.points[-1]
        yield Token(
            (x + (far_x - x) * share, y + (far_y - y) * share), fighter.side, fighter.id, fighter.radius
        )
