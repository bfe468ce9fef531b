"""What is kept of an attempt: a record of its checks and, in a trace, its values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._display import Displayed, Table
from ._parameters import CHECKS
from ._summary import Booleans, Integers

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

SECRET = "the values of rejected attempts are as secret as the key"
_ARRAYS = "y", "w", "c", "z", "r0", "ct0", "hint"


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
        """Whether each polynomial fails, in a column for each."""
        bits = np.arange(self._polynomials, dtype=np.uint16)
        return (self._masks[:, None] >> bits & 1).astype(bool)


@dataclass(frozen=True, eq=False, repr=False)
class Values(Displayed):
    """What each attempt of a signature computed, as read-only arrays that no repr shows.

    They are indexed by attempt, polynomial and coefficient. Every attempt has them all, as FIPS 204
    defines them, even after a check has failed. **They give away the key that made them.**

    Attributes:
        y: The mask: l polynomials.
        w: The commitment A·y: k polynomials, from 0 to q - 1. The others are centred on zero.
        c: The challenge, which is one polynomial and so has no axis for them.
        z: y + c·s1.
        r0: The low bits of w - c·s2.
        ct0: c·t0.
        hint: Whether adding c·t0 changes the high bits of w - c·s2.
    """

    y: Integers
    w: Integers
    c: Integers
    z: Integers
    r0: Integers
    ct0: Integers
    hint: Booleans
    _secret: bool = False

    def __post_init__(self) -> None:
        for name in _ARRAYS:
            getattr(self, name).flags.writeable = False

    @property
    def _caution(self) -> str:
        """For the end of a title."""
        return f". Do not share: {SECRET}" * self._secret

    def _table(self) -> Table:
        rows = [[name, str(getattr(self, name).shape)] for name in _ARRAYS]
        return Table(f"The values of each attempt{self._caution}", ["", "shape"], rows)
