"""Bradbury, Hess: Fast Quantum-Safe Cryptography on IBM Z."""

from .comparing import Comparison, Comparisons, running, saved
from .work import REFERENCE, ROUND3, ROUND3_AES

# The paper's speedups, for each set of ROUND3 and then of ROUND3_AES.
SPEEDUPS = {
    "keygen": (6.6, 5.1, 6.6, 14.6, 11.7, 17.7),
    "sign": (12.3, 12.5, 10.9, 17.7, 18.7, 17.8),
    "verify": (8.2, 8.5, 7.9, 16.1, 18.3, 19.6),
}


def table_4() -> Comparisons:
    """s390x: the reference method in scalar C, and on z15's vectors, KLMD and KMA.

    A whole hash or keystream counts as one instruction, so these savings are upper bounds.
    """
    for name, speedups in SPEEDUPS.items():
        for params, speedup in zip(ROUND3 + ROUND3_AES, speedups, strict=True):
            before = running("s390x:portable", name, params, REFERENCE)
            after = running("s390x:z15/uninterrupted", name, params, "ntt/ntt/z-by-vector")
            yield Comparison(f"{params.name} {name}", before, after, saved(speedup, 1))


COUNTED = {"z15-4": table_4}
