import pytest

pytest.importorskip("sentence_transformers")
pytest.importorskip("matplotlib")

from wordswap.studies import store
from wordswap.studies.corpora import load_ag_news


@pytest.fixture(scope="module", autouse=True)
def own_store(tmp_path_factory):
    """Every module starts with nothing stored. Moving WORDSWAP_CACHE would rebuild the model too."""
    folder = tmp_path_factory.mktemp("store")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "cache_folder", lambda: folder)
        yield folder


@pytest.fixture(scope="session")
def news(data_dir):
    return load_ag_news()
