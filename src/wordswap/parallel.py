"""Spread a stream of work over the cores, a batch at a time."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from wordswap.memory import release_free_pages

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_A_RELEASE = 16  # Pages that were given back cost time to take again.

_thread = threading.local()


def in_worker() -> bool:
    """Whether this thread is one of several that `map_batches` runs, and so owns one core only."""
    return getattr(_thread, "is_worker", False)


def map_batches(
    function: Callable[[list[Item]], Sequence[Result]], batches: Iterable[list[Item]], threads: int
) -> Iterator[Result]:
    """Yield the results of `function` on each batch, flattened, in order and lazily.

    A lone batch runs on the calling thread, where the encoder spreads it over all cores. More get one thread
    a core, which is faster: no core waits for another, and Python's work overlaps the encoder's.
    """
    batches = _releasing(batches)
    first = list(islice(batches, 2 if threads > 1 else 1))
    if len(first) < 2:
        for batch in chain(first, batches):
            yield from function(batch)
        return
    pool = ThreadPoolExecutor(threads, "wordswap", lambda: setattr(_thread, "is_worker", True))
    running: deque[Future[Sequence[Result]]] = deque()
    try:
        for batch in chain(first, batches):
            running.append(pool.submit(function, batch))
            if len(running) > 2 * threads:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _releasing(batches: Iterable[list[Item]]) -> Iterator[list[Item]]:
    for number, batch in enumerate(batches, 1):
        yield batch
        if number % _BATCHES_A_RELEASE == 0:
            release_free_pages()


def batched(
    items: Iterable[Item], size: int, weigh: Callable[[Item], int] = lambda _: 1
) -> Iterator[list[Item]]:
    """Cut a stream into lists, each ending as soon as its items weigh `size`."""
    batch: list[Item] = []
    weight = 0
    for item in items:
        batch.append(item)
        if (weight := weight + weigh(item)) >= size:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
