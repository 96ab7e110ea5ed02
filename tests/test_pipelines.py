"""A Substituter in threads, in other processes, and in the recipes of docs/pipelines.md."""

import multiprocessing
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

TEXTS = [f"Crew {i} quickly repaired the damaged boat." for i in range(8)]
START_METHODS = [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]
RECIPES = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def expected(best):
    """Made first, so that a fork inherits a model that has already run."""
    rewrites = [best.rewrite(text, rate=0.3) for text in TEXTS]
    assert any(rewrite.edits for rewrite in rewrites)
    return rewrites


def run_recipe(heading, checks, folder, **environment):
    """Run the page's first example and the one under `heading`, then `checks`, in a new process."""
    sections = RECIPES, RECIPES.split(f"## {heading}\n")[1]
    blocks = [re.search("```python\n(.*?)```", section, re.DOTALL)[1] for section in sections]
    script = folder / "recipe.py"
    script.write_text("\n".join([*blocks, checks]), encoding="utf-8")
    environment |= {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_DATASETS_CACHE": str(folder)}
    done = subprocess.run(
        [sys.executable, script], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


def test_a_pickle_holds_the_settings_only(best, expected):
    pickled = pickle.dumps(best)
    assert len(pickled) < 500
    assert pickle.loads(pickled).settings == best.settings


def test_threads_share_one_substituter(best, expected):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(best.rewrite, rate=0.3), TEXTS)) == expected


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("start_method", START_METHODS)
def test_a_worker_process_gives_the_same_rows(best, expected, start_method):
    with multiprocessing.get_context(start_method).Pool(1) as pool:
        assert pool.map_async(partial(best.rewrite, rate=0.3), TEXTS).get(timeout=120) == expected


def test_the_pandas_recipe(best, tmp_path):
    pytest.importorskip("pandas")
    checks = """
assert list(frame["rewritten"].isna()) == list(frame["text"].isna())
print(frame["rewritten"][2] == swap.rewrite(frame["text"][2], rate=0.3).text != frame["text"][2])
"""
    assert run_recipe("pandas", checks, tmp_path) == "True"


@pytest.mark.skipif(sys.platform != "linux", reason="The recipe has no __main__ guard.")
def test_the_datasets_recipe_and_its_cache(best, tmp_path):
    pytest.importorskip("datasets")
    checks = """
from pathlib import Path
assert list(rewritten["text"]) == [swap.rewrite(text, rate=0.3, seed=1).text for text in texts] != texts
if not Path("saved").exists():
    dataset.save_to_disk("saved")
saved = datasets.load_from_disk("saved")
files = [saved.map(augment, batched=True, fn_kwargs={"seed": s}).cache_files[0]["filename"] for s in (1, 2)]
assert files[0] != files[1]
print([(name, Path(name).stat().st_mtime_ns) for name in files])
"""
    runs = [run_recipe("Hugging Face datasets", checks, tmp_path, PYTHONHASHSEED=seed) for seed in "12"]
    assert runs[0] == runs[1]


@pytest.mark.skipif(sys.platform != "linux", reason="The recipe has no __main__ guard.")
def test_the_data_loader_recipe(best, tmp_path):
    pytest.importorskip("torch")
    checks = """
seen = [[text for batch, _ in loader_for(epoch) for text in batch] for epoch in (0, 1)]
for epoch in 0, 1:
    assert sorted(seen[epoch]) == sorted(swap.rewrite(text, rate=0.3, seed=epoch).text for text in texts)
print(sorted(seen[0]) != sorted(seen[1]))
"""
    assert run_recipe("PyTorch DataLoader", checks, tmp_path) == "True"
