"""The oldest compilers that docs/packaging.md names, from conda-forge."""

import dataclasses
import os
import sys
from pathlib import Path

import pytest

import pydilithium as dl

import build_plan
from harness import ROOT, extension, toolchain
from harness.conda import conda
from harness.emulators.aarch64 import ARM64, MAX

KNOWN_ANSWERS = Path(__file__).with_name("known_answers.py")
GCC = "x86_64-conda-linux-gnu-gcc"


def build(compiler, folder):
    environment = os.environ | {"CC": str(compiler), "PYDILITHIUM_WERROR": ""}
    options = ["--build-lib", folder, "--build-temp", folder / "objects"]
    return toolchain.attempt(
        sys.executable, "setup.py", "build", *options, cwd=ROOT, env=environment
    )


@pytest.mark.parametrize(
    ("package", "program"), [("gcc_impl_linux-64=9", GCC), ("clang=12", "clang")]
)
def test_it_builds_every_backend(package, program, tmp_path):
    built = build(conda(package, program), tmp_path)
    assert built.returncode == 0, built.stderr
    printed = toolchain.run(
        sys.executable, KNOWN_ANSWERS, env=os.environ | {"PYTHONPATH": tmp_path}
    )
    assert printed.startswith(f"known answers pass on {' '.join(dl.backends.available())} with")


def test_an_older_gcc_is_told_so(tmp_path):
    built = build(conda("gcc_impl_linux-64=7", GCC), tmp_path)
    assert built.returncode != 0
    assert "need GCC 8 or later" in built.stderr


def test_clang_12_leaves_the_sha3_keccak_out_and_says_so():
    clang = conda("clang=12", "clang")
    compiler = f"{clang} --target={ARM64.triplet} -isystem /usr/{ARM64.triplet}/include"
    source = build_plan.ROOT / "kernels" / "neon" / "keccak_sha3.c"
    flags = [*build_plan.flags(source), f"-I{build_plan.ROOT}", "-fsyntax-only"]
    assert "no SHA-3 intrinsics" in toolchain.attempt(*compiler.split(), *flags, source).stderr

    objects = toolchain.compile_all(compiler, ARM64.machine, toolchain.SHARED_FLAGS)
    (headers,) = ARM64.root.glob("usr/include/python3*")
    system = dataclasses.replace(ARM64)
    system.site = extension.site(ARM64.compiler, objects, python_headers=headers)
    assert system.python(KNOWN_ANSWERS, cpu=MAX).startswith("known answers pass on neon portable")
