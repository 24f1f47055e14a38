import asyncio
import json
import re
import subprocess
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import aiohttp
from yarl import URL

from bot.demo import browser, headless
from bot.demo.simulation import simulate
from bot.ui.limiter import BURST
from tests.harness import said

ROOT = Path(__file__).parents[2]


def test_the_headless_demo_plays_both_scenarios_to_a_winner_the_same_each_time(
    sumpmaster, errors, monkeypatch
):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", "--headless"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    _, toll_bridge, sewer_fight = printed.split("===== ")
    for title, game in (("Toll Bridge", toll_bridge), ("Sewer Fight", sewer_fight)):
        assert game.startswith(title)
        assert "The dice are unsealed" in game and "[board." in game
        assert re.search(r"\bwins?\b", game[game.index("The dice are unsealed") :]) and "concede" not in game
    assert re.search("The bridge pivots (left|right)", toll_bridge) and "The sluices open" in sewer_fight

    # Again in this process, which hashes differently, without the seeds that were passed over.
    seeds = map(int, re.findall(r"^Demo seed (\d+)", printed, re.MULTILINE))
    found = [replace(showing, seed=seed) for showing, seed in zip(headless.SHOWINGS, seeds, strict=True)]
    monkeypatch.setattr(headless, "SHOWINGS", found)
    assert sumpmaster("demo", "--headless").out == printed


async def test_a_visitor_who_takes_their_time_is_never_told_to_slow_down(tmp_path, monkeypatch, errors):
    monkeypatch.setattr(browser, "time", SimpleNamespace(perf_counter=count().__next__))
    async with simulate(lambda: browser.demo_bot(tmp_path)) as demo:
        for _ in range(BURST + 5):
            assert "Slow down" not in said(await demo.players[0].slash(demo.channel, "roll", dice="d6"))


async def test_a_kept_game_is_served_in_its_thread_to_whoever_has_the_key(tmp_path, errors):
    async with simulate(lambda: browser.demo_bot(tmp_path), fixed_ids=True) as demo:
        await demo.players[0].slash(demo.channel, "game new", scenario="toll-bridge", thread=True)
        [thread] = demo.channel.threads
    (tmp_path / "threads.json").write_text(json.dumps({thread.id: "Kept"}))

    told = asyncio.Queue()
    serving = asyncio.create_task(browser.serve(tmp_path, told.put_nowait, None, open_browser=False))
    try:
        url = URL((await asyncio.wait_for(told.get(), 30)).split()[-1])
        key = {"X-Simcord-Capability": url.fragment}
        async with aiohttp.ClientSession(url.origin()) as session:
            for path in (f"/channels/{thread.id}", "/api/pages"):
                assert (await session.post(path, json={})).status == 401
            listed = await (await session.get("/channels", headers=key)).json()
            assert [channel["name"] for channel in listed] == ["# table-one", "↳ Kept"]
            assert (await session.post("/channels/1", headers=key)).status == 404
            await session.post(f"/channels/{thread.id}", headers=key)
            assert "Toll Bridge" in await (await session.post("/api/pages", json={}, headers=key)).text()
    finally:
        serving.cancel()
        await asyncio.wait([serving])


async def test_the_first_player_may_try_the_servers_settings(tmp_path, errors):
    async with simulate(lambda: browser.demo_bot(tmp_path), fixed_ids=True) as demo:
        await browser._set_scene(demo, {})
        one, two = [said(await player.slash(demo.channel, "settings")) for player in demo.players]
    assert "Referee role" in one and "Only those with Manage Server" in two
