"""Zheng, Zhu, Song, Wang, Zhao: Optimized Vectorization Implementation of CRYSTALS-Dilithium.

Numbers are the paper's cycles on a Core i7-11700F, unless they are called speedups.
"""

import random
from collections.abc import Sequence
from functools import partial

from pydilithium.reference import Params

from . import work
from .comparing import Comparison, Comparisons, Contender, running, saved
from .machines import BACKENDS, PLANES, with_own
from .profiles import print_time_by_function
from .work import ML_DSA, REFERENCE, REFERENCE_AVX2, ROUND3
from harness import methods, targets
from harness.calls import Call, blob, call
from harness.methods import with_transform

D2, D3, D5 = ROUND3
WITH_PSPM = "pspm32/ntt/r0-by-block/montgomery"
DESIGN = "pspm32/ntt/r0-by-block/tailored"


def signing(
    backend: str, before: str, after: str, cycles: dict[Params, tuple[int, int]]
) -> Comparisons:
    for params, figures in cycles.items() if backend in BACKENDS else ():
        sides = (running(backend, "sign", params, method) for method in (before, after))
        yield Comparison(params.name, *sides, saved(*figures))


def table_ii() -> Comparisons:
    """Signing in C, with r0 checked before z."""
    cycles = {D2: (992696, 972244), D3: (1670374, 1627560), D5: (2088720, 2026818)}
    return signing("portable", REFERENCE, "ntt/ntt/r0-by-vector/montgomery", cycles)


def table_iii() -> Comparisons:
    """Signing in C by PSPM, without and with early evaluation."""
    shared, apart = "pspm64-shared/pspm64/{}/montgomery", "pspm64/pspm64/{}/montgomery"
    orders = shared.format("no-early-exit"), shared.format("r0-by-block")
    yield from signing("portable", *orders, {D2: (670970, 636326)})
    orders = apart.format("z-by-vector"), apart.format("r0-by-block")
    yield from signing("portable", *orders, {D3: (1171086, 1101330), D5: (1491124, 1415452)})


def table_iv() -> None:
    """Shares of time in the plain build of the reference method, at level 3. It needs perf."""
    print_time_by_function(
        {name: work.operation(name, D3, REFERENCE) for name in ("keygen", "sign", "verify")},
        {
            "Montgomery reduction": (["montgomery_reduce"], (38.24, 23.02, 16.04)),
            "Keccak-f": (["permute"], (17.68, 38.84, 42.99)),
            "Inverse NTT": (["inverse_layers"], (17.48, 6.28, 5.22)),
            "NTT": (["montgomery_ntt", "forward_layers"], (6.94, 9.30, 3.35)),
            "Pointwise product": (["pointwise_dot"], (4.96, 1.86, 2.22)),
        },
    )


def table_v() -> Comparisons:
    """PSPM in 64-bit words and in 32-bit ones. The paper does not say which vectors it used."""
    cycles = {
        (D2, "s1+s2"): ((536, 264), (5800, 5358)),
        (D3, "s1"): ((378, 320), (5160, 3760)),
        (D5, "s1"): ((918, 440), (6502, 4794)),
        (D3, "s2"): ((448, 338), (7846, 6280)),
        (D5, "s2"): ((1052, 486), (4892, 3156)),
    }
    for backend in with_own("pspm64", "pspm32"):
        for column, stage in enumerate(("preparing", "evaluating")):
            for (params, vector), figures in cycles.items():
                made = partial(work.product, params, vector, prepare=stage == "preparing")
                sides = (Contender(backend, p, partial(made, p)) for p in ("pspm64", "pspm32"))
                paper = None if backend == "portable" else saved(*figures[column])
                yield Comparison(f"{params.name} {stage} {vector}", *sides, paper)


def table_vi() -> Comparisons:
    """c·s1 and c·s2 at level 3, by Montgomery's NTT and by PSPM."""
    paper = {
        ("avx2", "s1"): saved(14636, 6748),
        ("avx2", "s2"): saved(16010, 8358),
        ("avx512", "s1"): saved(6740, 2556),
        ("avx512", "s2"): saved(7480, 2560),
    }
    for backend in with_own("montgomery", "pspm32"):
        for vector in "s1", "s2":
            made = partial(work.product, D3, vector)
            before = Contender(backend, "ntt/montgomery", partial(made, "ntt", "montgomery"))
            after = Contender(backend, "pspm32", partial(made, "pspm32"))
            yield Comparison(vector, before, after, paper.get((backend, vector)))


def table_vii() -> Comparisons:
    """Signing on AVX2, without and with PSPM-TEE."""
    cycles = {D2: (251050, 231766), D3: (406248, 393454), D5: (516200, 501304)}
    return signing("avx2", REFERENCE_AVX2, WITH_PSPM, cycles)


def _kernel(machine: str, name: str, once: Call) -> Contender:
    return Contender(machine, name, partial(work.repeated, once, 1000))


