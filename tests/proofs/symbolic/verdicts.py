"""Proves that a norm check's verdict is whether any coefficient is outside its bound.

One query over 256 coefficients is too slow, so this is an induction over the kernel's own terms. A
kernel gathers coefficients in words, by OR or by maximum, and such a word shows in some way whether
any of its coefficients is outside. z3 checks each step of the gathering on arbitrary words. Trying
several ways, and every word, is only a search: a step counts once it is proved.
"""

from functools import cache

import z3

from . import UnprovedError
from .solver import counterexample
from .terms import Term, in_order

WAYS_TO_SHOW = (
    lambda word, bound: word >= bound,
    lambda word, bound: z3.UGE(word, 2 * bound - 1),
    lambda word, bound: word < 0,
)
MOST_IN_A_STEP, MOST_IN_THE_VERDICT = 2, 32


def is_outside(x, bound):
    return z3.Or(x >= bound, x <= -bound)


@cache
def _step(shows, outside, are_coefficients):
    def tells(word, bound):
        return word == 1 if word.size() == 1 else shows(word, bound)

    def claim(result, bound, *parts):
        tests = [outside if is_coefficient else tells for is_coefficient in are_coefficients]
        expected = z3.Or([test(part, bound) for test, part in zip(tests, parts, strict=True)])
        return tells(result, bound) == expected

    return claim


def _counted(verdict, coefficients, bound, outside, shows):
    """The coefficients of which the verdict is shown to tell whether any is outside."""
    gathers = {x: {x} for x in coefficients}
    sources = {}  # For each term, the nearest below it that are in `gathers`.
    for term in in_order([verdict], coefficients):
        if term in coefficients:
            sources[term] = [term]
            continue
        below = (sources[word] for word, _ in term.operands if isinstance(word, Term))
        parts = sources[term] = list(dict.fromkeys(part for each in below for part in each))
        most = MOST_IN_THE_VERDICT if term is verdict else MOST_IN_A_STEP * (term.bits in (1, 32))
        # A word made from one other gathers nothing, and the verdict may need to know its form.
        is_step = len(parts) != 1 or parts[0] in coefficients or term.bits == 1
        if is_step and 0 < len(parts) <= most:
            claim = _step(shows, outside, tuple(part in coefficients for part in parts))
            words = [(term, term.bits), (bound, 32), *((part, part.bits) for part in parts)]
            if not counterexample(claim, *words, free={x: coefficients.get(x) for x in parts}):
                gathers[term], sources[term] = set().union(*map(gathers.get, parts)), [term]
    return gathers.get(verdict, set())


def prove_verdict(verdict, coefficients, limits, bound, outside=is_outside):
    """That the bit is whether any outside(coefficient, bound), for coefficients within limits."""
    ranges, best = dict.fromkeys(coefficients, limits), set()
    leaves = {term for term in in_order([verdict], ranges) if term.operation == "variable"}
    if leaves - {bound, *coefficients}:
        raise UnprovedError("the verdict depends on more than the coefficients and the bound")
    for shows in WAYS_TO_SHOW:
        best = max(best, _counted(verdict, ranges, bound, outside, shows), key=len)
        if len(best) == len(coefficients):
            return
    missing = [n for n, x in enumerate(coefficients) if x not in best]
    raise UnprovedError(f"the verdict may miss {len(missing)} coefficients, from {missing[:8]} on")
