import gc
import logging
import random
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

from bot.registry import SCENARIOS
from bot.store.migrate import migrate

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and tests last for the whole run, so the collector need not keep looking through them."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture
def errors():
    """What was logged as an error. A test that expects some must clear the list."""
    handler = ErrorLog()
    logging.getLogger().addHandler(handler)
    yield handler.lines
    logging.getLogger().removeHandler(handler)
    assert not handler.lines, "\n".join(handler.lines)


@pytest.fixture
def tug_of_war(monkeypatch):
    """Registers the tiny third scenario, and gives its id."""
    from tests.tug_of_war import RULES, SCENARIO

    monkeypatch.setitem(SCENARIOS, RULES.id, SCENARIO)
    return RULES.id


@pytest.fixture
def seeded(monkeypatch):
    """Games' seeds, loose dice and the solo opponent's whims are the same in every run."""
    rng, loose = random.Random(0), random.Random(0)
    monkeypatch.setattr("bot.dice.sources.random", SimpleNamespace(SystemRandom=lambda: loose))
    monkeypatch.setattr("bot.service.change.secrets", SimpleNamespace(token_bytes=rng.randbytes))
    monkeypatch.setattr("bot.service.flow.random", SimpleNamespace(Random=lambda: rng))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "sumpmaster.db")
    return path


@pytest.fixture
async def club(tmp_path, empty_database, errors, seeded):
    from tests.harness import open_club

    path = tmp_path / "sumpmaster.db"
    if not path.exists():
        shutil.copy(empty_database, path)
    async with open_club(path) as opened:
        yield opened


@pytest.fixture
async def tug(club, tug_of_war):
    """A club with a board game of Tug of War under way: side A, `one`, is to play, and referees."""
    await club.begin(tug_of_war)
    return club


@pytest.fixture
def wire(club, monkeypatch):
    """Records what the club's bot posts, and makes Discord misbehave. Ask for it before `tug`."""
    from tests.misbehaving import Wire

    return Wire(club, monkeypatch)
