"""Private keys and signing."""

from __future__ import annotations

import os

from ._batch import sign_all
from ._buffers import allocate_secret, borrow, byte_view, exact_bytes, release_locals
from ._core import ffi, lib
from ._errors import InvalidKey
from ._message import MU_SIZE, digest_stream, labelled_digest, prefix_for, warn_if_weak
from ._public_key import NO_CONTEXT, PublicKey
from ._selection import current_suite
from ._suite import DETERMINISTIC, EXTERNAL_MU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import NoReturn

    from typing_extensions import Buffer

    from ._buffers import CData
    from ._message import Source
    from ._params import ParameterSet
    from ._suite import Suite

SEED_SIZE: int = lib.DL_SEED_BYTES
RND_SIZE: int = lib.DL_RND_BYTES


class _Secrets:
    """Memory that is wiped once neither the key nor a running call refers to it."""

    __slots__ = ("encoded", "expansion", "has_seed")

    def __init__(self, params: ParameterSet, *, has_seed: bool) -> None:
        self.encoded = allocate_secret(params.private_key_size + SEED_SIZE)  # sk, then the seed
        self.has_seed = has_seed
        self.expansion: CData | None = None  # Published by one assignment, never written again.


def _copy_secret(to: CData, data: Buffer, size: int, what: str, params: ParameterSet) -> None:
    """Copies a caller's secret straight into C memory, leaving no bytes object behind."""
    with byte_view(data, what) as view:
        if len(view) != size:
            raise InvalidKey(f"the {params} {what} must be {size} bytes, not {len(view)}")
        ffi.memmove(to, view, size)


