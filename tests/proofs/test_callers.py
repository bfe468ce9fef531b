"""The scheme meets every kernel's contract and has no undefined behaviour, on any bytes at all."""

import re

import pytest

import build_plan
from harness import PROFILE
from proofs.frama_c import Program
from proofs.planting import planted

VERIFYING = "verifying_from_bytes", "verifying_with_expansion", "verifying_while_expanding"
ENTRIES = "generating", "importing", "signing", *VERIFYING[: PROFILE.proved_ways_to_verify]
# Which states Eva keeps apart. These cost time or precision, and never make a proof unsound.
PRECISION = (
    "-eva-min-loop-unroll 16 -eva-auto-loop-unroll 256 -eva-subdivide-non-linear 100 "
    "-eva-domains equality -eva-partition-value exceeded,unfilled,turn,has_packed "
    "-eva-slevel 8 "
    "-eva-slevel-function dl_keygen_check:64,dl_sign_respond:64,dl_sign:0,signing:0 "
    "-eva-split-return auto -eva-split-return-function consume_ball:0,exceeds:0,dl_sign_hint:0"
)


# Eva reads a copy of sign.c with these changes. Intervals cannot relate a nonce to kappa, so only
# the sanitized builds assert that. The loop is followed to a fixed point instead of being unrolled.
ADAPTATIONS = [
    ("DL_ASSERT(masks[j].nonce == kappa + j);", ""),
    ("for (unsigned kappa = 0;", "/*@ loop unroll 0; */ for (unsigned kappa = 0;"),
    ("kappa += suite->params.l", "kappa = any_later(kappa + suite->params.l)"),
]


def program(folder, parameter_set, csrc=build_plan.ROOT):
    for number, change in enumerate(ADAPTATIONS):
        csrc = planted(folder / str(number), "scheme/sign.c", *change, original=csrc)
    starts = "scheme/", "batch/", "support/", "xof/stream.c", "kernels/challenge.c"
    define = f"-DPARAMETER_SET={parameter_set}"
    return Program(folder, ["callers.c", "hashing.c"], starts, define, csrc=csrc)


@pytest.fixture(scope="module", params=range(PROFILE.proved_parameter_sets))
def shipped(request, tmp_path_factory):
    return program(tmp_path_factory.mktemp("callers"), request.param)


@pytest.mark.parametrize("entry", ENTRIES)
def test_operation(shipped, entry):
    assert shipped.complaints(entry, PRECISION) == []


BUGS = {
    "a secret understated": ("generating", "holds", "scheme/params.h",
                             "DL_SECRET_BITS = 2", "DL_SECRET_BITS = 0"),
    "a key's range unchecked": ("importing", "holds", "scheme/import.c",
                                "out_of_range |= ", "out_of_range = "),
    "z's check dropped": ("signing", "holds", "scheme/sign.c",
                          "return (dl_outcome){DL_Z_FAILED, j};", "continue;"),
    "the last nonces wrap": ("signing", "holds", "scheme/sign.h",
                             "DL_NONCES - 3 * DL_MAX_COLUMNS", "DL_NONCES - DL_MAX_COLUMNS"),
    "a hint below zero": ("verifying_from_bytes", "holds|out of bounds", "scheme/hints.c",
                                     "moved += modulus & (moved >> 31);", ""),
    "a hint count past omega": ("verifying_from_bytes", "out of bounds", "scheme/hints.c",
                                "end > params->omega", "end > params->omega + params->k + 1"),
    "a short part of a workspace": ("generating", "writable", "scheme/layout.c",
                                    "dl_packed_bytes(DL_D))", "dl_packed_bytes(DL_D) - 1)"),
    "a short expansion": ("verifying_with_expansion", "writable|out of bounds",
                          "scheme/expansion.c", "p->k * (p->l + 1)", "p->k * p->l"),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    entry, complaint, name, right, wrong = BUGS[bug]
    broken = program(tmp_path, 0, csrc=planted(tmp_path, name, right, wrong))
    assert re.search(complaint, "\n".join(broken.complaints(entry, PRECISION)))
