"""Where each base, label, spot, caption and arrow of a scene goes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from PIL import Image

from bot.render import crowd, guides, sprites, style, terrain
from bot.render.art import icons
from bot.render.art.strokes import FIXTURES, runs
from bot.render.art.structures import STRUCTURES
from bot.render.crowd import Base
from bot.render.floor import Box, Floor
from bot.render.frame import Frame
from bot.render.lettering import can_draw
from bot.render.placing import LabelRequest, place_labels
from bot.render.scene import (
    Area,
    Colour,
    Line,
    Mark,
    Point,
    Prop,
    Scene,
    Shape,
    Spot,
    Stroke,
    Text,
    Thing,
    Token,
)

_SIZES = {"small": style.TINY + 1, "normal": style.NORMAL, "large": style.LARGE}
_NUDGE = 32
_PIN = 6
_MIDDLE = 0.05  # inches
_ON_THE_FLOOR = FIXTURES | {Stroke.PLAIN}


class Leader(NamedTuple):
    start: Point
    end: Point
    colour: Colour


class Label(NamedTuple):
    of: Token | Spot | Text
    sprite: Image.Image
    box: Box
    leader: Leader | None = None


@dataclass(frozen=True)
class Layout:
    bases: list[Base]
    captions: list[Label]
    labels: list[Label]
    arrows: list[Line]
    trays: list[guides.Placed] = field(default_factory=list)
    guides: list[tuple[Image.Image, Box]] = field(
        default_factory=list
    )  # the ruler's, the grid's and units' figures
    badges: list[tuple[Image.Image, Box]] = field(default_factory=list)
    inset: Box | None = None


def lay_out(scene: Scene, frame: Frame) -> Layout:
    floor = Floor(*frame.size)
    if frame.view.top:
        floor.take(Box(0, 0, floor.width, frame.view.top))
    tokens = [token for token in scene.tokens if frame.shows(token.at)]
    together = list(crowd.groups(tokens))
    bases = crowd.bases(tokens, together, frame)
    badges = crowd.badges([base for base in bases if base.carries_id])
    for box in (*(box for base in bases for box in _covered(base)), *(box for _, box in badges)):
        floor.take(box)
    pieces = floor.copy()
    fixtures = list(_fixtures(scene, frame))
    for box in fixtures:
        floor.take(box)
    pins = [Box.around(*frame.pixel_on_board(spot.at), 2 * _PIN, 2 * _PIN) for spot in scene.spots]
    wanted = [_on_the_spot(spot, frame) for spot in scene.spots]
    fallen = [each.at for each in scene.shapes if isinstance(each, Prop) and each.thing is Thing.CASUALTY]
    ends = [Base(Token(at, 0, ""), *frame.pixel_on_board(at), terrain.CASUALTY) for at in fallen] + bases
    arrows = [
        _short_of_tokens(shape, ends, frame)
        for shape in scene.shapes
        if is_arrow(shape) and (frame.shows(shape.points[0]) or frame.shows(shape.points[-1]))
    ]
    names = list(guides.grid_names(scene.grid, frame, pieces)) if scene.grid else []
    for _, box in names:
        floor.take(box)
        pieces.take(box)
    inset = _inset(scene, frame, pieces, [label.box for label in wanted], fixtures, arrows)
    if inset:
        floor.take(inset)
    tallies = [*_tallies(bases, floor, pins)]
    for _, box in tallies:
        pieces.take(box)
    captions, ousted = _captions(scene, frame, floor, [label.box for label in wanted], pins, arrows)

    for caption in captions:
        pieces.take(caption.box)

    # A spot's number sits on the spot if it can. Otherwise it queues for room with the tokens' labels.
    settled: list[Label] = []
    queue: list[tuple[Token | Spot | Text, Image.Image, LabelRequest]] = [*ousted]
    for spot, label, pin in zip(scene.spots, wanted, pins, strict=True):
        if pieces.is_free(*label.box) and len(label.box.among(pins, 0)) == 1:
            pieces.take(label.box)
            floor.take(label.box)
            settled.append(label)
        else:
            queue.append(
                (spot, label.sprite, LabelRequest(pin.left + _PIN, pin.top + _PIN, _PIN, *label.sprite.size))
            )
    for box in (*pins, *(_arrowhead(arrow, frame) for arrow in arrows)):
        floor.take(box)
    for base in bases:
        token, x, y, radius = base
        if token.label and not base.carries_id:
            tag = sprites.tag(token.side, token.label, token.marks)
            queue.append((token, tag, LabelRequest(x, y, radius, *tag.size)))

    places = place_labels(
        [request for *_, request in queue], floor, [label.box for label in settled + captions]
    )
    for (owner, sprite, request), found in zip(queue, places, strict=True):
        settled.append(Label(owner, sprite, found.box, _leader(owner, request, found.tip)))
        floor.take(found.box)
    if scene.ruler and not scene.grid:
        names = [(number, box) for number, box in guides.ruler_numbers(frame) if floor.is_free(*box)]
    return Layout(
        bases, captions, settled, arrows, list(crowd.trays(together, frame)), names + tallies, badges, inset
    )


def _covered(base: Base) -> Iterator[Box]:
    yield base.box
    if base.token.facing is not None:
        turn, reach = math.radians(base.token.facing), base.radius + sprites.NOSE / 2
        yield Box.around(base.x + reach * math.sin(turn), base.y - reach * math.cos(turn), 10, 10)


def _fixtures(scene: Scene, frame: Frame) -> Iterator[Box]:
    """What no name may cover, besides the pieces: doors, ladders and things on the floor."""
    for shape in (*scene.backdrop, *scene.shapes):
        if isinstance(shape, Prop) and frame.shows(shape.at):
            yield Box.around(*frame.pixel(shape.at), *terrain.prop_sprite(shape, frame).size)
        elif isinstance(shape, Line) and shape.points and shape.stroke in FIXTURES - {Stroke.RAILING}:
            for run in runs(
                [frame.pixel(point) for point in shape.points if frame.shows(point)] or [(-99, -99)], 14
            ):
                yield from (Box.around(*end, 14, 14) for end in (run[0], run[-1]) if min(end) > 0)


def _tallies(bases: list[Base], floor: Floor, pins: list[Box]) -> Iterator[guides.Placed]:
    """Each unit's count, beside its id. Where there is no room, its models can still be counted."""
    for token, x, y, radius in bases:
        if token.count or token.lost:
            sprite = icons.tally(token.count, token.lost)
            width, height = sprite.size
            places = (
                Box.around(
                    x + east * (radius + gap + width / 2),
                    y + south * (radius + gap + height / 2),
                    width,
                    height,
                )
                for gap in (2, 9, 16, 26)
                for east, south in ((0, 1), (1, 0), (0, -1), (-1, 0))
            )
            if box := next((box for box in places if floor.is_free(*box) and not box.among(pins, 0)), None):
                floor.take(box)
                yield sprite, box


