"""Words as exact integer combinations of unknowns, from which bounds and residues modulo q follow.

A word of w bits is a Form, or an int, that equals it modulo 2^w. Shifts and signs bring in floors,
each an unknown with a definition. Nothing here rounds: a bound is found by writing each floor as
(x - remainder) / 2^k, and giving every input and remainder its worst value.
"""

import operator
from itertools import count

import numpy as np

from . import UnprovedError

Q = 8380417
MOST_TERMS = 150
POINT = 1024  # Fractional bits in the search for a bound, which must be enough to keep it exact.


class Unknown:
    """An integer in [low, high], or the floor of `dividend` / 2^shift."""

    _serial = count()
    dividend = None
    residue = None  # Modulo q, as a multiple of each input and then a constant, if that is known.
    budget = None  # Unknowns that share one have magnitudes that add up to at most `high`.

    def __init__(self, low, high, **facts):
        self.age, self.low, self.high = next(self._serial), low, high
        vars(self).update(facts)


class Form:
    __slots__ = "constant", "known_range", "terms"

    def __init__(self, terms, constant=0, known_range=None):
        self.terms, self.constant, self.known_range = terms, constant, known_range

    def __add__(self, other):
        if isinstance(other, int):
            known = self.known_range and tuple(end + other for end in self.known_range)
            return Form(self.terms, self.constant + other, known)
        terms = dict(self.terms)
        for unknown, factor in other.terms.items():
            if total := terms.pop(unknown, 0) + factor:
                terms[unknown] = total
        return form(terms, self.constant + other.constant)

    def __mul__(self, by):
        known = self.known_range and tuple(sorted(end * by for end in self.known_range))
        terms = {unknown: factor * by for unknown, factor in self.terms.items()}
        return Form(terms, self.constant * by, known) if by else 0

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other):
        return self + other * -1

    def __rsub__(self, other):
        return self * -1 + other


def form(terms, constant):
    return Form(terms, constant) if terms else constant


def bounds(x):
    if isinstance(x, int):
        return x, x
    if x.known_range is None:
        x.known_range = _search(x)
    return x.known_range


def _search(x):
    low = high = x.constant << POINT
    terms = {unknown: factor << POINT for unknown, factor in x.terms.items()}
    spent = {}
    while floors := [unknown for unknown in terms if unknown.dividend is not None]:
        newest = max(floors, key=lambda unknown: unknown.age)
        factor, inexact = divmod(terms.pop(newest), 1 << newest.shift)
        if inexact:
            raise UnprovedError("floors are nested too deeply")
        for unknown, inner in newest.dividend.terms.items():
            terms[unknown] = terms.get(unknown, 0) + factor * inner
        constant, remainder = factor * newest.dividend.constant, -factor * ((1 << newest.shift) - 1)
        low, high = low + constant + min(remainder, 0), high + constant + max(remainder, 0)
    for unknown, factor in terms.items():
        if unknown.budget is not None:
            spent[unknown.budget] = max(spent.get(unknown.budget, 0), abs(factor) * unknown.high)
        elif factor > 0:
            low, high = low + factor * unknown.low, high + factor * unknown.high
        else:
            low, high = low + factor * unknown.high, high + factor * unknown.low
    slack = sum(spent.values())
    return -((slack - low) >> POINT), (high + slack) >> POINT


def tight_bounds(x):
    """Also looks at both sides of the last floor, if that takes two values, as a sign mask does."""
    low, high = bounds(x)
    last = max(getattr(x, "terms", ()), key=lambda unknown: unknown.age, default=None)
    if last is None or last.dividend is None or last.high != last.low + 1:
        return low, high
    factor, edge = x.terms[last], last.high << last.shift
    rest_low, rest_high = bounds(x - Form({last: factor}) - last.dividend)
    least, most = bounds(last.dividend)
    lows = least + factor * last.low, edge + factor * last.high
    highs = edge - 1 + factor * last.low, most + factor * last.high
    return max(low, min(lows) + rest_low), min(high, max(highs) + rest_high)


