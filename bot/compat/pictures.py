"""Release 1.0's steps in drawing a board, whose work the camera and the canvas have taken over."""

import math
from typing import Any

from PIL import Image

from bot.render import palette
from bot.render.backdrop import canvas
from bot.render.frame import Frame
from bot.render.layout import Layout
from bot.render.scene import Scene
from bot.render.style import RGB

# Cuts fall midway between the ruler's numbers, and far enough apart that the size seldom changes.
_STEP = 6
_HALF_A_NUMBER = 14


def trimmed(picture: Image.Image, frame: Frame, layout: Layout, heart: tuple[float, float]) -> Image.Image:
    """Without the rows of the board that hold no piece, spot or label, above and below `heart`."""
    boxes = [placed.box for placed in layout.bases] + [label.box for label in layout.labels]
    highest = min([heart[0], *((box.top - frame.top) / frame.scale for box in boxes)])
    lowest = max([heart[1], *((box.bottom - frame.top) / frame.scale for box in boxes)])
    foot = frame.top + frame.height
    start = max(frame.top, _row(frame, math.floor(highest / _STEP - 0.5)))
    end = min(foot, _row(frame, math.ceil(lowest / _STEP - 0.5)))
    bands = [(0, frame.top), (start, end), (foot, picture.height)]
    cut, at = picture.crop((0, 0, picture.width, sum(bottom - top for top, bottom in bands))), frame.top
    page: Any = picture.getpixel((0, 0))
    for top, bottom in bands[1:]:
        cut.paste(picture.crop((0, top, picture.width, bottom)), (0, at))
        at += bottom - top
    # The ruler's first and last numbers straddle the board's edges.
    if start > frame.top:
        cut.paste(page, (0, frame.top - _HALF_A_NUMBER, frame.left - 12, frame.top))
    if end < foot:
        seam = frame.top + end - start
        cut.paste(page, (0, seam, frame.left - 3, seam + frame.size[1] - foot))
    return cut


def _row(frame: Frame, step: int) -> int:
    return round(frame.pixel((0, (step + 0.5) * _STEP))[1])


def backdrop(scene: Scene, frame: Frame, below: int) -> tuple[Image.Image, list[RGB]]:
    picture = canvas(scene, frame, below)
    return picture.convert("RGB"), palette.colours_in(picture)
