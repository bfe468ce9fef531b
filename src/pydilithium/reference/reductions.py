"""Reductions that need no division by the modulus."""

from .params import Q
from .ring import centred


def montgomery(z: int) -> int:
    """z / 2^32 modulo q."""
    multiple = -centred(-z * pow(Q, -1, 2**32), 2**32)
    return (z - multiple * Q) // 2**32


def tailored(z: int) -> int:
    """z modulo q, with 2^23 standing in for q in the quotient. For |z| <= 2^40 it fits 32 bits."""
    return z - z // 2**23 * Q


def plantard(z: int, p: int) -> int:
    """z / -2^32 mod± p, for |z| < 2^30 and p = 769 or 3329."""
    rounding = 1 << (15 - p.bit_length())
    return (centred(z * pow(p, -1, 2**32), 2**32) // 2**16 + rounding) * p // 2**16
