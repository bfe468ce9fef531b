"""What the instructions do that LLVM leaves as calls or as assembly, from the vendors' manuals."""

import re

from . import UnprovedError

MODELS = {}


def models(pattern):
    return lambda function: MODELS.setdefault(pattern, function)


def find(name):
    for pattern, function in MODELS.items():
        if re.match(pattern, name):
            return function
    raise UnprovedError(f"{name} is not modelled")


def number(word, bits=32):
    return ((bits, word % (1 << bits)),)


def product(m, x, y, bits=64):
    return m.binary("mul", m.extend(x, bits, True), m.extend(y, bits, True), bits)


def pairs(m, x, y, bits=32):
    return list(zip(m.lanes(x, bits), m.lanes(y, bits), strict=True))


def rounded_high(m, wide):
    return m.cut(m.binary("add", wide, number(1 << 31, 64), 64), 32, 32)


@models(r'""$')
def barrier(m, value=None):
    return value


@models(r"@(llvm\.)?memcpy\b")
def memcpy(m, to, source, length, *_):
    m.store(to, m.load(source, 8 * m.number(length)))
    return to


@models(r"@(llvm\.)?memset\b")
def memset(m, to, byte, length, *_):
    m.store(to, number(m.number(byte), 8) * m.number(length))
    return to


@models(r"@llvm\.(aarch64\.neon\.)?umin\.v\d+i32|@_ZL7vec_minDv4_jS_")
def unsigned_minimum(m, x, y):
    return m.lanewise("umin", x, y, 32)


# AArch64


@models(r"@llvm\.aarch64\.neon\.sqrdmulh\.v4i32")
def sqrdmulh(m, x, y):
    if any(m.number(lane) == 1 << 31 for lane in m.lanes(y, 32)):
        raise UnprovedError("sqrdmulh may saturate")
    doubled = [m.binary("mul", product(m, *p), number(2, 64), 64) for p in pairs(m, x, y)]
    return m.vector(rounded_high(m, wide) for wide in doubled)


@models(r"@llvm\.aarch64\.neon\.sqrdmulh\.laneq\.v4i32")
def sqrdmulh_by_lane(m, x, y, lane):
    return sqrdmulh(m, x, m.lanes(y, 32)[m.number(lane)] * 4)


@models(r"@llvm\.aarch64\.neon\.srshl\.v4i32")
def srshl(m, x, counts):
    """With negative counts only, which round to the right."""
    scales = [
        (a, number(1 << m.number(count) + 32 - (1 << 32), 64)) for a, count in pairs(m, x, counts)
    ]
    return m.vector(
        rounded_high(m, m.binary("mul", m.extend(a, 64, True), by, 64)) for a, by in scales
    )


@models(r"@llvm\.aarch64\.neon\.smull\.v2i64")
def smull_vector(m, x, y):
    return m.vector(product(m, *pair) for pair in pairs(m, x, y))


@models(r"@llvm\.aarch64\.neon\.ld2\.v4i32")
def ld2(m, pointer):
    lanes = m.lanes(m.load(pointer, 256), 32)
    return m.vector(lanes[0::2] + lanes[1::2])


@models(r"@llvm\.aarch64\.neon\.st4\.v4i32")
def st4(m, *arguments):
    rows = zip(*(m.lanes(vector, 32) for vector in arguments[:4]), strict=True)
    m.store(arguments[4], m.vector(lane for row in rows for lane in row))


# IBM Z


@models(r"@llvm\.s390\.vmhf")
def vmhf(m, x, y):
    return m.vector(m.cut(product(m, *pair), 32, 32) for pair in pairs(m, x, y))


@models(r"@llvm\.s390\.vma?ef")
def multiply_even(m, x, y, addend=None, first=0):
    products = m.vector(product(m, *pair) for pair in pairs(m, x, y)[first::2])
    return m.lanewise("add", products, addend, 64) if addend else products


