"""The probe on Bochs's CPU models, and what gcc makes of masks."""

import re
from itertools import pairwise

import pytest

import build_plan
from harness import toolchain
from harness.calls import LEVELS, call
from harness.emulators.bochs import YMM_SAVED, ZMM_SAVED, Bochs
from harness.model import model_keys


@pytest.mark.parametrize(
    ("model", "saved_registers", "expected"),
    [
        ("tigerlake", ZMM_SAVED, "avx512"),
        ("tigerlake", YMM_SAVED, "avx2"),
        ("corei7_skylake_x", ZMM_SAVED, "avx2"),
    ],
)
def test_the_probe_picks_a_backend_that_runs(model, saved_registers, expected):
    params = LEVELS[0]
    calls = [call("backend", params), call("generate", params, bytes(32))]
    name, keys = Bochs(None, model, saved_registers).run(calls)
    assert name.read().decode() == expected
    assert keys.read() == b"".join(model_keys(params))


def test_skylake_x_runs_the_four_lane_keccak_in_fewer_instructions():
    """Tiger Lake has the whole avx512 backend, so there avx2 stays as it is."""
    four_lanes = call("permute", LEVELS[0], 4, bytes(range(200)) * 4)
    narrow, plain = (
        Bochs("avx2", model).one(four_lanes) for model in ("corei7_skylake_x", "tigerlake")
    )
    assert narrow.read() == plain.read()
    assert narrow.instructions < plain.instructions - 2000


def test_skylake_x_runs_the_variant_that_is_named_for_it():
    params, guest = LEVELS[0], Bochs("avx512/skylake-x", "corei7_skylake_x")
    assert " ".join(guest.kernel_names()) == "avx512/planes aes-ni avx512 avx512 avx2 avx512 avx2"
    assert guest.one(call("generate", params, bytes(32))).read() == b"".join(model_keys(params))


def test_a_cpu_without_vbmi_and_ifma_refuses_the_backend():
    with pytest.raises(AssertionError, match="cannot run avx512"):
        Bochs("avx512", "corei7_skylake_x").one(call("backend", LEVELS[0]))


def reads_past_a_spilled_mask(listing):
    """Reads of over 16 bits where a 16-bit mask was stored, unless the rest is cleared at once."""
    spilled, found = set(), []
    instructions = re.findall(r"^\s*\w+:\s+(\w+) *(\S*)", listing, re.MULTILINE)
    for (name, operands), (following, _) in pairwise([*instructions, ("", "")]):
        slot = re.search(r"[-\w]*\(%r[sb]p\)", operands)
        if not slot or (name, following) == ("movl", "movzwl"):
            continue
        if "mov" in name and operands.endswith(slot[0]):
            (spilled.add if name == "kmovw" else spilled.discard)(slot[0])
        elif slot[0] in spilled and not re.fullmatch(r"(kmov|mov|cmp|test)w|movzw[lq]", name):
            found.append(f"{name} {operands}")
    return found


def test_a_read_past_a_spilled_mask_is_noticed():
    listing = "1: kmovw %k0,0xfc(%rsp)\n2: kmovw 0xfc(%rsp),%k1\n3: popcntl 0xfc(%rsp),%r13d"
    assert reads_past_a_spilled_mask(listing) == ["popcntl 0xfc(%rsp),%r13d"]


def test_no_mask_is_read_back_wider_than_it_was_spilled():
    """ThreadSanitizer's calls force every mask onto the stack, where gcc 12 has misread one."""
    sources = sorted(build_plan.ROOT.glob("**/avx512/*.c"))
    flags = ["-fsanitize=thread", *toolchain.SHARED_FLAGS, "-O1"]
    objects = toolchain.compile_each("gcc", sources, flags)
    listing = toolchain.run("objdump", "-d", "-Msuffix", "--no-show-raw-insn", *objects)
    assert "kmovw" in listing
    functions = listing.split("\n\n")
    assert [read for code in functions for read in reads_past_a_spilled_mask(code)] == []
