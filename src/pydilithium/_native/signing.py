"""A private key in C memory, and the calls that use it. CFFI releases the GIL during each."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from .._core import ffi, lib
from .._types import Buffer, CData
from ..errors import InvalidKey
from .buffers import borrow, byte_view
from .memory import Secret, random_bytes
from .suite import DETERMINISTIC, RND_SIZE, SEED_SIZE, Suite, failure, require_size

_KEY_FAULTS = {
    lib.DL_KEY_OUT_OF_RANGE: "a coefficient of s1 or s2 is out of range",
    lib.DL_KEY_WRONG_T0: "t0 does not match rho, s1 and s2",
    lib.DL_KEY_WRONG_TR: "tr is not the hash of the public key",
}

_generate, _sign, _sign_without_context = lib.dl_handle_generate, lib.dl_sign, lib.dl_handle_sign


def _require_key_size(suite: Suite, what: str, actual: int, expected: int) -> None:
    if actual != expected:
        raise InvalidKey(f"the {suite.name} {what} must be {expected} bytes, not {actual}")


def _generated(suite: Suite, seed: bytes | CData) -> SigningKey:
    """The seed's length has been checked."""
    encoded, space = Secret.of_size(suite.private_key_size + SEED_SIZE), suite.for_keys.take()
    _generate(space.handle, encoded.lend(), seed)
    key = SigningKey(suite, encoded, space.output_view[:], True)
    suite.for_keys.append(space)
    return key


def new_signing_key(suite: Suite) -> SigningKey:
    return _generated(suite, random_bytes(SEED_SIZE))


class SigningKey:
    """`encoded` holds sk, and then the seed if that is known."""

    __slots__ = ("_derived", "_expansion", "encoded", "has_seed", "public_key", "suite")

    def __init__(self, suite: Suite, encoded: Secret, public_key: bytes, has_seed: bool) -> None:
        self.suite = suite
        self.encoded = encoded
        self.public_key = public_key
        self.has_seed = has_seed
        self._derived: dict[Hashable, Secret] = {}
        self._expansion: Secret | None = None

    @staticmethod
    def from_seed(suite: Suite, seed: Buffer) -> SigningKey:
        if type(seed) is bytes and len(seed) == SEED_SIZE:
            return _generated(suite, seed)
        with borrow(seed, "seed") as borrowed:  # A copy would leave a bytes object behind.
            _require_key_size(suite, "seed", len(borrowed), SEED_SIZE)
            return _generated(suite, borrowed)

    @classmethod
    def from_expanded(cls, suite: Suite, data: Buffer) -> SigningKey:
        """Checks that the parts of sk agree."""
        with Secret.of_size(suite.private_key_size) as encoded:
            with byte_view(data, "expanded private key") as view:
                _require_key_size(suite, "expanded private key", len(view), suite.private_key_size)
                ffi.buffer(encoded.lend())[:] = view
            space = suite.for_keys.take()
            status = lib.dl_import_private(
                suite.pointer, space.output, encoded.lend(), space.memory
            )
            public_key = space.output_view[:]
            suite.for_keys.append(space)
            if status:
                raise InvalidKey(f"inconsistent {suite.name} private key: {_KEY_FAULTS[status]}")
            return cls(suite, encoded.share(), public_key, False)

    def export_expanded(self) -> bytes:
        data: bytes = ffi.buffer(self.encoded.lend())[: self.suite.private_key_size]
        return data

    def export_seed(self) -> bytes | None:
        """None if the key came without it."""
        return ffi.buffer(self.encoded.lend())[self.suite.private_key_size :] or None

    def derived(self, label: Hashable, size: int, fill: Callable[[Secret], object]) -> Secret:
        """A secret that is computed from the key once, and closed with it.

        Threads that race each fill their own, and the first to finish publishes it.
        """
        if label not in self._derived:
            with Secret.of_size(size) as fresh:
                fill(fresh)
                self._derived.setdefault(label, fresh.share())
            if self.encoded.closed:  # Meanwhile, by another thread.
                self.close()
        return self._derived[label]

    def expansion(self) -> Secret:
        if self._expansion is None:
            self._expansion = self.derived(None, self.suite.private_expansion_size, self._expand)
        return self._expansion

    def _expand(self, expansion: Secret) -> None:
        suite = self.suite
        space = suite.for_keys.take()
        lib.dl_expand_private(suite.pointer, expansion.lend(), self.encoded.lend(), space.memory)
        suite.for_keys.append(space)

    def close(self) -> None:
        try:
            self._close_each()
        except BaseException:  # Ctrl-C halfway would leave a closed key that still signs.
            self._close_each()
            raise

    def _close_each(self) -> None:
        self.encoded.close()
        for secret in list(self._derived.values()):
            secret.close()

    def sign_without_context(self, message: Buffer, hedged: bool) -> bytes:
        """`sign` with the empty prefix, by a shorter way for the commonest arguments."""
        suite, expansion = self.suite, self._expansion
        rnd = random_bytes(RND_SIZE) if hedged else DETERMINISTIC
        if expansion is None or type(message) is not bytes:
            return self.sign(suite.empty_prefix, message, rnd)
        space = suite.for_sign.take()
        status = _sign_without_context(space.handle, expansion.lend(), message, len(message), rnd)
        signature: bytes = space.output_view[:]
        suite.for_sign.append(space)
        if status:
            raise failure(status)
        return signature

    def sign(self, prefix: bytes, message: Buffer, rnd: bytes) -> bytes:
        """The prefix may be EXTERNAL_MU, and rnd may be DETERMINISTIC."""
        if type(message) is bytes:
            return self._sign(prefix, message, rnd)
        with borrow(message, "message") as borrowed:
            return self._sign(prefix, borrowed, rnd)

    def _sign(self, prefix: bytes, message: bytes | CData, rnd: bytes) -> bytes:
        if rnd is not DETERMINISTIC and len(rnd) != RND_SIZE:
            require_size("rnd", len(rnd), RND_SIZE)
        suite, expansion = self.suite, self._expansion or self.expansion()
        space = suite.for_sign.take()
        status = _sign(
            suite.pointer,
            expansion.lend(),
            space.output,
            prefix,
            len(prefix) if prefix else 0,
            message,
            len(message),
            rnd,
            space.memory,
        )
        signature: bytes = space.output_view[:]
        suite.for_sign.append(space)
        if status:
            raise failure(status)
        return signature
