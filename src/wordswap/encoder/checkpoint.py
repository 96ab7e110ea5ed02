"""Find a model's files, on the Hugging Face hub or in a folder, and read them under our own names."""

import errno
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tokenizers
from safetensors import SafetensorError, safe_open

from wordswap.encoder.interface import Floats
from wordswap.errors import ModelError

ROBERTA_BASE = "FacebookAI/roberta-base"
# The shipped rankers were trained on these very weights.
ROBERTA_BASE_REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
_ROBERTA_BASE_HEAD_SHA256 = "2507fb2544c16f066cc23762d7c6a2013f1273fe59988d0cccf155eaff34ed3a"

CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"

_SHORT_NAMES = {
    "roberta-base": ROBERTA_BASE,
    "distilroberta-base": "distilbert/distilroberta-base",
    "bert-base-cased": "google-bert/bert-base-cased",
    "bert-base-uncased": "google-bert/bert-base-uncased",
}
_FAMILIES = ("roberta", "bert")
_RENAMES = [
    (r"^(roberta|bert)\.(encoder\.layer\.)?", ""),
    (r"^(lm_head|cls\.predictions(\.transform)?)\.", "head."),
    (r"LayerNorm|layer_norm", "norm"),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"embeddings\.(\w+)_embeddings\.weight", r"\1_embeddings"),
    (r"attention\.self\.", ""),
    (r"attention\.output\.dense", "merge"),
    (r"attention\.output\.norm", "merge.norm"),
    (r"intermediate\.dense", "expand"),
    (r"output\.dense", "shrink"),
    (r"output\.norm", "shrink.norm"),
]


class UnsupportedModelError(ModelError):
    """The model exists, but the ONNX engine cannot run it."""


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    norm_epsilon: float
    first_position: int
    max_tokens: int


def full_name(model: str) -> str:
    """A folder's absolute path, or a hub model's name with its publisher."""
    if model and Path(model).expanduser().is_dir():
        return str(Path(model).expanduser().resolve())
    return _SHORT_NAMES.get(model, model)


def is_roberta_base(model: str) -> bool:
    """Whether this is roberta-base itself, by name or as a copy in a folder."""
    weights = Path(model) / WEIGHTS
    if not weights.is_file():
        return model == ROBERTA_BASE
    name = "lm_head.dense.bias"
    with _reading(weights), safe_open(weights, "np") as tensors:
        names = tensors.keys()
        return (
            name in names
            and tensors.get_slice(name).get_dtype() == "F32"
            and hashlib.sha256(tensors.get_tensor(name).tobytes()).hexdigest() == _ROBERTA_BASE_HEAD_SHA256
        )


def known_revision(model: str) -> str | None:
    """The model's revision, if that can be told without the network."""
    if not Path(model).is_dir():
        return ROBERTA_BASE_REVISION if model == ROBERTA_BASE else None
    files = [path.stat() for name in (CONFIG, WEIGHTS, TOKENIZER) if (path := Path(model) / name).exists()]
    return hashlib.sha256(repr([(file.st_size, file.st_mtime_ns) for file in files]).encode()).hexdigest()[
        :40
    ]


def fetch(model: str, name: str, revision: str | None) -> Path:
    """One of the model's files. A hub file lies in a folder named after its revision."""
    if not Path(model).is_dir():
        return _download(model, name, revision)
    if not (path := Path(model) / name).is_file():
        error = ModelError if name == CONFIG else UnsupportedModelError
        raise error(f"The folder {model} has no {name}; save the model there with save_pretrained().")
    return path


