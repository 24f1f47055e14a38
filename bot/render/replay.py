"""A game's scenes as a looping GIF. Frames are written as they are drawn, so memory stays bounded."""

import math
from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.refusal import Refusal
from bot.render import palette, picture, style
from bot.render.scene import Scene

MOST_FRAMES = 150
FRAME_MS, LAST_MS = 900, 4000
_CLIP_MS, _CLIP_HOLD_MS = 220, 3000
# A width, and the fewest frames worth keeping at it: below that, shrinking is the smaller loss.
_STEPS = ((style.WIDTH, 40), (style.WIDTH // 2, 2), (style.WIDTH // 4, 2), (style.WIDTH // 8, 2))
_KEEP_FRAME = 1  # GIF's disposal method: the next frame is laid over this one


def animate(scenes: Sequence[Scene], limit: int) -> bytes:
    """At most `limit` bytes. The first and last scenes are always shown."""
    if not scenes:
        raise Refusal("There is nothing to replay yet. Play a turn first.")
    for width, fewest in _STEPS:
        frames = min(len(scenes), MOST_FRAMES)
        fewest = min(fewest, frames)
        while True:
            gif, fitted = _attempt(_spread(scenes, frames), width, limit)
            if fitted == frames:
                return gif
            # Frames further apart differ more, so fewer than fitted this time will fit the next.
            frames = max(fitted * 4 // 5, 2 if frames > 2 and fitted else 0)
            if frames < fewest:
                break
    raise Refusal(f"A replay cannot fit in {limit:,} bytes. Use /board for a picture of the game.")


def clip(frames: Sequence[Scene], scene: Scene) -> bytes:
    """A short loop that leads up to `scene`. That comes first too, for those with animation turned off."""
    times = [_CLIP_HOLD_MS, 3 * _CLIP_MS, *[_CLIP_MS] * (len(frames) - 1)]
    return b"".join(_frames([scene, *frames], 1, times, frames[0])) + b";"


def _spread(scenes: Sequence[Scene], frames: int) -> list[Scene]:
    return [scenes[round(step * (len(scenes) - 1) / max(1, frames - 1))] for step in range(frames)]


def _attempt(scenes: Sequence[Scene], width: int, limit: int) -> tuple[bytes, int]:
    """The GIF, if all its frames fit, and how many did."""
    gif, times = bytearray(), [*[FRAME_MS] * (len(scenes) - 1), LAST_MS]
    for fitted, frame in enumerate(_frames(scenes, style.WIDTH // width, times)):
        gif += frame
        if len(gif) >= limit:
            return b"", fitted
    return bytes(gif + b";"), len(scenes)


def _frames(
    scenes: Sequence[Scene], shrink: int, times: Sequence[int], like: Scene | None = None
) -> Iterator[bytes]:
    """`like` lends its camera and key to all but the first, and fills the first one's height."""
    tallest = max(map(picture.height, scenes[:1] if like else scenes))
    height, before = math.ceil(tallest / shrink) * shrink, None
    for index, scene in enumerate(scenes):
        painted, colours = picture.paint(scene, like, height) if like and index else picture.paint(scene)
        page = Image.new("RGB", (style.WIDTH, height), style.PAGE)
        page.paste(painted)
        page = page.reduce(shrink)
        frame = palette.indexed(page, colours)
        swatch = bytes(frame.getpalette() or ())
        frame.putpalette(swatch.ljust(3 * 256, b"\0"))
        header: list[bytes] = []
        corner = (0, 0)
        if before is None:
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})
        else:
            frame, corner = _changes(frame, page, before)
        before = page
        body = GifImagePlugin.getdata(
            frame,
            corner,
            duration=times[index],
            disposal=_KEEP_FRAME,
            include_color_table=True,
            **({"transparency": palette.CLEAR} if index else {}),
        )
        yield b"".join(header + body)


def _changes(
    frame: Image.Image, page: Image.Image, before: Image.Image
) -> tuple[Image.Image, tuple[int, int]]:
    """The part of a frame that differs from the page before, clear where it does not, and its corner."""
    difference = ImageChops.difference(page, before)
    box = difference.getbbox() or (0, 0, 1, 1)
    same = difference.crop(box).convert("L", (1, 1, 1, 0)).point([255] + [0] * 255, "1")
    part = frame.crop(box)
    part.paste(palette.CLEAR, mask=same)
    return part, box[:2]
