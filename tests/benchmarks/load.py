"""Waves of one press in each of 500 games at once, pictures included, with 10,000 games stored.

All times are wall time. The memory is the whole process's: that includes simcord, less the history that it
would otherwise keep for ever.
"""

import argparse
import asyncio
import math
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

from bot.render import picture, replay
from bot.serving import tune_interpreter
from bot.ui.games import controls
from tests.benchmarks.gateway import DEADLINE, Gateway
from tests.benchmarks.tables import REAL_SCENARIOS, forget_history, own_dice, seat, store_copies
from tests.harness import open_club

# Seconds into each wave at which someone in another game opens a form, and someone types a command.
LATECOMERS = (0, 1, 2, 4, 8)


class Stopwatch(threading.Thread):
    """Knocks on the event loop every 20 ms, and notes how long each knock waits."""

    def __init__(self):
        super().__init__(daemon=True)
        self.loop, self.done, self.waits = asyncio.get_running_loop(), threading.Event(), []

    def run(self):
        while not self.done.wait(0.02):
            self.loop.call_soon_threadsafe(self.note, time.perf_counter())

    def note(self, knocked):
        self.waits.append(time.perf_counter() - knocked)


def megabytes():
    """Resident now, and at the peak. Linux only."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return [int(status[key].split()[0]) / 1024 for key in ("VmRSS", "VmHWM")]


async def seat_by_a_form(club, number):
    """A game played on until its controls offer a form: the player to act, and that control."""
    table = await seat(club, "toll-bridge", number)
    while True:
        press = await table.next_press()
        if form := next((control for control in table.offered() if control.kind == controls.FORM), None):
            return table, press.member, form
        await press.make()


async def latecomer(gateway, delay, form, command, cleared):
    """The longer of the two waits. Being told that the bot was too busy to open the form is no answer."""
    await asyncio.wait([cleared], timeout=delay)
    await gateway.deliver([form, command])
    return max(form.waited if form.opened_a_form else math.inf, command.waited)


async def wave(gateway, tables, bystanders, drawn):
    """Prints how it went, and gives the longest wait for an answer."""
    presses, held, late = [], [], []
    for table in tables:
        await table.keep_going()
        presses.append(await table.next_press())
        held.append(await gateway.hold(presses[-1].make()))
    for table, member, form in bystanders:
        roll = member.slash(table.channel, "roll", dice="2d6")
        late.append((await gateway.hold(form.use(member)), await gateway.hold(roll)))

    stopwatch, began, cpu = Stopwatch(), time.perf_counter(), time.process_time()

    async def rush():
        stopwatch.start()
        await gateway.deliver(held)
        stopwatch.done.set()
        return time.perf_counter() - began, time.process_time() - cpu

    drawn.clear()
    cleared = asyncio.create_task(rush())
    late_waits = await asyncio.gather(
        *(latecomer(gateway, delay, *pair, cleared) for delay, pair in zip(LATECOMERS, late, strict=True))
    )
    wall, cpu = await cleared
    for press in presses:
        await press.check()
    assert not gateway.club.bot.courier.behind
    assert len(drawn) >= len(presses), f"{len(presses)} presses drew only {len(drawn)} pictures"
    assert all(table.club.live(table.channel).attachments for table in tables), "a board has no picture"
    forget_history(gateway.club.env, [table.channel for table in tables])
    slowest, waits = max(request.waited for request in held), sorted(stopwatch.waits)
    orders = sum(press.is_order for press in presses)
    print(
        f"{orders} orders, {len(presses) - orders} page turns, {gateway.pictures()} pictures uploaded:"
        f" acknowledged in {slowest:.2f} s, latecomers in {max(late_waits):.2f} s,"
        f" cleared in {wall:.1f} s ({cpu:.1f} s of CPU),"
        f" event loop's median wait {1000 * waits[len(waits) // 2]:.0f} ms, memory {megabytes()[0]:.0f} MB",
        flush=True,
    )
    return max(slowest, *late_waits)


async def main(active, stored, waves):
    drawn, draw, clip = [], picture.draw, replay.clip
    stills = mock.patch.object(picture, "draw", lambda scene: drawn.append(None) or draw(scene))
    animations = mock.patch.object(replay, "clip", lambda *scenes: drawn.append(None) or clip(*scenes))
    with tempfile.TemporaryDirectory() as folder, own_dice(), stills, animations:
        async with open_club(Path(folder, "load.db")) as club:
            tune_interpreter()
            gateway, tables = Gateway(club), []
            for number in range(active):
                tables.append(await seat(club, REAL_SCENARIOS[number % 2], number, mixed=True))
                forget_history(club.env, [])
            bystanders = [await seat_by_a_form(club, active + number) for number in range(len(LATECOMERS))]
            await store_copies(club, tables[:2], stored - active)
            gateway.pictures()
            print(
                f"{stored} games stored, {active} of them active: memory {megabytes()[0]:.0f} MB", flush=True
            )
            slowest = max([await wave(gateway, tables, bystanders, drawn) for _ in range(waves)])
            print(f"Every press was applied. The slowest first answer: {slowest:.2f} s (at most {DEADLINE}).")
            print(f"Peak memory {megabytes()[1]:.0f} MB (at most 300 for 500 games, and 400 for 2,000).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in [("active", 500), ("stored", 10_000), ("waves", 10)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    asyncio.run(main(**vars(parser.parse_args())))
