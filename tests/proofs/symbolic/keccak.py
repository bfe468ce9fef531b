"""Words of Keccak-f[1600] in mid-flight, each bit an exact polynomial in the bits of a state.

Bit 64 * (5 y + x) + z of a state is FIPS 202's A[x, y, z]. A bit of a word is an exclusive OR of
some of: 1, the bits of the state before a round, and those of the states after it. It is held as an
int with one bit for each.

The only products that are followed are those of chi, which the standard's equation for the round
turns back into such a sum. Any other makes the word unknown, which no proof accepts as a result. A
word that no longer names the earlier state moves on a round, so 24 rounds cost only 24 times one.
"""

import operator
from functools import reduce

from . import UnprovedError

WORDS, BITS, ROUNDS = 25, 1600, 24
BEFORE = (1 << BITS) - 1 << 1  # Bit 0 is the constant.


def at(x, y, z):
    return 64 * (5 * (y % 5) + x % 5) + z % 64


def theta_rho_pi(state):
    """Algorithms 1, 2 and 3."""
    plane = [(x, z) for x in range(5) for z in range(64)]
    c = {(x, z): reduce(operator.xor, (state[at(x, y, z)] for y in range(5))) for x, z in plane}
    d = {(x, z): c[(x - 1) % 5, z] ^ c[(x + 1) % 5, (z - 1) % 64] for x, z in plane}
    mixed = {at(x, y, z): state[at(x, y, z)] ^ d[x, z] for x, z in plane for y in range(5)}
    rotated, x, y = dict(mixed), 1, 0
    for t in range(24):
        for z in range(64):
            rotated[at(x, y, z)] = mixed[at(x, y, z - (t + 1) * (t + 2) // 2)]
        x, y = y, (2 * x + 3 * y) % 5
    return [rotated[at(x + 3 * y, x, z)] for y in range(5) for x, z in plane]


def chi_operands(index):
    """Algorithm 4 adds (b + 1) * c to a bit. These are where b and c lie."""
    (y, x), z = divmod(index // 64, 5), index % 64
    return at(x + 1, y, z), at(x + 2, y, z)


def round_constant(round_index):
    """Algorithms 5 and 6."""
    register = 1
    constant = 0
    for t in range(7 * round_index + 7):
        if t >= 7 * round_index:
            constant |= (register & 1) << 2 ** (t % 7) - 1
        register = register << 1 ^ (0x171 if register >> 7 else 0)
    return constant


def one_round(state, round_index):
    """On bits that are numbers."""
    a, constant = theta_rho_pi(state), round_constant(round_index)
    operands = enumerate(map(chi_operands, range(BITS)))
    return [a[n] ^ ((a[b] ^ 1) & a[c]) ^ (constant >> n & 1) for n, (b, c) in operands]


def _equations():
    """Two tables from chi's equation, after = a + (b + 1) * c + iota's bit, with that bit's index.

    One gives b * c. The other gives the a for which after * b is a * b, but for iota's bit: code
    that computes chi in place relies on that.
    """
    linear, products, stand_ins = theta_rho_pi([2 << index for index in range(BITS)]), {}, {}
    for index, a in enumerate(linear):
        (b, c), after = (linear[each] for each in chi_operands(index)), 2 << BITS + index
        products[b, c] = products[c, b] = after ^ a ^ c, index
        stand_ins[after, b] = a, index
    return products, stand_ins


PRODUCTS, STAND_INS = _equations()
CONSTANTS = [round_constant(index) for index in range(ROUNDS)]


class Word:
    """Bits from the least significant, of one state after so many rounds."""

    __slots__ = "bits", "rounds", "state"

    def __init__(self, state, rounds, bits):
        self.state, self.rounds, self.bits = state, rounds, bits

    def __eq__(self, other):
        mine = self.state, self.rounds, self.bits
        return isinstance(other, Word) and mine == (other.state, other.rounds, other.bits)


UNKNOWN = object()


def state_word(state, rounds, index):
    return Word(state, rounds, [2 << 64 * index + z for z in range(64)])


def _bits_at(rounds, word, width):
    if isinstance(word, int):
        return [word >> n & 1 for n in range(width)]
    later = (word.rounds - rounds) * BITS
    return [(bit & ~1) << later | bit & 1 for bit in word.bits] if later else word.bits


def _combine(function, *operands):
    """function(rounds, the bits of each operand), where an operand is (word, width)."""
    words = [word for word, _ in operands if not isinstance(word, int)]
    if any(word is UNKNOWN or word.state != words[0].state for word in words):
        return UNKNOWN
    rounds = min(word.rounds for word in words)
    bits = function(rounds, *(_bits_at(rounds, *operand) for operand in operands))
    if None in bits:
        return UNKNOWN
    if (used := reduce(operator.or_, bits)) <= 1:
        return sum(bit << n for n, bit in enumerate(bits))
    if used & BEFORE:
        return Word(words[0].state, rounds, bits)
    return Word(words[0].state, rounds + 1, [bit >> BITS | bit & 1 for bit in bits])


def _and(rounds, b, c):
    if b <= 1 or c <= 1:
        return b * c
    plain = b & ~1, c & ~1
    if rounds >= ROUNDS:
        return None
    if found := PRODUCTS.get(plain):
        product = found[0] ^ (CONSTANTS[rounds] >> found[1] & 1)
    elif found := STAND_INS.get(ordered := (max(plain), min(plain))):
        product = _and(rounds, found[0] ^ (CONSTANTS[rounds] >> found[1] & 1), ordered[1])
    else:
        return None
    return product ^ (c & 1) * plain[0] ^ (b & 1) * c  # (B + i)(C + j) is BC + jB + i(C + j).


def _or(rounds, a, b):
    return None if a and b else a or b


class KeccakBits:
    """The operations of values.py on such words."""

    def summarise(self, x, bits):
        return x

    def extract(self, x, bits, start, length):
        return _combine(lambda _, a: a[start : start + length], (x, bits))

    def join(self, low, low_bits, high, high_bits):
        return _combine(lambda _, a, b: a + b, (low, low_bits), (high, high_bits))

    def binary(self, operation, x, y, bits, may_wrap=True):
        if operation == "add" and may_wrap and x == y:
            operation, y = "shl", 1
        if operation == "shl":
            return _combine(lambda _, a: [0] * y + a[: bits - y], (x, bits))
        if operation == "lshr":
            return _combine(lambda _, a: a[y:] + [0] * y, (x, bits))
        if operation == "xor":
            return _combine(lambda _, a, b: list(map(operator.xor, a, b)), (x, bits), (y, bits))
        if not (on_bits := {"and": _and, "or": _or}.get(operation)):
            raise UnprovedError(f"{operation} is not modelled on a Keccak state")
        return _combine(lambda r, a, b: list(map(on_bits, [r] * bits, a, b)), (x, bits), (y, bits))

    def _refuse(self, *_):
        raise UnprovedError("signs and comparisons are not modelled on a Keccak state")

    sign_extend = compare = select = require = _refuse
