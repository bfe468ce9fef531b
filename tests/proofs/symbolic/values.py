"""Values, and arithmetic on them, for any domain of symbols.

A value of any type is a string of bits, held as a tuple of (width, word) from the least significant
end. A word is an int, a symbol of the domain, an Address, a Choice, or None where nothing was
written. Words are split and joined only when an operation needs it, so a shuffle or a cast costs
no precision.
"""

import operator
from itertools import accumulate, pairwise

from . import UnprovedError

BITWISE, SHIFTS = ("and", "or", "xor"), ("shl", "lshr", "ashr")
DIVISIONS = "udiv", "urem", "sdiv", "srem"
SIGNED = "ashr", "sdiv", "srem", "smin", "smax"


def _toward_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


CONCRETE = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, "shl": operator.lshift, "lshr": operator.rshift,
    "ashr": operator.rshift, "udiv": operator.floordiv, "urem": operator.mod,
    "sdiv": _toward_zero, "srem": lambda a, b: a - b * _toward_zero(a, b),
    "umin": min, "umax": max, "smin": min, "smax": max,
}  # fmt: skip


class Address:
    """A word that may be copied and compared, but has no bits to compute with."""

    __slots__ = ()


class Choice:
    """A small argument that stands for every value under which the code takes the same path.

    The run uses the largest of the candidates. A comparison with a constant leaves in `alike` those
    that give the same answer, and any other use leaves only the value itself.
    """

    def __init__(self, candidates):
        self.value, self.alike = max(candidates), set(candidates)

    def pinned(self):
        self.alike = {self.value}
        return self.value


def each_path(candidates):
    """Choices that together stand for all the candidates. Run the code on each before the next."""
    left = set(candidates)
    while left:
        yield (choice := Choice(left))
        left -= choice.alike


def as_signed(word, bits):
    return word - (word >> bits - 1 << bits)


def number(word, bits=32):
    return ((bits, word % (1 << bits)),)


def width_of(value):
    return sum(width for width, _ in value)


def _compare(predicate, x, y, bits):
    if predicate[0] == "s":
        x, y = as_signed(x, bits), as_signed(y, bits)
    return int(getattr(operator, predicate[-2:])(x, y))


def _data(word):
    if isinstance(word, Address):
        raise UnprovedError("arithmetic on the bits of an address is not modelled")
    return word.pinned() if isinstance(word, Choice) else word


