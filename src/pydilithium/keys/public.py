"""Public keys and verification."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .._handles import HoldsVerifyingKey
from .._message import NO_CONTEXT, MuHasher, digest_stream, labelled_digest, prefix_for, start_mu
from .._native import EXTERNAL_MU, MU_SIZE, VerifyingKey, copy_bytes, current_suite, exact_bytes
from .._types import Buffer, Source
from .._verdicts import Verdicts
from ..parameters import BY_EXACT_NAME, ParameterSet, exact_name


class PublicKey(HoldsVerifyingKey):
    """Verifies signatures. Any number of threads may use one key at once.

    Each `verify` method returns None, or raises InvalidSignature.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PublicKey.from_bytes or PrivateKey.public_key to make a PublicKey")

    @classmethod
    def _wrap(cls, native: VerifyingKey) -> PublicKey:
        key = object.__new__(cls)
        key._key = native
        return key

    @classmethod
    def from_bytes(cls, params: ParameterSet | str, data: Buffer) -> PublicKey:
        """The key whose standard encoding is `data`."""
        return cls._wrap(VerifyingKey(current_suite(exact_name(params)), data))

    @property
    def params(self) -> ParameterSet:
        return BY_EXACT_NAME[self._key.suite.name]

    @property
    def backend(self) -> str:
        return self._key.suite.backend

    def to_bytes(self) -> bytes:
        return self._key.encoded

    def to_pem(self) -> bytes:
        """SubjectPublicKeyInfo in PEM."""
        from .._formats import spki

        return spki.to_pem(self.to_der())

    def to_der(self) -> bytes:
        """SubjectPublicKeyInfo in DER."""
        from .._formats import spki

        return spki.to_der(self.params, self.to_bytes())

    def to_jwk(self, kid: str | None = None) -> dict[str, str]:
        """A JSON Web Key of type AKP. Its "kid" is its SHA-256 thumbprint, unless one is given."""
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
        if context is NO_CONTEXT:
            self._key.verify_without_context(signature, message)
        else:
            self._key.verify(signature, prefix_for(self.params, context), message)

    def verify_stream(
        self, signature: Buffer, source: Source, context: Buffer | None = b""
    ) -> None:
        """Verifies a binary file, or an iterable of chunks, in constant memory."""
        signature = copy_bytes(signature, "signature")
        self._key.verify(signature, EXTERNAL_MU, digest_stream(self.mu_hasher(context), source))

    def verify_prehashed(
        self, signature: Buffer, digest: Buffer, hash_name: str, context: Buffer | None = b""
    ) -> None:
        """Verifies a HashML-DSA signature. `hash_name` is hashlib's name for the hash."""
        prefix = prefix_for(self.params, context, prehashed=True)
        self._key.verify(signature, prefix, labelled_digest(digest, hash_name))

    def verify_mu(self, signature: Buffer, mu: Buffer) -> None:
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
        """Verifies every pair. InvalidSignature.indices lists all that fail."""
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
        """Says which pairs are valid. A null or a wrong length fails only its own row."""
        from .._batch import Runner, Verification

        batch = Verification(context, encoding, Runner(threads, progress), strict=False)
        return batch.with_one_key(self._key, signatures, messages)

    def mu_hasher(self, context: Buffer | None = b"") -> MuHasher:
        """Computes mu where the message is, for signing or verifying somewhere else."""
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


def verify_many(
    keys: Iterable[PublicKey | Buffer | str],
    signatures: Iterable[Buffer | str],
    messages: Iterable[Buffer],
    context: Buffer | None = b"",
    *,
    params: ParameterSet | str | None = None,
    encoding: str | None = None,
    threads: int | None = 1,
    progress: bool = False,
) -> None:
    """Verifies each signature with its own key. InvalidSignature.indices lists all that fail.

    The keys are as for `verify_each`.
    """
    from .._batch import Runner, Verification

    batch = Verification(context, encoding, Runner(threads, progress), strict=True)
    batch.with_many_keys(keys, params, signatures, messages)


def verify_each(
    keys: Iterable[PublicKey | Buffer | str | None],
    signatures: Iterable[Buffer | str | None],
    messages: Iterable[Buffer | None],
    context: Buffer | None = b"",
    *,
    params: ParameterSet | str | None = None,
    encoding: str | None = None,
    threads: int | None = 1,
    progress: bool = False,
) -> Verdicts:
    """Says which rows are valid. A null, a wrong length or an unusable key fails only its own row.

    With `params`, keys may be raw bytes, and a key of another set is unusable. Without it,
    parameter sets and backends may be mixed. No key holds more memory afterwards than before.
    """
    from .._batch import Runner, Verification

    batch = Verification(context, encoding, Runner(threads, progress), strict=False)
    return batch.with_many_keys(keys, params, signatures, messages)
