"""wordswap and its peers behind the same two calls. Reads tasks as JSON lines; answers with time and result.

`processes.Worker` runs this file, in the peers' environment for a peer, so every import is a late one.
"""

import json
import sys
import time
import warnings
from contextlib import redirect_stdout

MODEL = "FacebookAI/roberta-base"
TOP = 10


class Wordswap:
    def __init__(self, method: str, threads: int) -> None:
        from wordswap import Substituter

        self.swap = Substituter.load(method, MODEL, threads=threads)

    def suggest(self, targets: list) -> list[list[str]]:
        found = self.swap.suggest_many(((text, (start, end)) for text, start, end in targets), TOP)
        return [[substitute.text for substitute in substitutes] for substitutes in found]

    def rewrite(self, texts: list[str], rate: float, min_score: float | None) -> list[str]:
        return [rewrite.text for rewrite in self.swap.rewrite_many(texts, rate=rate, min_score=min_score)]


class Nlpaug:
    def __init__(self) -> None:
        from nlpaug.augmenter.word import ContextualWordEmbsAug
        from nlpaug.util import Randomness

        Randomness.seed(0)
        self.augmenter = ContextualWordEmbsAug(MODEL, model_type="roberta", aug_max=None, batch_size=32)

    def rewrite(self, texts: list[str], rate: float, _min_score: float | None) -> list[str]:
        self.augmenter.aug_p = rate
        return self.augmenter.augment(texts)


class FillMask:
    def __init__(self) -> None:
        from transformers import pipeline

        self.pipeline = pipeline("fill-mask", MODEL, top_k=TOP)

    def suggest(self, targets: list) -> list[list[str]]:
        # In order of length, so that its batches hold little padding.
        masked = sorted((f"{text[:start]}<mask>{text[end:]}" for text, start, end in targets), key=len)
        found = self.pipeline(masked, batch_size=16) if len(masked) > 1 else [self.pipeline(masked[0])]
        return [[guess["token_str"] for guess in guesses] for guesses in found]


class ConcatLs:
    def __init__(self) -> None:
        import nltk

        nltk.download = lambda *_, **__: True  # Or every import waits for the network.
        from concat import ConCat

        self.concat = ConCat(MODEL)

    def suggest(self, targets: list) -> list[list[str]]:
        found = (self.concat.lexsub(text, text[start:end], K=TOP) for text, start, end in targets)
        return [[word for pairs in by_target.values() for word, _ in pairs] for by_target in found]


PEERS = {"nlpaug": Nlpaug, "fill-mask": FillMask, "concat-ls": ConcatLs}


def load(name: str, threads: int) -> object:
    if name not in PEERS:
        return Wordswap(name, threads)
    import torch
    import transformers

    torch.set_num_threads(threads)
    transformers.logging.set_verbosity_error()
    warnings.simplefilter("ignore")
    return PEERS[name]()


def main() -> None:
    answers = sys.stdout
    with redirect_stdout(sys.stderr):
        system = load(sys.argv[1], int(sys.argv[2]))
        for line in sys.stdin:
            task, arguments = json.loads(line)
            started = time.perf_counter()
            result = getattr(system, task)(*arguments)
            print(json.dumps([time.perf_counter() - started, result]), file=answers, flush=True)


if __name__ == "__main__":
    main()
