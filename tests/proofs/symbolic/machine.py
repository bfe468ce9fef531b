"""Executes a module. Branches and addresses must be concrete; data may be symbolic.

A value of any type is a string of bits, held as a tuple of (width, word) from the least significant
end. A word is an int, a symbol of the domain, a Pointer, or None where nothing was written. Words
are split and joined only when an operation needs it, so a shuffle or a cast costs no precision.
"""

import operator
import re
from functools import cache, partial
from typing import NamedTuple

from . import UnprovedError, intrinsics
from .ir import Reader

CONCRETE = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, "shl": operator.lshift, "lshr": operator.rshift,
    "ashr": operator.rshift, "udiv": operator.floordiv, "urem": operator.mod, "umin": min,
    "sdiv": lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1),
}  # fmt: skip
SHIFTS = "shl", "lshr", "ashr"


class Memory:
    """One object. Its cells are (width, word) by the position of their lowest bit."""

    def __init__(self, bits, *, writable=True, summarised=False):
        self.bits, self.writable, self.summarised = bits, writable, summarised
        self.cells = {0: (bits, None)}


class Pointer(NamedTuple):
    memory: Memory
    offset: int  # In bits.


def as_signed(word, bits):
    return word - (word >> bits - 1 << bits)


class Machine:
    def __init__(self, module, domain):
        self.module, self.domain = module, domain
        self.function, self.constant = cache(self._compile), cache(self._lay_out)

    # Strings of bits

    def cut(self, value, start, length):
        pieces = []
        for width, word in value:
            low, high = max(start, 0), min(start + length, width)
            start -= width
            if high - low == width:
                pieces.append((width, word))
            elif high <= low:
                continue
            elif isinstance(word, int):
                pieces.append((high - low, word >> low & (1 << high - low) - 1))
            elif word is None:
                pieces.append((high - low, None))
            else:
                pieces.append((high - low, self.domain.extract(word, width, low, high - low)))
        return tuple(pieces)

    def word(self, value):
        bits, total = value[0]
        for width, word in value[1:]:
            if total is None or word is None:
                total = None
            elif isinstance(total, int) and isinstance(word, int):
                total = total % (1 << bits) + (word << bits)
            else:
                total = self.domain.join(total, bits, word, width)
            bits += width
        if total is None:
            raise UnprovedError("a value is used before it is written")
        return total % (1 << bits) if isinstance(total, int) else total

    def number(self, value):
        if not isinstance(word := self.word(value), int):
            raise UnprovedError("a branch or an address depends on the data")
        return word

    def lanes(self, value, bits):
        if all(width == bits for width, _ in value):
            lanes = [(piece,) for piece in value]
        else:
            total = sum(width for width, _ in value)
            lanes = [self.cut(value, start, bits) for start in range(0, total, bits)]
        return lanes[::-1] if self.module.big_endian else lanes

    def vector(self, lanes):
        ordered = reversed(list(lanes)) if self.module.big_endian else lanes
        return tuple(piece for lane in ordered for piece in lane)

    def position(self, total, offset, bits):
        return total - offset - bits if self.module.big_endian else offset

    def member(self, value, kind, index):
        offset, inner = kind.members[index]
        return self.cut(value, self.position(kind.bits, offset, inner.bits), inner.bits), inner

    def with_member(self, value, kind, indices, new):
        if not indices:
            return new
        offset, inner = kind.members[indices[0]]
        if indices[1:]:
            new = self.with_member(*self.member(value, kind, indices[0]), indices[1:], new)
        start = self.position(kind.bits, offset, inner.bits)
        return self.cut(value, 0, start) + new + self.cut(value, start + inner.bits, kind.bits)

    # Arithmetic on one lane

    def extend(self, value, wider, signed):
        bits = sum(width for width, _ in value)
        if not signed:
            return (*value, (wider - bits, 0))
        if isinstance(word := self.word(value), int):
            return ((wider, as_signed(word, bits) % (1 << wider)),)
        return ((wider, self.domain.extend(word, bits, wider, signed)),)

    def binary(self, operation, left, right, bits, may_wrap=True):
        if operation in ("and", "or"):  # Also how LLVM packs members and padding into a word.
            if bits == 64 or (bits > 8 and any(word is None for _, word in left + right)):
                return self.lanewise(operation, left, right, bits // 2)
            for constant, other in (right, left), (left, right):
                if constant == ((bits, 0),):
                    return constant if operation == "and" else other
                if constant == ((bits, (1 << bits) - 1),):
                    return other if operation == "and" else constant
        y = self.word(right)
        if operation in SHIFTS and self.number(right) >= bits:
            raise UnprovedError("a shift is too long")
        if operation == "lshr" and any(word is None for _, word in left):
            return self.extend(self.cut(left, y, bits - y), bits, signed=False)
        if operation in SHIFTS and may_wrap and bits == 64 and y == 32:  # x86 names half a lane so.
            if operation == "shl":
                return ((32, 0), *self.cut(left, 0, 32))
            return self.extend(self.cut(left, 32, 32), 64, operation == "ashr")
        x = self.word(left)
        if not (isinstance(x, int) and isinstance(y, int)):
            return ((bits, self.domain.binary(operation, x, y, bits, may_wrap)),)
        if not may_wrap or operation in ("ashr", "sdiv"):
            x, y = as_signed(x, bits), as_signed(y, bits)
        result = CONCRETE[operation](x, y)
        if not may_wrap and not -(1 << bits - 1) <= result < 1 << bits - 1:
            raise UnprovedError("signed overflow")
        return ((bits, result % (1 << bits)),)

    def shift_left(self, left, right, bits):
        """LLVM does not say which shifts were signed, so data is held to C's rule for those.

        The exception is LLVM's own way to pack two members into a word.
        """
        is_data = not isinstance(word := self.word(left), int) and right != ((64, 32),)
        if is_data:
            self.domain.require_not_negative(word, bits)
        return self.binary("shl", left, right, bits, may_wrap=not is_data)

    def lanewise(self, operation, left, right, bits, may_wrap=True):
        if operation in ("and", "or", "xor") and bits == 64 and left[0][0] < 64:
            bits = 32  # x86 gives every vector 64-bit lanes, whatever it holds.
        pairs = zip(self.lanes(left, bits), self.lanes(right, bits), strict=True)
        results = []
        for x, y in pairs:
            result = self.binary(operation, x, y, bits, may_wrap)
            is_sum = operation in ("add", "sub") and bits == 32
            if is_sum and not isinstance(x[0][1], int) and not isinstance(y[0][1], int):
                result = ((bits, self.domain.summarise(self.word(result), bits)),)
            results.append(result)
        return self.vector(results)

    def compare(self, predicate, left, right, bits):
        if isinstance(x := self.word(left), Pointer):
            y = self.word(right)
            same = isinstance(y, Pointer) and x.memory is y.memory
            if not same and predicate not in ("eq", "ne"):
                raise UnprovedError("pointers to different objects are ordered")
            x, y = (x.offset, y.offset) if same else (0, 1)
        elif isinstance(x, str):  # A function, which is not null.
            x, y = 1, self.number(right)
        elif not (isinstance(x, int) and isinstance(y := self.word(right), int)):
            return ((1, self.domain.compare(predicate, x, self.word(right), bits)),)
        elif predicate[0] == "s":
            x, y = as_signed(x, bits), as_signed(y, bits)
        return ((1, int(getattr(operator, predicate[-2:])(x, y))),)

    # Memory

    def _span(self, pointer, bits):
        """The cells of an access, with those that straddle its ends split there."""
        memory, offset = self.word(pointer)
        if not 0 <= offset <= memory.bits - bits:
            raise UnprovedError("an access lies outside its object")
        start, cells = self.position(memory.bits, offset, bits), memory.cells
        for edge in (start, start + bits):
            if edge not in cells and edge < memory.bits:
                below = next(p for p in range(edge, -1, -8) if p in cells)
                whole = (cells[below],)
                (cells[below],) = self.cut(whole, 0, edge - below)
                (cells[edge],) = self.cut(whole, edge - below, whole[0][0])
        positions, position = [], start
        while position < start + bits:
            positions.append(position)
            position += cells[position][0]
        return memory, positions

    def load(self, pointer, bits):
        memory, positions = self._span(pointer, bits)
        return tuple(memory.cells[position] for position in positions)

    def store(self, pointer, value):
        memory, positions = self._span(pointer, sum(width for width, _ in value))
        if not memory.writable:
            raise UnprovedError("an input is written to")
        for position in positions:
            del memory.cells[position]
        position = positions[0]
        for width, word in value:
            if memory.summarised and width == 32 and not isinstance(word, int | None):
                word = self.domain.summarise(word, width)
            memory.cells[position] = width, word
            position += width

    def new(self, bits, value=None, *, writable=True, summarised=False):
        memory = Memory(bits)
        pointer = ((self.module.pointer_bits, Pointer(memory, 0)),)
        if value:
            self.store(pointer, value)
        memory.writable, memory.summarised = writable, summarised
        return pointer

    def array(self, words, bits, **options):
        return self.new(len(words) * bits, self.vector([((bits, w),) for w in words]), **options)

    def words(self, pointer, count, bits):
        return [self.word(lane) for lane in self.lanes(self.load(pointer, count * bits), bits)]

    def address(self, kind, base, *indices):
        memory, offset = self.word(base)
        for depth, index in enumerate(indices):
            step = as_signed(self.number(index), sum(width for width, _ in index))
            if depth and not 0 <= step <= len(kind.members):
                raise UnprovedError("an index lies outside its array")
            if depth and step < len(kind.members):
                inner, kind = kind.members[step]
                offset += inner
            else:
                kind = kind.members[0][1] if depth else kind
                offset += step * kind.bits
        if not 0 <= offset <= memory.bits:
            raise UnprovedError("a pointer lies outside its object")
        return ((self.module.pointer_bits, Pointer(memory, offset)),)

    # Constants

    def _lay_out(self, name):
        kind, constant = Reader(self.module, self.module.constants[name]).operand()
        return self.new(kind.bits, self.evaluate(kind, constant), writable=False)

    def evaluate(self, kind, constant):
        if isinstance(constant, tuple):
            return self.address(constant[1], *(self.evaluate(*each) for each in constant[2]))
        if isinstance(constant, list):
            parts, end = [], 0
            for (offset, inner), each in zip(kind.members, constant, strict=True):
                parts += [((offset - end, None),)] * (offset > end) + [self.evaluate(*each)]
                end = offset + inner.bits
            return self.vector(parts + [((kind.bits - end, None),)] * (kind.bits > end))
        if constant[0] == "@":
            is_data = constant in self.module.constants
            return self.constant(constant) if is_data else ((kind.bits, constant),)
        if constant[0] == "c":
            text = re.sub(
                r"\\(\\|..)", lambda m: m[1] if m[1] == "\\" else chr(int(m[1], 16)), constant[2:-1]
            )
            return self.vector([((8, ord(character)),) for character in text])
        if constant in ("undef", "poison"):
            return ((kind.bits, None),)
        named = {"zeroinitializer": 0, "null": 0, "false": 0, "true": 1, "0.000000e": 0}
        return ((kind.bits, int(named.get(constant, constant)) % (1 << kind.bits)),)

    # Instructions

    def _instruction(self, name, read):
        """A function from the values of some operands to the result, and those operands."""
        if name in CONCRETE:
            read.skip("nuw"), read.skip("exact")
            may_wrap = not read.skip("nsw")
            (kind, left), _, right = read.operand(), read.next(), read.value()
            run = self.lanewise if kind.is_vector else self.binary
            if name == "shl" and not kind.is_vector:
                return partial(self.shift_left, bits=kind.bits), [(kind, left), (kind, right)]
            run = partial(run, name, bits=kind.lane_bits, may_wrap=may_wrap)
            return run, [(kind, left), (kind, right)]
        if name == "icmp":
            predicate, (kind, left), _, right = (
                read.next(),
                read.operand(),
                read.next(),
                read.value(),
            )
            return partial(self.compare, predicate, bits=kind.bits), [(kind, left), (kind, right)]
        if name == "call":
            return self._call(read)
        kind = read.type() if name in ("alloca", "load", "getelementptr") else None
        read.skip(",")
        if name == "alloca":
            return partial(self.new, kind.bits), []
        operands = [read.operand()]
        first = operands[0][0]
        if name in ("bitcast", "inttoptr", "ptrtoint", "trunc", "zext", "sext"):
            bits = read.skip("to") and read.type().lane_bits
            if name in ("bitcast", "inttoptr", "ptrtoint"):
                return lambda value: value, operands
            cast = partial(self.extend, wider=bits, signed=name == "sext")
            cast = partial(self.cut, start=0, length=bits) if name == "trunc" else cast
            return lambda v: self.vector(map(cast, self.lanes(v, first.lane_bits))), operands
        indices = []
        while read.skip(","):
            if read.tokens[-1].isdigit():
                indices.append(int(read.next()))
            else:
                operands.append(read.operand())
        runs = {
            "load": lambda pointer: self.load(pointer, kind.bits),
            "store": lambda value, pointer: self.store(pointer, value),
            "getelementptr": partial(self.address, kind),
            "extractelement": lambda v, i: self.member(v, first, self.number(i))[0],
            "insertelement": lambda v, x, i: self.with_member(v, first, [self.number(i)], x),
            "extractvalue": partial(self._extract, first, indices),
            "insertvalue": lambda v, x: self.with_member(v, first, indices, x),
            "shufflevector": partial(self.shuffle, bits=first.lane_bits),
            "select": partial(self.select, operands[-1][0].bits // max(first.bits, 1)),
        }
        if name not in runs:
            raise UnprovedError(f"{name} is not modelled")
        return runs[name], operands

    def _extract(self, kind, indices, value):
        for index in indices:
            value, kind = self.member(value, kind, index)
        return value

    def shuffle(self, left, right, order, bits):
        both = self.lanes(left, bits) + self.lanes(right, bits)
        picks = self.lanes(order, 32)
        return self.vector(
            [((bits, None),) if p[0][1] is None else both[self.number(p)] for p in picks]
        )

    def select(self, bits, conditions, chosen, other):
        rows = zip(
            self.lanes(conditions, 1),
            self.lanes(chosen, bits),
            self.lanes(other, bits),
            strict=True,
        )
        return self.vector([yes if self.number(condition) else no for condition, yes, no in rows])

    def _call(self, read):
        result = read.type()
        if read.skip("asm"):
            read.skip("sideeffect")
            name, _, _ = read.next(), read.next(), read.next()
        else:
            name = read.next()
        operands = read.skip("(") and read.until(")", read.operand)
        if name[0] == "%":
            return lambda f, *values: self.call(self.word(f), *values), [(result, name), *operands]
        if name in self.module.functions:
            return partial(self.call, name), operands
        return partial(intrinsics.find(name), self), operands

    def _getter(self, kind, operand):
        if isinstance(operand, str) and operand[0] == "%":
            return operator.itemgetter(operand)
        value = self.evaluate(kind, operand)
        return lambda _: value

    def _compile(self, name):
        """For each block: its phi nodes, its instructions, and how it ends."""
        parameters, blocks = self.module.blocks(name)

        @cache
        def block(label):
            phis, steps = [], []
            for line in blocks[label]:
                read = Reader(self.module, line)
                target = read.next() if line.lstrip()[0] == "%" else None
                read.skip("=")
                operation = read.next()
                if operation == "phi":
                    kind, choices = read.type(), {}
                    while read.skip("["):
                        value, _, source, _ = read.value(), read.next(), read.next(), read.next()
                        choices[source] = self._getter(kind, value)
                        read.skip(",")
                    phis.append((target, choices))
                elif operation in ("br", "ret"):
                    labels = re.findall(r"label (%[\w.]+)", line)
                    has_operand = len(labels) != 1 and not read.skip("void")
                    return (
                        phis,
                        steps,
                        self._getter(*read.operand()) if has_operand else None,
                        labels,
                    )
                else:
                    run, operands = self._instruction(operation, read)
                    steps.append((target, run, [self._getter(*each) for each in operands]))
            raise UnprovedError(f"a block of {name} has no end that is modelled")

        return parameters, next(iter(blocks)), block

    def call(self, name, *arguments):
        parameters, label, block = self.function(name)
        values, previous = dict(zip(parameters, arguments, strict=True)), None
        while True:
            phis, steps, operand, labels = block(label)
            values.update([(target, choices[previous](values)) for target, choices in phis])
            for target, run, getters in steps:
                values[target] = run(*[get(values) for get in getters])
            if not labels:
                return operand and operand(values)
            previous, label = label, labels[1 - self.number(operand(values)) if operand else 0]

    def kernel(self, group, index):
        """The function at this place in a table of kernels, as the backend installs it."""
        pointer_bits = self.module.pointer_bits
        return partial(
            self.call, self.words(self.constant("@" + group), index + 1, pointer_bits)[index]
        )
