"""The checker refuses what it cannot follow, and its symbols stand for the right numbers."""

import itertools
import operator
import random
import re
from contextlib import suppress

import pytest

import build_plan
from harness import PROFILE
from proofs.backends import BACKENDS, PROVED, tables, with_plain_minimum
from proofs.symbolic import UnprovedError, ir, keccak
from proofs.symbolic.affine import Affine, Form, Unknown, tight_bounds
from proofs.symbolic.machine import Machine
from proofs.symbolic.models.common import product
from proofs.symbolic.solver import PREDICATES, counterexample, prove, prove_defined
from proofs.symbolic.terms import Terms, evaluate, variable
from proofs.symbolic.values import Values, as_signed, each_path, number

# Tables that no proof here covers. docs/proofs.md names each of them.
ASSUMED_GROUPS = "aes", "sampling"
ASSUMED_TABLES = {"dl_z15_keccak", "dl_armv7m_challenge", "dl_armv7m_fermat", "dl_armv7m_packed"}


def test_every_table_of_kernels_is_proved_or_named():
    sources = (build_plan.ROOT / "kernels").rglob("*.[ch]")
    text = "".join(source.read_text() for source in sources)
    found = re.findall(r"^(?:extern )?const dl_(\w+)_kernels ([\w,\s]+)[;=]", text, re.M)
    every = {
        n for group, each in found if group not in ASSUMED_GROUPS for n in re.findall(r"\w+", each)
    }
    proved = {name for group in PROVED for b in PROVED[group] for name in tables(b, group)}
    assert every - proved == ASSUMED_TABLES | {"dl_armv7m_stepwise"}  # See test_stepwise_inverse.


def machine_for(source, folder, domain, flags=BACKENDS["portable"][1], edit=None):
    (folder / "source.c").write_text(f"#include <stdint.h>\n#include <string.h>\n{source}")
    return Machine(ir.Module(ir.translate(folder, ["source.c"], flags, edit)), domain)


def test_the_minimum_of_ibm_z_is_a_minimum(tmp_path):
    source = """#include <vecintrin.h>
        typedef __vector unsigned words;
        words f(words a, words b) { return vec_min(a, b); }"""
    flags, results = [*BACKENDS["z15"][1], "-march=z13", "-mzvector"], []
    a, b = (tuple((32, variable(32)) for _ in range(4)) for _ in "ab")
    for edit in None, with_plain_minimum:
        machine = machine_for(source, tmp_path, Terms(), flags, edit)
        assert ("@llvm.umin" in machine.module.text) == bool(edit)
        results.append((machine.word(machine.call("@f", a, b)), 128))
    prove(operator.eq, *results, about="the minimum")


# The body of int32_t f(int32_t x), for x from -5 to 5, and what the checker must say of it.
REFUSALS = {
    "return (int32_t)((int64_t)x << 32 >> 32);": "signed shift",
    "int64_t y = -1; return x + (int32_t)(y << 32 >> 32);": "signed shift",
    "return (x + 5) << 28;": "signed shift",
    "int y = 32; return (uint32_t)x << y;": "too long",
    "return x + INT32_MAX;": "signed overflow",
    "return x * (1 << 29);": "signed overflow",
    "int y = INT32_MIN; return -y;": "signed overflow",
    "int y = INT32_MIN, z = -1; return y / z;": "undefined",
    "return 7 / x;": "depends on the data",
    "if (x > 0) { return 1; } return 2;": "depends on the data",
    "int a[16] = {0}; return a[x + 5];": "depends on the data",
    "int a[2], i = 1; a[0] = x; return a[i] + 1;": "before it is written",
    "int a[2] = {0}, i = 2; return a[i];": "outside its object",
    "int a[3] = {x}; memcpy(a + 1, a, 8); return a[2];": "overlaps",
    "int a[2]; return (int32_t)((uintptr_t)a >> 4);": "bits of an address",
    "int a[1], b[1]; return a + 1 == b;": "end of one object",
    "static int kept; return kept += x;": "no address",
    "extern int g(int); return g(x);": "@g is not modelled",
    "return (int32_t)(x * 0.5);": "not modelled",
    "int y = 1; switch (y) { case 1: return x; } return 0;": "not modelled",
    'int y; __asm__("" : "=r"(y) : "r"(x)); return y;': "not modelled",
    '__asm__("neg %0" : "+r"(x)); return x;': "not modelled",
}


@pytest.mark.parametrize("body", REFUSALS)
def test_a_refusal(body, tmp_path):
    source = f"int32_t f(int32_t x) {{ {body} }}"

    def on_terms():
        machine = machine_for(source, tmp_path, Terms())
        machine.call("@f", ((32, variable(32, -5, 5)),))
        prove_defined(machine.domain)

    with pytest.raises(UnprovedError, match=REFUSALS[body]):
        on_terms()
    machine = machine_for(source, tmp_path, Affine(0))
    with pytest.raises(UnprovedError, match=REFUSALS[body]):
        machine.call("@f", ((32, Form({Unknown(-5, 5): 1})),))


def test_a_variable_takes_both_ends_of_its_range_and_no_more():
    for low, high in (-3, 7), (2, 200):
        x = variable(8, low, high), 8
        taken = [n for n in range(-8, 248) if counterexample(lambda x, n=n: x != n, x)]
        assert taken == list(range(low, high + 1))


