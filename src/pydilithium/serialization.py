"""Loading keys from PKCS#8, SubjectPublicKeyInfo, X.509, their containers, and JSON Web Keys.

The readers, and the ASN.1 library under them, are imported by the first call.
"""

from __future__ import annotations

from ._types import Buffer, KeyData
from .keys import PrivateKey, PublicKey
from .parameters import ParameterSet

__all__ = ["load_key_set", "load_private_key", "load_public_key"]


def load_private_key(data: KeyData, password: Buffer | str | None = None) -> PrivateKey:
    """The private key in PEM, DER, PKCS#12 or a JSON Web Key, which are told apart by content.

    Raises InvalidKey, naming the cause, for anything else or for a missing or wrong password.
    """
    from . import _loading

    return _loading.private_key(data, _loading.given(password))


def load_public_key(data: KeyData, password: Buffer | str | None = None) -> PublicKey:
    """The public key in PEM, DER, a JSON Web Key, a certificate, a request or a PKCS#7 chain.

    A certificate is only a container here: its signature, dates and chain are not checked.
    The password is for a PKCS#12 bundle.
    """
    from . import _loading

    return _loading.public_key(data, _loading.given(password))


def load_key_set(data: KeyData) -> dict[str, PublicKey]:
    """The public keys in a JSON Web Key set or in PEM blocks, by kid, or else by thumbprint.

    Keys of other algorithms, keys marked for encryption, and the issuers in a chain are passed
    over. Raises InvalidKey for a damaged key, or for two different keys with one kid.
    """
    from ._formats import key_sets

    return {
        kid: PublicKey.from_bytes(record.params, record.data)
        for kid, record in key_sets.find(data).items()
        if isinstance(record.params, ParameterSet) and not record.prehash
    }
