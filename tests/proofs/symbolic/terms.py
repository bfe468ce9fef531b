"""Words as expressions, kept as they were computed. solver.py proves claims about them.

Equal expressions are one object. The few simplifications here only let go of bits that were shifted
out or masked, so that a word depends on no more inputs than it must.
"""

from .values import BITWISE, CONCRETE


class Term:
    """`operands` are (word, width). `detail` is a variable's range, or an extract's first bit."""

    __slots__ = "bits", "detail", "ones", "operands", "operation"

    def __init__(self, operation, bits, operands=(), detail=None):
        self.operation, self.bits, self.operands, self.detail = operation, bits, operands, detail
        self.ones = (1 << bits) - 1  # The bits that may be set.
        masks = [_ones(word) for word, _ in operands]
        if operation == "join":
            self.ones = masks[0] | masks[1] << operands[0][1]
        elif operation in BITWISE:
            self.ones = masks[0] & masks[1] if operation == "and" else masks[0] | masks[1]


def _ones(word):
    return word if isinstance(word, int) else word.ones


def variable(bits, low=None, high=None):
    """Any word, or any from low to high. If low is negative, the word is signed."""
    return Term("variable", bits, detail=None if low is None else (low, high))


def in_order(roots, known=()):
    """The terms that the roots are made of, each after its operands. It stops at known ones."""
    order, seen = [], set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        term, is_ready = stack.pop()
        if is_ready:
            order.append(term)
        elif isinstance(term, Term) and term not in seen:
            seen.add(term)
            stack.append((term, True))
            if term not in known:
                stack += [(word, False) for word, _ in reversed(term.operands)]
    return order


def evaluate(values, roots, given):
    """The roots in the domain of other Values, where each variable is given(variable)."""
    known = {}
    for term in in_order(roots):
        operands = [((bits, known.get(word, word)),) for word, bits in term.operands]
        bits = term.operands and term.operands[0][1]
        match term.operation:
            case "variable":
                result = ((term.bits, given(term)),)
            case "extract":
                result = values.cut(*operands, term.detail, term.bits)
            case "join":
                result = operands[0] + operands[1]
            case "sign_extend":
                result = values.extend(*operands, term.bits, signed=True)
            case "compare":
                result = values.compare(term.detail, *operands, bits)
            case "select":
                result = values.select(*operands)
            case "fits":
                values.binary(term.detail, *operands, bits, may_wrap=False)
                result = ((1, 1),)
            case operation:
                result = values.binary(operation, *operands, bits)
        known[term] = values.word(result)
    return [known.get(root, root) for root in roots]


def _is(word, operation):
    return isinstance(word, Term) and word.operation == operation


class Terms:
    """The operations of values.py on such words."""

    def __init__(self):
        self.made = {}
        self.obligations = {}  # Bits that must be 1 for the run to be defined, with a complaint.

    def _make(self, *parts):
        if (term := self.made.get(parts)) is None:
            term = self.made[parts] = Term(*parts)
        return term

    def summarise(self, x, bits):
        return x

    def require(self, bit, complaint):
        self.obligations[bit] = complaint

    def sign_extend(self, x, bits, wider):
        return self._make("sign_extend", wider, ((x, bits),))

    def extract(self, x, bits, start, length):
        if isinstance(x, int):
            return x >> start & (1 << length) - 1
        if not x.ones >> start & (1 << length) - 1:
            return 0
        if length == bits:
            return x
        if x.operation == "extract":
            return self.extract(*x.operands[0], x.detail + start, length)
        if x.operation == "sign_extend" and length == 1:
            return self.extract(*x.operands[0], min(start, x.operands[0][1] - 1), 1)
        if x.operation in BITWISE:
            a, b = (self.extract(*operand, start, length) for operand in x.operands)
            return self.binary(x.operation, a, b, length)
        if x.operation != "join":
            return self._make("extract", length, ((x, bits),), start)
        low, high = x.operands
        below = low[1] - start  # How many of the wanted bits the low part has.
        if below >= length:
            return self.extract(*low, start, length)
        if below <= 0:
            return self.extract(*high, -below, length)
        parts = self.extract(*low, start, below), self.extract(*high, 0, length - below)
        return self.join(parts[0], below, parts[1], length - below)

    def join(self, low, low_bits, high, high_bits):
        if isinstance(low, int) and isinstance(high, int):
            return low | high << low_bits
        if _is(low, "join") and isinstance(high, int) and isinstance(low.operands[1][0], int):
            lowest, (middle, middle_bits) = low.operands
            return self.join(*lowest, middle | high << middle_bits, middle_bits + high_bits)
        both_extracts = _is(low, "extract") and _is(high, "extract")
        if both_extracts and (low.operands, low.detail + low_bits) == (high.operands, high.detail):
            return self.extract(*low.operands[0], low.detail, low_bits + high_bits)
        return self._make("join", low_bits + high_bits, ((low, low_bits), (high, high_bits)))

    def binary(self, operation, x, y, bits, may_wrap=True):
        operands = (x, bits), (y, bits)
        if not may_wrap:
            self.require(self._make("fits", 1, operands, operation), "signed overflow")
        if operation == "shl":
            return self.join(0, y, self.extract(x, bits, 0, bits - y), bits - y)
        if operation == "lshr":
            return self.join(self.extract(x, bits, y, bits - y), bits - y, 0, y)
        if operation == "add" and not _ones(x) & _ones(y):
            operation = "or"
        if operation in BITWISE:
            if isinstance(x, int) and isinstance(y, int):
                return CONCRETE[operation](x, y)
            if 0 in (x, y):
                return 0 if operation == "and" else x or y
            for word, mask in (x, y), (y, x):
                if operation == "and" and isinstance(mask, int):
                    return self._mask(word, mask, bits)
        if operation == "sub" and _is(y, "sub") and y.operands[0][0] == x:
            return y.operands[1][0]
        return self._make(operation, bits, operands)

    def _mask(self, x, mask, bits):
        start, end = (mask & -mask).bit_length() - 1, mask.bit_length()
        if not x.ones & ~mask:
            return x
        if mask != (1 << end) - (1 << start):
            return self._make("and", bits, ((x, bits), (mask, bits)))
        kept = self.extract(x, bits, start, end - start)
        kept = self.join(0, start, kept, end - start) if start else kept
        return self.join(kept, end, 0, bits - end) if end < bits else kept

    def compare(self, predicate, x, y, bits):
        return self._make("compare", 1, ((x, bits), (y, bits)), predicate)

    def select(self, bit, yes, no, bits):
        return self._make("select", bits, ((bit, 1), (yes, bits), (no, bits)))
