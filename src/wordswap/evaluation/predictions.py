"""A system's answers, and Swords' result format, in which they are stored for every benchmark."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from os import PathLike
from pathlib import Path
from reprlib import repr as abridged
from typing import Any

from wordswap.errors import InputError

FORMAT_VERSION = 1
_SHAPE = '{"substitutes_lemmatized": true, "substitutes": {"ID": [["word", 0.9], ...]}}'


@dataclass(frozen=True)
class Predictions:
    """Each item's substitutes by its id, best first."""

    words: Mapping[str, Sequence[str]] = field(repr=False)
    lemmatised: bool = False
    name: str = "predictions"
    benchmark: str | None = None
    """Which benchmark the ids are from, if known. Three of the four number their items alike."""

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "Predictions":
        """Read a JSON file, gzipped if its name ends in .gz. Equal scores keep their order."""
        path = Path(path)
        try:
            return cls._from_json(_read_json(path), path.name)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    @classmethod
    def _from_json(cls, content: Any, name: str) -> "Predictions":
        if not (isinstance(content, dict) and isinstance(content.get("substitutes"), dict)):
            raise InputError(f"Predictions must have the form {_SHAPE}.")
        if (version := content.get("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise InputError(f"Format version {abridged(version)} needs a newer wordswap.")
        if not isinstance(lemmatised := content.get("substitutes_lemmatized"), bool):
            raise InputError('"substitutes_lemmatized" must be given, as true or false.')
        words = {key.strip(): ranked_words(key, answer) for key, answer in content["substitutes"].items()}
        return cls(words, lemmatised, name, content.get("benchmark"))

    def write(self, path: str | PathLike[str]) -> None:
        """Write what `read` and Swords' own scorer read. A word's score is minus its rank."""
        content = {
            "format_version": FORMAT_VERSION,
            "benchmark": self.benchmark,
            "system": self.name,
            "substitutes_lemmatized": self.lemmatised,
            "substitutes": {
                item_id: [[word, -rank] for rank, word in enumerate(words)]
                for item_id, words in self.words.items()
            },
        }
        path, data = Path(path), json.dumps(content, separators=(",", ":")).encode()
        path.write_bytes(gzip.compress(data) if _is_gzipped(path) else data)


def ranked_words(item_id: str, answer: Any) -> list[str]:
    """From words in order, or from (word, score) pairs in any order."""
    if isinstance(answer, str | Mapping | set) or not isinstance(answer, Iterable):
        raise InputError(f"The substitutes of {item_id!r} must be a list, not {abridged(answer)}.")
    entries = list(answer)
    if all(isinstance(entry, str) for entry in entries):
        return entries
    for entry in entries:
        if not _is_scored_word(entry):
            raise InputError(f"A substitute of {item_id!r} must be [word, number], not {abridged(entry)}.")
    return [word for word, _ in sorted(entries, key=lambda entry: -entry[1])]


def _is_scored_word(entry: Any) -> bool:
    if not (isinstance(entry, (list, tuple)) and len(entry) == 2):
        return False
    word, score = entry
    # The plain types come first because the abstract one is slow. Only NaN differs from itself.
    return isinstance(word, str) and isinstance(score, (float, int, Real)) and score == score


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _read_json(path: Path) -> Any:
    try:
        data = path.read_bytes()
        return json.loads(gzip.decompress(data) if _is_gzipped(path) else data, object_pairs_hook=_unique)
    except InputError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{getattr(error, 'strerror', None) or error}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"Not valid JSON ({error}). Predictions have the form {_SHAPE}.") from error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Plain JSON reading would keep the last of two answers for one item, unnoticed."""
    if len(members := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"The key {key!r} occurs more than once.")
    return members
