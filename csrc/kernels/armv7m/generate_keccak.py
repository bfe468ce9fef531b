"""Writes Keccak-f[1600] in Thumb-2 assembly. A test fails when the output is stale.

Bit interleaving: a lane is a word of its even bits and a word of its odd bits, so that a 64-bit
rotation is two 32-bit ones.

In place: each half of a plane is stored where its five inputs were loaded from. Every word is back
at its own address after four rounds, which are the body of the loop.

Lazy rotations: a rotation emits nothing. The word owes it, and the barrel shifter pays it when the
word is next a second operand. A round that *settles* leaves nothing owed.
"""

import runpy
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

HERE = Path(__file__).parent
ROUND_CONSTANTS = runpy.run_path(str(HERE.with_name("generate_tables.py")))["keccak_constants"]()

REGISTERS = [*(f"r{n}" for n in range(1, 13)), "lr"]  # r0 points to the state.
SPILL_SLOTS = 10
CURSOR = f"[sp, #{4 * SPILL_SLOTS}]"  # Points to the constants of the four rounds under way.
FRAME_BYTES = 4 * (SPILL_SLOTS + 1)


@dataclass(frozen=True)
class Word:
    """Its true value is what `place` holds, rotated left by `owed`."""

    place: int  # The number of a variable, or an offset in the state.
    owed: int = 0

    def rotated(self, amount: int) -> "Word":
        return replace(self, owed=(self.owed + amount) % 32)


@dataclass(frozen=True)
class Instruction:
    template: str  # {0} and {1} are the sources' registers.
    sources: tuple[int, ...]
    result: int | None


State = dict[tuple[int, int, int], Word]  # By x, y and half.
SETTLED: State = {
    (x, y, half): Word(8 * (x + 5 * y) + 4 * half)
    for x in range(5)
    for y in range(5)
    for half in (0, 1)
}


class Program(list[Instruction]):
    """Straight-line code on any number of variables, each assigned once."""

    def assign(self, template: str, *sources: Word, owed: int = 0) -> Word:
        self.append(Instruction(template, tuple(word.place for word in sources), len(self)))
        return Word(len(self) - 1, owed)

    def load(self, stored: Word) -> Word:
        return self.assign(f"ldr {{result}}, [r0, #{stored.place}]", owed=stored.owed)

    def store(self, word: Word, offset: int) -> Word:
        self.append(Instruction(f"str {{0}}, [r0, #{offset}]", (word.place,), None))
        return Word(offset, word.owed)

    def combine(self, mnemonic: str, a: Word, b: Word) -> Word:
        """The result owes what a does."""
        shift = f", ror #{(a.owed - b.owed) % 32}" if a.owed != b.owed else ""
        return self.assign(f"{mnemonic} {{result}}, {{0}}, {{1}}{shift}", a, b, owed=a.owed)

    def xor(self, a: Word, b: Word) -> Word:
        """The result owes nothing if either operand does."""
        return self.combine("eor", b, a) if a.owed and not b.owed else self.combine("eor", a, b)

    def settle(self, word: Word) -> Word:
        return self.assign(f"ror {{result}}, {{0}}, #{32 - word.owed}", word) if word.owed else word


def allocate(program: Program) -> list[str]:
    """Gives the variables registers. When none is free, the one needed last goes to the stack."""
    held: dict[int, str] = {}
    slots: dict[int, int] = {}
    lines = []

    def next_use(variable: int, start: int) -> int | None:
        uses = (n for n in range(start, len(program)) if variable in program[n].sources)
        return next(uses, None)

    def take_register(now: int) -> str:
        if len(held) < len(REGISTERS):
            return next(name for name in REGISTERS if name not in held.values())
        victim = max(held, key=lambda variable: next_use(variable, now))
        if victim not in slots:
            slots[victim] = next(slot for slot in count() if slot not in slots.values())
            assert slots[victim] < SPILL_SLOTS
            lines.append(f"str {held[victim]}, [sp, #{4 * slots[victim]}]")
        return held.pop(victim)

    for now, instruction in enumerate(program):
        for variable in instruction.sources:
            if variable not in held:
                held[variable] = take_register(now)
                lines.append(f"ldr {held[variable]}, [sp, #{4 * slots[variable]}]")
        sources = [held[variable] for variable in instruction.sources]
        for variable in instruction.sources:
            if next_use(variable, now + 1) is None:
                del held[variable]
                slots.pop(variable, None)
        if instruction.result is not None:
            held[instruction.result] = take_register(now + 1)
        lines.append(instruction.template.format(*sources, result=held.get(instruction.result)))
    return lines


def rho_offsets() -> dict[tuple[int, int], int]:
    """FIPS 202, Algorithm 2."""
    offsets = {(0, 0): 0}
    x, y = 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def rotation_source(half: int, amount: int) -> tuple[int, int]:
    """The half of a lane that a 64-bit rotation turns into `half`, and by how much it turns."""
    return (half - amount) % 2, (amount + 1 - half) // 2


def theta_effect(program: Program, state: State) -> dict[tuple[int, int], Word]:
    """D of FIPS 202, Algorithm 1, by x and half. This order of columns keeps few words alive."""
    parity, effect = {}, {}
    for column in (0, 2, 4, 1, 3):
        for half in (0, 1):
            total, *others = [program.load(state[column, y, half]) for y in range(5)]
            for word in others:
                total = program.xor(total, word)
            parity[column, half] = total
        for x in range(5):
            left, right = (x - 1) % 5, (x + 1) % 5
            if column in (left, right) and (left, 0) in parity and (right, 0) in parity:
                for half in (0, 1):
                    source, turn = rotation_source(half, 1)
                    turned = parity[right, source].rotated(turn)
                    effect[x, half] = program.xor(parity[left, half], turned)
    return effect


