"""Whatever a release stored or posted still works. The archives are never regenerated."""

import inspect
import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot import opponent
from bot.campaign.setup.model import DAY
from bot.dice.fair import FairDice
from bot.engine import Concede, Play, other
from bot.engine import game as engine
from bot.engine.copying import working_copy
from bot.present.presenter import presenter_for
from bot.record import importing, reading, trial
from bot.record.verify import verify
from bot.registry import ScenarioChoice, rules_for
from bot.render.picture import draw
from bot.rosters import interpret, read
from bot.service import lobby
from bot.service.belongings import rosters
from bot.service.campaigns.service import load_view
from bot.service.change import Caller
from bot.service.finding.player_records import record_of
from bot.service.flow import play_orders
from bot.service.games import Stale
from bot.store import campaigns, games, reminders, servers
from bot.store.belongings import house_rules
from bot.store.records import GameStatus, Person
from bot.systems.necromunda.campaign.gangs import gang_of
from bot.systems.necromunda.campaign.steps import journal, taking
from bot.ui import ids
from bot.ui.campaigns.requests import courier_of
from bot.ui.games import controls
from tests.harness import open_club
from tests.house_rules import files as house
from tests.released.archives import (
    FOLDER,
    RELEASES,
    database_of,
    each_release,
    exports_in,
    file_in,
    keep_simulated_time,
    since_the_second,
)
from tests.released.pauses import marks

ROUNDS_MORE = 2  # played at random; then a side concedes


@pytest.fixture
async def upgraded(release, tmp_path, errors):
    async with open_club(database_of(release, tmp_path)) as club:
        keep_simulated_time(club)
        yield club


@pytest.fixture
def old(upgraded):
    return upgraded.bot


def to_the_end(change, rng):
    rules, state, last = change.rules, change.state, change.state.round + ROUNDS_MORE
    while not state.result and state.round < last:
        yield opponent.choose(rules.id, opponent.Level.RANDOM, state, rules.legal(state), rng)
    if not state.result:
        yield Concede(side=0)


def test_each_release_has_its_archive_and_its_interface():
    recorded = {path.name.removesuffix(".interface.json") for path in FOLDER.glob("*.interface.json")}
    assert "1.0" in recorded and recorded == {release.stem for release in RELEASES}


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
                if not all(seat.taken for seat in change.game.seats):
                    await lobby.join(change)
                await lobby.begin(change)
            assert draw(presenter_for(change.game.scenario).scene(change.state, (), ""))
            await play_orders(change, to_the_end(change, random.Random(change.game.id)))

        player = 1 if game.is_open_challenge else game.players[0]
        caller = Caller(game.guild, game.channel, Person(id=player, name="Player"))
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
    orders = 0
    for custom_id, value in json.loads(file_in(release, "controls.json")):
        verb, *fields = custom_id.split("|")
        _, *parameters = inspect.signature(old.routes[verb].args[0]).parameters.values()
        assert len(parameters) == len(fields), custom_id
        ids.read_fields(fields, [parameter.annotation for parameter in parameters])
        action = (fields[-1] or value).rstrip("|") if verb == "play" else ""
        if not action.startswith((controls.ORDER, controls.CHECKLIST)):
            continue
        view = await old.games.view(int(fields[0]), None)
        if int(fields[1]) != view.game.version:  # it was stale already
            continue
        if action.startswith(controls.CHECKLIST):
            assert controls.find_checklist(view.panel(fields[2]), action[1:]).items
            continue
        try:
            order = controls.find_order(view.panel(fields[2]), action[1:])
        except Stale:  # as a press does: today's panel may suggest other orders than were posted
            _, snapshot = await old.games.load(int(fields[0]), None)
            order = engine.find_offer(view.rules, snapshot.offered, action[1:])
        engine.give(view.rules, working_copy(view.state), order, Play(FairDice(bytes(32))))
        orders += 1
    assert orders


@each_release
def test_every_export_verifies_and_imports(release):
    exports, tried = exports_in(release), set()

    def try_out(scenario, snapshot, format):
        """The trial is slow, so each kind of position has it once."""
        state = engine.load(rules := rules_for(scenario), snapshot, format)
        if (kind := (rules.system, state.mode, *sorted(marks(rules, state)))) not in tried:
            tried.add(kind)
            trial.try_out(scenario, snapshot, format)

    assert exports
    for export in exports:
        arrival = importing.admit(export, try_out)
        assert len(arrival.entries) == len(json.loads(export)["events"])


