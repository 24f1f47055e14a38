"""How many words a player must read at a handover, over seeded games between two people.

The real bot posts through simcord, and the normal opponent chooses each person's orders. A handover is a new
message that pings. Every word of it counts, from the ping to the small print: anything between spaces that
has a letter or a digit. The labels of its controls are given apart. Maps and starters are drawn at random.
The players are new in each game, so its hints are counted too. The exit status is 1 if a limit is passed.
"""

import argparse
import asyncio
import re
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from bot import opponent
from bot.demo.screen import controls_of, plain, text_of
from bot.service.flow import play_orders
from tests.benchmarks.tables import REAL_SCENARIOS, own_dice, seat
from tests.harness import open_club

MOST_WORDS = {"toll-bridge": 70, "sewer-fight": 130}


def words(text):
    return sum(bool(re.search(r"[^\W_]", word)) for word in text.split())


def words_shown(message):
    """Those of its text, and those on its buttons and closed menus."""
    footers = [embed.footer.text or "" for embed in message.embeds]
    labels = {control.custom_id: control.menu or control.label for control in controls_of(message)}
    return words(" ".join([plain(text_of(message)), *footers])), words(" ".join(labels.values()))


async def handovers(table):
    """Play the table's game to its end, giving the message of each handover as it was posted."""
    club = table.club

    async def play(change):
        legal = change.rules.legal(change.state)
        order = opponent.choose(table.scenario, opponent.Level.NORMAL, change.state, legal, table.rng)
        await play_orders(change, [order])

    while (game := await table.record()).is_open:
        change = await club.bot.games.change(table.caller(game.waiting), table.game, play)
        if change.posts:
            await club.bot.courier.deliver(table.game)
        if change.game.is_open and any(post.pings for post in change.posts):
            yield club.live(table.channel)


async def measure(scenario, games, show):
    counts = []
    with tempfile.TemporaryDirectory() as folder, own_dice():
        async with open_club(Path(folder, "words.db")) as club:
            for number in range(games):
                table = await seat(club, scenario, number, orders=0, mixed=True)
                async for message in handovers(table):
                    counts.append(words_shown(message))
                    if show:
                        print(f"--- {counts[-1][0]} words\n{text_of(message)}")
    text, both = [count for count, _ in counts], [sum(count) for count in counts]
    print(
        f"{scenario}, {len(text)} handovers in {games} games: {median(text):g} words at the median"
        f" (at most {MOST_WORDS[scenario]}), {quantiles(text, n=10)[-1]:.0f} at the 90th percentile and"
        f" {max(text)} at worst; with the controls' labels, {median(both):g} at the median",
        flush=True,
    )
    return median(text) <= MOST_WORDS[scenario]


async def main(scenarios, games, show):
    return all([await measure(scenario, games, show) for scenario in scenarios or REAL_SCENARIOS])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", action="append", dest="scenarios", choices=REAL_SCENARIOS)
    parser.add_argument("--games", type=int, default=20, help="of each scenario")
    parser.add_argument("--show", action="store_true", help="print every message")
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
