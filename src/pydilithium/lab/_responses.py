"""What z = y + c·s1 tells about the secret, with and without rejection."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ..parameters import ParameterSet
from ..reference import encoding
from ._arguments import integer
from ._display import Displayed, Table
from ._observe import throwaway_key
from ._parameters import AnyParameters, N, resolve
from ._progress import progress_bar
from ._records import SIGNATURES_PER_KEY
from ._sampling import checked_seed, require_few_attempts
from ._signatures import decode_many
from ._simulation import products, simulate_responses
from ._summary import Integers

_FEWEST_TESTED = 100  # Coefficients, so that their sum is close to normal.


def product_deviation(params: AnyParameters) -> float:
    """The standard deviation of a coefficient of c·s1."""
    return math.sqrt(params.tau * params.eta * (params.eta + 1) / 3)


@dataclass(frozen=True, repr=False)
class Dependence(Displayed):
    """Whether c·s1 leans the same way as z, where z is near the edge of its range."""

    params: AnyParameters
    edge: int
    """The least |z| that was tested."""
    coefficients: int
    """How many were."""
    lean: float
    """Their mean of sign(z)·c·s1."""
    statistic: float
    """The lean in standard errors. It is standard normal if z is independent of c·s1."""

    @property
    def p_value(self) -> float:
        """Two-sided. It is 0 if too small for a float."""
        return math.erfc(abs(self.statistic) / math.sqrt(2))

    def _table(self) -> Table:
        rows = [
            [f"coefficients with |z| >= {self.edge}", f"{self.coefficients:,}"],
            ["their mean of sign(z)·c·s1", f"{self.lean:.3f}"],
            ["that, in standard errors", f"{self.statistic:.2f}"],
            ["p-value", f"{self.p_value:.3g}" if self.p_value > 1e-300 else "below 1e-300"],
        ]
        return Table(f"{self.params}: does z depend on c·s1?", ["", "value"], rows)


@dataclass(frozen=True, eq=False, repr=False)
class Responses(Displayed):
    """The arrays are indexed by signature, polynomial and coefficient."""

    params: AnyParameters
    seed: int
    simulated: bool
    rejection: bool
    z: Integers
    cs1: Integers

    def __len__(self) -> int:
        return len(self.z)

    def dependence(self) -> Dependence:
        """Tests whether z is independent of c·s1.

        Away from the edge, y + c·s1 is uniform whatever c·s1 is, so only the outermost coefficients
        are tested. If rejection does its job, each has a fair sign, whatever its magnitude and all
        of c·s1. So the test holds even though coefficients of c·s1 share a key.
        """
        magnitudes = np.abs(self.z).ravel()
        magnitudes.partition(-_FEWEST_TESTED)
        outermost = magnitudes[-_FEWEST_TESTED:]
        end = min(int(outermost.max()), self.params.gamma1)
        edge = min(int(outermost.min()), end - int(product_deviation(self.params)))

        tested = (self.z >= edge) | (self.z <= -edge)
        leans = np.sign(self.z[tested]) * self.cs1[tested].astype(float)
        total, spread = float(leans.sum()), math.sqrt(leans @ leans)
        statistic = total / spread if spread else 0.0
        return Dependence(self.params, max(edge, 0), len(leans), total / len(leans), statistic)

    def _table(self) -> Table:
        title = (
            f"{self.params}: {len(self):,} {'simulated ' * self.simulated}responses "
            f"{'with' if self.rejection else 'without'} rejection, seed {self.seed}"
        )
        rows = [
            [name, str(array.shape), str(array.min()), str(array.max())]
            for name, array in (("z", self.z), ("cs1", self.cs1))
        ]
        return Table(title, ["", "shape", "least", "greatest"], rows)


def _signed(params: ParameterSet, seed: int, index: int, count: int) -> tuple[Integers, Integers]:
    """z and c·s1 of the signatures that `sample` makes with one throwaway key."""
    start = index * SIGNATURES_PER_KEY
    messages = [number.to_bytes(8, "little") for number in range(start, start + count)]
    with throwaway_key(params, seed, index) as key:
        c, z = decode_many(params, key.sign_many(messages, deterministic=True))
        s1 = encoding.sk_decode(params, key.to_expanded_bytes()).s1
    return z, products(c, np.array(s1))


def responses(
    params: AnyParameters | str,
    signatures: int,
    *,
    seed: int = 0,
    rejection: bool = True,
    progress: bool = True,
) -> Responses:
    """z and c·s1 of signatures by throwaway keys: real for a standard set, else simulated.

    They are the accepted attempts of `sample` or `simulate` with the same seed. For custom
    parameters, `rejection=False` accepts every attempt.
    """
    params, seed = resolve(params), checked_seed(seed)
    total, real = integer(signatures, "signatures", 1), isinstance(params, ParameterSet)
    if not isinstance(rejection, bool | np.bool_):
        raise TypeError(f"rejection must be True or False, not {type(rejection).__name__}")
    if rejection:
        require_few_attempts(params)
    elif real:
        raise ValueError(
            "a real key never signs without rejection; to simulate that, pass "
            f"lab.CustomParameters.like({params.name!r})"
        )

    z, cs1 = np.empty((2, total, params.l, N), np.int32)
    with progress_bar(params, total, progress) as bar:
        for index, start in enumerate(range(0, total, SIGNATURES_PER_KEY)):
            count = min(SIGNATURES_PER_KEY, total - start)
            z[start : start + count], cs1[start : start + count] = (
                _signed(params, seed, index, count)
                if isinstance(params, ParameterSet)
                else simulate_responses(params, seed, index, count, rejection)
            )
            bar.update(count)
    z.flags.writeable = cs1.flags.writeable = False
    return Responses(params, seed, not real, bool(rejection), z, cs1)
