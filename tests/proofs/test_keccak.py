"""Each Keccak in software is FIPS 202's permutation, all 24 rounds of it, for every state."""

import hashlib
from functools import partial, reduce

import pytest

import build_plan
from proofs.backends import PROVED, module_of, tables
from proofs.planting import require_caught
from proofs.symbolic import UnprovedError
from proofs.symbolic.keccak import BITS, ROUNDS, WORDS, KeccakBits, one_round, state_word
from proofs.symbolic.machine import Machine
from proofs.symbolic.memory import Function, target
from proofs.symbolic.values import each_path, number

RATES = 168, 136


def states_after(rounds, width):
    """Word i of lane j is at i * width + j."""
    return [state_word(lane, rounds, i) for i in range(WORDS) for lane in range(width)]


def require_permuted(machine, states, width, lanes):
    for n, expected in enumerate(states_after(ROUNDS, width)):
        if n % width < lanes and machine.words(machine.moved(states, 64 * n), 1, 64) != [expected]:
            raise UnprovedError(f"word {n // width} of lane {n % width} may be wrong")


def prove_permute(machine, permute, width):
    machine.call_through(permute, state := machine.array(states_after(0, 1), 64))
    require_permuted(machine, state, 1, 1)


def prove_permute_lanes(machine, permute_lanes, width):
    for lanes in each_path(range(1, width + 1)):
        states = machine.array(states_after(0, width), 64)
        machine.call_through(permute_lanes, states, ((32, lanes),))
        require_permuted(machine, states, width, lanes.value)


def prove_read_lanes(machine, read_lanes, width):
    words = states_after(0, width)
    for rate in RATES:
        for lanes in each_path(range(1, width + 1)):
            outs = [machine.new(8 * rate) for _ in range(width)]
            pointers = machine.new(64 * width, machine.vector(outs), writable=False)
            states = machine.array(words, 64, writable=False)
            machine.call_through(read_lanes, pointers, states, ((32, lanes),), number(rate, 64))
            for lane, out in enumerate(outs[: lanes.value]):
                if machine.words(out, rate // 8, 64) != words[lane::width][: rate // 8]:
                    raise UnprovedError(f"lane {lane} may be read wrongly")


def prove_tables(backend, names, csrc=build_plan.ROOT):
    """Each function once, though several tables may hold it."""
    machine, proved = Machine(module_of(backend, "keccak", csrc), KeccakBits()), set()
    for name in names:
        width, _, *functions, _ = machine.table(name)
        width = machine.number(width)
        proofs = (prove_permute, prove_permute_lanes, prove_read_lanes)[: 1 if width == 1 else 3]
        for proof, function in zip(proofs, functions, strict=False):
            if (key := (target(function, Function).name, width)) not in proved:
                proof(machine, function, width)
                proved.add(key)


@pytest.mark.parametrize("backend", PROVED["keccak"])
def test_permutations(backend):
    prove_tables(backend, tables(backend, "keccak"))


def test_the_steps_that_the_proofs_use_are_those_of_shake():
    block = bytes(range(167))
    padded = int.from_bytes(block + b"\x9f", "little")
    state = [padded >> n & 1 for n in range(BITS)]
    state = reduce(one_round, range(ROUNDS), state)
    out = sum(bit << n for n, bit in enumerate(state)).to_bytes(BITS // 8, "little")
    assert out[:168] == hashlib.shake_128(block).digest(168)


WRONG = "may be wrong"
BUGS = {
    "a wrong rotation": ("portable", "dl_portable_keccak", WRONG, "keccak_planes.h",
                         "R(23, 56)", "R(23, 57)"),
    "a wrong last constant": ("portable", "dl_portable_keccak", "word 0 of lane 0", "tables.c",
                              "0x8000000080008008", "0x8000000080008009"),
    "two rounds too few": ("portable", "dl_portable_keccak", WRONG, "keccak_rounds.h",
                           "round < DL_COUNT", "round + 2 < DL_COUNT"),
    "a lane from its neighbour": ("neon", "dl_neon_keccak", "of lane 2", "neon/keccak.c",
                                  "states[WIDTH * i + 2]};", "states[WIDTH * i + 2 - (i == 9)]};"),
    "lanes read crosswise": ("avx2", "dl_avx2_keccak", "lane 2 may be read", "avx2/keccak.c",
                             "out[2], out[3]};", "out[3], out[2]};"),
    "iota on the wrong register": ("avx512", "dl_avx512_keccak_zen5", WRONG,
                                   "avx512/keccak_assembly.h", '%}, %%" #kind "7, %%" #kind "7',
                                   '%}, %%" #kind "8, %%" #kind "8'),
    "a register not declared": ("avx512", "dl_avx512vl_keccak", "uses xmm29",
                                "avx512/keccak_assembly.h", '"xmm29", ', ""),
    "memory not declared": ("avx512", "dl_avx512vl_keccak", "uses memory", "avx512/keccak_inline.h",
                            '"memory", ', ""),
    "an early clobber left out": ("avx512", "dl_avx512vl_keccak", "constraints .* not modelled",
                                  "avx512/keccak_inline.h", '"+&r"', '"+r"'),
    "assembly that may be dropped": ("avx512", "dl_avx512vl_keccak", "vmovq.* is not modelled",
                                     "avx512/keccak_inline.h", "__asm__ volatile", "__asm__"),
    "a wrong constant in assembly": ("cortex-m4", "dl_armv7m_keccak", WRONG,
                                     "armv7m/keccak_three_rounds.S", "0x80008082", "0x80008083"),
    "a stack not restored": ("cortex-m4", "dl_armv7m_keccak", "not restored",
                             "armv7m/keccak_three_rounds.S", "add sp, #44", "add sp, #40"),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    backend, table, *change = BUGS[bug]
    require_caught(partial(prove_tables, backend, [table]), tmp_path, *change)
