"""Fetches a key set, and decides when to fetch it again."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from threading import RLock
from typing import Any

import jwt
from jwt.jwk_set_cache import JWKSetCache

from ..._formats.jwk import ALGORITHMS
from ._key_sets import JWKSet, SharedKid, choose, members_of, named, without_leaked_keys


class _Parser:
    """Gives the same JWKSet, whose keys stay expanded, for as long as the keys are the same."""

    def __init__(self) -> None:
        self._latest: tuple[object, JWKSet] | None = None

    def __call__(self, document: object) -> JWKSet:
        if not isinstance(document, dict):
            raise jwt.PyJWKClientError("the endpoint did not return a JSON object")
        members, latest = members_of(document), self._latest
        if latest is None or latest[0] != members:
            self._latest = latest = members, JWKSet(without_leaked_keys(members))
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
    """A `jwt.PyJWKClient` that fetches a `JWKSet`. Make one, and keep it.

    Caching and refetching are PyJWT's. An ML-DSA key is expanded by its first token, and again only
    after the published set changes. A key whose private half is published is passed over.

    Args:
        uri: Where the set is published.
        *args: Those of `jwt.PyJWKClient`.
        **kwargs: Those of `jwt.PyJWKClient`.

    Attributes:
        cooldown_duration: The seconds after a fetch in which no token causes another. Before PyJWT
            2.14 an unknown `kid` ignores this, unless the last reply could not be used.
    """

    cooldown_duration: float = 30  # PyJWT sets this from 2.14 on.

    def __init__(self, uri: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(uri, *args, **kwargs)
        self._parse = _Parser()
        if self.jwk_set_cache is not None:
            self.jwk_set_cache = _Cache(self.jwk_set_cache.lifespan, self._parse)
        self._fetching = RLock()
        self._fetched_at = -math.inf  # Whatever came of it.
        self._bad_reply: tuple[type[jwt.PyJWTError], str] | None = None

    def get_jwk_set(self, refresh: bool = False) -> jwt.PyJWKSet:
        """Gives the cached set, or fetches it.

        A reply that cannot be used leaves the cached set in place until that expires. Its error
        then stands in for any further fetch until the cooldown has passed.

        Args:
            refresh: Whether to fetch even if a set is cached.

        Returns:
            A `JWKSet`.

        Raises:
            jwt.PyJWKClientError: The request failed, or the reply is not a JSON object.
            jwt.PyJWKSetError: The reply has no usable key.
        """
        cache = self.jwk_set_cache
        if cache is None:
            return self._fetch()
        if not refresh and (cached := cache.get()) is not None:
            return cached
        with self._fetching:
            if not refresh and (cached := cache.get()) is not None:
                return cached  # Another thread fetched it while this one waited.
            if self._bad_reply and self._is_cooling_down():
                kind, message = self._bad_reply
                raise kind(message)
            return self._fetch_into(cache)

    def get_signing_key_from_jwt(self, token: str | bytes) -> jwt.PyJWK:
        """Finds a token's key by its `kid` and, among keys that share one, by its algorithm.

        Args:
            token: The encoded token, which this does not verify.

        Returns:
            The entry to give to `jwt.decode`.

        Raises:
            jwt.InvalidTokenError: The header is malformed, or none of several keys has its `alg`.
            jwt.PyJWKClientError: No key has the `kid`, or the set could not be fetched.
            jwt.PyJWKSetError: Different keys have the `kid` and the algorithm, or none is usable.
        """
        header = jwt.get_unverified_header(token)
        kid: Any = header.get("kid")
        algorithm = str(header.get("alg"))
        try:
            keys = [self.get_signing_key(kid)]
        except SharedKid:
            keys = []
        if not any(key.algorithm_name == algorithm for key in keys):
            keys = self._look_again(kid, algorithm, keys)
        return choose(keys, algorithm)

    @staticmethod
    def match_kid(signing_keys: list[jwt.PyJWK], kid: str) -> jwt.PyJWK | None:
        """Finds the one key that has a `kid`. PyJWT's `get_signing_key` calls this.

        Args:
            signing_keys: The keys to search.
            kid: The key's name.

        Returns:
            The key, or `None` if there is none.

        Raises:
            jwt.PyJWKSetError: Different keys have the `kid`.
        """
        keys = named(signing_keys, kid)
        return choose(keys) if keys else None

    def _look_again(self, kid: str, algorithm: str, known: list[jwt.PyJWK]) -> list[jwt.PyJWK]:
        """All the keys of a kid. An issuer may have added an ML-DSA key under a classical one's."""
        keys = named(self.get_signing_keys(), kid) or known
        if algorithm in ALGORITHMS and all(key.algorithm_name != algorithm for key in keys):
            with self._fetching:
                keys = named(self.get_signing_keys(refresh=not self._is_cooling_down()), kid)
        if not keys:
            raise jwt.PyJWKClientError("the key set no longer has a key with the token's kid")
        return keys

    def _is_cooling_down(self) -> bool:
        return time.monotonic() - self._fetched_at < self.cooldown_duration

    def _fetch(self) -> JWKSet:
        try:
            document = self.fetch_data()
        except (RecursionError, ValueError) as error:
            raise jwt.PyJWKClientError("the endpoint's reply cannot be read as JSON") from error
        return self._parse(document)

    def _fetch_into(self, cache: JWKSetCache) -> JWKSet:
        before, self._bad_reply = cache.jwk_set_with_timestamp, None
        try:
            key_set = self._fetch()
        except jwt.PyJWKClientConnectionError:
            raise  # The next request may well succeed.
        except jwt.PyJWTError as error:
            # PyJWT caches a reply before a subclass's fetch_data has filtered it.
            cache.jwk_set_with_timestamp = before
            self._bad_reply = type(error), str(error)
            raise
        finally:
            self._fetched_at = time.monotonic()
        cache.put(key_set)
        return key_set
