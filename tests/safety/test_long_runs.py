"""Runs that take minutes, for `make test-long`."""

import hashlib
import mmap
import sys

import pytest

import pydilithium as dl

from harness import toolchain

LEVELS = dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87


def accumulate(backend, count):
    """Each seed and message depends on all the keys and signatures before it."""
    state = hashlib.sha512()
    with dl.backends.use(backend):
        for n in range(count):
            digest = state.digest()
            key = dl.PrivateKey.from_seed(LEVELS[n % 3], digest[:32])
            message = digest * (n % 5)
            signature = key.sign(message, digest[: n % 64], deterministic=True)
            key.public_key().verify(signature, message, digest[: n % 64])
            state.update(key.to_expanded_bytes() + key.public_key().to_bytes() + signature)
    return state.hexdigest()[:32]


def test_100000_keys_and_signatures_agree_across_backends():
    digests = {name: accumulate(name, 100_000) for name in dl.backends.available()}
    print(digests)
    assert len(digests) > 1, "this CPU has one backend, so there is nothing to compare"
    assert len(set(digests.values())) == 1


def test_a_message_over_4_gib():
    key = dl.PrivateKey.generate()
    with mmap.mmap(-1, 2**32 + 5, mmap.MAP_PRIVATE) as message:
        message[-1] = 1
        hasher = key.public_key().mu_hasher()
        hasher.update(message)
        signature = key.sign(message, deterministic=True)
        assert signature == key.sign_mu(hasher.digest(), deterministic=True)
        key.public_key().verify(signature, message)
        with pytest.raises(dl.InvalidSignature):
            key.public_key().verify(signature, message[:5])


def test_a_million_calls_with_flat_memory():
    """By resident pages, in a process of its own."""
    program = """
import pathlib, pydilithium as dl
for n in range(100_000):
    if n in (1000, 99_999):
        print(pathlib.Path("/proc/self/statm").read_text().split()[1])
    key = dl.PrivateKey.generate("ML-DSA-44")
    public, signature = key.public_key(), key.sign(b"m")
    for _ in range(7):
        public.verify(signature, b"m")
"""
    early, late = map(int, toolchain.run(sys.executable, "-c", program).split())
    print(early, late)
    assert late < 1.05 * early
