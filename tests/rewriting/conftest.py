import pytest

from wordswap.methods.interface import Candidate, Proposal
from wordswap.rewriting.options import RewriteOptions
from wordswap.rewriting.rewriter import Rewriter


class Scripted:
    """A method with set answers, to test the rules apart from a model. It records what it is asked."""

    def __init__(self, answers=None, has_tagger=True, default_min_score=0.5):
        self.answers = answers
        self.has_tagger = has_tagger
        self.default_min_score = default_min_score
        self.batch_words = 300
        self.passages = []

    @property
    def asked(self):
        return [text[start:end] for text, spans in self.passages for start, end in spans]

    def propose(self, passages, preferences):
        self.passages += passages
        return [[self._answer(text[start:end]) for start, end in spans] for text, spans in passages]

    def _answer(self, word):
        if self.answers is None:
            return Proposal([Candidate(f"{first}{word}x", word, 0.9) for first in "oz"])
        answer = self.answers.get(word, {})
        if isinstance(answer, Proposal):
            return answer
        return Proposal([Candidate(text, text, score) for text, score in answer.items()])

    def rewriter(self, threads=1, **options):
        return Rewriter(self, RewriteOptions(**options), threads)

    def variants(self, text, n, keep_spans=(), **options):
        return next(self.rewriter(**options).variants([(text, keep_spans)], n))

    def rewrite(self, text, **options):
        return self.variants(text, 1, **options)[0]


@pytest.fixture(scope="session")
def scripted():
    return Scripted


@pytest.fixture(scope="session", params=["best", "fast", "concat"])
def swap(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session", params=["best", "fast"])
def gated(request):
    return request.getfixturevalue(request.param)
