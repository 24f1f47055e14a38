"""Where each token is drawn and how large, and which of them stand together as a unit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from PIL import Image

from bot.render import sprites
from bot.render.art import icons
from bot.render.art import tokens as art
from bot.render.floor import Box
from bot.render.frame import Frame
from bot.render.scene import Mark, Role, Token
from bot.render.style import TRAYS

_LONGEST_ID = 3
_SMALLEST_COUNTER, _SMALLEST_OF_A_UNIT, _SMALLEST_BASE, _LARGEST_BASE = 19, 17, 5, 120
_MODEL = 0.76  # of a base, so that the unit's tray shows round each model
_CLOSE = 34  # pixels to the inch
_TOGETHER = 0.65  # inches between bases
_ROUNDS = 24
_SLIDES = (0, -25, 25, -50, 50, 90, -90, 135, -135, 180)  # degrees
_GRAZE = 100  # square pixels, which only the corners of round things share
_STATES = (Mark.HURT, Mark.DOWN, Mark.LOCKED, Mark.BURNING, Mark.BROKEN, Mark.CARRYING)


class Base(NamedTuple):
    token: Token
    x: int
    y: int
    radius: int

    @property
    def box(self) -> Box:
        reach = self.radius + (sprites.HALO if Mark.ACTIVE in self.token.marks else 0)
        return Box.around(self.x, self.y, 2 * reach, 2 * reach)

    @property
    def carries_id(self) -> bool:
        return _carries_id(self.token)


def _carries_id(token: Token) -> bool:
    return 0 < len(token.label) <= _LONGEST_ID


def groups(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each unit's models, in the groups in which they stand together."""
    units: dict[str, list[Token]] = {}
    for token in tokens:
        if token.unit and not token.ghost:
            units.setdefault(token.unit, []).append(token)
    for left in units.values():
        while left:
            group = [left.pop(0)]
            for token in group:
                reach, others, left = token.radius + _TOGETHER, left, []
                for other in others:
                    (group if math.dist(token.at, other.at) <= reach + other.radius else left).append(other)
            yield group


def trays(together: Sequence[Sequence[Token]], frame: Frame) -> Iterator[tuple[Image.Image, Box]]:
    """The chosen unit's is last, and so on top."""
    chosen = {token.unit for group in together for token in group if Mark.ACTIVE in token.marks}
    shades = _shades(together)
    for group in sorted(together, key=lambda group: group[0].unit in chosen):
        if len(group) > 1:
            models = [(*frame.pixel_on_board(each.at), round(each.radius * frame.scale)) for each in group]
            left, top = (min(model[axis] - model[2] for model in models) - 4 for axis in (0, 1))
            side, unit = group[0].side, group[0].unit
            shifted = tuple(sorted((x - left, y - top, reach) for x, y, reach in models))
            tray = art.tray(side, shades[unit], unit in chosen, shifted)
            yield tray, Box(left, top, left + tray.width, top + tray.height)


def _shades(together: Sequence[Sequence[Token]]) -> dict[str, int]:
    """Each unit keeps the shade of its number, unless a friend that it touches has taken that."""
    shades: dict[str, int] = {}
    boxes: dict[Box, Token] = {}
    for group in together:
        xs, ys = zip(*(token.at for token in group), strict=True)
        box, first = Box(*(round(10 * edge) for edge in (min(xs), min(ys), max(xs), max(ys)))), group[0]
        taken = {shades[boxes[near].unit] for near in box.among(boxes, 15) if boxes[near].side == first.side}
        number = int("".join(filter(str.isdecimal, first.unit)) or 0)
        choices = [(number + step) % len(TRAYS[0]) for step in range(len(TRAYS[0]))]
        shades.setdefault(first.unit, min(choices, key=taken.__contains__))
        boxes[box] = first
    return shades


