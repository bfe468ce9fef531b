"""A private key in C memory, and the calls that use it. CFFI releases the GIL during each."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from .._core import ffi, lib
from .._types import Buffer
from ..errors import InvalidKey
from .buffers import borrow, byte_view
from .memory import Secret, Workspace, new_secret, secret_memory
from .suite import DETERMINISTIC, RND_SIZE, SEED_SIZE, Suite, failure
from .verifying import VerifyingKey, verifying_key_of

_KEY_FAULTS = {
    lib.DL_KEY_OUT_OF_RANGE: "a coefficient of s1 or s2 is out of range",
    lib.DL_KEY_WRONG_T0: "t0 does not match rho, s1 and s2",
    lib.DL_KEY_WRONG_TR: "tr is not the hash of the public key",
}

_generate, _sign = lib.dl_secret_generate, lib.dl_sign


def _wrong_size(suite: Suite, what: str, actual: int, expected: int) -> InvalidKey:
    return InvalidKey(f"the {suite.name} {what} must be {expected} bytes, not {actual}")


class SigningKey(Secret):
    """Its memory holds sk, and then the seed if that is known."""

    __slots__ = ("_derived", "_expansion", "has_seed", "public", "suite")
    suite: Suite
    has_seed: bool
    public: VerifyingKey
    _derived: dict[Hashable, Secret]
    _expansion: Secret | None

    def export_expanded(self) -> bytes:
        data: bytes = ffi.buffer(self.lend(), self.suite.private_key_size)[:]
        return data

    def export_seed(self) -> bytes | None:
        """None if the key came without it."""
        start = self.suite.private_key_size
        return ffi.buffer(self.lend(), start + SEED_SIZE * self.has_seed)[start:] or None

    def derived(self, label: Hashable, size: int, fill: Callable[[Secret], object]) -> Secret:
        """A secret that is computed from the key once, and closed with it.

        Threads that race each fill their own, and the first to finish publishes it.
        """
        if label not in self._derived:
            with new_secret(size) as fresh:
                fill(fresh)
                self._derived.setdefault(label, fresh.share())
            if self.closed:  # Meanwhile, by another thread.
                self.close()
        return self._derived[label]

    def expansion(self) -> Secret:
        if self._expansion is None:
            self._expansion = self.derived(None, self.suite.private_expansion_size, self._expand)
        return self._expansion

    def _expand(self, expansion: Secret) -> None:
        suite = self.suite
        space = suite.for_keys.take()
        lib.dl_expand_private(suite.pointer, expansion.lend(), self.lend(), space.memory)
        suite.for_keys.append(space)

    def close(self) -> None:
        try:
            self._close_each()
        except BaseException:  # Ctrl-C halfway would leave a closed key that still signs.
            self._close_each()
            raise

    def _close_each(self) -> None:
        super().close()
        for secret in list(self._derived.values()):
            secret.close()

    def sign(self, prefix: bytes, message: Buffer, rnd: bytes) -> bytes:
        """The prefix may be EXTERNAL_MU, and rnd may be DETERMINISTIC."""
        if rnd is not DETERMINISTIC and len(rnd) != RND_SIZE:
            raise ValueError(f"rnd must be {RND_SIZE} bytes, not {len(rnd)}")
        data = message if type(message) is bytes else borrow(message, "message")
        try:
            suite, expansion = self.suite, self._expansion or self.expansion()
            space = suite.for_sign.take()
            status = _sign(
                suite.pointer,
                expansion.lend(),
                space.output,
                prefix,
                len(prefix) if prefix else 0,
                data,
                len(data),
                rnd,
                space.memory,
            )
        finally:
            if data is not message:
                ffi.release(data)
        signature: bytes = space.output_view[:]
        suite.for_sign.append(space)
        if status:
            raise failure(status)
        return signature


def key_from_seed(suite: Suite, seed: Buffer) -> SigningKey:
    data = seed if type(seed) is bytes else borrow(seed, "seed")  # A copy could not be wiped.
    try:
        if len(data) != SEED_SIZE:
            raise _wrong_size(suite, "seed", len(data), SEED_SIZE)
        key, space = SigningKey(), suite.for_keys.take()
        key._memory = secret_memory(suite.private_key_size + SEED_SIZE)
        _generate(suite.pointer, space.output, key._memory, data, space.memory)
    finally:
        if data is not seed:
            ffi.release(data)
    return _complete(key, suite, True, space)


def key_from_expanded(suite: Suite, data: Buffer) -> SigningKey:
    """Checks that the parts of sk agree."""
    size = suite.private_key_size
    with new_secret(size) as encoded:
        with byte_view(data, "expanded private key") as view:
            if len(view) != size:
                raise _wrong_size(suite, "expanded private key", len(view), size)
            ffi.buffer(encoded.lend(), size)[:] = view
        space = suite.for_keys.take()
        status = lib.dl_import_private(suite.pointer, space.output, encoded.lend(), space.memory)
        if status:
            suite.for_keys.append(space)
            raise InvalidKey(f"inconsistent {suite.name} private key: {_KEY_FAULTS[status]}")
        key = SigningKey()
        key._memory = encoded.lend()
        return _complete(key, suite, False, space)


def _complete(key: SigningKey, suite: Suite, has_seed: bool, space: Workspace) -> SigningKey:
    """Takes the public key from the workspace, and gives that back to its pool."""
    key.suite, key.has_seed = suite, has_seed
    key._derived, key._expansion = {}, None
    key.public = verifying_key_of(suite, space.output_view[:])
    suite.for_keys.append(space)
    return key
