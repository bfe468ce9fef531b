"""Checks an installed package, with nothing else installed, and prints its backends."""

import sys
import warnings

import pydilithium as dl
from pydilithium import reference

SEED, MESSAGE = bytes(range(32)), b"known answer"


def check(name):
    params = reference.PARAMETER_SETS[name]
    pk, sk = reference.keygen(params, SEED)
    expected = reference.sign(params, sk, MESSAGE)
    for backend in dl.backends.available():
        with dl.backends.use(backend):
            key = dl.PrivateKey.from_seed(name, SEED)
        assert (key.public_key().to_bytes(), key.to_expanded_bytes()) == (pk, sk), backend
        assert key.sign(MESSAGE, deterministic=True) == expected, backend
        messages = [bytes(n) for n in range(20)]
        public = dl.load_public_key(key.public_key().to_pem())
        public.verify_many(key.sign_many(messages, threads=2), messages, threads=2)


if __name__ == "__main__":
    # A backend that is miscompiled only warns, and is passed over.
    warnings.simplefilter("error")
    dl._native.selection._suites.clear()
    dl._native.selection._failed.clear()
    for name in ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium2-AES"):
        check(name)
    gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    print("known answers pass on", *dl.backends.available(), f"with{'' if gil else 'out'} the GIL")
