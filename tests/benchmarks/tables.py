"""Games set up for the speed benchmarks, and the presses that move them on."""

import asyncio
import random
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import SimpleNamespace
from unittest import mock

from bot import opponent
from bot.demo.screen import Control, controls_of
from bot.dice.fair import FairDice
from bot.engine import Mode
from bot.service.change import Caller
from bot.service.flow import play_orders
from bot.service.seating import lobby
from bot.store.records import MAP_OPTION, Game, Person
from bot.ui.games import controls
from tests.harness import said

REAL_SCENARIOS = ("toll-bridge", "sewer-fight")


@dataclass
class Table:
    club: object
    channel: object
    players: tuple
    scenario: str
    rng: random.Random
    mixed: bool = False  # each game has a map and starters drawn at random, and one in ten the solo opponent
    pins: bool = False  # each game keeps a second copy of its picture pinned
    game: int = 0

    def caller(self, side=0):
        member = self.players[side]
        return Caller(self.club.guild.id, self.channel.id, Person(id=member.id, name=member.name))

    async def deal(self, orders=6):
        """Start a game, and play a few random orders into it."""

        async def begin(change):
            await lobby.open_game(change)
            for side, seat in enumerate(change.game.seats):
                seat.player = self.caller(side).person
            if self.mixed:
                await self._mix(change)
            await lobby.start(change)

        async def play(change):
            legal = change.rules.legal(change.state)
            order = opponent.choose(self.scenario, opponent.Level.RANDOM, change.state, legal, self.rng)
            await play_orders(change, [order])

        caller, games = self.caller(), self.club.bot.games
        game = Game(
            guild=caller.guild,
            channel=caller.channel,
            scenario=self.scenario,
            mode=Mode.BOARD,
            referee=caller.person,
            may_pin=self.pins,
        )
        self.game = (await games.create(caller, game, begin)).game.id
        for _ in range(orders):
            await games.change(caller, self.game, play)
        await self.club.bot.courier.deliver(self.game)

    async def _mix(self, change):
        maps = lobby.find_option(change.rules.options(Mode.BOARD), MAP_OPTION).choices
        change.game.options[MAP_OPTION] = self.rng.choice(list(maps))
        for side, roster in enumerate(self.rng.sample(list(change.rules.starters().values()), 2)):
            lobby.seat_roster(change, side, roster)
        if self.rng.random() < 0.1:
            change.game.seats[1].bot = opponent.Level.NORMAL

    async def tell(self, action):
        await self.club.bot.games.change(self.caller(), self.game, action)
        await self.club.bot.courier.deliver(self.game)

    async def record(self):
        return (await self.club.bot.games.load(self.game, None))[0]

    async def keep_going(self):
        """A game that has ended is dealt again."""
        if not (await self.record()).is_open:
            await self.deal()

    def offered(self):
        return controls_of(self.club.live(self.channel))

    async def next_press(self):
        """A random control on the way to an order, for the player whose turn it is."""
        game, offered = await self.record(), self.offered()
        onward = [control for control in offered if control.leads_on]
        back = [control for control in offered if control.kind == controls.PAGE]
        return Press(self, self.players[game.waiting], self.rng.choice(onward or back), game.version)


@dataclass
class Press:
    table: Table
    member: object
    control: Control
    version: int
    result: object = None

    @property
    def is_order(self):
        return self.control.kind != controls.PAGE

    async def make(self):
        self.result = await self.control.use(self.member)
        self.control = replace(self.control, message=None)  # 500 of these would count as the bot's memory

    async def check(self):
        applied = (await self.table.record()).version == self.version + self.is_order
        assert applied, f"{self.control.label!r} was not applied: {said(self.result)}"


def same_dice():
    """While in use, a game's dice depend on nothing but their number, so every run plays the same games."""

    def dice(seed, *, position, counter, interaction):
        return FairDice(bytes(32), position=position, counter=counter)

    return mock.patch("bot.service.change.FairDice", dice)


@contextmanager
def own_dice():
    """Each game has dice of its own, which do not depend on when it is played."""

    def dice(seed, *, position, counter, interaction):
        return FairDice(seed, position=position, counter=counter)

    seeds = SimpleNamespace(token_bytes=random.Random(0).randbytes)
    with mock.patch("bot.service.change.FairDice", dice), mock.patch("bot.service.change.secrets", seeds):
        yield


def forget_history(env, channels):
    """Drop what simcord would keep for ever, and Discord would keep on its own side."""
    backend = env.backend
    for kept in (backend.transcript, backend.interactions, backend.interaction_tokens, backend.http_requests):
        kept.clear()
    backend._reserved_ids.clear()  # every id that it has ever given out
    for channel in channels:
        messages = backend.messages[channel.id]
        for old in list(messages)[:-1]:
            if not messages[old].pinned:
                del messages[old]
    # Behind each of the bot's timers it sets a real one, which runs on when the bot cancels its own.
    for timer in asyncio.get_running_loop()._scheduled:
        if getattr(timer._callback, "__name__", "") == "run_real":
            cells = dict(zip(timer._callback.__code__.co_freevars, timer._callback.__closure__, strict=True))
            if cells["record"].cell_contents.handle.cancelled():
                timer.cancel()


async def seat(club, scenario, number, orders=6, *, mixed=False, pins=False):
    players = tuple(club.simulation.member(f"Player {number}{letter}") for letter in "AB")
    channel = club.guild.create_text_channel(f"table-{number}")
    table = Table(club, channel, players, scenario, random.Random(number), mixed, pins)
    await club.env.settle(idle=0.001)
    await table.deal(orders)
    return table


async def store_copies(club, tables, copies):
    """Fill the database with closed copies of these games: their records, snapshots, logs and frames."""
    for table in tables:
        async with club.bot.db.transaction() as tx:
            await _copy(tx, table.game, copies // len(tables))
    await club.bot.db.scrub()


async def _copy(tx, game, copies):
    [(last,)] = await tx.rows("SELECT max(id) FROM games")
    await tx.run(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        " INSERT INTO games (guild_id, channel_id, is_open, record, snapshot)"
        " SELECT guild_id, i, 0, record, snapshot FROM n, games WHERE id = ?",
        copies,
        game,
    )
    for name, columns in [
        ("entries", "number, body"),
        ("participants", "user_id"),
        ("history", "version, is_frame, format, copied.snapshot"),
    ]:
        await tx.run(
            f"INSERT INTO {name} SELECT games.id, {columns} FROM games, {name} AS copied"
            " WHERE games.id > ? AND game_id = ?",
            last,
            game,
        )
