"""The vector facility of IBM Z. Lane 0 is the most significant."""

from functools import partial, reduce

from ..values import number
from .common import gather, pairs, product
from .registry import models

LANE_BITS = {"b": 8, "h": 16, "hw": 16, "f": 32}


@models(r"@llvm\.s390\.vmhf")
def multiply_high(m, x, y):
    return m.each(32, lambda a, b: m.cut(product(m, a, b), 32, 32), x, y)


@models(r"@llvm\.s390\.vma?(?P<unsigned>l)?(?P<parity>[eo])(?P<size>[bhf])")
def multiply_alternate(m, x, y, addend=None, *, unsigned, parity, size):
    bits = LANE_BITS[size]
    chosen = pairs(m, x, y, bits)["eo".index(parity) :: 2]
    products = m.vector(product(m, *pair, 2 * bits, signed=not unsigned) for pair in chosen)
    return m.lanewise("add", products, addend, 2 * bits) if addend else products


@models(r"@llvm\.s390\.vperm")
def vperm(m, x, y, order):
    return gather(m, m.vector([x, y]), [m.number(pick) % 32 for pick in m.lanes(order, 8)], 8)


@models(r"@llvm\.s390\.vup(?P<half>[hl])(?P<size>b|(?<=h)h|(?<=l)hw)")
def unpack(m, x, half, size):
    bits = LANE_BITS[size]
    widen = partial(m.extend, wider=2 * bits, signed=True)
    return m.each(bits, widen, m.lanes(x, 64)["hl".index(half)])


@models(r"@llvm\.s390\.vsumqf")
def sum_across(m, x, y):
    words = [m.extend(lane, 128, signed=False) for lane in [*m.lanes(x, 32), m.lanes(y, 32)[3]]]
    return reduce(partial(m.binary, "add", bits=128), words)


@models(r"@llvm\.s390\.vll")
def load_with_length(m, last, pointer):
    count = min(m.number(last) + 1, 16)
    return m.vector([m.load(pointer, 8 * count), *[number(0, 8)] * (16 - count)])


@models(r"@llvm\.s390\.vstl")
def store_with_length(m, x, last, pointer):
    m.store(pointer, m.vector(m.lanes(x, 8)[: m.number(last) + 1]))
