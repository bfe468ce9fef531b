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
    """One check over all the attempts of a sample. Each array has a row for each attempt.

    Attributes:
        bound: The least norm that fails.
        norm: The infinity norm or, for the hint, its weight.
        first: 256·polynomial + coefficient of the first failure, or -1.
    """

    bound: int
    norm: Integers
    first: Integers
    _masks: Integers
    _polynomials: int

    @property
    def passed(self) -> Booleans:
        """Whether the check passed."""
        return self.first < 0

    @property
    def failing(self) -> Booleans:
        """Whether each polynomial fails: a column for each."""
        bits = np.arange(self._polynomials, dtype=np.uint16)
        return (self._masks[:, None] >> bits & 1).astype(bool)


@dataclass(frozen=True, eq=False, repr=False)
class Sample(Displayed):
    """Every attempt of some signatures, in order: all of the first signature's, then the next's.

    Each attempt has all four checks, as FIPS 204 defines them, even after one has failed. It takes
    32 bytes. `len` counts the signatures.

    Attributes:
        params: The parameters.
        seed: The seed of the run.
        simulated: Whether `lab.simulate` made it, rather than the C loop.
    """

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
        """The mean attempts of a signature."""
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
        """The check of z = y + c·s1."""
        return self.check("z")

    @property
    def r0(self) -> Check:
        """The check of r0, the low bits of w - c·s2."""
        return self.check("r0")

    @property
    def ct0(self) -> Check:
        """The check of c·t0."""
        return self.check("ct0")

    @property
    def hint(self) -> Check:
        """The check of the hint, which fails from where its running weight passes omega."""
        return self.check("hint")

    def check(self, name: str) -> Check:
        """Gives a check by its name.

        Args:
            name: `"z"`, `"r0"`, `"ct0"` or `"hint"`.

        Raises:
            ValueError: The name is unknown.
        """
        column = CHECKS.index(known_check(name))
        norm, first, masks = (self._records[f][:, column] for f in ("norm", "first", "failing"))
        return Check(bound(self.params, name), norm, first, masks, polynomials(self.params, name))

    def summary(self) -> Summary:
        """Gives the counts alone, as a run with `summary=True` would."""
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
        """Sets the measured pass rates and mean attempts beside their theory, as `Summary.compare`.

        Args:
            confidence: That of the intervals.

        Raises:
            ValueError: The confidence is not strictly between 0 and 1.
        """
        return self.summary().compare(confidence)

    def to_dataframe(self) -> pd.DataFrame:
        """Gives a row for each attempt. A `_failing` column has bit i set if polynomial i fails.

        Raises:
            ModuleNotFoundError: pandas is not installed.
        """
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
        """Writes an .npz file for `lab.load`. A save that fails leaves an earlier file in place.

        Args:
            file: A path, which is used exactly as named, or a binary file.

        Raises:
            OSError: The file cannot be written.
        """
        arrays = {field: self._records[field] for field in FIELDS}
        save(file, "sample", self.params, self.seed, self.simulated, arrays)

    def _table(self) -> Table:
        return self.summary()._table()
