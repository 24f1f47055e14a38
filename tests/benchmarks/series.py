"""What the opponent and balance benchmarks of both scenarios share. Games are `sumpmaster simulate`'s own."""

import argparse
import os
import statistics
import time
from collections import defaultdict
from itertools import combinations, pairwise, product
from unittest import mock

from bot.engine import Mode
from bot.engine.game import full_options
from bot.opponent import Level
from bot.registry import SCENARIOS, rules_for
from bot.simulate import playout
from bot.simulate.figures import wilson
from bot.simulate.series import Series, playing

_ROTATION = 4  # games that give each player each roster on each side


def add_scenarios(parser):
    listed = [id for id in SCENARIOS if rules_for(id).system == "necromunda"]
    parser.add_argument("scenarios", nargs="*", default=listed, help=f"any of {', '.join(listed)}; or all")


def arguments(description, games, *, scenarios=False):
    parser = argparse.ArgumentParser(description=description)
    if scenarios:
        add_scenarios(parser)
    parser.add_argument("--games", type=int, default=games, help="rounded up, to play each match-up equally")
    parser.add_argument("--seed", default="report")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def factorial(scenario, maps, players, games, seed, jobs=1, *, all_pairs=False):
    """Each starter against the next, or against all, on every map from both sides: (pair, map, Outcome)."""
    rules = rules_for(scenario)
    starters = rules.starters()
    ids = list(starters)
    pairs = combinations(ids, 2) if all_pairs else pairwise([*ids, ids[0]])
    cells = list(product(pairs, maps))
    each = -(-games // (len(cells) * _ROTATION)) * _ROTATION
    for pair, map in cells:
        options = full_options(rules, Mode.BOARD, {"map": map})
        rosters = tuple(starters[id] for id in pair)
        series = Series(scenario, each, f"{seed}:{':'.join(pair)}:{map}", players, rosters, options)
        with playing(series, jobs) as outcomes:
            yield from ((pair, map, outcome) for outcome in outcomes)


def share(hits, tries):
    if not tries:
        return "none"
    low, high = wilson(hits, tries)
    return f"{hits}/{tries} = {hits / tries:.1%} ({low:.0%} to {high:.0%})"


def verdict(met, text):
    print(f"{'met   ' if met else 'MISSED'} {text}", flush=True)
    return met


def strength(scenario, maps, over_random, args, *, random_only=False):
    """Whether each level beats those below it often enough, and the normal one thinks fast enough."""
    met = []
    for players, target in (
        ((Level.NORMAL, Level.RANDOM), over_random),
        ((Level.NORMAL, Level.EASY), 0.65),
        ((Level.EASY, Level.RANDOM), 0.65),
    ):
        games = [game for *_, game in factorial(scenario, maps, players, args.games, args.seed, args.jobs)]
        wins = sum(game.winner == game.player for game in games)
        text = f"{players[0]} beats {players[1]}: {share(wins, len(games))}, target {target:.0%}"
        met.append(verdict(wins >= target * len(games), text))
        if random_only:
            return met[0]
    return all([*met, thinking(scenario, maps, args.seed)])


def thinking(scenario, maps, seed):
    """CPU time for each decision in the fewest games that give each starter each map and side."""
    times, choose = [], playout.choose

    def timed(*question):
        start = time.process_time()
        order = choose(*question)
        times.append(1000 * (time.process_time() - start))
        return order

    with mock.patch.object(playout, "choose", timed):
        list(factorial(scenario, maps, (Level.NORMAL, Level.NORMAL), 1, seed))
    slow = statistics.quantiles(times, n=20)[-1]
    spread = f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"
    text = f"{len(times)} decisions: {slow:.1f} ms at the 95th percentile, target 200; {spread}"
    return verdict(slow < 200, text)


def balance(scenario, maps, signs, args, *, starters=True):
    """Whether the starters and maps are even. Each of `signs` must be true of 20% of the Outcomes."""
    players = (Level.NORMAL, Level.NORMAL)
    played = list(factorial(scenario, maps, players, args.games, args.seed, args.jobs, all_pairs=True))
    winners = defaultdict(list)  # whether the first named won; None if nobody did
    for (first, second), _, game in played:
        winners[f"{first} beats {second}"].append(None if game.winner is None else game.winner == game.roster)
    for pair, _, game in played:
        for place, id in enumerate(pair):
            won = None if game.winner is None else (game.winner == game.roster) != bool(place)
            winners[f"{id} beats the rest"].append(won)
    if not starters:
        winners.clear()
    for _, map, game in played:
        if game.role:
            won = None if game.winner is None else game.winner == game.role[1]
            winners[f"the {game.role[0]} wins on {map}"].append(won)
        winners[f"side A wins on {map}"].append(None if game.winner is None else game.winner == 0)
    met = []
    for name, results in winners.items():
        wins, undecided = results.count(True), results.count(None)
        decided = len(results) - undecided
        even = 0.4 * decided <= wins <= 0.6 * decided and undecided <= len(results) / 4
        met.append(verdict(even, f"{name}: {share(wins, decided)}; {undecided} undecided"))
    for name, happened in signs.items():
        count = sum(bool(happened(game)) for *_, game in played)
        on_maps = ", ".join(
            f"{map} {statistics.fmean(bool(happened(g)) for _, m, g in played if m == map):.0%}"
            for map in maps
        )
        met.append(verdict(count >= 0.2 * len(played), f"{name}: {share(count, len(played))}; {on_maps}"))
    rounds = [game.rounds for *_, game in played]
    print(f"rounds: mean {statistics.fmean(rounds):.1f}, most {max(rounds)}")
    return all(met)
