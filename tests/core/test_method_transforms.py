"""Montgomery's reduction and the tailored one, their NTTs, and the scheme on each of those."""

import pytest
from hypothesis import strategies as st

from pydilithium.reference import reductions, ring, transforms
from pydilithium.reference.params import Q

from harness import calls, methods
from harness.calls import LEVELS, call
from harness.methods import with_transform
from harness.model import model_keys, model_signature
from harness.strategies import draw_poly, generators

ANY = LEVELS[0]
each_transform = pytest.mark.parametrize("transform", methods.TRANSFORMS)


def signs(flip):
    """They follow one bit of the index, which makes the layer of that bit add up."""
    return [-1 if n & flip else 1 for n in range(256)]


@pytest.mark.parametrize(
    ("name", "a_bound", "b_bound", "limit"),
    [
        ("montgomery", 2**31 - 1, Q, Q),
        ("tailored", 2**17, 2**23, 2**30 + 2**23),
        ("tailored", 2**30, 2**10, 2**30 + 2**23),
    ],
)
def test_reductions(target, name, a_bound, b_bound, limit):
    def case(generator):
        a, b = (draw_poly(generator, -bound, bound) for bound in (a_bound, b_bound))
        out = (yield call("reduce_product", ANY, methods.TRANSFORMS[name], a, b)).poly()
        assert out == [getattr(reductions, name)(x * y) for x, y in zip(a, b, strict=True)]
        assert max(map(abs, out)) < limit

    target.check(case, st.tuples(generators))


@each_transform
def test_the_ntt_has_the_models_unreduced_result(target, transform):
    def case(bits, w):
        result = (yield with_transform(transform, call("ntt", ANY, bits, w))).poly()
        tailored = transform == "tailored"
        assert result == (
            transforms.tailored_ntt(w, bits) if tailored else transforms.montgomery_ntt(w)
        )
        assert max(map(abs, result)) < (2**29 if tailored and 13 < bits <= 17 else 2**27)

    def draw(generator, bits):
        return bits, draw_poly(generator, -(2**bits), 2**bits)

    extremes = [
        (bits, [size * x for x in signs(flip)])
        for bits in (0, 2, 3, 13, 14, 17, 18, 23)
        for size in (2**bits, -(2**bits))
        for flip in (0, 1, 128)
    ]
    target.check(case, st.builds(draw, generators, st.integers(0, 23)), always=extremes)


@each_transform
def test_inverse_ntt_of_dot(target, transform):
    def case(a, b):
        reply = yield with_transform(transform, call("inverse_ntt_of_dot", ANY, len(a), a, b))
        assert reply.poly() == ring.inverse_ntt(ring.dot_ntt(a, b))

    def draw(generator, count):
        return [
            [draw_poly(generator, -limit, limit) for _ in range(count)] for limit in (2**29, 2**24)
        ]

    largest = [
        ([[size * x for x in signs(flip)]] * 8, [[2**26 - 1] * 256] * 8)
        for size in (2**27, 2**27 - 1, -(2**27), 3 - 2**27)
        for flip in (0, 1, 8, 128)
    ]
    at_both_ends = [ring.ntt([0, 1, Q - 2, Q - 1] * 64)], [[1] * 256]
    arguments = st.builds(draw, generators, st.integers(1, 8))
    target.check(case, arguments, always=[*largest, at_both_ends])


@each_transform
def test_keys_signatures_and_verdicts_are_the_models(target, transform):
    def case(params):
        (pk, sk), mu = model_keys(params), bytes(64)
        good = model_signature(params, sk, mu)
        generate = call("generate", params, bytes(32))
        assert (yield with_transform(transform, generate)).read() == pk + sk
        for method in "ntt/ntt/z-by-polynomial", "pspm32/ntt/r0-by-block":
            reply = yield methods.sign_call(params, f"{method}/{transform}", sk, [mu])
            assert reply.read() == good
        for message, status in (mu, calls.OK), (b"\1" * 64, calls.MISMATCH):
            verify = calls.verify_call(params, pk, None, [message], good, held=False)
            assert (yield with_transform(transform, verify)).read() == bytes([status])

    target.run_cases(map(case, LEVELS))


def test_each_group_names_the_code_that_runs(target):
    names = methods.kernel_names(target)
    backend = target.one(call("backend", ANY)).read().decode()
    family = backend.partition("/")[0]
    on_x86 = family if family in ("avx2", "avx512") else "portable"
    has_ifma = family == "avx512" and backend != "avx512/skylake-x"
    assert names["montgomery"] == on_x86
    assert names["tailored"] == ("avx512/ifma" if has_ifma else on_x86)
    assert names["two_primes"] == on_x86.replace("avx512", "avx2")
    assert names["words32"] == family.replace("z15", "portable")
    assert names["index"] == "portable"
