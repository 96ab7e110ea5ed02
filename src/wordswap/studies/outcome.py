"""What a study found, and its JSON file."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from wordswap.errors import InputError
from wordswap.studies.store import digest

FORMAT_VERSION = 1

Row = dict[str, Any]
"""One row of a table. Its `source` is a method, or what methods are compared with, such as "gold"."""


class Estimate(TypedDict):
    """A figure and its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Outcome:
    """One study of one method on one dataset. Outcomes with the same `setup` share their sample."""

    study: str
    dataset: str
    setup: dict[str, Any]
    method: dict[str, Any]
    tables: dict[str, list[Row]]
    per_item: dict[str, list[float | None]] = field(default_factory=dict)
    """A measure for each item of the sample, or None, so that two methods can be compared in pairs."""
    command: str = ""

    @property
    def sample_name(self) -> str:
        """A file name that outcomes on the same sample share."""
        return re.sub(r"[^\w-]", "_", f"{self.study}-{self.dataset}-{digest([self.dataset, self.setup])[:6]}")

    def save(self, folder: Path) -> Path:
        """Write it as JSON, in place of an earlier run of the same method on the same sample."""
        settings = {name: value for name, value in self.method.items() if name != "package"}
        path = folder / f"{self.sample_name}-{self.method['method']}-{digest(settings)[:4]}.json"
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".unfinished")
        content = json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, allow_nan=False)
        unfinished.write_text(content, encoding="utf-8")
        return unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Outcome":
        try:
            fields = json.loads(path.read_bytes())
            if fields.pop("format_version") == FORMAT_VERSION:
                return cls(**fields)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is not the result of a study. Move it out of the folder.") from error
        raise InputError(f"{path} is in a format that this version cannot read. Run its study again.")


def estimate_mean(values: ArrayLike) -> Estimate | None:
    """The mean with Student's interval, leaving out None and NaN. It takes two values."""
    from scipy.special import stdtrit

    numbers = np.array(values, np.float64)
    numbers = numbers[~np.isnan(numbers)]
    if (count := len(numbers)) < 2:
        return None
    mean, margin = float(numbers.mean()), float(stdtrit(count - 1, 0.975) * numbers.std(ddof=1) / count**0.5)
    return Estimate(value=mean, low=mean - margin, high=mean + margin)


def listed(values: ArrayLike) -> list[float | None]:
    """Numbers for `per_item`, with None for NaN."""
    return [None if np.isnan(value) else round(value, 4) for value in np.asarray(values, float).tolist()]
