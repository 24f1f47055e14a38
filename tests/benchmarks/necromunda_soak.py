"""Random games of Necromunda: no exception, dead end or broken invariant, and how soon they end."""

import argparse
import sys
from collections import Counter

from bot.registry import rules_for
from tests.benchmarks import series
from tests.scenarios.toll_bridge.dealt import soak_dealt
from tests.scenarios.toll_bridge.soak import soak

SIGNS = {  # of Toll Bridge
    "pivot checks": {"TB-6", "TB-7"},
    "leaps": {"TB-10"},
    "capsize checks": {"TB-12"},
    "drownings": {"TB-9"},
}


def holds_up(rules, args):
    signs = SIGNS if rules.id == "toll-bridge" else {}
    ended, rounds, seen, since, droughts = 0, 0, Counter(), Counter(), Counter()
    for seed in range(args.seed, args.seed + args.games):
        try:
            played = soak_dealt(seed, args.sample) if args.abilities else soak(seed, args.sample, rules=rules)
        except Exception as error:
            error.add_note(f"in the game of {rules.title} with seed {seed}")
            raise
        if (done := seed - args.seed + 1) % 100 == 0:
            print(f"{done} played", file=sys.stderr)
        ended += played.state.result is not None
        rounds += played.state.round
        told = {event.rule for event in played.events}
        for sign, ids in signs.items():
            seen[sign] += bool(told & ids)
            since[sign] = 0 if told & ids else since[sign] + 1
            droughts[sign] = max(droughts[sign], since[sign])
    print(f"{rules.title}: {args.games} games, no fault")
    print(f"{ended / args.games:.1%} ended within 30 rounds (target 95%)")
    print(f"mean length {rounds / args.games:.1f} rounds")
    for sign in signs:
        print(f"{sign}: in {seen[sign] / args.games:.0%} of games, at most {droughts[sign]} in a row without")
    return ended >= 0.95 * args.games and max(droughts.values(), default=0) < 40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    series.add_scenarios(parser)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=float, default=0.02, help="share of decisions to try every order at")
    parser.add_argument("--abilities", action="store_true", help="Toll Bridge only: deal them, in both modes")
    args = parser.parse_args()
    ids = ["toll-bridge"] if args.abilities else args.scenarios
    met = [holds_up(rules_for(id), args) for id in ids]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
