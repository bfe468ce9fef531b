"""The NTT as Zheng et al. compute it: with reductions that need no division, and none at the end.

Both functions agree with `ring.ntt` modulo q, and give the very numbers that the lab's C gives.
"""

from collections.abc import Callable

from .params import N
from .reductions import montgomery, tailored
from .ring import ZETAS, Poly, centred


def _times_zeta(x: int, m: int) -> int:
    return montgomery(x * centred(ZETAS[m] * 2**32))


def _ntt(w: Poly, times_first_zeta: Callable[[int], int]) -> Poly:
    w = list(w)
    m = 0
    for length in (128, 64, 32, 16, 8, 4, 2, 1):
        for start in range(0, N, 2 * length):
            m += 1
            for j in range(start, start + length):
                t = times_first_zeta(w[j + length]) if m == 1 else _times_zeta(w[j + length], m)
                w[j], w[j + length] = w[j] + t, w[j] - t
    return w


def montgomery_ntt(w: Poly) -> Poly:
    """The NTT with Montgomery's reduction in every layer.

    Args:
        w: A polynomial.

    Returns:
        Its transform, unreduced.
    """
    return _ntt(w, lambda x: _times_zeta(x, 1))


def tailored_ntt(w: Poly, bits: int) -> Poly:
    """The NTT whose first layer reduces only as far as the size of its input demands.

    Args:
        w: A polynomial, within 2^bits.
        bits: Up to 2, the first layer has no reduction. Up to 17 it has the tailored one, and
            beyond that Montgomery's.

    Returns:
        The transform, unreduced.
    """
    if bits > 17:
        return montgomery_ntt(w)
    zeta = centred(ZETAS[1])
    return _ntt(w, lambda x: x * zeta if bits <= 2 else tailored(x * zeta))
