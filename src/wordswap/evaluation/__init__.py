"""Score any lexical substitution system on LS07, CoInCo, Swords and TSAR."""

from wordswap.evaluation.benchmarks import Benchmark, Item, load_benchmark
from wordswap.evaluation.scoring import score

__all__ = ["Benchmark", "Item", "load_benchmark", "score"]
