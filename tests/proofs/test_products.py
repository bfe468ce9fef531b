"""Each backend's PSPM adds exactly c * s, and gives an exact verdict, for every c, s and sum.

The kernel reads its table at addresses that depend on c, so the proof has two halves.

1. For each of a term's 512 values, the bytes that the kernel reads for that term are those that it
   would read for the term +1 in the table of u = term * s.
2. With an arbitrary small u for each term, the kernel adds the sum of them all. That is exact
   arithmetic with bounds, so a byte or a nibble that could carry fails it.
"""

from functools import cache, partial

import pytest
import z3

import build_plan
from harness import PROFILE
from proofs.backends import PROVED, N, module_of, only_table
from proofs.planting import require_caught
from proofs.symbolic import UnprovedError
from proofs.symbolic.affine import Affine, Form, Unknown, bounds
from proofs.symbolic.machine import Machine
from proofs.symbolic.memory import Memory, Pointer, target
from proofs.symbolic.solver import prove
from proofs.symbolic.terms import Terms, evaluate, in_order, variable
from proofs.symbolic.values import Values, number
from proofs.symbolic.verdicts import prove_verdict

TABLE_BYTES, LAST_TERM, MOST_TERMS, CHALLENGE_BYTES = 3 * N, 2 * N - 1, 60, 12 * N
SUM_LIMITS = -(2**24), 2**24
# Each eta and tau: those of the parameter sets, or all that kernels.h allows.
SIZES = [(2, 39), (4, 49), (2, 60)]
if PROFILE.every_challenge_weight:
    SIZES = [(eta, tau) for eta, most in ((2, 60), (4, 49)) for tau in range(1, most + 1)]


def unknown(low, high):
    return Form({Unknown(low, high): 1})


def as_forms(machine, roots, given):
    """The terms as exact sums, once the run that made them is shown to be defined."""
    affine, obligations = Affine(0), machine.domain.obligations
    forms = evaluate(Values(affine, machine.big_endian), [*roots, *obligations], given)
    for bit, complaint in zip(forms[len(roots) :], obligations.values(), strict=True):
        affine.require(bit, complaint)
    return affine, forms[: len(roots)]


@cache
def table_of(backend, eta, csrc):
    """Each byte as a constant, and the factors of coefficients of s by their index."""
    machine = Machine(module_of(backend, "challenge", csrc), Terms())
    s, out = {variable(32): Unknown(-eta, eta) for _ in range(N)}, machine.new(8 * TABLE_BYTES)
    prepare_secret = machine.kernel(only_table(backend, "challenge"), 0)
    prepare_secret(out, machine.array(list(s), 32, writable=False), number(eta))
    affine, forms = as_forms(machine, machine.words(out, TABLE_BYTES, 8), lambda x: Form({s[x]: 1}))
    indices, table = {coefficient: n for n, coefficient in enumerate(s.values())}, []
    for form in (affine.unsigned(form, 8) for form in forms):
        if isinstance(form, int) or not form.terms.keys() <= indices.keys():
            raise UnprovedError(f"byte {len(table)} of the table is no sum of coefficients")
        table.append((form.constant, frozenset((indices[x], f) for x, f in form.terms.items())))
    return tuple(table)


@cache
def prove_runs(table, positions):
    """The first half. Bits 0 to 7 of a term are its power of X, and bit 8 is its sign."""
    for term in range(LAST_TERM + 1):
        power, sign = term % N, -1 if term >= N else 1
        for position in positions:
            constant, factors = table[position]
            # Coefficient n of X^power * s, where X^256 is -1.
            moved = {((n - power) % N, f * (sign if n >= power else -sign)) for n, f in factors}
            if table[position - term] != (constant, moved):
                raise UnprovedError(f"the table is wrong for term {term}")


def is_negated(index, term):
    return index == -z3.ZeroExt(index.size() - term.size(), term)


class Table(Memory):
    """Can be read only at an address less a term. Each term then sees bytes of its own.

    It sees those from LAST_TERM on, so an access that lies within them is in the table for any
    value of the term.
    """

    def __init__(self, machine, terms):
        super().__init__(8 * TABLE_BYTES)
        self.writable, self.views, self.places = False, {}, {}
        for t, term in enumerate(terms):
            places = {variable(8): (t, at) for at in range(LAST_TERM, TABLE_BYTES)}
            self.views[term] = target(machine.array(list(places), 8, writable=False)).memory
            self.places |= places

    def indexed(self, offset, index, stride):
        terms = [term for term in in_order([index]) if term in self.views]
        if len(terms) != 1 or stride != 8:
            raise UnprovedError("an address in the table is not that of one term")
        prove(is_negated, (index, index.bits), (terms[0], 16), about="an address in the table")
        return Pointer(self.views[terms[0]], offset - 8 * LAST_TERM)


