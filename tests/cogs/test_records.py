import gzip
import io
import json

import pytest
from PIL import Image

from bot.record import importing, trial
from bot.store.records import GameStatus
from bot.ui.message import Message, button
from cogs.game import records
from tests.harness import answers, pull, said, whispered
from tests.record.checker import first_bad_roll
from tests.record.exports import resealed, rolls_in, simulated, verified


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    """Starting a process for every import would take most of these tests' time."""
    monkeypatch.setattr(importing.admit, "__defaults__", (trial.try_out,))


async def file_of(result):
    [attachment] = answers(result)[-1].attachments
    return await attachment.read()


async def exported(club, channel=None, member=None):
    result = await club.slash(member or club.guest, "game export", channel=channel)
    assert "sumpmaster verify" in whispered(result)
    return await file_of(result)


async def imported(club, member, raw, name="elsewhere"):
    channel = club.guild.create_text_channel(name)
    await club.slash(member, "game import", channel=channel, file=("game.json", raw))
    return channel


async def test_a_running_game_gives_nothing_away(tug):
    await pull(tug)
    await tug.slash(tug.one, "roll", dice="7d997 500+", reason="the ambush", private=True)
    async with tug.bot.games.locks[1], tug.bot.db.transaction() as tx:
        seats = "json_set(record, '$.seats[0].standing.cheer', 'yes', '$.seats[0].queue', json(?))"
        await tx.run(f"UPDATE games SET record = {seats}", '[{"piece": "A2", "first": "heave"}]')
    raw, game, secret = await exported(tug), (await tug.view()).game, (await tug.log())[-1]
    assert game.seats[0].queue and game.seats[0].standing
    for hidden in (game.seeds[0].secret, secret.secret.key, "ambush", "d997", "heave", "cheer"):
        assert hidden.lower() not in raw.decode().lower()
    line = json.loads(raw)["events"][-1]
    assert (line["dice"], line["roll"]["sizes"], line.get("luck")) == ([], [], None)
    assert line["secret"] == {"hash": secret.secret.hash, "key": None}
    assert verified(raw).unverified == [0, 1]


async def test_a_revealed_roll_can_be_checked_at_once(tug):
    await tug.slash(tug.one, "roll", dice="3d6", private=True)
    await tug.slash(tug.one, "dice reveal", number=str((await tug.log())[-1].number))
    export = json.loads(await exported(tug))
    assert (verified(resealed(export)).by_key, first_bad_roll(export)) == ([0], None)
    rolls_in(export)[0]["dice"][0] = rolls_in(export)[0]["dice"][0] % 6 + 1
    assert first_bad_roll(export) == 0
    assert "Roll 0" in whispered(await import_result(tug, resealed(export)))


async def import_result(club, raw):
    channel = club.guild.create_text_channel("refused")
    result = await club.slash(club.one, "game import", channel=channel, file=("game.json", raw))
    assert not club.public(channel)
    return result


async def test_every_roll_of_a_finished_game_verifies_undone_and_secret_ones_too(tug):
    await pull(tug)
    await tug.slash(tug.one, "undo")
    await tug.press(tug.two, "Agree")
    await tug.slash(tug.two, "roll", dice="4d6", reason="the ambush", private=True)
    await tug.concede(tug.two)
    raw = await file_of(await tug.press(tug.guest, "Export"))
    undone, secret = rolls_in(json.loads(raw))
    assert undone["undone"] and len(secret["dice"]) == 4
    assert b"ambush" not in raw
    assert (verified(raw).verified, first_bad_roll(json.loads(raw))) == (2, None)

    await tug.slash(tug.two, "undo")
    await tug.press(tug.one, "Agree")
    await pull(tug)
    reopened = await exported(tug)
    assert [bool(seed["secret"]) for seed in json.loads(reopened)["seeds"]] == [True, False]
    assert (verified(reopened).verified, verified(reopened).unverified) == (1, [1, 2])


async def test_an_imported_game_is_played_on_and_exported_whole(tug):
    await tug.slash(tug.two, "roll", dice="d6", private=True)
    await pull(tug)
    raw, pings, before = await exported(tug), tug.pings(), await tug.view()
    channel = await imported(tug, tug.one, raw)
    view = await tug.view(channel)
    assert view.state == before.state
    assert [seat.player and seat.player.id for seat in view.game.seats] == [tug.one.id, None]
    assert (view.game.referee.id, view.game.battle, tug.pings()) == (tug.one.id, None, pings)
    assert view.game.seeds[1].hash in tug.transcript(channel)

    await tug.restart()
    await tug.press(tug.two, "Take side B", channel=channel)
    await pull(tug, channel=channel)
    await tug.concede(tug.two, channel=channel)
    first, again = json.loads(raw), await exported(tug, channel)
    assert json.loads(again)["events"][: len(first["events"])] == first["events"]
    assert (verified(again).verified, verified(again).unverified) == (1, [0, 1])
    assert verified(again, bytes.fromhex(before.game.seeds[0].secret)).verified == 2
    assert (await tug.view()).game == before.game


