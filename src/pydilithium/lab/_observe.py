"""The call into the instrumented C signing loop."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._handles import signing_key
from .._message import prefix_for
from .._native import allocate, failure
from ..keys import PrivateKey
from ..parameters import ParameterSet
from ._attempts import RECORD, SIGNATURES_PER_KEY, Records, Values
from ._bindings import ffi, lib
from ._parameters import N

_ATTEMPTS_PER_MESSAGE = 8  # A log that proves too short is made again.

# dl_lab_values
_VECTOR = np.dtype((np.int32, (lib.DL_LAB_MAX_POLYNOMIALS, N)))
_VALUES = np.dtype(
    [
        ("y", _VECTOR),
        ("w", _VECTOR),
        ("c", np.int32, N),
        ("z", _VECTOR),
        ("r0", _VECTOR),
        ("ct0", _VECTOR),
        ("hint", np.uint8, (lib.DL_LAB_MAX_POLYNOMIALS, N // 8)),
    ]
)


def throwaway_seed(params: ParameterSet, seed: int, index: int) -> bytes:
    label = f"pydilithium.lab {params} {seed} {index}"
    return hashlib.shake_256(label.encode()).digest(params.seed_size)


def throwaway_key(params: ParameterSet, seed: int, index: int) -> PrivateKey:
    return PrivateKey.from_seed(params, throwaway_seed(params, seed, index))


def numbered_messages(start: int, count: int) -> list[bytes]:
    """The message of each signature in a sample is its number."""
    return [number.to_bytes(8, "little") for number in range(start, start + count)]


def _sign_logged(
    key: PrivateKey, prefix: bytes, messages: Sequence[bytes], keep_values: bool
) -> tuple[Records, NDArray[np.void], memoryview]:
    signer = signing_key(key)
    suite, capacity = signer.suite, _ATTEMPTS_PER_MESSAGE * len(messages)
    signatures = allocate(suite.signature_size * len(messages))
    workspace = allocate(lib.dl_workspace_bytes(suite.pointer, lib.DL_SIGN_MANY))
    while True:
        records, owners = np.empty(capacity, RECORD), np.empty(capacity, np.uint32)
        values = np.empty(capacity if keep_values else 0, _VALUES)
        arrays = (
            ffi.from_buffer("dl_lab_record[]", records),
            ffi.from_buffer("uint32_t[]", owners),
            ffi.from_buffer("dl_lab_values[]", values) if keep_values else ffi.NULL,
        )
        log = ffi.new("dl_lab_log *", (*arrays, capacity, 0))
        status = lib.dl_lab_sign_vartime(
            suite.pointer,
            signer.expansion().lend(),
            signatures,
            prefix,
            len(prefix),
            b"".join(messages),
            list(map(len, messages)),
            len(messages),
            log,
            workspace,
        )
        if status:
            raise failure(status)
        if log.count <= capacity:
            by_message = np.argsort(owners[: log.count], kind="stable")
            return records.take(by_message), values[: log.count], memoryview(ffi.buffer(signatures))
        capacity = log.count


def observe(
    key: PrivateKey, prefix: bytes, messages: Sequence[bytes]
) -> tuple[Records, memoryview]:
    """Signs deterministically. Returns the attempts by message, and the signatures end to end."""
    records, _, signatures = _sign_logged(key, prefix, messages, keep_values=False)
    return records, signatures


def observe_values(key: PrivateKey, prefix: bytes, message: bytes) -> tuple[Records, Values, bytes]:
    """As `observe` for one message, with its values."""
    records, logged, signature = _sign_logged(key, prefix, [message], keep_values=True)
    k, l = key.params.k, key.params.l
    lengths = {"y": l, "w": k, "c": N, "z": l, "r0": k, "ct0": k, "hint": k}
    values: dict[str, Any] = {
        name: logged[name][:, :length].copy() for name, length in lengths.items()
    }
    values["hint"] = np.unpackbits(values["hint"], axis=-1, bitorder="little").view(bool)
    return records, Values(**values), bytes(signature)


def sign_with_key(params: ParameterSet, seed: int, index: int, signatures: int) -> Records:
    """The first signatures of one throwaway key."""
    messages = numbered_messages(index * SIGNATURES_PER_KEY, signatures)
    with throwaway_key(params, seed, index) as key:
        return observe(key, prefix_for(params, b""), messages)[0]
