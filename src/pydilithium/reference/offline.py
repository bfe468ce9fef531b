"""Offline/online signing. Its signatures verify, but it is not FIPS 204's signing algorithm."""

from collections.abc import Iterable

from . import encoding, ring, sampling
from .params import Named, resolve
from .ring import Vector
from .scheme import _challenged, _respond
from .xof import h


def commit(params: Named, sk: bytes, rnd: bytes) -> tuple[Vector, Vector]:
    """y and w, from 32 fresh random bytes. Each commitment has its own seed, and kappa is 0."""
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    y = sampling.expand_mask(params, h(b"pydilithium offline mask" + parts.key + rnd, 64), 0)
    return y, ring.matrix_product(sampling.expand_a(params, parts.rho), y)


def sign_mu(
    params: Named, sk: bytes, mu: bytes, commitments: Iterable[tuple[Vector, Vector]]
) -> bytes | None:
    """The signature from the first commitment that is accepted, if any is."""
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    for y, w in commitments:
        if signature := _respond(params, parts, _challenged(params, mu, y, w)):
            return signature
    return None
