"""Freezes what this release stores, for every later one to open: `python -m tests.released.make VERSION`.

The archive holds a database with a game paused at every kind of step, an export of each game, and the
ids of the controls that had been posted.
"""

import asyncio
import json
import random
import sys
import tempfile
import zipfile
from pathlib import Path

from bot import opponent
from bot.demo.screen import controls_of
from bot.engine import Mode, Order
from bot.present.panels import Page
from bot.present.presenter import presenter_for
from bot.registry import SCENARIOS
from bot.service import lobby, transfer
from bot.service.change import Caller
from bot.service.flow import play_orders
from bot.store.copies import backup
from bot.store.records import Game, Person
from bot.ui.games import controls
from tests.campaign.league import gang_file
from tests.faults.access_stages import map_file
from tests.harness import answers, open_club

PATIENCE = {Mode.BOARD: 25, Mode.TABLE: 150}  # games in a row that reach no new kind of step
LAST_ROUND = 8


def kind_of(rules, state):
    return " ".join([rules.decision(state).kind, *sorted({type(step).__name__ for step in state.steps})])


def off_the_panel(rules, state, rng):
    """At a table, the controls offer more than the list of legal orders."""
    page = ""
    for _ in range(5):
        panel = presenter_for(rules.id).panel(state, rules.legal(state), page)
        action = rng.choice([*controls.actions(panel), Page("")])
        if isinstance(action, Order):
            return action
        page = action.name if isinstance(action, Page) else ""
    return rules.idle_order(state)


async def pause_at_new_step(club, scenario, mode, seen, rng):
    """Play at random, and stop at a kind of step that no kept game is at. Say whether there was one."""
    channel = club.new_channel()
    people = [Person(id=member.id, name=member.name) for member in (club.one, club.two)]
    caller, games = Caller(club.guild.id, channel.id, people[0]), club.bot.games
    found = []

    async def begin(change):
        await lobby.open_game(change)
        if scenario == "sewer-fight" and rng.random() < 0.5:
            change.game.options["victory"] = "referee"
        starters = rng.sample(list(change.rules.starters().values()), 2)
        for side, seat in enumerate(change.game.seats):
            seat.player = people[side]
            seat.standing = {o.key: "ask" for o in change.rules.standing_orders if "ask" in o.choices}
            lobby.seat_roster(change, side, starters[side])
        await lobby.start(change)

    def orders(rules, state):
        while not state.result and state.round <= LAST_ROUND:
            if (kind := kind_of(rules, state)) not in seen:
                found.append(kind)
                return
            if mode is Mode.TABLE and rng.random() < 0.85:
                yield off_the_panel(rules, state, rng)
            else:
                skilled = mode is Mode.BOARD and rng.random() < 0.5
                level = opponent.Level.NORMAL if skilled else opponent.Level.RANDOM
                yield opponent.choose(scenario, level, state, rules.legal(state), rng)

    async def play(change):
        if (kind := kind_of(change.rules, change.state)) in seen:
            await play_orders(change, orders(change.rules, change.state))
        else:
            found.append(kind)

    game = Game(guild=caller.guild, channel=channel.id, scenario=scenario, mode=mode, referee=people[0])
    await games.create(caller, game, begin)
    await games.change(caller, game.id, play)
    if found:
        seen.update(found)
        await club.bot.courier.deliver(game.id)
    else:
        async with club.bot.db.transaction() as tx:
            await tx.run("DELETE FROM games WHERE id = ?", game.id)
    return bool(found)


async def everything_else(club):
    """Games in each other condition, and something in every table."""
    one, two = club.one, club.two

    async def begin(mode="board"):
        club.channel = club.new_channel()
        await club.env.advance_time(60)
        await club.begin("toll-bridge", mode)

    await club.press(one, "Save", on=await club.slash(one, "roster upload", file=gang_file(), name="Saved"))
    await club.slash(one, "roster upload", file=gang_file(), name="Draft")
    await club.slash(one, "map upload", file=map_file("Own map"))
    await club.slash(one, "dice save", name="volley", dice="10d6 3+")
    await club.slash(one, "reminders quiet", start="22:00", end="7:00", timezone="Europe/London")
    await club.slash(one, "game new", scenario="sewer-fight")
    await club.slash(one, "game option", name="map", value="Own map")
    await club.slash(one, "game join")
    await begin("table")
    await club.slash(one, "roll", dice="2d6", private=True)
    await club.slash(one, "endphase")
    await begin()
    await club.slash(one, "game clock", hours=48)
    await club.press(two, "Agree")
    for _ in range(2):
        await club.press(await club.to_play(), "Deploy")
    page = await club.slash(one, "queue")
    for _ in range(3):
        await controls_of(answers(page)[-1])[0].use(one)
    await begin()
    await club.concede(one)
    await begin()
    await club.slash(club.moderator(), "game abandon")
    await club.slash(club.guest, "campaign create", name="The Long War", scenario="toll-bridge")
    await club.slash(one, "campaign join", roster="Saved")
    await club.slash(two, "campaign join", file=gang_file(), name="Rivals")
    await club.slash(club.guest, "campaign pair")
    await club.slash(one, "game start", club.channel.threads[0])


async def main(version):
    target, rng = Path(__file__).with_name(f"{version}.zip"), random.Random(version)
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(target, "x", zipfile.ZIP_LZMA) as archive:
        async with open_club(Path(folder, "live.db")) as club:
            await everything_else(club)
            for scenario in SCENARIOS:
                for mode in Mode:
                    seen, idle = set(), 0
                    while idle < PATIENCE[mode]:
                        idle = 0 if await pause_at_new_step(club, scenario, mode, seen, rng) else idle + 1
                    print(f"{scenario}, {mode} mode: {'; '.join(sorted(seen))}", flush=True)
            for (game,) in await club.bot.db.rows("SELECT id FROM games WHERE snapshot NOT NULL"):
                record = await transfer.record_of(club.bot.games, game, club.guild.id)
                archive.writestr(*transfer.export(record, 10 * 2**20))
            posted = [
                [control.custom_id, control.value]
                for message in [message for channel in club.channels for message in channel.history()]
                for control in controls_of(message)
            ]
            archive.writestr("controls.json", json.dumps(posted))
            backup.back_up(club.path, Path(folder, "sumpmaster.db"))
        archive.write(Path(folder, "sumpmaster.db"), "sumpmaster.db")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
