"""Merge the work of concurrent requests into batches, and keep long jobs out of the way of short ones."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from wordswap.errors import InputError, WordswapError

SHORT_COST = 800
BATCH_COST = 4000


class Task(NamedTuple):
    """One item for `function(items, **options)`. Tasks that agree on both can share a call."""

    function: Callable[..., Iterable[Any]]
    options: dict[str, Any]
    item: Any
    cost: int
    """Roughly how many words it makes the model read."""


class QueueFullError(Exception):
    """Too many requests are waiting."""


class TaskError(InputError):
    """The task at `index` of a request was refused."""

    def __init__(self, index: int, cause: WordswapError) -> None:
        super().__init__(str(cause))
        self.index = index


class Batcher:
    """Two queues, each with a thread of its own. Use it from one event loop."""

    def __init__(self, max_short: int = 256, max_long: int = 32) -> None:
        self._short = _Lane(max_short)
        self._long = _Lane(max_long)

    async def run(self, tasks: Sequence[Task]) -> list[Any]:
        """The results of one request's tasks, in order."""
        is_short = sum(task.cost for task in tasks) <= SHORT_COST
        return await (self._short if is_short else self._long).run(tasks)


_Pending = tuple[Task, "Future[Any]"]


class _Lane:
    """No task waits for company: a batch is whatever arrived while the last one ran."""

    def __init__(self, max_requests: int) -> None:
        self._free_places = max_requests
        self._waiting: list[_Pending] = []
        self._lock = threading.Lock()
        self._worker = ThreadPoolExecutor(1, "wordswap-batcher")

    async def run(self, tasks: Sequence[Task]) -> list[Any]:
        if not self._free_places:
            raise QueueFullError
        self._free_places -= 1
        pending: list[_Pending] = [(task, Future()) for task in tasks]
        results: list[Any] = []
        try:
            with self._lock:
                self._waiting += pending
            self._worker.submit(self._drain)
            for _, future in pending:
                results.append(await asyncio.wrap_future(future))
        except WordswapError as error:
            raise TaskError(len(results), error) from error
        finally:
            self._free_places += 1
            for _, future in pending:
                future.cancel()
        return results

    def _drain(self) -> None:
        while batch := self._take_batch():
            _run(batch)

    def _take_batch(self) -> list[_Pending]:
        """The oldest task, and as many of those that can share its call as fit."""
        batch: list[_Pending] = []
        left: list[_Pending] = []
        cost = 0
        with self._lock:
            for task, future in self._waiting:
                if batch and (cost + task.cost > BATCH_COST or not _same_call(task, batch[0][0])):
                    left.append((task, future))
                elif future.set_running_or_notify_cancel():
                    batch.append((task, future))
                    cost += task.cost
            self._waiting = left
        return batch


def _same_call(first: Task, second: Task) -> bool:
    return first.function == second.function and first.options == second.options


def _run(batch: list[_Pending]) -> None:
    """Settle every future. A batch that fails is halved until the fault lies with one task alone."""
    first, first_future = batch[0]
    try:
        results = first.function([task.item for task, _ in batch], **first.options)
        settled = list(zip(batch, results, strict=True))
    except Exception as error:
        if len(batch) == 1:
            first_future.set_exception(error)
        else:
            _run(batch[: len(batch) // 2])
            _run(batch[len(batch) // 2 :])
    else:
        for (_, future), result in settled:
            future.set_result(result)
