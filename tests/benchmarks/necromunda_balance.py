"""Whether each scenario's sides are even between two normal opponents.

Toll Bridge also judges the starter gangs, and whether its river matters.
"""

from bot.registry import rules_for
from tests.benchmarks import series

SIGNS = {
    "a fall at a pivot": lambda game: game.headlines["TB-6"] or game.headlines["TB-7"],
    "a use of debris": lambda game: game.headlines["TB-10"] or game.headlines["TB-11"],
}

if __name__ == "__main__":
    args, met = series.arguments(__doc__, games=3060, scenarios=True), []
    for id in args.scenarios:
        rules, source = rules_for(id), id == "toll-bridge"
        print(rules.title)
        met.append(series.balance(id, list(rules.maps()), SIGNS if source else {}, args, starters=source))
    raise SystemExit(not all(met))
