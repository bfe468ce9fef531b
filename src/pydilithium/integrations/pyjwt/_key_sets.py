"""Key sets with classical and ML-DSA keys, and the choice of one for a token."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

import jwt

from ... import _loading
from ..._formats.jwk import ambiguity, is_private
from ..._formats.texts import decode_base64
from ...errors import InvalidKey
from ._algorithm import as_pyjwk


class SharedKid(jwt.PyJWKSetError):
    """Different keys have this kid, so the kid alone does not choose one."""


def members_of(document: object) -> list[dict[str, Any]]:
    """A copy of a set's keys, without their nested values."""
    keys = document.get("keys") if isinstance(document, dict) else None
    if not isinstance(keys, list):
        raise jwt.PyJWKSetError("a JSON Web Key set needs a list named 'keys'")
    return [_shallow(each) for each in keys if isinstance(each, dict)]


def _shallow(members: Mapping[str, object]) -> dict[str, Any]:
    """No member that counts is deeper than a list. Comparing or printing one could overflow."""

    def cut(value: object) -> object:
        return {} if isinstance(value, dict | list) else value

    return {
        name: list(map(cut, value)) if isinstance(value, list) else cut(value)
        for name, value in members.items()
    }


def _usable_keys(candidates: Iterable[Mapping[str, Any]]) -> list[jwt.PyJWK]:
    """As RFC 7517 advises, a key that cannot be used does not spoil the rest of its set."""
    keys = []
    for members in map(dict, candidates):
        if not all(isinstance(members.get(name), str | None) for name in ("kid", "alg")):
            continue
        try:
            keys.append(as_pyjwk(members) if members.get("kty") == "AKP" else jwt.PyJWK(members))
        except jwt.exceptions.MissingCryptographyError:
            raise
        except (jwt.PyJWTError, KeyError, NotImplementedError, TypeError, ValueError):
            continue  # PyJWT lets the last four out, for members that it does not expect.
    return keys


def without_leaked_keys(members: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Anyone can sign with a published private key, so its public entries go with it."""
    leaked = {value for each in members if is_private(each) for value in _public_values(each)}
    return [
        each
        for each in members
        if not is_private(each) and not (leaked and leaked.intersection(_public_values(each)))
    ]


def _public_values(members: Mapping[str, object]) -> Iterator[bytes]:
    """What identifies a key of type AKP, RSA, EC or OKP, even if its other members are wrong."""
    for name in members.keys() & {"pub", "n", "x"}:
        with suppress(InvalidKey):
            yield decode_base64(str(members[name]), name).lstrip(b"\0")


def named(keys: Iterable[jwt.PyJWK], kid: object) -> list[jwt.PyJWK]:
    return [key for key in keys if key.key_id == kid]


def choose(keys: list[jwt.PyJWK], algorithm: object = None) -> jwt.PyJWK:
    """One of the keys of a kid. A lone key is given whatever the algorithm, for PyJWT to judge."""
    fitting = [key for key in keys if key.algorithm_name == algorithm]
    first, *others = fitting or keys
    if all(other.key == first.key for other in others):
        return first
    if fitting:
        raise SharedKid(f"{ambiguity(first.key_id or '')} for {algorithm}")
    if algorithm is not None:
        raise jwt.InvalidAlgorithmError("no key with the token's kid has the token's algorithm")
    raise SharedKid(
        f"{ambiguity(first.key_id or '')}; get_signing_key_from_jwt chooses by algorithm"
    )


class JWKSet(jwt.PyJWKSet):
    """A `jwt.PyJWKSet` that keeps ML-DSA keys beside classical ones.

    A key is passed over if its `use` or `key_ops` rules out signatures, if its algorithm is
    unknown, or if it is damaged. The classical algorithms are those that PyJWT has. Keys may share
    a `kid`: `keys[kid]` is then a `jwt.PyJWKSetError`, and `get_signing_key_from_jwt` chooses.

    Args:
        keys: The JSON Web Keys, as the set's member `keys` lists them.

    Raises:
        jwt.PyJWKSetError: There is no usable key, or there is a private one.
    """

    def __init__(self, keys: list[dict[str, Any]]) -> None:
        try:
            members = _loading.signing_members(members_of({"keys": keys}), is_own=True)
        except InvalidKey as error:
            raise jwt.PyJWKSetError(str(error)) from None
        self.keys = _usable_keys(members)
        if not self.keys:
            raise jwt.PyJWKSetError("the key set has no usable signing key")

    @classmethod
    def from_dict(cls, obj: dict[str, Any]) -> Self:
        """Reads a parsed JSON Web Key set.

        Args:
            obj: An object with a list named `keys`.

        Returns:
            The set.

        Raises:
            jwt.PyJWKSetError: There is no such list, no usable key, or a private one.
        """
        keys: Any = obj.get("keys") if isinstance(obj, dict) else None
        return cls(keys)

    @classmethod
    def from_json(cls, data: str | bytes) -> Self:
        """Reads the text of a JSON Web Key set.

        Args:
            data: The JSON.

        Returns:
            The set.

        Raises:
            ValueError: The text is not JSON.
            jwt.PyJWKSetError: It is nested too deeply to read, or `from_dict` refuses it.
        """
        try:
            document = json.loads(data)
        except RecursionError:
            raise jwt.PyJWKSetError("the key set's JSON is nested too deeply") from None
        return cls.from_dict(document)

    def __getitem__(self, kid: str) -> jwt.PyJWK:
        if not (keys := named(self.keys, kid)):
            raise KeyError(f"keyset has no key for kid: {kid}")
        return choose(keys)

    def get_signing_key_from_jwt(self, token: str | bytes) -> jwt.PyJWK:
        """Finds a token's key by its `kid` and, among keys that share one, by its algorithm.

        Args:
            token: The encoded token, which this does not verify.

        Returns:
            The entry to give to `jwt.decode`.

        Raises:
            jwt.InvalidTokenError: The header is malformed, or none of several keys has its `alg`.
            jwt.PyJWKSetError: No key has the `kid`, or different keys have it and the algorithm.
        """
        header = jwt.get_unverified_header(token)
        if not (keys := named(self.keys, header.get("kid"))):
            raise jwt.PyJWKSetError("the key set has no key with the token's kid")
        return choose(keys, header.get("alg", ""))