def test_one_run_stands_only_for_the_arguments_that_take_its_path(tmp_path):
    source = "int f(int n) { return n == 7 ? 1 : n > 2 ? 2 : n + 10; }"
    machine, results = machine_for(source, tmp_path, None), []
    for n in each_path(range(10)):
        results.append((machine.number(machine.call("@f", ((32, n),))), n.alike))
    assert results == [(2, {3, 4, 5, 6, 8, 9}), (1, {7}), (12, {2}), (11, {1}), (10, {0})]


def random_step(generator, words):
    """A function from Values and some 32-bit words to one more."""
    a, b = generator.choices(range(words), k=2)
    count = generator.choice([1, 4, 8, 15, 16, 23, 31])
    constant = number(generator.choice([8380417, -7, 1 << count, (1 << count) - 1, 3 << count]))
    name = generator.choice(["add", "sub", "mul", "and", "or", "xor", "umin", "smin", "smax"])
    shift = generator.choice(["shl", "lshr", "ashr"])
    predicate, signed = generator.choice(list(PREDICATES)), generator.random() < 0.5

    def high_product(v, w):
        return v.cut(product(v, w[a], constant, signed=signed), 32, 32)

    return generator.choice([
        lambda v, w: v.binary(name, w[a], w[b], 32),
        lambda v, w: v.binary(name, w[a], constant, 32),
        lambda v, w: v.binary(shift, w[a], number(count), 32),
        lambda v, w: v.binary("umin", w[a], v.binary("add", w[a], constant, 32), 32),
        lambda v, w: v.extend(v.cut(w[a], count // 2, count // 2 + 1), 32, signed),
        lambda v, w: v.cut(w[a], count, 32 - count) + v.cut(w[b], 0, count),
        lambda v, w: v.extend(v.compare(predicate, w[a], w[b], 32), 32, signed),
        high_product,
    ])  # fmt: skip


def value_of(form, values):
    """Raises KeyError for an unknown of which only the range is known."""
    if isinstance(form, int):
        return form
    for x in form.terms.keys() - values.keys():
        if x.dividend is not None:
            values[x] = value_of(x.dividend, values) >> x.shift
            assert x.low <= values[x] <= x.high
    return form.constant + sum(factor * values[x] for x, factor in form.terms.items())


@pytest.mark.parametrize("seed", range(2 * PROFILE.repeats))
def test_sums_and_terms_follow_random_programs(seed):
    generator, compared = random.Random(seed), 0
    for _ in range(300):
        ends = [sorted(generator.randint(-(1 << n), 1 << n) for _ in "ab") for n in (2, 15, 30)]
        unknowns, variables = [Unknown(*each) for each in ends], [variable(32) for _ in ends]
        inputs = [generator.choice([*each, generator.randint(*each)]) for each in ends]
        values = dict(zip(unknowns, inputs, strict=True))
        given = {x: each % 2**32 for x, each in zip(variables, inputs, strict=True)}
        plain, affine, terms = (Values(each, False) for each in (None, Affine(0), Terms()))
        numbers, made = list(map(number, inputs)), [((32, x),) for x in variables]
        forms = [((32, Form({x: 1})),) for x in unknowns]
        for _ in range(12):
            step = random_step(generator, len(numbers))
            right, term = step(plain, numbers), step(terms, made)
            assert evaluate(plain, [terms.word(term)], given.get) == [plain.number(right)]
            with suppress(UnprovedError, KeyError):
                form = affine.domain.signed(affine.word(result := step(affine, forms)), 32)
                low, high = tight_bounds(form)
                assert low <= value_of(form, values) == as_signed(plain.number(right), 32) <= high
                numbers, made, forms = [*numbers, right], [*made, term], [*forms, result]
                compared += 1
    assert compared > 2000


@pytest.mark.parametrize("index", [2, 7])
def test_keccak_words_follow_a_round(index):
    """Products of any two words of a round, with any bits inverted, against a state of numbers."""
    generator, domain, followed = random.Random(index), keccak.KeccakBits(), 0
    before = [generator.getrandbits(1) for _ in range(keccak.BITS)]
    states = before, keccak.one_round(before, index)
    linear = keccak.theta_rho_pi([2 << n for n in range(keccak.BITS)])
    words = [keccak.Word(0, index, linear[n : n + 64]) for n in range(0, keccak.BITS, 64)]
    words += [keccak.state_word(0, index + 1, n) for n in range(keccak.WORDS)]
    first, second = (sum(bit << n for n, bit in enumerate(state)) for state in states)
    ones = {index: (second << keccak.BITS | first) << 1 | 1, index + 1: second << 1 | 1}

    def value(word):
        parities = ((bit & ones[word.rounds]).bit_count() % 2 for bit in word.bits)
        return sum(bit << z for z, bit in enumerate(parities))

    for pair in itertools.permutations(words, 2):
        x, y = (domain.binary("xor", word, generator.getrandbits(64), 64) for word in pair)
        assert value(domain.binary("xor", x, y, 64)) == value(x) ^ value(y)
        if (product := domain.binary("and", x, y, 64)) is not keccak.UNKNOWN:
            assert value(product) == value(x) & value(y)
            followed += 1
    assert followed == 4 * keccak.WORDS
    assert domain.binary("xor", words[0], keccak.state_word(1, index, 0), 64) is keccak.UNKNOWN
