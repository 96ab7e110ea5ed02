"""Learn to tell a word's sense from its hidden state, on SemCor and on WordNet's example sentences."""

import re
from collections.abc import Iterator

import numpy as np
import torch
from torch.nn.functional import cross_entropy, normalize

from training import corpus, lexicon_wordnet, networks, thesaurus, vocabulary
from training.states import word_layers
from wordswap.encoder.cache import cache_folder
from wordswap.lexicon import CLASSES, POS, load_lexicon
from wordswap.lexicon.forms import TAGS
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.pool import unit
from wordswap.methods.onepass.senses import LAYERS
from wordswap.methods.onepass.tables import VECTOR_LENGTH, expand
from wordswap.parallel import batched

_WIDTH, _STEPS, _BATCH, _SHARPNESS = 64, 4000, 256, 20

Sense = tuple[int, int]  # An entry and a synset.


def tagged_sentences() -> Iterator[tuple[corpus.Sentence, list[Sense]]]:
    """Sentences whose spans are just their sense-tagged words."""
    lexicon = load_lexicon()
    for sentence in corpus.semcor():
        found = {}
        for span, tag in zip(sentence.spans, sentence.tags, strict=True):
            if tag:
                lemma, pos, number = tag.split()
                entry = lexicon.entry(lemma.replace("_", " "), pos)
                if entry is not None and int(number) <= len(lexicon.senses[entry]):
                    found[span] = entry, int(lexicon.senses[entry][int(number) - 1])
        if found:
            yield sentence._replace(spans=list(found)), list(found.values())
    for number, synset in enumerate(lexicon_wordnet.synsets()):
        for example in synset.examples():
            for entry in lexicon.members[number].tolist():
                forms = {lexicon.inflect(lexicon.lemma(entry), tag) for tag in TAGS[POS[lexicon.pos[entry]]]}
                pattern = "|".join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form))))
                if any(form in example.lower() for form in forms) and (
                    match := re.search(rf"\b(?:{pattern})\b", example, re.I)
                ):
                    yield corpus.Sentence(synset.name(), example, [match.span()], []), [(entry, number)]
                    break


def _examples() -> tuple[np.ndarray, np.ndarray]:
    """Each tagged word's hidden states, and its entry and synset. They take minutes, so they are kept."""
    file = cache_folder() / "training" / "senses.npz"
    if not file.exists():
        sentences, senses = zip(*tagged_sentences(), strict=True)
        states = np.concatenate(
            [word_layers(batch, LAYERS).astype(np.float16) for batch in batched(sentences, 4000)]
        )
        np.savez(file, states=states, senses=[sense for own in senses for sense in own])
    with np.load(file) as stored:
        return stored["states"], stored["senses"]


def _descriptions(word_vectors: np.ndarray, synsets: np.ndarray) -> np.ndarray:
    """Each synset by its members, its definition, its broader and narrower neighbours, and its class."""
    lexicon, words = load_lexicon(), vocabulary.entries()
    vectors = word_vectors.reshape(len(words), -1).astype(np.float32)
    members = unit(thesaurus.sense_shares()[words].T @ vectors).astype(np.float32)
    definitions = unit(thesaurus.weighted_glosses(words) @ vectors).astype(np.float32)
    links = (
        thesaurus.synset_links("hypernym", "similar", "also_see", "verb_group"),
        thesaurus.synset_links("hyponym"),
    )
    neighbours = [unit(link[synsets] @ (members + definitions)) for link in links]
    classes = np.eye(len(CLASSES), dtype=np.float32)[lexicon.synset_class[synsets]] / 2
    return 8 * np.hstack([members[synsets], definitions[synsets], *neighbours, classes])


def train(tables: Tables) -> Tables:
    """Export the map from hidden states, and return a vector for each sense of the vocabulary's words.

    A sense's vector is a linear function of its description, plus a term of its own if it was ever tagged.
    """
    lexicon, words = load_lexicon(), vocabulary.entries()
    synsets = np.unique(thesaurus.sense_shares()[words].indices)
    descriptions = torch.from_numpy(_descriptions(tables["vectors"], synsets))
    states, senses = _examples()
    centre, spread = (tables[name][LAYERS].ravel() for name in ("layers.centre", "layers.spread"))
    # The commonest senses are drawn less often than they occur.
    odds = np.bincount(senses[:, 1])[senses[:, 1]] ** -0.4 * np.isin(senses[:, 1], synsets)

    torch.manual_seed(0)
    from_state, from_description = (
        torch.nn.Linear(len(centre), _WIDTH),
        torch.nn.Linear(descriptions.shape[1], _WIDTH),
    )
    own_terms = torch.nn.Embedding.from_pretrained(
        torch.zeros(len(synsets), _WIDTH), freeze=False, sparse=True
    )
    shared = torch.optim.AdamW([*from_state.parameters(), *from_description.parameters()], weight_decay=0.05)
    optimisers = shared, torch.optim.SparseAdam(own_terms.parameters(), 1e-2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(shared, 2e-3, total_steps=_STEPS, pct_start=0.1)

    def sense_vectors(rows: torch.Tensor) -> torch.Tensor:
        return normalize(from_description(descriptions[rows]) + own_terms(rows))

    for batch in np.random.default_rng(0).choice(len(senses), (_STEPS, _BATCH), p=odds / odds.sum()):
        rows, places = expand(lexicon.senses, senses[batch, 0])
        known = np.isin(lexicon.senses.values[places], synsets, kind="table")
        rivals, columns = np.unique(lexicon.senses.values[places[known]], return_inverse=True)
        is_own = torch.zeros(_BATCH, len(rivals), dtype=torch.bool)
        is_own[rows[known], columns] = True
        inputs = (
            torch.from_numpy(states[batch].reshape(_BATCH, -1))
            .float()
            .sub_(torch.from_numpy(centre))
            .div_(torch.from_numpy(spread))
        )
        meanings = normalize(from_state(torch.nn.functional.dropout(inputs, 0.15)))
        logits = _SHARPNESS * meanings @ sense_vectors(torch.from_numpy(np.searchsorted(synsets, rivals))).T
        answers = torch.from_numpy(np.searchsorted(rivals, senses[batch, 1]))
        # The first term picks among the word's own senses. The second makes other words' senses comparable.
        (
            cross_entropy(logits.masked_fill(~is_own, -99), answers) + cross_entropy(logits, answers) / 2
        ).backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        schedule.step()

    with torch.no_grad():
        weight = from_state.weight.numpy().T / spread[:, None]
        networks.export("senses", [(weight, from_state.bias.numpy() - centre @ weight)])
        vectors = np.rint(VECTOR_LENGTH * sense_vectors(torch.arange(len(synsets))).numpy()).astype(np.int8)
    pos_of = lexicon.pos[lexicon.members.values[lexicon.members.offsets[synsets]]]
    result = {}
    for index, pos in enumerate(POS):
        result[f"{pos}.synsets"] = synsets[pos_of == index].astype(np.int32)
        result[f"{pos}.senses"] = np.pad(vectors[pos_of == index].T, ((0, 0), (0, 1)))
    return result
