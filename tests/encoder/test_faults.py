"""First runs that race, die or cannot succeed, through the real command."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")

REFUSE_SOCKETS = """
import os
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(99))
"""


def assert_suggests(done):
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) > 3


def assert_one_line(done, *advice):
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert all(words in done.stderr for words in advice), done.stderr


def cache_entries(user):
    return [path.name for path in user.cache.glob("models/*/*") if path.is_dir()]


def test_a_first_run_shows_progress_and_a_warm_start_makes_no_connection(user, hub):
    first = user.finish(user.start("download", "--model", hub.model))
    assert first.returncode == 0 and "Fetching" in first.stderr and "Building" in first.stderr
    hub.requests.clear()
    shutil.rmtree(user.hub_cache)
    warm = user.suggest(hub.model, first=REFUSE_SOCKETS)
    assert_suggests(warm)
    assert (warm.stderr, hub.requests) == ("", [])


def test_a_warm_start_of_the_default_method_makes_no_connection(user, best):
    from wordswap.encoder.cache import cache_folder

    user.environment["WORDSWAP_CACHE"] = str(cache_folder())
    done = user.finish(user.start("suggest", "She has [selected] two.", first=REFUSE_SOCKETS))
    assert (done.returncode, done.stderr) == (0, "")
    assert "chosen" in done.stdout


def test_onnx_runtime_keeps_no_telemetry(user, tiny, tmp_path):
    """Its uploader is native code, which the hook above cannot see. It starts by saving an id at home."""
    (home := tmp_path / "home").mkdir()
    user.environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    user.environment.pop("ORT_DISABLE_TELEMETRY", None)
    assert_suggests(user.suggest(tiny))
    assert list(home.iterdir()) == []


def test_four_first_runs_at_once_fetch_and_build_once(user, hub):
    hub.flowing.clear()
    processes = [user.start_suggesting(hub.model) for _ in range(4)]
    assert hub.stalled.wait(120)
    hub.flowing.set()
    runs = list(map(user.finish, processes))
    for done in runs:
        assert_suggests(done)
    assert len({done.stdout for done in runs}) == 1
    assert sum("Building" in done.stderr for done in runs) == 1
    assert hub.requests.count(("GET", "model.safetensors")) == 1
    assert len(cache_entries(user)) == 1


def test_a_killed_download_recovers(user, hub, tiny):
    hub.flowing.clear()
    process = user.start_suggesting(hub.model)
    assert hub.stalled.wait(120)
    process.kill()
    process.wait()
    hub.flowing.set()
    again = user.suggest(hub.model)
    assert_suggests(again)
    assert len(cache_entries(user)) == 1
    assert again.stdout == user.suggest(tiny).stdout


def test_a_killed_graph_build_recovers(user, tiny):
    # The graphs are on disk by then, and the rest is not.
    killed = user.suggest(tiny, first="import numpy, os; numpy.savez = lambda *_, **__: os._exit(9)")
    assert killed.returncode == 9 and list(user.cache.glob("models/*/*/encoder.onnx"))
    assert_suggests(user.suggest(tiny))
    assert len(cache_entries(user)) == 1


@posix_only
def test_ctrl_c_during_a_download_is_quiet(user, hub):
    hub.flowing.clear()
    process = user.start_suggesting(hub.model)
    assert hub.stalled.wait(120)
    process.send_signal(signal.SIGINT)
    done = user.finish(process)
    assert done.returncode == 130 and "Traceback" not in done.stderr and "Error" not in done.stderr


@posix_only
@pytest.mark.parametrize("ending", ["ctrl-c", "closed pipe"])
@pytest.mark.parametrize("command", ["suggest", "rewrite"])
def test_a_long_job_ends_quietly(user, tiny, tmp_path, command, ending):
    line, arguments = "The big dog barked.", ["rewrite", "--rate", 1]
    if command == "suggest":
        line, arguments = json.dumps({"text": line, "word": "big"}), ["suggest", "--input", "-"]
    (path := tmp_path / "input").write_text(f"{line}\n" * 200_000)
    with path.open() as lines:
        process = user.start(*arguments, "--model", tiny, stdin=lines)
    assert process.stdout.readline()
    if ending == "ctrl-c":
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    else:
        process.stdout.close()
    messages = [line for line in process.stderr if line.strip() and not line.startswith(("Fetch", "Build"))]
    assert (process.wait(), messages) == (130 if ending == "ctrl-c" else 1, [])


@pytest.mark.parametrize("model", ["someone/misspelt", "./no/such/folder"])
def test_an_unknown_model(user, model):
    assert_one_line(user.suggest(model), model, "Check the name")


def test_an_architecture_that_the_engine_lacks(user, hub, tiny):
    (tiny / "config.json").write_text(json.dumps({"model_type": "modernbert"}))
    assert_one_line(user.suggest(hub.model), "modernbert", 'pip install ".[torch]"')
    assert ("GET", "model.safetensors") not in hub.requests


def test_a_model_without_safetensors_is_asked_for_once(user, hub, tiny):
    (tiny / "model.safetensors").unlink()
    assert 'pip install ".[torch]"' in user.suggest(hub.model).stderr
    assert 'pip install ".[torch]"' in user.suggest(hub.model, first=REFUSE_SOCKETS).stderr


@pytest.mark.parametrize("offline_mode", ["0", "1"])
def test_no_network_and_no_cache(user, offline_mode):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # Our own port, which refuses every connection.
        user.environment["HF_ENDPOINT"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        user.environment["HF_HUB_OFFLINE"] = offline_mode
        assert_one_line(user.suggest("roberta-base"), "cannot be reached", "wordswap download")


@pytest.mark.parametrize("status", [429, 503])
def test_a_hub_in_trouble_is_not_blamed_on_the_name(user, hub, status):
    hub.status = status
    assert_one_line(user.suggest(hub.model), "cannot be reached", "wordswap download")


@posix_only
@pytest.mark.parametrize("variable", ["WORDSWAP_CACHE", "HF_HOME"])
def test_a_read_only_cache(user, hub, variable):
    if os.geteuid() == 0:  # Root ignores permissions, except from inside a user namespace.
        user.prefix = ["unshare", "--user"]
        if not shutil.which("unshare") or subprocess.run([*user.prefix, "true"]).returncode:
            pytest.skip("root can write anywhere")
    (user.cache if variable == "WORDSWAP_CACHE" else user.hub_cache).mkdir(mode=0o555)
    assert_one_line(user.suggest(hub.model), variable, "writable folder")


@pytest.mark.parametrize("variable", ["WORDSWAP_CACHE", "HF_HOME"])
def test_a_cache_that_is_not_a_folder(user, hub, tiny, variable):
    user.environment[variable] = str(tiny / "config.json")
    assert_one_line(user.suggest(hub.model), variable, "writable folder")
