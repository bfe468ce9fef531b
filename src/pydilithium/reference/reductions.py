"""Reductions that need no division by the modulus."""

from .params import Q
from .ring import centred


def montgomery(z: int) -> int:
    """Montgomery's signed reduction.

    Args:
        z: A number below 2^31·q in magnitude.

    Returns:
        z / 2^32 modulo q, within q.
    """
    multiple = -centred(-z * pow(Q, -1, 2**32), 2**32)
    return (z - multiple * Q) // 2**32


def tailored(z: int) -> int:
    """The tailored reduction, in which 2^23 stands in for q in the quotient.

    Args:
        z: A number within 2^40.

    Returns:
        z modulo q, within 2^30 + 2^23.
    """
    return z - z // 2**23 * Q


def plantard(z: int, p: int) -> int:
    """Plantard's reduction.

    Args:
        z: A number below 2^30 in magnitude.
        p: 769 or 3329.

    Returns:
        z / -2^32 mod± p.
    """
    rounding = 1 << (15 - p.bit_length())
    return (centred(z * pow(p, -1, 2**32), 2**32) // 2**16 + rounding) * p // 2**16
