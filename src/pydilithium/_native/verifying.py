"""A public key for C, and the calls that use it. CFFI releases the GIL during each."""

from __future__ import annotations

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import InvalidKey, InvalidSignature
from .buffers import borrow, byte_view, copy_bytes, exact_bytes
from .memory import allocate
from .suite import MALFORMED, MISMATCH, OK, Suite, failure

_NULL = ffi.NULL
_EXPANDED = OK, MISMATCH  # After these, a first verification has filled the whole expansion.
_verify = lib.dl_verify
_verify_held, _verify_first = lib.dl_handle_verify, lib.dl_handle_verify_first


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

    def verify_without_context(self, signature: Buffer, message: Buffer) -> None:
        """`verify` with the empty prefix, by a shorter way for the commonest arguments."""
        suite = self.suite
        if not (
            type(message) is bytes
            and type(signature) is bytes
            and len(signature) == suite.signature_size
        ):
            self.verify(signature, suite.empty_prefix, message)
            return
        space = suite.for_verify.take()
        if (held := self.expansion) is not None:
            status = _verify_held(space.handle, held, signature, message, len(message))
        else:
            fresh = allocate(suite.public_expansion_size)
            status = _verify_first(
                space.handle, self.encoded, fresh, signature, message, len(message)
            )
            if status in _EXPANDED:
                self.expansion = fresh
        suite.for_verify.append(space)
        if status:
            raise refusal(status)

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
        if not held and status in _EXPANDED:
            self.expansion = expansion
        return status
