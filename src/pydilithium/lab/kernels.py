"""The C kernels on NumPy arrays, run by the current backend (see `pydilithium.backends.use`).

A polynomial is the last axis of an integer array, of length 256. Other axes broadcast. Results are
int32. These are for experiments, not for secrets or for timing: each polynomial is copied twice.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ._extras import needed_by

with needed_by("lab.kernels"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from .._native import current_suite, exact_bytes
from .._types import Buffer
from ..parameters import ML_DSA_44, ParameterSet
from ._arguments import integer
from ._bindings import call_by_name, lib
from ._methods import with_transform
from ._parameters import N, Q

__all__ = [
    "challenge_product",
    "decompose",
    "inverse_ntt",
    "make_hint",
    "montgomery_reduce",
    "multiply",
    "ntt",
    "power2round",
    "sample_in_ball",
    "sample_mask",
    "sample_secret",
    "sample_uniform",
    "tailored_ntt",
    "tailored_reduce",
]

Polynomials: TypeAlias = NDArray[np.int32]

_INT32 = -(2**31), 2**31 - 1
_EMPTY_BLOB = bytes(4)


def _polynomials(array: ArrayLike, what: str, low: int, high: int) -> Polynomials:
    values = np.asarray(array)
    if values.dtype.kind not in "iu":
        raise TypeError(f"{what} must have an integer dtype, not {values.dtype}")
    if values.shape[-1:] != (N,):
        raise ValueError(
            f"the last axis of {what} must have length {N}; its shape is {values.shape}"
        )
    if values.size and (int(values.min()) < low or int(values.max()) > high):
        worst = values.min() if int(values.min()) < low else values.max()
        raise ValueError(f"{what} must lie from {low} to {high}, and holds {worst}")
    return values.astype(np.int32)


def _request(*parts: ArrayLike | bytes) -> bytes:
    return b"".join(p if isinstance(p, bytes) else np.asarray(p, "<i4").tobytes() for p in parts)


def _call_for_bytes(params: ParameterSet | str, name: str, *parts: ArrayLike | bytes) -> bytes:
    return call_by_name(current_suite(ParameterSet(params).name), name, _request(*parts))


def _call(params: ParameterSet | str, name: str, *parts: ArrayLike | bytes) -> Polynomials:
    return np.frombuffer(_call_for_bytes(params, name, *parts), "<i4").astype(np.int32)


def _each(kernel: Callable[..., ArrayLike], *operands: Polynomials, size: int = N) -> Polynomials:
    """Applies a kernel to each polynomial of some broadcast operands."""
    try:
        spread = np.broadcast_arrays(*operands)
    except ValueError:
        shapes = " and ".join(str(operand.shape) for operand in operands)
        raise ValueError(f"the shapes {shapes} do not broadcast") from None
    results = np.empty((*spread[0].shape[:-1], size), np.int32)
    for index in np.ndindex(results.shape[:-1]):
        results[index] = kernel(*(operand[index] for operand in spread))
    return results


# Transforms and products


def ntt(a: ArrayLike) -> Polynomials:
    """FIPS 204, Algorithm 41.

    Args:
        a: Polynomials, with `|a|` < q.

    Returns:
        Their transforms, in [0, q).

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    return _each(partial(_call, ML_DSA_44, "ntt", 23), _polynomials(a, "a", 1 - Q, Q - 1)) % Q


def tailored_ntt(a: ArrayLike) -> Polynomials:
    """`ntt`, with Zheng et al.'s tailored reduction in its first layer and Montgomery's after it.

    Args:
        a: Polynomials, with `|a|` <= 2^17.

    Returns:
        Their transforms, in [0, q).

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    suite = with_transform(current_suite(ML_DSA_44.name), "tailored")

    def kernel(poly: Polynomials) -> ArrayLike:
        return np.frombuffer(call_by_name(suite, "ntt", _request(17, poly)), "<i4")

    return _each(kernel, _polynomials(a, "a", -(2**17), 2**17)) % Q


def inverse_ntt(a_hat: ArrayLike) -> Polynomials:
    """FIPS 204, Algorithm 42.

    Args:
        a_hat: Transforms, with `|a_hat|` < q.

    Returns:
        Their polynomials, in [0, q).

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    kernel = partial(_call, ML_DSA_44, "inverse_ntt_of_dot", 1, np.ones(N))
    return _each(kernel, _polynomials(a_hat, "a_hat", 1 - Q, Q - 1))


