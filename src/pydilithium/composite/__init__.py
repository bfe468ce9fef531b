"""Composite ML-DSA: one key and one signature, made of ML-DSA and a classical algorithm.

This follows draft-ietf-lamps-pq-composite-sigs-19, which is not yet an RFC. Making or loading a
key needs the extra `cryptography`.
"""

from __future__ import annotations

from .. import _loading
from .._formats import composites, finding
from .._types import Buffer, KeyData
from .keys import CompositePrivateKey, CompositePublicKey, from_record

__all__ = ["ALGORITHMS", "PrivateKey", "PublicKey", "load_private_key", "load_public_key"]

ALGORITHMS = tuple(algorithm.name for algorithm in composites.ALL)
PrivateKey = CompositePrivateKey
PublicKey = CompositePublicKey


def load_private_key(data: KeyData, password: Buffer | str | None = None) -> PrivateKey:
    """The composite private key in PEM, DER or PKCS#12.

    Raises InvalidKey, naming the cause, for anything else or for a missing or wrong password.
    """
    ask = _loading.given(password)
    found = finding.find(data, finding.PRIVATE_FIRST)
    key = from_record(_loading.unlock(found, ask))
    if not isinstance(key, PrivateKey):
        raise _loading.not_private(found.kind)
    return key


def load_public_key(data: KeyData, password: Buffer | str | None = None) -> PublicKey:
    """The composite public key in PEM, DER, a certificate, a request or a PKCS#7 chain.

    A certificate is only a container here: its signature, dates and chain are not checked.
    The password is for a PKCS#12 bundle.
    """
    ask = _loading.given(password)
    found = finding.find(data, finding.PUBLIC_FIRST)
    if found.kind in (finding.Kind.PRIVATE, finding.Kind.ENCRYPTED):
        raise _loading.not_public()
    key = from_record(_loading.unlock(found, ask))
    return key.public_key() if isinstance(key, PrivateKey) else key
