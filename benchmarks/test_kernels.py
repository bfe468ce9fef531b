"""Each kernel at ML-DSA-65. A group holds all the code for one job that this CPU can run.

A row is named after its code, and not after a backend that borrows it. A timed call repeats the
kernel inside C, so the figures leave out the call from Python.
"""

import random

import pytest

from harness import methods, targets
from harness.calls import LEVELS, blob, call, terms
from harness.strategies import draw_challenge
from papers import machines
from papers.work import repeated

REPEATS = 1000
PARAMS = LEVELS[1]

generator = random.Random(0)
SMALL = [generator.randint(-2, 2) for _ in range(256)]
NOISE = generator.randbytes(1600)

# For each group of kernels, requests under labels that start with the kernel's name.
REQUESTS = {
    "keccak": {
        "permute-1-lane": [0, NOISE[:200]],
        "permute-4-lanes": [4, NOISE[:800]],
        "permute-8-lanes": [8, NOISE],
    },
    "aes": {"keystream-864-bytes": [NOISE[:32], 0, 0, 54]},
    "transform": {
        "ntt-2-bits": [2, SMALL],
        "ntt-17-bits": [17, SMALL],
        "ntt-19-bits": [19, SMALL],
        "inverse_ntt_of_dot-1-column": [1, [SMALL] * 2],
        "inverse_ntt_of_dot-5-columns": [5, [SMALL] * 10],
    },
    "challenge": {
        "build_table": [SMALL],
        "add_product_exceeds": [SMALL, SMALL, terms(draw_challenge(generator, PARAMS.tau)), 1],
    },
    "sampling": {
        "uniform": [SMALL, 0, blob(NOISE[:840])],
        "bounded": [SMALL, 0, blob(NOISE[:272])],
    },
    "rounding": {
        "power2round_sum": [[0] * 256, SMALL],
        "decompose": [[0] * 256],
        "make_hint": [SMALL, [0] * 256, bytes(256)],
        "exceeds": [SMALL, 1],
    },
    "packing": {
        "pack-13-bits": [13, 2**12, SMALL],
        "pack-20-bits": [20, 2**19, SMALL],
        "unpack-20-bits": [20, 2**19, NOISE[:640]],
        "pack_w1": [bytes(256)],
    },
}
# The tailored NTT differs from Montgomery's only in these.
TAILORED = "ntt-2-bits", "ntt-17-bits"
# Keccak groups that share one permutation, and differ in the other.
LONE_CODE = {"avx512/scalar": "avx2"}
LANES_CODE = dict.fromkeys(["avx512/planes", "avx512/words", "avx512/scalar"], "avx512")


def keccak_width(machine):
    backend = "avx512" if machine == machines.PLANES else machine
    return targets.InProcess(backend).one(call("keccak_width", PARAMS)).int()


def rows_of(machine):
    """Each kernel's label, the name of the code that the machine runs for it, and its call."""
    names = machines.kernel_names(machine)
    for group, requests in REQUESTS.items():
        for label, request in requests.items():
            code, once = names[group], call(label.partition("-")[0], PARAMS, request)
            if group != "keccak":
                yield label, code, once
            elif request[0] <= keccak_width(machine):
                yield label, (LANES_CODE if request[0] else LONE_CODE).get(code, code), once
            if group == "transform":
                for name in methods.TRANSFORMS if label in TAILORED else ["montgomery"]:
                    yield label, f"{names[name]}/{name}", methods.with_transform(name, once)


def cases():
    found = {}
    for machine in machines.VARIANTS:
        for label, code, once in rows_of(machine):
            found.setdefault(f"{label}-{code}", (label, machine, once))
    return found


CASES = cases()


@pytest.fixture
def operations():
    return REPEATS


@pytest.mark.parametrize("case", CASES)
def test_kernel(benchmark, case):
    label, machine, once = CASES[case]
    benchmark.group = f"kernel {label}"
    benchmark(machines.job(machine, repeated(once, REPEATS)).run)
