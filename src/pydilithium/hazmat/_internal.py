"""The standard's internal signing interface."""

from __future__ import annotations

from .._handles import signing_key
from .._native import EXTERNAL_MU, MU_SIZE, RND_SIZE, exact_bytes
from .._types import Buffer
from ..keys import PrivateKey


def sign_mu(key: PrivateKey, mu: Buffer, rnd: Buffer) -> bytes:
    """Signs μ with the caller's randomness, as known-answer tests need.

    Args:
        key: The key to sign with.
        mu: The 64 bytes from `PublicKey.mu_hasher`.
        rnd: The standard's `rnd`, of 32 bytes.

    Returns:
        The signature, which is always the same for the same arguments.

    Raises:
        TypeError: `key` is not a `PrivateKey`, or another argument is not bytes-like.
        ValueError: `mu` or `rnd` has another length, or the key is closed.
    """
    native = signing_key(key)
    mu, rnd = exact_bytes(mu, MU_SIZE, "mu"), exact_bytes(rnd, RND_SIZE, "rnd")
    return native.sign(EXTERNAL_MU, mu, rnd)
