"""Ray runs in a network namespace with only loopback, so that it can reach nothing outside this machine."""

import importlib.util
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

# With process ids of their own too, all of Ray's processes end when the scenario does.
ISOLATED = [
    *("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"),
    *("sh", "-c", 'ip link set lo up && "$@"', "sh"),
]


@pytest.mark.parametrize("scenario", ["command_loses_a_node", "dataset_loses_a_node", "local"])
def test_ray(scenario, swap, tmp_path):
    if not (importlib.util.find_spec("ray") and importlib.util.find_spec("psutil")):
        pytest.skip("needs Ray and psutil")
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("cannot make a network namespace")
    script = Path(__file__).with_name("ray_scenarios.py")
    with tempfile.TemporaryDirectory() as short_path:  # Ray's socket paths have a length limit.
        done = subprocess.run(
            [*ISOLATED, sys.executable, script, scenario, swap.settings.method],
            cwd=tmp_path,
            env={
                **os.environ,
                "RAY_TMPDIR": short_path,
                "RAY_AUTH_TOKEN": secrets.token_hex(),  # Or Ray saves one in the home folder.
                "RAY_USAGE_STATS_ENABLED": "0",
                "HF_HUB_OFFLINE": "1",
            },
            capture_output=True,
            text=True,
            timeout=400,
        )
    assert done.returncode == 0, done.stderr
