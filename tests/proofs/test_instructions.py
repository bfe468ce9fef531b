"""The checker computes what the CPU or the emulator does, for each instruction that it is shown.

Each runs on random operands, many of them at the edges of their range. It runs as numbers, and
then as terms, which z3 and terms.evaluate must both bring to the machine's answer.
"""

import random
import re
from contextlib import suppress
from typing import NamedTuple

import pytest
import z3

from harness import PROFILE, targets, toolchain
from harness.emulators.aarch64 import ARM64
from harness.emulators.armv7m import tool
from harness.emulators.s390x import S390X
from proofs.instruction_forms import SLOT_BYTES, SLOTS, model_of, program_for
from proofs.symbolic import UnprovedError, ir, solver
from proofs.symbolic.machine import Machine
from proofs.symbolic.models import registry
from proofs.symbolic.terms import Terms, evaluate, variable
from proofs.symbolic.values import Values, number

DRIVER = ir.INCLUDE.with_name("run_instructions.c")
HEADER_BYTES, RECORD_BYTES = 64, SLOTS * SLOT_BYTES
CASES, CASES_AS_TERMS, MOST_TRIES = (count * PROFILE.repeats for count in (24, 4, 1000))
AVX2 = "+avx2,+bmi,+bmi2"
AVX512 = AVX2 + "".join(f",+avx512{name}" for name in ("bw", "dq", "vl", "vbmi", "vbmi2", "vnni"))


class Place(NamedTuple):
    backends: tuple[str, ...]
    for_llc: str
    compiler: tuple[str, ...] = ("gcc",)
    emulator: tuple[str, ...] = ()


def place_of(name):
    if name == "neon":
        return Place((name,), "-mattr=+sha3", (ARM64.compiler,), (ARM64.qemu, "-cpu", "max"))
    if name == "z15":
        return Place((name,), "-mcpu=z13", (S390X.compiler,), (S390X.qemu,))
    if name == "cortex-m":
        compiler = tool("gcc"), "-mcpu=cortex-m4", "-mthumb", "-nostartfiles"
        emulator = toolchain.require("qemu-arm", "qemu-user"), "-cpu", "max"
        return Place(("cortex-m3", "cortex-m4"), "-mcpu=cortex-m4", compiler, emulator)
    if name == "avx512":
        return Place((name,), f"-mattr={AVX512}")
    return Place(("portable", "avx2"), f"-mattr={AVX2}")


PLACES = "avx2", "avx512", "neon", "z15", "cortex-m"


def run_on_the_machine(place, program, cases, folder):
    """Each case is the index of a form, and a record. Returns the records afterwards."""
    sources = [folder / f"{n}.S" for n in range(len(program.assembly))]
    for source, text in zip(sources, program.assembly, strict=True):
        source.write_text(text)
    llc = toolchain.require("llc", "llvm"), "-opaque-pointers", "-filetype=obj", place.for_llc
    toolchain.run(*llc, "-o", folder / "forms.o", input=program.text)
    objects = DRIVER, folder / "forms.o", *sources
    toolchain.run(*place.compiler, "-O1", "-static", *objects, "-o", folder / "run")
    given = b"".join(index.to_bytes(HEADER_BYTES, "little") + record for index, record in cases)
    (folder / "records").write_bytes(given)
    with (folder / "records").open("rb") as file:
        out = toolchain.run(*place.emulator, folder / "run", stdin=file, text=False)
    assert len(out) == len(given)
    starts = range(HEADER_BYTES, len(out), HEADER_BYTES + RECORD_BYTES)
    return [out[start : start + RECORD_BYTES] for start in starts]


def lane_bits(kind):
    return 32 if "float" in kind else max(int((re.findall(r"i(\d+)", kind) or [8])[0]), 8)


