"""What `compare.py` measures. Each section returns a table."""

import json
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, product
from pathlib import Path

import workloads
from breakdown import WARM_UP_ROWS, breakdown
from peers import peers_python
from processes import Worker, run_command
from reporting import Table
from systems import PEERS

from wordswap.encoder.loading import available_cores

RATE = 0.25
_RATES = (0.1, 0.25, 1)
_MIN_SCORES = (0, None)
_TRAINED = ("fast", "best")


@dataclass(frozen=True)
class Run:
    peers_folder: Path
    quick: bool

    def size(self, full: int) -> int:
        return max(1, full // 10) if self.quick else full

    def start(self, name: str, threads: int | None = None) -> Worker:
        python = peers_python(self.peers_folder) if name in PEERS else sys.executable
        return Worker(python, name, threads or available_cores())

    @contextmanager
    def warm(self, names: list[str], *task: object, threads: int | None = None) -> Iterator[list[Worker]]:
        """Workers that have each done the task once. `start_seconds` runs from the launch to that answer."""
        with ExitStack() as stack:
            workers = []
            for name in names:
                workers.append(worker := stack.enter_context(self.start(name, threads)))
                started = time.perf_counter()
                worker.ask(*task)
                worker.start_seconds = time.perf_counter() - started
            yield workers


def replaced_words(originals: list[str], rewrites: list[str]) -> int:
    """One count for every system, from the texts alone. Case, spacing, punctuation and a/an do not count."""

    def words(text: str) -> list[str]:
        return ["a" if word == "an" else word for word in re.findall(r"\w+", text.lower())]

    return sum(
        min(old_end - old_start, new_end - new_start)
        for old, new in zip(map(words, originals), map(words, rewrites), strict=True)
        for kind, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, old, new, False
        ).get_opcodes()
        if kind == "replace"
    )


