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


def montgomery_factors(name: str, values: Sequence[int]) -> str:
    scaled = [centred(value * 2**32) for value in values]
    twisted = [(value * pow(Q, -1, 2**32) + 2**31) % 2**32 - 2**31 for value in scaled]
    both = f"{braces(map(str, scaled), 8)}, {braces(map(str, twisted), 7)}"
    return f"const dl_montgomery_factors {name} = {{{both}}};\n"


def source() -> str:
    return "\n".join(
        [
            '// Written by generate_tables.py.\n// clang-format off\n#include "kernels/tables.h"\n',
            words("dl_keccak_constants", keccak_constants()),
            factors("dl_forward_roots", forward_roots()),
            factors("dl_inverse_roots", inverse_roots()),
            factors("dl_inverse_scales", inverse_scales()),
            "#if defined(DL_X86_64)\n",
            montgomery_factors("dl_avx2_forward_roots", forward_roots()),
            montgomery_factors("dl_avx2_inverse_roots", inverse_roots()),
            montgomery_factors("dl_avx2_inverse_scales", inverse_scales()),
            montgomery_factors("dl_avx2_lane_roots", avx2_lane_roots()),
            words("dl_compactions", compactions()),
            "#endif\n",
        ]
    )


if __name__ == "__main__":
    Path(__file__).with_name("tables.c").write_text(source())
