"""What sets the levels apart."""

from dataclasses import dataclass

from bot.opponent import Level


@dataclass(frozen=True)
class Weights:
    caution: float  # how much it minds what the enemy can do to it
    foresight: float  # how much it minds what it can do next round
    zeal: float  # how much it wants the ground to hold
    whim: float  # the most by which it misjudges an option
    drilled: bool  # it moves for a shot, aims, picks its targets, minds the edges and plans who acts first


WEIGHTS = {
    Level.EASY: Weights(caution=0, foresight=0, zeal=0.5, whim=0.02, drilled=False),
    Level.NORMAL: Weights(caution=0.3, foresight=0.2, zeal=1.6, whim=0.01, drilled=True),
}
