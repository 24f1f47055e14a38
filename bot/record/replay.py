"""A game's stored positions as an animation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import overload

from bot.render.replay import animate
from bot.render.scene import Scene
from bot.store.games import Snapshot


class _Scenes(Sequence[Scene]):
    """Unpacks only the frames that are asked for, and keeps none."""

    def __init__(self, frames: Sequence[Snapshot], scene_of: Callable[[Snapshot], Scene]) -> None:
        self._frames, self._scene_of = frames, scene_of

    def __len__(self) -> int:
        return len(self._frames)

    @overload
    def __getitem__(self, place: int) -> Scene: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Scene]: ...
    def __getitem__(self, place: int | slice) -> Scene | Sequence[Scene]:
        if isinstance(place, slice):
            return _Scenes(self._frames[place], self._scene_of)
        return replace(self._scene_of(self._frames[place]), focus=())  # one camera for the whole game


def replay(frames: Sequence[Snapshot], scene_of: Callable[[Snapshot], Scene], limit: int) -> bytes:
    """A GIF of at most `limit` bytes. A position that was posted twice running is shown once."""
    return animate(_Scenes([frame for frame, _ in groupby(frames)], scene_of), limit)