def random_lanes(generator, bits):
    """Enough for the widest vector. They are of one sort, as the counts of a shift must be."""

    def near_an_edge():
        edge = generator.choice([0, 1 << bits - 1, 1 << generator.randrange(bits)])
        return generator.choice([edge, -edge]) + generator.choice([-1, 0, 0, 1])

    sorts = [
        lambda: generator.getrandbits(bits),
        near_an_edge,
        lambda: generator.randrange(bits),
        lambda: generator.randrange(bits + 2),
        lambda: generator.randint(-bits - 2, bits + 2),
    ]
    draw = generator.choice(sorts)
    return [draw() % (1 << bits) for _ in range(512 // bits)]


def byte_order(machine):
    return "big" if machine.big_endian else "little"


def random_record(generator, machine, form):
    record = bytearray(generator.randbytes(RECORD_BYTES))
    for slot, kind in enumerate(form.operands):
        if kind != "ptr":
            bits = lane_bits(kind)
            lanes = random_lanes(generator, bits)
            data = b"".join(lane.to_bytes(bits // 8, byte_order(machine)) for lane in lanes)
            record[slot * SLOT_BYTES : slot * SLOT_BYTES + len(data)] = data
    return bytes(record)


def run_on_the_model(machine, index, record, symbolic=()):
    """The record afterwards. Each of `symbolic` is a slot that holds variables, and its type."""
    pointer = machine.new(8 * RECORD_BYTES, as_value(machine, record))
    for slot, kind in symbolic:
        at, bits = machine.moved(pointer, 8 * SLOT_BYTES * slot), lane_bits(kind)
        count = int(kind[1:].split()[0]) if kind[0] == "<" else 1
        lanes = [variable(bits, lane, lane) for lane in machine.words(at, count, bits)]
        machine.store(at, machine.vector(((bits, lane),) for lane in lanes))
    machine.call(f"@f{index}", pointer)
    return machine.load(pointer, 8 * RECORD_BYTES)


def as_value(machine, record):
    return number(int.from_bytes(record, byte_order(machine)), 8 * RECORD_BYTES)


def accepted_cases(generator, machine, index, form):
    """Records with the model's results. It may refuse some, such as those that overflow."""
    wanted, cases = 2 if form.callee.startswith(("@dl_", "@step")) else CASES, []
    for _ in range(MOST_TRIES):
        record = random_record(generator, machine, form)
        with suppress(UnprovedError):
            cases.append((record, run_on_the_model(machine, index, record)))
        if len(cases) == wanted:
            return cases
    pytest.fail(f"the model refuses nearly all operands of {form.text}")


def cases_as_terms(machine, index, form, records):
    """Records with the results, with variables for as many operands as the model allows."""
    symbolic, records = [], records[:CASES_AS_TERMS]
    for slot, kind in enumerate(form.operands):
        if kind != "ptr":
            with suppress(UnprovedError):
                for record in records:  # One alone may not use the operand, as in an empty memset.
                    run_on_the_model(machine, index, record, [*symbolic, (slot, kind)])
                symbolic.append((slot, kind))
    records = records if symbolic else []
    return [(record, run_on_the_model(machine, index, record, symbolic)) for record in records]


def agrees(machine, result, record):
    """Whether all that the model takes to be defined is as in the record."""
    expected, start, pairs = as_value(machine, record), 0, []
    for bits, word in result:
        if word is not None:
            pairs.append(((word, bits), machine.number(machine.cut(expected, start, bits))))
        start += bits
    words, right = [word for word, _ in pairs], [each for _, each in pairs]
    numbers = Values(None, machine.big_endian)
    if evaluate(numbers, [word for word, _ in words], lambda x: x.detail[0]) != right:
        return False
    terms = [(w, each) for w, each in pairs if not isinstance(w[0], int) and w[0].operands]

    def claim(*values):
        return z3.And([value == each for value, (_, each) in zip(values, terms, strict=True)])

    return not terms or solver.counterexample(claim, *(word for word, _ in terms)) is None


def disagreements(name, folder, only=""):
    """The forms on which the model is wrong, of those that contain `only`."""
    place, generator = place_of(name), random.Random(name)
    program = program_for(*place.backends)
    assembly = "".join(map(ir.as_module_assembly, program.assembly))
    machine, cases, results = Machine(ir.Module(program.text + assembly), Terms()), [], []
    for index, form in enumerate(program.forms):
        if only in form.text:
            accepted = accepted_cases(generator, machine, index, form)
            as_terms = cases_as_terms(machine, index, form, [record for record, _ in accepted])
            for record, result in accepted + as_terms:
                cases.append((index, record))
                results.append(result)
    records = run_on_the_machine(place, program, cases, folder)
    print(f"{name}: {len({index for index, _ in cases})} forms, {len(cases)} cases")
    rows = zip(cases, results, records, strict=True)
    return sorted({program.forms[i].text for (i, _), *pair in rows if not agrees(machine, *pair)})


@pytest.mark.parametrize("name", targets.each(PLACES))
def test_models(name, tmp_path):
    assert disagreements(name, tmp_path) == []


def test_every_model_is_compared():
    forms = (form for name in PLACES for form in program_for(*place_of(name).backends).forms)
    compared = {found[0] for form in forms if (found := model_of(form.callee))}
    assert compared == set(registry.MODELS)


def test_a_wrong_model_is_found(monkeypatch, tmp_path):
    pattern, _ = registry.matching("@llvm.aarch64.neon.sqdmulh.v4i32")
    right = registry.MODELS[pattern]
    monkeypatch.setitem(registry.MODELS, pattern, lambda *values, rounds: right(*values, True))
    (found,) = disagreements("neon", tmp_path, only="dmulh.v4i32")
    assert "sqdmulh" in found


def test_a_wrong_translation_for_z3_is_found(monkeypatch, tmp_path):
    monkeypatch.setitem(solver.OPERATIONS, "ashr", z3.LShR)
    assert disagreements("z15", tmp_path, only="ashr")
