"""The algorithms of Composite ML-DSA, as draft-ietf-lamps-pq-composite-sigs-19 lists them."""

from __future__ import annotations

import hashlib
from typing import NamedTuple

from .._message import HASHES, absorb, prefix_for
from .._types import Buffer, Source
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet

_PREFIX = b"CompositeAlgorithmSignatures2025"


class Composite(NamedTuple):
    arc: int
    name: str
    ml_dsa: ParameterSet
    scheme: str  # Of the classical half.
    group: str  # Its curve, or its modulus's length in bits.
    inner_hash: str  # What ECDSA and RSA hash M' with. Hashes have hashlib's names.
    prehash: str  # What the message is hashed with, for M'.

    @property
    def oid(self) -> str:
        return f"1.3.6.1.5.5.7.6.{self.arc}"

    @property
    def label(self) -> bytes:
        return f"COMPSIG-{self.name}".encode()

    def representative(self, source: Source, context: Buffer | None) -> bytes:
        """The draft's M', which both halves sign."""
        sized_context = prefix_for(self.ml_dsa, context)[1:]  # FIPS 204's, less its mode.
        hasher = hashlib.new(self.prehash)
        absorb(hasher, source)
        size = () if hasher.digest_size else (HASHES[self.prehash][1],)  # SHAKE has none.
        return _PREFIX + self.label + sized_context + hasher.digest(*size)

    def __str__(self) -> str:
        return self.name


_TABLE = [
    (37, "MLDSA44-RSA2048-PSS-SHA256", ML_DSA_44, "PSS", "2048", "sha256", "sha256"),
    (38, "MLDSA44-RSA2048-PKCS15-SHA256", ML_DSA_44, "PKCS15", "2048", "sha256", "sha256"),
    (39, "MLDSA44-Ed25519-SHA512", ML_DSA_44, "EdDSA", "Ed25519", "", "sha512"),
    (40, "MLDSA44-ECDSA-P256-SHA256", ML_DSA_44, "ECDSA", "secp256r1", "sha256", "sha256"),
    (41, "MLDSA65-RSA3072-PSS-SHA512", ML_DSA_65, "PSS", "3072", "sha256", "sha512"),
    (42, "MLDSA65-RSA3072-PKCS15-SHA512", ML_DSA_65, "PKCS15", "3072", "sha256", "sha512"),
    (43, "MLDSA65-RSA4096-PSS-SHA512", ML_DSA_65, "PSS", "4096", "sha384", "sha512"),
    (44, "MLDSA65-RSA4096-PKCS15-SHA512", ML_DSA_65, "PKCS15", "4096", "sha384", "sha512"),
    (45, "MLDSA65-ECDSA-P256-SHA512", ML_DSA_65, "ECDSA", "secp256r1", "sha256", "sha512"),
    (46, "MLDSA65-ECDSA-P384-SHA512", ML_DSA_65, "ECDSA", "secp384r1", "sha384", "sha512"),
    (47, "MLDSA65-ECDSA-BP256-SHA512", ML_DSA_65, "ECDSA", "brainpoolP256r1", "sha256", "sha512"),
    (48, "MLDSA65-Ed25519-SHA512", ML_DSA_65, "EdDSA", "Ed25519", "", "sha512"),
    (49, "MLDSA87-ECDSA-P384-SHA512", ML_DSA_87, "ECDSA", "secp384r1", "sha384", "sha512"),
    (50, "MLDSA87-ECDSA-BP384-SHA512", ML_DSA_87, "ECDSA", "brainpoolP384r1", "sha384", "sha512"),
    (51, "MLDSA87-Ed448-SHAKE256", ML_DSA_87, "EdDSA", "Ed448", "", "shake_256"),
    (52, "MLDSA87-RSA3072-PSS-SHA512", ML_DSA_87, "PSS", "3072", "sha256", "sha512"),
    (53, "MLDSA87-RSA4096-PSS-SHA512", ML_DSA_87, "PSS", "4096", "sha384", "sha512"),
    (54, "MLDSA87-ECDSA-P521-SHA512", ML_DSA_87, "ECDSA", "secp521r1", "sha512", "sha512"),
]

ALL = tuple(Composite(*row) for row in _TABLE)

# The draft's ASN.1 module writes the Brainpool curves out, and its labels do not.
_BY_NAME = {
    spelling.lower(): algorithm
    for algorithm in ALL
    for spelling in (
        algorithm.name,
        algorithm.name.replace("BP256", algorithm.group).replace("BP384", algorithm.group),
    )
}


def named(name: str) -> Composite:
    """Takes any letter case. The error does not quote `name`, in case it is a misplaced secret."""
    if not isinstance(name, str):
        raise TypeError(f"name must be one of composite.ALGORITHMS, not {type(name).__name__}")
    if (algorithm := _BY_NAME.get(name.lower().removeprefix("id-"))) is None:
        raise ValueError(f"unknown composite algorithm; choose from {', '.join(map(str, ALL))}")
    return algorithm
