"""The classical half of a composite key, by way of `cryptography`, in the draft's encodings.

A public key has one encoding, so two that differ in their bytes are different keys. No error of
`cryptography` is passed on, since it may quote a secret.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any

try:
    from cryptography import exceptions
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, padding, rsa
except ImportError as error:
    raise ImportError(
        "composite keys need the cryptography package: pip install 'pydilithium[cryptography]'"
    ) from error

from .._formats import der
from .._formats.composites import Composite
from ..errors import InvalidKey

Key = Any  # One of cryptography's. Their classes share no base.

_DER = serialization.Encoding.DER
_HASHES = {kind.name: kind() for kind in (hashes.SHA256, hashes.SHA384, hashes.SHA512)}
_CURVES: dict[str, tuple[ec.EllipticCurve, str]] = {
    curve.name: (curve, oid.dotted_string)
    for curve, oid in [
        (ec.SECP256R1(), ec.EllipticCurveOID.SECP256R1),
        (ec.SECP384R1(), ec.EllipticCurveOID.SECP384R1),
        (ec.SECP521R1(), ec.EllipticCurveOID.SECP521R1),
        (ec.BrainpoolP256R1(), ec.EllipticCurveOID.BRAINPOOLP256R1),
        (ec.BrainpoolP384R1(), ec.EllipticCurveOID.BRAINPOOLP384R1),
    ]
}
_EDWARDS: dict[str, tuple[Key, Key, int]] = {
    "Ed25519": (ed25519.Ed25519PrivateKey, ed25519.Ed25519PublicKey, 32),
    "Ed448": (ed448.Ed448PrivateKey, ed448.Ed448PublicKey, 57),
}
_EC_PARAMETERS, _EC_PUBLIC_KEY = 0xA0, 0xA1
_MAX_KEY_SIZE = 4096  # An RSA-4096 private key has about 2350 bytes.


class Scheme(ABC):
    """A classical algorithm. Its `decode` methods raise InvalidKey."""

    can_be_deterministic = True

    def __init__(self, algorithm: Composite) -> None:
        self._algorithm = algorithm

    @abstractmethod
    def generate(self) -> Key: ...

    @abstractmethod
    def encode_private(self, key: Key) -> bytes: ...

    @abstractmethod
    def encode_public(self, key: Key) -> bytes: ...

    @abstractmethod
    def decode_private(self, data: bytes) -> Key: ...

    @abstractmethod
    def decode_public(self, data: bytes) -> Key: ...

    @abstractmethod
    def _options(self, deterministic: bool = False) -> tuple[object, ...]:
        """What `cryptography` takes after the message."""

    def sign(self, key: Key, message: bytes, deterministic: bool) -> bytes:
        signature: bytes = key.sign(message, *self._options(deterministic))
        return signature

    def accepts(self, key: Key, signature: bytes, message: bytes) -> bool:
        try:
            key.verify(signature, message, *self._options())
        except exceptions.InvalidSignature:
            return False
        return True

    def _refusal(self, requirement: str) -> InvalidKey:
        return InvalidKey(f"the classical half of an {self._algorithm} key must be {requirement}")

    def _require(self, make: Callable[[], Key], requirement: str) -> Key:
        try:
            return make()
        except (ValueError, TypeError, exceptions.UnsupportedAlgorithm, exceptions.InternalError):
            pass
        raise self._refusal(requirement)


class _EdDSA(Scheme):
    def __init__(self, algorithm: Composite) -> None:
        super().__init__(algorithm)
        self._private_class, self._public_class, self._size = _EDWARDS[algorithm.group]

    def generate(self) -> Key:
        return self._private_class.generate()

    def encode_private(self, key: Key) -> bytes:
        return bytes(key.private_bytes_raw())

    def encode_public(self, key: Key) -> bytes:
        return bytes(key.public_bytes_raw())

    def decode_private(self, data: bytes) -> Key:
        return self._private_class.from_private_bytes(self._sized(data))

    def decode_public(self, data: bytes) -> Key:
        return self._public_class.from_public_bytes(self._sized(data))

    def _sized(self, data: bytes) -> bytes:
        if len(data) != self._size:
            raise self._refusal(f"{self._size} bytes, not {len(data)}")
        return data

    def _options(self, deterministic: bool = False) -> tuple[object, ...]:
        return ()


class _ECDSA(Scheme):
    def __init__(self, algorithm: Composite) -> None:
        super().__init__(algorithm)
        self._curve, self._curve_oid = _CURVES[algorithm.group]
        self._size = (self._curve.key_size + 7) // 8

    def generate(self) -> Key:
        return ec.generate_private_key(self._curve)

    def encode_private(self, key: Key, *more: bytes) -> bytes:
        """RFC 5915. cryptography's writer would add the public key, which the draft leaves out."""
        secret = der.encode(der.OCTETS, key.private_numbers().private_value.to_bytes(self._size))
        curve = der.encode(_EC_PARAMETERS, der.encode_oid(self._curve_oid))
        return der.encode(der.SEQUENCE, der.encode_integer(1), secret, curve, *more)

    def encode_public(self, key: Key) -> bytes:
        form = serialization.PublicFormat.UncompressedPoint
        return bytes(key.public_bytes(serialization.Encoding.X962, form))

    def decode_private(self, data: bytes) -> Key:
        name = self._curve.name
        requirement = f"an ECPrivateKey in DER that names {name}, with no public key but its own"
        key = self._require(lambda: _load_private(data), requirement)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise self._refusal(requirement)
        if key.curve.name != name:
            raise self._refusal(f"on {name}, not {key.curve.name}")
        own = ec.derive_private_key(key.private_numbers().private_value, self._curve).public_key()
        forms = serialization.PublicFormat
        points = (
            own.public_bytes(serialization.Encoding.X962, form)
            for form in (forms.UncompressedPoint, forms.CompressedPoint)
        )
        attached = (der.encode(_EC_PUBLIC_KEY, der.encode(der.BITS, b"\0", p)) for p in points)
        if not any(self.encode_private(key, more) == data for more in (b"", *attached)):
            raise self._refusal(requirement)
        return key

    def decode_public(self, data: bytes) -> Key:
        requirement, size = f"an uncompressed point on {self._curve.name}", 1 + 2 * self._size
        if len(data) != size:
            raise self._refusal(f"{requirement}, of {size} bytes, not {len(data)}")
        read = ec.EllipticCurvePublicKey.from_encoded_point
        return self._require(lambda: read(self._curve, data), requirement)

    def _options(self, deterministic: bool = False) -> tuple[object, ...]:
        return (ec.ECDSA(_HASHES[self._algorithm.inner_hash], deterministic),)


