import csv
import gzip
import io
import json
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

BOAT = "The crew repaired the damaged boat quickly."
HOUSE = "She bought a large house near the station."
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and terminals")


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def files_here():
    return sorted(path.name for path in Path().iterdir())


def table(data, **dialect):
    return list(csv.reader(io.StringIO(data.decode(), newline=""), **dialect))


def test_standard_input_gives_what_the_library_gives(command, swap):
    options = {"rate": 0.5, "seed": 3, "keep": ["damaged boat"]}
    stdin = f"{BOAT}\r\n\n  \n{HOUSE}".encode()
    status, out, err = command("--rate", 0.5, "--seed", 3, "--keep", "damaged boat", stdin=stdin)
    boat, house = swap.rewrite(BOAT, **options), swap.rewrite(HOUSE, **options)
    edits = len(boat.edits + house.edits)
    assert (status, out.decode()) == (0, f"{boat.text}\r\n\n  \n{house.text}")
    assert edits
    assert err.startswith(f"2 rows in, 2 out. Rate asked 0.5, reached {edits / 15:.3f} ({edits} edits).")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("jsonl", '{"text": "Fine.", "label": "good"}\n'),
        ("conll", "big JJ O\napple NN B-LOC\n"),
        ("tsv", "good\tIt is fine.\nbad\tIt is not.\n"),
        ("csv", "label,text\ngood,It is fine.\n"),
    ],
)
def test_a_dataset_is_not_taken_for_plain_text(command, refusal, name, content):
    assert f"Add --format {name}," in refusal(stdin=content.encode())
    assert command("--format", "text", "--rate", 0, stdin=content.encode()).out.decode() == content


def test_fenced_code_stays_in_lines_and_in_a_document(command):
    content = f"{BOAT}\n\n```sh\n{HOUSE}\n```\n"
    for name in "a.txt", "a.md":
        write(name, content)
        out = command(name, "--rate", 1).out.decode()
        assert out != content
        assert out.endswith(content.removeprefix(BOAT))


def test_untouched_cells_keep_their_exact_text(command, swap):
    cell = '"He said ""fine"", on 3/4\nand left"'
    write("in.csv", f"id,note,text\n007,{cell},{BOAT}\n")
    command("in.csv", "-o", "out.csv", "--column", "text", "--rate", 0.5)
    assert Path("out.csv").read_bytes().decode() == (
        f"id,note,text\n007,{cell},{swap.rewrite(BOAT, rate=0.5).text}\n"
    )
    assert files_here() == ["in.csv", "out.csv"]


def test_only_the_columns_named_change(command):
    write("in.csv", f"premise,hypothesis,label\n{BOAT},{HOUSE},strong agreement\n")
    _, *rows = table(
        command("in.csv", "-c", "premise", "-c", "hypothesis", "--rate", 1, "--min-score", 0, "-n", 3).out
    )
    assert [row[2:] for row in rows] == [["strong agreement", number] for number in "123"]
    assert all(row[0] != BOAT and row[1] != HOUSE for row in rows)
    assert len({tuple(row[:2]) for row in rows}) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", 'id,text\n1,\n\n2,""\n3,NULL\n4,1.50\n5,None\n6,true\n\n'),
        ("in.jsonl", '{"text": ""}\n\n{"text": null}\n{"text": 1.50}\n{"text": true}\n{"id": 1}\n'),
    ],
)
def test_empty_null_and_numeric_cells_keep_their_place_and_value(command, name, content):
    write(name, content)
    assert command(name, "--rate", 1, "--protect", "none", "-c", "text").out.decode() == content


def test_a_dialect_with_no_header_and_a_1_mb_cell_is_written_back(command, swap):
    large = '"' + 'long; ""cell""\r\n' * 70_000 + '"'
    write("in.csv", f"\ufeff1;{BOAT};{large}\r\n2;{HOUSE};x\r\n")
    boat, house = (swap.rewrite(text, rate=0.5).text for text in (BOAT, HOUSE))
    assert (
        command("in.csv", "-c", 2, "--rate", 0.5).out.decode() == f"\ufeff1;{boat};{large}\r\n2;{house};x\r\n"
    )
    assert command("in.csv", "-c", 3, "--rate", 0).out == Path("in.csv").read_bytes()


