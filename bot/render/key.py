"""The key under the board: the sides, then the marks, roles, spots and terrain in use."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.render import sprites, style
from bot.render.art import icons, props, relief, tokens
from bot.render.lettering import or_else
from bot.render.pen import paste, paste_centred
from bot.render.scene import Area, Mark, Prop, Purpose, Role, Scene, Thing

_MARGIN = 12
_ROW = 28
_SYMBOL = 26
_BETWEEN = 12
_PURPOSES = {Purpose.SHOT: "Shot", Purpose.COVER: "Cover", Purpose.HIDDEN: "Hidden", Purpose.HIGH: "High"}


class KeyItem(NamedTuple):
    symbol: Image.Image
    words: Image.Image

    @property
    def width(self) -> int:
        return _SYMBOL + self.words.width


def rows(scene: Scene) -> list[list[KeyItem]]:
    items = [
        KeyItem(
            tokens.model(side, 10),
            sprites.words(_side_name(side, name), style.SMALL, style.BRIGHT, None, 340),
        )
        for side, name in enumerate(scene.sides)
        if name
    ]
    items += [
        KeyItem(symbol, sprites.words(meaning, style.TINY, style.MUTED, None, 340))
        for symbol, meaning in _meanings(scene)
    ]
    lines: list[list[KeyItem]] = []
    left = 0
    for item in items:
        if item.width > left:
            lines.append([])
            left = style.WIDTH - 2 * _MARGIN
        lines[-1].append(item)
        left -= item.width + _BETWEEN
    return lines


def _meanings(scene: Scene) -> Iterator[tuple[Image.Image, str]]:
    marks, names = frozenset().union(*(token.marks for token in scene.tokens)), dict(scene.legend)
    yield from (
        (icons.roundel(mark), names.get(mark, mark.name.capitalize())) for mark in Mark if mark in marks
    )
    roles, shapes = {token.role for token in scene.tokens}, (*scene.backdrop, *scene.shapes)
    for meant, word in scene.meanings:
        if isinstance(meant, Role):
            if meant in roles:
                yield icons.roundel(meant), word
        elif isinstance(meant, Thing):
            if any(isinstance(shape, Prop) and shape.thing is meant for shape in shapes):
                yield (
                    tokens.ghost(0, 11, "", True) if meant is Thing.CASUALTY else props.prop(meant, 11),
                    word,
                )
        elif area := next(
            (each for each in shapes if isinstance(each, Area) and each.material is meant), None
        ):
            yield relief.sample(meant, relief.colour_of(area)), word
    purposes = {spot.purpose for spot in scene.spots}
    yield from ((icons.roundel(purpose), word) for purpose, word in _PURPOSES.items() if purpose in purposes)
    if any(spot.risky for spot in scene.spots) or (scene.grid and scene.grid.risky):
        yield sprites.pin(True, 11), "Risky"


def _side_name(side: int, name: str) -> str:
    return or_else(name, f"Side {'AB'[side]}")


def height(key: list[list[KeyItem]]) -> int:
    return len(key) * _ROW + 8 if key else 0


def paint(picture: Image.Image, key: list[list[KeyItem]], top: int) -> None:
    for row, entries in enumerate(key):
        x, y = _MARGIN, top + 4 + row * _ROW + _ROW // 2
        for entry in entries:
            paste_centred(picture, entry.symbol, x + 11, y)
            paste(picture, entry.words, x + _SYMBOL - 2, y - entry.words.height // 2)
            x += entry.width + _BETWEEN
