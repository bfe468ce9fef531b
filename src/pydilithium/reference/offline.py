"""Offline/online signing. Its signatures verify, but it is not FIPS 204's signing algorithm."""

from collections.abc import Iterable

from . import encoding, ring, sampling
from .params import Params
from .ring import Vector
from .rounding import high_bits
from .scheme import Attempt, _respond
from .xof import h


def commit(params: Params, sk: bytes, rnd: bytes) -> tuple[Vector, Vector]:
    """y and w, from 32 fresh random bytes. Each commitment has its own seed, and kappa is 0."""
    parts = encoding.sk_decode(params, sk)
    y = sampling.expand_mask(params, h(b"pydilithium offline mask" + parts.key + rnd, 64), 0)
    return y, ring.matrix_product(sampling.expand_a(params, parts.rho), y)


def sign_mu(
    params: Params, sk: bytes, mu: bytes, commitments: Iterable[tuple[Vector, Vector]]
) -> bytes | None:
    """The signature from the first commitment that is accepted, if any is."""
    parts = encoding.sk_decode(params, sk)
    for y, w in commitments:
        w1 = [[high_bits(x, params.gamma2) for x in poly] for poly in w]
        c_tilde = h(mu + encoding.w1_encode(params, w1), params.c_tilde_size)
        attempt = Attempt(y, w, c_tilde, sampling.challenge(params, c_tilde))
        if signature := _respond(params, parts, attempt):
            return signature
    return None
