"""Each backend's transforms are FIPS 204's, and keep their bounds, for every allowed input."""

import ctypes
from functools import cache, partial

import numpy as np
import pytest

import build_plan
from harness import PROFILE, toolchain
from proofs.backends import PROVED, N, Q, module_of, tables
from proofs.planting import require_caught
from proofs.symbolic import UnprovedError
from proofs.symbolic.affine import Affine, Form, Unknown, tight_bounds
from proofs.symbolic.machine import Machine
from proofs.symbolic.memory import target
from proofs.symbolic.values import each_path

MAX_COLUMNS, DOT_LIMIT, MOST_BITS = 8, 1 << 56, 23
# The backend, and the table of kernels.
GROUPS = {
    backend + table.partition("_transform")[2].replace("_", "/"): (backend, table)
    for backend in PROVED["transform"]
    for table in tables(backend, "transform")
}

# FIPS 204, 2.5: entry i of the transform is the polynomial at zeta^(2 * BitRev8(i) + 1).
EXPONENTS = np.array([2 * int(f"{i:08b}"[::-1], 2) + 1 for i in range(N)])
POWERS = np.array([pow(1753, e, Q) for e in range(2 * N)])
FORWARD = POWERS[np.outer(EXPONENTS, range(N)) % (2 * N)]
INVERSE = POWERS[-np.outer(range(N), EXPONENTS) % (2 * N)] * pow(N, -1, Q) % Q


@cache
def ntt_bound(bits):
    """From kernels.h itself."""
    text = '#include "kernels/kernels.h"\nint bound(unsigned bits) { return dl_ntt_bound(bits); }'
    command = "clang", "-shared", f"-I{build_plan.ROOT}", "-xc", "-", "-o"
    key = text, (build_plan.ROOT / "kernels" / "kernels.h").read_bytes()
    library = toolchain.cached(
        "bound.so", key, lambda path: toolchain.run(*command, path, input=text)
    )
    return ctypes.CDLL(library).bound(bits)


def machine_for(group, inputs, csrc=build_plan.ROOT):
    return Machine(module_of(GROUPS[group][0], "transform", csrc), Affine(inputs))


def range_of_right_output(machine, out, matrix):
    """Fails unless each output is, modulo q, its row of the matrix times the inputs."""
    words = [machine.domain.signed(word, 32) for word in machine.words(out, N, 32)]
    for n, word in enumerate(words):
        if not np.array_equal(machine.domain.residue(word), [*matrix[n], 0]):
            raise UnprovedError(f"coefficient {n} may be wrong modulo q")
    lows, highs = zip(*map(tight_bounds, words), strict=True)
    return min(lows), max(highs)


def prove_forward(group, csrc=build_plan.ROOT, in_place=False, sizes=range(MOST_BITS + 1)):
    """One run serves all the sizes that take its path, since its inputs include theirs."""
    for bits in each_path(sizes):
        machine, largest = machine_for(group, N, csrc), 1 << bits.value
        inputs = [machine.domain.input(n, -largest, largest) for n in range(N)]
        source = machine.array(inputs, 32, writable=in_place, summarised=True)
        out = source if in_place else machine.new(32 * N, summarised=True)
        machine.kernel(GROUPS[group][1], 0)(out, source, ((32, bits),))
        low, high = range_of_right_output(machine, out, FORWARD)
        if max(-low, high) >= ntt_bound(bits.value):
            raise UnprovedError(f"the output may reach {low} to {high}")
        # Sizes that are promised a tighter bound than this run shows get a run of their own.
        bits.alike = {size for size in bits.alike if max(-low, high) < ntt_bound(size)}
        print(f"{group}: |in| <= 2^{bits.value} gives |out| <= {max(-low, high) / Q:.2f} q")


def any_factors(machine, count):
    """a and b: any words whose products at each coefficient keep to the contract's sum."""
    a, b = ([Form({Unknown(-(1 << 31), (1 << 31) - 1): 1}) for _ in range(count * N)] for _ in "ab")
    for i, pair in enumerate(zip(a, b, strict=True)):
        product = machine.domain.input(i, -DOT_LIMIT, DOT_LIMIT, budget=i % N)
        machine.domain.define_product(*pair, product)
    return a, b


def require_reduced_inverse(machine, out, count):
    low, high = range_of_right_output(machine, out, np.tile(INVERSE, count))
    if low < 0 or high >= Q:
        raise UnprovedError(f"the output may reach {low} to {high}")


def prove_inverse(group, count, csrc=build_plan.ROOT):
    machine = machine_for(group, count * N, csrc)
    a, b = (machine.array(words, 32, writable=False) for words in any_factors(machine, count))
    out = machine.new(32 * N, summarised=True)
    machine.kernel(GROUPS[group][1], 1)(out, a, b, ((32, count),))
    require_reduced_inverse(machine, out, count)


