"""Where rewriting's time goes, on one core."""

import json
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

_PRODUCTS = {"Attention", "FusedMatMul", "Gemm", "MatMul", "MatMulInteger", "MatMulIntegerToFloat"}
WARM_UP_ROWS = 24


def _warm_rewriter(method: str, texts: list[str], rate: float) -> Callable[[], object]:
    from wordswap import Substituter

    swap = Substituter.load(method, threads=1)
    list(swap.rewrite_many(texts[:WARM_UP_ROWS], rate=rate, min_score=0))
    return lambda: list(swap.rewrite_many(texts[WARM_UP_ROWS:], rate=rate, min_score=0))


def _tally(method: str, texts: list[str], rate: float) -> Counter:
    """Seconds in all and in the encoder, and how many tokens and targets there were."""
    from wordswap.encoder.onnx_encoder import OnnxEncoder
    from wordswap.methods.onepass.method import OnePass

    tally, encode, propose = Counter(), OnnxEncoder.encode, OnePass.propose

    def timed_encode(encoder, sequences):
        started = time.perf_counter()
        results = encode(encoder, sequences)
        tally.update(encoding=time.perf_counter() - started, tokens=sum(len(one.ids) for one in sequences))
        return results

    def counted_propose(method, passages, *arguments):
        tally.update(targets=sum(len(passage.spans) for passage in passages))
        return propose(method, passages, *arguments)

    with patch.object(OnnxEncoder, "encode", timed_encode), patch.object(OnePass, "propose", counted_propose):
        rewrite = _warm_rewriter(method, texts, rate)
        tally.clear()
        started = time.perf_counter()
        rewrite()
        tally["seconds"] = time.perf_counter() - started
    return tally


def _product_seconds(method: str, texts: list[str], rate: float) -> float:
    """By ONNX Runtime's profiler, which slows the rest down and so needs a run of its own."""
    import onnxruntime

    sessions, open_session = [], onnxruntime.InferenceSession

    def open_profiled(graph, options, **keywords):
        options.enable_profiling, options.profile_file_prefix = True, str(Path(folder, str(len(sessions))))
        sessions.append((time.perf_counter(), open_session(graph, options, **keywords)))
        return sessions[-1][1]

    with tempfile.TemporaryDirectory() as folder, patch("onnxruntime.InferenceSession", open_profiled):
        rewrite = _warm_rewriter(method, texts, rate)
        warm = time.perf_counter()
        time.sleep(0.1)  # A gap wider than any doubt about when a session's clock started.
        rewrite()
        return sum(
            event["dur"] / 1e6
            for opened, session in sessions
            for event in json.loads(Path(session.end_profiling()).read_bytes())
            if event["args"].get("op_name") in _PRODUCTS and opened + event["ts"] / 1e6 > warm
        )


def breakdown(method: str, texts: list[str], rate: float) -> dict[str, object]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:  # Neither run finds the other's caches.
        tally = fresh.submit(_tally, method, texts, rate).result()
        products = fresh.submit(_product_seconds, method, texts, rate).result()
    outside = tally["seconds"] - tally["encoding"]
    token_seconds = tally["encoding"] / tally["tokens"]
    return {
        "Method": method,
        "Encoder tokens/s": 1 / token_seconds,
        "Tokens a target": tally["tokens"] / tally["targets"],
        "Outside matrix products, %": 100 * (1 - products / tally["seconds"]),
        "Outside the encoder, %": 100 * outside / tally["seconds"],
        "That time a target, in encoder tokens": outside / tally["targets"] / token_seconds,
    }
