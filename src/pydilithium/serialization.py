"""Loading keys from PKCS#8, SubjectPublicKeyInfo, X.509, their containers, and JSON Web Keys.

The readers are imported by the first call.
"""

from __future__ import annotations

from ._types import Buffer, KeyData
from .keys import PrivateKey, PublicKey
from .parameters import ParameterSet

__all__ = ["load_key_set", "load_private_key", "load_public_key"]


def load_private_key(data: KeyData, password: Buffer | str | None = None) -> PrivateKey:
    """Reads the private key in PEM, DER, PKCS#12 or a JSON Web Key.

    Args:
        data: A file's contents as bytes or text, or a JSON Web Key as a mapping. The formats are
            told apart by content.
        password: Bytes, or text that is taken as UTF-8. It is ignored if the key is not encrypted.

    Returns:
        The key. Whatever the file states twice has been checked to agree.

    Raises:
        InvalidKey: The data is not one ML-DSA or Dilithium private key, or the password is missing
            or wrong. The message names the cause.
        TypeError: `data` is a path or an open file.
        ImportError: The key is encrypted, and the extra `cryptography` is not installed.
    """
    from . import _loading

    return _loading.for_signing(data, password, _loading.to_key, PrivateKey)


def load_public_key(data: KeyData, password: Buffer | str | None = None) -> PublicKey:
    """Reads the public key in PEM, DER, a JSON Web Key, a certificate, a request or a container.

    A chain gives its leaf's key. A certificate's signature, dates, usage and chain are not checked.
    If the file also holds a private key, the result is that key's public half.

    Args:
        data: As for `load_private_key`.
        password: For a PKCS#12 bundle, or for an encrypted key beside a certificate. Without it, a
            leaf certificate may stand for that key, but an authority's never does.

    Returns:
        The key.

    Raises:
        InvalidKey: The data does not mean one ML-DSA or Dilithium key, it is a PKCS#8 private key
            alone, or the password is missing or wrong. The message names the cause.
        TypeError: `data` is a path or an open file.
        ImportError: The key is encrypted, and the extra `cryptography` is not installed.
    """
    from . import _loading

    key = _loading.for_verifying(data, password, _loading.to_key)
    return key.public_key() if isinstance(key, PrivateKey) else key


def load_key_set(data: KeyData) -> dict[str, PublicKey]:
    """Reads a set of trusted public keys: a JSON Web Key set, PEM blocks, or both.

    It passes over keys of other algorithms, keys that are marked for another use than signatures,
    keys that are commented out, and the issuers in a chain.

    Args:
        data: A file's contents as bytes or text, of up to 16 MiB, or a set as a mapping.

    Returns:
        The keys in the file's order, each under its `kid` or else its thumbprint. It may be empty.

    Raises:
        InvalidKey: The set holds a damaged key, a private key of any algorithm, or two different
            keys with one `kid`.
        TypeError: `data` is a path or an open file.
    """
    from . import _loading

    records = _loading.by_kid(_loading.trusted(_loading.set_entries(data)))
    return {
        kid: PublicKey.from_bytes(record.params, record.data)
        for kid, record in records.items()
        if isinstance(record.params, ParameterSet) and not record.prehash
    }
