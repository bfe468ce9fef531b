"""Instructions, RAM and code size of the firmware library, under qemu. Prints Markdown tables.

Instructions are not cycles: on the hardware, loads, branches and some multiplies take several.
"""

import argparse
import random
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from markdown_table import print_table

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.with_name("tests")), str(HERE.with_name("csrc"))]

from harness.calls import LEVELS, Call, call, terms  # noqa: E402
from harness.emulators import armv7m  # noqa: E402
from harness.strategies import draw_challenge  # noqa: E402

MODES = ["stored", "low memory"]
OPERATIONS = ["keygen", "sign", "verify"]

# Thousands of cycles by level and operation: Tables 5 and 6 of Huang et al., "Revisiting Keccak and
# Dilithium Implementations on ARMv7-M". They store the matrix, except at level 5 on the M3.
PAPER = {
    "cortex-m3": [(1739, 5582, 1648), (3011, 9087, 2755), (5034, 20193, 4694)],
    "cortex-m4": [(1357, 3487, 1350), (2394, 5574, 2302), (4069, 7730, 3998)],
}

Row = Iterable[object]


def measure(cpu: str, level: int, mode: int, count: int) -> tuple[int, ...]:
    """What firmware.c writes."""
    guest = armv7m.program(cpu, [HERE / "firmware.c"], flags=["-Wl,--wrap=dl_sample_mask"])
    command = armv7m.qemu(cpu, guest, counting=True)
    request = struct.pack("<3I", level, mode, count)
    done = subprocess.run(command, input=request, capture_output=True, check=True)
    return struct.unpack("<12I", done.stdout)


def print_operations(count: int) -> None:
    instructions, memory = [], []
    for cpu, paper in PAPER.items():
        for level, params in enumerate(LEVELS):
            for mode, mode_name in enumerate(MODES):
                _, _, *figures, attempts = measure(cpu, level, mode, count)
                cells = [f"{mean / 1000:,.0f}" for mean in figures[::3]]
                if mode == (cpu == "cortex-m3" and params.name == "ML-DSA-87"):
                    cells = [f"{a} ({b:,})" for a, b in zip(cells, paper[level], strict=True)]
                names = [cpu, params.name, mode_name]
                instructions.append([*names, *cells, f"{attempts / count:.2f}"])
                sizes = zip(figures[1::3], figures[2::3], strict=True)
                if cpu == "cortex-m3":
                    memory.append(names[1:] + [f"{stack:,} + {rest:,}" for stack, rest in sizes])
    heading = ["Parameters", "Matrix", *OPERATIONS]
    print(f"Thousands of instructions, mean of {count} keys (the paper's cycles in brackets)\n")
    print_table(["CPU", *heading, "Attempts"], instructions, labels=3)
    print("Bytes of stack + workspace on the M3; signing includes the key's expansion\n")
    print_table(heading, memory, labels=2)


def kernel_rows() -> Iterator[Row]:
    def cost(cpu: str, backend: str, once: Call) -> int:
        with armv7m.open_backend(cpu, backend.format(cpu=cpu), counting=True) as target:
            return armv7m.instructions(target, once)

    permutations = [measure(cpu, 0, 0, 1) for cpu in PAPER]
    yield "Keccak-f, lazy in three rounds of four", *(each[0] for each in permutations)
    yield "Keccak-f, lazy in every round", *(each[1] for each in permutations)

    zeros = [0] * 256
    ntt = call("ntt", LEVELS[0], 19, zeros)
    row = call("inverse_ntt_of_dot", LEVELS[0], 4, [zeros] * 8)
    kernels = [
        ("NTT", "{cpu}", ntt),
        ("NTT for verification", "{cpu}/vartime", ntt),
        ("Row of four and inverse NTT", "{cpu}", row),
        ("The same for verification", "{cpu}/vartime", row),
    ]
    for params in LEVELS:
        c = terms(draw_challenge(random.Random(0), params.tau))
        product = call("add_product_exceeds", params, zeros, zeros, c, 1)
        kernels.append((f"c·s and its check, {params.name}", "{cpu}", product))
    kernels.append(("c·t0", "{cpu}", call("multiply_t0", LEVELS[-1], zeros, c)))
    for name, backend, once in kernels:
        yield name, *(cost(cpu, backend, once) for cpu in PAPER)


def size_rows() -> Iterator[Row]:
    all_three = ["dl_generate", "dl_expand_private", "dl_sign", "dl_verify"]
    for name, entry_points, *options in [
        ("Verification", ["dl_verify"]),
        ("All three operations", all_three),
        ("All three, `KECCAK=every-round`", all_three, "KECCAK=every-round"),
        ("All three, `ROUND3=yes`", all_three, "ROUND3=yes"),
    ]:
        yield (
            name,
            *(armv7m.flash_bytes(armv7m.link_only(cpu, entry_points, *options)) for cpu in PAPER),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=200, help="each signs one message of 59 bytes")
    count = parser.parse_args().keys
    if count < 1:
        parser.error("--keys must be at least 1")
    print_table(["Instructions", *PAPER], kernel_rows())
    print_table(["Bytes of flash", *PAPER], size_rows())
    print_operations(count)


if __name__ == "__main__":
    main()
