"""The demo in a browser: the real bot and a database of its own, served on loopback."""

import time
import webbrowser
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
from pydantic import TypeAdapter, ValidationError

from bot.app import Sumpmaster, create_bot
from bot.demo.simulation import Simulation, simulate
from bot.demo.site import Site
from bot.refusal import Refusal
from bot.store import games
from bot.store.lock import sole_use

_DATABASE, _THREADS = "demo.db", "threads.json"
_NAMES = TypeAdapter(dict[int, str])


def demo_bot(folder: Path) -> Sumpmaster:
    bot = create_bot(folder / _DATABASE)
    # Simulated time stands still, so a person's allowance of requests would never come back.
    bot.limiter.clock = bot.typing_limiter.clock = time.perf_counter
    return bot


async def serve(folder: Path, tell: Callable[[str], None], port: int | None, *, open_browser: bool) -> None:
    """Games that an earlier run left in `folder` go on."""
    with sole_use(folder / _DATABASE):
        threads = _read_threads(folder / _THREADS)
        async with (
            simulate(lambda: demo_bot(folder), fixed_ids=True) as simulation,
            aiohttp.ClientSession() as session,
        ):
            await _set_scene(simulation, threads)
            site = Site(simulation, session, lambda: _write_threads(simulation, folder / _THREADS))
            async with site.serving(port):
                tell(f"The demo is at {site.url}")
                tell(
                    "Press a button to play the bot, or type /game new. Pick a player or a thread at the top."
                )
                tell("Click a picture to enlarge it. Player One may also manage the server.")
                tell("Nothing leaves this machine, and games are kept only with --keep. Ctrl+C stops it.")
                if open_browser:
                    webbrowser.open(site.url)
                await site.wait_closed()


def _read_threads(path: Path) -> dict[int, str]:
    try:
        return _NAMES.validate_json(path.read_bytes()) if path.exists() else {}
    except ValidationError:
        raise Refusal(f"{path} is damaged. Delete it, and bring its games back with /games.") from None


def _write_threads(simulation: Simulation, path: Path) -> None:
    draft = path.with_suffix(".partial")
    draft.write_bytes(
        _NAMES.dump_json({thread.id: thread.name or "" for thread in simulation.channel.threads})
    )
    draft.replace(path)


async def _set_scene(simulation: Simulation, threads: dict[int, str]) -> None:
    """Messages are not kept, so each game's board is brought up again."""
    for thread, name in threads.items():
        simulation.restore_thread(thread, name)
    # Ids come from the clock. At the real time, none repeats one that an earlier run stored.
    await simulation.env.advance_time(max((datetime.now(UTC) - simulation.env.now()).total_seconds(), 0))
    simulation.make_manager(simulation.players[0])  # so that /settings and uploads can be tried
    for player in simulation.players:
        await player.slash(simulation.channel, "help")
    for channel in simulation.channels():
        if await games.open_in_channel(simulation.bot.db, simulation.guild.id, channel.id):
            await simulation.players[0].slash(channel, "board")
