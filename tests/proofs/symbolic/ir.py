"""C source as LLVM's intermediate form, parsed. Nothing is optimised, so overflows still show."""

import re
from functools import cache
from typing import NamedTuple

import build_plan
from . import UnprovedError
from harness import ROOT, toolchain

INCLUDE = ROOT / "tests" / "proofs" / "include"
TOKEN = re.compile(r'c?"[^"]*"|[%@#!]?[-\w.$]+|\S')
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
HINTS = {"noundef", "signext", "zeroext", "noalias", "nonnull", "inbounds", "immarg", "volatile"}
# IBM Z's header builds the unsigned minimum from a comparison and masks. It is taken as given.
Z_MINIMUM = re.compile(
    r"define internal (<4 x i32> @_ZL7vec_minDv4_jS_\(.*?\)) #\d+ \{\n.*?\n\}", re.S
)


class Type(NamedTuple):
    bits: int  # In memory, with padding.
    alignment: int
    members: tuple = ()  # Each is an offset in bits and a type.
    is_vector: bool = False

    @property
    def lane_bits(self):
        return self.members[0][1].bits if self.is_vector else self.bits


def translate(csrc, name, flags):
    """The text for one file with the shared tables, compiled with its own flags and these."""
    own = build_plan.flags(build_plan.ROOT / name)
    text = toolchain.run(
        toolchain.require("clang", "clang"),
        *own, *flags, "-w", "-ffreestanding", "-fno-strict-aliasing", f"-I{INCLUDE}", f"-I{csrc}",
        "-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-lifetime-markers",
        "-include", csrc / "kernels" / "tables.c", "-S", "-emit-llvm", csrc / name, "-o", "-",
    )  # fmt: skip
    passes = "-S", "-opaque-pointers", "-passes=always-inline,sroa"
    text = Z_MINIMUM.sub(r"declare \1", text)
    return toolchain.run(toolchain.require("opt", "llvm"), *passes, input=text)


class Reader:
    """The tokens of one line. An operand is a type and then a name or a constant."""

    def __init__(self, module, line):
        self.module = module
        line = re.sub(
            r"(,? align \d+|(?<=\)) #\d+|, ![\w.]+ !\d+| (sret|byval|dereferenceable)\(.*?\))",
            "",
            line,
        )
        self.tokens = [token for token in reversed(TOKEN.findall(line)) if token not in HINTS]

    def next(self):
        return self.tokens.pop()

    def skip(self, token):
        return bool(self.tokens) and self.tokens[-1] == token and bool(self.next())

    def until(self, closing, read):
        items = []
        while not self.skip(closing):
            items.append(read())
            self.skip(",")
        return items

    def type(self):
        token = self.next()
        if token == "void":
            return Type(0, 8)
        if token == "ptr":
            return Type(self.module.pointer_bits, self.module.pointer_bits)
        if token in ("float", "double") or re.fullmatch(r"i\d+", token):
            bits = int({"float": "32", "double": "64"}.get(token, token[1:]))
            return Type(bits, min(max(bits, 8), 64))
        if token[0] == "%":
            return self.module.named_type(token)
        if token == "{":
            return structure(self.until("}", self.type), packed=False)
        if token == "<" and self.skip("{"):
            members = self.until("}", self.type)
            self.next()
            return structure(members, packed=True)
        count, _, element, _ = int(self.next()), self.next(), self.type(), self.next()
        members = tuple((i * element.bits, element) for i in range(count))
        bits, is_vector = count * element.bits, token == "<"
        alignment = min(bits, self.module.vector_alignment) if is_vector else element.alignment
        return Type(bits, alignment, members, is_vector)

    def operand(self):
        kind = self.type()
        return kind, self.value()

    def value(self):
        """A token, a list of operands, or an operation on constants with its arguments."""
        token = self.next()
        if token == "<" and self.skip("{"):
            members = self.until("}", self.operand)
            self.next()
            return members
        if token in CLOSING:
            return self.until(CLOSING[token], self.operand)
        if token == "getelementptr":
            _, kind, _ = self.next(), self.type(), self.next()
            return token, kind, self.until(")", self.operand)
        return token


def structure(types, packed):
    members, end, widest = [], 0, 8
    for member in types:
        alignment = 8 if packed else member.alignment
        end += -end % alignment
        members.append((end, member))
        end, widest = end + member.bits, max(widest, alignment)
    return Type(end + -end % widest, widest, tuple(members))


class Module:
    def __init__(self, text):
        layout = re.search(r'target datalayout = "(.*)"', text)[1]
        self.big_endian = layout[0] == "E"
        self.pointer_bits = 32 if "-p:32:" in layout else 64
        self.vector_alignment = 64 if "v128:64" in layout else 512
        types = dict(re.findall(r"^(%\S+) = type (.*)", text, re.M))
        self.named_type = cache(lambda name: Reader(self, types[name]).type())
        self.constants = dict(re.findall(r"^(@\S+) = [\w ]*?constant (.*)", text, re.M))
        found = re.findall(r"^define .*?(@[\w.]+)\(([^\n]*)\)[^\n]*\{\n(.*?)^\}", text, re.M | re.S)
        self.functions = {name: (parameters, body) for name, parameters, body in found}

    def blocks(self, name):
        """A function's parameters, and the lines of each block by label, the entry first."""
        if name not in self.functions:
            raise UnprovedError(f"{name} is not modelled")
        parameters, body = self.functions[name]
        if "byval" in parameters:
            raise UnprovedError(f"{name} takes a copy by pointer, which is not modelled")
        names = re.findall(r"%\d+\b", parameters)
        blocks = {f"%{len(names)}": (lines := [])}
        for line in filter(None, body.splitlines()):
            if "@llvm.lifetime" in line or "@llvm.experimental.noalias" in line:
                continue  # Hints that inlining leaves.
            if line[0] == " ":
                lines.append(line)
            else:
                blocks["%" + line.split(":")[0]] = lines = []
        return names, blocks
