import numpy as np
import pytest

from wordswap import Substituter
from wordswap.encoder.checkpoint import ROBERTA_BASE
from wordswap.encoder.loading import available_cores, load_torch_encoder
from wordswap.methods.dropout import Dropout
from wordswap.methods.interface import Target

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

TEXT = "The crew repaired the hull."


@pytest.fixture(scope="module")
def dropout():
    return Substituter.load(method="dropout")


def test_suggests_fitting_words_whatever_the_batch_or_k(dropout):
    alone = dropout.suggest(TEXT, "repaired", k=60)
    assert len(alone) == 50
    assert {"fixed", "restored", "rebuilt"} & {found.text for found in alone[:5]}
    assert "repair" not in {found.lemma for found in alone}
    assert sum(found.score for found in alone) == pytest.approx(1)
    assert sorted(alone, key=lambda found: -found.score) == alone
    _, batched = dropout.suggest_many([("Add thiamine.", "thiamine"), (TEXT, "repaired")], k=5)
    assert batched == alone[:5]


def test_ranks_and_inflects_words_of_any_length(dropout):
    ranked = dropout.rank(TEXT, "repaired", ["photosynthesise", "fix", "patch up"], pos="VERB")
    assert {found.lemma: found.text for found in ranked[:2]} == {"fix": "fixed", "patch up": "patched up"}
    assert len(ranked) == 3


def test_rewrites(dropout):
    rewrite = dropout.rewrite("It is big.", rate=1)
    assert [edit.old for edit in rewrite.edits] == ["big"]


def test_validation_is_the_papers_formula():
    encoder = load_torch_encoder(ROBERTA_BASE, "cpu", available_cores(), "This test")
    method = Dropout(encoder)
    context = method._context(Target(TEXT, 9, 17))
    word, place = encoder.tokenizer.word_ids("fixed"), len(context.left)
    before, after = (
        encoder._network.base_model(
            torch.tensor([context.left + own + context.right]),
            output_hidden_states=True,
            output_attentions=True,
        )
        for own in (context.target, word)
    )
    cosines = torch.cosine_similarity(*(torch.cat(one.hidden_states[-4:], 2)[0] for one in (before, after)))
    weights = torch.stack(before.attentions)[:, 0, :, :, place].mean(dim=(0, 1))
    np.testing.assert_allclose(method._validation_scores(context, [word]), [cosines @ weights], rtol=1e-4)
