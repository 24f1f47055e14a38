"""Pictures are sent with a palette, which makes them a third of the size and far quicker to encode.

A board is drawn straight onto such a canvas, one byte a pixel. Its palette begins with the furniture, and
takes on further colours as they are needed.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice

from PIL import Image

from bot.render import style
from bot.render.style import RGB, SHADOW, mix, rgb

CLEAR = 255  # the index left free for a replay's unchanged pixels
_GREYS = 5
_SHARED_OUT = 232  # the rest are kept for lines, which take their few colours as they are drawn


def distinct(colours: Iterable[RGB], most: int) -> list[RGB]:
    """The first few, less any that Pillow's colour matching could not tell from an earlier one."""
    cells: dict[RGB, RGB] = {}
    for colour in colours:
        cells.setdefault((colour[0] >> 2, colour[1] >> 2, colour[2] >> 2), colour)
    return list(islice(cells.values(), most))


def commonest(picture: Image.Image, most: int) -> list[RGB]:
    counts = picture.getcolors(1 << 15) or picture.getcolors(picture.width * picture.height) or []
    return distinct((colour for _, colour in sorted(counts, reverse=True) if isinstance(colour, tuple)), most)


@cache
def furniture() -> tuple[RGB, ...]:
    """The colours of tokens, spots and lettering, and a few blends for their edges: each costs bytes."""
    light, dark = style.LIVERIES
    solid = [style.PAGE, SHADOW, style.BRIGHT, style.MUTED, style.RULE, dark.fill, dark.ink, style.FIRE]
    blends = [mix(style.PAGE, style.BRIGHT, step / _GREYS) for step in range(1, _GREYS)]
    for colour in (light.fill, dark.edge, style.GOLD, style.SAFE, style.RISKY):
        solid.append(colour)
        blends += [mix(colour, SHADOW, share) for share in (0.2, 0.4, 0.7)]
    blends += [mix(dark.fill, end, share) for end in (dark.ink, SHADOW) for share in (0.33, 0.66)]
    solid += [colour for pair in (*style.MARK_COLOURS.values(), *style.TRAYS) for colour in pair]
    return tuple(dict.fromkeys(map(rgb, solid + blends)))


def indexed(picture: Image.Image, colours: Iterable[RGB]) -> Image.Image:
    """Each pixel as the nearest of these colours, of which the earliest are kept if there are too many."""
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(bytes(chain.from_iterable(distinct(colours, CLEAR))))
    return picture.quantize(palette=swatch, dither=Image.Dither.NONE)


def canvas(width: int, height: int) -> Image.Image:
    picture = Image.new("P", (width, height))
    picture.putpalette(bytes(chain.from_iterable(furniture())))
    return picture


def colours_in(picture: Image.Image) -> list[RGB]:
    """A palette's colours, in order."""
    return list(zip(*[iter(picture.getpalette() or ())] * 3, strict=True))


def indexes(picture: Image.Image, colours: Sequence[RGB], most: int = _SHARED_OUT) -> list[int]:
    """Of these colours on a canvas. It takes them on until it has `most`, and then gives its nearest."""
    found: dict[RGB, int] = picture.info.setdefault("indexes", {})
    if missing := [colour for colour in dict.fromkeys(colours) if colour not in found]:
        known = bytes(picture.getpalette() or ())
        if not found:
            found.update((colour, index) for index, colour in enumerate(colours_in(picture)))
            missing = [colour for colour in missing if colour not in found]
        taken = missing[: max(0, most - len(known) // 3)]
        if taken:
            picture.putpalette(known + bytes(chain.from_iterable(taken)))
            found.update((colour, index) for index, colour in enumerate(taken, len(known) // 3))
        if rest := missing[len(taken) :]:
            row = Image.frombytes("RGB", (len(rest), 1), bytes(chain.from_iterable(rest)))
            found.update(
                zip(rest, row.quantize(palette=picture, dither=Image.Dither.NONE).tobytes(), strict=True)
            )
    return [found[colour] for colour in colours]


def recoloured(piece: Image.Image, table: Sequence[int]) -> Image.Image:
    """With each index looked up in the table."""
    return Image.frombytes("P", piece.size, piece.tobytes().translate(bytes(table).ljust(256, b"\0")))
