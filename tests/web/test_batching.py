import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordswap.errors import InputError
from wordswap.web.batching import BATCH_COST, SHORT_COST, Batcher, QueueFullError, Task, TaskError


class Work:
    """Multiplies numbers and records its batches. A batch with 0 in it waits to be released."""

    def __init__(self):
        self.batches = []
        self.held = threading.Event()
        self.released = threading.Event()

    def __call__(self, numbers, factor):
        self.batches.append(numbers)
        if 0 in numbers:
            self.held.set()
            self.released.wait(30)
        if min(numbers) < 0:
            raise InputError("negative")
        return [factor * number for number in numbers]

    def task(self, number, factor=2, cost=1):
        return Task(self, {"factor": factor}, number, cost)


def run(coroutine):
    # Playwright keeps an event loop of its own running on the main thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def behind_a_busy_worker(work, requests, batcher=None):
    async def scenario(batcher):
        first = asyncio.create_task(batcher.run([work.task(0)]))
        await asyncio.to_thread(work.held.wait)
        others = [asyncio.create_task(batcher.run(request)) for request in requests]
        await asyncio.sleep(0)
        work.released.set()
        return (await asyncio.gather(first, *others, return_exceptions=True))[1:]

    return run(scenario(batcher or Batcher()))


def test_waiting_requests_with_the_same_options_share_a_call():
    work = Work()
    requests = [[work.task(1)], [work.task(2, factor=10)], [work.task(3), work.task(4)]]
    assert behind_a_busy_worker(work, requests) == [[2], [20], [6, 8]]
    assert work.batches == [[0], [1, 3, 4], [2]]


def test_a_bad_task_fails_only_its_own_request():
    work = Work()
    first, second, third = behind_a_busy_worker(
        work, [[work.task(1)], [work.task(2), work.task(-1)], [work.task(3)]]
    )
    assert (first, third) == ([2], [6])
    assert isinstance(second, TaskError)
    assert (second.index, str(second)) == (1, "negative")


def test_a_full_queue_refuses_and_then_recovers():
    work, batcher = Work(), Batcher(max_short=2)
    admitted, refused = behind_a_busy_worker(work, [[work.task(1)], [work.task(2)]], batcher)
    assert admitted == [2]
    assert isinstance(refused, QueueFullError)
    assert run(batcher.run([work.task(5)])) == [10]


def test_a_long_job_does_not_hold_up_a_short_one():
    async def scenario(work, batcher):
        long = asyncio.create_task(batcher.run([work.task(0, cost=SHORT_COST + 1)]))
        await asyncio.to_thread(work.held.wait)
        assert await batcher.run([work.task(1)]) == [2]
        assert not long.done()
        work.released.set()
        assert await long == [0]

    run(scenario(Work(), Batcher()))


def test_a_large_request_is_cut_into_batches():
    work = Work()
    assert run(Batcher().run([work.task(n, cost=BATCH_COST // 2) for n in (1, 2, 3)])) == [2, 4, 6]
    assert work.batches == [[1, 2], [3]]


def test_an_unexpected_error_reaches_the_caller_and_the_worker_lives_on():
    work, batcher = Work(), Batcher()
    with pytest.raises(TypeError):
        run(batcher.run([work.task(1, factor=None)]))
    assert run(batcher.run([work.task(1)])) == [2]
