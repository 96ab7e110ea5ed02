"""The int8 engine against PyTorch, and what one suggestion costs. Needs the `torch` extra."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from processes import run_command
from reporting import Table, machine, print_table
from workloads import SENTENCE_TARGET

from wordswap import Substituter
from wordswap.encoder.checkpoint import ROBERTA_BASE
from wordswap.encoder.interface import Encoder, Head, Tokens
from wordswap.encoder.loading import available_cores, load_encoder
from wordswap.encoder.tokenizer import Tokenizer
from wordswap.evaluation.benchmarks import Item, load_benchmark
from wordswap.parallel import batched, map_batches

_TORCH_BATCH, _ENGINE_BATCH = 16, 32


def median_seconds(calls: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The calls take turns, so that a drift in the machine's speed touches them alike."""
    seconds = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            started = time.perf_counter()
            call()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(own) for name, own in seconds.items()}


def commands(rounds: int) -> Table:
    table = []
    suggest = ("suggest", "She has [selected] two.", "--method")
    for arguments in (("--help",), *((*suggest, method) for method in ("best", "fast", "concat"))):
        _, *costs = (run_command(*arguments) for _ in range(1 + rounds))  # The first warms the caches.
        row = {"Command": f"{arguments[0]} {' '.join(arguments[2:])}".strip()}
        row["Seconds"] = statistics.median(cost.seconds for cost in costs)
        if arguments[0] == "suggest":  # The help's peak lies below this process's own, which would hide it.
            row["Peak MB"] = max(cost.peak_mb for cost in costs)
        table.append(row)
    return table


def one_word(rounds: int) -> Table:
    text, *span = SENTENCE_TARGET
    calls = {
        method: partial(Substituter.load(method).suggest, text, tuple(span))
        for method in ("concat", "fast", "best")
    }
    median_seconds(calls, 3)
    seconds = median_seconds(calls, rounds)
    return [
        {"Method": method, "Milliseconds": 1000 * own, "Time ÷ concat's": own / seconds["concat"]}
        for method, own in seconds.items()
    ]


def concat_input(tokenizer: Tokenizer, item: Item) -> Tokens:
    tokenized = tokenizer.tokenize(item.text)
    ids, (start, end) = tokenized.ids, tokenized.covering(item.start, item.end)
    before = tokenizer.opening + ids + tokenizer.separator + ids[:start]
    return Tokens([*before, tokenizer.mask_id, *ids[end:], *tokenizer.closing], wanted=[len(before)])


def engine_logits(encoder: Encoder, head: Head, inputs: Sequence[Tokens]) -> np.ndarray:
    def logits(batch: list[Tokens]) -> np.ndarray:
        return head(np.concatenate([encoded.head_states for encoded in encoder.encode(batch)]))

    return np.array(list(map_batches(logits, batched(inputs, _ENGINE_BATCH), encoder.threads)))


def torch_logits(network, inputs: Sequence[Tokens]) -> np.ndarray:
    """Like the engine, it applies the head at the mask only."""
    import torch

    logits, padding = [], network.config.pad_token_id
    with torch.inference_mode():
        for batch in batched(inputs, _TORCH_BATCH):
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(one.ids) for one in batch], True, padding)
            states = network.roberta(ids, attention_mask=ids != padding).last_hidden_state
            logits.append(network.lm_head(states[range(len(batch)), [one.wanted[0] for one in batch]]))
    return torch.cat(logits).numpy()


def encoders(limit: int | None, rounds: int) -> Table:
    import torch
    from transformers import AutoModelForMaskedLM

    torch.set_num_threads(available_cores())
    encoder = load_encoder(ROBERTA_BASE, "int8")
    items = load_benchmark("ls07", "trial").sample(limit).items
    # In order of length, so that PyTorch's batches hold little padding.
    inputs = sorted((concat_input(encoder.tokenizer, item) for item in items), key=lambda one: len(one.ids))
    engines = {
        "PyTorch float32": partial(torch_logits, AutoModelForMaskedLM.from_pretrained(ROBERTA_BASE)),
        "wordswap int8": partial(engine_logits, encoder, encoder.head(np.arange(encoder.tokenizer.size))),
    }
    tops = {name: np.argsort(run(inputs))[:, -10:] for name, run in engines.items()}  # This also warms them.
    seconds = median_seconds({name: partial(run, inputs) for name, run in engines.items()}, rounds)
    tokens, reference = sum(len(one.ids) for one in inputs), next(iter(engines))
    return [
        {
            "Engine": name,
            "Tokens/s": tokens / seconds[name],
            "Speed ÷ PyTorch's": seconds[reference] / seconds[name],
            "Top-ten agreement": float((top[:, :, None] == tops[reference][:, None]).any(2).mean()),
        }
        for name, top in tops.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=("commands", "word", "encoders"))
    parser.add_argument("--quick", action="store_true", help="a trial run, too short to quote")
    arguments = parser.parse_args()
    quick = arguments.quick
    # The commands go first, while this process is small.
    sections = {
        "commands": ("Whole commands, from a warm cache", partial(commands, 1 if quick else 5)),
        "word": ("One word in a 25-word sentence, warm", partial(one_word, 5 if quick else 60)),
        "encoders": ("ConCat inputs from LS07 trial", partial(encoders, *((12, 1) if quick else (None, 2)))),
    }
    print(machine())
    for name, (title, measure) in sections.items():
        if not arguments.only or name in arguments.only:
            print_table(title, measure())


if __name__ == "__main__":
    main()
