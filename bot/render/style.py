"""Sizes in pixels, and colours. A picture is drawn at twice the width at which it must be read."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from PIL import ImageColor

from bot.render.scene import Colour, Mark

RGB: TypeAlias = tuple[int, ...]

WIDTH = 800
TITLE_HEIGHT = 42
TINY = 19  # for what is seldom needed, such as the ruler
SMALL, NORMAL, LARGE = 22, 25, 31

PAGE = "#12151a"
SHADOW = "#07090c"
BRIGHT = "#f4f1e8"
MUTED = "#a3adba"
RULE = "#3a424e"
GOLD = "#ffd24a"
SAFE = "#4fe0cf"
RISKY = "#ff9a3c"
FIRE = "#ff7a3c"


@dataclass(frozen=True)
class Livery:
    fill: Colour
    edge: Colour
    ink: Colour
    trim: Colour  # of its leader lines and facing, which lie on the ground
    round: bool


LIVERIES = (
    Livery(fill="#f6efdc", edge=SHADOW, ink="#14161a", trim="#f6efdc", round=True),
    Livery(fill="#8a1424", edge="#ff9d94", ink="#ffffff", trim="#ff9d94", round=False),
)
# What a unit's models stand on, for each side. Neighbouring units take different ones.
TRAYS = (("#57503c", "#2f5a78", "#5f7a34"), ("#3c0c14", "#8a4a20", "#56295e"))

# On a light ground, then on a dark one.
MARK_COLOURS = {
    Mark.READY: ("#11702f", "#7dee8f"),
    Mark.ACTIVE: ("#7a4a00", GOLD),
    Mark.DOWN: ("#1b4a9c", "#a5cdff"),
    Mark.HURT: ("#b3121f", "#ff8f85"),
    Mark.BROKEN: ("#5f2a94", "#e2c6ff"),
    Mark.BURNING: ("#b23c00", "#ffb257"),
    Mark.LOCKED: ("#14161a", "#ffffff"),
    Mark.CARRYING: ("#7a4a00", GOLD),
}


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> RGB:
    return ImageColor.getrgb(colour)[:3]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    channels = (round(a + (b - a) * share) for a, b in zip(rgb(start), rgb(end), strict=True))
    return "#" + bytes(channels).hex()


def is_light(colour: Colour) -> bool:
    red, green, blue = rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue > 118
