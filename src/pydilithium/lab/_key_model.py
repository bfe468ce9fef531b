"""How a key's t0 moves the chances of the c·t0 and hint checks.

A key is described by one number, its scale: the root mean square of its t0 over that of a uniform
t0. c·t0 grows in proportion. Within one key, coefficients are independent to second order.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._parameters import AnyParameters, N, bound

Floats: TypeAlias = NDArray[np.floating[Any]]

_T0_BITS = 10  # t0 is taken to have at most this many bits, scaled up.
ALMOST_ONE = 1 - 2**-53

# Keys are averaged over a grid of standard deviations. Past its end, a share underflows a float.
_DEVIATIONS = np.arange(-7, 39, 0.5)
_LOG_SHARES = -(_DEVIATIONS**2) / 2 - math.log(np.exp(-(_DEVIATIONS**2) / 2).sum())


def log_sum(logs: Floats) -> Floats:
    """The logarithm of a sum over the last axis, given those of its terms. One must be finite."""
    largest = logs.max(axis=-1)
    return np.asarray(largest + np.log(np.exp(logs - largest[..., None]).sum(axis=-1)))


@lru_cache(maxsize=16)  # The rows of a sweep share most of these.
def sum_of_uniforms(levels: int, terms: int) -> tuple[Floats, Floats]:
    """The values and chances of a sum whose terms each take `levels` values, centred on 0."""
    size = terms * (levels - 1) + 1
    padded = 1 << size.bit_length()
    chances = np.fft.irfft(np.fft.rfft(np.full(levels, 1 / levels), padded) ** terms, padded)
    return np.arange(size) - (size - 1) / 2, np.maximum(chances[:size], 0)


@lru_cache(maxsize=16)
def _ct0_tails(d: int, tau: int) -> tuple[Floats, Floats, Floats]:
    """Each magnitude of a coefficient of c·t0, and from it upwards the chance and the moment."""
    bits = min(d, _T0_BITS)
    values, chances = sum_of_uniforms(2**bits, tau)
    magnitudes = values[values >= 0] * 2 ** (d - bits)
    either_sign = np.where(magnitudes, 2, 1) * chances[values >= 0]
    tails = (
        np.append(each[::-1].cumsum()[::-1], 0) for each in (either_sign, either_sign * magnitudes)
    )
    return magnitudes, next(tails), next(tails)


def _coefficient_rates(params: AnyParameters, scales: Floats) -> tuple[Floats, Floats]:
    """The chance that a coefficient of c·t0 fails, and that one which passes gets a hint."""
    magnitudes, chance, moment = _ct0_tails(params.d, params.tau)
    # Of the values that r0 may take, |c·t0| - margin are carried out of (-gamma2, gamma2].
    margin = params.beta + 0.5
    low, high = (magnitudes.searchsorted(limit / scales) for limit in (margin, params.gamma2))
    carried = scales * (moment[low] - moment[high]) - margin * (chance[low] - chance[high])
    choices = (2 * bound(params, "r0") - 1) * (chance[0] - chance[high])
    return chance[high], np.divide(carried, choices, out=np.zeros_like(scales), where=choices > 0)


@dataclass(frozen=True)
class KeyModel:
    """Each array has an entry for each scale on the grid."""

    log_shares: Floats
    """Of all keys."""
    ct0_rates: Floats
    """The chance that one coefficient of c·t0 fails."""
    hint_rates: Floats
    """The chance that one coefficient gets a hint, given that r0 and c·t0 have passed."""

    @classmethod
    def of(cls, params: AnyParameters) -> KeyModel:
        # The mean of n squares of uniforms has a relative variance of 0.8 / n, and its power 3/4
        # has almost no skew. No t0 has a scale above √3.
        spread = 0.75 * math.sqrt(0.8 / (N * params.k))
        scales = np.minimum((1 + spread * _DEVIATIONS) ** (2 / 3), math.sqrt(3))

        def centred(by_key: Floats, overall: float) -> Floats:
            """A sum of uniforms is already an average over keys, so the mean must stay its own."""
            mean = float(np.average(by_key, weights=np.exp(_LOG_SHARES)))
            return (by_key * (float(overall) / mean if mean > 0 else 0.0)).clip(0, ALMOST_ONE)

        (ct0,), (hint,) = _coefficient_rates(params, np.ones(1))
        ct0_rates, hint_rates = _coefficient_rates(params, scales)
        return cls(_LOG_SHARES, centred(ct0_rates, ct0), centred(hint_rates, hint))

    def log_ct0_passes(self, coefficients: int) -> Floats:
        return coefficients * np.log1p(-self.ct0_rates)

    def log_hint_weights(self, coefficients: int, up_to: int) -> Floats:
        """The binomial distribution of the weight: a row for each scale, from 0 to `up_to`."""
        weights = np.arange(min(up_to, coefficients) + 1)
        ratios = (coefficients - weights[:-1]) / weights[1:]
        ways = np.append(0, np.log(ratios).cumsum())
        rates = np.maximum(self.hint_rates, np.finfo(float).tiny)[:, None]
        logs: Floats = ways + weights * np.log(rates) + (coefficients - weights) * np.log1p(-rates)
        return logs

    def log_hint_passes(self, coefficients: int, omega: int) -> Floats:
        if omega >= coefficients:
            return np.zeros_like(self.hint_rates)
        return np.minimum(log_sum(self.log_hint_weights(coefficients, omega)), 0)
