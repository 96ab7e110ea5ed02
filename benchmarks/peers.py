"""Make the peers' own environment."""

import os
import subprocess
import sys
from pathlib import Path

from systems import MODEL

_REQUIREMENTS = Path(__file__).with_name("peers-requirements.txt")
_NLTK_DATA = ["averaged_perceptron_tagger", "omw-1.4", "punkt", "stopwords", "wordnet", "words"]


def peers_python(folder: Path) -> Path:
    """The environment's Python. It is made on first use, and again when the requirements change."""
    python, installed = folder / "bin" / "python", folder / _REQUIREMENTS.name
    requirements = _REQUIREMENTS.read_text("utf-8")
    if installed.exists() and installed.read_text("utf-8") == requirements:
        return python
    print(f"Installing the peers in {folder} ...", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    # PyTorch goes first, or another package would bring in whichever release is newest.
    torch = next(line for line in requirements.splitlines() if line.startswith("torch"))
    steps = [
        ["-m", "pip", "install", "--quiet", torch],
        ["-m", "pip", "install", "--quiet", "-r", _REQUIREMENTS],
        ["-c", f"import transformers; transformers.pipeline('fill-mask', {MODEL!r})"],
    ]
    if not os.environ.get("NLTK_DATA"):
        steps.append(["-m", "nltk.downloader", "--exit-on-error", "-d", folder / "nltk_data", *_NLTK_DATA])
    for step in steps:
        subprocess.run([python, *step], check=True, stdout=sys.stderr)
    installed.write_text(requirements, "utf-8")
    return python
