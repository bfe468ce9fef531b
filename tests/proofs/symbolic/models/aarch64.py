"""NEON, and its SHA-3 extension."""

from functools import partial, reduce

from .. import UnprovedError
from ..values import as_signed, number
from .common import gather, invert, pairs, product, rotate_left, rounded_high, shift
from .registry import models

NEON, SHA3 = r"@llvm\.aarch64\.neon\.", r"@llvm\.aarch64\.crypto\."


@models(NEON + r"sq(?P<rounds>r)?dmulh\.v4i32")
def doubled_high_product(m, x, y, rounds):
    if any(m.number(lane) == 1 << 31 for lane in m.lanes(y, 32)):
        raise UnprovedError("a doubled product may saturate")
    doubled = [m.binary("mul", product(m, *p), number(2, 64), 64) for p in pairs(m, x, y)]
    return m.vector(rounded_high(m, wide) if rounds else m.cut(wide, 32, 32) for wide in doubled)


@models(NEON + r"sqrdmulh\.laneq\.v4i32\.v4i32")
def sqrdmulh_by_lane(m, x, y, lane):
    return doubled_high_product(m, x, m.lanes(y, 32)[m.number(lane)] * 4, rounds=True)


@models(NEON + r"s(?P<rounds>r)?shl\.v4i32")
def shift_either_way(m, x, counts, rounds):
    def lane(a, count):
        count = as_signed(m.number(count) % 256, 8)
        if count >= 0 or not rounds:
            return shift(m, "shl" if count >= 0 else "ashr", a, abs(count))
        scale = number(1 << 32 + count if count >= -32 else 0, 64)
        return rounded_high(m, m.binary("mul", m.extend(a, 64, True), scale, 64))

    return m.each(32, lane, x, counts)


@models(NEON + r"vs(?P<way>[lr])i\.v\d+i(?P<bits>\d+)")
def shift_and_insert(m, x, y, count, way, bits):
    insert = partial(shift, m, "shl" if way == "l" else "lshr", count=m.number(count))
    kept = invert(m, insert(number(-1, bits)))
    return m.each(bits, lambda a, b: m.bitwise("or", m.bitwise("and", a, kept), insert(b)), x, y)


@models(NEON + r"smull\.v2i64")
def smull(m, x, y):
    return m.each(32, partial(product, m), x, y)


@models(NEON + r"addp\.v16i8")
def add_neighbours(m, x, y):
    lanes = m.lanes(x + y, 8)
    return m.lanewise("add", m.vector(lanes[0::2]), m.vector(lanes[1::2]), 8)


@models(NEON + r"smaxv\.i32\.v4i32")
def largest_lane(m, x):
    return reduce(partial(m.binary, "smax", bits=32), m.lanes(x, 32))


@models(NEON + r"tbl1\.v16i8")
def tbl(m, table, order):
    picks = map(m.number, m.lanes(order, 8))
    return gather(m, table, [pick if pick < 16 else None for pick in picks], 8)


@models(NEON + r"ld(?P<count>[234])\.(v16i(?=8)|v4i(?=32))(?P<bits>\d+)\.p0")
def load_interleaved(m, pointer, count, bits):
    lanes = m.lanes(m.load(pointer, 128 * count), bits)
    return m.vector(lane for first in range(count) for lane in lanes[first::count])


@models(NEON + r"st[234]\.v\d+i(?P<bits>\d+)\.p0")
def store_interleaved(m, *arguments, bits):
    *vectors, pointer = arguments
    m.store(pointer, m.each(bits, lambda *row: m.vector(row), *vectors))


@models(SHA3 + r"eor3u\.v2i64")
def eor3(m, a, b, c):
    return m.bitwise("xor", m.bitwise("xor", a, b), c)


@models(SHA3 + r"bcaxu\.v2i64")
def bcax(m, a, b, c):
    return m.bitwise("xor", a, m.bitwise("and", b, invert(m, c)))


@models(SHA3 + "rax1")
def rax1(m, a, b):
    return m.bitwise("xor", a, m.each(64, partial(rotate_left, m, count=1), b))


@models(SHA3 + "xar")
def xar(m, a, b, count):
    return m.each(64, partial(rotate_left, m, count=-m.number(count)), m.bitwise("xor", a, b))
