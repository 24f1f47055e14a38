"""Everything that can grow has a limit, a refusal that says what to do, and a way to make room."""

import pkgutil
import re
import threading
from pathlib import Path

import pytest

import bot.service
from bot.record import importing, trial
from bot.service import limits, workers
from bot.store import usage
from tests.campaign.league import League, gang_file
from tests.cogs.test_advance_orders import queue
from tests.cogs.test_records import exported
from tests.faults.access_stages import map_file
from tests.faults.disk import contents, sql
from tests.faults.populate import forget
from tests.harness import pull, said, whispered
from tests.record.exports import verified
from tests.service.test_fair_play import make_moderator

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    monkeypatch.setattr(importing.admit, "__defaults__", (trial.try_out,))


@pytest.fixture
def lower(monkeypatch):
    return lambda name, value: monkeypatch.setattr(limits, name, value)


def documented():
    rows = re.findall(
        r"\| ([\d,]+)( [KM]B)?[^|]* \| `(bot\.[\w.]+)` \|", (ROOT / "docs/limits.md").read_text("utf-8")
    )
    units = {"": 1, " KB": 2**10, " MB": 2**20}
    return {name: int(number.replace(",", "")) * units[unit] for number, unit, name in rows}


def test_the_table_of_limits_agrees_with_the_code():
    table = documented()
    assert table == {name: pkgutil.resolve_name(name) for name in table}
    modules = [found.name for found in pkgutil.walk_packages(bot.service.__path__, "bot.service.")]
    defined = {
        f"{module}.{name}"
        for module in [*modules, "bot.record.importing", "bot.campaign.limits"]
        for name in re.findall(
            r"(?m)^MOST_\w+", Path(pkgutil.resolve_name(module).__file__).read_text("utf-8")
        )
    }
    assert defined - set(table) == {"bot.service.games.MOST_PANELS"}  # the size of a cache


async def new_game(club, member, scenario, **options):
    return await club.slash(member, "game new", channel=club.new_channel(), scenario=scenario, **options)


async def clear(club, member, label, **options):
    page = await club.slash(member, "cleanup", **options)
    before = contents(club.path)
    await club.press(member, label, on=page)
    assert "cannot be undone" in whispered(page) and contents(club.path) == before
    await club.press(member, "Clear them away", on=page)
    return whispered(page)


async def test_a_member_at_a_limit_stops_nobody_else_and_can_make_room(club, tug_of_war, lower):
    lower("MOST_OPEN_GAMES_EACH", 2)
    lower("MOST_GAMES_EACH", 2)
    for _ in range(2):
        await new_game(club, club.one, tug_of_war)
    assert "/game abandon" in whispered(await new_game(club, club.one, tug_of_war))
    assert "/game abandon" in whispered(await new_game(club, club.one, tug_of_war, thread=True))
    assert not club.channels[-1].threads
    await new_game(club, club.two, tug_of_war)
    assert "Open games abandoned: 2." in await clear(club, club.one, "Open games")
    assert "abandons the game" in club.transcript(club.channels[1])
    assert "/cleanup" in whispered(await new_game(club, club.one, tug_of_war))
    assert "Finished games deleted: 2." in await clear(club, club.one, "Finished games")
    await new_game(club, club.one, tug_of_war)
    assert sql(club.path, "SELECT user_id FROM usage ORDER BY game_id") == [(club.two.id,), (club.one.id,)]


async def test_requests_that_arrive_together_cannot_pass_a_limit(club, tug_of_war, lower):
    lower("MOST_OPEN_GAMES_EACH", 2)
    channels = [club.new_channel() for _ in range(4)]
    await club.together(*[lambda c=c: club.one.slash(c, "game new", scenario=tug_of_war) for c in channels])
    assert sql(club.path, "SELECT count(*) FROM games") == [(2,)]


