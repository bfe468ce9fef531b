"""The programs of docs/at-scale.md run, the Dask one on a cluster of processes on loopback."""

import re
import shutil
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from harness import ROOT, toolchain

PAGE = (ROOT / "docs/at-scale.md").read_text(encoding="utf-8")
PROGRAMS = dict(re.findall(r"^```python\n# (\S+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))
CHANGES = {
    7: {"cents": 1},
    8: {"signature": None},
    509: {"signature": b"short"},
    510: {"payee": None},
    1030: {"payee": "10305", "cents": 150},  # Joined, these are the same as "1030" and 5150.
    1031: {"cents": None},
}
UNKNOWN_SIGNER = 1999

# Audits a clean table, and then a spoiled one twice. The last time,
# the first worker to finish a task dies with its result.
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

def audit(cluster, destination, folder="."):
    source = os.path.join(folder, "payments.parquet")
    sys.argv[1:] = cluster.scheduler_address, *map(os.path.abspath, [source, destination])
    runpy.run_path("audit.py", run_name="__main__")

if __name__ == "__main__":
    clean = sys.argv[1]
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        audit(cluster, "clean", clean)
        audit(cluster, "undisturbed")
        before = set(cluster.scheduler.workers)
        with Client(cluster) as client:
            client.register_plugin(DiesOnce())
        audit(cluster, "disturbed")
        print("workers lost:", len(before - set(cluster.scheduler.workers)))
"""


def run(folder, *arguments):
    return toolchain.run(sys.executable, *arguments, cwd=folder)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    json_lines = PROGRAMS["check_csv.py"].replace("read_csv", "read_ndjson")
    variants = {
        "on_a_cluster.py": ON_A_CLUSTER,
        "export_json_lines.py": PROGRAMS["check_duckdb.py"].replace(".csv", ".jsonl"),
        "check_json_lines.py": json_lines.replace(".csv", ".jsonl"),
    }
    for name, text in (PROGRAMS | variants).items():
        (folder / name).write_text(text, encoding="utf-8")
    for command in re.findall(r"pydilithium \w+ [-\w. ]*signer\.\w+", PAGE):
        run(folder, "-m", *command.split())
    run(folder, "sign_table.py")
    return folder


@pytest.fixture(scope="module")
def spoiled(clean, tmp_path_factory):
    folder = shutil.copytree(clean, tmp_path_factory.mktemp("spoiled"), dirs_exist_ok=True)
    rows = pq.read_table(folder / "payments.parquet").to_pylist()
    for number, change in CHANGES.items():
        rows[number] |= change
    rows[UNKNOWN_SIGNER]["signer"] = "nobody"
    pq.write_table(pa.Table.from_pylist(rows), folder / "payments.parquet", row_group_size=500)
    return folder


CHECKS = "check_table.py", "check_duckdb.py", "check_csv.py"


def test_every_program_is_run():
    assert len(PROGRAMS) == PAGE.count("```python")
    assert set(PROGRAMS) == {
        "payments.py",
        "sign_table.py",
        "audit.py",
        "sign_in_a_pool.py",
        *CHECKS,
    }


def test_a_clean_table_has_no_bad_row(clean):
    for name in CHECKS:
        assert run(clean, name).split() == [], name


def test_signing_in_a_pool(clean):
    assert run(clean, "sign_in_a_pool.py").strip() == "<Verdicts: 0 of 1000 failed>"


def test_each_check_finds_the_bad_rows(spoiled):
    for name in (*CHECKS, "export_json_lines.py", "check_json_lines.py"):
        expected = [*CHANGES, UNKNOWN_SIGNER] if name == "check_table.py" else list(CHANGES)
        assert list(map(int, run(spoiled, name).split())) == expected, name


def test_a_cluster_finds_the_bad_rows_even_when_it_loses_a_worker(clean, spoiled):
    assert "workers lost: 1" in run(spoiled, "on_a_cluster.py", str(clean))
    first, second = (
        pq.read_table(spoiled / name).sort_by("number") for name in ("undisturbed", "disturbed")
    )
    assert first["number"].to_pylist() == list(CHANGES)
    assert first.to_pylist() == second.to_pylist()
    assert pq.read_table(spoiled / "clean").num_rows == 0
