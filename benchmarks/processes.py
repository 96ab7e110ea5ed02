"""Run a system in a process of its own, and measure that process's time and memory."""

import json
import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import Any, NamedTuple

WORDSWAP = Path(sysconfig.get_path("scripts")) / "wordswap"


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


def _finish(process: subprocess.Popen) -> float:
    """Wait, and return the peak resident memory. Linux counts the parent's too, so keep the parent small."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(map(str, process.args))} failed.")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def run_command(*arguments: Any) -> Cost:
    """A whole `wordswap` command, from its start to its exit."""
    started = time.perf_counter()
    peak_mb = _finish(subprocess.Popen([WORDSWAP, *map(str, arguments)], stdout=subprocess.DEVNULL))
    return Cost(time.perf_counter() - started, peak_mb)


class Worker:
    """One of the systems in `systems.py`, loaded and waiting. `peak_mb` is known once it has been closed."""

    def __init__(self, python: Path | str, name: str, threads: int) -> None:
        self.name = name
        self._process = subprocess.Popen(
            [python, Path(__file__).with_name("systems.py"), name, str(threads)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            # No system's start waits for the network, and nlpaug forks without a warning each time.
            env=os.environ | {"HF_HUB_OFFLINE": "1", "TOKENIZERS_PARALLELISM": "false"},
        )

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.stdin.close()
        self.peak_mb = _finish(self._process)

    def send(self, task: str, *arguments: Any) -> None:
        print(json.dumps([task, arguments]), file=self._process.stdin, flush=True)

    def receive(self) -> tuple[float, Any]:
        """The seconds that the task took inside the worker, and its result."""
        if not (line := self._process.stdout.readline()):
            sys.exit(f"{self.name} stopped.")
        return tuple(json.loads(line))

    def ask(self, task: str, *arguments: Any) -> tuple[float, Any]:
        self.send(task, *arguments)
        return self.receive()
