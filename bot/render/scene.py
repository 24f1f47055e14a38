"""A picture, described. Lengths are inches from the top left corner; bearings are degrees clockwise from up.

Text, line widths and tokens are sized by the renderer, so that they can be read at 400 pixels wide.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]
Colour: TypeAlias = str  # "#rrggbb"


class Pattern(Enum):
    """Tells areas apart without colour."""

    SOLID = auto()
    HATCH = auto()
    CROSSHATCH = auto()
    DOTS = auto()
    WAVES = auto()
    PLANKS = auto()


class Material(Enum):
    """What an area is made of. Its texture is in tones of the area's `fill`, if it has one."""

    PLATES = auto()  # a factory floor
    DECK = auto()  # rusting steel
    GRATING = auto()  # a gantry
    SLAB = auto()  # a solid platform
    ACID = auto()
    SLUDGE = auto()
    WATER = auto()
    RUBBLE = auto()
    HAZARD = auto()  # warning stripes
    BARRICADE = auto()  # low cover
    CRATES = auto()  # high cover
    MACHINE = auto()  # a solid block
    HEAP = auto()
    BRICK = auto()
    ROCK = auto()
    FLESH = auto()
    RIBS = auto()
    CRYSTAL = auto()
    VOID = auto()
    TILES = auto()
    ZONE = auto()  # ground to hold or to reach: a marked border, and the floor shows through
    SMOKE = auto()
    BLAST = auto()
    LIGHT = auto()  # a pool of it


@dataclass(frozen=True)
class Area:
    outline: tuple[Point, ...]
    fill: Colour | None
    edge: Colour | None = None
    pattern: Pattern = Pattern.SOLID
    ink: Colour | None = None  # of the pattern
    material: Material | None = None
    height: float = 0  # of a floor: it casts a shadow, and shows the figure. Below 0 it is sunken
    flow: float | None = None  # the bearing on which a liquid, or a pipe's brickwork, runs


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: Colour | None
    edge: Colour | None = None
    pattern: Pattern = Pattern.SOLID
    ink: Colour | None = None
    material: Material | None = None


class Stroke(Enum):
    """What a line stands for. All but the plain one have a look of their own, whatever its weight."""

    PLAIN = auto()
    MOVE = auto()  # one that was made
    HIT = auto()
    MISS = auto()
    PLANNED_MOVE = auto()  # or previewed
    PLANNED_SHOT = auto()
    THREAT = auto()  # from an enemy who could shoot there
    RAILING = auto()
    LADDER = auto()  # from its foot to its top
    STAIRS = auto()  # likewise
    DOOR_SHUT = auto()  # from post to post
    DOOR_OPEN = auto()
    DOOR_BROKEN = auto()


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    colour: Colour = "#ffffff"
    weight: Literal["thin", "normal", "bold"] = "normal"
    dashed: bool = False
    arrow: bool = False
    stroke: Stroke = Stroke.PLAIN
    side: int | None = None  # whose move or shot it is
    width: float = 1  # of stairs


@dataclass(frozen=True)
class Text:
    at: Point  # its centre
    text: str
    colour: Colour = "#ffffff"
    size: Literal["small", "normal", "large"] = "normal"
    plate: Colour | None = None  # a backing that keeps it readable
    names: Point | None = None  # if its own place is taken, it moves, with a leader line to here
    elsewhere: tuple[Point, ...] = ()  # other places that would do, the best first
    turn: int = 0  # degrees clockwise


class Thing(Enum):
    LOOT = auto()
    DEBRIS = auto()
    MANHOLE = auto()
    ENTRY = auto()
    EXIT = auto()  # an arrow on the floor, along its bearing
    FLAG = auto()
    WHEEL = auto()  # a valve, or a bridge's pivot
    CASUALTY = auto()
    TRAP = auto()
    AMMO = auto()


@dataclass(frozen=True)
class Prop:
    """A small thing on the floor, which no label covers."""

    at: Point
    thing: Thing
    radius: float = 0.5
    label: str = ""  # a few characters
    bearing: float = 0
    side: int | None = None


Shape: TypeAlias = Area | Disc | Line | Text | Prop


class Mark(Enum):
    """A token's state, shown by shape and never by colour alone."""

    READY = auto()
    ACTIVE = auto()  # the piece now acting
    DOWN = auto()  # pinned, gone to ground
    HURT = auto()  # seriously injured
    BROKEN = auto()  # or falling back
    BURNING = auto()
    LOCKED = auto()  # in close combat
    CARRYING = auto()  # loot


class Role(Enum):
    """What a piece is."""

    PLAIN = auto()
    LEADER = auto()
    CHAMPION = auto()
    HEAVY = auto()  # carries a heavy or special weapon
    CHARACTER = auto()
    MONSTER = auto()
    PET = auto()


@dataclass(frozen=True)
class Token:
    """Side 0 is round and light, side 1 square and dark. In a crowd they are eased apart, to be read."""

    at: Point
    side: int
    label: str  # such as "A3"; a long one stands beside it, and "" is one of a unit's other models
    radius: float = 0.5
    facing: float | None = None
    marks: frozenset[Mark] = frozenset()
    role: Role = Role.PLAIN
    unit: str = ""  # models of one unit stand on one outline, and any that stray from it are named
    height: float = 0  # of the floor under it
    ghost: bool = False  # where a piece would stand after a planned or previewed move
    count: int = 0  # its unit's models, if that is worth showing
    lost: int = 0  # and how many it has just lost


class Purpose(Enum):
    """What a spot is good for."""

    MOVE = auto()
    SHOT = auto()
    COVER = auto()  # a shot from cover, or cover alone
    HIDDEN = auto()
    HIGH = auto()


@dataclass(frozen=True)
class Spot:
    """A place on offer, with the number that it has in the menu."""

    at: Point
    label: str
    risky: bool = False
    purpose: Purpose = Purpose.MOVE


@dataclass(frozen=True)
class Grid:
    """Squares to pick from, named by column and row. Its names replace the ruler."""

    corner: Point  # top left
    step: float
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    open: frozenset[tuple[int, int]]  # the column and row of each square that can be picked
    risky: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    alt: str
    title: str = ""
    ground: Colour = "#2b2f36"
    backdrop: tuple[Shape, ...] = ()  # what seldom changes: drawn once and cached
    shapes: tuple[Shape, ...] = ()
    tokens: tuple[Token, ...] = ()
    spots: tuple[Spot, ...] = ()
    ruler: bool = False
    sides: tuple[str, str] = ("", "")  # names for the key
    legend: tuple[tuple[Mark, str], ...] = ()  # this game's word for each mark; only those in use are shown
    # A stretch, from top to bottom, that is always shown, across the whole board and with every token.
    heart: tuple[float, float] | None = None
    # What the camera must frame, besides spots, ghosts and the grid. With none, it shows the whole board.
    focus: tuple[Point, ...] = ()
    grid: Grid | None = None
    material: Material | None = None  # of the ground
    meanings: tuple[tuple[Role | Thing | Material, str], ...] = ()  # more for the key, if they are in use
