"""What a key file says, before any arithmetic has checked it."""

from __future__ import annotations

from dataclasses import dataclass

from ..parameters import ParameterSet
from .composites import Composite


@dataclass(frozen=True)
class PublicRecord:
    params: ParameterSet | Composite
    data: bytes
    prehash: str | None = None  # The one hash that a HashML-DSA identifier allows.


@dataclass(frozen=True, repr=False)
class PrivateRecord:
    """It has a seed, an expanded key or both. Every copy of the public key must match them.

    A composite key is all in `seed`: the ML-DSA seed, and then the classical key.
    """

    params: ParameterSet | Composite
    layout: str
    seed: bytes | None = None
    expanded: bytes | None = None
    public_keys: tuple[bytes, ...] = ()
    prehash: str | None = None
