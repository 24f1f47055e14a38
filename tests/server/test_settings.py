"""`/settings`, as an admin sets it and as members meet it."""

import pytest

from bot.demo.screen import controls_of
from bot.store import servers
from bot.store.batches import BatchingConnection
from tests.faults.access_stages import map_file
from tests.faults.disk import sql
from tests.faults.forging import forge
from tests.faults.populate import forget, traces
from tests.harness import answers, pull, said, whispered


@pytest.fixture
async def admin(club):
    club.bot.limiter.admit = lambda user: True
    return club.moderator("Admin")


async def pick(club, admin, setting, *picked):
    await club.env.settle(idle=0.001)
    page = await club.slash(admin, "settings")
    await admin.select(answers(page)[-1], picked, custom_id=f"settings-pick|{setting}")
    return whispered(page)


async def set_default(club, admin, title, label, value):
    page = await club.slash(admin, "settings")
    await club.press(admin, title, on=page)
    result = await admin.submit_modal(await club.press(admin, label, on=page), {"answer": value})
    return f"{whispered(page)}\n{said(result)}"


def with_role(club, name, role):
    return club.guild.add_member(club.env.create_user(name), roles=[role])


async def exported(club):
    [file] = answers(await club.slash(club.one, "game export"))[-1].attachments
    return file.filename, await file.read()


def count(club, table):
    return sql(club.path, f"SELECT count(*) FROM {table}")[0][0]


async def test_every_way_of_opening_a_game_keeps_to_the_channels(tug, admin, tug_of_war):
    file, hall = await exported(tug), tug.new_channel()
    await pick(tug, admin, "channels", hall)
    await pull(tug, face=1)  # under way, so it plays on
    await tug.concede(tug.two)
    refused = [
        await tug.slash(tug.one, "game new", scenario=tug_of_war),
        await tug.slash(admin, "game new", scenario=tug_of_war, thread=True),
        await tug.slash(tug.one, "challenge", scenario=tug_of_war),
        await tug.slash(tug.one, "game import", file=file),
        await tug.slash(tug.one, "campaign create", name="War", scenario=tug_of_war),
        await tug.press(tug.one, "Rematch"),
        await tug.press(tug.one, "Play the bot at Tug", on=await tug.slash(tug.one, "help")),
    ]
    assert all("games are played in: #table-2" in whispered(result) for result in refused)
    assert (count(tug, "games"), count(tug, "campaigns"), tug.channel.threads) == (1, 0, [])

    await tug.slash(tug.one, "campaign create", hall, name="War", scenario=tug_of_war, threads=False)
    assert "#table-2" in whispered(await tug.slash(tug.one, "campaign move"))
    for member, roster in ((tug.one, "Reds"), (tug.two, "Blues")):
        await tug.slash(member, "campaign join", hall, roster=roster)
    await tug.slash(tug.one, "campaign pair", hall)
    table = await tug.slash(tug.two, "campaign standings")
    assert "#table-2" in said(await tug.press(tug.two, "Battle 1", on=table))

    await pick(tug, admin, "channels")
    await tug.slash(tug.one, "game new", scenario=tug_of_war)
    assert count(tug, "games") == 2


async def test_threads_forum_posts_and_categories_count(club, admin, tug_of_war):
    category, forum = club.guild.create_category("Wargames"), club.guild.create_forum_channel("posts")
    inside = club.guild.create_text_channel("inside", category=category)
    await pick(club, admin, "channels", category, forum)
    await club.slash(club.one, "game new", inside, scenario=tug_of_war, thread=True)
    await club.slash(club.one, "game abandon", inside.threads[0])
    await club.slash(club.one, "game new", inside.threads[0], scenario=tug_of_war)
    await club.bot.get_channel(forum.id).create_thread(name="Mine", content="Hello")
    await club.env.settle(idle=0.001)
    await club.slash(club.one, "game new", forum.threads[0], scenario=tug_of_war)
    assert count(club, "games") == 3
    told = whispered(await club.slash(club.one, "game new", scenario=tug_of_war))
    assert "the category Wargames, #posts" in told


async def test_a_stranded_game_resumes_in_a_games_channel_without_the_role(club, admin, tug_of_war):
    lost, hall = club.new_channel(), club.new_channel()
    await club.begin(tug_of_war, channel=lost)
    await pick(club, admin, "channels", hall)
    await pick(club, admin, "game_roles", club.guild.create_role("Members"))
    await club.bot.get_channel(lost.id).delete()
    await club.env.settle(idle=0.001)
    assert "#table-3" in whispered(
        await club.press(club.two, "Game 1", on=await club.slash(club.two, "games"))
    )
    await club.press(club.two, "Game 1", on=await club.slash(club.two, "games", hall))
    assert (await club.view(hall)).game.is_open


async def test_only_creating_takes_a_role(club, admin, tug_of_war):
    hosts, arbitrators = club.guild.create_role("Hosts"), club.guild.create_role("Arbitrators")
    host, arbitrator = with_role(club, "Host", hosts), with_role(club, "Arbitrator", arbitrators)
    await pick(club, admin, "game_roles", hosts)
    await pick(club, admin, "campaign_roles", arbitrators)
    for command in ("game new", "challenge"):
        assert "create games: @Hosts" in whispered(await club.slash(arbitrator, command, scenario=tug_of_war))
    create = {"name": "War", "scenario": tug_of_war}
    assert "create campaigns: @Arbitrators" in whispered(await club.slash(host, "campaign create", **create))

    await club.slash(host, "challenge", scenario=tug_of_war)
    await club.press(club.two, "Take the challenge")
    await club.press(club.two, "Start")
    await club.concede(club.two)
    assert "@Hosts" in whispered(await club.press(club.two, "Rematch"))
    await club.press(host, "Rematch")
    await club.press(club.two, "Agree")
    await club.slash(admin, "game new", club.new_channel(), scenario=tug_of_war)

    await club.slash(arbitrator, "campaign create", **create)
    for member, roster in ((club.one, "Reds"), (club.two, "Blues")):
        await club.slash(member, "campaign join", roster=roster)
    await club.slash(arbitrator, "campaign pair")
    assert count(club, "games") == 4