# The halves of planes, as y and half. This order reloads few words of D from the stack.
PLANE_ORDER = [(0, 0), (3, 0), (2, 1), (4, 1), (1, 0), (1, 1), (4, 0), (2, 0), (3, 1), (0, 1)]


def keccak_round(state: State, number: int, *, settles: bool = False) -> tuple[list[str], State]:
    """Round `number` of the four, and the state that it leaves."""
    program, after, rho = Program(), {}, rho_offsets()
    effect = theta_effect(program, state)
    if number == 0:
        # Then what this round leaves owed does not depend on what it found, so the loop closes.
        effect = {key: program.settle(word) for key, word in effect.items()}

    for y, half in PLANE_ORDER:
        # Pi brings the lane at (x + 3 y, x) to (x, y).
        lanes = [((x + 3 * y) % 5, x) for x in range(5)]
        turns = [rotation_source(half, rho[lane]) for lane in lanes]
        stored = [state[*lane, source] for lane, (source, _) in zip(lanes, turns, strict=True)]
        loaded = [program.load(word) for word in stored]
        b = [
            program.xor(effect[column, source], word).rotated(turn)
            for (column, _), (source, turn), word in zip(lanes, turns, loaded, strict=True)
        ]
        if settles:
            b[:3] = map(program.settle, b[:3])  # Each output has one of them as b[x] or b[x + 2].
        for x in range(5):
            word = program.xor(b[x], program.combine("bic", b[(x + 2) % 5], b[(x + 1) % 5]))
            if x == y == 0:
                cursor = program.assign(f"ldr {{result}}, {CURSOR}")
                offset = 8 * number + 4 * half
                constant = program.assign(f"ldr {{result}}, [{{0}}, #{offset}]", cursor)
                word = program.combine("eor", word, constant)
                word = program.settle(word) if settles else word
            after[x, y, half] = program.store(word, stored[(x + 2 * y) % 5].place)
    assert not settles or after == SETTLED
    return [f"// Round {number} of four.", *allocate(program)], after


def first_three_rounds() -> tuple[list[str], list[str], State, State]:
    """Round 0 from a settled state, rounds 1 and 2, and the states after rounds 0 and 2."""
    first, after_first = keccak_round(SETTLED, 0)
    second, state = keccak_round(after_first, 1)
    third, state = keccak_round(state, 2)
    return first, second + third, after_first, state


ADVANCE = [f"ldr r1, {CURSOR}", "adds r1, #32", f"str r1, {CURSOR}"]


def compare_cursor(rounds: int) -> list[str]:
    address = f".Lconstants + {8 * rounds}"
    return [f"movw r2, #:lower16:{address}", f"movt r2, #:upper16:{address}", "cmp r1, r2"]


def lazy_in_three_rounds() -> list[str]:
    """Every fourth round settles."""
    first, middle, _, state = first_three_rounds()
    last, _ = keccak_round(state, 3, settles=True)
    return [".Lloop:", *first, *middle, *last, *ADVANCE, *compare_cursor(24), "bne .Lloop"]


def lazy_in_every_round() -> list[str]:
    """Only the last round settles. That takes a second copy of the first round and the last."""
    first, middle, after_first, state = first_three_rounds()
    last, _ = keccak_round(state, 3, settles=True)
    fourth, state = keccak_round(state, 3)
    fifth, state = keccak_round(state, 0)
    assert state == after_first
    leave = [f"ldr r1, {CURSOR}", *compare_cursor(20), "beq .Llast"]
    loop = [".Lloop:", *middle, *leave, *fourth, *ADVANCE, *fifth, "b .Lloop"]
    return [*first, *loop, ".Llast:", *last]


def interleaved(lane: int) -> str:
    halves = (sum((lane >> 2 * n + half & 1) << n for n in range(32)) for half in (0, 1))
    return ", ".join(f"0x{half:08x}" for half in halves)


def assembly(name: str, rounds: list[str]) -> str:
    lines = [
        ".syntax unified",
        ".thumb",
        f'.section .text.{name}, "ax", %progbits',
        ".balign 4",
        ".Lconstants:",
        *(f".word {interleaved(constant)}" for constant in ROUND_CONSTANTS),
        f".global {name}",
        f".type {name}, %function",
        f"{name}:",
        "push {r4-r11, lr}",
        f"sub sp, #{FRAME_BYTES}",
        "adr r1, .Lconstants",
        f"str r1, {CURSOR}",
        *rounds,
        f"add sp, #{FRAME_BYTES}",
        "pop {r4-r11, pc}",
        f".size {name}, . - {name}",
    ]
    body = "".join(f"{line}\n" if line.endswith(":") else f"  {line}\n" for line in lines)
    return f"// Written by generate_keccak.py.\n{body}"


def outputs() -> dict[str, str]:
    return {
        "keccak_three_rounds.S": assembly("dl_armv7m_permute", lazy_in_three_rounds()),
        "keccak_every_round.S": assembly("dl_armv7m_permute_every_round", lazy_in_every_round()),
    }


if __name__ == "__main__":
    for file_name, text in outputs().items():
        (HERE / file_name).write_text(text)