def table_viii() -> Comparisons:
    """Single functions at level 3, in C and in vectors. Samplers and hashes make eight at once."""
    noise, small = random.Random(0).randbytes(840), [1, -2] * 128
    seed = noise[:64]
    montgomery = partial(with_transform, "montgomery")
    # A call, and the paper's speedups on AVX2 and on AVX-512.
    functions = {
        "poly_uniform": (call("sample_each", D3, 0, seed, 8), 2.97, 4.30),
        "poly_uniform_eta": (call("sample_each", D3, 1, seed, 8), 1.69, 3.33),
        "poly_uniform_gamma1": (call("sample_each", D3, 2, seed, 8), 1.95, 3.98),
        "shake256_parallel": (call("shake_each", D3, True, 8, [blob(seed)] * 8), 2.05, 5.85),
        "shake128_parallel": (call("shake_each", D3, False, 8, [blob(seed)] * 8), 2.04, 5.50),
        "rej_uniform": (call("uniform", D3, small, 0, blob(noise)), 1.96, 5.63),
        "rej_eta": (call("bounded", D3, small, 0, blob(noise[:272])), 3.48, 4.88),
        "ntt": (montgomery(call("ntt", D3, 19, small)), 5.00, 13.95),
        "pointwise": (call("reduce_product", D3, 0, small, small), 9.41, 11.08),
        "pointwise_and_inverse_ntt": (
            montgomery(call("inverse_ntt_of_dot", D3, 1, small, small)),
            (1374 + 9438) / (146 + 1090),
            (1374 + 9438) / (124 + 526),
        ),
        "polyz_unpack": (call("unpack", D3, 20, 2**19, noise[:640]), None, 30),
        "polyw1_pack": (call("pack_w1", D3, bytes(256)), 1, 2),
    }
    for name, (once, *speedups) in functions.items():
        for backend, speedup in zip(("avx2", "avx512"), speedups, strict=True):
            if backend in BACKENDS:
                sides = (_kernel(machine, "", once) for machine in ("portable", backend))
                yield Comparison(name, *sides, speedup and saved(speedup, 1))
    if "avx512" in BACKENDS:
        once = call("shake_each", D3, True, 1, blob(seed))
        sides = (_kernel(machine, "", once) for machine in ("portable", PLANES))
        yield Comparison("shake256_sequential", *sides, saved(1300, 918))


def _whole_scheme(sets: Sequence[Params], cycles: dict[str, list[tuple]]) -> Comparisons:
    """For each operation and level, the cycles are those of C, AVX2 and AVX-512."""
    baselines = ("portable", REFERENCE), ("avx2", REFERENCE_AVX2)
    for column, baseline in enumerate(baselines if "avx512" in BACKENDS else ()):
        for name, levels in cycles.items():
            for params, figures in zip(sets, levels, strict=True):
                sides = (
                    running(backend, name, params, method)
                    for backend, method in (baseline, ("avx512", DESIGN))
                )
                paper = saved(figures[column], figures[-1])
                yield Comparison(f"{params.name} {name}", *sides, paper)


def table_ix() -> Comparisons:
    """Round 3: the paper's design on AVX-512, against the reference methods in C and on AVX2."""
    cycles = {
        "keygen": [(266772, 106000, 47168), (503306, 246988, 86114), (725802, 286534, 118568)],
        "sign": [(1033894, 251050, 125554), (1699294, 406248, 191946), (2111234, 516200, 223776)],
        "verify": [(298384, 107338, 48320), (478660, 174218, 76256), (770794, 275894, 114412)],
    }
    return _whole_scheme(ROUND3, cycles)


def table_x() -> Comparisons:
    """Signing on AVX2, without and with both PSPM-TEE and the tailored reduction."""
    cycles = {D2: (251050, 231410), D3: (406248, 392436), D5: (516200, 500882)}
    return signing("avx2", REFERENCE_AVX2, DESIGN, cycles)


def table_xi() -> Comparisons:
    """ML-DSA: the paper's design on AVX-512, against the reference methods in C and on AVX2."""
    cycles = {
        "keygen": [(299120, 84270, 47760), (558152, 144114, 87378), (818616, 224466, 122032)],
        "sign": [(1068726, 194320, 123160), (1804702, 327856, 191152), (2208464, 402276, 226272)],
        "verify": [(328798, 90314, 49396), (533314, 145990, 78008), (856658, 227138, 119428)],
    }
    return _whole_scheme(ML_DSA, cycles)


def reductions() -> Comparisons:
    """Montgomery's reduction against the tailored one: of 256 products, and in an NTT.

    `avx512` has Algorithm 8, with IFMA. The others, `avx512/skylake-x` too, have Algorithm 9.
    """
    small = [1, -2] * 128
    without_ifma = [name for name in targets.native() if name == "avx512/skylake-x"]
    for backend in with_own("montgomery", "tailored") + without_ifma:
        sides = (
            _kernel(backend, name, call("reduce_product", D3, number, small, small))
            for name, number in methods.TRANSFORMS.items()
        )
        yield Comparison("products", *sides)
        for bits in 2, 17:
            sides = (
                _kernel(backend, name, with_transform(name, call("ntt", D3, bits, small)))
                for name in methods.TRANSFORMS
            )
            yield Comparison(f"ntt of {bits} bits", *sides)


TIMED = {
    "tee-ii": table_ii,
    "tee-iii": table_iii,
    "tee-v": table_v,
    "tee-vi": table_vi,
    "tee-vii": table_vii,
    "tee-viii": table_viii,
    "tee-ix": table_ix,
    "tee-x": table_x,
    "tee-xi": table_xi,
    "tee-reductions": reductions,
}
REPORTS = {"tee-iv": table_iv}