class PrivateKey:
    """Signs messages. Any number of threads may use one key at once.

    Signing is hedged with fresh randomness unless `deterministic` is set.
    """

    __slots__ = ("__weakref__", "_public", "_secrets", "_suite")
    _suite: Suite
    _public: PublicKey
    _secrets: _Secrets | None

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PrivateKey.generate, from_seed or from_expanded_bytes to make a key")

    @classmethod
    def _wrap(cls, suite: Suite, secrets: _Secrets, public_key: bytes) -> PrivateKey:
        key = object.__new__(cls)
        key._suite = suite
        key._secrets = secrets
        key._public = PublicKey._wrap(suite, public_key)
        return key

    @classmethod
    def generate(cls, params: ParameterSet | str = "ML-DSA-65") -> PrivateKey:
        """A new key, from the operating system's random source."""
        source = os.urandom
        seed = source(SEED_SIZE)
        try:
            return cls.from_seed(params, seed)
        finally:
            if isinstance(source, type(len)):  # Not a stand-in, which might keep what it returns.
                lib.dl_wipe(seed, SEED_SIZE)

    @classmethod
    def from_seed(cls, params: ParameterSet | str, seed: Buffer) -> PrivateKey:
        suite = current_suite(params)
        secrets = _Secrets(suite.params, has_seed=True)
        stored_seed = secrets.encoded + suite.params.private_key_size
        if type(seed) is bytes and len(seed) == SEED_SIZE:
            ffi.memmove(stored_seed, seed, SEED_SIZE)
        else:
            _copy_secret(stored_seed, seed, SEED_SIZE, "seed", suite.params)
        return cls._wrap(suite, secrets, suite.generate(secrets.encoded, stored_seed))

    @classmethod
    def from_expanded_bytes(cls, params: ParameterSet | str, data: Buffer) -> PrivateKey:
        """The key whose standard encoding, sk, is `data`. Its parts are checked to agree."""
        suite = current_suite(params)
        secrets = _Secrets(suite.params, has_seed=False)
        size = suite.params.private_key_size
        try:
            _copy_secret(secrets.encoded, data, size, "expanded private key", suite.params)
            return cls._wrap(suite, secrets, suite.import_private(secrets.encoded))
        except BaseException:
            lib.dl_wipe(secrets.encoded, size)  # The traceback keeps it from being freed.
            raise

    @property
    def params(self) -> ParameterSet:
        return self._suite.params

    @property
    def backend(self) -> str:
        return self._suite.backend

    def public_key(self) -> PublicKey:
        return self._public

    def to_seed(self) -> bytes:
        if not self._open_secrets().has_seed:
            raise ValueError("this key was made from its expanded form, so its seed is not known")
        return self._export(self.params.private_key_size, SEED_SIZE)

    def to_expanded_bytes(self) -> bytes:
        return self._export(0, self.params.private_key_size)

    def to_private_pem(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """PKCS#8 in PEM. `form` is "seed" (the default, if it is known), "expanded" or "both"."""
        from .serialization import _private

        return _private.to_pem(self, form, password)

    def to_private_der(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """PKCS#8 in DER, with the options of `to_private_pem`."""
        from .serialization import _private

        return _private.to_der(self, form, password)

    def to_private_jwk(self) -> dict[str, str]:
        """A JSON Web Key of type AKP, which holds the seed."""
        from .serialization import _jwk

        return _jwk.from_private_key(self)

    def prepare(self) -> None:
        """Expands the key now, rather than during its first signature."""
        self._expansion()

    def close(self) -> None:
        """Ends the key's use. Its secrets are wiped as soon as no running call needs them."""
        self._secrets = None

    def sign(
        self, message: Buffer, context: Buffer = NO_CONTEXT, *, deterministic: bool = False
    ) -> bytes:
        suite = self._suite
        prefix = suite.empty_prefix if context is NO_CONTEXT else prefix_for(suite.params, context)
        return self._sign(prefix, message, deterministic)

    def sign_stream(
        self, source: Source, context: Buffer = b"", *, deterministic: bool = False
    ) -> bytes:
        """Signs a binary file, or an iterable of chunks, in constant memory, as `sign` would."""
        self._open_secrets()  # Fail before the stream is used up.
        mu = digest_stream(self._public.mu_hasher(context), source)
        return self._sign(EXTERNAL_MU, mu, deterministic)

    def sign_prehashed(
        self, digest: Buffer, hash_name: str, context: Buffer = b"", *, deterministic: bool = False
    ) -> bytes:
        """Makes a HashML-DSA signature. `hash_name` is hashlib's name for the hash."""
        prefix = prefix_for(self.params, context, prehashed=True)
        message = labelled_digest(digest, hash_name)
        warn_if_weak(self.params, hash_name)
        return self._sign(prefix, message, deterministic)

    def sign_mu(self, mu: Buffer, *, deterministic: bool = False) -> bytes:
        """Signs the message whose representative, from `PublicKey.mu_hasher`, is `mu`."""
        return self._sign(EXTERNAL_MU, exact_bytes(mu, MU_SIZE, "mu"), deterministic)

    def sign_many(
        self,
        messages: Iterable[Buffer],
        context: Buffer = b"",
        *,
        deterministic: bool = False,
        threads: int = 1,
    ) -> list[bytes]:
        """Signs each message, faster than one by one, and returns the signatures in order."""
        expansion = self._expansion()  # Held throughout, so that `close` lets the batch finish.

        def sign_chunk(prefix: bytes, chunk: Sequence[bytes]) -> list[bytes]:
            rnd = DETERMINISTIC if deterministic else os.urandom(RND_SIZE * len(chunk))
            return self._suite.sign_many(expansion, prefix, chunk, rnd)

        try:
            return sign_all(sign_chunk, self._public, messages, context, threads)
        except BaseException as error:
            release_locals(error)
            raise
        finally:
            expansion = None  # Or a traceback would keep it from being wiped.

    def _sign(self, prefix: bytes, message: Buffer, deterministic: bool) -> bytes:
        rnd = DETERMINISTIC if deterministic else os.urandom(RND_SIZE)
        try:
            return self._suite.sign(
                self._expansion(),
                prefix,
                message if type(message) is bytes else borrow(message, "message"),
                rnd,
            )
        except BaseException as error:
            release_locals(error)
            raise

    def _open_secrets(self) -> _Secrets:
        secrets = self._secrets
        if secrets is None:
            raise ValueError("this private key is closed")
        return secrets

    def _export(self, start: int, size: int) -> bytes:
        data: bytes = ffi.buffer(self._open_secrets().encoded, start + size)[start:]
        return data

    def _expansion(self) -> CData:
        secrets = self._open_secrets()
        expansion = secrets.expansion
        if expansion is None:
            expansion = secrets.expansion = self._suite.expand_private(secrets.encoded)
        return expansion

    def __enter__(self) -> PrivateKey:
        self._open_secrets()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key cannot be pickled or copied; export it with to_seed")

    def __repr__(self) -> str:
        state = "closed" if self._secrets is None else f"on {self.backend}"
        return f"<PrivateKey {self.params} {state}>"
