"""The papers' comparisons, on Round 3 Dilithium.

Under pytest, each comparison is a benchmark group. Run as a script, this prints the tables of
docs/signing-methods.md, or only those whose titles contain one of its arguments:

    PYTHONPATH=tests:csrc python benchmarks/test_papers.py
"""

import ctypes
import hashlib
import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from statistics import median

import pytest

import pydilithium as dl
from pydilithium import hazmat, reference
from pydilithium.lab._bindings import ffi, lib

import build_plan
from harness import calls, methods, targets, toolchain
from harness.strategies import draw_challenge
from markdown_table import print_table

LEVELS = D2, D3, D5 = [reference.PARAMETER_SETS[f"Dilithium{level}"] for level in (2, 3, 5)]
MUS = [hashlib.shake_256(bytes([i])).digest(64) for i in range(32)]
BACKENDS = [name for name in targets.native() if "/" not in name]
VECTOR_BACKENDS = [name for name in BACKENDS if name != "portable"]
PLAIN = "plain"  # The portable backend, with inlining and unrolling compiled out.

PLAIN_HEADER = """#include "support/compiler.h"
#undef DL_X86_64
#undef DL_AARCH64
#undef DL_S390X
#ifdef PLAIN
#undef DL_INLINE
#undef DL_UNROLL
#define DL_INLINE static inline
#define DL_UNROLL
#endif
"""


@cache
def plain_library():
    """Keccak and AES are left as they are, as in the paper."""

    def build(path):
        header, objects = path.with_suffix(".h"), []
        header.write_text(PLAIN_HEADER)
        for number, source in enumerate(build_plan.sources("")):
            flags = [*build_plan.flags(source), "-fPIC", f"-I{build_plan.ROOT}", "-include", header]
            if source.stem not in ("keccak", "aes"):
                flags += ["-DPLAIN", "-fno-inline", "-fno-unroll-loops", "-fno-peel-loops"]
            if source.stem in ("call", "backends"):
                flags.append("-fvisibility=default")
            objects.append(path.with_suffix(f".{number}.o"))
            toolchain.run("gcc", *flags, "-c", source, "-o", objects[-1])
        toolchain.run("gcc", "-shared", *objects, "-o", path)

    texts = [path.read_bytes() for path in sorted(build_plan.ROOT.rglob("*.[ch]"))]
    return ctypes.CDLL(toolchain.cached("plain.so", (PLAIN_HEADER, texts), build))


def core_function(backend, name):
    if backend != PLAIN:
        return getattr(lib, name)
    address = ctypes.cast(getattr(plain_library(), name), ctypes.c_void_p).value
    return ffi.cast(ffi.typeof(getattr(lib, name)), address)


@dataclass
class Job:
    """A run does `units` of work. The setup comes before each run, and is not timed."""

    run: Callable[[], object]
    units: float
    setup: Callable[[], None] | None = None


REPLY, WORKSPACE = (ffi.new("uint8_t[]", size) for size in (2**18, lib.DL_CALL_WORKSPACE_BYTES))


def in_c(backend, call, repeats=1, units=1):
    suite = (
        targets.InProcess("portable" if backend == PLAIN else backend).suite(call.params).pointer
    )
    if backend == PLAIN:
        core_function(PLAIN, "dl_backend_init")(ffi.addressof(suite, "backend"), 0, 0)
    by_name = core_function(backend, "dl_call_by_name")
    arguments = call.name.encode(), call.request, len(call.request), REPLY, len(REPLY), repeats

    def run():
        assert by_name(suite, *arguments, WORKSPACE) >= 0

    return Job(run, repeats * units)


@cache
def key_of(params, backend="portable"):
    with dl.backends.use(backend):
        return dl.PrivateKey.from_seed(params.name, bytes(32))


def product(name, backend, params, vector, prepare=False):
    """The product of c and a whole vector, with the transform of c and the addition and check."""
    generator = random.Random(0)
    bound = {"t0": 2**12, "t1": 2**10}.get(vector, params.eta)
    size = params.l if vector == "s1" else params.k
    a = [[generator.randint(-bound, bound) for _ in range(256)] for _ in range(size)]
    c = calls.terms(draw_challenge(generator, params.tau))
    request = [methods.PRODUCTS[name], size, bound, a, c, not prepare]
    return in_c(backend, calls.call("vector_product", params, request), 1000)


def signing(method, backend, params, scenario=2):
    """Scenario 1 expands the key each time, 2 holds it, and 3 holds commitments too."""
    sk = key_of(params).to_expanded_bytes()
    if scenario == 3:
        call = calls.call("method_online", params, methods.fields(method), sk, len(MUS), MUS)
        return in_c(backend, call, units=8 * len(MUS))
    return in_c(backend, methods.sign_call(params, method, sk, MUS, scenario == 2), units=len(MUS))


