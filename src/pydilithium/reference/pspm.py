"""Parallel small polynomial multiplication: c·s as a sum of shifted copies of s."""

from .params import N
from .ring import Poly, Vector


def _run_starts(c: Poly) -> list[int]:
    """Where in a table the product with each term of c begins."""
    return [(2 * N if x == 1 else N) - i for i, x in enumerate(c) if x]


def byte_table(s: Poly, eta: int) -> bytes:
    """s, -s, s, each raised by eta. Since X^256 = -1, any ±X^i·s is a run of 256 entries."""
    if eta > 127:
        raise ValueError(f"a byte holds a secret for eta up to 127, not {eta}")
    return bytes(eta + sign * x for sign in (1, -1, 1) for x in s)


def byte_lane_product(c: Poly, s: Poly, eta: int) -> Poly:
    """c·s over the integers, summed in lanes of one byte that are emptied before they overflow."""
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
    """The width of a field that holds a sum of tau values, each in [0, 2·bound]."""
    return (2 * tau * bound).bit_length()


def word_table(a: Vector, bound: int, bits: int) -> list[int]:
    """As byte_table, but word n holds coefficient n of every polynomial, in fields of `bits`."""
    return [
        sum((bound + sign * poly[n]) * 2 ** (j * bits) for j, poly in enumerate(a))
        for sign in (1, -1, 1)
        for n in range(N)
    ]


def packed_word_product(c: Poly, a: Vector, bound: int, word_bits: int = 64) -> Vector:
    """c·a over the integers, for |a| <= bound, with as many polynomials to a word as fit."""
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
