import os
from pathlib import Path

import pytest

import wordswap


@pytest.fixture(scope="session")
def best():
    return wordswap.Substituter.load(method="best")


@pytest.fixture(scope="session")
def fast():
    return wordswap.Substituter.load(method="fast")


@pytest.fixture(scope="session")
def concat():
    return wordswap.Substituter.load(method="concat")


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("WORDSWAP_DATA"):
        pytest.skip("WORDSWAP_DATA does not name a folder of benchmark data")
    return Path(os.environ["WORDSWAP_DATA"])
