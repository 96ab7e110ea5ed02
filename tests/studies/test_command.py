"""Each study through the command, and the report of them all."""

import base64
import json
import re
import sys
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from wordswap.cli import main
from wordswap.studies.outcome import Outcome
from wordswap.studies.tables import merged_tables


@pytest.fixture
def study(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wordswap", "study", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def outcome(method, values, **settings):
    rows = [{"source": "gold", "score": 1.0}, {"source": method, "score": 2.0}]
    return Outcome(
        "similarity", "mine.csv", {}, {"method": method, **settings}, {"t": rows}, {"cosine": values}
    )


def test_every_study_and_their_report(study, tmp_path, data_dir):
    rows = [f"The {word} won again,{n % 2}" for n, word in enumerate(["team", "firm"] * 20)]
    (tmp_path / "a&b.csv").write_text("\n".join(["text,label", *rows]))
    for arguments, shown in [
        ("downstream --data a&b.csv --runs 2", "Rate reached"),
        ("augmentation --data a&b.csv --runs 2 --size 4", "Gain over duplicates"),
        ("similarity --limit 2", "paper: gold"),
        ("perplexity --limit 2 --dataset coinco", "258.2"),
        ("audit --limit 5 --dataset ls07:trial", "uncleaned text"),
    ]:
        status, output, _ = study(*arguments.split(), "--method", "concat")
        assert status == 0
        assert shown in output
    saved = [json.loads(path.read_text()) for path in (tmp_path / "wordswap-results").iterdir()]
    assert [result["format_version"] for result in saved] == [1] * 6

    assert study("report", "--plots", "plots")[0] == 0
    page = (tmp_path / "wordswap-results/report.html").read_text(encoding="utf-8")
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    links = [attributes[key] for _, attributes in tags for key in ("src", "href") if key in attributes]
    assert all(link.startswith(("data:", "#")) for link in links)
    plots = {base64.b64decode(link.partition(",")[2]).decode() for link in links if "svg" in link[:20]}
    assert plots == {path.read_text(encoding="utf-8") for path in (tmp_path / "plots").iterdir()}
    assert len(plots) == 6
    assert "<h3>a&amp;b.csv</h3>" in page
    assert "wordswap study audit --limit 5" in page
    assert (
        "88.4" not in re.search(r'id="downstream".*?id="similarity"', page, re.DOTALL)[0].split("<table")[1]
    )


def test_methods_are_compared_on_the_items_that_both_answer():
    tables = merged_tables([outcome("best", [3, 5, None, 10]), outcome("concat", [2, 3, 9, 7])])
    assert [row["source"] for row in tables["t"]] == ["gold", "best", "concat"]
    [row] = tables["between_methods"]
    margin = 4.303 / 3**0.5  # The differences are 1, 2 and 3, and Student's t for two degrees is 4.303.
    assert row["methods"] == "best − concat"
    assert row["difference"] == pytest.approx({"value": 2, "low": 2 - margin, "high": 2 + margin}, abs=1e-3)


def test_one_method_under_two_settings_is_kept_and_told_apart(tmp_path):
    first, second = (outcome("concat", [1, 2], layout=layout) for layout in ("masked-first", "masked-only"))
    paths = {result.save(tmp_path) for result in (first, second, replace(first, command="again"))}
    assert len(paths) == 2
    assert Outcome.load(second.save(tmp_path)) == second
    sources = [row["source"] for row in merged_tables([first, second])["t"]]
    assert sources == ["gold", "concat (masked-first)", "concat (masked-only)"]


def test_markup_in_a_result_stays_text(study, tmp_path):
    marked = replace(outcome("best", [1]), dataset="<script>", tables={"t": [{"a": "<b>"}]}, command="<i>")
    marked.save(tmp_path / "wordswap-results")
    assert study("report")[0] == 0
    assert not re.search("<(b|script|i)>", (tmp_path / "wordswap-results/report.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("report", "holds no results"),
        ("report -o rows.csv", "must end in .html"),
        ("report --results broken", "not the result of a study"),
        ("report --results newer", "cannot read"),
        ("downstream --limit 0", "--limit"),
        ("downstream --label topic", "--data"),
        ("downstream --data absent.csv", "absent.csv"),
        ("audit --dataset tsar --method concat", "choose from ls07, coinco, swords"),
    ],
)
def test_a_mistake_is_one_line(study, tmp_path, arguments, message):
    for folder, content in (("broken", "[1"), ("newer", '{"format_version": 2}')):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "audit-ls07.json").write_text(content)
    status, output, error = study(*arguments.split())
    assert (bool(status), output, error.count("\n")) == (True, "", 1)
    assert message in error
