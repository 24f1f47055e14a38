"""What a press costs a player: requests, bytes and the wait for new controls, over whole seeded games.

The bot's real process plays against the mock of Discord, at 80 ms a request, with a pinned board. A press is
a random control that needs no typing. Everything that the bot sends from a game's first press on is
counted. The exit status is 1 if a limit is passed.
"""

import argparse
import asyncio
import sys
from statistics import median, quantiles

from tests.benchmarks.tables import REAL_SCENARIOS
from tests.wire.rig import rig
from tests.wire.scenes.pace import play

LATENCY = 0.08
MOST_REQUESTS, MOST_KB, MOST_TRIPS = 2, 60, 2
MOST_PRESSES = 2000  # in a game
OPPONENTS = ("person", "bot")


async def measure(scenario, opponent, think, least):
    async with rig("presses", launch=False, latency=LATENCY) as d:
        d.launcher = "tests.benchmarks.seeded_launch"
        await d.launch()
        made, traffic = [], []
        while len(made) < least:
            channel = d.channel()
            await d.begin(channel, scenario, solo=opponent == "bot")
            start = len(d.calls)
            made += await play(d, channel, MOST_PRESSES, think)
            traffic.append(d.traffic(start))
        assert " ERROR " not in d.log, d.log
        requests, size = (sum(totals) / len(made) for totals in zip(*traffic, strict=True))
        trips = [press.wait / LATENCY for press in made]
        print(
            f"{scenario} against a {opponent}, {len(made)} presses in {len(traffic)} games:"
            f" {requests:.2f} requests, {size / 1000:.0f} kB, {median(trips):.2f} round trips at the median"
            f" and {quantiles(trips, n=10)[-1]:.1f} at the 90th percentile;"
            f" {sum(press.posts > 1 for press in made)} presses made more than one post,"
            f" and {sum(press.shortened for press in made)} a shortened report;"
            f" {sum(call.status == 429 for call in d.calls)} requests were rate limited",
            flush=True,
        )
        return requests <= MOST_REQUESTS and size <= MOST_KB * 1000 and median(trips) <= MOST_TRIPS


async def main(scenarios, opponents, think, least):
    print(f"For a press, at most {MOST_REQUESTS} requests, {MOST_KB} kB and {MOST_TRIPS} round trips.")
    games = [
        (scenario, opponent)
        for scenario in scenarios or REAL_SCENARIOS
        for opponent in opponents or OPPONENTS
    ]
    return all([await measure(*game, think, least) for game in games])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", action="append", dest="scenarios", choices=REAL_SCENARIOS)
    parser.add_argument("--against", action="append", dest="opponents", choices=OPPONENTS)
    parser.add_argument("--think", type=float, default=0.3, help="seconds between presses")
    parser.add_argument("--least", type=int, default=200, help="presses; whole games are played until then")
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
