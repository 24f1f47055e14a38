"""A scene as a PNG."""

import io
import math

from PIL import Image

from bot.render import guides, key, palette, sprites, style, terrain
from bot.render.art import tokens
from bot.render.backdrop import backdrop
from bot.render.crowd import Base
from bot.render.frame import Frame
from bot.render.layout import Layout, is_arrow, lay_out
from bot.render.lettering import length, printable
from bot.render.pen import paste, paste_centred
from bot.render.scene import Mark, Scene, Spot, Stroke, Text, Token
from bot.render.style import RGB

_TITLE_ROOM = style.WIDTH - 28
_TURN = 15  # facings are rounded to this many degrees, so that few arrowheads need drawing
_SHAPE_COLOURS = 72
_LAID_LOW = frozenset({Mark.DOWN, Mark.HURT})


def draw(scene: Scene) -> bytes:
    return png(palette.indexed(*paint(scene)))


def png(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    # Lower levels make larger files; higher ones take much longer for little gain.
    picture.save(out, "PNG", compress_level=6)
    return out.getvalue()


def height(scene: Scene) -> int:
    return Frame.of(scene).size[1] + key.height(key.rows(scene))


def paint(scene: Scene, like: Scene | None = None) -> tuple[Image.Image, list[RGB]]:
    """The picture, and the colours that it needs, the most needed first. `like` lends its camera and key."""
    legend = key.rows(like or scene)
    frame = Frame.of(like or scene, key.height(legend))
    picture, ground_colours = backdrop(scene, frame, key.height(legend))
    own = terrain.paint_all(
        picture, (each for each in scene.shapes if not is_arrow(each)), frame, remember=True
    )
    layout = lay_out(scene, frame)
    if scene.grid:
        guides.paint_grid(picture, scene.grid, frame)
    elif scene.ruler:
        guides.paint_ruler(picture, frame)
    own += _paint_pieces(picture, layout, frame)
    if layout.inset:
        guides.paint_inset(picture, scene, frame, layout.inset)
    picture.paste(style.PAGE, (0, 0, style.WIDTH, frame.view.top))
    picture.paste(style.PAGE, (0, frame.view.bottom, *picture.size))
    paint_title(picture, scene.title)
    key.paint(picture, legend, frame.view.bottom)
    for caption in (*layout.captions, *layout.labels):
        if isinstance(caption.of, Text):
            own += [style.rgb(caption.of.colour), style.rgb(caption.of.plate or style.PAGE)]
    return picture, [*palette.furniture(), *list(dict.fromkeys(own))[:_SHAPE_COLOURS], *ground_colours]


def paint_title(picture: Image.Image, title: str) -> None:
    """As large as fits."""
    if line := printable(title):
        size = style.NORMAL if length(line, style.NORMAL) <= _TITLE_ROOM else style.SMALL
        words = sprites.words(line, size, style.BRIGHT, style.PAGE, _TITLE_ROOM)
        paste(picture, words, 5, (style.TITLE_HEIGHT - words.height) // 2)


def _paint_pieces(board: Image.Image, layout: Layout, frame: Frame) -> list[RGB]:
    moves = [arrow for arrow in layout.arrows if arrow.stroke is Stroke.MOVE]
    terrain.paint_all(board, moves, frame, remember=True)
    for sprite, box in layout.trays:
        paste(board, sprite, *box[:2])
    counters = [base for base in layout.bases if base.carries_id]
    for base in layout.bases:
        if not base.carries_id:
            _paint_under(board, base, frame)
            paste_centred(board, _face(base), base.x, base.y)
    # Other arrows go over a unit's models, or a crowd would hide them, and under the ids.
    colours = terrain.paint_all(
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
    for base in counters:
        for sprite, box in base.badges():
            paste(board, sprite, *box[:2])
    for label in layout.labels:
        if label.leader and isinstance(label.of, Spot):
            paste_centred(board, sprites.pin(label.of.risky), *frame.pixel_on_board(label.of.at))
        paste(board, label.sprite, *label.box[:2])
    return colours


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
