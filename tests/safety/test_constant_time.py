"""No branch, address or division depends on a secret, in the backends that valgrind can run."""

import platform
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from pydilithium.reference import PARAMETER_SETS

import build_plan
from harness import PROFILE, methods, targets, toolchain
from harness.calls import LEVELS
from harness.emulators.aarch64 import ARM64
from harness.emulators.s390x import S390X, WITH_VECTORS
from harness.foreign import Foreign

REPORTED = 9
# Long runs of vector code overflow valgrind's translator unless it takes short blocks.
OPTIONS = ["-q", f"--error-exitcode={REPORTED}", "--exit-on-first-error=yes"]
OPTIONS += ["--vex-guest-max-insns=15"]
CPYTHON_FLAGS = ["-fPIC", "-fwrapv", "-DNDEBUG"]  # What it adds for the extension.
# All C handles secrets in constant time, but for these.
VARIABLE_TIME = "lab/calls/", "lab/observe.c"
DIVISIONS = {
    "x86_64": r"v?i?div\w*",
    "aarch64": r"[suf]div",
    "s390x": r"(?:d(?:r|l|lr|lg|lgr|sg|sgr|sgf|sgfr|[de]br?)?|[vw]fd[ds]b)",
}


@dataclass
class Build:
    compiler: str = ""
    optimisation: str = ""  # Without one, each file has the level that it ships with.
    foreign: Foreign | None = None
    cpu: str = ""

    def __str__(self):
        return (self.foreign.machine if self.foreign else self.compiler) + self.optimisation

    @property
    def machine(self):
        return self.foreign.machine if self.foreign else platform.machine()

    @property
    def cc(self):
        if self.foreign:
            return self.foreign.compiler
        return toolchain.require(self.compiler, self.compiler)

    def objects(self, driver="secret_flow.c"):
        flags = [*self.optimisation.split(), *CPYTHON_FLAGS]
        flags += ["-gdwarf-4", "-g1", "-DDL_TRACK_SECRETS"]
        if self.foreign:
            flags.append(f"-idirafter{self.foreign.root}/usr/include")
        sources = [Path(__file__).with_name(driver)]
        return toolchain.compile_all(self.cc, self.machine, flags, sources)

    def memcheck(self, *arguments):
        program = toolchain.link(self.cc, "secret_flow", self.objects())
        if self.foreign:
            valgrind = self.foreign.valgrind(self.cpu)
        else:
            valgrind = [toolchain.require("valgrind", "valgrind")]
        command = [*valgrind, *OPTIONS, program, *arguments]
        return toolchain.attempt(*command)

    def signatures(self, *arguments):
        done = self.memcheck(*arguments)
        assert done.returncode == 0, done.stderr
        return int(done.stdout.split()[0])

    def divisions(self, path):
        objdump = f"{self.foreign.triplet}-objdump" if self.foreign else "objdump"
        listing = toolchain.run(objdump, "--disassemble", "--no-show-raw-insn", path)
        return re.findall(rf"^\s*\w+:\s+({DIVISIONS[self.machine]})\s", listing, re.MULTILINE)


OPTIMISATIONS = ["", *PROFILE.other_optimisations]
NATIVE = [Build(compiler, level) for level in OPTIMISATIONS for compiler in ("gcc", "clang")]
# valgrind has neither AVX-512, nor Arm's SHA-3, nor CPACF's SHAKE.
HERE = [name for name in targets.BACKENDS if name != "avx512"]
EMULATED = [
    (Build(foreign=ARM64, cpu="cortex-a72"), "neon"),
    (Build(foreign=S390X, cpu=WITH_VECTORS), "z15"),
]

NATIVE_BACKENDS = [
    pytest.param(build, name, marks=targets.skip_unless_runnable(name))
    for build in NATIVE
    for name in HERE
]
LEAKS = [("branch", "Conditional jump"), ("address", "Use of uninitialised value")]


@pytest.mark.parametrize(("build", "backend"), NATIVE_BACKENDS + EMULATED, ids=str)
def test_the_scheme(build, backend):
    assert build.signatures(backend, "scheme", *PARAMETER_SETS) == 4 * len(PARAMETER_SETS)


@pytest.mark.parametrize(("build", "backend"), NATIVE_BACKENDS + EMULATED, ids=str)
def test_the_methods(build, backend):
    levels = LEVELS[: PROFILE.levels_for_methods]
    every = PROFILE.piped.every_method and not build.foreign
    total = sum(len(methods.names(params)) for params in levels)
    part = "methods" if every else "some-methods"
    signed = build.signatures(backend, part, *(params.name for params in levels))
    assert signed == (total if every else total // len(methods.T_PRODUCTS)) + len(levels) * len(
        methods.TRANSFORMS
    )


@pytest.mark.parametrize(
    ("build", "backend", "kind", "report"),
    [(NATIVE[0], "portable", *leak) for leak in LEAKS]
    + [(*machine, *leak) for machine in EMULATED for leak in LEAKS],
    ids=str,
)
def test_a_planted_leak_is_reported(build, backend, kind, report):
    done = build.memcheck(backend, kind, "ML-DSA-44")
    assert done.returncode == REPORTED
    assert re.search(rf"{report}.*\n.* leak \(secret_flow.c", done.stderr), done.stderr


@pytest.mark.parametrize("build", NATIVE + [build for build, _ in EMULATED], ids=str)
def test_nothing_divides_but_what_was_planted(build, tmp_path):
    found = {
        source: build.divisions(compiled)
        for source, compiled in zip(
            build_plan.sources(build.machine), build.objects(), strict=False
        )
        if not source.relative_to(build_plan.ROOT).as_posix().startswith(VARIABLE_TIME)
    }
    assert len(found) > 20
    assert {source: names for source, names in found.items() if names} == {}

    source = "int high_bits(int r, int gamma2) { return r / (2 * gamma2); }"
    toolchain.run(build.cc, "-O2", "-xc", "-c", "-", "-o", tmp_path / "planted.o", input=source)
    assert len(build.divisions(tmp_path / "planted.o")) == 1


@pytest.mark.parametrize("build", NATIVE, ids=str)
def test_the_stack_is_wiped(build):
    """The wipe's own return addresses and saved registers stay."""

    def words_left(*flags):
        objects = build.objects("stack_residue.c")
        return int(toolchain.run(toolchain.link(build.cc, "residue", objects, ["-static", *flags])))

    assert words_left() <= 6
    assert words_left("-Wl,--wrap=dl_wipe_stack") > 25
