"""The portable kernels have no undefined behaviour, for any input that their contracts allow."""

import re

import pytest

import build_plan
from proofs.frama_c import HARNESS, Program
from proofs.planting import planted

# The entry points of eva/kernels.c, and how closely Eva must follow each.
PROOFS = {
    "keccak": "-eva-min-loop-unroll 25",
    "aes": "-eva-min-loop-unroll 64",
    "challenge": "-eva-min-loop-unroll 8 -eva-auto-loop-unroll 256",
    "challenge_to_poly": "-eva-min-loop-unroll 64",
    "sampling": "",
    # Intervals lose the sign of one shifted value, which test_rounding.py proves instead.
    "rounding": "-eva-min-loop-unroll 256 -no-warn-left-shift-negative",
    "packing": "-eva-min-loop-unroll 256",
}


def program(folder, **changes):
    starts = "kernels/portable/", "kernels/challenge.c", "kernels/tables.c"
    return Program(folder, ["kernels.c"], starts, "-DPROVING_KERNELS", **changes)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    return program(tmp_path_factory.mktemp("kernels"))


@pytest.mark.parametrize("entry", PROOFS)
def test_kernel(shipped, entry):
    assert shipped.complaints(entry, PROOFS[entry]) == []


def test_every_kernel_has_a_contract():
    kernels = set(re.findall(r"\(\*(\w+)\)\(", (build_plan.ROOT / "kernels/kernels.h").read_text()))
    harness = "".join((HARNESS / name).read_text() for name in ("contracts.h", "kernels.c"))
    named = set(re.findall(r"(\w+)\(", harness))
    not_portable = {"absorb", "finish", "squeeze", "permute_lanes", "read_lanes"}
    stepwise = {"add_product_vartime", "inverse_ntt_of_sum_vartime"}  # In test_transforms.py.
    callers_of_transforms = {"prepare_t0", "prepare_for_t0", "multiply_t0"}  # In test_callers.py.
    assert kernels - named == not_portable | stepwise | callers_of_transforms


BUGS = {
    "keccak": ("keccak_rounds.h", "round < DL_COUNT", "round <= DL_COUNT", "out of bounds"),
    "aes": ("portable/aes.c", "blocks - done, BATCH", "blocks, BATCH", "writable"),
    "challenge": (
        "kernels.h",
        "table->bytes + 2 * DL_N;",
        "table->bytes + 2 * DL_N + 1;",
        "readable",
    ),
    "sampling": (
        "portable/sampling.c",
        "i < length && filled < DL_N",
        "i < length",
        "out of bounds",
    ),
    "rounding": ("portable/rounding.c", "- 1) >> 9)", "- 1) >> 6)", "signed overflow"),
    "packing": ("portable/packing.c", "if (queued < bits)", "if (queued <= bits)", "readable"),
}


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    """With all the bugs at once, since each entry point reaches only its own."""
    folder, csrc = tmp_path_factory.mktemp("broken"), build_plan.ROOT
    for entry, (name, right, wrong, _) in BUGS.items():
        csrc = planted(folder / entry, f"kernels/{name}", right, wrong, original=csrc)
    return program(folder, csrc=csrc)


@pytest.mark.parametrize("entry", BUGS)
def test_a_planted_bug_fails(broken, entry):
    assert BUGS[entry][3] in "\n".join(broken.complaints(entry, PROOFS[entry]))


@pytest.mark.parametrize(
    ("slip", "complaint"), [("for (;;) {}", "is not reached"), ("prove(any(0, 1));", "Unknown")]
)
def test_an_unreached_claim_or_an_unmet_precondition_fails(slip, complaint, tmp_path):
    call = "RUN(keccak, permute(state));"
    harness = planted(tmp_path, "kernels.c", call, slip + call, original=HARNESS)
    found = program(tmp_path, harness=harness).complaints("keccak", PROOFS["keccak"])
    assert complaint in "\n".join(found)
