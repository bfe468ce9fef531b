"""The standard's internal signing interface."""

from __future__ import annotations

from .._handles import signing_key
from .._native import EXTERNAL_MU, MU_SIZE, RND_SIZE, exact_bytes
from .._types import Buffer
from ..keys import PrivateKey


def sign_mu(key: PrivateKey, mu: Buffer, rnd: Buffer) -> bytes:
    """Signs mu with the caller's 32 random bytes, as known-answer tests need."""
    native = signing_key(key)
    mu, rnd = exact_bytes(mu, MU_SIZE, "mu"), exact_bytes(rnd, RND_SIZE, "rnd")
    return native.sign(EXTERNAL_MU, mu, rnd)
