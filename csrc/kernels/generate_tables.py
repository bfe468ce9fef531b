"""Writes tables.c, whose contents tables.h describes. A test fails when that file is stale."""

from collections.abc import Iterable, Sequence
from pathlib import Path

Q = 8380417
ZETA = 1753
N = 256


def centred(value: int) -> int:
    return (value + Q // 2) % Q - Q // 2


def keccak_constants() -> list[int]:
    """FIPS 202, Algorithms 5 and 6."""
    constants = []
    register = 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def forward_roots() -> list[int]:
    return [pow(ZETA, int(f"{m:08b}"[::-1], 2), Q) for m in range(N)]


def inverse_roots() -> list[int]:
    return [1] + [pow(ZETA, -N * j // 2**layer, Q) for layer in range(8) for j in range(2**layer)]


def inverse_scales() -> list[int]:
    return [pow(ZETA, -n, Q) * 2**32 // N % Q for n in range(N)]


def avx2_lane_roots() -> list[int]:
    roots = forward_roots()
    by_four = [roots[32 + 2 * pair + lane // 4] for pair in range(16) for lane in range(8)]
    by_two = [roots[64 + 4 * pair + m] for pair in range(16) for m in (0, 1, 0, 1, 2, 3, 2, 3)]
    return by_four + by_two


def compactions() -> list[int]:
    kept = ([bit for bit in range(8) if mask >> bit & 1] for mask in range(256))
    return [int.from_bytes(bytes(indices), "little") for indices in kept]


def braces(items: Iterable[str], per_line: int) -> str:
    texts = list(items)
    lines = (", ".join(texts[i : i + per_line]) for i in range(0, len(texts), per_line))
    return "{\n" + "".join(f"    {line},\n" for line in lines) + "}"


def words(name: str, values: Sequence[int]) -> str:
    body = braces((f"0x{value:016x}" for value in values), 4)
    return f"const uint64_t {name}[{len(values)}] = {body};\n"


def factors(name: str, values: Sequence[int]) -> str:
    plain = braces((str(centred(value)) for value in values), 8)
    quotients = braces((str(centred(value) * 2**32 // Q) for value in values), 7)
    return f"const dl_factors {name} = {{{plain}, {quotients}}};\n"


def split(value: int) -> tuple[int, int]:
    """H and L of halves.h."""
    high = (centred(value) + 511) // 1023
    return high, centred(value) - 1023 * high


def split_factors(name: str, values: Sequence[int]) -> str:
    def pairs(part: int) -> str:
        halves = ((split(value)[part], split(value << 16)[part]) for value in values)
        return braces((str(first % 2**16 + (second << 16)) for first, second in halves), 8)

    return f"const dl_split_factors {name} = {{{pairs(0)}, {pairs(1)}}};\n"


def affine_product(factor: int, value: int) -> int:
    """What halves.h's multiplication gives, modulo q."""
    return (factor * value - 2**15 * (factor + 1023)) % Q


def forward_corrections() -> list[int]:
    roots, a = forward_roots(), [0] * N
    for d in (128, 64, 32, 16, 8, 4, 2, 1):
        for n in (n for n in range(N) if not n & d):
            product = affine_product(roots[128 // d + n // (2 * d)], a[n + d])
            a[n], a[n + d] = a[n] + product, a[n] - product
    return [centred(-value) for value in a]


def inverse_corrections(skipping_up_to: int) -> list[int]:
    """Up to that distance, the first butterfly of each block has no multiplication."""
    roots, a = inverse_roots(), [0] * N
    for d in (1, 2, 4, 8, 16, 32, 64, 128):
        for n in (n for n in range(N) if not n & d):
            skips = d <= skipping_up_to and n % d == 0
            product = a[n + d] if skips else affine_product(roots[d + n % d], a[n + d])
            a[n], a[n + d] = a[n] + product, a[n] - product
    scaled = map(affine_product, inverse_scales(), a)
    return [2**26 + (-value - 2**26) % Q for value in scaled]


def coefficients(name: str, values: Sequence[int]) -> str:
    return f"_Alignas(DL_ALIGNMENT) const int32_t {name}[DL_N] = {braces(map(str, values), 8)};\n"


def source() -> str:
    return "\n".join(
        [
            '// Written by generate_tables.py.\n// clang-format off\n#include "kernels/tables.h"\n',
            words("dl_keccak_constants", keccak_constants()),
            factors("dl_forward_roots", forward_roots()),
            factors("dl_inverse_roots", inverse_roots()),
            factors("dl_inverse_scales", inverse_scales()),
            "#if defined(DL_X86_64)\n",
            split_factors("dl_split_forward_roots", forward_roots()),
            split_factors("dl_split_inverse_roots", inverse_roots()),
            split_factors("dl_split_inverse_scales", inverse_scales()),
            split_factors("dl_avx2_lane_roots", avx2_lane_roots()),
            coefficients("dl_forward_corrections", forward_corrections()),
            coefficients("dl_avx2_inverse_corrections", inverse_corrections(4)),
            coefficients("dl_avx512_inverse_corrections", inverse_corrections(1)),
            words("dl_compactions", compactions()),
            "#endif\n",
        ]
    )


if __name__ == "__main__":
    Path(__file__).with_name("tables.c").write_text(source())