def verifying(name, backend, params):
    key = key_of(params)
    signed = key.public_key().to_bytes(), MUS[0], key.sign_mu(MUS[0])
    return in_c(backend, methods.verify_call(params, f"ntt/{name}/no-early-exit", *signed), 200)


def reduction(name, backend):
    call = calls.call("reduce_product", D3, name == "tailored", [list(range(256))] * 2)
    return in_c(backend, call, 10_000)


def attempt(xof, backend, level):
    """Signing with the key held, for each attempt, since the two variants' luck differs."""
    params = reference.PARAMETER_SETS[level.name + ("-AES" if xof == "AES" else "")]
    sk, target = key_of(params).to_expanded_bytes(), targets.InProcess(BACKENDS[0])

    def attempts(mu):
        seed = hashlib.shake_256(sk[32:64] + mu).digest(64)
        tries = (methods.offline_call(params, sk, mu, 1, seed, n * params.l) for n in count())
        return next(n for n, call in enumerate(tries, 1) if target.one(call).read()[-8] == calls.OK)

    return Job(signing(methods.DEFAULT, backend, params).run, sum(map(attempts, MUS)))


def from_python(how, backend, params):
    """A burst of signatures, which the stock outlasts."""
    key = key_of(params, backend)
    signer = hazmat.OfflineSigner(key, 1000, packed=how == "packed")
    sign, setup = (key.sign, key.prepare) if how == "sign" else (signer.sign, signer.refill)
    return Job(lambda: [sign(b"message") for _ in range(100)], 100, setup)


@dataclass
class Comparison:
    """job(name, *arguments) for two names. The paper's gain is in percent of time saved."""

    table: str
    case: str
    paper: object
    job: Callable[..., Job]
    names: tuple[str, str]
    arguments: tuple


def comparisons():
    def each_level(table, gains, job, names, backend, *more):
        for params, paper in zip(LEVELS, gains, strict=True):
            pair = names[params] if isinstance(names, dict) else names
            if pair and backend in BACKENDS:
                case = f"{params.name}, {backend}"
                yield Comparison(table, case, paper, job, pair, (backend, params, *more))

    table_vi = {"avx2": (54, 48), "avx512": (62, 66)}
    for rival in ("pspm32", "pspm8", "ntt769"):
        for backend in BACKENDS:
            gains = table_vi.get(backend) if rival == "pspm32" else None
            for vector, paper in zip(("s1", "s2"), gains or (None, None), strict=True):
                case, arguments = f"c·{vector}, {backend}", (backend, D3, vector)
                yield Comparison(
                    "c·s1, c·s2 at level 3 (TEE, Table VI)",
                    case,
                    paper,
                    product,
                    ("ntt", rival),
                    arguments,
                )

    orders = "ntt/ntt/z-by-vector", "ntt/ntt/r0-by-vector"
    yield from each_level(
        "Signing (TEE, Table II)", (2.1, 2.6, 3.0), signing, orders, "portable", 1
    )
    early = dict.fromkeys(LEVELS, ("pspm64/pspm64/z-by-vector", "pspm64/pspm64/r0-by-block"))
    early[D2] = "pspm64-shared/pspm64/no-early-exit", "pspm64-shared/pspm64/r0-by-block"
    yield from each_level(
        "Signing (TEE, Table III)", (5.2, 6.0, 5.1), signing, early, "portable", 1
    )
    tee = "ntt/ntt/z-by-polynomial", "pspm32/ntt/r0-by-block"
    yield from each_level("Signing (TEE, Table VII)", (7.7, 3.1, 2.9), signing, tee, "avx2", 1)
    for stage, gains in (("Preparing", (51, 15, 52)), ("Evaluating", (8, 27, 26))):
        for backend in VECTOR_BACKENDS:
            rest = product, ("pspm64", "pspm32"), backend, "s1", stage == "Preparing"
            yield from each_level(f"{stage} c·s1 (TEE, Table V)", gains, *rest)

    words = "ntt/ntt/z-by-vector", "pspm64/pspm64/z-by-vector"
    yield from each_level("Signing (PSPM, Table 5)", (16, 30, 27), signing, words, "portable", 1)
    for name, gains in (("pspm64", (10, 8, 4)), ("ntt769x3329", (None,) * 3)):
        yield from each_level(
            "Verifying (PSPM, Table 5)", gains, verifying, ("ntt", name), "portable"
        )
    for name, vector, gains in (
        ("ntt769", "s1", (69, 70, 70)),
        ("ntt257", "s1", (None,) * 3),
        ("ntt769x3329", "t0", (28, 13, 17)),
    ):
        names = {p: (name, p) != ("ntt257", D3) and ("ntt", name) for p in LEVELS}
        yield from each_level(
            f"c·{vector} (ARMv7-M, Table 4)", gains, product, names, "portable", vector
        )
    for backend in BACKENDS:
        names = "montgomery", "tailored"
        yield Comparison("Reduction (TEE, section IV)", backend, None, reduction, names, (backend,))

    def variant(name, scenario):
        order, backend = {"Ref": ("vector", PLAIN), "Opt-1": ("block", PLAIN)}.get(
            name, ("block", "portable")
        )
        return signing(f"ntt/ntt/z-by-{order}", backend, D3, scenario)

    for name, gains in (("Opt-1", (8.7, 10.0, 26.2)), ("Opt-2", (21.1, 24.3, 31.4))):
        for scenario, paper in enumerate(gains, 1):
            case = f"Scenario {scenario}"
            yield Comparison(
                "Scenarios 1, 2, 3 (Early, Tables 2, 3)",
                case,
                paper,
                variant,
                ("Ref", name),
                (scenario,),
            )
    for backend in BACKENDS:
        paper = -20 if backend == "portable" else None
        yield Comparison(
            "An attempt at level 3 (Early, Table 2)",
            backend,
            paper,
            attempt,
            ("SHAKE", "AES"),
            (backend, D3),
        )
    for stock in ("unpacked", "packed"):
        for backend in BACKENDS:
            for name in ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87"):
                case, arguments = f"{name}, {backend}", (backend, reference.PARAMETER_SETS[name])
                yield Comparison(
                    "Offline signing", case, None, from_python, ("sign", stock), arguments
                )


