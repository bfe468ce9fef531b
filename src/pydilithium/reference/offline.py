"""Offline/online signing. Its signatures verify, but it is not FIPS 204's signing algorithm."""

from collections.abc import Iterable

from . import encoding, ring, sampling
from .params import Named, resolve
from .ring import Vector
from .scheme import _challenged, _respond
from .xof import h


def commit(params: Named, sk: bytes, rnd: bytes) -> tuple[Vector, Vector]:
    """The offline phase. Each commitment has its own mask seed, and kappa is 0.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.
        rnd: 32 fresh random bytes.

    Returns:
        y and w.
    """
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    y = sampling.expand_mask(params, h(b"pydilithium offline mask" + parts.key + rnd, 64), 0)
    return y, ring.matrix_product(sampling.expand_a(params, parts.rho), y)


def sign_mu(
    params: Named, sk: bytes, mu: bytes, commitments: Iterable[tuple[Vector, Vector]]
) -> bytes | None:
    """The online phase.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.
        mu: The message representative, of 64 bytes.
        commitments: Results of `commit`. One that is used twice gives away the key.

    Returns:
        The signature from the first commitment that is accepted, or `None` if none is.
    """
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    for y, w in commitments:
        if signature := _respond(params, parts, _challenged(params, mu, y, w)):
            return signature
    return None