@each_release
async def test_rosters_campaigns_and_reminders_open(old):
    [(guild, user)] = await old.db.rows("SELECT guild_id, user_id FROM rosters WHERE name = 'Saved'")
    caller = Caller(guild, 0, Person(id=user, name="Player"))
    assert "Saved" in await rosters.names(old.db, caller)
    offered = await lobby.rosters_for(old.db, caller, rules_for("toll-bridge"))
    assert offered["Saved"].fighters[0].name == "Boss"
    assert await rosters.preview(old.games, caller)
    assert await rosters.edit(old.games, caller, "Saved")
    book = await load_view(old.db, 1, guild)
    assert {len(book.record(entrant).gang.fighters) for entrant in book.campaign.entrants} == {4}
    assert await campaigns.history(old.db, 1)
    assert "Europe/London" in (await reminders.preferences(old.db, guild, user)).model_dump_json()


@since_the_second
async def test_a_servers_settings_scenarios_and_house_rules_open(old):
    [(guild,)] = await old.db.rows("SELECT guild_id FROM server_settings")
    settings = await servers.settings(old.db, guild)
    assert settings.referee_role and settings.options == {"toll-bridge": {"round_limit": "10"}}
    [(title, text)] = await old.db.rows("SELECT title, text FROM scenarios")
    assert ScenarioChoice.checked(text).title == title
    texts = await house_rules.texts(old.db, guild)
    for system, (_, roster) in (("necromunda", house.gang()), ("wh40k", house.army())):
        unapplied = interpret(read(roster).sheet, texts[system]).unapplied
        assert {name for names in unapplied.values() for name in names} == {"Odd trinket", "Old song"}


@since_the_second
async def test_an_accepted_plan_is_carried_out(old):
    stored = [
        (await old.games.load(number, None))[0] for (number,) in await old.db.rows("SELECT id FROM games")
    ]
    [game] = [game for game in stored if any(seat.planned for seat in game.seats)]
    caller, side = Caller(game.guild, game.channel, game.seats[game.waiting].player), other(game.waiting)

    async def idle(change):
        await play_orders(change, [change.rules.idle_order(change.state)])

    change = await old.games.change(caller, game.id, idle)
    if change.game.seats[side].planned == game.seats[side].planned:  # a fighter is chosen, and now passes
        change = await old.games.change(caller, game.id, idle)
    assert change.game.seats[side].planned != game.seats[side].planned
    assert any(entry.event.side == side for entry in change.entries)


@since_the_second
def test_a_campaigns_dice_verify_and_its_gang_file_reads(release):
    opened = reading.read(file_in(release, "dice.json"), importing.MOST_BYTES)
    assert opened.export.rolls and verify(opened).verified == opened.export.rolls
    boss, *others = read(file_in(release, "gang.csv")).roster.fighters
    assert (boss.name, len(others)) == ("Boss", 3) and "Trick Shot" in boss.skills


@since_the_second
async def test_a_gang_finishes_its_sequence_and_the_campaign_runs_on_by_itself(upgraded):
    bot = upgraded.bot
    book = await load_view(bot.db, 1, None)
    before, rats = book.campaign, book.campaign.entrant(1)
    player = Caller(before.guild, before.channel, Person(id=rats.user, name="Player"))
    organiser = replace(player, person=Person(id=before.organiser, name="Organiser"))

    async def step(caller, act):
        changed = await courier_of(bot).service.change(caller, 1, lambda c: act(c, c.campaign.entrant(1)))
        return gang_of(changed, rats)

    assert "Trick Shot" in gang_of(book, rats).find("Boss").card.skills
    assert not gang_of(book, rats).post_battle.done
    assert "Trick Shot" not in (await step(organiser, journal.take_back)).find("Boss").card.skills
    assert (await step(player, taking.settle)).post_battle.done

    [unfinished] = before.open_battles
    await upgraded.env.advance_time(before.deadline - bot.games.clock() + 2 * DAY)
    after = (await load_view(bot.db, 1, None)).campaign
    assert after.battle(unfinished.number).overdue and after.round == before.round + 1
    assert [after.rules_of(battle).title for battle in after.open_battles] == ["Two Sumps"] * 2
