"""What HTTP adds to a suggestion, what concurrent clients get, and whether a long rewrite holds them up.

Needs the `web` extra. It starts `wordswap serve` on a free port, and exits with 1 if a target is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from wordswap import Substituter
from wordswap.evaluation.benchmarks import load_benchmark

CLIENTS = 16
MAX_OVERHEAD_MS = 10


@contextmanager
def server(method: str) -> Iterator[str]:
    """Yields its host and port."""
    command = [sys.executable, "-c", "from wordswap.cli import main; main()", "serve"]
    with subprocess.Popen(
        [*command, "--port", "0", "--method", method], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield next(
                urlsplit(line.split()[1]).netloc for line in process.stderr if line.startswith("Write:")
            )
        finally:
            process.kill()


def post(connection: HTTPConnection, route: str, body: dict) -> Any:
    connection.request(
        "POST", f"/v1/{route}", json.dumps(body).encode(), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    if response.status != 200:
        sys.exit(f"/v1/{route} answered {response.status}: {response.read().decode()}")
    return json.load(response)


def milliseconds(call: Callable[..., Any], *arguments: Any, **keywords: Any) -> float:
    start = time.perf_counter()
    call(*arguments, **keywords)
    return 1000 * (time.perf_counter() - start)


def overhead(address: str, swap: Substituter, requests: list[dict]) -> bool:
    """Each target both ways in turn, so that a drift in the machine's speed touches both alike."""
    with closing(HTTPConnection(address)) as connection:
        for request in requests:  # Both processes fill their caches first.
            swap.suggest(**request)
        for request in requests:
            post(connection, "suggest", request)
        pairs = [
            (milliseconds(swap.suggest, **request), milliseconds(post, connection, "suggest", request))
            for request in requests
        ]
    in_python, over_http = map(statistics.median, zip(*pairs, strict=True))
    added = statistics.median(http - python for python, http in pairs)
    print(f"Medians: {in_python:.1f} ms in Python, {over_http:.1f} ms over HTTP, {added:+.1f} ms difference")
    return added <= MAX_OVERHEAD_MS


def load(
    label: str, address: str, requests: list[dict], clients: int, go_on: Callable[[], bool]
) -> tuple[float, float]:
    """Requests a second, and the longest wait. Clients share the requests, and repeat them while `go_on`."""

    def client(own: list[dict]) -> list[float]:
        waits: list[float] = []
        with closing(HTTPConnection(address)) as connection:
            while len(waits) < len(own) or go_on():
                waits.append(milliseconds(post, connection, "suggest", own[len(waits) % len(own)]))
        return waits

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        waits = [
            wait for own in pool.map(client, [requests[i::clients] for i in range(clients)]) for wait in own
        ]
    rate = len(waits) / (time.perf_counter() - start)
    print(
        f"{label}: {rate:.1f}/s, median wait {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms"
    )
    return rate, max(waits)


def concurrency(address: str, requests: list[dict], long_text: str) -> bool:
    alone, _ = load("1 client", address, requests, 1, lambda: False)
    together, _ = load(f"{CLIENTS} clients", address, requests, CLIENTS, lambda: False)
    with ThreadPoolExecutor(1) as writer, closing(HTTPConnection(address)) as connection:
        rewrite = writer.submit(milliseconds, post, connection, "rewrite", {"text": long_text, "rate": 0.2})
        label = f"{CLIENTS} clients during a rewrite"
        _, longest_wait = load(label, address, requests[:CLIENTS], CLIENTS, lambda: not rewrite.done())
    print(f"That rewrite: {len(long_text.split()):,} words in {rewrite.result() / 1000:.1f} s")
    # A client that queued behind the rewrite would wait about as long as the rewrite takes.
    return together >= alone and longest_wait < rewrite.result() / 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="best")
    parser.add_argument("--targets", type=int, default=6 * CLIENTS, help=f"at least {CLIENTS}")
    arguments = parser.parse_args()
    coinco = load_benchmark("coinco", "test")
    requests = [
        {"text": item.text, "target": (item.start, item.end)}
        for item in coinco.sample(arguments.targets).items
    ]
    long_text = " ".join(dict.fromkeys(item.text for item in coinco.items))[:50_000]
    swap = Substituter.load(arguments.method)
    with server(arguments.method) as address:
        met = [overhead(address, swap, requests), concurrency(address, requests, long_text)]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
