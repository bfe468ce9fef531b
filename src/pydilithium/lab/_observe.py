"""The call into the instrumented C signing loop."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np

from .._handles import signing_key
from .._message import prefix_for
from .._native import allocate, failure
from ..keys import PrivateKey
from ..parameters import ParameterSet
from ._bindings import ffi, lib
from ._records import RECORD, SIGNATURES_PER_KEY, Records

_ATTEMPTS_PER_MESSAGE = 8  # A log that proves too short is made again.


def throwaway_seed(params: ParameterSet, seed: int, index: int) -> bytes:
    label = f"pydilithium.lab {params} {seed} {index}"
    return hashlib.shake_256(label.encode()).digest(params.seed_size)


def throwaway_key(params: ParameterSet, seed: int, index: int) -> PrivateKey:
    return PrivateKey.from_seed(params, throwaway_seed(params, seed, index))


def numbered_messages(start: int, count: int) -> list[bytes]:
    """The message of each signature in a sample is its number."""
    return [number.to_bytes(8, "little") for number in range(start, start + count)]


def observe(
    key: PrivateKey, prefix: bytes, messages: Sequence[bytes]
) -> tuple[Records, memoryview]:
    """Signs deterministically. Returns the attempts by message, and the signatures end to end."""
    signer = signing_key(key)
    suite, room = signer.suite, _ATTEMPTS_PER_MESSAGE * len(messages)
    signatures = allocate(suite.signature_size * len(messages))
    workspace = allocate(lib.dl_workspace_bytes(suite.pointer, lib.DL_SIGN_MANY))
    while True:
        records, owners = np.empty(room, RECORD), np.empty(room, np.uint32)
        arrays = ffi.from_buffer("dl_lab_record[]", records), ffi.from_buffer("uint32_t[]", owners)
        log = ffi.new("dl_lab_log *", (*arrays, room, 0))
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
        if log.count <= room:
            by_message = np.argsort(owners[: log.count], kind="stable")
            return records.take(by_message), memoryview(ffi.buffer(signatures))
        room = log.count


def sign_with_key(params: ParameterSet, seed: int, index: int, signatures: int) -> Records:
    """The first signatures of one throwaway key."""
    messages = numbered_messages(index * SIGNATURES_PER_KEY, signatures)
    with throwaway_key(params, seed, index) as key:
        return observe(key, prefix_for(params, b""), messages)[0]
