"""The last commit, installed as a user would: from a wheel and from a git URL, away from the checkout.

Run with `pytest -m install`. WORDSWAP_TEST_PYTHON names another Python to install into.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

pytestmark = pytest.mark.install

# Before version 24, pip refuses a URL without a host after "name[extra] @".
GIT_URL = Path(__file__).parents[1].as_uri().replace("file://", "git+file://localhost", 1)
SENTENCE = "She has [selected] two."


class Environment:
    def __init__(self, folder):
        self.folder, self.scripts = folder, folder / ("Scripts" if sys.platform == "win32" else "bin")
        python = os.environ.get("WORDSWAP_TEST_PYTHON", sys.executable)
        subprocess.run([python, "-m", "venv", folder], check=True)

    def run(self, program, *arguments, text="", succeeds=True):
        command = [self.scripts / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, input=text, capture_output=True, encoding="utf-8")
        assert (done.returncode == 0) == succeeds, done.stderr
        return done

    def assert_works(self):
        assert "chosen" in self.run("wordswap", "suggest", SENTENCE).stdout
        text = "The crew quickly repaired the damaged boat.\n"
        rewritten = self.run("wordswap", "rewrite", "--rate", "1", text=text).stdout
        assert rewritten != text and rewritten.startswith("The ")


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("core"))
    environment.run("pip", "wheel", "--no-deps", GIT_URL)
    [environment.wheel] = environment.folder.glob("*.whl")
    environment.run("pip", "install", environment.wheel)
    return environment


def test_the_wheel_works(core):
    core.assert_works()


def test_sizes(core):
    files = [path for path in core.folder.rglob("*") if path.is_file() and not path.is_symlink()]
    wheel_mb = core.wheel.stat().st_size / 1e6
    environment_mb = sum(path.stat().st_size for path in files) / 1e6 - wheel_mb
    print(f"Wheel {wheel_mb:.1f} MB, environment {environment_mb:.0f} MB")
    assert wheel_mb < 25 and environment_mb < 350


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("torch", ["suggest", SENTENCE, "--method", "dropout"]),
        ("torch", ["suggest", SENTENCE, "--device", "cuda"]),
        ("parquet", ["rewrite", "in.parquet", "-o", "out.parquet", "--column", "text"]),
        ("ray", ["rewrite", "in.csv", "-o", "out.csv", "--column", "text", "--ray", "local"]),
        ("web", ["serve", "--port", "0"]),
        *(("studies", ["study", name]) for name in ("downstream", "similarity", "perplexity", "report")),
    ],
)
def test_a_missing_extra_prints_its_install_command(core, extra, arguments):
    (core.folder / "in.parquet").write_bytes(b"PAR1")
    (core.folder / "in.csv").write_text("text\nA big dog.\n")
    [line] = core.run("wordswap", *arguments, succeeds=False).stderr.splitlines()
    assert line.endswith(f'pip install ".[{extra}]"')


def test_a_git_url_works_and_serves_with_its_extra(tmp_path):
    web = Environment(tmp_path)
    web.run("pip", "install", f"wordswap[web] @ {GIT_URL}")
    web.assert_works()
    command = [web.scripts / "wordswap", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line.split()[1] for line in server.stderr if line.startswith("Write:"))
            client = build_opener(ProxyHandler({}))
            assert b"<html" in client.open(url).read()
            body = json.dumps({"text": "She has selected two.", "target": "selected"}).encode()
            request = Request(f"{url}v1/suggest", body, {"Content-Type": "application/json"})
            assert b"chosen" in client.open(request).read()
        finally:
            server.kill()
