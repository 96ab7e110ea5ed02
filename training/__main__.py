"""Rebuild the shipped tables and networks: `python -m training`, or with the names of some steps."""

import sys

import numpy as np
from safetensors.numpy import save_file

from training import gate, lexicon, links, networks, rankers, senses, tagger, traits, vocabulary, word_vectors
from wordswap.lexicon.tables import PATH, Tables
from wordswap.methods.onepass.network import DATA
from wordswap.methods.onepass.tables import VECTOR_LENGTH, read_tables


def _words() -> Tables:
    networks.export_dot_products()
    vectors = word_vectors.word_vectors()
    return (
        {"entries": vocabulary.entries(), "vectors": vectors}
        | vocabulary.token_tables()
        | traits.trait_tables(vectors)
        | links.link_tables(vectors[:, 0] / VECTOR_LENGTH)
    )


# Each step writes the file of its name, and reads only what earlier steps wrote.
STEPS = {
    "words": _words,
    "layers": tagger.train,
    "senses": lambda: senses.train(read_tables("words", "layers")),
    "votes": lambda: rankers.train(read_tables("words", "layers", "senses")),
    "verdicts": lambda: gate.train(read_tables("words", "layers", "senses", "votes")),
}


def main(names: list[str]) -> None:
    every = ["lexicon", *STEPS]
    if unknown := set(names) - set(every):
        raise SystemExit(f"Unknown steps {sorted(unknown)}; choose from {', '.join(every)}.")
    for name in filter((names or every).__contains__, every):
        print(f"Building {name} ...", file=sys.stderr)
        if name == "lexicon":
            save_file(lexicon.compile_lexicon(), PATH)
        else:
            tables = {key: np.ascontiguousarray(array) for key, array in STEPS[name]().items()}
            save_file(tables, DATA / f"{name}.safetensors")


if __name__ == "__main__":
    main(sys.argv[1:])
