"""Each backend's rounding kernels give FIPS 204's values and exact verdicts, for every input."""

from functools import cache, partial

import pytest
import z3

import build_plan
from proofs.backends import PROVED, N, Q, module_of, only_table
from proofs.planting import require_caught
from proofs.symbolic.machine import Machine
from proofs.symbolic.solver import prove, prove_defined
from proofs.symbolic.terms import Terms, variable
from proofs.symbolic.values import number
from proofs.symbolic.verdicts import is_outside, prove_verdict

GAMMAS = (Q - 1) // 88, (Q - 1) // 32


def start(backend, index, csrc):
    machine = Machine(module_of(backend, "rounding", csrc), Terms())
    return machine, machine.kernel(only_table(backend, "rounding"), index)


def any_polynomial(low, high, bits=32):
    return [variable(bits, low, high) for _ in range(N)]


def prove_each(claim, *columns):
    """A column is a word for each coefficient, and their width."""
    for n in range(N):
        prove(claim, *((words[n], bits) for words, bits in columns), about=f"coefficient {n}")


def is_power2round(t, s2, minus_t1, t0):
    """Algorithm 35 on t + s2, with t1 negated."""
    r = t0 - minus_t1 * 2**13
    congruent = z3.Or(r == t + s2 - Q, r == t + s2, r == t + s2 + Q)
    return z3.And(
        congruent, r >= 0, r < Q, t0 > -(2**12), t0 <= 2**12, minus_t1 >= -1023, minus_t1 <= 0
    )


def power2round_sum(backend, csrc):
    machine, kernel = start(backend, 0, csrc)
    t, s2 = any_polynomial(0, Q - 1), any_polynomial(1 - Q, Q - 1)
    high, low = machine.new(32 * N), machine.array(t, 32)
    kernel(high, low, machine.array(s2, 32, writable=False))
    columns = t, s2, machine.words(high, N, 32), machine.words(low, N, 32)
    prove_each(is_power2round, *((words, 32) for words in columns))
    prove_defined(machine.domain)


@cache
def is_decomposition(gamma2):
    """Algorithm 36."""

    def claim(w, w1, w0):
        w1 = z3.ZeroExt(24, w1)
        plain = z3.And(w == w1 * (2 * gamma2) + w0, -gamma2 < w0, w0 <= gamma2)
        right = z3.If(w < Q - gamma2, plain, z3.And(w1 == 0, w0 == w - Q))
        return z3.And(right, w1 < (Q - 1) // (2 * gamma2))

    return claim


def decompose(backend, csrc):
    for gamma2 in GAMMAS:
        machine, kernel = start(backend, 1, csrc)
        w = any_polynomial(0, Q - 1)
        high, low = machine.new(8 * N), machine.array(w, 32)
        kernel(high, low, number(gamma2))
        w1, w0 = machine.words(high, N, 8), machine.words(low, N, 32)
        prove_each(is_decomposition(gamma2), (w, 32), (w1, 8), (w0, 32))
        prove_defined(machine.domain)


def centred(x):
    return z3.If(x > Q // 2, x - Q, x)


def is_outside_when_centred(x, bound):
    return is_outside(centred(x), bound)


@cache
def is_hint(gamma2):
    """Algorithm 39: whether the high bits of w - c * s2 + c * t0 are other than w1."""

    def claim(r0, ct0, w1, bit):
        w1 = z3.ZeroExt(24, w1)
        r = w1 * (2 * gamma2) + r0 + centred(ct0)
        r = z3.If(r < 0, r + Q, z3.If(r >= Q, r - Q, r))
        # Algorithm 36 gives w1 to one interval, and 0 to the top of the range too.
        near = z3.And(r - w1 * (2 * gamma2) > -gamma2, r - w1 * (2 * gamma2) <= gamma2)
        stays = z3.Or(near, z3.And(w1 == 0, r >= Q - gamma2))
        return z3.Or(is_outside_when_centred(ct0, gamma2), (bit == 0) == stays)

    return claim


def make_hint(backend, csrc):
    for gamma2 in GAMMAS:
        machine, kernel = start(backend, 2, csrc)
        r0, ct0 = any_polynomial(1 - gamma2, gamma2 - 1), any_polynomial(0, Q - 1)
        w1, hint = any_polynomial(0, (Q - 1) // (2 * gamma2) - 1, bits=8), machine.new(N)
        columns = (r0, 32), (ct0, 32), (w1, 8)
        inputs = (machine.array(*column, writable=False) for column in columns)
        verdict = machine.word(kernel(hint, *inputs, number(gamma2)))
        written = machine.words(hint, N // 8, 8)
        bits = [machine.domain.extract(written[n // 8], 8, n % 8, 1) for n in range(N)]
        prove_each(is_hint(gamma2), *columns, (bits, 1))
        prove_verdict(verdict, ct0, (0, Q - 1), gamma2, is_outside_when_centred)
        prove_defined(machine.domain)


def exceeds(backend, csrc):
    """Up to 2^24, since add_product_exceeds passes it sums that are past its contract's 2^23."""
    machine, kernel = start(backend, 3, csrc)
    a, bound = any_polynomial(-(2**24), 2**24), variable(32, 1, 2**23)
    verdict = kernel(machine.array(a, 32, writable=False), ((32, bound),))
    prove_verdict(machine.word(verdict), a, (-(2**24), 2**24), bound)
    prove_defined(machine.domain)


@pytest.mark.parametrize("proof", [power2round_sum, decompose, make_hint, exceeds])
@pytest.mark.parametrize("backend", PROVED["rounding"])
def test_kernel(backend, proof):
    proof(backend, build_plan.ROOT)


BUGS = {
    "a tie rounded up": ("portable", power2round_sum, "a counterexample", "portable/rounding.c",
                         "(1 << (DL_D - 1)) - 1)", "(1 << (DL_D - 1)))"),
    "a negative value shifted": ("portable", power2round_sum, "signed shift", "portable/rounding.c",
                                 "r - (high << DL_D)", "r + (-high << DL_D)"),
    "an overflow that cancels": ("portable", exceeds, "signed overflow", "portable/rounding.c",
                                 "(bound - 1 + x)", "(bound - 1 + INT32_MAX + x - INT32_MAX)"),
    "a short reciprocal": ("avx2", decompose, "a counterexample", "kernels.h", "45101", "45100"),
    "a hint's corner at one place": ("avx512", make_hint, "coefficient 255:", "avx512/rounding.c",
                                     "_mm512_min_epi32(load_signed_bytes(w1->c + n),",
                                     "_mm512_mask_min_epi32(splat(1), ~((n == 240) << 15), "
                                     "load_signed_bytes(w1->c + n),"),
    "a hint's edge on the wrong side": ("neon", make_hint, "a counterexample", "neon/rounding.c",
                                        "splat(-gamma2)", "splat(gamma2)"),
    "c * t0 checked uncentred": ("avx2", make_hint, "verdict", "avx2/rounding.c",
                                 "(largest, centred)", "(largest, product)"),
    "a bound that is one too far": ("portable", exceeds, "verdict", "portable/rounding.c",
                                    "(bound - 1 + x)", "(bound + x)"),
    "a chain left out": ("z15", exceeds, r"may miss 128 .* \[4, 5, 6, 7, 12,", "z15/rounding.c",
                         "vec_max(largest[0], largest[1])", "largest[0]"),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    backend, proof, *change = BUGS[bug]
    require_caught(partial(proof, backend), tmp_path, *change)
