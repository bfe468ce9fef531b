"""Writes keccak_assembly.h: two rounds of Keccak-f. A test fails when that file is stale.

In both, word i is in register i before and after the round.

The short round is 90 operations. Compilers add up to 45 register moves to them; this adds 10.
Rho and pi move each word along pi's one cycle as they rotate it.

Zen 5 runs three-input instructions well below its peak rate, waits two cycles for any result, and
moves registers for next to nothing. Its round takes theta through D, which is five operations more
but 25 fewer with three inputs, and starts the next parities while chi is still at work.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

XOR3 = "0x96"
# a ^ (~b & c), by which of the three it overwrites. The other two follow in cyclic order.
CHI = "0xd2", "0xa6", "0x9c"
REGISTERS = range(32)
PARITY = range(25, 30)
SPARE = 30
IOTA = 'vpxorq (%[constant])%{1to" #lanes "%},'


def op(text: str, *registers: int) -> str:
    """An instruction in AT&T order, on registers of the kind that the macro is given."""
    return f"{text} " + ", ".join(f'%%" #kind "{number}' for number in registers)


def rho_and_pi_cycle() -> Iterator[tuple[int, int, int]]:
    """FIPS 202, Algorithms 2 and 3: each word but the first, its rotation, and where it goes."""
    x, y = 1, 0
    for t in range(24):
        source = x + 5 * y
        x, y = y, (2 * x + 3 * y) % 5
        yield source, (t + 1) * (t + 2) // 2 % 64, x + 5 * y


def side_by_side(sequences: Iterable[list[str]]) -> list[str]:
    return [line for step in zip(*sequences, strict=True) for line in step]


def column_parity(x: int) -> list[str]:
    rest = (op(f"vpternlogq ${XOR3},", x + y, x + y + 5, PARITY[x]) for y in (5, 15))
    return [op("vmovdqa64", x, PARITY[x]), *rest]


def parities() -> list[str]:
    return side_by_side(map(column_parity, range(5)))


# The short round


def theta() -> list[str]:
    lines = []
    for x in (0, 2, 3, 4, 1):
        lines.append(op("vprolq $1,", PARITY[(x + 1) % 5], SPARE))
        for word in reversed(range(x, 25, 5)):
            # Word 1 comes last and lands in the spare, which opens a gap in pi's cycle.
            operands = (word, PARITY[x - 1], SPARE) if word == 1 else (SPARE, PARITY[x - 1], word)
            lines.append(op(f"vpternlogq ${XOR3},", *operands))
    return lines


def rho_and_pi() -> list[str]:
    return [
        op(f"vprolq ${count},", SPARE if source == 1 else source, to)
        for source, count, to in reversed(list(rho_and_pi_cycle()))
    ]


def chi_on_plane(y: int) -> list[str]:
    """Where word x + 2 is 1, chi leaves word x + 1 alone, so word x may take either value of it.

    Going in steps of two, only the last word then needs a copy of an old value.
    """
    words, chi = [5 * y + x for x in range(5)], f"vpternlogq ${CHI[0]},"
    return [
        op("vmovdqa64", words[0], PARITY[y]),
        *(op(chi, words[x - 3], words[x - 4], words[x]) for x in (0, 2, 4, 1)),
        op(chi, PARITY[y], words[4], words[3]),
    ]


def short_round() -> list[str]:
    chi = side_by_side(map(chi_on_plane, range(5)))
    return [*parities(), *theta(), *rho_and_pi(), *chi, op(IOTA, 0, 0)]


# Zen 5's round

# The names of zen5_steps, in the order that was fastest in a search by timing.
ZEN5_ORDER = """
    turn2 turn4 d3 turn0 d4 theta19 rho19 turn3 theta3 d2 theta9 turn1 d1 rho3 theta13 theta18 d0
    theta14 theta11 theta20 rho13 theta1 rho9 theta7 rho1 theta10 rho20 rho7 theta22 rho14 chi11
    rho22 theta16 theta5 rho11 theta8 rho16 theta2 rho2 theta17 theta24 rho17 theta15 theta6 rho8
    rho18 theta23 rho10 theta12 theta4 rho6 rho5 theta0 rho23 rho12 rho24 rho4 chi13 theta21 chi10
    chi9 chi7 rho21 chi6 chi14 chi5 chi0 chi12 chi4 chi3 rho15 chi24 chi2 chi16 iota chi23 chi8 chi1
    chi21 part3 chi15 chi18 chi20 chi19 part2 chi17 part0 part4 next0 part1 chi22 next4 next2 next3
    next1
