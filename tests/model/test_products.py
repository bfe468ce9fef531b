"""Every challenge product of the model is the ring's, and the C tables are current."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernels import generate_small_tables
from lab.kernels import generate_roots

from pydilithium.reference import check_orders, pspm, reductions, ring, small_ntt, transforms
from pydilithium.reference.params import Q

from harness import ROOT
from harness.strategies import draw_challenge, draw_poly, generators, levels


def draw_product(params, generator, bound, count):
    c = draw_challenge(generator, params.tau)
    a = [draw_poly(generator, -bound, bound) for _ in range(count)]
    return c, a, [[ring.centred(x) for x in poly] for poly in ring.scale(c, a)]


@given(levels, generators)
def test_products_with_a_secret(params, generator):
    c, s, expected = draw_product(params, generator, params.eta, params.l)
    assert pspm.packed_word_product(c, s, params.eta, 64) == expected
    assert pspm.packed_word_product(c, s, params.eta, 32) == expected
    assert pspm.byte_lane_product(c, s[0], params.eta) == expected[0]
    for p in (257, 769):
        assert 2 * params.beta >= p or small_ntt.product(c, s[0], p) == expected[0]


@given(levels, generators, st.sampled_from([2**10, 2**12]))
def test_products_with_t0_and_t1(params, generator, bound):
    c, t, expected = draw_product(params, generator, bound, params.k)
    assert pspm.packed_word_product(c, t, bound) == expected
    assert pspm.index_product(c, t[0]) == pspm.index_product(c, t[0], bound) == expected[0]
    assert small_ntt.multi_moduli_product(c, t[0]) == expected[0]


@given(st.integers(-(2**40), 2**40))
def test_reductions_modulo_q(z):
    assert (reductions.tailored(z) - z) % Q == 0
    assert (reductions.montgomery(z) * 2**32 - z) % Q == 0


@pytest.mark.parametrize("p", [769, 3329])
def test_plantard_reduction_is_centred(p):
    factor = pow(-(2**32), -1, p)
    for z in (*range(1 - 2**30, p - 2**30), *range(-p, p), *range(2**30 - p, 2**30)):
        assert reductions.plantard(z, p) == ring.centred(z * factor, p)


@given(generators, st.integers(0, 23))
def test_the_papers_transforms_are_the_ntt(generator, bits):
    w = draw_poly(generator, -(2**bits), 2**bits)
    for result in transforms.montgomery_ntt(w), transforms.tailored_ntt(w, bits):
        assert [x % Q for x in result] == ring.ntt(w)


@pytest.mark.parametrize(
    ("step", "group", "reason"),
    [
        ("blocks", 1, "unknown step 'blocks'; choose from both, vector, polynomial, block"),
        ("Vector", 1, "unknown step 'Vector'"),
        (None, 1, "unknown step None"),
        ("block", 0, "group must be at least 1, not 0"),
        ("block", -1, "group must be at least 1, not -1"),
    ],
)
def test_an_order_of_checks_that_does_not_exist_is_refused(step, group, reason):
    failing = [[2**20] * 256] * 4
    with pytest.raises(ValueError, match=reason):
        check_orders.evaluate("ML-DSA-44", failing, failing, step, group=group)


def test_the_tables_are_current():
    assert (ROOT / "csrc/lab/kernels/roots.c").read_text() == generate_roots.source()
    assert (ROOT / "csrc/kernels/small_tables.c").read_text() == generate_small_tables.source()
