"""A parameter set on a backend, and the calls into C. CFFI releases the GIL during each."""

from __future__ import annotations

from ._buffers import allocate, allocate_secret, borrow, copy_bytes
from ._core import ffi, lib
from ._errors import Error, InvalidKey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from typing_extensions import Buffer

    from ._buffers import CData
    from ._params import ParameterSet

NULL: CData = ffi.NULL
EXTERNAL_MU = NULL  # As a prefix: the message is mu itself.
DETERMINISTIC = NULL  # As rnd.

OK: int = lib.DL_OK
MALFORMED: int = lib.DL_SIGNATURE_MALFORMED
MISMATCH: int = lib.DL_SIGNATURE_MISMATCH

_KEY_FAULTS = {
    lib.DL_KEY_OUT_OF_RANGE: "a coefficient of s1 or s2 is out of range",
    lib.DL_KEY_WRONG_T0: "t0 does not match rho, s1 and s2",
    lib.DL_KEY_WRONG_TR: "tr is not the hash of the public key",
}

_sign = lib.dl_sign
_verify = lib.dl_verify


class _Workspace:
    """C's scratch memory for one call at a time, and room for that call's public output."""

    __slots__ = ("memory", "output", "output_view")

    def __init__(self, size: int, output_size: int) -> None:
        self.memory = ffi.new("uint8_t[]", size)
        self.output = allocate(output_size)
        self.output_view = ffi.buffer(self.output)


class _Pool(list[_Workspace]):
    """Idle workspaces: as many as there have been calls at once. append gives one back."""

    __slots__ = ("_sizes",)

    def __init__(self, native: CData, operation: int, output_size: int = 0) -> None:
        self._sizes = lib.dl_workspace_bytes(native, operation), output_size

    def take(self) -> _Workspace:
        try:
            return self.pop()
        except IndexError:
            return _Workspace(*self._sizes)


def _signing_failure(status: int) -> Error:
    if status == lib.DL_ATTEMPTS_EXHAUSTED:
        return Error("signing used up its mask counter without an accepted attempt")
    return Error(f"signing failed with status {status}")


class Suite:
    """Callers check the lengths of all that has a fixed one. A prefix may be EXTERNAL_MU."""

    def __init__(self, params: ParameterSet, backend: CData) -> None:
        self.params = params
        self.backend: str = ffi.string(backend.name).decode()
        self.native = native = ffi.new("dl_suite *", (params._native[0], backend[0]))
        self.signature_size = params.signature_size
        self.empty_prefix = b"" if params._native.round3 else b"\0\0"
        self._private_expansion_size = lib.dl_private_expansion_bytes(native)
        self.public_expansion_size: int = lib.dl_public_expansion_bytes(native)
        self._for_keys = _Pool(native, lib.DL_KEYS, params.public_key_size)
        self._for_sign = _Pool(native, lib.DL_SIGN, params.signature_size)
        self._for_sign_many = _Pool(native, lib.DL_SIGN_MANY)
        self._for_verify = _Pool(native, lib.DL_VERIFY)
        self._for_verify_many = _Pool(native, lib.DL_VERIFY_MANY)

    def generate(self, private_key: CData, seed: CData) -> bytes:
        """Fills in the private key, and returns the public one."""
        space = self._for_keys.take()
        lib.dl_generate(self.native, space.output, private_key, seed, space.memory)
        public_key: bytes = space.output_view[:]
        self._for_keys.append(space)
        return public_key

    def import_private(self, private_key: CData) -> bytes:
        """Checks a private key, and returns the public one."""
        space = self._for_keys.take()
        status = lib.dl_import_private(self.native, space.output, private_key, space.memory)
        public_key: bytes = space.output_view[:]
        self._for_keys.append(space)
        if status:
            raise InvalidKey(f"inconsistent {self.params} private key: {_KEY_FAULTS[status]}")
        return public_key

    def expand_private(self, private_key: CData) -> CData:
        expansion = allocate_secret(self._private_expansion_size)
        space = self._for_keys.take()
        lib.dl_expand_private(self.native, expansion, private_key, space.memory)
        self._for_keys.append(space)
        return expansion

    def expand_public(self, public_key: bytes) -> CData:
        expansion = allocate(self.public_expansion_size)
        space = self._for_keys.take()
        lib.dl_expand_public(self.native, expansion, public_key, space.memory)
        self._for_keys.append(space)
        return expansion

    def sign(self, expansion: CData, prefix: bytes, message: bytes | CData, rnd: bytes) -> bytes:
        space = self._for_sign.take()
        status = _sign(
            self.native,
            expansion,
            space.output,
            prefix,
            len(prefix) if prefix else 0,
            message,
            len(message),
            rnd,
            space.memory,
        )
        signature: bytes = space.output_view[:]
        self._for_sign.append(space)
        if status:
            raise _signing_failure(status)
        return signature

    def sign_many(
        self, expansion: CData, prefix: bytes, messages: Sequence[bytes], rnd: bytes
    ) -> list[bytes]:
        size, total = self.signature_size, self.signature_size * len(messages)
        signatures = allocate(total)
        space = self._for_sign_many.take()
        status = lib.dl_sign_many(
            self.native,
            expansion,
            signatures,
            prefix,
            len(prefix) if prefix else 0,
            b"".join(messages),
            list(map(len, messages)),
            rnd,
            len(messages),
            space.memory,
        )
        self._for_sign_many.append(space)
        if status:
            raise _signing_failure(status)
        view = ffi.buffer(signatures)
        return [view[start : start + size] for start in range(0, total, size)]

    def verify(
        self, public_key: bytes, expansion: CData, signature: bytes, prefix: bytes, message: Buffer
    ) -> int:
        """Returns a status. With a public key that is not NULL, it fills the expansion."""
        data = message if type(message) is bytes else borrow(message, "message")
        space = self._for_verify.take()
        status: int = _verify(
            self.native,
            public_key,
            expansion,
            signature,
            prefix,
            len(prefix) if prefix else 0,
            data,
            len(data),
            space.memory,
        )
        self._for_verify.append(space)
        return status

    def verify_many(
        self,
        keys: Sequence[tuple[CData, CData]],
        signatures: Sequence[bytes],
        prefix: bytes,
        messages: Sequence[bytes],
    ) -> bytes:
        """Returns a status for each. Keys are (bytes, expansion): one for all, or one for each."""
        results = allocate(len(signatures))
        space = self._for_verify_many.take()
        status = lib.dl_verify_many(
            self.native,
            results,
            keys,
            len(keys),
            b"".join(signatures),
            prefix,
            len(prefix) if prefix else 0,
            b"".join(messages),
            list(map(len, messages)),
            len(signatures),
            space.memory,
        )
        self._for_verify_many.append(space)
        if status:
            raise Error(f"verification failed with status {status}")
        return bytes(ffi.buffer(results))

    def call_by_name(self, name: str, request: Buffer, repeats: int = 1) -> bytes:
        """Runs one kernel or operation on bytes. csrc/harness gives each one's format."""
        request = copy_bytes(request, "request")
        reply, workspace = allocate(2**18), allocate(lib.DL_CALL_WORKSPACE_BYTES)
        length = lib.dl_call_by_name(
            self.native, name.encode(), request, len(request), reply, len(reply), repeats, workspace
        )
        if length < 0:
            raise ValueError(f"there is no call {name!r} that takes these {len(request)} bytes")
        return bytes(ffi.buffer(reply, length))