@pytest.mark.parametrize("limit", ["MOST_OPEN_GAMES", "MOST_GAMES", "MOST_BYTES"])
async def test_a_full_server_plays_on_and_stops_no_other(tug, tug_of_war, lower, limit):
    lower(limit, 1)
    assert "Ask a moderator" in whispered(await new_game(tug, tug.guest, tug_of_war))
    await pull(tug)
    assert (await tug.view()).game.waiting == 1
    other = tug.env.create_guild("Elsewhere")
    channel = other.create_text_channel("table")
    await tug.slash(other.add_member(tug.guest.user), "game new", channel=channel, scenario=tug_of_war)
    assert (await tug.view(channel)).game.is_open


@pytest.mark.parametrize("limit", ["MOST_IMPORTS_EACH", "MOST_IMPORTED_BYTES_EACH"])
async def test_imports_are_refused_before_they_are_read(tug, lower, limit):
    lower(limit, 1)
    raw = await exported(tug)

    async def bring(content):
        return await tug.slash(tug.guest, "game import", channel=tug.new_channel(), file=("g.json", content))

    await bring(raw)
    stored = sql(tug.path, "SELECT sum(length(body)) FROM entries WHERE game_id = 2")[0][0]
    assert stored < (await usage.of_user(tug.bot.db, tug.guest.id)).imported_size < stored + 10_000
    assert "imported games" in whispered(await bring(b"not even read"))
    assert "Imported games deleted: 1." in await clear(tug, tug.moderator(), "Imported", user=tug.guest)
    await bring(raw)
    assert "imported this game" in tug.transcript(tug.channels[-1])


async def test_a_campaigns_battles_open_whatever_its_organiser_has_open(club, tug_of_war, lower):
    league = await League.of(club, tug_of_war, players=4, mode="board", roster="Reds")
    lower("MOST_OPEN_GAMES_EACH", 1)
    await league.order("pair")
    assert sql(club.path, "SELECT user_id, origin FROM usage") == [(club.guest.id, "battle")] * 2
    assert "Open games: 0" in whispered(await club.slash(club.moderator(), "cleanup", user=club.guest))


@pytest.mark.parametrize(
    ("limit", "ending"),
    [("MOST_LOG_LINES", "concede"), ("MOST_LOG_BYTES", "draw"), ("MOST_LOG_LINES", "abandon")],
)
async def test_a_full_game_can_only_be_looked_at_ended_and_exported(tug, lower, limit, ending):
    await pull(tug)
    lower(limit, 1)
    before = contents(tug.path)
    assert "log is full" in whispered(await tug.press(tug.two, "Rest"))
    assert "log is full" in whispered(await tug.slash(tug.two, "roll", dice="d6"))
    assert "log is full" in whispered(await tug.slash(tug.two, "undo"))
    assert contents(tug.path) == before
    await tug.slash(tug.two, "board")
    if ending == "concede":
        await tug.concede(tug.two)
    else:
        await tug.slash(tug.two, f"game {ending}")
        assert "log is full" in whispered(await tug.press(tug.two, "Rest"))
        await tug.press(tug.one, "Agree")
    assert not (await tug.view()).game.is_open and verified(await exported(tug)).verified == 1


async def test_a_player_cannot_fill_the_log_to_stop_their_opponent(tug, lower):
    lower("MOST_LOG_BYTES", 20_000)
    rolls = [await tug.slash(tug.two, "roll", dice="500d6") for _ in range(7)]
    assert "Your half of this game's log is full" in whispered(rolls[-1])
    await pull(tug)
    assert (await tug.view()).game.waiting == 1


async def test_offers_of_a_draw_cannot_grow_a_full_game_for_ever(tug, lower):
    lower("MOST_LOG_LINES", 1)
    lower("MOST_SPARE_LINES", 2)
    await tug.slash(tug.two, "game draw")
    await tug.press(tug.one, "Refuse")
    assert "log is full" in whispered(await tug.slash(tug.two, "game draw"))


