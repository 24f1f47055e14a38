"""Neither the token nor a live seed reaches a log, a message or a file, even when things go wrong."""

import logging
import random

import pytest

from tests.faults.disk import sql
from tests.faults.playing import keep_playing


@pytest.mark.parametrize("scenario", ["toll-bridge", "sewer-fight"])
async def test_a_seed_is_told_only_when_the_game_ends(club, caplog, errors, scenario):
    def everything_told():
        files = b"".join(map(bytes, club.env.backend.cdn._blobs.values())).decode("latin-1")
        return f"{caplog.text} {[request.json for request in club.env.http_requests]} {files}"

    async def bug(change, tx):
        raise ValueError(change.game, change.game.seeds, change.entries)

    caplog.set_level(logging.DEBUG)
    club.bot.owner_id = club.one.id
    await club.begin(scenario)
    await keep_playing(club, club.channel, scenario, "board", random.Random(1))
    await club.slash(club.one, "roll", dice="d6", private=True)
    seed, key = (await club.view()).game.seeds[0].secret, (await club.log())[-1].secret.key
    for command in ("board", "game log", "game export", "game report", "luck", "games", "status"):
        await club.slash(club.one, command)
    await club.press(club.one, "Get", on=await club.slash(club.one, "privacy"))

    club.bot.games.hooks.append(bug)
    await club.slash(club.one, "roll", dice="d6", private=True)
    club.bot.games.hooks.remove(bug)
    [(record,)] = sql(club.path, "SELECT record FROM games")
    for damaged in (record[:-1], record.replace('"hash"', '"hush"'), record.replace('"secret"', '"secrat"')):
        sql(club.path, "UPDATE games SET record = ?", damaged)
        await club.slash(club.one, "board")
    sql(club.path, "UPDATE games SET record = ?", record)
    assert len(errors) == 4
    errors.clear()

    told = everything_told()
    assert '"events"' in told and '"saved_rolls"' in told
    for secret in (seed[:16], seed[-16:], key[:16], key[-16:], club.bot.http.token):
        assert secret not in told
    await club.concede(club.one)
    assert seed in everything_told()
