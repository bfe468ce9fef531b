"""What the lab's instrumentation costs. Each way makes the same SIGNATURES signatures.

`sample` signs in batches, so it stands beside `sign_many` as well as signing with no early exit.
As a script, this prints a table from interleaved rounds.
"""

import time
import timeit
from functools import partial
from itertools import product

import pytest

import pydilithium as dl
from pydilithium import lab
from pydilithium.lab._observe import throwaway_key

from markdown_table import print_table

SIGNATURES, ROUNDS = 256, 15
MESSAGES = [number.to_bytes(8, "little") for number in range(SIGNATURES)]
CASES = list(product(dl.backends.available(), [dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87]))

WAYS = {
    "sample": lambda key: lab.sample(key.params, SIGNATURES, progress=False),
    "no early exit": lambda key: [lab.sign(key, m, "pspm8/ntt/no-early-exit") for m in MESSAGES],
    "sign_many": lambda key: key.sign_many(MESSAGES, deterministic=True),
}


@pytest.fixture
def operations():
    return SIGNATURES


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("backend", "params"), CASES, ids=str)
def test_sampling(benchmark, backend, params, way):
    benchmark.group = f"lab {params} {backend}"
    with dl.backends.use(backend):
        result = benchmark(WAYS[way], throwaway_key(params, 0, 0))
    assert len(result) == SIGNATURES


def table_row(backend, params):
    with dl.backends.use(backend):
        key = throwaway_key(params, 0, 0)
        timers = [timeit.Timer(partial(way, key), timer=time.thread_time) for way in WAYS.values()]
        rounds = [[timer.timeit(1) for timer in timers] for _ in range(ROUNDS)]
    sample, *others = map(min, zip(*rounds, strict=True))
    ratios = (f"{sample / other:.2f}" for other in others)
    return f"`{backend}`", params.name, f"{1e6 * sample / SIGNATURES:.0f}", *ratios


if __name__ == "__main__":
    heading = ["Backend", "Set", "µs a signature", "Over no early exit", "Over `sign_many`"]
    print_table(heading, (table_row(*case) for case in CASES), labels=2)
