"""SubjectPublicKeyInfo (RFC 5280), the envelope of a public key."""

from __future__ import annotations

import hashlib
from contextlib import suppress

from .._message import is_round3
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import algorithms, der, pem
from .composites import Composite
from .records import PublicRecord

SHAPE = bytes((der.SEQUENCE, der.BITS))


def to_der(params: ParameterSet | Composite, data: bytes, prehash: str | None = None) -> bytes:
    algorithm = algorithms.identifier(params, prehash)
    return der.encode(der.SEQUENCE, algorithm, der.encode(der.BITS, b"\0", data))


def to_pem(info: bytes) -> bytes:
    return pem.armour("PUBLIC KEY", info)


def fingerprint(info: bytes) -> str:
    return f"sha256:{hashlib.sha256(info).hexdigest()}"


def read(algorithm: bytes, bits: bytes) -> PublicRecord:
    params, prehash = algorithms.identify(algorithm)
    return PublicRecord(params, from_bits(params, bits), prehash).checked()


def from_bits(params: ParameterSet | Composite, bits: bytes) -> bytes:
    data = der.from_bits(bits)
    if isinstance(params, ParameterSet) and len(data) > params.public_key_size:
        with suppress(InvalidKey):  # Bouncy Castle 1.72 wrote a SEQUENCE of rho and t1.
            (parts,) = der.expect(data, "key", der.SEQUENCE)
            if is_round3(params):
                return b"".join(der.expect(parts, "key", der.OCTETS, der.OCTETS))
    return data
