"""Test vectors in which one check alone rejects an attempt."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count, islice

import numpy as np

from .. import reference
from .._message import prefix_for
from ..errors import Error
from ..parameters import ParameterSet
from ..reference import encoding, ring, rounding
from ._display import Displayed, Table
from ._observe import numbered_messages, observe, throwaway_key, throwaway_seed
from ._parameters import CHECKS, bound
from ._records import Sample
from ._sampling import real_parameters

_MESSAGES_AT_ONCE = 256

# c·t0 fails in one attempt of 10^8, and only in these sets, so the search takes minutes.
# tests/lab/find_ct0_cases.py finds the index of a throwaway key and the number of a message.
CT0_STARTS = {
    "ML-DSA-44": (322755, 1260099),
    "Dilithium2": (594937, 3077215),
    "Dilithium2-AES": (190331, 541432),
}


@dataclass(frozen=True)
class RejectionCase:
    """A key and a message whose deterministic signing has an attempt that fails one check alone.

    Attributes:
        seed: The 32 bytes from which the key is generated. It is public, so it protects nothing.
        message: The message, which is signed with an empty context.
        attempt: The index of that attempt, from 0, as in the arrays of `Trace.values`.
        norm: Its infinity norm in that check or, for the hint, its weight.
        signature: The right signature. A signer that accepts the attempt gives another.
    """

    seed: bytes
    message: bytes
    attempt: int
    norm: int
    signature: bytes = field(repr=False)


class RejectionCases(Displayed, dict[str, RejectionCase]):
    """A dictionary from the name of a check to its `RejectionCase`, which shows as a table."""

    def __init__(self, params: ParameterSet, cases: dict[str, RejectionCase]) -> None:
        super().__init__(cases)
        self._params = params

    def _table(self) -> Table:
        rows = [
            [
                check,
                *map(str, (case.attempt, case.norm, bound(self._params, check))),
                case.message.hex(),
                case.seed.hex(),
            ]
            for check, case in self.items()
        ]
        header = ["check", "attempt, from 0", "norm", "least that fails", "message", "seed"]
        return Table(f"{self._params}: attempts that fail one check alone", header, rows)


def search(params: ParameterSet, check: str, key_index: int, start: int) -> tuple[int, int]:
    """The first message from number `start` on that is a case, and the index of its attempt."""
    with throwaway_key(params, 0, key_index) as key:
        for first in count(start, _MESSAGES_AT_ONCE):
            messages = numbered_messages(first, _MESSAGES_AT_ONCE)
            sample = Sample(params, 0, False, observe(key, prefix_for(params, b""), messages)[0])
            results = sample.check(check)
            # A c·t0 that is exactly on its bound is a thousand times rarer still.
            wanted = ~results.passed if check == "ct0" else results.norm == results.bound
            for other in set(CHECKS) - {check}:
                wanted &= sample.check(other).passed
            if wanted.any():
                break
    row = int(wanted.argmax())
    signature = int(sample.signature_index[row])
    return first + signature, row - int(np.sum(sample.attempts[:signature]))


def _model_norms(params: ParameterSet, sk: bytes, attempt: reference.Attempt) -> dict[str, int]:
    """What Algorithm 7 compares with its four bounds."""
    parts, gamma2 = encoding.sk_decode(params, sk), params.gamma2
    z = map(ring.add, attempt.y, ring.scale(attempt.c, parts.s1))
    r = [x for p in map(ring.subtract, attempt.w, ring.scale(attempt.c, parts.s2)) for x in p]
    ct0 = [x for poly in ring.scale(attempt.c, parts.t0) for x in poly]
    return {
        "z": ring.norm(*z),
        "r0": ring.norm([rounding.low_bits(x, gamma2) for x in r]),
        "ct0": ring.norm(ct0),
        "hint": sum(rounding.make_hint(-a, b + a, gamma2) for a, b in zip(ct0, r, strict=True)),
    }


def _confirmed_case(params: ParameterSet, check: str, key_index: int, start: int) -> RejectionCase:
    number, attempt = search(params, check, key_index, start)
    seed, (message,) = throwaway_seed(params, 0, key_index), numbered_messages(number, 1)
    pk, sk = reference.keygen(params, seed)
    mu = reference.message_representative(params, pk, reference.format_message(params, message))
    failed: list[list[str]] = []
    for each in islice(reference.attempts(params, sk, mu), attempt + 1):
        norms = _model_norms(params, sk, each)
        failed.append([name for name in CHECKS if norms[name] >= bound(params, name)])
    if not all(failed) or failed[-1] != [check]:
        raise Error(f"the C loop and the model disagree on the {check} case of {params}")
    return RejectionCase(seed, message, attempt, norms[check], reference.sign_mu(params, sk, mu))


def rejection_cases(params: ParameterSet | str) -> RejectionCases:
    """Gives test vectors that catch a signer which rejects too little.

    Such a signer passes most tests, since a signature that leaks the key may still verify. In each
    case, deterministic signing reaches an attempt that fails one check and passes the other three.
    For z, r0 and the hint it fails by the least amount, so a bound that is off by one shows too.

    The C loop finds each case, and `pydilithium.reference` confirms it and makes its signature.
    That takes about a second, and gives the same cases on every backend.

    Args:
        params: A standard parameter set, or its name.

    Returns:
        A dictionary of a `RejectionCase` for each of `"z"`, `"r0"`, `"ct0"` and `"hint"`. It has
        `"ct0"` only for ML-DSA-44, Dilithium2 and Dilithium2-AES, since elsewhere tau·2¹² < gamma2
        and that check cannot fail.

    Raises:
        TypeError: The parameters are custom ones, which the C loop does not have.
        ValueError: The name is unknown.
    """
    params = real_parameters(params)
    starts = dict.fromkeys(CHECKS, (0, 0))
    if params.tau * 2 ** (params.d - 1) < params.gamma2:
        del starts["ct0"]
    else:
        starts["ct0"] = CT0_STARTS[params.name]
    cases = {check: _confirmed_case(params, check, *start) for check, start in starts.items()}
    return RejectionCases(params, cases)
