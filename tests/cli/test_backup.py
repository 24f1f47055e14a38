import asyncio
import resource
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store.lock import sole_use
from tests.cogs.test_records import exported
from tests.faults.disk import contents, new_database, sql, wreck_table
from tests.faults.forging import forge
from tests.harness import control, pull, whispered
from tests.record.test_digest import posted, printed


@pytest.fixture
def path(home, monkeypatch):
    monkeypatch.setenv("SUMPMASTER_DATABASE", "sumpmaster.db")
    return new_database(home / "sumpmaster.db", saved_rolls=3)


async def restart_after(club, step):
    """Stop the bot, do something to its files, and start it again in the same server."""
    await club.bot.db.close()
    done = await asyncio.to_thread(step)
    await club.restart()
    return done


async def test_a_live_backup_is_restored_and_the_game_is_finished(tug, sumpmaster):
    tug.script(6)
    await tug.press(tug.one, "Pull")
    await tug.press(tug.one, "A1")
    assert sumpmaster("backup", "monday.db", "--database", tug.path).code == 0
    await tug.concede(tug.one)

    ran = await restart_after(tug, lambda: sumpmaster("restore", "monday.db", "--database", tug.path))
    assert ran.code == 0 and "sumpmaster.db.replaced" in ran.out
    assert sql(tug.path.with_suffix(".db.replaced"), "SELECT is_open FROM games") == [(0,)]
    await tug.slash(tug.two, "board")
    assert "The rope is at 1." in tug.shown()
    tug.script(6, 6)
    for _ in range(2):
        await tug.press(tug.two, "Rest")
        await tug.press(tug.one, "Pull")
        await tug.press(tug.one, "A1")
    assert (await tug.view()).state.result.winner == 0


@pytest.mark.parametrize("channel_reused", [False, True])
async def test_one_damaged_game_is_restored_and_the_others_keep_their_moves(
    tug, tug_of_war, sumpmaster, errors, channel_reused
):
    second = tug.guild.create_text_channel("second")
    await tug.begin(tug_of_war, channel=second)
    sumpmaster("backup", "monday.db", "--database", tug.path)
    for channel in (tug.channel, second):
        await tug.press(tug.one, "Rest", channel=channel)
    await tug.bot.db.close()
    sql(tug.path, "UPDATE games SET record = 'rot' WHERE id = 1")
    await tug.restart()
    assert "damaged" in whispered(await tug.slash(tug.one, "board"))
    if channel_reused:
        await tug.slash(tug.moderator(), "game release")
        await tug.begin(tug_of_war)
    errors.clear()

    ran = await restart_after(
        tug, lambda: sumpmaster("restore", "monday.db", "--game", 1, "--database", tug.path)
    )
    assert ran.code == 0, ran.err
    restored = await tug.bot.games.view(1, None)
    assert (restored.state.turn, (await tug.view(second)).state.turn) == (0, 1)
    assert restored.game.channel == (None if channel_reused else tug.channel.id)
    assert sql(tug.path, "SELECT count(*) FROM entries WHERE game_id = 1") == [(restored.game.logged,)]
    await tug.slash(tug.one, "board")
    await tug.press(tug.one, "Rest")
    assert (await tug.view()).state.turn == 1


async def test_controls_posted_after_the_backup_never_work_on_the_restored_game(tug, sumpmaster):
    sumpmaster("backup", "monday.db", "--database", tug.path)
    offered = sql(tug.path, "SELECT offered FROM games")
    await tug.press(tug.one, "Rest")
    later, reached = tug.live(), (await tug.view()).game
    await restart_after(tug, lambda: sumpmaster("restore", "monday.db", "--game", 1, "--database", tug.path))
    assert sql(tug.path, "SELECT offered FROM games") == offered
    await tug.slash(tug.one, "board")
    await tug.press(tug.one, "Rest")
    assert "moved on" in whispered(await control(later, "Rest").use(tug.two))
    footers = [message.embeds[-1].footer.text for message in tug.public() if message.embeds]
    assert len(set(footers)) == len(footers) and (await tug.view()).game.posted > reached.posted


def test_a_backup_taken_amid_writes_holds_whole_transactions(path, sumpmaster, home):
    writing, stop = threading.Event(), threading.Event()

    def write():
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            while not stop.wait(0.001):
                connection.executescript(
                    "BEGIN; INSERT INTO drafts VALUES (NULL, 1, 2, '');"
                    " INSERT INTO meta VALUES (last_insert_rowid(), ''); COMMIT"
                )
                writing.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        assert writing.wait(30)
        for number in range(5):
            assert sumpmaster("backup", f"{number}.db").code == 0
            copied = contents(home / f"{number}.db")
            assert len(copied["drafts"]) == len(copied["meta"]) > 0
    finally:
        stop.set()
        writer.join()


@pytest.mark.parametrize(
    "target",
    ["sumpmaster.db", "sub/../sumpmaster.db", "soft", "hard", "sumpmaster.db-wal", "sumpmaster.db.lock"],
)
def test_a_backup_never_overwrites_the_database(path, sumpmaster, home, target):
    (home / "sub").mkdir()
    (home / "soft").symlink_to(path)
    (home / "hard").hardlink_to(path)
    before = path.read_bytes()
    assert "the database itself" in sumpmaster("backup", target, "--overwrite").refusal
    assert path.read_bytes() == before


def test_another_file_is_replaced_only_when_that_is_asked_for(path, sumpmaster, home):
    (home / "notes").write_text("precious")
    assert "replace it with --overwrite" in sumpmaster("backup", "notes").refusal
    assert (home / "notes").read_text() == "precious"
    assert sumpmaster("backup", "notes", "--overwrite").code == 0
    assert contents(home / "notes") == contents(path)


