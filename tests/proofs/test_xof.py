"""The sponges and the lane scheduler keep to their buffers, and have no undefined behaviour."""

import re

import pytest

from harness import PROFILE
from proofs.frama_c import Program
from proofs.planting import planted

ENTRIES = "absorbing", "one_state", "four_lanes", "eight_lanes", "whole_sponges"
# Every loop is followed to its end. C allows == between pointers into different objects.
PRECISION = "-eva-min-loop-unroll 64 -eva-warn-undefined-pointer-comparison none"


def program(folder, **changes):
    define = f"-DHEAD_STEP={PROFILE.proved_head_step}"
    return Program(folder, ["xof.c"], ("xof/",), define, **changes)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    return program(tmp_path_factory.mktemp("xof"))


@pytest.mark.parametrize("entry", ENTRIES)
def test_runner(shipped, entry):
    assert shipped.complaints(entry, PRECISION) == []


BUGS = {
    "eight_lanes": ("writable", "sponge.h", "RATE + DL_SHAKE128_RATE)", "RATE + DL_SHAKE256_RATE)"),
    "one_state": (
        "out of bounds|readable",
        "sponge.c",
        "next->length >= rate",
        "next->length >= rate - 64",
    ),
    "whole_sponges": (
        "writable",
        "whole.c",
        "gathered[DL_GATHERED_BYTES];",
        "gathered[DL_GATHERED_BYTES - 1];",
    ),
}


@pytest.mark.parametrize("entry", BUGS)
def test_a_planted_bug_fails(entry, tmp_path):
    complaint, name, right, wrong = BUGS[entry]
    broken = program(tmp_path, csrc=planted(tmp_path, f"xof/{name}", right, wrong))
    assert re.search(complaint, "\n".join(broken.complaints(entry, PRECISION)))
