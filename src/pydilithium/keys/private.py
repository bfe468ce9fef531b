"""Private keys and signing."""

from __future__ import annotations

from collections.abc import Iterable

from .._handles import HoldsSigningKey
from .._message import NO_CONTEXT, digest_stream, labelled_digest, prefix_for, warn_if_weak
from .._native import (
    DETERMINISTIC,
    EXTERNAL_MU,
    MU_SIZE,
    RND_SIZE,
    SigningKey,
    VerifyingKey,
    current_suite,
    exact_bytes,
    new_signing_key,
    random_bytes,
)
from .._quoting import quoted
from .._types import Buffer, NoReturn, Source
from ..parameters import BY_EXACT_NAME, ParameterSet, exact_name
from .public import PublicKey


class PrivateKey(HoldsSigningKey):
    """Signs messages. Any number of threads may use one key at once.

    Signing is hedged with fresh randomness unless `deterministic` is set.
    """

    __slots__ = ("__weakref__", "_public")
    _public: PublicKey

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PrivateKey.generate, from_seed or from_expanded_bytes to make a key")

    @classmethod
    def _wrap(cls, native: SigningKey) -> PrivateKey:
        key = object.__new__(cls)
        key._key = native
        key._public = PublicKey._wrap(VerifyingKey(native.suite, native.public_key))
        return key

    @classmethod
    def generate(cls, params: ParameterSet | str = "ML-DSA-65") -> PrivateKey:
        """A new key, from the operating system's random source."""
        return cls._wrap(new_signing_key(current_suite(exact_name(params))))

    @classmethod
    def from_seed(cls, params: ParameterSet | str, seed: Buffer) -> PrivateKey:
        return cls._wrap(SigningKey.from_seed(current_suite(exact_name(params)), seed))

    @classmethod
    def from_expanded_bytes(cls, params: ParameterSet | str, data: Buffer) -> PrivateKey:
        """The key whose standard encoding, sk, is `data`. Its parts are checked to agree."""
        return cls._wrap(SigningKey.from_expanded(current_suite(exact_name(params)), data))

    @property
    def params(self) -> ParameterSet:
        return BY_EXACT_NAME[self._key.suite.name]

    @property
    def backend(self) -> str:
        return self._key.suite.backend

    def public_key(self) -> PublicKey:
        return self._public

    def to_seed(self) -> bytes:
        seed = self._key.export_seed()
        if seed is None:
            raise ValueError("this key was made from its expanded form, so its seed is not known")
        return seed

    def to_expanded_bytes(self) -> bytes:
        return self._key.export_expanded()

    def to_private_pem(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """PKCS#8 in PEM. `form` is "seed" (the default, if it is known), "expanded" or "both"."""
        from .._formats import pkcs8

        der = self.to_private_der(form=form, password=password)
        return pkcs8.to_pem(der, encrypted=password is not None)

    def to_private_der(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """PKCS#8 in DER, with the options of `to_private_pem`."""
        from .._formats import pkcs8

        if form is None:
            form = "seed" if self._key.has_seed else "expanded"
        if form not in pkcs8.FORMS:
            raise ValueError(f"unknown form {quoted(form)}; choose from {', '.join(pkcs8.FORMS)}")
        seed = None if form == "expanded" else self.to_seed()
        expanded = None if form == "seed" else self.to_expanded_bytes()
        return pkcs8.to_der(self.params, seed, expanded, password)

    def to_private_jwk(self) -> dict[str, str]:
        """A JSON Web Key of type AKP, which holds the seed."""
        from .._formats import jwk

        return jwk.with_seed(self._public.to_jwk(), self.to_seed())

    def prepare(self) -> None:
        """Expands the key now, rather than during its first signature."""
        self._key.expansion().require_open()

    def close(self) -> None:
        """Ends the key's use. Its secrets are wiped as soon as no running call needs them."""
        self._key.close()

    def sign(
        self, message: Buffer, context: Buffer | None = NO_CONTEXT, *, deterministic: bool = False
    ) -> bytes:
        if context is NO_CONTEXT:
            return self._key.sign_without_context(message, not deterministic)
        return self._sign(prefix_for(self.params, context), message, deterministic)

    def sign_stream(
        self, source: Source, context: Buffer | None = b"", *, deterministic: bool = False
    ) -> bytes:
        """Signs a binary file, or an iterable of chunks, in constant memory, as `sign` would."""
        self._key.encoded.require_open()  # Fail before the stream is used up.
        mu = digest_stream(self._public.mu_hasher(context), source)
        return self._sign(EXTERNAL_MU, mu, deterministic)

    def sign_prehashed(
        self,
        digest: Buffer,
        hash_name: str,
        context: Buffer | None = b"",
        *,
        deterministic: bool = False,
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
        context: Buffer | None = b"",
        *,
        deterministic: bool = False,
        threads: int | None = 1,
        progress: bool = False,
    ) -> list[bytes]:
        """Signs each message, faster than one by one, and returns the signatures in order."""
        from .._batch import Runner, sign_all

        return sign_all(self._key, messages, context, deterministic, Runner(threads, progress))

    def _sign(self, prefix: bytes, message: Buffer, deterministic: bool) -> bytes:
        rnd = DETERMINISTIC if deterministic else random_bytes(RND_SIZE)
        return self._key.sign(prefix, message, rnd)

    def __enter__(self) -> PrivateKey:
        self._key.encoded.require_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key cannot be pickled or copied; export it with to_seed")

    def __repr__(self) -> str:
        state = "closed" if self._key.encoded.closed else f"on {self.backend}"
        return f"<PrivateKey {self.params} {state}>"
