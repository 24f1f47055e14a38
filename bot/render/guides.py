"""What tells where things are: the ruler, the grid of squares to pick from, and the inset."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from PIL import Image, ImageDraw

from bot.render import palette, sprites, style
from bot.render.art.brush import tone
from bot.render.art.icons import chip
from bot.render.art.relief import colour_of
from bot.render.floor import Box, Floor
from bot.render.frame import Frame
from bot.render.scene import Area, Grid, Material, Scene, Shape

_INSET, _INSET_MARGIN = 116, 8
_NUMBERS_APART = 100  # pixels
_ON_INSET = (Material.SLUDGE, Material.WATER, Material.DECK, Material.GRATING, Material.SLAB, Material.TILES)

Placed = tuple[Image.Image, Box]


def _marks(origin: int, scale: float, first: int, last: int) -> Iterator[tuple[int, int, bool]]:
    """Each inch in view, its pixel, and whether it has a number."""
    numbered = next(step for n in count() if (step := 3 * 2**n) * scale >= _NUMBERS_APART)
    for inch in range(0, int((last - origin) / scale) + 1, max(1, numbered // 6)):
        if (at := origin + round(inch * scale)) >= first:
            yield inch, at, inch % numbered == 0


def ruler_numbers(frame: Frame) -> Iterator[Placed]:
    left, top, right, bottom = frame.shown
    for inch, x, numbered in _marks(frame.left, frame.scale, left + 44, right - 14):
        if numbered:
            number = sprites.words(str(inch), style.TINY, style.MUTED)
            yield number, Box.around(x, top + 22, *number.size)
    for inch, y, numbered in _marks(frame.top, frame.scale, top + 36, bottom - 12):
        if numbered:
            number = sprites.words(str(inch), style.TINY, style.MUTED)
            yield number, Box.around(left + 12 + number.width // 2, y, *number.size)


def paint_ruler(picture: Image.Image, frame: Frame) -> None:
    left, top, right, bottom = frame.shown
    draw = ImageDraw.Draw(picture)
    for _, x, numbered in _marks(frame.left, frame.scale, left, right):
        draw.rectangle((x - 1, top, x, top + (9 if numbered else 4)), style.MUTED)
    for _, y, numbered in _marks(frame.top, frame.scale, top, bottom):
        draw.rectangle((left, y - 1, left + (9 if numbered else 4), y), style.MUTED)


def grid_names(grid: Grid, frame: Frame, floor: Floor) -> Iterator[Placed]:
    """Above the grid and to its left or, where a piece is in the way, on the far side."""
    (left, top), step = frame.pixel(grid.corner), grid.step * frame.scale
    right, bottom = left + step * len(grid.columns), top + step * len(grid.rows)
    size = style.SMALL if step >= 27 else style.TINY - 1
    columns = [
        [(left + (n + 0.5) * step, y) for y in (top - 14, bottom + 14)] for n in range(len(grid.columns))
    ]
    rows = [[(x, top + (n + 0.5) * step) for x in (left - 18, right + 18)] for n in range(len(grid.rows))]
    for name, places in zip((*grid.columns, *grid.rows), columns + rows, strict=True):
        sprite = chip(name[:3], size=size)
        boxes = [Box.around(x, y, *sprite.size) for x, y in places]
        if free := [box for box in boxes if floor.is_free(*box)]:
            yield sprite, free[0]


def paint_grid(picture: Image.Image, grid: Grid, frame: Frame) -> None:
    """A thin line round each open square, a bold one round them all, and a notch in a risky one."""
    (left, top), step, draw = frame.pixel(grid.corner), grid.step * frame.scale, ImageDraw.Draw(picture)
    faint, squares = style.mix(style.SAFE, style.SHADOW, 0.4), grid.open | grid.risky
    for column, row in squares:
        x, y, far_x, far_y = (
            round(v) for n in (0, 1) for v in (left + (column + n) * step, top + (row + n) * step)
        )
        draw.rectangle((x, y, far_x, far_y), outline=faint)
        sides = {(-1, 0): (x, y, x, far_y), (1, 0): (far_x, y, far_x, far_y)}
        sides |= {(0, -1): (x, y, far_x, y), (0, 1): (x, far_y, far_x, far_y)}
        for (east, south), line in sides.items():
            if (column + east, row + south) not in squares:
                draw.line(line, style.SAFE, 3)
        if (column, row) in grid.risky:
            draw.polygon([(x + 2, y + 2), (x + step * 0.42, y + 2), (x + 2, y + step * 0.42)], style.RISKY)


def inset_box(scene: Scene, frame: Frame, floor: Floor, pieces: Sequence[Box]) -> Box | None:
    """The first clear place along the picture's edge. A crowd that leaves none goes without."""
    shrink = _INSET / max(scene.width, scene.height)
    width, height = round(scene.width * shrink) + 6, round(scene.height * shrink) + 6
    left, top, right, bottom = frame.view
    xs = (right - _INSET_MARGIN - width, left + _INSET_MARGIN, (left + right - width) // 2)
    ys = (bottom - _INSET_MARGIN - height, top + _INSET_MARGIN, (top + bottom - height) // 2)
    order = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (1, 2), (2, 0), (2, 1))
    boxes = [Box(xs[across], ys[down], xs[across] + width, ys[down] + height) for across, down in order]
    free = [box for box in boxes if floor.is_free(*box)]
    return min(free, key=lambda box: len(box.among(pieces, 0)), default=None)


def _sketch(draw: ImageDraw.ImageDraw, shapes: Iterable[Shape], shrink: float) -> None:
    for shape in shapes:
        if (
            isinstance(shape, Area)
            and len(shape.outline) > 2
            and (shape.height < 0 or shape.material in _ON_INSET)
        ):
            draw.polygon([(x * shrink, y * shrink) for x, y in shape.outline], tone(colour_of(shape), 1))


def paint_inset(picture: Image.Image, scene: Scene, frame: Frame, box: Box) -> None:
    small = palette.canvas(box.right - box.left - 6, box.bottom - box.top - 6)
    draw, shrink = ImageDraw.Draw(small), small.width / scene.width
    _sketch(draw, (*scene.backdrop, *scene.shapes), shrink)
    for token in scene.tokens:
        x, y, reach = token.at[0] * shrink, token.at[1] * shrink, 1 if token.unit else 2
        dot = draw.rectangle if token.side else draw.ellipse
        dot((x - reach, y - reach, x + reach, y + reach), style.LIVERIES[token.side].trim)
    left, top, right, bottom = frame.shown
    corners = (left - frame.left, top - frame.top, right - frame.left, bottom - frame.top)
    draw.rectangle(
        [edge * shrink / frame.scale - n // 2 for n, edge in enumerate(corners)], None, style.GOLD, 2
    )
    border = ImageDraw.Draw(picture)
    border.rectangle((box.left, box.top, box.right - 1, box.bottom - 1), style.MUTED, style.SHADOW, 2)
    own = palette.indexes(picture, palette.colours_in(small))
    picture.paste(palette.recoloured(small, own), (box.left + 3, box.top + 3))
