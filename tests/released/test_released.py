"""Whatever a release stored or posted still works. The archives are never regenerated."""

import inspect
import json
import random
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from bot import opponent
from bot.dice.fair import FairDice
from bot.engine import Concede, Play
from bot.engine import game as engine
from bot.engine.copying import working_copy
from bot.present.presenter import presenter_for
from bot.record import importing, trial
from bot.registry import rules_for
from bot.render.picture import draw
from bot.service import lobby
from bot.service.belongings import rosters
from bot.service.campaigns.service import load_view
from bot.service.change import Caller
from bot.service.finding.player_records import record_of
from bot.service.flow import play_orders
from bot.service.games import Stale
from bot.store import campaigns, games, reminders
from bot.store.records import GameStatus, Person
from bot.ui.games import controls
from tests.harness import open_club

RELEASES = sorted(Path(__file__).parent.glob("*.zip"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)

ROUNDS_MORE = 2  # played at random; then a side concedes


@pytest.fixture
async def old(release, tmp_path, errors):
    with zipfile.ZipFile(release) as archive:
        archive.extract("sumpmaster.db", tmp_path)
    async with open_club(tmp_path / "sumpmaster.db") as club:
        yield club.bot


def to_the_end(change, rng):
    rules, state, last = change.rules, change.state, change.state.round + ROUNDS_MORE
    while not state.result and state.round < last:
        yield opponent.choose(rules.id, opponent.Level.RANDOM, state, rules.legal(state), rng)
    if not state.result:
        yield Concede(side=0)


@pytest.mark.parametrize("release", RELEASES[:1])
async def test_the_first_release_has_a_game_paused_at_each_kind_of_decision(old):
    views = [await old.games.view(number, None) for (number,) in await old.db.rows("SELECT id FROM games")]
    running = [view for view in views if view.game.status is GameStatus.RUNNING]
    assert {view.game.status for view in views} == set(GameStatus)
    assert {view.rules.decision(view.state).kind for view in running} == {
        *("deploy", "choose", "act", "step", "react", "parry", "assist", "bottle"),
        *("record", "measure", "flee"),
        *("first turn", "deployment", "infiltration", "movement", "shooting", "assault", "charged"),
        *("ground", "allocation", "consolidation", "table", "headcount", "verdict"),
    }


@each_release
async def test_every_game_opens_whole_and_can_be_finished(old):
    for (number,) in await old.db.rows("SELECT id FROM games"):
        view = await old.games.view(number, None)
        game = view.game
        assert len(await games.entries(old.db, number, 0, game.logged)) == game.logged
        if not game.is_open:
            continue

        async def finish(change):
            if change.game.status is GameStatus.LOBBY:
                await lobby.join(change)
                await lobby.start(change)
            assert draw(presenter_for(change.game.scenario).scene(change.state, (), ""))
            await play_orders(change, to_the_end(change, random.Random(change.game.id)))

        caller = Caller(game.guild, game.channel, Person(id=game.players[0], name="Player"))
        finished = await old.games.change(caller, number, finish)
        assert finished.game.status is GameStatus.FINISHED
        assert finished.rules.broken_invariants(finished.state) == []


@each_release
async def test_games_that_it_finished_count_in_a_players_record(old):
    views = [await old.games.view(number, None) for (number,) in await old.db.rows("SELECT id FROM games")]
    finished = [view for view in views if view.game.status is GameStatus.FINISHED]
    guild, user = finished[0].game.guild, finished[0].game.players[0]
    expected = Counter()
    for view in finished:
        [side] = view.game.sides_of(user)
        expected[view.rules.title, {side: "won", None: "drawn"}.get(view.state.result.winner, "lost")] += 1
    counted = Counter()
    for scenarios in (await record_of(old.games, guild, user)).outcomes.values():
        counted.update({(title, word): n for title, each in scenarios.items() for word, n in each.items()})
    assert counted == expected


@each_release
async def test_every_posted_control_still_means_something(old, release):
    with zipfile.ZipFile(release) as archive:
        posted = json.loads(archive.read("controls.json"))
    orders = 0
    for custom_id, value in posted:
        verb, *fields = custom_id.split("|")
        handler = old.routes[verb].args[0]
        assert len(inspect.signature(handler).parameters) == 1 + len(fields), custom_id
        action = (fields[-1] or value).rstrip("|") if verb == "play" else ""
        if action.startswith(controls.ORDER):
            view = await old.games.view(int(fields[0]), None)
            _, snapshot = await old.games.load(int(fields[0]), None)
            try:
                order = controls.find_order(view.panel(fields[2]), action[1:])
            except Stale:  # as a press does: today's panel may suggest other orders than were posted
                order = engine.find_offer(view.rules, snapshot.offered, action[1:])
            engine.give(view.rules, working_copy(view.state), order, Play(FairDice(bytes(32))))
            orders += 1
    assert orders


@each_release
def test_every_export_verifies_and_imports(release):
    with zipfile.ZipFile(release) as archive:
        exports = [archive.read(name) for name in archive.namelist() if "-" in name]
    assert exports
    for export in exports:
        arrival = importing.admit(export, trial.try_out)
        assert len(arrival.entries) == len(json.loads(export)["events"])


@each_release
async def test_rosters_campaigns_and_reminders_open(old):
    [(guild, user)] = await old.db.rows("SELECT guild_id, user_id FROM rosters")
    caller = Caller(guild, 0, Person(id=user, name="Player"))
    [saved] = await rosters.names(old.db, caller)
    assert (await lobby.rosters_for(old.db, caller, rules_for("toll-bridge")))[saved].fighters[
        0
    ].name == "Boss"
    assert await rosters.preview(old.games, caller)
    assert await rosters.edit(old.games, caller, saved)
    [listed] = await campaigns.of_server(old.db, guild)
    book = await load_view(old.db, listed.id, guild)
    assert [len(book.record(entrant).gang.fighters) for entrant in book.campaign.entrants] == [4, 4]
    assert await campaigns.history(old.db, listed.id)
    assert "Europe/London" in (await reminders.preferences(old.db, guild, user)).model_dump_json()