async def test_new_players_on_another_server_choose_their_own_seats(tug):
    raw = await exported(tug)
    guild = tug.env.create_guild("Uphive")
    channel = guild.create_text_channel("games")
    host, first, second = (
        guild.add_member(tug.env.create_user(name)) for name in ("Host", "First", "Second")
    )
    await tug.slash(host, "game import", channel=channel, file=("game.json", raw))
    pings = tug.pings()
    assert "Both sides are free" in whispered(await tug.slash(first, "game join", channel=channel))
    await tug.slash(first, "game join", channel=channel, side="A")
    assert "taken" in whispered(await tug.slash(second, "game join", channel=channel, side="A"))
    await tug.slash(second, "game join", channel=channel)
    assert (await tug.view(channel)).game.players == [first.id, second.id]
    assert tug.pings() == [*pings, [first.id]]
    assert "has started" in whispered(await tug.slash(host, "game join", channel=channel))


async def test_a_simulated_game_is_played_on_against_the_bot(club, tug_of_war):
    channel = await imported(club, club.one, simulated(tug_of_war, 2))
    assert "own side first" in whispered(await club.slash(club.one, "game bot", channel=channel))
    await club.press(club.one, "Take side B", channel=channel)
    assert "not your game" in whispered(await club.press(club.guest, "Play the bot", channel=channel))
    await club.press(club.one, "Play the bot", channel=channel)
    assert (await club.view(channel)).game.waiting == 1
    again = await imported(club, club.one, await exported(club, channel), "again")
    assert [seat.name for seat in (await club.view(again)).game.seats] == [
        "Sumpmaster (normal)",
        "Player One",
    ]


async def test_a_finished_game_opens_to_look_back_on(club, tug_of_war):
    channel = await imported(club, club.one, simulated(tug_of_war))
    assert (await club.view(channel)).game.status is GameStatus.FINISHED
    assert "Won by side" in whispered(await club.press(club.guest, "Battle report", channel=channel))
    assert not verified(await exported(club, channel)).unverified


async def test_an_abandoned_game_resumes_under_a_new_seed(tug):
    await pull(tug)
    await tug.slash(tug.moderator(), "game abandon")
    await tug.slash(tug.two, "game import", file=("game.json", await exported(tug)))
    game = (await tug.view()).game
    assert (game.status, game.waiting_for()) == (GameStatus.RUNNING, [tug.two.id])
    assert [seed.published for seed in game.seeds] == [True, False]


async def test_imports_that_cannot_be_taken_change_nothing(tug):
    raw = await exported(tug)
    assert "already has a game" in whispered(await tug.slash(tug.one, "game import", file=("game.json", raw)))
    assert "damaged" in whispered(await import_result(tug, raw[:-20]))
    assert "too big" in whispered(await import_result(tug, bytes(importing.MOST_BYTES + 1)))
    assert await tug.bot.db.rows("SELECT id FROM games") == [(1,)]


async def test_a_lobby_can_be_exported_but_not_looked_back_on(club, tug_of_war):
    assert "no game in this channel" in whispered(await club.slash(club.one, "game export"))
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert "had not started" in whispered(await import_result(club, await exported(club)))
    for command in ("game report", "game replay"):
        assert "has not started" in whispered(await club.slash(club.one, command))
    assert "No rolls" in said(await club.slash(club.one, "luck"))


async def test_an_export_is_compressed_to_fit(tug, monkeypatch):
    raw = await exported(tug)
    monkeypatch.setattr(records, "_BIGGEST_FILE", len(raw) - 1)
    assert gzip.decompress(await exported(tug)) == raw


async def test_luck_report_and_replay(tug):
    tug.script(6, 1, 5, 2, 4)
    for _ in range(5):
        await pull(tug)
    luck = said(await tug.slash(tug.guest, "luck"))
    assert "Side A: Player One, Reds\n3 of 3 rolls went their way, against 1.5 expected (+1.5)" in luck
    assert "0 of 2 rolls went their way" in luck
    report = said(await tug.slash(tug.guest, "game report"))
    assert "Won by side A: Player One, Reds, in round 3." in report
    assert "Round 2: A1 Anchor pulls: 5" in report
    assert "Casualties: 0 of 2." in report
    replay = Image.open(io.BytesIO(await file_of(await tug.slash(tug.guest, "game replay"))))
    assert (replay.format, replay.n_frames) == ("GIF", 6)


@pytest.mark.parametrize("verb", ["export|1", "battle-report|1", "replay|1", "seat|1|0", "seat-bot|1"])
async def test_another_server_cannot_reach_a_game(tug, verb):
    guild = tug.env.create_guild("Uphive")
    channel, stranger = guild.create_text_channel("games"), guild.add_member(tug.env.create_user("Stranger"))
    forged = Message("Press.", rows=[[button("Forged", verb)]])
    posted = await tug.bot.get_partial_messageable(channel.id).send(**forged.sending())
    assert "not on this server" in whispered(await tug.press(stranger, "Forged", on=posted))
