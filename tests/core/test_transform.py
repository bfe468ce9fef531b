import random

from hypothesis import strategies as st

from pydilithium.reference import ring
from pydilithium.reference.params import Q

from harness.calls import LEVELS, call
from harness.strategies import draw_poly, generators

ANY = LEVELS[0]


def ntt_case(bits, poly):
    result = (yield call("ntt", ANY, bits, poly)).poly()
    assert [x % Q for x in result] == ring.ntt(poly)
    assert max(map(abs, result)) < (2**27 if bits <= 13 else 2**29)


def test_ntt(target):
    def draw(generator, bits):
        return bits, draw_poly(generator, -(2**bits), 2**bits)

    target.check(ntt_case, st.builds(draw, generators, st.integers(0, 23)), share=2)


def test_ntt_at_the_extremes(target):
    target.run_cases(
        ntt_case(bits, [sign * 2**bits * (-1 if n & flip else 1) for n in range(256)])
        for bits in (0, 2, 3, 10, 13, 14, 17, 18, 19, 23)
        for sign in (1, -1)
        for flip in (0, 1, 64, 128)
    )


def test_ntt_where_each_half_of_a_word_is_extreme(target):
    """The x86 kernels multiply a word's 16-bit halves apart."""
    generator = random.Random(0)
    edges = [
        high * 2**16 + low for high in (-128, -1, 0, 127) for low in (0, 0x7FFF, 0x8000, 0xFFFF)
    ]
    polys = [[edge] * 256 for edge in edges] + [generator.choices(edges, k=256) for _ in range(8)]
    target.run_cases(ntt_case(23, poly) for poly in polys)


def dot_case(a, b):
    result = (yield call("inverse_ntt_of_dot", ANY, len(a), a, b)).poly()
    assert result == ring.inverse_ntt(ring.dot_ntt(a, b))


def test_inverse_ntt_of_dot(target):
    def draw(generator, count, a_bits):
        b_limit = min(2**31 - 1, 2 ** (56 - a_bits) // count)
        a = [draw_poly(generator, -(2**a_bits), 2**a_bits) for _ in range(count)]
        return a, [draw_poly(generator, -b_limit, b_limit) for _ in range(count)]

    arguments = st.builds(draw, generators, st.integers(1, 8), st.sampled_from([23, 27, 29]))
    target.check(dot_case, arguments, share=2)


def test_inverse_ntt_with_the_largest_sums(target):
    """Equal signs pile up in the first output, and alternating ones in the others."""
    target.run_cases(
        dot_case(
            [[sign * (2**27 - offset) * (-1 if n & flip else 1) for n in range(256)]] * 8,
            [[2**26 - 1] * 256] * 8,
        )
        for sign in (1, -1)
        for flip in (0, 1, 2, 4, 8, 128)
        for offset in range(4)
    )


def test_inverse_ntt_is_canonical_at_both_ends(target):
    generator = random.Random(0)
    outputs = [[generator.choice([0, 1, Q - 2, Q - 1]) for _ in range(256)] for _ in range(8)]
    target.run_cases(dot_case([ring.ntt(out)], [[1] * 256]) for out in [[0] * 256, *outputs])
