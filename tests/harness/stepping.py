"""Single-steps native code in this process, on x86-64 Linux. runner/stepper.c takes the traps."""

import ctypes
from pathlib import Path

import iced_x86 as iced
import numpy as np

from pydilithium import _core

from . import toolchain

WORD = ctypes.c_uint64
MOST_STEPS, ARGUMENTS, FIRST_MASK = 2_000_000, 9, 16
# These take their mask from a vector register, which is not recorded.
VECTOR_MASKED = {value for name, value in vars(iced.Mnemonic).items() if "MASKMOV" in name}


def address_registers(instruction):
    """A bit for each register that says which memory is touched, as stepper.c numbers them."""
    accesses = iced.InstructionInfoFactory().info(instruction).used_memory()
    parts = [part for access in accesses for part in (access.base, access.index)]
    if str(instruction).startswith("prefetch"):  # It counts as no access.
        parts += [instruction.memory_base, instruction.memory_index]
    general = filter(iced.RegisterExt.is_gpr, parts)
    numbers = {iced.RegisterExt.full_register(part) - iced.Register.RAX for part in general}
    if parts and instruction.op_mask != iced.Register.NONE:
        numbers.add(FIRST_MASK + instruction.op_mask - iced.Register.K0)
    return sum(1 << number for number in numbers)


def _as_word(value):
    return value if isinstance(value, int) else int(_core.ffi.cast("uintptr_t", value))


def _addresses_of_core():
    maps = [line.split(maxsplit=5) for line in Path("/proc/self/maps").read_text().splitlines()]
    path = str(Path(_core.__file__).resolve())
    bounds = [int(end, 16) for line in maps if line[-1] == path for end in line[0].split("-")]
    return range(min(bounds), max(bounds))


class Stepper:
    def __init__(self):
        source = toolchain.RUNNER / "stepper.c"
        objects = toolchain.compile_each("gcc", [source], toolchain.SHARED_FLAGS)
        self.library = ctypes.CDLL(toolchain.link("gcc", "stepper.so", objects, ["-shared"]))
        self.library.trace.restype = ctypes.c_size_t
        self._decoder = ctypes.CFUNCTYPE(ctypes.c_uint32, WORD)(self._decode)
        self._not_followed = []
        self._steps = np.zeros((MOST_STEPS, 2), np.uint64)
        self._core = _addresses_of_core()

    def _decode(self, address):
        """An exception cannot leave a callback, so what goes wrong here is left on a list."""
        self._not_followed.append(hex(address))
        instruction = iced.Decoder(64, ctypes.string_at(address, 15), ip=address).decode()
        registers = address_registers(instruction)
        if not (
            instruction.is_invalid or instruction.is_vsib or instruction.mnemonic in VECTOR_MASKED
        ):
            self._not_followed.pop()
        return registers

    def wrap_kernels(self, suite):
        """From now on, the suite's kernels are stepped through when a traced call reaches them."""
        self.library.wrap_kernels(WORD(_as_word(suite.pointer)))

    def trace(self, function, *arguments, whole=True):
        """The function's result as an int, and each instruction's address and operands."""
        words = (WORD * ARGUMENTS)(*map(_as_word, arguments))
        out = WORD(self._steps.ctypes.data), WORD(MOST_STEPS)
        taken = self.library.trace(WORD(_as_word(function)), words, whole, self._decoder, *out)
        assert taken <= MOST_STEPS
        assert not self._not_followed
        return ctypes.c_int32(words[0]).value, self._steps[:taken].copy()

    def steps_in_core(self, steps):
        return int(np.sum((steps[:, 0] >= self._core.start) & (steps[:, 0] < self._core.stop)))

    def leak(self, traces):
        """None if the traces are equal. Or else "branch" or "operand", and its place in `_core`."""
        first, *others = traces
        for other in others:
            shared = min(len(first), len(other))  # All end alike, so a shorter one differs sooner.
            rows, columns = np.nonzero(first[:shared] != other[:shared])
            if len(rows):
                kind, row = ("operand", rows[0]) if columns[0] else ("branch", rows[0] - 1)
                return kind, hex(int(other[row, 0]) - self._core.start)
        return None
