"""Pictures are sent with a palette, which makes them a third of the size and far quicker to encode."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, islice

from PIL import Image

from bot.render import style
from bot.render.style import RGB, SHADOW, mix, rgb

CLEAR = 255  # the index left free for a replay's unchanged pixels
_GREYS = 6


def distinct(colours: Iterable[RGB], most: int) -> list[RGB]:
    """The first few, less any that Pillow's colour matching could not tell from an earlier one."""
    cells: dict[RGB, RGB] = {}
    for colour in colours:
        cells.setdefault((colour[0] >> 2, colour[1] >> 2, colour[2] >> 2), colour)
    return list(islice(cells.values(), most))


def commonest(picture: Image.Image, most: int) -> list[RGB]:
    counts = picture.getcolors(1 << 15) or picture.getcolors(picture.width * picture.height) or []
    return distinct((colour for _, colour in sorted(counts, reverse=True) if isinstance(colour, tuple)), most)


def colours_of(piece: Image.Image) -> list[RGB]:
    """A sprite's main colours. They are kept with it, as it is shared and never changes."""
    if "colours" not in piece.info:
        piece.info["colours"] = commonest(piece.convert("RGB"), 14)
    colours: list[RGB] = piece.info["colours"]
    return colours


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
    return tuple(map(rgb, solid + blends))


def indexed(picture: Image.Image, colours: Iterable[RGB]) -> Image.Image:
    """Each pixel as the nearest of these colours, of which the earliest are kept if there are too many."""
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(bytes(chain.from_iterable(distinct(colours, CLEAR))))
    return picture.quantize(palette=swatch, dither=Image.Dither.NONE)
