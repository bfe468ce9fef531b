"""How much of z and r0 each order of checks computes before it gives up."""

from collections.abc import Iterator
from typing import Literal, get_args

from .params import N, Named, resolve
from .ring import Poly, Vector, norm

BLOCK = 64

Step = Literal["both", "vector", "polynomial", "block"]
_Bounded = tuple[Poly, int]


def _steps(vectors: list[list[_Bounded]], step: Step, group: int) -> Iterator[list[_Bounded]]:
    if step == "both":
        yield [each for vector in vectors for each in vector]
        return
    for vector in vectors:
        size = len(vector) if step == "vector" else group
        length = BLOCK if step == "block" else N
        for first in range(0, len(vector), size):
            for n in range(0, N, length):
                yield [
                    (poly[n : n + length], bound) for poly, bound in vector[first : first + size]
                ]


def evaluate(
    params: Named,
    z: Vector,
    r0: Vector,
    step: Step,
    *,
    z_first: bool = False,
    group: int = 1,
    shared: bool = False,
) -> tuple[bool, int]:
    """Checks z and r0 in a given order, and counts the blocks that it computes.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        z: The response, y + c·s1.
        r0: The low bits of w - c·s2.
        step: How much is computed between two chances to give up: `"both"` vectors, a `"vector"`, a
            `"polynomial"`, or a `"block"` of 64 coefficients.
        z_first: Whether z comes before r0.
        group: How many polynomials share a word, and so are computed together.
        shared: Whether z and r0 are in one table.

    Returns:
        Whether both pass, and the number of blocks.

    Raises:
        ValueError: If `step` is unknown, or `group` is below 1.
    """
    params = resolve(params)
    if step not in get_args(Step):
        raise ValueError(f"unknown step {step!r}; choose from {', '.join(get_args(Step))}")
    if group < 1:
        raise ValueError(f"group must be at least 1, not {group}")
    vectors = [
        [(poly, params.gamma2 - params.beta) for poly in r0],
        [(poly, params.gamma1 - params.beta) for poly in z],
    ]
    if z_first:
        vectors.reverse()
    if shared:
        vectors = [vectors[0] + vectors[1]]
    blocks = 0
    for computed in _steps(vectors, step, group):
        blocks += sum(len(part) // BLOCK for part, _ in computed)
        if any(norm(part) >= bound for part, bound in computed):
            return False, blocks
    return True, blocks
