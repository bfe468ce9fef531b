"""Parallel small polynomial multiplication: c·s as a sum of shifted copies of s."""

from .params import N
from .ring import Poly, Vector


def index_product(c: Poly, a: Poly, bias: int = 0) -> Poly:
    """c·a by adding or subtracting a shifted copy of a for each term of c.

    These are the two steps that lead to PSPM in Zheng et al.'s slides.

    Args:
        c: The challenge.
        a: A polynomial.
        bias: What each coefficient is raised by. With 0 this is their Algorithm 6, and with a bound
            on `|a|` their Algorithm 7, in which no sum is negative.

    Returns:
        The product over the integers.
    """
    v = [bias - x for x in a] + [bias + x for x in a]
    w = [0] * N
    for i, sign in enumerate(c):
        if sign:
            run = v[N - i : 2 * N - i]
            w = [x + (y if sign == 1 else 2 * bias - y) for x, y in zip(w, run, strict=True)]
    return [x - bias * sum(map(abs, c)) for x in w]


def _run_starts(c: Poly) -> list[int]:
    """Where in a table the product with each term of c begins."""
    return [(2 * N if x == 1 else N) - i for i, x in enumerate(c) if x]


def byte_table(s: Poly, eta: int) -> bytes:
    """The table of byte-lane PSPM. Since X^256 = -1, any ±X^i·s is a run of 256 entries.

    Args:
        s: A polynomial, within `eta`.
        eta: The bound on a secret's coefficients.

    Returns:
        s, -s and s, each raised by `eta`.

    Raises:
        ValueError: If `eta` is above 127.
    """
    if eta > 127:
        raise ValueError(f"a byte holds a secret for eta up to 127, not {eta}")
    return bytes(eta + sign * x for sign in (1, -1, 1) for x in s)


def byte_lane_product(c: Poly, s: Poly, eta: int) -> Poly:
    """c·s, summed in lanes of one byte that are emptied before they overflow.

    Args:
        c: The challenge.
        s: A polynomial, within `eta`.
        eta: The bound on a secret's coefficients.

    Returns:
        The product over the integers.

    Raises:
        ValueError: If `eta` is above 127.
    """
    table = byte_table(s, eta)
    starts = _run_starts(c)
    terms_per_sum = 255 // (2 * eta)
    product = [0] * N
    for first in range(0, len(starts), terms_per_sum):
        group = starts[first : first + terms_per_sum]
        lanes = [sum(table[start + j] for start in group) % 256 for j in range(N)]
        product = [x + lane - eta * len(group) for x, lane in zip(product, lanes, strict=True)]
    return product


def field_bits(tau: int, bound: int) -> int:
    """The width of a field that holds a sum of `tau` values, each in [0, 2·bound].

    Args:
        tau: How many coefficients of c are not zero.
        bound: The bound on the coefficients that c multiplies.

    Returns:
        The width in bits.
    """
    return (2 * tau * bound).bit_length()


def word_table(a: Vector, bound: int, bits: int) -> list[int]:
    """As `byte_table`, but word n holds coefficient n of every polynomial.

    Args:
        a: A vector, within `bound`.
        bound: The bound on the coefficients that c multiplies.
        bits: The width of each polynomial's field.

    Returns:
        The 768 words.
    """
    return [
        sum((bound + sign * poly[n]) * 2 ** (j * bits) for j, poly in enumerate(a))
        for sign in (1, -1, 1)
        for n in range(N)
    ]


def packed_word_product(c: Poly, a: Vector, bound: int, word_bits: int = 64) -> Vector:
    """c·a, with as many polynomials to a word as fit.

    Args:
        c: The challenge.
        a: A vector, within `bound`.
        bound: The bound on the coefficients that c multiplies.
        word_bits: The width of a word.

    Returns:
        The products over the integers.
    """
    starts = _run_starts(c)
    bits = field_bits(len(starts), bound)
    products = []
    for first in range(0, len(a), word_bits // bits):
        group = a[first : first + word_bits // bits]
        table = word_table(group, bound, bits)
        words = [sum(table[start + n] for start in starts) % 2**word_bits for n in range(N)]
        for j in range(len(group)):
            products.append([w // 2 ** (j * bits) % 2**bits - len(starts) * bound for w in words])
    return products