def test_another_bots_live_database_is_not_replaced(path, sumpmaster, home):
    with closing(sqlite3.connect(new_database(home / "other.db"))) as other:
        other.execute("SELECT * FROM games")
        assert "in use" in sumpmaster("backup", "other.db", "--overwrite").refusal


def test_bad_paths(path, sumpmaster, home):
    assert "is a folder" in sumpmaster("backup", home).refusal
    assert "no folder" in sumpmaster("backup", "missing/copy.db").refusal
    assert "no Sumpmaster database" in sumpmaster("backup", "copy.db", "--database", "typo.db").refusal
    assert not (home / "typo.db").exists() and not (home / "copy.db").exists()


def test_a_damaged_database_never_replaces_a_good_backup(path, sumpmaster, home):
    sumpmaster("backup", "good.db")
    good = (home / "good.db").read_bytes()
    wreck_table(path, "saved_rolls")
    assert "damaged" in sumpmaster("backup", "good.db", "--overwrite").refusal
    assert (home / "good.db").read_bytes() == good and not list(home.glob("*.partial*"))
    assert sumpmaster("restore", "good.db").code == 0
    assert len(sql(path, "SELECT * FROM saved_rolls")) == 3


def test_a_backup_that_runs_out_of_room_leaves_no_file(path, sumpmaster, home):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        ran = sumpmaster("backup", "copy.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "disk" in ran.refusal and not list(home.glob("copy.db*"))


def test_a_crashed_bots_log_is_set_aside_with_its_database(path, sumpmaster, home):
    sumpmaster("backup", "good.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as crashed:
        crashed.execute("DELETE FROM saved_rolls")
        left = {file: file.read_bytes() for file in (path, home / "sumpmaster.db-wal")}
    for file, held in left.items():
        file.write_bytes(held)
    assert sumpmaster("restore", "good.db").code == 0
    assert len(sql(path, "SELECT * FROM saved_rolls")) == 3
    assert sql(home / "sumpmaster.db.replaced", "SELECT * FROM saved_rolls") == []


def test_a_restore_that_is_refused_changes_nothing(path, sumpmaster, home):
    for name in ("good.db", "wrecked.db", "newer.db"):
        sumpmaster("backup", name)
    wreck_table(home / "wrecked.db", "saved_rolls")
    sql(home / "newer.db", "PRAGMA user_version = 999")
    (home / "empty.db").touch()
    before = path.read_bytes()
    with sole_use(path):
        assert "already running" in sumpmaster("restore", "good.db").refusal
    assert "damaged" in sumpmaster("restore", "wrecked.db").refusal
    assert "newer" in sumpmaster("restore", "newer.db").refusal
    assert "no Sumpmaster database" in sumpmaster("restore", "empty.db").refusal
    assert "Name a backup" in sumpmaster("restore", path).refusal
    assert "not in both" in sumpmaster("restore", "good.db", "--game", 7).refusal
    assert path.read_bytes() == before and not list(home.glob("*.replaced*"))


def test_a_restore_on_a_new_machine(path, sumpmaster, home):
    sumpmaster("backup", "good.db")
    assert sumpmaster("restore", "good.db", "--database", "new/home/bot.db").code == 0
    assert contents(home / "new/home/bot.db") == contents(path)


@pytest.mark.parametrize("how", ["one game", "all", "all, with the database lost"])
async def test_a_restored_game_never_plays_on_under_a_seed_that_was_published(tug, sumpmaster, how):
    await pull(tug)
    sumpmaster("backup", "monday.db", "--database", tug.path)
    await pull(tug)
    later = tug.live()
    await tug.concede(tug.one)
    [published] = (await tug.view()).game.seeds
    await restore(tug, sumpmaster, how)

    old, new = (await tug.view()).game.seeds
    assert old.hash == published.hash != new.hash and not new.published
    assert "restored this game from a backup" in tug.shown() and new.hash in tug.shown()
    await pull(tug)
    assert [entry.event.roll.seed for entry in await tug.log() if entry.event.roll] == [0, 1]
    stale = await forge(tug, tug.one, tug.channel, control(later, "Rest").custom_id)
    assert "moved on" in whispered(stale)
    await tug.concede(tug.one)
    assert printed(await exported(tug))["2"] == posted(tug)["2"]


async def restore(club, sumpmaster, how):
    def step():
        if how.endswith("lost"):
            club.path.unlink()
        only = ("--game", 1) if how == "one game" else ()
        return sumpmaster("restore", "monday.db", *only, "--database", club.path)

    ran = await restart_after(club, step)
    assert ran.code == 0, ran.err
    await club.env.settle(idle=0.001)


@pytest.mark.parametrize("how", ["all", "all, with the database lost"])
async def test_after_a_restore_an_old_button_reaches_no_new_game(club, tug_of_war, sumpmaster, how):
    sumpmaster("backup", "monday.db", "--database", club.path)
    await club.slash(club.one, "game new", scenario=tug_of_war)
    old_join = control(club.live(), "Join side A")
    await restore(club, sumpmaster, how)
    elsewhere = club.new_channel()
    await club.slash(club.two, "game new", channel=elsewhere, scenario=tug_of_war)
    assert "not on this server" in whispered(await old_join.use(club.guest))
    assert (await club.view(elsewhere)).game.players == []


async def test_restoring_one_backup_twice_repeats_no_seed_and_no_number(tug, sumpmaster):
    sumpmaster("backup", "monday.db", "--database", tug.path)
    games = []
    for _ in range(2):
        await restore(tug, sumpmaster, "all")
        games.append((await tug.view()).game)
    assert games[0].seeds[-1].hash != games[1].seeds[-1].hash and games[0].version < games[1].version