def multiply(a: ArrayLike, b: ArrayLike) -> Polynomials:
    """The product in the ring, by the NTT.

    Args:
        a: Polynomials, with `|a|` < q.
        b: Likewise.

    Returns:
        a * b modulo X^256 + 1, in [0, q).

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    b_hat = ntt(_polynomials(b, "b", 1 - Q, Q - 1))
    return _each(partial(_call, ML_DSA_44, "inverse_ntt_of_dot", 1), ntt(a), b_hat)


def _terms(c: Polynomials) -> Polynomials:
    return np.asarray(np.flatnonzero(c) + N * (c[c != 0] < 0), np.int32)


def _by_ntt(params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    return (multiply(c, a) + Q // 2) % Q - Q // 2


def _by_byte_lanes(params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    return _call(params, "add_product_exceeds", np.zeros(N), a, _terms(c), 1)[:N]


def _by_words(wide: bool, params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    size = max(params.eta, int(np.abs(a).max()))
    bits = (2 * params.tau * size).bit_length()
    return _call(params, "word_product", wide, 1, bits, size, a, _terms(c), 0, 4)


def _by_index(product: int, params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    return _call(params, "vector_product", product, 1, 2 ** (params.d - 1), a, _terms(c), True)


def _by_small_ntt(p: int, params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    return _call(params, "small_product", p, a, c)


def _by_two_primes(params: ParameterSet, c: Polynomials, a: Polynomials) -> Polynomials:
    return _call(params, "combine", *(_by_small_ntt(p, params, c, a) for p in (769, 3329)))


# Each algorithm, and whether it is only for s1 and s2.
_PRODUCTS: dict[
    str, tuple[Callable[[ParameterSet, Polynomials, Polynomials], Polynomials], bool]
] = {
    "ntt": (_by_ntt, False),
    "index": (partial(_by_index, lib.DL_INDEX), False),
    "index-nonnegative": (partial(_by_index, lib.DL_INDEX_NONNEGATIVE), False),
    "pspm8": (_by_byte_lanes, True),
    "pspm32": (partial(_by_words, False), False),
    "pspm64": (partial(_by_words, True), False),
    "ntt257": (partial(_by_small_ntt, 257), True),
    "ntt769": (partial(_by_small_ntt, 769), True),
    "ntt769x3329": (_by_two_primes, False),
}


def challenge_product(
    params: ParameterSet | str, c: ArrayLike, a: ArrayLike, algorithm: str = "ntt"
) -> Polynomials:
    """Multiplies by a challenge, with any of the papers' algorithms.

    Args:
        params: A parameter set, or its name.
        c: Challenges, each with tau coefficients of 1 or -1.
        a: Polynomials.
        algorithm: `"pspm8"`, `"ntt257"` or `"ntt769"`, which take `|a|` <= eta; or `"ntt"`,
            `"index"`, `"index-nonnegative"`, `"pspm32"`, `"pspm64"` or `"ntt769x3329"`, which take
            `|a|` <= 2^12, as t0 and t1 need.

    Returns:
        c * a over the integers, modulo X^256 + 1.

    Raises:
        ValueError: If the algorithm is unknown or too narrow for the set, or a shape or a value is
            out of range.
        TypeError: If an array does not hold integers.
    """
    params = ParameterSet(params)
    if algorithm not in _PRODUCTS:
        raise ValueError(f"unknown algorithm {algorithm!r}; choose from {', '.join(_PRODUCTS)}")
    if algorithm == "ntt257" and 2 * params.beta >= 257:
        raise ValueError(f"ntt257 needs 2 * beta < 257, and {params} has beta = {params.beta}")
    kernel, secrets_only = _PRODUCTS[algorithm]
    limit = params.eta if secrets_only else 2 ** (params.d - 1)
    challenges = _polynomials(c, "c", -1, 1)
    if (np.count_nonzero(challenges, axis=-1) != params.tau).any():
        raise ValueError(f"c must have exactly tau = {params.tau} coefficients that are not zero")
    return _each(partial(kernel, params), challenges, _polynomials(a, "a", -limit, limit))


# Reductions


def _reduce(tailored: bool, limit: int, a: Polynomials, b: Polynomials) -> Polynomials:
    largest = int(np.abs(a.astype(np.int64) * b).max())
    if largest > limit:
        raise ValueError(f"|a * b| must be at most {limit}, and reaches {largest}")
    return _call(ML_DSA_44, "reduce_product", tailored, a, b)


def montgomery_reduce(a: ArrayLike, b: ArrayLike) -> Polynomials:
    """Montgomery's reduction of products, coefficient by coefficient.

    Args:
        a: Polynomials of 32-bit coefficients.
        b: Likewise, with `|a * b|` < 2^31 * q.

    Returns:
        a * b / 2^32 modulo q, within q.

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    kernel = partial(_reduce, False, 2**31 * Q - 1)
    return _each(kernel, _polynomials(a, "a", *_INT32), _polynomials(b, "b", *_INT32))


