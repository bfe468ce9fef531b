"""Samples and traces. A sample replays a signature as a trace, which holds a sample of one."""

from __future__ import annotations

import operator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._message import prefix_for
from ..keys import PublicKey
from ..parameters import ParameterSet
from ._attempts import FIELDS, SIGNATURES_PER_KEY, Check, Records, Values
from ._display import Displayed, Table
from ._extras import needed_by
from ._observe import numbered_messages, observe_values, throwaway_key
from ._parameters import CHECKS, AnyParameters, N, bound, known_check, polynomials
from ._saving import File, save
from ._simulation import simulate_values
from ._summary import OUTCOMES, Booleans, Comparison, Integers, Summary

if TYPE_CHECKING:
    import pandas as pd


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

    def replay(self, index: int) -> Trace:
        """Makes one signature of the sample again, to show what happened in it.

        Args:
            index: The signature's place, as in `attempts`. A negative one counts from the end.

        Returns:
            Its trace, with the values of every attempt.

        Raises:
            IndexError: There is no such signature.
            ValueError: The seed does not give the recorded attempts, as when another release of
                NumPy made a saved simulation.
        """
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no signature {index} in a sample of {len(self):,}")
        number = int(index) % len(self)
        trace = self._simulate_again(number) if self.simulated else self._sign_again(number)
        start = self.attempts[:number].sum()
        recorded = self._records[start : start + self.attempts[number]]
        if not np.array_equal(trace.sample._records, recorded):
            raise ValueError(
                f"seed {self.seed} does not give the recorded attempts of signature {number}, so "
                "it cannot be replayed"
            )
        return trace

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

    def _sign_again(self, number: int) -> Trace:
        params, (message,) = ParameterSet(self.params.name), numbered_messages(number, 1)
        with throwaway_key(params, self.seed, number // SIGNATURES_PER_KEY) as key:
            records, values, signature = observe_values(key, prefix_for(params, b""), message)
            sample = replace(self, _records=records)
            return Trace(message, signature, key.public_key(), sample, values)

    def _simulate_again(self, number: int) -> Trace:
        key_index, place = divmod(number, SIGNATURES_PER_KEY)
        start = int(self.attempts[number - place : number].sum())
        stop = start + int(self.attempts[number])
        records, values = simulate_values(self.params, self.seed, key_index, start, stop)
        return Trace(None, None, None, replace(self, _records=records), values)

    def _table(self) -> Table:
        return self.summary()._table()


def _cell(check: Check, attempt: int) -> str:
    norm, first = check.norm[attempt], int(check.first[attempt])
    return str(norm) if first < 0 else f"fails at [{first // N}][{first % N}]: {norm}"


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Displayed):
    """One deterministic signature, which shows as a table of its attempts.

    Attributes:
        message: What was signed.
        signature: The signature. The replay of a simulation has none, and no message or key.
        public_key: The key that verifies it.
        sample: Its attempts, as a sample of one signature.
        values: The arrays that each attempt computed.
    """

    message: bytes | None
    signature: bytes | None
    public_key: PublicKey | None
    sample: Sample
    values: Values

    @property
    def attempts(self) -> int:
        """How many attempts the signature took."""
        return int(self.sample.attempts[0])

    def _table(self) -> Table:
        checks = list(map(self.sample.check, CHECKS))
        limits = [f"{name} < {self.sample.check(name).bound}" for name in CHECKS[:-1]]
        limits.append(f"hint weight <= {self.sample.params.omega}")
        rows = [
            [str(i + 1), *(_cell(check, i) for check in checks), "accepted" if ok else "restart"]
            for i, ok in enumerate(self.sample.accepted)
        ]
        title = (
            f"{self.sample.params}{', simulated' * self.sample.simulated}: norms, and first "
            f"failures at [polynomial][coefficient]{self.values._caution}"
        )
        return Table(title, ["attempt", *limits, "verdict"], rows)
