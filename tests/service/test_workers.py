import asyncio
import threading

import pytest

from bot.refusal import Refusal
from bot.service.workers import (
    MOST_PAGES_EACH,
    MOST_SLOW_JOBS,
    MOST_SLOW_JOBS_EACH,
    WORKERS,
    Workers,
    take_ticket,
)


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


async def start(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


async def test_the_unanswered_go_first_and_the_rest_in_the_order_that_they_arrived(gate):
    workers, done, first = Workers(), [], threading.Event()
    busy = [await start(workers.work(event.wait)) for event in [first, *[gate] * (WORKERS - 1)]]
    go_on = asyncio.Event()

    async def request(name, *, answered=True, after=None):
        take_ticket().answered = answered
        if after:
            await after.wait()
        await workers.work(lambda: done.append(name))

    requests = [
        await start(request("early, but last to ask", after=go_on)),
        await start(request("second")),
        await start(request("third")),
        await start(request("a form", answered=False)),
    ]
    go_on.set()
    await asyncio.sleep(0)
    first.set()
    await asyncio.gather(*requests)
    assert done == ["a form", "early, but last to ask", "second", "third"]
    gate.set()
    await asyncio.gather(*busy)


async def test_no_worker_is_lost_to_a_cancelled_or_failing_job(gate):
    workers = Workers()
    running = [await start(workers.work(gate.wait)) for _ in range(WORKERS)]
    waiting = [await start(workers.work(gate.wait)) for _ in range(3)]
    waiting[0].cancel()
    running[0].cancel()
    await asyncio.sleep(0)
    waiting[1].cancel()  # just called, but not yet awake
    gate.set()
    await asyncio.gather(*running, *waiting, return_exceptions=True)
    with pytest.raises(ZeroDivisionError):
        await workers.work(lambda: 1 / 0)
    all_at_once = threading.Barrier(WORKERS, timeout=30)
    seats = await asyncio.gather(*(workers.work(all_at_once.wait) for _ in range(WORKERS)))
    assert sorted(seats) == list(range(WORKERS))


async def test_thinking_and_slow_work_take_no_worker_and_do_not_wait_for_each_other(gate):
    workers = Workers()
    slow = [await start(workers.slow_work(gate.wait)) for _ in range(10)]
    assert await workers.think(lambda: "thought") == "thought"
    thinking = [await start(workers.think(gate.wait)) for _ in range(10)]
    all_at_once = threading.Barrier(WORKERS, timeout=30)
    await asyncio.gather(*(workers.work(all_at_once.wait) for _ in range(WORKERS)))
    assert not any(task.done() for task in slow + thinking)
    gate.set()
    await asyncio.gather(*slow, *thinking)


async def ask_as(user, work, job):
    take_ticket(user)
    return await work(job)


@pytest.mark.parametrize("lane", ["slow_work", "think"])
async def test_one_persons_queue_delays_another_by_one_job(gate, lane):
    work, done = getattr(Workers(), lane), []
    jobs = [(1, gate.wait), *[(user, lambda user=user: done.append(user)) for user in (1, 1, 2, 2, 3)]]
    tasks = [await start(ask_as(user, work, job)) for user, job in jobs]
    gate.set()
    await asyncio.gather(*tasks)
    assert done == [2, 3, 1, 2, 1]


async def test_the_queue_of_slow_jobs_has_an_end_for_each_and_for_all(gate):
    work = Workers().slow_work
    tasks = [await start(ask_as(1, work, gate.wait)) for _ in range(MOST_SLOW_JOBS_EACH)]
    with pytest.raises(Refusal, match="requests of yours"):
        await ask_as(1, work, gate.wait)
    tasks += [await start(ask_as(user + 2, work, gate.wait)) for user in range(MOST_SLOW_JOBS - len(tasks))]
    with pytest.raises(Refusal, match="in a minute"):
        await ask_as(999, work, gate.wait)
    tasks[1].cancel()
    gate.set()
    await asyncio.wait(tasks)
    assert await ask_as(1, work, lambda: "done") == "done"


async def test_one_persons_pages_hold_one_worker_and_have_an_end(gate):
    workers = Workers()

    async def page(job):
        async with workers.page_turn():
            return await workers.work(job)

    tasks = [await start(ask_as(1, page, gate.wait)) for _ in range(MOST_PAGES_EACH)]
    with pytest.raises(Refusal, match="requests of yours"):
        await ask_as(1, page, gate.wait)
    assert await ask_as(2, page, lambda: "done") == "done"
    gate.set()
    await asyncio.gather(*tasks)
    assert await ask_as(1, page, lambda: "done") == "done"
