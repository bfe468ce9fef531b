"""SubjectPublicKeyInfo (RFC 5280), the envelope of a public key."""

from __future__ import annotations

import hashlib
from contextlib import suppress

from .._message import is_round3
from ..errors import InvalidKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from . import algorithms, der, pem
from .composites import Composite
from .records import PublicRecord

SHAPE = bytes((der.SEQUENCE, der.BITS))


def to_der(params: ParameterSet | Composite, data: bytes, prehash: str | None = None) -> bytes:
    algorithm = algorithms.identifier(params, prehash)
    return der.encode(der.SEQUENCE, algorithm, der.encode(der.BITS, b"\0", data))


# An ML-DSA key's envelope is a fixed head and then its bytes, so it needs no parser.
_HEADS = {
    to_der(params, bytes(params.public_key_size))[: -params.public_key_size]: params
    for params in (ML_DSA_44, ML_DSA_65, ML_DSA_87)
}
(_HEAD_SIZE,) = set(map(len, _HEADS))


def recognise(info: bytes) -> PublicRecord | None:
    params, data = _HEADS.get(info[:_HEAD_SIZE]), info[_HEAD_SIZE:]
    return PublicRecord(params, data) if params and len(data) == params.public_key_size else None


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