def bases(tokens: Sequence[Token], together: Sequence[Sequence[Token]], frame: Frame) -> list[Base]:
    """In a group with no id among it, such as a unit's stragglers, the middle model is given one."""
    unnamed = [group for group in together if all(token.label != token.unit for token in group)]
    plain = ([token for token in group if not token.label] for group in unnamed)
    bearers = {id(sorted(group, key=lambda token: token.at)[len(group) // 2]) for group in plain if group}
    named = [replace(token, label=token.unit) if id(token) in bearers else token for token in tokens]
    found = [Base(token, *frame.pixel_on_board(token.at), _radius(token, frame.scale)) for token in named]
    return [base for base in found if not base.carries_id] + _eased([b for b in found if b.carries_id], frame)


def badges(counters: Sequence[Base]) -> list[tuple[Image.Image, Box]]:
    """Round each rim: what it is at the top left, how it is at the top right, its height and readiness below.

    In a crowd a badge slides round the rim, off its neighbours' ids and badges.
    """
    placed: list[tuple[Image.Image, Box]] = []
    for base in counters:
        token, x, y, radius = base
        worn = [(icons.roundel(mark), 45) for mark in _STATES if mark in token.marks]
        worn += [(icons.roundel(token.role), 315)] if token.role is not Role.PLAIN else []
        worn += [(icons.chip(f"{round(token.height, 1):g}", True, 16), 215)] if token.height >= 0.5 else []
        worn += [(icons.roundel(Mark.READY), 135)] if Mark.READY in token.marks else []
        if not worn:
            continue
        near = Box.around(x, y, 2 * radius + 50, 2 * radius + 50)
        ids = near.among(
            [Box.around(b.x, b.y, round(1.6 * b.radius), b.radius) for b in counters if b is not base], 0
        )
        others = near.among([box for _, box in placed], 0)
        for sprite, usual in worn:
            best: tuple[float, Box] | None = None
            for slide in _SLIDES:
                turn, reach = math.radians(usual + slide), radius + 4
                box = Box.around(x + reach * math.sin(turn), y - reach * math.cos(turn), *sprite.size)
                cost = 6 * _shared(box, ids) + _shared(box, others)
                if best is None or cost < best[0]:
                    best = cost, box
                if cost <= _GRAZE:
                    break
            assert best
            others.append(best[1])
            placed.append((sprite, best[1]))
    return placed


def _shared(box: Box, others: Sequence[Box]) -> int:
    """The area that it has in common with them."""
    left, top, right, bottom = box
    return sum(
        (min(right, other[2]) - max(left, other[0])) * (min(bottom, other[3]) - max(top, other[1]))
        for other in box.among(others, 0)
    )


def _radius(token: Token, scale: float) -> int:
    true = token.radius * scale
    if _carries_id(token):
        smallest = _SMALLEST_OF_A_UNIT if token.unit and scale < _CLOSE else _SMALLEST_COUNTER
        smallest += 2 * (len(token.label) == _LONGEST_ID)
        return min(max(int(true + 0.3), smallest), _LARGEST_BASE)
    return min(max(int(true * (_MODEL if token.unit else 1) + 0.3), _SMALLEST_BASE), _LARGEST_BASE)


def _eased(counters: list[Base], frame: Frame) -> list[Base]:
    """Counters are larger than life, so those that overlap are pushed apart, and all are kept in view."""
    places = [[float(base.x), float(base.y)] for base in counters]
    # A little more room shows whose each badge is. In a close-up it moves them least.
    worn = [bool(base.token.marks - {Mark.READY}) or base.token.role is not Role.PLAIN for base in counters]
    room = [
        0 if base.token.unit else 1.5 + wears * (4 if frame.scale >= _CLOSE else 2.5)
        for base, wears in zip(counters, worn, strict=True)
    ]
    view = frame.view
    near = [
        (
            places[first],
            places[second],
            one.radius + two.radius + room[first] + room[second],
            one.token.side + two.token.side,
            first,
        )
        for (first, one), (second, two) in combinations(enumerate(counters), 2)
        if abs(one.x - two.x) + abs(one.y - two.y) < 4 * (one.radius + two.radius)
    ]
    for _ in range(_ROUNDS):
        for place, base in zip(places, counters, strict=True):
            place[0] = min(max(place[0], view.left + base.radius), view.right - base.radius)
            place[1] = min(max(place[1], view.top + base.radius), view.bottom - base.radius)
        settled = True
        for here, there, apart, squares, number in near:
            east, south = there[0] - here[0], there[1] - here[1]
            if abs(east) >= apart or abs(south) >= apart:
                continue
            if not (span := math.hypot(east, south)):
                east, south, span = math.cos(number), math.sin(number), 1
            # Squares meet sooner at their corners.
            gap = span + (max(abs(east), abs(south)) - span) * 0.4 * squares
            if gap < apart - 1:
                push, settled = (apart - gap) / 2 / span, False
                here[:] = here[0] - east * push, here[1] - south * push
                there[:] = there[0] + east * push, there[1] + south * push
        if settled:
            break
    return [base._replace(x=round(x), y=round(y)) for base, (x, y) in zip(counters, places, strict=True)]
