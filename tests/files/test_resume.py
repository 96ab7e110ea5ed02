import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wordswap import Substituter
from wordswap.files.staging import Staging

ROWS = [{"id": i, "text": f"Crew {i} repaired the boat."} for i in range(6)]
COMMAND = [sys.executable, "-c", "from wordswap.cli import main; main()", "rewrite"]


def write_rows(name, rows):
    if name.endswith(".parquet"):
        pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
        pq.write_table(pa.Table.from_pylist(rows), name)
    else:
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def interrupt(command, monkeypatch):
    """Run the command, and press Ctrl-C after four texts."""
    real = Substituter.variants_many

    def four(self, *arguments, **options):
        results = real(self, *arguments, **options)
        yield from (next(results) for _ in range(4))
        raise KeyboardInterrupt

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Substituter, "variants_many", four)
            assert command(*arguments).status == 130
        [checkpoint] = Path().glob("*.wordswap-partial/*")
        return checkpoint

    return run


@pytest.mark.parametrize("damage", [b"", b'[[[0,4,"Cr', b"\0\0\0\n[[]]\n"])
@pytest.mark.parametrize(("source", "suffix"), [("in.jsonl", ".jsonl.gz"), ("in.parquet", ".parquet")])
def test_a_resumed_run_gives_the_same_bytes(command, interrupt, source, suffix, damage):
    write_rows(source, ROWS)
    options = [source, "--rate", 0.4, "-n", 2, "--keep-original"]
    command(*options, "-o", "whole" + suffix, "--edits", "whole.csv")
    options += ["-o", "out" + suffix, "--edits", "out.csv"]
    checkpoint = interrupt(*options)
    checkpoint.write_bytes(checkpoint.read_bytes() + damage)
    assert not Path("out" + suffix).exists() and not Path("out.csv").exists()
    assert re.match(r"6 rows in \([34] resumed", command(*options).err)  # Text starts with a line 0.
    for ending in suffix, ".csv":
        assert Path("out" + ending).read_bytes() == Path("whole" + ending).read_bytes()
    assert len(list(Path().iterdir())) == 5


def test_a_run_refuses_to_resume_another(command, interrupt, refusal):
    write_rows("in.jsonl", ROWS)
    options = ["in.jsonl", "-o", "out.jsonl"]
    checkpoint = interrupt(*options)
    saved = checkpoint.read_bytes()
    assert "its seed changed" in refusal(*options, "--seed", 1)
    assert "its n changed" in refusal(*options, "-n", 2)
    assert "its precision changed" in refusal(*options, "--precision", "float32", "--overwrite")
    write_rows("in.jsonl", ROWS[::-1])
    assert "its input changed" in refusal(*options)
    assert checkpoint.read_bytes() == saved
    checkpoint.write_bytes(saved.replace(b'"format_version":1', b'"format_version":2'))
    assert "in a format that this version cannot read" in refusal(*options)
    assert "6 rows in, 6 out" in command(*options, "--restart").err


def test_an_interrupted_run_in_place_leaves_the_input(interrupt):
    write_rows("in.jsonl", ROWS)
    before = Path("in.jsonl").read_bytes()
    interrupt("in.jsonl", "-o", "in.jsonl", "--overwrite", "--rate", 1)
    assert Path("in.jsonl").read_bytes() == before


def test_two_runs_cannot_write_one_output(refusal):
    write_rows("in.jsonl", ROWS)
    with Staging(Path("out.jsonl")):
        assert "Another run is writing" in refusal("in.jsonl", "-o", "out.jsonl")


def test_a_killed_run_resumes(command, swap):
    write_rows("in.jsonl", [{"text": f"Crew {i} repaired it."} for i in range(200)])
    options = ["in.jsonl", "--rate", "0.3", "--method", swap.settings.method]
    checkpoint = Path("out.jsonl.wordswap-partial/checkpoint.jsonl")
    with subprocess.Popen([*COMMAND, *options, "-o", "out.jsonl", "--threads", "1"]) as process:
        while process.poll() is None and not (
            checkpoint.exists() and checkpoint.read_bytes().count(b"\n") > 2
        ):
            time.sleep(0.01)
        process.kill()
    assert not Path("out.jsonl").exists()
    assert "resumed" in command(*options, "-o", "out.jsonl").err
    assert Path("out.jsonl").read_bytes() == command(*options).out


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_a_full_disk_leaves_no_half_file(command, suffix):
    resource = pytest.importorskip("resource")
    write_rows("in" + suffix, [{**row, "padding": os.urandom(20_000).hex()} for row in ROWS])
    options = ["in" + suffix, "--rate", 0.4]
    command(*options, "-o", "whole" + suffix)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        status, _, err = command(*options, "-o", "out" + suffix)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert status == 1
    assert err.startswith("Error: Cannot write out") and err.endswith("Run the command again to resume.\n")
    assert not Path("out" + suffix).exists()
    assert "resumed" in command(*options, "-o", "out" + suffix).err
    assert Path("out" + suffix).read_bytes() == Path("whole" + suffix).read_bytes()
