"""Key generation, signing and verification, on each backend and by each peer that is installed."""

from functools import cache

import pytest

import peers

CONTENDERS = {contender.name: contender for contender in peers.contenders()}
COUNT = 256  # Enough for the mean attempts of a round to have a standard error of about 6%.

CASES = [
    (operation, level, name)
    for operation in peers.SINGLE + peers.BATCHES
    for level in peers.LEVELS
    for name, contender in CONTENDERS.items()
    if operation in contender.offers
]


@pytest.fixture
def operations():
    return COUNT


@cache
def operations_of(library, level):
    return CONTENDERS[library].load(level)


@pytest.mark.parametrize(("operation", "level", "library"), CASES)
def test_operation(benchmark, operation, level, library):
    benchmark.group = f"{operation} ML-DSA-{level}"
    benchmark.extra_info["version"] = CONTENDERS[library].version
    assert benchmark(operations_of(library, level)[operation](COUNT)) == COUNT
