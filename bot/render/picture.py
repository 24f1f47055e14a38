"""A scene as a PNG."""

import io
from collections.abc import Callable

from PIL import Image

from bot.render import key, palette, sprites, style, terrain
from bot.render.backdrop import backdrop
from bot.render.frame import Frame
from bot.render.layout import Layout, is_arrow, lay_out
from bot.render.lettering import length, printable
from bot.render.pen import paste, paste_centred
from bot.render.scene import Mark, Prop, Scene, Spot, Text, Token
from bot.render.style import RGB
from bot.render.trimming import trimmed

_TITLE_ROOM = style.WIDTH - 28
_TURN = 5  # facings are rounded to this many degrees, so that few arrowheads need drawing
_SHAPE_COLOURS = 64


def draw(scene: Scene) -> bytes:
    picture, colours, trim = _paint_whole(scene)
    # Trimming copies the picture, which is far quicker at one byte a pixel.
    return png(trim(palette.indexed(picture, colours)))


def png(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    # Lower levels make larger files; higher ones take much longer for little gain.
    picture.save(out, "PNG", compress_level=6)
    return out.getvalue()


def height(scene: Scene) -> int:
    return Frame.of(scene).size[1] + key.height(key.rows(scene))


def paint(scene: Scene) -> tuple[Image.Image, list[RGB]]:
    """The picture, and the colours that it needs, the most needed first."""
    picture, colours, trim = _paint_whole(scene)
    return trim(picture), colours


def _paint_whole(scene: Scene) -> tuple[Image.Image, list[RGB], Callable[[Image.Image], Image.Image]]:
    """With the function that cuts off the board's empty ends."""
    frame, legend = Frame.of(scene), key.rows(scene)
    picture, ground_colours = backdrop(scene, frame, key.height(legend))
    figures = [shape for shape in scene.shapes if not isinstance(shape, Text | Prop)]
    for figure in figures:
        if not is_arrow(figure):
            terrain.paint(picture, figure, frame, remember=True)
    layout = lay_out(scene, frame)
    _paint_pieces(picture, layout, frame)
    paint_title(picture, scene.title)
    key.paint(picture, legend, frame.size[1])

    def trim(whole: Image.Image) -> Image.Image:
        return trimmed(whole, frame, layout, scene.heart) if scene.heart else whole

    own = [colour for figure in figures for colour in terrain.colours(figure)]
    for caption in (*layout.captions, *layout.labels):
        if isinstance(caption.of, Text):
            own += [caption.of.colour, caption.of.plate or style.PAGE]
    own = list(dict.fromkeys(own))
    own += [style.mix(colour, scene.ground, 0.5) for colour in own]
    return picture, [*palette.furniture(), *map(style.rgb, own[:_SHAPE_COLOURS]), *ground_colours], trim


def paint_title(picture: Image.Image, title: str) -> None:
    """As large as fits."""
    if line := printable(title):
        sizes = (style.LARGE, style.NORMAL)
        size = next((size for size in sizes if length(line, size) <= _TITLE_ROOM), style.SMALL)
        words = sprites.words(line, size, style.BRIGHT, style.PAGE, _TITLE_ROOM)
        paste(picture, words, 7, 26 - words.height // 2)


def _paint_pieces(board: Image.Image, layout: Layout, frame: Frame) -> None:
    for caption in layout.captions:
        paste(board, caption.sprite, *caption.box[:2])
    for token, x, y, radius in layout.bases:
        if Mark.ACTIVE in token.marks:
            paste_centred(board, sprites.halo(token.side, radius), x, y)
    for token, x, y, radius in layout.bases:
        if (bearing := _bearing(token)) is not None:
            paste_centred(board, sprites.nose(token.side, radius, bearing), x, y)
    for token, x, y, radius in layout.bases:
        paste_centred(board, sprites.base(token.side, radius, token.marks, _bearing(token)), x, y)
    for arrow in layout.arrows:  # over the tokens, or a crowd would hide them
        terrain.paint(board, arrow, frame, remember=True)
    for label in layout.labels:
        if label.leader:
            sprites.lead(board, *label.leader)
    for label in layout.labels:
        if label.leader and isinstance(label.of, Spot):
            paste_centred(board, sprites.pin(label.of.risky), *frame.pixel_on_board(label.of.at))
        paste(board, label.sprite, *label.box[:2])


def _bearing(token: Token) -> int | None:
    return None if token.facing is None else round(token.facing / _TURN) * _TURN % 360
