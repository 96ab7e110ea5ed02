"""ONNX Runtime sessions that suit the calling thread and survive a fork."""

import ctypes
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

# ONNX Runtime sends usage data unless this is set before its import. Its own switch, below, is for Windows.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime
from numpy.typing import NDArray

from wordswap.parallel import in_worker

onnxruntime.disable_telemetry_events()
# An arena keeps its peak for good, so our sessions share one. With none, aligned blocks fragment the heap.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg({}),
)


def open_session(graph: Path | bytes, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # The graph is fused by hand. The optimiser would only slow the start, and plans by shape would pile up.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.use_env_allocators", "1")
    # Weights are freed once they are repacked, and the arena would keep their room.
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Session:
    """Runs a graph on `threads` cores, or on one when the caller is one of several workers."""

    def __init__(self, graph: Path, threads: int) -> None:
        self._graph = graph
        self._threads = threads
        self._open: dict[int, onnxruntime.InferenceSession] = {}
        self._lock = threading.Lock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget_threads)

    def _forget_threads(self) -> None:
        self._lock = threading.Lock()
        if self._threads > 1 and (session := self._open.pop(self._threads, None)):
            # Its threads stayed in the parent. Freeing it would wait for them for ever.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))

    def run(self, outputs: list[str], inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        threads = 1 if in_worker() else self._threads
        with self._lock:
            if threads not in self._open:
                self._open[threads] = open_session(self._graph, threads)
        results: list[NDArray[Any]] = self._open[threads].run(outputs, inputs)
        return results
