import json
import subprocess
import sys

import pytest

from wordswap.evaluation import Predictions

pytestmark = pytest.mark.usefixtures("data_dir")


@pytest.fixture
def evaluate(tmp_path):
    Predictions({"1": ["mandatory"], "2": ["infused"]}).write(tmp_path / "two.json")
    (tmp_path / "mine.py").write_text("def guess(item):\n    return ['mandatory']\n")

    def run(*arguments):
        command = [sys.executable, "-Pc", "from wordswap.cli import main; main()", "evaluate", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_json_compares_a_function_with_a_file(evaluate):
    done = evaluate("tsar", "--split=trial", "--predictions=two.json", "--callable=mine:guess", "--json")
    report = json.loads(done.stdout)
    assert (report["metrics"]["acc@1"], report["missing"], report["items"]) == (20, 8, 10)
    [other] = report["others"]
    assert (other["system"], other["differences"]["acc@1"]["points"]) == ("guess", -10)
    assert not done.stderr


def test_layouts_stand_side_by_side_and_are_saved_apart(evaluate, tmp_path):
    layouts = ["--layout=masked-only", "--layout=masked-first"]
    done = evaluate("ls07", "--split=trial", "--limit=4", *layouts, "--save-predictions=out.json")
    assert done.stdout.splitlines()[0].split() == ["concat-masked-only", "concat-masked-first"]
    for part in ("paired", "by part of speech", "0 missing", "|items:4|seed:0|method:concat|"):
        assert part in done.stdout
    assert len(Predictions.read(tmp_path / "out.concat-masked-only.json").words) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--predictions=mine.py"], "Not valid JSON"),
        (["--callable=mine:nothing"], "Cannot import"),
        (["--callable=mine:guess", "--save-predictions=two.json"], "--overwrite"),
        (["--callable=mine:guess", "--save-predictions=nowhere/out.json"], "Cannot write"),
    ],
)
def test_a_mistake_is_one_line(evaluate, arguments, message):
    done = evaluate("tsar", *arguments)
    [line] = done.stderr.splitlines()
    assert message in line
    assert (done.returncode, done.stdout) == (1, "")
