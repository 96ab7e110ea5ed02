import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

pytest.importorskip("fastapi")
pytest.importorskip("httpx")
pytest.importorskip("uvicorn")

import httpx

from wordswap.web.access import Access
from wordswap.web.app import create_app
from wordswap.web.batching import Batcher
from wordswap.web.server import http_server, listen
from wordswap.web.survey.questions import Option, Question, Questionnaire
from wordswap.web.survey.store import Survey

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]


@contextmanager
def running(substituters, survey_file, access=None, batcher=None):
    """A client of a real server on a free port."""
    server = http_server(create_app(substituters, survey_file, access or Access(), batcher or Batcher()))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.get("/healthz")
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="package")
def substituters(best, fast, concat):
    return {"best": best, "fast": fast, "concat": concat}


@pytest.fixture(scope="package")
def client(substituters, tmp_path_factory):
    with running(substituters, tmp_path_factory.mktemp("web") / "survey.db") as client:
        yield client


@pytest.fixture
def serve(substituters, tmp_path):
    """Start a server with other settings. It serves the `survey` fixture, if the test uses that."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            running(substituters, tmp_path / "survey.db", **settings)
        )


@pytest.fixture
def survey(tmp_path):
    """One question for each task, marked as synthetic."""

    def question(task, sentence, *options):
        before, target, after = sentence.split("|")
        offered = tuple(Option(tuple(words.split()), tuple(sources.split())) for words, sources in options)
        return Question(task, task.lower(), before, target, after, offered)

    questions = (
        question(
            "SWR", "<script>alert(1)</script> is a |big| risk.", ("large", "gold best"), ("<b>", "concat")
        ),
        question("SWR-M", "=1+1 is an |easy| sum.", ("simple", "gold"), ("=hard", "best"), ("odd", "concat")),
        question(
            "SR", "They |ran| home.", ("dashed raced sped", "gold"), ("fled hurried went", "best concat")
        ),
        question(
            "SR-M", "A café |shut|.", ("closed failed folded", "best"), ("died ended left", "gold concat")
        ),
    )
    return Survey.create(
        tmp_path / "survey.db", Questionnaire(("gold", "best", "concat"), 0, questions, True)
    )


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (executable := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(browser):
    """Open a URL in a new profile. A script error, a dialog or a request to another host fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    faults = []
    with ExitStack() as stack:

        def open_page(url, **options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.on(
                "request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url)
            )
            page.goto(str(url))
            return page

        yield open_page
    assert faults == []
