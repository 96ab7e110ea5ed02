import io
import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest

from wordswap.cli import main

TEXT, MARKED = "She has selected two.", "She has [selected] two."
COMMAND = [sys.executable, "-c", "from wordswap.cli import main; main()"]


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["wordswap", *map(str, arguments), "--method", "concat"])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def as_dicts(substitutes):
    return list(map(asdict, substitutes))


@pytest.mark.parametrize("target", [[MARKED], [TEXT, "--word", "selected"], [TEXT, "--span", "8:16"]])
def test_a_pipe_gets_plain_lines(run, concat, target):
    lines = "".join(f"{substitute.text}\n" for substitute in concat.suggest(TEXT, "selected", k=3))
    assert run("suggest", *target, "-k", 3) == (0, lines, "")


def test_json_is_what_the_library_gives_with_the_same_options(run, concat):
    options = "--pos verb --simpler --allow-offensive --exclude synonyms,hypernyms --exclude hyponyms --json"
    _, out, _ = run("suggest", MARKED, *options.split())
    relations = ["synonyms", "hypernyms", "hyponyms"]
    expected = concat.suggest(
        TEXT, (8, 16), pos="VERB", simpler=True, allow_offensive=True, exclude=relations
    )
    assert json.loads(out) == as_dicts(expected)


def test_rank_prints_every_candidate(run, concat):
    _, out, _ = run("rank", MARKED, "eat", "choose", "pick out", "--json")
    assert json.loads(out) == as_dicts(concat.rank(TEXT, "selected", ["eat", "choose", "pick out"]))


def test_a_terminal_gets_a_table_in_which_text_is_not_markup(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, _ = run("rank", MARKED, "[/bold]x", ":smile:", "choose")
    assert status == 0
    assert all(part in out for part in ("Score", "selected -> chosen", "[/bold]x", ":smile:"))


def test_input_lines_come_back_in_order_with_their_substitutes(run, concat, tmp_path):
    records = [
        {"id": 7, "text": MARKED},
        {"text": "See [1] for the main result.", "word": "main", "span": None},
        {"Text": TEXT, "span": [8, 16], "word": "selected", "pos": "VERB"},
        {"text": TEXT, "span": "8:16"},
    ] * 10
    content = "\r\n\r\n".join(map(json.dumps, records)).encode("utf-8-sig")
    (tmp_path / "in.jsonl").write_bytes(content)
    status, out, err = run("suggest", "--input", tmp_path / "in.jsonl", "-k", 2)
    answers = list(map(json.loads, out.splitlines()))
    assert (status, err) == (0, "")
    assert answers[0]["substitutes"] == as_dicts(concat.suggest(TEXT, "selected", k=2))
    edited = [answer.pop("substitutes")[0]["edit"]["old"] for answer in answers]
    assert edited == ["selected", "main", "selected", "selected"] * 10
    assert answers == records
    assert run("suggest", "--input", "-", "-k", 2, stdin=content)[1] == out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"{", "not valid JSON"),
        (b"[1]", "not an object"),
        (b'{"text": 3}', 'no "text"'),
        (b'{"text": "a dog"}', '"word" or "span"'),
        (b'{"text": "a dog", "word": "cat"}', "not in the text"),
        (b'{"text": "a dog", "span": [2]}', "(start, end) span"),
        (b'{"text": "a big dog", "span": [2, 5], "word": "dog"}', "reads 'big', not 'dog'"),
        (b'{"text": "caf\xe9 [food]"}', "--encoding"),
    ],
)
def test_a_bad_line_is_named_after_those_before_it_are_answered(run, line, message):
    status, out, err = run("suggest", "--input", "-", stdin=b'{"text": "a [big] dog"}\n' + line)
    assert (status, out.count("\n"), err.count("\n")) == (1, 1, 1)
    assert "line 2" in err and message in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["suggest"], "Give a text"),
        (["suggest", ""], "empty"),
        (["suggest", TEXT], "[brackets]"),
        (["suggest", "a [] dog"], "not a word"),
        (["suggest", "See [1] for the [main] result."], "--word or --span"),
        (["suggest", TEXT, "--span", "8-16"], "START:END"),
        (["suggest", MARKED, "-k", "0"], "k must be"),
        (["suggest", MARKED, "-k", "ten"], "'-k'"),
        (["suggest", MARKED, "--pos", "thing"], "NOUN"),
        (["suggest", MARKED, "--exclude", "cousins"], "hypernyms"),
        (["suggest", MARKED, "--layout", "sideways"], "masked-first"),
        (["suggest", MARKED, "--no-such-option"], "--no-such-option"),
        (["suggest", MARKED, "--input", "-"], "leave out TEXT"),
        (["suggest", "--input", "missing.jsonl"], "missing.jsonl"),
        (["suggest", "--input", "-", "--encoding", "runes"], "runes"),
        (["rank", MARKED], "CANDIDATE"),
        (["rank", MARKED, "?"], "not a word"),
    ],
)
def test_a_users_error_is_one_line(run, arguments, message):
    status, out, err = run(*arguments)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_download_says_where_the_cache_is(run):
    from wordswap.encoder.cache import cache_folder

    status, out, _ = run("download")
    assert status == 0
    assert str(cache_folder()) in out


def test_help_shows_examples_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "suggest", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert f'wordswap suggest "{MARKED}"' in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "rich", "onnxruntime", "tokenizers"})


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "suggest", MARKED, "--method", "concat"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
