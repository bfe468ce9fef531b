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
from ..keys import PrivateKey, PublicKey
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
    """The same key as `cryptography`'s own object. A private key's seed must be known."""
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
    """The same key as this package's object."""
    if isinstance(key, _Signer):
        return key._key
    for params, (private_class, public_class) in _CLASSES.items():
        if isinstance(key, private_class):
            return PrivateKey.from_seed(params, key.private_bytes_raw())
        if isinstance(key, public_class):
            return PublicKey.from_bytes(params, key.public_bytes_raw())
    raise TypeError(f"key must be one of cryptography's ML-DSA keys, not {type(key).__name__}")


class _Signer:
    """`cryptography`'s private-key interface, over a key that stays in this package."""

    def __init__(self, key: PrivateKey, deterministic: bool) -> None:
        self._key = key
        self._deterministic = deterministic

    def sign(self, data: Buffer, context: Buffer | None = None) -> bytes:
        return self._key.sign(data, context, deterministic=self._deterministic)

    def sign_mu(self, mu: Buffer) -> bytes:
        return self._key.sign_mu(mu, deterministic=self._deterministic)

    def public_key(self) -> _TheirPublicKey:
        return to_cryptography(self._key.public_key())

    def private_bytes(
        self,
        encoding: serialization.Encoding,
        format: serialization.PrivateFormat,
        encryption_algorithm: serialization.KeySerializationEncryption,
    ) -> bytes:
        return to_cryptography(self._key).private_bytes(encoding, format, encryption_algorithm)

    def private_bytes_raw(self) -> bytes:
        return self._key.to_seed()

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


def signer(key: PrivateKey, *, deterministic: bool = False) -> _TheirPrivateKey:
    """What `cryptography` takes as a private key, while `key` does the signing, seed or no seed."""
    if not isinstance(key, PrivateKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    _require_ml_dsa(key.params)
    adapter: _TheirPrivateKey = _SIGNERS[key.params](key, deterministic)
    return adapter
