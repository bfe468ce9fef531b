"""One attempt of the C signing loop stops exactly where the model does."""

import random

import pytest
from hypothesis import strategies as st

from pydilithium.reference import early_evaluation, encoding, ring
from pydilithium.reference.early_evaluation import Response, Stop
from pydilithium.reference.params import Q

from harness.calls import LEVELS, call, terms
from harness.model import model_keys, remembered
from harness.strategies import draw_challenge, generators, levels

CHECKS = [None, "r0", "z", "ct0", "hint"]
each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda params: params.name)
model_response = remembered(early_evaluation.respond)
encoded_key = remembered(encoding.sk_encode)


def case(params, parts, y, w, c, expected=None):
    outcome = model_response(params, parts, y, w, c)
    if expected is not None:
        assert isinstance(outcome, Response) if expected is Response else outcome == expected
    reply = yield call("respond", params, encoded_key(params, parts), y, w, terms(c))
    check, index = CHECKS[reply.int()], reply.int()
    if isinstance(outcome, Stop):
        assert Stop(check, index) == outcome
    else:
        assert check is None
        assert [reply.poly() for _ in y] == outcome.z
        assert reply.read() == encoding.hint_bit_pack(params, outcome.hint)


def parts_of(params):
    return encoding.sk_decode(params, model_keys(params)[1])


def zeros(count):
    return [[0] * 256 for _ in range(count)]


def test_random_attempts(target):
    def draw(params, generator):
        mask = range(1 - params.gamma1, params.gamma1 + 1)
        y = [generator.choices(mask, k=256) for _ in range(params.l)]
        w = [generator.choices(range(Q), k=256) for _ in range(params.k)]
        return params, parts_of(params), y, w, draw_challenge(generator, params.tau)

    target.check(case, st.builds(draw, levels, generators))


@each_level
def test_each_polynomial_on_its_bound_and_just_inside(target, level):
    parts, c = parts_of(level), draw_challenge(random.Random(0), level.tau)
    cs1, cs2 = ring.scale(c, parts.s1), ring.scale(c, parts.s2)

    def placed(check, index, inside, also_z=False):
        y, w = zeros(level.l), zeros(level.k)
        # The product pushes this coefficient outwards, so that it starts within its range.
        product = [ring.centred(x) for x in (cs1 if check == "z" else cs2)[index]]
        sign = (-1) ** index
        if check == "z":
            n = product.index(sign * max(sign * x for x in product))
            y[index][n] = sign * (level.gamma1 - level.beta - inside) - product[n]
        else:
            n = product.index(-sign * max(-sign * x for x in product))
            w[index][n] = (sign * (level.gamma2 - level.beta - inside) + product[n]) % Q
        if also_z:
            y[0] = [level.gamma1] * 256
        return case(level, parts, y, w, c, Response if inside else Stop(check, index))

    places = [("r0", i) for i in range(level.k)] + [("z", j) for j in range(level.l)]
    cases = [placed(*place, inside) for place in places for inside in (0, 1)]
    target.run_cases([*cases, placed("r0", level.k - 1, 0, also_z=True)])


def test_ct0_on_its_bound_and_just_inside(target):
    """Only level 2 can reach it: elsewhere tau * 2^12 < gamma2."""
    params = LEVELS[0]
    c = [1] * params.tau + [0] * (256 - params.tau)

    def reaching(row, total, expected):
        t0 = zeros(params.k)
        t0[row][: params.tau] = [(total + n) // params.tau for n in range(params.tau)]
        return case(params, parts_of(params)._replace(t0=t0), zeros(4), zeros(4), c, expected)

    target.run_cases(
        reaching(row, sign * (params.gamma2 - inside), Response if inside else Stop("ct0", row))
        for row in (0, 3)
        for sign in (1, -1)
        for inside in (0, 1)
    )


@each_level
def test_hint_weight_of_omega_and_one_more(target, level):
    parts, c = parts_of(level), draw_challenge(random.Random(1), level.tau)
    cs2, ct0 = ring.scale(c, parts.s2), ring.scale(c, parts.t0)

    def with_weight(weight, rows, expected):
        w = zeros(level.k)
        pushed = [(i, n) for n in range(256) for i in rows if ring.centred(ct0[i][n]) > 1000]
        for i, n in pushed[:weight]:
            w[i][n] = (level.gamma2 - 500 + cs2[i][n]) % Q
        return case(level, parts, zeros(level.l), w, c, expected)

    target.run_cases(
        with_weight(level.omega + extra, rows, Stop("hint", rows[-1]) if extra else Response)
        for rows in ([0], [1, 2], range(level.k))
        for extra in (0, 1)
    )
