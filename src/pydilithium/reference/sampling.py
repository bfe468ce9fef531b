"""Polynomials from seeds (FIPS 204, section 7.3). The rejection samplers take any byte stream."""

from collections.abc import Iterator
from itertools import islice

from .encoding import bit_unpack
from .params import N, Named, Q, resolve
from .ring import Poly, Vector
from .xof import aes_stream, shake_stream


def coeff_from_three_bytes(b0: int, b1: int, b2: int) -> int | None:
    """Algorithm 14, CoeffFromThreeBytes.

    Args:
        b0: The lowest byte.
        b1: The middle one.
        b2: The highest, whose top bit is dropped.

    Returns:
        A coefficient below q, or `None` if it is rejected.
    """
    z = 2**16 * (b2 % 128) + 2**8 * b1 + b0
    return z if z < Q else None


def coeff_from_half_byte(b: int, eta: int) -> int | None:
    """Algorithm 15, CoeffFromHalfByte.

    Args:
        b: A number below 16.
        eta: 2 or 4.

    Returns:
        A coefficient within `eta`, or `None` if it is rejected.
    """
    if eta == 2 and b < 15:
        return 2 - b % 5
    if eta == 4 and b < 9:
        return 4 - b
    return None


def sample_in_ball(stream: Iterator[int], tau: int) -> Poly:
    """Algorithm 29, SampleInBall. Only a custom τ needs more than 8 bytes of signs.

    Args:
        stream: The bytes to sample from.
        tau: How many coefficients of c are not zero.

    Returns:
        A polynomial with `tau` coefficients of 1 or -1.
    """
    c = [0] * N
    signs = int.from_bytes(bytes(islice(stream, max(8, (tau + 7) // 8))), "little")
    for i in range(N - tau, N):
        j = next(stream)
        while j > i:
            j = next(stream)
        signs, sign = divmod(signs, 2)
        c[i] = c[j]
        c[j] = (-1) ** sign
    return c


def rej_ntt_poly(stream: Iterator[int]) -> Poly:
    """Algorithm 30, RejNTTPoly.

    Args:
        stream: The bytes to sample from.

    Returns:
        A uniform transform, which is short if the stream ends first.
    """
    candidates = map(coeff_from_three_bytes, stream, stream, stream)
    return list(islice((x for x in candidates if x is not None), N))


def _rej_range_poly(stream: Iterator[int], low: int, high: int) -> Poly:
    """Uniform from low to high, for the custom ranges that the standard has no sampler for."""
    modulus = 2 ** (high - low).bit_length()
    triples = zip(stream, stream, stream, strict=False)
    candidates = (low + int.from_bytes(triple, "little") % modulus for triple in triples)
    return list(islice((x for x in candidates if x <= high), N))


def rej_bounded_poly(stream: Iterator[int], eta: int) -> Poly:
    """Algorithm 31, RejBoundedPoly.

    Args:
        stream: The bytes to sample from.
        eta: The bound on a secret's coefficients.

    Returns:
        A polynomial within `eta`, which is short if the stream ends first.
    """
    if eta not in (2, 4):
        return _rej_range_poly(stream, -eta, eta)
    candidates = (coeff_from_half_byte(b, eta) for z in stream for b in (z % 16, z // 16))
    return list(islice((x for x in candidates if x is not None), N))


def stream_for(params: Named, shake_bits: int, seed: bytes, nonce: int) -> Iterator[int]:
    """The stream that a set expands a seed with: SHAKE, or AES-256-CTR.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        shake_bits: 128 or 256.
        seed: The seed.
        nonce: A number below 2^16.

    Returns:
        The bytes, without end.
    """
    params = resolve(params)
    if params.aes:
        return aes_stream(seed[:32], nonce)
    return shake_stream(shake_bits, seed + nonce.to_bytes(2, "little"))


def expand_a(params: Named, rho: bytes) -> list[Vector]:
    """Algorithm 32, ExpandA.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        rho: The seed, of 32 bytes.

    Returns:
        The rows of the matrix, as transforms.
    """
    params = resolve(params)
    return [
        [rej_ntt_poly(stream_for(params, 128, rho, 256 * r + s)) for s in range(params.l)]
        for r in range(params.k)
    ]


def expand_s(params: Named, rho: bytes) -> tuple[Vector, Vector]:
    """Algorithm 33, ExpandS.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        rho: The seed, of 64 bytes.

    Returns:
        s1 and s2.
    """
    params = resolve(params)
    streams = (stream_for(params, 256, rho, r) for r in range(params.l + params.k))
    s = [rej_bounded_poly(stream, params.eta) for stream in streams]
    return s[: params.l], s[params.l :]


def expand_mask(params: Named, rho: bytes, kappa: int) -> Vector:
    """Algorithm 34, ExpandMask.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        rho: The seed, of 64 bytes.
        kappa: The counter of the signing loop.

    Returns:
        y.
    """
    params = resolve(params)
    size = 32 * (1 + (params.gamma1 - 1).bit_length())
    streams = (stream_for(params, 256, rho, kappa + r) for r in range(params.l))
    if params.symmetric_mask or params.gamma1.bit_count() > 1:
        high = params.gamma1 - params.symmetric_mask
        return [_rej_range_poly(stream, 1 - params.gamma1, high) for stream in streams]
    return [bit_unpack(bytes(islice(v, size)), params.gamma1 - 1, params.gamma1) for v in streams]


def challenge(params: Named, c_tilde: bytes) -> Poly:
    """SampleInBall, from its seed.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        c_tilde: The commitment hash.

    Returns:
        c.
    """
    params = resolve(params)
    return sample_in_ball(shake_stream(256, c_tilde), params.tau)
