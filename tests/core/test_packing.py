import pytest
from hypothesis import strategies as st

from pydilithium.reference import encoding
from pydilithium.reference.params import Q

from harness.calls import LEVELS, call
from harness.strategies import draw_poly, generators, levels


@pytest.mark.parametrize(
    ("bits", "top"), [(3, 2), (4, 4), (10, 0), (13, 2**12), (18, 2**17), (20, 2**19)]
)
def test_pack_and_unpack(target, bits, top):
    lowest = top - (2**bits - 1)

    def case(poly):
        packed = encoding.bit_pack(poly, -lowest, top)
        assert (yield call("pack", LEVELS[0], bits, top, poly)).read() == packed
        assert (yield call("unpack", LEVELS[0], bits, top, packed)).poly() == poly

    lone_fields = [([lowest if n % 17 == i else top for n in range(256)],) for i in range(17)]
    polys = st.tuples(generators.map(lambda generator: draw_poly(generator, lowest, top)))
    target.check(case, polys, [([lowest] * 256,), *lone_fields], share=0.5)


def test_pack_w1(target):
    def case(params, generator):
        w1 = draw_poly(generator, 0, (Q - 1) // (2 * params.gamma2) - 1)
        assert (yield call("pack_w1", params, bytes(w1))).read() == encoding.w1_encode(params, [w1])

    target.check(case, st.tuples(levels, generators))