class Values:
    def __init__(self, domain, big_endian):
        self.domain, self.big_endian = domain, big_endian

    # Strings of bits

    def cut(self, value, start, length):
        pieces = []
        for width, word in value:
            if start >= width:
                start -= width
                continue
            low, high = max(start, 0), min(start + length, width)
            start -= width
            if high - low == width:
                pieces.append((width, word))
            elif high <= low:
                break
            elif isinstance(word := _data(word), int):
                pieces.append((high - low, word >> low & (1 << high - low) - 1))
            elif word is None:
                pieces.append((high - low, None))
            else:
                pieces.append((high - low, self.domain.extract(word, width, low, high - low)))
        return tuple(pieces)

    def word(self, value):
        """The value as one int or symbol."""
        bits, total = 0, 0
        for width, word in value:
            if not isinstance(word, int) and (word := _data(word)) is None:
                raise UnprovedError("a value is used before it is written")
            if not bits:
                total = word
            elif isinstance(total, int) and isinstance(word, int):
                total = total % (1 << bits) + (word << bits)
            else:
                total = self.domain.join(total, bits, word, width)
            bits += width
        return total % (1 << bits) if isinstance(total, int) else total

    def number(self, value):
        if not isinstance(word := self.word(value), int):
            raise UnprovedError("a branch, an address or a count depends on the data")
        return word

    def lanes(self, value, bits):
        if all(width == bits for width, _ in value):
            lanes = [(piece,) for piece in value]
        else:
            lanes = [self.cut(value, start, bits) for start in range(0, width_of(value), bits)]
        return lanes[::-1] if self.big_endian else lanes

    def vector(self, lanes):
        ordered = reversed(list(lanes)) if self.big_endian else lanes
        return tuple(piece for lane in ordered for piece in lane)

    def each(self, bits, function, *vectors):
        """The function on each lane of the vectors."""
        rows = zip(*(self.lanes(vector, bits) for vector in vectors), strict=True)
        return self.vector(function(*row) for row in rows)

    def position(self, total, offset, bits):
        """Where the bits at an offset in memory's order lie, counted from the least significant."""
        return total - offset - bits if self.big_endian else offset

    # Arithmetic on one lane

    def extend(self, value, wider, signed):
        bits = width_of(value)
        if not signed:
            return (*value, (wider - bits, 0))
        if isinstance(word := self.word(value), int):
            return number(as_signed(word, bits), wider)
        return ((wider, self.domain.sign_extend(word, bits, wider)),)

    def bitwise(self, operation, left, right):
        """Piece by piece, since x86 gives every vector 64-bit lanes, whatever it holds."""
        edges = [list(accumulate((width for width, _ in v), initial=0)) for v in (left, right)]
        if any(word is None for _, word in left + right):
            # LLVM builds a structure in a word by masks, before all its members are written.
            edges.append(range(0, edges[0][-1], 32))
        if edges[0] != edges[1] or edges[2:]:
            spans = list(pairwise(sorted(set().union(*edges))))
            left, right = ([self.cut(v, a, b - a)[0] for a, b in spans] for v in (left, right))
        return tuple(self._bitwise(operation, *pair) for pair in zip(left, right, strict=True))

    def _bitwise(self, operation, left, right):
        bits = left[0]
        ones = (1 << bits) - 1
        neutral, absorbing = {"and": (ones, 0), "or": (0, ones), "xor": (0, None)}[operation]
        for (_, constant), other in (right, left), (left, right):
            if isinstance(constant, int) and constant & ones in (neutral, absorbing):
                return other if constant & ones == neutral else (bits, absorbing)
        x, y = self.word((left,)), self.word((right,))
        if isinstance(x, int) and isinstance(y, int):
            return bits, CONCRETE[operation](x, y)
        return bits, self.domain.binary(operation, x, y, bits, True)

    def binary(self, operation, left, right, bits, may_wrap=True):
        if operation in BITWISE:
            return self.bitwise(operation, left, right)
        y = self.word(right)
        if operation in SHIFTS:
            if self.number(right) >= bits:
                raise UnprovedError("a shift is too long")
            if y == 0:
                return left
            # These only move pieces: x86 names half a lane so, and LLVM a member of a structure.
            if may_wrap and ((bits, y) == (64, 32) or any(word is None for _, word in left)):
                if operation == "shl":
                    return ((y, 0), *self.cut(left, 0, bits - y))
                return self.extend(self.cut(left, y, bits - y), bits, operation == "ashr")
        x = self.word(left)
        if operation in DIVISIONS:
            x, y = self.number(left), self.number(right)
            if y == 0 or (operation in SIGNED and (x, y) == (1 << bits - 1, (1 << bits) - 1)):
                raise UnprovedError("a quotient is undefined")
        if not (isinstance(x, int) and isinstance(y, int)):
            return ((bits, self.domain.binary(operation, x, y, bits, may_wrap)),)
        if not may_wrap or operation in SIGNED:
            x, y = as_signed(x, bits), as_signed(y, bits)
        result = CONCRETE[operation](x, y)
        if not may_wrap and not -(1 << bits - 1) <= result < 1 << bits - 1:
            raise UnprovedError("signed overflow")
        return ((bits, result % (1 << bits)),)

    def lanewise(self, operation, left, right, bits, may_wrap=True):
        if operation in BITWISE:
            return self.bitwise(operation, left, right)

        def lane(x, y):
            result = self.binary(operation, x, y, bits, may_wrap)
            is_sum = operation in ("add", "sub") and bits == 32
            if is_sum and not isinstance(x[0][1], int) and not isinstance(y[0][1], int):
                return ((bits, self.domain.summarise(self.word(result), bits)),)
            return result

        return self.each(bits, lane, left, right)

    def compare(self, predicate, left, right, bits):
        y = self.word(right)
        if len(left) == 1 and isinstance(choice := left[0][1], Choice) and isinstance(y, int):
            answer = _compare(predicate, choice.value, y, bits)
            choice.alike = {x for x in choice.alike if _compare(predicate, x, y, bits) == answer}
            return ((1, answer),)
        if isinstance(x := self.word(left), int) and isinstance(y, int):
            return ((1, _compare(predicate, x, y, bits)),)
        return ((1, self.domain.compare(predicate, x, y, bits)),)

    def select(self, condition, yes, no):
        if isinstance(bit := self.word(condition), int):
            return yes if bit else no
        bits = width_of(yes)
        return ((bits, self.domain.select(bit, self.word(yes), self.word(no), bits)),)

    def require(self, condition, complaint):
        if not isinstance(bit := self.word(condition), int):
            self.domain.require(bit, complaint)
        elif not bit:
            raise UnprovedError(complaint)
