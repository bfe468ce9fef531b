"""Runs the inline assembly of the AVX-512 Keccak, and holds it to its constraints."""

import re
from functools import partial

from .. import UnprovedError
from ..memory import target
from ..values import number
from .common import rotate_left
from .registry import models, unquoted
from .x86 import vpternlog

REGISTER = re.compile(r"%([xyz])mm(\d+)")
MEMORY = re.compile(r"(?:(\d+)(?:\*(\d+))?)?\(\$(\d+)\)(?:\{1to(\d+)\})?")
REGISTER_BITS = {"x": 128, "y": 256, "z": 512}


def _match(pattern, operand):
    if not (found := re.fullmatch(pattern, operand)):
        raise UnprovedError(f"the operand {operand} is not modelled")
    return found


class Statement:
    """Each method named after an instruction takes its operands as text, the destination last."""

    def __init__(self, m, constraints, values):
        self.m, self.vectors, self.equal = m, {}, None
        self.clobbers = {each[2:-1] for each in constraints if each[0] == "~"}
        self.kinds = [each for each in constraints if each[0] != "~"]
        self.outputs = self.kinds.count("=&r")
        self.operands = [((64, None),)] * self.outputs + list(values)
        if len(self.operands) != len(self.kinds) or "=&r" in self.kinds[self.outputs :]:
            raise UnprovedError(f"the constraints {self.kinds} are not modelled")
        for kind, value in zip(self.kinds[self.outputs :], values, strict=True):
            if kind.isdigit() and int(kind) < self.outputs:
                self.operands[int(kind)] = value
            elif kind not in ("r", "i"):
                raise UnprovedError(f"the constraint {kind} is not modelled")

    def _declared(self, clobber):
        if clobber not in self.clobbers:
            raise UnprovedError(f"assembly uses {clobber}, and does not say so")

    def _general(self, index):
        if self.kinds[int(index)] not in ("r", "=&r"):
            raise UnprovedError(f"operand {index} is not modelled as a register")
        return self.operands[int(index)]

    def _bits(self, *operands):
        sizes = {found[1] for found in map(REGISTER.fullmatch, operands) if found}
        if len(sizes) != 1:
            raise UnprovedError(f"the operands {operands} are not modelled")
        return REGISTER_BITS[sizes.pop()]

    def _address(self, operand, alignment):
        self._declared("memory")
        offset, factor, base, _ = _match(MEMORY, operand).groups()
        pointer = self.m.moved(self._general(base), 8 * int(offset or 0) * int(factor or 1))
        if target(pointer).offset % alignment:
            raise UnprovedError("an aligned move is not aligned within its object")
        return pointer

    def _read(self, operand, bits, alignment=8):
        if register := REGISTER.fullmatch(operand):
            return self.m.cut(self.vectors.get(register[2], ((512, None),)), 0, bits)
        copies = int(_match(MEMORY, operand)[4] or 1)
        return self.m.load(self._address(operand, alignment), bits // copies) * copies

    def _write(self, operand, value, bits, alignment=8):
        if register := REGISTER.fullmatch(operand):
            self._declared(f"xmm{register[2]}")
            self.vectors[register[2]] = self.m.extend(value, 512, False) if bits < 512 else value
        else:
            self.m.store(self._address(operand, alignment), value)

    def vmovdqa64(self, source, to):
        bits = self._bits(source, to)
        self._write(to, self._read(source, bits, alignment=bits), bits, alignment=bits)

    def vmovq(self, source, to):
        self._write(to, self._read(source, 64), 64)

    def vpxorq(self, b, a, to):
        bits = self._bits(a, b, to)
        self._write(to, self.m.bitwise("xor", self._read(a, bits), self._read(b, bits)), bits)

    def vpternlogq(self, table, c, b, a):
        bits, table = self._bits(a, b, c), number(int(_match(r"\$\$(\w+)", table)[1], 0))
        self._write(a, vpternlog(self.m, *(self._read(x, bits) for x in (a, b, c)), table), bits)

    def vprolq(self, count, source, to):
        bits, count = self._bits(source, to), int(_match(r"\$\$([1-9]\d*)", count)[1])
        rotate = partial(rotate_left, self.m, count=count)
        self._write(to, self.m.each(64, rotate, self._read(source, bits)), bits)

    def vzeroupper(self):
        for n in range(16):
            self._write(f"%xmm{n}", self._read(f"%xmm{n}", 128), 128)

    def add(self, count, to):
        self._declared("flags")
        if (index := int(_match(r"\$(\d+)", to)[1])) >= self.outputs:
            raise UnprovedError("assembly changes an operand that is only an input")
        step = 8 * int(_match(r"\$\$([1-9]\d*)", count)[1])
        self.operands[index], self.equal = self.m.moved(self.operands[index], step), None

    def cmp(self, *operands):
        self._declared("flags")
        pointers = (self._general(_match(r"\$(\d+)", each)[1]) for each in operands)
        self.equal = self.m.compare_addresses("eq", *pointers)

    def _constant(self, found):
        if self.kinds[int(found[1])] != "i":
            raise UnprovedError(f"operand {found[1]} is not a constant")
        return str(self.m.number(self.operands[int(found[1])]))

    def run(self, source):
        source = re.sub(r"\$\{(\d+):c\}", self._constant, source)
        lines = [line.strip() for line in source.splitlines()]
        at = 0
        while at < len(lines):
            line, at = lines[at], at + 1
            name, *operands = line.replace(",", " ").split() or [""]
            if line == "jne 1b":
                if not self.m.number(self.equal or ((1, None),)):
                    at -= lines[at - 1 :: -1].index("1:")
            elif name in INSTRUCTIONS:
                getattr(self, name)(*operands)
            elif not re.fullmatch(r"|1:|\.balign \d+", line):
                raise UnprovedError(f"{line} is not modelled")
        return self.m.vector(self.operands[: self.outputs])


INSTRUCTIONS = "vmovdqa64", "vmovq", "vpxorq", "vpternlogq", "vprolq", "vzeroupper", "add", "cmp"


# It must be volatile, or a compiler may drop it: its one output is not used.
@models(r'sideeffect (?P<source>"[^"]*%[xyz]mm[^"]*"), "(?P<constraints>[^"]*)"')
def run(m, *values, source, constraints):
    return Statement(m, constraints.split(","), values).run(unquoted(source))
