"""Huang et al.: Revisiting Keccak and Dilithium Implementations on ARMv7-M.

These count the instructions of the firmware library under qemu, and give the paper's cycles in
brackets. firmware.py has its Tables 2 and 5, and the speeds of its Table 6.
"""

import random
from functools import cache

from pydilithium.reference import Params

from . import work
from .firmware_parts import Step, share_of_hashing, steps_of
from .work import FEW_MUS, ROUND3
from harness import calls
from harness.calls import call
from harness.emulators import armv7m
from harness.strategies import draw_challenge
from markdown_table import print_table

D2, D3, D5 = ROUND3
M3, M4 = "cortex-m3", "cortex-m4"
ZEROS = [0] * 256


@cache
def _small_product(cpu: str, params: Params, of_t0: bool = False) -> list[Step]:
    """The first step prepares a polynomial, the last multiplies it, and the others prepare c."""
    c = calls.terms(draw_challenge(random.Random(0), params.tau))
    if of_t0:
        return steps_of(cpu, call("multiply_t0", params, ZEROS, c))
    return steps_of(cpu, call("add_product_exceeds", params, ZEROS, ZEROS, c, 1))


@cache
def _modulo_q(backend: str) -> list[int]:
    """An NTT, and a pointwise product with its inverse NTT, which are one kernel."""
    kernels = call("ntt", D2, 13, ZEROS), call("inverse_ntt_of_dot", D2, 1, ZEROS, ZEROS)
    with armv7m.open_backend(backend.partition("/")[0], backend, counting=True) as board:
        return [armv7m.instructions(board, once) for once in kernels]


def _beside(ours: float, paper: int | None) -> str:
    return f"{ours:,.0f}" + (f" ({paper:,})" if paper else "")


def table_3() -> None:
    """Instructions of each part of a product, with the paper's cycles in brackets.

    Modulo q, the pointwise product is part of the inverse NTT. The last column is what follows the
    inverse layers: their scale, and then the CRT, or else the addition and the check.
    """
    rows = []
    for backend, paper in {
        M3: (33077, 36661 + 8528),
        f"{M3}/vartime": (19405, 21051 + 4944),
        M4: (8066, 8388 + 1931),
    }.items():
        forward, inverse = map(_beside, _modulo_q(backend), paper)
        rows.append([f"`{backend}`", "q", forward, "", inverse, ""])
    for cpu, modulus, steps, paper in [
        (M3, "769", _small_product(M3, D3), (7830, 3989, 8543, None)),
        (M3, "769·3329", _small_product(M3, D3, of_t0=True), (15626, 8061, 17037, 3735)),
        (M4, "257", _small_product(M4, D2), (5497, 1201, 5540, None)),
        (M4, "769", _small_product(M4, D3), (4456, 1717, 4593, None)),
    ]:
        ours = steps[0].layers, *steps[-1]
        rows.append([f"`{cpu}`", modulus, *map(_beside, ours, paper)])
    print_table(["CPU", "Modulus", "NTT", "Pointwise", "Inverse NTT", "Finish"], rows, labels=2)


def table_4() -> None:
    """Thousands of instructions for c times a vector, with the transforms of both.

    The paper's cycles are in brackets. Its c·t1 is computed as its c·t0 is, and costs the same.
    The baseline for c·t0 has the M3's long multiplies, which count once and take several cycles.
    """
    # The baseline's backend, the vector, and by level the paper's cycles before and after.
    cases = [
        (M3, "s1", [(346, 106), (424, 128), (580, 172)]),
        (M3, "s2", [(346, 106), (502, 150), (658, 194)]),
        (f"{M3}/vartime", "t0", [(269, 195), (328, 284), (446, 372)]),
        (M4, "s1", [(None, 56), (None, 70), (None, 92)]),
        (M4, "s2", [(None, 56), (None, 78), (None, 110)]),
    ]
    rows = []
    for backend, vector, levels in cases:
        cpu, (forward, inverse) = backend.partition("/")[0], _modulo_q(backend)
        for params, paper in zip(ROUND3, levels, strict=True):
            size = params.l if vector == "s1" else params.k
            operand, *challenge, product = map(sum, _small_product(cpu, params, vector == "t0"))
            before = forward + size * (forward + inverse)
            after = sum(challenge) + size * (operand + product)
            cells = map(_beside, (before / 1000, after / 1000), paper)
            rows.append([f"`{backend}`", params.name, vector, *cells, f"{1 - after / before:.0%}"])
    print_table(["Baseline", "Set", "Vector", "Modulo q", "Small NTT", "Saved"], rows, labels=3)


def table_6() -> None:
    """Cortex-M4: the share of instructions that hash, and in brackets the paper's, of cycles."""
    shares = (80.57, 60.02, 77.2), (82.92, 58.97, 79.61), (84.14, 63.05, 81.95)

    def row(params: Params, paper: tuple[float, ...]) -> list[str]:
        key = work.key_of(params)
        pk, sk = key.public_key().to_bytes(), key.to_expanded_bytes()
        signature = key.sign_mu(FEW_MUS[0], deterministic=True)
        operations = (
            [call("generate", params, bytes(32))],
            [calls.sign_call(params, sk, None, [mu]) for mu in FEW_MUS],
            [calls.verify_call(params, pk, None, FEW_MUS[:1], signature, held=False)],
        )
        ours = (share_of_hashing(M4, each) for each in operations)
        return [params.name, *(f"{a:.0%} ({b:.0f}%)" for a, b in zip(ours, paper, strict=True))]

    print_table(["Parameters", "keygen", "sign", "verify"], map(row, ROUND3, shares))


REPORTS = {"armv7m-3": table_3, "armv7m-4": table_4, "armv7m-6": table_6}
