"""AVX2 and AVX-512."""

from functools import partial, reduce

from ..values import number, width_of
from .common import gather, pairs, product, shift
from .registry import models

LANE_BITS = {"qi": 8, "w": 16, "d": 32, "si": 32, "q": 64, "di": 64}
SHIFTS = {"ll": "shl", "rl": "lshr", "ra": "ashr"}


def saturate(m, x, narrower, signed):
    bits = width_of(x)
    least = -(1 << narrower - 1) if signed else 0
    x = m.binary("smax", x, number(least, bits), bits)
    return m.cut(m.binary("smin", x, number(least + (1 << narrower) - 1, bits), bits), 0, narrower)


@models(r"@llvm\.x86\.(avx2\.pmadd\.wd|avx512\.pmaddw\.d\.512)")
def pmaddwd(m, x, y):
    products = [product(m, *pair, 32) for pair in pairs(m, x, y, 16)]
    return m.lanewise("add", m.vector(products[0::2]), m.vector(products[1::2]), 32)


@models(r"@llvm\.x86\.avx512\.vpdpwssd\.512")
def vpdpwssd(m, addend, x, y):
    return m.lanewise("add", addend, pmaddwd(m, x, y), 32)


@models(r"@llvm\.x86\.(avx2\.pmadd\.ub\.sw|avx512\.pmaddubs\.w\.512)")
def pmaddubsw(m, x, y):
    products = [
        m.binary("mul", m.extend(a, 32, False), m.extend(b, 32, True), 32)
        for a, b in pairs(m, x, y, 8)
    ]
    sums = map(partial(m.binary, "add", bits=32), products[0::2], products[1::2])
    return m.vector(saturate(m, total, 16, signed=True) for total in sums)


@models(r"@llvm\.x86\.(avx2\.pmulhu\.w|avx512\.pmulhu\.w\.512)")
def pmulhuw(m, x, y):
    return m.each(16, lambda a, b: m.cut(product(m, a, b, 32, signed=False), 16, 16), x, y)


@models(r"@llvm\.x86\.avx(2|512)\.pack(?P<sign>[su])s(?P<sizes>dw|wb)(\.512)?")
def pack(m, x, y, sign, sizes):
    bits = LANE_BITS[sizes[0]]
    narrow = partial(saturate, m, narrower=bits // 2, signed=sign == "s")
    return m.each(128, lambda a, b: m.each(bits, narrow, a + b), x, y)


@models(r"@llvm\.x86\.avx(2|512)\.ps(?P<way>ll|rl|ra)i\.(?P<size>[wdq])(\.512)?")
def shift_by_count(m, x, count, way, size):
    return m.each(LANE_BITS[size], lambda a: shift(m, SHIFTS[way], a, m.number(count)), x)


@models(r"@llvm\.x86\.avx(2|512)\.ps(?P<way>ll|rl)v\.(?P<size>[dq])\.(256|512)")
def shift_by_lanes(m, x, counts, way, size):
    return m.each(LANE_BITS[size], lambda a, n: shift(m, SHIFTS[way], a, m.number(n)), x, counts)


@models(r"@llvm\.x86\.avx512\.permvar\.(?P<size>qi|si|di)\.512")
def permute(m, table, order, size):
    """The low bits of each index choose a lane. They may be symbols."""
    bits = LANE_BITS[size]
    lanes = m.lanes(table, bits)

    def look_up(index):
        if isinstance(known := m.word(index), int):
            return lanes[known % len(lanes)]
        left = lanes
        for bit in range(len(lanes).bit_length() - 1):
            left = list(map(partial(m.select, m.cut(index, bit, 1)), left[1::2], left[0::2]))
        return left[0]

    return m.each(bits, look_up, order)


models(r"@llvm\.x86\.avx2\.permd")(partial(permute, size="d"))


@models(r"@llvm\.x86\.avx512\.vpermi2var\.(?P<size>d|q)\.512")
def permute_two(m, x, order, y, size):
    return permute(m, x + y, order, size)


@models(r"@llvm\.x86\.avx2\.pshuf\.b")
def pshufb(m, x, order):
    def half(table, indices):
        picks = map(m.number, m.lanes(indices, 8))
        return gather(m, table, [None if pick >> 7 else pick % 16 for pick in picks], 8)

    return m.each(128, half, x, order)


@models(r"@llvm\.x86\.avx512\.mask\.compress\.v64i8")
def vpcompressb(m, x, others, mask):
    rows = zip(m.lanes(x, 8), m.lanes(mask, 1), strict=True)
    kept = [lane for lane, wanted in rows if m.number(wanted)]
    return m.vector(kept + m.lanes(others, 8)[len(kept) :])


def signs(m, x, bits):
    mask = m.each(bits, lambda lane: m.cut(lane, bits - 1, 1), x)
    return mask if width_of(mask) == 32 else m.extend(mask, 32, signed=False)


models(r"@llvm\.x86\.avx2\.pmovmskb")(partial(signs, bits=8))
models(r"@llvm\.x86\.avx\.movmsk\.ps\.256")(partial(signs, bits=32))


@models(r"@llvm\.x86\.bmi\.bzhi\.64")
def bzhi(m, x, count):
    return m.bitwise("and", x, number((1 << m.number(count) % 256) - 1, 64))


@models(r"@llvm\.x86\.avx512\.pternlog\.q\.(256|512)")
def vpternlog(m, a, b, c, table):
    """As an exclusive OR of products. Bit 4a + 2b + c of the table is the result."""
    table, total = m.number(table), number(0, width_of(a))
    for subset in range(8):
        if sum(table >> row & 1 for row in range(8) if row & subset == row) % 2:
            factors = [x for x, weight in ((a, 4), (b, 2), (c, 1)) if subset & weight]
            term = reduce(partial(m.bitwise, "and"), factors or [number(-1, width_of(a))])
            total = m.bitwise("xor", total, term)
    return total