def _inset(
    scene: Scene, frame: Frame, pieces: Floor, badges: list[Box], fixtures: list[Box], arrows: list[Line]
) -> Box | None:
    if not frame.is_close_up:
        return None
    floor = pieces.copy()
    for badge in badges:
        floor.take(badge)
    ends = [Box.around(*frame.pixel(point), 20, 20) for arrow in arrows for point in arrow.points]
    if grid := scene.grid:
        squares = (
            (grid.corner[0] + (x + 0.5) * grid.step, grid.corner[1] + (y + 0.5) * grid.step)
            for x, y in grid.open
        )
        ends += [Box.around(*frame.pixel(middle), 30, 30) for middle in squares]
    if box := guides.inset_box(scene, frame, floor, fixtures + ends):
        pieces.take(box)
    return box


def _on_the_spot(spot: Spot, frame: Frame) -> Label:
    badge = sprites.spot(spot.label, spot.risky, spot.purpose)
    return Label(spot, badge, Box.around(*frame.pixel_on_board(spot.at), *badge.size))


def _captions(
    scene: Scene, frame: Frame, floor: Floor, badges: list[Box], pins: list[Box], arrows: list[Line]
) -> tuple[list[Label], list[tuple[Text, Image.Image, LabelRequest]]]:
    """Text edges aside: off tokens and spots and, if it can, off their numbers. With no room, it is left out.

    Text that names a point goes elsewhere on a leader instead, and is returned apart to queue for room.
    """
    shafts = [(frame.pixel(a), frame.pixel(b)) for arrow in arrows for a, b in pairwise(arrow.points)]
    roomy, tight = floor.copy(), floor.copy()
    for plan, boxes in ((roomy, badges), (tight, pins)):
        for taken in boxes:
            plan.take(taken)
    captions, ousted = [], []
    for text, sprite in _texts(scene):
        places = [at for at in (text.at, *text.elsewhere) if frame.shows(at)]
        choices = (Box.around(*frame.pixel(at), *sprite.size) for at in places)
        box = next((box for box in choices if roomy.is_free(*box)), None)
        if places and not box and not text.elsewhere:
            first = floor.within(Box.around(*frame.pixel(text.at), *sprite.size))
            box = roomy.nudged(first, 8 if text.names else _NUDGE)
            box = box or (None if text.names else tight.nudged(first, 2 * _NUDGE))
        if text.names and (not box or any(box.cut_by(*shaft) for shaft in shafts)):
            if frame.shows(text.names):
                ousted.append(
                    (text, sprite, LabelRequest(*frame.pixel_on_board(text.names), _PIN, *sprite.size))
                )
        elif box:
            for plan in (floor, roomy, tight):
                plan.take(box)
            captions.append(Label(text, sprite, box))
    return captions, ousted


