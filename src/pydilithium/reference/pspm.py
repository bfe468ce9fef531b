"""Parallel small polynomial multiplication: c·s as a sum of shifted copies of s."""

from .params import N
from .ring import Poly


def byte_table(s: Poly, eta: int) -> bytes:
    """s, -s, s, each raised by eta. Since X^256 = -1, any ±X^i·s is a run of 256 entries."""
    return bytes(eta + sign * x for sign in (1, -1, 1) for x in s)


def byte_lane_product(c: Poly, s: Poly, eta: int) -> Poly:
    """c·s over the integers, summed in lanes of one byte that are emptied before they overflow."""
    table = byte_table(s, eta)
    starts = [(2 * N if x == 1 else N) - i for i, x in enumerate(c) if x]
    terms_per_sum = 255 // (2 * eta)
    product = [0] * N
    for first in range(0, len(starts), terms_per_sum):
        group = starts[first : first + terms_per_sum]
        lanes = [sum(table[start + j] for start in group) % 256 for j in range(N)]
        product = [x + lane - eta * len(group) for x, lane in zip(product, lanes, strict=True)]
    return product
