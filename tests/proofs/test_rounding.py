"""What the portable rounding kernels give, for every allowed input. Eva shows their safety."""

from functools import reduce
from operator import or_

import pytest
import z3

import build_plan
from proofs.planting import planted
from proofs.symbolic import UnprovedError, ir
from proofs.symbolic.machine import Machine
from proofs.symbolic.solver import BitVectors, any_word, prove

N, Q = 256, 8380417
SOURCE, GROUP = "kernels/portable/rounding.c", "dl_portable_rounding"


def machine_for(csrc):
    text = ir.translate(csrc, SOURCE, ["--target=x86_64-linux-gnu"])
    return Machine(ir.Module(text), BitVectors())


def any_polynomial(name, low, high):
    """Its free variables, and its coefficients."""
    return zip(*(any_word(f"{name}{n}", low, high) for n in range(N)), strict=True)


def prove_each(claims, *variables):
    """A claim for each coefficient. Those that differ only in their variables are solved once."""
    distinct = {}
    for n, claim in enumerate(claims):
        # Swapping two variables keeps the claim's truth, even if it names both.
        swaps = [pair for each in variables for pair in ((each[n], each[0]), (each[0], each[n]))]
        renamed = z3.substitute(claim, *swaps) if n else claim
        distinct[renamed.get_id()] = renamed
    for claim in distinct.values():
        prove(claim)


def power2round_sum(csrc):
    machine = machine_for(csrc)
    (free_t, t), (free_s2, s2) = any_polynomial("t", 0, Q - 1), any_polynomial("s", 1 - Q, Q - 1)
    high, low = machine.new(32 * N), machine.array(t, 32)
    machine.kernel(GROUP, 0)(high, low, machine.array(s2, 32, writable=False))

    def claim(t, s2, minus_t1, t0):
        r = t0 - minus_t1 * 2**13
        congruent = z3.Or(r == t + s2 - Q, r == t + s2, r == t + s2 + Q)
        return z3.And(
            congruent, r >= 0, r < Q, t0 > -(2**12), t0 <= 2**12, minus_t1 >= -1023, minus_t1 <= 0
        )

    outputs = machine.words(high, N, 32), machine.words(low, N, 32)
    prove_each(map(claim, t, s2, *outputs), free_t, free_s2)
    assert len(machine.domain.obligations) == N
    prove_each(machine.domain.obligations, free_t, free_s2)


def decompose(csrc):
    machine = machine_for(csrc)
    for gamma2 in (Q - 1) // 88, (Q - 1) // 32:
        free, w = any_polynomial("w", 0, Q - 1)
        high, low = machine.new(8 * N), machine.array(w, 32)
        machine.kernel(GROUP, 1)(high, low, ((32, gamma2),))

        def claim(w, w1, w0, gamma2=gamma2):
            w1 = z3.ZeroExt(24, w1)
            plain = z3.And(w == w1 * 2 * gamma2 + w0, -gamma2 < w0, w0 <= gamma2)
            right = z3.If(w < Q - gamma2, plain, z3.And(w1 == 0, w0 == w - Q))
            return z3.And(right, w1 < (Q - 1) // (2 * gamma2))

        prove_each(map(claim, w, machine.words(high, N, 8), machine.words(low, N, 32)), free)
    assert not machine.domain.obligations


def exceeds(csrc):
    """Up to 2^24, since add_product_exceeds passes it sums that are past its contract's 2^23."""
    machine = machine_for(csrc)
    (free, a), (_, bound) = any_polynomial("a", -(2**24), 2**24), any_word("bound", 1, 2**23)
    answer = machine.kernel(GROUP, 3)(machine.array(a, 32, writable=False), ((32, bound),))
    # One query is too slow. The answer is the sign of many words ORed, and each two of those show
    # whether one coefficient is outside.
    ored = machine.domain.ored
    pairs = zip(a, ored[0::2], ored[1::2], strict=True)
    prove_each([((u | v) < 0) == z3.Or(x >= bound, x <= -bound) for x, u, v in pairs], free)
    any_words = z3.BitVecs([f"word{i}" for i in range(len(ored))], 32)
    general = z3.substitute(machine.word(answer), *zip(ored, any_words, strict=True))
    prove((general == 1) == (reduce(or_, any_words) < 0))
    assert not machine.domain.obligations


@pytest.mark.parametrize("proof", [power2round_sum, decompose, exceeds])
def test_kernel(proof):
    proof(build_plan.ROOT)


@pytest.mark.parametrize(
    ("proof", "name", "right", "wrong"),
    [
        (power2round_sum, SOURCE, "(1 << (DL_D - 1)) - 1)", "(1 << (DL_D - 1)))"),
        (decompose, "kernels/kernels.h", "45101", "45100"),
        (exceeds, SOURCE, "(bound - 1 + x)", "(bound + x)"),
    ],
)
def test_a_planted_bug_fails(proof, name, right, wrong, tmp_path):
    with pytest.raises(UnprovedError, match="counterexample"):
        proof(planted(tmp_path, name, right, wrong))
