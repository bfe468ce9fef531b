"""Each kernel on each backend and variant, at ML-DSA-65.

A timed call repeats the kernel inside C, so the figures leave out the call from Python.
"""

import random

import pytest

from pydilithium.lab._bindings import call_by_name

from harness import targets
from harness.calls import LEVELS, blob, encode, terms
from harness.strategies import draw_challenge

REPEATS = 1000
PARAMS = LEVELS[1]

generator = random.Random(0)
SMALL = [generator.randint(-2, 2) for _ in range(256)]
NOISE = generator.randbytes(1600)

# A label starts with the kernel's name.
REQUESTS = {
    "permute, one state": [0, NOISE[:200]],
    "permute, 4 lanes": [4, NOISE[:800]],
    "permute, 8 lanes": [8, NOISE],
    "keystream, 864 bytes": [NOISE[:32], 0, 0, 54],
    "ntt, 2 bits": [2, SMALL],
    "ntt, 17 bits": [17, SMALL],
    "ntt, 19 bits": [19, SMALL],
    "inverse_ntt_of_dot, 1 column": [1, [SMALL] * 2],
    "inverse_ntt_of_dot, 5 columns": [5, [SMALL] * 10],
    "build_table": [SMALL],
    "add_product_exceeds": [SMALL, SMALL, terms(draw_challenge(generator, PARAMS.tau)), 1],
    "uniform": [SMALL, 0, blob(NOISE[:840])],
    "bounded": [SMALL, 0, blob(NOISE[:272])],
    "power2round_sum": [[0] * 256, SMALL],
    "decompose": [[0] * 256],
    "make_hint": [SMALL, [0] * 256, bytes(256)],
    "exceeds": [SMALL, 1],
    "pack, 13 bits": [13, 2**12, SMALL],
    "pack, 20 bits": [20, 2**19, SMALL],
    "unpack, 20 bits": [20, 2**19, NOISE[:640]],
    "pack_w1": [bytes(256)],
}


def cases():
    for backend in targets.native():
        suite = targets.InProcess(backend).suite(PARAMS)
        width = int.from_bytes(call_by_name(suite, "keccak_width", b""), "little")
        for label, request in REQUESTS.items():
            if "lanes" not in label or request[0] <= width:
                yield pytest.param(suite, label, id=f"{backend}-{label}")


@pytest.fixture
def operations():
    return REPEATS


@pytest.mark.parametrize(("suite", "label"), list(cases()))
def test_kernel(benchmark, suite, label):
    benchmark.group = f"kernel {label}"
    arguments = label.partition(",")[0], encode(REQUESTS[label]), REPEATS
    assert benchmark(call_by_name, suite, *arguments)