CASES = {f"{c.table}: {c.case}: {name}": (c, name) for c in comparisons() for name in c.names}


@pytest.fixture
def job(case):
    comparison, name = CASES[case]
    return comparison.job(name, *comparison.arguments)


@pytest.fixture
def operations(job):
    return job.units


@pytest.mark.parametrize("case", CASES)
def test_comparison(benchmark, pytestconfig, case, job):
    comparison, _ = CASES[case]
    benchmark.group = f"{comparison.table}: {comparison.case}"
    benchmark.extra_info["paper's gain"] = comparison.paper
    if job.setup:  # The plugin takes a setup only with a fixed number of rounds.
        rounds = pytestconfig.getoption("benchmark_min_rounds")
        benchmark.pedantic(job.run, setup=job.setup, rounds=rounds, warmup_rounds=1)
    else:
        benchmark(job.run)


def cpu_time(job):
    if job.setup:
        job.setup()
    start = time.thread_time_ns()
    job.run()
    return (time.thread_time_ns() - start) / job.units


def gain(before, after, rounds=41):
    """The share of time saved: the median over rounds that run one job right after the other."""
    return 1 - median(1 / cpu_time(before) * cpu_time(after) for _ in range(rounds))


def closest_rivals():
    for backend in BACKENDS:
        for params in LEVELS:
            rivals = {name: signing(name, backend, params) for name in methods.names(params)}
            default = rivals.pop(methods.DEFAULT)
            for rounds, kept in ((1, 24), (5, 5), (21, 1)):
                gains = {name: gain(default, job, rounds) for name, job in rivals.items()}
                rivals = {name: rivals[name] for name in sorted(gains, key=gains.get)[-kept:]}
            ((name, job),) = rivals.items()
            # Measured afresh, since the winner of a heat was also lucky.
            yield f"{params.name}, `{backend}`", f"`{name}`", f"{gain(default, job):.1%}"


def table_rows(chosen):
    """The levels, vectors or scenarios of one change on one backend share a row."""
    groups = {}
    for c in chosen:
        backend = c.arguments[0] if c.arguments[0] in BACKENDS else "portable"
        groups.setdefault((c.table, c.names, backend), []).append(c)
    for (table, (before, after), backend), group in groups.items():
        paper = ", ".join(f"{c.paper}%" for c in group if c.paper is not None)
        gains = (gain(*(c.job(name, *c.arguments) for name in c.names)) for c in group)
        here = ", ".join(f"{round(100 * each)}%" for each in gains)
        yield table, f"`{before}` to `{after}`", f"`{backend}`", paper, here


def main(words):
    def wanted(title):
        return not words or any(word in title for word in words)

    if chosen := [comparison for comparison in comparisons() if wanted(comparison.table)]:
        print_table(["Work", "Change", "Backend", "Paper", "Here"], table_rows(chosen), labels=3)
    if wanted("Rivals"):
        heading = ["Rivals", "Best other method", "Gain on the default"]
        print_table(heading, closest_rivals(), labels=2)


if __name__ == "__main__":
    main(sys.argv[1:])
