"""Key generation, signing and verification, by backend, beside cryptography.

A round covers MESSAGES calls, because signing time varies with the message: divide by that, which
is `calls` in each result's extra_info.
"""

import os
from functools import partial

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

import pydilithium as dl

MESSAGES = [os.urandom(32) for _ in range(500)]

pytestmark = [
    pytest.mark.parametrize("level", [44, 65, 87]),
    pytest.mark.parametrize("library", [*dl.backends.available(), "cryptography"]),
]


@pytest.fixture
def generate(library, level):
    if library == "cryptography":
        yield getattr(mldsa, f"MLDSA{level}PrivateKey").generate
    else:
        with dl.backends.use(library):
            yield partial(dl.PrivateKey.generate, f"ML-DSA-{level}")


@pytest.fixture
def timed(benchmark, request, level):
    benchmark.group = f"{request.node.originalname.removeprefix('test_')} ML-DSA-{level}"
    benchmark.extra_info["calls"] = len(MESSAGES)
    return partial(benchmark.pedantic, rounds=6, warmup_rounds=1)


def test_keygen(timed, generate):
    keys = timed(lambda: [generate().public_key() for _ in MESSAGES])
    assert keys[0] != keys[1]


def test_sign(timed, generate):
    key = generate()
    signatures = timed(lambda: list(map(key.sign, MESSAGES)))
    assert key.public_key().verify(signatures[-1], MESSAGES[-1]) is None


def test_verify(timed, generate):
    key = generate()
    verify, signatures = key.public_key().verify, list(map(key.sign, MESSAGES))
    assert timed(lambda: set(map(verify, signatures, MESSAGES))) == {None}
