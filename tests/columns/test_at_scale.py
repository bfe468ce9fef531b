"""The programs of docs/at-scale.md run, the Dask one on a cluster of processes on loopback."""

import re
import sys

import pyarrow.parquet as pq
import pytest

from harness import ROOT, toolchain

PAGE = (ROOT / "docs/at-scale.md").read_text(encoding="utf-8")
PROGRAMS = dict(re.findall(r"^```python\n# (\S+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))
SPOILED = [500 * day + row for day in range(4) for row in (7, 8, 9)]

# Runs the audit twice. The second time, the first worker to finish a task dies with its result.
ON_A_CLUSTER = """
import os, runpy, sys
from contextlib import suppress
from distributed import Client, LocalCluster, WorkerPlugin

class DiesOnce(WorkerPlugin):
    def transition(self, key, start, finish, **details):
        if start == "executing":
            with suppress(FileExistsError):
                open("a-worker-died", "x").close()
                os._exit(1)

def audit(cluster, destination):
    sys.argv[1:] = cluster.scheduler_address, *map(os.path.abspath, ["records", destination])
    runpy.run_path("audit.py", run_name="__main__")

if __name__ == "__main__":
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        audit(cluster, "undisturbed")
        before = set(cluster.scheduler.workers)
        with Client(cluster) as client:
            client.register_plugin(DiesOnce())
        audit(cluster, "disturbed")
        print("workers lost:", len(before - set(cluster.scheduler.workers)))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("at-scale")
    for name, text in (PROGRAMS | {"on_a_cluster.py": ON_A_CLUSTER}).items():
        (path / name).write_text(text, encoding="utf-8")
    toolchain.run(sys.executable, "make_records.py", cwd=path)
    toolchain.run(sys.executable, "-m", "pydilithium", "keygen", "-o", "signer.key", cwd=path)
    return path


OUTPUTS = {
    "check_table.py": " ".join(map(str, SPOILED)),
    "check_signers.py": " ".join(map(str, SPOILED)),
    "sign_in_a_pool.py": "1000",
    "sign_in_asyncio.py": "<Verdicts: 0 of 1000 failed>",
}


def test_every_program_is_run():
    assert len(PROGRAMS) == PAGE.count("```python")
    assert set(PROGRAMS) == {"make_records.py", "audit.py", *OUTPUTS}


@pytest.mark.parametrize("name", OUTPUTS)
def test_on_one_machine(folder, name):
    assert toolchain.run(sys.executable, name, cwd=folder).split() == OUTPUTS[name].split()


def test_a_cluster_finds_the_bad_rows_even_when_it_loses_a_worker(folder):
    assert "workers lost: 1" in toolchain.run(sys.executable, "on_a_cluster.py", cwd=folder)
    first, second = (
        pq.read_table(folder / name).sort_by("number") for name in ("undisturbed", "disturbed")
    )
    assert first["number"].to_pylist() == SPOILED
    assert first["message"][0].as_py() == b"altered"
    assert first.to_pylist() == second.to_pylist()
