"""The ONNX engine on real models: right against transformers, and the same in any batch."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordswap.encoder.checkpoint import full_name
from wordswap.encoder.interface import LAYER_STRIDE, Tokens
from wordswap.encoder.loading import load_encoder
from wordswap.evaluation.benchmarks import load_benchmark

TEXTS = ["Yes.", "The crew repaired the hull before the storm reached the harbour, and then slept for a day."]


def masked_pair(tokenizer, text, start, end):
    tokenized = tokenizer.tokenize(text)
    ids, (first, last) = tokenized.ids, tokenized.covering(start, end)
    before = tokenizer.opening + ids + tokenizer.separator + ids[:first]
    return Tokens([*before, tokenizer.mask_id, *ids[last:], *tokenizer.closing], wanted=[len(before)])


def whole_head(encoder):
    return encoder.head(np.arange(encoder.tokenizer.size))


def assert_identical(results, references):
    for result, reference in zip(results, references, strict=True):
        np.testing.assert_array_equal(result.layers, reference.layers)
        np.testing.assert_array_equal(result.head_states, reference.head_states)
        np.testing.assert_array_equal(result.cache, reference.cache)


@pytest.mark.parametrize("model", ["roberta-base", "distilroberta-base", "bert-base-cased"])
def test_float32_matches_transformers(model):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    encoder = load_encoder(model, "float32")
    reference = transformers.AutoModelForMaskedLM.from_pretrained(full_name(model))
    all_ids = [masked_pair(encoder.tokenizer, text, 0, 3).ids for text in TEXTS]
    results, head = encoder.encode([Tokens(ids, range(len(ids))) for ids in all_ids]), whole_head(encoder)
    for ids, result in zip(all_ids, results, strict=True):
        with torch.inference_mode():
            expected = reference(torch.tensor([ids]), output_hidden_states=True)
        layers = torch.stack(expected.hidden_states[LAYER_STRIDE::LAYER_STRIDE], dim=2)[0]
        np.testing.assert_allclose(head(result.head_states), expected.logits[0], atol=2e-3)
        np.testing.assert_allclose(result.layers, layers, atol=1e-3)


def test_int8_agrees_with_float32_on_ls07_trial(data_dir):
    items, tops = load_benchmark("ls07", "trial").items, []
    for precision in ("int8", "float32"):
        encoder = load_encoder(precision=precision)
        inputs = [masked_pair(encoder.tokenizer, item.text, item.start, item.end) for item in items]
        logits = whole_head(encoder)(np.concatenate([one.head_states for one in encoder.encode(inputs)]))
        tops.append(np.argpartition(logits, -10)[:, -10:])
    assert np.mean([len(set(ours) & set(exact)) / 10 for ours, exact in zip(*tops, strict=True)]) >= 0.92


def random_sequence(encoder, length, kind, seed):
    random = np.random.default_rng(seed)
    ids = random.integers(4, encoder.tokenizer.size, length)
    wanted = np.sort(random.choice(length, random.integers(1, min(length, 4) + 1), replace=False))
    if kind == "plain":
        return Tokens(ids, wanted)
    if kind == "keeps":
        return Tokens(ids, wanted, keep=length)
    cached, past = 0, None
    if kind == "continues":
        cached = int(random.integers(1, 30))
        past = encoder.encode([random_sequence(encoder, cached, "keeps", seed + 1)])[0].cache
    visible = (random.random((length, cached + length)) < 0.7) | np.eye(length, cached + length, cached, bool)
    return Tokens(ids, wanted, random.integers(0, 100, length), visible, past)


# Lengths fall in a few of the engine's groups, so that sequences do share batches, and on the groups' edges.
RECIPES = st.lists(
    st.tuples(
        st.one_of(st.integers(1, 3), st.integers(1, 18), st.integers(31, 34)),
        st.sampled_from(["plain", "masked", "keeps", "continues"]),
        st.integers(0, 999),
    ),
    min_size=2,
    max_size=6,
)
LONG = [(130, "plain", 0), (141, "masked", 1), (2, "plain", 2)]
LONGEST = [(497, "masked", 0), (512, "keeps", 1), (260, "plain", 2), (271, "continues", 3)]


def assert_independent(model, precision, recipes):
    one, two = (load_encoder(model, precision, threads=threads) for threads in (1, 2))
    sequences = [random_sequence(one, *recipe) for recipe in recipes]
    alone = [two.encode([sequence])[0] for sequence in sequences]
    assert_identical(one.encode(sequences), alone)
    assert_identical(two.encode(sequences[::-1])[::-1], alone)


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(RECIPES)
@example(LONG)
@example([(1, "continues", seed) for seed in range(4)])
def test_int8_is_bit_equal_in_any_batch_on_any_threads(recipes):
    assert_independent("roberta-base", "int8", recipes)


@settings(max_examples=6, deadline=None, derandomize=True, database=None)
@given(RECIPES)
@example([(1, "continues", seed) for seed in range(4)])
def test_float32_is_bit_equal_in_any_batch_on_any_threads(recipes):
    assert_independent("roberta-base", "float32", recipes)


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_so_is_a_small_model_on_many_more_batches(precision, tiny_original, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSWAP_CACHE", str(tmp_path))

    @settings(max_examples=150, deadline=None, derandomize=True, database=None)
    @given(RECIPES)
    @example(LONGEST)
    def check(recipes):
        assert_independent(str(tiny_original), precision, recipes)

    check()


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_the_head_is_bit_equal_for_any_rows(precision):
    states = np.random.default_rng(0).normal(size=(37, 768)).astype(np.float32)
    tokens = np.arange(100, 3100, 3)
    one, two = (load_encoder(precision=precision, threads=threads).head(tokens) for threads in (1, 2))
    together = one(states)
    for rows in (slice(0, 1), slice(3, 5), slice(6, 13), slice(None)):
        np.testing.assert_array_equal(two(states[rows]), together[rows])


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_cached_keys_and_values_equal_the_full_pass(precision):
    encoder = load_encoder(precision=precision)
    text = masked_pair(encoder.tokenizer, TEXTS[1], 9, 17).ids
    probes, length = encoder.tokenizer.word_ids("fixed mended"), len(text)
    visible = np.eye(length + len(probes), dtype=bool)
    visible[:, :length] = True
    visible[length:, 3] = False
    places, wanted = [3] * len(probes), range(length, len(visible))
    [full] = encoder.encode([Tokens(text + probes, wanted, [*range(length), *places], visible)])
    [first] = encoder.encode([Tokens(text, [0], keep=length)])
    [second] = encoder.encode([Tokens(probes, range(len(probes)), places, visible[length:], first.cache)])
    assert_identical([second], [full])


def test_a_hidden_token_changes_nothing():
    encoder = load_encoder()
    visible = np.ones((5, 5), bool)
    visible[:, 2] = False
    results = encoder.encode([Tokens([0, 20, word, 2335, 2], [1, 3], visible=visible) for word in (380, 650)])
    assert_identical(results[:1], results[1:])
    assert not np.array_equal(
        results[0].layers, encoder.encode([Tokens([0, 20, 380, 2335, 2], [1, 3])])[0].layers
    )
