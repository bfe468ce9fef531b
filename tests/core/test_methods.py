"""Every method gives the model's results, and stops where the model of its order does."""

import random
from functools import cache, partial

import pytest
from hypothesis import strategies as st

from pydilithium.reference import check_orders, encoding, pspm, ring, rounding
from pydilithium.reference.params import Q

from harness import PROFILE, calls, methods
from harness.calls import LEVELS, call, encode, terms
from harness.methods import T_PRODUCTS
from harness.model import model_keys, model_signature
from harness.strategies import draw_challenge, draw_poly, generators, levels

ACCEPTED, R0_FAILED, Z_FAILED, CT0_FAILED, HINT_FAILED = range(5)
each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda params: params.name)


def zeros(count):
    return [[0] * 256 for _ in range(count)]


def some_methods(target, params):
    """All of them, or enough to pair each product for s with each order."""
    names = methods.names(params)
    if target.workload.every_method:
        return names
    pairs = dict.fromkeys(tuple(name.split("/")[::2]) for name in names)
    return [f"{s}/{T_PRODUCTS[i % len(T_PRODUCTS)]}/{order}" for i, (s, order) in enumerate(pairs)]


@pytest.mark.parametrize("product", methods.PRODUCTS)
def test_products_of_a_vector(target, product):
    def case(params, generator):
        bounds = [params.eta, 2**10, 2**12] if product in T_PRODUCTS else [params.eta]
        bound = generator.choice(bounds)
        a = [draw_poly(generator, -bound, bound) for _ in range(generator.randint(1, 8))]
        c = draw_challenge(generator, params.tau)
        request = [methods.PRODUCTS[product], len(a), bound, a, terms(c), 1]
        reply = yield call("vector_product", params, request)
        for expected in ring.scale(c, a):
            assert reply.poly() == list(map(ring.centred, expected))

    fitting = levels.filter(lambda params: product != "ntt257" or 2 * params.beta < 257)
    target.check(case, st.tuples(fitting, generators), share=0.5)


@each_level
def test_every_method_signs_as_the_model_does(target, level):
    sk, mus = model_keys(level)[1], [bytes([i]) * 64 for i in range(1 if target.emulated else 3)]
    expected = b"".join(model_signature(level, sk, mu) for mu in mus)

    def case(method):
        assert (yield methods.sign_call(level, method, sk, mus)).read() == expected, method

    target.run_cases(map(case, some_methods(target, level)))


@each_level
def test_every_product_verifies_as_the_default_does(target, level):
    (pk, sk), mu = model_keys(level), bytes(64)
    good = model_signature(level, sk, mu)

    def case(product, pk, mu, signature, status):
        method = f"ntt/{product}/no-early-exit"
        for held in True, False:
            reply = yield methods.verify_call(level, method, pk, mu, signature, held)
            assert reply.int() == status

    outcomes = [
        (pk, mu, good, calls.OK),
        (pk, b"\1" * 64, good, calls.MISMATCH),
        (pk[:-1] + bytes([pk[-1] ^ 0x80]), mu, good, calls.MISMATCH),  # The last row of t1.
        (pk, mu, good[:-1] + b"\xff", calls.MALFORMED),
    ]
    target.run_cases(case(product, *outcome) for product in T_PRODUCTS for outcome in outcomes)


def respond_call(params, method, sk, y, w, c):
    return methods.method_call("method_respond", params, method, sk, y, w, terms(c))


def model_order(params, method):
    product, _, order = method.split("/")
    word_bits = {"pspm64": 64, "pspm64-shared": 64, "pspm32": 32}.get(product)
    return {
        "step": order.split("-by-")[1] if "-by-" in order else "both",
        "z_first": order.startswith("z"),
        "group": word_bits // pspm.field_bits(params.tau, params.eta) if word_bits else 1,
        "shared": product == "pspm64-shared",
    }


def reaching_bound(generator, product, bound):
    """A start of zeros but for one coefficient, where start + product is on the bound."""
    start, i = zeros(len(product)), generator.randrange(len(product))
    n = generator.choice([n for n, x in enumerate(product[i]) if x])
    start[i][n] = (bound if product[i][n] > 0 else -bound) - product[i][n]
    return start, list(map(ring.add, start, product))


@each_level
def test_each_order_stops_where_its_model_does(target, level):
    sk, generator = model_keys(level)[1], random.Random(0)
    parts, c = encoding.sk_decode(level, sk), draw_challenge(generator, level.tau)
    cs1 = [list(map(ring.centred, poly)) for poly in ring.scale(c, parts.s1)]
    minus_cs2 = [[-ring.centred(x) for x in poly] for poly in ring.scale(c, parts.s2)]

    def cases(z_margin, r0_margin):
        y, z = reaching_bound(generator, cs1, level.gamma1 - level.beta - z_margin)
        w0, r0 = reaching_bound(generator, minus_cs2, level.gamma2 - level.beta - r0_margin)
        encoded = encode(y), encode([[x % Q for x in poly] for poly in w0])
        evaluate = cache(partial(check_orders.evaluate, level, z, r0))

        def case(method):
            passes, blocks = evaluate(**model_order(level, method))
            assert passes == bool(z_margin and r0_margin)
            check, counted = (yield respond_call(level, method, sk, *encoded, c)).ints()
            assert check in ([ACCEPTED] if passes else [R0_FAILED, Z_FAILED]), method
            assert counted == blocks, method

        return [case(name) for name in methods.names(level) if "/ntt/" in name]

    margins = [(0, 0), (0, 1), (1, 0), (1, 1)] * PROFILE.repeats
    target.run_cases(case for pair in margins for case in cases(*pair))


@pytest.mark.parametrize("product", T_PRODUCTS)
def test_ct0_and_the_hint_weight_on_their_bounds(target, product):
    params = LEVELS[0]
    parts = encoding.sk_decode(params, model_keys(params)[1])._replace(s2=zeros(4))
    c = [1] * params.tau + [0] * (256 - params.tau)

    def case(t0, w, expected):
        sk = encoding.sk_encode(params, parts._replace(t0=t0))
        reply = yield respond_call(params, f"ntt/{product}/no-early-exit", sk, zeros(4), w, c)
        assert reply.int() == expected

    def reaching(row, total, expected):
        t0 = zeros(4)
        t0[row][: params.tau] = [(total + n) // params.tau for n in range(params.tau)]
        return case(t0, zeros(4), expected)

    def weighing(weight, expected):
        w = zeros(4)
        w[3][256 - weight :] = [params.gamma2 - 500] * weight
        assert rounding.make_hint(100 * params.tau, w[3][-1], params.gamma2)
        return case([[100] * 256] * 4, w, expected)

    cases = [weighing(params.omega, ACCEPTED), weighing(params.omega + 1, HINT_FAILED)]
    for row, sign in [(0, 1), (2, -1), (3, 1), (3, -1)]:
        cases.append(reaching(row, sign * params.gamma2, CT0_FAILED))
        cases.append(reaching(row, sign * (params.gamma2 - 1), ACCEPTED))
    target.run_cases(cases)