async def test_deleted_roles_and_channels_lock_nobody_out_and_the_page_says_so(club, admin, tug_of_war):
    role, first, second = club.guild.create_role("Hosts"), club.new_channel(), club.new_channel()
    await pick(club, admin, "game_roles", role)
    await pick(club, admin, "channels", first, second)
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.bot.get_channel(first.id).delete()
    await club.restart()
    page = whispered(await club.slash(admin, "settings"))
    assert "1 role. Until you pick again: everyone" in page and "1 channel. The rest still count" in page
    assert "played in: #table-3." in whispered(await club.slash(club.one, "game new", scenario=tug_of_war))
    await club.bot.get_channel(second.id).delete()
    await club.env.settle(idle=0.001)
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert count(club, "games") == 1


async def test_what_cannot_be_picked_changes_nothing(club, admin):
    await club.slash(admin, "roll", dice="d6")
    for setting, value, words in (
        ("channels", 5, "not on this server"),
        ("referee_role", club.guild.id, "trust"),
    ):
        assert words in whispered(
            await forge(club, admin, club.channel, f"settings-pick|{setting}", [str(value)])
        )
    assert count(club, "server_settings") == 0


@pytest.fixture
async def judge(club, admin):
    club.judges = club.guild.create_role("Judges")
    await pick(club, admin, "referee_role", club.judges)
    return with_role(club, "Judge", club.judges)


RULING = {"subject": "Rope", "fact": "position", "value": "1"}


async def test_the_referee_role_rules_in_public_and_then_cannot_play(tug, judge):
    assert "not your game" in whispered(await tug.slash(tug.guest, "referee correct", **RULING))
    await tug.slash(judge, "referee correct", **RULING)
    view = await tug.view()
    assert (view.state.rope, view.game.request, view.game.referee.id) == (1, None, tug.one.id)
    assert "Judge did that as one of this server's referees" in tug.shown()
    assert "Only the two players" in whispered(await tug.slash(judge, "queue"))
    assert "decision" in whispered(await tug.press(judge, "Rest"))
    assert "cannot take a side" in whispered(await tug.slash(judge, "referee replace", user=judge))
    await tug.slash(judge, "referee forfeit")
    assert (await tug.view()).state.result.winner == 1
    await forget(tug, judge)
    assert traces(tug.path, judge) == []


async def test_the_role_gives_nothing_to_one_who_plays_or_may_have(club, judge, tug_of_war):
    colleague = with_role(club, "Colleague", club.judges)
    await club.slash(club.two, "game new", scenario=tug_of_war)
    for member in (judge, club.two):
        await club.slash(member, "game join")
    await club.slash(judge, "game start")
    assert "server's referees" not in club.transcript()
    assert "Only the referee" in whispered(await club.slash(judge, "referee correct", **RULING))
    await club.slash(colleague, "referee replace", user=club.one)
    assert "not your game" in whispered(await club.slash(judge, "referee correct", **RULING))
    await forget(club, judge)
    assert "not your game" in whispered(await club.slash(judge, "referee correct", **RULING))


async def test_an_order_never_reads_the_settings(tug, judge, monkeypatch):
    statements, execute_all = [], BatchingConnection.execute_all

    async def spy(self, given):
        given = list(given)
        statements.extend(map(str, given))
        return await execute_all(self, given)

    monkeypatch.setattr(BatchingConnection, "execute_all", spy)
    await pull(tug, face=1)
    assert statements and not [each for each in statements if "server_settings" in each]


async def test_new_games_and_campaigns_begin_with_the_defaults(club, admin, tug_of_war):
    assert "ninety-nine (usually three)" in await set_default(club, admin, "Tug of War", "Steps", ["99"])
    await club.begin(tug_of_war)
    assert (await club.view()).state.goal == 99
    await club.slash(club.one, "campaign create", name="War", scenario=tug_of_war)
    assert sql(club.path, "SELECT json_extract(record, '$.options.goal') FROM campaigns") == [("99",)]
    page = await club.slash(admin, "settings")
    for label in ("Tug of War", "Clear them all", "Back"):
        await club.press(admin, label, on=page)
    assert (await servers.settings(club.bot.db, club.guild.id)).options == {}
    assert "Toll Bridge" in [line.label for line in controls_of(answers(page)[-1])]


async def test_defaults_that_contradict_are_refused_and_a_deleted_map_is_told_of(club, admin):
    await set_default(club, admin, "Sewer Fight", "ictory", ["stations"])
    assert "at least one" in await set_default(club, admin, "Sewer Fight", "tations", ["0"])
    await club.slash(club.one, "map upload", file=map_file("Delta Prime"))
    [(scenario,)] = sql(club.path, "SELECT scenario FROM maps")
    await set_default(club, admin, scenario.replace("-", " ").title(), "Map", ["Delta Prime"])
    await club.slash(club.one, "game new", scenario=scenario)
    assert "Map: Delta Prime" in club.shown()
    await club.slash(club.one, "map delete", name="Delta Prime")
    await club.slash(club.one, "game new", other := club.new_channel(), scenario=scenario)
    assert "“Delta Prime”, no longer exists" in club.shown(other)