@pytest.mark.parametrize("in_place", [False, True], ids=["apart", "in place"])
@pytest.mark.parametrize("group", GROUPS)
def test_forward(group, in_place):
    prove_forward(group, in_place=in_place)


@pytest.mark.parametrize("count", PROFILE.proved_row_lengths)
@pytest.mark.parametrize("group", GROUPS)
def test_inverse(group, count):
    prove_inverse(group, count)


@pytest.mark.parametrize("group", ["cortex-m3/vartime", "cortex-m4/vartime"])
def test_stepwise_inverse(group):
    machine = machine_for(group, MAX_COLUMNS * N)
    a, b = any_factors(machine, MAX_COLUMNS)
    out = machine.array([0] * N, 32)
    for start in range(0, MAX_COLUMNS * N, N):
        pair = (machine.array(words[start : start + N], 32, writable=False) for words in (a, b))
        machine.kernel("dl_armv7m_stepwise", 0)(out, *pair)
    target(out).memory.summarised = True
    machine.kernel("dl_armv7m_stepwise", 1)(out)
    require_reduced_inverse(machine, out, MAX_COLUMNS)


FORWARD_PROOF, INVERSE_PROOF = partial(prove_forward, sizes=[13]), partial(prove_inverse, count=1)
WRONG, TOO_LARGE = "wrong modulo q|not known", "the output may reach"
NTT = "static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {"
# With quadwords, these indices would change nothing.
BYTE_PERMUTE = f"""__attribute__((target("avx512vbmi"))) {NTT}
  dl_poly copy = *in;
  const vector quadwords = _mm512_set_epi64(7, 6, 5, 4, 3, 2, 1, 0);
  store(copy.c, _mm512_permutex2var_epi8(load(in->c), quadwords, load(in->c)));
  in = &copy;"""
BUGS = {
    "an overflow": ("portable", INVERSE_PROOF, "signed overflow", "tables.h",
                    "DL_INVERSE_BIAS = 32 * DL_Q", "DL_INVERSE_BIAS = 250 * DL_Q"),
    "a stray load": ("portable", FORWARD_PROOF, "outside its", "portable/transform.c",
                     "j < start + d;", "j <= start + d;"),
    "too small a bias": ("z15", INVERSE_PROOF, "negative value", "tables.h",
                         "DL_INVERSE_BIAS = 32 * DL_Q", "DL_INVERSE_BIAS = 8 * DL_Q"),
    "a root from the wrong lane": ("neon", FORWARD_PROOF, WRONG, "neon/transform.c",
                                   "&v[7], four, 3);\n}", "&v[7], four, 2);\n}"),
    "no last reduction": ("avx2", FORWARD_PROOF, TOO_LARGE, "halves.h",
                          "if (bits <= DL_D) {", "if (bits < DL_D) {"),
    "a wrong fold": ("avx512/vnni", FORWARD_PROOF, WRONG, "halves.h",
                     "1023 - 8 * (1 << 16)", "1023 - 7 * (1 << 16)"),
    "a lost carry": ("cortex-m3", FORWARD_PROOF, WRONG + "|overflow|may reach", "armv7m/multiply.h",
                     "a_high = (a + 0x8000) >> 16", "a_high = a >> 16"),
    "a pointer past the row": ("cortex-m4/vartime", INVERSE_PROOF, "outside its",
                               "armv7m/transform.h", "x + (count - 1) * DL_N", "x + count * DL_N"),
    "a reduction lost at one size": ("avx2", partial(prove_forward, sizes=range(14)), TOO_LARGE,
                                     "halves.h", "bits <= DL_D", "bits <= DL_D && bits != 10"),
    "a negative value shifted by 32": ("portable", INVERSE_PROOF, "negative value",
                                       "portable/transform.c", "multiple * DL_Q) >> 32)",
                                       "multiple * DL_Q) >> 32 << 32 >> 32)"),
    "bytes permuted for quadwords": ("avx512", FORWARD_PROOF, r"var\.qi\.512 is not modelled",
                                     "avx512/transform.h", NTT, BYTE_PERMUTE),
    "halves tied crosswise": ("cortex-m4", INVERSE_PROOF, "smlal.* is not modelled",
                              "armv7m/multiply.h", '"+r"(sum.low), "+r"(sum.high) : "r"(a), "r"(b)',
                              '"=r"(sum.low), "=r"(sum.high) : "r"(a), "r"(b), '
                              '"1"(sum.low), "0"(sum.high)'),
    "an early clobber left out": ("cortex-m3", INVERSE_PROOF, "adds.* is not modelled",
                                  "armv7m/multiply.h", '#16"\n          : "+&r"', '#16"\n : "+r"'),
    "a barrier that loses its value": ("portable", INVERSE_PROOF, '"=r,r.* is not modelled',
                                       "../support/compiler.h", '"+r"(value)',
                                       '"=r"(value) : "r"(value)'),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    group, prove, *change = BUGS[bug]
    require_caught(partial(prove, group), tmp_path, *change)
