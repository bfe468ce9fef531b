"""Composite ML-DSA: one key and one signature, made of ML-DSA and a classical algorithm.

This follows draft-ietf-lamps-pq-composite-sigs-19, which is not yet an RFC. Making or loading a
key needs the extra `cryptography`.
"""

from __future__ import annotations

from .. import _loading
from .._formats import composites, finding
from .._formats.records import PublicRecord
from .._types import Buffer, KeyData
from ..errors import InvalidKey
from .keys import PrivateKey, PublicKey, from_record

__all__ = ["ALGORITHMS", "PrivateKey", "PublicKey", "load_private_key", "load_public_key"]

ALGORITHMS = tuple(algorithm.name for algorithm in composites.ALL)


def load_private_key(data: KeyData, password: Buffer | str | None = None) -> PrivateKey:
    """The composite private key in PEM or DER.

    Raises InvalidKey, naming the cause, for anything else or for a missing or wrong password.
    """
    ask = _loading.given(password)
    found = finding.find(data, finding.PRIVATE_FIRST)
    key = from_record(_loading.unlock(found, ask))
    if not isinstance(key, PrivateKey):
        raise InvalidKey(f"this is a {found.kind.value}, but a private key is needed")
    return key


def load_public_key(data: KeyData) -> PublicKey:
    """The composite public key in PEM, DER or a certificate.

    A certificate is only a container here: its signature, dates and chain are not checked.
    """
    content = finding.find(data, finding.PUBLIC_FIRST).content
    if isinstance(content, PublicRecord) and isinstance(key := from_record(content), PublicKey):
        return key
    raise InvalidKey(
        "this is a private key, but a public key is needed; use load_private_key(...).public_key()"
    )
