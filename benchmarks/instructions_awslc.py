"""Counts the instructions of `neon` and of AWS-LC under one qemu counter, as a Markdown table.

Both run the same deterministic jobs from the bytes of a key, and must give the same bytes. cargo
fetches the AWS-LC that `awslc/Cargo.toml` names. Counts are exact, but they are not time.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

sys.path.extend(str(Path(__file__).parents[1] / folder) for folder in ("tests", "csrc"))

from pydilithium.reference import PARAMETER_SETS, Params

import build_plan
from harness import toolchain
from harness.calls import LEVELS, call
from harness.counting import Counted, counted
from harness.emulators.aarch64 import ARM64, MAX
from harness.remote import Piped
from markdown_table import print_table

HERE = Path(__file__).resolve().parent
# AWS-LC's CPU flags, from its arm_arch.h.
NEON, NEOVERSE_N1, SHA3, APPLE, NEOVERSE_V2 = (1 << bit for bit in (0, 7, 11, 13, 14))
# For each kind of core: qemu's CPU, and the kernels and flags that the two probes would choose.
CORES = {
    "Cortex-A72": ("cortex-a72", "neon", NEON),
    "Neoverse N1": ("neoverse-n1", "neon", NEON | NEOVERSE_N1),
    "Neoverse V2": (MAX, "neon", NEON | SHA3 | NEOVERSE_V2),
    "Apple": (MAX, "neon/wide-sha3", NEON | SHA3 | APPLE),
}
JOBS = "keygen", "sign", "verify"

# AWS-LC's ML-DSA and Keccak, with the flags of its release build.
SOURCES = (
    *("crypto/fipsmodule/bcm.c", "crypto/fipsmodule/cpucap/cpucap.c", "crypto/mem.c"),
    "crypto/thread_pthread.c",
    "crypto/fipsmodule/ml_dsa/mldsa/native/aarch64/src/*.S",
    "generated-src/linux-aarch64/crypto/fipsmodule/keccak1600-armv8.S",
    "third_party/s2n-bignum/s2n-bignum-imported/arm/sha3/*.S",
)
INCLUDES = ".", "include", "third_party/s2n-bignum/include"
INCLUDES += ("third_party/s2n-bignum/s2n-bignum-imported/include",)
FLAGS = "-O3", "-DNDEBUG", "-DMY_ASSEMBLER_SUPPORTS_NEON_SHA3_EXTENSION", "-D_XOPEN_SOURCE=700"
FLAGS += "-DAWS_LC_BUILTIN_SWAP_SUPPORTED", "-DAWS_LC_STDALIGN_AVAILABLE"
FLAGS += "-DDISABLE_CPU_JITTER_ENTROPY", "-ffunction-sections", "-fdata-sections"


def awslc_source() -> Path:
    listed = toolchain.run("cargo", "metadata", "--quiet", "--format-version=1", cwd=HERE / "awslc")
    (crate,) = (each for each in json.loads(listed)["packages"] if each["name"] == "aws-lc-sys")
    return Path(crate["manifest_path"]).with_name("aws-lc")


def runner() -> Path:
    """The tests' runner, with `awslc/counted.c` for the lab."""
    root = awslc_source()
    includes = [f"-I{root / folder}" for folder in INCLUDES]

    def compiled(source: Path) -> Path:
        command = [ARM64.compiler, *FLAGS, *includes, "-c", source]
        return toolchain.cached("aws-lc.o", command, partial(toolchain.run, *command, "-o"))

    theirs = [compiled(source) for pattern in SOURCES for source in sorted(root.glob(pattern))]
    core = set(build_plan.extension_sources(build_plan.CORE, ARM64.machine)) - {build_plan.BINDING}
    sources = [*sorted(core), toolchain.RUNNER / "serve.c", toolchain.RUNNER / "hosted.c"]
    ours = toolchain.compile_each(ARM64.compiler, sources, toolchain.SHARED_FLAGS)
    jobs = toolchain.compile_each(ARM64.compiler, [HERE / "awslc" / "counted.c"], includes)
    flags = ["-static", "-Wl,--gc-sections"]
    return toolchain.link(ARM64.compiler, "counted", [*jobs, *ours, *theirs], flags)


def profile(counter: Counted, job: str, params: Params, flags: int, messages: int) -> Counter[str]:
    """By function, the mean over the messages. Only signing depends on them to speak of."""
    numbers = range(messages if job == "sign" else 1)
    calls = [call(job, params, flags, bytes(32), number.to_bytes(32)) for number in numbers]
    ours = call(job, params, 0, calls[0].request[4:])
    if counter.target.one(calls[0]).read() != counter.target.one(ours).read():
        sys.exit(f"the two libraries disagree on {params.name}")
    total = sum(map(counter.profile, calls), Counter[str]())
    return Counter({name: count // len(calls) for name, count in total.items()})


def rows(arguments: argparse.Namespace) -> Iterator[list[object]]:
    program = runner()
    for core in arguments.cores:
        cpu, backend, flags = CORES[core]
        command = [ARM64.qemu, "-cpu", cpu, program]
        with counted(partial(Piped, command, backend)) as counter:
            for name, job in ((name, job) for name in arguments.params for job in JOBS):
                theirs, ours = (
                    profile(counter, job, PARAMETER_SETS[name], each, arguments.signatures)
                    for each in (flags, 0)
                )
                ratio = f"{theirs.total() / ours.total():.2f}"
                yield [core, f"{name} {job}", theirs.total(), ours.total(), ratio]
                for function, count in theirs.most_common(arguments.functions):
                    yield ["", f"↳ `{function}`", count, "", ""]
                for function, count in ours.most_common(arguments.functions):
                    yield ["", f"↳ `{function}`", "", count, ""]


def main() -> None:
    names = [params.name for params in LEVELS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cores", nargs="+", choices=CORES, default=list(CORES))
    parser.add_argument("--params", nargs="+", choices=names, default=names)
    parser.add_argument("--signatures", type=int, default=8, help="how many to average over")
    parser.add_argument("--functions", type=int, default=0, help="list the costliest functions")
    arguments = parser.parse_args()
    if arguments.signatures < 1:
        parser.error("--signatures must be at least 1")
    print_table(["Core", "Job", "AWS-LC", "`neon`", "Ratio"], rows(arguments), labels=2)


if __name__ == "__main__":
    main()
