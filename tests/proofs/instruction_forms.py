"""Every form of instruction in the proved kernels, each as a function that runs it on a record.

A record has a slot for each operand, and one for the result. A pointer is the address of its slot.
"""

import re
from functools import cache
from typing import NamedTuple

from proofs.backends import PROVED, module_of
from proofs.symbolic import ir
from proofs.symbolic.models.registry import matching, unquoted
from proofs.symbolic.values import CONCRETE

SLOTS, SLOT_BYTES = 6, 256
TYPE = r"<\d+ x \w+>|i\d+"
ARITHMETIC = rf"((?:{'|'.join(CONCRETE)})(?: nsw| nuw| exact)*|icmp \w+) ({TYPE}) .*"
CAST = rf"(trunc|zext|sext|bitcast) ({TYPE}) .* to ({TYPE})"
CALL = r'call (?:(?:signext|zeroext|noundef) )*(.*?) (@[\w.]+|asm (?:sideeffect )?".*")\((.*)\)'
CLOBBERS = "~{memory},~{flags}," + ",".join(f"~{{xmm{n}}}" for n in range(16))


class Form(NamedTuple):
    text: str  # Its operands are %a0, %a1 and so on.
    operands: tuple[str, ...]
    result: str
    callee: str = ""
    first: str = ""  # Another instruction, which comes before.


def model_of(callee):
    """Its pattern and its function, or None."""
    return matching(callee.removeprefix("asm "))


def _call(result, callee, arguments):
    """Constants that are single integers stay, since some instructions have them built in."""
    types, texts = [], []
    for argument in re.findall(r"(?:<.*?>|\(.*?\)|[^,])+", arguments):
        kind = re.match(rf" ?({TYPE}|ptr)", argument)[1]
        constant = re.fullmatch(r" ?i\d+ .*?(-?\b\d+|false)", argument.replace("%", "%_"))
        if constant and (kind == "i1" or "mem" not in callee) and "asm" not in callee:
            texts.append(f"{kind} {constant[1]}")
        else:
            texts.append(f"{kind} %a{len(types)}")
            types.append(kind)
    return Form(f"call {result} {callee}({', '.join(texts)})", tuple(types), result, callee)


def _plain(line):
    """The form of one of LLVM's own instructions on integers, or None."""
    if found := re.fullmatch(ARITHMETIC, line):
        name, kind = found.groups()
        result = re.sub(r"i\d+", "i1", kind) if name.startswith("icmp") else kind
        return Form(f"{name} {kind} %a0, %a1", (kind, kind), result)
    if found := re.fullmatch(CAST, line):
        return Form("{} {} %a0 to {}".format(*found.groups()), (found[2],), found[3])
    if found := re.match(rf"select ({TYPE}) (?:<.*?>|\S+), ({TYPE}) ", line):
        bit, kind = found.groups()
        return Form(f"select {bit} %a0, {kind} %a1, {kind} %a2", (bit, kind, kind), kind)
    if found := re.fullmatch(rf"shufflevector ({TYPE}) .*, (<(\d+) x i32> (?:<.*>|\w+))", line):
        kind, order, count = found.groups()
        result = re.sub(r"<\d+", f"<{count}", kind)
        return Form(f"shufflevector {kind} %a0, {kind} %a1, {order}", (kind, kind), result)
    if found := re.match(r"(insert|extract)element (<(\d+) x (\w+)>)", line):
        name, kind, count, lane = found.groups()
        index = f"i32 {int(count) // 2}"
        if name == "insert":
            return Form(f"insertelement {kind} %a0, {lane} %a1, {index}", (kind, lane), kind)
        return Form(f"extractelement {kind} %a0, {index}", (kind,), lane)
    return None


def _renumbered(line, pattern, first):
    """With its registers numbered in the order in which they come."""
    numbers = {}
    return re.sub(pattern, lambda m: str(numbers.setdefault(m[0], len(numbers) + first)), line)


def _x86_statement(lines, result="void", constraints="r", operands="ptr %a0", first=""):
    """The lines, between loads and stores of three whole registers."""
    slot = "($0)" if result == "void" else "($1)"
    loads = [f"vmovdqa64 {64 * n}{slot}, %zmm{n}" for n in range(3)]
    stores = [f"vmovdqa64 %zmm{n}, {64 * n}{slot}" for n in range(3)]
    source = r"\0A".join([*loads, *lines, *stores])
    callee = f'asm sideeffect "{source}", "{constraints},{CLOBBERS}"'
    return Form(f"call {result} {callee}({operands})", ("ptr",), result, callee, first)


