import re
from pathlib import Path

import pytest

from bot import settings
from bot.refusal import Refusal

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_defaults(home):
    loaded = settings.load()
    assert loaded.database.is_relative_to(home) and loaded.database.parts[-2:] == (
        "sumpmaster",
        "sumpmaster.db",
    )
    assert (loaded.log_level, loaded.shard_count, loaded.shard_ids) == ("INFO", None, None)


def test_the_environment_wins_over_the_file(home, monkeypatch):
    text = (
        'DISCORD_TOKEN="abc.def"\r\nSUMPMASTER_LOG_LEVEL=debug\r\nSUMPMASTER_DATABASE=~/a.db\r\nOTHER=1\r\n'
    )
    (home / ".env").write_text(text, "utf-8-sig")
    monkeypatch.setenv("SUMPMASTER_LOG_LEVEL", "warning")
    loaded = settings.load()
    assert (loaded.token(), loaded.log_level, loaded.database) == ("abc.def", "WARNING", home / "a.db")
    assert "abc.def" not in repr(loaded)


def test_the_example_explains_every_setting_and_all_its_values_are_good(home, caplog):
    text = re.sub(r"^#(?=[A-Z_]+=)", "", EXAMPLE.read_text(), flags=re.MULTILINE)
    named = [
        name.removeprefix("SUMPMASTER_").lower() for name in re.findall(r"^([A-Z_]+)=", text, re.MULTILINE)
    ]
    assert named == list(settings.Settings.model_fields)
    (home / ".env").write_text(text)
    assert settings.load().shard_ids == [0, 1]
    assert not caplog.records


@pytest.mark.parametrize(("text", "shards"), [("3", [3]), ("2, 0", [0, 2]), ("0-2,5", [0, 1, 2, 5])])
def test_shard_lists(text, shards):
    assert settings.read_shards(text) == shards


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LOG_LEVEL", "LOUD"),
        *(("SHARD_COUNT", value) for value in ("0", "-1", "two", "1.5", "5000")),
        *(("SHARD_IDS", value) for value in ("1,1", "3-1", "0 1", "0,", "a", "-1", "0-2,1", "8", "0-8")),
    ],
)
def test_a_bad_value_is_named(home, monkeypatch, name, value):
    monkeypatch.setenv("SUMPMASTER_SHARD_COUNT", "8")
    monkeypatch.setenv(f"SUMPMASTER_{name}", value)
    with pytest.raises(Refusal, match=f"^SUMPMASTER_{name} [^\n]*$"):
        settings.load()


def test_shard_ids_need_a_count(home, monkeypatch):
    monkeypatch.setenv("SUMPMASTER_SHARD_IDS", "0")
    with pytest.raises(Refusal, match="needs a SUMPMASTER_SHARD_COUNT"):
        settings.load()


def test_a_misspelt_name_is_not_passed_over(home, monkeypatch, caplog):
    (home / ".env").write_text("SUMPMASTER_DATABSE=here.db")
    monkeypatch.setenv("SUMPMASTER_TOKEN", "secret")
    settings.load()
    assert [message.split()[0] for message in caplog.messages] == ["SUMPMASTER_DATABSE", "SUMPMASTER_TOKEN"]
    assert "secret" not in caplog.text


def test_a_windows_path_that_double_quotes_would_change_is_refused(home):
    (home / ".env").write_text(r'SUMPMASTER_DATABASE="C:\Users\bob\games.db"')
    with pytest.raises(Refusal, match=r"DATABASE must be .* without double quotes"):
        settings.load()


def test_a_file_saved_as_utf_16_is_refused(home):
    (home / ".env").write_text("DISCORD_TOKEN=abc", "utf-16")
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        settings.load()
