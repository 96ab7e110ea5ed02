import shutil
from dataclasses import replace

import pytest

from wordswap import WordswapError
from wordswap.studies import store, substitutions
from wordswap.studies.store import stored


def test_an_interrupted_run_resumes_and_computes_nothing_twice():
    computed = []

    def squares(numbers):
        for number in numbers:
            computed.append(number)
            yield number**2

    def interrupted(numbers):
        yield from squares(numbers[:4])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stored("squares", None, range(7), interrupted, save_every=2)
    assert stored("squares", None, [6, 1, 6, 5, 4], squares) == [36, 1, 36, 25, 16]
    assert computed == [0, 1, 2, 3, 6, 5, 4]


def test_other_settings_do_not_share_values():
    assert stored("power", 2, [3], lambda numbers: [n**2 for n in numbers]) == [9]
    assert stored("power", 3, [3], lambda numbers: [n**3 for n in numbers]) == [27]


def test_a_damaged_store_is_one_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
    stored("same", None, [1], list)
    next(tmp_path.iterdir()).write_text("not a database" * 100)
    with pytest.raises(WordswapError, match="Delete it"):
        stored("same", None, [1], list)


def test_new_weights_outdate_only_the_trained_methods(tmp_path, monkeypatch):
    shutil.copytree(substitutions._PACKAGE / "methods", tmp_path / "methods")
    monkeypatch.setattr(substitutions, "_PACKAGE", tmp_path)
    digest = substitutions._package_digest.__wrapped__
    trained, untrained = digest(True), digest(False)
    with next((tmp_path / "methods/onepass/data").iterdir()).open("ab") as weights:
        weights.write(b"\0")
    assert digest(True) != trained
    assert digest(False) == untrained


def test_the_fingerprint_follows_every_setting_but_threads(concat):
    def fingerprint(**changes):
        return substitutions.fingerprint(replace(concat.settings, **changes))

    assert fingerprint(threads=3) == fingerprint()
    assert fingerprint(layout="masked-only") != fingerprint() != fingerprint(precision="float32")
