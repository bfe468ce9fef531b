"""High and low bits, and hints, for one coefficient (FIPS 204, section 7.4)."""

from .params import D, Q
from .ring import centred


def power2round(r: int, d: int = D) -> tuple[int, int]:
    """Algorithm 35, Power2Round.

    Args:
        r: A coefficient.
        d: How many low bits are dropped.

    Returns:
        r1 and r0.
    """
    r0 = centred(r % Q, 2**d)
    return (r % Q - r0) // 2**d, r0


def decompose(r: int, gamma2: int) -> tuple[int, int]:
    """Algorithm 36, Decompose.

    Args:
        r: A coefficient.
        gamma2: The range of the low bits.

    Returns:
        r1 and r0.
    """
    r0 = centred(r % Q, 2 * gamma2)
    if r % Q - r0 == Q - 1:
        return 0, r0 - 1
    return (r % Q - r0) // (2 * gamma2), r0


def high_bits(r: int, gamma2: int) -> int:
    """Algorithm 37, HighBits.

    Args:
        r: A coefficient.
        gamma2: The range of the low bits.

    Returns:
        r1.
    """
    return decompose(r, gamma2)[0]


def low_bits(r: int, gamma2: int) -> int:
    """Algorithm 38, LowBits.

    Args:
        r: A coefficient.
        gamma2: The range of the low bits.

    Returns:
        r0.
    """
    return decompose(r, gamma2)[1]


def make_hint(z: int, r: int, gamma2: int) -> int:
    """Algorithm 39, MakeHint.

    Args:
        z: What is added to `r`.
        r: A coefficient.
        gamma2: The range of the low bits.

    Returns:
        1 if that changes its high bits, else 0.
    """
    return int(high_bits(r, gamma2) != high_bits(r + z, gamma2))


def use_hint(h: int, r: int, gamma2: int) -> int:
    """Algorithm 40, UseHint.

    Args:
        h: The hint, 1 or 0.
        r: A coefficient.
        gamma2: The range of the low bits.

    Returns:
        The corrected high bits of `r`.
    """
    m = (Q - 1) // (2 * gamma2)
    r1, r0 = decompose(r, gamma2)
    if h == 0:
        return r1
    return (r1 + 1) % m if r0 > 0 else (r1 - 1) % m
