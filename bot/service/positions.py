"""What is remembered of games between presses, so as not to work it out again."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine import Order, State
from bot.present.panels import Panel
from bot.store.games import Snapshot

# Whole positions, in bytes of their snapshots. In memory they are ten times as big.
POSITIONS_ROOM = 1 << 20


@dataclass(frozen=True)
class Position:
    """A state with the orders on offer in it. It is shared, so nobody may change it."""

    state: State
    orders: Sequence[Order]
    panels: dict[str, Panel] = field(default_factory=dict)


class _Label(NamedTuple):
    snapshot: int  # its hash
    size: int


class Recent:
    """One position for each game, good for one snapshot. What was used longest ago makes room."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: OrderedDict[int, tuple[_Label, Position]] = OrderedDict()

    def get(self, game_id: int, snapshot: Snapshot | None) -> Position | None:
        if game_id not in self._kept or self._kept[game_id][0].snapshot != hash(snapshot):
            return None
        self._kept.move_to_end(game_id)
        return self._kept[game_id][1]

    def keep(self, game_id: int, snapshot: Snapshot, position: Position, size: int) -> None:
        if game_id in self._kept:
            self._room += self._kept.pop(game_id)[0].size
        self._kept[game_id] = _Label(hash(snapshot), size), position
        self._room -= size
        while self._room < 0:
            _, (label, _) = self._kept.popitem(last=False)
            self._room += label.size
