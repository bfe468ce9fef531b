"""What z = y + c·s1 tells about the secret, with and without rejection."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ..parameters import ParameterSet
from ..reference import encoding
from ._arguments import integer
from ._attempts import SIGNATURES_PER_KEY
from ._display import Displayed, Table
from ._observe import numbered_messages, throwaway_key
from ._parameters import AnyParameters, N, resolve
from ._progress import progress_bar
from ._sampling import checked_seed, require_few_attempts
from ._signatures import decode_many
from ._simulation import products, simulate_responses
from ._summary import Integers

_FEWEST_TESTED = 100  # Coefficients, so that their sum is close to normal.


def product_deviation(params: AnyParameters) -> float:
    """The standard deviation of a coefficient of c·s1."""
    return math.sqrt(params.tau * params.eta * (params.eta + 1) / 3)


def origin(params: AnyParameters, simulated: bool, rejection: bool) -> str:
    """For titles, so that a leak without rejection is never taken for one of the real scheme."""
    return f"{params}, {'simulated, ' * simulated}{'with' if rejection else 'without'} rejection"


@dataclass(frozen=True, repr=False)
class Dependence(Displayed):
    """Whether c·s1 leans the same way as z, where z is near the edge of its range.

    Attributes:
        params: The parameters.
        edge: The least magnitude of z that was tested.
        coefficients: How many coefficients were tested.
        lean: Their mean of sign(z)·c·s1.
        statistic: The lean in standard errors. It is standard normal if z is independent of c·s1.
        simulated: Whether the responses were simulated.
        rejection: Whether they passed the checks.
    """

    params: AnyParameters
    edge: int
    coefficients: int
    lean: float
    statistic: float
    simulated: bool = False
    rejection: bool = True

    @property
    def p_value(self) -> float:
        """The two-sided p-value. It is 0 if too small for a float."""
        return math.erfc(abs(self.statistic) / math.sqrt(2))

    def _table(self) -> Table:
        rows = [
            [f"coefficients with |z| >= {self.edge}", f"{self.coefficients:,}"],
            ["their mean of sign(z)·c·s1", f"{self.lean:.3f}"],
            ["that, in standard errors", f"{self.statistic:.2f}"],
            ["p-value", f"{self.p_value:.3g}" if self.p_value > 1e-300 else "below 1e-300"],
        ]
        title = f"{origin(self.params, self.simulated, self.rejection)}: does z depend on c·s1?"
        return Table(title, ["", "value"], rows)


@dataclass(frozen=True, eq=False, repr=False)
class Responses(Displayed):
    """z and c·s1 of many signatures, which take 2·l KiB each. `len` counts them.

    Attributes:
        params: The parameters.
        seed: The seed of the run.
        simulated: Whether they were simulated, as custom parameters are.
        rejection: Whether they passed the checks.
        z: An `int32` array, indexed by signature, polynomial and coefficient.
        cs1: The same for c·s1.
    """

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
        are tested: those within one standard deviation of c·s1 from the edge, or the outermost 100
        if that is more. The edge is the largest `|z|`, but at most gamma1. If rejection does its
        job, each has a fair sign, whatever its magnitude and all of c·s1. So Σ sign(z)·c·s1 / √Σ
        (c·s1)² is close to standard normal, even though coefficients share a key. Where tau·eta is
        as small as 1, that sum takes few values, and p-values come in steps.

        A large p-value proves nothing about a rare leak. The test needs more signatures as gamma1
        grows: a few thousand for ML-DSA-44's without rejection. It does not notice a beta that c·s1
        almost never passes, such as Round 2's.

        Returns:
            The statistic and its p-value.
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
        figures = max(edge, 0), len(leans), total / len(leans), statistic
        return Dependence(self.params, *figures, self.simulated, self.rejection)

    def _table(self) -> Table:
        source = origin(self.params, self.simulated, self.rejection)
        title = f"{source}: {len(self):,} responses, seed {self.seed}"
        rows = [
            [name, str(array.shape), str(array.min()), str(array.max())]
            for name, array in (("z", self.z), ("cs1", self.cs1))
        ]
        return Table(title, ["", "shape", "least", "greatest"], rows)


def _signed(params: ParameterSet, seed: int, index: int, count: int) -> tuple[Integers, Integers]:
    """z and c·s1 of the signatures that `sample` makes with one throwaway key."""
    messages = numbered_messages(index * SIGNATURES_PER_KEY, count)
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
    """Collects z and c·s1 from the accepted attempts of `sample` or `simulate` with the same seed.

    For a standard set, throwaway keys sign in C, and z and c are read from their signatures. Custom
    parameters are simulated.

    Args:
        params: A standard set, its name, or `CustomParameters`.
        signatures: How many to make.
        seed: As for `lab.sample`.
        rejection: If false, every attempt is accepted. No key can sign that way.
        progress: Whether a long run shows a progress bar.

    Returns:
        The arrays, and a test of their independence.

    Raises:
        ValueError: A standard set is to sign without rejection, a number is out of range, or a
            signature would take more than 1,000 attempts.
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
