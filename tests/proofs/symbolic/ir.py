"""C source as LLVM's intermediate form, parsed. Nothing is optimised, so overflows still show."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import build_plan
from . import UnprovedError
from .models.registry import unquoted
from harness import ROOT, toolchain

INCLUDE = ROOT / "tests" / "proofs" / "include"
TOKEN = re.compile(r'c?"[^"]*"|[%@#!]?[-\w.$]+|\S')
ANNOTATION = re.compile(r",? align \d+|(?<=\)) #\d+|, ![\w.]+ !\d+| (sret|dereferenceable)\(.*?\)")
# Hints that inlining leaves.
NO_EFFECT = re.compile(r" *call void @llvm\.(lifetime|experimental\.noalias)\.")
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
HINTS = {"noundef", "signext", "zeroext", "noalias", "nonnull", "inbounds", "immarg", "volatile"}


class Type(NamedTuple):
    bits: int  # In memory, with padding.
    alignment: int
    members: tuple = ()  # Each is an offset in bits and a type.
    is_vector: bool = False

    @property
    def lane_bits(self):
        return self.members[0][1].bits if self.is_vector else self.bits


@cache
def _shared_inputs(csrc):
    headers = sorted([*csrc.rglob("*.h"), *INCLUDE.iterdir()], key=lambda path: path.parts[-2:])
    texts = toolchain.run("clang", "--version").encode(), *map(Path.read_bytes, headers)
    return hashlib.sha256(b"".join(texts)).digest()


def _compile(csrc, name, flags):
    """LLVM does not say which shifts were signed, so clang is asked to add C's checks to those."""
    source = csrc / name
    command = [
        toolchain.require("clang", "clang"), *build_plan.flags(source), *flags, "-w",
        "-ffreestanding", "-fno-strict-aliasing", f"-I{INCLUDE}", "-I.",
        "-fsanitize=shift-base", "-fsanitize-trap=shift-base",
        "-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-lifetime-markers",
        "-S", "-emit-llvm", name,
    ]  # fmt: skip
    key = command, _shared_inputs(csrc), source.read_bytes()
    return toolchain.cached(
        f"{source.stem}.ll", key, lambda path: toolchain.run(*command, "-o", path, cwd=csrc)
    )


def as_module_assembly(source):
    lines = (line.replace('"', r"\22") for line in source.splitlines())
    return "".join(f'module asm "{line}"\n' for line in lines)


def translate(csrc, names, flags, edit=None):
    """The text for some files of C and assembly, each compiled with its own flags and these.

    `edit` may change the text before functions are inlined.
    """
    files = [_compile(csrc, name, flags) for name in names if name.endswith(".c")]
    text = toolchain.run(toolchain.require("llvm-link", "llvm"), "-S", *files)
    passes = "-S", "-opaque-pointers", "-passes=always-inline,sroa"
    text = toolchain.run("opt", *passes, input=edit(text) if edit else text)
    assembly = ((csrc / name).read_text() for name in names if name.endswith(".S"))
    return text + "".join(map(as_module_assembly, assembly))


class Reader:
    """The tokens of one line. An operand is a type and then a name or a constant."""

    def __init__(self, module, line):
        self.module = module
        line = ANNOTATION.sub("", line)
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
        if token not in "<[":
            raise UnprovedError(f"{token} is not modelled")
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
        self.text = text
        self.assembly = "\n".join(map(unquoted, re.findall(r'^module asm (".*")', text, re.M)))
        types = dict(re.findall(r"^(%\S+) = type (.*)", text, re.M))
        self.named_type = cache(lambda name: Reader(self, types[name]).type())
        self.constants = dict(re.findall(r"^(@\S+) = (?!external)[\w ]*?constant (.*)", text, re.M))
        found = re.findall(r"^define .*?(@[\w.]+)\(([^\n]*)\)[^\n]*\{\n(.*?)^\}", text, re.M | re.S)
        self.functions = {name: (parameters, body) for name, parameters, body in found}

    def blocks(self, name):
        """A function's parameters, and the lines of each block by label, the entry first."""
        parameters, body = self.functions[name]
        if "byval" in parameters:
            raise UnprovedError(f"{name} takes a copy by pointer, which is not modelled")
        names = re.findall(r"%\d+\b", parameters)
        blocks = {f"%{len(names)}": (lines := [])}
        for line in filter(None, body.splitlines()):
            if NO_EFFECT.match(line):
                continue
            if line[0] == " ":
                lines.append(line)
            else:
                blocks["%" + line.split(":")[0]] = lines = []
        return names, blocks
