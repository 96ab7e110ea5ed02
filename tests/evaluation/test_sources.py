import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from wordswap.evaluation import sources
from wordswap.evaluation.sources import DataError, fetch

NAME, CONTENT = "toy/gold.txt", b"bright.a 1 :: clever 2;\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The one pinned file, as a local server offers it."""
    file = tmp_path / "server/owner/repository/abc/data/gold"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    checksum = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"
    source = {"repository": "owner/repository", "commit": "abc", "path": "data/gold", "checksum": checksum}
    monkeypatch.setattr(sources, "sources", lambda: {NAME: source})
    monkeypatch.delenv("WORDSWAP_DATA", raising=False)
    monkeypatch.setenv("WORDSWAP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "server")
    ) as server:
        monkeypatch.setattr(sources, "_HOST", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield file
        server.shutdown()


def test_downloads_once(served):
    assert fetch(NAME).read_bytes() == CONTENT
    served.unlink()
    assert fetch(NAME).read_bytes() == CONTENT


def test_a_damaged_copy_is_downloaded_again(served):
    fetch(NAME).write_bytes(b"damaged")
    assert fetch(NAME).read_bytes() == CONTENT


def test_a_changed_source_is_refused_and_not_kept(served, tmp_path):
    served.write_bytes(b"something else")
    with pytest.raises(DataError, match="checksum"):
        fetch(NAME)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_a_failed_download_names_the_way_out(served):
    served.unlink()
    with pytest.raises(DataError, match=r"Cannot download.*WORDSWAP_DATA"):
        fetch(NAME)


@pytest.mark.usefixtures("served")
def test_a_data_folder_is_checked_and_never_written(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSWAP_DATA", str(tmp_path))
    with pytest.raises(DataError, match="is missing"):
        fetch(NAME)
    (tmp_path / NAME).parent.mkdir()
    (tmp_path / NAME).write_bytes(CONTENT + b" ")
    with pytest.raises(DataError, match="checksum"):
        fetch(NAME)
    (tmp_path / NAME).write_bytes(CONTENT)
    assert fetch(NAME) == tmp_path / NAME
