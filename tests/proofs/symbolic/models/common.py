"""The C library, LLVM's own intrinsics, and the steps that several machines' models share."""

from .. import UnprovedError
from ..memory import target
from ..values import number, width_of
from .registry import models

CLOBBERS = r"(,~\{\w+\})*"


def product(m, x, y, bits=64, signed=True):
    return m.binary("mul", m.extend(x, bits, signed), m.extend(y, bits, signed), bits)


def pairs(m, x, y, bits=32):
    return list(zip(m.lanes(x, bits), m.lanes(y, bits), strict=True))


def rounded_high(m, wide):
    return m.cut(m.binary("add", wide, number(1 << 31, 64), 64), 32, 32)


def shift(m, operation, lane, count):
    """By any count, as vector instructions do."""
    bits = width_of(lane)
    if count >= bits and operation != "ashr":
        return number(0, bits)
    return m.binary(operation, lane, number(min(count, bits - 1), bits), bits)


def rotate_left(m, lane, count):
    return funnel(m, lane, lane, count)


def funnel(m, high, low, count):
    bits = width_of(high)
    count %= bits
    return m.bitwise("or", shift(m, "shl", high, count), shift(m, "lshr", low, bits - count))


def invert(m, x):
    return m.bitwise("xor", x, number(-1, width_of(x)))


def gather(m, table, picks, bits):
    """The lanes of the table at these indices, or zeros for None. Neighbours stay in one piece."""
    runs = []
    for pick in picks:
        if runs and None not in (pick, runs[-1][0]) and pick == sum(runs[-1]):
            runs[-1][1] += 1
        else:
            runs.append([pick, 1])
    total = width_of(table)
    return m.vector(
        number(0, bits)
        if first is None
        else m.cut(table, m.position(total, first * bits, count * bits), count * bits)
        for first, count in runs
    )


@models(rf'"", "=[rvwx],0{CLOBBERS}"')
def opaque(m, value):
    return value


@models(rf'sideeffect "", "r{CLOBBERS}"')
def touch(m, pointer):
    return None


@models(r"@llvm\.memcpy\.p0\.p0\.i(32|64)")
def copy(m, to, source, length, volatile=None):
    bits, a, b = 8 * m.number(length), target(to), target(source)
    # LLVM's own copy, which assigns structures, may be of an object to itself.
    if a.memory is b.memory and abs(a.offset - b.offset) < bits and not (volatile and a == b):
        raise UnprovedError("a copy overlaps its source")
    m.store(to, m.load(source, bits))


@models(r"@memcpy")
def memcpy(m, to, source, length):
    copy(m, to, source, length)
    return to


@models(r"@llvm\.memset\.p0\.i(32|64)")
def fill(m, to, byte, length, volatile=None):
    if (count := m.number(length)) * 8 > target(to).memory.bits:
        raise UnprovedError("an access lies outside its object")
    if count:
        m.store(to, number(int.from_bytes(bytes([m.number(byte) % 256]) * count), 8 * count))


@models(r"@memset")
def memset(m, to, byte, length):
    fill(m, to, byte, length)
    return to


@models(r"@llvm\.(aarch64\.neon\.)?(?P<operation>[su]m(in|ax))\.v\d+i(?P<bits>\d+)")
def extreme(m, x, y, operation, bits):
    return m.lanewise(operation, x, y, bits)


@models(r"@llvm\.(aarch64\.neon\.)?abs\.v\d+i32")
def magnitude(m, x, least_is_poison=((1, 0),)):
    if m.number(least_is_poison):
        raise UnprovedError("a magnitude that may be poison is not modelled")
    return m.each(32, lambda a: m.binary("smax", a, m.binary("sub", number(0), a, 32), 32), x)


@models(r"@llvm\.fshl\.v\d+i64")
def funnel_left(m, high, low, counts):
    return m.each(64, lambda a, b, count: funnel(m, a, b, m.number(count)), high, low, counts)


@models(r"@llvm\.masked\.load\.v\d+i(?P<bits>\d+)\.p0")
def masked_load(m, pointer, alignment, mask, others, bits):
    rows = enumerate(zip(m.lanes(mask, 1), m.lanes(others, bits), strict=True))
    return m.vector(
        m.load(m.moved(pointer, i * bits), bits) if m.number(wanted) else other
        for i, (wanted, other) in rows
    )


@models(r"@llvm\.masked\.store\.v\d+i(?P<bits>\d+)\.p0")
def masked_store(m, x, pointer, alignment, mask, bits):
    for i, (wanted, lane) in enumerate(zip(m.lanes(mask, 1), m.lanes(x, bits), strict=True)):
        if m.number(wanted):
            m.store(m.moved(pointer, i * bits), lane)