def _texts(scene: Scene) -> Iterator[tuple[Text, Image.Image]]:
    """With the height of each raised floor, in whichever part of it is clear. What changes chooses first."""
    for shape in (*scene.shapes, *scene.backdrop):
        if isinstance(shape, Text) and shape.text and can_draw(shape.text):
            yield shape, sprites.turned(shape.text, _SIZES[shape.size], shape.colour, shape.plate, shape.turn)
        elif (
            isinstance(shape, Area)
            and shape.height > 0
            and shape.outline
            and shape.material not in STRUCTURES
        ):
            xs, ys = zip(*shape.outline, strict=True)
            middle = sum(xs) / len(xs), sum(ys) / len(ys)
            corners = [
                _towards(corner, middle, inwards) for inwards in (1.2, 0.3) for corner in shape.outline
            ]
            words = f"{shape.height:g}″"
            yield Text(middle, words, elsewhere=tuple(corners)), icons.chip(words, True, style.SMALL)


def is_arrow(shape: Shape) -> TypeGuard[Line]:
    return (
        isinstance(shape, Line)
        and len(shape.points) > 1
        and (shape.arrow or shape.stroke not in _ON_THE_FLOOR)
    )


def _short_of_tokens(arrow: Line, bases: list[Base], frame: Frame) -> Line:
    """An arrow from or to the middle of a token stops at its rim."""
    points = list(arrow.points)
    for end, neighbour in ((0, 1), (-1, -2)):
        if base := next((b for b in reversed(bases) if math.dist(b.token.at, points[end]) < _MIDDLE), None):
            drawn = (base.x - frame.left) / frame.scale, (base.y - frame.top) / frame.scale
            points[end] = _towards(drawn, points[neighbour], base.radius / frame.scale)
    return replace(arrow, points=tuple(points))


def _arrowhead(arrow: Line, frame: Frame) -> Box:
    """A label may lie across a line, but should not hide which way it points."""
    start, tip = map(frame.pixel, arrow.points[-2:])
    return Box.around(*_towards(tip, start, 10), 20, 20)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / max(distance, math.dist(start, end))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _leader(owner: Token | Spot | Text, request: LabelRequest, tip: Point) -> Leader:
    if isinstance(owner, Text):
        return Leader((request.x, request.y), tip, owner.colour)
    if isinstance(owner, Spot):
        return Leader((request.x, request.y), tip, style.RISKY if owner.risky else style.SAFE)
    rim = _towards((request.x, request.y), tip, request.radius - 1)
    return Leader(rim, tip, style.GOLD if Mark.ACTIVE in owner.marks else style.LIVERIES[owner.side].trim)
