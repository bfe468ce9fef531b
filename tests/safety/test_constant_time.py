"""No branch, address or division depends on a secret, in the backends that valgrind can run."""

import platform
import re
import subprocess
from pathlib import Path

import pytest

import pydilithium as dl

import build_plan
from harness import DEPTH, toolchain

BUILDS = [(compiler, level) for level in ("-O2", "-O3", "-Os") for compiler in ("gcc", "clang")]
each_build = pytest.mark.parametrize(("compiler", "level"), BUILDS if DEPTH > 1 else BUILDS[:2])
SECRET_FOLDERS = "scheme", "xof", "support", "kernels"


def objects(compiler, level):
    toolchain.require(compiler, compiler)
    flags = [level, "-gdwarf-4", "-DDL_TRACK_SECRETS"]
    driver = Path(__file__).with_name("secret_flow.c")
    return toolchain.compile_all(compiler, platform.machine(), flags, [driver])


def memcheck(compiler, level, *arguments):
    program = toolchain.link(compiler, "secret_flow", objects(compiler, level))
    # Long runs of vector code overflow valgrind's translator unless it takes short blocks.
    options = ["-q", "--error-exitcode=9", "--exit-on-first-error=yes", "--vex-guest-max-insns=15"]
    command = [toolchain.require("valgrind", "valgrind"), *options, program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def divisions(path):
    listing = toolchain.run("objdump", "--disassemble", "--no-show-raw-insn", path)
    return re.findall(r"^\s*\w+:\s+(v?[isu]?div\w*)", listing, re.MULTILINE)


@each_build
def test_secrets_reach_no_branch_or_address(compiler, level):
    done = memcheck(compiler, level)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == [name for name in dl.backends.available() if name != "avx512"]


@pytest.mark.parametrize(
    ("kind", "report"), [("branch", "Conditional jump"), ("address", "Use of uninitialised value")]
)
def test_a_planted_leak_is_reported(kind, report):
    done = memcheck("gcc", "-O2", kind)
    assert done.returncode == 9
    assert report in done.stderr
    assert "secret_flow.c" in done.stderr.splitlines()[1]


@each_build
def test_nothing_divides(compiler, level):
    sources = build_plan.sources(platform.machine())
    found = {
        source: divisions(compiled)
        for source, compiled in zip(sources, objects(compiler, level), strict=False)
        if source.relative_to(build_plan.ROOT).parts[0] in SECRET_FOLDERS
    }
    assert len(found) > 20
    assert {source: names for source, names in found.items() if names} == {}


def test_a_planted_division_is_reported(tmp_path):
    source = "int high_bits(int r, int gamma2) { return r / (2 * gamma2); }"
    toolchain.run("gcc", "-O2", "-xc", "-c", "-", "-o", tmp_path / "planted.o", input=source)
    assert len(divisions(tmp_path / "planted.o")) == 1
