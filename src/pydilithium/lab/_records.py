"""Every attempt of a run, as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._display import Displayed, Table
from ._extras import needed_by
from ._parameters import CHECKS, AnyParameters, N, bound, known_check, polynomials
from ._saving import File, save
from ._summary import OUTCOMES, Booleans, Comparison, Integers, Summary

if TYPE_CHECKING:
    import pandas as pd

# dl_lab_record
RECORD = np.dtype(
    [
        ("norm", np.int32, len(CHECKS)),
        ("first", np.int16, len(CHECKS)),
        ("failing", np.uint16, len(CHECKS)),
    ]
)
FIELDS = ("norm", "first", "failing")
Records: TypeAlias = NDArray[np.void]

# Signature i is made with key i // SIGNATURES_PER_KEY. Seeds and saved samples rely on this value.
SIGNATURES_PER_KEY = 256


@dataclass(frozen=True, eq=False)
class Check:
    """One check over all attempts, a row for each."""

    bound: int
    """The least norm that fails."""
    norm: Integers
    """The infinity norm; for the hint, its weight."""
    first: Integers
    """256 * polynomial + coefficient of the first failure, or -1."""
    _masks: Integers
    _polynomials: int

    @property
    def passed(self) -> Booleans:
        return self.first < 0

    @property
    def failing(self) -> Booleans:
        """Whether each polynomial fails: a column for each."""
        bits = np.arange(self._polynomials, dtype=np.uint16)
        return (self._masks[:, None] >> bits & 1).astype(bool)


@dataclass(frozen=True, eq=False, repr=False)
class Sample(Displayed):
    """The attempts of some signatures, in order: all of the first signature's, then the next's."""

    params: AnyParameters
    seed: int
    simulated: bool
    _records: Records

    def __post_init__(self) -> None:
        self._records.flags.writeable = False

    def __len__(self) -> int:
        return len(self.attempts)

    @cached_property
    def attempts(self) -> Integers:
        """For each signature, how many attempts it took."""
        counts = np.diff(np.flatnonzero(self.accepted), prepend=-1)
        counts.flags.writeable = False
        return counts

    @property
    def mean_attempts(self) -> float:
        return len(self._records) / len(self)

    @property
    def accepted(self) -> Booleans:
        """For each attempt, whether it passed all four checks."""
        return self.z.passed & self.r0.passed & self.ct0.passed & self.hint.passed

    @property
    def signature_index(self) -> Integers:
        """For each attempt, the signature that it belongs to."""
        return np.repeat(np.arange(len(self)), self.attempts)

    @property
    def z(self) -> Check:
        return self.check("z")

    @property
    def r0(self) -> Check:
        return self.check("r0")

    @property
    def ct0(self) -> Check:
        return self.check("ct0")

    @property
    def hint(self) -> Check:
        """It fails from the coefficient at which the running weight passes omega."""
        return self.check("hint")

    def check(self, name: str) -> Check:
        column = CHECKS.index(known_check(name))
        norm, first, masks = (self._records[f][:, column] for f in ("norm", "first", "failing"))
        return Check(bound(self.params, name), norm, first, masks, polynomials(self.params, name))

    def summary(self) -> Summary:
        outcomes = np.zeros(len(self._records), np.uint8)
        for bit, name in enumerate(CHECKS):
            outcomes |= (~self.check(name).passed).view(np.uint8) << bit
        keys = self.signature_index // SIGNATURES_PER_KEY
        cells = np.bincount(OUTCOMES * keys + outcomes, minlength=OUTCOMES * (keys[-1] + 1))
        by_key = cells.reshape(-1, OUTCOMES).astype(np.int64)
        weights = self.hint.norm[self.r0.passed & self.ct0.passed]
        return Summary(
            self.params,
            self.seed,
            self.simulated,
            np.bincount(self.attempts),
            by_key.sum(axis=0),
            np.bincount(weights, minlength=N * self.params.k + 1),
            by_key.T @ by_key,
        )

    def compare(self, confidence: float = 0.99) -> Comparison:
        """Pass rates and mean attempts, with confidence intervals, beside their theory."""
        return self.summary().compare(confidence)

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each attempt. A `_failing` column has bit i set if polynomial i fails."""
        with needed_by("to_dataframe"):
            import pandas as pd

        starts = np.repeat(np.cumsum(self.attempts) - self.attempts, self.attempts)
        columns: dict[str, NDArray[Any]] = {
            "signature": self.signature_index,
            "attempt": np.arange(len(starts)) - starts + 1,
            "accepted": self.accepted,
        }
        for name in CHECKS:
            check = self.check(name)
            columns[f"{name}_passed"] = check.passed
            columns["hint_weight" if name == "hint" else f"{name}_norm"] = check.norm
            columns[f"{name}_first"] = check.first
            columns[f"{name}_failing"] = check._masks
        return pd.DataFrame(columns)

    def save(self, file: File) -> None:
        """Writes an .npz file for `lab.load`."""
        arrays = {field: self._records[field] for field in FIELDS}
        save(file, "sample", self.params, self.seed, self.simulated, arrays)

    def _table(self) -> Table:
        return self.summary()._table()