@models(r"@llvm\.s390\.vma?of")
def multiply_odd(m, x, y, addend=None):
    return multiply_even(m, x, y, addend, first=1)


@models(r"@llvm\.s390\.vperm")
def vperm(m, x, y, order):
    picks = [m.number(byte) for byte in m.lanes(order, 8)]
    if picks != [start // 4 * 4 + i for start in picks[::4] for i in range(4)]:
        raise UnprovedError("a permutation that splits words is not modelled")
    words = m.lanes(x, 32) + m.lanes(y, 32)
    return m.vector(words[start // 4 % 8] for start in picks[::4])


# x86-64


@models(r"@llvm\.x86\.(avx2\.pmadd\.wd|avx512\.pmaddw\.d)")
def pmaddwd(m, x, y):
    products = [product(m, *pair, 32) for pair in pairs(m, x, y, 16)]
    return m.lanewise("add", m.vector(products[0::2]), m.vector(products[1::2]), 32)


@models(r"@llvm\.x86\.avx512\.vpdpwssd\.")
def vpdpwssd(m, addend, x, y):
    return m.lanewise("add", addend, pmaddwd(m, x, y), 32)


@models(r"@llvm\.x86\.(avx2\.permd|avx512\.permvar\.si)")
def vpermd(m, x, order):
    words = m.lanes(x, 32)
    return m.vector(words[m.number(pick) % len(words)] for pick in m.lanes(order, 32))


@models(r"@llvm\.x86\.avx512\.vpermi2var\.d")
def vpermi2d(m, x, order, y):
    return vpermd(m, x + y, order)


@models(r"@llvm\.x86\.avx512\.vpermi2var\.q")
def vpermi2q(m, x, order, y):
    words = m.lanes(x + y, 64)
    return m.vector(words[m.number(pick) % len(words)] for pick in m.lanes(order, 64))


@models(r"@llvm\.x86\.avx(2|512)\.psrlv\.d")
def vpsrlvd(m, x, counts):
    return m.lanewise("lshr", x, counts, 32)


def shift_by_count(operation, bits):
    def shift(m, x, count):
        return m.vector(m.binary(operation, lane, count, bits) for lane in m.lanes(x, bits))

    return shift


for letters, shift in {"ll": "shl", "rl": "lshr", "ra": "ashr"}.items():
    for suffix, lane_bits in {"d": 32, "q": 64}.items():
        models(rf"@llvm\.x86\.avx(2|512)\.ps{letters}i\.{suffix}")(shift_by_count(shift, lane_bits))


# Cortex-M. The operands are the inputs as listed, and then those that are outputs too.


@models(r'"mla \$0, \$2, \$3, \$1"')
def mla(m, addend, x, y):
    return m.binary("add", addend, m.binary("mul", x, y, 32), 32)


@models(r'"mls \$0, \$2, \$3, \$1"')
def mls(m, minuend, x, y):
    return m.binary("sub", minuend, m.binary("mul", x, y, 32), 32)


@models(r'"smmulr \$0, \$1, \$2"')
def smmulr(m, x, y):
    return rounded_high(m, product(m, x, y))


models(r'"smull \$0, \$1, \$2, \$3"')(product)


@models(r'"smlal \$0, \$1, \$2, \$3"')
def smlal(m, x, y, low, high):
    return m.binary("add", low + high, product(m, x, y), 64)


@models(r'"adds \$0, \$0, \$2\\0A\\09adc \$1, \$1, \$3"')
def add_with_carry(m, add_low, add_high, low, high):
    return m.binary("add", low + high, add_low + add_high, 64)


@models(r'"adds \$0, \$0, \$2, lsl #16\\0A\\09adc \$1, \$1, \$2, asr #16"')
def add_shifted_with_carry(m, middle, low, high):
    return m.binary("add", low + high, product(m, middle, number(1 << 16)), 64)
