import gzip
import re
from xml.etree import ElementTree

import pytest

from wordswap import WordswapError
from wordswap.evaluation import load_benchmark
from wordswap.evaluation.benchmarks import SPLITS
from wordswap.targets import find_target

pytestmark = pytest.mark.usefixtures("data_dir")

SIZES = {
    "ls07": {"trial": 300, "test": 1710},
    "coinco": {"train": 4606, "dev": 5388, "test": 10027, "all": 15415},
    "swords": {"dev": 370, "test": 762},
    "tsar": {"trial": 10, "test": 373},
}


def by_id(name, split):
    return {item.id: item for item in load_benchmark(name, split).items}


@pytest.mark.parametrize(("name", "split"), [(name, split) for name in SPLITS for split in SPLITS[name]])
def test_every_span_is_a_whole_word_that_a_method_accepts(name, split):
    items = by_id(name, split)
    assert len(items) == SIZES[name][split]
    for item in items.values():
        assert find_target(item.text, (item.start, item.end), item.pos).start == item.start
        assert not item.text[: item.start][-1:].isalpha(), item
        # CoInCo and Swords split "didn't", and one token is "then-".
        assert item.word.endswith("-") or not re.match(r"(?!n['’]t)[A-Za-z]", item.text[item.end :]), item
        assert list(item.gold.values()) == sorted(item.gold.values(), reverse=True)


@pytest.mark.parametrize("split", SPLITS["ls07"])
def test_ls07_spans_are_the_heads(data_dir, split):
    heads = re.findall("<head>(.*?)</head>", (data_dir / f"ls07/lexsub_{split}.xml").read_text("utf-8"))
    assert [item.word for item in load_benchmark("ls07", split).items] == heads


def test_coinco_spans_are_the_right_occurrence_of_each_token(data_dir):
    items, checked = by_id("coinco", "all"), 0
    for sentence in ElementTree.fromstring(
        gzip.decompress((data_dir / "coinco/coinco_patched.xml.gz").read_bytes())
    ):
        earlier = ""
        for token in sentence.iter("token"):
            if item := items.get(token.get("id")):
                assert item.word == token.get("wordform")
                assert item.text[: item.start].count(item.word) == earlier.count(item.word), item
                checked += 1
            earlier += token.get("wordform") + " "
    assert checked == len(items)


@pytest.mark.parametrize("split", SPLITS["swords"])
def test_swords_spans_are_coincos_words(split):
    coinco = by_id("coinco", "all")
    for item in load_benchmark("swords", split).items:
        assert item.word.lower() == coinco[item.coinco_ids[0]].word.lower()


@pytest.mark.parametrize("split", SPLITS["tsar"])
def test_tsar_spans_are_the_complex_words(data_dir, split):
    lines = (data_dir / f"tsar2022/tsar2022_en_{split}_gold.tsv").read_text("utf-8").splitlines()
    assert [item.word for item in load_benchmark("tsar", split).items] == [
        line.split("\t")[1] for line in lines
    ]


def test_ls07_text_is_untokenised_and_takes_the_last_tag():
    items = [*load_benchmark("ls07", "trial").items, *load_benchmark("ls07", "test").items]
    assert not [item.text for item in items if re.search(r" n't| 's | , |\( |&#|&quot", item.text)]
    assert {item.pos for item in items if item.lemma == "stand"} == {"NOUN", "VERB"}


def test_training_targets_are_in_no_test_split():
    train = by_id("coinco", "train").keys()
    assert train.isdisjoint(by_id("coinco", "test"))
    assert train.isdisjoint(id_ for item in load_benchmark("swords", "test").items for id_ in item.coinco_ids)


def test_samples_are_seeded_and_nested():
    whole = load_benchmark("ls07", "test")
    small, large, other = (
        {item.id for item in whole.sample(size, seed).items} for size, seed in [(20, 0), (50, 0), (20, 1)]
    )
    assert len(small) == 20
    assert small < large
    assert small != other
    assert whole.sample(10**6) == whole


@pytest.mark.parametrize(("name", "split"), [("ls08", "test"), ("ls07", "dev")])
def test_unknown_names_list_the_choices(name, split):
    with pytest.raises(WordswapError, match="Choose from"):
        load_benchmark(name, split)
