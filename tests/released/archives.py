"""The releases that have been recorded, found by their files."""

import zipfile
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
RELEASES = sorted(FOLDER.glob("*.zip"), key=lambda path: [int(part) for part in path.stem.split(".")])

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
since_the_second = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.stem)


def file_in(release, name):
    with zipfile.ZipFile(release) as archive:
        return archive.read(name)


def exports_in(release):
    """Each is named for its scenario and its game's number."""
    with zipfile.ZipFile(release) as archive:
        return [archive.read(name) for name in archive.namelist() if "-" in name]


def database_of(release, folder):
    with zipfile.ZipFile(release) as archive:
        return Path(archive.extract("sumpmaster.db", folder))


def keep_simulated_time(club):
    """A service called from outside the bot would see the real date, and every deadline as past."""
    club.bot.games.clock = lambda: club.env.now().timestamp()
