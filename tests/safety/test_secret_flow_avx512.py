"""No branch or address depends on a secret in `avx512`, which valgrind cannot run.

MemorySanitizer follows the secrets instead. It runs the kernels' source as compiled for AVX2, with
the bodies of msan/avx512.h for their intrinsics, and as compiled for AVX-512 where the CPU has it.
"""

import os
import re
from pathlib import Path

import pytest

from pydilithium._native import selection
from pydilithium.reference import PARAMETER_SETS

import build_plan
from harness import PROFILE, targets, toolchain
from harness.calls import LEVELS

pytestmark = pytest.mark.skipif("avx512" not in selection.BUILT, reason="avx512 needs x86-64")

HERE = Path(__file__).parent
KERNELS = build_plan.ROOT / "kernels" / "avx512"
TRACKING = ["-fsanitize=memory", "-gdwarf-4", "-g1", "-O1", "-fwrapv", "-DNDEBUG"]
TRACKING += ["-include", HERE / "msan" / "tracking.h"]
BODIES = ["-include", HERE / "msan" / "avx512.h", "-Wno-psabi"]
# By the backend that this CPU must be able to run. The later extensions always run as bodies.
INSTRUCTION_SETS = {
    "avx2": ["-mno-avx512f"],
    "avx512/skylake-x": [f"-mno-avx512{name}" for name in ("vbmi", "vbmi2", "ifma", "vnni")],
}
# Between them these install every kernel: a backend, and the features that its CPU lacks.
VARIANTS = {
    "intel": ("avx512", ["amd", "wide-zen"]),
    "amd": ("avx512", []),
    "alternatives": ("avx512/alternatives", []),
}

each_build = pytest.mark.parametrize("built_for", targets.each(INSTRUCTION_SETS))


def program(built_for, replaced=None):
    """`replaced` is a file that takes the place of the AVX-512 kernel of the same name."""
    clang = toolchain.require("clang", "clang, with libclang-rt-dev and libsimde-dev")
    sources = build_plan.sources("x86_64")
    wide = [source for source in sources if source.parent.name == "avx512"]
    rest = [source for source in sources if source not in wide]
    objects = toolchain.compile_each(clang, [*rest, HERE / "secret_flow.c"], TRACKING)
    flags = [*TRACKING, *BODIES, *INSTRUCTION_SETS[built_for]]
    if replaced:
        wide.remove(KERNELS / replaced.name)
        own = build_plan.flags(KERNELS / replaced.name)
        objects += toolchain.compile_each(clang, [replaced], [*own, *flags])
    objects += toolchain.compile_each(clang, wide, flags)
    return toolchain.link(clang, "secret_flow", objects, ["-fsanitize=memory"])


def follow(executable, backend, lacking, *arguments):
    features = targets.feature_mask(set(selection.feature_names(-1)) - set(lacking))
    environment = os.environ | {"FEATURES": str(features), "MSAN_OPTIONS": "allow_addr2line=1"}
    command = [*toolchain.FIXED_LAYOUT, executable, backend, *arguments]
    return toolchain.attempt(*command, env=environment)


@each_build
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("part", "names"),
    [
        ("scheme", list(PARAMETER_SETS)),
        (
            "methods" if PROFILE.piped.every_method else "some-methods",
            [params.name for params in LEVELS[: PROFILE.levels_for_methods]],
        ),
    ],
    ids=["scheme", "methods"],
)
def test_nothing_is_reported(built_for, variant, part, names):
    """The signatures equal the portable backend's, so the bodies compute what they should."""
    done = follow(program(built_for), *VARIANTS[variant], part, *names)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout.split()[0]) >= 4 * len(names)
    assert done.stdout == follow(program(built_for), "portable", [], part, *names).stdout


def reported_in(done):
    found = re.search(r"use-of-uninitialized-value\n +#0 \w+ in \w+ \S*?(\w+\.c):", done.stderr)
    assert found, done.stderr
    return found[1]


@each_build
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("kind", ["branch", "address"])
def test_a_leak_after_the_kernels_is_reported(built_for, variant, kind):
    assert (
        reported_in(follow(program(built_for), *VARIANTS[variant], kind, "ML-DSA-44"))
        == "secret_flow.c"
    )


# A kernel's file, a line that occurs once in it, and the secret bit that then picks an address.
PLANTED = {
    # Reached from the seed through Keccak, the sampler, both transforms and the matrix product.
    "t": ("rounding.c", "store(minus_t1->c + n, minus_high);", "minus_t1->c[n] & 1"),
    # Reached from the mask's seed in the same way.
    "w": ("rounding.c", "store(c, sub(r, multiple));", "*c < 0"),
    # Reached from three bits of the key, and only through a carry.
    "s": ("challenge.c", "vector largest = _mm512_setzero_si512();", "s->bytes[0] & 4"),
}


@each_build
@pytest.mark.parametrize("secret", PLANTED)
def test_a_secret_index_in_a_kernel_is_reported(built_for, secret, tmp_path):
    name, line, bit = PLANTED[secret]
    text = (KERNELS / name).read_text()
    assert text.count(line) == 1
    leak = f"static volatile char planted[2]; planted[{bit}] = 1;"
    (tmp_path / name).write_text(text.replace(line, line + leak))
    done = follow(program(built_for, tmp_path / name), *VARIANTS["intel"], "scheme", "ML-DSA-44")
    assert reported_in(done) == name
