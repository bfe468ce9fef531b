"""Words as z3's bit vectors. Overflow is Eva's business; here every operation wraps."""

import operator

import z3

from . import UnprovedError

OPERATIONS = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, "shl": operator.lshift, "ashr": operator.rshift,
    "lshr": z3.LShR,
}  # fmt: skip


def term(x, bits):
    return z3.BitVecVal(x, bits) if isinstance(x, int) else x


def any_word(name, low, high):
    """A free variable, and a word that takes every value in the range as that varies."""
    free = z3.BitVec(name, 32)
    return free, z3.If(z3.And(low <= free, free <= high), free, term(low, 32))


def prove(claim):
    solver = z3.SolverFor("QF_BV")
    solver.add(z3.Not(claim))
    if (answer := solver.check()) != z3.unsat:
        raise UnprovedError(f"a counterexample: {solver.model()}" if answer == z3.sat else answer)


class BitVectors:
    """The operations of machine.py on such words."""

    def __init__(self):
        self.obligations = []
        self.ored = []  # The operands of each OR that are not ORs themselves.

    def extend(self, x, bits, wider, signed):
        return (z3.SignExt if signed else z3.ZeroExt)(wider - bits, x)

    def extract(self, x, bits, start, length):
        return z3.Extract(start + length - 1, start, x)

    def join(self, low, low_bits, high, high_bits):
        return z3.Concat(term(high, high_bits), term(low, low_bits))

    def require_not_negative(self, x, bits):
        self.obligations.append(x >= 0)

    def binary(self, operation, x, y, bits, may_wrap):
        if operation == "or":
            self.ored += [z for z in (x, y) if z3.is_bv(z) and not z3.is_app_of(z, z3.Z3_OP_BOR)]
        return OPERATIONS[operation](term(x, bits), term(y, bits))

    def compare(self, predicate, x, y, bits):
        holds = {"eq": operator.eq, "ne": operator.ne}[predicate](term(x, bits), term(y, bits))
        return z3.If(holds, term(1, 1), term(0, 1))
