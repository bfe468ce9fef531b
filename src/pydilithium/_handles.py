"""How the package's own layers get from a caller's key object to its form for C."""

from __future__ import annotations

from collections.abc import Iterable

from ._native import SigningKey, VerifyingKey


class HoldsSigningKey:
    __slots__ = ("_key",)
    _key: SigningKey


class HoldsVerifyingKey:
    __slots__ = ("_key",)
    _key: VerifyingKey


def signing_key(key: object) -> SigningKey:
    if not isinstance(key, HoldsSigningKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    return key._key


def verifying_key(key: object, what: str = "key") -> VerifyingKey:
    if not isinstance(key, HoldsVerifyingKey):
        raise TypeError(f"{what} must be a PublicKey, not {type(key).__name__}")
    return key._key


def verifying_keys(items: Iterable[object]) -> list[VerifyingKey | None]:
    """None for each item that is no PublicKey."""
    return [item._key if isinstance(item, HoldsVerifyingKey) else None for item in items]
