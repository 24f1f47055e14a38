"""Floors for small battles. The usual platform covers x = 6 to 12 and y = 4 to 10."""

from bot.systems.necromunda.board.terrain import TerrainPiece
from tests.scenarios.toll_bridge.arena import FAR_NORTH, FAR_SOUTH, Arena, at

NO_WOUND = 1  # the wound roll of a hit that does nothing


def floor(height=3, x=9, y=7, width=6, depth=6, kind="platform", **fields):
    return TerrainPiece(name=kind, kind=kind, at=(x, y), size=(width, depth), height=height, **fields)


def ladder(x=9, y=10):
    return TerrainPiece(name="ladder", kind="ladder", at=(x, y), size=(1, 0.6))


def stairs(height=3):
    """Up to the usual platform's south side."""
    return floor(height, y=10 + height / 2, width=2, depth=height, kind="stairs", up="north")


def battle(a, b=(), *terrain, **terms):
    """Each side also has a fighter far away, so that the round goes on."""
    return Arena([*a, at(*FAR_NORTH)], [*b, at(*FAR_SOUTH)], terrain=terrain or [floor()], **terms)
