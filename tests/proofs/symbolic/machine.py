"""Executes a module of LLVM's intermediate form. Branches must be concrete; data may be symbols."""

import operator
import re
from functools import cache, partial

from . import UnprovedError, models
from .ir import Reader
from .memory import Function, Storage, target
from .models.registry import unquoted
from .values import CONCRETE, number, width_of

BAD_SHIFT = "a signed shift may overflow, or be of a negative value"


class Machine(Storage):
    def __init__(self, module, domain):
        super().__init__(domain, module.big_endian, module.pointer_bits)
        self.module = module
        self.function, self.constant = cache(self._compile), cache(self._lay_out)

    # Structures and constants

    def member(self, value, kind, indices):
        for index in indices:
            if index >= len(kind.members):
                raise UnprovedError("an index lies outside its vector")
            offset, inner = kind.members[index]
            value = self.cut(value, self.position(kind.bits, offset, inner.bits), inner.bits)
            kind = inner
        return value

    def with_member(self, value, kind, indices, new):
        if not indices:
            return new
        old = self.member(value, kind, indices[:1])
        offset, inner = kind.members[indices[0]]
        new = self.with_member(old, inner, indices[1:], new)
        start = self.position(kind.bits, offset, inner.bits)
        return self.cut(value, 0, start) + new + self.cut(value, start + inner.bits, kind.bits)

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
            return self.constant(constant) if is_data else ((kind.bits, Function(constant)),)
        if constant[:2] == 'c"':
            return self.vector([number(ord(character), 8) for character in unquoted(constant)])
        if constant in ("undef", "poison"):
            return ((kind.bits, None),)
        named = {"zeroinitializer": "0", "null": "0", "false": "0", "true": "1"}
        if not re.fullmatch(r"-?\d+", digits := named.get(constant, constant)):
            raise UnprovedError(f"the constant {constant} is not modelled")
        return number(int(digits), kind.bits)

    # Instructions

    def _without_carry(self, run, name, left, right):
        """For the flag nuw, which clang gives only to arithmetic on the counts of shifts."""
        if not 0 <= CONCRETE[name](self.number(left), self.number(right)) < 1 << width_of(left):
            raise UnprovedError("unsigned overflow")
        return run(left, right)

    def _without_remainder(self, run, name, left, right):
        """For the flag exact, which clang gives only to the distance between two pointers."""
        if name != "sdiv" or self.number(self.binary("srem", left, right, width_of(left))):
            raise UnprovedError(f"{name} is not exact")
        return run(left, right)

    def _arithmetic(self, name, read):
        predicate = name == "icmp" and read.next()
        may_carry, may_wrap = not read.skip("nuw"), not read.skip("nsw")
        is_exact = read.skip("exact")
        is_address = read.tokens[-1] == "ptr"
        (kind, left), _, right = read.operand(), read.next(), read.value()
        if is_address:
            run = partial(self.compare_addresses, predicate)
        elif predicate:
            run = partial(self.compare, predicate, bits=kind.lane_bits)
            run = partial(self.each, kind.lane_bits, run) if kind.is_vector else run
        elif name == "sub" and may_wrap and not kind.is_vector:
            run = self.subtract
        else:
            run = self.lanewise if kind.is_vector else self.binary
            run = partial(run, name, bits=kind.lane_bits, may_wrap=may_wrap)
        run = run if may_carry else partial(self._without_carry, run, name)
        run = partial(self._without_remainder, run, name) if is_exact else run
        return run, [(kind, left), (kind, right)]

    def _cast(self, name, read):
        (kind, _), _, result = (operand := read.operand()), read.next(), read.type()
        if name in ("trunc", "zext", "sext"):
            cast = partial(self.extend, wider=result.lane_bits, signed=name == "sext")
            cast = partial(self.cut, start=0, length=result.lane_bits) if name == "trunc" else cast
            return partial(self.each, kind.lane_bits, cast) if kind.is_vector else cast, [operand]
        if kind.bits != result.bits:
            raise UnprovedError(f"{name} to another width is not modelled")
        return lambda value: value, [operand]

    def _instruction(self, name, read):
        """A function from the values of some operands to the result, and those operands."""
        if name in CONCRETE or name == "icmp":
            return self._arithmetic(name, read)
        if name in ("bitcast", "inttoptr", "ptrtoint", "trunc", "zext", "sext"):
            return self._cast(name, read)
        if name == "call":
            return self._call(read)
        kind = read.type() if name in ("alloca", "load", "getelementptr") else None
        if name == "alloca":
            return partial(self.new, kind.bits), []
        operands, indices = [], []
        runs = {
            "load": lambda pointer: self.load(pointer, kind.bits),
            "store": lambda value, pointer: self.store(pointer, value),
            "getelementptr": partial(self.address, kind),
            "extractelement": lambda v, i: self.member(v, first, [self.number(i)]),
            "insertelement": lambda v, x, i: self.with_member(v, first, [self.number(i)], x),
            "extractvalue": lambda v: self.member(v, first, indices),
            "insertvalue": lambda v, x: self.with_member(v, first, indices, x),
            "shufflevector": lambda x, y, order: self._shuffle(x, y, order, first.lane_bits),
            "select": lambda *values: self._select(first, *values),
        }
        if name not in runs:
            raise UnprovedError(f"{name} is not modelled")
        while read.tokens:
            read.skip(",")
            if read.tokens[-1].isdigit():
                indices.append(int(read.next()))
            else:
                operands.append(read.operand())
        first = operands[0][0]
        return runs[name], operands

    def _shuffle(self, left, right, order, bits):
        both = self.lanes(left, bits) + self.lanes(right, bits)
        picks = self.lanes(order, 32)
        return self.vector(
            [((bits, None),) if p[0][1] is None else both[self.number(p)] for p in picks]
        )

    def _select(self, kind, conditions, yes, no):
        if not kind.is_vector:
            return self.select(conditions, yes, no)
        bits = width_of(yes) // kind.bits
        lanes = self.lanes(conditions, 1), self.lanes(yes, bits), self.lanes(no, bits)
        return self.vector(map(self.select, *lanes))

    def _call(self, read):
        result = read.type()
        if read.skip("asm"):
            name = "sideeffect " * read.skip("sideeffect")  # Whether it is volatile.
            name += f"{read.next()}{read.next()} {read.next()}"  # The text, and its constraints.
        else:
            name = read.next()
        operands = read.skip("(") and read.until(")", read.operand)
        if name[0] == "%":
            return self.call_through, [(result, name), *operands]
        if name in self.module.functions:
            return partial(self.call, name), operands
        model = models.find(name, self.module)

        def run(*values):
            if width_of((value := model(self, *values)) or ()) != result.bits:
                raise UnprovedError(f"{name} is not modelled for these types")
            return value

        return run, operands

    def _getter(self, kind, operand):
        if isinstance(operand, str) and operand[0] == "%":
            return operator.itemgetter(operand)
        value = self.evaluate(kind, operand)
        return lambda _: value

    def _phi(self, read):
        kind, choices = read.type(), {}
        while read.skip("["):
            value, _, source, _ = read.value(), read.next(), read.next(), read.next()
            choices[source] = self._getter(kind, value)
            read.skip(",")
        return choices

    def _block(self, blocks, label):
        """Its phi nodes, its instructions, the operand of the last, and the labels to go on at."""
        phis, steps = [], []
        for line in blocks[label]:
            read = Reader(self.module, line)
            result = read.next() if line.lstrip()[0] == "%" else None
            read.skip("=")
            operation = read.next()
            if operation in ("br", "ret"):
                labels = re.findall(r"label (%[\w.]+)", line)
                has_operand = len(labels) != 1 and not read.skip("void")
                operand = self._getter(*read.operand()) if has_operand else None
                if labels[1:] and "@llvm.ubsantrap" in blocks[labels[1]][0]:
                    steps.append((None, partial(self.require, complaint=BAD_SHIFT), [operand]))
                    return phis, steps, None, labels[:1]
                return phis, steps, operand, labels
            if operation == "phi":
                phis.append((result, self._phi(read)))
            else:
                run, operands = self._instruction(operation, read)
                steps.append((result, run, [self._getter(*each) for each in operands]))
            if read.tokens:
                raise UnprovedError(f"not all of this is modelled: {line.strip()}")
        raise UnprovedError("a block has no end that is modelled")

    def _compile(self, name):
        parameters, blocks = self.module.blocks(name)
        return parameters, next(iter(blocks)), cache(partial(self._block, blocks))

    def call(self, name, *arguments):
        if name not in self.module.functions:
            return models.find(name, self.module)(self, *arguments)
        parameters, label, block = self.function(name)
        values, previous = dict(zip(parameters, arguments, strict=True)), None
        while True:
            phis, steps, operand, labels = block(label)
            values.update([(result, choices[previous](values)) for result, choices in phis])
            for result, run, getters in steps:
                values[result] = run(*[get(values) for get in getters])
            if not labels:
                return operand and operand(values)
            previous, label = label, labels[1 - self.number(operand(values)) if operand else 0]

    def call_through(self, pointer, *arguments):
        return self.call(target(pointer, Function).name, *arguments)

    def table(self, name):
        """The members of a table of kernels, as a backend installs it."""
        kind, _ = Reader(self.module, self.module.constants["@" + name]).operand()
        value = self.load(self.constant("@" + name), kind.bits)
        return [self.member(value, kind, [index]) for index in range(len(kind.members))]

    def kernel(self, table, index):
        return partial(self.call_through, self.table(table)[index])
