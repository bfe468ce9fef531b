"""The timed tables of papers/ under pytest-benchmark. Each case of a table is a group.

A test's id is its table, case, machine and code: `-k "tee-vi- and s1"` selects by those.
"""

import pytest

import papers

CASES = {
    "-".join(f"{table} {each.case} {side.machine} {side.name}".split()): (table, each.case, side)
    for table, comparisons in papers.TIMED.items()
    for each in comparisons()
    for side in (each.before, each.after)
}


@pytest.fixture
def job(case):
    return CASES[case][-1].job()


@pytest.fixture
def operations(job):
    return job.units


@pytest.mark.parametrize("case", CASES)
def test_comparison(benchmark, pytestconfig, case, job):
    benchmark.group = ": ".join(CASES[case][:2])
    if job.setup:  # The plugin takes a setup only with a fixed number of rounds.
        rounds = pytestconfig.getoption("benchmark_min_rounds")
        benchmark.pedantic(job.run, setup=job.setup, rounds=rounds, warmup_rounds=1)
    else:
        benchmark(job.run)
