"""The papers' methods against what this project ships."""

from functools import partial

import pydilithium as dl
from pydilithium import hazmat
from pydilithium.reference import Params

from . import machines, tee, work
from .comparing import Comparison, Comparisons, Contender, race
from .machines import BACKENDS, Job, with_own
from .work import ML_DSA, ROUND3
from harness import methods
from markdown_table import print_table


def products() -> Comparisons:
    """Whole vectors at level 5, where every product fits, against each backend's own NTT."""
    for_secrets = "pspm8", "pspm32", "pspm64", "ntt769", "ntt257"
    for vector, names in ("s1", for_secrets), ("t0", ("pspm64", "ntt769x3329")):
        made = partial(work.product, ROUND3[2], vector)
        for name in names:
            for backend in with_own(name):
                sides = (Contender(backend, each, partial(made, each)) for each in ("ntt", name))
                yield Comparison(vector, *sides)


def design() -> Comparisons:
    """The main paper's design against the method of ordinary signing, with the key held."""
    for backend in with_own("tailored"):
        for params in ML_DSA:
            sides = (
                Contender(backend, method, partial(work.signing, params, method, scenario=2))
                for method in (tee.DESIGN, methods.DEFAULT)
            )
            yield Comparison(params.name, *sides)


def _burst(backend: str, params: Params, how: str) -> Job:
    """A hundred signatures, which the stock outlasts."""
    with dl.backends.use(backend):
        key = dl.PrivateKey.from_seed(params.name, bytes(32))
    signer = hazmat.OfflineSigner(key, 1000, packed=how == "packed")
    sign, setup = (key.sign, key.prepare) if how == "sign" else (signer.sign, signer.refill)
    return Job(lambda: [sign(b"message") for _ in range(100)], 100, setup)


def offline() -> Comparisons:
    """`PrivateKey.sign` against `OfflineSigner.sign`, from Python."""
    for backend in reversed(BACKENDS):
        for stock in "unpacked", "packed":
            for params in ML_DSA:
                made = partial(_burst, backend, params)
                sides = (Contender(backend, how, partial(made, how)) for how in ("sign", stock))
                yield Comparison(params.name, *sides)


def _closest_rival(backend: str, params: Params) -> tuple[str, float]:
    names = methods.names(params)
    jobs = {name: machines.job(backend, work.signing(params, name, scenario=2)) for name in names}
    default = jobs.pop(methods.DEFAULT)
    for rounds, kept in (1, 24), (5, 5), (21, 1):
        gains = {name: race(default, job, rounds)[-1] for name, job in jobs.items()}
        jobs = {name: jobs[name] for name in sorted(gains, key=gains.get)[-kept:]}
    ((name, job),) = jobs.items()
    return name, race(default, job)[-1]  # Measured afresh, since the winner of a heat was lucky.


def rivals() -> None:
    """The best of all other methods against that of ordinary signing, with the key held."""
    rows = (
        (params.name, f"`{backend}`", f"`{name}`", f"{gain:.1%}")
        for backend in BACKENDS
        for params in ROUND3
        for name, gain in [_closest_rival(backend, params)]
    )
    print_table(["Parameters", "Backend", "Best other method", "Saved"], rows, labels=3)


TIMED = {"ours-products": products, "ours-design": design, "ours-offline": offline}
REPORTS = {"ours-rivals": rivals}
