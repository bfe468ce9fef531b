"""Signatures at the edges of what verification accepts, built with the reference model.

With t1 = 0, verification recomputes UseHint(h, A·z) whatever the challenge. So under such a key any
z and any hint can be given the c~ that matches, and a verifier that skips a check accepts them.
"""

import random
from functools import cache

from pydilithium.reference import encoding, ring, rounding, sampling, xof

from .model import remembered

RHO = bytes(range(32))
MU = bytes(range(64))


def weak_public_key(params):
    return encoding.pk_encode(RHO, [[0] * 256] * params.k)


@cache
def _matrix(params):
    return sampling.expand_a(params, RHO)


def _forge(params, z, rows, hint_bytes=None):
    """`rows` lists the hinted indices of each row. `hint_bytes` replaces their encoding."""
    hint = [[int(n in row) for n in range(256)] for row in rows]
    w1 = [
        [rounding.use_hint(bit, x, params.gamma2) for bit, x in zip(bits, poly, strict=True)]
        for bits, poly in zip(hint, ring.matrix_product(_matrix(params), z), strict=True)
    ]
    c_tilde = xof.h(MU + encoding.w1_encode(params, w1), params.c_tilde_size)
    if hint_bytes is None:
        return encoding.sig_encode(params, c_tilde, z, hint)
    signature = encoding.sig_encode(params, c_tilde, z, [[0] * 256] * params.k)
    return signature[: -len(hint_bytes)] + hint_bytes


@remembered
def edge_signatures(params):
    """Signatures of MU: those that are valid, and those that are malformed, each by name."""
    k, omega, bound = params.k, params.omega, params.gamma1 - params.beta
    generator = random.Random(1)
    z = [[generator.randrange(1 - bound, bound) for _ in range(256)] for _ in range(params.l)]

    def with_z(column, n, value):
        changed = [list(poly) for poly in z]
        changed[column][n] = value
        return _forge(params, changed, [[]] * k)

    def with_hint(rows, indices=None, counts=None, padding=b""):
        rows = rows + [[]] * (k - len(rows))
        if indices is None:
            return _forge(params, z, rows)
        counts = counts + counts[-1:] * (k - len(counts))
        listed = bytes(indices).ljust(omega - len(padding), b"\0") + padding
        return _forge(params, z, rows, listed + bytes(counts))

    full = list(range(0, 2 * omega, 2))
    valid = {
        "empty hint": with_hint([]),
        "omega ones in the first row": with_hint([full]),
        "omega ones in the last row": with_hint([[]] * (k - 1) + [full]),
        "index 0 alone": with_hint([[0]]),
        "indices fall between rows": with_hint([[254, 255], [0, 1], [], [0]]),
    }
    malformed = {
        "repeated index": with_hint([[5]], [5, 5], [2]),
        "repeated index 0": with_hint([[0]], [0, 0], [2]),
        "repeated last index": with_hint([[]] * (k - 1) + [[3, 9]], [3, 9, 9], [0] * (k - 1) + [3]),
        "unordered indices": with_hint([[3, 9]], [9, 3], [2]),
        "unordered in a later row": with_hint([[1], [3, 9, 20]], [1, 3, 20, 9], [1, 4]),
        "first padding byte set": with_hint([[3]], [3, 7], [1]),
        "last padding byte set": with_hint([[3]], [3], [1], padding=b"\1"),
        "padding after an empty hint": with_hint([], [1], [0]),
        "count falls": with_hint([[3, 9]], [3, 9], [2, 1, 2]),
        "count falls and a row repeats": with_hint([[3], [], [3]], [3], [1, 0, 1]),
        "last count falls": with_hint([[0]], [0], [1] * (k - 1) + [0]),
        "count of 255": with_hint([], [], [255]),
        "count of omega + 1": with_hint([[*range(omega)]], [*range(omega)], [omega + 1]),
        "the first count doubles as an index": with_hint(
            [[*range(omega - 1)], *[[]] * (k - 2), [0, omega - 1]],
            [*range(omega - 1), 0],
            [omega - 1] * (k - 1) + [omega + 1],
        ),
    }
    for column, n in [(0, 0), (1, 77), (params.l - 1, 255)]:
        for sign in (1, -1):
            place = f"z[{column}][{n}] = {sign:+}"
            valid[f"{place} (bound - 1)"] = with_z(column, n, sign * (bound - 1))
            malformed[f"{place} bound"] = with_z(column, n, sign * bound)
    malformed["z = gamma1"] = with_z(0, 1, params.gamma1)
    malformed["z = 1 - gamma1"] = with_z(0, 1, 1 - params.gamma1)
    return valid, malformed
