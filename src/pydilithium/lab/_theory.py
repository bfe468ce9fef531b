"""What the rejection rates should be, from the parameters alone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._arguments import integer, probability
from ._display import Displayed, Table
from ._key_model import ALMOST_ONE, Floats, KeyModel, log_sum, sum_of_uniforms
from ._parameters import (
    CHECKS,
    AnyParameters,
    N,
    Q,
    bound,
    known_check,
    mask_values,
    polynomials,
    resolve,
)

_MOST_ATTEMPTS = 2**1000  # A float holds this.


def theory(params: AnyParameters | str) -> Theory:
    """Computes the rejection rates of a parameter set.

    Args:
        params: A standard set, its name, or `CustomParameters`.

    Returns:
        The rates, and the attempts that follow from them.

    Raises:
        ValueError: The name is unknown.
    """
    return Theory(resolve(params))


def _window_chance(params: AnyParameters, limit: int, low: int, high: int) -> float:
    """Pr[|u + c·s| < limit], for u uniform from low to high. c·s matters only if it passes beta."""
    if params.beta >= params.tau * params.eta:
        return (2 * limit - 1) / (high - low + 1)
    shifts, chances = sum_of_uniforms(2 * params.eta + 1, params.tau)
    inside = np.minimum(high, limit - 1 - shifts) - np.maximum(low, 1 - limit - shifts) + 1
    return min(1.0, float((chances * np.maximum(inside, 0)).sum()) / (high - low + 1))


def _log_failure(success_rate: float | None, failure: float | None) -> float:
    if success_rate is None and failure is not None:
        return math.log(probability(failure, "failure", "2**-64"))
    if success_rate is None or failure is not None:
        raise TypeError("give either success_rate or failure")
    example = "0.99 (for a rate that rounds to 1, give failure=2**-64 or the like)"
    return math.log1p(-probability(success_rate, "success_rate", example))


@dataclass(frozen=True, repr=False)
class Theory(Displayed):
    """The pass rates of the four checks, and what follows from them. `lab.theory` makes one.

    The model takes w and t0 as uniform, and for one key the coefficients of z, r0 and c·t0 as
    independent. A key with a long t0 fails the c·t0 and hint checks more often, so every figure is
    averaged over keys as in a sample: each key makes equally many signatures, and a pass rate is a
    share of all their attempts.

    Attributes:
        params: The parameters.
    """

    params: AnyParameters

    @property
    def p_z(self) -> float:
        """The pass rate of z, which is ((2(gamma1 - beta) - 1) / 2·gamma1)^(256·l).

        Where beta < tau·eta, this and `p_r0` also allow for the products c·s that exceed beta.
        """
        return self.p("z")

    @property
    def p_r0(self) -> float:
        """The pass rate of r0, which is ((2(gamma2 - beta) - 1) / 2·gamma2)^(256·k).

        Like the literature, it ignores the extra value that w takes at q - 1, and so is high by
        256·k / q of itself.
        """
        return self.p("r0")

    @property
    def p_ct0(self) -> float:
        """The pass rate of c·t0, from the distribution of a sum of tau uniform coefficients."""
        return self.p("ct0")

    @property
    def p_hint(self) -> float:
        """The pass rate of the hint, among the attempts that pass r0 and c·t0."""
        return self.p("hint")

    @property
    def p_accept(self) -> float:
        """The share of attempts that are accepted, which is the product of the four rates."""
        return math.prod(map(self.p, CHECKS))

    @property
    def expected_attempts(self) -> float:
        """The mean attempts of a signature, `1 / p_accept`. It may be infinite."""
        return 1 / self.p_accept if self.p_accept else math.inf

    def p(self, check: str, coefficients: int | None = None) -> float:
        """Gives the share of attempts that pass a check, or get through a part of it.

        Args:
            check: `"z"`, `"r0"`, `"ct0"` or `"hint"`.
            coefficients: How many of the check's first coefficients count. By default, all do.

        Raises:
            ValueError: The check is unknown, or has fewer coefficients.
        """
        size = N * polynomials(self.params, known_check(check))
        count = size if coefficients is None else integer(coefficients, "coefficients", 0, size)
        if check == "ct0":
            among = -self._log_ct0_passes - self._log_hint_passes
            return float(self._over_attempts(self._keys.log_ct0_passes(count), among))
        if check == "hint":
            passes = self._log_hint_passes
            part = passes if count == size else self._keys.log_hint_passes(count, self.params.omega)
            return float(self._over_attempts(part, -passes))
        return self._coefficient_passes[check] ** count

    def hint_weights(self) -> Floats:
        """Gives the distribution of the hint's weight, among attempts that pass r0 and c·t0.

        It is an approximation: a coefficient gets a hint if c·t0 carries a uniform r0 past gamma2,
        and for one key the weight is binomial.

        Returns:
            An array with the chance of weight i at index i.
        """
        size = N * self.params.k
        by_key = self._keys.log_hint_weights(size, size)
        return self._over_attempts(by_key.T, -self._log_hint_passes)

    def attempts_distribution(self, up_to: int) -> Floats:
        """Gives the distribution of a signature's attempts: geometric for each key, and averaged.

        Args:
            up_to: The greatest number of attempts.

        Returns:
            An array with the chance of i attempts at index i, as `np.bincount(sample.attempts)`
            counts them.
        """
        failures = np.arange(integer(up_to, "up_to", 0))
        chances = np.zeros(1 + len(failures))
        for share, accepts in zip(np.exp(self._keys.log_shares), self._accepts, strict=True):
            chances[1:] += share * accepts * (1 - accepts) ** failures
        return chances

    def attempts_needed(
        self, success_rate: float | None = None, *, failure: float | None = None
    ) -> int:
        """Gives the fewest attempts that finish a share of signatures, each by a random key.

        The far tail belongs to the rare keys with a long t0. A fixed key may need more or fewer.

        Args:
            success_rate: The share that must finish, such as 0.99.
            failure: Instead, the share that may not. A float cannot hold a rate of 1 - 2⁻⁶⁴, but it
                can hold `failure=2**-64`.

        Raises:
            TypeError: Both arguments are given, or neither.
            ValueError: The share is not strictly between 0 and 1, or no attempt is ever accepted.
        """
        log_failure = _log_failure(success_rate, failure)
        log_rejects = np.log1p(-np.minimum(self._accepts, ALMOST_ONE))

        def suffices(attempts: int) -> bool:
            return bool(log_sum(self._keys.log_shares + attempts * log_rejects) <= log_failure)

        if not suffices(_MOST_ATTEMPTS):
            raise ValueError(f"no attempt is ever accepted with {self.params}")
        too_few, enough = 0, 1
        while not suffices(enough):
            too_few, enough = enough, 2 * enough
        while too_few + 1 < enough:
            middle = (too_few + enough) // 2
            too_few, enough = (too_few, middle) if suffices(middle) else (middle, enough)
        return enough

    def stock_bytes(
        self,
        success_rate: float | None = None,
        *,
        failure: float | None = None,
        packed: bool = False,
    ) -> int:
        """Gives the size of a stock of `attempts_needed` commitments (y, w0, w1).

        Args:
            success_rate: As for `attempts_needed`.
            failure: As for `attempts_needed`.
            packed: Whether the stock is packed.

        Returns:
            Its bytes in `hazmat.OfflineSigner`, less at most 128 of header and padding for each.

        Raises:
            TypeError: Both shares are given, or neither.
            ValueError: The share is not strictly between 0 and 1, or no attempt is ever accepted.
        """
        p = self.params
        w1_bits = ((Q - 1) // (2 * p.gamma2) - 1).bit_length()
        if packed:
            bits = (p.l + p.k) * max(mask_values(p) - 1, 2 * p.gamma2).bit_length() + p.k * w1_bits
        else:
            bits = (p.l + p.k) * 32 + p.k * (8 + w1_bits)
        return self.attempts_needed(success_rate, failure=failure) * N // 8 * bits

    @cached_property
    def _coefficient_passes(self) -> dict[str, float]:
        p = self.params
        return {
            "z": _window_chance(p, bound(p, "z"), 1 - p.gamma1, mask_values(p) - p.gamma1),
            "r0": _window_chance(p, bound(p, "r0"), 1 - p.gamma2, p.gamma2),
        }

    @cached_property
    def _keys(self) -> KeyModel:
        return KeyModel.of(self.params)

    @cached_property
    def _log_ct0_passes(self) -> Floats:
        return self._keys.log_ct0_passes(N * self.params.k)

    @cached_property
    def _log_hint_passes(self) -> Floats:
        return self._keys.log_hint_passes(N * self.params.k, self.params.omega)

    @cached_property
    def _accepts(self) -> Floats:
        """For each kind of key, the chance that an attempt is accepted."""
        return self.p_z * self.p_r0 * np.exp(self._log_ct0_passes + self._log_hint_passes)

    def _over_attempts(self, log_chances: Floats, log_attempts: Floats) -> Floats:
        """The mean of a chance over keys, each weighted by the attempts that it makes."""
        weights = self._keys.log_shares + log_attempts
        return np.exp(np.minimum(log_sum(weights + log_chances) - log_sum(weights), 0))

    def _table(self) -> Table:
        rows = [[f"{check} passes", f"{self.p(check):.6f}"] for check in CHECKS]
        rows.append(["attempts per signature", f"{self.expected_attempts:.4f}"])
        if self.expected_attempts < _MOST_ATTEMPTS // 100:  # By Markov's inequality, these do.
            rows.append(["attempts for 99% of signatures", str(self.attempts_needed(0.99))])
        return Table(f"{self.params} in theory", ["", "value"], rows)
