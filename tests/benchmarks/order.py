"""What a board-mode order costs: against a bare command, and with ten times as much stored.

Each contestant is a bot in a process of its own, timed through simcord from the press until it is idle.
They take short turns, one at a time, so that a machine whose speed drifts slows them all alike.
"""

import argparse
import asyncio
import multiprocessing
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from unittest import mock

import aiosqlite
import discord
from discord.ext import commands

from bot.demo.simulation import simulate
from bot.service.positions import POSITIONS_ROOM, Recent
from bot.ui.message import Upload
from tests.benchmarks.tables import REAL_SCENARIOS, forget_history, same_dice, seat, store_copies
from tests.harness import open_club

USUAL_GAMES, USUAL_LOG, USUAL_ROLLS = 1000, 500, 10
# The bare command's turn is as long as the others', so that it runs with the processor's caches warm.
ORDERS_A_TURN, COMMANDS_A_TURN = 3, 30
WARMING_TURNS = 5
COMPARISONS = [
    ("an order", "a bare command", 10),
    ("an order in a game that is not in memory", "a bare command", 10),
    ("an order and the pinned copy of its picture", "a bare command", None),
    ("ten times as much stored", "an order", 1.2),
    ("a turn ten times as crowded", "a crowded turn", 1.2),
]


class Bare(commands.Bot):
    """One command: one synced commit, and a reply."""

    def __init__(self, path):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))
        self.path = path

    async def setup_hook(self):
        self.db = await aiosqlite.connect(self.path)
        await self.db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (n)")

        @self.tree.command()
        async def bare(interaction: discord.Interaction):
            await self.db.execute("INSERT INTO t VALUES (1)")
            await self.db.commit()
            await interaction.response.send_message("Done.")

        await self.tree.sync()

    async def close(self):
        await self.db.close()


def stop_polling(env):
    """Back to simcord's own pace. Looking every millisecond to see if the bot is idle would count as work."""
    env._settle_internal = env._settle_internal.func


async def timed(action):
    """Wall time, and the CPU time of all threads."""
    wall, cpu = time.perf_counter(), time.process_time()
    await action
    return time.perf_counter() - wall, time.process_time() - cpu


@asynccontextmanager
async def bare_commands(path):
    async with simulate(lambda: Bare(path)) as simulation:
        member, channel = simulation.players[0], simulation.channel
        stop_polling(simulation.env)

        async def turn():
            forget_history(simulation.env, [channel])
            return [await timed(member.slash(channel, "bare")) for _ in range(COMMANDS_A_TURN)]

        yield turn


async def lengthen_log(table, lines):
    async def write(change):
        for _ in range(lines):
            change.note("An earlier line of the log, of about the usual length for one of them.")
        game = change.game
        game.reported = game.seats[0].seen = game.seats[1].seen = game.logged
        change.repost()

    await table.tell(write)


async def crowd_turn(table, rolls):
    """Put /rolls into the turn in hand, and count the whole log as a turn that the player has missed."""

    async def write(change):
        for _ in range(rolls):
            change.note("rolls 2d6+3, which shows a 4 and a 2: 9.", change.caller.person)
            change.entries[-1].kind = "roll"
        change.report(since=0)

    await table.tell(write)


@asynccontextmanager
async def orders(path, scenario, scale, variant=""):
    """Whole games of random presses, one after another. Presses that only turn a page are not timed."""
    with same_dice(), mock.patch("bot.ui.board._picture", lambda *_: Upload("board.png", b"")):
        async with open_club(path) as club:
            table = await seat(club, scenario, 1, pins=variant == "pinned")
            await store_copies(club, [table], USUAL_GAMES * (1 if variant else scale))
            stop_polling(club.env)
            lengthened = set()

            async def turn():
                if variant == "crowded":
                    await crowd_turn(table, USUAL_ROLLS * scale)
                forget_history(club.env, [table.channel])
                taken = []
                while len(taken) < ORDERS_A_TURN:
                    await table.keep_going()
                    if table.game not in lengthened:
                        lengthened.add(table.game)
                        await lengthen_log(table, USUAL_LOG * scale)
                    if variant == "evicted":
                        club.bot.games._positions = Recent(POSITIONS_ROOM)
                    press = await table.next_press()
                    cost = await timed(press.make())
                    await press.check()
                    if press.is_order:
                        taken.append(cost)
                return taken

            yield turn


def contestant(pipe, kind, *arguments):
    async def take_turns():
        with tempfile.TemporaryDirectory() as folder:
            async with kind(Path(folder, "bench.db"), *arguments) as turn:
                while pipe.recv():
                    pipe.send(await turn())

    asyncio.run(take_turns())


def race(entries, turns):
    """Each entry's mean wall time and CPU time, in milliseconds."""
    context = multiprocessing.get_context("spawn")
    pipes, processes, costs = [], [], [[] for _ in entries]
    for entry in entries:
        ours, theirs = context.Pipe()
        pipes.append(ours)
        processes.append(context.Process(target=contestant, args=(theirs, *entry), daemon=True))
        processes[-1].start()
        theirs.close()
    for turn in range(-WARMING_TURNS, turns):
        for pipe, taken in zip(pipes, costs, strict=True):
            pipe.send(True)
            timings = pipe.recv()
            taken += timings if turn >= 0 else []
    for pipe, process in zip(pipes, processes, strict=True):
        pipe.send(False)
        process.join()
    return [[1000 * sum(clock) / len(taken) for clock in zip(*taken, strict=True)] for taken in costs]


def main(count):
    for scenario in REAL_SCENARIOS:
        entries = {
            "a bare command": (bare_commands,),
            "an order": (orders, scenario, 1),
            "ten times as much stored": (orders, scenario, 10),
            "a crowded turn": (orders, scenario, 1, "crowded"),
            "a turn ten times as crowded": (orders, scenario, 10, "crowded"),
            "an order in a game that is not in memory": (orders, scenario, 1, "evicted"),
            "an order and the pinned copy of its picture": (orders, scenario, 1, "pinned"),
        }
        costs = dict(zip(entries, race(list(entries.values()), count // ORDERS_A_TURN), strict=True))
        print(f"{scenario}: wall time, and in brackets CPU time")
        for subject, baseline, target in COMPARISONS:
            (wall, cpu), (base_wall, base_cpu) = costs[subject], costs[baseline]
            print(
                f"  {subject}, {wall:.1f} ({cpu:.1f}) ms; {baseline}, {base_wall:.2f} ({base_cpu:.2f}) ms:"
                f" {wall / base_wall:.2f} ({cpu / base_cpu:.2f}) times; target {target or 'none'}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, default=300, help="for each scenario")
    main(parser.parse_args().orders)
