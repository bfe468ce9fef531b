"""Keys for `cryptography`: conversion both ways, and signers for its X.509 builders."""

from __future__ import annotations

from typing import Self, TypeAlias, overload

try:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import mldsa
except ImportError as error:
    raise ImportError(
        "this needs a cryptography that has ML-DSA: pip install 'pydilithium[cryptography]'"
    ) from error

from .._handles import signing_key
from .._types import Buffer
from ..keys import ExternalKey, PrivateKey, PublicKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet

__all__ = ["from_cryptography", "signer", "to_cryptography"]

_TheirPrivateKey: TypeAlias = (
    mldsa.MLDSA44PrivateKey | mldsa.MLDSA65PrivateKey | mldsa.MLDSA87PrivateKey
)
_TheirPublicKey: TypeAlias = (
    mldsa.MLDSA44PublicKey | mldsa.MLDSA65PublicKey | mldsa.MLDSA87PublicKey
)

_CLASSES: dict[ParameterSet, tuple[type[_TheirPrivateKey], type[_TheirPublicKey]]] = {
    ML_DSA_44: (mldsa.MLDSA44PrivateKey, mldsa.MLDSA44PublicKey),
    ML_DSA_65: (mldsa.MLDSA65PrivateKey, mldsa.MLDSA65PublicKey),
    ML_DSA_87: (mldsa.MLDSA87PrivateKey, mldsa.MLDSA87PublicKey),
}


def _require_ml_dsa(params: ParameterSet) -> None:
    if params not in _CLASSES:
        raise ValueError(f"cryptography has no {params}; it has only ML-DSA")


@overload
def to_cryptography(key: PrivateKey) -> _TheirPrivateKey: ...
@overload
def to_cryptography(key: PublicKey) -> _TheirPublicKey: ...
def to_cryptography(key: PrivateKey | PublicKey) -> _TheirPrivateKey | _TheirPublicKey:
    """Converts a key to `cryptography`'s own class.

    Args:
        key: An ML-DSA key. A private key's seed must be known.

    Returns:
        The same key, which `cryptography` then signs or verifies with.

    Raises:
        TypeError: `key` is neither a `PrivateKey` nor a `PublicKey`.
        ValueError: The key is of Round 3, is closed, or came without its seed.
    """
    if isinstance(key, ExternalKey):
        raise TypeError("an ExternalKey has no private key to convert; use signer(key)")
    if not isinstance(key, PrivateKey | PublicKey):
        raise TypeError(f"key must be a PrivateKey or PublicKey, not {type(key).__name__}")
    _require_ml_dsa(key.params)
    private_class, public_class = _CLASSES[key.params]
    if isinstance(key, PublicKey):
        return public_class.from_public_bytes(key.to_bytes())
    if not signing_key(key).has_seed:
        raise ValueError("cryptography needs the seed, which this key lacks; use signer(key)")
    return private_class.from_seed_bytes(key.to_seed())


@overload
def from_cryptography(key: _TheirPrivateKey) -> PrivateKey: ...
@overload
def from_cryptography(key: _TheirPublicKey) -> PublicKey: ...
def from_cryptography(key: _TheirPrivateKey | _TheirPublicKey) -> PrivateKey | PublicKey:
    """Converts one of `cryptography`'s keys to this package's class.

    Args:
        key: An ML-DSA key of `cryptography`'s, or what `signer` made from a `PrivateKey`.

    Returns:
        The same key, as a `PrivateKey` or a `PublicKey`.

    Raises:
        TypeError: `key` is anything else.
    """
    if isinstance(key, _Signer):
        return key._private_key()
    for params, (private_class, public_class) in _CLASSES.items():
        if isinstance(key, private_class):
            return PrivateKey.from_seed(params, key.private_bytes_raw())
        if isinstance(key, public_class):
            return PublicKey.from_bytes(params, key.public_bytes_raw())
    raise TypeError(f"key must be one of cryptography's ML-DSA keys, not {type(key).__name__}")


class _Signer:
    """`cryptography`'s private-key interface, over a key that stays in this package."""

    def __init__(self, key: PrivateKey | ExternalKey, deterministic: bool) -> None:
        self._key = key
        self._options = {"deterministic": True} if deterministic else {}

    def _private_key(self) -> PrivateKey:
        if isinstance(self._key, ExternalKey):
            raise TypeError("this signer's private key is held elsewhere, by an ExternalKey")
        return self._key

    def sign(self, data: Buffer, context: Buffer | None = None) -> bytes:
        return self._key.sign(data, context, **self._options)

    def sign_mu(self, mu: Buffer) -> bytes:
        return self._key.sign_mu(mu, **self._options)

    def public_key(self) -> _TheirPublicKey:
        return to_cryptography(self._key.public_key())

    def private_bytes(
        self,
        encoding: serialization.Encoding,
        format: serialization.PrivateFormat,
        encryption_algorithm: serialization.KeySerializationEncryption,
    ) -> bytes:
        converted = to_cryptography(self._private_key())
        return converted.private_bytes(encoding, format, encryption_algorithm)

    def private_bytes_raw(self) -> bytes:
        return self._private_key().to_seed()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"signer({self._key!r})"


# The builders tell the algorithm from the key's class, so each parameter set needs its own.
_SIGNERS: dict[ParameterSet, type] = {
    params: private_class.register(type(f"{params}-Signer", (_Signer,), {}))
    for params, (private_class, _) in _CLASSES.items()
}


def signer(key: PrivateKey | ExternalKey, *, deterministic: bool = False) -> _TheirPrivateKey:
    """Lets `cryptography` sign certificates, requests and revocation lists with one of our keys.

    Args:
        key: The ML-DSA key that does the signing. Its seed need not be known.
        deterministic: Whether to sign without fresh randomness.

    Returns:
        What `cryptography` accepts as a private key.

    Raises:
        TypeError: `key` is neither a `PrivateKey` nor an `ExternalKey`.
        ValueError: The key is of Round 3, or `deterministic` is set for an `ExternalKey`.
    """
    if not isinstance(key, PrivateKey | ExternalKey):
        raise TypeError(f"key must be a PrivateKey or ExternalKey, not {type(key).__name__}")
    if deterministic and isinstance(key, ExternalKey):
        raise ValueError("an ExternalKey cannot be told to be deterministic")
    _require_ml_dsa(key.params)
    adapter: _TheirPrivateKey = _SIGNERS[key.params](key, deterministic)
    return adapter