class Affine:
    """The operations of values.py on such words."""

    def __init__(self, inputs):
        self.inputs = inputs
        self.floors, self.products = {}, {}

    def input(self, index, low, high, **facts):
        residue = np.zeros(self.inputs + 1, np.int64)
        residue[index] = 1
        return Form({Unknown(low, high, residue=residue, **facts): 1})

    def define_product(self, x, y, product):
        self.products[frozenset([*x.terms, *y.terms])] = product

    def residue(self, x):
        total = np.zeros(self.inputs + 1, np.int64)
        total[-1] = getattr(x, "constant", x) % Q
        for unknown, factor in getattr(x, "terms", {}).items():
            if factor % Q and unknown.residue is None:
                return None
            if factor % Q:
                total += unknown.residue * (factor % Q)
        return total % Q

    def summarise(self, x, bits):
        """Keeps only a word's range and residue, so that forms stay short."""
        if isinstance(x, int):
            return x
        value = self.signed(x, bits)
        residue = self.residue(value)
        if residue is not None:
            return Form({Unknown(*tight_bounds(value), residue=residue): 1})
        if len(x.terms) > MOST_TERMS:
            raise UnprovedError("sums keep growing, since their residues modulo q are not known")
        return x

    def floor(self, x, shift):
        low, high = bounds(x)
        if low >> shift == high >> shift:
            return low >> shift
        # Whole multiples come out and common twos cancel, so that equal floors are one unknown.
        mask, half = (1 << shift) - 1, 1 << shift >> 1
        whole = {u: part for u, factor in x.terms.items() if (part := factor + half >> shift)}
        rest = {u: (f + half & mask) - half for u, f in x.terms.items() if f & mask}
        outside = form(whole, x.constant >> shift)
        if not rest:
            return outside
        twos = min((factor & -factor).bit_length() - 1 for factor in rest.values())
        dividend = Form({u: f >> twos for u, f in rest.items()}, (x.constant & mask) >> twos)
        shift -= twos
        key = frozenset(dividend.terms.items()), dividend.constant, shift
        if key not in self.floors:
            low, high = (end >> shift for end in bounds(dividend))
            unknown = Unknown(low, high, dividend=dividend, shift=shift)
            self.floors[key] = low if low == high else Form({unknown: 1}, 0, (low, high))
        return outside + self.floors[key]

    def _wrap(self, x, bits, lowest):
        wraps = self.floor(x - lowest, bits)
        if wraps == 0:
            return x
        wrapped = x - wraps * (1 << bits)
        if isinstance(wrapped, Form):
            low, high = bounds(wrapped)
            wrapped.known_range = max(low, lowest), min(high, lowest + (1 << bits) - 1)
        return wrapped

    def signed(self, x, bits):
        return self._wrap(x, bits, -(1 << bits - 1))

    def unsigned(self, x, bits):
        return self._wrap(x, bits, 0)

    def sign_extend(self, x, bits, wider):
        return self.signed(x, bits)

    def extract(self, x, bits, start, length):
        return self.floor(x, start) if start else x

    def join(self, low, low_bits, high, high_bits):
        return self.unsigned(low, low_bits) + high * (1 << low_bits)

    def require(self, bit, complaint):
        if bounds(self.unsigned(bit, 1)) != (1, 1):
            raise UnprovedError(complaint)

    def compare(self, predicate, x, y, bits):
        """Decided by bounds, or else an unknown bit."""
        read = self.signed if predicate[0] == "s" else self.unsigned
        low, high = bounds(read(x, bits) - read(y, bits))
        differences = {low, high, min(max(low, 0), high)}
        answers = {int(getattr(operator, predicate[-2:])(each, 0)) for each in differences}
        return answers.pop() if len(answers) == 1 else Form({Unknown(0, 1): 1})

    def select(self, bit, yes, no, bits):
        raise UnprovedError("a selection by the data is not modelled")

    def multiply(self, x, y):
        if isinstance(x, int) or isinstance(y, int):
            return x * y
        total = x * y.constant + y * x.constant - x.constant * y.constant
        for left, left_factor in x.terms.items():
            for right, right_factor in y.terms.items():
                key = frozenset([left, right])
                if key not in self.products:
                    ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
                    self.products[key] = Form({Unknown(min(ends), max(ends)): 1})
                total += self.products[key] * (left_factor * right_factor)
        ends = [a * b for a in bounds(x) for b in bounds(y)]
        low, high = bounds(total)
        return Form(total.terms, total.constant, (max(low, min(ends)), min(high, max(ends))))

    def binary(self, operation, x, y, bits, may_wrap=True):
        if operation in ("add", "sub", "mul", "shl"):
            return self._arithmetic(operation, x, y, bits, may_wrap)
        if operation == "ashr":
            return self.floor(self.signed(x, bits), y)
        if operation == "lshr" and y == bits - 1:  # The top bit is what rounding adds to a floor.
            return self.floor(x + (1 << y), bits) - self.floor(x, bits)
        if operation == "lshr":
            return self.floor(self.unsigned(x, bits), y)
        if operation == "umin":
            return self._minimum(x, y, bits)
        if operation in ("smin", "smax"):
            for lesser, greater in (x, y), (y, x):
                if self.compare("sle", lesser, greater, bits) == 1:
                    return lesser if operation == "smin" else greater
        for a, b in (x, y), (y, x):
            if (result := self._bitwise(operation, a, b, bits)) is not None:
                return result
        raise UnprovedError(f"{operation} of these operands is not modelled")

    def _arithmetic(self, operation, x, y, bits, may_wrap):
        if operation == "shl":
            x, y = x if may_wrap else self.signed(x, bits), 1 << y
        elif not may_wrap or operation == "mul":
            x, y = (z if may_wrap and isinstance(z, Form) else self.signed(z, bits) for z in (x, y))
        run = {"add": operator.add, "sub": operator.sub}.get(operation, self.multiply)
        result = run(x, y)
        if not may_wrap and not all(-(1 << bits - 1) <= e < 1 << bits - 1 for e in bounds(result)):
            raise UnprovedError(f"signed overflow: the result may reach {bounds(result)}")
        return result

    def _bitwise(self, operation, x, y, bits):
        """The few cases that are sums, or None."""
        if operation == "or":  # Of a small x, and a y with zeros in its place.
            small = self.unsigned(x, bits)
            if bounds(self.unsigned(y, bounds(small)[1].bit_length())) == (0, 0):
                return small + y
        if not isinstance(y, int):
            return None
        y %= 1 << bits
        if operation == "and" and y & y + 1 == 0:
            return self.unsigned(x, y.bit_length()) if y else 0
        if operation == "and" and set(bounds(mask := self.signed(x, bits))) <= {-1, 0}:
            return mask * -self.signed(y, bits)
        if operation == "xor" and y.bit_count() == 1:  # Adding a bit may carry; this undoes it.
            above = y.bit_length()
            carry = self.floor(x + y, above) - self.floor(x, above) if above < bits else 0
            return x + y - carry * (1 << above)
        return None

    def _minimum(self, x, y, bits):
        """The unsigned minimum of a and a + d: a + d if a is negative, provided that a >= -d."""
        distance = y - x
        if isinstance(distance, int):
            distance = self.signed(distance, bits)
            lesser, distance = self.signed(x if distance > 0 else y, bits), abs(distance)
            if bounds(lesser)[0] >= -distance:
                return lesser - self.floor(lesser, bits - 1) * distance
        raise UnprovedError("a minimum may leave a negative value")
