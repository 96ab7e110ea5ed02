"""The examples in the docs. A page's blocks of one language run in order, in an empty folder."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# test_pipelines.py runs that page's recipes one by one, as each needs another library.
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if page.name != "pipelines.md"
]
INTERPRETERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-euo", "pipefail", "-c"]}

# These belong in a checkout. test_install.py tries the install.
SETUP_LINE = re.compile(r"^(pip install|pytest)\b.*", re.MULTILINE)
READS_DATA = re.compile(r"wordswap(\.| )(evaluat|stud|survey create)")
MISSING_EXTRA = re.compile(r"needs the '\w+' extra")


def script_of(page, language):
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return SETUP_LINE.sub("", "\n".join(blocks)).strip()


EXAMPLES = [
    pytest.param(language, script, id=f"{page.name}-{language}")
    for page in PAGES
    for language in INTERPRETERS
    if (script := script_of(page, language))
]


@pytest.mark.parametrize(("language", "script"), EXAMPLES)
def test_examples_run(language, script, tmp_path, request):
    if language == "sh" and (sys.platform == "win32" or not shutil.which("bash")):
        pytest.skip("needs bash")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    if READS_DATA.search(script):
        environment["WORDSWAP_DATA"] = str(request.getfixturevalue("data_dir").resolve())
    done = subprocess.run(
        [*INTERPRETERS[language], script],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    if done.returncode and (missing := MISSING_EXTRA.search(done.stderr)):
        pytest.skip(missing[0])
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
