"""In the signing methods and in offline signing, no branch or address depends on a secret."""

import platform
from pathlib import Path

import pytest

import pydilithium as dl

from harness import toolchain


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_secrets_reach_no_branch_or_address(compiler):
    toolchain.require(compiler, compiler)
    flags = ["-O2", "-gdwarf-4", "-DDL_TRACK_SECRETS"]
    driver = Path(__file__).with_name("secret_flow_lab.c")
    objects = toolchain.compile_all(compiler, platform.machine(), flags, [driver])
    program = toolchain.link(compiler, "secret_flow_lab", objects)
    valgrind = toolchain.require("valgrind", "valgrind")
    printed = toolchain.run(
        valgrind, "-q", "--error-exitcode=9", "--vex-guest-max-insns=15", program
    )
    backends = [name for name in dl.backends.available() if name != "avx512"]
    assert printed.splitlines() == [f"{name} {(6 + 5 + 6) * 8 + 2}" for name in backends]
