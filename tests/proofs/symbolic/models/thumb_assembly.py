"""Runs a function of the Cortex-M Keccak's assembly, and holds it to the calling convention."""

import re

from .. import UnprovedError
from ..memory import Function, target
from .common import invert, rotate_left

R = r"(r\d+|sp|lr)"
SAVED = [f"r{n}" for n in range(4, 12)]
STACK_BYTES = 128
DIRECTIVES = r"|[.\w]+:|\.(syntax|thumb|section|balign|global|type|size)\b.*"
# The method of Core that runs each form of instruction.
INSTRUCTIONS = {
    rf"(ldr|str) {R}, \[{R}, #(\d+)\]": "transfer",
    rf"(eor|bic) {R}, {R}, {R}(?:, ror #(\d+))?": "logic",
    rf"ror {R}, {R}, #(\d+)": "rotate",
    rf"(adds|add|sub) {R}, #(\d+)": "advance",
    r"(push|pop) \{r4-r11, (lr|pc)\}": "stack",
    rf"adr {R}, ([.\w]+)": "address",
    rf"movw {R}, #:lower16:([.\w]+) \+ (\d+)": "lower_half",
    rf"movt {R}, #:upper16:([.\w]+) \+ (\d+)": "upper_half",
    rf"cmp {R}, {R}": "compare",
    r"b(eq|ne|) ([.\w]+)": "branch",
}


def decode(line):
    """The name of a method, and its arguments."""
    for pattern, method in INSTRUCTIONS.items():
        if found := re.fullmatch(pattern, line):
            return method, found.groups()
    raise UnprovedError(f"{line} is not modelled")


class Core:
    def __init__(self, m, lines, arguments):
        self.m, self.lines, self.at, self.equal = m, lines, 0, None
        self.tables = {}
        # What the caller has in a register can be saved and restored, and no more.
        self.callers = {name: ((32, Function(name)),) for name in [*SAVED, "lr"]}
        self.callers["sp"] = m.moved(m.new(8 * STACK_BYTES), 8 * STACK_BYTES)
        self.registers = self.callers | {f"r{n}": value for n, value in enumerate(arguments)}

    def __getitem__(self, name):
        return self.registers.get(name, ((32, None),))

    def _find(self, label):
        if self.lines.count(f"{label}:") != 1:
            raise UnprovedError(f"the label {label} is not defined once")
        return self.lines.index(f"{label}:") + 1

    def _table(self, label):
        if label not in self.tables:
            words, at = [], self._find(label)
            while self.lines[at].startswith(".word "):
                words += [int(word, 16) for word in self.lines[at].split(" ", 1)[1].split(",")]
                at += 1
            self.tables[label] = self.m.array(words, 32, writable=False)
        return self.tables[label]

    def transfer(self, name, register, base, offset):
        pointer = self.m.moved(self[base], 8 * int(offset))
        if name == "ldr":
            self.registers[register] = self.m.load(pointer, 32)
        else:
            self.m.store(pointer, self[register])

    def logic(self, name, to, a, b, count):
        b = rotate_left(self.m, self[b], -int(count)) if count else self[b]
        operation, b = ("xor", b) if name == "eor" else ("and", invert(self.m, b))
        self.registers[to] = self.m.bitwise(operation, self[a], b)

    def rotate(self, to, source, count):
        self.registers[to] = rotate_left(self.m, self[source], -int(count))

    def advance(self, name, register, count):
        step = -8 * int(count) if name == "sub" else 8 * int(count)
        self.registers[register] = self.m.moved(self[register], step)
        self.equal = None if name == "adds" else self.equal

    def stack(self, name, last):
        names = [*SAVED, last]
        if name == "push":
            self.advance("sub", "sp", 4 * len(names))
        for n, register in enumerate(names):
            self.transfer("str" if name == "push" else "ldr", register, "sp", 4 * n)
        if name == "pop":
            self.advance("add", "sp", 4 * len(names))

    def address(self, to, label):
        self.registers[to] = self._table(label)

    def lower_half(self, to, *place):
        self.registers[to] = ((32, Function(place)),)

    def upper_half(self, to, label, offset):
        if target(self[to], Function).name != (label, offset):
            raise UnprovedError("the halves of an address do not match")
        self.registers[to] = self.m.moved(self._table(label), 8 * int(offset))

    def compare(self, a, b):
        self.equal = self.m.compare_addresses("eq", self[a], self[b])

    def branch(self, condition, label):
        if not condition or self.m.number(self.equal or ((1, None),)) == (condition == "eq"):
            self.at = self._find(label)

    def run(self, label):
        self.at, decoded = self._find(label), {}
        while "pc" not in self.registers:
            line, self.at = self.lines[self.at], self.at + 1
            if line not in decoded:
                decoded[line] = not re.fullmatch(DIRECTIVES, line) and decode(line)
            if decoded[line]:
                getattr(self, decoded[line][0])(*decoded[line][1])
        self.registers["lr"] = self["pc"]
        if any(self[name] != value for name, value in self.callers.items()):
            raise UnprovedError("a register of the caller is not restored")


def call(m, *arguments, label):
    """Labels are local to a file, and each file starts with .syntax."""
    (source,) = (part for part in m.module.assembly.split(".syntax") if f"\n{label}:" in part)
    lines = [line.partition("//")[0].strip() for line in source.splitlines()[1:]]
    Core(m, lines, arguments).run(label)
