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
"""The names of the eighteen algorithms, in the order of their identifiers."""
PrivateKey = CompositePrivateKey
PublicKey = CompositePublicKey


def load_private_key(data: KeyData, password: Buffer | str | None = None) -> PrivateKey:
    """Reads the composite private key in PEM, DER or PKCS#12.

    Args:
        data: A file's contents, as for `pydilithium.load_private_key`.
        password: Bytes, or text that is taken as UTF-8. It is ignored if the key is not encrypted.

    Returns:
        The key.

    Raises:
        InvalidKey: The data is not one composite private key, or the password is missing or wrong.
            For a plain key, the message names the loader to use.
        TypeError: `data` is a path or an open file.
    """
    return _loading.for_signing(data, password, from_record, PrivateKey)


def load_public_key(data: KeyData, password: Buffer | str | None = None) -> PublicKey:
    """Reads the composite public key in PEM, DER, a certificate, a request or a container.

    It chooses the key as `pydilithium.load_public_key` does, and checks no certificate.

    Args:
        data: A file's contents, as bytes or text.
        password: For a PKCS#12 bundle, or for an encrypted key beside a certificate.

    Returns:
        The key.

    Raises:
        InvalidKey: The data does not mean one composite public key, or the password is missing or
            wrong. For a plain key, the message names the loader to use.
        TypeError: `data` is a path or an open file.
    """
    key = _loading.for_verifying(data, password, from_record)
    return key.public_key() if isinstance(key, PrivateKey) else key
