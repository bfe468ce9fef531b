"""llvm-mca's cycle estimates for the NTT and Keccak loops on a z15, as a Markdown table.

It models a loop in its steady state, with every load a cache hit. These are not measurements, and
the model knows nothing of the time that KLMD or KMA takes.
"""

import re
import sys
from pathlib import Path

sys.path.extend(str(Path(__file__).parents[1] / folder) for folder in ("tests", "csrc"))

import build_plan
from harness import toolchain
from harness.emulators.s390x import S390X

# File, function, and for each of its loops in the order of the code, a label and how often it runs.
# An outer loop holds one turn of the loop inside it.
LOOPS = [
    ("z15/transform.c", "ntt", {"NTT, distances 128 to 16": 4, "NTT, distances 8 to 1": 4}),
    (
        "z15/transform.c",
        "inverse_ntt_of_dot",
        {
            "Each further column of a row": 8,
            "Two columns, and inverse distances 1 to 8": 8,
            "Inverse distances 16 to 128, and scaling": 4,
        },
    ),
    ("portable/keccak.c", "permute", {"Keccak without KLMD, 24 rounds": 12}),
]


def loops_of(file: str, function: str) -> list[str]:
    """The instructions from a label up to each branch back to it."""
    source = build_plan.ROOT / "kernels" / file
    flags = [*build_plan.flags(source), f"-I{build_plan.ROOT}"]
    listing = toolchain.run(S390X.compiler, *flags, "-S", "-o-", source)
    body = listing.partition(f"\n{function}:\n")[2].partition(".cfi_endproc")[0]
    found = []
    for branch in re.finditer(r"(?m)^\t(?:j|br|c\w*j)\w*\t.*?(\.L\d+)$", body):
        _, label, loop = body[: branch.end()].partition(f"\n{branch[1]}:")
        if label:
            found.append("".join(re.findall(r"(?m)^\t[a-z].*\n?", loop)))
    return found


def cycles_per_turn(loop: str) -> float:
    mca = toolchain.require("llvm-mca-19", "llvm-19")
    report = toolchain.run(mca, "-mtriple=s390x-linux-gnu", "-mcpu=z15", input=loop)
    figures = dict(re.findall(r"(Iterations|Total Cycles): +(\d+)", report))
    return int(figures["Total Cycles"]) / int(figures["Iterations"])


def main() -> None:
    print("| Loop, all its turns | Instructions | Cycles |")
    print("| --- | ---: | ---: |")
    for file, function, expected in LOOPS:
        loops = loops_of(file, function)
        if len(loops) != len(expected):
            sys.exit(f"{function} in {file} compiled to {len(loops)} loops, not {len(expected)}")
        for loop, (label, turns) in zip(loops, expected.items(), strict=True):
            per_turn = len(loop.splitlines()), cycles_per_turn(loop)
            print(f"| {label} |", *(f"{turns * figure:,.0f} |" for figure in per_turn))


if __name__ == "__main__":
    main()
