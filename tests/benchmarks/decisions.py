"""Every decision of seeded games between two normal opponents, over each map and starter in turn."""

from itertools import cycle, pairwise
from unittest import mock

from bot.engine import Mode
from bot.opponent import Level
from bot.registry import rules_for
from bot.simulate import playout

SCENARIOS = ("toll-bridge", "sewer-fight")


def decisions(scenario, games, seed, keep):
    """Pairs of `keep(state)` and the order then given."""
    rules, choose, made = rules_for(scenario), playout.choose, []
    maps = next(option.choices for option in rules.options(Mode.BOARD) if option.key == "map")

    def noting(scenario, level, state, orders, rng):
        made.append((keep(state), choose(scenario, level, state, orders, rng)))
        return made[-1][1]

    for game, map, pair in zip(range(games), cycle(maps), pairwise(cycle(rules.starters().values()))):
        with mock.patch.object(playout, "choose", noting):
            players = (Level.NORMAL, Level.NORMAL)
            playout.play_out(scenario, f"{seed}:{game}", players, rosters=pair, options={"map": map})
        yield from made
        made.clear()
