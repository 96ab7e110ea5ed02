import numpy as np
import pytest

from wordswap import Substituter, WordswapError
from wordswap.encoder.checkpoint import ROBERTA_BASE
from wordswap.encoder.interface import Tokens
from wordswap.encoder.loading import available_cores, load_encoder, load_torch_encoder

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

MODERNBERT = "answerdotai/ModernBERT-base"
SMALL = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}


def on_torch(model, device="cpu"):
    return load_torch_encoder(str(model), device, available_cores(), "This test")


def ids_of(encoder, text):
    tokenizer = encoder.tokenizer
    return tokenizer.opening + tokenizer.tokenize(text).ids + tokenizer.closing


def assert_close(results, references, tolerance=2e-3):
    for result, reference in zip(results, references, strict=True):
        np.testing.assert_allclose(result.layers, reference.layers, atol=tolerance, rtol=1e-3)
        np.testing.assert_allclose(result.head_states, reference.head_states, atol=tolerance, rtol=1e-3)


def save_small_model(folder, kind, architecture=transformers.AutoModelForMaskedLM, **settings):
    """Random weights in a real architecture, with a WordPiece tokenizer."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "the", "big", "large", "dog", "##s", "."]
    transformers.BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(words), pad_token_id=0, **SMALL | settings
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        network = architecture.from_config(config).eval()
    network.save_pretrained(folder)
    return network


@pytest.fixture(scope="module")
def engines():
    return on_torch(ROBERTA_BASE), load_encoder(precision="float32")


def test_agrees_with_the_onnx_engine_on_a_padded_batch(engines):
    texts = [
        "The crew repaired the hull.",
        "She has selected two of the best.",
        "The crew repaired the old hull.",
    ]
    sequences = [Tokens(ids_of(engines[0], text), [3, 1]) for text in texts]
    results, references = (engine.encode(sequences) for engine in engines)
    assert_close(results, references)
    tokens = np.arange(100, 400)
    ours, theirs = (engine.head(tokens)(references[0].head_states) for engine in engines)
    np.testing.assert_allclose(ours, theirs, atol=1e-3)
    np.testing.assert_allclose(*(engine.embeddings(tokens) for engine in engines), atol=1e-5)
    assert engines[0].tokenizer.max_tokens == engines[1].tokenizer.max_tokens == 512


def test_agrees_with_the_onnx_engine_on_probes_and_caches(engines):
    ids, mask = ids_of(engines[0], "The crew repaired the hull."), engines[0].tokenizer.mask_id
    size = len(ids)
    visible = np.ones((size + 1, size + 1), bool)
    visible[:size, size] = visible[size, 3] = False
    outcomes = []
    for engine in engines:
        [first] = engine.encode([Tokens([*ids, mask], [3, size], [*range(size), 3], visible, keep=size)])
        probe = Tokens([mask], [0], [3], visible[size:], past=first.cache)
        outcomes.append([first, *engine.encode([probe, Tokens([mask, ids[2]], [0, 1], past=first.cache)])])
    assert_close(*outcomes)
    first, again, _ = outcomes[0]
    np.testing.assert_allclose(again.head_states[0], first.head_states[1], atol=1e-3)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("bert", {}),
        ("albert", {"embedding_size": 8}),
        ("distilbert", {"hidden_dim": 16}),
        ("electra", {"embedding_size": 8}),
        ("mpnet", {}),
        ("modernbert", {}),
        ("deberta-v2", {"legacy": False}),  # These two multiply by their embeddings in their own way.
        ("mobilebert", {"embedding_size": 8, "intra_bottleneck_size": 8}),
    ],
)
def test_logits_are_those_of_transformers(tmp_path, kind, settings):
    network = save_small_model(tmp_path, kind, **settings)
    encoder = on_torch(tmp_path)
    ids, tokens = ids_of(encoder, "the big dogs."), np.array([9, 5, 7])
    encoded, _ = encoder.encode([Tokens(ids, [2, 3]), Tokens([*ids, 5], [1])])
    expected = network(input_ids=torch.tensor([ids])).logits[0, 2:4, tokens].detach()
    np.testing.assert_allclose(encoder.head(tokens)(encoded.head_states), expected, atol=1e-5)
    assert len(encoder.embeddings(tokens)) == 3


def test_a_mask_keeps_the_window_of_local_layers(tmp_path):
    save_small_model(tmp_path, "modernbert", local_attention=4, initializer_range=0.5)
    encoder = on_torch(tmp_path)
    ids = ids_of(encoder, "the big dogs. a large dog. the dogs.")
    everything = np.ones((len(ids), len(ids)), bool)
    plain, masked = (encoder.encode([Tokens(ids, [1, 5], visible=visible)]) for visible in (None, everything))
    assert_close(masked, plain, 1e-5)


def test_concat_runs_on_modernbert():
    swap = Substituter.load(model=MODERNBERT)
    assert swap.settings.method == "concat"
    words = [found.text for found in swap.suggest("The crew repaired the hull.", "repaired", k=10)]
    assert {"fixed", "restored", "rebuilt"} & set(words)


@pytest.mark.parametrize(("device", "message"), [("gpu", "Unknown device"), ("cuda:99", "finds no device")])
def test_a_wrong_device_is_one_line(device, message):
    with pytest.raises(WordswapError, match=message) as error:
        on_torch(ROBERTA_BASE, device)
    assert "\n" not in str(error.value)


@pytest.mark.skipif(not torch.accelerator.is_available(), reason="needs a GPU")
def test_an_accelerator_agrees_with_the_cpu(engines):
    sequences = [Tokens(ids_of(engines[0], "The crew repaired the hull."), [3])]
    accelerated = on_torch(ROBERTA_BASE, torch.accelerator.current_accelerator().type)
    assert_close(accelerated.encode(sequences), engines[0].encode(sequences), 2e-2)


def test_a_model_without_a_head_is_refused(tmp_path):
    save_small_model(tmp_path, "electra", transformers.AutoModel)
    with pytest.raises(WordswapError, match="no masked-language-model head"):
        on_torch(tmp_path)


def test_a_model_without_a_tokenizer_is_refused(tmp_path):
    save_small_model(tmp_path, "electra")
    for file in tmp_path.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(WordswapError, match="tokenizer"):
        on_torch(tmp_path)


def test_a_models_own_code_is_never_run(tmp_path):
    save_small_model(tmp_path, "bert")
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModelForMaskedLM": "own.M"}}'
    )
    with pytest.raises(WordswapError, match="Cannot load"):
        on_torch(tmp_path)
    assert not (tmp_path / "ran").exists()


def test_a_cached_model_loads_without_the_network(engines, monkeypatch):
    from wordswap.encoder.torch_loading import load_pretrained

    lookups = []
    monkeypatch.setattr("socket.getaddrinfo", lambda *address: lookups.append(address) or [])
    _, tokenizer = load_pretrained(ROBERTA_BASE)
    assert (tokenizer.mask_token_id, lookups) == (engines[0].tokenizer.mask_id, [])
