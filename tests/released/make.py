"""Freezes what this release stores, for every later one to open: `python -m tests.released.make VERSION`.

The archive holds a database with something in every table and games paused at every new kind of step,
an export of each game, a campaign's files, and the ids of the controls that had been posted.
If any of that is missing, no archive is written.
"""

import asyncio
import json
import random
import sys
import tempfile
import zipfile
from pathlib import Path

from bot.engine import game as engine
from bot.registry import rules_for
from bot.service import transfer
from bot.service.campaigns.service import load_view
from bot.store import games, servers
from bot.store.copies import backup
from bot.store.records import GameStatus
from bot.systems.necromunda.campaign.gangs import all_gangs
from tests.faults.disk import contents
from tests.harness import open_club
from tests.released import activities, pauses
from tests.released.archives import FOLDER, RELEASES, exports_in, keep_simulated_time


def controls_in(part):
    """Each id with its value, at any depth of a request's body. A form's fields are not controls."""
    if isinstance(part, dict) and "custom_id" in part:
        for option in part.get("options") or [{}]:
            yield part["custom_id"], option.get("value")
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from controls_in(inner)


def posted_controls(club):
    """Those on the messages, and those that an edit has since replaced."""
    messages = [message for channel in club.simulation.channels() for message in channel.history()]
    shown = [part.to_dict() for message in messages for part in message.components]
    return list(dict.fromkeys(controls_in([shown, [request.json for request in club.env.http_requests]])))


def steps_not_held(exports):
    """The kinds of step that are in none of these exports, nor in an earlier release's."""
    held = set()
    for export in map(json.loads, [*exports, *(raw for release in RELEASES for raw in exports_in(release))]):
        rules, snapshot = rules_for(export["scenario"]), export["snapshot"]
        held |= pauses.marks(rules, engine.load(rules, json.dumps(snapshot["state"]), snapshot["format"]))
    return [f"a game paused at {step}" for step in sorted(pauses.STEPS - held)]


async def not_stored(club):
    """The bot refuses without raising, so look for what the activities should have left."""
    db = club.bot.db
    played = [(await games.load(db, number))[0] for (number,) in await db.rows("SELECT id FROM games")]
    seats = [seat for game in played for seat in game.seats]
    log = [entry for game in played for entry in await games.whole_log(db, game)]
    texts = [(await games.load(db, game.id))[1] for game in played]
    texts = [snapshot.unpack() for snapshot in texts if snapshot]
    book, armies = [await load_view(db, n, None) for (n,) in await db.rows("SELECT id FROM campaigns")]
    campaign, gangs = book.campaign, [gang for _, gang in all_gangs(book)]
    settings = await servers.settings(db, club.guild.id)
    wanted = {
        **{f"a row in {table}": rows for table, rows in contents(club.path).items()},
        **{f"a game that is {status}": any(g.status is status for g in played) for status in GameStatus},
        **{f"the house rule {n}": any(n.encode() in t for t in texts) for n in ("Sump Sniper", "Sump Born")},
        "a game on an uploaded scenario": any(game.scenario_file for game in played),
        "an open challenge": any(game.is_open_challenge for game in played),
        "a rematch offer": any(game.request and game.request.kind == "rematch" for game in played),
        "a declaration": any(game.declarations for game in played),
        "an accepted plan": any(seat.planned for seat in seats),
        "a proposed plan": any(seat.draft for seat in seats),
        "a queued order": any(plan.is_queued for seat in seats for plan in seat.queue),
        "an undone report": any(entry.undone for entry in log),
        "a secret roll": any(entry.secret for entry in log),
        "a reading preference": await db.rows("SELECT 1 FROM reading_settings WHERE long_form"),
        "a server's roles and options": settings.referee_role and settings.options,
        "a campaign's schedule": campaign.setup.schedule.pairs_itself and campaign.deadline,
        "a campaign's uploaded scenario": campaign.own_scenarios,
        "a territory that is held": campaign.holders,
        "a post-battle sequence under way": any(g.journal and not g.post_battle.done for g in gangs),
        "a campaign of armies": armies.campaign.battles,
    }
    return [name for name, found in wanted.items() if not found]


def backup_of(database):
    backup.back_up(database, copy := database.with_name("backup.db"))
    return copy.read_bytes()


async def main(version):
    target, rng = FOLDER / f"{version}.zip", random.Random(0)
    if target.exists():
        sys.exit(f"{target} exists, and a release is never recorded again.")
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "live.db")) as club:
            club.bot.games.chance, club.bot.limiter.admit = rng, lambda user: True
            keep_simulated_time(club)
            await activities.belongings(club)
            files = await activities.campaigns(club)
            await activities.games(club)
            missing = await pauses.pause_games(club, rng)
            await activities.loose_ends(club)
            exports = {}
            for (game,) in await club.bot.db.rows("SELECT id FROM games WHERE snapshot NOT NULL"):
                record = await transfer.record_of(club.bot.games, game, club.guild.id)
                exports.update([transfer.export(record, 10 * 2**20)])
            missing += await not_stored(club) + steps_not_held(exports.values())
            missing += [f"the campaign's {name}" for name in ("dice.json", "gang.csv") if name not in files]
            files |= exports | {"controls.json": json.dumps(posted_controls(club))}
            files["sumpmaster.db"] = backup_of(club.path)
    if missing:
        sys.exit(f"Nothing was written, since the archive would lack: {'; '.join(missing)}.")
    with zipfile.ZipFile(target, "x", zipfile.ZIP_LZMA) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    print(f"{target}: {len(exports)} games, {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
