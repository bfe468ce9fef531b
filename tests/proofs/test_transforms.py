"""Each backend's transforms are FIPS 204's, and keep their bounds, for every allowed input."""

import ctypes
import re
from functools import cache, partial

import numpy as np
import pytest

import build_plan
from harness import PROFILE, toolchain
from proofs.planting import planted
from proofs.symbolic import UnprovedError, ir
from proofs.symbolic.affine import Affine, Form, Q, Unknown, tight_bounds
from proofs.symbolic.machine import Machine

N, MAX_COLUMNS, DOT_LIMIT = 256, 8, 1 << 56
X86, ARM = ["--target=x86_64-linux-gnu"], ["--target=thumbv7m-none-eabi"]
M3, M4 = [*ARM, "-mcpu=cortex-m3"], [*ARM, "-mcpu=cortex-m4"]
# The file under csrc/kernels, the table that it defines, and its target.
GROUPS = {
    "portable": ("portable/transform.c", "dl_portable_transform", X86),
    "avx2": ("avx2/transform.c", "dl_avx2_transform", X86),
    "avx512": ("avx512/transform.c", "dl_avx512_transform", X86),
    "avx512/vnni": ("avx512/transform_vnni.c", "dl_avx512_transform_vnni", X86),
    "neon": ("neon/transform.c", "dl_neon_transform", ["--target=aarch64-linux-gnu"]),
    "z15": ("z15/transform.c", "dl_z15_transform", ["--target=s390x-linux-gnu"]),
    "cortex-m3": ("armv7m/transform.c", "dl_armv7m_transform", M3),
    "cortex-m4": ("armv7m/transform.c", "dl_armv7m_transform", M4),
    "cortex-m3/vartime": ("armv7m/transform_vartime.c", "dl_armv7m_transform_vartime", M3),
    "cortex-m4/vartime": ("armv7m/transform_vartime.c", "dl_armv7m_transform_vartime", M4),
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


@cache
def module_of(csrc, group):
    name, _, flags = GROUPS[group]
    return ir.Module(ir.translate(csrc, f"kernels/{name}", flags))


def range_of_right_output(machine, out, matrix):
    """Fails unless each output is, modulo q, its row of the matrix times the inputs."""
    words = [machine.domain.signed(word, 32) for word in machine.words(out, N, 32)]
    for n, word in enumerate(words):
        if not np.array_equal(machine.domain.residue(word), [*matrix[n], 0]):
            raise UnprovedError(f"coefficient {n} may be wrong modulo q")
    lows, highs = zip(*map(tight_bounds, words), strict=True)
    return min(lows), max(highs)


def prove_forward(group, bits, csrc=build_plan.ROOT, in_place=False):
    domain = Affine(N)
    machine = Machine(module_of(csrc, group), domain)
    inputs = [domain.input(n, -(1 << bits), 1 << bits) for n in range(N)]
    source = machine.array(inputs, 32, writable=in_place, summarised=True)
    out = source if in_place else machine.new(32 * N, summarised=True)
    machine.kernel(GROUPS[group][1], 0)(out, source, ((32, bits),))
    low, high = range_of_right_output(machine, out, FORWARD)
    if max(-low, high) >= ntt_bound(bits):
        raise UnprovedError(f"the output may reach {low} to {high}")
    print(f"{group}: |in| <= 2^{bits} gives |out| <= {max(-low, high) / Q:.2f} q")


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
    machine = Machine(module_of(csrc, group), Affine(count * N))
    a, b = (machine.array(words, 32, writable=False) for words in any_factors(machine, count))
    out = machine.new(32 * N, summarised=True)
    machine.kernel(GROUPS[group][1], 1)(out, a, b, ((32, count),))
    require_reduced_inverse(machine, out, count)


@pytest.mark.parametrize("bits", PROFILE.proved_ntt_bits)
@pytest.mark.parametrize("group", GROUPS)
def test_forward(group, bits):
    prove_forward(group, bits, in_place=bits != 23)


@pytest.mark.parametrize("count", PROFILE.proved_row_lengths)
@pytest.mark.parametrize("group", GROUPS)
def test_inverse(group, count):
    prove_inverse(group, count)


@pytest.mark.parametrize("group", ["cortex-m3/vartime", "cortex-m4/vartime"])
def test_stepwise_inverse(group):
    machine = Machine(module_of(build_plan.ROOT, group), Affine(MAX_COLUMNS * N))
    a, b = any_factors(machine, MAX_COLUMNS)
    out = machine.array([0] * N, 32)
    for start in range(0, MAX_COLUMNS * N, N):
        pair = (machine.array(words[start : start + N], 32, writable=False) for words in (a, b))
        machine.kernel("dl_armv7m_stepwise", 0)(out, *pair)
    machine.word(out).memory.summarised = True
    machine.kernel("dl_armv7m_stepwise", 1)(out)
    require_reduced_inverse(machine, out, MAX_COLUMNS)


def test_every_transform_of_the_core_is_listed():
    defined = {
        table
        for source in (build_plan.ROOT / "kernels").rglob("*.c")
        for table in re.findall(r"^const dl_transform_kernels (\w+)", source.read_text(), re.M)
    }
    assert defined == {table for _, table, _ in GROUPS.values()}


FORWARD_PROOF, INVERSE_PROOF = partial(prove_forward, bits=13), partial(prove_inverse, count=1)
WRONG, TOO_LARGE = "wrong modulo q|not known", "the output may reach"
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
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    group, prove, complaint, name, right, wrong = BUGS[bug]
    with pytest.raises(UnprovedError, match=complaint):
        prove(group, csrc=planted(tmp_path, f"kernels/{name}", right, wrong))
