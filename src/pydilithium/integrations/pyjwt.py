"""ML-DSA for PyJWT: its algorithms, and key sets that mix them with classical ones."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any, Self, TypeAlias

try:
    import jwt
    from jwt.algorithms import Algorithm, HMACAlgorithm
    from jwt.jwk_set_cache import JWKSetCache
except ImportError as error:
    raise ImportError("this needs PyJWT: pip install 'pydilithium[pyjwt]'") from error

from .. import _loading
from .._formats.jwk import ALGORITHMS, ambiguity, is_for_signatures
from ..errors import InvalidKey, InvalidSignature
from ..keys import ExternalKey, PrivateKey, PublicKey
from ..parameters import ParameterSet

__all__ = ["JWKClient", "JWKSet", "register"]

_Key: TypeAlias = PrivateKey | ExternalKey | PublicKey


def register(jws: jwt.PyJWS | None = None, *, deterministic: bool = False) -> None:
    """Adds ML-DSA-44, -65 and -87 to `jwt.encode` and `jwt.decode`, or to one PyJWS."""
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
            from .cryptography import from_cryptography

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

    def __init__(self, members: dict[str, Any]) -> None:
        self._jwk_data = members
        self.key = _load(members)
        self.algorithm_name = self.key.params.name
        self.Algorithm = _MLDSA(self.key.params, deterministic=False)


def _usable_key(members: object) -> jwt.PyJWK | None:
    """As RFC 7517 advises, a key that cannot be used does not spoil the rest of its set."""
    if not isinstance(members, dict) or not is_for_signatures(members):
        return None
    if not all(isinstance(members.get(name), str | None) for name in ("kid", "alg")):
        return None
    try:
        return _AKPKey(members) if members.get("kty") == "AKP" else jwt.PyJWK(members)
    except jwt.exceptions.MissingCryptographyError:
        raise
    except (jwt.PyJWTError, KeyError, NotImplementedError, TypeError, ValueError):
        return None  # PyJWT lets the last four out, for members that it does not expect.


def _material(key: jwt.PyJWK) -> object:
    return key.key.public_key() if hasattr(key.key, "public_key") else key.key


class JWKSet(jwt.PyJWKSet):
    """The classical and ML-DSA signing keys of a JSON Web Key set.

    Raises jwt.PyJWKSetError if there are none, or if two different keys have one kid.
    """

    def __init__(self, keys: list[dict[str, Any]]) -> None:
        if not isinstance(keys, list):
            raise jwt.PyJWKSetError("a JSON Web Key set needs a list named 'keys'")
        self.keys = [key for key in map(_usable_key, keys) if key is not None]
        if not self.keys:
            raise jwt.PyJWKSetError(f"the key set has no usable signing key among its {len(keys)}")
        first: dict[str, jwt.PyJWK] = {}
        for key in self.keys:
            kid = key.key_id
            if kid is not None and _material(first.setdefault(kid, key)) != _material(key):
                raise jwt.PyJWKSetError(ambiguity(kid))

    @classmethod
    def from_dict(cls, obj: dict[str, Any]) -> Self:
        keys: Any = obj.get("keys") if isinstance(obj, dict) else None
        return cls(keys)

    @classmethod
    def from_json(cls, data: str | bytes) -> Self:
        return cls.from_dict(json.loads(data))


class _Parser:
    """Gives the same JWKSet, whose keys stay expanded, for as long as the document is the same."""

    def __init__(self) -> None:
        self._latest: tuple[object, JWKSet] | None = None

    def __call__(self, document: object) -> JWKSet:
        if not isinstance(document, dict):
            raise jwt.PyJWKClientError("the endpoint did not return a JSON object")
        latest = self._latest
        if latest is None or latest[0] != document:
            # A copy, since a subclass's fetch_data may edit the document after it is cached.
            self._latest = latest = deepcopy(document), JWKSet.from_dict(document)
        return latest[1]


class _Cache(JWKSetCache):
    """PyJWT's cache would parse a document as a PyJWKSet, which has no place for ML-DSA."""

    def __init__(self, lifespan: float, parse: Callable[[object], JWKSet]) -> None:
        super().__init__(lifespan)
        self._parse = parse

    def put(self, jwk_set: jwt.PyJWKSet | dict[str, Any] | None) -> None:
        is_ready = jwk_set is None or isinstance(jwk_set, jwt.PyJWKSet)
        super().put(jwk_set if is_ready else self._parse(jwk_set))


class JWKClient(jwt.PyJWKClient):
    """Fetches classical and ML-DSA keys. The arguments, caching and refetching are PyJWT's."""

    def __init__(self, uri: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(uri, *args, **kwargs)
        self._parse = _Parser()
        if self.jwk_set_cache is not None:
            self.jwk_set_cache = _Cache(self.jwk_set_cache.lifespan, self._parse)

    def get_jwk_set(self, refresh: bool = False) -> jwt.PyJWKSet:
        cache = self.jwk_set_cache
        key_set = None if cache is None or refresh else cache.get()
        if key_set is None:
            key_set = self._parse(self.fetch_data())
            if cache is not None:
                cache.put(key_set)
        return key_set
