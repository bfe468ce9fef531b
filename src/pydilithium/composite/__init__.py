"""Composite ML-DSA: one key and one signature, made of ML-DSA and a classical algorithm.

This follows draft-ietf-lamps-pq-composite-sigs-19, which is not yet an RFC. Making or loading a
key needs the extra `cryptography`.
"""

from __future__ import annotations

from .. import _loading
from .._formats import composites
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
    return _loading.for_signing(data, password, from_record, PrivateKey)


def load_public_key(data: KeyData, password: Buffer | str | None = None) -> PublicKey:
    """The composite public key in PEM, DER, a certificate, a request or a PKCS#7 chain.

    A certificate is only a container here: its signature, dates and chain are not checked.
    The password is for a PKCS#12 bundle.
    """
    key = _loading.for_verifying(data, password, from_record)
    return key.public_key() if isinstance(key, PrivateKey) else key
