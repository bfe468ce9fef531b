"""Challenge products by transforms modulo 257, 769 and 3329.

A product whose coefficients are below p / 2 is the same modulo p as over the integers. These
primes have roots of order 256 but not 512, so a transform ends at 128 residues of degree 1.
"""

from .params import N
from .ring import Poly, centred

# Each has order 256.
_ZETAS = {257: 27, 769: 7, 3329: 17}


def _split(a: Poly, exponent: int, p: int) -> list[tuple[Poly, int]]:
    """From a modulo X^len(a) - zeta^exponent, each residue and the root in its X^2 - root."""
    if len(a) == 2:
        return [(a, pow(_ZETAS[p], exponent, p))]
    root, half = pow(_ZETAS[p], exponent // 2, p), len(a) // 2
    low = [(a[n] + root * a[half + n]) % p for n in range(half)]
    high = [(a[n] - root * a[half + n]) % p for n in range(half)]
    return _split(low, exponent // 2, p) + _split(high, exponent // 2 + N // 2, p)


def _join(residues: list[Poly], exponent: int, p: int) -> Poly:
    """The inverse of _split."""
    if len(residues) == 1:
        return residues[0]
    root, half = pow(_ZETAS[p], exponent // 2, p), len(residues) // 2
    low = _join(residues[:half], exponent // 2, p)
    high = _join(residues[half:], exponent // 2 + N // 2, p)
    by_two, by_two_roots = pow(2, -1, p), pow(2 * root, -1, p)
    pairs = list(zip(low, high, strict=True))
    return [(x + y) * by_two % p for x, y in pairs] + [(x - y) * by_two_roots % p for x, y in pairs]


def product(c: Poly, a: Poly, p: int) -> Poly:
    """c·a by a transform modulo a small prime.

    Args:
        c: The challenge.
        a: A polynomial.
        p: 257, for the Fermat transform, 769 or 3329.

    Returns:
        The product mod± p.
    """
    pairs = zip(_split(c, N // 2, p), _split(a, N // 2, p), strict=True)
    residues = [
        [c0 * a0 + c1 * a1 * root, c0 * a1 + c1 * a0] for ((c0, c1), root), ((a0, a1), _) in pairs
    ]
    return [centred(x, p) for x in _join(residues, N // 2, p)]


def explicit_crt(u769: int, u3329: int) -> int:
    """Joins two residues by the explicit Chinese remainder theorem.

    Args:
        u769: The value mod± 769.
        u3329: The value mod± 3329.

    Returns:
        The value mod± 769·3329.
    """
    return u769 + 769 * centred((u3329 - u769) * pow(769, -1, 3329), 3329)


def multi_moduli_product(c: Poly, a: Poly) -> Poly:
    """c·a by two transforms, which together are wide enough for c·t0 and c·t1.

    Args:
        c: The challenge.
        a: A polynomial.

    Returns:
        The product mod± 769·3329.
    """
    return list(map(explicit_crt, product(c, a, 769), product(c, a, 3329)))
