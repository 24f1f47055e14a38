"""Release 1.0's own Sewer Fight opponent in today's game, on the seeds that `sewer_fight_opponent` plays.

It needs the git history.
"""

import importlib
import sys
import tempfile
from pathlib import Path
from unittest import mock

from bot.opponent import Level
from bot.scenarios.sewer_fight.board.maps import shipped
from bot.simulate import playout
from tests.benchmarks import series
from tests.benchmarks.order import extract_release


def first_opponent(folder):
    """Under another name, or its modules would import today's in place of one another."""
    extract_release(folder)
    package = (folder / "bot" / "opponent" / "sewer_fight").rename(folder / "first_opponent")
    for file in package.glob("*.py"):
        file.write_text(file.read_text("utf-8").replace("bot.opponent.sewer_fight", package.name), "utf-8")
    sys.path.append(str(folder))
    return importlib.import_module(package.name)


def main():
    args, todays = series.arguments(__doc__, games=216), playout.choose
    with tempfile.TemporaryDirectory() as folder:
        first = first_opponent(Path(folder))

        def choose(scenario, level, *question):
            if level is not Level.NORMAL:
                return todays(scenario, level, *question)
            state, orders, rng = question
            return first.choose(state, orders, level, rng)

        with mock.patch.object(playout, "choose", choose):
            for foe in (Level.RANDOM, Level.EASY):
                played = series.factorial(
                    "sewer-fight", shipped(), (Level.NORMAL, foe), args.games, args.seed
                )
                wins = [game.winner == game.player for *_, game in played]
                print(f"1.0's opponent beats {foe}: {series.share(sum(wins), len(wins))}", flush=True)


if __name__ == "__main__":
    main()
