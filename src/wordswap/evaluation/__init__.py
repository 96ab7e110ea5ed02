"""Score any lexical substitution system on LS07, CoInCo, Swords and TSAR."""

from wordswap.evaluation.benchmarks import Benchmark, Item, load_benchmark
from wordswap.evaluation.predictions import Predictions
from wordswap.evaluation.result import Result, evaluate
from wordswap.evaluation.scoring import score

__all__ = ["Benchmark", "Item", "Predictions", "Result", "evaluate", "load_benchmark", "score"]
