"""The standard's internal signing interface."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._buffers import exact_bytes
from .._message import MU_SIZE
from .._private_key import RND_SIZE, PrivateKey
from .._suite import EXTERNAL_MU

if TYPE_CHECKING:
    from typing_extensions import Buffer


def sign_mu(key: PrivateKey, mu: Buffer, rnd: Buffer) -> bytes:
    """Signs mu with the caller's 32 random bytes, as known-answer tests need."""
    if not isinstance(key, PrivateKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    mu, rnd = exact_bytes(mu, MU_SIZE, "mu"), exact_bytes(rnd, RND_SIZE, "rnd")
    return key._suite.sign(key._expansion(), EXTERNAL_MU, mu, rnd)
