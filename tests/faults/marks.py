"""Which post a message carries, read from the id of its first block."""

from types import SimpleNamespace

from bot.store.records import Seed
from bot.ui.posting import board


def marker_of(mark, records):
    """The footer that an aside would have in its place. `records` are the stored games' JSON, by id."""
    for id, record in records.items():
        for seed in record["seeds"]:
            game = SimpleNamespace(id=id, seeds=[Seed(hash=seed["hash"], secret=None)])
            number = mark - board.mark(game, SimpleNamespace(number=0))
            if 0 <= number <= record["posted"] + 100:
                return board.marker(game, SimpleNamespace(number=number))
    return ""
