import io
import re
import sys
from typing import NamedTuple

import pytest

from wordswap import Edit, Substituter
from wordswap.cli import main
from wordswap.files.formats import choose_format
from wordswap.files.layout import Layout
from wordswap.files.rows import edited
from wordswap.files.source import Source
from wordswap.files.variants import rewrite_rows

METHOD = "fast"


class Outcome(NamedTuple):
    status: int
    out: bytes
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsysbinary):
    """Run `wordswap rewrite` in this process, in an empty folder, with the real model."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["wordswap", "rewrite", "--method", METHOD, *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsysbinary.readouterr()
        return Outcome(exit.value.code or 0, out, err.decode())

    return run


@pytest.fixture
def refusal(command, monkeypatch):
    """The one-line error that the command gives without loading a model."""

    def run(*arguments, stdin=b""):
        with monkeypatch.context() as patch:
            patch.setattr(Substituter, "load", lambda **_: pytest.fail("The model was loaded."))
            status, _, err = command(*arguments, stdin=stdin)
        assert status == 1
        assert err.count("\n") == 1
        return err

    return run


@pytest.fixture(scope="session")
def swap():
    return Substituter.load(method=METHOD)


@pytest.fixture(scope="session")
def respell(tmp_path_factory):
    """Put a file through its format, with "big" replaced by each of `words`, to see what is written."""
    folder = tmp_path_factory.mktemp("formats")

    def run(name, content, words=("large",), **layout):
        def rewriter(texts):
            for text, kept in texts:
                spans = [m.span() for m in re.finditer(r"\bbig\b", text)]
                spans = [(a, b) for a, b in spans if not any(a < end and start < b for start, end in kept)]
                chosen = words if spans else words[:1]
                yield [edited(text, [Edit(a, b, "big", word, 1) for a, b in spans]) for word in chosen]

        layout = Layout(**layout)
        source, sink = Source(folder / name, layout.encoding), io.BytesIO()
        source.path.write_bytes(content.encode(layout.encoding))
        _, read, write = choose_format(source, None, layout)
        write(source, layout, rewrite_rows(read(source, layout), rewriter, layout.keep_original), sink)
        return sink.getvalue().decode(layout.encoding)

    return run
