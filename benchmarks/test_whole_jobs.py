"""Jobs that start from a key file, on each backend and by `cryptography`."""

from functools import cache

import pytest

import whole_jobs

CONTENDERS = {contender.name: contender for contender in whole_jobs.contenders()}
COUNT = 256


@pytest.fixture
def operations():
    return COUNT


@cache
def jobs_of(library):
    return CONTENDERS[library].load(whole_jobs.LEVEL)


@pytest.mark.parametrize("library", CONTENDERS)
@pytest.mark.parametrize("job", whole_jobs.TITLES)
def test_whole_job(benchmark, job, library):
    benchmark.group = f"whole jobs: {job}"
    benchmark.extra_info["version"] = CONTENDERS[library].version
    assert benchmark(jobs_of(library)[job](COUNT)) == COUNT