def tailored_reduce(a: ArrayLike, b: ArrayLike) -> Polynomials:
    """The tailored reduction of products, coefficient by coefficient. On `avx512` it uses IFMA.

    Args:
        a: Polynomials of 32-bit coefficients.
        b: Likewise, with `|a * b|` <= 2^40.

    Returns:
        z - floor(z / 2^23) * q for z = a * b, within 2^30 + 2^23.

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    kernel = partial(_reduce, True, 2**40)
    return _each(kernel, _polynomials(a, "a", *_INT32), _polynomials(b, "b", *_INT32))


# Rounding


def power2round(t: ArrayLike) -> tuple[Polynomials, Polynomials]:
    """FIPS 204, Algorithm 35.

    Args:
        t: Polynomials in [0, q).

    Returns:
        t1 and t0.

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    both = _each(
        lambda poly: _call(ML_DSA_44, "power2round_sum", poly, np.zeros(N)),
        _polynomials(t, "t", 0, Q - 1),
        size=2 * N,
    )
    return -both[..., :N], both[..., N:]


def decompose(params: ParameterSet | str, w: ArrayLike) -> tuple[Polynomials, Polynomials]:
    """FIPS 204, Algorithm 36.

    Args:
        params: A parameter set, or its name.
        w: Polynomials in [0, q).

    Returns:
        w1 and w0.

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    params = ParameterSet(params)

    def kernel(poly: Polynomials) -> ArrayLike:
        reply = _call_for_bytes(params, "decompose", poly)
        return np.append(np.frombuffer(reply[-N:], np.uint8), np.frombuffer(reply[:-N], "<i4"))

    both = _each(kernel, _polynomials(w, "w", 0, Q - 1), size=2 * N)
    return both[..., :N], both[..., N:]


def make_hint(
    params: ParameterSet | str, r0: ArrayLike, ct0: ArrayLike, w1: ArrayLike
) -> Polynomials:
    """FIPS 204, Algorithm 39, as the signer computes it.

    Args:
        params: A parameter set, or its name.
        r0: The low bits of w - c·s2, with `|r0|` < gamma2.
        ct0: c·t0, with `|ct0|` < gamma2.
        w1: The high bits of w.

    Returns:
        1 where adding c·t0 to r0 changes the high bits, else 0.

    Raises:
        ValueError: If a shape or a value is out of range.
        TypeError: If an array does not hold integers.
    """
    params = ParameterSet(params)
    limit = params.gamma2 - 1

    def kernel(low: Polynomials, shift: Polynomials, high: Polynomials) -> ArrayLike:
        reply = _call_for_bytes(
            params, "make_hint", low, shift % Q, high.astype(np.uint8).tobytes()
        )
        return np.unpackbits(np.frombuffer(reply[: N // 8], np.uint8), bitorder="little")

    return _each(
        kernel,
        _polynomials(r0, "r0", -limit, limit),
        _polynomials(ct0, "ct0", -limit, limit),
        _polynomials(w1, "w1", 0, (Q - 1) // (2 * params.gamma2) - 1),
    )


# Samplers


def sample_uniform(params: ParameterSet | str, rho: Buffer, row: int, column: int) -> Polynomials:
    """One entry of ExpandA (Algorithm 32).

    Args:
        params: A parameter set, or its name.
        rho: The seed, of 32 bytes.
        row: Below 256.
        column: Below 256.

    Returns:
        The entry, in the NTT domain.

    Raises:
        ValueError: If the seed has the wrong length, or a number is out of range.
    """
    nonce = 256 * integer(row, "row", 0, 255) + integer(column, "column", 0, 255)
    return _call(
        params, "sample_uniform", exact_bytes(rho, 32, "rho") + bytes(32), nonce, _EMPTY_BLOB
    )


def sample_secret(params: ParameterSet | str, seed: Buffer, nonce: int) -> Polynomials:
    """One polynomial of ExpandS (Algorithm 33).

    Args:
        params: A parameter set, or its name.
        seed: 64 bytes.
        nonce: Below 2^16.

    Returns:
        A polynomial within eta.

    Raises:
        ValueError: If the seed has the wrong length, or a number is out of range.
    """
    nonce = integer(nonce, "nonce", 0, 2**16 - 1)
    return _call(params, "sample_secret", exact_bytes(seed, 64, "seed"), nonce, _EMPTY_BLOB)


def sample_mask(params: ParameterSet | str, seed: Buffer, nonce: int) -> Polynomials:
    """One polynomial of ExpandMask (Algorithm 34).

    Args:
        params: A parameter set, or its name.
        seed: 64 bytes.
        nonce: Below 2^16.

    Returns:
        A polynomial in (-gamma1, gamma1].

    Raises:
        ValueError: If the seed has the wrong length, or a number is out of range.
    """
    nonce = integer(nonce, "nonce", 0, 2**16 - 1)
    return _call(params, "sample_mask", exact_bytes(seed, 64, "seed"), nonce)


def sample_in_ball(params: ParameterSet | str, c_tilde: Buffer) -> Polynomials:
    """FIPS 204, Algorithm 29.

    Args:
        params: A parameter set, or its name.
        c_tilde: The commitment hash.

    Returns:
        The challenge.

    Raises:
        ValueError: If `c_tilde` has the wrong length.
    """
    size = ParameterSet(params).collision_strength // 4
    return _call(params, "sample_in_ball", exact_bytes(c_tilde, size, "c_tilde"), _EMPTY_BLOB)
