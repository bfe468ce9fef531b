"""pytest-benchmark's figures are for one operation, and its options are obeyed."""

import json
import os
import sys

import pytest

import pydilithium as dl

from harness import ROOT, toolchain

# Whatever is timed takes one second.
CLOCK = """
import itertools
ticks = itertools.count()
def now(): return next(ticks)
"""


@pytest.fixture
def run(tmp_path):
    def run(file, selection):
        (tmp_path / "stepping.py").write_text(CLOCK)
        options = {"timer": "stepping.now", "calibration-precision": 1, "min-rounds": 3}
        options |= {"max-time": 0, "json": tmp_path / "out.json", "storage": tmp_path}
        toolchain.run(
            *(sys.executable, "-m", "pytest", ROOT / "benchmarks" / file, "-k", selection),
            *(f"--benchmark-{name}={value}" for name, value in options.items()),
            "--benchmark-only",
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
        )
        results = json.loads((tmp_path / "out.json").read_bytes())["benchmarks"]
        assert {result["stats"]["rounds"] for result in results} == {3}
        return results

    return run


def test_peers_share_the_groups_of_each_operation(run):
    results = run("test_operations.py", "44 and (pydilithium- or cryptography)")
    assert {result["stats"]["ops"] for result in results} == {256}
    groups = {}
    for result in results:
        groups.setdefault(result["group"].split()[0], []).append(result["params"]["library"])
    ours = [f"pydilithium-{backend}" for backend in dl.backends.available()]
    assert groups.pop("sign_many") == groups.pop("verify_many") == ours
    assert list(groups) == ["keygen", "sign", "verify", "verify_from_bytes"]
    assert list(groups.values()) == [[*ours, "cryptography"]] * 4


@pytest.mark.parametrize(
    ("file", "selection", "operations"),
    [
        ("test_kernels.py", "portable and decompose", 1000),
        ("test_whole_jobs.py", "cryptography or portable", 256),
        ("test_lab.py", "portable and 44 and sample", 256),
        ("test_papers.py", "tee-reductions-products-portable", 1000),
        ("test_papers.py", "ours-offline and 44 and portable", 100),
    ],
)
def test_a_round_is_divided_by_its_operations(run, file, selection, operations):
    for result in run(file, selection):
        assert result["stats"]["ops"] == pytest.approx(operations)


def test_a_race_divides_the_time_of_the_commit_by_that_of_the_tree(tmp_path, monkeypatch):
    """The commit here is the tree with a clock of its own, on which every round takes a second."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import release

    clock = "import itertools, time\ntime.thread_time = itertools.count().__next__\n"
    (tmp_path / "sitecustomize.py").write_text(clock)
    pairs = release.race(tmp_path, ["portable"], [*release.OPERATIONS, release.ONLINE], 2)
    assert len(pairs) == 8 * 3
    assert [commit for commit, _ in pairs["portable", "sign", 65]] == [1 / 8] * 2
    pairs = {("portable", "sign", level): [(3.0, 2.0)] for level in release.LEVELS}
    assert list(release.table_rows(pairs)) == [["sign", "`portable`", *["1.50"] * 4]]