def prove_product(backend, eta, tau, csrc=build_plan.ROOT):
    table = table_of(backend, eta, csrc)
    machine = Machine(module_of(backend, "challenge", csrc), Terms())
    name = only_table(backend, "challenge")
    terms = [variable(16, 0, LAST_TERM) for _ in range(tau)]
    members = [number(tau), *(((16, term),) for term in terms + [None] * (MOST_TERMS - tau))]
    c = machine.new(32 + 16 * MOST_TERMS, machine.vector(members), writable=False)
    machine.kernel(name, 1)(prepared := machine.new(8 * CHALLENGE_BYTES), c, number(eta))
    target(prepared).memory.writable = False

    before, bound = [variable(32) for _ in range(N)], variable(32, 1, 2**23)
    out, secret = machine.array(before, 32), Table(machine, terms)
    arguments = out, machine.pointer(secret), number(eta), prepared, ((32, bound),)
    verdict, after = machine.word(machine.kernel(name, 2)(*arguments)), machine.words(out, N, 32)

    given = {x: unknown(-(2**23), 2**23) for x in before} | {bound: unknown(*bound.detail)}
    u, read = [[Unknown(-eta, eta) for _ in range(N)] for _ in terms], set()

    def meaning(x):
        if x in given:
            return given[x]
        if x not in secret.places:
            raise UnprovedError("a term is used as data")
        t, position = secret.places[x]
        read.add(position)
        constant, factors = table[position]
        return Form({u[t][n]: factor for n, factor in factors}, constant)

    affine, forms = as_forms(machine, after, meaning)
    for n, form in enumerate(forms):
        expected = given[before[n]] + Form({each[n]: 1 for each in u})
        if affine.signed(form, 32) - expected != 0:
            raise UnprovedError(f"coefficient {n} of the sum may be wrong")
        assert SUM_LIMITS[0] <= bounds(expected)[0] <= bounds(expected)[1] <= SUM_LIMITS[1]
    prove_runs(table, frozenset(read))
    prove_verdict(verdict, after, SUM_LIMITS, bound)


@pytest.mark.parametrize(("eta", "tau"), SIZES)
@pytest.mark.parametrize("backend", PROVED["challenge"])
def test_product(backend, eta, tau):
    prove_product(backend, eta, tau)


WRONG_SUM = "of the sum may be wrong"
BUGS = {
    "a sum that fills its byte": ("z15", (4, 49), WRONG_SUM, "kernels.h", "63 : 31", "63 : 49"),
    "a sum that fills its nibble": ("neon", (2, 39), WRONG_SUM, "kernels.h",
                                    "DL_TERMS_PER_NIBBLE = 3", "DL_TERMS_PER_NIBBLE = 4"),
    "a term taken twice": ("avx512", (4, 49), WRONG_SUM, "avx512/challenge.c",
                           "c->terms + first,", "c->terms + first - 1,"),
    "a sign lost in the table": ("portable", (2, 1), "table is wrong for term 1$",
                                 "portable/challenge.c", "eta - s->c[n]", "eta + s->c[n]"),
    "a term without its sign": ("portable", (2, 1), "an address in the table", "kernels.h",
                                "unshifted - term;", "unshifted - (term & 255);"),
    "a run past the table": ("z15", (2, 1), "outside its object", "kernels.h",
                             "table->bytes + 2 * DL_N;", "table->bytes + 2 * DL_N + 1;"),
    "a verdict on half the product": ("avx2", (4, 32), "verdict", "avx2/challenge.c",
                                      "(largest, total)", "(largest, n == 248 && count == 2 ? "
                                      "sub(total, load_signed_bytes(parts + DL_N + n)) : total)"),
    "a verdict on one stale lane": ("avx512", (2, 1), "verdict", "avx512/challenge.c",
                                    "store(sum->c + i * LANES, total[i]);",
                                    "int32_t *to = sum->c + i * LANES; vector old = load(to); "
                                    "store(to, total[i]); total[i] = "
                                    "_mm512_mask_mov_epi32(total[i], (i == 15) << 15, old);"),
}  # fmt: skip


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_fails(bug, tmp_path):
    backend, sizes, *change = BUGS[bug]
    require_caught(partial(prove_product, backend, *sizes), tmp_path, *change)
