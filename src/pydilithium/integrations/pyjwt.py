"""ML-DSA for PyJWT."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

try:
    import jwt
    from jwt.algorithms import Algorithm
except ImportError as error:
    raise ImportError("this needs PyJWT: pip install 'pydilithium[pyjwt]'") from error

from .. import _loading
from .._formats.jwk import ALGORITHMS
from ..errors import InvalidKey, InvalidSignature
from ..keys import PrivateKey, PublicKey
from ..parameters import ParameterSet

__all__ = ["register"]


def register(jws: jwt.PyJWS | None = None, *, deterministic: bool = False) -> None:
    """Adds ML-DSA-44, -65 and -87 to `jwt.encode` and `jwt.decode`, or to one PyJWS."""
    registry = jwt if jws is None else jws
    for name, params in ALGORITHMS.items():
        with suppress(KeyError):
            registry.unregister_algorithm(name)
        registry.register_algorithm(name, _MLDSA(params, deterministic))


def _load(key: Any) -> PrivateKey | PublicKey:
    if isinstance(key, PrivateKey | PublicKey):
        return key
    try:
        if hasattr(key, "public_bytes") or hasattr(key, "private_bytes"):
            from .cryptography import from_cryptography

            converted: PrivateKey | PublicKey = from_cryptography(key)
            return converted
        return _loading.any_key(key, _loading.given(None))
    except (InvalidKey, TypeError) as error:
        raise jwt.InvalidKeyError(f"not an ML-DSA key: {error}") from None


class _MLDSA(Algorithm):
    def __init__(self, params: ParameterSet, deterministic: bool) -> None:
        self._params = params
        self._deterministic = deterministic

    def prepare_key(self, key: Any) -> PrivateKey | PublicKey:
        loaded = _load(key)
        if loaded.params is not self._params:
            raise jwt.InvalidKeyError(f"the key is for {loaded.params}, not {self._params}")
        return loaded

    def sign(self, msg: bytes, key: PrivateKey | PublicKey) -> bytes:
        if not isinstance(key, PrivateKey):
            raise jwt.InvalidKeyError("this is a public key, but a private key is needed")
        return key.sign(msg, deterministic=self._deterministic)

    def verify(self, msg: bytes, key: PrivateKey | PublicKey, sig: bytes) -> bool:
        public = key.public_key() if isinstance(key, PrivateKey) else key
        try:
            public.verify(sig, msg)
        except InvalidSignature:
            return False
        return True

    @staticmethod
    def to_jwk(key_obj: Any, as_dict: bool = False) -> Any:
        key = _load(key_obj)
        jwk = key.to_private_jwk() if isinstance(key, PrivateKey) else key.to_jwk()
        return jwk if as_dict else json.dumps(jwk)

    @staticmethod
    def from_jwk(jwk: str | dict[str, Any]) -> PrivateKey | PublicKey:
        return _load(jwk)