class _RSA(Scheme):
    def __init__(self, algorithm: Composite) -> None:
        super().__init__(algorithm)
        self._bits, self._hash = int(algorithm.group), _HASHES[algorithm.inner_hash]

    def generate(self) -> Key:
        return rsa.generate_private_key(65537, self._bits)

    def encode_private(self, key: Key) -> bytes:
        form = serialization.PrivateFormat.TraditionalOpenSSL
        return bytes(key.private_bytes(_DER, form, serialization.NoEncryption()))

    def encode_public(self, key: Key) -> bytes:
        return bytes(key.public_bytes(_DER, serialization.PublicFormat.PKCS1))

    def decode_private(self, data: bytes) -> Key:
        requirement = "an RSAPrivateKey in DER"
        key = self._require(lambda: _load_private(data), requirement)
        if not isinstance(key, rsa.RSAPrivateKey) or self.encode_private(key) != data:
            raise self._refusal(requirement)
        # The size first, which bounds the cost of testing the primes.
        self._check_size(key)
        return self._require(key.private_numbers().private_key, "an RSA key whose numbers agree")

    def decode_public(self, data: bytes) -> Key:
        requirement = "an RSAPublicKey in DER"
        key = self._require(lambda: serialization.load_der_public_key(data), requirement)
        if not isinstance(key, rsa.RSAPublicKey) or self.encode_public(key) != data:
            raise self._refusal(requirement)
        self._check_size(key)
        return self._require(key.public_numbers().public_key, "an RSA key with a valid exponent")

    def _check_size(self, key: Key) -> None:
        if key.key_size != self._bits:
            raise self._refusal(f"RSA of {self._bits} bits, not {key.key_size}")

    def accepts(self, key: Key, signature: bytes, message: bytes) -> bool:
        # OpenSSL would take a PSS signature without its leading zero bytes.
        return len(signature) == self._bits // 8 and super().accepts(key, signature, message)


class _PKCS15(_RSA):
    def _options(self, deterministic: bool = False) -> tuple[object, ...]:
        return padding.PKCS1v15(), self._hash


class _PSS(_RSA):
    can_be_deterministic = False

    def _options(self, deterministic: bool = False) -> tuple[object, ...]:
        return padding.PSS(padding.MGF1(self._hash), self._hash.digest_size), self._hash


def _load_private(data: bytes) -> Key | None:
    """An RSA key is not yet validated: its reader does that once it has seen the size."""
    if len(data) > _MAX_KEY_SIZE:
        return None
    return serialization.load_der_private_key(data, None, unsafe_skip_rsa_key_validation=True)


_SCHEMES: dict[str, Callable[[Composite], Scheme]] = {
    "EdDSA": _EdDSA,
    "ECDSA": _ECDSA,
    "PKCS15": _PKCS15,
    "PSS": _PSS,
}


@cache
def scheme_of(algorithm: Composite) -> Scheme:
    return _SCHEMES[algorithm.scheme](algorithm)
