"""What the rejection rates should be, from the parameters alone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import integer, probability
from ._display import Displayed, Table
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

Floats: TypeAlias = NDArray[np.floating[Any]]

_T0_BITS = 10  # t0 is taken to have at most this many bits, scaled up.


def theory(params: AnyParameters | str) -> Theory:
    """The rejection rates of a parameter set, standard or custom."""
    return Theory(resolve(params))


@lru_cache(maxsize=16)  # The rows of a sweep share most of these.
def _sum_of_uniforms(levels: int, terms: int) -> tuple[Floats, Floats]:
    """The values and chances of a sum whose terms each take `levels` values, centred on 0."""
    size = terms * (levels - 1) + 1
    padded = 1 << size.bit_length()
    chances = np.fft.irfft(np.fft.rfft(np.full(levels, 1 / levels), padded) ** terms, padded)
    return np.arange(size) - (size - 1) / 2, np.maximum(chances[:size], 0)


def _window_chance(params: AnyParameters, limit: int, low: int, high: int) -> float:
    """Pr[|u + c·s| < limit], for u uniform from low to high. c·s matters only if it passes beta."""
    if params.beta >= params.tau * params.eta:
        return (2 * limit - 1) / (high - low + 1)
    shifts, chances = _sum_of_uniforms(2 * params.eta + 1, params.tau)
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
    """Pass probabilities of one attempt, and what follows from them. `theory` makes one.

    The model: w and t0 are uniform, and the coefficients of z, r0 and c·t0 are independent.
    """

    params: AnyParameters

    @property
    def p_z(self) -> float:
        return self.p("z")

    @property
    def p_r0(self) -> float:
        return self.p("r0")

    @property
    def p_ct0(self) -> float:
        return self.p("ct0")

    @property
    def p_hint(self) -> float:
        """Given that r0 and c·t0 have passed. `hint_weights` states the approximation."""
        return self.p("hint")

    @property
    def p_accept(self) -> float:
        return math.prod(map(self.p, CHECKS))

    @property
    def expected_attempts(self) -> float:
        return 1 / self.p_accept if self.p_accept else math.inf

    def p(self, check: str, coefficients: int | None = None) -> float:
        """The chance of passing a check, or of getting through its first few coefficients."""
        size = N * polynomials(self.params, known_check(check))
        count = size if coefficients is None else integer(coefficients, "coefficients", 0, size)
        if check == "hint":
            return min(1.0, float(self._weights(count)[: self.params.omega + 1].sum()))
        return self._coefficient_passes[check] ** count

    def hint_weights(self) -> Floats:
        """Pr[weight = i] at index i, given that r0 and c·t0 have passed.

        A coefficient gets a hint if c·t0 carries a uniform r0 past gamma2. The weight is taken as
        beta-binomial: its variance allows, to second order, for coefficients that share one t0.
        """
        return self._weights(N * self.params.k)

    def attempts_distribution(self, up_to: int) -> Floats:
        """Pr[a signature takes i attempts] at index i, as `np.bincount(sample.attempts)` counts."""
        failures = np.arange(integer(up_to, "up_to", 0))
        return np.concatenate([[0.0], self.p_accept * (1 - self.p_accept) ** failures])

    def attempts_needed(
        self, success_rate: float | None = None, *, failure: float | None = None
    ) -> int:
        """The fewest attempts that finish this share of signatures, or all but `failure` of them.

        A float cannot hold a rate of 1 - 2**-64, but it can hold `failure=2**-64`.
        """
        log_failure = _log_failure(success_rate, failure)
        if self.p_accept == 1:
            return 1
        needed = log_failure / math.log1p(-self.p_accept) if self.p_accept else math.inf
        if math.isinf(needed) or math.isinf(self.expected_attempts):
            raise ValueError(f"no attempt is ever accepted with {self.params}")
        return max(1, math.ceil(needed))

    def stock_bytes(
        self,
        success_rate: float | None = None,
        *,
        failure: float | None = None,
        packed: bool = False,
    ) -> int:
        """The size of `attempts_needed` commitments (y, w0, w1), stocked for one signature.

        The layout is that of `hazmat.OfflineSigner`, without the header and padding of each.
        """
        p = self.params
        w1_bits = ((Q - 1) // (2 * p.gamma2) - 1).bit_length()
        if packed:
            bits = (p.l + p.k) * max(mask_values(p) - 1, 2 * p.gamma2).bit_length() + p.k * w1_bits
        else:
            bits = (p.l + p.k) * 32 + p.k * (8 + w1_bits)
        return self.attempts_needed(success_rate, failure=failure) * N // 8 * bits

    @cached_property
    def _ct0(self) -> tuple[Floats, Floats]:
        """The magnitudes of a coefficient of c·t0, and their chances."""
        bits = min(self.params.d, _T0_BITS)
        values, chances = _sum_of_uniforms(2**bits, self.params.tau)
        return np.abs(values) * 2 ** (self.params.d - bits), chances

    @cached_property
    def _coefficient_passes(self) -> dict[str, float]:
        p = self.params
        magnitudes, chances = self._ct0
        return {
            "z": _window_chance(p, bound(p, "z"), 1 - p.gamma1, mask_values(p) - p.gamma1),
            "r0": _window_chance(p, bound(p, "r0"), 1 - p.gamma2, p.gamma2),
            "ct0": max(0.0, 1 - float(chances[magnitudes >= p.gamma2].sum())),
        }

    @cached_property
    def _hint_rate(self) -> float:
        p = self.params
        magnitudes, chances = self._ct0
        small = magnitudes < p.gamma2
        # Of the values that r0 may take, those from which c·t0 leaves (-gamma2, gamma2].
        carried = np.maximum(magnitudes[small] - p.beta - 0.5, 0) / (2 * bound(p, "r0") - 1)
        # Not `@`: on a busy machine, BLAS takes milliseconds to gather its threads.
        return float(np.average(carried, weights=chances[small])) if chances[small].any() else 0.0

    def _weights(self, count: int) -> Floats:
        p, rate = self.params, self._hint_rate
        if not rate:
            return np.append(1.0, np.zeros(count))
        # One |c·t0| has a total covariance of (tau - 1) / (5 tau) squared means with the others.
        correlation = rate * (p.tau - 1) / (5 * p.tau * (1 - rate) * (N * p.k - 1))
        step, i = correlation / (1 - correlation), np.arange(count)
        ratios = (count - i) / (i + 1) * (rate + i * step) / (1 - rate + (count - i - 1) * step)
        logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
        weights: Floats = np.exp(logs - logs.max())
        return weights / float(weights.sum())

    def _table(self) -> Table:
        rows = [[f"{check} passes", f"{self.p(check):.6f}"] for check in CHECKS]
        rows.append(["attempts per signature", f"{self.expected_attempts:.4f}"])
        if math.isfinite(5 * self.expected_attempts):  # 99% take 4.6 times the mean.
            rows.append(["attempts for 99% of signatures", str(self.attempts_needed(0.99))])
        return Table(f"{self.params} in theory", ["", "value"], rows)
