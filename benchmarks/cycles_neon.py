"""llvm-mca's cycle estimates for the NEON backend's Keccak and NTT loops, as a Markdown table.

It models a loop in its steady state, with every load a cache hit. These are not measurements.
"""

import re
import sys
from pathlib import Path

sys.path.extend(str(Path(__file__).parents[1] / folder) for folder in ("tests", "csrc"))

import build_plan
from harness import toolchain
from harness.emulators.aarch64 import ARM64

NEON = build_plan.ROOT / "kernels" / "neon"
WITH_SHA3 = ["neoverse-n2", "neoverse-v1", "neoverse-v2"]
CPUS = ["cortex-a72", "neoverse-n1", *WITH_SHA3]
ITERATIONS = 100

# The choice that the backend does not ship: two states in plain vectors.
TWO_WAY = """
#include "kernels/neon/keccak.h"
typedef uint64x2_t keccak_word;
#define KECCAK_XOR veorq_u64
#define KECCAK_ROTATE(a, count) vsriq_n_u64(vshlq_n_u64(a, count), a, 64 - (count))
#define KECCAK_CHI(a, b, c) veorq_u64(a, vbicq_u64(c, b))
#define KECCAK_SPLAT vdupq_n_u64
#include "kernels/keccak_rounds.h"
IN_SOURCE_ORDER void permute_two(keccak_word *states) { keccak_permute(states, 1); }
"""

# Label, file, function, how many loops it has, and how often each runs for one result.
ROWS = [
    ("Keccak, scalar", "keccak_one.c", "dl_neon_permute_one", 1, 12),
    ("Keccak, two-way", None, "permute_two", 1, 12 / 2),
    ("Keccak, interleaved", "keccak.c", "permute_three", 1, 12 / 3),
    ("Keccak, SHA-3, two-way", "keccak_sha3.c", "permute_two_sha3", 1, 24 / 2),
    ("Keccak, SHA-3, interleaved", "keccak_sha3.c", "permute_three_sha3", 1, 12 / 3),
    ("NTT", "transform.c", "ntt", 2, 8),
    ("Row of two columns, and inverse NTT", "transform.c", "inverse_ntt_of_dot", 2, 8),
]


def assembly(file: str | None, function: str) -> list[str]:
    flags = build_plan.flags(NEON / (file or "keccak.c"))
    command = [ARM64.compiler, *flags, f"-I{build_plan.ROOT}", "-S", "-o-", "-xc", "-"]
    text = toolchain.run(*command, input=(NEON / file).read_text() if file else TWO_WAY)
    return text.split(f"\n{function}:\n")[1].split(".cfi_endproc")[0].splitlines()


def outer_loops(lines: list[str]) -> list[list[str]]:
    """The instructions from each label to a branch back to it. An inner loop counts once."""
    labels: dict[str, int] = {}
    spans: list[tuple[int, int]] = []
    for number, line in enumerate(lines):
        if line.endswith(":"):
            labels[line[:-1]] = number
        elif (branch := re.match(r"\s+c?b.*(\.L\d+)$", line)) and branch[1] in labels:
            start = labels[branch[1]]
            spans = [*(span for span in spans if span[0] < start), (start, number + 1)]
    return [[line for line in lines[a:b] if re.match(r"\s+[a-z]", line)] for a, b in spans]


def cycles(loop: list[str], cpu: str) -> float:
    command = [toolchain.require("llvm-mca-19", "llvm-19"), "-mtriple=aarch64", f"-mcpu={cpu}"]
    command += ["-mattr=+sha3", f"-iterations={ITERATIONS}"]
    report = toolchain.run(*command, input="\n".join(loop))
    return int(report.split("Total Cycles:")[1].split()[0]) / ITERATIONS


def main() -> None:
    print("| Cycles for one state or polynomial |", *(f"`{cpu}` |" for cpu in CPUS))
    print("| --- |", *("---: |" for _ in CPUS))
    for label, file, function, loop_count, runs in ROWS:
        loops = outer_loops(assembly(file, function))
        if len(loops) != loop_count:
            sys.exit(f"{function} compiled to {len(loops)} outer loops, not {loop_count}")
        able = WITH_SHA3 if file == "keccak_sha3.c" else CPUS
        totals = {cpu: f"{runs * sum(cycles(loop, cpu) for loop in loops):,.0f}" for cpu in able}
        print(f"| {label} |", *(f"{totals.get(cpu, '')} |" for cpu in CPUS))


if __name__ == "__main__":
    main()
