"""Similarity and perplexity, against the judging models called plainly, one text at a time."""

import math
from functools import cache
from statistics import geometric_mean, mean

import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForCausalLM, AutoTokenizer

from wordswap.evaluation.benchmarks import Benchmark, Item
from wordswap.studies.corpora import Corpus
from wordswap.studies.judges import Judges
from wordswap.studies.perplexity import perplexity
from wordswap.studies.similarity import similarity_at_rates, similarity_to_gold
from wordswap.studies.substitutions import content_words_lost
from wordswap.studies.tables import merged_tables
from wordswap.studies.targets import gold_sentences, inflected_gold_sentences

DOG = Item("1", "We saw an enormous dog.", 10, 18, "enormous", "ADJ", {"huge": 3, "pn": 2, "immense": 1})
BOUGHT = Item("2", "Bought it.", 0, 6, "buy", "VERB", {"pick up": 1})
NO_GOLD = Item("3", "It is cold.", 6, 10, "cold", "ADJ", {})
BENCHMARK = Benchmark("coinco", "test", (DOG, NO_GOLD, BOUGHT))


@pytest.fixture(scope="module")
def plain_perplexity():
    tokenizer = AutoTokenizer.from_pretrained("openai-community/gpt2")
    model = AutoModelForCausalLM.from_pretrained("openai-community/gpt2")

    @cache
    @torch.no_grad()
    def measure(text):
        ids = torch.tensor([[tokenizer.bos_token_id, *tokenizer(text)["input_ids"]]])
        return math.exp(model(ids, labels=ids).loss)

    return measure


@pytest.fixture(scope="module")
def plain_cosine():
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L12-v2", device="cpu")
    return lambda first, second: 100 * float(model.similarity(model.encode(first), model.encode(second)))


def substituted(swap, item):
    edits = [found.edit for found in swap.suggest(item.text, (item.start, item.end), pos=item.pos)]
    return [item.text[: edit.start] + edit.new + item.text[edit.end :] for edit in edits]


def test_gold_goes_in_as_written_and_inflected():
    assert gold_sentences(DOG) == ["We saw an huge dog.", "We saw an immense dog."]
    assert inflected_gold_sentences(DOG) == ["We saw a huge dog.", "We saw an immense dog."]
    assert gold_sentences(BOUGHT) == ["pick up it."]
    assert inflected_gold_sentences(BOUGHT) == ["Picked up it."]


def test_reading_a_shared_beginning_once_changes_no_perplexity(plain_perplexity):
    groups = [["The cat", "The cat sat down.", "The cat lay down.", "The cat"], ["Hi"], ["Yes, sir.", "Hi"]]
    for group, known in zip(groups, Judges().perplexities(groups), strict=True):
        assert known == pytest.approx({text: plain_perplexity(text) for text in group}, rel=1e-3)


def test_bfloat16_stays_close(plain_perplexity, plain_cosine):
    pair, judges = ("The old cat sat down by the fire.", "The old cat lay down by the stove."), Judges(True)
    assert judges.perplexities([pair])[0] == pytest.approx({t: plain_perplexity(t) for t in pair}, rel=0.03)
    assert 100 * judges.cosines([pair])[0, 0] == pytest.approx(plain_cosine(*pair), abs=0.3)


def test_perplexity(concat, plain_perplexity):
    dog, bought = substituted(concat, DOG), substituted(concat, BOUGHT)
    sentences = [
        ([DOG.text], [BOUGHT.text]),
        (["We saw an huge dog.", "We saw an immense dog."], ["pick up it."]),
        (["We saw a huge dog.", "We saw an immense dog."], ["Picked up it."]),
        (dog, bought),
        (dog[:2], bought[:1]),
    ]
    expected = [[mean(map(plain_perplexity, texts)) for texts in both] for both in sentences]
    outcome = perplexity(concat.settings, BENCHMARK, Judges())
    rows = outcome.tables["perplexity"]
    assert [row["mean_perplexity"] for row in rows] == pytest.approx(list(map(mean, expected)), rel=1e-3)
    ratio = geometric_mean(expected[3]) / geometric_mean(expected[0])
    assert rows[3]["ratio_to_original"]["value"] == pytest.approx(ratio, rel=1e-3)
    assert rows[3]["items"] == 2
    assert all(values[1] is None for values in outcome.per_item.values())


def test_similarity_to_gold(concat, plain_cosine):
    dog, bought = substituted(concat, DOG), substituted(concat, BOUGHT)
    gold = ["We saw an huge dog.", "We saw an immense dog."]
    at_place = [
        pytest.approx(
            [
                mean([plain_cosine(DOG.text, gold[place]), plain_cosine(BOUGHT.text, "pick up it.")]),
                mean([plain_cosine(DOG.text, dog[place]), plain_cosine(BOUGHT.text, bought[0])]),
            ],
            abs=0.01,
        )
        for place in (0, 1)
    ]
    drawn = set()
    for seed in range(6):
        rows = similarity_to_gold(concat.settings, BENCHMARK, Judges(), seed).tables["cosine"]
        assert [rows[0]["MiniLM"], rows[2]["MiniLM"]] == at_place[0]
        drawn.add(at_place.index([rows[3]["MiniLM"], rows[5]["MiniLM"]]))
    assert drawn == {0, 1}
    by_model = [rows[2][model] for model in ("MiniLM", "DistilRoBERTa", "MPNet")]
    assert rows[2]["mean_cosine"]["value"] == pytest.approx(mean(by_model))


def test_similarity_at_rates(concat, plain_cosine):
    texts = ["Oil prices rose sharply after the storm hit.", "The team won its third straight game."]
    rows = similarity_at_rates(concat.settings, Corpus("two", texts, [0, 1]), Judges()).tables[
        "cosine_by_rate"
    ]
    options = {"seed": 0, "protect": (), "min_score": 0, "temperature": 0}
    by_rate = zip(*concat.rewrite_at_rates(texts, [0.25, 0.5, 0.75, 1], **options), strict=True)
    for row, rewrites in zip(rows, by_rate, strict=True):
        assert row["MiniLM"] == pytest.approx(
            mean(plain_cosine(r.original, r.text) for r in rewrites), abs=0.01
        )
        assert row["rate_reached"] == pytest.approx(100 * sum(len(r.edits) for r in rewrites) / 15)


def test_content_words_lost():
    originals = ["The big dog saw a big cat in 2004.", "It ran."]
    assert (
        content_words_lost(originals, ["One huge dog saw this Big cat on 1999.", "He fled."]) == 100 * 2 / 6
    )


def test_protecting_function_words_spends_the_rate_on_content_words(concat):
    corpus = Corpus("one", ["The team won a game in the rain."], [0])
    outcomes = [
        similarity_at_rates(concat.settings, corpus, Judges(), 0, p) for p in ([], ["function_words"])
    ]
    rows = merged_tables(outcomes)["cosine_by_rate"]
    assert [rows[3]["source"], rows[7]["source"]] == ["concat", "concat (keeping function_words)"]
    assert rows[3]["rate_reached"] > 50 == rows[7]["rate_reached"]
