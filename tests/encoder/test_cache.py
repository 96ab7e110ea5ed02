"""Local folders, and the prepared models that the cache keeps for them."""

import json
import os
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from wordswap import Substituter, WordswapError
from wordswap.encoder import cache, checkpoint
from wordswap.encoder.loading import load_encoder, prepared_folder


@pytest.fixture
def prepare(tiny, tmp_path, monkeypatch, capsys):
    """Returns the tiny model's folder in an empty cache, and whether it had to be built."""
    monkeypatch.setenv("WORDSWAP_CACHE", str(tmp_path / "cache"))
    return lambda precision="int8": (
        prepared_folder(str(tiny), precision),
        "Building" in capsys.readouterr().err,
    )


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in (".weights", ".npy")}


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


DAMAGE = {"deleted": os.remove, "emptied": lambda file: os.truncate(file, 0), "altered": flip_a_bit}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["encoder.onnx", "encoder.weights", "embeddings.npy", "tokenizer.json"])
def test_a_damaged_file_is_rebuilt(prepare, name, damage):
    folder, _ = prepare()
    sound = contents(folder)
    DAMAGE[damage](folder / name)
    assert prepare() == (folder, True)
    assert contents(folder) == sound
    assert prepare() == (folder, False)


@pytest.mark.parametrize("text", ["", "{}", "[1]", '{"encoder.onnx": 1}', '{"encoder.onnx": [1, '])
def test_a_damaged_manifest_is_rebuilt(prepare, text):
    folder, _ = prepare()
    (folder / "manifest.json").write_text(text)
    assert prepare() == (folder, True)


def test_a_touched_cache_is_kept(prepare):
    folder, _ = prepare()
    for file in folder.iterdir():
        file.touch()
    assert prepare() == (folder, False)


def test_a_cache_restored_from_an_archive_is_not_read_through(prepare, tmp_path, monkeypatch):
    """Archives, and so container images, round the times of files."""
    folder, _ = prepare()
    for file in folder.iterdir():
        os.utime(file, (int(file.stat().st_mtime),) * 2)
    monkeypatch.setattr(cache, "_digest", lambda _: pytest.fail("a file was read"))
    assert prepare() == (folder, False)


def test_precision_graph_version_and_revision_each_key_the_cache(prepare, tiny, monkeypatch):
    builds = [prepare(), prepare("float32")]
    monkeypatch.setattr(cache, "GRAPH_VERSION", cache.GRAPH_VERSION + 1)
    builds.append(prepare())
    weights = load_file(tiny / "model.safetensors")
    save_file({name: -tensor for name, tensor in weights.items()}, tiny / "model.safetensors")
    builds.append(prepare())
    assert len(set(builds)) == 4 and all(built for _, built in builds)
    assert contents(builds[3][0]) != contents(builds[2][0])


def test_a_folder_by_any_path_is_one_model(prepare, tiny, monkeypatch):
    monkeypatch.chdir(tiny.parent)
    assert load_encoder("./tiny") is load_encoder(str(tiny))
    swap = Substituter.load(model="tiny")
    assert swap.settings.method == "concat" and swap.suggest("The big dog barked.", "big")


def test_a_folder_in_half_precision_loads(prepare, tiny):
    weights = load_file(tiny / "model.safetensors")
    save_file(
        {name: tensor.astype(np.float16) for name, tensor in weights.items()}, tiny / "model.safetensors"
    )
    assert Substituter.load(model=str(tiny)).suggest("The big dog barked.", "big")


def test_a_copy_of_roberta_base_may_use_the_trained_methods(concat, tiny, tmp_path):
    weights = checkpoint.fetch(checkpoint.ROBERTA_BASE, checkpoint.WEIGHTS, checkpoint.ROBERTA_BASE_REVISION)
    assert checkpoint.is_roberta_base(str(weights.parent))
    assert not checkpoint.is_roberta_base(str(tiny))


def drop_weights(folder, part):
    weights = load_file(folder / "model.safetensors")
    save_file({name: weights[name] for name in weights if part not in name}, folder / "model.safetensors")


def drop_setting(folder, name):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps({key: config[key] for key in config if key != name}))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (shutil.rmtree(folder), folder.mkdir()), "has no config.json"),
        (lambda folder: os.truncate(folder / "config.json", 9), "config.json is damaged"),
        (lambda folder: (folder / "config.json").write_text("[]"), "config.json is damaged"),
        (lambda folder: drop_setting(folder, "num_hidden_layers"), "config.json is damaged"),
        (lambda folder: os.truncate(folder / "tokenizer.json", 99), "tokenizer.json is damaged"),
        (lambda folder: os.truncate(folder / "model.safetensors", 9999), "model.safetensors is damaged"),
        (lambda folder: drop_weights(folder, "lm_head"), "no masked-language-model head"),
        (lambda folder: drop_weights(folder, "layer.1."), "lack"),
    ],
)
def test_a_spoilt_folder_gives_one_line(prepare, tiny, spoil, message):
    spoil(tiny)
    with pytest.raises(WordswapError, match=message) as raised:
        Substituter.load(model=str(tiny))
    assert "\n" not in str(raised.value)
