"""Zheng, He, Shen, Xue, Zhao: Parallel Small Polynomial Multiplication for Dilithium.

Numbers are the cycles on its slides.
"""

from functools import partial

from . import work
from .comparing import Comparison, Comparisons, Contender, running, saved
from .work import REFERENCE, ROUND3

PSPM = "pspm64/pspm64/z-by-vector"
A72 = "aarch64:neon/cortex-a72"  # The paper's CPU, which has no SHA-3 instructions.


def _scheme(before: tuple[str, str], after: tuple[str, str], cycles: dict) -> Comparisons:
    """Each side is a machine and a method. The cycles are by operation, from level 2 up."""
    for name, levels in cycles.items():
        for params, figures in zip(ROUND3, levels, strict=False):
            sides = (running(machine, name, params, method) for machine, method in (before, after))
            yield Comparison(f"{params.name} {name}", *sides, saved(*figures))


def table_5() -> Comparisons:
    """The reference method in C, and PSPM for all four products."""
    cycles = {
        "sign": [(748500, 628171), (1281313, 891613), (1577046, 1148236)],
        "verify": [(185022, 166419), (291921, 269118), (474205, 456961)],
    }
    return _scheme(("portable", REFERENCE), ("portable", f"{PSPM}/montgomery"), cycles)


def table_6() -> Comparisons:
    """AArch64: the reference method in scalar C, and PSPM on NEON."""
    cycles = {
        "sign": [(8223359, 2934124), (12166847, 4927678)],
        "verify": [(1941673, 1231796), (3063575, 2073518)],
    }
    return _scheme(("aarch64:portable/scalar", REFERENCE), (A72, PSPM), cycles)


def table_7() -> Comparisons:
    """AArch64: an NTT on NEON, and PSPM on NEON. The paper's rival is the NTT of Becker et al."""
    cycles = {
        "sign": [(3327206, 2934124), (5321618, 4927678)],
        "verify": [(1191080, 1231796), (2018945, 2073518)],
    }
    return _scheme((A72, "ntt/ntt/z-by-vector"), (A72, PSPM), cycles)


def products() -> Comparisons:
    """Whole vectors at level 3, in C: Montgomery's NTT against Algorithms 6, 7 and 9.

    The slides give one figure for c·s1 and c·s2 together.
    """
    secrets = 73924, 8477
    cycles = {"s1": secrets, "s2": secrets, "t0": (88198, 14132), "t1": (90992, 11760)}
    for vector, figures in cycles.items():
        made = partial(work.product, ROUND3[1], vector)
        before = Contender("portable", "ntt/montgomery", partial(made, "ntt", "montgomery"))
        for name in "index", "index-nonnegative", "pspm64":
            after = Contender("portable", name, partial(made, name))
            yield Comparison(vector, before, after, saved(*figures) if name == "pspm64" else None)


TIMED = {"pspm-5": table_5, "pspm-products": products}
COUNTED = {"pspm-6": table_6, "pspm-7": table_7}