def test_a_text_past_the_limit_is_refused(refusal):
    write("in.txt", "fine\n" + "word " * 500_000)
    assert "line 2: a text has 2,500,000 characters" in refusal("in.txt")


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 5002), ("utf-16", 1)])
def test_bytes_that_are_not_utf8(command, refusal, swap, encoding, line):
    start = "id,text\n" + "1,\n" * 5000
    write("in.csv", f"{start}café,{BOAT}\n".encode(encoding))
    assert re.search(f"line {line}: .*--encoding", refusal("in.csv", "-o", "out.csv"))
    assert files_here() == ["in.csv"]
    out = command("in.csv", "--encoding", encoding, "--rate", 0.5).out
    assert out == f"{start}café,{swap.rewrite(BOAT, rate=0.5).text}\n".encode(encoding)


@pytest.mark.parametrize(
    ("name", "content"), [("csv", "id,body\n1,Fine.\n"), ("jsonl", '{"id": 1, "body": "Fine."}\n')]
)
def test_a_misspelt_column_lists_the_columns(refusal, name, content):
    write(f"in.{name}", content)
    message = "there is no column 'bdy'. The columns are 'id', 'body'."
    assert message in refusal(f"in.{name}", "-c", "bdy")
    assert message in refusal("--format", name, "-c", "bdy", stdin=content.encode())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in.csv --rate 10", "from 0 to 1"),
        ("in.csv -n 0", "1 or more"),
        ("in.csv -n 2", "--variant-column"),
        ("in.csv --keep-pattern (", "regular expression"),
        ("in.csv --protect nouns", "Choose from"),
        ("in.csv --encoding rot13", "not a known text encoding"),
        ("in.csv --delimiter ab", "one mark"),
        ("in.csv -c 0", "numbered from 1 to 2"),
        ("in.csv --spans s", "--spans needs --format jsonl"),
        ("in.csv -o out.jsonl", "keeps the input's format"),
        ("in.csv -o nowhere/out.csv", "no folder nowhere"),
        ("in.csv -o .", "is a folder"),
        ("in.csv --edits in.csv --overwrite", "a file of its own"),
        ("in.csv -o out.csv --edits out.csv", "a file of its own"),
        ("in.csv --ray local", "--ray needs -o"),
        ("in.xlsx", "--format"),
        ("cut.txt.gz", "cut short"),
        ("absent.csv", "no file 'absent.csv'"),
        ("-c text", "--column needs --format"),
    ],
)
def test_errors_come_before_the_model_and_leave_nothing(refusal, arguments, message):
    write("in.csv", "text,variant\nFine.,1\n")
    write("in.xlsx", "PK")
    write("cut.txt.gz", gzip.compress(b"Fine.\n")[:-6])
    assert message in refusal(*arguments.split())
    assert len(files_here()) == 3


def test_an_output_that_exists_or_is_the_input_needs_overwrite(command, refusal, swap):
    write("in.txt", BOAT)
    write("old.txt", "precious")
    os.link("in.txt", "alias.txt")
    assert "old.txt exists" in refusal("in.txt", "-o", "old.txt")
    assert "old.txt exists" in refusal("in.txt", "--edits", "old.txt")
    assert "is the input" in refusal("in.txt", "-o", "./in.txt")
    assert "is the input" in refusal("in.txt", "-o", "alias.txt")
    assert (Path("in.txt").read_text(), Path("old.txt").read_text()) == (BOAT, "precious")
    assert command("in.txt", "-o", "in.txt", "--overwrite", "--rate", 0.5).status == 0
    assert Path("in.txt").read_text() == swap.rewrite(BOAT, rate=0.5).text


@posix_only
def test_overwriting_keeps_links_permissions_and_pipes(command):
    write("in.txt", BOAT)
    write("private.txt", "old")
    Path("private.txt").chmod(0o600)
    Path("link.txt").symlink_to("private.txt")
    command("in.txt", "-o", "link.txt", "--overwrite", "--rate", 0)
    assert Path("link.txt").is_symlink()
    assert (Path("private.txt").read_text(), Path("private.txt").stat().st_mode & 0o777) == (BOAT, 0o600)

    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        command("in.txt", "-o", "pipe", "--rate", 0)
        assert pipe.read() == BOAT


def test_gzip_in_and_out(command):
    content = f'{{"text": "{BOAT}"}}\n'.encode()
    write("in.JSONL.GZ", gzip.compress(content))
    command("in.JSONL.GZ", "-o", "out.jsonl.gz", "--rate", 0.5)
    piped = command("--format", "jsonl", "--rate", 0.5, stdin=gzip.compress(content)).out
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()) == piped != content


