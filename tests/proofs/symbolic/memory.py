"""Objects and pointers. An access must lie inside its object, at an address that is known."""

from dataclasses import dataclass

from . import UnprovedError
from .values import Address, Values, as_signed, number, width_of


class Memory:
    """One object. Its cells are (width, word) by the position of their lowest bit."""

    def __init__(self, bits):
        self.bits, self.writable, self.summarised = bits, True, False
        self.cells = {0: (bits, None)}

    def indexed(self, offset, index, stride):
        """The Pointer to `offset + index * stride` for a symbol, where a proof can give one."""
        raise UnprovedError("an address depends on the data")


@dataclass(slots=True)
class Pointer(Address):
    memory: Memory
    offset: int  # In bits.


@dataclass(slots=True)
class Function(Address):
    name: str


def target(value, kind=Pointer):
    """The Pointer, or the Function, that a value holds."""
    if len(value) != 1 or not isinstance(value[0][1], kind):
        raise UnprovedError("a value that is no address is used as one")
    return value[0][1]


class Storage(Values):
    def __init__(self, domain, big_endian, pointer_bits):
        super().__init__(domain, big_endian)
        self.pointer_bits = pointer_bits

    def _span(self, pointer, bits):
        """The cells of an access, with those that straddle its ends split there."""
        memory, offset = target(pointer).memory, target(pointer).offset
        if not 0 <= offset <= memory.bits - bits:
            raise UnprovedError("an access lies outside its object")
        start, cells = self.position(memory.bits, offset, bits), memory.cells
        for edge in (start, start + bits):
            if edge not in cells and edge < memory.bits:
                below = next(p for p in range(edge, -1, -1) if p in cells)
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
        memory, positions = self._span(pointer, width_of(value))
        if not memory.writable:
            raise UnprovedError("an input is written to")
        for position in positions:
            del memory.cells[position]
        position = positions[0] if positions else 0
        for width, word in value:
            if memory.summarised and width == 32 and not isinstance(word, int | None):
                word = self.domain.summarise(word, width)
            memory.cells[position] = width, word
            position += width

    def pointer(self, memory, offset=0):
        if not 0 <= offset <= memory.bits:
            raise UnprovedError("a pointer lies outside its object")
        return ((self.pointer_bits, Pointer(memory, offset)),)

    def moved(self, pointer, bits):
        return self.pointer(target(pointer).memory, target(pointer).offset + bits)

    def new(self, bits, value=None, *, writable=True, summarised=False):
        pointer = self.pointer(memory := Memory(bits))
        if value:
            self.store(pointer, value)
        memory.writable, memory.summarised = writable, summarised
        return pointer

    def array(self, words, bits, **options):
        return self.new(len(words) * bits, self.vector([((bits, w),) for w in words]), **options)

    def words(self, pointer, count, bits):
        return [self.word(self.load(self.moved(pointer, n * bits), bits)) for n in range(count)]

    def address(self, kind, base, *indices):
        """LLVM's getelementptr."""
        memory, offset = target(base).memory, target(base).offset
        if len(indices) == 1 and not isinstance(index := self.word(indices[0]), int):
            moved = memory.indexed(offset, index, kind.bits)
            return self.pointer(moved.memory, moved.offset)
        for depth, index in enumerate(indices):
            step = as_signed(self.number(index), width_of(index))
            if depth and not 0 <= step <= len(kind.members):
                raise UnprovedError("an index lies outside its array")
            if depth and step < len(kind.members):
                inner, kind = kind.members[step]
                offset += inner
            else:
                kind = kind.members[0][1] if depth else kind
                offset += step * kind.bits
        return self.pointer(memory, offset)

    def subtract(self, left, right):
        """Numbers, or pointers into one object."""
        x, y, bits = left[0][1], right[0][1], width_of(left)
        if isinstance(x, Pointer) and isinstance(y, Pointer) and x.memory is y.memory:
            return number((x.offset - y.offset) // 8, bits)
        return self.binary("sub", left, right, bits)

    def compare_addresses(self, predicate, left, right):
        x, y = (v[0][1] if isinstance(v[0][1], Address) else self.number(v) for v in (left, right))
        if isinstance(x, Pointer) and isinstance(y, Pointer) and x.memory is y.memory:
            return self.compare(predicate, number(x.offset, 64), number(y.offset, 64), 64)
        if predicate not in ("eq", "ne"):
            raise UnprovedError("pointers to different objects are ordered")
        if any(isinstance(z, Pointer) and z.offset == z.memory.bits for z in (x, y)):
            raise UnprovedError("the end of one object may be the start of another")
        return ((1, int((x == y) == (predicate == "eq"))),)
