import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from typer.testing import CliRunner

from wordswap.cli import app
from wordswap.errors import InputError


@contextmanager
def serve_command(folder, *options):
    """The process, and what it printed up to the survey's link."""
    command = [
        sys.executable,
        "-c",
        "from wordswap.cli import main; main()",
        "serve",
        "--port",
        "0",
        *options,
    ]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            printed = {}
            while "Survey:" not in printed:
                name, link = server.stdout.readline().split()
                printed[name] = link
            yield server, printed
        finally:
            server.kill()


def test_an_answer_survives_a_kill_and_nothing_is_logged(survey, tmp_path, best):
    with httpx.Client(trust_env=False, timeout=120) as client:
        with serve_command(tmp_path) as (server, printed):
            page, link = printed["Write:"], printed["Survey:"]
            assert page.startswith("http://127.0.0.1:")
            assert client.get(f"{page}v1/methods").json() == ["best", "fast", "concat"]
            for target, status in [("private", 200), ("absent", 422), (None, 422)]:
                body = {"text": "A private letter.", "target": target}
                assert client.post(f"{page}v1/suggest", json=body).status_code == status
            key = client.post(f"{link}/respondents", json={}).json()["key"]
            assert client.put(f"{link}/respondents/{key}/answers/1", json={"option": 2}).status_code == 204
            server.kill()
            assert server.stdout.read() == ""

        with serve_command(tmp_path, "--method", "fast", "--allow-host", "lab.example") as (server, printed):
            questions = client.get(f"{printed['Survey:']}/respondents/{key}").json()
            assert [question["chosen"] for question in questions] == [None, 2, None, None]
            page, token = printed["Write:"].split("#token=")
            assert client.get(f"{page}v1/methods").status_code == 401
            assert client.get(f"{page}v1/methods", headers={"Authorization": f"Bearer {token}"}).json() == [
                "fast"
            ]


def test_a_port_in_use_and_a_missing_survey_are_clear_errors(client, tmp_path):
    with pytest.raises(InputError, match=f"Cannot listen on 127.0.0.1, port {client.base_url.port}"):
        CliRunner().invoke(app, ["serve", "--port", str(client.base_url.port)], catch_exceptions=False)
    with pytest.raises(InputError, match="There is no survey"):
        CliRunner().invoke(app, ["serve", "--survey", str(tmp_path / "typo.db")], catch_exceptions=False)
