"""The camera: where a board lies in its picture, and how much of it shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from bot.render import key
from bot.render.floor import Box
from bot.render.scene import Point, Scene
from bot.render.style import TITLE_HEIGHT, WIDTH

# Pixels to the inch. They are few, because the terrain is painted and kept once for each.
_ZOOMS = (44, 35, 28, 23)
_FURTHER_OUT = (22, 19, 16)
_PADDING = 38  # round what must be seen: a token, and its marks
_SMALLEST_SQUARE = 27
_SHORT = 540  # rows, which is all that a fight along a line needs
_TALLEST = 1400


@dataclass(frozen=True)
class Frame:
    """The board's place in the picture, in pixels. A close-up starts above and to the left of it."""

    left: int
    top: int
    width: int
    height: int
    scale: float  # pixels to the inch
    window: Box | None = None  # the part of the picture between the title and the key

    @classmethod
    def of(cls, scene: Scene, below: int | None = None, tall: int | None = None) -> "Frame":
        """`below` is the height of its key, if the caller knows it. `tall` fixes the picture's."""
        top, wanted = TITLE_HEIGHT * bool(scene.title), _wanted(scene)
        if not wanted:
            scale = min(WIDTH / scene.width, _TALLEST / scene.height)
            width, height = max(1, round(scene.width * scale)), max(1, round(scene.height * scale))
            return cls((WIDTH - width) // 2, top, width, height, scale, Box(0, top, WIDTH, top + height))
        room = (
            (tall or WIDTH) - top - (key.height(key.rows(scene)) if below is None else below)
        )  # no taller than wide
        scale = _zoom(scene, wanted, room)
        if (
            scene.grid and scale * scene.grid.step < _SMALLEST_SQUARE
        ):  # it must be read, whatever else is lost
            wanted = _wanted(replace(scene, focus=()))
            scale = min(_zoom(scene, wanted, room), _ZOOMS[1])
        xs, ys = zip(*wanted, strict=True)
        width, height = max(1, round(scene.width * scale)), max(1, round(scene.height * scale))
        if not tall and (max(ys) - min(ys)) * scale + 4 * _PADDING <= _SHORT:
            room = min(room, _SHORT)
        room, others = min(room, height), [token.at for token in scene.tokens] or wanted
        left = -_start(xs, [x for x, _ in others], scale, WIDTH, width)
        above = _start(ys, [y for _, y in others], scale, room, height)
        return cls(left, top - above, width, height, scale, Box(0, top, WIDTH, top + room))

    @property
    def view(self) -> Box:
        return self.window or Box(0, self.top, WIDTH, self.top + self.height)

    @cached_property
    def shown(self) -> Box:
        """The part of the view that the board fills."""
        left, top, right, bottom = self.view
        far = min(right, self.left + self.width), min(bottom, self.top + self.height)
        return Box(max(left, self.left), max(top, self.top), *far)

    @property
    def is_close_up(self) -> bool:
        left, top, right, bottom = self.shown
        return (right - left) * (bottom - top) < 0.9 * self.width * self.height

    @property
    def size(self) -> tuple[int, int]:
        """Of all the picture above the key."""
        return WIDTH, self.view.bottom

    def pixel(self, at: Point) -> Point:
        return self.left + at[0] * self.scale, self.top + at[1] * self.scale

    def pixel_on_board(self, at: Point) -> tuple[int, int]:
        """For what must be seen even if it strays over the edge."""
        x, y = self.pixel(at)
        return (
            round(min(max(x, self.left), self.left + self.width)),
            round(min(max(y, self.top), self.top + self.height)),
        )

    def shows(self, at: Point) -> bool:
        """What strays over the board's edge is shown on it."""
        west, north, east, south = self._inches_shown
        return west <= at[0] <= east and north <= at[1] <= south

    @cached_property
    def _inches_shown(self) -> tuple[float, float, float, float]:
        left, top, right, bottom = self.view
        return (
            (left - self.left) / self.scale if left > self.left else -inf,
            (top - self.top) / self.scale if top > self.top else -inf,
            (right - self.left) / self.scale if right < self.left + self.width else inf,
            (bottom - self.top) / self.scale if bottom < self.top + self.height else inf,
        )


def _wanted(scene: Scene) -> list[Point]:
    """All that must be seen. Nothing means the whole board."""
    points = list(scene.focus)
    if scene.heart:
        points += [(0, scene.heart[0]), (scene.width, scene.heart[1]), *(token.at for token in scene.tokens)]
    if grid := scene.grid:
        (x, y), step = grid.corner, grid.step
        points += [(x, y), (x + step * len(grid.columns), y + step * len(grid.rows))]
    if points:
        points += [spot.at for spot in scene.spots] + [token.at for token in scene.tokens if token.ghost]
    return [(min(max(x, 0), scene.width), min(max(y, 0), scene.height)) for x, y in points]


def _zoom(scene: Scene, wanted: Sequence[Point], room: int) -> float:
    """The closest that shows all these points."""
    across, down = (max(values) - min(values) for values in zip(*wanted, strict=True))
    fills, whole = WIDTH / scene.width, min(WIDTH / scene.width, room / scene.height)
    steps = [zoom for zoom in _ZOOMS if zoom > 1.1 * fills] + [fills]
    steps += [zoom for zoom in _FURTHER_OUT if whole < zoom < 0.95 * fills]
    for zoom in steps:
        wide = min(across * zoom + 2 * _PADDING, scene.width * zoom)
        if round(wide) <= WIDTH and min(down * zoom + 2 * _PADDING, scene.height * zoom) <= room:
            return zoom
    return min(fills, (WIDTH - 150) / scene.height, whole)  # the same however long the key is


def _start(wanted: Sequence[float], others: Sequence[float], scale: float, room: int, length: int) -> int:
    """Along one axis: centred on what is wanted, leaning towards the other tokens as far as it can."""
    if length <= room:
        return (length - room) // 2
    low, high = min(wanted) * scale, max(wanted) * scale
    middle = (low + high + 2 * scale * sum(others) / len(others)) / 4
    slack = min(max(0, room - (high - low)) / 2, 2 * _PADDING)
    start = min(max(middle - room / 2, high + slack - room), low - slack)
    return round(min(max(start, 0), length - room))
