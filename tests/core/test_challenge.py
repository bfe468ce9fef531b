import pytest
from hypothesis import strategies as st

from pydilithium.reference import pspm, ring

from harness.calls import LEVELS, call, terms
from harness.strategies import draw_challenge, draw_poly, generators, levels


def test_table(target):
    def case(params, generator):
        s = draw_poly(generator, -params.eta, params.eta)
        plain = pspm.byte_table(s, params.eta)
        packed = bytes(low | plain[(i + 128) % 512] << 4 for i, low in enumerate(plain))
        assert (yield call("build_table", params, s)).read() in (plain, packed)

    target.check(case, st.tuples(levels, generators))


def product_case(params, start, s, c):
    """The bound is tried on the largest coefficient and just above it."""
    expected = [x + ring.centred(y) for x, y in zip(start, ring.scale(c, [s])[0], strict=True)]
    largest = max(map(abs, expected))
    for bound in (max(largest, 1), largest + 1):
        reply = yield call("add_product_exceeds", params, start, s, terms(c), bound)
        assert reply.poly() == expected
        assert reply.int() == (largest >= bound)


def test_product_and_check(target):
    def draw(params, generator):
        start = draw_poly(generator, -params.gamma1, params.gamma1)
        s = draw_poly(generator, -params.eta, params.eta)
        return params, start, s, draw_challenge(generator, params.tau)

    target.check(product_case, st.builds(draw, levels, generators))


def test_products_that_reach_beta(target):
    target.run_cases(
        product_case(params, [0] * 256, [s * params.eta] * 256, c)
        for params in LEVELS
        for s in (1, -1)
        for sign in (1, -1)
        for c in (
            [sign] * params.tau + [0] * (256 - params.tau),
            [0] * (256 - params.tau) + [sign] * params.tau,
        )
    )


def test_each_position_is_checked_on_both_sides(target):
    def case(params, n, value):
        start = [value * (i == n) for i in range(256)]
        c = range(params.tau)
        reply = yield call("add_product_exceeds", params, start, [0] * 256, c, 1000)
        assert (reply.poly(), reply.int()) == (start, 1)

    target.run_cases(case(p, n, x) for p in LEVELS[:2] for n in range(256) for x in (1000, -1000))


@pytest.mark.parametrize("params", LEVELS[:2], ids=lambda params: params.name)
def test_each_bound_is_reached_through_the_product_at_each_position(target, params):
    """Each term adds eta to each coefficient that is tried, so a check that missed any term errs.

    In turn the product carries a coefficient onto the bound, and back from past it to just inside.
    """
    # Every high term wraps round in the first half, and no low term does in the second.
    low_terms = [1] * params.tau + [0] * (256 - params.tau)
    high_terms = [0] * (256 - params.tau) + [-1] * params.tau
    bound = params.gamma2 - params.beta

    def cases(c, sign, positions):
        s = [sign * params.eta] * 256
        product = [ring.centred(x) for x in ring.scale(c, [s])[0]]
        assert {product[n] for n in positions} == {sign * params.beta}

        def case(n, total):
            start = [0] * 256
            start[n] = total - product[n]
            reply = yield call("add_product_exceeds", params, start, s, terms(c), bound)
            assert (reply.poly()[n], reply.int()) == (total, abs(total) == bound)

        return (case(n, sign * total) for n in positions for total in (bound, 1 - bound))

    target.run_cases(
        case
        for c, positions in ((high_terms, range(128)), (low_terms, range(128, 256)))
        for sign in (1, -1)
        for case in cases(c, sign, positions)
    )
