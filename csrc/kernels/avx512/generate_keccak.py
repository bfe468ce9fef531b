"""Writes keccak_assembly.h: Keccak-f in ymm registers. A test fails when that file is stale.

A round is 90 operations. Compilers add up to 45 register moves to them; this adds 10.
Word i stays in register i: rho and pi move each word along pi's one cycle as they rotate it.
"""

from collections.abc import Iterable
from pathlib import Path

XOR3, CHI = "0x96", "0xd2"
PARITY = range(25, 30)
SPARE = 30


def op(text: str, *registers: int) -> str:
    """An instruction in AT&T order."""
    return f"{text} " + ", ".join(f"%%ymm{number}" for number in registers)


def column_parity(x: int) -> list[str]:
    rest = (op(f"vpternlogq ${XOR3},", x + y, x + y + 5, PARITY[x]) for y in (5, 15))
    return [op("vmovdqa64", x, PARITY[x]), *rest]


def theta() -> list[str]:
    lines = []
    for x in (0, 2, 3, 4, 1):
        lines.append(op("vprolq $1,", PARITY[(x + 1) % 5], SPARE))
        for word in reversed(range(x, 25, 5)):
            # Word 1 comes last and lands in the spare, which opens a gap in pi's cycle.
            operands = (word, PARITY[x - 1], SPARE) if word == 1 else (SPARE, PARITY[x - 1], word)
            lines.append(op(f"vpternlogq ${XOR3},", *operands))
    return lines


def rho_and_pi() -> list[str]:
    """FIPS 202, Algorithms 2 and 3, backwards along the cycle."""
    moves = []
    x, y = 1, 0
    for t in range(24):
        source = x + 5 * y
        x, y = y, (2 * x + 3 * y) % 5
        moves.append((f"vprolq ${(t + 1) * (t + 2) // 2 % 64},", source, x + 5 * y))
    return [op(text, SPARE if source == 1 else source, to) for text, source, to in reversed(moves)]


def chi_on_plane(y: int) -> list[str]:
    """Where word x + 2 is 1, chi leaves word x + 1 alone, so word x may take either value of it.

    Going in steps of two, only the last word then needs a copy of an old value.
    """
    words = [5 * y + x for x in range(5)]
    return [
        op("vmovdqa64", words[0], PARITY[y]),
        *(op(f"vpternlogq ${CHI},", words[x - 3], words[x - 4], words[x]) for x in (0, 2, 4, 1)),
        op(f"vpternlogq ${CHI},", PARITY[y], words[4], words[3]),
    ]


def side_by_side(sequences: Iterable[list[str]]) -> list[str]:
    return [line for step in zip(*sequences, strict=True) for line in step]


def source() -> str:
    lines = [
        ".p2align 5",
        "1:",
        *side_by_side(map(column_parity, range(5))),
        *theta(),
        *rho_and_pi(),
        *side_by_side(map(chi_on_plane, range(5))),
        op("vpxorq (%[constant])%{1to4%},", 0, 0),
        "add $8, %[constant]",
        "cmp %[constant], %[end]",
        "jne 1b",
    ]
    body = "".join(f' \\\n  "{line}\\n"' for line in lines)
    words = " ".join(f"step({number})" for number in range(25))
    clobbers = ", ".join(f'"xmm{number}"' for number in range(SPARE + 1))
    return (
        "// Written by generate_keccak.py.\n// clang-format off\n"
        f"#define KECCAK_ASSEMBLY{body}\n\n"
        f"#define KECCAK_EACH_WORD(step) {words}\n\n"
        f"#define KECCAK_CLOBBERS {clobbers}\n"
    )


if __name__ == "__main__":
    Path(__file__).with_name("keccak_assembly.h").write_text(source())