def test_spans_still_cover_their_words(command):
    text = "A big firm quickly hired famous Ada Okoye and paid well."
    write("in.jsonl", json.dumps({"text": text, "entities": [{"start": 25, "end": 41}]}))
    rows = list(
        map(
            json.loads,
            command(
                "in.jsonl", "--spans", "entities", "--rate", 1, "--min-score", 0, "-n", 4
            ).out.splitlines(),
        )
    )
    spans = [(row["text"], row["entities"][0]) for row in rows]
    assert {text[span["start"] : span["end"]] for text, span in spans} == {"famous Ada Okoye"}
    assert any(span["start"] != 25 for _, span in spans)


def test_a_shortfall_of_variants_is_reported(command):
    _, out, err = command("-n", 500, "--rate", 0.5, stdin=b"Nice work.\n")
    assert len(set(out.splitlines())) == len(out.splitlines()) < 500
    assert "1 row had fewer than 500 distinct variants" in err


def test_the_log_of_edits_rebuilds_the_output(command):
    write("in.csv", f"id,text\n\n1,{BOAT}\n2,{HOUSE}\n")
    _, *rows = table(command("in.csv", "--rate", 0.5, "-n", 2, "--edits", "log.jsonl").out)
    log = list(map(json.loads, Path("log.jsonl").read_text().splitlines()))
    assert {(entry["row"], entry["line"], entry["column"]) for entry in log} == {
        (1, 3, "text"),
        (2, 4, "text"),
    }
    for row, rewritten, variant in filter(None, rows):
        text = {"1": BOAT, "2": HOUSE}[row]
        for entry in reversed(log):
            if (entry["row"], entry["variant"]) == (int(row), int(variant)):
                assert text[entry["start"] : entry["end"]] == entry["old"]
                text = text[: entry["start"]] + entry["new"] + text[entry["end"] :]
        assert text == rewritten


def test_the_log_is_safe_to_open_in_a_spreadsheet(command):
    write("+in.csv", f"=1+1\n{BOAT}\n")
    command("+in.csv", "--rate", 0.5, "--edits", "log.csv")
    header, first, *_ = table(Path("log.csv").read_bytes())
    entry = dict(zip(header, first, strict=True))
    assert (entry["file"], entry["column"]) == ("'+in.csv", "'=1+1")


def test_a_folder_is_mirrored(command, refusal):
    write("in/a.csv", f"text\n{BOAT}\n")
    write("in/empty.csv", "")
    write("in/more/b.jsonl", json.dumps({"text": HOUSE}))
    for other in "README.md", "_meta.json", ".hidden/c.csv":
        write(f"in/{other}", BOAT)
    for _ in range(2):  # The second run must not take the first one's output as input.
        assert command("in", "-o", "in/out", "--rate", 0.5, "--overwrite").err.startswith("2 rows in")
    names = sorted(path.relative_to("in/out").as_posix() for path in Path("in/out").rglob("*.*"))
    assert names == ["a.csv", "empty.csv", "more/b.jsonl"]
    for name in names:
        assert Path("in/out", name).read_bytes() == command(f"in/{name}", "--rate", 0.5).out
    assert "exists" in refusal("in", "-o", "in/out")
    assert "-o must name a folder" in refusal("in")


@pytest.mark.parametrize("text", [BOAT, ""])
def test_memory_does_not_grow_with_the_rows(command, text):
    def peak(rows):
        write("in.csv", "id,text\n" + f"1,{text}\n" * rows)
        tracemalloc.start()
        command("in.csv", "-o", "out.csv", "--rate", 0, "--overwrite")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak(1000) * 1.5 > peak(4000)


@posix_only
def test_a_terminal_shows_the_changes(swap):
    import pty

    screen, terminal = pty.openpty()
    arguments = ["rewrite", "--rate", "0.5", "--method", swap.settings.method]
    subprocess.run(
        [sys.executable, "-c", "from wordswap.cli import main; main()", *arguments],
        input=BOAT.encode(),
        stdout=terminal,
        env={**os.environ, "TERM": "xterm"},
        check=True,
    )
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)
    rewrite = swap.rewrite(BOAT, rate=0.5)
    assert re.findall("\x1b.*?m(.*?)\x1b\\[0m", shown) == [edit.new for edit in rewrite.edits] != []
    assert re.sub("\x1b.*?m", "", shown) == rewrite.text


def test_a_cached_model_needs_no_network(swap):
    script = """
import sys
from wordswap.cli import main
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit("network"))
main()
"""
    arguments = ["rewrite", "--rate", "0.5", "--method", swap.settings.method]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], input=BOAT, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, swap.rewrite(BOAT, rate=0.5).text)
