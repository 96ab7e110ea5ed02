"""SemEval's format for gold substitutes and Melamud's for candidates, which LS07 and CoInCo share."""

from wordswap.evaluation.sources import fetch


def read_lines(name: str) -> list[str]:
    """The lines that are not blank. These files are Latin-1."""
    return [line for line in fetch(name).read_text(encoding="latin-1").split("\n") if line.strip()]


def read_gold(name: str) -> dict[str, dict[str, int]]:
    """Votes by item id, from lines such as `bright.a 1 :: intelligent 3;clever 3;`."""
    gold = {}
    for line in read_lines(name):
        head, _, entries = line.partition(" :: ")
        pairs = (entry.rpartition(" ") for entry in entries.strip().split(";") if entry)
        gold[head.rpartition(" ")[2]] = {word: int(votes) for word, _, votes in pairs}
    return gold


def read_candidates(name: str) -> dict[str, tuple[str, ...]]:
    """Sorted candidates by lemma and tag, from lines such as `bright.a::clever;shining`."""
    pairs = (line.strip().partition("::") for line in read_lines(name))
    return {key: tuple(sorted(set(words.split(";")) - {""})) for key, _, words in pairs}
