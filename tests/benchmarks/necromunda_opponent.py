"""How often each level of the Necromunda opponent beats those below it, and how long it thinks."""

from bot.registry import rules_for
from tests.benchmarks import series

if __name__ == "__main__":
    args, met = series.arguments(__doc__, games=216, scenarios=True), []
    for id in args.scenarios:
        print(rules_for(id).title)
        met.append(
            series.strength(id, list(rules_for(id).maps()), 0.9, args, random_only=id != "toll-bridge")
        )
    raise SystemExit(not all(met))
