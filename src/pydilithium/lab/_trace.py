"""One signature, attempt by attempt."""

from __future__ import annotations

import warnings
from dataclasses import dataclass

from .._message import prefix_for
from .._native import copy_bytes
from .._types import Buffer
from ..keys import PrivateKey, PublicKey
from ..parameters import ParameterSet
from ._display import Displayed, Table
from ._observe import observe, throwaway_key
from ._parameters import CHECKS, N
from ._records import Check, Sample
from ._sampling import checked_seed, real_parameters

_SECRET = "the values of rejected attempts are as secret as the key"


def _cell(check: Check, attempt: int) -> str:
    norm, first = check.norm[attempt], int(check.first[attempt])
    return str(norm) if first < 0 else f"fails at [{first // N}][{first % N}]: {norm}"


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Displayed):
    """A deterministic signature, and its attempts as a sample of one."""

    signature: bytes
    public_key: PublicKey
    sample: Sample
    _secret: bool

    @property
    def attempts(self) -> int:
        return int(self.sample.attempts[0])

    def _table(self) -> Table:
        checks = list(map(self.sample.check, CHECKS))
        limits = [f"{name} < {self.sample.check(name).bound}" for name in CHECKS[:-1]]
        limits.append(f"hint weight <= {self.sample.params.omega}")
        rows = [
            [str(i + 1), *(_cell(check, i) for check in checks), "accepted" if ok else "restart"]
            for i, ok in enumerate(self.sample.accepted)
        ]
        title = f"{self.sample.params}: norms, and first failures at [polynomial][coefficient]"
        if self._secret:
            title += f". Do not share: {_SECRET}"
        return Table(title, ["attempt", *limits, "verdict"], rows)


def trace(
    signer: PrivateKey | ParameterSet | str,
    message: Buffer = b"",
    context: Buffer | None = b"",
    *,
    seed: int = 0,
) -> Trace:
    """Signs deterministically, and keeps every check of every attempt.

    Given a parameter set, it makes a throwaway key from `seed`. Given a key, it warns.
    """
    own_key, seed = isinstance(signer, PrivateKey), checked_seed(seed)
    key = (
        signer
        if isinstance(signer, PrivateKey)
        else throwaway_key(real_parameters(signer), seed, 0)
    )
    prefix, data = prefix_for(key.params, context), copy_bytes(message, "message")
    if own_key:
        warnings.warn(
            f"{_SECRET}, and tracing is not constant-time: do not share this trace or save it in "
            "a notebook",
            stacklevel=2,
        )
    records, signature = observe(key, prefix, [data])
    return Trace(
        bytes(signature), key.public_key(), Sample(key.params, seed, False, records), own_key
    )