"""
# What registers 0 to 29 hold before the round, and after it.
ZEN5_INPUTS = [f"word{i}" for i in range(25)] + [f"parity{x}" for x in range(5)]
ZEN5_OUTPUTS = ["iota"] + [f"chi{i}" for i in range(1, 25)] + [f"next{x}" for x in range(5)]


class Step(NamedTuple):
    inputs: list[str]
    instruction: str = "vpternlogq"
    tables: tuple[str, ...] = ()  # For three inputs: by which of them is overwritten.


def zen5_steps() -> dict[str, Step]:
    """Each value of a round by name, and how it is made."""
    steps = {"iota": Step(["chi0"], IOTA)}
    for x in range(5):
        column = ZEN5_OUTPUTS[x:25:5]
        steps[f"turn{x}"] = Step([f"parity{x}"], "vprolq $1,")
        steps[f"d{x}"] = Step([f"parity{(x - 1) % 5}", f"turn{(x + 1) % 5}"], "vpxorq")
        steps[f"part{x}"] = Step(column[:3], tables=(XOR3,) * 3)
        steps[f"next{x}"] = Step([f"part{x}", *column[3:]], tables=(XOR3,) * 3)
    after_pi = {0: "theta0"}
    for source, count, to in rho_and_pi_cycle():
        steps[f"rho{source}"] = Step([f"theta{source}"], f"vprolq ${count},")
        after_pi[to] = f"rho{source}"
    for i in range(25):
        steps[f"theta{i}"] = Step([f"word{i}", f"d{i % 5}"], "vpxorq")
        steps[f"chi{i}"] = Step([after_pi[i - i % 5 + (i + x) % 5] for x in range(3)], tables=CHI)
    return steps


def unused(registers: dict[str, int]) -> int:
    return min(set(REGISTERS) - set(registers.values()))


def moves_home(registers: dict[str, int]) -> Iterator[str]:
    """Puts each output where the next round expects it. A cycle goes through an unused register."""
    homes = {name: home for home, name in enumerate(ZEN5_OUTPUTS)}
    while away := [name for name in homes if registers[name] != homes[name]]:
        name = next((name for name in away if homes[name] not in registers.values()), None)
        name, to = (name, homes[name]) if name else (away[0], unused(registers))
        yield op("vmovdqa64", registers[name], to)
        registers[name] = to


def zen5_round() -> Iterator[str]:
    """A value takes the register of an input that it is the last to read, if there is one."""
    steps, order = zen5_steps(), ZEN5_ORDER.split()
    last_reader = {source: name for name in order for source in steps[name].inputs}
    registers = {name: number for number, name in enumerate(ZEN5_INPUTS)}
    for name in order:
        step = steps[name]
        sources = [registers[source] for source in step.inputs]
        spent = [s for s in step.inputs if last_reader[s] == name and s not in ZEN5_OUTPUTS]
        to = registers[spent[0]] if spent else unused(registers)
        if not step.tables:
            yield op(step.instruction, *sources, to)
        else:
            if not spent:
                yield op("vmovdqa64", sources[0], to)
            at = sources.index(to) if spent else 0
            yield op(
                f"{step.instruction} ${step.tables[at]},", sources[at - 1], sources[at - 2], to
            )
        registers = {s: number for s, number in registers.items() if s not in spent} | {name: to}
    yield from moves_home(registers)


def rounds_macro(name: str, before: list[str], alignment: int, body: Iterable[str]) -> str:
    """The loop over the round constants, for a kind of register with so many 64-bit lanes."""
    repeat = ["add $8, %[constant]", "cmp %[constant], %[end]", "jne 1b"]
    lines = [*before, f".balign {alignment}", "1:", *body, *repeat]
    return f"#define {name}(kind, lanes)" + "".join(f' \\\n  "{line}\\n"' for line in lines)


def source() -> str:
    definitions = [
        rounds_macro("KECCAK_SHORT_ROUNDS", [], 32, short_round()),
        rounds_macro("KECCAK_ZEN5_ROUNDS", parities(), 64, zen5_round()),
        "#define KECCAK_EACH_WORD(step) " + " ".join(f"step({number})" for number in range(25)),
        "#define KECCAK_CLOBBERS " + ", ".join(f'"xmm{number}"' for number in REGISTERS),
    ]
    return (
        "// Written by generate_keccak.py.\n// clang-format off\n" + "\n\n".join(definitions) + "\n"
    )


if __name__ == "__main__":
    Path(__file__).with_name("keccak_assembly.h").write_text(source())
