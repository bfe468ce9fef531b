"""The ML-DSA algorithms for PyJWT, and the keys that they take."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import jwt
from jwt.algorithms import Algorithm, HMACAlgorithm

from ... import _loading
from ..._formats.jwk import ALGORITHMS
from ..._types import KeyData
from ...errors import InvalidKey, InvalidSignature
from ...keys import ExternalKey, PrivateKey, PublicKey
from ...parameters import ParameterSet

_Key: TypeAlias = PrivateKey | ExternalKey | PublicKey


def register(jws: jwt.PyJWS | None = None, *, deterministic: bool = False) -> None:
    """Adds `ML-DSA-44`, `ML-DSA-65` and `ML-DSA-87` to PyJWT, replacing any handlers of theirs.

    The algorithms take this package's key objects, `cryptography`'s, and unencrypted PEM, DER or
    JSON Web Keys, which they parse on every call. A key of another parameter set, or data that
    PyJWT would also take as an HMAC secret, is a `jwt.InvalidKeyError`.

    Args:
        jws: The one `jwt.PyJWS` to add them to. By default they serve `jwt.encode` and
            `jwt.decode`.
        deterministic: Whether to sign without fresh randomness, so that tokens are repeatable. An
            `ExternalKey` is then a `jwt.InvalidKeyError`.
    """
    registry = jwt if jws is None else jws
    for name, params in ALGORITHMS.items():
        with suppress(KeyError):
            registry.unregister_algorithm(name)
        registry.register_algorithm(name, _MLDSA(params, deterministic))


def _load(key: Any) -> _Key:
    if isinstance(key, _Key):
        return key
    try:
        if hasattr(key, "public_bytes") or hasattr(key, "private_bytes"):
            from ..cryptography import from_cryptography

            converted: PrivateKey | PublicKey = from_cryptography(key)
            return converted
        return _loading.any_key(key, _loading.given(None))
    except (InvalidKey, TypeError) as error:
        raise jwt.InvalidKeyError(f"not an ML-DSA key: {error}") from None


def _public_half(key: _Key) -> PublicKey:
    return key if isinstance(key, PublicKey) else key.public_key()


def _is_also_an_hmac_secret(key: Any) -> bool:
    """Whether PyJWT would check an HS256 token against `key`, which anyone who knows it can forge.

    PyJWT gives one key to whichever allowed algorithm a token names. Its guard against that knows
    fewer notations than our reader, and more with each version, so the guard itself is asked.
    """
    try:
        HMACAlgorithm(HMACAlgorithm.SHA256).prepare_key(key)
    except (jwt.InvalidKeyError, TypeError, ValueError):
        return False
    return True


class _MLDSA(Algorithm):
    def __init__(self, params: ParameterSet, deterministic: bool) -> None:
        self._params = params
        self._deterministic = deterministic

    def prepare_key(self, key: Any) -> _Key:
        loaded = _load(key)
        if loaded.params is not self._params:
            raise jwt.InvalidKeyError(f"the key is for {loaded.params}, not {self._params}")
        if loaded is not key and _is_also_an_hmac_secret(key):
            raise jwt.InvalidKeyError(
                "PyJWT would also take a key in this form as an HMAC secret; pass the key object "
                "from pydilithium.load_public_key or load_private_key"
            )
        return loaded

    def sign(self, msg: bytes, key: _Key) -> bytes:
        if isinstance(key, PublicKey):
            raise jwt.InvalidKeyError("this is a public key, but a private key is needed")
        if isinstance(key, PrivateKey):
            return key.sign(msg, deterministic=self._deterministic)
        if self._deterministic:
            raise jwt.InvalidKeyError("an ExternalKey cannot be told to be deterministic")
        return key.sign(msg)

    def verify(self, msg: bytes, key: _Key, sig: bytes) -> bool:
        try:
            _public_half(key).verify(sig, msg)
        except InvalidSignature:
            return False
        return True

    @staticmethod
    def to_jwk(key_obj: Any, as_dict: bool = False) -> Any:
        key = _load(key_obj)
        jwk = key.to_private_jwk() if isinstance(key, PrivateKey) else _public_half(key).to_jwk()
        return jwk if as_dict else json.dumps(jwk)

    @staticmethod
    def from_jwk(jwk: str | dict[str, Any]) -> _Key:
        return _load(jwk)


class _AKPKey(jwt.PyJWK):
    """PyJWK's own constructor looks only among the algorithms that PyJWT ships."""

    def __init__(self, key: _Key, members: dict[str, Any]) -> None:
        self._jwk_data = members
        self.key = key
        self.algorithm_name = key.params.name
        self.Algorithm = _MLDSA(key.params, deterministic=False)


def as_pyjwk(key: PrivateKey | ExternalKey | PublicKey | KeyData) -> jwt.PyJWK:
    """Binds a key to its algorithm, in the class that PyJWT's annotations ask for.

    `jwt.encode` then needs no `algorithm`, and `jwt.decode` refuses a token that names another.
    Only `jwt.encode` needs `register` as well.

    Args:
        key: An ML-DSA key object, or an unencrypted key in any of the key formats.

    Returns:
        A `jwt.PyJWK` whose `key` is the key object. Its `key_id` is a JSON Web Key's own if `key`
        is one as a `dict`, and otherwise the thumbprint that `to_jwk` gives.

    Raises:
        jwt.InvalidKeyError: `key` is not an ML-DSA key.
    """
    loaded = _load(key)
    if loaded.params.name not in ALGORITHMS:
        raise jwt.InvalidKeyError(f"the key is for {loaded.params}, not ML-DSA")
    members = key if isinstance(key, Mapping) else _public_half(loaded).to_jwk()
    return _AKPKey(loaded, dict(members))
