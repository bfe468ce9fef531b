"""Public keys and verification."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .._handles import HoldsVerifyingKey
from .._message import NO_CONTEXT, MuHasher, digest_stream, labelled_digest, prefix_for, start_mu
from .._native import EXTERNAL_MU, MU_SIZE, copy_bytes, exact_bytes, verifying_key_of
from .._types import Buffer, Source
from .._verdicts import Verdicts
from ..parameters import BY_EXACT_NAME, ParameterSet, suite_for


class PublicKey(HoldsVerifyingKey):
    """Verifies signatures. Any number of threads may use one key at once.

    Make one with `from_bytes`, `PrivateKey.public_key` or `load_public_key`. Public keys compare,
    hash and pickle. Every `verify` method but `verify_each` returns `None` or raises.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PublicKey.from_bytes or PrivateKey.public_key to make a PublicKey")

    @classmethod
    def from_bytes(cls, params: ParameterSet | str, data: Buffer) -> PublicKey:
        """Reads the standard's `pk`.

        Args:
            params: A `ParameterSet`, or its name in any letter case.
            data: The bytes of `pk`, such as `to_bytes` returns.

        Returns:
            The key, on the backend that is in use.

        Raises:
            InvalidKey: The length is not that of this set.
        """
        key = object.__new__(cls)
        key._key = verifying_key_of(suite_for(params), data)
        return key

    @property
    def params(self) -> ParameterSet:
        """The key's parameter set."""
        return BY_EXACT_NAME[self._key.suite.name]

    @property
    def backend(self) -> str:
        """The name of the backend that the key was made on, and keeps."""
        return self._key.suite.backend

    def to_bytes(self) -> bytes:
        """Returns the standard's `pk`."""
        return self._key.encoded

    def to_pem(self) -> bytes:
        """Returns a SubjectPublicKeyInfo in PEM."""
        from .._formats import spki

        return spki.to_pem(self.to_der())

    def to_der(self) -> bytes:
        """Returns a SubjectPublicKeyInfo in DER."""
        from .._formats import spki

        return spki.to_der(self.params, self.to_bytes())

    def to_jwk(self, kid: str | None = None) -> dict[str, str]:
        """Writes the key as a JSON Web Key of type AKP.

        Args:
            kid: The key's identifier. The default is its SHA-256 thumbprint.

        Returns:
            Its members, ready for `json.dumps`.

        Raises:
            ValueError: The key is of Round 3, which has no such form.
        """
        from .._formats import jwk

        return jwk.from_public_key(self.params, self.to_bytes(), kid)

    def fingerprint(self) -> str:
        """Returns "sha256:" and the SHA-256 of `to_der()` in hex, as the command prints it."""
        from .._formats import spki

        return spki.fingerprint(self.to_der())

    def prepare(self) -> None:
        """Expands the key now, rather than during its first verification."""
        self._key.prepare()

    def verify(
        self, signature: Buffer, message: Buffer, context: Buffer | None = NO_CONTEXT
    ) -> None:
        """Checks a signature, and returns `None` if it is valid.

        Args:
            signature: The signature's bytes.
            message: Any buffer of bytes, of any length.
            context: The one that the signer gave. `None` is the empty one.

        Raises:
            InvalidSignature: The signature is not this key's, of this message and context, or has
                the wrong length or form.
            TypeError: An argument is text, or a buffer of objects or pointers.
            ValueError: The context is over 255 bytes, or a Round 3 key was given one.
        """
        key = self._key
        prefix = (
            key.suite.empty_prefix if context is NO_CONTEXT else prefix_for(self.params, context)
        )
        key.verify(signature, prefix, message)

    def verify_stream(
        self, signature: Buffer, source: Source, context: Buffer | None = b""
    ) -> None:
        """Checks the signature of a stream in constant memory, as `verify` would for all of it.

        Args:
            signature: The signature's bytes.
            source: A binary file, which is read from where it stands, or an iterable of chunks.
            context: As for `verify`.

        Raises:
            InvalidSignature: The signature is not valid.
            TypeError: The source is no stream, or gives text.
            ValueError: The file is not empty and stands at its end, or as for `verify`.
            BlockingIOError: The file is non-blocking, and has no data ready.
        """
        signature = copy_bytes(signature, "signature")
        self._key.verify(signature, EXTERNAL_MU, digest_stream(self.mu_hasher(context), source))

    def verify_prehashed(
        self, signature: Buffer, digest: Buffer, hash_name: str, context: Buffer | None = b""
    ) -> None:
        """Checks a HashML-DSA signature, such as `PrivateKey.sign_prehashed` makes.

        Args:
            signature: The signature's bytes.
            digest: The hash of the message.
            hash_name: hashlib's name for that hash, such as `"sha512"`.
            context: As for `verify`.

        Raises:
            InvalidSignature: The signature is not valid.
            ValueError: The hash is unknown, the digest has another length, or the key is of
                Round 3.
        """
        prefix = prefix_for(self.params, context, prehashed=True)
        self._key.verify(signature, prefix, labelled_digest(digest, hash_name))

    def verify_mu(self, signature: Buffer, mu: Buffer) -> None:
        """Checks the signature of a message that is elsewhere, given its μ.

        Args:
            signature: The signature's bytes.
            mu: The 64 bytes from this key's `mu_hasher`.

        Raises:
            InvalidSignature: The signature is not valid.
            ValueError: `mu` has another length.
        """
        self._key.verify(signature, EXTERNAL_MU, exact_bytes(mu, MU_SIZE, "mu"))

    def verify_many(
        self,
        signatures: Iterable[Buffer | str],
        messages: Iterable[Buffer],
        context: Buffer | None = b"",
        *,
        encoding: str | None = None,
        threads: int | None = 1,
        progress: bool = False,
    ) -> None:
        """Checks many signatures by this key, and returns `None` if all are valid.

        `pydilithium.verify_each` lists the kinds of column that a batch reads.

        Args:
            signatures: A signature for each row.
            messages: A message for each row.
            context: As for `verify`. It serves every row.
            encoding: `"hex"` or `"base64"`, if the signatures are text.
            threads: How many threads to use. `None` is one for each core.
            progress: Show a bar on standard error.

        Raises:
            InvalidSignature: Some are not valid. Its `indices` lists them all.
            TypeError: An item is null, has the wrong type, or is text without `encoding`.
            ValueError: The arguments differ in length, or an Arrow array is damaged.
        """
        from .._batch import Runner, Verification

        batch = Verification(context, encoding, Runner(threads, progress), strict=True)
        batch.with_one_key(self._key, signatures, messages)

    def verify_each(
        self,
        signatures: Iterable[Buffer | str | None],
        messages: Iterable[Buffer | None],
        context: Buffer | None = b"",
        *,
        encoding: str | None = None,
        threads: int | None = 1,
        progress: bool = False,
    ) -> Verdicts:
        """Says which of many signatures by this key are valid.

        `pydilithium.verify_each` lists the kinds of column that a batch reads.

        Args:
            signatures: A signature for each row.
            messages: A message for each row.
            context: As for `verify`. It serves every row.
            encoding: `"hex"` or `"base64"`, if the signatures are text.
            threads: How many threads to use. `None` is one for each core.
            progress: Show a bar on standard error.

        Returns:
            A verdict for each row. A null or a wrong length fails only its own row.

        Raises:
            TypeError: An item has the wrong type, or is text without `encoding`.
            ValueError: The arguments differ in length, or an Arrow array is damaged.
        """
        from .._batch import Runner, Verification

        batch = Verification(context, encoding, Runner(threads, progress), strict=False)
        return batch.with_one_key(self._key, signatures, messages)

    def mu_hasher(self, context: Buffer | None = b"") -> MuHasher:
        """Starts computing μ where the message is, for signing or verifying somewhere else.

        Args:
            context: As for `verify`.

        Returns:
            A hasher for the message, whose digest suits `PrivateKey.sign_mu` and `verify_mu`.
        """
        return start_mu(self._key, prefix_for(self.params, context))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self.params is other.params and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[Callable[[str, bytes], PublicKey], tuple[str, bytes]]:
        return PublicKey.from_bytes, (self.params.name, self.to_bytes())

    def __copy__(self) -> PublicKey:
        return self

    def __deepcopy__(self, memo: object) -> PublicKey:
        return self

    def __repr__(self) -> str:
        return f"<PublicKey {self.params} {self.to_bytes()[:8].hex()}... on {self.backend}>"
