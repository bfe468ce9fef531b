"""The calls that sign and verify many rows. CFFI releases the GIL during each.

A call does a bounded amount of work, so that its caller can notice Ctrl-C. It stops before a
message that is too long for any one call.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import InvalidSignature
from .memory import Secret, allocate, random_bytes
from .rows import Rows
from .suite import DETERMINISTIC, EXTERNAL_MU, OK, RND_SIZE, Suite, failure
from .verifying import VerifyingKey, verifying_key_of

# The work of one call, as the bytes that could be hashed in its time.
STEP_BYTES = 2**24

_UNVERIFIED: int = lib.DL_BAD_ARGUMENT


def _fitting(lengths: list[int]) -> int:
    """How many of these messages one call takes."""
    count = len(lengths)
    while count and sum(lengths[:count]) > STEP_BYTES:
        count //= 2
    return count


def sign_rows(
    suite: Suite,
    expansion: Secret,
    prefix: bytes,
    messages: Rows,
    start: int,
    stop: int,
    deterministic: bool,
) -> list[bytes]:
    """The signatures of the first few of these rows, which are not null."""
    count, size = _fitting(messages.lengths(start, stop)), suite.signature_size
    rnd = DETERMINISTIC if deterministic else random_bytes(RND_SIZE * count)
    signatures, space = allocate(size * count), suite.for_sign_many.take()
    status = lib.dl_sign_rows(
        suite.pointer,
        expansion.lend(),
        signatures,
        prefix,
        len(prefix) if prefix else 0,
        messages.part(start, start + count),
        rnd,
        count,
        space.memory,
    )
    suite.for_sign_many.append(space)
    if status:
        raise failure(status)
    view = ffi.buffer(signatures)
    return [view[at : at + size] for at in range(0, size * count, size)]


class Table:
    """Rows of a signature, a message and a key, with a status for each that starts as a failure.

    The rows are visited in an order that brings equal keys together. A `position` counts in it.
    """

    def __init__(
        self,
        signatures: Rows,
        messages: Rows,
        keys: VerifyingKey | Rows,
        expansions: Sequence[CData | None] = (),
    ) -> None:
        """`expansions`, if any, has for each row its key's expansion or None."""
        self._signatures, self._messages, self._keys = signatures, messages, keys
        self.count = count = messages.count
        if signatures.count != count or len(expansions) not in (0, count):
            raise ValueError("the columns of one call must be equally long")
        self.statuses = bytearray((_UNVERIFIED,)) * count
        self._results = ffi.from_buffer("uint8_t[]", self.statuses)
        self._pointer = table = ffi.new("dl_table *")
        table.signatures, table.messages = signatures.pointer, messages.pointer
        self._order = None
        if isinstance(keys, VerifyingKey):
            # Held here, since a thread that prepares the key meanwhile replaces the key's own.
            table.expansion = self._expansion = keys.prepare()
            return
        if keys.count != count:
            raise ValueError("the columns of one call must be equally long")
        table.keys = keys.pointer
        table.order = self._order = ffi.new("uint64_t[]", count)
        lib.dl_order_by_key(self._order, ffi.new("uint64_t[]", count), keys.pointer, count)
        if any(expansions):
            self._expansions = expansions, ffi.new("void *[]", [e or ffi.NULL for e in expansions])
            table.expansions = self._expansions[1]

    def verify(
        self, suite: Suite, prefix: bytes, start: int, stop: int, chosen: bytes | None = None
    ) -> int:
        """Verifies from one position on, and returns the position that it reached.

        If the keys are of several suites, `chosen` marks the rows of this one.
        """
        if not 0 <= start <= stop <= self.count or (chosen and len(chosen) != self.count):
            raise ValueError("the rows to verify are outside the table")
        space = suite.for_verify_many.take()
        reached: int = lib.dl_verify_rows(
            suite.pointer,
            self._results,
            self._pointer,
            chosen or ffi.NULL,
            prefix,
            len(prefix),
            start,
            stop,
            STEP_BYTES,
            space.memory,
        )
        suite.for_verify_many.append(space)
        return reached

    def verify_long(
        self,
        suite: Suite,
        prefix: bytes,
        position: int,
        mu_of: Callable[[VerifyingKey, bytes, Buffer], bytes],
    ) -> None:
        """For the row at which `verify` could not start, whose message `mu_of` hashes."""
        row = position if self._order is None else self._order[position] % 2**32
        key = self._keys if isinstance(self._keys, VerifyingKey) else self._keys[row]
        key = key if isinstance(key, VerifyingKey) else verifying_key_of(suite, key)
        mu = mu_of(key, prefix, self._messages[row])
        try:
            key.verify(self._signatures[row], EXTERNAL_MU, mu)
        except InvalidSignature:
            return
        self.statuses[row] = OK