def _download(model: str, name: str, revision: str | None) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants, errors

    try:
        cached = hub.try_to_load_from_cache(model, name, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        if cached is None or name == CONFIG:  # Or else the cache knows that this revision lacks the file.
            # Ask once first: without a network, a download retries for half a minute.
            with suppress(errors.EntryNotFoundError):  # Left to the download, which records it.
                url = hub.hf_hub_url(model, name, revision=revision)
                hub.get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
            return Path(hub.hf_hub_download(model, name, revision=revision))
    except Exception as error:  # The hub client passes on the errors of whichever HTTP library it uses.
        raise _download_error(model, name, error) from error
    raise UnsupportedModelError(f"{model} has no {name}.")


def _download_error(model: str, name: str, error: Exception) -> ModelError:
    from huggingface_hub import constants, errors

    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else None
    if isinstance(error, errors.EntryNotFoundError) and status and name != CONFIG:
        return UnsupportedModelError(f"{model} has no {name}.")
    if isinstance(error, errors.HFValidationError) or status in (400, 401, 403, 404):
        return ModelError(
            f"'{model}' is neither a folder nor a model that the Hugging Face hub will serve. "
            "Check the name, such as roberta-base, or log in if the model is private."
        )
    if isinstance(error, OSError) and (error.filename or error.errno in (errno.ENOSPC, errno.EDQUOT)):
        return ModelError(
            f"Cannot write to {constants.HF_HUB_CACHE} ({error.strerror}). "
            "Set HF_HOME to a writable folder with 1 GB free."
        )
    reason = f"HTTP {status}" if status else type(error).__name__
    return ModelError(
        f"{model} is not cached and the Hugging Face hub cannot be reached ({reason}). "
        "Run `wordswap download` while online, or give a model folder."
    )


def read_shape(model: str, config_file: Path) -> Shape:
    with _reading(config_file, AttributeError, KeyError, TypeError):
        config = json.loads(config_file.read_bytes())
        family = config.get("model_type")
        if (
            family not in _FAMILIES
            or config.get("hidden_act") != "gelu"
            or config.get("position_embedding_type", "absolute") != "absolute"
        ):
            raise UnsupportedModelError(
                f"The built-in engine runs standard BERT and RoBERTa models; {model} is {family}."
            )
        first_position = config["pad_token_id"] + 1 if family == "roberta" else 0
        return Shape(
            config["num_hidden_layers"],
            config["num_attention_heads"],
            config.get("layer_norm_eps", 1e-12),
            first_position,
            config["max_position_embeddings"] - first_position,
        )


def read_tokenizer(tokenizer_file: Path) -> tokenizers.Tokenizer:
    with _reading(tokenizer_file, Exception):  # The library has no narrower error.
        return tokenizers.Tokenizer.from_file(str(tokenizer_file))


def read_weights(model: str, weights_file: Path, shape: Shape) -> dict[str, Floats]:
    """The tensors under names such as `3.query.weight`, `3.merge.norm.bias` and `head.dense.weight`."""
    weights = {}
    with _reading(weights_file), safe_open(weights_file, "np") as tensors:
        for stored_name in tensors.keys():  # noqa: SIM118 (not a dict)
            if tensors.get_slice(stored_name).get_dtype() == "BF16":
                raise UnsupportedModelError(f"{model} is stored as bfloat16.")
            name = stored_name
            for pattern, replacement in _RENAMES:
                name = re.sub(pattern, replacement, name)
            weights[name] = tensors.get_tensor(stored_name).astype(np.float32, copy=False)
    if "head.dense.weight" not in weights:
        raise ModelError(f"{model} has no masked-language-model head; use a model such as roberta-base.")
    if f"{shape.layers - 1}.shrink.weight" not in weights:
        raise ModelError(f"The weights of {model} lack layers that its {CONFIG} names; save the model again.")
    weights.setdefault("head.decoder.weight", weights["word_embeddings"])
    return weights


@contextmanager
def _reading(path: Path, *other_errors: type[Exception]) -> Iterator[None]:
    signs_of_damage: tuple[type[Exception], ...] = (SafetensorError, ValueError, *other_errors)
    try:
        yield
    except signs_of_damage as error:
        raise ModelError(f"{path} is damaged ({error}); delete it and fetch the model again.") from error