def _word_count(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _min_score_shown(name: str, min_score: float | None) -> object:
    return "default" if min_score is None and name not in PEERS else min_score


def _add_speed_ratio(table: Table, column: str, peer: str) -> None:
    base = next(row[column] for row in table if row["System"] == peer)
    for row in table:
        row[f"÷ {peer}"] = row[column] / base


def rewriting(run: Run) -> Table:
    """AG News descriptions at rate 0.25"""
    news, turns = workloads.news(), defaultdict(list)
    rows_a_turn = {"nlpaug": 12, "fast": 96, "best": 64}
    with run.warm(list(rows_a_turn), "rewrite", list(islice(news, 2)), RATE, 0) as workers:
        for worker in workers[1:]:  # The path for many batches opens sessions of its own.
            worker.ask("rewrite", list(islice(news, run.size(48))), RATE, 0)
        for _ in range(run.size(3)):
            for min_score in _MIN_SCORES:
                texts = list(islice(news, max(rows_a_turn.values())))  # No system sees a text twice.
                for worker in workers if min_score == 0 else workers[1:]:
                    own = texts[: max(2, run.size(rows_a_turn[worker.name]))]
                    seconds, rewrites = worker.ask("rewrite", own, RATE, min_score)
                    key = worker, None if worker.name in PEERS else min_score
                    turns[key].append((seconds, replaced_words(own, rewrites), _word_count(own), len(own)))
    table = []
    for (worker, min_score), own in turns.items():
        seconds, replaced, words, rows = map(sum, zip(*own, strict=True))
        table.append(
            {
                "System": worker.name,
                "min_score": _min_score_shown(worker.name, min_score),
                "Rows": rows,
                "Rate reached": replaced / words,
                "Rows/s": rows / seconds,
                "Replaced words/s": replaced / seconds,
                "Peak MB": worker.peak_mb,
            }
        )
    _add_speed_ratio(table, "Replaced words/s", "nlpaug")
    return table


def word(run: Run) -> Table:
    """One word's top ten"""
    targets, seconds = iter(workloads.targets()), defaultdict(list)
    names = ["concat-ls", "fill-mask", "concat", *_TRAINED]
    with run.warm(names, "suggest", [workloads.SENTENCE_TARGET]) as workers:
        for _ in range(run.size(5)):
            turn = sorted(islice(targets, 11), key=lambda target: len(target[0]))
            for worker in workers:
                # concat-ls is too slow for them all, so it takes the one of middle length.
                for target in turn[5:6] if worker.name == "concat-ls" else turn:
                    seconds[worker].append(worker.ask("suggest", [target])[0])
    table = [
        {
            "System": worker.name,
            "Start-up, s": worker.start_seconds,
            "Peak MB": worker.peak_mb,
            "Milliseconds": 1000 * statistics.median(own),
            "Calls/s": 1 / statistics.median(own),
        }
        for worker, own in seconds.items()
    ]
    _add_speed_ratio(table, "Calls/s", "fill-mask")
    _add_speed_ratio(table, "Calls/s", "concat-ls")
    return table


def targets(run: Run) -> Table:
    """Many targets, each in a sentence of its own"""
    every, table = workloads.targets(), []
    for name, size in {"fill-mask": 200, "concat": 300, "fast": 1000, "best": 1000}.items():
        own = every[: run.size(size)]
        with run.warm([name], "suggest", every[-run.size(40) :]) as [worker]:
            seconds, _ = worker.ask("suggest", own)
        table.append(
            {"System": name, "Targets": len(own), "Targets/s": len(own) / seconds, "Peak MB": worker.peak_mb}
        )
    _add_speed_ratio(table, "Targets/s", "fill-mask")
    return table


def _shapes(words: int) -> Iterator[dict[str, list[str]]]:
    """New texts of each shape, again and again."""
    news, tweets = workloads.news(), workloads.tweets()
    while True:
        yield {
            "tweets": workloads.take_words(tweets, words),
            "news rows": workloads.take_words(news, words),
            "one document": ["\n\n".join(workloads.take_words(news, words))],
        }


def shapes(run: Run) -> Table:
    """Words read a second (and the rate reached), through Python"""
    rows = defaultdict(dict)
    for method in _TRAINED:
        fresh = _shapes(run.size(1200))
        with run.warm([method], "rewrite", next(fresh)["news rows"], RATE, 0) as [worker]:
            for min_score, rate in product(_MIN_SCORES, _RATES):
                for shape, texts in next(fresh).items():
                    seconds, rewrites = worker.ask("rewrite", texts, rate, min_score)
                    words = _word_count(texts)
                    rows[shape, method, _min_score_shown(method, min_score)][f"Rate {rate}"] = (
                        f"{words / seconds:,.0f} ({replaced_words(texts, rewrites) / words:.2f})"
                    )
    return [
        {"Input": shape, "Method": method, "min_score": min_score} | cells
        for (shape, method, min_score), cells in rows.items()
    ]


def commands(run: Run) -> Table:
    """Whole commands, start-up included"""
    table = []
    with tempfile.TemporaryDirectory() as folder:
        jobs = {}
        lines = [{"text": text, "span": span} for text, *span in workloads.targets()[: run.size(1000)]]
        (path := Path(folder, "targets.jsonl")).write_text("\n".join(map(json.dumps, lines)), "utf-8")
        jobs[f"suggest, {len(lines):,} targets"] = "suggest", "--input", path
        for shape, texts in next(_shapes(run.size(3000))).items():
            path = Path(folder, shape + (".txt" if len(texts) > 1 else ".md"))
            path.write_text("\n".join(texts), "utf-8")
            label = f"rewrite at rate {RATE}, {_word_count(texts):,} words as {shape}"
            jobs[label] = "rewrite", path, "--rate", RATE, "--quiet"
        for (label, arguments), method in product(jobs.items(), _TRAINED):
            seconds, peak_mb = run_command(*arguments, "--method", method)
            table.append({"Command": label, "Method": method, "Seconds": seconds, "Peak MB": peak_mb})
    return table


def profile(run: Run) -> Table:
    """Where the time goes: AG News descriptions at rate 0.25, min_score=0, one core"""
    texts = list(islice(workloads.news(), WARM_UP_ROWS + run.size(256)))
    return [breakdown(method, texts, RATE) for method in _TRAINED]


def cores(run: Run) -> Table:
    """Threads against one process a core: `fast`, AG News descriptions at rate 0.25, min_score=0"""
    count, news, table = available_cores(), workloads.news(), []
    warm_up, texts = (list(islice(news, run.size(rows) * count)) for rows in (24, 128))
    for processes, threads in ((1, count), (count, 1)):
        with run.warm(["fast"] * processes, "rewrite", warm_up, RATE, 0, threads=threads) as workers:
            started = time.perf_counter()
            for number, worker in enumerate(workers):
                worker.send("rewrite", texts[number::processes], RATE, 0)
            for worker in workers:
                worker.receive()
            seconds = time.perf_counter() - started
        table.append(
            {
                "Processes": processes,
                "Threads each": threads,
                "Rows/s": len(texts) / seconds,
                "Peak MB, summed": sum(worker.peak_mb for worker in workers),
            }
        )
    return table


SECTIONS = {each.__name__: each for each in (rewriting, word, targets, shapes, commands, profile, cores)}
