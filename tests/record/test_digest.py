"""The digest in a game's last message: an honest export always agrees with it, and a doctored one never."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from bot.record import importing, reading, trial, verify
from tests.cogs.test_records import exported, imported
from tests.faults.populate import forget
from tests.harness import pull
from tests.record.checker import digest_of, faces_of, key_of
from tests.record.exports import resealed, rolls_in


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    monkeypatch.setattr(importing.admit, "__defaults__", (trial.try_out,))


def printed(raw):
    """The digests that `verify` prints, by their number of rolls."""
    opened = reading.read(raw, importing.MOST_BYTES)
    text = "\n".join(verify.describe(opened, verify.verify(opened)))
    return dict(re.findall(r"Digest of (?:all|the first) (\d+) rolls: (\w{64})", text))


def posted(club, channel=None):
    return dict(re.findall(r"after (\d+) rolls. Their digest is (\w{64})", club.transcript(channel)))


async def play_with_a_secret(tug):
    await pull(tug)
    await tug.slash(tug.one, "roll", dice="3d6", reason="an ambush", private=True)
    secret = (await tug.log())[-1].number
    await pull(tug)
    return secret


async def test_rechosen_dice_still_verify_but_not_with_the_posted_digest(tug):
    await play_with_a_secret(tug)
    await tug.concede(tug.two)
    raw = await exported(tug)
    export = json.loads(raw)
    assert printed(raw) == posted(tug) == {"3": digest_of(export)}
    assert digest_of(export) in tug.shown()

    seed, event = bytes.fromhex(export["seeds"][0]["secret"]), rolls_in(export)[0]
    roll, real = event["roll"], event["dice"]
    while event["dice"] == real:
        roll["interaction"] = str(int(roll["interaction"]) + 1)
        event["dice"] = faces_of(key_of(seed, 0, roll["interaction"]), roll["sizes"])
    assert printed(resealed(export))["3"] != posted(tug)["3"]


async def test_nothing_done_after_the_end_changes_it(tug):
    secret = await play_with_a_secret(tug)
    await tug.concede(tug.two)
    told = posted(tug)
    await tug.slash(tug.one, "roll", dice="d6")
    await tug.slash(tug.one, "dice reveal", number=str(secret))
    await forget(tug, tug.one)
    raw = await exported(tug)
    assert printed(raw) == told and len(told) == 1
    copy = await imported(tug, tug.guest, raw)
    assert printed(await exported(tug, copy)) == told


async def test_a_game_that_ends_twice_posts_two(tug):
    await play_with_a_secret(tug)
    await tug.concede(tug.two)
    for member in (tug.two, tug.one):
        await tug.slash(member, "undo")
    assert printed(await exported(tug)) == {}  # the secret roll is hidden again
    await pull(tug)
    await tug.concede(tug.two)
    assert printed(await exported(tug)) == posted(tug) and list(posted(tug)) == ["3", "4"]


async def test_an_imported_game_posts_one_that_covers_the_rolls_that_it_came_with(tug):
    await play_with_a_secret(tug)
    copy = await imported(tug, tug.one, await exported(tug))
    await tug.slash(tug.one, "roll", channel=copy, dice="d6")
    await tug.slash(tug.one, "game abandon", channel=copy)
    assert printed(await exported(tug, copy)) == posted(tug, copy) and list(posted(tug, copy)) == ["4"]


def test_the_finished_games_of_release_1_0_have_one():
    with zipfile.ZipFile(Path(__file__).parents[1] / "released" / "1.0.zip") as released:
        files = [released.read(name) for name in released.namelist() if re.search(r"\d.json", name)]
    finished = [raw for raw in files if json.loads(raw)["status"] == "finished"]
    assert finished
    for raw in finished:
        export = json.loads(raw)
        assert printed(raw)[str(export["rolls"])] == digest_of(export)
