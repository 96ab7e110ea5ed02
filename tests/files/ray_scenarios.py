"""Run by test_ray.py, inside its network namespace."""

import atexit
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import psutil
import pyarrow as pa
import pyarrow.parquet as pq

SCENARIO, METHOD = sys.argv[1:]
COMMAND = [sys.executable, "-c", "from wordswap.cli import main; main()", "rewrite", "--method", METHOD]
OPTIONS = ["--rate", "0.25", "-n", "2", "--keep-original", "--seed", "7"]
NODE = {"num_cpus": 1, "object_store_memory": 100_000_000}


def rows(count):
    return [{"id": i, "text": f"Crew {i} repaired it." if i % 10 else None} for i in range(count)]


def write_folder(count):
    Path("in").mkdir()
    Path("in/a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows(count)))
    Path("in/b.csv").write_text(
        "id;text\r\n" + "".join(f"{r['id']};{r['text'] or ''}\r\n" for r in rows(count))
    )
    pq.write_table(pa.Table.from_pylist(rows(count)), "in/c.parquet")
    subprocess.run([*COMMAND, "in", "-o", "expected", *OPTIONS], check=True)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def texts_done():
    checkpoint = Path("out.wordswap-partial/checkpoint.jsonl")
    return checkpoint.read_bytes().count(b"\n") - 1 if checkpoint.exists() else 0


def start_two_nodes():
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # Or Ray looks for an outside address.
    import ray
    from ray.cluster_utils import Cluster

    quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
    with patch("ray._private.node.Node.start_api_server"):  # It would ask cloud metadata addresses.
        cluster = Cluster(True, head_node_args={**NODE, "include_dashboard": False, "_system_config": quick})
    ray.init(cluster.address)
    atexit.register(ray.shutdown)  # Before the cluster ends: a driver that outlives its node exits with 1.
    return ray, cluster, cluster.add_node(**NODE)


def command_loses_a_node():
    write_folder(200)
    ray, cluster, worker = start_two_nodes()
    with subprocess.Popen([*COMMAND, "in", "-o", "out", *OPTIONS, "--ray", cluster.address]) as process:
        while process.poll() is None and texts_done() < 100:
            time.sleep(0.01)
        assert texts_done() < 500 and not Path("out").exists(), "The run ended before a node could be killed."
        assert not ray.available_resources().get("CPU"), "Each node should hold an actor."
        cluster.remove_node(worker, allow_graceful=False)
    assert process.returncode == 0
    assert contents("out") == contents("expected")


def dataset_loses_a_node():
    table = pa.Table.from_pylist([{**row, "text": None} if row["id"] % 4 != 1 else row for row in rows(1280)])
    pq.write_table(table, "in.parquet")
    subprocess.run([*COMMAND, "in.parquet", "-o", "expected.parquet", *OPTIONS], check=True)
    ray, cluster, worker = start_two_nodes()
    from wordswap.files.ray_data import rewrite_dataset

    dataset = ray.data.from_arrow([table.slice(start, 128) for start in range(0, len(table), 128)])
    options = {"rate": 0.25, "n": 2, "keep_original": True, "seed": 7, "method": METHOD, "actors": 2}
    found = []
    for bundle in rewrite_dataset(dataset, **options).iter_internal_ref_bundles():
        is_first = not found
        found += [row for block in ray.get(list(bundle.block_refs)) for row in block.to_pylist()]
        if is_first:
            assert not ray.available_resources().get("CPU"), "Each node should hold an actor."
            cluster.remove_node(worker, allow_graceful=False)
            cluster.add_node(**NODE)  # Ray Data waits to restart a lost actor.
    found.sort(key=lambda row: (row["id"], row["variant"]))
    assert found == pq.read_table("expected.parquet").to_pylist()


def local():
    write_folder(15)
    absent = subprocess.run([*COMMAND, "in", "-o", "out", "--ray", "127.0.0.1:6379"], capture_output=True)
    assert absent.stderr.startswith(b"Error: Cannot reach a Ray cluster")

    commands, addresses = set(), set()
    with subprocess.Popen(
        [*COMMAND, "in", "-o", "out", *OPTIONS, "--ray", "local", "--threads", "1"]
    ) as process:
        while process.poll() is None:
            commands |= {" ".join(p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])}
            addresses |= {c.laddr.ip for c in psutil.net_connections("tcp") if c.status == psutil.CONN_LISTEN}
            time.sleep(0.3)
    assert process.returncode == 0
    assert contents("out") == contents("expected")
    assert any("gcs_server" in command for command in commands)
    assert not any("dashboard.py" in command for command in commands)
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}, addresses


if __name__ == "__main__":
    assert [name for name, link in psutil.net_if_stats().items() if link.isup] == ["lo"]
    globals()[SCENARIO]()
