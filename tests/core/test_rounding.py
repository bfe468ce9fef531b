import hashlib

import numpy as np
import pytest
from hypothesis import strategies as st

from pydilithium.reference import ring, rounding
from pydilithium.reference.params import Q

from harness import published
from harness.calls import LEVELS, call
from harness.model import remembered
from harness.strategies import draw_poly, generators, levels


def test_power2round_of_a_sum(target):
    def case(generator):
        t = draw_poly(generator, 0, Q - 1, [4095, 4096, 4097, 8192])
        s2 = draw_poly(generator, -4, 4)
        reply = yield call("power2round_sum", LEVELS[0], t, s2)
        rounded = [(-high, low) for high, low in map(rounding.power2round, ring.add(t, s2))]
        assert list(zip(reply.poly(), reply.poly(), strict=True)) == rounded

    target.check(case, st.tuples(generators))


def test_decompose(target):
    def case(params, generator):
        edges = [m + step for m in range(0, Q, params.gamma2) for step in (-1, 0, 1)]
        w = draw_poly(generator, 0, Q - 1, edges)
        reply = yield call("decompose", params, w)
        low, high = reply.poly(), reply.read()
        assert list(zip(high, low, strict=True)) == [
            rounding.decompose(x, params.gamma2) for x in w
        ]

    target.check(case, st.tuples(levels, generators))


