"""Load any masked language model through transformers, with errors that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from wordswap.encoder import checkpoint
from wordswap.errors import InputError, ModelError


def checked_device(name: str) -> torch.device:
    try:
        device = torch.device(name)
    except RuntimeError as error:
        raise InputError(f"Unknown device '{name}'. Use cpu, cuda, cuda:N or mps.") from error
    try:
        torch.zeros(1, device=device).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:  # Each kind of device fails in its own way.
        raise ModelError(
            f"PyTorch {torch.__version__} finds no device '{name}' here. "
            "Use cpu, or install a build of PyTorch for that hardware."
        ) from error
    return device


def load_pretrained(model: str) -> tuple[Any, Any]:
    """The network and its tokenizer. The hub is asked only if the cache lacks them."""
    revision = checkpoint.ROBERTA_BASE_REVISION if model == checkpoint.ROBERTA_BASE else None
    folder = checkpoint.fetch(model, checkpoint.CONFIG, revision).parent
    # Given a name, the hub client uses the network even with `local_files_only`. Given a folder, it cannot.
    has_weights = any(file.suffix in (".safetensors", ".bin") for file in folder.iterdir())
    try:
        with _quietly():
            if has_weights:
                with suppress(OSError):  # A download may have stopped halfway.
                    return _from_pretrained(model, str(folder), None)
            return _from_pretrained(model, model, revision)
    except ModelError:
        raise
    except Exception as error:  # transformers passes on the errors of every library beneath it.
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"Cannot load {model} as a masked language model: {reason}") from error


def _from_pretrained(model: str, source: str, revision: str | None) -> tuple[Any, Any]:
    options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
    tokenizer = AutoTokenizer.from_pretrained(source, **options)
    # Only eager attention returns its weights, and on short sequences it is no slower.
    network, report = AutoModelForMaskedLM.from_pretrained(
        source, dtype=torch.float32, attn_implementation="eager", output_loading_info=True, **options
    )
    if report["missing_keys"]:
        raise ModelError(f"{model} has no masked-language-model head; use a model such as roberta-base.")
    # Without its files, transformers makes a tokenizer that knows the special tokens alone.
    has_words = len(tokenizer) > len(tokenizer.all_special_ids)
    if not (has_words and hasattr(tokenizer, "backend_tokenizer")) or tokenizer.mask_token_id is None:
        raise ModelError(f"{model} needs a tokenizer.json with a mask token.")
    return network.eval().requires_grad_(False), tokenizer


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide transformers' report on unused weights, and leave its settings as they were."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
