"""What a key file says, before any arithmetic has checked it."""

from __future__ import annotations

from dataclasses import dataclass

from ..parameters import ParameterSet


@dataclass(frozen=True)
class PublicRecord:
    params: ParameterSet
    data: bytes


@dataclass(frozen=True, repr=False)
class PrivateRecord:
    """It has a seed, an expanded key or both. Every copy of the public key must match them."""

    params: ParameterSet
    layout: str
    seed: bytes | None = None
    expanded: bytes | None = None
    public_keys: tuple[bytes, ...] = ()
