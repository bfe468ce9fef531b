"""A public key for C, and the calls that use it. CFFI releases the GIL during each."""

from __future__ import annotations

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import InvalidKey, InvalidSignature
from .buffers import borrow, copy_bytes, exact_bytes
from .memory import allocate
from .suite import MALFORMED, MISMATCH, OK, Suite, failure

_NULL = ffi.NULL
_EXPANDED = OK, MISMATCH  # After these, a first verification has filled the whole expansion.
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
    suite: Suite
    encoded: bytes
    expansion: CData | None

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
        """Raises InvalidSignature if it is wrong. The prefix may be EXTERNAL_MU.

        The first verification expands the key on its way.
        """
        suite, held = self.suite, self.expansion
        data = message if type(message) is bytes else borrow(message, "message")
        try:
            if type(signature) is not bytes or len(signature) != suite.signature_size:
                signature = self.checked_signature(signature)
            expansion, space = (
                held or allocate(suite.public_expansion_size),
                suite.for_verify.take(),
            )
            status = _verify(
                suite.pointer,
                _NULL if held else self.encoded,
                expansion,
                signature,
                prefix,
                len(prefix) if prefix else 0,
                data,
                len(data),
                space.memory,
            )
        finally:
            if data is not message:
                ffi.release(data)
        suite.for_verify.append(space)
        if not held and status in _EXPANDED:
            self.expansion = expansion
        if status:
            raise refusal(status)


def verifying_key_of(suite: Suite, encoded: Buffer) -> VerifyingKey:
    if type(encoded) is not bytes or len(encoded) != suite.public_key_size:
        what = f"the {suite.name} public key"
        encoded = exact_bytes(encoded, suite.public_key_size, what, InvalidKey)
    key = VerifyingKey()
    key.suite, key.encoded, key.expansion = suite, encoded, None
    return key
