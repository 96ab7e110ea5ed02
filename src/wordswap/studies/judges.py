"""Other models' opinion of a substituted text: its cosine to the original, and its perplexity."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from wordswap.errors import ModelError
from wordswap.parallel import batched
from wordswap.studies.store import stored

SENTENCE_MODELS = {
    "MiniLM": "sentence-transformers/all-MiniLM-L12-v2",
    "DistilRoBERTa": "sentence-transformers/all-distilroberta-v1",
    "MPNet": "sentence-transformers/all-mpnet-base-v2",
}
LANGUAGE_MODEL = "openai-community/gpt2"

_PAIRS_AT_ONCE = 512
_TOKENS_AT_ONCE = 1024

Pair = tuple[str, str]


@dataclass(frozen=True)
class Judges:
    """`bfloat16` is several times faster on processors that have it, and far slower on the rest."""

    bfloat16: bool = False

    def cosines(self, pairs: Sequence[Pair]) -> NDArray[np.float64]:
        """[pairs, sentence models]. Pairs that share a text should lie together: it is then embedded once."""
        return np.transpose(
            [
                stored(f"Embedding with {name}", [model, self.bfloat16], pairs, partial(self._cosines, model))
                for name, model in SENTENCE_MODELS.items()
            ]
        )

    def perplexities(self, groups: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        """Each text's perplexity per token. What the texts of a group begin with is read only once."""
        texts = [(number, text) for number, group in enumerate(groups) for text in group]
        group_of = {text: number for number, text in reversed(texts)}

        def compute(missing: list[str]) -> Iterator[float]:
            for _, group in groupby(missing, group_of.get):
                yield from self._perplexities(list(group))

        values = stored("Reading with GPT-2", [LANGUAGE_MODEL, self.bfloat16], [t for _, t in texts], compute)
        known = {text: value for (_, text), value in zip(texts, values, strict=True)}
        return [{text: known[text] for text in group} for group in groups]

    def _cosines(self, model: str, pairs: list[Pair]) -> Iterator[float]:
        encode = _sentence_model(model).encode
        for batch in batched(pairs, _PAIRS_AT_ONCE):
            texts = list(dict.fromkeys(text for pair in batch for text in pair))
            with torch.autocast("cpu", enabled=self.bfloat16):
                vectors = encode(texts, batch_size=16, convert_to_tensor=True, show_progress_bar=False)
            unit = dict(zip(texts, torch.nn.functional.normalize(vectors.float()), strict=True))
            yield from (float(unit[first] @ unit[second]) for first, second in batch)

    def _perplexities(self, texts: list[str]) -> list[float]:
        tokenizer, model = _language_model(self.bfloat16)
        # A start token gives the first word a probability, so that a one-word sentence has a perplexity.
        rows = tokenizer([tokenizer.bos_token + text for text in texts], truncation=True)["input_ids"]
        with torch.no_grad(), torch.autocast("cpu", enabled=self.bfloat16):
            return [
                perplexity
                for batch in batched(rows, max(1, _TOKENS_AT_ONCE // max(map(len, rows))))
                for perplexity in _perplexities_of_tokens(model, batch)
            ]


def _perplexities_of_tokens(model: Any, rows: list[list[int]]) -> list[float]:
    """Reads the rows' common beginning once and each row's rest after it, all as one sequence."""
    columns = list(zip(*(row[:-1] for row in rows), strict=False))
    shared = next((i for i, column in enumerate(columns) if len(set(column)) > 1), len(columns))
    cells = [(-1, i) for i in range(shared)]
    cells += [(number, i) for number, row in enumerate(rows) for i in range(shared, len(row) - 1)]
    owners, positions = torch.tensor(cells).T
    visible = (positions <= positions[:, None]) & ((owners == -1) | (owners == owners[:, None]))
    logits = model(
        torch.tensor([[rows[owner][i] for owner, i in cells]]),
        position_ids=positions[None],
        attention_mask=visible[None, None],
        use_cache=False,
    ).logits[0]
    log_chances = logits.log_softmax(1, dtype=torch.float32)
    return [
        float(log_chances[(owners == -1) | (owners == number), row[1:]].mean().neg().exp())
        for number, row in enumerate(rows)
    ]


@cache
def _sentence_model(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return _load(partial(SentenceTransformer, device="cpu"), name)


@cache
def _language_model(bfloat16: bool) -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer
    from transformers.pytorch_utils import Conv1D

    # The activation is GPT-2's own, in one kernel.
    options = {"attn_implementation": "sdpa", "activation_function": "gelu_pytorch_tanh"}
    model = _load(partial(AutoModelForCausalLM.from_pretrained, **options), LANGUAGE_MODEL)
    if bfloat16:
        # GPT-2's logits lie near -100, where bfloat16 steps by 0.5. Centring them changes no probability.
        head = model.lm_head.weight.detach()
        model.lm_head.weight = torch.nn.Parameter(head - head.mean(0))
        for module in model.modules():
            if isinstance(module, Conv1D | torch.nn.Linear):
                module.bfloat16()  # Or autocast would convert the weights on every call.
    return _load(AutoTokenizer.from_pretrained, LANGUAGE_MODEL), model


def _load(loader: Callable[..., Any], name: str) -> Any:
    """From the cache if it is there, so that nothing waits for a network that is down."""
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    with suppress(OSError):
        return loader(name, local_files_only=True)
    try:
        return loader(name)
    except OSError as error:
        raise ModelError(f"{name} is not cached and cannot be fetched from the Hugging Face hub.") from error
