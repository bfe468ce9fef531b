"""Writes small_tables.c, whose contents small_tables.h describes. A test fails when it is stale.

Run it in csrc, as `python -m kernels.generate_small_tables`.
"""

from collections.abc import Sequence
from pathlib import Path

from .generate_tables import braces

# Each has order 256. The sixteenth power of the one modulo 257 is 2.
ZETAS = {257: 27, 769: 7, 3329: 17}
CRT_FACTOR = pow(769, -1, 3329)


def signed(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def roots(p: int) -> list[int]:
    return [signed(pow(ZETAS[p], int(f"{m:07b}"[::-1], 2), p), p) for m in range(128)]


def plantard_factor(b: int, p: int) -> str:
    return f"0x{signed(b * -(2**32), p) * pow(p, -1, 2**32) % 2**32:08x}"


def plantard_ring(p: int) -> str:
    scale = plantard_factor(-(2**32) * pow(128, -1, p), p)
    table = braces((plantard_factor(root, p) for root in roots(p)), 8)
    fields = f"{p}, {2 ** (15 - p.bit_length())}, 0x{pow(p, -1, 2**32):08x}, {scale}, {table}"
    return f"const dl_plantard_ring dl_plantard_{p} = {{{fields}}};\n"


def lane_factors(factors: Sequence[int], p: int) -> str:
    values = [signed(b * 2**16, p) for b in factors]
    twisted = [signed(value * pow(p, -1, 2**16), 2**16) for value in values]
    if len(factors) == 1:
        return f"{{EVERY_LANE({values[0]}), EVERY_LANE({twisted[0]})}}"
    rows = ("{" + ", ".join(map(str, row)) + "}" for row in (values, twisted))
    return "{" + ",\n     ".join(rows) + "}"


def montgomery_ring(p: int) -> str:
    zetas, shift = roots(p), p.bit_length() - 2
    fields = [
        f"{p}, {signed(pow(p, -1, 2**16), 2**16)}",
        f"{(2 ** (16 + shift) + p // 2) // p}, {2 ** (15 - shift)}",
        lane_factors([2**16 // 128], p),
    ]
    for table in (zetas, [pow(zeta, -1, p) for zeta in zetas]):
        inner = [[1]] + [table[16 * n + b : 32 * n : n] for n in (1, 2, 4) for b in range(n)]
        fields.append(braces((lane_factors([root], p) for root in table[:16]), 2))
        fields.append(braces((lane_factors(lanes, p) for lanes in inner), 1))
    return f"const dl_montgomery_ring dl_montgomery_{p} = {{{', '.join(fields)}}};\n"


def source() -> str:
    return "\n".join(
        [
            "// Written by generate_small_tables.py.\n// clang-format off",
            '#include "kernels/small_tables.h"\n',
            plantard_ring(769),
            plantard_ring(3329),
            f"const uint32_t dl_plantard_crt_factor = {plantard_factor(CRT_FACTOR, 3329)};\n",
            f"const int16_t dl_fermat_roots[128] = {braces(map(str, roots(257)), 16)};\n",
            "#if defined(DL_X86_64)\n",
            f"#define EVERY_LANE(x) {{{', '.join('x' * 16)}}}\n",
            montgomery_ring(769),
            montgomery_ring(3329),
            "const dl_lane_factors dl_montgomery_crt_factor =",
            f"    {lane_factors([CRT_FACTOR], 3329)};\n",
            "#endif\n",
        ]
    )


if __name__ == "__main__":
    Path(__file__).with_name("small_tables.c").write_text(source())