def test_make_hint(target):
    def case(params, generator):
        gamma2 = params.gamma2
        w1 = draw_poly(generator, 0, (Q - 1) // (2 * gamma2) - 1)
        r0 = draw_poly(generator, 1 - gamma2, gamma2 - 1)
        ct0 = []
        for low in r0:
            edges = [side * gamma2 + step - low for side in (1, -1) for step in (-1, 0, 1)]
            choices = [x for x in edges if abs(x) < gamma2]
            ct0.append(generator.choice([*choices, generator.randrange(1 - gamma2, gamma2)]))
        reply = yield call("make_hint", params, r0, [x % Q for x in ct0], bytes(w1))
        bits = int.from_bytes(reply.read(32), "little")
        assert [bits >> n & 1 for n in range(256)] == [
            rounding.make_hint(-x, high * 2 * gamma2 + low + x, gamma2)
            for high, low, x in zip(w1, r0, ct0, strict=True)
        ]
        assert reply.int() == 0

    target.check(case, st.tuples(levels, generators))


def test_the_corners_of_the_hint_at_each_position(target):
    """A low part of -gamma2 keeps its high bits only where those are 0."""

    def case(params, corners):
        gamma2 = params.gamma2
        w1, low, ct0 = zip(*corners, strict=True)
        r0 = [total - x for total, x in zip(low, ct0, strict=True)]
        reply = yield call("make_hint", params, r0, [x % Q for x in ct0], bytes(w1))
        bits = int.from_bytes(reply.read(32), "little")
        assert [bits >> n & 1 for n in range(256)] == [
            rounding.make_hint(-x, high * 2 * gamma2 + total, gamma2) for high, total, x in corners
        ]
        assert reply.int() == 0

    def every_corner(gamma2):
        return [
            (high, side * (gamma2 + step), side * size)
            for high in (0, 1, (Q - 1) // (2 * gamma2) - 1)
            for side in (1, -1)
            for step in (-1, 0, 1)
            for size in (2, gamma2 - 1)
        ]

    # Each turn moves every corner on by one position, so neighbours always differ.
    target.run_cases(
        case(params, [corners[(n + turn) % len(corners)] for n in range(256)])
        for params in LEVELS[:2]
        for corners in [every_corner(params.gamma2)]
        for turn in range(len(corners))
    )


def test_norm_checks_at_each_position_and_on_both_sides(target):
    def case(params, n, sign, excess):
        a = [sign * (params.gamma2 - 1 + excess) * (i == n) for i in range(256)]
        assert (yield call("exceeds", params, a, params.gamma2)).int() == excess
        reply = yield call("make_hint", params, [0] * 256, [x % Q for x in a], bytes(256))
        assert reply.ints()[-1] == excess

    target.run_cases(
        case(LEVELS[n % 2], n, sign, excess)
        for n in range(256)
        for sign in (1, -1)
        for excess in (0, 1)
    )


def test_exceeds(target):
    def case(generator, limit):
        a = draw_poly(generator, -limit, limit)
        for bound in (max(1, max(map(abs, a))), limit + 1):
            assert (yield call("exceeds", LEVELS[0], a, bound)).int() == any(
                abs(x) >= bound for x in a
            )

    target.check(case, st.tuples(generators, st.integers(0, 2**23 - 1)))


ROWS = Q // 256 + 1


def split(values, modulus):
    low = (values + modulus // 2 - 1) % modulus - (modulus // 2 - 1)
    return (values - low) // modulus, low


def decompose_all(values, gamma2):
    high, low = split(values % Q, 2 * gamma2)
    wraps = high * 2 * gamma2 == Q - 1
    return np.where(wraps, 0, high), low - wraps


def sweep_results(name, gamma2, rows):
    """The definitions, on NumPy arrays. Each result is low + 2^20 * high."""
    values = np.minimum(256 * rows[:, None] + np.arange(256, dtype=np.int32), Q - 1)
    if name == "make_hint":
        ct0 = np.where(values > Q // 2, values - Q, values)
        r = rows[:, None] % 2 * 2 * gamma2 + np.arange(256, dtype=np.int32) - 128
        hint = decompose_all(r, gamma2)[0] != decompose_all(r + ct0, gamma2)[0]
        return np.where((abs(ct0) >= gamma2).any(axis=1, keepdims=True), 2, hint)
    high, low = split(values, 2**13) if name == "power2round" else decompose_all(values, gamma2)
    if name == "use_hint":
        high, low = (high + np.where(low > 0, 1, -1)) % ((Q - 1) // (2 * gamma2)), 0
    return low + 2**20 * high


@remembered
def sweep_checksums(name, gamma2, first, count):
    sums = np.zeros(256, np.uint32)
    rows = np.arange(first, first + count, dtype=np.int32)
    for results in sweep_results(name, gamma2, rows).astype(np.uint32):
        sums = 33 * sums + results
    return sums.astype(np.int32).tolist()


def test_the_sweeps_use_the_definitions_of_the_model():
    for gamma2 in (LEVELS[0].gamma2, LEVELS[1].gamma2):
        rows = np.array([0, 16, gamma2 // 256, (Q - gamma2) // 256, ROWS - 1], dtype=np.int32)
        values = [min(256 * int(row) + n, Q - 1) for row in rows for n in range(256)]
        for name, model in {
            "power2round": map(rounding.power2round, values),
            "decompose": (rounding.decompose(x, gamma2) for x in values),
            "use_hint": ((rounding.use_hint(1, x, gamma2), 0) for x in values),
        }.items():
            expected = [low + 2**20 * high for high, low in model]
            assert sweep_results(name, gamma2, rows).ravel().tolist() == expected


def decimal_lines(values):
    """Each value in ASCII with a newline, padded with zero bytes."""
    lines = np.zeros((len(values), 9), np.uint8)
    lines[:, 0], lines[:, 8], rest = np.where(values < 0, ord("-"), 0), ord("\n"), abs(values)
    for place in range(7, 0, -1):
        lines[:, place] = np.where((rest > 0) | (place == 7), ord("0") + rest % 10, 0)
        rest = rest // 10
    return lines.view("V9").ravel()


def test_the_definitions_of_the_sweeps_give_cctvs_digest():
    lowest, digest = -(Q // 2), hashlib.shake_128()
    lines = decimal_lines(np.arange(lowest, Q, dtype=np.int32))
    for rows in np.array_split(np.arange(ROWS, dtype=np.int32), 512):
        r = np.arange(256 * rows[0], min(256 * rows[-1] + 256, Q), dtype=np.int32)
        centred, (r1, r0) = np.where(r > Q // 2, r - Q, r), split(r, 2**13)
        columns = [centred, abs(centred), r1, r0 % Q]
        for gamma2 in (LEVELS[0].gamma2, LEVELS[1].gamma2):
            high, low = decompose_all(r, gamma2)
            hinted = sweep_results("use_hint", gamma2, rows).ravel()[: len(r)] >> 20
            columns += [high, hinted, low, abs(low)]
        digest.update(lines[np.column_stack(columns) - lowest].tobytes().translate(None, b"\0"))
    assert digest.hexdigest(32) == published.CCTV_FIELD_OPERATIONS


@pytest.mark.parametrize(
    ("name", "level"),
    [("power2round", 0)] + [(n, i) for n in ("decompose", "use_hint", "make_hint") for i in (0, 1)],
)
def test_every_value_modulo_q(target, name, level):
    params = LEVELS[level]

    def case(first, count):
        reply = yield call(f"sweep_{name}", params, first, count)
        assert reply.poly() == sweep_checksums(name, params.gamma2, first, count)

    if target.workload.every_residue:
        target.run_cases([case(0, ROWS)])
    else:
        edges = range(0, ROWS, params.gamma2 // 256)
        target.run_cases(case(min(max(row - 9, 0), ROWS - 18), 18) for row in edges)
