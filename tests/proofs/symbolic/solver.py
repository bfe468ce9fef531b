"""Proves claims about terms with z3. Claims that differ only in their variables are solved once."""

import operator
from functools import cache

import z3

from . import UnprovedError
from .terms import Term, in_order

OPERATIONS = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, "ashr": operator.rshift,
    "umin": lambda a, b: z3.If(z3.ULT(a, b), a, b), "smin": lambda a, b: z3.If(a < b, a, b),
    "umax": lambda a, b: z3.If(z3.UGT(a, b), a, b), "smax": lambda a, b: z3.If(a > b, a, b),
    "join": lambda low, high: z3.Concat(high, low),
    "select": lambda bit, yes, no: z3.If(bit == 1, yes, no),
}  # fmt: skip
PREDICATES = {
    "eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "sle": operator.le,
    "sgt": operator.gt, "sge": operator.ge, "ult": z3.ULT, "ule": z3.ULE, "ugt": z3.UGT,
    "uge": z3.UGE,
}  # fmt: skip
MILLISECONDS = 600_000


def _bit(condition):
    return z3.If(condition, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))


def expression(operation, bits, operands, detail):
    if operation == "extract":
        return z3.Extract(detail + bits - 1, detail, *operands)
    if operation == "sign_extend":
        return z3.SignExt(bits - operands[0].size(), *operands)
    if operation == "compare":
        return _bit(PREDICATES[detail](*operands))
    if operation == "fits" and detail in ("add", "sub", "mul"):
        more = operands[0].size() if detail == "mul" else 1
        exact = OPERATIONS[detail](*(z3.SignExt(more, each) for each in operands))
        return _bit(exact == z3.SignExt(more, OPERATIONS[detail](*operands)))
    if operation not in OPERATIONS:
        raise UnprovedError(f"{operation} of these operands is not modelled")
    return OPERATIONS[operation](*operands)


def shape_of(words, free):
    """The words as a list of steps, in which nothing tells one variable from another."""
    places, steps = {}, []

    def refer(word, bits):
        return places[word] if isinstance(word, Term) else (word, bits)

    for term in in_order([word for word, _ in words], free):
        places[term] = len(steps)
        if term in free:
            steps.append(("variable", term.bits, (), free[term]))
        else:
            operands = tuple(refer(*operand) for operand in term.operands)
            steps.append((term.operation, term.bits, operands, term.detail))
    return tuple(steps), tuple(refer(*word) for word in words)


@cache
def _counterexample(claim, steps, results):
    solver, made = z3.Then("simplify", "bit-blast", "sat").solver(), []
    solver.set(timeout=MILLISECONDS)

    def find(reference):
        return made[reference] if isinstance(reference, int) else z3.BitVecVal(*reference)

    for operation, bits, operands, detail in steps:
        if operation != "variable":
            made.append(expression(operation, bits, list(map(find, operands)), detail))
            continue
        if detail and detail[0] == detail[1]:
            made.append(z3.BitVecVal(detail[0], bits))
            continue
        made.append(x := z3.BitVec(f"v{len(made)}", bits))
        if detail:
            at_most = operator.le if detail[0] < 0 else z3.ULE
            solver.add(at_most(z3.BitVecVal(detail[0], bits), x), at_most(x, detail[1]))
    arguments = list(map(find, results))
    solver.add(z3.Not(claim(*arguments)))
    if (answer := solver.check()) == z3.unknown:
        raise UnprovedError(f"z3 gave up: {solver.reason_unknown()}")
    if answer == z3.unsat:
        return None
    return [solver.model().eval(x, model_completion=True).as_signed_long() for x in arguments]


def counterexample(claim, *words, free=None):
    """Values of the words for which claim(*words) is false, or None if there are none.

    A word is (term or int, width). The terms in `free` count as variables, each with the range that
    it maps to.
    """
    return _counterexample(claim, *shape_of(words, free or {}))


def prove(claim, *words, about):
    if found := counterexample(claim, *words):
        raise UnprovedError(f"{about}: a counterexample is {found}")


def _is_set(bit):
    return bit == 1


def prove_defined(domain):
    """That nothing which the run computed is undefined in C."""
    for bit, complaint in domain.obligations.items():
        prove(_is_set, (bit, 1), about=complaint)
