"""The kernels of csrc/lab/kernels/methods.h against the model."""

import random

import pytest
from hypothesis import strategies as st

from pydilithium.reference import pspm, ring, small_ntt
from pydilithium.reference.params import Q

from harness.calls import LEVELS, call, terms
from harness.strategies import draw_challenge, draw_poly, generators, levels

BLOCK = 64
each_word = pytest.mark.parametrize(
    ("word_bits", "operand"), [(32, "s"), (64, "s"), (64, "t0"), (64, "t1")]
)
each_prime = pytest.mark.parametrize("p", [257, 769, 3329])


def draw_blocks(generator):
    first = generator.randrange(4)
    return generator.choice([(0, 4), (first, generator.randint(1, 4 - first))])


def spliced(outside, inside, first, blocks):
    start, end = BLOCK * first, BLOCK * (first + blocks)
    return outside[:start] + inside[start:end] + outside[end:]


def one_sided_challenges(tau):
    runs = [[sign] * tau for sign in (1, -1)]
    return [c for run in runs for c in (run + [0] * (256 - tau), [0] * (256 - tau) + run)]


def layout_of(params, operand):
    bound = {"s": params.eta, "t0": 2**12, "t1": 2**10}[operand]
    return pspm.field_bits(params.tau, bound), bound


def word_case(params, word_bits, operand, a, c, first=0, blocks=4):
    bits, bound = layout_of(params, operand)
    request = [word_bits == 64, len(a), bits, bound, a]
    table = (word.to_bytes(word_bits // 8, "little") for word in pspm.word_table(a, bound, bits))
    assert (yield call("word_table", params, request)).read() == b"".join(table)
    reply = yield call("word_product", params, request, terms(c), first, blocks)
    for poly, product in zip(a, pspm.packed_word_product(c, a, bound, word_bits), strict=True):
        assert reply.poly() == spliced(poly, product, first, blocks)


@each_word
def test_packed_words(target, word_bits, operand):
    def case(params, generator):
        bits, bound = layout_of(params, operand)
        count = generator.randint(1, word_bits // bits)
        a = [draw_poly(generator, -bound, bound) for _ in range(count)]
        c = draw_challenge(generator, params.tau)
        return word_case(params, word_bits, operand, a, c, *draw_blocks(generator))

    target.check(case, st.tuples(levels, generators))


@each_word
def test_full_words_whose_fields_reach_their_limits(target, word_bits, operand):
    def case(params, c, signs):
        bits, bound = layout_of(params, operand)
        a = [[signs[j % 2] * bound] * 256 for j in range(word_bits // bits)]
        return word_case(params, word_bits, operand, a, c)

    target.run_cases(
        case(params, c, signs)
        for params in LEVELS
        for c in one_sided_challenges(params.tau)
        for signs in [(1, 1), (1, -1)]
    )


def small_case(p, a, c):
    reply = yield call("small_product", LEVELS[0], p, a, c)
    assert reply.poly() == small_ntt.product(c, a, p)


@each_prime
def test_small_transform(target, p):
    def case(generator, bound):
        return small_case(p, draw_poly(generator, -bound, bound), draw_poly(generator, -1, 1))

    target.check(case, st.tuples(generators, st.sampled_from([2, 4, 2**10, 2**12])))


@each_prime
def test_small_transform_on_extreme_inputs(target, p):
    """Signs that follow one bit of the index make the layer of that bit add up."""
    patterns = [[-1 if n & bit else 1 for n in range(256)] for bit in (0, 1, 2, 16, 32, 64, 128)]
    one = [1] + [0] * 255
    target.run_cases(
        small_case(p, [size * x for x in signs], c)
        for signs in patterns
        for size in (2**12, -(2**12), p // 2)
        for c in (one, signs)
    )


@each_prime
def test_small_transform_centres_every_residue(target, p):
    one = [1] + [0] * 255
    starts = range(-p // 2, p // 2 + 1, 256)
    target.run_cases(small_case(p, list(range(start, start + 256)), one) for start in starts)


def test_explicit_crt(target):
    def case(generator):
        u = draw_poly(generator, -(769 * 3329 // 2), 769 * 3329 // 2, (245760, -245760))
        residues = [[ring.centred(x, p) for x in u] for p in (769, 3329)]
        assert (yield call("combine", LEVELS[0], residues)).poly() == u

    target.check(case, st.tuples(generators))


def checked_sum_case(request, start, product, first, blocks):
    """The bound is tried on the largest coefficient of those blocks and just above it."""
    total = [x + ring.centred(y) for x, y in zip(start, product, strict=True)]
    largest = max(map(abs, total[BLOCK * first : BLOCK * (first + blocks)]))
    for bound in (max(largest, 1), largest + 1):
        reply = yield request(bound)
        assert reply.poly() == spliced(start, total, first, blocks)
        assert reply.int() == (largest >= bound)


def add_case(start, product, first, blocks):
    def request(bound):
        return call("add_exceeds", LEVELS[0], start, product, first, blocks, bound)

    return checked_sum_case(request, start, product, first, blocks)


def byte_lane_case(params, start, s, c, block):
    def request(bound):
        return call("add_byte_lanes_exceeds", params, start, s, terms(c), block, bound)

    return checked_sum_case(request, start, pspm.byte_lane_product(c, s, params.eta), block, 1)


def test_add_and_check(target):
    def case(generator):
        product = draw_poly(generator, -(Q // 2), Q - 1, (Q // 2, Q // 2 + 1))
        return add_case(draw_poly(generator, -(2**22), 2**22), product, *draw_blocks(generator))

    target.check(case, st.tuples(generators))


def test_byte_lanes_by_block(target):
    def case(params, generator):
        start = draw_poly(generator, -params.gamma1, params.gamma1)
        s = draw_poly(generator, -params.eta, params.eta)
        c = draw_challenge(generator, params.tau)
        return byte_lane_case(params, start, s, c, generator.randrange(4))

    target.check(case, st.tuples(levels, generators))
    target.run_cases(
        byte_lane_case(params, [0] * 256, [params.eta] * 256, c, block)
        for params in LEVELS
        for c in one_sided_challenges(params.tau)
        for block in (0, 3)
    )


def test_each_position_of_a_block_is_checked_on_both_sides(target):
    params, zero = LEVELS[0], [0] * 256
    c = draw_challenge(random.Random(0), params.tau)
    starts = [[x * (i == n) for i in range(256)] for n in range(BLOCK) for x in (1000, -1000)]
    target.run_cases(add_case(start, zero, 0, 1) for start in starts)
    target.run_cases(byte_lane_case(params, start, zero, c, 0) for start in starts)
