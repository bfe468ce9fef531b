"""Public keys and verification."""

from __future__ import annotations

from ._buffers import allocate, byte_view, copy_bytes, exact_bytes
from ._errors import InvalidKey, InvalidSignature
from ._message import MU_SIZE, MuHasher, digest_stream, labelled_digest, prefix_for
from ._selection import current_suite
from ._suite import EXTERNAL_MU, MALFORMED, NULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from typing_extensions import Buffer

    from ._buffers import CData
    from ._message import Source
    from ._params import ParameterSet
    from ._suite import Suite

NO_CONTEXT = b""


class PublicKey:
    """Verifies signatures. Any number of threads may use one key at once.

    Each `verify` method returns None, or raises InvalidSignature.
    """

    __slots__ = ("__weakref__", "_bytes", "_expansion", "_suite")
    _suite: Suite
    _bytes: bytes
    _expansion: CData | None  # Published by one assignment, and never written again.

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PublicKey.from_bytes or PrivateKey.public_key to make a PublicKey")

    @classmethod
    def _wrap(cls, suite: Suite, data: bytes) -> PublicKey:
        key = object.__new__(cls)
        key._suite = suite
        key._bytes = data
        key._expansion = None
        return key

    @classmethod
    def from_bytes(cls, params: ParameterSet | str, data: Buffer) -> PublicKey:
        """The key whose standard encoding is `data`."""
        suite = current_suite(params)
        size = suite.params.public_key_size
        if type(data) is not bytes or len(data) != size:
            data = exact_bytes(data, size, f"the {suite.params} public key", InvalidKey)
        return cls._wrap(suite, data)

    @property
    def params(self) -> ParameterSet:
        return self._suite.params

    @property
    def backend(self) -> str:
        return self._suite.backend

    def to_bytes(self) -> bytes:
        return self._bytes

    def to_pem(self) -> bytes:
        """SubjectPublicKeyInfo in PEM."""
        from .serialization import _public

        return _public.to_pem(self)

    def to_der(self) -> bytes:
        """SubjectPublicKeyInfo in DER."""
        from .serialization import _public

        return _public.to_der(self)

    def to_jwk(self) -> dict[str, str]:
        """A JSON Web Key of type AKP, whose "kid" is its SHA-256 thumbprint."""
        from .serialization import _jwk

        return _jwk.from_public_key(self)

    def prepare(self) -> None:
        """Expands the key now, rather than during its first verification."""
        if self._expansion is None:
            self._expansion = self._suite.expand_public(self._bytes)

    def verify(self, signature: Buffer, message: Buffer, context: Buffer = NO_CONTEXT) -> None:
        suite = self._suite
        prefix = suite.empty_prefix if context is NO_CONTEXT else prefix_for(suite.params, context)
        self._verify(signature, prefix, message)

    def verify_stream(self, signature: Buffer, source: Source, context: Buffer = b"") -> None:
        """Verifies a binary file, or an iterable of chunks, in constant memory."""
        signature = copy_bytes(signature, "signature")
        self._verify(signature, EXTERNAL_MU, digest_stream(self.mu_hasher(context), source))

    def verify_prehashed(
        self, signature: Buffer, digest: Buffer, hash_name: str, context: Buffer = b""
    ) -> None:
        """Verifies a HashML-DSA signature. `hash_name` is hashlib's name for the hash."""
        prefix = prefix_for(self.params, context, prehashed=True)
        self._verify(signature, prefix, labelled_digest(digest, hash_name))

    def verify_mu(self, signature: Buffer, mu: Buffer) -> None:
        self._verify(signature, EXTERNAL_MU, exact_bytes(mu, MU_SIZE, "mu"))

    def verify_many(
        self,
        signatures: Iterable[Buffer],
        messages: Iterable[Buffer],
        context: Buffer = b"",
        *,
        threads: int = 1,
    ) -> None:
        """Verifies every pair. InvalidSignature.indices lists all that fail."""
        from ._batch import verify_with_one_key

        verify_with_one_key(self, signatures, messages, context, threads)

    def mu_hasher(self, context: Buffer = b"") -> MuHasher:
        """Computes mu where the message is, for signing or verifying somewhere else."""
        return MuHasher._start(self.params, self._bytes, prefix_for(self.params, context))

    def _verify(self, signature: Buffer, prefix: bytes, message: Buffer) -> None:
        suite = self._suite
        if type(signature) is not bytes:
            signature = copy_bytes(signature, "signature")
        if len(signature) != suite.signature_size:
            byte_view(message, "message")  # A caller's mistake outranks a bad signature.
            raise InvalidSignature(
                f"the {suite.params} signature must be {suite.signature_size} bytes, "
                f"not {len(signature)}"
            )
        expansion = self._expansion
        if expansion is not None:
            status = suite.verify(NULL, expansion, signature, prefix, message)
        else:
            expansion = allocate(suite.public_expansion_size)
            status = suite.verify(self._bytes, expansion, signature, prefix, message)
            if status != MALFORMED:
                self._expansion = expansion
        if status == MALFORMED:
            raise InvalidSignature("malformed signature: z is out of range or the hint is invalid")
        if status:
            raise InvalidSignature("the signature does not match this key, message and context")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self.params is other.params and self._bytes == other._bytes

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[Callable[[str, bytes], PublicKey], tuple[str, bytes]]:
        return PublicKey.from_bytes, (self.params.name, self._bytes)

    def __copy__(self) -> PublicKey:
        return self

    def __deepcopy__(self, memo: object) -> PublicKey:
        return self

    def __repr__(self) -> str:
        return f"<PublicKey {self.params} {self._bytes[:8].hex()}... on {self.backend}>"
