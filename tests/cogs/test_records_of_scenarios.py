"""The real scenarios' games, out of one channel and on in another."""

import io
import json
import random

import pytest
from PIL import Image

from bot.opponent import Level, choose
from bot.service import orders
from bot.service.change import Caller
from tests.cogs.test_records import exported, file_of, imported, in_process  # noqa: F401
from tests.harness import said
from tests.record.checker import first_bad_roll
from tests.record.exports import simulated, verified

SCENARIOS = ["toll-bridge", "sewer-fight"]


async def play(club, channel, count, rng):
    """Random orders from the referee, who holds both sides. They skip Discord, to save drawing each board."""
    for _ in range(count):
        view = await club.view(channel)
        if view.state.result:
            return
        order = choose(view.game.scenario, Level.RANDOM, view.state, view.rules.legal(view.state), rng)
        caller = Caller(club.guild.id, channel.id, view.game.referee, rng.getrandbits(62))
        await club.bot.games.change(
            caller, view.game.id, lambda change, order=order: orders.give(change, order)
        )


@pytest.mark.parametrize("mode", ["board", "table"])
@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_a_game_moves_to_another_channel_and_is_played_to_the_end(club, scenario, mode):
    rng = random.Random(1)
    await club.slash(club.one, "game new", scenario=scenario, mode=mode)
    for command in ("game join", "game join", "game start"):
        await club.slash(club.one, command)
    await play(club, club.channel, 4, rng)
    raw, before = await exported(club), await club.view()
    channel = await imported(club, club.one, raw)
    assert (await club.view(channel)).state.model_dump() == before.state.model_dump()
    await play(club, channel, 4, rng)
    await club.slash(club.one, "roll", channel=channel, dice="d6")
    await club.concede(club.one, channel=channel, side="A")

    first, again = json.loads(raw), await exported(club, channel)
    assert json.loads(again)["events"][: len(first["events"])] == first["events"]
    assert verified(again).unverified == list(range(0 if before.state.result else first["rolls"]))
    assert first_bad_roll(json.loads(again)) is None
    result = (await club.view(channel)).state.result
    assert result.text in said(await club.slash(club.guest, "game report", channel=channel))
    replay = await file_of(await club.slash(club.guest, "game replay", channel=channel))
    assert Image.open(io.BytesIO(replay)).format == "GIF"


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_an_unfinished_simulated_game_is_played_on(club, scenario):
    channel = await imported(club, club.one, simulated(scenario, 0))
    for side in "AB":
        await club.press(club.one, f"Take side {side}", channel=channel)
    before = (await club.view(channel)).game
    await play(club, channel, 2, random.Random(1))
    after = (await club.view(channel)).game
    assert (after.version, after.seeds[-1].published) == (before.version + 2, False)
