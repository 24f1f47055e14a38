"""A scene as a PNG."""

import io
import math

from PIL import Image, ImageDraw

from bot.render import guides, key, palette, sprites, style, terrain
from bot.render.art import tokens
from bot.render.art.strokes import DOORS
from bot.render.backdrop import canvas
from bot.render.crowd import Base
from bot.render.frame import Frame
from bot.render.layout import Layout, is_arrow, lay_out
from bot.render.lettering import can_draw, length, printable
from bot.render.pen import paste, paste_centred
from bot.render.scene import Line, Mark, Prop, Scene, Shape, Spot, Stroke, Thing, Token
from bot.render.style import RGB

_TITLE_ROOM = style.WIDTH - 28
_TURN = 15  # facings are rounded to this many degrees, so that few arrowheads need drawing
_LAID_LOW = frozenset({Mark.DOWN, Mark.HURT})


def draw(scene: Scene) -> bytes:
    return png(_canvas(scene, scene))


def png(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    # Level 5 saves a tenth of the bytes, but keeps the player waiting 2 ms longer.
    picture.save(out, "PNG", compress_level=3)
    return out.getvalue()


def height(scene: Scene) -> int:
    return Frame.of(scene).size[1] + key.height(key.rows(scene))


def paint(scene: Scene, like: Scene | None = None, tall: int | None = None) -> tuple[Image.Image, list[RGB]]:
    """The picture in RGB, and its colours. `like` lends its camera and key, to be this `tall`."""
    picture = _canvas(scene, like or scene, tall)
    return picture.convert("RGB"), palette.colours_in(picture)


def _canvas(scene: Scene, like: Scene, tall: int | None = None) -> Image.Image:
    legend = key.rows(like)
    frame = Frame.of(like, key.height(legend), tall)
    picture, layout = canvas(scene, frame, key.height(legend)), lay_out(scene, frame)
    terrain.paint_all(
        picture,
        (each for each in scene.shapes if not (is_arrow(each) or _is_on_top(each))),
        frame,
        remember=True,
    )
    if scene.grid:
        guides.paint_grid(picture, scene.grid, frame)
    elif scene.ruler:
        guides.paint_ruler(picture, frame)
    _paint_pieces(picture, layout, frame, [each for each in scene.shapes if _is_on_top(each)])
    if layout.inset:
        guides.paint_inset(picture, scene, frame, layout.inset)
    bands = ImageDraw.Draw(picture)
    bands.rectangle((0, -1, style.WIDTH, frame.view.top - 1), style.PAGE)
    bands.rectangle((0, frame.view.bottom, *picture.size), style.PAGE)
    paint_title(picture, scene.title)
    key.paint(picture, legend, frame.view.bottom)
    return picture


def _is_on_top(shape: Shape) -> bool:
    """Of the units' trays."""
    if isinstance(shape, Line):
        return shape.stroke in DOORS
    return isinstance(shape, Prop) and shape.thing is Thing.CASUALTY


def paint_title(picture: Image.Image, title: str) -> None:
    """As large as fits, and without any part whose letters the font lacks."""
    if line := printable(" · ".join(filter(can_draw, title.split(" · ")))):
        size = style.NORMAL if length(line, style.NORMAL) <= _TITLE_ROOM else style.SMALL
        words = sprites.words(line, size, style.BRIGHT, style.PAGE, _TITLE_ROOM)
        paste(picture, words, 5, (style.TITLE_HEIGHT - words.height) // 2)


def _paint_pieces(board: Image.Image, layout: Layout, frame: Frame, on_top: list[Shape]) -> None:
    moves = [arrow for arrow in layout.arrows if arrow.stroke is Stroke.MOVE]
    terrain.paint_all(board, moves, frame, remember=True)
    for sprite, box in layout.trays:
        paste(board, sprite, *box[:2])
    terrain.paint_all(board, on_top, frame, remember=True)
    counters = [base for base in layout.bases if base.carries_id]
    for base in layout.bases:
        if not base.carries_id:
            _paint_under(board, base, frame)
            paste_centred(board, _face(base), base.x, base.y)
    # Other arrows go over a unit's models, or a crowd would hide them, and under the ids.
    terrain.paint_all(
        board, [each for each in layout.arrows if each.stroke is not Stroke.MOVE], frame, remember=True
    )
    for sprite, box in (*layout.guides, *(caption[1:3] for caption in layout.captions)):
        paste(board, sprite, *box[:2])
    for label in layout.labels:
        if label.leader:
            sprites.lead(board, *label.leader)
    for base in counters:
        _paint_under(board, base, frame)
    for base in counters:
        paste_centred(board, _face(base), base.x, base.y)
    for sprite, box in layout.badges:
        paste(board, sprite, *box[:2])
    for label in layout.labels:
        if label.leader and isinstance(label.of, Spot):
            paste_centred(board, sprites.pin(label.of.risky), *frame.pixel_on_board(label.of.at))
        paste(board, label.sprite, *label.box[:2])


def _paint_under(board: Image.Image, base: Base, frame: Frame) -> None:
    token, x, y, radius = base
    # One that a crowd has pushed right off its place is tied to it.
    if base.carries_id and math.dist(true := frame.pixel_on_board(token.at), (x, y)) > radius:
        sprites.lead(board, (x, y), true, style.LIVERIES[token.side].trim)
        paste_centred(board, tokens.model(token.side, 4), *true)
    if Mark.ACTIVE in token.marks:
        paste_centred(board, sprites.halo(token.side, radius), x, y)
    if (bearing := _bearing(token)) is not None:
        paste_centred(
            board, sprites.nose(token.side, radius + 1 + 3 * (Mark.ACTIVE in token.marks), bearing), x, y
        )


def _face(base: Base) -> Image.Image:
    token, _, _, radius = base
    if token.ghost:
        return tokens.ghost(token.side, radius, token.label * base.carries_id)
    if base.carries_id:
        return tokens.counter(token.side, radius, token.label, not _LAID_LOW.isdisjoint(token.marks))
    if token.unit:
        return tokens.model(token.side, radius, token.role)
    return sprites.base(token.side, radius, token.marks, _bearing(token))


def _bearing(token: Token) -> int | None:
    return None if token.facing is None else round(token.facing / _TURN) * _TURN % 360
