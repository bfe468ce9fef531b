"""A public key for C, and the calls that use it. CFFI releases the GIL during each."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import InvalidKey, InvalidSignature
from .buffers import borrow, byte_view, copy_bytes, exact_bytes
from .memory import allocate
from .suite import MALFORMED, MISMATCH, OK, Suite, failure, require_size

_NULL = ffi.NULL
_verify = lib.dl_verify


def refusal(status: int) -> Exception:
    """The error for a verification's status other than OK."""
    if status == MALFORMED:
        return InvalidSignature("malformed signature: z is out of range or the hint is invalid")
    if status == MISMATCH:
        return InvalidSignature("the signature does not match this key, message and context")
    return failure(status)


class VerifyingKey:
    """`expansion` is published by one assignment, and its memory is never written again."""

    __slots__ = ("encoded", "expansion", "suite")

    def __init__(self, suite: Suite, encoded: Buffer) -> None:
        if type(encoded) is not bytes or len(encoded) != suite.public_key_size:
            what = f"the {suite.name} public key"
            encoded = exact_bytes(encoded, suite.public_key_size, what, InvalidKey)
        self.suite = suite
        self.encoded = encoded
        self.expansion: CData | None = None

    def prepare(self) -> CData:
        if self.expansion is None:
            suite = self.suite
            expansion, space = allocate(suite.public_expansion_size), suite.for_keys.take()
            lib.dl_expand_public(suite.pointer, expansion, self.encoded, space.memory)
            suite.for_keys.append(space)
            self.expansion = expansion
        return self.expansion

    def checked_signature(self, signature: Buffer) -> bytes:
        signature, size = copy_bytes(signature, "signature"), self.suite.signature_size
        if len(signature) != size:
            raise InvalidSignature(
                f"the {self.suite.name} signature must be {size} bytes, not {len(signature)}"
            )
        return signature

    def verify(self, signature: Buffer, prefix: bytes, message: Buffer) -> None:
        """Raises InvalidSignature if it is wrong. The prefix may be EXTERNAL_MU."""
        if type(signature) is not bytes or len(signature) != self.suite.signature_size:
            byte_view(message, "message")  # A caller's mistake outranks a bad signature.
            signature = self.checked_signature(signature)
        if type(message) is bytes:
            status = self._status(signature, prefix, message)
        else:
            with borrow(message, "message") as borrowed:
                status = self._status(signature, prefix, borrowed)
        if status:
            raise refusal(status)

    def _status(self, signature: bytes, prefix: bytes, message: bytes | CData) -> int:
        """The first verification expands the key on its way."""
        suite, held = self.suite, self.expansion
        expansion = held or allocate(suite.public_expansion_size)
        space = suite.for_verify.take()
        status: int = _verify(
            suite.pointer,
            _NULL if held else self.encoded,
            expansion,
            signature,
            prefix,
            len(prefix) if prefix else 0,
            message,
            len(message),
            space.memory,
        )
        suite.for_verify.append(space)
        if not held and status in (OK, MISMATCH):
            self.expansion = expansion
        return status


def verify_many(
    keys: Sequence[VerifyingKey],
    signatures: Sequence[bytes],
    prefix: bytes,
    messages: Sequence[bytes],
) -> bytes:
    """A status for each signature. There is one key for all, or one for each, of one suite."""
    suite, count = keys[0].suite, len(signatures)
    if any(key.suite is not suite for key in keys):
        raise ValueError("the keys of one call must share a parameter set and a backend")
    size = suite.signature_size
    if set(map(len, signatures)) != {size}:
        never_valid = b"\xff" * size  # Its hint counts are above omega.
        signatures = [each if len(each) == size else never_valid for each in signatures]
    claimed, joined, lengths = b"".join(signatures), b"".join(messages), list(map(len, messages))
    require_size("the signatures", len(claimed), size * len(lengths))
    require_size("the messages", len(joined), sum(lengths))
    # This list keeps alive what C is given.
    pairs = [(ffi.from_buffer("uint8_t[]", key.encoded), key.expansion or _NULL) for key in keys]
    results, space = allocate(count), suite.for_verify_many.take()
    status = lib.dl_verify_many(
        suite.pointer,
        results,
        pairs,
        len(pairs),
        claimed,
        prefix,
        len(prefix) if prefix else 0,
        joined,
        lengths,
        count,
        space.memory,
    )
    suite.for_verify_many.append(space)
    if status:
        raise failure(status)
    return bytes(ffi.buffer(results))
