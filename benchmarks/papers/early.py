"""Ravi, Sen Gupta, Chattopadhyay, Bhasin: Improving Speed of Dilithium's Signing Procedure.

Numbers are the percentages that it saved in scenarios 1, 2 and 3. It used Round 2's sets, so its
Dilithium2, 3 and 4 stand beside Round 3's Dilithium2, 3 and 5.
"""

import hashlib
from functools import partial
from itertools import count

from pydilithium.reference import Params

import build_plan
from . import builds, work
from .comparing import Comparison, Comparisons, Contender
from .machines import BACKENDS, M4_PLAIN, M4_PORTABLE, PLAIN, kernel_names
from .work import FEW_MUS, MUS, REFERENCE, ROUND3, ROUND3_AES, Work
from harness import calls, methods, targets
from harness.emulators import armv7m
from markdown_table import print_table

BY_BLOCK = "ntt/ntt/z-by-block/montgomery"


def _scenarios(
    plain: str, after: str, paper: dict[Params, tuple], mus: list[bytes] = MUS
) -> Comparisons:
    """Ref on the plain machine, against early evaluation on the other."""
    for params, figures in paper.items():
        for scenario, figure in enumerate(figures, 1):
            sides = (
                Contender(machine, method, partial(work.signing, params, method, scenario, mus))
                for machine, method in ((plain, REFERENCE), (after, BY_BLOCK))
            )
            yield Comparison(f"{params.name} scenario {scenario}", *sides, figure)


def table_2() -> Comparisons:
    """Ref and Opt-1: early evaluation alone. Scenario 3 is for one attempt."""
    shake = (9.88, 9.57, 23.5), (8.69, 10.0, 26.2), (6.77, 8.38, 20.95)
    aes = (6.919, 8.23, 22.4), (6.498, 8.17, 26.5), (6.414, 8.18, 26.5)
    return _scenarios(PLAIN, PLAIN, dict(zip(ROUND3 + ROUND3_AES, shake + aes, strict=True)))


def table_3() -> Comparisons:
    """Ref and Opt-2, which also inlines and unrolls. Scenario 3 is for one attempt."""
    shake = (20.9, 22.4, 29.1), (21.1, 24.3, 31.38), (18.85, 23.7, 27.2)
    aes = (15.15, 19.3, 27.59), (15.72, 20.0, 31.53), (15.65, 20.0, 31.7)
    return _scenarios(PLAIN, "portable", dict(zip(ROUND3 + ROUND3_AES, shake + aes, strict=True)))


def table_4() -> Comparisons:
    """Cortex-M4: Ref against Opt-1, and then against Opt-2. Scenario 3 is for one attempt."""
    yield from _scenarios(M4_PLAIN, M4_PLAIN, {ROUND3[1]: (6.45, 7.01, 23.35)}, FEW_MUS)
    figures = (19.59, 23.41, 33.42), (20.45, 24.64, 35.21), (18.34, 24.67, 33.49)
    yield from _scenarios(M4_PLAIN, M4_PORTABLE, dict(zip(ROUND3, figures, strict=True)), FEW_MUS)


def table_5() -> None:
    """Cortex-M4: bytes of flash for the scheme, its portable kernels and the lab's methods.

    Ref and Opt-1 are one build here, which is given its order of checks when it runs.
    """
    parts = "scheme/", "xof/", "kernels/portable/", "lab/methods/", "lab/kernels/roots.c"
    parts += "lab/kernels/portable/methods.c", "lab/kernels/portable/reductions.c"

    def flash_bytes(plain: bool) -> int:
        return sum(
            armv7m.flash_bytes(compiled)
            for source, compiled in builds.m4_objects(plain).items()
            if source.relative_to(build_plan.ROOT).as_posix().startswith(parts)
        )

    plain, unrolled = flash_bytes(True), flash_bytes(False)
    growth = f"{unrolled / plain - 1:.1%}"
    rows = [("Ref and Opt-1", plain, "", "0.56%"), ("Opt-2", unrolled, growth, "17.6%")]
    print_table(["Variant", "Bytes", "Growth", "Paper"], rows)


def _attempts(params: Params) -> Work:
    """Signing with the key held, in units of an attempt."""
    sk, target = work.key_of(params).to_expanded_bytes(), targets.InProcess(BACKENDS[0])

    def needed(mu: bytes) -> int:
        seed = hashlib.shake_256(sk[32:64] + mu).digest(64)
        tries = (methods.offline_call(params, sk, mu, 1, seed, n * params.l) for n in count())
        return next(n for n, call in enumerate(tries, 1) if target.one(call).read()[-8] == calls.OK)

    return Work(work.signing(params, methods.DEFAULT, scenario=2).call, sum(map(needed, MUS)))


def aes() -> Comparisons:
    """SHAKE against AES, for one attempt, since the two variants' luck with a message differs."""
    for backend in reversed(BACKENDS):
        before = Contender(backend, "shake", partial(_attempts, ROUND3[1]))
        cipher = f"aes/{kernel_names(backend)['aes']}"
        after = Contender(backend, cipher, partial(_attempts, ROUND3_AES[1]))
        yield Comparison("Dilithium3", before, after, -20.5 if backend == "portable" else None)


TIMED = {"early-2": table_2, "early-3": table_3, "early-aes": aes}
COUNTED = {"early-4": table_4}
REPORTS = {"early-5": table_5}
