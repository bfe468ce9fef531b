"""With a bug planted in any kernel group, a backend makes no key."""

import os
import platform
import sys

import pytest

import build_plan
from harness import extension, targets, toolchain

# A file in csrc/kernels, text that occurs once in it, what replaces that, and the set to use.
BUGS = {
    "no rejection": ("avx2/challenge.c", "any_reaches(largest, bound);", "!bound;", "ML-DSA-44"),
    "eta 4 rejects nothing": (
        "avx2/challenge.c",
        "parts, 2, bound)",
        "parts, 2, 1 << 23)",
        "ML-DSA-65",
    ),
    "lanes swapped": ("avx2/keccak.c", "out[2], out[3]}", "out[3], out[2]}", "ML-DSA-44"),
    "keccak": ("portable/keccak.c", "(state, 1);", "(state, 1), state[24] ^= 1;", "ML-DSA-44"),
    "aes": ("portable/aes.c", "counter, nonce)", "counter, nonce & 0xff)", "Dilithium2-AES"),
    "transform": ("portable/transform.c", "j < count;", "j < count && j < 7;", "ML-DSA-87"),
    "challenge": ("portable/challenge.c", "(sum, bound);", "(sum, bound + 1);", "ML-DSA-87"),
    "sampling": ("portable/sampling.c", "candidate < DL_Q", "candidate < DL_Q - 8192", "ML-DSA-44"),
    "lower bound": ("portable/rounding.c", "(bound - 1 + x)", "(bound + x)", "ML-DSA-65"),
    "upper bound": ("portable/rounding.c", "(bound - 1 - x)", "(bound - x)", "Dilithium5"),
    "c*t0 unchecked": (
        "portable/rounding.c",
        "failures |= outside(centred, gamma2);",
        "",
        "ML-DSA-44",
    ),
    "packing": ("portable/packing.c", "c[2] << 2 * bits", "c[2] << 8", "ML-DSA-44"),
}

PROGRAM = """
import sys, pydilithium as dl
try:
    print(dl.PrivateKey.generate(sys.argv[1]).backend)
except dl.Error as error:
    print(error)
"""


def first_key(folder, path, right, wrong, params):
    original = build_plan.ROOT / "kernels" / path
    text = original.read_text()
    assert text.count(right) == 1
    (folder / original.name).write_text(text.replace(right, wrong))
    sources = [each for each in build_plan.sources(platform.machine()) if each != original]
    objects = toolchain.compile_each("gcc", sources, toolchain.SHARED_FLAGS)
    flags = [*build_plan.flags(original), *toolchain.SHARED_FLAGS, "-Wno-unused"]
    objects += toolchain.compile_each("gcc", [folder / original.name], flags)
    environment = {
        "PYTHONPATH": str(extension.site("gcc", objects)),
        "PYDILITHIUM_BACKEND": original.parent.name,
    }
    return toolchain.run(
        sys.executable, "-c", PROGRAM, params, env=os.environ | environment
    ).strip()


@pytest.mark.parametrize("bug", BUGS)
def test_it_is_caught(bug, tmp_path):
    backend = BUGS[bug][0].split("/")[0]
    if backend not in targets.native():
        pytest.skip(f"this CPU cannot run {backend}")
    assert first_key(tmp_path, *BUGS[bug]) == f"the {backend} backend failed its known-answer check"


def test_a_harmless_change_is_not(tmp_path):
    change = "portable/sampling.c", "candidate < DL_Q", "candidate <= DL_Q - 1"
    assert first_key(tmp_path, *change, "ML-DSA-44") == "portable"
