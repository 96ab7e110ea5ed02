"""Rewrite a stream of texts on Ray's actors, one to a core.

The files stay with the command, so the nodes need no shared disk, and the output is that of a local run.
"""

import logging
import os
import socket
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from unittest.mock import patch

import ray
from ray.exceptions import RayError, RayTaskError

from wordswap.errors import WordswapError
from wordswap.files.variants import Rewriter, Text, load_rewriter
from wordswap.parallel import batched
from wordswap.results import Rewrite
from wordswap.rewriting.options import RewriteOptions
from wordswap.settings import Settings

_BATCH_TEXTS = 32
_BATCHES_AN_ACTOR = 2  # The second waits on the actor, so that it never idles.
_BATCHES_AHEAD = 8  # For each actor. A slow batch holds back the ones behind it, in memory.
_MOST_DEATHS = 10
_CONNECT_SECONDS = 10


class _Worker:
    def load(self, settings: Settings, options: RewriteOptions, n: int) -> None:
        self._rewriter: Rewriter = load_rewriter(settings, options, n)

    def rewrite(self, texts: list[Text]) -> list[list[Rewrite]]:
        return list(self._rewriter(iter(texts)))


@dataclass
class _Batch:
    texts: list[Text]
    results: list[list[Rewrite]] | None = None
    deaths: int = 0


class Cluster:
    """An actor gets work only once it has loaded, so one that waits for a free core holds nothing up."""

    def __init__(self, address: str, settings: Settings, options: RewriteOptions, n: int) -> None:
        _connect(address)
        on_gpu = settings.device.startswith("cuda")
        available = int(ray.cluster_resources().get("GPU" if on_gpu else "CPU", 0))
        self._size = settings.threads or max(1, available)
        self._actor_class: Any = ray.remote(num_cpus=1, num_gpus=int(on_gpu))(_Worker)
        self._arguments = replace(settings, threads=1), options, n
        self._alive: set[Any] = set()
        self._free: deque[Any] = deque()
        self._waiting: deque[_Batch] = deque()
        self._calls: dict[Any, tuple[Any, _Batch | None]] = {}
        self._failed_loads = 0
        for _ in range(self._size):
            self._start_actor()

    def close(self) -> None:
        ray.shutdown()

    def rewrite(self, texts: Iterator[Text]) -> Iterator[list[Rewrite]]:
        batches = map(_Batch, batched(texts, _BATCH_TEXTS))
        in_order: deque[_Batch] = deque()
        while True:
            while len(in_order) < _BATCHES_AHEAD * self._size and (batch := next(batches, None)):
                in_order.append(batch)
                self._waiting.append(batch)
            self._dispatch()
            if not in_order:
                return
            if (results := in_order[0].results) is None:
                self._collect()
            else:
                in_order.popleft()
                yield from results

    def _start_actor(self) -> None:
        actor = self._actor_class.remote()
        self._alive.add(actor)
        self._calls[actor.load.remote(*self._arguments)] = actor, None

    def _dispatch(self) -> None:
        while self._waiting and self._free:
            if (actor := self._free.popleft()) in self._alive:
                batch = self._waiting.popleft()
                self._calls[actor.rewrite.remote(batch.texts)] = actor, batch

    def _collect(self) -> None:
        [call], _ = ray.wait(list(self._calls), fetch_local=False)
        actor, batch = self._calls.pop(call)
        try:
            results = ray.get(call)
        except RayTaskError as error:
            raise (error.cause if isinstance(error.cause, WordswapError) else error) from None
        except RayError as error:
            self._retry(actor, batch, error)
            return
        if batch:
            batch.results = results
        self._free.extend([actor] * (1 if batch else _BATCHES_AN_ACTOR))

    def _retry(self, actor: Any, batch: _Batch | None, error: RayError) -> None:
        """Replace an actor that is lost, and hand its batch to another."""
        if actor in self._alive:
            self._alive.remove(actor)
            ray.kill(actor)
            self._start_actor()
        if batch:
            batch.deaths += 1
            self._waiting.appendleft(batch)
        else:
            self._failed_loads += 1
        # When a node dies, a batch may meet each of its actors in turn.
        if (batch.deaths if batch else self._failed_loads) > self._size + _MOST_DEATHS:
            raise WordswapError(f"Ray's workers keep dying: {error}")


def _connect(address: str) -> None:
    if address != "local":
        try:
            host, _, port = address.rpartition("//")[2].rpartition(":")
            if port.isdecimal():  # Ray itself would try a wrong address for many minutes.
                socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError) as error:
            raise WordswapError(f"Cannot reach a Ray cluster at {address}: {error}") from error
        return
    # The second variable has Ray listen on loopback only, as it does on macOS and Windows.
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    # With the dashboard and statistics off, Ray's API server still starts and asks the cloud metadata
    # addresses where it is. No setting stops that, and actors do not need the server.
    with (
        patch("ray._private.node.Node.start_api_server"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        ray.init("local", include_dashboard=False, logging_level=logging.ERROR, log_to_driver=False)
