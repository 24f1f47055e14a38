"""The threads that keep slow work off the event loop, and whose work they take next."""

import asyncio
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from bot.refusal import Refusal

T = TypeVar("T")

# More threads would only take the interpreter away from the event loop, which has acknowledgements to send.
WORKERS = 2
MOST_SLOW_JOBS_EACH = 3
MOST_SLOW_JOBS = 100
MOST_PAGES_EACH = 5

_numbers = itertools.count()


@dataclass(order=True)
class Ticket:
    """A request's place in the queue, which it keeps for all its jobs. The lowest is served first.

    So a burst is handled one request after another, and few games are in memory at a time. A request that
    Discord still awaits an answer to, such as a press that opens a form, goes before all the rest.
    """

    answered: bool
    number: int = field(default_factory=_numbers.__next__)
    user: int | None = field(default=None, compare=False)


_ticket: ContextVar[Ticket | None] = ContextVar("ticket", default=None)


def take_ticket(user: int | None = None) -> Ticket:
    """For the request that this task has just received."""
    _ticket.set(ticket := Ticket(answered=False, user=user))
    return ticket


def _current_ticket() -> Ticket:
    """What the bot does unasked has no user, and goes after the requests in hand."""
    return _ticket.get() or Ticket(answered=True)


class _OwnLines:
    """A line for each person, in which their requests wait for each other."""

    def __init__(self) -> None:
        self.lengths: Counter[int | None] = Counter()  # by user, with the request whose turn it is
        self._locks: dict[int | None, asyncio.Lock] = {}

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        user = _current_ticket().user
        self.lengths[user] += 1
        try:
            async with self._locks.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self.lengths[user] -= 1
            if not self.lengths[user]:
                del self.lengths[user], self._locks[user]

    def require_fewer_than(self, most: int) -> None:
        if (user := _current_ticket().user) and self.lengths[user] >= most:
            raise Refusal(f"I am still working on {most} requests of yours. Ask again after those.")


class _FairLane:
    """One thread that people use in turn. Each has one job in line, and their others wait behind it."""

    def __init__(self, name: str) -> None:
        self.thread = ThreadPoolExecutor(1, name)
        self.own_lines = _OwnLines()
        self.holder: asyncio.Task[object] | None = None
        self._line = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self.own_lines.turn(), self._line:
            self.holder = asyncio.current_task()
            try:
                yield
            finally:
                self.holder = None

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, job)


class Workers:
    def __init__(self) -> None:
        self._free = WORKERS
        self._waiting: dict[asyncio.Future[None], Ticket] = {}
        # No more threads than can be busy, as each holds on to the memory of its largest picture.
        self._workers = ThreadPoolExecutor(WORKERS, "worker")
        self._thinker = _FairLane("thinker")
        self._slow_lane = _FairLane("slow")
        self._pages = _OwnLines()

    async def work(self, job: Callable[[], T]) -> T:
        """Something short."""
        await self._take_worker()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, job)
        finally:
            self._pass_on()

    async def think(self, job: Callable[[], T]) -> T:
        """One decision of the solo opponent or a planner. It takes no worker from the other games."""
        async with self._thinker.turn():
            return await self._thinker.run(job)

    async def slow_work(self, job: Callable[[], T]) -> T:
        """Something that may take seconds. No game waits for it."""
        async with self.slow_turn():
            return await self._slow_lane.run(job)

    @asynccontextmanager
    async def slow_turn(self) -> AsyncIterator[None]:
        """Wait for a turn at slow work. Load big inputs inside it, so that one is in memory at a time."""
        lane = self._slow_lane
        if lane.holder is asyncio.current_task():
            yield
            return
        lane.own_lines.require_fewer_than(MOST_SLOW_JOBS_EACH)
        if lane.own_lines.lengths.total() >= MOST_SLOW_JOBS:
            raise Refusal("I have too many files and odds to work out just now. Ask again in a minute.")
        async with lane.turn():
            yield

    @asynccontextmanager
    async def page_turn(self) -> AsyncIterator[None]:
        """Wait for the asker's earlier pages. Enter it before any game's lock, around a page that is dear.

        However fast someone presses, they then hold one worker, and delay their opponent by one page.
        """
        self._pages.require_fewer_than(MOST_PAGES_EACH)
        async with self._pages.turn():
            yield

    def close(self) -> None:
        for threads in (self._workers, self._thinker.thread, self._slow_lane.thread):
            threads.shutdown(wait=False)

    async def _take_worker(self) -> None:
        if self._free:
            self._free -= 1
            return
        called = asyncio.get_running_loop().create_future()
        self._waiting[called] = _current_ticket()
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._waiting:
            called = min(self._waiting, key=self._waiting.__getitem__)
            del self._waiting[called]
            if not called.cancelled():
                called.set_result(None)
                return
        self._free += 1
