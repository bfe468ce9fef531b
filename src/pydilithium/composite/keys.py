"""The composite key classes. Pickles name this module; programs import from `composite` itself.

The names here are long so that an error about a wrong type tells these keys from plain ones.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from .._formats import composites, pkcs8, spki
from .._formats.composites import Composite
from .._formats.records import PrivateRecord, PublicRecord, Record
from .._native import byte_view, copy_bytes
from .._types import Buffer, Source
from ..errors import InvalidKey, InvalidSignature
from ..keys import PrivateKey, PublicKey

if TYPE_CHECKING:
    from ._classical import Key, Scheme


def _scheme(algorithm: Composite) -> Scheme:
    from ._classical import scheme_of  # Only keys need cryptography, which is optional.

    return scheme_of(algorithm)


def _halves(algorithm: Composite, data: Buffer, size: int, kind: str) -> tuple[bytes, bytes]:
    data = copy_bytes(data, "data")
    if len(data) <= size:
        raise InvalidKey(
            f"an {algorithm} {kind} key is {size} bytes for {algorithm.ml_dsa} and then a "
            f"classical key, but this is only {len(data)} bytes"
        )
    return data[:size], data[size:]


def _opens_expanded(algorithm: Composite, data: bytes) -> bool:
    """Whether a consistent expanded key comes first, which chance does not produce."""
    params = algorithm.ml_dsa
    try:
        PrivateKey.from_expanded_bytes(params, data[: params.private_key_size]).close()
    except InvalidKey:
        return False
    return True


class CompositePublicKey:
    """Verifies composite signatures. Any number of threads may use one key at once.

    Public keys compare, hash and pickle. Make one with `from_bytes`, `load_public_key` or
    `PrivateKey.public_key`.
    """

    __slots__ = ("__weakref__", "_algorithm", "_classical", "_encoded", "_ml_dsa")
    _algorithm: Composite
    _classical: Key
    _encoded: bytes
    _ml_dsa: PublicKey

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PublicKey.from_bytes or PrivateKey.public_key to make a key")

    @classmethod
    def _join(cls, algorithm: Composite, ml_dsa: PublicKey, classical: Key) -> CompositePublicKey:
        key = object.__new__(cls)
        key._algorithm, key._ml_dsa, key._classical = algorithm, ml_dsa, classical
        key._encoded = ml_dsa.to_bytes() + _scheme(algorithm).encode_public(classical)
        return key

    @classmethod
    def from_bytes(cls, name: str, data: Buffer) -> CompositePublicKey:
        """Reads a raw public key, as `to_bytes` gives it.

        Args:
            name: One of `ALGORITHMS`, in any letter case.
            data: The ML-DSA key, and then the classical one.

        Returns:
            The key.

        Raises:
            InvalidKey: A half has the wrong size, kind or curve, or is not in the draft's encoding.
            ValueError: The name is unknown.
        """
        algorithm = composites.named(name)
        first, second = _halves(algorithm, data, algorithm.ml_dsa.public_key_size, "public")
        classical = _scheme(algorithm).decode_public(second)
        return cls._join(algorithm, PublicKey.from_bytes(algorithm.ml_dsa, first), classical)

    @property
    def algorithm(self) -> str:
        """The algorithm's name, one of `ALGORITHMS`."""
        return self._algorithm.name

    def to_bytes(self) -> bytes:
        """Returns the raw key: the ML-DSA key, and then the classical one."""
        return self._encoded

    def to_pem(self) -> bytes:
        """Returns a SubjectPublicKeyInfo in PEM."""
        return spki.to_pem(self.to_der())

    def to_der(self) -> bytes:
        """Returns a SubjectPublicKeyInfo in DER."""
        return spki.to_der(self._algorithm, self._encoded)

    def fingerprint(self) -> str:
        """Returns "sha256:" and the SHA-256 of `to_der()` in hex, as the command prints it."""
        return spki.fingerprint(self.to_der())

    def verify(self, signature: Buffer, message: Buffer, context: Buffer | None = b"") -> None:
        """Checks a signature, and returns None if both its halves are valid.

        Args:
            signature: The ML-DSA signature, and then the classical one.
            message: The bytes that were signed.
            context: Up to 255 bytes, which the signer and the verifier must agree on.

        Raises:
            InvalidSignature: Either half is malformed or does not match.
            ValueError: The context is too long.
        """
        with byte_view(message, "message") as view:
            self.verify_stream(signature, [view], context)

    def verify_stream(
        self, signature: Buffer, source: Source, context: Buffer | None = b""
    ) -> None:
        """Does as `verify`, in constant memory.

        Args:
            signature: As for `verify`.
            source: A binary file, which is read from where it stands, or an iterable of chunks.
            context: As for `verify`.

        Raises:
            InvalidSignature: Either half is malformed or does not match.
            ValueError: The context is too long, or the file is not empty and stands at its end.
        """
        algorithm, signature = self._algorithm, copy_bytes(signature, "signature")
        message = algorithm.representative(source, context)
        size = algorithm.ml_dsa.signature_size
        if len(signature) <= size:
            raise InvalidSignature(
                f"an {algorithm} signature is {size} bytes for {algorithm.ml_dsa} and then a "
                f"classical signature, but this is only {len(signature)} bytes"
            )
        self._ml_dsa.verify(signature[:size], message, algorithm.label)
        if not _scheme(algorithm).accepts(self._classical, signature[size:], message):
            raise InvalidSignature(
                "the signature's classical half does not match this key, message and context"
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CompositePublicKey):
            return NotImplemented
        return self._algorithm is other._algorithm and self._encoded == other._encoded

    def __hash__(self) -> int:
        return hash(self._encoded)

    def __reduce__(self) -> tuple[Callable[[str, bytes], CompositePublicKey], tuple[str, bytes]]:
        return CompositePublicKey.from_bytes, (self.algorithm, self._encoded)

    def __repr__(self) -> str:
        return f"<composite.PublicKey {self.algorithm} {self._encoded[:8].hex()}...>"


