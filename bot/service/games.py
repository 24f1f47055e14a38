"""The service: lock, load, apply, commit."""

import asyncio
import random
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from bot.engine import Rules, State
from bot.present.panels import Panel
from bot.present.presenter import Presenter, presenter_for
from bot.refusal import Refusal
from bot.service import access, limits
from bot.service.access import NotStarted
from bot.service.belongings import reading
from bot.service.change import Caller, Change, read_state
from bot.service.positions import POSITIONS_ROOM, Position, PositionCache
from bot.service.server import admission
from bot.service.workers import Workers
from bot.store import games, posts
from bot.store.database import Database, Transaction
from bot.store.games import Snapshot
from bot.store.records import Game
from bot.store.usage import Origin

T = TypeVar("T")
Action: TypeAlias = Callable[[Change], Awaitable[None]]

MOST_PANELS = 16  # kept with one position; a press can name any page


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The game has moved on since then, so nothing was changed. "
            "Use the newest controls, or /board to bring them up."
        )


@dataclass(frozen=True)
class GameView:
    """A game to look at."""

    game: Game
    position: Position | None

    @property
    def rules(self) -> Rules[Any]:
        return self.game.rules

    @property
    def presenter(self) -> Presenter[Any]:
        return presenter_for(self.game.scenario)

    @property
    def started(self) -> Position:
        if self.position is None:
            raise NotStarted
        return self.position

    @property
    def state(self) -> State:
        return self.started.state

    def panel(self, page: str) -> Panel:
        position = self.started
        if (panel := position.panels.get(page)) is None:
            panel = self.presenter.panel(position.state, position.orders, page)
            if len(position.panels) >= MOST_PANELS:
                position.panels.clear()
            position.panels[page] = panel
        return panel


class Locks:
    """A lock for each game, for as long as anyone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())


class Games:
    def __init__(self, db: Database, clock: Callable[[], float], script: Iterable[int] = ()) -> None:
        self.db = db
        self.clock = clock
        self.script = script if isinstance(script, deque) else deque(script)
        # Called inside each change's transaction, so what they write is committed with it.
        self.hooks: list[Callable[[Change, Transaction], Awaitable[None]]] = []
        # Called once a change is safely committed.
        self.listeners: list[Callable[[Change], None]] = []
        # Only for the demo, which must repeat: it then gives the seeds and the solo opponent's choices.
        self.chance: random.Random | None = None
        self.locks = Locks()
        self.workers = Workers()
        self._positions = PositionCache(POSITIONS_ROOM)

    async def work(self, job: Callable[[], T]) -> T:
        """Run something short off the event loop."""
        return await self.workers.work(job)

    async def draw(self, page: Callable[[], T]) -> T:
        """Make a page with a picture that someone has asked to see, after their earlier ones."""
        async with self.workers.page_turn():
            return await self.workers.work(page)

    async def slow_work(self, job: Callable[[], T]) -> T:
        """Run something that may take seconds, without taking a worker from the games."""
        return await self.workers.slow_work(job)

    async def find(self, caller: Caller, *, finished_too: bool = False) -> int:
        """The id of the game in the caller's channel."""
        found = await games.in_channel(self.db, caller.guild, caller.channel)
        if found is None:
            raise Refusal("There is no game in this channel. Start one with /game new, or see /games.")
        if not found[1] and not finished_too:
            raise Refusal(
                "The game in this channel is over. See it with /board, or start one with /game new."
            )
        return found[0]

    async def load(self, game_id: int, guild: int | None) -> tuple[Game, Snapshot | None]:
        """`guild` is the server that asks; only the bot itself passes None."""
        loaded = await games.load(self.db, game_id)
        if loaded is None or guild not in (None, loaded[0].guild):
            raise Refusal("That game is not on this server. Start one with /game new.")
        return loaded

    async def view(self, game_id: int, guild: int | None) -> GameView:
        return await self.view_of(*await self.load(game_id, guild))

    async def view_of(self, game: Game, snapshot: Snapshot | None) -> GameView:
        if snapshot is None:
            return GameView(game, None)
        position = self._positions.get(game.id, snapshot)
        if position is None:
            position = await self.work(lambda: _position(game, snapshot))
            self._positions.keep(game.id, snapshot, position, len(snapshot.unpack()))
        return GameView(game, position)

    async def create(
        self, caller: Caller, game: Game, action: Action, origin: Origin = Origin.OPENED
    ) -> Change:
        change = self._begin(caller, game, None)
        await action(change)
        limits.admit_new_game(change, origin if game.battle is None else Origin.BATTLE)
        await self._commit(change)
        return change

    async def change(
        self, caller: Caller, game_id: int, action: Action, version: int | None = None
    ) -> Change:
        """Apply an action. With `version`, only if the game still stands where the caller saw it."""
        async with self.changing(caller, game_id) as change:
            if version not in (None, change.game.version):
                raise Stale
            await action(change)
        return change

    @asynccontextmanager
    async def changing(self, caller: Caller, game_id: int) -> AsyncIterator[Change]:
        async with self.locks[game_id]:
            game, snapshot = await self.load(game_id, caller.guild)
            await admission.recognise_referee(self.db, caller, game)
            change = self._begin(caller, game, snapshot)
            with access.keeping_rulings_neutral(game, caller.id):
                yield change
            admission.name_visiting_referee(change)
            await self._commit(change)

    def _begin(self, caller: Caller, game: Game, snapshot: Snapshot | None) -> Change:
        position = self._positions.get(game.id, snapshot)
        shared, now = position.state if position else None, self.clock()
        return Change(self.db, game, snapshot, caller, now, self.workers, self.script, shared, self.chance)

    async def _commit(self, change: Change) -> None:
        await admission.admit_game(change)
        await change.add_digests()
        await reading.copy_and_pick_hint(change)
        limits.count_growth(change)
        async with self.db.transaction() as tx:
            await change.write(tx)
            for hook in self.hooks:
                await hook(change, tx)
            if not change.quiet:
                change.outbox = await posts.outbox_at_commit(
                    tx, self.db.transactions, change.game, change.snapshot
                )
        if change.orders is not None and change.snapshot:
            position = Position(change.state, change.orders)
            self._positions.keep(change.game.id, change.snapshot, position, change.state_size)
        for listener in self.listeners:
            listener(change)


def _position(game: Game, snapshot: Snapshot) -> Position:
    state = read_state(game, snapshot)
    return Position(state, () if state.result else game.rules.legal_in_brief(state))
