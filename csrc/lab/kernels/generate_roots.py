"""Writes roots.c, whose contents roots.h describes. A test fails when that file is stale.

Run it in csrc, as `python -m lab.kernels.generate_roots`.
"""

from pathlib import Path

from kernels.generate_tables import N, Q, braces, centred, forward_roots


def inverse_roots() -> list[int]:
    """The scale, and then each layer's forward roots, backwards and negated."""
    layers = (forward_roots()[2**layer : 2 ** (layer + 1)] for layer in range(8))
    return [2**32 // N, *(-root for layer in layers for root in reversed(layer))]


def table(name: str, roots: list[int]) -> str:
    by_butterfly = [roots[(128 + j) // distance] for distance in (2, 4, 8) for j in range(128)]
    values = [centred(root * 2**32) for root in roots + by_butterfly]
    scaled = [(value * pow(Q, -1, 2**32) + 2**31) % 2**32 - 2**31 for value in values]
    columns = braces(map(str, values), 8), braces(map(str, scaled), 7)
    return f"const dl_montgomery_roots {name} = {{{', '.join(columns)}}};\n"


def source() -> str:
    head = '// Written by generate_roots.py.\n// clang-format off\n#include "lab/kernels/roots.h"\n'
    forward = table("dl_montgomery_forward", forward_roots())
    return "\n".join([head, forward, table("dl_montgomery_inverse", inverse_roots())])


if __name__ == "__main__":
    Path(__file__).with_name("roots.c").write_text(source())