async def test_a_game_from_before_the_limits_plays_on_and_is_counted(tug, lower):
    await tug.bot.db.close()
    for statement in ("DROP TABLE usage", "UPDATE games SET record = json_remove(record, '$.grown')"):
        sql(tug.path, statement)
    script = (ROOT / "bot/store/migrations/006_usage.sql").read_text("utf-8")
    for statement in re.sub(r"--.*", "", script).split(";"):
        sql(tug.path, statement)
    await tug.restart()
    [(owner, origin, size)] = sql(tug.path, "SELECT user_id, origin, bytes FROM usage")
    assert (owner, origin) == (tug.one.id, "opened") and size > 500
    lower("MOST_LOG_LINES", 3)
    await pull(tug)
    assert (await tug.view()).game.waiting == 1


async def test_the_replay_the_seeds_and_the_list_of_interactions_stop_growing(tug, lower, monkeypatch):
    lower("MOST_REPLAY_BYTES", 1)
    monkeypatch.setattr("bot.store.games.INTERACTIONS_KEPT", 1)
    monkeypatch.setattr("bot.service.change.MOST_SEEDS", 1)
    await pull(tug)
    await tug.concede(tug.two)
    counts = "SELECT (SELECT count(*) FROM history WHERE is_frame), (SELECT count(*) FROM interactions)"
    assert sql(tug.path, counts) == [(1, 1)]
    await tug.slash(tug.two, "undo")
    assert "reopened" in whispered(await tug.press(tug.one, "Agree"))


async def test_one_members_maps_leave_room_for_others_and_a_moderator_clears_up(club, monkeypatch):
    monkeypatch.setattr("bot.service.belongings.maps.MOST_MAPS_EACH", 1)
    for member, name in ((club.one, "First"), (club.one, "First"), (club.two, "Second")):
        assert "is now one of" in said(await club.slash(member, "map upload", file=map_file(name)))
    assert "/map delete" in whispered(await club.slash(club.one, "map upload", file=map_file("Third")))
    await club.press(club.one, "Save", on=await club.slash(club.one, "roster upload", file=gang_file()))
    await club.slash(club.one, "roster new", game="necromunda")
    moderator = club.moderator()
    assert "Maps deleted: 1." in await clear(club, moderator, "Maps", user=club.one)
    assert "Rosters and drafts deleted: 2." in await clear(club, moderator, "Rosters", user=club.one)
    assert sql(club.path, "SELECT name FROM maps UNION SELECT name FROM rosters") == [("Second",)]


async def test_cleaning_up_is_no_escape_from_a_game(tug):
    assert "Open games: 0" in whispered(await tug.slash(tug.one, "cleanup"))
    await make_moderator(tug, tug.two)
    assert "Open games: 0" in whispered(await tug.slash(tug.two, "cleanup", user=tug.one))
    moderator = tug.moderator()
    assert "Open games abandoned: 1." in await clear(tug, moderator, "Open games", user=tug.one)
    assert "Finished games: 0" in whispered(await tug.slash(tug.one, "cleanup"))
    assert "Finished games deleted: 1." in await clear(tug, moderator, "Finished", user=tug.one)
    assert sql(tug.path, "SELECT * FROM entries") == []


async def test_a_moderator_cannot_clear_away_their_own_loss(tug, tug_of_war):
    await make_moderator(tug, tug.one)
    await tug.concede(tug.one)
    await tug.begin(tug_of_war)
    for member in (tug.one, tug.two):
        await tug.slash(member, "game abandon")
    assert "Finished games deleted: 1." in await clear(tug, tug.one, "Finished")
    assert sql(tug.path, "SELECT id FROM games") == [(1,)]
    assert "0 won, 0 drawn, 1 lost" in whispered(await tug.slash(tug.one, "record"))


