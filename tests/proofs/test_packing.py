"""Each backend's packing kernels are FIPS 204's, for every input and every `top`."""

import operator
from functools import partial

import pytest
import z3

import build_plan
from proofs.backends import PROVED, N, module_of, only_table
from proofs.planting import require_caught
from proofs.symbolic.machine import Machine
from proofs.symbolic.solver import prove, prove_defined
from proofs.symbolic.terms import Terms, variable
from proofs.symbolic.values import number

WIDTHS, W1_WIDTHS = (3, 4, 10, 13, 18, 20), (4, 6)


def start(backend, index, csrc):
    machine = Machine(module_of(backend, "packing", csrc), Terms())
    if backend == "cortex-m4":  # Its functions are in no table of this file.
        return machine, partial(machine.call, "@dl_armv7m_" + ("pack", "unpack", "pack_w1")[index])
    return machine, machine.kernel(only_table(backend, "packing"), index)


def any_bytes(machine, bits):
    """N fields, and their bytes by Algorithm 12: the least significant bit comes first."""
    fields = [variable(bits) for _ in range(N)]
    string = tuple((bits, field) for field in fields)
    return fields, [machine.word(machine.cut(string, at, 8)) for at in range(0, N * bits, 8)]


def is_top_minus(coefficient, top, field):
    return coefficient == top - z3.ZeroExt(32 - field.size(), field)


def prove_bytes(machine, out, expected):
    for n, pair in enumerate(zip(machine.words(out, len(expected), 8), expected, strict=True)):
        prove(operator.eq, *((byte, 8) for byte in pair), about=f"byte {n}")
    prove_defined(machine.domain)


def pack(backend, csrc):
    for bits in WIDTHS:
        machine, kernel = start(backend, 0, csrc)
        (fields, expected), top = any_bytes(machine, bits), ((32, variable(32, 0, 2**bits - 1)),)
        widened = (machine.extend(((bits, field),), 32, signed=False) for field in fields)
        a = [machine.word(machine.binary("sub", top, field, 32)) for field in widened]
        kernel(
            out := machine.new(N * bits), machine.array(a, 32, writable=False), number(bits), top
        )
        prove_bytes(machine, out, expected)


def unpack(backend, csrc):
    for bits in WIDTHS:
        machine, kernel = start(backend, 1, csrc)
        (fields, given), top = any_bytes(machine, bits), variable(32, 0, 2**bits - 1)
        out = machine.new(32 * N)
        kernel(out, machine.array(given, 8, writable=False), number(bits), ((32, top),))
        for n, a in enumerate(machine.words(out, N, 32)):
            prove(is_top_minus, (a, 32), (top, 32), (fields[n], bits), about=f"coefficient {n}")
        prove_defined(machine.domain)


def pack_w1(backend, csrc):
    for bits in W1_WIDTHS:
        machine, kernel = start(backend, 2, csrc)
        fields, expected = any_bytes(machine, bits)
        w1 = [machine.domain.join(field, bits, 0, 8 - bits) for field in fields]
        kernel(out := machine.new(N * bits), machine.array(w1, 8, writable=False), number(bits))
        prove_bytes(machine, out, expected)


@pytest.mark.parametrize("proof", [pack, unpack, pack_w1])
@pytest.mark.parametrize("backend", PROVED["packing"])
def test_kernel(backend, proof):
    proof(backend, build_plan.ROOT)


BUGS = {
    "a shift that loses a bit": ("neon", pack_w1, "a counterexample", "neon/packing.c",
                                 "vshrq_n_u8(fields.val[2], 4)", "vshrq_n_u8(fields.val[2], 5)"),
    "a store past the end": ("avx2", pack, "outside its object", "avx2/packing.c",
                             "LAST_GROUPS = 6", "LAST_GROUPS = 1"),
    "a load past the end": ("avx512", unpack, "outside its object", "avx512/packing.c",
                            "maskz_loadu_epi8(length,", "maskz_loadu_epi8(2 * length + 1,"),
    "a field from the wrong half": ("z15", unpack, "a counterexample", "z15/packing.c",
                                    "4 * (bits % 2) * half", "4 * (bits == 3) * half"),
    "a weight that saturates": ("avx512", pack_w1, "a counterexample", "avx512/packing.c",
                                "(1 | 1 << (8 + bits))", "(1 | 2 << (8 + bits))"),
    "a mask that is short": ("portable", unpack, "a counterexample", "portable/packing.c",
                             "((1u << bits) - 1)", "((1u << bits) - 1) & 0x7ffff"),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    backend, proof, *change = BUGS[bug]
    require_caught(partial(proof, backend), tmp_path, *change)