def _x86_statements(source):
    for line in unquoted(source).splitlines():
        if line.startswith("v"):
            line = re.sub(r"(\d+\*\$\{\d:c\})?\(\$\d\)", "3*64($0)", line)
            yield _x86_statement([_renumbered(line, r"(?<=mm)\d+", 0)])
    loop = "1:", "vpxorq ($0){1to4}, %ymm0, %ymm0", "add $$8, $0", "cmp $0, $2", "jne 1b"
    end = "%end = getelementptr i8, ptr %a0, i32 96"
    yield _x86_statement(loop, "ptr", "=&r,r,r,0", "ptr %a0, ptr %end, ptr %a0", end)


def _thumb_functions(assembly):
    """A function for each form of instruction on data. The permutations have all the others."""
    lines = re.findall(r"^  ((?:eor|bic|ror) .*)", assembly, re.M)
    distinct = sorted({_renumbered(line.replace("lr", "r14"), r"(?<=r)\d+", 1) for line in lines})
    source = ["  .syntax unified", ".thumb"]
    for index, line in enumerate(distinct):
        source += [f".global step{index}", f".type step{index}, %function", f"step{index}:"]
        source += ["push {r4-r11, lr}", *(f"ldr r{n}, [r0, #{4 * n}]" for n in (1, 2, 3)), line]
        source += [*(f"str r{n}, [r0, #{4 * n}]" for n in (1, 2, 3)), "pop {r4-r11, pc}"]
    return "\n".join(source) + "\n"


def _forms_of(module):
    for line in dict.fromkeys(re.findall(r"^  (?:%\S+ = )?(.*)", module.text, re.M)):
        line = ir.ANNOTATION.sub("", line)
        if not (call := re.fullmatch(CALL, line)):
            yield _plain(line)
        elif re.search("%[xyz]mm", call[2]):
            yield from _x86_statements(re.search('".*?"', call[2])[0])
        elif model_of(call[2]):
            yield _call(*call.groups())


def _function(index, form):
    def in_memory(kind):
        return re.sub(r"\bi1\b", "i8", kind)

    lines = [f"%result = getelementptr i8, ptr %0, i32 {(SLOTS - 1) * SLOT_BYTES}"]
    for n, kind in enumerate(form.operands):
        slot = f"%a{n}" if kind == "ptr" else f"%slot{n}"
        lines.append(f"{slot} = getelementptr i8, ptr %0, i32 {n * SLOT_BYTES}")
        if kind != "ptr":
            cast = "bitcast" if kind == in_memory(kind) else "trunc"
            lines.append(f"%in{n} = load {in_memory(kind)}, ptr {slot}")
            lines.append(f"%a{n} = {cast} {in_memory(kind)} %in{n} to {kind}")
    lines += [form.first] * bool(form.first)
    lines.append(form.text if form.result == "void" else f"%r = {form.text}")
    if form.result == "ptr":
        lines += ["%byte = load i8, ptr %r", "store i8 %byte, ptr %result"]
    elif form.result != in_memory(form.result):
        lines.append(f"%wide = zext {form.result} %r to {in_memory(form.result)}")
        lines.append(f"store {in_memory(form.result)} %wide, ptr %result")
    elif form.result != "void":
        lines.append(f"store {form.result} %r, ptr %result")
    return "\n  ".join([f"define void @f{index}(ptr %0) nounwind {{", *lines, "ret void"]) + "\n}\n"


class Program(NamedTuple):
    forms: list[Form]
    text: str  # For LLVM: @f0, @f1 and so on, and the table @functions.
    assembly: list[str]  # Files that it calls.


@cache
def program_for(*backends):
    modules = [module_of(b, group) for b in backends for group in PROVED if b in PROVED[group]]
    forms = list(dict.fromkeys(form for module in modules for form in _forms_of(module) if form))
    assembly = [part for module in modules for part in module.assembly.split(".syntax")[1:]]
    assembly = [f"  .syntax{part}\n" for part in assembly]
    if assembly:
        assembly.append(_thumb_functions("".join(assembly)))
        labels = re.findall(r"\.global (\w+)", "".join(assembly))
        forms += [_call("void", f"@{label}", "ptr %0") for label in labels]
    declarations = {
        form.callee: f"declare {re.sub(r' (%a[0-9]|-?[0-9]+|false)(?=[,)])', '', form.text[5:])}\n"
        for form in forms
        if form.callee.startswith("@")
    }
    pointers = ", ".join(f"ptr @f{index}" for index in range(len(forms)))
    parts = [
        *(line + "\n" for line in re.findall(r"^target .*", modules[0].text, re.M)),
        *declarations.values(),
        f"@functions = constant [{len(forms)} x ptr] [{pointers}]\n",
        *map(_function, range(len(forms)), forms),
    ]
    return Program(forms, "".join(parts), assembly)
