"""The counts of a run, in constant memory, and their comparison with theory."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import probability
from ._display import Displayed, Table
from ._parameters import CHECKS, AnyParameters
from ._saving import File, save
from ._theory import theory

Integers: TypeAlias = NDArray[np.integer[Any]]
Booleans: TypeAlias = NDArray[np.bool_]

# An attempt's outcome has bit i set if CHECKS[i] failed, so 0 is acceptance.
OUTCOMES = 2 ** len(CHECKS)


def passing(*checks: str) -> Booleans:
    """Which outcomes pass all of these checks."""
    passes: Booleans = np.arange(OUTCOMES) & sum(1 << CHECKS.index(name) for name in checks) == 0
    return passes


def normal_quantile(confidence: float) -> float:
    return -NormalDist().inv_cdf((1 - probability(confidence, "confidence")) / 2)


class Estimate(NamedTuple):
    """A measurement beside its theory.

    Attributes:
        value: What was measured.
        low: The lower end of its confidence interval.
        high: The upper end.
        theory: What `lab.theory` expects.
    """

    value: float
    low: float
    high: float
    theory: float

    @property
    def agrees(self) -> bool:
        """Whether the interval holds the theory."""
        return self.low <= self.theory <= self.high


class Comparison(Displayed, dict[str, Estimate]):
    """An Estimate for each check's pass rate, and for "attempts" per signature."""

    def __init__(self, title: str, confidence: float, estimates: dict[str, Estimate]) -> None:
        super().__init__(estimates)
        self._title, self._confidence = title, confidence

    def _table(self) -> Table:
        labels = {"hint": "hint passes, after r0 and ct0", "attempts": "attempts per signature"}
        rows = [
            [
                labels.get(name, f"{name} passes"),
                f"{estimate.value:.5f}",
                f"{estimate.low:.5f} to {estimate.high:.5f}",
                f"{estimate.theory:.5f}",
                "yes" if estimate.agrees else "NO",
            ]
            for name, estimate in self.items()
        ]
        interval = f"{100 * self._confidence:g}% interval"
        return Table(self._title, ["", "measured", interval, "theory", "inside"], rows)


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Displayed):
    """The counts of a run, whose size does not grow with it. `len` counts the signatures.

    Attributes:
        params: The parameters.
        seed: The seed of the run.
        simulated: Whether `lab.simulate` made it, rather than the C loop.
        attempt_counts: At index i, the signatures that took i attempts.
        outcome_counts: At index i, the attempts whose failed checks are the bits of i: z is 1, r0
            is 2, ct0 is 4 and the hint is 8.
        hint_weight_counts: At index i, the attempts of that hint weight, among those that passed r0
            and ct0.
    """

    params: AnyParameters
    seed: int
    simulated: bool
    attempt_counts: Integers
    outcome_counts: Integers
    hint_weight_counts: Integers
    _key_moments: Integers  # Over keys, the sum of the outer product of outcome_counts.

    def __len__(self) -> int:
        return int(self.outcome_counts[0])

    @property
    def mean_attempts(self) -> float:
        """The mean attempts of a signature."""
        return int(self.outcome_counts.sum()) / len(self)

    def compare(self, confidence: float = 0.99) -> Comparison:
        """Sets the measured pass rates and mean attempts beside their theory.

        The intervals are Wilson's, widened by the variance between keys, since each key's t0 moves
        the hint's rate. That variance shows only in a run of many keys: below a few thousand
        signatures, the hint's interval is too narrow.

        Args:
            confidence: That of the intervals.

        Returns:
            A dictionary of an `Estimate` for each of `"z"`, `"r0"`, `"ct0"`, `"hint"` and
            `"attempts"`. The hint's rate is among the attempts that passed r0 and ct0.

        Raises:
            ValueError: The confidence is not strictly between 0 and 1.
        """
        quantile, expected = normal_quantile(confidence), theory(self.params)
        estimates = {}
        for check in CHECKS:
            given = ("r0", "ct0") if check == "hint" else ()
            rate = self._rate(passing(check, *given), passing(*given), quantile)
            estimates[check] = Estimate(*rate, expected.p(check))
        _, low, high = self._rate(passing(*CHECKS), passing(), quantile)
        estimates["attempts"] = Estimate(
            self.mean_attempts, 1 / high, 1 / low, expected.expected_attempts
        )
        title = (
            f"{self.params}: {len(self):,} {'simulated ' * self.simulated}signatures, "
            f"{self.outcome_counts.sum():,} attempts, seed {self.seed}"
        )
        return Comparison(title, confidence, estimates)

    def save(self, file: File) -> None:
        """Writes an .npz file for `lab.load`. A save that fails leaves an earlier file in place.

        Args:
            file: A path, which is used exactly as named, or a binary file.

        Raises:
            OSError: The file cannot be written.
        """
        arrays = {
            "attempt_counts": self.attempt_counts,
            "outcome_counts": self.outcome_counts,
            "hint_weight_counts": self.hint_weight_counts,
            "key_moments": self._key_moments,
        }
        save(file, "summary", self.params, self.seed, self.simulated, arrays)

    def _rate(self, hits: Booleans, among: Booleans, quantile: float) -> tuple[float, float, float]:
        """Wilson's interval, widened if keys differ by more than chance: each has its own t0."""
        trials = float(self.outcome_counts[among].sum())
        rate = float(self.outcome_counts[hits].sum()) / trials
        residual = hits - rate * among
        between_keys = float(residual @ self._key_moments @ residual)
        if between_keys > trials * rate * (1 - rate) > 0:
            trials *= trials * rate * (1 - rate) / between_keys
        pull = quantile**2 / trials
        centre = (rate + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return rate, min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))

    def _merged(self, other: Summary) -> Summary:
        longer, shorter = sorted((self.attempt_counts, other.attempt_counts), key=len, reverse=True)
        return replace(
            self,
            attempt_counts=longer + np.pad(shorter, (0, len(longer) - len(shorter))),
            outcome_counts=self.outcome_counts + other.outcome_counts,
            hint_weight_counts=self.hint_weight_counts + other.hint_weight_counts,
            _key_moments=self._key_moments + other._key_moments,
        )

    def _table(self) -> Table:
        return self.compare()._table()
