"""`sumpmaster run`, with the login and the connection replaced: nothing here can reach Discord."""

import gc
import logging
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord
import pytest

from bot.app import Sumpmaster
from bot.store.lock import sole_use
from tests.faults.disk import new_database, sql
from tests.faults.offline import IN_HAND

TOKEN = "not.a-real_token"
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def mock(monkeypatch):
    """Set `.login` or `.connect` to the error that it should raise."""
    mock = SimpleNamespace(login=None, connect=None, bot=None, token=None)

    async def login(bot, token):
        mock.bot, mock.token = bot, token
        logging.getLogger("bot.test").debug("a careless line with %s", token)
        if mock.login:
            raise mock.login
        bot._connection.application_id = 1234

    async def connect(bot):
        if mock.connect:
            raise mock.connect

    monkeypatch.setattr(Sumpmaster, "login", login)
    monkeypatch.setattr(Sumpmaster, "connect", connect)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.getLogger("discord.client"), "filters", [])
    level, interval, threshold = logging.root.level, sys.getswitchinterval(), gc.get_threshold()
    yield mock
    sys.setswitchinterval(interval)
    gc.set_threshold(*threshold)
    logging.root.setLevel(level)
    for own in ("bot", "cogs"):
        logging.getLogger(own).setLevel(logging.NOTSET)


@pytest.fixture
def run(sumpmaster, home):
    def run(**settings):
        ran = sumpmaster("run", **{"DISCORD_TOKEN": TOKEN, "SUMPMASTER_DATABASE": "bot.db", **settings})
        assert TOKEN not in ran.out + ran.err
        return ran

    return run


def closed(code):
    return discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0, code=code)


def answered(status):
    return discord.HTTPException(SimpleNamespace(status=status, reason="No"), TOKEN)


def test_it_prints_the_invite_link_and_passes_the_settings_on(run, mock, home):
    ran = run(SUMPMASTER_SHARD_COUNT=4, SUMPMASTER_SHARD_IDS="2-3")
    link = urlsplit(ran.out.split()[-1])
    # The six for posting, with Create Public Threads and Pin Messages.
    permissions = str(274878024704 | 1 << 35 | 1 << 51)
    assert (ran.code, link.netloc) == (0, "discord.com")
    assert parse_qs(link.query) == {
        "client_id": ["1234"],
        "scope": ["bot applications.commands"],
        "permissions": [permissions],
    }
    assert (mock.token, mock.bot.shard_count, mock.bot.shard_ids) == (TOKEN, 4, [2, 3])
    assert sorted(file.name for file in home.iterdir()) == ["bot.db", "bot.db.lock"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": f"Bot {TOKEN}"}, "holds a space"),
        ({"SUMPMASTER_SHARD_COUNT": TOKEN}, "SUMPMASTER_SHARD_COUNT must be"),
        ({"SUMPMASTER_LOG_LEVEL": TOKEN}, "SUMPMASTER_LOG_LEVEL must be"),
    ],
)
def test_bad_settings_stop_it_before_anything_is_made(run, mock, home, settings, words):
    ran = run(**settings)
    assert words in ran.refusal and ran.code == 78
    assert mock.bot is None and not list(home.iterdir())


@pytest.mark.parametrize(
    ("step", "error", "words", "code"),
    [
        ("login", discord.LoginFailure(TOKEN), "refused the token", 78),
        ("login", aiohttp.ClientConnectionError(TOKEN), "Cannot reach Discord", 75),
        ("login", TimeoutError(), "Cannot reach Discord", 75),
        ("login", answered(503), "HTTP 503", 75),
        ("connect", answered(401), "refused the token", 78),
        ("connect", closed(4004), "refused the token", 78),
        ("connect", closed(4010), "SUMPMASTER_SHARD_IDS", 78),
        ("connect", closed(4011), "Raise SUMPMASTER_SHARD_COUNT", 78),
        ("connect", closed(4012), "Upgrade", 78),
        ("connect", closed(4013), "intents", 78),
        ("connect", discord.PrivilegedIntentsRequired(0), "intents", 78),
        ("connect", closed(4000), "close code 4000", 75),
    ],
)
def test_what_discord_says_becomes_one_line(run, mock, step, error, words, code):
    setattr(mock, step, error)
    ran = run(SUMPMASTER_LOG_LEVEL="INFO" if step == "login" else "WARNING")
    assert words in ran.refusal and ran.code == code


def test_once_connected_it_outlives_every_outage_and_backs_off(run, mock, monkeypatch):
    """Only a refusal that needs the host ends it."""
    failures = [RuntimeError("closed before Hello"), None, closed(4000), answered(503), closed(4004)]
    bots = []

    async def connect(bot):
        bots.append(bot)
        bot.has_connected = len(bots) == 1
        if failure := failures.pop(0):
            raise failure

    monkeypatch.setattr(Sumpmaster, "connect", connect)
    monkeypatch.setattr("bot.serving._FIRST_WAIT", 0.01)
    ran = run()
    assert ran.code == 78 and len(set(bots)) == 5 and ran.out.count("Invite the bot") == 1
    assert re.findall(r"again in (\S+) s", ran.err) == ["0.01", "0.02", "0.04", "0.08"]


def test_too_old_an_sqlite_is_refused_before_logging_in(run, mock, home, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    ran = run()
    assert "needs SQLite 3.35" in ran.refusal and ran.code == 78 and mock.bot is None


def test_the_token_is_kept_out_of_the_log_even_by_careless_code(run, mock):
    mock.connect = ValueError(f"bad header {TOKEN}")
    ran = run(SUMPMASTER_LOG_LEVEL="DEBUG")
    assert "a careless line with [token]" in ran.err and "ValueError: bad header [token]" in ran.err
    assert ran.code == 75


def test_a_bad_database_is_found_before_logging_in(run, mock, home):
    sql(new_database(home / "bot.db"), "PRAGMA user_version = 999")
    assert "newer Sumpmaster" in run().refusal
    assert mock.bot is None


def test_a_second_run_is_refused_but_a_backup_is_not(run, sumpmaster, mock, home):
    with sole_use(new_database(home / "bot.db")):
        assert "already running" in run().refusal
        assert sumpmaster("backup", "copy.db", SUMPMASTER_DATABASE="bot.db").code == 0
    assert mock.bot is None


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_signal_to_a_real_process_with_an_order_in_hand(run, home, number):
    path = home / "bot.db"
    settings = {"DISCORD_TOKEN": TOKEN, "SUMPMASTER_DATABASE": str(path), "SUMPMASTER_SHARD_COUNT": "1"}
    with subprocess.Popen(
        [sys.executable, "-m", "tests.faults.offline"],
        env={**os.environ, **settings, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            ready = next((line for line in process.stdout if IN_HAND in line), None)
            assert ready, process.stderr.read()
            assert float(ready.split()[-1]) == pytest.approx(0.001)
            assert "already running" in run().refusal
            process.send_signal(number)
            _, log = process.communicate(timeout=60)
        finally:
            process.kill()
    rested = "SELECT count(*) FROM entries WHERE body LIKE '%Reds rest.%'"
    if number == signal.SIGKILL:
        assert sql(path, rested) == [(0,)]
    else:
        assert process.returncode == 0 and "Stopped cleanly" in log and "ERROR" not in log, log
        assert not (home / "bot.db-wal").exists()
        assert sql(path, rested) == [(1,)]
        assert sql(path, "SELECT * FROM owed") == []
    assert run().code == 0