class CompositePrivateKey:
    """Makes composite signatures. Any number of threads may use one key at once.

    Neither half can be given or taken out as a key object: one that also signs alone would undo
    the guarantee that a signature cannot be split.
    """

    __slots__ = ("__weakref__", "_algorithm", "_classical", "_ml_dsa", "_public")
    _algorithm: Composite
    _classical: Key | None  # None once the key is closed.
    _ml_dsa: PrivateKey
    _public: CompositePublicKey

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PrivateKey.generate or from_bytes to make a key")

    @classmethod
    def _join(cls, algorithm: Composite, ml_dsa: PrivateKey, classical: Key) -> CompositePrivateKey:
        key = object.__new__(cls)
        key._algorithm, key._ml_dsa, key._classical = algorithm, ml_dsa, classical
        key._public = CompositePublicKey._join(
            algorithm, ml_dsa.public_key(), classical.public_key()
        )
        return key

    @classmethod
    def generate(cls, name: str) -> CompositePrivateKey:
        """Makes a new key, with both halves fresh.

        Args:
            name: One of `ALGORITHMS`, in any letter case or as the draft's ASN.1 module spells it.

        Returns:
            The key.

        Raises:
            ValueError: The name is unknown.
        """
        algorithm = composites.named(name)
        classical = _scheme(algorithm).generate()
        return cls._join(algorithm, PrivateKey.generate(algorithm.ml_dsa), classical)

    @classmethod
    def from_bytes(cls, name: str, data: Buffer) -> CompositePrivateKey:
        """Reads a raw private key that was generated whole, as `to_private_bytes` gives it.

        Args:
            name: One of `ALGORITHMS`, in any letter case.
            data: The 32-byte ML-DSA seed, and then the classical key.

        Returns:
            The key.

        Raises:
            InvalidKey: A half has the wrong size, kind or curve, or is not in the draft's encoding.
            ValueError: The name is unknown.
        """
        algorithm = composites.named(name)
        seed, second = _halves(algorithm, data, algorithm.ml_dsa.seed_size, "private")
        if _opens_expanded(algorithm, seed + second):
            raise InvalidKey(
                f"the ML-DSA half of this {algorithm} key is expanded; the draft wants its seed"
            )
        classical = _scheme(algorithm).decode_private(second)
        return cls._join(algorithm, PrivateKey.from_seed(algorithm.ml_dsa, seed), classical)

    @property
    def algorithm(self) -> str:
        """The algorithm's name, one of `ALGORITHMS`."""
        return self._algorithm.name

    def public_key(self) -> CompositePublicKey:
        """Returns the public key, which still works after `close`."""
        return self._public

    def to_private_bytes(self) -> bytes:
        """Returns the raw key: the 32-byte ML-DSA seed, and then the classical key."""
        classical = _scheme(self._algorithm).encode_private(self._require_open())
        return self._ml_dsa.to_seed() + classical

    def to_private_pem(self, *, password: Buffer | str | None = None) -> bytes:
        """Writes the key as PKCS#8 in PEM.

        Args:
            password: If it is given, the key is encrypted under it. Text is taken as UTF-8.

        Returns:
            The file's contents.

        Raises:
            ValueError: The password is empty, or the key is closed.
        """
        return pkcs8.to_pem(self.to_private_der(password=password), encrypted=password is not None)

    def to_private_der(self, *, password: Buffer | str | None = None) -> bytes:
        """Writes the key as PKCS#8 in DER.

        Args:
            password: If it is given, the key is encrypted under it. Text is taken as UTF-8.

        Returns:
            The file's contents.

        Raises:
            ValueError: The password is empty, or the key is closed.
        """
        return pkcs8.wrap(self._algorithm, self.to_private_bytes(), password)

    def close(self) -> None:
        """Ends the key's use, as leaving a `with` block does.

        Once no running call needs them, the ML-DSA half is wiped and the classical half is released
        to `cryptography`.
        """
        self._classical = None
        self._ml_dsa.close()

    def sign(
        self, message: Buffer, context: Buffer | None = b"", *, deterministic: bool = False
    ) -> bytes:
        """Signs a message with both halves.

        Args:
            message: The bytes to sign.
            context: Up to 255 bytes, which the signer and the verifier must agree on.
            deterministic: Whether to use no fresh randomness. ECDSA then follows RFC 6979.

        Returns:
            The ML-DSA signature, and then the classical one.

        Raises:
            ValueError: The context is too long, the key is closed, or `deterministic` is set for
                RSA-PSS.
        """
        with byte_view(message, "message") as view:
            return self.sign_stream([view], context, deterministic=deterministic)

    def sign_stream(
        self, source: Source, context: Buffer | None = b"", *, deterministic: bool = False
    ) -> bytes:
        """Does as `sign`, in constant memory.

        Args:
            source: A binary file, which is read from where it stands, or an iterable of chunks.
            context: As for `sign`.
            deterministic: As for `sign`.

        Returns:
            The signature.

        Raises:
            ValueError: As for `sign`, or the file is not empty and stands at its end.
        """
        algorithm, classical = self._algorithm, self._require_open()
        scheme = _scheme(algorithm)
        if deterministic and not scheme.can_be_deterministic:
            raise ValueError(f"{algorithm} cannot sign deterministically, since PSS takes a salt")
        message = algorithm.representative(source, context)
        first = self._ml_dsa.sign(message, algorithm.label, deterministic=deterministic)
        return first + scheme.sign(classical, message, deterministic)

    def _require_open(self) -> Key:
        if (classical := self._classical) is None:
            raise ValueError("this key is closed")
        return classical

    def __enter__(self) -> CompositePrivateKey:
        self._require_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key cannot be pickled or copied; export it with to_private_pem")

    def __repr__(self) -> str:
        state = " closed" if self._classical is None else ""
        return f"<composite.PrivateKey {self.algorithm}{state}>"


def from_record(record: Record) -> CompositePrivateKey | CompositePublicKey:
    """For this package's loaders: `_loading.to_key`, for a record whose params is a Composite."""
    if not isinstance(record.params, Composite):
        kind = "private" if isinstance(record, PrivateRecord) else "public"
        raise InvalidKey(
            f"this is a plain {record.params} {kind} key, not a composite one; "
            f"use pydilithium.load_{kind}_key"
        )
    if isinstance(record, PublicRecord):
        return CompositePublicKey.from_bytes(record.params.name, record.data)
    key = CompositePrivateKey.from_bytes(record.params.name, record.seed or b"")
    record.check_public_keys(key.public_key().to_bytes())
    return key