async def test_either_of_two_maps_with_one_name_can_be_deleted(club):
    tollgate = (ROOT / "data/toll_bridge/maps/old-tollgate.toml").read_bytes()
    namesake = "map.toml", tollgate.replace(b"Old Tollgate", b"Sump")
    await club.slash(club.one, "map upload", file=map_file("Sump"))
    await club.slash(club.two, "map upload", file=namesake, scenario="toll-bridge")
    offered = await club.suggest(club.one, "map delete", "name")
    assert sorted(offered) == ["Sump (Sewer Fight)", "Sump (Toll Bridge)"]
    assert "Sump (Toll Bridge)" in whispered(await club.slash(club.one, "map delete", name="Sump"))
    assert "someone else's" in whispered(await club.slash(club.one, "map delete", name="Sump (Toll Bridge)"))
    assert "is deleted" in whispered(await club.slash(club.one, "map delete", name="Sump (Sewer Fight)"))
    assert "is deleted" in whispered(await club.slash(club.two, "map delete", name="Sump"))
    assert sql(club.path, "SELECT * FROM maps") == []


async def test_a_forgotten_persons_game_counts_against_someone_who_is_left(tug):
    await forget(tug, tug.one)
    assert sql(tug.path, "SELECT user_id FROM usage") == [(tug.two.id,)]


async def test_deleting_your_data_leaves_no_import_behind_that_counts_against_nobody(tug):
    await tug.slash(tug.guest, "game import", channel=tug.new_channel(), file=("g.json", await exported(tug)))
    assert "Games deleted: 1." in await forget(tug, tug.guest)
    assert sql(tug.path, "SELECT game_id FROM usage") == [(1,)]


async def test_a_flood_of_odds_from_one_member_is_cut_short_and_another_is_answered(club, monkeypatch):
    gate, arrived, slow_work = threading.Event(), [], workers.Workers.slow_work

    async def held(self, job):
        """Nothing finishes until the last request, which is the other member's, has arrived."""
        arrived.append(job)
        if len(arrived) == 9:
            gate.set()
        return await slow_work(self, lambda: gate.wait(30) and job())

    monkeypatch.setattr(workers.Workers, "slow_work", held)
    askers = [club.one] * 8 + [club.two]
    results = await club.together(*[lambda m=m: m.slash(club.channel, "odds", dice="2d6") for m in askers])
    assert sum("still working" in said(result) for result in results[:8]) == 5 and "7" in said(results[8])


@pytest.mark.parametrize(
    ("limit", "table", "command", "options"),
    [
        (
            "belongings.saved_rolls.MOST_SAVED",
            "saved_rolls",
            "dice save",
            lambda n: {"name": n, "dice": "d6"},
        ),
        ("belongings.maps.MOST_MAPS", "maps", "map upload", lambda n: {"file": map_file(n)}),
        (
            "belongings.scenarios.MOST_SCENARIOS",
            "scenarios",
            "scenario upload",
            lambda n: {"file": ("own.toml", f'title = "{n}"'.encode())},
        ),
        (
            "campaigns.service.MOST_CAMPAIGNS",
            "campaigns",
            "campaign create",
            lambda n: {"name": n, "scenario": "tug-of-war"},
        ),
        ("limits.MOST_BYTES_EACH", "games", "game new", lambda n: {"scenario": "tug-of-war"}),
    ],
)
async def test_one_too_many_is_refused(club, tug_of_war, monkeypatch, limit, table, command, options):
    monkeypatch.setattr(f"bot.service.{limit}", 1)
    await club.slash(club.one, command, **options("First"))
    assert "Make room" in whispered(
        await club.slash(club.one, command, club.new_channel(), **options("Next"))
    )
    assert sql(club.path, f"SELECT count(*) FROM {table}") == [(1,)]


async def test_drafts_and_queued_orders_do_not_pile_up(tug, monkeypatch):
    monkeypatch.setattr("bot.service.belongings.rosters.MOST_DRAFTS", 1)
    monkeypatch.setattr("bot.service.advance_orders.LONGEST_QUEUE", 1)
    for name in ("Older", "Newer"):
        await tug.slash(tug.one, "roster new", game="necromunda", name=name)
    assert sql(tug.path, "SELECT json_extract(body, '$.sheet.name') FROM drafts") == [("Newer",)]
    for piece in ("B1", "B2"):
        await queue(tug, tug.two, piece, "Rest")
    assert [plan.piece for plan in (await tug.view()).game.seats[1].queue] == ["B1"]
