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
    SEED_SIZE,
    exact_bytes,
    key_from_expanded,
    key_from_seed,
    random_bytes,
)
from .._quoting import quoted
from .._types import Buffer, Source, typing
from ..parameters import BY_EXACT_NAME, ParameterSet, suite_for
from .public import PublicKey

_new = object.__new__


def _rnd(deterministic: bool) -> bytes:
    return DETERMINISTIC if deterministic else random_bytes(RND_SIZE)


class PrivateKey(HoldsSigningKey):
    """Signs messages. Any number of threads may use one key at once.

    Make one with `generate`, `from_seed`, `from_expanded_bytes` or `load_private_key`. It cannot
    be pickled or copied. `with` closes it, and any later use of its secrets is a `ValueError`.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PrivateKey.generate, from_seed or from_expanded_bytes to make a key")

    @classmethod
    def generate(cls, params: ParameterSet | str = "ML-DSA-65") -> PrivateKey:
        """Makes a new key from the operating system's random source.

        Args:
            params: A `ParameterSet`, or its name in any letter case.

        Returns:
            The key, on the backend that is in use.

        Raises:
            ValueError: There is no such parameter set.
        """
        key = _new(cls)
        key._key = key_from_seed(suite_for(params), random_bytes(SEED_SIZE))
        return key

    @classmethod
    def from_seed(cls, params: ParameterSet | str, seed: Buffer) -> PrivateKey:
        """Derives the key of a seed. Never use one seed for two Round 3 sets.

        Args:
            params: A `ParameterSet`, or its name.
            seed: 32 secret bytes, such as `to_seed` returns.

        Returns:
            The key, which is always the same for one set and seed.

        Raises:
            InvalidKey: The seed has another length.
        """
        key = _new(cls)
        key._key = key_from_seed(suite_for(params), seed)
        return key

    @classmethod
    def from_expanded_bytes(cls, params: ParameterSet | str, data: Buffer) -> PrivateKey:
        """Reads the standard's `sk`, and checks its ranges, its `t0` and its `tr`.

        Args:
            params: A `ParameterSet`, or its name.
            data: The bytes of `sk`, such as `to_expanded_bytes` returns.

        Returns:
            The key, which does not know its seed.

        Raises:
            InvalidKey: The length is wrong, or the parts do not agree.
        """
        key = _new(cls)
        key._key = key_from_expanded(suite_for(params), data)
        return key

    @property
    def params(self) -> ParameterSet:
        """The key's parameter set."""
        return BY_EXACT_NAME[self._key.suite.name]

    @property
    def backend(self) -> str:
        """The name of the backend that the key was made on, and keeps."""
        return self._key.suite.backend

    def public_key(self) -> PublicKey:
        """Returns the `PublicKey`, which stays usable after `close`."""
        public = _new(PublicKey)
        public._key = self._key.public
        return public

    def to_seed(self) -> bytes:
        """Returns the 32-byte seed, which is as secret as the key.

        Raises:
            ValueError: The key came without its seed.
        """
        seed = self._key.export_seed()
        if seed is None:
            raise ValueError("this key was made from its expanded form, so its seed is not known")
        return seed

    def to_expanded_bytes(self) -> bytes:
        """Returns the standard's `sk`, which is as secret as the key."""
        return self._key.export_expanded()

    def to_private_pem(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """Writes the key as PKCS#8 in PEM.

        Args:
            form: `"seed"`, `"expanded"` or `"both"`. The default is the seed, if it is known.
            password: Encrypts the key. Text is taken as UTF-8.

        Returns:
            The contents of a key file.

        Raises:
            ValueError: The form is unknown, or needs a seed that the key came without.
        """
        from .._formats import pkcs8

        der = self.to_private_der(form=form, password=password)
        return pkcs8.to_pem(der, encrypted=password is not None)

    def to_private_der(
        self, *, form: str | None = None, password: Buffer | str | None = None
    ) -> bytes:
        """Writes the key as PKCS#8 in DER.

        Args:
            form: As for `to_private_pem`.
            password: Encrypts the key. Text is taken as UTF-8.

        Returns:
            The contents of a key file.

        Raises:
            ValueError: The form is unknown, or needs a seed that the key came without.
        """
        from .._formats import pkcs8

        if form is None:
            form = "seed" if self._key.has_seed else "expanded"
        if form not in pkcs8.FORMS:
            raise ValueError(f"unknown form {quoted(form)}; choose from {', '.join(pkcs8.FORMS)}")
        seed = None if form == "expanded" else self.to_seed()
        expanded = None if form == "seed" else self.to_expanded_bytes()
        return pkcs8.to_der(self.params, seed, expanded, password)

    def to_private_jwk(self) -> dict[str, str]:
        """Returns a JSON Web Key of type AKP, which holds the seed.

        Raises:
            ValueError: The key came without its seed, or is of Round 3.
        """
        from .._formats import jwk

        return jwk.with_seed(self.public_key().to_jwk(), self.to_seed())

    def prepare(self) -> None:
        """Expands the key now, rather than during its first signature."""
        self._key.expansion().require_open()

    def close(self) -> None:
        """Ends the key's use. Its secrets are wiped as soon as no running call needs them."""
        self._key.close()

    def sign(
        self, message: Buffer, context: Buffer | None = NO_CONTEXT, *, deterministic: bool = False
    ) -> bytes:
        """Signs a message.

        Args:
            message: Any buffer of bytes, of any length.
            context: At most 255 bytes that the verifier must give too. `None` is the empty one.
            deterministic: Always give one message the same signature. By default, signing is
                hedged with fresh randomness.

        Returns:
            The signature, of `params.signature_size` bytes.

        Raises:
            TypeError: An argument is text, or a buffer of objects or pointers.
            ValueError: The key is closed, the context is too long, or a Round 3 key was given one.
        """
        key = self._key
        prefix = (
            key.suite.empty_prefix if context is NO_CONTEXT else prefix_for(self.params, context)
        )
        return key.sign(prefix, message, _rnd(deterministic))

    def sign_stream(
        self, source: Source, context: Buffer | None = b"", *, deterministic: bool = False
    ) -> bytes:
        """Signs a stream in constant memory, as `sign` would sign the whole of it.

        Args:
            source: A binary file, which is read from where it stands, or an iterable of chunks.
            context: As for `sign`.
            deterministic: As for `sign`.

        Returns:
            The signature.

        Raises:
            TypeError: The source is no stream, or gives text.
            ValueError: The file is not empty and stands at its end, or as for `sign`.
            BlockingIOError: The file is non-blocking, and has no data ready.
        """
        self._key.require_open()  # Fail before the stream is used up.
        mu = digest_stream(self.public_key().mu_hasher(context), source)
        return self._key.sign(EXTERNAL_MU, mu, _rnd(deterministic))

    def sign_prehashed(
        self,
        digest: Buffer,
        hash_name: str,
        context: Buffer | None = b"",
        *,
        deterministic: bool = False,
    ) -> bytes:
        """Signs a digest with HashML-DSA. Only `PublicKey.verify_prehashed` accepts the result.

        A hash that is weaker than the parameter set works, with a `WeakHashWarning`.

        Args:
            digest: The hash of the message: 32 bytes of SHAKE128, or 64 of SHAKE256.
            hash_name: hashlib's name for a SHA-2, SHA-3 or SHAKE function, such as `"sha512"`.
            context: As for `sign`.
            deterministic: As for `sign`.

        Returns:
            The signature.

        Raises:
            ValueError: The hash is unknown, the digest has another length, the key is of Round 3,
                or as for `sign`.
        """
        prefix = prefix_for(self.params, context, prehashed=True)
        message = labelled_digest(digest, hash_name)
        warn_if_weak(self.params, hash_name)
        return self._key.sign(prefix, message, _rnd(deterministic))

    def sign_mu(self, mu: Buffer, *, deterministic: bool = False) -> bytes:
        """Signs a message that is elsewhere, given its μ.

        Args:
            mu: The 64 bytes from `PublicKey.mu_hasher`, which cover the key and the context too.
            deterministic: As for `sign`.

        Returns:
            The signature, which `PublicKey.verify` accepts with the message.

        Raises:
            ValueError: `mu` has another length, or the key is closed.
        """
        return self._key.sign(EXTERNAL_MU, exact_bytes(mu, MU_SIZE, "mu"), _rnd(deterministic))

    def sign_many(
        self,
        messages: Iterable[Buffer],
        context: Buffer | None = b"",
        *,
        deterministic: bool = False,
        threads: int | None = 1,
        progress: bool = False,
    ) -> list[bytes]:
        """Signs many messages, faster than one by one. Ctrl-C stops it.

        Args:
            messages: A list, an iterator or a column, as `pydilithium.verify_each` describes.
            context: As for `sign`. It serves every message.
            deterministic: As for `sign`.
            threads: How many threads to use. `None` is one for each core that the process may use.
            progress: Show a bar on standard error.

        Returns:
            The signatures, in the order of the messages.

        Raises:
            TypeError: A row is null or of the wrong type, or one message stands for the list.
            ValueError: An Arrow offset or index points outside its array, or as for `sign`.
        """
        from .._batch import Runner, sign_all

        return sign_all(self._key, messages, context, deterministic, Runner(threads, progress))

    def __enter__(self) -> PrivateKey:
        self._key.require_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> typing.NoReturn:
        raise TypeError("a private key cannot be pickled or copied; export it with to_seed")

    def __repr__(self) -> str:
        state = "closed" if self._key.closed else f"on {self.backend}"
        return f"<PrivateKey {self.params} {state}>"
